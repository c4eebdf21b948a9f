//! The pieces on the palette.

use std::sync::LazyLock;

use super::design::{LevelDesign, polygon};
use crate::dogfight::geometry::rock_outline;
use crate::horde::generator::blob;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Dice, Vector};

pub struct Preset {
    pub name: &'static str,
    pub tip: &'static str,
    pub piece: Piece,
}

pub fn presets(design: &LevelDesign) -> &'static [Preset] {
    static TERRAIN: LazyLock<Vec<Preset>> = LazyLock::new(terrain);
    static ASTEROIDS: LazyLock<Vec<Preset>> = LazyLock::new(asteroids);
    if design.is_horde() {
        &TERRAIN
    } else {
        &ASTEROIDS
    }
}

fn terrain() -> Vec<Preset> {
    use Shape::{Oval, Rectangle};
    let dice = &mut Dice::new(1);
    let ruin = |side, floors| Piece::ruin(Vector::ZERO, Rectangle(side, side), floors);
    let plain = |kind, shape| Piece::new(kind, Vector::ZERO, shape);
    let wall = |length| plain(Kind::Wall, Rectangle(length, 0.5));
    let area = "Area terrain: it slows, gives 5+ cover and hides nothing.";
    [
        (
            "Low ruin",
            "One floor. It slows, and gives 4+ cover.",
            ruin(6.0, 1),
        ),
        (
            "Ruin",
            "Two floors, 3\" apart. It slows, and gives 4+ cover.",
            ruin(9.0, 2),
        ),
        (
            "Tall ruin",
            "Three floors, like the mission's own.",
            ruin(12.0, 3),
        ),
        (
            "Tower",
            "Solid, and taller than anything that walks.",
            plain(Kind::Tower, Oval(4.0, 4.0)),
        ),
        (
            "Wall",
            "Solid. From a top floor it hides a Warrior, but not a Carnifex.",
            wall(8.0),
        ),
        (
            "Gap wall",
            "The mission's wall, with a 3\" gap in the middle.",
            Piece {
                gap: 3.0,
                ..wall(12.0)
            },
        ),
        (
            "Barricade",
            "Solid and waist high: cover that can be fired over.",
            Piece {
                height: 0.8,
                ..wall(5.0)
            },
        ),
        (
            "Wreck",
            "A solid hulk that hides infantry.",
            plain(Kind::Wreck, Rectangle(5.0, 2.5)),
        ),
        (
            "Rock",
            "Solid, and as high as a wall.",
            plain(Kind::Rock, blob(5.0, 4.0, dice)),
        ),
        ("Rubble", area, plain(Kind::Rubble, blob(8.0, 4.5, dice))),
        ("Woods", area, plain(Kind::Woods, blob(8.0, 5.0, dice))),
        ("Crater", area, plain(Kind::Crater, Oval(6.0, 6.0))),
    ]
    .map(|(name, tip, piece)| Preset { name, tip, piece })
    .into()
}

fn asteroids() -> Vec<Preset> {
    let dice = &mut Dice::new(1);
    [
        ("Pebble", 20.0),
        ("Small", 28.0),
        ("Medium", 38.0),
        ("Large", 52.0),
    ]
    .map(|(name, radius)| Preset {
        name,
        tip: "An asteroid. It obstructs shots, and may damage a ship that flies over it.",
        piece: Piece {
            at: (0.0, 0.0),
            ..polygon(Kind::Rock, &rock_outline(Vector::ZERO, radius, dice))
        },
    })
    .into()
}
