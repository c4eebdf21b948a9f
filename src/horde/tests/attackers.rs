//! The attacker's commands are checked like the defender's, whoever gives them.

use super::*;
use crate::horde::formation::{Obstruction, Stride};
use crate::horde::terrain::Edge;

/// The first unit of a wave-table cell is due from the north, at a squad in the middle.
fn arriving(level: &Arc<Level>, worth: u8, row: u8) -> Scene {
    let mut scene = Scene::on(level, Attacker, Phase::Movement);
    scene.file(Defender, "1 tactical", 0.0, 0.0);
    let reserve = Reserve {
        pick: WavePick { worth, row },
        place: 0,
        edge: Edge::North,
        ahead: 0,
    };
    scene.play(&[], |game, events| {
        rules::arrivals::line_up(game, vec![reserve], events)
    });
    scene
}

fn entry(scene: &Scene) -> Entry {
    match scene.game.unexplained() {
        Some(Command::Enter(entry)) => entry,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_unit_enters_whole_from_its_own_edge_within_its_move() {
    let scene = arriving(&BARE, 1, 2);
    let refusal = |change: fn(&mut Entry)| {
        let mut entry = entry(&scene);
        change(&mut entry);
        scene.game.check(&Command::Enter(entry)).err()
    };
    assert_eq!(refusal(|_| ()), None);
    assert_eq!(
        refusal(|entry| entry.strides.truncate(3)),
        Some(Refusal::NoRoom)
    );
    assert_eq!(refusal(|entry| entry.allowance = 12), Some(Refusal::Unable));
    assert_eq!(
        refusal(|entry| entry.strides[0].path.clear()),
        Some(Refusal::NotFromEdge)
    );
    assert_eq!(
        refusal(|entry| entry.strides[0].path[0].at.y = 20.0),
        Some(Refusal::NotFromEdge)
    );
    assert_eq!(
        refusal(|entry| entry.bombs = Some(UnitId(0))),
        Some(Refusal::NoWeapon)
    );
    assert!(matches!(
        refusal(|entry| entry.strides[0].path[1].at.y = 10.0),
        Some(Refusal::Obstructed(Obstruction::TooFar { .. }))
    ));
}

#[test]
fn only_a_unit_that_lies_hidden_appears_and_a_dormant_one_only_in_terrain() {
    let appear = |worth, row, x| {
        let game = arriving(&MISSION, worth, row).game;
        game.check(&Command::Appear(vec![spot(x, 3.0, 0)]))
    };
    assert_eq!(appear(1, 2, 3.0), Err(Refusal::Unable));
    assert_eq!(appear(3, 3, 3.0), Ok(()));
    assert_eq!(appear(3, 3, 8.0), Err(Refusal::Nowhere));
}

#[test]
fn a_unit_waits_only_once_every_edge_is_full() {
    let mut scene = arriving(&BARE, 1, 2);
    for _ in Edge::ALL {
        assert_eq!(scene.game.check(&Command::HoldBack), Err(Refusal::NotNow));
        scene.command(Command::EdgeFull, &[]);
    }
    scene.command(Command::HoldBack, &[]);
    assert_eq!(scene.game.reserves.waiting.len(), 1);
}

#[test]
fn the_wave_is_called_once_and_cannot_be_left_out() {
    let (mut scene, ..) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 termagant", 9.0);
    assert_eq!(scene.game.check(&Command::Done), Err(Refusal::WaveUncalled));
    scene.play(&[], |game, events| {
        rules::arrivals::line_up(game, Vec::new(), events)
    });
    assert_eq!(scene.game.check(&Command::CallWave), Err(Refusal::NotNow));
    assert_eq!(scene.game.check(&Command::Done), Ok(()));
}

#[test]
fn a_brood_is_no_larger_than_its_roll_and_stays_by_its_mother() {
    let (mut scene, _, unit) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 tervigon", 10.0);
    scene.command(Command::GiveBirth { unit }, &[1, 1, 1]);
    let row = |from: f32, count: u8| {
        let spots = (0..count).map(|place| spot(from + 1.1 * f32::from(place), 12.0, 0));
        scene.game.check(&Command::Appear(spots.collect()))
    };
    assert_eq!(
        [row(4.0, 3), row(4.0, 4), row(9.0, 3)],
        [Ok(()), Err(Refusal::NoRoom), Err(Refusal::Nowhere)]
    );
}

#[test]
fn a_move_keeps_its_unit_in_one_chain_and_bombs_only_what_it_passes_over() {
    let fly = |roster, kind, x: f32, y: f32| {
        let (scene, squad, unit) =
            Scene::facing(Attacker, Phase::Movement, "1 tactical", roster, 2.0);
        let model = scene.first(unit);
        let path = [scene.game[model].spot, spot(x, y, 0)]
            .into_iter()
            .collect();
        let (strides, bombs) = (
            vec![Stride { model, path }],
            (kind == MoveKind::Glide).then_some(squad),
        );
        scene.game.check(&Command::Move(Move {
            unit,
            kind,
            strides,
            bombs,
        }))
    };
    assert!(matches!(
        fly("2 termagant", MoveKind::Move, 5.0, 2.5),
        Err(Refusal::Incoherent { .. })
    ));
    assert_eq!(fly("1 harpy", MoveKind::Glide, 0.0, -5.0), Ok(()));
    assert_eq!(
        fly("1 harpy", MoveKind::Glide, 0.0, 9.0),
        Err(Refusal::NotFlownOver)
    );
}

#[test]
fn a_reason_must_name_what_is_in_the_game() {
    let (scene, _, unit) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 termagant", 9.0);
    let because = |target| {
        let (why, route) = (String::new(), Vec::new());
        let reason = Reason::Order {
            unit,
            rule: OrderRule::Wait,
            target,
            why,
            route,
        };
        scene.game.check(&Command::Because(
            Command::Pass { unit }.into(),
            reason.into(),
        ))
    };
    assert_eq!(
        [because(None), because(Some(ModelId(9)))],
        [Ok(()), Err(Refusal::Unknown)]
    );
}

#[test]
fn reasons_change_nothing_in_the_game() {
    let setup = Setup {
        defender: Seat::Tactician,
        start_round: 5,
        ..Setup::default()
    };
    let mut game = Game::new(MISSION.clone(), setup);
    let mut explained = 0;
    while let Some(command) = game.automatic() {
        assert_eq!(game.unexplained().as_ref(), Some(command.bare()));
        explained += u32::from(command != *command.bare());
        game.apply(&command, &mut Events::muted()).unwrap();
    }
    assert!(explained > 20);
}
