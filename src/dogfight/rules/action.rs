//! The actions that a ship may take.

use super::situation::InForce;
use crate::dogfight::cards::{
    Ability, BarAction, Card, Part, Placement, Rule, Scope, Slot, Stat, Window,
};
use crate::dogfight::geometry::FiringArc;
use crate::dogfight::state::{
    Action, ActionKind, Battle, Choice, Deed, Occasion, Ship, ShipId, ShipIds,
};

impl Battle {
    /// The ships that this one could lock and has some reason to.
    pub fn lockable(&self, ship: &Ship) -> ShipIds {
        self.lockable_among(ship, |_| true)
    }

    /// The same, where a card narrows the choice. A ship that it rules out draws no lock.
    pub(super) fn lockable_among(
        &self,
        ship: &Ship,
        is_allowed: impl Fn(ShipId) -> bool,
    ) -> ShipIds {
        let rules = self.now().in_force(&[ship.id]);
        let has = |rule| rules.has(ship.id, rule);
        let is_near =
            |from: &Ship, range, other: &Ship| from.base().is_within(range, &other.base());
        let is_in_range = |other: &&Ship| {
            let is_spotted = || {
                has(Rule::LocksThroughFriends)
                    && self
                        .friends_of(ship)
                        .any(|friend| is_near(friend, 3, other))
            };
            match has(Rule::LocksFar) {
                true => !is_near(ship, 2, other),
                false => has(Rule::LocksAnywhere) || is_near(ship, 3, other) || is_spotted(),
            }
        };
        let is_target = |other: &&Ship| {
            other.side != ship.side || (other.id != ship.id && has(Rule::LocksFriends))
        };
        let targets = self
            .flying()
            .filter(|other| is_target(other) && is_in_range(other) && is_allowed(other.id));
        let draws = |other: &Ship| other.side != ship.side && other.has(Rule::DrawsLocks);
        let is_drawn = targets.clone().any(draws);
        let renews = ship.bonus(Stat::Locks) > 0 || ship.reacts_to(Window::Locked);
        let held = |other: &Ship| ship.locks.iter().filter(|&&id| id == other.id).count();
        let wanted = |other: &&Ship| {
            (!is_drawn || draws(other))
                && (renews || held(other) <= usize::from(has(Rule::LocksTwice)))
        };
        targets.filter(wanted).map(|other| other.id).collect()
    }

    /// The actions within `scope` that the ship can take now.
    pub fn actions(&self, ship: &Ship, scope: Scope) -> Vec<Choice> {
        if !ship.is_flying() || ship.is_fixed() {
            return Vec::new();
        }
        let rules = self.now().in_force(&[ship.id]);
        let has = |rule| rules.has(ship.id, rule);
        let is_calm = ship.stress == 0 || has(Rule::ActsUnderStress);
        if !is_calm && rules.0.is_empty() {
            return Vec::new();
        }
        let mut options = Vec::with_capacity(10);
        let bar = ship
            .bar()
            .fold(0_u16, |bits, action| bits | 1 << action as u8);
        for action in BarAction::ALL {
            let on_bar = bar >> action as u8 & 1 == 1;
            if !on_bar && scope == Scope::Any {
                continue;
            }
            let in_scope = match scope {
                Scope::Any => on_bar,
                Scope::Free | Scope::Bar => on_bar && action != BarAction::Slam,
                Scope::Only(only) => action == only,
                Scope::BoostOrRoll => action.is_move(),
                Scope::BoostOrRollOnBar => action.is_move() && on_bar,
                Scope::Upgrades | Scope::Bombs => false,
            };
            let is_barred = || {
                (on_bar && has(Rule::NoBarActions))
                    || has(Rule::OnlyRepairs)
                    || has(Rule::Cannot(action))
            };
            let is_able = is_calm || (action.is_move() && has(Rule::MovesUnderStress));
            if in_scope && is_able && !is_barred() && !ship.has_performed(ActionKind::Bar(action)) {
                self.offer_bar_action(ship, action, &mut |action| {
                    options.push(Choice::Act(action))
                });
            }
        }
        for deed in self.card_actions(ship, &rules) {
            let card = deed.card();
            let in_scope = match scope {
                Scope::Any | Scope::Free => true,
                Scope::Upgrades => card.upgrade().is_some(),
                Scope::Bombs => card.is_in(&[Slot::Bomb]),
                _ => false,
            };
            let is_able =
                is_calm || (has(Rule::ArmsUnderStress) && card.is_in(&[Slot::Torpedo, Slot::Bomb]));
            let is_barred = has(Rule::OnlyRepairs) && !matches!(card, Card::Damage(_));
            let choice = Choice::Act(Action::Card(card));
            if in_scope
                && is_able
                && !is_barred
                && (deed.part.sentence.each_way || !ship.has_performed(ActionKind::Card(card)))
                && !options.contains(&choice)
                && !self.now().ways(&deed).is_empty()
            {
                options.push(choice);
            }
        }
        options
    }

    fn card_actions<'a>(
        &'a self,
        ship: &'a Ship,
        rules: &'a InForce,
    ) -> impl Iterator<Item = Deed> + 'a {
        let lent = rules
            .sources(ship.id, Rule::BorrowsElite)
            .flat_map(|lender| self[lender].abilities());
        let all = ship
            .abilities()
            .iter()
            .chain(lent.filter(|(card, _)| card.is_in(&[Slot::Elite])));
        all.filter(|(_, ability)| matches!(ability, Ability::Action(_)))
            .filter_map(|(card, _)| Some(Deed::new(card.action()?, ship.id, Occasion::of(ship.id))))
    }

    fn offer_bar_action(&self, ship: &Ship, action: BarAction, offer: &mut dyn FnMut(Action)) {
        let within = |range: u8| move |other: &&Ship| ship.base().is_within(range, &other.base());
        let ids = |other: &Ship| -> ShipId { other.id };
        match action {
            BarAction::Focus => offer(Action::Focus),
            BarAction::Evade => offer(Action::Evade),
            BarAction::TargetLock => self
                .lockable(ship)
                .into_iter()
                .map(Action::Lock)
                .for_each(offer),
            BarAction::Boost => self
                .shifts(ship, Placement::Boost)
                .into_iter()
                .map(Action::from)
                .for_each(offer),
            BarAction::BarrelRoll => self
                .shifts(ship, Placement::Roll)
                .into_iter()
                .map(Action::from)
                .for_each(offer),
            BarAction::Cloak if ship.cloak == 0 => offer(Action::Cloak),
            BarAction::Slam if let Some(flown) = ship.round.flown => {
                let alike = ship
                    .flyable()
                    .into_iter()
                    .filter(|maneuver| maneuver.speed == flown.maneuver.speed);
                alike.map(Action::Slam).for_each(offer);
            }
            BarAction::Reinforce => [true, false]
                .into_iter()
                .map(|fore| Action::Reinforce { fore })
                .for_each(offer),
            BarAction::Coordinate => {
                let range = 2 + u8::from(ship.has(Rule::LongReach));
                self.friends_of(ship)
                    .filter(within(range))
                    .map(ids)
                    .map(Action::Coordinate)
                    .for_each(offer);
            }
            BarAction::Reload if ship.discarded().iter().any(|card| is_reloaded(card.slot)) => {
                offer(Action::Reload)
            }
            BarAction::RotateArc => FiringArc::QUADRANTS
                .into_iter()
                .filter(|&arc| arc != ship.mobile)
                .map(Action::RotateArc)
                .for_each(offer),
            BarAction::Jam => self
                .enemies_of(ship)
                .filter(within(2))
                .map(ids)
                .map(Action::Jam)
                .for_each(offer),
            BarAction::Cloak | BarAction::Slam | BarAction::Reload => {}
        }
    }
}

pub fn is_reloaded(slot: Slot) -> bool {
    matches!(slot, Slot::Torpedo | Slot::Missile)
}

impl Card {
    /// The sentence that it offers as an action.
    pub fn action(self) -> Option<Part> {
        self.abilities().iter().find_map(|ability| match ability {
            Ability::Action(sentence) => Some(Part::whole(self, sentence)),
            _ => None,
        })
    }
}
