use std::collections::{HashMap, HashSet};

use super::*;
use crate::app::board::{self, Effect, Glide, Viewport};
use crate::app::horde::beats::Kind;
use crate::app::horde::miniatures::Miniature;
use crate::app::play::testing::{self, before_step, last_stand, run_alone, session};
use crate::horde::Side;
use crate::horde::{ModelId, Phase, Seat, Setup};
use crate::table::{Rules, Vector};

/// An app whose next step is of this kind and tells a wanted event, and that step's events.
fn app_before(stage: Stage, wanted: impl Fn(&Event) -> bool) -> (App, Vec<Event>) {
    let (game, events) = before_step(last_stand(Seat::Hold, 6), stage, wanted);
    (testing::app(game, plugin), events)
}

fn moves(wanted: MoveKind) -> impl Fn(&Event) -> bool {
    move |event| matches!(event, Event::Moved { kind, .. } if *kind == wanted)
}

fn shown(app: &mut App) -> HashMap<ModelId, Vector> {
    let mut query = app.world_mut().query::<(&Miniature, &Transform)>();
    let all = query.iter(app.world());
    all.map(|(miniature, transform)| (miniature.id, board::position(transform)))
        .collect()
}

#[track_caller]
fn assert_table_matches_game(app: &mut App) {
    let shown = shown(app);
    let game = session::<Game>(app).game();
    assert_eq!(shown.len(), game.models().count());
    for model in game.models() {
        let (at, due) = (shown[&model.id], model.spot.at);
        assert!(at.distance(due) < 1e-3, "{at} is not {due}");
    }
}

#[test]
fn spawn_broods_gives_each_arrival_an_entity_and_walks_it_on() {
    let (mut app, _) = app_before(Stage::Spawning, moves(MoveKind::Enter));
    let before = shown(&mut app).len();
    run_alone::<Game, _>(&mut app, spawn_broods);
    assert!(shown(&mut app).len() > before);
    assert_table_matches_game(&mut app);
}

#[test]
fn advance_to_nearest_brings_a_brood_nearer_its_target() {
    let (mut app, events) = app_before(Stage::Advance, moves(MoveKind::Move));
    let order = events.iter().find_map(|event| match event {
        Event::Order { unit, target, .. } => Some((*unit, (*target)?)),
        _ => None,
    });
    let (brood, target) = order.unwrap();
    let gap = |app: &mut App| {
        let shown = shown(app);
        let members = session::<Game>(app).game().members(brood);
        let gaps = members.map(|model| shown[&model.id].distance(shown[&target]));
        gaps.fold(f32::INFINITY, f32::min)
    };
    let before = gap(&mut app);
    run_alone::<Game, _>(&mut app, advance_to_nearest);
    assert!(gap(&mut app) < before);
    assert_table_matches_game(&mut app);
}

#[test]
fn seek_cover_walks_a_brood_to_its_cover() {
    let (mut app, _) = app_before(Stage::CoverSeeking, moves(MoveKind::Move));
    let before = shown(&mut app);
    run_alone::<Game, _>(&mut app, seek_cover);
    assert_ne!(shown(&mut app), before);
    assert_table_matches_game(&mut app);
}

#[test]
fn play_other_steps_takes_casualties_off_and_leaves_their_stains() {
    let (mut app, _) = app_before(Stage::Other, |event| {
        matches!(event, Event::Casualty { .. })
    });
    let before = shown(&mut app).len();
    run_alone::<Game, _>(&mut app, play_other_steps);
    assert!(shown(&mut app).len() < before);
    assert_table_matches_game(&mut app);
    let mut effects = app.world_mut().query::<&Effect>();
    assert!(effects.iter(app.world()).next().is_some());
}

#[test]
fn no_system_takes_a_command_of_another_kind() {
    let (mut app, _) = app_before(Stage::CoverSeeking, moves(MoveKind::Move));
    let before = shown(&mut app);
    run_alone::<Game, _>(&mut app, spawn_broods);
    run_alone::<Game, _>(&mut app, advance_to_nearest);
    run_alone::<Game, _>(&mut app, play_other_steps);
    assert!(session::<Game>(&app).history().steps().is_empty());
    assert_eq!(shown(&mut app), before);
}

#[test]
fn together_the_systems_play_a_whole_game() {
    let mut app = testing::app(last_stand(Seat::Hold, 6), plugin);
    testing::run_until::<Game>(&mut app, |session| session.is_finished());
    assert!(session::<Game>(&app).game().round() > 6);
    assert_table_matches_game(&mut app);
}

#[test]
fn the_swarms_turns_keep_to_their_budget() {
    let games = [Seat::Hold, Seat::Tactician]
        .into_iter()
        .flat_map(|defender| {
            (1..=3).map(move |seed| {
                let level = last_stand(defender, 1).level().clone();
                Game::new(
                    level,
                    Setup {
                        seed,
                        defender,
                        ..default()
                    },
                )
            })
        });
    let turns = games.flat_map(|game| time_the_swarm(game).into_iter().take(8));
    let mut seconds = Vec::from_iter(turns.map(|(_, seconds)| seconds));
    seconds.sort_by(f32::total_cmp);
    let (median, longest) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
    println!("{seconds:.1?}");
    assert!(
        seconds[0] > 1.0 && median <= 8.0 && longest <= 15.0,
        "{seconds:?}"
    );
}

#[test]
fn broods_that_only_advance_move_together() {
    let mut app = testing::app(last_stand(Seat::Hold, 6), plugin);
    let mut most = 0;
    while session::<Game>(&app).game().round() < 8 && !session::<Game>(&app).is_finished() {
        testing::run_until::<Game>(&mut app, |_| true);
        let mut gliding = app.world_mut().query_filtered::<&Miniature, With<Glide>>();
        let broods = gliding
            .iter(app.world())
            .filter(|model| model.side == Side::Attacker);
        let broods = HashSet::<_>::from_iter(broods.map(|model| model.unit));
        if session::<Game>(&app).game().phase() == Phase::Movement {
            most = most.max(broods.len());
        }
    }
    assert!(most >= 3, "{most}");
}

#[test]
fn every_beats_models_are_in_view_while_it_plays() {
    let mut app = testing::app(last_stand(Seat::Tactician, 5), plugin);
    app.world_mut()
        .resource_mut::<Viewport>()
        .reset(Vector::splat(48.0));
    let (mut kinds, mut seen) = (Vec::new(), 0);
    while !session::<Game>(&app).is_finished() {
        testing::run_until::<Game>(&mut app, |_| true);
        let mut models = app.world_mut().query::<(&Miniature, &Transform)>();
        let (director, viewport) = (
            app.world().resource::<Director>(),
            app.world().resource::<Viewport>(),
        );
        if director.is_leading_in() || session::<Game>(&app).is_still() {
            continue;
        }
        kinds.push(director.beat.kind);
        for (_, at) in models
            .iter(app.world())
            .filter(|(model, _)| director.features(model))
        {
            let at = board::position(at);
            assert!(
                viewport.shows(at, 0.0) || at.abs().max_element() > 24.0,
                "{:?}",
                director.beat
            );
            seen += 1;
        }
    }
    assert!(seen > 1000);
    for kind in [
        Kind::Wave,
        Kind::March,
        Kind::Volley,
        Kind::Charge,
        Kind::Fight,
        Kind::Fall,
    ] {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}
