use crate::horde::level::LevelFile;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece, Shape, Wall};
use crate::table::Vector;

fn piece(kind: Kind, x: f32, width: f32, depth: f32) -> Piece {
    Piece::new(kind, Vector::X * x, Shape::Rectangle(width, depth))
}

fn ruin(x: f32) -> Piece {
    Piece::ruin(Vector::X * x, Shape::Rectangle(6.0, 6.0), 2)
}

fn warnings(terrain: &[Piece]) -> String {
    let file = LevelFile {
        terrain: terrain.to_vec(),
        ..LevelFile::bare_table()
    };
    Vec::from_iter(file.problems().iter().map(ToString::to_string)).join("\n")
}

#[test]
fn pieces_that_overlap_are_a_warning_unless_they_only_touch_or_are_grouped() {
    assert_eq!(
        warnings(&[ruin(0.0), ruin(4.0)]),
        "terrain[1]: this ruin overlaps the ruin at (0, 0); if that is meant, group them"
    );
    assert_eq!(warnings(&[ruin(0.0), ruin(5.6)]), "");
    let grouped = [0.0, 4.0].map(|x| Piece {
        group: "Hall".into(),
        ..ruin(x)
    });
    assert_eq!(warnings(&grouped), "");
    assert!(warnings(&[ruin(0.0), piece(Kind::Wall, 5.0, 9.0, 0.3)]).contains("overlaps the ruin"));
    let wall = piece(Kind::Wall, 0.0, 9.0, 0.3);
    assert!(warnings(&[wall.clone(), wall]).ends_with("lies exactly on another wall"));
}

#[test]
fn overlaps_that_are_meant_are_no_warning() {
    for pair in [
        [piece(Kind::Plateau, 0.0, 12.0, 12.0), ruin(0.0)],
        [
            piece(Kind::Hill, 0.0, 12.0, 12.0),
            piece(Kind::Woods, 4.0, 6.0, 6.0),
        ],
        [
            piece(Kind::Water, 0.0, 3.0, 20.0),
            piece(Kind::Road, 0.0, 20.0, 3.0),
        ],
        [
            piece(Kind::Wall, 0.0, 8.0, 2.0),
            piece(Kind::Wall, 3.0, 2.0, 8.0),
        ],
        [ruin(0.0), piece(Kind::Rock, 1.0, 1.0, 1.0)],
        [ruin(0.0), piece(Kind::Walkway, 5.0, 8.0, 2.0)],
    ] {
        assert_eq!(warnings(&pair), "");
    }
}

#[test]
fn a_walkway_must_reach_a_floor_of_its_height_and_cross_nothing_solid() {
    let span = |length: f32, height: f32| Piece {
        height,
        ..piece(Kind::Walkway, 0.0, length, 2.0)
    };
    let between = |span: Piece| warnings(&[ruin(-6.0), ruin(6.0), span]);
    assert_eq!(between(span(6.0, 3.0)), "");
    assert!(between(span(5.0, 3.0)).ends_with("stops 0.5\" short of the ruin beside it"));
    assert!(between(span(6.0, 6.0)).contains("joins nothing: no floor 6\" up"));
    let gantry = Piece {
        ladders: vec![(2.0, 0.0)],
        ..span(6.0, 3.0)
    };
    assert_eq!(warnings(std::slice::from_ref(&gantry)), "");
    assert!(warnings(&[gantry, piece(Kind::Wall, 0.0, 0.5, 8.0)]).contains("crosses a wall"));
}

#[test]
fn what_hangs_in_the_air_or_cannot_be_climbed_is_a_warning() {
    let corner = Blueprint::Corner.build(Vector::ZERO, Vector::splat(10.0), 3);
    let after = |change: fn(&mut Piece)| {
        let mut piece = corner.clone();
        change(&mut piece);
        warnings(&[piece])
    };
    assert_eq!(after(|_| {}), "");
    assert!(after(|ruin| ruin.ladders[0] = (4.8, -4.8)).ends_with("leads up to nothing"));
    let adrift = after(|ruin| {
        ruin.walls
            .push(Wall::new((3.0, -4.0).into(), (4.0, -4.0).into(), 2))
    });
    assert!(adrift.ends_with("no floor or wall under it"));
    let cliff = piece(Kind::Plateau, 8.0, 12.0, 12.0);
    assert!(warnings(&[cliff, corner]).contains("stands across a drop of 2.5\""));
    let crescent = [
        (-6, -6),
        (6, -6),
        (6, -3),
        (-3, -3),
        (-3, 3),
        (6, 3),
        (6, 6),
        (-6, 6),
    ];
    let hill = Piece {
        height: 8.0,
        shape: Shape::Polygon(crescent.map(|(x, y)| (x as f32, y as f32)).to_vec()),
        ..piece(Kind::Hill, 0.0, 1.0, 1.0)
    };
    assert!(warnings(&[hill]).ends_with("that nobody can climb"));
}
