//! The bid, obstacles placed in turn, and the score at the round limit.

use super::*;

fn opened(options: Options, south: &[&str], north: &[&str]) -> Game {
    let setup = Setup {
        seats: BySide::from_fn(|_| Seat::Person),
        squads: BySide {
            south: Some(squad(Faction::Rebel, south)),
            north: Some(squad(Faction::Imperial, north)),
        },
        options,
        ..Setup::default()
    };
    let mut game = Game::new(training_sim(), setup);
    order(&mut game, Command::Step).unwrap();
    game
}

fn order(game: &mut Game, command: Command) -> Result<(), Refusal> {
    game.apply(&command, &mut Events::muted())
}

/// The outcome of a game of two rounds, with the ships harmed as `harm` says.
fn scored(south: &[&str], north: &[&str], harm: impl Fn(&mut Game)) -> (Outcome, [u32; 2]) {
    let options = Options {
        round_limit: Some(2),
        ..Options::default()
    };
    let mut game = opened(options, south, north);
    harm(&mut game);
    for round in 1..=2 {
        assert_eq!(game.outcome(), None);
        game.battle_mut().round = round;
        game.stage_combat(&mut Events::muted());
    }
    let points = Side::BOTH.map(|side| game.battle().score(side));
    (game.outcome().unwrap(), points)
}

#[test]
fn the_cheaper_squad_says_who_has_the_initiative() {
    for (answer, holder) in [(Choice::Accept, Side::South), (Choice::Pass, Side::North)] {
        let options = Options {
            bid: true,
            ..Options::default()
        };
        let mut game = opened(options, &["rookiepilot"], &["darthvader"]);
        assert_eq!(game.deciding_side(), Some(Side::South));
        order(&mut game, Command::Choose(answer)).unwrap();
        assert_eq!(game.battle().initiative, holder);
    }
}

#[test]
fn six_obstacles_are_placed_in_turn_and_then_an_edge_is_picked() {
    let options = Options {
        place_obstacles: true,
        ..Options::default()
    };
    let mut game = opened(options, &["rookiepilot"], &["academypilot"]);
    let place = |game: &mut Game, x: f32, y: f32| {
        let (token, pose) = (game.battle().unplaced[0], (x, y, 0.0).into());
        order(game, Command::Place { token, pose })
    };
    assert_eq!(place(&mut game, 260.0, 0.0), Err(Crowding::Edge.into()));
    for y in [-200.0, 200.0] {
        for x in [-200.0, 0.0, 200.0] {
            let turn = [Side::North, Side::South][game.battle().asteroids.len() % 2];
            assert_eq!(game.waiting(), Waiting::Obstacle(turn));
            place(&mut game, x, y).unwrap();
            if game.battle().asteroids.len() == 1 {
                let crowded = place(&mut game, x + 100.0, y);
                assert_eq!(crowded, Err(Crowding::Neighbour.into()));
            }
        }
    }
    assert_eq!(game.deciding_side(), Some(Side::South));
    assert!(matches!(
        game.advice(PilotLevel::Chart),
        Some(Command::Decide(Choice::Number(_), _))
    ));
    // The first obstacle lies in the south-west, and the west edge comes to the south.
    order(&mut game, Command::Choose(Choice::Number(3))).unwrap();
    let first = game.battle().asteroids[0].centre();
    assert!(first.x > 150.0 && first.y < -150.0, "{first}");
    assert!(matches!(game.waiting(), Waiting::Deploy(_)));
}

#[test]
fn a_lost_ship_scores_its_cost_and_a_large_one_at_half_strength_half() {
    let south = ["rookiepilot r2d2", "rookiepilot", "rookiepilot"];
    for (facedown, half) in [(0, 0), (1, 16)] {
        let (outcome, points) = scored(&south, &["bountyhunter"], |game| {
            let ships = &mut game.battle_mut().ships;
            ships[0].whereabouts = Whereabouts::Gone;
            (ships[1].shields, ships[1].facedown) = (0, 2);
            (ships[3].shields, ships[3].facedown) = (0, facedown);
        });
        assert_eq!(points, [half, 25]);
        assert_eq!(
            (outcome.winner, outcome.reason, outcome.rounds),
            (Some(Side::North), Ending::Points, 2)
        );
    }
}

#[test]
fn a_tie_goes_to_final_salvos_until_one_side_has_more_hits() {
    let (outcome, points) = scored(&["rookiepilot"], &["academypilot"], |game| {
        let (hit, blank) = (1, 8);
        game.dice_mut().script([hit, blank, blank, hit, blank]);
        game.dice_mut().script([hit, blank, blank, hit, hit]);
    });
    assert_eq!((points, outcome.winner), ([0, 0], Some(Side::North)));
}
