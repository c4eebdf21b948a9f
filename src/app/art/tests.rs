use super::*;
use crate::horde::LevelFile;
use crate::horde::army::Catalogue;
use crate::horde::terrain::{Kind, Opening, OpeningKind, Piece, Shape, Terrain, Wall};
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
        // A hull is as long as a base, but narrower.
        let is_round: bool = drawings::source(&name).unwrap().contains(fallen::BASE);
        for heading in [0.0, 180.0, 90.0, 270.0]
            .into_iter()
            .take(if is_round { 4 } else { 2 })
        {
            let near_edge = crate::table::shapes::toward(heading) * BASE_SHARE * 0.9;
            assert!(colour_at(&picture, near_edge)[3] > 250, "{name}");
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
            let [here, there] =
                [Vector::ZERO, away].map(|at| piece(&Piece::new(kind, at, shape.clone()), 8.0));
            let mut pairs = here.iter().zip(&there);
            assert!(
                pairs.all(|(a, b)| a.pixmap == b.pixmap),
                "{kind:?} {shape:?}"
            );
            let covers = |picture: &Picture| colour_at(picture, away)[3] > 240;
            assert!(there.iter().any(covers), "{kind:?} {shape:?}");
        }
    }
}

#[test]
fn each_floor_of_a_ruin_is_lighter_than_the_one_below() {
    let floors = piece(
        &Piece::ruin(Vector::ZERO, Shape::Rectangle(12.0, 12.0), 3),
        8.0,
    );
    let light: Vec<f32> = [&floors[0], &floors[2], &floors[3]]
        .iter()
        .map(|floor| brightness(&floor.pixmap))
        .collect();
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
            assert_eq!(piece(&unfinished, 4.0).is_empty(), count < 3);
        }
        let outline: Vec<Vector> = outline.iter().map(|&corner| corner.into()).collect();
        assert!(asteroid(&outline, false, 1.0).pixmap.width() >= 10);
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

/// A table of these pieces, painted whole.
fn table(terrain: Vec<Piece>) -> Picture {
    let level = LevelFile {
        terrain,
        ..LevelFile::bare_table()
    };
    level.picture(600)
}

fn difference(one: [u8; 4], other: [u8; 4]) -> u32 {
    let channels = one.into_iter().zip(other);
    channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

#[test]
fn an_upper_floor_is_painted_just_where_a_model_can_stand() {
    let old = Piece::ruin(Vector::ZERO, Shape::Rectangle(12.0, 12.0), 3);
    for ruin in [LevelFile::last_stand().terrain.remove(0), old] {
        let terrain = Terrain::new(TABLE, vec![ruin.clone()]);
        let layers = layers(&ruin, 10.0);
        for deck in terrain.decks() {
            let (_, picture) = layers.iter().find(|at| at.0.floor == deck.floor).unwrap();
            let grid = (0..22 * 22_u16).map(|n| Vector::new((n % 22).into(), (n / 22).into()));
            for at in grid.map(|cell| cell / 2.0 - 5.25) {
                let is_clear = |rim: &Vec<Vector>| {
                    let near = [Vector::X, Vector::Y, -Vector::X, -Vector::Y];
                    let holds = |at: Vector| crate::table::shapes::contains(rim, at);
                    near.iter().all(|&way| holds(at + way * 0.3) == holds(at))
                };
                if deck.rims().all(is_clear)
                    && ruin.ladders.iter().all(|&l| at.distance(l.into()) > 1.0)
                {
                    let is_painted = colour_at(picture, at)[3] == u8::MAX;
                    assert_eq!(is_painted, deck.contains(at), "{at} on {}", deck.floor);
                }
            }
        }
    }
}

#[test]
fn a_wall_a_parapet_and_each_kind_of_opening_look_different() {
    let walled = |height: f32, kind: Option<OpeningKind>| {
        let opening = kind.map(|kind| Opening {
            kind,
            at: 3.0,
            width: 2.0,
        });
        let wall = Wall {
            height,
            openings: Vec::from_iter(opening),
            ..Wall::new(Vector::new(-3.0, 0.0), Vector::new(3.0, 0.0), 0)
        };
        let ruin = Piece {
            walls: vec![wall],
            ..Piece::ruin(Vector::ZERO, Shape::Rectangle(8.0, 8.0), 1)
        };
        let picture = table(vec![ruin]);
        [-0.85, -0.45, 0.2, 0.85].map(|x| colour_at(&picture, Vector::new(x, 0.0)))
    };
    let kinds = [OpeningKind::Window, OpeningKind::Door, OpeningKind::Breach];
    let mut looks = vec![walled(3.0, None), walled(0.5, None)];
    looks.extend(kinds.map(|kind| walled(3.0, Some(kind))));
    for (index, look) in looks.iter().enumerate() {
        for other in &looks[..index] {
            let apart: u32 = (0..4).map(|at| difference(look[at], other[at])).sum();
            assert!(apart > 200, "{look:?} and {other:?}");
        }
    }
}

#[test]
fn pieces_lie_over_one_another_as_the_rules_have_them_in_any_order() {
    let square = |kind: Kind| Piece::new(kind, Vector::ZERO, Shape::Rectangle(8.0, 8.0));
    for (under, over) in [
        (Kind::Water, Kind::Road),
        (Kind::Hazard, Kind::Road),
        (Kind::Woods, Kind::Road),
        (Kind::Hill, Kind::Rubble),
        (Kind::Plateau, Kind::Ruin),
        (Kind::Ruin, Kind::Rubble),
        (Kind::Woods, Kind::Walkway),
        (Kind::Tower, Kind::Walkway),
    ] {
        let at = Vector::new(1.0, 1.0);
        let alone = colour_at(&table(vec![square(over)]), at);
        for pair in [[under, over], [over, under]] {
            let together = colour_at(&table(pair.map(square).into()), at);
            assert!(difference(alone, together) < 6, "{pair:?}");
        }
    }
}
