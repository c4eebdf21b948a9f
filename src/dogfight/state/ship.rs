//! One ship: its tokens, its damage and its values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::holdings::{Holdings, Known};
use super::{ActionKind, Errand, Fate, Flown, Side};
use crate::dogfight::cards::{
    Ability, BarAction, Card, DamageCard, Difficulty, Faction, Loadout, PilotCard, Rule,
    SpecialArc, Stat, Token, UpgradeCard,
};
use crate::dogfight::geometry::{Base, FiringArc, Maneuver, Pose, Size};
use crate::table::is_default;

/// No statistic goes past this, which also bounds the dice in a roll.
pub const STAT_CAP: i32 = 12;
const CLOAK_AGILITY: i32 = 2;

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
    /// Aboard the ship that `carries` it.
    Docked,
    Gone,
    /// Of a mission's unit that has yet to come.
    Reserve,
    /// A mission has taken it off the board, unharmed.
    Extracted,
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

/// What is forgotten when the round ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ThisRound {
    pub has_dial: bool,
    /// What is on that dial, once a card has shown it.
    pub known_dial: Option<Maneuver>,
    pub revealed: Option<Maneuver>,
    /// The colour that a card has given that, and the card that last changed it.
    pub colour: Option<Difficulty>,
    pub dial_card: Option<Card>,
    /// Degrees that it turns at the end of that maneuver.
    pub spin: f32,
    pub slide: Option<f32>,
    /// Its latest maneuver.
    pub flown: Option<Flown>,
    /// Where it stood while the dials were set, once it has moved from there.
    pub started_at: Option<Pose>,
    pub moved: bool,
    pub fought: bool,
    pub bombed: bool,
    /// The actions that it has taken from cards that have several, by their places on the card.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ways_taken: Vec<(Card, u8)>,
    pub skips_action: bool,
    pub skips_attack: bool,
    pub attacks_over: bool,
    pub attacks: u8,
    pub defences: u8,
    /// Its latest attack has hit.
    pub has_hit: bool,
    pub lent_skill: Option<u8>,
    /// It was ionised after the dials were set, and drifts only next round.
    pub ionised_late: bool,
    /// It has had a tractor beam token.
    pub was_tugged: bool,
    /// Destroyed by a ship of equal skill, and owed its own attack.
    pub fires_back: bool,
    /// It has been announced as destroyed.
    pub is_wreck: bool,
    /// Its cards have had their last word.
    pub is_finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errand: Option<Errand>,
    /// The points that a mission adds to its worth, in the eyes of both sides' pilots.
    #[serde(skip_serializing_if = "is_default")]
    pub stake: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ship {
    pub id: ShipId,
    pub side: Side,
    pub pilot: PilotCard,
    /// In place of the card's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_name: Option<Arc<str>>,
    /// The index of the mission's unit that it is of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<u8>,
    /// Tells apart ships with the same name, from 1.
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
    #[serde(default)]
    pub cloak: u8,
    #[serde(default)]
    pub disabled: u8,
    #[serde(default)]
    pub tractor: u8,
    #[serde(default)]
    pub jam: u8,
    #[serde(default)]
    pub fore: u8,
    #[serde(default)]
    pub aft: u8,
    /// The ships that this one has locked, the oldest lock first.
    pub locks: ShipIds,
    pub touching: ShipIds,
    pub incoming: Option<Incoming>,
    /// The points that destroying it scores.
    pub cost: u32,
    /// Where its mobile arc points, if it has one.
    #[serde(default)]
    pub mobile: FiringArc,
    #[serde(default)]
    pub carries: Option<ShipId>,
    /// The ship that a card of its own remembers.
    #[serde(default)]
    pub marked: Option<ShipId>,
    /// In place of its pilot's, for the game.
    #[serde(default)]
    pub own_skill: Option<u8>,
    /// The card that its next critical damage in an attack will be.
    #[serde(default)]
    pub foretold: Option<DamageCard>,
    /// Whose doing the latest damage was that found it with hull left, and what did it.
    #[serde(rename = "destroyed_by")]
    pub hurt_by: Option<ShipId>,
    #[serde(default)]
    pub hurt_with: Fate,
    /// The ship that gave it its latest ion token.
    #[serde(default)]
    pub ionised_by: Option<ShipId>,
    pub round: ThisRound,
    // These decide which abilities are in force, so they change only through `holdings`.
    pub(super) upgrades: SmallVec<[UpgradeCard; 4]>,
    pub(super) faceup: SmallVec<[Critical; 2]>,
    #[serde(default)]
    pub(super) holdings: Holdings,
    #[serde(skip)]
    pub(super) in_force: Known,
    pub(super) performed: SmallVec<[ActionKind; 2]>,
}

impl Ship {
    pub fn new(id: ShipId, side: Side, loadout: &Loadout, pose: Pose) -> Self {
        let mut ship = Self {
            id,
            side,
            pilot: loadout.pilot,
            own_name: None,
            unit: None,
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
            cloak: 0,
            disabled: 0,
            tractor: 0,
            jam: 0,
            fore: 0,
            aft: 0,
            locks: ShipIds::new(),
            touching: ShipIds::new(),
            incoming: None,
            cost: loadout.points(),
            mobile: FiringArc::Front,
            carries: None,
            marked: None,
            own_skill: None,
            foretold: None,
            hurt_by: None,
            hurt_with: Fate::default(),
            ionised_by: None,
            round: ThisRound::default(),
            upgrades: loadout.upgrades.iter().copied().collect(),
            faceup: SmallVec::new(),
            performed: SmallVec::new(),
            holdings: Holdings::default(),
            in_force: Known::default(),
        };
        ship.shields = ship.full_shields();
        ship.sit_out();
        ship
    }

    /// A thing has no turn in a phase in which it could do nothing.
    pub fn sit_out(&mut self) {
        self.round.moved = self.is_fixed();
        self.round.fought |= !self.is_armed();
    }

    pub fn is_fixed(&self) -> bool {
        self.pilot.ship.is_fixed()
    }

    pub fn is_armed(&self) -> bool {
        !self.pilot.ship.arcs.is_empty()
    }

    /// Its name without a number, which is what a mission knows it by.
    pub fn plain_name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(&self.pilot.name)
    }

    pub(super) fn plain_short_name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(self.pilot.short_name())
    }

    pub fn name(&self) -> String {
        self.numbered(self.plain_name())
    }

    /// One word or its own name, and its number. No two ships of a battle share it.
    pub fn short_name(&self) -> String {
        self.numbered(self.plain_short_name())
    }

    fn numbered(&self, name: &str) -> String {
        match self.number {
            Some(number) => format!("{name} {number}"),
            None => name.into(),
        }
    }

    /// The faction whose colour it wears.
    pub fn colours(&self) -> Faction {
        self.repainted.unwrap_or(self.pilot.faction)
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

    /// Whether it is alive, and no reserve.
    pub fn has_come(&self) -> bool {
        !matches!(self.whereabouts, Whereabouts::Gone | Whereabouts::Reserve)
    }

    /// Whether it is on the board, or on its way back.
    pub fn is_in_play(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Flying | Whereabouts::Away)
    }

    /// The arcs that its primary weapon fires from.
    pub fn arcs(&self) -> SmallVec<[FiringArc; 4]> {
        let mut arcs = SmallVec::from_slice(&self.pilot.ship.arcs);
        match self.pilot.ship.special {
            Some(SpecialArc::Mobile) if self.mobile != FiringArc::Front => arcs.push(self.mobile),
            Some(SpecialArc::Tubes) if self.has(Rule::RearPrimary) => arcs.push(FiringArc::Rear),
            _ => {}
        }
        arcs
    }

    /// The arcs drawn on its base, which a turret's circle is not.
    pub fn printed_arcs(&self) -> SmallVec<[FiringArc; 4]> {
        let mut arcs = self.arcs();
        if self.pilot.ship.special == Some(SpecialArc::Tubes) && !arcs.contains(&FiringArc::Rear) {
            arcs.push(FiringArc::Rear);
        }
        let printed = |arc| {
            if arc == FiringArc::AllRound {
                FiringArc::Front
            } else {
                arc
            }
        };
        arcs.into_iter().map(printed).collect()
    }

    /// Every other ship that its state refers to.
    pub fn ships_named(&self) -> impl Iterator<Item = ShipId> + '_ {
        let dealers = self.faceup.iter().filter_map(|critical| critical.dealt_by);
        let held = self.locks.iter().chain(&self.touching).copied();
        held.chain(dealers)
            .chain(self.hurt_by)
            .chain(self.ionised_by)
            .chain(self.carries)
            .chain(self.marked)
            .chain(self.conditions().iter().map(|(_, giver)| *giver))
    }

    /// Whether it stays on the board for now, though it has no hull left.
    pub fn lingers(&self) -> bool {
        self.has(Rule::FightsOn) || (self.round.fires_back && !self.round.fought)
    }

    pub fn has_acted(&self) -> bool {
        !self.performed.is_empty()
    }

    /// The lock that a new one would replace.
    pub fn lock_at_stake(&self) -> Option<ShipId> {
        let oldest = self.locks.first().copied();
        oldest.filter(|_| self.locks.len() >= self.lock_room())
    }

    pub fn has_performed(&self, action: ActionKind) -> bool {
        self.performed.contains(&action)
    }

    pub fn perform(&mut self, action: ActionKind) {
        self.performed.push(action);
    }

    /// A statistic with all its modifiers, which are added up before it is floored at 0.
    pub fn modified(&self, stat: Stat, plain: i32) -> u8 {
        (plain + self.bonus(stat)).clamp(0, STAT_CAP) as u8
    }

    #[inline]
    pub fn skill(&self) -> u8 {
        match (self.round.lent_skill, self.own_skill, self.passive()) {
            (Some(lent), ..) => lent,
            (None, None, []) => self.pilot.skill,
            _ => self.changed_skill(),
        }
    }

    fn changed_skill(&self) -> u8 {
        let fixed = || {
            let mut latest_first = self.standing().rev();
            latest_first.find_map(|(_, ability)| match ability {
                Ability::Rule(Rule::SkillIs(skill)) => Some(*skill),
                _ => None,
            })
        };
        let own = || {
            self.modified(
                Stat::Skill,
                self.own_skill.unwrap_or(self.pilot.skill).into(),
            )
        };
        fixed().unwrap_or_else(own)
    }

    pub fn primary(&self) -> u8 {
        self.modified(Stat::Primary, self.pilot.stats().attack.into())
    }

    pub fn agility(&self) -> u8 {
        self.modified(Stat::Agility, self.bare_agility())
    }

    /// With its tokens, but no card.
    pub fn bare_agility(&self) -> i32 {
        i32::from(self.pilot.stats().agility) + CLOAK_AGILITY * i32::from(self.cloak > 0)
    }

    pub fn full_hull(&self) -> u8 {
        (i32::from(self.pilot.stats().hull) + self.bonus(Stat::Hull)) as u8
    }

    pub fn damage_cards(&self) -> u8 {
        self.facedown.saturating_add(self.faceup.len() as u8)
    }

    pub fn full_shields(&self) -> u8 {
        self.modified(Stat::Shields, self.pilot.stats().shields.into())
    }

    /// How many locks it can hold. A second card that allows two adds nothing.
    pub fn lock_room(&self) -> usize {
        1 + usize::from(self.bonus(Stat::Locks) > 0 || self.has(Rule::LocksTwice))
    }

    /// The hull points left.
    pub fn hull(&self) -> u8 {
        let damage = i32::from(self.damage_cards()) + self.bonus(Stat::Damage);
        (i32::from(self.full_hull()) - damage).max(0) as u8
    }

    /// Hull and shields left.
    pub fn health(&self) -> u8 {
        self.hull().saturating_add(self.shields)
    }

    pub fn full_health(&self) -> u8 {
        self.full_hull() + self.full_shields()
    }

    pub fn is_ionised(&self) -> bool {
        self.ion > u8::from(self.size() == Size::Large) && !self.round.ionised_late
    }

    /// The actions that are printed on its bar, and those that cards add.
    pub fn bar(&self) -> impl Iterator<Item = BarAction> + '_ {
        let added = self.standing().filter_map(|(_, ability)| match ability {
            Ability::AddAction(action) => Some(*action),
            _ => None,
        });
        self.pilot.ship.actions.iter().copied().chain(added)
    }

    pub fn has_on_bar(&self, action: BarAction) -> bool {
        self.bar().any(|own| own == action)
    }

    pub fn tokens(&self, token: Token) -> u8 {
        [
            self.focus,
            self.evade,
            self.stress,
            self.ion,
            self.shields,
            self.cloak,
            self.disabled,
            self.tractor,
            self.jam,
            self.fore,
            self.aft,
        ][token as usize]
    }

    pub fn tokens_mut(&mut self, token: Token) -> &mut u8 {
        match token {
            Token::Focus => &mut self.focus,
            Token::Evade => &mut self.evade,
            Token::Stress => &mut self.stress,
            Token::Ion => &mut self.ion,
            Token::Shield => &mut self.shields,
            Token::Cloak => &mut self.cloak,
            Token::Disabled => &mut self.disabled,
            Token::Tractor => &mut self.tractor,
            Token::Jam => &mut self.jam,
            Token::Fore => &mut self.fore,
            Token::Aft => &mut self.aft,
        }
    }

    /// Whether gaining one would change anything.
    pub fn has_room_for(&self, token: Token) -> bool {
        match token {
            Token::Shield => self.shields < self.full_shields(),
            _ => self.tokens(token) == 0 || !self.has(Rule::HoldsOne(token)),
        }
    }
}
