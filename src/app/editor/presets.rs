//! The pieces on the palette.

use std::sync::LazyLock;

use super::design::{LevelDesign, polygon};
use crate::dogfight::geometry::rock_outline;
use crate::horde::LevelFile;
use crate::horde::generator::blob;
use crate::horde::level::blueprints::Blueprint;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Dice, Vector};

pub const ASTEROID: &str =
    "An asteroid. It obstructs shots, and may damage a ship that flies over it.";

pub struct Preset {
    pub name: &'static str,
    pub tip: &'static str,
    pub piece: Piece,
}

/// One tab of the palette.
pub struct Shelf {
    pub name: &'static str,
    pub presets: Vec<Preset>,
}

pub fn shelves(design: &LevelDesign) -> &'static [Shelf] {
    static TERRAIN: LazyLock<[Shelf; 3]> = LazyLock::new(|| [buildings(), obstacles(), land()]);
    static ASTEROIDS: LazyLock<[Shelf; 1]> = LazyLock::new(|| [asteroids()]);
    if design.is_horde() {
        &*TERRAIN
    } else {
        &*ASTEROIDS
    }
}

fn shelf(
    name: &'static str,
    presets: impl IntoIterator<Item = (&'static str, &'static str, Piece)>,
) -> Shelf {
    let presets = presets
        .into_iter()
        .map(|(name, tip, piece)| Preset { name, tip, piece });
    Shelf {
        name,
        presets: presets.collect(),
    }
}

fn plain(kind: Kind, shape: Shape) -> Piece {
    Piece::new(kind, Vector::ZERO, shape)
}

fn buildings() -> Shelf {
    let ready = Blueprint::ALL.map(|blueprint| {
        let tip = match blueprint {
            Blueprint::Corner => "Two walls that meet, with what is left of their floors.",
            Blueprint::L => "Two wings around a yard.",
            Blueprint::U => "Three walls, open on the fourth side.",
            Blueprint::Shell => "Four walls, fallen in at one corner.",
            Blueprint::Tower => "Narrow and tall, with a long view from the top.",
            Blueprint::Bunker => "Whole and roofed, with firing slits and a door.",
        };
        let mut piece = blueprint.build(
            Vector::ZERO,
            blueprint.usual_size(),
            blueprint.usual_floors(),
        );
        piece.name = blueprint.title().into();
        (blueprint.title(), tip, piece)
    });
    let others = [
        (
            "Tall ruin",
            "Last Stand's own, with three floors.",
            LevelFile::last_stand().terrain.swap_remove(0),
        ),
        (
            "Walkway",
            "Drag from one building to another: it joins their upper floors.",
            plain(Kind::Walkway, Shape::Rectangle(8.0, 2.0)),
        ),
    ];
    shelf("Buildings", ready.into_iter().chain(others))
}

fn obstacles() -> Shelf {
    use Shape::{Oval, Rectangle};
    let wall = |length| plain(Kind::Wall, Rectangle(length, 0.5));
    let presets = [
        (
            "Wall",
            "From a top floor it hides a Warrior, but not a Carnifex.",
            wall(8.0),
        ),
        (
            "Gap wall",
            "Last Stand's wall, with a 3\" gap in the middle.",
            Piece {
                gap: 3.0,
                ..wall(12.0)
            },
        ),
        (
            "Barricade",
            "Waist high: shelter behind it, or climb over.",
            plain(Kind::Barricade, Rectangle(5.0, 0.5)),
        ),
        (
            "Tower",
            "Solid, and taller than anything that walks.",
            plain(Kind::Tower, Oval(4.0, 4.0)),
        ),
        (
            "Wreck",
            "A solid hulk that hides infantry.",
            plain(Kind::Wreck, Rectangle(5.0, 2.5)),
        ),
        (
            "Rock",
            "Solid, and as high as a wall.",
            plain(Kind::Rock, blob(5.0, 4.0, &mut Dice::new(1))),
        ),
    ];
    shelf("Obstacles", presets)
}

fn land() -> Shelf {
    use Shape::{Oval, Rectangle};
    let dice = &mut Dice::new(2);
    let presets = [
        (
            "Road",
            "Click from bend to bend, or drag one stretch.",
            plain(Kind::Road, Rectangle(10.0, 4.0)),
        ),
        (
            "Hill",
            "High ground, and dead ground behind it.",
            plain(Kind::Hill, Oval(12.0, 9.0)),
        ),
        (
            "Plateau",
            "High ground with a cliff all round.",
            plain(Kind::Plateau, blob(10.0, 8.0, dice)),
        ),
        (
            "Woods",
            "Area terrain.",
            plain(Kind::Woods, blob(8.0, 5.0, dice)),
        ),
        (
            "Rubble",
            "Area terrain.",
            plain(Kind::Rubble, blob(8.0, 4.5, dice)),
        ),
        (
            "Crater",
            "Area terrain.",
            plain(Kind::Crater, Oval(6.0, 6.0)),
        ),
        (
            "Water",
            "A pool or a ford.",
            plain(Kind::Water, blob(9.0, 6.0, dice)),
        ),
        (
            "Hazard",
            "Acid, mines or burning fuel.",
            plain(Kind::Hazard, blob(7.0, 5.0, dice)),
        ),
    ];
    shelf("Land", presets)
}

fn asteroids() -> Shelf {
    let dice = &mut Dice::new(1);
    let sizes = [
        ("Pebble", 20.0),
        ("Small", 28.0),
        ("Medium", 38.0),
        ("Large", 52.0),
    ];
    let rocks = sizes.map(|(name, radius)| (name, ASTEROID, Kind::Rock, radius));
    let cloud = (
        "Debris",
        "A debris cloud. It obstructs shots, and stresses a ship that flies through it.",
        super::design::DEBRIS,
        36.0,
    );
    let presets = rocks
        .into_iter()
        .chain([cloud])
        .map(|(name, tip, kind, radius)| {
            let rock = polygon(kind, &rock_outline(Vector::ZERO, radius, dice));
            (
                name,
                tip,
                Piece {
                    at: (0.0, 0.0),
                    ..rock
                },
            )
        });
    shelf("Asteroids", presets)
}
