//! The horde's ground: a mat of ash and umber.

use resvg::tiny_skia::{IntSize, Pixmap};

use super::canvas::{Canvas, Picture};
use super::figures::{any_way, cells, crack, nudge, shifted};
use super::grain::{CLOUD, RELIEF, resolved};
use super::ink::Ink;
use super::light;
use super::rim::Rim;
use crate::horde::level::Mat;
use crate::table::shapes::toward;
use crate::table::{Dice, Vector};

/// The width of the frame around a mat, in inches.
pub const MAT_RIM: f32 = 1.2;

const RIM: Rim = Rim {
    width: MAT_RIM,
    frame: Ink::hex(0x2a1d16),
    marks: Ink::hex(0xc9a868),
    step: 1.0,
    steps_to_a_number: 6,
    first_number: 6,
    from_middle: true,
};
const UMBER: Ink = Ink::hex(0x54412f);
const ASH: Ink = Ink::hex(0x55524d);
const PEBBLE: Ink = Ink::hex(0x6b6256);
const DRY_GRASS: Ink = Ink::hex(0x8a7d48);

/// The part from `low` to `high` of a table of `size` inches, opaque to its edges.
pub fn mat(size: Vector, low: Vector, high: Vector, pixels_per_inch: f32) -> Picture {
    let mut canvas = Canvas::new(low, high, pixels_per_inch);
    earth(&mut canvas, size);
    let features: [(&str, f32, fn(&mut Canvas, &mut Dice, Vector, f32)); 4] = [
        ("shell holes", 9.0, shell_hole),
        ("cracks", 5.0, dry_crack),
        ("pebbles", 2.6, pebbles),
        ("grass", 4.0, grass),
    ];
    for (name, spacing, paint) in features {
        // A feature reaches no further than its spacing.
        let (low, high) = (
            (low - spacing).max(-size / 2.0),
            (high + spacing).min(size / 2.0),
        );
        for (place, mut dice) in cells(low, high, spacing, name) {
            paint(
                &mut canvas,
                &mut dice,
                place,
                light::pool(place.x, place.y, size),
            );
        }
    }
    RIM.paint(&mut canvas, size);
    canvas.picture
}

/// As [`mat`], with the picture of an imported map for the ground.
pub fn map(
    picture: &Pixmap,
    size: Vector,
    low: Vector,
    high: Vector,
    pixels_per_inch: f32,
) -> Picture {
    let mut canvas = Canvas::new(low, high, pixels_per_inch);
    canvas.picture.pixmap.fill(UMBER.into());
    canvas.lay(picture, -size / 2.0, size / 2.0);
    RIM.paint(&mut canvas, size);
    canvas.picture
}

/// An imported map's picture, for [`map`]. Decoding is slow, so keep the result.
pub fn map_picture(mat: &Mat) -> Option<Pixmap> {
    let mut picture = mat.picture().ok()?;
    picture.pixels_mut().for_each(|pixel| pixel.0[3] = u8::MAX);
    let size = IntSize::from_wh(picture.width(), picture.height())?;
    Pixmap::from_vec(picture.into_raw(), size)
}

fn earth(canvas: &mut Canvas, size: Vector) {
    const CLODS: f32 = 23.0;
    const GRIT: f32 = 5.3;
    let columns = canvas.columns();
    let clod_depth = 0.085 * resolved(CLODS, canvas.scale);
    let grit_depth = 0.1 * resolved(GRIT, canvas.scale);
    let (mut drifts, mut stains) = (CLOUD.scan(&columns, 67.0), CLOUD.scan(&columns, -29.0));
    let (mut clods, mut grit) = (RELIEF.scan(&columns, CLODS), RELIEF.scan(&columns, GRIT));
    for (y, pixels) in canvas.rows() {
        let (drifts, stains, clods, grit) =
            (drifts.row(y), stains.row(y), clods.row(y), grit.row(y));
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let surface =
                1.0 + stains[index] * 0.1 + clods[index] * clod_depth + grit[index] * grit_depth;
            let soil = UMBER.mixed(ASH, 0.45 + drifts[index] * 0.75 + stains[index] * 0.2);
            *pixel = soil
                .lit(surface * light::pool(columns[index], y, size))
                .opaque_bytes();
        }
    }
}

/// Faint, so that nobody takes it for a crater that gives cover.
fn shell_hole(canvas: &mut Canvas, dice: &mut Dice, place: Vector, _light: f32) {
    let radius = dice.between(0.3, 0.95);
    canvas.haze(place, radius * 2.6, Ink::BLACK.opacity(0.2));
    light::pit(canvas, dice, place, radius, 0.3);
}

fn dry_crack(canvas: &mut Canvas, dice: &mut Dice, place: Vector, light: f32) {
    let heading = any_way(dice);
    let trunk = crack(dice, place, heading, 0.22, 9);
    let left = crack(dice, trunk[3], heading - 60.0, 0.16, 5);
    let right = crack(dice, trunk[6], heading + 60.0, 0.16, 4);
    for (line, width) in [(trunk, 0.035), (left, 0.022), (right, 0.022)] {
        canvas.line(
            &shifted(&line, light::fall(width)),
            width,
            Ink::WHITE.opacity(0.09 * light),
        );
        canvas.line(&line, width, Ink::BLACK.opacity(0.3));
    }
}

fn pebbles(canvas: &mut Canvas, dice: &mut Dice, place: Vector, light: f32) {
    for _ in 0..dice.pick(5) {
        let (place, radius) = (place + nudge(dice, 0.45), dice.between(0.035, 0.11));
        light::stone(canvas, dice, place, radius, PEBBLE.lit(light));
    }
}

fn grass(canvas: &mut Canvas, dice: &mut Dice, place: Vector, light: f32) {
    for _ in 0..dice.pick(4) {
        let root = place + nudge(dice, 0.5);
        canvas.disc(root + light::fall(0.04), 0.09, Ink::BLACK.opacity(0.16));
        for _ in 0..10 {
            let tip = root + toward(any_way(dice)) * dice.between(0.08, 0.22);
            canvas.line(
                &[root, tip],
                0.02,
                DRY_GRASS.lit(light * dice.between(0.6, 1.0)).opacity(0.8),
            );
        }
    }
}
