//! The answers that the rules allow to each question.

use crate::dogfight::cards::dice::{Change, Cost, Face, Picked, Pool, Stage};
use crate::dogfight::cards::{Card, DamageTrait, Effect, Scope, Window};
use crate::dogfight::geometry::{Bearing, Maneuver};
use crate::dogfight::state::{Arms, Battle, Choice, Phase, Prompt, Question, Ship, ShipId, Shot};

impl Pool {
    /// Whether a change may reroll exactly these dice.
    pub fn can_reroll(&self, change: Change, dice: Picked) -> bool {
        let fits = match change {
            Change::RerollAny => true,
            Change::RerollOne => dice.count() == 1,
            Change::RerollBlanks => dice.is_among(self.fresh_showing(Face::Blank)),
            Change::RerollAll => dice == self.fresh(),
            _ => false,
        };
        fits && !dice.is_empty() && dice.is_among(self.fresh())
    }

    /// The sets of dice that are worth listing for a reroll.
    fn rerolls(&self, change: Change) -> Vec<Picked> {
        let [blanks, focuses, hits, crits] =
            [Face::Blank, Face::Focus, Face::Hit, Face::Crit].map(|face| self.fresh_showing(face));
        let mut sets = match change {
            Change::RerollOne => [blanks, focuses, hits, crits]
                .map(|dice| dice.first(1))
                .to_vec(),
            Change::RerollAny if blanks.and(focuses).is_empty() => vec![hits],
            _ => vec![blanks, blanks.and(focuses), self.fresh()],
        };
        sets.dedup();
        sets.retain(|&dice| self.can_reroll(change, dice));
        sets
    }
}

impl Battle {
    pub fn options(&self, ship: &Ship, question: Question) -> Vec<Choice> {
        let mut options = Vec::with_capacity(10);
        match question {
            Question::Order => return self.order_options(),
            Question::Victim(mine) => {
                return distinct(self.ships_on(mine).map(|ship| Choice::Ship(ship.id)));
            }
            Question::Critical(cards) => {
                let cards = cards.into_iter().flatten().map(Card::Damage);
                return distinct(cards.map(Choice::Card));
            }
            Question::Ability {
                card,
                effect,
                optional,
            } => {
                options = self.uses(ship, card, effect);
                if !optional {
                    return options;
                }
            }
            Question::Action(scope) => self.offer_actions(ship, scope, &mut options),
            Question::Lock { besides } => {
                let others = self.lockable(ship).filter(|&id| Some(id) != besides);
                options.extend(others.map(Choice::Ship));
            }
            Question::Attack => options.extend(self.shots(ship).iter().map(Shot::choice)),
            Question::Dice(stage) => options = distinct(self.dice_options(ship, stage).into_iter()),
        }
        options.push(Choice::Pass);
        options
    }

    /// In Combat the order matters only among ships that have something to shoot at.
    fn order_options(&self) -> Vec<Choice> {
        let tied = self.next_up();
        let matters =
            |id: &ShipId| self.phase != Phase::Combat || !self.shots(&self[*id]).is_empty();
        let mut options = Vec::from_iter(tied.iter().copied().filter(matters).map(Choice::Ship));
        if options.is_empty() {
            options.extend(tied.first().copied().map(Choice::Ship));
        }
        options
    }

    /// The shots behind the attacks that a prompt offers.
    pub fn offered_shots(&self, prompt: &Prompt<'_>) -> Vec<Shot> {
        let granted_by = match prompt.question {
            Question::Ability { card, .. } => Some(card),
            _ => None,
        };
        let shots = self.shots(&self[prompt.ship]).into_iter();
        let offered = shots.filter(|shot| prompt.options.contains(&shot.choice()));
        offered.map(|shot| Shot { granted_by, ..shot }).collect()
    }

    fn dice_options(&self, ship: &Ship, stage: Stage) -> Vec<Choice> {
        let mut options = Vec::new();
        let Some(attack) = &self.attack else {
            return options;
        };
        let pool = attack.pool(stage);
        let is_safe = stage == Stage::Defend && pool.count(Face::Evade) >= attack.red.strikes();
        for modifier in self.modifiers_left(attack, stage) {
            let is_useful = match modifier.change {
                Change::One(from, _) | Change::All(from, _) => pool.count(from) > 0,
                Change::FocusToCritAndHits => pool.count(Face::Focus) > 0,
                Change::Add(_) => true,
                reroll => {
                    let sets = pool.rerolls(reroll).into_iter();
                    options.extend(sets.map(|dice| Choice::Modify { modifier, dice }));
                    continue;
                }
            };
            // A focus token may be spent on no dice at all, for a card that reacts to that.
            if (is_useful && !is_safe)
                || (modifier.cost == Cost::Focus && ship.reacts_to(Window::FocusSpent))
            {
                options.push(Choice::Modify {
                    modifier,
                    dice: Picked::default(),
                });
            }
        }
        options
    }

    /// The ways in which the ship can use a card's effect now.
    pub(super) fn uses(&self, ship: &Ship, card: Card, effect: Effect) -> Vec<Choice> {
        let accept_if = |can: bool| Vec::from_iter(can.then_some(Choice::Accept));
        let actions = |actor: &Ship, scope| {
            let mut options = Vec::new();
            self.offer_actions(actor, scope, &mut options);
            options
        };
        let friends = |range, suits: &dyn Fn(&Ship) -> bool| {
            let suited = self
                .friends_within(range, ship)
                .filter(|friend| suits(friend));
            suited.map(|friend| Choice::Ship(friend.id)).collect()
        };
        if matches!(card, Card::Upgrade(upgrade) if !ship.upgrades().contains(&upgrade)) {
            return Vec::new();
        }
        match effect {
            Effect::Prime
            | Effect::GainFocus
            | Effect::GainStress
            | Effect::SufferDamage
            | Effect::RollForDamage
            | Effect::Flip
            | Effect::RollToFlip { .. }
            | Effect::Discard
            | Effect::RollToRelock
            | Effect::StressDefender => accept_if(true),
            Effect::RegainShield => accept_if(ship.shields < ship.full_shields()),
            Effect::RollToMend => accept_if(ship.facedown > 0),
            Effect::ShrugOff => accept_if(ship.incoming.is_some()),
            Effect::Drop(_) => accept_if(!ship.round.bombed),
            Effect::Guard => {
                accept_if(!ship.has_guarded && self.friends_within(1, ship).next().is_some())
            }
            Effect::TakeCrit => accept_if(self.attack.iter().any(|now| now.uncancelled.1 > 0)),
            Effect::RollAway => accept_if(!actions(ship, Scope::Roll).is_empty()),
            Effect::FreeAction(scope) => actions(ship, scope),
            Effect::PushOn if ship.round.pushed => Vec::new(),
            Effect::PushOn => actions(ship, Scope::Bar),
            Effect::GrantAction {
                range,
                scope,
                lower_skill,
            } => friends(range, &|friend| {
                (!lower_skill || friend.skill() < ship.skill())
                    && !actions(friend, scope).is_empty()
            }),
            Effect::GiveFocus(range) => friends(range, &|_| true),
            Effect::GrantLock(range) => {
                friends(range, &|friend| self.lockable(friend).next().is_some())
            }
            Effect::LendSkill => friends(1, &|friend| friend.skill() != ship.skill()),
            Effect::ShedLock => {
                let holders = self
                    .ships
                    .iter()
                    .filter(|other| other.locks.contains(&ship.id));
                holders.map(|holder| Choice::Ship(holder.id)).collect()
            }
            Effect::FlipShipCard => {
                let cards = ship.faceup().filter(|card| card.kind == DamageTrait::Ship);
                distinct(cards.map(Card::Damage).map(Choice::Card))
            }
            Effect::DiscardWeapon => {
                let weapons = ship
                    .upgrades()
                    .iter()
                    .filter(|card| card.weapon().is_some());
                distinct(weapons.copied().map(Card::Upgrade).map(Choice::Card))
            }
            Effect::ExtraAttack if ship.round.attacks_over => Vec::new(),
            Effect::ExtraAttack => {
                let shots = self.shots(ship).into_iter();
                let primary = shots.filter(|shot| shot.arms == Arms::Primary);
                primary.map(|shot| shot.choice()).collect()
            }
            Effect::SwitchBank => {
                let other =
                    |bank: Maneuver| Some(Maneuver::new(bank.speed, bank.bearing.other_bank()?));
                Vec::from_iter(ship.round.revealed.and_then(other).map(Choice::Fly))
            }
            Effect::HardTurn => Bearing::TURNS
                .map(|bearing| Choice::Fly(Maneuver::new(1, bearing)))
                .to_vec(),
        }
    }
}

fn distinct(choices: impl Iterator<Item = Choice>) -> Vec<Choice> {
    let mut kept = Vec::new();
    for choice in choices {
        if !kept.contains(&choice) {
            kept.push(choice);
        }
    }
    kept
}
