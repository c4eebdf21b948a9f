//! The dogfight's ground: stars and a faint nebula.

use super::canvas::{Canvas, Picture};
use super::figures::cells;
use super::grain::CLOUD;
use super::ink::Ink;
use super::light;
use super::rim::Rim;
use crate::table::Vector;

/// The width of the frame around a starfield, in millimetres.
pub const STARFIELD_RIM: f32 = 24.0;

/// Numbered in bands of range, 100 mm each.
const RIM: Rim = Rim {
    width: STARFIELD_RIM,
    frame: Ink::hex(0x1b202b),
    marks: Ink::hex(0x8fb0cf),
    step: 25.0,
    steps_to_a_number: 4,
    first_number: 1,
    from_middle: false,
};
const VOID: Ink = Ink::hex(0x060812);
const COLD_GAS: Ink = Ink::hex(0x143a58);
const WARM_GAS: Ink = Ink::hex(0x392048);
const STAR_COLOURS: [Ink; 4] = [
    Ink::hex(0xffffff),
    Ink::hex(0xbcd4ff),
    Ink::hex(0xdde8ff),
    Ink::hex(0xffdcb0),
];

/// The part from `low` to `high` of a table of `size` millimetres, opaque to its edges.
pub fn starfield(size: Vector, low: Vector, high: Vector, pixels_per_millimetre: f32) -> Picture {
    let mut canvas = Canvas::new(low, high, pixels_per_millimetre);
    nebula(&mut canvas, size);
    let (low, high) = (
        (low - STARFIELD_RIM).max(-size / 2.0),
        (high + STARFIELD_RIM).min(size / 2.0),
    );
    for (name, spacing, largest) in [
        ("dust", 15.0, 0.45),
        ("stars", 48.0, 0.85),
        ("suns", 210.0, 1.4),
    ] {
        for (place, mut dice) in cells(low, high, spacing, name) {
            let ink = STAR_COLOURS[dice.pick(STAR_COLOURS.len())].opacity(dice.between(0.35, 0.95));
            star(&mut canvas, place, largest * dice.between(0.45, 1.0), ink);
        }
    }
    RIM.paint(&mut canvas, size);
    canvas.picture
}

fn nebula(canvas: &mut Canvas, size: Vector) {
    let columns = canvas.columns();
    let (mut banks, mut hues) = (CLOUD.scan(&columns, 1150.0), CLOUD.scan(&columns, -2300.0));
    let mut wisps = CLOUD.scan(&columns, -470.0);
    for (y, pixels) in canvas.rows() {
        let (banks, hues, wisps) = (banks.row(y), hues.row(y), wisps.row(y));
        for (index, pixel) in pixels.iter_mut().enumerate() {
            let x = columns[index];
            // The gas lies in a band from the south-west to the north-east.
            let off_band = y / size.y - 0.6 * x / size.x + hues[index] * 0.14;
            let band = 1.0 / (1.0 + 14.0 * off_band * off_band);
            let density = (band * 0.62 + banks[index] * 0.22 + wisps[index] * 0.07 + 0.16).max(0.0);
            let gas = COLD_GAS.mixed(WARM_GAS, 0.45 + hues[index] * 0.5 + x / size.x);
            *pixel = VOID
                .mixed(gas, density * density * light::pool(x, y, size))
                .opaque_bytes();
        }
    }
}

fn star(canvas: &mut Canvas, place: Vector, radius: f32, ink: Ink) {
    const SPARKLES_FROM: f32 = 0.85;
    // A star stays a point: it grows slowly with the zoom, and dims rather than shrink below a pixel.
    let shown = (radius * canvas.scale)
        .sqrt()
        .min(radius * canvas.scale)
        .max(0.6)
        / canvas.scale;
    if radius > SPARKLES_FROM {
        canvas.haze(place, radius * 7.0, ink.opacity(0.16));
        for ray in [Vector::X, Vector::Y] {
            let (long, thin) = (ray * radius * 6.0, ray.perp() * radius * 0.3);
            canvas.fill(
                &[place + long, place + thin, place - long, place - thin],
                ink.opacity(0.45),
            );
        }
    }
    canvas.disc(
        place,
        shown,
        ink.opacity(ink.0[3] * (radius / shown).min(1.0)),
    );
}
