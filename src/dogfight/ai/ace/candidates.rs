//! What each ship might do with the rest of its turn, and where that leaves it.

use super::next_round::NextMoves;
use crate::dogfight::ai::bombing::bomb_worth;
use crate::dogfight::ai::safety::{peril, peril_if_bumped, peril_under_fire, stress_after};
use crate::dogfight::ai::targeting::damage_worth;
use crate::dogfight::ai::veteran;
use crate::dogfight::cards::{Ability, BarAction, Card, Difficulty, Effect, Rule, Stat, Window};
use crate::dogfight::geometry::{Base, Bearing, Hand, Maneuver, Template};
use crate::dogfight::odds::tactics::harm;
use crate::dogfight::rules::{Flight, View, chart};
use crate::dogfight::state::{
    Action, ActionKind, Battle, Choice, Phase, Prompt, Question, Ship, Whereabouts,
};

// Worths in points of a squad, beside what the scorer itself counts.
const PER_STRESS: f32 = 0.5;
const HELD_LOCK: f32 = 0.7;
/// Running into a friend crowds both ships' next moves.
pub const JAM: f32 = 6.0;
const GRANTED_ACTION: f32 = 0.8;
/// An action in hand may yet be a roll or a boost, or meet a move that nobody foresaw.
const ACTION_IN_HAND: f32 = 0.3;
/// With no more ships than this, a dial is planned together with a roll or boost to follow it.
const FEW_SHIPS: usize = 4;
/// The mean damage of one attack die.
const DIE: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// The ship has had its turn.
    Stay,
    Fly(Maneuver),
    Choose(Choice),
}

pub struct Candidate {
    pub taken: Move,
    pub base: Base,
    /// Where its maneuver ends, which is not `base` if it means to roll or boost from there.
    pub landing: Base,
    /// Which of the track's `variants` it has then.
    pub variant: usize,
    /// Whether it gets the tokens in that variant.
    pub has_tokens: bool,
    pub can_fire: bool,
    /// It is still to be flown, so it may bump or be bumped.
    pub is_ahead: bool,
    /// What it is worth to its own side whatever the others do.
    pub merit: f32,
    /// What it stands to lose to the edge if a bump stops it short.
    pub bump_risk: f32,
    pub next: NextMoves,
}

pub struct Track {
    pub is_ours: bool,
    /// The ship as it is, and then with the tokens and cards that its candidates would give it.
    pub variants: Vec<Ship>,
    pub candidates: Vec<Candidate>,
    /// The chances of the candidates, if the ship has no say in them.
    pub odds: Option<Vec<f32>>,
    /// How good each of an enemy's maneuvers looks to a pilot who simply leads the target.
    pub appeal: Vec<f32>,
}

impl Track {
    pub fn ship(&self) -> &Ship {
        &self.variants[0]
    }

    /// A track for every ship in play, in the order in which they move.
    pub fn all(view: &View<'_>, prompt: Option<&Prompt<'_>>) -> Vec<Self> {
        let battle = view.battle;
        let is_coming = |ship: &Ship| {
            ship.whereabouts == Whereabouts::Away && ship.side != view.side && !ship.round.moved
        };
        let mut ships: Vec<_> = battle
            .ships
            .iter()
            .filter(|ship| ship.is_flying() || is_coming(ship))
            .collect();
        ships.sort_by_key(|ship| (!ship.round.moved, battle.moving_rank(ship)));
        let appeal = if view.against_chart {
            Vec::new()
        } else {
            veteran::appeal(battle, view.side.other())
        };
        let tracks = ships.iter().enumerate().map(|(index, &ship)| {
            let is_ours = ship.side == view.side;
            let mut builder = TrackBuilder {
                battle,
                rolls_moves: !is_ours && view.against_chart,
                track: Self {
                    is_ours,
                    variants: vec![ship.clone()],
                    candidates: Vec::new(),
                    odds: None,
                    appeal: Vec::new(),
                },
            };
            match prompt {
                Some(prompt) if prompt.ship == ship.id => builder.answers(prompt),
                _ if ship.round.moved => builder.stand(Move::Stay, ship.base(), 0, 0.0),
                _ => builder.maneuvers(view, &ships, index),
            }
            let own = appeal.iter().filter(|(id, ..)| *id == ship.id);
            Self {
                appeal: own.map(|(.., score)| *score).collect(),
                ..builder.track
            }
        });
        tracks
            .filter(|track| !track.candidates.is_empty())
            .collect()
    }
}

struct TrackBuilder<'a> {
    battle: &'a Battle,
    rolls_moves: bool,
    track: Track,
}

impl TrackBuilder<'_> {
    fn add_variant(&mut self, change: impl FnOnce(&mut Ship)) -> usize {
        let mut variant = self.track.ship().clone();
        change(&mut variant);
        self.track.variants.push(variant);
        self.track.variants.len() - 1
    }

    fn candidate(
        &self,
        taken: Move,
        base: Base,
        variant: usize,
        stress: u8,
        merit: f32,
    ) -> Candidate {
        let (ship, board) = (&self.track.variants[variant], self.battle.board());
        let peril = if self.rolls_moves {
            0.0
        } else {
            peril(&ship.dial(), base, stress, board)
                + peril_under_fire(self.battle, ship, base, stress)
        };
        let lock = HELD_LOCK * f32::from(!ship.locks.is_empty());
        Candidate {
            taken,
            base,
            landing: base,
            variant,
            has_tokens: true,
            can_fire: base.is_on(board) && !self.battle.is_on_asteroid(&base) && !ship.round.fought,
            is_ahead: false,
            bump_risk: 0.0,
            merit: merit + lock
                - PER_STRESS * f32::from(stress)
                - 2.0 * peril * ship.loadout().points() as f32,
            next: NextMoves::new(self.battle, ship, base, stress, self.rolls_moves),
        }
    }

    fn stand(&mut self, taken: Move, base: Base, variant: usize, merit: f32) {
        let candidate = self.candidate(
            taken,
            base,
            variant,
            self.track.variants[variant].stress,
            merit,
        );
        self.track.candidates.push(candidate);
    }

    fn fly(&mut self, taken: Move, flight: &Flight, variant: usize, merit: f32) {
        let ship = &self.track.variants[variant];
        let stress = stress_after(ship.stress, flight.difficulty);
        let acts = flight.keeps_action() && (stress == 0 || ship.has(Rule::ActsUnderStress));
        let dice = flight.asteroids.len() as f32 + 3.0 * f32::from(flight.mines);
        let regains = flight.difficulty == Difficulty::Green
            && ship.shields < ship.full_shields()
            && ship
                .card_for(Window::AfterGreenManeuver, Effect::RegainShield)
                .is_some();
        let merit = merit
            + (f32::from(regains) - DIE * dice) * damage_worth(ship)
            + ACTION_IN_HAND * f32::from(acts);
        let peril = if self.rolls_moves {
            0.0
        } else {
            peril_if_bumped(self.battle, ship, flight)
        };
        let bump_risk = 2.0 * peril * ship.loadout().points() as f32;
        let jams = flight
            .touching
            .iter()
            .any(|&other| self.battle[other].side == ship.side);
        let merit = merit - JAM * f32::from(jams);
        let candidate = self.candidate(taken, flight.end, variant, stress, merit);
        self.track.candidates.push(Candidate {
            landing: if flight.bumped {
                flight.end
            } else {
                flight.template.landing()
            },
            has_tokens: acts,
            bump_risk,
            is_ahead: matches!(taken, Move::Fly(_)),
            ..candidate
        });
    }

    /// The maneuvers of `ships[index]`, flown among the ships that will still stand where they are.
    fn maneuvers(&mut self, view: &View<'_>, ships: &[&Ship], index: usize) {
        let (battle, ship) = (self.battle, ships[index]);
        let dial = view.dials.iter().find(|(id, _)| *id == ship.id);
        let maneuvers = if !ship.is_flying() {
            vec![chart::fastest_straight(ship)]
        } else if ship.is_ionised() {
            vec![Maneuver::DRIFT]
        } else if let Some((_, maneuver)) = dial {
            vec![*maneuver]
        } else if self.rolls_moves {
            let (maneuvers, odds) = chart_odds(battle, ship, &ships[..index])
                .into_iter()
                .unzip();
            self.track.odds = Some(odds);
            maneuvers
        } else {
            Vec::from_iter(ship.dial().legal(ship.stress).map(|(maneuver, _)| maneuver))
        };
        let variant = self.add_variant(|ship| ship.focus = ship.focus.max(1));
        let has_ordnance = ship.upgrades().iter().any(|card| card.is_ordnance());
        let plans_actions = self.track.is_ours && dial.is_none();
        let locked = (plans_actions
            && has_ordnance
            && ship.locks.is_empty()
            && ship.has_on_bar(BarAction::TargetLock))
        .then(|| {
            self.add_variant(|variant| {
                variant.locks = battle.enemies_of(ship).map(|enemy| enemy.id).collect()
            })
        });
        let plans_moves = ships.len() <= FEW_SHIPS;
        let standing = ships
            .iter()
            .enumerate()
            .filter(|(order, other)| other.is_flying() && (*order > index || other.round.moved));
        let standing = standing.map(|(_, other)| (other.id, other.base()));
        for maneuver in maneuvers {
            let difficulty = if ship.is_ionised() {
                ship.drift_colour()
            } else {
                ship.difficulty(maneuver).unwrap_or(Difficulty::White)
            };
            let flight = battle.flight_among(ship.base(), maneuver, difficulty, standing.clone());
            let taken = Move::Fly(maneuver);
            self.fly(taken, &flight, variant, 0.0);
            // The ship's life must not hang on an action, which a bump may take away.
            let acts = self
                .track
                .candidates
                .last()
                .is_some_and(|candidate| candidate.has_tokens);
            if !plans_actions
                || !acts
                || peril(&ship.dial(), flight.end, ship.stress, battle.board()) > 0.0
            {
                continue;
            }
            if let Some(variant) = locked {
                // It has no lock yet, and the attack would spend the one that it takes.
                self.fly(taken, &flight, variant, -HELD_LOCK);
            }
            for end in repositions(battle, ship, flight.end).filter(|_| plans_moves) {
                if !standing.clone().any(|(_, other)| other.overlaps(&end)) {
                    let mut moved = flight.clone();
                    moved.end = end;
                    self.fly(taken, &moved, 0, 0.0);
                }
            }
        }
    }

    fn answers(&mut self, prompt: &Prompt<'_>) {
        let ship = &self.battle[prompt.ship];
        let is_reveal = matches!(
            prompt.question,
            Question::Ability {
                effect: Effect::SwitchBank,
                ..
            }
        );
        for &choice in prompt.options {
            let taken = Move::Choose(choice);
            match (choice, ship.round.revealed) {
                (Choice::Fly(maneuver), _) | (Choice::Pass, Some(maneuver)) if is_reveal => {
                    let variant = self.add_variant(|ship| ship.focus = ship.focus.max(1));
                    self.fly(taken, &self.battle.flight(ship, maneuver), variant, 0.0);
                }
                (Choice::Fly(turn), _) => self.hard_turn(taken, turn),
                (Choice::Act(Action::Card(card)), _) => self.card_action(taken, card),
                (Choice::Act(action), _) => self.bar_action(taken, action, prompt.costs_stress()),
                _ => self.stand(taken, ship.base(), 0, 0.0),
            }
        }
    }

    fn bar_action(&mut self, taken: Move, action: Action, costs_stress: bool) {
        let (ship, is_activation) = (self.track.ship(), self.battle.phase == Phase::Activation);
        let step = action.reposition(ship.base());
        let base = step.map_or(ship.base(), |step| step.end);
        let mines = step.map_or(0, |step| {
            self.battle
                .bombs
                .iter()
                .filter(|bomb| bomb.is_set_off_by(&base, &step.outline()))
                .count()
        });
        let merit = -3.0 * DIE * mines as f32 * damage_worth(ship);
        // A ship with a second action to come can move with the first and still take a token.
        let is_first = !BarAction::ALL
            .iter()
            .any(|&done| ship.has_performed(ActionKind::Bar(done)));
        let has_second = is_activation
            && is_first
            && (ship.bonus(Stat::Actions) > 0 || ship.reacts_to(Window::AfterAction));
        let variant = self.add_variant(|ship| {
            match action {
                Action::Focus => ship.focus = ship.focus.saturating_add(1),
                Action::Evade => ship.evade = ship.evade.saturating_add(1),
                Action::Lock(target) => ship.locks = [target].into_iter().collect(),
                _ => {}
            }
            if has_second && action == Action::Focus && ship.has_on_bar(BarAction::Evade) {
                ship.evade = 1;
            }
            ship.focus = ship
                .focus
                .max((has_second || (costs_stress && ship.reacts_to(Window::StressGained))).into());
            ship.stress = ship.stress.saturating_add(costs_stress.into());
        });
        self.stand(taken, base, variant, merit);
    }

    fn hard_turn(&mut self, taken: Move, turn: Maneuver) {
        let ship = self.track.ship();
        let flight = self.battle.white_flight(ship, turn);
        let harm = if ship.has_on_bar(BarAction::Boost) {
            0.0
        } else {
            2.0 * DIE * damage_worth(ship)
        };
        let variant = self.add_variant(|ship| ship.stress = ship.stress.saturating_add(1));
        self.fly(taken, &flight, variant, -harm);
    }

    fn card_action(&mut self, taken: Move, card: Card) {
        let ship = &self.battle[self.track.ship().id];
        for ability in card.abilities() {
            let Ability::Action(effect) = *ability else {
                continue;
            };
            let merit = match effect {
                Effect::HardTurn => {
                    for bearing in Bearing::TURNS {
                        self.hard_turn(taken, Maneuver::new(1, bearing));
                    }
                    continue;
                }
                Effect::RollAway => {
                    for action in Hand::BOTH.map(|hand| Action::Roll { hand, slide: 0.0 }) {
                        if action
                            .reposition(ship.base())
                            .is_some_and(|step| self.battle.obstacle(ship, &step).is_none())
                        {
                            self.bar_action(taken, action, !ship.has_on_bar(BarAction::BarrelRoll));
                        }
                    }
                    continue;
                }
                Effect::Flip => harm(card) * damage_worth(ship),
                Effect::RollToFlip { .. } => DIE * harm(card) * damage_worth(ship),
                Effect::RollToMend => DIE * damage_worth(ship),
                Effect::GrantAction { .. } => GRANTED_ACTION,
                Effect::Drop(kind) => bomb_worth(self.battle, ship, kind) as f32 * 2.0 - 0.5,
                _ => 0.0,
            };
            let variant = self.add_variant(|ship| ship.perform(ActionKind::Card(card)));
            self.stand(taken, ship.base(), variant, merit);
        }
    }
}

/// Where the plain barrel rolls and the boosts on a ship's bar would take it from `start`.
fn repositions(battle: &Battle, ship: &Ship, start: Base) -> impl Iterator<Item = Base> {
    ship.plain_moves()
        .filter_map(move |action| action.reposition(start))
        .filter(|step| battle.fixed_obstacle(step).is_none())
        .map(|step| step.end)
}

/// The chance of each maneuver that a chart pilot may fly, if its enemies among the ships that
/// move `before` it fly straight on.
fn chart_odds(battle: &Battle, ship: &Ship, before: &[&Ship]) -> Vec<(Maneuver, f32)> {
    let mut then = battle.clone();
    let is_to_move = |other: &&&Ship| !other.round.moved && other.is_flying();
    for other in before.iter().filter(is_to_move) {
        let straight_on = Template::new(other.base(), Maneuver::new(2, Bearing::Straight));
        then[other.id].pose = straight_on.landing().pose;
    }
    let mut odds: Vec<(Maneuver, f32)> = Vec::new();
    for (rolled, chance) in chart::odds(ship) {
        let (flown, _) = chart::rule(&then, ship, rolled);
        match odds.iter_mut().find(|(maneuver, _)| *maneuver == flown) {
            Some((_, sum)) => *sum += chance,
            None => odds.push((flown, chance)),
        }
    }
    odds
}
