//! What a card's effects are worth, judged by what they do: in points of a squad, to one side.

use super::bombing::best_drop;
use super::priorities::{Exposure, lock_target};
use super::targeting::{damage_worth, kill_worth, reach};
use super::veteran;
use crate::dogfight::cards::dice::{Colour, Face, Stage};
use crate::dogfight::cards::{
    Ability, BarAction, Card, ConditionCard, Difficulty, Effect, Rolling, Rule, Scope, Span, Stat,
    Token, UpgradeCard, Window,
};
use crate::dogfight::geometry::{Base, FiringArc, MAX_RANGE, Size};
use crate::dogfight::odds::tactics::{self, harm};
use crate::dogfight::rules::{Flight, Situation, View};
use crate::dogfight::state::{
    Action, Choice, Deed, Detail, Dropping, Hazard, Incoming, Occasion, Phase, Question, Ship,
    ShipId,
};
use crate::table::Vector;

/// Ships that have yet to move may fight this round if they are this near.
const CLOSING: f32 = MAX_RANGE + 220.0;
const STRESS: f32 = 1.2;
const LOCK: f32 = 0.9;
/// The damage that one more attack die does, and that one more defence die saves.
const ATTACK_DIE: f32 = 0.55;
const DEFENCE_DIE: f32 = 0.4;
/// A critical hit, against a plain one.
const CRIT: f32 = 1.3;
/// What keeping a card is worth, for each point that it costs.
const CARD: f32 = 0.3;
/// A point of the veteran's score for a position.
const POSITION: f32 = 2.0;
/// Anything good that is not reckoned more closely.
const SOME: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Appraisal<'a> {
    pub view: &'a View<'a>,
    pub now: Situation<'a>,
}

impl<'a> Appraisal<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        Self {
            view,
            now: view.battle.now(),
        }
    }

    fn sign(&self, ship: &Ship) -> f32 {
        if ship.side == self.view.side {
            1.0
        } else {
            -1.0
        }
    }

    /// How likely a ship is to fire in the rest of this round, and how many attacks it can expect.
    fn prospects(&self, ship: &Ship) -> (f32, f32) {
        let battle = self.view.battle;
        match battle.phase {
            Phase::Deployment | Phase::End => (0.0, 0.0),
            Phase::Planning | Phase::Activation
                if battle.flying().any(|other| !other.round.moved) =>
            {
                let near = battle
                    .enemies_of(ship)
                    .filter(|enemy| enemy.pose.at().distance(ship.pose.at()) < CLOSING)
                    .count();
                (0.6 * f32::from(near > 0), (0.4 * near as f32).min(1.0))
            }
            _ => {
                let fires =
                    !ship.round.fought && Exposure::at(battle, ship, &ship.base()).shot.is_some();
                let aims = |enemy: &&Ship| {
                    !enemy.round.fought
                        && battle.would_fire(enemy, &enemy.base(), ship, &ship.base())
                };
                (
                    fires.into(),
                    battle.enemies_of(ship).filter(aims).count() as f32,
                )
            }
        }
    }

    /// The cost of being unable to attack. An attack that has been declared is not lost.
    fn silence(&self, ship: &Ship) -> f32 {
        -3.0 * self.prospects(ship).0 * f32::from(self.view.battle.is_to_fire(ship))
    }

    /// What one more token is worth to a ship that has `held` of them.
    fn token(&self, ship: &Ship, token: Token, held: u8) -> f32 {
        let ((fires, threats), share) = (
            self.prospects(ship),
            1.0 / f32::from(held.saturating_add(1)),
        );
        let keeps = 0.6 * f32::from(ship.has(Rule::Keeps(token)));
        match token {
            Token::Focus => (0.1 + keeps + 1.3 * fires + 0.9 * threats.min(1.5)) * share,
            Token::Evade => (0.05 + keeps + 1.3 * threats.min(1.5)) * share,
            Token::Fore | Token::Aft | Token::Cloak => 0.05 + 1.3 * threats,
            Token::Shield => damage_worth(ship),
            Token::Stress if ship.has(Rule::ActsUnderStress) => -SOME,
            Token::Stress => {
                // The first one costs an action that is still to come.
                let is_to_act = self.view.battle.phase == Phase::Activation
                    && ship.round.moved
                    && !ship.has_acted()
                    && !ship.round.skips_action;
                -STRESS * 1_f32.midpoint(share)
                    - f32::from(is_to_act && held == 0) * self.token(ship, Token::Focus, ship.focus)
            }
            Token::Ion if held == 0 && ship.size() == Size::Large => -SOME,
            Token::Ion if ship.is_ionised() && held == ship.ion => -0.05,
            Token::Ion => -1.0 - threats.min(1.0),
            Token::Disabled => (self.silence(ship) - 0.05) * f32::from(held == 0),
            Token::Tractor => -1.0 - threats,
            Token::Jam => -LOCK * share,
        }
    }

    fn damage(&self, ship: &Ship, amount: f32) -> f32 {
        let is_lethal = amount >= f32::from(ship.health());
        -amount.min(ship.health().into()) * damage_worth(ship)
            - 3.0 * kill_worth(ship) * f32::from(is_lethal)
    }

    /// What one point of damage to whomever a ship attacks is worth to it.
    fn strike(&self, ship: &Ship) -> f32 {
        match self.now.shot {
            Some(shot) if shot.attacker == ship.id => damage_worth(self.now.ship(shot.defender)),
            _ => 3.0 * self.prospects(ship).0,
        }
    }

    /// What a standing ability is worth to a ship, in the attack in progress or else this round.
    fn ability(&self, ship: &Ship, ability: &Ability, span: Span) -> f32 {
        let threats = if span == Span::Attack {
            1.0
        } else {
            self.prospects(ship).1
        };
        let dial = self
            .view
            .dials
            .iter()
            .find(|(id, _)| *id == ship.id)
            .map(|(_, set)| *set);
        let is_red = dial.is_some_and(|set| ship.difficulty(set) == Some(Difficulty::Red));
        match *ability.core() {
            Ability::Bonus(Stat::AttackDice | Stat::Primary, by) => {
                ATTACK_DIE * f32::from(by) * self.strike(ship)
            }
            Ability::Bonus(Stat::Agility | Stat::DefenceDice, by) => {
                DEFENCE_DIE * f32::from(by) * threats * damage_worth(ship)
            }
            Ability::Bonus(Stat::Frozen(token), _) => {
                -DEFENCE_DIE * damage_worth(ship) * f32::from(ship.tokens(token) == 1)
            }
            Ability::Bonus(_, by) => SOME * f32::from(by),
            Ability::Dice(ref sentence) if sentence.stage == Some(Stage::Attack) => {
                ATTACK_DIE * self.strike(ship)
            }
            Ability::Dice(_) => DEFENCE_DIE * threats * damage_worth(ship),
            Ability::May(ref sentence) if sentence.then == [Effect::Treat(Difficulty::White)] => {
                1.5 * STRESS * f32::from(is_red)
            }
            Ability::Weapon(_) => 2.5,
            Ability::May(ref sentence)
                if sentence.pay.is_empty() && sentence.at == Some(Window::Acted) =>
            {
                LOCK
            }
            Ability::May(_) | Ability::Must(_) | Ability::Recolour(..) => 0.0,
            Ability::AddAction(action) => {
                if action == BarAction::Boost {
                    SOME
                } else {
                    SOME / 2.0
                }
            }
            Ability::Rule(Rule::Waived) => -SOME,
            Ability::Rule(Rule::NoAttacks) => -1.5,
            Ability::Rule(Rule::NoTokensOnDice) => {
                -1.5 * self.prospects(ship).0
                    * (f32::from(ship.focus > 0) + ship.locks.len() as f32)
            }
            Ability::Rule(Rule::Keeps(_)) => -1.0,
            Ability::Rule(Rule::Guards) => {
                let covers = self
                    .view
                    .battle
                    .friends_within(1, ship)
                    .any(|friend| self.prospects(friend).1 > 0.0);
                2.0 * f32::from(covers && threats > 0.0) - SOME
            }
            Ability::Rule(Rule::ActsUnderStress) => {
                3.0 * f32::from(is_red || ship.stress > 0) * threats.max(self.prospects(ship).0)
            }
            Ability::Rule(Rule::IgnoresObstacles) => {
                let flight = dial.map(|set| self.view.battle.flight(ship, set));
                flight.map_or(0.0, |flight| {
                    2.0 * (flight.asteroids.len() as f32 + f32::from(flight.debris))
                })
            }
            Ability::Rule(
                Rule::RedUnderStress
                | Rule::FiresFromRocks
                | Rule::NeverObstructed
                | Rule::NoSpendingLocks,
            ) => 0.0,
            _ => SOME,
        }
    }

    /// The worth of answering a question about a deed in one way, its price included.
    pub fn answer(&self, deed: &Deed, choice: Choice) -> f32 {
        let (pay, then) = deed.terms();
        let rest = match (choice, deed.lead()) {
            (Choice::Pass | Choice::Later, _) => return 0.0,
            (_, Some(lead)) => {
                self.way(&deed.at(lead), lead, choice) + self.effects(deed, &then[1..])
            }
            (_, None) => self.effects(deed, then),
        };
        let declined = deed
            .part
            .effect
            .map_or(&deed.part.sentence.otherwise[..], |_| &[]);
        rest + self.effects(deed, pay) - self.effects(deed, declined)
    }

    pub fn effects(&self, deed: &Deed, effects: &'static [Effect]) -> f32 {
        effects
            .iter()
            .map(|effect| self.effect(&deed.at(effect), effect))
            .sum()
    }

    /// The worth of the best way for whoever chooses.
    fn best_way(&self, deed: &Deed, effect: &'static Effect, is_ours: bool) -> f32 {
        let worths = self
            .now
            .ways(deed)
            .into_iter()
            .map(|choice| self.way(deed, effect, choice));
        worths
            .reduce(if is_ours { f32::max } else { f32::min })
            .unwrap_or_default()
    }

    fn effect(&self, deed: &Deed, effect: &'static Effect) -> f32 {
        let (battle, reading) = (self.view.battle, self.now.read(deed));
        let (ship, owner, card) = (
            self.now.ship(deed.subject),
            self.now.ship(deed.owner),
            deed.card(),
        );
        let attack = battle.attack.as_ref();
        let defender = self
            .now
            .shot
            .map_or(ship, |shot| self.now.ship(shot.defender));
        let through = attack.map_or(0, |attack| {
            attack
                .red
                .strikes()
                .saturating_sub(attack.green.count(Face::Evade))
        });
        if !self.now.can(deed) {
            return 0.0;
        }
        let own = match effect {
            Effect::To(who, effects) => {
                return reading
                    .ships(who, ship.id)
                    .iter()
                    .map(|&other| self.effects(&deed.on(other), effects))
                    .sum();
            }
            Effect::When(_, effects) => return self.effects(deed, effects),
            Effect::Times(amount, effects) => {
                return f32::from(reading.count(amount, ship.id)) * self.effects(deed, effects);
            }
            Effect::Maybe(effects) => (self.sign(ship) * self.effects(deed, effects)).max(0.0),
            Effect::Theirs(effects) => {
                return effects
                    .iter()
                    .map(|effect| {
                        self.best_way(&deed.at(effect), effect, ship.side == self.view.side)
                    })
                    .sum();
            }
            Effect::Roll(colour, dice, results) => {
                let chance = |faces: &[Face]| {
                    faces
                        .iter()
                        .map(|&face| colour.chance(face) as f32)
                        .sum::<f32>()
                };
                return results
                    .iter()
                    .map(|(faces, effects)| {
                        f32::from(*dice) * chance(faces) * self.effects(deed, effects)
                    })
                    .sum();
            }
            Effect::PickUpTo(most, ..) => {
                let mut worths = Vec::from_iter(
                    self.now
                        .ways(deed)
                        .into_iter()
                        .map(|choice| self.way(deed, effect, choice).max(0.0)),
                );
                worths.sort_by(|a, b| b.total_cmp(a));
                return worths.into_iter().take((*most).into()).sum();
            }
            Effect::FreeAction(_) => SOME + self.token(ship, Token::Focus, ship.focus),
            _ if effect.is_choice() => {
                return self.best_way(
                    deed,
                    effect,
                    (if effect.is_the_subjects() {
                        ship
                    } else {
                        owner
                    })
                    .side
                        == self.view.side,
                );
            }

            Effect::Gain(token) => self.token(ship, *token, ship.tokens(*token)),
            Effect::Lose(token) | Effect::Spend(token) => {
                -self.token(ship, *token, ship.tokens(*token).saturating_sub(1))
            }
            Effect::LoseAll(token) => -(0..ship.tokens(*token))
                .map(|held| self.token(ship, *token, held))
                .sum::<f32>(),
            Effect::Instead => return self.prevention(deed),
            Effect::SpendLock => return -self.sign(owner) * LOCK,
            Effect::DropLock => -LOCK,
            Effect::TakeLock => LOCK * (self.prospects(ship).0 - self.prospects(owner).0),
            Effect::TakeAll => {
                let moved = |token: Token| {
                    f32::from(owner.tokens(token))
                        * (self.token(ship, token, ship.tokens(token))
                            - self.token(owner, token, 0))
                };
                moved(Token::Focus) + moved(Token::Evade)
            }

            Effect::Suffer(hits, crits) => {
                self.damage(ship, f32::from(*hits) + CRIT * f32::from(*crits))
            }
            Effect::RollDamage(dice) => self.damage(ship, ATTACK_DIE * f32::from(*dice)),
            Effect::Deal => self.damage(ship, 1.0),
            Effect::DealFaceup => self.damage(ship, CRIT),
            Effect::Alter(hits, crits) => {
                return -self.sign(defender)
                    * (f32::from(*hits) + CRIT * f32::from(*crits))
                    * damage_worth(defender);
            }
            Effect::Ignore => {
                3.0 * damage_worth(ship)
                    * f32::from(tactics::shrugs_off(
                        ship,
                        ship.incoming != Some(Incoming::Facedown),
                    ))
            }
            Effect::Muffle if let Some(Incoming::Faceup(damage)) = ship.incoming => {
                harm(Card::Damage(damage)) * damage_worth(ship)
            }
            Effect::Mend => damage_worth(ship),
            Effect::Expose => -0.6 * damage_worth(ship),
            Effect::ExposeDealt => {
                -0.6 * damage_worth(ship)
                    * attack.map_or(0.0, |attack| attack.toll.facedown.into())
                    * f32::from(ship.hull() > 0)
            }

            Effect::Discard | Effect::Flip if let Card::Damage(_) | Card::Condition(_) = card => {
                (harm(card) + SOME) * damage_worth(ship)
            }
            Effect::Discard => {
                return -self.sign(owner) * card.upgrade().map_or(0.0, |card| keeping(owner, card));
            }
            Effect::Flip => self.turning(owner, card),
            Effect::FlipOther(id) => ship
                .upgrades()
                .iter()
                .find(|other| other.id == *id)
                .map_or(0.0, |&other| self.turning(ship, Card::Upgrade(other))),
            Effect::Store => SOME,
            Effect::Unstore => -SOME,
            Effect::Assign(id)
                if ConditionCard::find(id, "").is_ok_and(|card| {
                    Card::Condition(card)
                        .effects()
                        .any(|effect| *effect == Effect::LendSkill)
                }) =>
            {
                return self.sign(owner)
                    * 0.6
                    * (f32::from(ship.skill()) - f32::from(owner.skill()));
            }
            Effect::Assign(_) => {
                return self.sign(owner)
                    * (1.5 + damage_worth(ship) / 10.0 + self.prospects(ship).0);
            }
            Effect::Peek => -LOCK,
            Effect::Mark => return self.sign(owner) * ship.cost as f32,
            Effect::SetSkill(skill) => self.skill(ship, *skill),
            Effect::ShareSkill => self.skill(ship, owner.skill()),
            Effect::SwapSkill => self.skill(ship, owner.skill()) + self.skill(owner, ship.skill()),
            Effect::Lasting(span, ability) => self.ability(ship, ability, *span),

            Effect::SkipAction => -0.9 * (SOME + self.token(ship, Token::Focus, ship.focus)),
            Effect::EndAttacks => -ATTACK_DIE * 2.0 * self.strike(ship),
            Effect::Treat(colour) => {
                let stress = |colour| match colour {
                    Difficulty::Green => -f32::from(ship.stress > 0),
                    Difficulty::White => 0.0,
                    Difficulty::Red => 1.0,
                };
                let planned = ship.round.revealed.map(|set| ship.revealed_colour(set));
                1.5 * STRESS * (planned.map_or(0.0, stress) - stress(*colour))
            }
            Effect::TurnAround => self.turning_round(ship),
            Effect::Spin(_) if let Some(set) = ship.round.revealed => self.steering(
                ship,
                &battle.offered_flight(ship, Question::ability(*deed, true), set),
            ),
            Effect::Launch => {
                if ship.hull() <= 2 {
                    5.0
                } else {
                    -1.0
                }
            }
            Effect::Drop(kind) => {
                2.0 * best_drop(self.view, ship, *kind, Dropping::WithDial).1 - 0.1
            }

            Effect::CancelEvade => {
                damage_worth(defender)
                    * attack.map_or(0.0, |attack| {
                        f32::from(attack.green.count(Face::Evade) <= attack.red.strikes())
                    })
            }
            Effect::CancelAll => {
                return -self.sign(defender) * self.damage(defender, through.into());
            }
            _ => SOME,
        };
        self.sign(ship) * own
    }

    /// The worth of one way of an effect that is a choice.
    fn way(&self, deed: &Deed, effect: &'static Effect, choice: Choice) -> f32 {
        let (battle, ship) = (self.view.battle, self.now.ship(deed.subject));
        let own = match (effect, choice) {
            (Effect::Pick(_, effects) | Effect::PickUpTo(.., effects), Choice::Ship(other)) => {
                return self.effects(&deed.on(other), effects);
            }
            (Effect::Either(ways), Choice::Number(way)) => {
                return self.effects(deed, &ways[usize::from(way)].1);
            }
            (Effect::Shatter(effects), Choice::Number(rock)) => {
                let near = battle.flying().filter(|other| {
                    battle.asteroids[usize::from(rock)].range_to(&other.base()) == 1
                });
                return near
                    .map(|other| self.effects(&deed.on(other.id), effects))
                    .sum();
            }
            (Effect::Lock(_), Choice::Ship(target)) => self.lock(ship, target),
            (Effect::ShedLock, _) => LOCK,
            (Effect::FreeAction(_), Choice::Act(action)) => self.action(ship, action),
            (_, Choice::Attack { target, .. }) => {
                let (target, shots) = (&battle[target], self.now.granted_shots(deed, effect));
                let volley = |shot| {
                    battle
                        .volley((ship, &ship.base()), (target, &target.base()), shot, false)
                        .mean()
                };
                let mean = shots
                    .iter()
                    .find(|shot| shot.choice() == choice)
                    .map_or(0.0, volley);
                return -self.sign(target) * mean * damage_worth(target);
            }
            (Effect::Repair, Choice::Card(damage)) => (harm(damage) + 0.01) * damage_worth(ship),
            (Effect::Foretell, Choice::Card(damage)) => -harm(damage),
            (Effect::DiscardOne(_), Choice::Card(Card::Upgrade(card))) => -keeping(ship, card),
            (Effect::Restore(_) | Effect::Swap(_), Choice::Card(Card::Upgrade(card))) => {
                CARD * card.points as f32 + f32::from(card.is_ordnance())
            }
            (Effect::DropTimed | Effect::DropAhead | Effect::LayMines, Choice::Card(card))
                if let Some(kind) = card.bomb() =>
            {
                match effect {
                    Effect::LayMines => {
                        if kind.is_timed() {
                            -1.0
                        } else {
                            1.0
                        }
                    }
                    Effect::DropAhead => {
                        2.0 * best_drop(self.view, ship, kind, Dropping::Ahead).1 - 1.0
                    }
                    _ => 2.0 * best_drop(self.view, ship, kind, Dropping::Usual).1 - 1.0,
                }
            }
            (Effect::Guess(_), Choice::Fly(guess)) => {
                -SOME - f32::from(guess == veteran::expected(battle, ship))
            }
            (_, Choice::Fly(maneuver)) => self.steering(
                ship,
                &battle.offered_flight(ship, Question::ability(*deed, true), maneuver),
            ),
            (Effect::RotateArc, Choice::Arc(arc)) => {
                self.arc(ship, arc) - self.arc(ship, ship.mobile)
            }
            (Effect::Name, Choice::Face(face)) => self.naming(deed, face),
            // With few dice none is the likeliest count, and the one that needs help most.
            (Effect::GuessEvades, Choice::Number(evades)) => {
                1.0 - f32::from(
                    evades.abs_diff(battle.shot().map_or(0, |shot| shot.defence_dice / 3)),
                ) / 20.0
            }
            _ => SOME,
        };
        self.sign(ship) * own
    }

    /// What an action is worth to the ship that takes it, leaving aside any move.
    pub fn action(&self, ship: &Ship, action: Action) -> f32 {
        let battle = self.view.battle;
        match action {
            Action::Focus => self.token(ship, Token::Focus, ship.focus),
            Action::Evade => self.token(ship, Token::Evade, ship.evade),
            Action::Lock(target) => self.lock(ship, target),
            Action::Cloak => self.token(ship, Token::Cloak, 0) + SOME + self.silence(ship),
            Action::Reinforce { fore } => {
                let is_ahead = |enemy: &Ship| {
                    ship.printed_arcs()
                        .iter()
                        .any(|&arc| ship.base().has_in(arc, &veteran::lead(battle, enemy)))
                };
                let aims = |enemy: &&Ship| {
                    reach(enemy, &veteran::lead(battle, enemy), &ship.base()).is_some()
                };
                1.6 * battle
                    .enemies_of(ship)
                    .filter(aims)
                    .filter(|enemy| is_ahead(enemy) == fore)
                    .count() as f32
            }
            Action::Coordinate(friend) => {
                let friend = &battle[friend];
                let can_act = !battle.actions(friend, Scope::Free).is_empty();
                f32::from(can_act)
                    * (SOME + self.token(friend, Token::Focus, 0))
                    * (friend.cost as f32 / ship.cost.max(1) as f32)
                        .sqrt()
                        .min(1.3)
            }
            Action::Reload => 2.0 + self.token(ship, Token::Disabled, ship.disabled),
            Action::RotateArc(arc) => self.arc(ship, arc) - self.arc(ship, ship.mobile),
            Action::Jam(enemy) => {
                -self.token(&battle[enemy], Token::Jam, battle[enemy].jam)
                    + 0.5 * self.prospects(&battle[enemy]).0
            }
            Action::Card(card) if let Some(part) = card.action() => {
                let deed = Deed::new(part, ship.id, Occasion::of(ship.id));
                let worths = self
                    .now
                    .ways(&deed)
                    .into_iter()
                    .map(|choice| self.sign(ship) * self.answer(&deed, choice));
                worths.reduce(f32::max).unwrap_or_default()
            }
            _ => 0.0,
        }
    }

    pub fn lock(&self, ship: &Ship, target: ShipId) -> f32 {
        let (battle, wanted) = (self.view.battle, lock_target(self.view.battle, ship));
        let is_settled = ship.lock_at_stake().is_some()
            && wanted.is_none_or(|wanted| ship.locks.contains(&wanted));
        match () {
            () if battle[target].side == ship.side => 0.01 * f32::from(ship.locks.is_empty()),
            () if is_settled => {
                -SOME + f32::from(ship.reacts_to(Window::Locked) && ship.locks.contains(&target))
            }
            () => LOCK * (0.6 + 0.6 * f32::from(wanted == Some(target))),
        }
    }

    /// What a mobile arc is worth on one side: a shot that the front arc lacks, or enemies to come.
    pub fn arc(&self, ship: &Ship, arc: FiringArc) -> f32 {
        let (battle, base) = (self.view.battle, ship.base());
        let covers = |arc, enemy: &Base| {
            base.distance_in(arc, enemy)
                .is_some_and(|distance| distance <= MAX_RANGE)
        };
        let enemies = Vec::from_iter(
            battle
                .enemies_of(ship)
                .map(|enemy| veteran::lead(battle, enemy)),
        );
        let gains_shot = enemies.iter().any(|enemy| covers(arc, enemy))
            && !enemies.iter().any(|enemy| covers(FiringArc::Front, enemy));
        let inward =
            base.pose.offset_of(Vector::ZERO).x * if arc == FiringArc::Right { 1.0 } else { -1.0 };
        4.0 * f32::from(gains_shot && self.view.battle.is_to_fire(ship))
            + 0.2 * f32::from(matches!(arc, FiringArc::Left | FiringArc::Right) && inward >= 0.0)
    }

    /// What it gains by flying this in place of what it has revealed.
    fn steering(&self, ship: &Ship, flight: &Flight) -> f32 {
        let battle = self.view.battle;
        let planned = match ship.round.revealed.filter(|_| !ship.round.moved) {
            Some(set) => veteran::score(battle, ship, &battle.flight(ship, set)),
            None => veteran::standing(battle, ship, &ship.base()),
        };
        POSITION * (veteran::score(battle, ship, flight) - planned)
    }

    fn turning_round(&self, ship: &Ship) -> f32 {
        let turned = ship.base().placed(ship.pose.advanced(Vector::ZERO, 180.0));
        POSITION
            * (veteran::standing(self.view.battle, ship, &turned)
                - veteran::standing(self.view.battle, ship, &ship.base()))
    }

    /// What turning a dual card over gains.
    fn turning(&self, ship: &Ship, card: Card) -> f32 {
        let backs = card.abilities().iter().map(|ability| match ability {
            Ability::Front(inner) => -self.ability(ship, inner, Span::Round),
            Ability::Back(inner) => self.ability(ship, inner, Span::Round),
            _ => 0.0,
        });
        backs.sum::<f32>()
            * if card.upgrade().is_some_and(|card| ship.is_flipped(card)) {
                -1.0
            } else {
                1.0
            }
    }

    /// Firing earlier is good, and so is being placed later.
    fn skill(&self, ship: &Ship, skill: u8) -> f32 {
        let weight = if self.view.battle.phase == Phase::Deployment {
            1.0
        } else {
            self.prospects(ship).0
        };
        0.15 * (f32::from(skill) - f32::from(ship.skill())) * weight
    }

    /// The worth of stopping what a window has announced.
    fn prevention(&self, deed: &Deed) -> f32 {
        let (battle, actor) = (self.view.battle, self.now.ship(deed.occasion.actor));
        match (deed.part.sentence.at, deed.occasion.detail) {
            (Some(Window::Receiving(token)), _) => {
                -self.sign(actor)
                    * self.token(actor, token, actor.tokens(token))
                    * (actor.cost as f32 / self.now.ship(deed.owner).cost.max(1) as f32).sqrt()
            }
            (Some(Window::Detonating), Detail::Bomb(bomb)) => {
                let caught = battle.flying().filter(|ship| bomb.is_near(&ship.base()));
                SOME + caught
                    .map(|ship| self.sign(ship) * damage_worth(ship))
                    .sum::<f32>()
            }
            _ => self.sign(actor) * damage_worth(actor),
        }
    }

    /// A named result is kept for a defence while one is to come, and else spent on an attack.
    fn naming(&self, deed: &Deed, face: Face) -> f32 {
        let (battle, roller) = (self.view.battle, self.now.ship(deed.occasion.actor));
        let is_needed_later = || {
            battle
                .flying()
                .any(|ship| ship.side == roller.side && self.prospects(ship).1 > 0.0)
        };
        let is_wanted = match deed.occasion.detail {
            Detail::Roll(Rolling::Attack, ..) => face == Face::Crit && !is_needed_later(),
            Detail::Roll(Rolling::Defence, ..) => {
                face == Face::Evade
                    && battle.attack.iter().any(|attack| {
                        2 * attack.red.strikes() > attack.shot.defence_dice.saturating_sub(1)
                    })
            }
            Detail::Roll(_, Colour::Red, Some(Hazard::Asteroid | Hazard::Bomb(_))) => {
                face == Face::Blank && roller.health() <= 2
            }
            _ => false,
        };
        if is_wanted { 1.0 } else { -1.0 }
    }
}

/// What it is worth not to discard a card.
fn keeping(ship: &Ship, card: UpgradeCard) -> f32 {
    (SOME + CARD * card.points.max(0) as f32) / f32::from(1 + ship.stock(card).min(1))
}
