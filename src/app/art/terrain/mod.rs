//! Terrain, painted to fit any outline.

mod masonry;
mod rock;
mod rough;
mod ruin;

use super::canvas::{Canvas, Picture};
use super::figures::{anticlockwise, bounds, middle, shifted};
use super::grain::weather;
use super::light;
use crate::horde::terrain::{FLOOR_HEIGHT, Kind, Piece};
use crate::table::shapes::{edges, heading_of, signed_area, turned};
use crate::table::{Dice, Vector};

/// Room around a footprint for branches and spilt stones, in inches.
const OVERHANG: f32 = 1.0;
/// A taller piece casts the shadow of one this tall.
const LONGEST_SHADOW: f32 = 10.0;

/// A picture for each floor, from the ground up. The first holds the piece's shadow.
pub fn piece(piece: &Piece, pixels_per_inch: f32) -> Vec<Picture> {
    // Painted about its own centre, a piece looks the same wherever it stands.
    let parts = Piece {
        at: (0.0, 0.0),
        ..piece.clone()
    }
    .parts();
    let (low, high) = bounds(&parts.concat());
    let height = piece.height.min(LONGEST_SHADOW);
    let mut sites: Vec<Footprint> = (0..)
        .zip(parts)
        .map(|(part, outline)| Footprint::new(outline, height, part))
        .collect();
    let blank = |shadow: f32| {
        let (fall, margin) = (light::fall(shadow), OVERHANG + shadow * 0.12);
        Canvas::new(
            low.min(low + fall) - margin,
            high.max(high + fall) + margin,
            pixels_per_inch,
        )
    };
    let floor = |floor: u8| {
        let mut canvas = blank(if floor == 0 { height } else { 0.0 });
        for footprint in sites
            .iter_mut()
            .filter(|footprint| footprint.outline.len() > 2)
        {
            match piece.kind {
                Kind::Ruin if floor > 0 => ruin::upper_floor(&mut canvas, footprint, floor),
                Kind::Ruin => ruin::ground_floor(
                    &mut canvas,
                    footprint,
                    f32::from(piece.floors.saturating_sub(1)) * FLOOR_HEIGHT,
                ),
                Kind::Wall | Kind::Barricade | Kind::Walkway => {
                    masonry::wall(&mut canvas, footprint)
                }
                Kind::Tower => masonry::tower(&mut canvas, footprint),
                Kind::Rock | Kind::Hill | Kind::Plateau => rock::outcrop(&mut canvas, footprint),
                Kind::Wreck => rough::wreck(&mut canvas, footprint, piece.blocks_movement),
                Kind::Rubble => rough::rubble(&mut canvas, footprint),
                Kind::Woods => rough::woods(&mut canvas, footprint),
                Kind::Crater | Kind::Water | Kind::Hazard | Kind::Road => {
                    rough::crater(&mut canvas, footprint)
                }
            }
        }
        weather(&mut canvas, 1.0, 0.1);
        canvas.picture.moved(piece.centre())
    };
    (0..piece.floors.max(1)).map(floor).collect()
}

pub fn asteroid(outline: &[Vector], pixels_per_millimetre: f32) -> Picture {
    const MARGIN: f32 = 5.0;
    let centre = middle(outline);
    let mut footprint = Footprint::new(anticlockwise(shifted(outline, -centre)), 0.0, 0);
    let (low, high) = bounds(&footprint.outline);
    let mut canvas = Canvas::new(low - MARGIN, high + MARGIN, pixels_per_millimetre);
    rock::asteroid(&mut canvas, &mut footprint);
    weather(&mut canvas, 22.0, 0.16);
    canvas.picture.moved(centre)
}

/// An anticlockwise footprint, with dice seeded by its shape.
struct Footprint {
    outline: Vec<Vector>,
    height: f32,
    dice: Dice,
    /// The box about the footprint that lies along its longest side: `size` is (across, along).
    centre: Vector,
    size: Vector,
    heading: f32,
}

impl Footprint {
    fn new(outline: Vec<Vector>, height: f32, part: u64) -> Self {
        let sides = edges(&outline).map(|edge| edge.b - edge.a);
        let longest = sides.fold(Vector::ZERO, |best, side| {
            if side.length() > best.length() + 0.01 {
                side
            } else {
                best
            }
        });
        let heading = heading_of(longest);
        let upright: Vec<Vector> = outline
            .iter()
            .map(|&corner| turned(corner, -heading))
            .collect();
        let (low, high) = bounds(&upright);
        // Round areas are common, so the seed changes away from them.
        let seed = (signed_area(&outline).abs().sqrt() * 8.0 + 0.37) as u64;
        Self {
            dice: Dice::stream(seed, "terrain", outline.len() as u64 * 2 + part),
            centre: turned((low + high) / 2.0, heading),
            size: high - low,
            heading,
            height,
            outline,
        }
    }

    /// The point at an offset of (across, along) from the middle of the box.
    fn place(&self, across: f32, along: f32) -> Vector {
        self.centre + turned(Vector::new(across, along), self.heading)
    }

    fn breadth(&self) -> f32 {
        self.size.min_element()
    }

    /// The box as slabs of about `side`: the middle of each, and their size.
    fn slabs(&self, side: f32) -> (Vec<Vector>, Vector) {
        const MOST_IN_A_ROW: f32 = 48.0;
        let counts = (self.size / side + 0.37)
            .floor()
            .clamp(Vector::ONE, Vector::splat(MOST_IN_A_ROW));
        let (across, size) = (counts.x as usize, self.size / counts);
        let slab = |index: usize| {
            let cell = Vector::new((index % across) as f32, (index / across) as f32);
            let offset = (cell + 0.5) * size - self.size / 2.0;
            self.place(offset.x, offset.y)
        };
        ((0..across * counts.y as usize).map(slab).collect(), size)
    }

    fn cast_shadow(&self, canvas: &mut Canvas) {
        light::cast(canvas, &[(self.outline.clone(), self.height)]);
        light::gloom(canvas, &self.outline, 0.25);
    }
}
