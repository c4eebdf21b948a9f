//! Hills, plateaus, barricades, water, roads and dangerous ground.

use super::*;
use crate::horde::rules::{assault, cover, movement};

const PLATEAU: &str = "(kind: Plateau, at: (0, 0), shape: Rectangle(8, 8), height: 2)";
const HAZARD: &str = "(kind: Hazard, at: (0, 3), shape: Rectangle(20, 2))";

/// Where a Marine gets to, and whether the move must be rolled for.
fn walk(pieces: &str, from: f32, to: f32) -> (f32, bool) {
    let mut scene = Scene::on(&table_with(pieces), Defender, Phase::Movement);
    let squad = scene.put(Defender, "1 tactical", &[spot(0.0, from, 0)]);
    let plan =
        movement::plan_move(&scene.game, scene.first(squad), spot(0.0, to, 0), true).unwrap();
    (
        (plan.strides[0].end().at.y * 10.0).round() / 10.0,
        plan.needs_roll,
    )
}

/// Whether a Marine sees a Termagant, and the Termagant's cover.
fn look(pieces: &str, from: f32, to: f32) -> (bool, u8) {
    let mut scene = Scene::on(&table_with(pieces), Defender, Phase::Shooting);
    let squad = scene.put(Defender, "1 tactical", &[spot(0.0, from, 0)]);
    let brood = scene.put(Attacker, "1 termagant", &[spot(0.0, to, 0)]);
    let (marine, gaunt) = (scene.first(squad), scene.first(brood));
    let origin = Origin::Firers([marine].into_iter().collect());
    (
        cover::sees(&scene.game, marine, gaunt),
        cover::cover_save(&scene.game, gaunt, &origin, false, 7),
    )
}

#[test]
fn a_hill_is_open_ground_whose_height_is_paid_for() {
    let hill = "(kind: Hill, at: (0, 0), shape: Rectangle(10, 10))";
    let terrain = &table_with(hill).terrain;
    assert_eq!(
        [5.5, 4.5, 3.5, 2.5, 0.0].map(|y| terrain.elevation(spot(0.0, y, 0))),
        [0.0, 0.5, 1.0, 1.5, 2.0]
    );
    assert_eq!(walk(hill, 5.5, -9.0), (1.5, false));
    assert_eq!(
        terrain.path_length(&[spot(0.0, 6.0, 0), spot(0.0, -6.0, 0)]),
        16.0
    );
    assert!(!look(hill, 8.0, -8.0).0);
    assert_eq!(look(hill, 1.5, 12.0), (true, 7));
}

#[test]
fn a_cliff_is_difficult_to_climb_and_has_dead_ground_at_its_foot() {
    assert_eq!(walk(PLATEAU, 6.0, -9.0), (2.0, true));
    assert_eq!(walk(PLATEAU, 3.0, -3.0), (-3.0, false));
    let (short_of_it, _) = walk(PLATEAU, 9.0, -9.0);
    assert!((4.0..4.2).contains(&short_of_it), "{short_of_it}");
    assert_eq!(
        [look(PLATEAU, 0.0, 5.0).0, look(PLATEAU, 3.6, 5.0).0],
        [false, true]
    );
}

#[test]
fn range_and_charges_count_the_height_of_the_ground() {
    let mut scene = Scene::on(&table_with(PLATEAU), Attacker, Phase::Assault);
    let squad = scene.put(Defender, "1 tactical", &[spot(0.0, 3.0, 0)]);
    let radius = scene.game[scene.first(squad)].radius;
    let brood = scene.put(
        Attacker,
        "1 hormagaunt",
        &[spot(0.0, 7.8 + 2.0 * radius, 0)],
    );
    assert!((scene.game.distance(squad, brood) - 5.2).abs() < 1e-3);
    let roll = assault::can_charge(&scene.game, brood, squad).unwrap();
    assert_eq!((roll.needs, roll.through_terrain), (7, true));
}

#[test]
fn a_piece_stands_on_the_ground_at_its_centre() {
    let level = table_with(&format!(
        "{PLATEAU}, (kind: Ruin, at: (0, 0), shape: Rectangle(4, 4), floors: 2)"
    ));
    assert_eq!(
        [0, 1].map(|floor| level.terrain.elevation(spot(0.0, 0.0, floor))),
        [2.0, 5.0]
    );
}

#[test]
fn a_barricade_shelters_those_behind_it_and_is_climbed_as_difficult_terrain() {
    let barricade = "(kind: Barricade, at: (0, 0), shape: Rectangle(8, 0.4))";
    assert_eq!(
        [look(barricade, -9.0, 0.8), look(barricade, -0.8, 9.0)],
        [(true, 4), (true, 7)]
    );
    assert_eq!(walk(barricade, -2.0, 2.0), (2.0, true));
}

#[test]
fn water_is_difficult_gives_no_cover_and_a_road_bridges_it() {
    let river = "(kind: Water, at: (0, 3), shape: Rectangle(20, 2))";
    let road = |x: f32| format!("{river}, (kind: Road, at: ({x}, 0), shape: Rectangle(3, 20))");
    assert_eq!(
        (walk(river, 0.0, 5.0), look(river, -5.0, 3.0)),
        ((5.0, true), (true, 7))
    );
    assert_eq!(
        [walk(&road(0.0), 0.0, 5.0).1, walk(&road(4.0), 0.0, 5.0).1],
        [false, true]
    );
}

/// A unit south of the hazard, which has rolled a full move.
fn by_the_hazard(roster: &str) -> (Scene, UnitId, Command) {
    let mut scene = Scene::on(&table_with(HAZARD), Defender, Phase::Movement);
    scene.put(Attacker, "1 termagant", &[spot(20.0, 20.0, 0)]);
    let unit = scene.put(Defender, roster, &[spot(0.0, 0.0, 0), spot(1.5, 0.0, 0)]);
    (scene.unit(unit).turn.terrain_roll, scene.game.stage) = (Some(6), Stage::Orders);
    let across = Command::MoveSquad {
        grabbed: scene.first(unit),
        to: spot(0.0, 5.0, 0),
    };
    (scene, unit, across)
}

#[test]
fn each_model_tests_for_dangerous_ground_once_its_move_is_final() {
    let (mut scene, unit, across) = by_the_hazard("2 tactical");
    scene.command(across.clone(), &[]);
    scene.command(across, &[]);
    scene.command(Command::Pass { unit }, &[1, 2, 2]);
    assert_eq!(
        (scene.needed(Purpose::Dangerous), scene.size(unit)),
        (vec![2], 1)
    );
}

#[test]
fn a_move_that_is_taken_back_risks_nothing() {
    let (mut scene, unit, across) = by_the_hazard("2 tactical");
    scene.command(across, &[]);
    scene.command(Command::TakeBack, &[]);
    scene.command(Command::Pass { unit }, &[]);
}

#[test]
fn dangerous_ground_immobilises_a_walker_and_spares_those_that_move_through_cover() {
    let (mut scene, unit, across) = by_the_hazard("1 dreadnought");
    scene.command(across, &[]);
    scene.command(Command::Pass { unit }, &[1]);
    assert!(scene.game[unit].immobilised);
    let (mut scene, unit, across) = by_the_hazard("2 scout");
    scene.command(across, &[]);
    scene.command(Command::Pass { unit }, &[]);
}
