//! The dead and the wrecked, made from the drawings of the living: off their bases, and grey.

use resvg::tiny_skia::{ColorU8, FillRule, Mask, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::drawings::{render, render_source, source};
use super::is_drawing;
use crate::table::shapes;

/// The share of its colour, and of its light, that a body keeps.
const COLOUR: f32 = 0.22;
const LIGHT: f32 = 0.55;
/// The headings along which a ship breaks up.
const CRACKS: [f32; 4] = [35.0, 150.0, 265.0, 395.0];
/// A tank has none.
pub(super) const BASE: &str = r#"<g id="base">"#;

pub fn body(miniature: &str, pixels: u32) -> Option<Pixmap> {
    let known: &str = if is_drawing(miniature) {
        miniature
    } else {
        "horde/unknown"
    };
    let living = source(known)?;
    let figure = living.replace(BASE, r#"<g display="none">"#);
    let (mut pixmap, side) = (Pixmap::new(pixels, pixels)?, pixels as f32);
    // A figure slumps to one side, but a hull keeps its shape.
    let slump: Transform = if living.contains(BASE) {
        Transform::from_row(0.78, 0.0, 0.22, 0.95, 0.0, 0.0)
    } else {
        Transform::identity()
    };
    let place = Transform::from_scale(side, side)
        .pre_translate(0.5, 0.5)
        .pre_concat(slump)
        .pre_translate(-0.5, -0.5);
    render_source(&figure, place, &mut pixmap)?;
    Some(ashen(pixmap))
}

/// The hull in three pieces, drifting apart.
pub fn wreck(ship: &str, pixels: u32) -> Option<Pixmap> {
    let (mut whole, side) = (Pixmap::new(pixels, pixels)?, pixels as f32);
    let (mut broken, middle) = (whole.clone(), side / 2.0);
    render(ship, Transform::from_scale(side, side), &mut whole)?;
    for (crack, turn) in CRACKS.windows(2).zip([24.0, -17.0, 31.0]) {
        let between = crack[0].midpoint(crack[1]);
        let mut wedge = PathBuilder::new();
        wedge.move_to(middle, middle);
        for heading in [crack[0], between, crack[1]] {
            let corner = shapes::toward(heading) * side + middle;
            wedge.line_to(corner.x, corner.y);
        }
        let mut mask = Mask::new(pixels, pixels)?;
        mask.fill_path(
            &wedge.finish()?,
            FillRule::Winding,
            true,
            Transform::identity(),
        );
        let mut piece = whole.clone();
        piece.apply_mask(&mask);
        let drift = shapes::toward(between) * side * 0.1;
        let place =
            Transform::from_rotate_at(turn, middle, middle).post_translate(drift.x, drift.y);
        broken.draw_pixmap(0, 0, piece.as_ref(), &PixmapPaint::default(), place, None);
    }
    Some(ashen(broken))
}

fn ashen(mut pixmap: Pixmap) -> Pixmap {
    for pixel in pixmap.pixels_mut() {
        let colour = pixel.demultiply();
        let values = [colour.red(), colour.green(), colour.blue()].map(f32::from);
        let grey = values.iter().sum::<f32>() / 3.0;
        let [red, green, blue] =
            values.map(|value| ((grey + (value - grey) * COLOUR) * LIGHT) as u8);
        *pixel = ColorU8::from_rgba(red, green, blue, colour.alpha()).premultiply();
    }
    pixmap
}

#[cfg(test)]
mod tests {
    use super::super::{drawing, names};
    use super::{BASE, source};

    #[test]
    fn a_body_has_no_base_and_is_dim_and_grey() {
        for name in names().filter(|name| name.starts_with("horde/")) {
            let [living, dead] = [name.to_owned(), format!("fallen/{name}")]
                .map(|name| drawing(&name, 48).unwrap().take());
            let solid = |data: &[u8]| data.chunks(4).filter(|pixel| pixel[3] > 200).count();
            let tenths: usize = if source(name).unwrap().contains(BASE) {
                7
            } else {
                11
            };
            assert!(
                (1..solid(&living) * tenths / 10).contains(&solid(&dead)),
                "{name}"
            );
            for pixel in dead.chunks(4) {
                let (most, least) = (pixel[..3].iter().max(), pixel[..3].iter().min());
                assert!(
                    most <= Some(&141) && most.unwrap() - least.unwrap() < 32,
                    "{name}"
                );
            }
        }
    }
}
