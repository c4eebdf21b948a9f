use super::*;
use crate::horde::terrain::{Piece, Shape};

#[test]
fn the_mission_has_22_marines_worth_665_points() {
    let level = Level::last_stand();
    let models = || level.force.iter().flat_map(|unit| &unit.models);
    assert_eq!(models().count(), 22);
    assert_eq!(
        models().map(|&id| level.catalogue[id].points).sum::<u16>(),
        665
    );
}

#[test]
fn each_cell_of_the_wave_table_has_the_missions_models_and_points() {
    let level = Level::last_stand();
    let totals = |cell: &Vec<Muster>| {
        let models = || cell.iter().flat_map(|unit| &unit.models);
        (
            models().count(),
            models().map(|&id| level.catalogue[id].points).sum::<u16>(),
        )
    };
    let table: Vec<Vec<_>> = level
        .waves
        .iter()
        .map(|worth| worth.iter().map(totals).collect())
        .collect();
    assert_eq!(
        table,
        [
            [(20, 100), (20, 120), (5, 70)],
            [(10, 140), (3, 150), (3, 135)],
            [(20, 340), (3, 195), (10, 230)],
            [(6, 245), (1, 160), (23, 285)],
            [(3, 480), (21, 330), (3, 420)],
            [(3, 825), (5, 675), (32, 610)],
        ]
    );
}

#[test]
fn a_saved_level_loads_the_same() {
    let level = Level::last_stand();
    let text = serde_json::to_string(&level).unwrap();
    assert_eq!(serde_json::from_str::<Level>(&text).unwrap(), level);
}

fn problems_after(change: impl FnOnce(&mut LevelFile)) -> Vec<String> {
    let mut file = LevelFile::last_stand();
    change(&mut file);
    file.problems().iter().map(Problem::to_string).collect()
}

#[test]
fn bad_figures_are_refused_by_name() {
    let bow_tie = Shape::Polygon(vec![(0., 0.), (2., 2.), (2., 0.), (0., 2.)]);
    let cases: [(&dyn Fn(&mut LevelFile), &str); 13] = [
        (
            &|file| file.board.0 = f32::NAN,
            "board: must be from 12\" to 240\", not NaN",
        ),
        (
            &|file| file.terrain[1].height = -1.0,
            "terrain[1].height: must be from 0.05\" to 48\", not -1",
        ),
        (
            &|file| file.terrain[3].at.1 = f32::INFINITY,
            "terrain[3].at: must be from -240\" to 240\", not inf",
        ),
        (
            &|file| file.terrain[3].shape = Shape::Oval(0.0, 2.0),
            "terrain[3].shape: must be from 0.05\" to 240\", not 0",
        ),
        (
            &|file| file.terrain[3].shape = bow_tie.clone(),
            "terrain[3].shape: the polygon crosses itself",
        ),
        (
            &|file| file.terrain[0].floors = 4,
            "terrain[0].floors: must be from 1 to 3, not 4",
        ),
        (
            &|file| file.terrain[1].gap = 12.0,
            "terrain[1].gap: must be from 0 to less than the piece's 12\" width, not 12",
        ),
        (
            &|file| file.terrain = vec![file.terrain[1].clone(); 1001],
            "terrain: 1001 pieces are more than the limit of 1000",
        ),
        (
            &|file| file.force.clear(),
            "force: there are no squads in the force",
        ),
        (
            &|file| file.waves.clear(),
            "waves: there are no worths in the wave table",
        ),
        (
            &|file| file.edges.clear(),
            "edges: there are no edges that waves come from",
        ),
        (
            &|file| file.waves[0][1].0[0] = Roster::of(51, "termagant"),
            "waves[0][1]: 51 models in one unit are more than the limit of 50",
        ),
        (
            &|file| file.force[1].models = Roster::of(5, "tacticl"),
            "force[1].models: there is no profile \"tacticl\"; did you mean \"tactical\"?",
        ),
    ];
    for (change, expected) in cases {
        assert_eq!(problems_after(change), [expected]);
    }
}

#[test]
fn a_cell_is_read_as_people_type_it() {
    let cell = |text: &str| Cell::try_from(text.to_owned()).map(String::from);
    assert_eq!(
        cell(" Swarmlord  WITH 3 Tyrant Guard+trygon").unwrap(),
        "1 Swarmlord with 3 Tyrant Guard + 1 trygon"
    );
    assert_eq!(
        cell("-2 lictor").unwrap_err(),
        "\"-2\" is not a number of models"
    );
    assert!(
        cell("3 lictor +")
            .unwrap_err()
            .starts_with("a profile is missing")
    );
}

#[test]
fn a_piece_stores_only_what_is_unusual() {
    let mut wall = LevelFile::last_stand().terrain.swap_remove(1);
    wall.blocks_sight = false;
    let text = ron::to_string(&wall).unwrap();
    assert_eq!(
        text,
        "(kind:Wall,at:(0.0,12.0),shape:Rectangle(12.0,0.5),gap:3.0,blocks_sight:false)"
    );
    assert_eq!(ron::from_str::<Piece>(&text).unwrap(), wall);
}

#[test]
fn the_manuals_example_is_a_sound_level() {
    let manual = include_str!("../../../docs/levels.md");
    let example = manual
        .split("```")
        .nth(1)
        .unwrap()
        .trim_start_matches("ron");
    assert_eq!(ron::from_str::<LevelFile>(example).unwrap().problems(), []);
}

#[test]
fn a_seat_is_named_for_the_army_that_sits_in_it() {
    use crate::horde::Side;
    let names = |force: &str, wave: &str| {
        let mut file = LevelFile::last_stand();
        file.force.truncate(1);
        file.force[0].models = force.parse().unwrap();
        file.waves = vec![vec![wave.to_owned().try_into().unwrap()]];
        let level = Level::new(file).unwrap();
        Side::BOTH.map(|side| level.army(side).name)
    };
    assert_eq!(names("5 scout", "5 termagant"), ["Marines", "Tyranids"]);
    assert_eq!(names("5 termagant", "5 scout"), ["Tyranids", "Marines"]);
    assert_eq!(names("5 scout", "5 tactical"), ["Defenders", "Attackers"]);
}
