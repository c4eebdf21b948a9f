//! The veteran, the ace and the coach.

use super::*;
use crate::dogfight::ai::coach;
use crate::dogfight::geometry::Template;

const THINKERS: [PilotLevel; 2] = [PilotLevel::Veteran, PilotLevel::Ace];

fn plan(scene: &Scene, level: PilotLevel, seed: u64) -> Vec<DialSetting> {
    ai::plan(level, &scene.game.view(scene[0].side), &mut Dice::new(seed))
}

/// The wins of `level` in Training Sims, with sides swapped each game.
fn wins(level: PilotLevel, opponent: PilotLevel, games: u64) -> usize {
    let won = (0..games).filter(|&seed| {
        let side = Side::BOTH[seed as usize % 2];
        let mut setup = Setup {
            seed,
            seats: seats(opponent, opponent),
            ..Setup::default()
        };
        setup.seats[side] = Seat::Computer(level);
        let mut game = Game::new(training_sim(), setup);
        play_on(&mut game, &mut Events::muted());
        game.outcome().unwrap().winner == Some(side)
    });
    won.count()
}

#[test]
fn both_beat_the_chart() {
    assert!(wins(PilotLevel::Veteran, PilotLevel::Chart, 40) >= 30);
    assert!(wins(PilotLevel::Ace, PilotLevel::Chart, 10) >= 9);
}

#[test]
fn the_ace_beats_the_veteran() {
    assert!(wins(PilotLevel::Ace, PilotLevel::Veteran, 60) > 33);
}

#[test]
fn neither_the_players_dial_nor_the_dice_to_come_change_a_choice() {
    for level in THINKERS {
        let mut scene = Scene::new(&[
            ("rookiepilot", ORIGIN),
            ("academypilot", FAR),
            ("academypilot", (90.0, 280.0, 200.0)),
        ]);
        let sit = Command::Sit {
            side: Side::North,
            seat: Seat::Computer(level),
        };
        scene
            .next_round()
            .game
            .apply(&sit, &mut Events::muted())
            .unwrap();
        play_on(&mut scene.game, &mut Events::muted());
        // Everything that the TIE fighters decide before the X-wing reveals its dial.
        let decided = |(seed, (maneuver, _))| {
            let mut game = scene.game.clone();
            *game.dice_mut() = Dice::new(seed);
            let mut commands = vec![Command::SetDials(vec![DialSetting::new(
                scene.id(0),
                maneuver,
            )])];
            while game.waiting() != Waiting::Step(Some(scene.id(0))) {
                game.apply(commands.last().unwrap(), &mut Events::muted())
                    .unwrap();
                commands.extend(game.automatic());
            }
            commands.split_off(1)
        };
        let dial = scene[0].dial();
        let all: Vec<_> = (0..)
            .zip(dial.legal(scene[0].stress))
            .map(decided)
            .collect();
        assert!(
            all[0]
                .iter()
                .any(|command| matches!(command, Command::Decide(..)))
        );
        assert!(all.iter().all(|commands| *commands == all[0]));
    }
}

#[test]
fn they_avoid_edges_rocks_and_friends() {
    for (level, seed) in THINKERS
        .into_iter()
        .flat_map(|level| (0..4).map(move |seed| (level, seed)))
    {
        let mut scene = Scene::new(&[
            ("rookiepilot", (0.0, EDGE - 200.0, 0.0)),
            ("wedgeantilles", (-90.0, EDGE - 120.0, 270.0)),
            ("academypilot", CORNER),
        ]);
        let dial = plan(scene.rock(0.0, EDGE - 90.0, 15.0), level, seed)[0];
        let flight = scene.battle().flight(&scene[0], dial.maneuver);
        assert!(
            !flight.off_board && flight.keeps_action(),
            "{level:?} {dial:?}"
        );
    }
}

#[test]
fn the_veteran_does_not_count_on_a_bump_to_stay_on_the_board() {
    // A straight 2 would put the enemy in the way of the maneuvers that overshoot the edge.
    for (seed, y) in (0..).zip((0..40_u8).map(|step| 60.0 + 5.0 * f32::from(step))) {
        let scene = Scene::new(&[
            ("rookiepilot", (EDGE - 90.0, 0.0, 45.0)),
            ("academypilot", (EDGE - 22.0, y + 100.0, 180.0)),
        ]);
        let dial = plan(&scene, PilotLevel::Veteran, seed)[0];
        let landing = scene
            .battle()
            .flight(&scene[0], dial.maneuver)
            .template
            .landing();
        assert!(landing.is_on(scene.battle().board()), "{y} {dial:?}");
    }
}

#[test]
fn the_veteran_keeps_room_to_drift_from_an_enemy_with_an_ion_cannon() {
    let [plain, ion] = ["bountyhunter", "bountyhunter ioncannon"].map(|enemy| {
        let is_trapped_by_a_drift = |&seed: &u64| {
            let mut scene = Scene::new(&[
                ("rookiepilot", (0.0, EDGE - 290.0, 0.0)),
                (enemy, (-160.0, EDGE - 45.0, 90.0)),
            ]);
            let landing = |ship: &Ship, maneuver| Template::new(ship.base(), maneuver).landing();
            for maneuver in [
                plan(&scene, PilotLevel::Veteran, seed)[0].maneuver,
                Maneuver::DRIFT,
            ] {
                scene[0].pose = landing(&scene[0], maneuver).pose;
            }
            let dial = scene[0].dial();
            let mut next = dial.legal(scene[0].stress);
            !next.any(|(maneuver, _)| landing(&scene[0], maneuver).is_on(scene.battle().board()))
        };
        (0..30).filter(is_trapped_by_a_drift).count()
    });
    assert!(plain > 0 && ion == 0, "{plain} {ion}");
}

#[test]
fn the_ace_seldom_bumps_its_own_ships() {
    let level = level(include_str!("../../../levels/squadron-match.ron"));
    let (mut moves, mut jams) = (0, 0);
    for seed in 0..8 {
        let seats = seats(PilotLevel::Veteran, PilotLevel::Ace);
        let mut game = new_game(level.clone(), seed, seats);
        let mut events = Events::recording();
        play_on(&mut game, &mut events);
        let is_own = |ship: &ShipId| game.battle()[*ship].side == Side::North;
        for event in events.take() {
            if let Happening::Flew { ship, flight, .. } = event.what
                && is_own(&ship)
            {
                moves += 1;
                jams += usize::from(flight.bumped && flight.touching.iter().all(is_own));
            }
        }
    }
    assert!(moves > 200 && 100 * jams <= 2 * moves, "{jams} of {moves}");
}

#[test]
fn no_guess_at_a_dial_is_given_as_certain() {
    // Every maneuver but one takes the enemy off the board, or nearly.
    let scene = Scene::duel(
        "rookiepilot",
        "academypilot",
        (EDGE - 25.0, EDGE - 80.0, 0.0),
    );
    let expects = plan(&scene, PilotLevel::Ace, 0)[0].thought.unwrap().expects;
    assert!(expects.unwrap().chance.unwrap() < 100);
    let threats = coach::threats(&scene.game.view(Side::South));
    let shown =
        [true, false].map(|holds| crate::table::percent(coach::chance_of_any(&threats, |_| holds)));
    assert_eq!(shown, [">99%", "<1%"]);
}

#[test]
fn they_clear_stress_and_say_so() {
    for level in THINKERS {
        let mut scene = Scene::new(&[
            ("academypilot", (0.0, -400.0, 0.0)),
            ("rookiepilot", (0.0, 400.0, 180.0)),
        ]);
        scene[0].stress = 1;
        let dial = plan(&scene, level, 1)[0];
        assert_eq!(scene[0].difficulty(dial.maneuver), Some(Difficulty::Green));
        let why = rules::why::thought(scene.battle(), &dial.thought.unwrap());
        assert!(
            why.contains("stress") && why.contains("from Rookie Pilot"),
            "{why}"
        );
    }
}

#[test]
fn the_ace_mixes_its_choices() {
    let scene = Scene::duel("rookiepilot", "academypilot", (0.0, 430.0, 180.0));
    let flown: Vec<_> = (0..12)
        .map(|seed| plan(&scene, PilotLevel::Ace, seed)[0].maneuver)
        .collect();
    assert!(
        flown.iter().any(|maneuver| *maneuver != flown[0]),
        "{flown:?}"
    );
}

#[test]
fn the_ace_dodges_an_arc_and_keeps_its_shot() {
    let mut scene = Scene::duel("turrphennir", "rookiepilot", (0.0, 150.0, 150.0));
    scene[1].round.moved = true;
    assert_eq!(scene.arrive(0).targets(1), [0]);
    let Some(Command::Decide(choice, _)) = scene.game.advice(PilotLevel::Ace) else {
        panic!("no decision")
    };
    assert_eq!(
        (scene.choose(choice).targets(0), scene.targets(1)),
        (vec![1], vec![]),
        "{choice:?}"
    );
}

#[test]
fn they_finish_off_a_damaged_ship_before_a_nearer_whole_one() {
    let mut scene = Scene::new(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", (-30.0, 160.0, 0.0)),
        ("academypilot", MID),
    ]);
    scene[2].facedown = 2;
    let finish = Choice::attack(scene.id(2), Arms::Primary);
    for level in THINKERS {
        assert!(
            matches!(scene.turn(0).game.advice(level), Some(Command::Decide(choice, _)) if choice == finish)
        );
    }
}

#[test]
fn the_threat_map_covers_each_enemy_and_follows_the_chart() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", FAR);
    for is_chart in [false, true] {
        let threats = coach::threats(&scene.game.view(Side::South));
        assert_near(threats.iter().map(|threat| threat.chance).sum(), 1.0);
        let fastest = threats
            .iter()
            .find(|threat| threat.maneuver.speed == 5)
            .unwrap();
        assert_pose(fastest.end.pose, (0.0, 60.0, 180.0));
        assert!(if is_chart {
            fastest.chance == 0.2
        } else {
            threats.len() == 16
        });
        scene.chart(1);
    }
}

#[test]
fn the_coach_sets_the_players_dial_beside_the_aces() {
    let scene = Scene::duel("rookiepilot", "academypilot", FAR);
    let advised = plan(&scene, PilotLevel::Ace, 0);
    let other = [DialSetting::new(scene.id(0), Maneuver::new(3, TurnLeft))];
    assert!(
        coach::review(scene.battle(), &advised, &advised)[0]
            .1
            .contains("the same")
    );
    assert!(
        coach::review(scene.battle(), &other, &advised)[0]
            .1
            .contains("you flew a left turn 3")
    );
}

#[test]
fn a_phantom_cloaks_once_it_has_fired() {
    let phantom = "shadowsquadronpilot advancedcloakingdevice";
    let mut scene = Scene::duel(phantom, "rookiepilot", MID);
    scene
        .red(&[Face::Blank; 4])
        .green(&[Face::Blank; 2])
        .attack();
    for level in THINKERS {
        let advice = scene.game.advice(level);
        assert!(
            matches!(advice, Some(Command::Decide(Choice::Act(Action::Cloak), _))),
            "{advice:?}"
        );
    }
}

#[test]
fn a_friends_stress_is_bought_off_to_give_it_an_action() {
    let mut scene = Scene::new(&[
        ("ap5", ORIGIN),
        ("academypilot", (330.0, 200.0, 180.0)),
        ("wedgeantilles", (200.0, 0.0, 0.0)),
    ]);
    scene[2].stress = 1;
    (scene[1].round.moved, scene[2].round.moved) = (true, true);
    scene.arrive(0);
    for wanted in [Choice::Act(Action::Coordinate(scene.id(2))), Choice::Accept] {
        let advice = scene.game.advice(PilotLevel::Veteran);
        assert!(
            matches!(advice, Some(Command::Decide(choice, _)) if choice == wanted),
            "{advice:?}"
        );
        scene.choose(wanted);
    }
}
