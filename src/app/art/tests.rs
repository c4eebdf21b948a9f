use super::*;
use crate::horde::LevelFile;
use crate::horde::army::Catalogue;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::Vector;

const TABLE: Vector = Vector::splat(48.0);

fn colour_at(picture: &Picture, place: Vector) -> [u8; 4] {
    let share = (place - picture.low) / (picture.high - picture.low);
    let column = share.x * picture.pixmap.width() as f32;
    let row = (1.0 - share.y) * picture.pixmap.height() as f32;
    let pixel = picture.pixmap.pixel(column as u32, row as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
}

fn brightness(pixmap: &Pixmap) -> f32 {
    let solid = pixmap.pixels().iter().filter(|pixel| pixel.is_opaque());
    solid
        .clone()
        .map(|pixel| f32::from(pixel.green()))
        .sum::<f32>()
        / solid.count() as f32
}

#[test]
fn every_drawing_paints_something_of_its_own() {
    let mut seen = std::collections::BTreeSet::new();
    for name in names() {
        let pixmap = drawing(name, 32).unwrap_or_else(|| panic!("{name} does not parse"));
        assert!(
            pixmap.pixels().iter().any(|pixel| pixel.alpha() > 50),
            "{name} is blank"
        );
        assert!(seen.insert(pixmap.take()), "{name} is a copy of another");
    }
    assert!(drawing("horde/no-such-thing", 32).is_none());
}

#[test]
fn every_profile_has_a_miniature_that_fills_its_base() {
    for profile in Catalogue::built_in().profiles() {
        let name = format!("horde/{}", profile.art());
        let pixmap = drawing(&name, 60).unwrap_or_else(|| panic!("{name} is missing"));
        let picture = Picture {
            pixmap,
            low: -Vector::ONE,
            high: Vector::ONE,
        };
        for heading in [0.0, 90.0, 180.0, 270.0] {
            let near_edge = crate::table::shapes::toward(heading) * BASE_SHARE * 0.9;
            assert_eq!(colour_at(&picture, near_edge)[3], u8::MAX, "{name}");
        }
    }
}

#[test]
fn a_window_onto_the_mat_shows_the_same_ground_as_the_whole() {
    let whole = mat(TABLE, -TABLE / 2.0, TABLE / 2.0, 8.0);
    let window = mat(TABLE, Vector::new(3.0, -9.0), Vector::new(15.0, 2.0), 8.0);
    for step in 0..80u8 {
        let place = Vector::new(3.06, -8.94) + f32::from(step) / 8.0;
        let pairs = colour_at(&whole, place)
            .into_iter()
            .zip(colour_at(&window, place));
        assert!(
            pairs.map(|(a, b)| a.abs_diff(b)).all(|gap| gap <= 3),
            "at {place}"
        );
    }
}

#[test]
fn both_grounds_are_opaque_and_end_in_the_room() {
    let space = Vector::splat(900.0);
    for ground in [
        mat(TABLE, -TABLE, TABLE, 2.0),
        starfield(space, -space, space, 0.1),
    ] {
        assert!(ground.pixmap.pixels().iter().all(|pixel| pixel.is_opaque()));
        assert_eq!(colour_at(&ground, ground.high * 0.9)[..3], ROOM);
        assert_ne!(colour_at(&ground, Vector::ZERO)[..3], ROOM);
    }
}

#[test]
fn every_kind_of_piece_covers_its_ground_and_looks_the_same_when_moved() {
    let bent = [
        (-1., -1.),
        (3., -1.),
        (3., 1.),
        (1., 1.),
        (1., 4.),
        (-1., 4.),
    ];
    for shape in [
        Shape::Oval(5.0, 3.0),
        Shape::Rectangle(6.0, 0.5),
        Shape::Polygon(bent.into()),
    ] {
        for kind in Kind::ALL {
            let away = Vector::new(7.3, -11.9);
            let [here, there] = [Vector::ZERO, away]
                .map(|at| piece(&Piece::new(kind, at, shape.clone()), 8.0).remove(0));
            assert!(here.pixmap == there.pixmap, "{kind:?} {shape:?}");
            assert!(colour_at(&there, away)[3] > 240, "{kind:?} {shape:?}");
        }
    }
}

#[test]
fn each_floor_of_a_ruin_is_lighter_than_the_one_below() {
    let floors = piece(
        &Piece::ruin(Vector::ZERO, Shape::Rectangle(12.0, 12.0), 3),
        8.0,
    );
    let light: Vec<f32> = floors
        .iter()
        .map(|floor| brightness(&floor.pixmap))
        .collect();
    assert_eq!(light.len(), 3);
    assert!(
        light.is_sorted_by(|below, above| below + 10.0 < *above),
        "{light:?}"
    );
}

#[test]
fn a_taller_piece_casts_a_longer_shadow() {
    let shade = |height: f32| {
        let tower = Piece {
            height,
            ..Piece::new(Kind::Tower, Vector::ZERO, Shape::Oval(3.0, 3.0))
        };
        let pixmap = piece(&tower, 8.0).remove(0).pixmap;
        pixmap
            .pixels()
            .iter()
            .filter(|pixel| (40..200).contains(&pixel.alpha()))
            .count()
    };
    assert!(shade(8.0) > shade(2.0) * 2);
}

#[test]
fn an_outline_that_is_still_being_drawn_can_be_painted() {
    let corners = [(0., 0.), (2., 2.), (2., 2.), (2., 0.), (0., 2.)];
    for count in 0..=corners.len() {
        let outline = &corners[..count];
        for kind in Kind::ALL {
            let unfinished = Piece::new(kind, Vector::ZERO, Shape::Polygon(outline.into()));
            assert_eq!(piece(&unfinished, 4.0).len(), 1);
        }
        let outline: Vec<Vector> = outline.iter().map(|&corner| corner.into()).collect();
        assert!(asteroid(&outline, 1.0).pixmap.width() >= 10);
    }
}

#[test]
fn a_thumbnail_has_the_size_asked_for_and_shows_the_terrain() {
    let [full, bare] =
        [LevelFile::last_stand(), LevelFile::bare_table()].map(|level| board(&level, 120));
    assert_eq!((full.width(), full.height()), (120, 120));
    assert_ne!(full.pixel(60, 60), bare.pixel(60, 60));
    assert_eq!(full.pixel(15, 15), bare.pixel(15, 15));
}
