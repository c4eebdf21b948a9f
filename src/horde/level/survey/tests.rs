use super::*;
use crate::horde::level::LevelFile;
use crate::horde::terrain::sight::Eye;
use crate::horde::terrain::{Edge, Kind, Piece, Shape};
use crate::table::Vector;

fn mission_after(change: impl FnOnce(&mut LevelFile)) -> LevelFile {
    let mut file = LevelFile::open_ruin();
    change(&mut file);
    file
}

fn problems_after(change: impl FnOnce(&mut LevelFile)) -> Vec<String> {
    let problems = mission_after(change).problems();
    problems.into_iter().map(|problem| problem.cause).collect()
}

/// The numbers of the terms that fall short, with the first one's cause.
fn unmet_after(change: impl FnOnce(&mut LevelFile)) -> (Vec<usize>, String) {
    let level = Level::new(mission_after(change)).unwrap();
    let terms = terms(&level.terrain, level.deployment)
        .into_iter()
        .enumerate();
    let (numbers, causes): (_, Vec<_>) = terms
        .filter_map(|(number, term)| Some((number, term.shortfall?.cause)))
        .unzip();
    (numbers, causes.into_iter().next().unwrap_or_default())
}

fn wall(x: f32, y: f32, width: f32, depth: f32) -> Piece {
    Piece::new(
        Kind::Wall,
        Vector::new(x, y),
        Shape::Rectangle(width, depth),
    )
}

/// A yard in the north-east corner, with a gate of this width.
fn yard(gap: f32) -> [Piece; 4] {
    [
        Piece {
            gap,
            ..wall(17.0, 14.0, 14.0, 0.5)
        },
        wall(10.0, 19.0, 0.5, 10.0),
        wall(17.0, 23.9, 14.0, 0.5),
        wall(23.9, 19.0, 0.5, 10.0),
    ]
}

#[test]
fn the_mission_has_no_problems_and_meets_its_own_terms() {
    assert_eq!(problems_after(|_| {}), [""; 0]);
    assert_eq!(unmet_after(|_| {}).0, [0; 0]);
}

#[test]
fn a_cramped_zone_is_an_error() {
    let file = mission_after(|file| {
        file.deployment = Zone::Circle {
            at: (20.0, 20.0),
            radius: 2.0,
        }
    });
    let problems = Level::new(file).unwrap_err();
    assert!(
        problems[0].cause.starts_with("there is no room to deploy"),
        "{problems:?}"
    );
}

#[test]
fn a_walled_edge_is_a_warning_unless_it_is_the_only_one() {
    let walled = |file: &mut LevelFile| file.terrain.push(wall(0.0, 23.5, 48.0, 1.0));
    assert_eq!(
        problems_after(walled),
        ["the north edge cannot be entered by Termagants, and that goes for every larger base"]
    );
    let mut only = mission_after(walled);
    assert!(Level::new(only.clone()).is_ok());
    only.edges = vec![Edge::North];
    assert!(Level::new(only).is_err());
}

#[test]
fn a_gate_too_narrow_for_the_largest_base_makes_a_refuge() {
    let with_gate = |gap| mission_after(|file| file.terrain.extend(yard(gap))).problems();
    let problems = with_gate(4.0);
    assert!(
        matches!(&problems[..], [one] if one.cause.starts_with("the largest base (Tervigon, 4.1\") cannot reach")),
        "{problems:?}"
    );
    assert!(problems[0].at.unwrap().cmpgt(Vector::new(10.0, 14.0)).all());
    assert_eq!(with_gate(4.25), []);
    assert_eq!(with_gate(0.0), [], "nobody can shelter in a sealed yard");
}

#[test]
fn an_edge_with_no_way_on_is_named() {
    let problems = problems_after(|file| {
        file.edges = vec![Edge::North, Edge::South];
        file.terrain.push(Piece {
            gap: 3.0,
            ..wall(0.0, -18.0, 48.0, 0.5)
        });
    });
    assert_eq!(
        problems,
        ["Tervigons have no way from the south edge to the deployment zone"]
    );
    let narrower = problems_after(|file| {
        file.edges = vec![Edge::North, Edge::South];
        file.terrain.push(Piece {
            gap: 1.5,
            ..wall(0.0, -18.0, 48.0, 0.5)
        });
    });
    assert!(
        narrower[0].starts_with("Hive Guard have no way")
            && narrower[0].ends_with("every larger base"),
        "{narrower:?}"
    );
}

#[test]
fn a_piece_off_the_board_is_a_warning() {
    assert_eq!(
        problems_after(|file| file.terrain[1].at.1 = 30.0),
        ["this wall is off the board"]
    );
    assert_eq!(
        problems_after(|file| file.terrain[1].at.0 = 27.0),
        ["this wall is mostly off the board"]
    );
}

#[test]
fn a_zone_that_hangs_off_the_board_is_a_warning() {
    let at = |x| {
        problems_after(|file| {
            file.deployment = Zone::Circle {
                at: (x, 0.0),
                radius: 12.0,
            }
        })
    };
    assert_eq!(at(13.0), ["the deployment zone is partly off the board"]);
    assert!(at(12.0).is_empty());
}

#[test]
fn powers_that_nobody_would_cast_are_a_warning() {
    let untrained = |file: &mut LevelFile| {
        let catalogue = file.catalogue().unwrap();
        let mut tyrant = catalogue[catalogue.profile_id("tyrant").unwrap()].clone();
        (tyrant.id, tyrant.name, tyrant.mastery) = ("novice".into(), "Novice".into(), 0);
        file.profiles.push(tyrant);
        file.waves[0][0] = "1 novice".to_owned().try_into().unwrap();
    };
    assert_eq!(
        problems_after(untrained),
        ["Novice has powers, but no mastery to cast them"]
    );
    let turncoat = |file: &mut LevelFile| {
        file.force[0].name = "Turncoat".into();
        file.force[0].models = "1 tyrant".parse().unwrap();
    };
    assert_eq!(
        problems_after(turncoat),
        ["only the swarm uses Paroxysm, so Turncoat will not"]
    );
}

#[test]
fn an_own_profile_or_weapon_is_a_warning_until_it_is_in_play() {
    let with_cell = |cell: &str| {
        problems_after(|file| {
            let catalogue = file.catalogue().unwrap();
            let copy = |id: &str| catalogue[catalogue.profile_id(id).unwrap()].clone();
            let (mut young, mut mother) = (copy("termagant"), copy("tervigon"));
            let mut gun = catalogue[catalogue.weapon_id("fleshborer").unwrap()].clone();
            (gun.id, gun.name) = ("spitter".into(), "Spitter".into());
            (young.id, young.weapons) = ("grub".into(), vec!["spitter".into()]);
            (mother.id, mother.spawns) = ("queen".into(), "grub".into());
            file.profiles.extend([young, mother]);
            file.weapons.push(gun);
            file.waves[0][0] = cell.to_owned().try_into().unwrap();
        })
    };
    assert_eq!(
        with_cell("1 tervigon"),
        [
            "this level's own Termagant is in no squad or wave",
            "this level's own Tervigon is in no squad or wave",
            "no model in play carries this level's own Spitter"
        ]
    );
    assert_eq!(with_cell("1 queen"), [""; 0]);
}

#[test]
fn a_ruin_inside_a_taller_one_is_a_warning() {
    use crate::horde::terrain::{Piece, Shape};
    let inner = Piece::ruin(crate::table::Vector::ZERO, Shape::Rectangle(4.0, 4.0), 1);
    assert_eq!(
        problems_after(|file| file.terrain.push(inner.clone())),
        ["this ruin is buried in the ruin around it"]
    );
}

#[test]
fn each_term_can_fall_short_by_itself() {
    assert_eq!(unmet_after(|file| file.board.0 = 72.0).0, [0]);
    assert_eq!(unmet_after(|file| file.terrain[0].floors = 1).0, [1, 4]);
    assert_eq!(
        unmet_after(|file| file.deployment = Zone::Circle {
            at: (1.0, 0.0),
            radius: 12.0
        })
        .0,
        [2]
    );
    assert_eq!(
        unmet_after(|file| file.terrain[3].shape = Shape::Rectangle(5.0, 3.0)).0,
        [3]
    );
    assert_eq!(unmet_after(|file| file.terrain[1].gap = 0.0).0, [5]);
}

#[test]
fn the_walls_must_be_from_3_to_under_3_and_a_half_inches_high() {
    let at_height = |height| unmet_after(|file| file.terrain[1].height = height);
    assert_eq!([at_height(3.0).0, at_height(3.45).0], [[0; 0]; 2]);
    assert!(
        at_height(2.8)
            .1
            .starts_with("A Warrior behind the north wall shows")
    );
    assert!(
        at_height(3.55)
            .1
            .starts_with("A Carnifex behind the north wall is hidden")
    );
}

#[test]
fn no_wall_height_works_on_the_literal_thirds() {
    for tenths in 20..55_u8 {
        let (unmet, _) = unmet_after(|file| {
            file.terrain[1].at.1 = 8.0;
            file.terrain[1].height = f32::from(tenths) / 10.0;
        });
        assert_eq!(unmet, [4], "at {tenths} tenths");
    }
}

#[test]
fn the_probe_tells_open_covered_and_hidden_ground_apart() {
    let level = Level::open_ruin();
    let profile = |id| &level.catalogue[level.catalogue.profile_id(id).unwrap()];
    let eye = Eye::of(&level.terrain, Spot::new(Vector::ZERO, 2), 1.4);
    let at = |id, x, y| {
        exposure(
            &level.terrain,
            eye,
            profile(id),
            Spot::ground(Vector::new(x, y)),
        )
    };
    assert_eq!(
        [
            at("warrior", 20.0, 20.0),
            at("warrior", 12.0, 0.0),
            at("warrior", 4.0, 13.1),
            at("carnifex", 4.0, 13.5),
            at("carnifex", 4.0, 13.1)
        ],
        [
            Exposure::Open,
            Exposure::Covered(5),
            Exposure::Hidden,
            Exposure::Covered(4),
            Exposure::NoRoom
        ]
    );
    let hidden = |id| Shading::new(&level.terrain, eye, profile(id)).shares()[2];
    assert!(
        hidden("termagant") > hidden("warrior")
            && hidden("warrior") > 0.0
            && hidden("trygon") == 0.0
    );
}

#[test]
fn a_gaunt_routes_through_the_gap_and_a_trygon_round_the_wall() {
    let level = Level::open_ruin();
    let shortest = |id| {
        let profile = &level.catalogue[level.catalogue.profile_id(id).unwrap()];
        let routes = Approach::new(&level, profile).routes(Edge::North, 1.0);
        let lengths = routes.iter().map(|route| level.terrain.path_length(route));
        lengths.fold(f32::MAX, f32::min) + profile.radius()
    };
    assert!(shortest("termagant") < 24.1 && shortest("trygon") > 25.0);
}

#[test]
fn no_shipped_level_has_so_much_as_a_warning() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
    let texts = folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let files: Vec<LevelFile> = (texts.filter(|text| text.starts_with("Horde")))
        .map(|text| crate::files::from_ron(&text))
        .collect();
    let problems = files.iter().flat_map(|file| {
        let problems = file.problems().into_iter();
        problems.map(|problem| format!("{}: {problem}", file.name))
    });
    assert_eq!(problems.collect::<Vec<_>>(), [""; 0]);
    assert!(files.len() >= 8);
}

#[test]
fn the_quick_shading_is_nearly_that_of_looking_at_every_cell() {
    let file = mission_after(|file| file.board = (50.0, 37.3));
    let level = Level::new(file).unwrap();
    let warrior = &level.catalogue[level.catalogue.profile_id("warrior").unwrap()];
    let eye = Eye::of(&level.terrain, Spot::new(Vector::new(2.0, 1.0), 1), 1.4);
    let Shading { grid, cells } = Shading::new(&level.terrain, eye, warrior);
    assert_eq!(cells.len(), grid.cells());
    let plain = grid
        .points()
        .map(|at| exposure(&level.terrain, eye, warrior, Spot::ground(at)));
    let wrong = plain
        .zip(&cells)
        .filter(|(plain, quick)| plain != *quick)
        .count();
    assert!(wrong * 1000 < cells.len(), "{wrong} of {}", cells.len());
}
