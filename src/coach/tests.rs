use std::sync::Arc;

use super::*;
use crate::dogfight::geometry::{Bearing, Maneuver};
use crate::dogfight::{self, BySide, DialSetting, PilotLevel, Side};
use crate::files::{Level, Save};
use crate::horde::{self, Phase};
use crate::jobs::Work;
use crate::lab::Trial;
use crate::table::{Events, Rules, Step};

fn training_sim(seed: u64, south: PilotLevel, north: PilotLevel) -> dogfight::Game {
    dogfight_on("training-sim", seed, south, north)
}

fn dogfight_on(id: &str, seed: u64, south: PilotLevel, north: PilotLevel) -> dogfight::Game {
    let Ok(Level::Dogfight(level)) = Level::load(id) else {
        panic!("it is built in");
    };
    let [south, north] = [south, north].map(dogfight::Seat::Computer);
    let setup = dogfight::Setup {
        seed,
        seats: BySide { south, north },
        ..Default::default()
    };
    dogfight::Game::new(level, setup)
}

fn last_stand(defender: horde::Seat, start_round: u32) -> horde::Game {
    let Ok(Level::Horde(level)) = Level::load("last-stand") else {
        panic!("it is built in");
    };
    let setup = horde::Setup {
        seed: 3,
        defender,
        start_round,
        ..Default::default()
    };
    horde::Game::new(level, setup)
}

/// The computer plays, but for the commands that `meddle` gives, until `stop` or the end.
fn play<G: Coached>(
    game: G,
    meddle: impl Fn(&G) -> Option<G::Command>,
    stop: impl Fn(&G) -> bool,
) -> History<G> {
    let mut history = History::new(game);
    while !stop(history.game())
        && let Some(command) = meddle(history.game()).or_else(|| history.game().automatic())
    {
        history.step(command, &mut Events::muted()).unwrap();
    }
    history
}

/// With so many pieces handed out at a time.
fn reviewed<G: Coached>(history: &History<G>, side: usize, budget: u32, lot: usize) -> Review<G> {
    let mut review = Review::new(history, side, budget);
    while review.stage() != Stage::Done {
        let pieces = Vec::from_iter(std::iter::from_fn(|| review.next_piece()).take(lot));
        assert!(!pieces.is_empty());
        pieces.into_iter().for_each(|it| review.take(it.run()));
    }
    review
}

/// The ace flies the X-wing, but for two turns that leave it facing its own edge, too near to turn away.
fn flown_off_the_board() -> History<dogfight::Game> {
    let meddle = |game: &dogfight::Game| {
        let ship = game.battle().dialled(Side::South).next()?;
        let maneuver = match game.round() {
            round @ 1..=2 if game.decides(0) == Some("Dials") => {
                Maneuver::new(round as u8 + 1, Bearing::TurnLeft)
            }
            _ => return None,
        };

        let dial = DialSetting::new(ship.id, maneuver);
        Some(dogfight::Command::SetDials(vec![dial]))
    };
    let game = training_sim(3, PilotLevel::Ace, PilotLevel::Chart);
    play(game, meddle, |_| false)
}

#[test]
fn on_a_mission_the_ace_advises_on_supply_and_a_review_counts_that_choice() {
    let game = dogfight_on("last-light", 1, PilotLevel::Veteran, PilotLevel::Chart);
    let at_choice = play(
        game.clone(),
        |_| None,
        |game| game.decides(0) == Some("Supply"),
    );
    let advice = at_choice.game().advise();
    assert!(matches!(advice[..], [dogfight::Command::Buy(pick, _)] if pick.offer.is_some()));
    let resign = |game: &dogfight::Game| {
        (game.round() > at_choice.game().round() && !game.is_over())
            .then_some(dogfight::Command::Resign(Side::South))
    };
    let review = reviewed(&play(game, resign, |_| false), 0, 0, 1);
    assert!(review.decisions().iter().any(|it| it.name == "Supply"));
}

#[test]
fn flying_off_the_board_is_the_worst_mistake_and_no_bad_luck() {
    let history = flown_off_the_board();
    assert!(history.game().story().casualties[0].fled);
    let review = reviewed(&history, 0, 100, 1);
    let verdict = review.verdict();
    let worst = &verdict.mistakes[0];
    let decision = &review.decisions()[worst.decision];
    assert_eq!((worst.round, decision.name), (2, "Dials"));
    assert!(worst.cost.low > 0.5 && worst.own == 0.0, "{worst:?}");
    let [_, fatal, .., end] = &verdict.turns[..] else {
        panic!("{verdict:?}");
    };
    assert!(fatal.cost.unwrap().value > 0.5 && fatal.luck.unwrap().value == 0.0);
    assert_eq!((end.round, end.prospects.value), (None, 0.0));
    assert_eq!(verdict, reviewed(&history, 0, 100, 4).verdict());

    let again = decision.again(&history, 0).unwrap();
    assert!(again.is_assisted() && again.game().waits_for_person());
    assert_eq!(again.game().pieces(), decision.game.pieces());
}

#[test]
fn the_ace_is_not_blamed_for_its_own_moves_and_a_resignation_is_no_bad_luck() {
    let game = training_sim(5, PilotLevel::Veteran, PilotLevel::Ace);
    let resign = |game: &dogfight::Game| {
        (game.round() == 3 && !game.is_over()).then_some(dogfight::Command::Resign(Side::North))
    };
    let review = reviewed(&play(game, resign, |_| false), 1, 0, 1);
    let verdict = review.verdict();
    assert!(review.decisions().len() >= 4);
    assert_eq!((verdict.differences, verdict.mistakes.len()), (0, 0));
    assert_eq!(verdict.totals.unwrap()[0].value, 0.0);
    assert!(verdict.turns[2].prospects.value > 0.0);
}

#[test]
fn a_difference_within_the_noise_is_not_blamed() {
    let history = flown_off_the_board();
    let blamed = |losses: [usize; 2]| {
        let mut review = Review::new(&history, 0, 0);
        while let Some(piece) = review.next_piece() {
            let Piece::Imagine {
                orders, numbers, ..
            } = piece
            else {
                review.take(piece.run());
                continue;
            };
            // The player's first dials lose every trial of the survey, and so many fresh ones,
            // of which the advice loses so many others.
            let is_own = orders.as_ref() == Some(&review.decisions()[0].orders);
            let is_fresh = review.stage() == Stage::SecondLook;
            let score = |number: u32| match (is_own, is_fresh) {
                (true, false) => 0.0,
                (true, true) => f32::from(number as usize % 24 >= losses[0]),
                (false, true) => f32::from(number as usize % 24 < 24 - losses[1]),
                (false, false) => 1.0,
            };
            review.take(Finding::Scores(numbers.map(score).collect()));
        }
        (review.verdict().mistakes.iter()).any(|mistake| mistake.decision == 0)
    };
    assert!(blamed([14, 2]) && !blamed([9, 5]));
}

#[test]
fn the_enemys_facedown_dials_have_no_part_in_an_imagined_game() {
    let game = training_sim(5, PilotLevel::Veteran, PilotLevel::Veteran);
    let is_planning = |game: &dogfight::Game| game.round() == 2 && game.decides(0).is_some();
    let planning = play(game, |_| None, is_planning).game().clone();
    let ship = planning.battle().dialled(Side::South).next().unwrap();
    let dials = Vec::from_iter(ship.dial().legal(ship.stress));
    let [one, other] = [dials[0], dials[dials.len() - 1]].map(|(maneuver, _)| {
        let mut game = planning.clone();
        let set = dogfight::Command::SetDials(vec![DialSetting::new(ship.id, maneuver)]);
        game.apply(&set, &mut Events::muted()).unwrap();
        Vec::from_iter((0..12).map(|number| game.imagine(1, None, number)))
    });
    assert!(one == other && one.contains(&0.0) && one.contains(&1.0));
}

#[test]
fn a_history_that_has_drifted_or_has_no_past_is_reviewed_as_far_as_it_goes() {
    let whole = flown_off_the_board();
    let decisions = Review::new(&whole, 0, 0).played.decisions;
    let last = decisions.last().unwrap().step;
    let mut steps = whole.steps().to_vec();
    steps[last] = Arc::new(Step {
        command: dogfight::Command::Step,
        events: Vec::new(),
    });
    let (opening, end) = (whole.opening().clone(), whole.game().clone());
    let mut history = History::restore(opening, steps, end, whole.marks, |_, _| true);
    let review = Review::new(&history, 0, 0);
    assert!(review.is_partial());
    assert_eq!(review.decisions().len(), decisions.len() - 1);
    assert!(review.decisions()[0].again(&history, 0).is_ok());

    history.forget_the_past();
    let review = Review::new(&history, 0, 0);
    assert!(review.stage() == Stage::Done && review.verdict().turns.is_empty());
}

/// One turn of the defenders, from the start of this phase of round 5, and then they resign.
fn one_turn(seat: horde::Seat, from: Phase, holds_fire: bool) -> History<horde::Game> {
    let is_due = |game: &horde::Game| game.round() == 5 && game.decides(0) == Some(from.name());
    let before = play(last_stand(horde::Seat::Hold, 1), |_| None, is_due);
    let mut game = before.game().clone();
    let sit = horde::Command::TakeSeat(seat);
    game.apply(&sit, &mut Events::muted()).unwrap();
    let meddle = |game: &horde::Game| match game.decides(0) {
        _ if game.round() == 6 && !game.is_over() => Some(horde::Command::Resign),
        Some("Shooting") if holds_fire => Some(horde::Command::Done),
        _ => None,
    };
    play(game, meddle, |_| false)
}

#[test]
fn holding_fire_with_the_swarm_at_the_door_is_a_mistake() {
    let history = one_turn(horde::Seat::Expert, Phase::Shooting, true);
    let review = reviewed(&history, 0, 900, 1);
    let verdict = review.verdict();
    assert_eq!(
        (verdict.differences, review.decisions()[0].name),
        (1, "Shooting")
    );
    assert_eq!(verdict.mistakes.len(), 1, "{verdict:?}");
}

#[test]
fn the_expert_is_not_blamed_for_its_own_orders() {
    let history = one_turn(horde::Seat::Expert, Phase::Movement, false);
    let review = reviewed(&history, 0, 0, 1);
    assert!(review.decisions().iter().any(|it| !it.orders.is_empty()));
    assert_eq!(review.verdict().mistakes, []);
    assert_eq!(review.verdict().differences, 0);
}

#[test]
fn par_is_what_the_simulator_scores_on_that_seed() {
    let mut game = last_stand(horde::Seat::Person, 9);
    let setup = horde::Setup {
        max_rounds: Some(10),
        attacker: horde::Swarm::Person,
        ..game.setup().clone()
    };
    game = horde::Game::new(game.level().clone(), setup.clone());
    let mut par = Par::new(&History::new(game.clone()));
    par.take(par.next_leg().unwrap().run());
    let hold = horde::Setup {
        defender: horde::Seat::Hold,
        attacker: horde::Swarm::Script,
        ..setup
    };
    let simulated = |save: Save| ParScore::Scored(save.score(0));
    let save = Trial::horde(game.level().clone(), hold).save(3).unwrap();
    par.take(par.next_leg().unwrap().run());
    assert_eq!(par.scores()[0], ("hold", simulated(save)));
    assert_eq!(par.scores()[2], ("expert", ParScore::Playing(0)));

    let game = training_sim(4, PilotLevel::Chart, PilotLevel::Veteran);
    let scores = Par::new(&History::new(game)).finished().scores();
    for (pilot, (name, score)) in [PilotLevel::Chart, PilotLevel::Veteran, PilotLevel::Ace]
        .into_iter()
        .zip(scores)
    {
        let trial = Trial::Dogfight(training_sim(4, pilot, PilotLevel::Veteran).into());
        assert_eq!(
            (name, score),
            (pilot.id(), simulated(trial.save(4).unwrap()))
        );
    }
}
