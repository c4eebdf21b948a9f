//! What each ship might do with the rest of its turn, and where that leaves it.

use super::hunch::Hunch;
use super::next_round::NextMoves;
use super::style;
use crate::dogfight::ai::appraisal::Appraisal;
use crate::dogfight::ai::errand::Pull;
use crate::dogfight::ai::safety::{
    hazards, peril, peril_if_bumped, peril_under_fire, stress_after_flight,
};
use crate::dogfight::ai::steering::{course, starts};
use crate::dogfight::ai::targeting::{damage_worth, points};
use crate::dogfight::ai::veteran;
use crate::dogfight::cards::{
    BarAction, Card, Difficulty, Effect, Need, Part, Rule, Stat, Test, Token, Window,
};
use crate::dogfight::geometry::{Base, Bearing, Maneuver, Template};
use crate::dogfight::rules::{Flight, View, chart};
use crate::dogfight::state::{
    Action, ActionKind, Battle, Choice, Cue, Deed, Occasion, Phase, Prompt, Question, Rival, Ship,
    Whereabouts,
};

// Worths in points of a squad, beside what the scorer itself counts.
const PER_STRESS: f32 = 0.9;
const HELD_LOCK: f32 = 1.1;
/// Running into a friend crowds both ships' next moves.
pub const JAM: f32 = 6.0;
/// A cloak is a move in hand for the next round.
const CLOAK_IN_HAND: f32 = 1.5;
/// An action in hand may yet be a roll or a boost, or meet a move that nobody foresaw.
const ACTION_IN_HAND: f32 = 0.5;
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
    pub hunch: Option<Hunch>,
}

impl Track {
    pub fn ship(&self) -> &Ship {
        &self.variants[0]
    }

    /// Gives a rival's own ship its tastes, and an enemy the habits that the rival knows of.
    fn colour(&mut self, view: &View<'_>, rival: Rival) {
        let cue: Cue = Cue::of(view.battle, self.ship());
        if self.is_ours {
            for candidate in &mut self.candidates {
                candidate.merit += style::of_move(rival, cue, candidate);
            }
        } else if !view.against_chart {
            let ship: &Ship = &self.variants[0];
            let moves = self
                .candidates
                .iter()
                .filter_map(|candidate| match candidate.taken {
                    Move::Fly(maneuver) => Some((maneuver, candidate.merit)),
                    _ => None,
                });
            self.hunch = Hunch::new(view.dossier, cue, ship, moves);
            for candidate in &mut self.candidates {
                candidate.next.recall(view.dossier, ship);
            }
        }
    }

    /// A track for every ship in play, in the order in which they move.
    pub fn all(view: &View<'_>, rival: Option<Rival>, prompt: Option<&Prompt<'_>>) -> Vec<Self> {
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
                pull: Pull::of(battle, ship).filter(|_| is_ours || !view.against_chart),
                track: Self {
                    is_ours,
                    variants: vec![ship.clone()],
                    candidates: Vec::new(),
                    odds: None,
                    appeal: Vec::new(),
                    hunch: None,
                },
            };
            match prompt {
                Some(prompt) if prompt.ship == ship.id => builder.answers(view, prompt),
                _ if ship.round.moved => builder.stand(Move::Stay, ship.base(), 0, 0.0),
                _ => builder.maneuvers(view, &ships, index),
            }
            if let Some(rival) = rival {
                builder.track.colour(view, rival);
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
    pull: Option<Pull>,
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
            peril(ship, base, stress, board) + peril_under_fire(self.battle, ship, base, stress)
        };
        let lock = HELD_LOCK * f32::from(!ship.locks.is_empty());
        let merit: f32 = self.pull.map_or(merit, |pull| {
            merit + pull.looking_ahead(self.battle, ship, base, stress)
        });
        // On an errand the chart steers, much as a pilot would.
        let wanders: bool = self.rolls_moves && ship.round.errand.is_none();
        Candidate {
            taken,
            base,
            landing: base,
            variant,
            has_tokens: true,
            can_fire: base.is_on(board)
                && !self.battle.is_grounded(ship, &base)
                && self.battle.is_to_fire(ship),
            is_ahead: false,
            bump_risk: 0.0,
            merit: merit + lock + CLOAK_IN_HAND * f32::from(ship.cloak > 0)
                - PER_STRESS * f32::from(stress)
                - 2.0 * peril * points(ship),
            next: NextMoves::new(self.battle, ship, base, stress, wanders),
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
        let stress = stress_after_flight(ship, flight);
        let acts = flight.keeps_action() && (stress == 0 || ship.has(Rule::ActsUnderStress));
        let merit = merit + rewards(ship, flight)
            - hazards(self.battle, ship, flight) * damage_worth(ship)
            + ACTION_IN_HAND * f32::from(acts);
        let peril = if self.rolls_moves {
            0.0
        } else {
            peril_if_bumped(self.battle, ship, flight)
        };
        let bump_risk = 2.0 * peril * points(ship);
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
            has_tokens: acts || !matches!(taken, Move::Fly(_)),
            bump_risk,
            is_ahead: matches!(taken, Move::Fly(_)),
            ..candidate
        });
    }

    /// The maneuvers of `ships[index]`, flown among the ships that will still stand where they are.
    fn maneuvers(&mut self, view: &View<'_>, ships: &[&Ship], index: usize) {
        let (battle, ship) = (self.battle, ships[index]);
        let own = view
            .dials
            .iter()
            .find(|(id, _)| *id == ship.id)
            .map(|(_, set)| *set);
        let dial = ship.round.revealed.or(own).or(ship.round.known_dial);
        let maneuvers = if !ship.is_flying() {
            vec![chart::fastest_straight(ship)]
        } else if ship.is_ionised() {
            vec![Maneuver::DRIFT]
        } else if let Some(maneuver) = dial {
            vec![maneuver]
        } else if self.rolls_moves {
            let (maneuvers, odds) = chart_odds(battle, ship, &ships[..index])
                .into_iter()
                .unzip();
            self.track.odds = Some(odds);
            maneuvers
        } else {
            Vec::from_iter(ship.dial().legal(ship.stress).map(|(maneuver, _)| maneuver))
        };
        let plans_actions = self.track.is_ours && dial.is_none();
        let mut starts = starts(battle, ship);
        starts.truncate(if self.track.is_ours { usize::MAX } else { 1 });
        // An enemy is expected to come out of its cloak, and any ship to be as fast as it may be.
        let (is_ours, is_hiding) = (self.track.is_ours, starts.len() > 1 && ship.cloak > 0);
        let mut ready = |is_cloaked: bool, change: &dyn Fn(&mut Ship)| {
            self.add_variant(|variant| {
                variant.cloak *= u8::from(is_cloaked && is_ours);
                variant.round.flown = Some(
                    battle
                        .flight(ship, Maneuver::new(3, Bearing::Straight))
                        .summary(true),
                );
                change(variant);
            })
        };
        let focus = |ship: &mut Ship| ship.focus = ship.focus.max(1);
        let variant = ready(!is_hiding, &focus);
        let hidden = if is_hiding {
            ready(true, &focus)
        } else {
            variant
        };
        let needs_lock = ship.upgrades().iter().any(|card| {
            card.weapon()
                .is_some_and(|weapon| weapon.needs == Some(Need::Lock))
        });
        let locked = (plans_actions
            && needs_lock
            && ship.locks.is_empty()
            && ship.has_on_bar(BarAction::TargetLock))
        .then(|| {
            ready(false, &|variant| {
                variant.locks = battle.enemies_of(ship).map(|enemy| enemy.id).collect()
            })
        });
        let plans_moves = ships.len() <= FEW_SHIPS && starts.len() == 1;
        let standing = ships
            .iter()
            .enumerate()
            .filter(|(order, other)| other.is_flying() && (*order > index || other.round.moved));
        let standing = standing.map(|(_, other)| (other.id, other.base()));
        let on_board = starts
            .iter()
            .enumerate()
            .filter(|(index, (start, _))| *index == 0 || start.is_on(battle.board()));
        for ((start, is_cloaked), maneuver) in
            on_board.flat_map(|(_, start)| maneuvers.iter().map(|maneuver| (*start, *maneuver)))
        {
            let difficulty = if ship.is_ionised() {
                ship.drift_colour()
            } else {
                ship.difficulty(maneuver).unwrap_or(Difficulty::White)
            };
            let flight = battle
                .flight_among(start, maneuver, difficulty, standing.clone())
                .by(ship);
            let taken = Move::Fly(maneuver);
            let strays =
                4.0 * points(ship) * f32::from(ship.is_flying() && !start.is_on(battle.board()));
            self.fly(
                taken,
                &flight,
                if is_cloaked { hidden } else { variant },
                -strays,
            );
            // The ship's life must not hang on an action, which a bump may take away.
            let acts = self
                .track
                .candidates
                .last()
                .is_some_and(|candidate| candidate.has_tokens);
            if !plans_actions || !acts || peril(ship, flight.end, ship.stress, battle.board()) > 0.0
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

    fn answers(&mut self, view: &View<'_>, prompt: &Prompt<'_>) {
        let ship = &self.battle[prompt.ship];
        for &choice in prompt
            .options
            .iter()
            .filter(|&&choice| choice != Choice::Later)
        {
            let (taken, is_pass) = (Move::Choose(choice), choice == Choice::Pass);
            let mut after = ship.clone();
            // What else the card that asks does, besides giving the action or the move.
            let rest = prompt
                .question
                .deed()
                .filter(|_| !is_pass)
                .map(|deed| (*deed, &deed.terms().1[1..]));
            let mut merit = rest.map_or(0.0, |(deed, effects)| {
                foresee(view, &mut after, &deed, effects)
            });
            after.cloak *= u8::from(is_pass || prompt.question != Question::Decloak);
            match choice {
                Choice::Act(Action::Card(card)) => {
                    self.card_action(view, prompt, card, after, merit)
                }
                Choice::Act(action) => {
                    merit += self.take(view, &mut after, action);
                    self.go(view, prompt, choice, taken, after, merit);
                }
                _ => self.go(view, prompt, choice, taken, after, merit),
            }
        }
    }

    /// Adds the candidate of a ship that is left as `after`, and makes the move of `choice`.
    fn go(
        &mut self,
        view: &View<'_>,
        prompt: &Prompt<'_>,
        choice: Choice,
        taken: Move,
        mut after: Ship,
        mut merit: f32,
    ) {
        let ship = &self.battle[prompt.ship];
        let step = choice.shift().map(|shift| shift.from(ship.base()));
        if let Some(step) = &step {
            let mines = self
                .battle
                .bombs
                .iter()
                .filter(|bomb| bomb.is_set_off_by(&step.end, &step.outline()));
            let rocks = self
                .battle
                .obstacles_met(step)
                .filter(|_| !ship.has(Rule::IgnoresObstacles));
            merit -= DIE * (3 * mines.count() + rocks.count()) as f32 * damage_worth(ship);
        }
        let flight = course(view, prompt, choice);
        if let Some(flight) = flight.as_ref().filter(|_| !ship.round.moved) {
            // Its action step is still to come.
            let acts = flight.keeps_action()
                && !after.round.skips_action
                && stress_after_flight(&after, flight) == 0;
            after.focus = after.focus.max(acts.into());
        }
        self.track.variants.push(after);
        let variant = self.track.variants.len() - 1;
        match flight {
            Some(flight) => self.fly(
                taken,
                &flight,
                variant,
                merit - ACTION_IN_HAND * f32::from(ship.round.moved),
            ),
            None => self.stand(
                taken,
                step.map_or(ship.base(), |step| step.end),
                variant,
                merit,
            ),
        }
    }

    /// Gives a ship what an action on its bar gives it. Gives the worth of what it does elsewhere.
    fn take(&self, view: &View<'_>, ship: &mut Ship, action: Action) -> f32 {
        // A ship with a second action to come can move with the first and still take a token.
        let is_first = !BarAction::ALL
            .iter()
            .any(|&done| ship.has_performed(ActionKind::Bar(done)));
        let follows_up = ship.triggers(Window::Acted).any(|(_, sentence, _)| {
            sentence.when.is_empty() && matches!(sentence.then[0], Effect::FreeAction(_))
        });
        let has_second = self.battle.phase == Phase::Activation
            && is_first
            && (ship.bonus(Stat::Actions) > 0 || follows_up);
        let elsewhere = match action {
            Action::Coordinate(_) | Action::Jam(_) | Action::Reload => {
                Appraisal::new(view).action(ship, action)
            }
            Action::RotateArc(arc) => Appraisal::new(view).arc(ship, arc).min(0.2),
            Action::Lock(target) if self.battle[target].side == ship.side => -HELD_LOCK,
            _ => 0.0,
        };
        match action {
            Action::Focus => ship.focus = ship.focus.saturating_add(1),
            Action::Evade => ship.evade = ship.evade.saturating_add(1),
            Action::Lock(target) => ship.locks = [target].into_iter().collect(),
            Action::Cloak => ship.cloak = 1,
            Action::Slam(_) => ship.disabled = 1,
            Action::Reinforce { fore } => {
                *ship.tokens_mut(if fore { Token::Fore } else { Token::Aft }) = 1
            }
            Action::RotateArc(arc) => ship.mobile = arc,
            _ => {}
        }
        if has_second && action == Action::Focus && ship.has_on_bar(BarAction::Evade) {
            ship.evade = 1;
        }
        ship.focus = ship.focus.max(has_second.into());
        elsewhere
    }

    /// A card's action has a candidate for each move that it can begin with.
    fn card_action(
        &mut self,
        view: &View<'_>,
        prompt: &Prompt<'_>,
        card: Card,
        after: Ship,
        merit: f32,
    ) {
        let (taken, ship) = (
            Move::Choose(Choice::Act(Action::Card(card))),
            &self.battle[prompt.ship],
        );
        let Some(deed) = card
            .action()
            .map(|part| Deed::new(part, ship.id, Occasion::of(ship.id)))
        else {
            return;
        };
        let ((pay, then), ways) = (deed.terms(), self.battle.now().ways(&deed));
        let moves = matches!(deed.lead(), Some(Effect::Fly(..) | Effect::FreeAction(_)));
        let inner = Prompt {
            question: Question::ability(deed, false),
            options: &ways,
            ..*prompt
        };
        for &way in ways.iter().take(if moves { usize::MAX } else { 1 }) {
            let mut after = after.clone();
            let mut merit = merit
                + foresee(view, &mut after, &deed, pay)
                + foresee(view, &mut after, &deed, &then[moves.into()..]);
            if let Choice::Act(action) = way {
                merit += self.take(view, &mut after, action);
            }
            self.go(
                view,
                &inner,
                if moves { way } else { Choice::Accept },
                taken,
                after,
                merit,
            );
        }
    }
}

/// Gives a ship what some effects give it, where the search can judge that. Gives the worth of the rest.
fn foresee(view: &View<'_>, ship: &mut Ship, deed: &Deed, effects: &'static [Effect]) -> f32 {
    let mut worth = 0.0;
    for effect in effects {
        match *effect {
            Effect::Gain(token @ (Token::Focus | Token::Evade | Token::Stress)) => {
                *ship.tokens_mut(token) = ship.tokens(token).saturating_add(1);
                if token == Token::Stress
                    && ship
                        .card_for(Window::Gained(token), &Effect::Gain(Token::Focus))
                        .is_some()
                {
                    ship.focus = ship.focus.saturating_add(1);
                }
            }
            Effect::Lasting(..) => ship.add_lasting(Part {
                effect: Some(effect),
                ..deed.part
            }),
            Effect::SkipAction => ship.round.skips_action = true,
            // The flight has these.
            Effect::Treat(_) | Effect::Spin(_) => {}
            _ => worth += Appraisal::new(view).effects(deed, std::slice::from_ref(effect)),
        }
    }
    worth
}

/// What a ship's cards give it for flying such a maneuver.
fn rewards(ship: &Ship, flight: &Flight) -> f32 {
    let earned = ship.triggers(Window::Moved).filter(|(_, sentence, _)| {
        let suits = |test: &Test| matches!(test, Test::Flew(which) if which.include(flight.maneuver, flight.difficulty));
        sentence.of == [Test::Me] && sentence.when.iter().any(suits)
    });
    let worths = earned.map(|(_, sentence, _)| match sentence.then[0] {
        Effect::Gain(Token::Shield) => {
            damage_worth(ship) * f32::from(ship.has_room_for(Token::Shield))
        }
        Effect::Gain(Token::Focus) | Effect::FreeAction(_) | Effect::Lock(_) | Effect::Pick(..) => {
            HELD_LOCK
        }
        Effect::Gain(Token::Stress) | Effect::Roll(..) => -HELD_LOCK,
        _ => 0.0,
    });
    worths.sum()
}

/// Where the plain barrel rolls and the boosts on a ship's bar would take it from `start`.
fn repositions(battle: &Battle, ship: &Ship, start: Base) -> impl Iterator<Item = Base> {
    ship.plain_moves()
        .filter_map(move |action| action.reposition(start))
        .filter(move |step| battle.fixed_obstacle(ship, step).is_none())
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
