//! One ship: its cards, tokens and damage.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{ActionKind, Fate, Side};
use crate::dogfight::cards::{
    Ability, BarAction, Card, DamageCard, DamageTrait, Effect, Faction, Loadout, PilotCard, Rule,
    Slot, Stat, UpgradeCard, Window,
};
use crate::dogfight::geometry::{Base, Maneuver, Pose, Size};

/// No statistic goes past this, which also bounds the dice in a roll.
const STAT_CAP: i32 = 12;

/// A ship's index in the battle, which never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipId(pub u8);

impl ShipId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

pub type ShipIds = SmallVec<[ShipId; 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whereabouts {
    Undeployed,
    Flying,
    /// Lifted off the board. Its pose is where it will come back from.
    Away,
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Critical {
    pub card: DamageCard,
    pub dealt_this_round: bool,
    #[serde(default)]
    pub dealt_by: Option<ShipId>,
}

/// A damage card that has been drawn for a ship but has not reached it yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Incoming {
    Facedown,
    Faceup(DamageCard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Token {
    Focus,
    Evade,
    Stress,
    Ion,
    Shield,
}

/// What is forgotten when the round ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ThisRound {
    pub revealed: Option<Maneuver>,
    /// Where it stood while the dials were set, once it has moved from there.
    pub started_at: Option<Pose>,
    pub moved: bool,
    pub fought: bool,
    pub pushed: bool,
    pub bombed: bool,
    pub guarding: bool,
    pub attacks_over: bool,
    /// One of its attacks has hit.
    #[serde(default)]
    pub has_hit: bool,
    pub lent_skill: Option<u8>,
    /// Destroyed by a ship of equal skill, and owed its own attack.
    pub fires_back: bool,
    /// It has been announced as destroyed.
    #[serde(default)]
    pub is_wreck: bool,
}

type InForce = SmallVec<[(Card, &'static Ability); 3]>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    pub id: ShipId,
    pub side: Side,
    pub pilot: PilotCard,
    /// Tells apart ships with the same pilot card, from 1.
    pub number: Option<u8>,
    /// The colours that it wears in place of its faction's, which the enemy has too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repainted: Option<Faction>,
    pub whereabouts: Whereabouts,
    pub pose: Pose,
    pub shields: u8,
    pub facedown: u8,
    pub focus: u8,
    pub evade: u8,
    pub stress: u8,
    pub ion: u8,
    /// The ships that this one has locked, the oldest lock first.
    pub locks: ShipIds,
    pub touching: ShipIds,
    pub incoming: Option<Incoming>,
    pub has_guarded: bool,
    /// Whose doing the latest damage was that found it with hull left, and what did it.
    #[serde(rename = "destroyed_by")]
    pub hurt_by: Option<ShipId>,
    #[serde(default)]
    pub hurt_with: Fate,
    /// The ship that gave it its latest ion token.
    #[serde(default)]
    pub ionised_by: Option<ShipId>,
    pub round: ThisRound,
    // These three decide which abilities are in force, so they change only through methods.
    upgrades: SmallVec<[UpgradeCard; 4]>,
    faceup: SmallVec<[Critical; 2]>,
    performed: SmallVec<[ActionKind; 2]>,
    #[serde(skip)]
    in_force: OnceLock<InForce>,
}

impl Ship {
    pub fn new(id: ShipId, side: Side, loadout: &Loadout, pose: Pose) -> Self {
        let mut ship = Self {
            id,
            side,
            pilot: loadout.pilot,
            number: None,
            repainted: None,
            whereabouts: Whereabouts::Undeployed,
            pose,
            shields: 0,
            facedown: 0,
            focus: 0,
            evade: 0,
            stress: 0,
            ion: 0,
            locks: ShipIds::new(),
            touching: ShipIds::new(),
            incoming: None,
            has_guarded: false,
            hurt_by: None,
            hurt_with: Fate::default(),
            ionised_by: None,
            round: ThisRound::default(),
            upgrades: loadout.upgrades.iter().copied().collect(),
            faceup: SmallVec::new(),
            performed: SmallVec::new(),
            in_force: OnceLock::new(),
        };
        ship.shields = ship.full_shields();
        ship
    }

    pub fn name(&self) -> String {
        self.numbered(&self.pilot.name)
    }

    /// One word, and its number. No two ships of a battle share it.
    pub fn short_name(&self) -> String {
        self.numbered(self.pilot.short_name())
    }

    fn numbered(&self, name: &str) -> String {
        match self.number {
            Some(number) => format!("{name} {number}"),
            None => name.into(),
        }
    }

    /// The faction whose colour it wears.
    pub fn colours(&self) -> Faction {
        self.repainted.unwrap_or(self.pilot.ship.faction)
    }

    pub fn size(&self) -> Size {
        self.pilot.ship.size
    }

    pub fn base(&self) -> Base {
        Base {
            pose: self.pose,
            size: self.size(),
        }
    }

    pub fn is_flying(&self) -> bool {
        self.whereabouts == Whereabouts::Flying
    }

    pub fn is_alive(&self) -> bool {
        self.whereabouts != Whereabouts::Gone
    }

    /// The upgrades that have not been discarded.
    pub fn upgrades(&self) -> &[UpgradeCard] {
        &self.upgrades
    }

    pub fn loadout(&self) -> Loadout {
        Loadout {
            pilot: self.pilot,
            upgrades: self.upgrades.to_vec(),
        }
    }

    pub fn faceup(&self) -> impl Iterator<Item = DamageCard> + Clone + '_ {
        self.faceup.iter().map(|critical| critical.card)
    }

    /// The ship that dealt it a faceup card: the latest, if it has two alike.
    pub fn dealer_of(&self, card: Card) -> Option<ShipId> {
        let mut latest_first = self.faceup.iter().rev();
        latest_first
            .find(|critical| Card::Damage(critical.card) == card)?
            .dealt_by
    }

    /// Every other ship that its state refers to.
    pub fn ships_named(&self) -> impl Iterator<Item = ShipId> + '_ {
        let dealers = self.faceup.iter().filter_map(|critical| critical.dealt_by);
        let held = self.locks.iter().chain(&self.touching).copied();
        held.chain(dealers)
            .chain(self.hurt_by)
            .chain(self.ionised_by)
    }

    /// Whether it stays on the board for now, though it has no hull left.
    pub fn lingers(&self) -> bool {
        self.has(Rule::FightsOn) || (self.round.fires_back && !self.round.fought)
    }

    pub fn has_acted(&self) -> bool {
        !self.performed.is_empty()
    }

    /// The cards that it has put into effect until the round ends.
    pub fn cards_in_effect(&self) -> impl Iterator<Item = Card> + '_ {
        let is_primed = |card: &Card| {
            let mut abilities = card.abilities().iter();
            self.has_performed(ActionKind::Card(*card))
                && abilities.any(|ability| matches!(ability, Ability::Primed(_)))
        };
        let upgrades = self.upgrades.iter().map(|&card| Card::Upgrade(card));
        let guard = self.round.guarding.then_some(Card::Pilot(self.pilot));
        upgrades.filter(is_primed).chain(guard)
    }

    /// The lock that a new one would replace.
    pub fn lock_at_stake(&self) -> Option<ShipId> {
        let oldest = self.locks.first().copied();
        oldest.filter(|_| self.locks.len() >= self.lock_room())
    }

    pub fn has_performed(&self, action: ActionKind) -> bool {
        self.performed.contains(&action)
    }

    /// The abilities that are in force, each with its card.
    pub fn abilities(&self) -> &[(Card, &'static Ability)] {
        self.in_force.get_or_init(|| self.gather_abilities())
    }

    /// Whether damage has put one of its cards out of use.
    pub fn ignores(&self, card: Card) -> bool {
        let is_talent = match card {
            Card::Pilot(_) => true,
            Card::Upgrade(upgrade) => upgrade.slot == Slot::Elite,
            Card::Damage(_) => false,
        };
        let injures = |card: DamageCard| card.abilities.contains(&Ability::Rule(Rule::NoTalents));
        is_talent && self.faceup().any(injures)
    }

    fn gather_abilities(&self) -> InForce {
        let is_delayed = |critical: &&Critical| {
            critical.dealt_this_round
                && critical
                    .card
                    .abilities
                    .contains(&Ability::Rule(Rule::NoSkill))
        };
        let damage = self.faceup.iter().filter(|critical| !is_delayed(critical));
        let cards = std::iter::once(Card::Pilot(self.pilot))
            .chain(self.upgrades.iter().map(|card| Card::Upgrade(*card)))
            .filter(|&card| !self.ignores(card))
            .chain(damage.map(|critical| Card::Damage(critical.card)));
        cards
            .flat_map(|card| card.abilities().iter().map(move |ability| (card, ability)))
            .filter_map(|(card, ability)| match ability {
                Ability::Primed(inner) => self
                    .has_performed(ActionKind::Card(card))
                    .then_some((card, &**inner)),
                _ => Some((card, ability)),
            })
            .collect()
    }

    /// The card that gives the ship a rule.
    pub fn card_with(&self, rule: Rule) -> Option<Card> {
        let gives = |(_, ability): &&(Card, &Ability)| matches!(ability, Ability::Rule(given) if *given == rule);
        self.abilities().iter().find(gives).map(|(card, _)| *card)
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.card_with(rule).is_some()
    }

    /// What the ship's cards do in a window, and whether each is optional.
    pub fn triggers(
        &self,
        window: Window,
    ) -> impl DoubleEndedIterator<Item = (Card, Effect, bool)> + '_ {
        self.abilities()
            .iter()
            .filter_map(move |&(card, ability)| match *ability {
                Ability::On(when, effect) if when == window => Some((card, effect, false)),
                Ability::May(when, effect) if when == window => Some((card, effect, true)),
                _ => None,
            })
    }

    /// The first of its cards that has this effect in this window.
    pub fn card_for(&self, window: Window, effect: Effect) -> Option<Card> {
        let mut triggers = self.triggers(window);
        triggers
            .find(|trigger| trigger.1 == effect)
            .map(|(card, ..)| card)
    }

    /// The card of its own by which it discards a damage card that reaches it faceup.
    pub fn discards(&self, card: DamageCard) -> Option<Card> {
        let is_resisted = card.kind == DamageTrait::Pilot && !self.has(Rule::TurnsCardsFacedown);
        self.card_with(Rule::DiscardsPilotCards)
            .filter(|_| is_resisted)
    }

    pub fn reacts_to(&self, window: Window) -> bool {
        self.triggers(window).next().is_some()
    }

    pub fn bonus(&self, stat: Stat) -> i32 {
        let amounts = self.abilities().iter().map(|(_, ability)| match **ability {
            Ability::Bonus(changed, amount) if changed == stat => i32::from(amount),
            _ => 0,
        });
        amounts.sum()
    }

    /// A statistic with all its modifiers, which are added up before it is floored at 0.
    pub fn modified(&self, stat: Stat, plain: i32) -> u8 {
        (plain + self.bonus(stat)).clamp(0, STAT_CAP) as u8
    }

    pub fn skill(&self) -> u8 {
        self.round.lent_skill.unwrap_or_else(|| {
            if self.has(Rule::NoSkill) {
                0
            } else {
                self.modified(Stat::Skill, self.pilot.skill.into())
            }
        })
    }

    pub fn primary(&self) -> u8 {
        self.modified(Stat::Primary, self.pilot.stats().attack.into())
    }

    pub fn agility(&self) -> u8 {
        self.modified(Stat::Agility, self.pilot.stats().agility.into())
    }

    pub fn full_shields(&self) -> u8 {
        self.modified(Stat::Shields, self.pilot.stats().shields.into())
    }

    /// How many locks it can hold. A second card that allows two adds nothing.
    pub fn lock_room(&self) -> usize {
        1 + usize::from(self.bonus(Stat::Locks) > 0)
    }

    /// The hull points left.
    pub fn hull(&self) -> u8 {
        let damage = i32::from(self.facedown) + self.faceup.len() as i32 + self.bonus(Stat::Damage);
        (i32::from(self.pilot.stats().hull) - damage).max(0) as u8
    }

    /// Hull and shields left.
    pub fn health(&self) -> u8 {
        self.hull().saturating_add(self.shields)
    }

    pub fn full_health(&self) -> u8 {
        self.pilot.stats().hull + self.full_shields()
    }

    pub fn is_ionised(&self) -> bool {
        self.ion >= if self.size() == Size::Large { 2 } else { 1 }
    }

    pub fn has_on_bar(&self, action: BarAction) -> bool {
        self.pilot.ship.actions.contains(&action)
            || self
                .abilities()
                .iter()
                .any(|(_, ability)| **ability == Ability::AddAction(action))
    }

    pub fn tokens_mut(&mut self, token: Token) -> &mut u8 {
        match token {
            Token::Focus => &mut self.focus,
            Token::Evade => &mut self.evade,
            Token::Stress => &mut self.stress,
            Token::Ion => &mut self.ion,
            Token::Shield => &mut self.shields,
        }
    }

    pub fn perform(&mut self, action: ActionKind) {
        self.performed.push(action);
        if matches!(action, ActionKind::Card(_)) {
            self.in_force.take();
        }
    }

    pub fn discard(&mut self, card: UpgradeCard) {
        if let Some(index) = self.upgrades.iter().position(|held| *held == card) {
            self.upgrades.remove(index);
            self.in_force.take();
        }
    }

    pub fn take_critical(&mut self, card: DamageCard) {
        self.faceup.push(Critical {
            card,
            dealt_this_round: true,
            dealt_by: self.hurt_by,
        });
        self.in_force.take();
    }

    /// Takes a faceup card off the ship, and says whether it was there.
    pub fn remove_critical(&mut self, card: DamageCard) -> bool {
        let index = self.faceup().position(|held| held == card);
        self.in_force.take();
        index.map(|index| self.faceup.remove(index)).is_some()
    }

    pub fn forget_round(&mut self) {
        let is_card = |action: &ActionKind| matches!(action, ActionKind::Card(_));
        if !self.faceup.is_empty() || self.performed.iter().any(is_card) {
            self.in_force.take();
        }
        self.round = ThisRound::default();
        self.performed.clear();
        for critical in &mut self.faceup {
            critical.dealt_this_round = false;
        }
    }
}
