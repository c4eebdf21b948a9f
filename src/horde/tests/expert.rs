//! The defender who looks ahead.

use super::*;
use crate::horde::ai::expert;
use crate::horde::muster::{Force, fielded};
use crate::table::Dice;

/// The mission at the start of the defenders' turn in this round, after the tactician's play.
fn turn_of(round: u32, seed: u64) -> Game {
    let setup = Setup {
        seed,
        defender: Seat::Tactician,
        ..Setup::default()
    };
    let mut game = Game::new(Level::last_stand().into(), setup);
    while game.round < round || game.waiting() != Waiting::Orders(Phase::Movement) {
        game.apply(&game.automatic().unwrap(), &mut Events::muted())
            .unwrap();
    }
    game.setup.defender = Seat::Expert;
    game
}

/// Plays a game with each turn's plan given instead of searched for.
fn play_with(
    level: &Arc<Level>,
    seed: u64,
    rounds: u32,
    mut idea: impl FnMut(&Game) -> Idea,
) -> Game {
    let setup = Setup {
        seed,
        defender: Seat::Expert,
        max_rounds: Some(rounds),
        ..Setup::default()
    };
    let mut game = Game::new(level.clone(), setup);
    for _ in 0..20_000 {
        let command = if expert::thinks_long(&game) {
            Command::Plan(TurnPlan {
                round: game.round,
                idea: idea(&game),
            })
        } else if let Some(command) = game.automatic() {
            command
        } else {
            return game;
        };
        assert_eq!(
            game.apply(&command, &mut Events::muted()),
            Ok(()),
            "seed {seed}: {command:?}"
        );
    }
    panic!("seed {seed} never ends");
}

#[test]
fn its_plan_owes_nothing_to_the_real_dice_or_waves_and_survives_a_save() {
    let mut game = turn_of(4, 1);
    let plan = game.automatic().unwrap();
    assert!(matches!(plan.bare(), Command::Plan(plan) if plan.round == 4));
    assert!(plan.remark().unwrap().contains("plans tried"));

    let mut other = game.clone();
    (other.setup.seed, other.dice) = (99, Dice::new(5));
    assert_eq!(other.automatic().as_ref(), Some(&plan));

    game.apply(&plan, &mut Events::muted()).unwrap();
    assert!(!expert::thinks_long(&game));
    assert_eq!(reloaded(&game).plan, game.plan);
    assert_eq!(reloaded(&game).automatic(), game.automatic());
}

#[test]
fn its_judgement_alone_outlasts_the_tactician() {
    let level = Arc::new(Level::last_stand());
    let rounds = |idea| {
        (0..40)
            .map(|seed| play_with(&level, seed, 20, |_| idea).tally.rounds_survived)
            .sum::<u32>()
    };
    let (judged, by_the_book) = (rounds(Idea::None), rounds(Idea::ByTheBook));
    assert!(judged > by_the_book, "{judged} against {by_the_book}");
}

#[test]
fn no_idea_leads_to_a_refused_order_for_any_force_or_level() {
    let pairs = Force::ready_made()
        .iter()
        .zip(Force::hordes().iter().cycle());
    let armies =
        pairs.map(|(force, horde)| Arc::new(fielded(&MISSION, Some(force), Some(horde)).unwrap()));
    for (level, seed) in armies.chain(horde_levels()).zip(0..) {
        let mut dice = Dice::new(seed);
        let game = play_with(&level, seed, 8, |game| {
            let mut any = |side| {
                game.roster(side)
                    .get(dice.pick(game.roster(side).len()))
                    .copied()
            };
            let (Some(unit), Some(target)) = (any(Defender), any(Attacker)) else {
                return Idea::None;
            };
            let to = game[game[target].models[0]].spot;
            [
                Idea::None,
                Idea::StandFast,
                Idea::Stay(unit),
                Idea::Go { unit, to },
                Idea::Focus(target),
                Idea::Charge { unit, target },
            ][dice.pick(6)]
        });
        assert_eq!(game.tally.refused, 0, "seed {seed}");
    }
}

#[test]
fn a_plan_to_focus_fire_turns_the_guns_on_that_brood() {
    let (mut scene, squad, near) = Scene::facing(
        Defender,
        Phase::Shooting,
        "5 tactical",
        "5 genestealer",
        6.0,
    );
    let far = scene.file(Attacker, "1 carnifex", 12.0, 0.0);
    for target in [near, far] {
        scene.game.plan = TurnPlan {
            round: 1,
            idea: Idea::Focus(target),
        };
        let order = expert::command(&scene.game);
        assert!(
            matches!(order.bare(), Command::Shoot(volley) if (volley.unit, volley.target) == (squad, target)),
            "{order:?}"
        );
    }
}

#[test]
fn a_plan_for_a_unit_that_never_was_is_refused() {
    let (scene, ..) = Scene::facing(
        Defender,
        Phase::Movement,
        "5 tactical",
        "5 genestealer",
        6.0,
    );
    let plan = TurnPlan {
        round: 1,
        idea: Idea::Stay(UnitId(99)),
    };
    assert_eq!(
        scene.game.check(&Command::Plan(plan)),
        Err(Refusal::Unknown)
    );
}

#[test]
fn prospects_fall_with_the_loss_of_the_force_and_end_at_the_score() {
    let mean = |game: &Game| {
        (0..12)
            .map(|number| expert::prospect(game, number))
            .sum::<f32>()
            / 12.0
    };
    let whole = turn_of(3, 2);
    let mut thinned = whole.clone();
    for unit in &whole.roster(Defender)[1..] {
        for &model in &whole[*unit].models {
            rules::roster::remove(&mut thinned, model, Fate::Slain, None, &mut Events::muted());
        }
    }
    assert!(
        mean(&whole) > mean(&thinned) + 1.0,
        "{} and {}",
        mean(&whole),
        mean(&thinned)
    );
    thinned
        .apply(&Command::Resign, &mut Events::muted())
        .unwrap();
    assert_eq!(expert::prospect(&thinned, 0), 2.0);
}

#[test]
fn a_leader_who_leaves_his_squad_usually_stays_apart() {
    let level = Arc::new(Level::last_stand());
    let (mut left, mut joined) = (0, 0);
    for seed in 0..20 {
        let setup = Setup {
            seed,
            defender: Seat::Expert,
            max_rounds: Some(3),
            ..Setup::default()
        };
        let (mut game, mut events) = (Game::new(level.clone(), setup), Events::recording());
        while !game.is_over() {
            game.plan.round = game.round;
            game.apply(&game.automatic().unwrap(), &mut events).unwrap();
            for event in events.take().into_iter().filter(|_| game.round > 0) {
                let text = words::narrate(&game, &event)
                    .map(|line| line.text)
                    .unwrap_or_default();
                left += usize::from(text.contains("left by"));
                joined += usize::from(text.contains("joined by"));
            }
        }
    }
    assert!(
        left >= 10 && 2 * joined < left,
        "left {left} times, and joined {joined}"
    );
}
