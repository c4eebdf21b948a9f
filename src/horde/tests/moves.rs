//! The Marines' deployment, moves and runs, as a player gives them.

use super::formation::{Obstruction, coherent};
use super::*;

const CAPTAIN: ModelId = ModelId(0);
const TACTICALS: UnitId = UnitId(1);

fn deploying() -> Scene {
    Scene {
        game: Game::new(MISSION.clone(), Setup::default()),
        told: Vec::new(),
    }
}

fn marching(roster: &str) -> (Scene, UnitId, ModelId) {
    let (scene, squad, _) = Scene::facing(Defender, Phase::Movement, roster, "1 termagant", 20.0);
    let first = scene.first(squad);
    (scene, squad, first)
}

fn assert_deployed(game: &Game) {
    let models: usize = game
        .level
        .force
        .iter()
        .map(|squad| squad.models.len())
        .sum();
    assert_eq!(game.models().count(), models, "{}", game.level.id);
    for &unit in game.roster(Defender) {
        let bases = game.bases(unit);
        assert!(
            coherent(&bases)
                && bases
                    .iter()
                    .all(|base| game.level.deployment.holds(base.spot.at, base.radius))
        );
        assert_eq!(game.crowd().check_placing(&bases), Ok(()));
    }
}

#[test]
fn the_default_deployment_is_legal_on_every_level() {
    for level in horde_levels() {
        assert_deployed(&Game::new(level, Setup::default()));
    }
}

#[test]
fn deployment_stays_inside_the_zone_on_any_floor() {
    let mut scene = deploying();
    let grabbed = scene.first(TACTICALS);
    assert_eq!(
        scene.game.check(&Command::MoveSquad {
            grabbed,
            to: spot(22.0, 20.0, 0)
        }),
        Err(Refusal::OutsideZone)
    );
    assert_eq!(
        scene.game.check(&Command::MoveModel {
            model: grabbed,
            to: spot(8.3, 8.3, 0)
        }),
        Err(Refusal::OutsideZone)
    );
    for to in [spot(-8.0, 7.0, 0), spot(3.0, 3.0, 2)] {
        scene.command(Command::MoveSquad { grabbed, to }, &[]);
        assert!(
            scene
                .game
                .members(TACTICALS)
                .all(|model| model.spot.floor == to.floor)
        );
        assert_deployed(&scene.game);
    }
    scene.command(Command::DeployDefault, &[]);
    assert_eq!(scene.game.models, deploying().game.models);
}

#[test]
fn ten_marines_split_into_fives_and_the_captain_joins_either() {
    let mut scene = deploying();
    assert_eq!(
        scene.game.check(&Command::CombatSquads { unit: UnitId(2) }),
        Err(Refusal::CannotSplit)
    );
    scene.command(Command::CombatSquads { unit: TACTICALS }, &[]);
    let other = UnitId(5);
    assert_eq!((scene.size(TACTICALS), scene.size(other)), (6, 5));
    scene.command(
        Command::Attach {
            character: CAPTAIN,
            unit: other,
        },
        &[],
    );
    assert_eq!((scene.size(TACTICALS), scene.size(other)), (5, 6));
    assert_eq!(
        scene.game.check(&Command::Attach {
            character: CAPTAIN,
            unit: UnitId(4)
        }),
        Err(Refusal::CannotJoin)
    );
    scene.command(Command::Detach { character: CAPTAIN }, &[]);
    assert_eq!(scene.game[UnitId(0)].models, [CAPTAIN]);
    assert_deployed(&scene.game);
}

#[test]
fn a_move_can_be_given_again_from_its_start_until_another_unit_acts() {
    let (mut scene, squad, grabbed) = marching("3 tactical");
    let other = scene.file(Defender, "1 scout", -15.0, 0.0);
    let from = scene.game[grabbed].spot.at;
    for x in [20.0, -20.0] {
        scene.command(
            Command::MoveSquad {
                grabbed,
                to: spot(x, from.y, 0),
            },
            &[],
        );
        let moved = scene.game[grabbed].spot.at - from;
        assert!(
            (5.5..6.01).contains(&moved.length())
                && moved.x * x > 0.0
                && coherent(&scene.game.bases(squad))
        );
    }
    scene.command(Command::Pass { unit: other }, &[]);
    assert_eq!(
        scene.game.check(&Command::MoveSquad {
            grabbed,
            to: spot(0.0, 0.0, 0)
        }),
        Err(Refusal::Moved)
    );
}

#[test]
fn a_broken_chain_must_be_mended_or_taken_back() {
    let (mut scene, squad, model) = marching("3 tactical");
    let before = scene.game.models.clone();
    scene.command(
        Command::MoveModel {
            model,
            to: spot(0.0, 4.0, 0),
        },
        &[],
    );
    assert!(matches!(
        scene.game.check(&Command::Done),
        Err(Refusal::Incoherent { .. })
    ));
    scene.command(Command::TakeBack, &[]);
    assert!(scene.noticed(Notice::TakenBack));
    assert_eq!(
        (&scene.game.models, preview::readiness(&scene.game, squad)),
        (&before, Ok(()))
    );
}

#[test]
fn coherency_counts_the_leader_with_one_tolerance() {
    let width = 2.0 * BARE.catalogue[profile("tactical")].radius();
    for (gap, is_legal) in [(2.0, true), (2.05, false)] {
        let mut scene = Scene::bare(Defender, Phase::Movement);
        let squad = scene.put(
            Defender,
            "1 tactical with 1 captain with 1 tactical",
            &[0.0, 2.0 + width, 3.0 + 2.0 * width].map(|x| spot(x, 0.0, 0)),
        );
        scene.command(
            Command::MoveModel {
                model: scene.game[squad].models[2],
                to: spot(2.0 + gap + 2.0 * width, 0.0, 0),
            },
            &[],
        );
        assert_eq!(scene.game.check(&Command::Done).is_ok(), is_legal, "{gap}");
    }
}

#[test]
fn a_character_leaves_by_walking_off_and_joins_by_ending_near() {
    let (mut scene, squad, _) = marching("2 tactical");
    let lone = scene.put(Defender, "1 captain", &[spot(6.0, -0.5, 0)]);
    let model = scene.first(lone);
    scene.command(
        Command::MoveModel {
            model,
            to: spot(2.5, -0.5, 0),
        },
        &[],
    );
    scene.command(Command::Done, &[]);
    scene.command(Command::Step, &[]);
    assert_eq!(
        (
            scene.game[model].unit,
            rules::conditions::leadership(&scene.game, squad)
        ),
        (squad, 10)
    );
    scene.next_turn(&[]);
    scene.next_turn(&[]);
    scene.command(
        Command::MoveModel {
            model,
            to: spot(7.0, -0.5, 0),
        },
        &[],
    );
    scene.command(Command::Done, &[]);
    assert_eq!(scene.game[lone].models, [model]);
}

#[test]
fn difficult_terrain_is_the_best_of_two_dice_or_three_and_the_roll_stands() {
    for (roster, dice) in [("1 tactical", &[2, 3][..]), ("1 scout", &[2, 3, 1])] {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
        let squad = scene.put(Defender, roster, &[spot(8.0, 0.0, 0)]);
        let model = scene.first(squad);
        assert!(
            rules::movement::plan_move(&scene.game, model, spot(2.0, 0.0, 0), false)
                .unwrap()
                .needs_roll
        );
        scene.command(
            Command::MoveSquad {
                grabbed: model,
                to: spot(2.0, 0.0, 0),
            },
            dice,
        );
        assert!((scene.game[model].spot.at.x - 5.0).abs() < 0.1);
        scene.command(
            Command::MoveSquad {
                grabbed: model,
                to: spot(8.0, 8.0, 0),
            },
            &[],
        );
        assert!((scene.game[model].spot.at.y - 3.0).abs() < 0.1);
    }
}

#[test]
fn each_floor_costs_three_inches() {
    for (roll, floor) in [(2, 0), (5, 1), (6, 2)] {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
        let unit = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
        scene.command(Command::RollTerrain { unit }, &[roll, 1]);
        scene.command(
            Command::MoveSquad {
                grabbed: ModelId(0),
                to: spot(0.0, 0.0, 2),
            },
            &[],
        );
        assert_eq!(scene.game[ModelId(0)].spot.floor, floor);
    }
}

#[test]
fn a_run_replaces_shooting_and_the_charge() {
    let (mut scene, unit, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 termagant", 10.0);
    let run = Command::MoveSquad {
        grabbed: ModelId(0),
        to: spot(0.0, 9.0, 0),
    };
    assert_eq!(scene.game.check(&run), Err(Refusal::RunUnrolled));
    scene.command(Command::Run { unit }, &[4]);
    scene.command(run, &[]);
    assert!((scene.game.distance(unit, brood) - 6.0).abs() < 0.1);
    assert_eq!(
        (
            rules::shooting::can_shoot(&scene.game, unit),
            rules::assault::check_charger(&scene.game, unit)
        ),
        (Err(Refusal::Ran), Err(Refusal::Ran))
    );
}

#[test]
fn fleet_and_bounding_leap_improve_a_run() {
    for (roster, dice, inches) in [
        ("1 genestealer", &[3, 2][..], 2.0),
        ("1 genestealer", &[4], 4.0),
        ("1 hormagaunt", &[1, 5, 2, 6, 1], 6.0),
        ("1 hormagaunt", &[4, 1, 1, 3, 2, 1], 3.0),
    ] {
        let (mut scene, _, brood) =
            Scene::facing(Attacker, Phase::Shooting, "1 tactical", roster, 20.0);
        scene.command(Command::Run { unit: brood }, dice);
        assert_eq!(
            scene.game[brood].turn.run_roll().map(f32::from),
            Some(inches)
        );
    }
}

#[test]
fn the_swarm_is_held_to_the_same_checks() {
    let (mut scene, _, brood) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 termagant", 6.5);
    let (model, from) = (scene.first(brood), scene.game[scene.first(brood)].spot);
    let mut walk = |y: f32| {
        let path = [from, spot(0.0, from.at.y + y, 0)].into_iter().collect();
        let strides = vec![formation::Stride { model, path }];
        let order = Move {
            unit: brood,
            kind: MoveKind::Move,
            strides,
            bombs: None,
        };
        scene
            .game
            .apply(&Command::Move(order), &mut Events::muted())
    };
    assert_eq!(
        walk(7.2).unwrap_err().to_string(),
        "7.2\" is more than the 6\" this unit can move"
    );
    assert!(matches!(
        walk(-6.0),
        Err(Refusal::Obstructed(Obstruction::TooNear { .. }))
    ));
    assert_eq!((walk(-5.0), walk(-5.0)), (Ok(()), Err(Refusal::Moved)));
}

#[test]
fn a_late_terrain_roll_holds_the_models_that_had_already_moved() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
    scene.put(
        Defender,
        "2 tactical",
        &[spot(7.0, 0.0, 0), spot(8.5, 0.0, 0)],
    );
    scene.command(
        Command::MoveSquad {
            grabbed: ModelId(0),
            to: spot(7.0, 5.5, 0),
        },
        &[],
    );
    scene.command(
        Command::MoveModel {
            model: ModelId(0),
            to: spot(5.0, 3.0, 0),
        },
        &[1, 1],
    );
    assert_eq!(scene.game[ModelId(1)].spot, spot(8.5, 0.0, 0));
}

#[test]
fn changing_unit_sheds_neither_a_terrain_roll_nor_paroxysm() {
    let (mut scene, unit, _) = marching("2 tactical");
    let lone = scene.put(Defender, "1 captain", &[spot(2.0, -0.5, 0)]);
    let character = scene.first(lone);
    scene.unit(lone).paroxysm = Until(9);
    scene.command(Command::RollTerrain { unit: lone }, &[1, 1]);
    for command in [
        Command::Attach { character, unit },
        Command::Detach { character },
    ] {
        scene.command(command, &[]);
        assert_eq!(
            (
                rules::movement::move_allowance(&scene.game, scene.game[character].unit),
                rules::conditions::skills(&scene.game, character)
            ),
            (1.0, (1, 1))
        );
    }
}

#[test]
fn a_broken_squad_may_close_up_but_not_scatter() {
    let mut scene = Scene::bare(Defender, Phase::Movement);
    scene.put(
        Defender,
        "2 tactical",
        &[spot(0.0, 0.0, 0), spot(20.0, 0.0, 0)],
    );
    scene.command(
        Command::MoveSquad {
            grabbed: ModelId(0),
            to: spot(3.0, 0.0, 0),
        },
        &[],
    );
    assert_eq!(scene.game.check(&Command::Done), Ok(()));
    scene.command(
        Command::MoveModel {
            model: ModelId(0),
            to: spot(-5.0, 0.0, 0),
        },
        &[],
    );
    assert!(matches!(
        scene.game.check(&Command::Done),
        Err(Refusal::Incoherent { .. })
    ));
}

#[test]
fn a_squad_whose_move_cannot_mend_it_runs_instead_of_firing() {
    for (gap, moves, may_fire) in [(20.0, true, false), (20.0, false, true), (5.0, true, true)] {
        let mut scene = Scene::bare(Defender, Phase::Movement);
        let ends = [spot(0.0, 0.0, 0), spot(gap, 0.0, 0)];
        let unit = scene.put(Defender, "2 tactical", &ends);
        scene.file(Attacker, "1 termagant", 0.0, 9.0);
        if moves {
            let (grabbed, to) = (ModelId(0), spot(3.0, 0.0, 0));
            scene.command(Command::MoveSquad { grabbed, to }, &[]);
        }
        scene.command(Command::Done, &[]);
        scene.end_phase(&[]);
        (scene.game.phase, scene.game.stage) = (Phase::Shooting, Stage::Orders);
        let verdict = may_fire.then_some(()).ok_or(Refusal::MustCloseUp);
        assert_eq!(rules::shooting::can_shoot(&scene.game, unit), verdict);
        assert_eq!(rules::assault::check_charger(&scene.game, unit), verdict);
        assert_eq!(preview::unused_units(&scene.game), [unit]);
        let runs = ai::stand_ins::command(&scene.game, Seat::Tactician) == Command::Run { unit };
        assert_eq!(runs, !may_fire);
    }
}

#[test]
fn a_captain_who_outlives_his_squad_is_his_own_unit_and_stays_down() {
    let mut scene = Scene::bare(Defender, Phase::Movement);
    let squad = scene.file(Defender, "1 tactical", 0.0, 0.0);
    let own = scene.file(Defender, "1 captain", 1.5, 0.0);
    let (marine, character) = (scene.first(squad), scene.first(own));
    scene.command(
        Command::Attach {
            character,
            unit: squad,
        },
        &[],
    );
    scene.unit(squad).gone_to_ground = Until(9);
    scene.play(&[], |game, events| {
        rules::roster::remove(game, marine, Fate::Slain, None, events)
    });
    scene.next_turn(&[]);
    assert_eq!(scene.game.roster(Defender), [own]);
    assert!(scene.game.lasts(scene.game[own].gone_to_ground));
}

#[test]
fn a_squad_dragged_against_a_neighbour_stays_in_the_ruin() {
    let mut game = deploying().game;
    game.apply(&Command::Done, &mut Events::muted()).unwrap();
    while let Some(command) = game.automatic() {
        game.apply(&command, &mut Events::muted()).unwrap();
    }
    let is_terminators = |unit: &&UnitId| game[**unit].name == "Terminators";
    let unit = *game.roster(Defender).iter().find(is_terminators).unwrap();
    let mut strays = Vec::new();
    for grabbed in game.members(unit) {
        for inches in [1.0, 2.0, 3.0] {
            // The Dreadnought stands west of them.
            let to = Spot::ground(grabbed.spot.at - Vector::X * inches);
            let ghosts = preview::of_move(&game, grabbed.id, to, false)
                .unwrap()
                .ghosts;
            assert!(ghosts.iter().filter(|ghost| ghost.distance > 0.5).count() >= 3);
            let exposed = ghosts.iter().filter(|ghost| ghost.cover.is_none());
            strays.extend(exposed.map(|ghost| (grabbed.id, inches, ghost.spot)));
        }
    }
    assert_eq!(strays, []);
}
