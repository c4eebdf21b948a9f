//! The drawings in `assets/art`, by name.

use std::borrow::Cow;

use resvg::tiny_skia::{ColorU8, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::files::DRAWINGS;
use super::{body_of, fallen, outfit};

/// The share of a miniature's or a ship's picture that its base spans. The rest is overhang.
pub const BASE_SHARE: f32 = 2.0 / 3.0;
/// A picture up to this many pixels wide is drawn `FINENESS` times as large, and then reduced.
const SMALL: u32 = 64;
const FINENESS: u32 = 3;
/// Reducing muddies a picture, so its values are spread this much further from the middle.
const CONTRAST: f32 = 1.25;
const MIDDLE_GREY: f32 = 105.0;

pub fn names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().map(|&(name, _)| name)
}

/// Whether there is such a drawing, whatever arms and colour follow its name.
pub fn is_drawing(name: &str) -> bool {
    names().any(|known| known == body_of(name))
}

/// A drawing such as `horde/termagant`, in a square of premultiplied pixels, facing north.
/// `fallen/` before a miniature's name gives its body, and `wrecked/` before a ship's its wreck.
/// Arms and a colour may follow a miniature's name: `horde/tactical+meltagun#c03020`.
pub fn drawing(name: &str, pixels: u32) -> Option<Pixmap> {
    match name.split_once('/') {
        Some(("fallen", miniature)) => return fallen::body(miniature, pixels),
        Some(("wrecked", ship)) => return fallen::wreck(ship, pixels),
        _ => {}
    }
    let side = if pixels <= SMALL {
        pixels * FINENESS
    } else {
        pixels
    };
    let mut pixmap = Pixmap::new(side, side)?;
    render(
        name,
        Transform::from_scale(side as f32, side as f32),
        &mut pixmap,
    )?;
    if side == pixels {
        Some(pixmap)
    } else {
        reduced(&pixmap)
    }
}

/// Averages light rather than stored values, which would let outlines swamp the thin, pale limbs
/// that a distant miniature is known by. Light goes nearly as the square of a value.
fn reduced(fine: &Pixmap) -> Option<Pixmap> {
    let side = fine.width() / FINENESS;
    let mut small = Pixmap::new(side, side)?;
    for (index, pixel) in (0..).zip(small.pixels_mut()) {
        let (left, top) = (index % side * FINENESS, index / side * FINENESS);
        let (mut light, mut cover) = ([0.0; 3], 0.0);
        for part in 0..FINENESS * FINENESS {
            let colour = fine
                .pixel(left + part % FINENESS, top + part / FINENESS)?
                .demultiply();
            let opacity = f32::from(colour.alpha());
            for (sum, value) in light
                .iter_mut()
                .zip([colour.red(), colour.green(), colour.blue()])
            {
                *sum += f32::from(value) * f32::from(value) * opacity;
            }
            cover += opacity;
        }
        let [red, green, blue] = light.map(|sum| {
            let value = (sum / cover.max(1.0)).sqrt();
            (MIDDLE_GREY + (value - MIDDLE_GREY) * CONTRAST) as u8
        });
        let opacity = (cover / (FINENESS * FINENESS) as f32) as u8;
        *pixel = ColorU8::from_rgba(red, green, blue, opacity).premultiply();
    }
    Some(small)
}

/// Paints a drawing where `place` puts the unit square.
pub(super) fn render(name: &str, place: Transform, target: &mut Pixmap) -> Option<()> {
    render_source(&source(name)?, place, target)
}

pub(super) fn source(name: &str) -> Option<Cow<'static, str>> {
    let body: &str = body_of(name);
    let &(_, source) = DRAWINGS.iter().find(|&&(known, _)| known == body)?;
    Some(outfit::dressed(source, name))
}

pub(super) fn render_source(source: &str, place: Transform, target: &mut Pixmap) -> Option<()> {
    let tree = Tree::from_str(source, &Options::default(), &Resolvers::default()).ok()?;
    let place = place.pre_scale(1.0 / tree.size().width(), 1.0 / tree.size().height());
    resvg::render(&tree, place, &mut target.as_mut());
    Some(())
}
