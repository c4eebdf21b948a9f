use super::*;
use crate::app::board;
use crate::app::dogfight::animation::flight::LaidTemplate;
use crate::app::dogfight::starships::Starship;
use crate::app::play::testing::{self, before_step, run_alone, session, training_sim};
use crate::dogfight::{Event, PilotLevel};

fn app_before(stage: Stage, wanted: fn(&Happening) -> bool) -> App {
    let wanted = |event: &Event| wanted(&event.what);
    let (game, _) = before_step(training_sim(PilotLevel::Chart), stage, wanted);
    testing::app(game, plugin)
}

fn is_flight(what: &Happening) -> bool {
    matches!(what, Happening::Flew { .. })
}

fn templates(app: &mut App) -> usize {
    let mut query = app.world_mut().query::<&LaidTemplate>();
    query.iter(app.world()).count()
}

fn ships(app: &mut App) -> Vec<(Starship, Transform)> {
    let mut query = app.world_mut().query::<(&Starship, &Transform)>();
    let all = query.iter(app.world());
    let mut ships = Vec::from_iter(all.map(|(ship, transform)| (ship.clone(), *transform)));
    ships.sort_by_key(|(ship, _)| ship.id);
    ships
}

fn places(app: &mut App) -> Vec<Transform> {
    Vec::from_iter(ships(app).into_iter().map(|(_, transform)| transform))
}

#[track_caller]
fn assert_table_matches_game(app: &mut App) {
    let ships = ships(app);
    let battle = session::<Game>(app).game().battle();
    assert_eq!(ships.len(), battle.ships.len());
    for ship in battle.flying() {
        let (shown, transform) = &ships[ship.id.index()];
        let due = board::placed(ship.pose.at(), ship.pose.heading(), transform.translation.z);
        assert!(transform.translation.distance(due.translation) < 0.01);
        assert!(transform.rotation.angle_between(due.rotation) < 0.01);
        assert_eq!(shown.hull, ship.hull());
    }
}

#[test]
fn fly_template_lays_a_template_and_flies_the_ship_to_its_end() {
    let mut app = app_before(Stage::Maneuvers, is_flight);
    let before = places(&mut app);
    run_alone::<Game, _>(&mut app, fly_template);
    assert!(templates(&mut app) > 0);
    assert_ne!(places(&mut app), before);
    assert_table_matches_game(&mut app);
}

#[test]
fn play_other_steps_damages_a_ship() {
    let mut app = app_before(Stage::Other, |what| {
        matches!(what, Happening::Damaged { .. })
    });
    let hull = |app: &mut App| ships(app).iter().map(|(ship, _)| ship.hull).sum::<u8>();
    let before = hull(&mut app);
    run_alone::<Game, _>(&mut app, play_other_steps);
    assert!(hull(&mut app) < before);
    assert_table_matches_game(&mut app);
}

#[test]
fn play_other_steps_leaves_a_maneuver_alone() {
    let mut app = app_before(Stage::Maneuvers, is_flight);
    run_alone::<Game, _>(&mut app, play_other_steps);
    assert!(session::<Game>(&app).history().steps().is_empty());
    assert_eq!(templates(&mut app), 0);
}

#[test]
fn together_the_systems_play_a_whole_game() {
    let mut app = testing::app(training_sim(PilotLevel::Chart), plugin);
    testing::run_until::<Game>(&mut app, |session| session.is_finished());
    assert!(templates(&mut app) > 0);
    assert_table_matches_game(&mut app);
}
