//! Whether a card can act, and in which ways.

use super::situation::Situation;
use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{
    BombKind, Card, Cards, DamageCard, DamageTrait, Difficulty, Effect, Keep, Maneuvers, Rolling,
    Rule, Slot, UpgradeCard,
};
use crate::dogfight::geometry::{Bearing, FiringArc, Maneuver, band};
use crate::dogfight::state::{Choice, Deed, Detail, Incoming, Ship, ShipId, Shot};
use crate::table::shapes;

pub(super) fn distinct(choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
    let mut kept = Vec::new();
    for choice in choices {
        if !kept.contains(&choice) {
            kept.push(choice);
        }
    }
    kept
}

fn upgrades(cards: impl IntoIterator<Item = UpgradeCard>) -> Vec<Choice> {
    distinct(cards.into_iter().map(Card::Upgrade).map(Choice::Card))
}

impl Situation<'_> {
    /// Whether a whole sentence is in force and within its limit, its conditions hold, and its
    /// price can be paid.
    pub fn is_ready(&self, deed: &Deed) -> bool {
        let sentence = deed.part.sentence;
        // An action may be another ship's card's.
        let is_action = sentence.at.is_none() && sentence.stage.is_none();
        (deed.is_queued || self.read(deed).all(&sentence.when, deed.owner))
            && (is_action || self.ship(deed.owner).may_use(deed.part))
            && sentence.pay.iter().all(|price| self.can(&deed.at(price)))
    }

    /// The answers that agree to a deed: none if it cannot be done.
    pub fn ways(&self, deed: &Deed) -> Vec<Choice> {
        if deed.part.effect.is_none() && !self.is_ready(deed) {
            return Vec::new();
        }
        match deed.lead() {
            Some(effect) => self.choices(&deed.at(effect), effect),
            None => Vec::from_iter(
                self.can_start(deed, deed.terms().1)
                    .then_some(Choice::Accept),
            ),
        }
    }

    fn can_start(&self, deed: &Deed, effects: &'static [Effect]) -> bool {
        effects
            .first()
            .is_none_or(|first| self.can(&deed.at(first)))
    }

    /// Whether a deed's one effect would do anything.
    pub fn can(&self, deed: &Deed) -> bool {
        let Some(effect) = deed.part.effect else {
            return false;
        };
        let (battle, reading) = (self.battle, self.read(deed));
        let (ship, owner) = (self.ship(deed.subject), self.ship(deed.owner));
        let uncancelled = battle
            .attack
            .as_ref()
            .map_or((0, 0), |attack| attack.uncancelled);
        if !ship.is_alive() {
            return false;
        }
        match effect {
            Effect::Maybe(effects) | Effect::Theirs(effects) => self.can_start(deed, effects),
            _ if effect.is_choice() => !self.choices(deed, effect).is_empty(),
            Effect::To(who, effects) => reading
                .ships(who, ship.id)
                .iter()
                .any(|&other| self.can_start(&deed.on(other), effects)),
            Effect::When(tests, effects) => {
                reading.all(tests, ship.id) && self.can_start(deed, effects)
            }
            Effect::Times(amount, effects) => {
                reading.count(amount, ship.id) > 0 && self.can_start(deed, effects)
            }
            Effect::Roll(.., results) => results
                .iter()
                .any(|(_, effects)| self.can_start(deed, effects)),
            Effect::Gain(token) => ship.has_room_for(*token),
            Effect::Lose(token) => ship.tokens(*token) > 0,
            Effect::Spend(token) => self
                .payer(&self.in_force(&[ship.id]), ship.id, *token)
                .is_some(),
            Effect::SpendLock => {
                let rules = self.in_force(&[owner.id]);
                self.lock_holder(&rules, owner.id, ship.id).is_some()
                    && !rules.has(owner.id, Rule::NoSpendingLocks)
            }
            Effect::DropLock => !ship.locks.is_empty(),
            Effect::TakeLock => {
                ship.locks.is_empty() && owner.locks.iter().any(|&id| id != ship.id)
            }
            Effect::TakeAll => {
                owner.focus > 0
                    || owner.evade > 0
                    || !owner.locks.is_empty()
                    || self.lockers(owner).next().is_some()
            }
            Effect::Alter(hits, crits) => {
                uncancelled.0.checked_add_signed(*hits).is_some()
                    && uncancelled.1.checked_add_signed(*crits).is_some()
            }
            Effect::Ignore => ship.incoming.is_some(),
            Effect::Muffle => matches!(ship.incoming, Some(Incoming::Faceup(_))),
            Effect::Worsen => ship.incoming == Some(Incoming::Facedown),
            Effect::Mend | Effect::Expose => ship.facedown > 0,
            Effect::ExposeDealt => battle.attack.iter().any(|attack| attack.toll.facedown > 0),
            Effect::FlipOther(id) => ship.upgrades().iter().any(|card| card.id == *id),
            Effect::Unstore => deed
                .card()
                .upgrade()
                .is_some_and(|card| ship.stock(card) > 0),
            Effect::SetSkill(skill) => ship.skill() != *skill,
            Effect::ShareSkill | Effect::SwapSkill => ship.skill() != owner.skill(),
            Effect::Peek => ship.round.has_dial && ship.round.revealed.is_none(),
            Effect::Launch => ship.carries.is_some(),
            Effect::Drop(kind) => *kind == BombKind::Cargo || !ship.round.bombed,
            Effect::CancelEvade => battle
                .attack
                .iter()
                .any(|attack| attack.green.count(Face::Evade) > 0 && attack.red.strikes() > 0),
            Effect::RerollMisses => battle
                .roll
                .iter()
                .any(|pool| usize::from(pool.strikes()) < pool.faces.len()),
            Effect::Decloak => ship.cloak > 0,
            Effect::AddMatching if let Detail::Roll(_, colour, None) = deed.occasion.detail => {
                self.may_change(ship.id, colour)
            }
            _ => true,
        }
    }

    /// The enemies that have a lock on a ship.
    pub fn lockers(&self, ship: &Ship) -> impl Iterator<Item = ShipId> {
        let holders = self
            .battle
            .enemies_of(ship)
            .filter(|other| other.locks.contains(&ship.id));
        holders.map(|holder| holder.id)
    }

    /// The extra attacks that an effect allows.
    pub fn granted_shots(&self, deed: &Deed, effect: &Effect) -> Vec<Shot> {
        let (Effect::Attack(tests) | Effect::LastAttack(tests)) = effect else {
            return Vec::new();
        };
        let ship = self.ship(deed.subject);
        let mut shots = self.battle.shots_in_reach(ship, Some(deed.card()));
        shots.retain(|shot| self.with_shot(shot).read(deed).all(tests, deed.subject));
        self.battle.past_guards(ship, shots)
    }

    /// Whether a named face could matter to a coming roll: it has dice, they may be changed, and a
    /// defence has something to cancel.
    fn is_worth_naming(&self, roller: ShipId, rolling: Rolling, colour: Colour) -> bool {
        let Some(attack) = self
            .battle
            .attack
            .as_ref()
            .filter(|_| rolling != Rolling::Other)
        else {
            return true;
        };
        let (red, green) = self.battle.dice_now(&attack.shot);
        self.may_change(roller, colour)
            && match colour {
                Colour::Red => red > 0,
                Colour::Green => green > 0 && attack.red.strikes() > 0,
            }
    }

    /// The ways of an effect that is a choice.
    fn choices(&self, deed: &Deed, effect: &'static Effect) -> Vec<Choice> {
        let (battle, reading, ship) = (self.battle, self.read(deed), self.ship(deed.subject));
        let held = |cards: &Cards, pile: &[UpgradeCard]| {
            upgrades(
                pile.iter()
                    .copied()
                    .filter(|&card| cards.include(card, Card::Upgrade(card) == deed.card())),
            )
        };
        let bombs = |suits: &dyn Fn(bool) -> bool| {
            let is_bomb = |card: &UpgradeCard| {
                card.slot == Slot::Bomb
                    && Card::Upgrade(*card)
                        .bomb()
                        .is_some_and(|kind| suits(kind.is_timed()))
            };
            upgrades(ship.upgrades().iter().copied().filter(is_bomb))
        };
        let treated = |others: &dyn Fn(Maneuver) -> Vec<Maneuver>| {
            let Some(revealed) = ship.round.revealed else {
                return Vec::new();
            };
            let all = others(revealed).into_iter();
            all.filter(|other| other.has_template() && *other != revealed)
                .map(Choice::Fly)
                .collect()
        };
        let at = |revealed: Maneuver, speeds: &[u8]| {
            Vec::from_iter(
                speeds
                    .iter()
                    .map(|&speed| Maneuver::new(speed, revealed.bearing)),
            )
        };
        match effect {
            Effect::Pick(tests, effects) | Effect::PickUpTo(_, tests, effects) => {
                let is_spent = |other| matches!(effect, Effect::PickUpTo(most, ..) if deed.has_picked(other) || deed.picked.count_ones() >= (*most).into());
                let suits =
                    |&other: &ShipId| !is_spent(other) && self.can_start(&deed.on(other), effects);
                reading
                    .matching(tests)
                    .into_iter()
                    .filter(suits)
                    .map(Choice::Ship)
                    .collect()
            }
            Effect::Either(ways) => (0..)
                .zip(ways)
                .filter(|(way, _)| !ship.round.ways_taken.contains(&(deed.card(), *way)))
                .filter(|(_, (_, effects))| self.can_start(deed, effects))
                .map(|(index, _)| Choice::Number(index))
                .collect(),
            Effect::Lock(tests) => battle
                .lockable_among(ship, |other| reading.all(tests, other))
                .into_iter()
                .map(Choice::Ship)
                .collect(),
            Effect::ShedLock => self.lockers(ship).map(Choice::Ship).collect(),
            Effect::FreeAction(scope) => battle.actions(ship, *scope),
            Effect::Attack(_) | Effect::LastAttack(_) => self
                .granted_shots(deed, effect)
                .iter()
                .map(Shot::choice)
                .collect(),
            Effect::Repair => distinct(
                ship.faceup()
                    .filter(|card| card.kind == DamageTrait::Ship)
                    .map(Card::Damage)
                    .map(Choice::Card),
            ),
            Effect::Foretell if ship.foretold.is_none() => {
                let is_left = |card: &DamageCard| {
                    card.kind == DamageTrait::Pilot && battle.copies_left(*card, ship.side) > 0
                };
                DamageCard::all()
                    .filter(is_left)
                    .map(Card::Damage)
                    .map(Choice::Card)
                    .collect()
            }
            Effect::DiscardOne(cards) => held(cards, ship.upgrades()),
            Effect::Restore(cards) => held(cards, ship.discarded()),
            Effect::Swap(slot) => {
                let mut loadout = ship.loadout();
                let dearest = loadout
                    .upgrades
                    .iter()
                    .filter(|card| card.slot == *slot)
                    .map(|card| card.points)
                    .max();
                loadout.upgrades.retain(|card| card.slot != *slot);
                let is_taken = |card: &UpgradeCard| {
                    ship.upgrades().contains(card)
                        || (card.unique
                            && battle
                                .friends_of(ship)
                                .any(|friend| friend.upgrades().contains(card)))
                };
                let fits = |card: &UpgradeCard| {
                    card.slot == *slot
                        && Some(card.points) <= dearest
                        && !is_taken(card)
                        && card.only.iter().all(|only| only.allows(&loadout))
                };
                upgrades(UpgradeCard::all().filter(fits))
            }
            Effect::Fly(speed, bearings) if ship.is_flying() => bearings
                .iter()
                .map(|&bearing| Choice::Fly(Maneuver::new(*speed, bearing)))
                .collect(),
            Effect::Redial(keep, to) => redials(ship, keep, to)
                .into_iter()
                .map(Choice::Fly)
                .collect(),
            Effect::FlyAs(course) => treated(&|revealed| {
                let speed = |bearing| {
                    if bearing == Bearing::Stop {
                        0
                    } else {
                        revealed.speed
                    }
                };
                Vec::from_iter(
                    revealed
                        .bearing
                        .as_course(*course)
                        .map(|bearing| Maneuver::new(speed(bearing), bearing)),
                )
            }),
            Effect::FlyAt(speeds) => treated(&|revealed| at(revealed, speeds)),
            Effect::Throttle => treated(&|revealed| {
                at(
                    revealed,
                    &[revealed.speed.saturating_sub(1), revealed.speed + 1],
                )
            }),
            Effect::Guess(_) if ship.round.has_dial => {
                ship.flyable().into_iter().map(Choice::Fly).collect()
            }
            Effect::Nudge => Vec::from_iter(
                ship.round
                    .known_dial
                    .iter()
                    .flat_map(|&set| ship.pilot.ship.dial.beside(set))
                    .map(Choice::Fly),
            ),
            Effect::RotateArc => FiringArc::QUADRANTS
                .into_iter()
                .filter(|&arc| arc != ship.mobile)
                .map(Choice::Arc)
                .collect(),
            Effect::DropTimed => bombs(&|is_timed| is_timed && !ship.round.bombed),
            Effect::DropAhead => bombs(&|_| !ship.round.bombed),
            Effect::LayMines => bombs(&|_| true),
            Effect::Shatter(_) => {
                let (base, rocks) = (ship.base(), (0..).zip(battle.asteroids.iter()));
                let is_ahead = |outline: &[_]| {
                    let part = base.part_in(FiringArc::Front, outline);
                    !part.is_empty()
                        && band(shapes::gap(&part, &base.arc_edge(FiringArc::Front))) <= 2
                };
                rocks
                    .filter(|(_, rock)| is_ahead(rock.outline()))
                    .map(|(index, _)| Choice::Number(index))
                    .collect()
            }
            Effect::Name
                if let Detail::Roll(rolling, colour, _) = deed.occasion.detail
                    && self.is_worth_naming(deed.occasion.actor, rolling, colour) =>
            {
                distinct(colour.faces().map(Choice::Face))
            }
            Effect::GuessEvades
                if let Some(attack) = &battle.attack
                    && attack.red.strikes() > 0 =>
            {
                let dice = battle.dice_now(&attack.shot).1;
                (0..=dice)
                    .filter(|_| dice > 0)
                    .map(Choice::Number)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The other maneuvers that a dial may be turned to, from the revealed one if there is one.
fn redials(ship: &Ship, keep: &[Keep], to: &Maneuvers) -> Vec<Maneuver> {
    let set = ship.round.revealed;
    let keeps = |other: Maneuver, colour: Difficulty| {
        set.is_none_or(|set| {
            other != set
                && keep.iter().all(|keep| match keep {
                    Keep::Speed => other.speed == set.speed,
                    Keep::Bearing => other.bearing == set.bearing,
                    Keep::Hand => other.bearing.hand() == set.bearing.hand(),
                    Keep::Colour => colour == ship.revealed_colour(set),
                })
        })
    };
    let has_dial = set.is_some() || ship.round.has_dial;
    let fits = |&other: &Maneuver| {
        ship.difficulty(other)
            .is_some_and(|colour| has_dial && keeps(other, colour) && to.include(other, colour))
    };
    ship.flyable().into_iter().filter(fits).collect()
}
