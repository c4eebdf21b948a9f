//! A level's whole layout in one picture, for thumbnails and reports.

use resvg::tiny_skia::Pixmap;

use super::canvas::{Canvas, Picture};
use super::{MAT_RIM, STARFIELD_RIM, asteroid, map, map_picture, mat, piece, starfield};
use crate::horde::terrain::{Kind, Piece};
use crate::table::Vector;
use crate::{dogfight, files, horde};

/// A level that can be painted whole.
pub trait Layout {
    /// The table with its rim and terrain, `pixels` along its longer side.
    fn picture(&self, pixels: u32) -> Picture;
}

pub fn board(level: &impl Layout, pixels: u32) -> Pixmap {
    level.picture(pixels).pixmap
}

/// What is drawn over what, from 0 to 10. Taller pieces stand over lower ones and cast their shadows
/// on them, but what lies in a ruin, such as a wreck, lies on its ground floor.
pub fn elevation(piece: &Piece, floor: usize) -> f32 {
    let tier = match piece.kind {
        _ if piece.blocks_movement => 5.0,
        Kind::Ruin if floor == 0 => 0.0,
        _ => 1.0,
    };
    tier + floor as f32 + piece.height / 100.0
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
        let size = Vector::from(self.board);
        let (corner, scale) = frame(size, MAT_RIM, pixels);
        let ground = match self.mat.as_ref().and_then(map_picture) {
            Some(picture) => map(&picture, size, -corner, corner, scale),
            None => mat(size, -corner, corner, scale),
        };
        let floors = self.terrain.iter().flat_map(|terrain| {
            let pictures = piece(terrain, scale).into_iter().enumerate();
            pictures.map(|(floor, picture)| (elevation(terrain, floor), picture))
        });
        let mut floors = Vec::from_iter(floors);
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        stack(&ground, scale, floors.into_iter().map(|floor| floor.1))
    }
}

impl Layout for dogfight::LevelFile {
    fn picture(&self, pixels: u32) -> Picture {
        let size = Vector::from(self.board);
        let (corner, scale) = frame(size, STARFIELD_RIM, pixels);
        let rocks = self
            .asteroids
            .iter()
            .map(|rock| asteroid(&rock.corners(), scale));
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
