//! A level's mission: its units, its waves, its choices and its endings.

use super::*;
use crate::horde::muster::{Force, fielded};
use crate::horde::rules::soundness;
use crate::mission::{Boon, News, OnMission, Pick, Verdict, Who};
use crate::table::Edge;

pub const SURVIVE: &str = r#"objectives: [(name: "Last", goal: Survive(rounds: 4))]"#;
const PAID: &str = r#"objectives: [
    (name: "Last", goal: Survive(rounds: 4)),
    (join: Bonus, name: "Pay", goal: Survive(rounds: 1), supply: 1),
], offers: [(name: "Wall", boon: Barricade), (name: "Guns", boon: Barrage)]"#;

/// A bare table without waves, where ten Marines deploy within 6" of the middle.
pub fn file(mission: &str) -> LevelFile {
    LevelFile {
        mission: Some(from_ron(&format!("({mission})"))),
        force: from_ron(r#"[(name: "Squad", models: "9 tactical with 1 sergeant")]"#),
        deployment: from_ron("Circle(at: (0.0, 0.0), radius: 6.0)"),
        waves: Vec::new(),
        ..LevelFile::bare_table()
    }
}

pub fn game_of(file: LevelFile, setup: Setup) -> Game {
    Game::new(Arc::new(Level::new(file).unwrap()), setup)
}

fn start(mission: &str) -> Game {
    game_of(file(mission), Setup::default())
}

pub fn named(game: &Game, name: &str) -> UnitId {
    game.all_units().find(|unit| unit.name == name).unwrap().id
}

/// The computer plays its seats and a person does nothing, until a test holds or the game stops.
pub fn idle(game: &mut Game, is_done: impl Fn(&Game) -> bool) -> Vec<Event> {
    let mut events = Events::recording();
    while !is_done(game) && !game.is_over() {
        let command = game.automatic().unwrap_or(match game.waiting() {
            Waiting::Answer(_) => Command::Answer(Answer::No),
            Waiting::Pick => break,
            _ => Command::Done,
        });
        game.apply(&command, &mut events).unwrap();
    }
    events.take()
}

fn ending(game: &mut Game) -> (Ending, Verdict, u32) {
    idle(game, |_| false);
    let outcome = game.outcome().unwrap();
    (
        outcome.reason,
        game.progress.verdict().unwrap(),
        outcome.rounds_survived,
    )
}

fn pick(offer: usize, x: f32, y: f32) -> Command {
    Command::Pick(Pick {
        offer: Some(offer),
        at: Vector::new(x, y),
    })
}

#[test]
fn a_mission_starts_in_round_one_and_is_never_a_stalemate() {
    let mut game = game_of(
        file(SURVIVE),
        Setup {
            start_round: 9,
            ..Setup::default()
        },
    );
    assert_eq!(ending(&mut game), (Ending::Objective, Verdict::Won, 4));
}

#[test]
fn it_is_failed_with_models_left_and_wiped_out_without() {
    let mission = r#"rounds: 3, markers: [(name: "Far", at: (20.0, 0.0))], objectives: [(name: "Look", goal: Scan(marker: "Far"))]"#;
    assert_eq!(
        ending(&mut start(mission)),
        (Ending::Failed, Verdict::OutOfTime, 3)
    );
    let mut game = start(mission);
    idle(&mut game, |game| game.round == 2);
    game.wipe_out(UnitId(0));
    rules::turn::work(&mut game, &mut Events::muted());
    assert_eq!(
        ending(&mut game),
        (Ending::WipedOut, Verdict::NobodyLeft, 1)
    );
}

#[test]
fn an_event_can_send_help_when_the_last_model_falls() {
    let mut game = start(&format!(
        r#"{SURVIVE}, units: [(name: "Help", side: Player, what: "2 scout", place: Edge(West))],
        events: [(when: Lost(who: Named("Squad")), do: [Reinforce("Help")])]"#
    ));
    idle(&mut game, |game| game.round == 2);
    game.wipe_out(UnitId(0));
    let mut events = Events::recording();
    rules::turn::work(&mut game, &mut events);
    let enters = |event: &Event| matches!(event, Event::Moved { kind: MoveKind::Enter, strides, .. } if strides.iter().all(|it| it.path[0].at.x == -24.0));
    assert!(events.take().iter().any(enters));
    assert_eq!(ending(&mut game).0, Ending::Objective);
}

#[test]
fn a_placed_unit_stands_where_it_is_put_and_a_fixed_one_never_moves() {
    let mut game = start(&format!(
        r#"{SURVIVE}, units: [
        (name: "Gun", side: Player, what: "turret", place: At([(0.0, 0.0)]), facing: 90.0),
        (name: "Pair", side: Player, what: "3 scout", place: At([(10.0, 0.0), (12.0, 0.0)]))]"#
    ));
    game.apply(&Command::DeployDefault, &mut Events::muted())
        .unwrap();
    let [gun, scout] = ["Gun", "Pair"].map(|name| game[named(&game, name)].models[0]);
    assert_eq!(
        (game[gun].spot, game[gun].facing),
        (spot(0.0, 0.0, 0), 90.0)
    );
    assert_eq!(
        (game[scout].spot, game.models().count()),
        (spot(10.0, 0.0, 0), 14)
    );
    let drag = |grabbed| Command::MoveSquad {
        grabbed,
        to: spot(8.0, 3.0, 0),
    };
    assert_eq!(game.check(&drag(scout)), Err(Refusal::Placed));
    idle(&mut game, |game| {
        game.waiting() == Waiting::Orders(Phase::Movement)
    });
    assert_eq!(
        (game.check(&drag(scout)), game.check(&drag(gun))),
        (Ok(()), Err(Refusal::Fixed))
    );
}

#[test]
fn both_halves_of_a_squad_answer_to_its_name() {
    let mut game = start(SURVIVE);
    game.apply(
        &Command::CombatSquads { unit: UnitId(0) },
        &mut Events::muted(),
    )
    .unwrap();
    assert_eq!(
        game.scene().unwrap().living(&Who::Named("Squad".into())),
        10
    );
}

#[test]
fn extracted_models_are_no_deaths_and_leave_their_passengers_behind() {
    let mut file = file(
        r#"zones: [(name: "Pad", shape: Circle(at: (0.0, 0.0), radius: 12.0))],
        objectives: [(name: "Out", goal: Extract(who: Named("Taxi"), zone: "Pad")), (join: Then, name: "Last", goal: Survive(rounds: 1))]"#,
    );
    file.force
        .push(from_ron(r#"(name: "Taxi", models: "1 rhino")"#));
    file.deployment = LevelFile::bare_table().deployment;
    let mut game = game_of(file, Setup::default());
    game.apply(
        &Command::Embark {
            unit: UnitId(0),
            transport: UnitId(1),
        },
        &mut Events::muted(),
    )
    .unwrap();
    assert_eq!(ending(&mut game), (Ending::Objective, Verdict::Won, 2));
    assert_eq!((game.tally.deaths.len(), game.models().count()), (0, 10));
    assert_eq!(soundness::validate(&game), Ok(()));
}

#[test]
fn a_forewarned_wave_is_the_one_that_comes_by_its_edges_and_of_its_worth() {
    let mut file = file(&format!(
        "{SURVIVE}, forewarned: true, waves: [(round: 1, worth: 0), (round: 2, worth: 2, edges: [East, West])]"
    ));
    file.waves = from_ron(r#"[["1 termagant", "2 termagant", "3 hormagaunt"]]"#);
    file.edges = vec![Edge::North];
    for seed in 0..6 {
        let mut game = game_of(
            file.clone(),
            Setup {
                seed,
                ..Setup::default()
            },
        );
        assert_eq!(game.coming(), []);
        idle(&mut game, |game| game.turn() == 3);
        let shown = Vec::from_iter(
            game.coming()
                .into_iter()
                .map(|it| (it.what, it.edge.unwrap())),
        );
        let came = idle(&mut game, |game| game.turn() == 5)
            .into_iter()
            .filter_map(|event| {
                let Event::Arrived { models, .. } = event else {
                    return None;
                };
                let edge = [Edge::East, Edge::West]
                    .into_iter()
                    .find(|it| it.inset_of(Vector::splat(48.0), models[0].spot.at) < 0.01);
                Some((
                    format!(
                        "{} {}",
                        models.len(),
                        game[models[0].profile].name_for(models.len())
                    ),
                    edge.unwrap(),
                ))
            });
        assert_eq!((shown.len(), Vec::from_iter(came)), (2, shown));
    }
}

#[test]
fn another_force_scales_a_missions_waves_against_its_own() {
    let mut file = file(&format!("{SURVIVE}, waves: [(round: 1, worth: 2)]"));
    file.waves = LevelFile::last_stand().waves;
    let own = Level::new(file).unwrap();
    let other = fielded(&own, Some(&Force::ready_made()[0]), None).unwrap();
    let sent = |level: &Level| (1..=4).map(|round| level.worth_of(round)).sum::<usize>() as u32;
    assert_eq!(
        (sent(&own), sent(&other)),
        (8, (8 * other.force_points()).div_ceil(own.force_points()))
    );
    let calm = Level::new(self::file(SURVIVE)).unwrap();
    assert!(fielded(&calm, None, Some(&Force::hordes()[0])).is_err());
}

#[test]
fn the_choice_waits_for_a_pick_and_a_barricade_gives_cover() {
    let mut game = start(PAID);
    idle(&mut game, |_| false);
    assert_eq!((game.waiting(), game.round), (Waiting::Pick, 1));
    assert_eq!(game.check(&Command::Done), Err(Refusal::Unanswered));
    for wrong in [
        pick(2, 0.0, 0.0),
        pick(0, 99.0, 0.0),
        pick(0, f32::NAN, 0.0),
    ] {
        assert!(matches!(game.check(&wrong), Err(Refusal::Unoffered(_))));
    }
    let mut scene = Scene {
        game,
        told: Vec::new(),
    };
    scene.game.wipe_out(UnitId(0));
    let marine = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, 0)]);
    let gaunt = scene.put(Attacker, "1 termagant", &[spot(0.0, 10.0, 0)]);
    let cover = |scene: &Scene| {
        let origin = Origin::Firers(scene.game[gaunt].models.iter().copied().collect());
        rules::cover::cover_save(&scene.game, scene.first(marine), &origin, false, 7)
    };
    let (before, shown) = (
        cover(&scene),
        scene.game.footprint(&Boon::Barricade, Vector::Y),
    );
    scene.command(pick(0, 0.0, 1.0), &[]);
    assert_eq!((before, cover(&scene)), (7, 4));
    assert_eq!(reloaded(&scene.game).terrain().pieces()[0].outline(), shown);
    assert_eq!(scene.game.waiting(), Waiting::Step);
}

#[test]
fn a_barrage_rolls_for_each_enemy_under_it_and_for_no_friend() {
    let mut scene = Scene {
        game: start(PAID),
        told: Vec::new(),
    };
    idle(&mut scene.game, |_| false);
    let spots = [15.0, 16.5, 18.0, 19.9].map(|x| spot(x, 0.0, 0));
    let brood = scene.put(Attacker, "4 hormagaunt", &spots);
    let friend = scene.put(Defender, "1 scout", &[spot(12.5, 0.0, 0)]);
    // Three are under it: two are hit on 3+, and one of those is wounded on 2+.
    scene.command(pick(1, 15.0, 0.0), &[2, 3, 6, 1, 2]);
    assert_eq!(
        (
            scene.size(brood),
            scene.size(friend),
            scene.game.tally.kills
        ),
        (3, 1, 1)
    );
}

#[test]
fn what_only_the_table_knows_is_checked() {
    let unit = |what: &str, place: &str| {
        format!(r#"{SURVIVE}, units: [(name: "It", side: Enemy, what: "{what}", place: {place})]"#)
    };
    let inside = r#"markers: [(name: "Key", at: (15.0, 15.0))], zones: [(name: "Cell", shape: Circle(at: (15.0, 15.0), radius: 2.0))]"#;
    for (mission, cause) in [
        (
            unit("2 termagent", "Edge(North)"),
            "did you mean \"termagant\"",
        ),
        (unit("51 termagant", "Edge(North)"), "more than the limit"),
        (unit("1 nest", "Edge(North)"), "cannot come over an edge"),
        (unit("2 nest", "At([(9.0, -9.0)])"), "a unit of its own"),
        (unit("1 rhino", "Edge(North)"), "cannot be the enemy's"),
        (unit("1 nest", "At([(15.0, 15.0)])"), "cannot stand there"),
        (
            unit("2 warrior", "At([(9.0, -9.0), (9.2, -9.0)])"),
            "cannot stand there",
        ),
        (
            unit("2 warrior", "At([(9.0, -9.0), (19.0, -9.0)])"),
            "coherency",
        ),
        (
            format!("{SURVIVE}, waves: [(round: 1, worth: 2)]"),
            "no wave table",
        ),
        (
            format!(r#"{inside}, objectives: [(name: "Go", goal: Reach(zone: "Cell"))]"#),
            "walk to Cell",
        ),
        (
            format!(r#"{inside}, objectives: [(name: "Go", goal: Scan(marker: "Key"))]"#),
            "walk to Key",
        ),
    ] {
        let terrain = from_ron("[(kind: Rock, at: (15.0, 15.0), shape: Rectangle(8.0, 8.0))]");
        let errors = Level::new(LevelFile {
            terrain,
            ..file(&mission)
        })
        .unwrap_err();
        assert!(
            errors[0].to_string().contains(cause),
            "{mission}: {errors:?}"
        );
    }
}

#[test]
fn a_damaged_mission_in_a_save_is_refused() {
    let damages: [fn(&mut Game); 4] = [
        |game| game.progress.note(0, News::Met(7)),
        |game| {
            game.progress.note(
                0,
                News::Extracted {
                    piece: 99,
                    objective: 0,
                },
            )
        },
        |game| game.expected.push(0),
        |game| game.barricades.push((Vector::NAN, 0.0)),
    ];
    for damage in damages {
        let mut game = start(SURVIVE);
        assert_eq!(soundness::validate(&game), Ok(()));
        damage(&mut game);
        assert!(soundness::validate(&game).is_err());
    }
}

#[test]
fn every_built_in_mission_ends_unrefused_and_its_replay_and_its_saves_agree() {
    let mut choices = 0;
    for (seed, level) in (0..).zip(missions()) {
        assert_eq!(level.file.problems(), [], "{}", level.id);
        let (defender, attacker) = [
            (Seat::Tactician, Swarm::Script),
            (Seat::Tactician, Swarm::Cunning),
        ][seed as usize % 2];
        let mut game = Game::new(
            level.clone(),
            Setup {
                seed,
                defender,
                attacker,
                ..Setup::default()
            },
        );
        let (mut shown, mut events) = (game.clone(), Events::recording());
        while let Some(command) = game.automatic() {
            if game.waiting() == Waiting::Pick {
                choices += 1;
                game = reloaded(&game);
                assert_eq!(soundness::validate(&game), Ok(()));
                assert_eq!(game.automatic().as_ref(), Some(&command));
            }
            game.apply(&command, &mut events).unwrap();
            assert!(
                events.take().iter().all(|event| shown.show(event)),
                "{}",
                level.id
            );
        }
        assert!(
            game.progress.verdict().is_some() && game.tally.refused == 0,
            "{}",
            level.id
        );
        let table = |game: &Game| {
            let pieces = game
                .scene()
                .unwrap()
                .pieces
                .into_iter()
                .filter(|it| !it.name.is_empty());
            let pieces = Vec::from_iter(pieces.map(|it| (it.name.to_owned(), it.at, it.fate)));
            (pieces, game.progress.clone(), game.barricades.clone())
        };
        assert_eq!(table(&shown), table(&game), "{}", level.id);
    }
    assert!(choices > 0);
}
