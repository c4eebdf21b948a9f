//! The roll-off, deployment, planning and the end of a game.

use super::*;
use crate::dogfight::rules::Misplacement;
use crate::dogfight::state::Whereabouts;

fn people() -> Setup {
    Setup {
        seats: BySide::from_fn(|_| Seat::Person),
        ..Setup::default()
    }
}

fn order(game: &mut Game, command: Command) -> Result<(), Refusal> {
    game.apply(&command, &mut Events::muted())
}

/// Takes a veteran's advice until the game waits as wanted.
fn until(game: &mut Game, is_wanted: fn(Waiting<'_>) -> bool) {
    while !is_wanted(game.waiting()) {
        order(game, game.advice(PilotLevel::Veteran).unwrap()).unwrap();
    }
}

#[test]
fn the_player_flies_the_higher_roller_and_ties_roll_again() {
    for (dice, player) in [([3, 3, 2, 5], Side::North), ([1, 1, 6, 5], Side::South)] {
        let ace = Seat::Computer(PilotLevel::Ace);
        let setup = Setup {
            roll_off: true,
            seats: BySide {
                south: Seat::Person,
                north: ace,
            },
            ..Setup::default()
        };
        let mut game = Game::new(training_sim(), setup);
        game.dice_mut().script(dice);
        order(&mut game, Command::Step).unwrap();
        assert_eq!(
            (
                game.player(),
                game.setup().seats[player.other()],
                game.reveals()
            ),
            (Some(player), ace, 4)
        );
    }
}

#[test]
fn the_cheaper_squad_has_the_initiative_and_the_empire_wins_a_tie() {
    let sides = ["goldsquadronpilot", "rookiepilot", "redsquadronpilot"].map(|south| {
        Scene::duel(south, "tempestsquadronpilot", MID)
            .battle()
            .initiative
    });
    assert_eq!(sides, [Side::South, Side::North, Side::North]);
    assert_eq!(
        Side::BOTH.map(|side| training_sim().squad(side).points()),
        [25, 24]
    );
}

#[test]
fn ships_deploy_in_rising_skill_wholly_inside_their_zone() {
    let mut game = Game::new(training_sim(), people());
    order(&mut game, Command::Step).unwrap();
    let mut deploy = |ship, spot: Spot| {
        order(
            &mut game,
            Command::Deploy {
                ship: ShipId(ship),
                pose: spot.into(),
            },
        )
    };
    assert_eq!(
        deploy(0, (0.0, 50.0 - EDGE, 0.0)),
        Err(Refusal::NotNext("Academy Pilot 1".into()))
    );
    assert_eq!(
        deploy(2, (0.0, EDGE - 81.0, 180.0)),
        Err(Misplacement::OutsideZone.into())
    );
    assert_eq!(
        deploy(2, (0.0, EDGE - 25.0, 45.0)),
        Err(Misplacement::OffBoard.into())
    );
    assert_eq!(
        deploy(2, (0.0, f32::NAN, 0.0)),
        Err(Misplacement::OffBoard.into())
    );
    assert_eq!(deploy(2, (0.0, EDGE - 80.0, 90.0)), Ok(()));
    assert_eq!(
        deploy(1, (39.0, EDGE - 80.0, 0.0)),
        Err(Misplacement::OnShip.into())
    );
}

#[test]
fn an_angled_large_base_may_stick_out_if_it_spans_the_zone() {
    let scene = Scene::new(&[("hansolo", ORIGIN)]);
    let flush = scene
        .battle()
        .kept_in_zone(&scene[0], (0.0, 0.0, 45.0).into());
    assert_pose(flush, (0.0, 56.57 - EDGE, 45.0));
    assert_eq!(scene.battle().check_deployment(&scene[0], flush), Ok(()));
    let further = flush.moved_to(flush.at() + Vector::Y * 2.0);
    assert_eq!(
        scene.battle().check_deployment(&scene[0], further),
        Err(Misplacement::OutsideZone)
    );
}

#[test]
fn a_ship_with_no_room_to_deploy_flies_in() {
    let squads = BySide {
        south: None,
        north: Some(squad(Faction::Imperial, &["bountyhunter"; 13])),
    };
    let mut game = Game::new(
        training_sim(),
        Setup {
            squads,
            max_rounds: Some(3),
            ..Setup::default()
        },
    );
    while game.round() == 0 {
        let command = game.automatic().unwrap();
        order(&mut game, command).unwrap();
    }
    assert!(
        game.battle()
            .ships
            .iter()
            .any(|ship| ship.whereabouts == Whereabouts::Away)
    );
    play_on(&mut game, &mut Events::muted());
    assert!(game.is_over());
}

#[test]
fn every_ship_needs_one_dial_that_it_can_fly() {
    let mut game = Game::new(training_sim(), people());
    until(&mut game, |waiting| waiting == Waiting::Dials(Side::South));
    game.battle_mut()[ShipId(0)].stress = 1;
    let dial = |ship, speed, bearing| DialSetting::new(ShipId(ship), Maneuver::new(speed, bearing));
    for (dials, refusal) in [
        (vec![], "Rookie Pilot needs a dial"),
        (
            vec![dial(0, 1, TurnLeft)],
            "Rookie Pilot has no left turn 1 on its dial",
        ),
        (
            vec![dial(0, 4, Koiogran)],
            "Rookie Pilot is stressed, so it cannot fly a red Koiogran turn 4",
        ),
        (
            vec![dial(0, 2, Straight), dial(1, 2, Straight)],
            "each ship that is planning takes one dial, and no other ship takes any",
        ),
    ] {
        assert_eq!(
            order(&mut game, Command::SetDials(dials))
                .unwrap_err()
                .to_string(),
            refusal
        );
    }
    order(&mut game, Command::SetDials(vec![dial(0, 2, Straight)])).unwrap();
    assert_eq!(game.own_dial(ShipId(0)), Some(&dial(0, 2, Straight)));
}

#[test]
fn an_owner_orders_ships_of_equal_skill() {
    let mut game = Game::new(training_sim(), people());
    until(&mut game, |waiting| matches!(waiting, Waiting::Choice(_)));
    order(&mut game, Command::Choose(Choice::Ship(ShipId(2)))).unwrap();
    assert_eq!(game.waiting(), Waiting::Step(Some(ShipId(2))));
}

#[test]
fn a_game_cut_off_is_a_draw_and_one_resigned_is_lost() {
    let mut game = Game::new(
        training_sim(),
        Setup {
            max_rounds: Some(1),
            ..Setup::default()
        },
    );
    let mut resigned = game.clone();
    play_on(&mut game, &mut Events::muted());
    assert_eq!(
        game.outcome(),
        Some(Outcome {
            winner: None,
            rounds: 1,
            reason: Ending::RoundCap
        })
    );
    assert_eq!(order(&mut game, Command::Step), Err(Refusal::Over));
    order(&mut resigned, Command::Resign(Side::South)).unwrap();
    assert_eq!(resigned.outcome().unwrap().winner, Some(Side::North));
}

#[test]
fn asteroids_are_off_unless_asked_for() {
    let rocks = [false, true].map(|asteroids| {
        let options = Options {
            asteroids,
            ..Options::default()
        };
        Game::new(
            training_sim(),
            Setup {
                options,
                ..Setup::default()
            },
        )
        .battle()
        .asteroids
        .len()
    });
    assert_eq!(rocks, [0, 6]);
}

#[test]
fn a_faulty_level_is_refused_by_field_and_cause() {
    fn rock(file: &mut LevelFile, outline: &[(f32, f32)]) {
        file.asteroids
            .push(level::AsteroidEntry::new(outline.to_vec()));
    }
    let cases: [(fn(&mut LevelFile), &str); 11] = [
        (
            |file| file.format = 3,
            "format: format 3 is from a newer release",
        ),
        (
            |file| file.board.0 = f32::NAN,
            "NaN is not from 600 to 3000 mm",
        ),
        (
            |file| file.deployment = 500.0,
            "deployment: the two zones overlap",
        ),
        (
            |file| file.points = 24,
            "rebel: 25 points is over the limit of 24",
        ),
        (
            |file| file.south.clear(),
            "rebel: a squad has 1 to 16 ships",
        ),
        (
            |file| file.north[1].pilot = "acadmy".into(),
            "imperial[1].pilot: there is no pilot \"acadmy\"; did you mean \"academypilot\"?",
        ),
        (|file| rock(file, &[(0.0, 0.0)]), "3 to 64 corners"),
        (
            |file| rock(file, &[(0.0, 0.0), (f32::INFINITY, 0.0), (0.0, 9.0)]),
            "infinite",
        ),
        (
            |file| rock(file, &[(0.0, 0.0), (40.0, 40.0), (40.0, 0.0), (0.0, 40.0)]),
            "crosses itself",
        ),
        (
            |file| rock(file, &[(0.0, 0.0), (40.0, 0.0), (0.0, 400.0)]),
            "deployment zone",
        ),
        (
            |file| rock(file, &[(0.0, 0.0), (900.0, 0.0), (0.0, 40.0)]),
            "not wholly on the board",
        ),
    ];
    for (spoil, cause) in cases {
        let mut file = training_sim().file().clone();
        spoil(&mut file);
        let problems = Level::new(file).unwrap_err();
        assert!(problems[0].to_string().contains(cause), "{problems:?}");
    }
    assert_eq!(LevelFile::default().problems(), []);
}

#[test]
fn the_computers_deployment_cannot_be_undone() {
    let seats = BySide {
        south: Seat::CHART,
        north: Seat::Person,
    };
    let mut game = Game::new(
        training_sim(),
        Setup {
            seats,
            ..Setup::default()
        },
    );
    until(&mut game, |waiting| waiting == Waiting::Deploy(ShipId(0)));
    assert_eq!(game.reveals(), 0);
    until(&mut game, |waiting| waiting == Waiting::Step(None));
    assert_eq!(game.reveals(), 1);
}

#[test]
fn two_hundred_rounds_without_damage_are_a_draw() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    scene.combat()[0].shields = 1;
    for _ in 0..200 {
        assert_eq!(scene.combat().game.outcome(), None);
    }
    assert_eq!(
        scene.combat().game.outcome().unwrap().reason,
        Ending::Stalemate
    );
}

#[test]
fn asteroids_that_overlap_are_a_warning() {
    use crate::dogfight::level::AsteroidEntry;
    let problems = |gap: f32| {
        let rock = |x: f32| AsteroidEntry::new(vec![(x, 0.0), (x + 60.0, 0.0), (x, 60.0)]);
        let file = crate::dogfight::LevelFile {
            asteroids: vec![rock(0.0), rock(gap)],
            ..Default::default()
        };
        file.problems()
    };
    assert_eq!(problems(70.0), []);
    assert!(matches!(&problems(30.0)[..], [overlap] if !overlap.is_error()));
}
