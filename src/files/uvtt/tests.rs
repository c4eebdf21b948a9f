use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::files::Limit;
use crate::horde::terrain::{Edge, SILL, Terrain};

fn line(points: &[(f32, f32)]) -> Value {
    points
        .iter()
        .map(|(x, y)| json!({"x": x, "y": y}))
        .collect()
}

/// A map 12 squares wide with its corner at (2, 1), so one square is 4".
fn map(mut rest: Value) -> Value {
    rest["resolution"] = json!({"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 12, "y": 12}});
    rest
}

fn room() -> Value {
    line(&[(4., 3.), (12., 3.), (12., 11.), (4., 11.), (4., 3.)])
}

fn try_import(map: &Value, options: Options) -> Result<Import, FileError> {
    import(
        &Text::new("crypt.dd2vtt", map.to_string(), Limit::MAP)?,
        options,
    )
}

fn imported(map: &Value) -> (Level, String) {
    let Import { level, notes, .. } = try_import(map, Options::default()).unwrap();
    (Level::new(level).unwrap(), notes.join("\n"))
}

fn is_solid(terrain: &Terrain, x: f32, y: f32) -> bool {
    terrain.obstacle_at(Vector::new(x, y), 0.0).is_some()
}

#[test]
fn walls_are_moved_to_the_origin_flipped_and_clipped() {
    let walls = [
        line(&[(-5., 2.), (5., 2.), (5., 2.), (5., 4.)]),
        line(&[(30., 2.), (40., 2.)]),
        line(&[(6., 6.)]),
    ];
    let (level, notes) = imported(&map(
        json!({"format": "1.0", "line_of_sight": walls, "portals": null}),
    ));
    assert_eq!(
        (level.file.name.as_str(), level.file.terrain.len()),
        ("crypt", 2)
    );
    assert!(is_solid(&level.terrain, -23.0, 20.0) && is_solid(&level.terrain, -12.0, 13.0));
    assert!(!is_solid(&level.terrain, -25.0, 20.0) && !is_solid(&level.terrain, -23.0, -20.0));
    assert!(notes.contains("Dropped 1 wall outside the map."), "{notes}");
    assert!(notes.contains("Dropped 1 wall with no length."), "{notes}");
}

#[test]
fn a_door_is_a_gap_and_a_loop_of_wall_is_a_room() {
    let door = json!({"bounds": line(&[(7.5, 3.), (8.25, 3.)]), "closed": true});
    let map = map(json!({"line_of_sight": [room()], "portals": [door]}));
    assert_eq!(
        imported(&map).0.file.problems(),
        [],
        "the usual scale lets every base in"
    );
    let options = Options {
        scale: Some(4.0),
        ..Options::default()
    };
    let Import { level, notes, .. } = try_import(&map, options).unwrap();
    let (level, notes) = (Level::new(level).unwrap(), notes.join("\n"));
    assert!(!is_solid(&level.terrain, 0.0, 16.0) && is_solid(&level.terrain, 1.5, 16.0));
    assert!(!is_solid(&level.terrain, 0.0, 0.0) && is_solid(&level.terrain, 0.0, -16.0));
    assert!(
        notes.contains("The narrowest door is 3.0\" wide"),
        "{notes}"
    );
}

fn portal(ends: [(f32, f32); 2], closed: bool) -> Value {
    json!({"bounds": line(&ends), "closed": closed})
}

#[test]
fn nothing_outside_a_crop_changes_the_level() {
    let inside = line(&[(4., 3.), (9., 3.)]);
    let (plain, _) = imported(&map(json!({"line_of_sight": [inside]})));
    let mut walls = vec![inside];
    for step in 0..400_u16 {
        let (x, y) = (20.0 + f32::from(step), 2.0 + f32::from(step % 10));
        walls.extend([line(&[(x + 1., y), (x, y)]), line(&[(y, -x - 1.), (y, -x)])]);
    }
    let prop = line(&[(30., 3.), (32., 3.), (32., 5.), (30., 3.)]);
    let door = portal([(20., 25.), (20.75, 25.)], true);
    let (cropped, notes) = imported(&map(
        json!({"line_of_sight": walls, "portals": [door], "objects_line_of_sight": [prop]}),
    ));
    assert_eq!(cropped.file, plain.file);
    for dropped in ["800 walls", "1 opening", "1 prop"] {
        assert!(
            notes.contains(&format!("Dropped {dropped} outside the map.")),
            "{notes}"
        );
    }
}

#[test]
fn no_crop_leaves_a_wall_off_the_board() {
    let walls = [
        room(),
        line(&[(4., 3.), (1., 1.)]),
        line(&[(12., 7.), (20., 7.)]),
    ];
    for (x, y, wide, deep) in [(4, 3, 4, 11), (4, 0, 7, 11), (1, 3, 6, 7), (5, 2, 7, 9)] {
        let resolution =
            json!({"map_origin": {"x": x, "y": y}, "map_size": {"x": wide, "y": deep}});
        let (level, _) = imported(&json!({"resolution": resolution, "line_of_sight": walls}));
        let problems = level.file.problems();
        let is_off = |problem: &crate::table::Problem| problem.cause.contains("off the board");
        assert!(!problems.iter().any(is_off), "{problems:?}");
    }
}

#[test]
fn a_prop_that_runs_far_out_of_the_crop_keeps_its_part_inside() {
    let cliff = line(&[(12., 2.), (200., 2.), (200., 4.), (12., 4.), (12., 2.)]);
    let (level, _) = imported(&map(json!({"objects_line_of_sight": [cliff]})));
    assert!(is_solid(&level.terrain, 20.0, 16.0) && !is_solid(&level.terrain, 25.0, 16.0));
}

#[test]
fn a_wide_door_opens_every_piece_of_wall_in_it_and_none_beside_it() {
    let pieces = (3..13_u8).map(|x| line(&[(x.into(), 3.), (f32::from(x + 1), 3.)]));
    let walls = Vec::from_iter(pieces.chain([line(&[(5., 3.), (5., 5.)])]));
    let door = portal([(5., 3.), (10., 3.)], true);
    let (level, _) = imported(&map(json!({"line_of_sight": walls, "portals": [door]})));
    assert!((-11..8_i8).all(|x| !is_solid(&level.terrain, x.into(), 16.0)));
    for (x, y) in [(-13.0, 16.0), (9.0, 16.0), (-12.0, 15.0)] {
        assert!(is_solid(&level.terrain, x, y));
    }
}

#[test]
fn a_window_has_a_sill_and_a_lintel_and_a_framed_double_door_is_one_door() {
    let portals = [
        portal([(5., 3.), (6., 3.)], false),
        portal([(6.9, 11.), (9.1, 11.)], false),
        portal([(7., 11.), (8., 11.)], true),
        portal([(9., 11.), (8., 11.)], true),
    ];
    let (level, notes) = imported(&map(json!({"line_of_sight": [room()], "portals": portals})));
    let sill = level.terrain.obstacle_at(Vector::new(-10.0, 16.0), 0.0);
    assert_eq!(sill.map(|sill| sill.height), Some(SILL));
    let lintel = |x: f32, y: f32| {
        let mut blocks = level.terrain.features().iter();
        let over = blocks.find(|block| block.bottom > 0.0 && block.contains(Vector::new(x, y)));
        over.map(|block| (block.bottom, block.height))
    };
    assert_eq!(lintel(-10.0, 16.0), Some((2.2, 3.25)));
    assert_eq!(lintel(0.0, -16.0), Some((2.4, 3.25)));
    assert!((-4..=4_i8).all(|x| !is_solid(&level.terrain, x.into(), -16.0)));
    assert!(
        notes.contains("Kept 1 window,") && notes.contains("Kept 1 door,"),
        "{notes}"
    );
}

#[test]
fn a_cave_with_too_many_corners_is_straightened_and_keeps_its_whole_length() {
    let jagged = |y: f32| {
        let point = |step: u16| (3.0 + f32::from(step) / 50.0, y + f32::from(step % 2) * 0.1);
        line(&Vec::from_iter((0..=500).map(point)))
    };
    let (level, notes) = imported(&map(json!({"line_of_sight": [jagged(2.), jagged(12.)]})));
    assert!(
        notes.contains("straightened") && !notes.contains("Dropped"),
        "{notes}"
    );
    let is_walled = |x: i8| {
        level
            .terrain
            .obstacle_at(Vector::new(x.into(), 19.8), 0.5)
            .is_some()
    };
    assert!((-20..=20).all(is_walled));
}

#[test]
fn a_wall_across_the_largest_board_is_imported() {
    let diagonal = line(&[(2., 1.), (14., 13.)]);
    let options = Options {
        scale: Some(20.0),
        ..Options::default()
    };
    let import = try_import(&map(json!({"line_of_sight": [diagonal]})), options);
    assert_eq!(import.unwrap().level.terrain.len(), 2);
}

#[test]
fn a_sealed_room_is_breached_so_that_the_swarm_can_come() {
    let (level, notes) = imported(&map(json!({"line_of_sight": [room()]})));
    assert_eq!(survey::ways_in(&level), Edge::ALL);
    assert!(
        notes.contains("breaches were opened on the way to the centre: 4 in all"),
        "{notes}"
    );
}

#[test]
fn a_partition_behind_a_breach_leaves_room_for_the_largest_base() {
    let partition = line(&[(8., 3.), (8., 6.)]);
    let (level, _) = imported(&map(json!({"line_of_sight": [room(), partition]})));
    let [outside, inside] = [19.0, 0.0].map(|y| crate::horde::terrain::Spot::ground(Vector::Y * y));
    let way = level.paths().field(2.07, &[inside]).distance(outside);
    assert!(way.is_some_and(|way| way < 25.0), "{way:?}");
}

#[test]
fn an_edge_that_is_walled_off_sends_no_waves() {
    let (level, notes) = imported(&map(
        json!({"line_of_sight": [line(&[(2., 13.), (14., 13.)])]}),
    ));
    assert_eq!(level.edges, [Edge::North, Edge::East, Edge::West]);
    assert!(notes.contains("south edge"), "{notes}");
}

#[test]
fn a_dense_prop_becomes_one_simple_solid() {
    let circle: Vec<(f32, f32)> = (0..=120_u8)
        .map(|step| {
            (crate::table::shapes::toward(f32::from(step) * 3.0) * 0.5 + Vector::new(4.0, 3.0))
                .into()
        })
        .collect();
    let (level, _) = imported(&map(json!({"objects_line_of_sight": [line(&circle)]})));
    assert!(is_solid(&level.terrain, -16.0, 16.0));
    assert!(matches!(level.terrain.features(), [prop] if prop.outline.len() <= 16));
}

#[test]
fn the_picture_becomes_the_mat_and_a_broken_one_is_reported() {
    let mut png = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(24, 16, image::Rgb([200, 0, 0]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let (level, notes) = imported(&map(
        json!({"image": BASE64_STANDARD.encode(png.get_ref())}),
    ));
    let picture = level.file.mat.unwrap().picture().unwrap();
    assert!(picture.dimensions() == (24, 16) && picture[(5, 5)][0] > 190);
    assert!(notes.contains("The map has no walls"), "{notes}");

    let (level, notes) = imported(&map(json!({"image": "AAAA"})));
    assert!(
        level.file.mat.is_none() && notes.contains("Dropped the picture"),
        "{notes}"
    );
}

#[test]
fn scale_and_wall_height_can_be_set_within_limits() {
    let map = map(json!({"line_of_sight": [line(&[(3., 2.), (5., 2.)])]}));
    let with = |scale, wall_height| {
        try_import(
            &map,
            Options {
                scale: Some(scale),
                wall_height,
            },
        )
    };
    let level = with(3.0, 5.0).unwrap().level;
    assert_eq!((level.board, level.terrain[0].height), ((36.0, 36.0), 5.0));
    for scale in [0.5, 0.0, -1.0, 100.0, f32::NAN] {
        assert!(
            with(scale, 3.0)
                .unwrap_err()
                .to_string()
                .contains("try another scale")
        );
    }
    assert!(
        with(3.0, 0.0)
            .unwrap_err()
            .to_string()
            .contains("the wall height must be")
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_scribble_gives_an_error_or_a_playable_level(
        lines in prop::collection::vec(prop::collection::vec((-2_i8..18, -2_i8..18), 0..6), 0..7),
    ) {
        let looped = |points: &Vec<(i8, i8)>| {
            let points = points.iter().chain(points.first());
            line(&points.map(|&(x, y)| (f32::from(x), f32::from(y))).collect::<Vec<_>>())
        };
        let lines: Vec<Value> = lines.iter().map(looped).collect();
        let (walls, props) = lines.split_at(lines.len() / 2);
        let map = map(json!({"line_of_sight": walls, "objects_line_of_sight": props}));
        if let Ok(import) = try_import(&map, Options::default()) {
            prop_assert!(Level::new(import.level).is_ok());
        }
    }
}
