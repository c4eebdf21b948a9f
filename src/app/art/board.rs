//! A level's whole layout in one picture, for thumbnails and reports.

use resvg::tiny_skia::Pixmap;

use super::canvas::{Canvas, Picture};
use super::figures::rectangle;
use super::ink::Ink;
use super::{MAT_RIM, STARFIELD_RIM, asteroid, indoors, layers, map, map_picture, mat, starfield};
use crate::table::{Vector, shapes};
use crate::{dogfight, files, horde};

/// A level that can be painted whole.
pub trait Layout {
    /// The table with its rim and terrain, `pixels` along its longer side.
    fn picture(&self, pixels: u32) -> Picture;
}

pub fn board(level: &impl Layout, pixels: u32) -> Pixmap {
    level.picture(pixels).pixmap
}

impl Layout for crate::files::Level {
    fn picture(&self, pixels: u32) -> Picture {
        match self {
            Self::Horde(level) => level.file.picture(pixels),
            Self::Dogfight(level) => level.file().picture(pixels),
        }
    }
}

impl Layout for horde::LevelFile {
    fn picture(&self, pixels: u32) -> Picture {
        let (corner, scale) = frame(self.board.into(), MAT_RIM, pixels);
        let terrain = terrain(self, (-corner, corner), scale).into_iter();
        let ground = ground(self, (-corner, corner), scale);
        stack(&ground, scale, terrain.map(|(_, picture)| picture))
    }
}

/// Part of a table as each of its lowest `floors` finds it, with what lies below in the dark.
pub fn floor_plan(
    level: &horde::LevelFile,
    part: (Vector, Vector),
    floors: u8,
    scale: f32,
) -> Vec<Pixmap> {
    let (ground, terrain) = (ground(level, part, scale), terrain(level, part, scale));
    let mut canvas = Canvas::new(ground.low, ground.high, scale);
    canvas.lay(&ground.pixmap, ground.low, ground.high);
    let plan = |floor: u8| {
        if floor > 0 {
            canvas.fill(
                &rectangle(ground.low, ground.high),
                Ink::BLACK.opacity(0.35),
            );
        }
        for (_, picture) in terrain.iter().filter(|layer| layer.0 == floor) {
            canvas.lay(&picture.pixmap, picture.low, picture.high);
        }
        canvas.picture.pixmap.clone()
    };
    (0..floors).map(plan).collect()
}

fn ground(level: &horde::LevelFile, (low, high): (Vector, Vector), scale: f32) -> Picture {
    let size = Vector::from(level.board);
    match level.mat.as_ref().and_then(map_picture) {
        Some(picture) => map(&picture, size, low, high, scale),
        None => mat(size, low, high, scale),
    }
}

/// The pictures of the pieces in part of a table, from the bottom up, each with its floor.
/// Roofs are left off, since models and heat maps are drawn over these.
fn terrain(
    level: &horde::LevelFile,
    (low, high): (Vector, Vector),
    scale: f32,
) -> Vec<(u8, Picture)> {
    let mut all = Vec::new();
    for (piece, is_indoors) in level.terrain.iter().zip(indoors(&level.terrain)) {
        let (min, max) = shapes::bounds(piece.outline());
        if min.cmple(high).all() && low.cmple(max).all() {
            let layers = layers(piece, scale).into_iter();
            let layers = layers.filter(|(at, _)| at.floor < piece.levels().end);
            all.extend(layers.map(|(at, picture)| (at.order(is_indoors), (at.floor, picture))));
        }
    }
    all.sort_by_key(|layer| layer.0);
    all.into_iter().map(|layer| layer.1).collect()
}

impl Layout for dogfight::LevelFile {
    fn picture(&self, pixels: u32) -> Picture {
        let size = Vector::from(self.board);
        let (corner, scale) = frame(size, STARFIELD_RIM, pixels);
        let rocks = self
            .asteroids
            .iter()
            .map(|rock| asteroid(&rock.corners(), rock.debris, scale));
        stack(&starfield(size, -corner, corner, scale), scale, rocks)
    }
}

impl Layout for files::LevelFile {
    fn picture(&self, pixels: u32) -> Picture {
        match self {
            Self::Horde(level) => level.picture(pixels),
            Self::Dogfight(level) => level.picture(pixels),
        }
    }
}

/// Pictures laid over each other on nothing, out to `corner` on each side of the origin.
pub fn swatch(corner: Vector, scale: f32, layers: Vec<Picture>) -> Pixmap {
    let nothing = Canvas::new(-corner, corner, scale).picture;
    stack(&nothing, scale, layers.into_iter()).pixmap
}

/// The north-east corner of a table's rim, and the scale at which the table fills `pixels`.
fn frame(size: Vector, rim: f32, pixels: u32) -> (Vector, f32) {
    let corner = size / 2.0 + rim;
    (corner, pixels as f32 / (2.0 * corner.max_element()))
}

fn stack(ground: &Picture, scale: f32, above: impl Iterator<Item = Picture>) -> Picture {
    let mut canvas = Canvas::new(ground.low, ground.high, scale);
    canvas.lay(&ground.pixmap, ground.low, ground.high);
    for picture in above {
        canvas.lay(&picture.pixmap, picture.low, picture.high);
    }
    canvas.picture
}
