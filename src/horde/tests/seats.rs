//! A person in the attackers' seat.

use super::*;
use crate::horde::words::Dilemma;
use crate::table::Dice;

fn led(phase: Phase, marines: &str, swarm: &str, gap: f32) -> (Scene, UnitId, UnitId) {
    let (mut scene, squad, brood) = Scene::facing(Attacker, phase, marines, swarm, gap);
    (scene.game.setup.attacker, scene.game.reserves.called) = (Swarm::Person, 1);
    (scene, squad, brood)
}

fn drag(scene: &Scene, unit: UnitId, x: f32, y: f32) -> Command {
    let grabbed = scene.first(unit);
    let to = Spot::ground(scene.game.origin(grabbed).at + Vector::new(x, y));
    Command::MoveSquad { grabbed, to }
}

#[test]
fn a_brood_is_dragged_given_again_and_taken_back_and_the_defenders_are_not() {
    let (mut scene, squad, brood) = led(Phase::Movement, "2 tactical", "3 hormagaunt", 15.0);
    let (lead, start) = (scene.first(brood), scene.game[scene.first(brood)].spot);
    assert_eq!(scene.game.automatic(), None);
    assert_eq!(
        scene.refusal(drag(&scene, squad, 1.0, 0.0)),
        Refusal::NotYours
    );
    for _ in 0..2 {
        scene.command(drag(&scene, brood, 0.0, -10.0), &[]);
        let gone = scene.game[lead].spot.at.distance(start.at);
        assert!((5.5..=6.01).contains(&gone), "{gone}");
    }
    assert_eq!(rules::soundness::validate(&scene.game), Ok(()));
    scene.command(Command::TakeBack, &[]);
    assert_eq!(
        (scene.game[lead].spot, preview::unused_units(&scene.game)),
        (start, vec![brood])
    );
}

#[test]
fn a_brood_that_is_left_broken_holds_up_the_phase() {
    let (mut scene, _, brood) = led(Phase::Movement, "2 tactical", "3 hormagaunt", 15.0);
    let model = scene.first(brood);
    let to = Spot::ground(scene.game[model].spot.at + Vector::new(5.0, 0.0));
    scene.command(Command::MoveModel { model, to }, &[]);
    for command in [Command::Done, ai::hand_over(&scene.game)] {
        assert!(matches!(scene.refusal(command), Refusal::Incoherent { .. }));
    }
}

#[test]
fn a_flyer_glides_to_a_near_point_and_swoops_only_ahead() {
    let (mut scene, _, brood) = led(Phase::Movement, "1 tactical", "1 harpy", 2.0);
    let swoops = |scene: &mut Scene, y: f32| {
        scene.command(drag(scene, brood, 5.0, y), &[]);
        scene.game[brood].swooping
    };
    // It faces north.
    assert_eq!(
        [8.0, -15.0, 15.0].map(|y| swoops(&mut scene, y)),
        [false, false, true]
    );
    scene.command(Command::TakeBack, &[]);
    assert!(!scene.game[brood].swooping);

    let (grabbed, to) = (scene.first(brood), spot(0.0, -6.0, 0));
    let plan = rules::movement::plan_move(&scene.game, grabbed, to, false).unwrap();
    assert_eq!(
        rules::movement::bombed_by(&scene.game, &plan),
        Some(scene.game.roster(Defender)[0])
    );
}

#[test]
fn a_person_drags_a_brood_that_consolidates_in_the_defenders_turn() {
    let (mut scene, _, brood) = led(Phase::Assault, "1 tactical", "2 hormagaunt", 12.0);
    (scene.game.side, scene.game.stage, scene.game.setup.defender) =
        (Defender, Stage::Fights, Seat::Hold);
    scene.play(&[], |game, events| {
        rules::movement::offer_free_move(game, brood, MoveKind::Consolidate, 3, events)
    });
    assert_eq!(
        (scene.game.automatic(), scene.game.commander()),
        (None, Attacker)
    );
    let start = scene.game[scene.first(brood)].spot.at;
    scene.command(drag(&scene, brood, 0.0, -6.0), &[]);
    scene.command(Command::Done, &[]);
    let gone = scene.game[scene.first(brood)].spot.at.distance(start);
    assert!(
        (2.5..=3.01).contains(&gone) && scene.game.waiting() == Waiting::Step,
        "{gone}"
    );
}

#[test]
fn the_script_finishes_a_phase_and_leaves_alone_what_was_ordered() {
    let (mut scene, _, ordered) = led(Phase::Movement, "2 tactical", "3 hormagaunt", 15.0);
    let other = scene.file(Attacker, "3 hormagaunt", 8.0, 15.0);
    scene.command(drag(&scene, ordered, -3.0, 0.0), &[]);
    let places = |scene: &Scene| [ordered, other].map(|unit| scene.game[scene.first(unit)].spot);
    let before = places(&scene);
    scene.command(ai::hand_over(&scene.game), &[]);
    while let Some(command) = scene.game.automatic() {
        scene.command(command, &[]);
    }
    assert_eq!(scene.game.wanted(), Waiting::Orders(Phase::Shooting));
    assert!(places(&scene)[0] == before[0] && places(&scene)[1].at.y < before[1].at.y - 3.0);
}

#[test]
fn only_a_spawner_gives_birth() {
    let may = |swarm| {
        let (scene, _, unit) = led(Phase::Movement, "1 tactical", swarm, 15.0);
        scene.game.check(&Command::GiveBirth { unit }).is_ok()
    };
    assert_eq!(
        ["1 tervigon", "1 harpy", "1 biovore"].map(may),
        [true, false, false]
    );
}

#[test]
fn the_fire_plan_serves_the_attackers() {
    let (scene, squad, brood) = led(Phase::Shooting, "2 tactical", "3 termagant", 6.0);
    let plan = preview::fire_plan(&scene.game, &Default::default());
    assert_eq!(
        Vec::from_iter(plan.into_iter().map(|order| order.volley)),
        [Ok(Volley::new(brood, squad))]
    );
}

/// Any order to one of the attackers, or any of the answers that their player is offered.
fn any_attack(game: &Game, dice: &mut Dice) -> Command {
    if let Waiting::Attacker(choice) = game.wanted() {
        let mut answers = Dilemma::of(game, choice).unwrap().answers;
        assert!(
            answers.iter().all(|answer| game.check(&answer.0).is_ok()),
            "{choice:?}"
        );
        return answers.swap_remove(dice.pick(answers.len())).0;
    }
    let mut any = |side| {
        game.roster(side)
            .get(dice.pick(game.roster(side).len().max(1)))
            .copied()
    };
    let (Some(unit), Some(target)) = (any(Attacker), any(Defender)) else {
        return Command::Done;
    };
    let model = game[unit].models[0];
    let to = Spot::ground(
        game[model].spot.at + Vector::new(dice.between(-14.0, 14.0), dice.between(-14.0, 14.0)),
    );
    match dice.pick(12) {
        0..3 => Command::MoveSquad { grabbed: model, to },
        3 => Command::MoveModel { model, to },
        4 => Command::TakeBack,
        5 => Command::Run { unit },
        6 => Command::Shoot(Volley::new(unit, target)),
        7 => Command::Charge { unit, target },
        8 => Command::GiveBirth { unit },
        9 => Command::Done,
        _ if matches!(game.wanted(), Waiting::Orders(_)) => ai::hand_over(game),
        _ => Command::Done,
    }
}

#[test]
fn a_person_who_attacks_at_random_never_breaks_the_game_or_the_script() {
    let mut accepted = 0;
    for seed in 0..3 {
        let setup = Setup {
            seed,
            defender: Seat::Hold,
            attacker: Swarm::Person,
            start_round: 5,
            max_rounds: Some(8),
            ..Setup::default()
        };
        let (mut game, mut dice) = (
            Game::new(MISSION.clone(), setup),
            Dice::stream(seed, "player", 0),
        );
        for _ in 0..5000 {
            match game.automatic() {
                _ if game.is_over() => break,
                Some(command) => assert_eq!(
                    game.apply(&command, &mut Events::muted()),
                    Ok(()),
                    "{command:?}"
                ),
                None => {
                    let command = any_attack(&game, &mut dice);
                    accepted += usize::from(game.apply(&command, &mut Events::muted()).is_ok());
                    assert_eq!(rules::soundness::validate(&game), Ok(()), "{command:?}");
                }
            }
        }
        assert!(game.is_over(), "seed {seed}");
    }
    assert!(accepted > 30, "{accepted}");
}

#[test]
fn nothing_is_foretold_of_attackers_who_follow_no_script() {
    let (scene, _, brood) =
        Scene::facing(Defender, Phase::Movement, "2 tactical", "3 termagant", 14.0);
    assert!(
        preview::forecast(&scene.game, brood, Swarm::Script)
            .target
            .is_some()
    );
    for attacker in [Swarm::Cunning, Swarm::Person] {
        let forecast = preview::forecast(&scene.game, brood, attacker);
        assert_eq!(
            (forecast.target, forecast.ends.len(), forecast.charge_reach),
            (None, 0, Some(18.0))
        );
    }
}
