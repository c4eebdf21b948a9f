//! A line of words under a picture that leaves the game.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use damascene_fonts_roboto::ROBOTO_BOLD;
use resvg::tiny_skia::{Color, ColorU8, Pixmap, PixmapPaint, Transform};

use super::ROOM;

/// The letters' height, as a share of the picture's width.
const LETTERS: f32 = 0.022;

/// The picture with a strip below it, and these runs of coloured words along that.
pub fn captioned(picture: &Pixmap, runs: &[(String, [u8; 3])]) -> Pixmap {
    let size = picture.width() as f32 * LETTERS;
    let (width, height) = (picture.width(), picture.height() + (2.0 * size) as u32);
    let mut whole = Pixmap::new(width, height).expect("it is larger than a picture that exists");
    whole.fill(Color::from_rgba8(ROOM[0], ROOM[1], ROOM[2], u8::MAX));
    let (paint, still) = (PixmapPaint::default(), Transform::identity());
    whole.draw_pixmap(0, 0, picture.as_ref(), &paint, still, None);
    let face = FontRef::try_from_slice(ROBOTO_BOLD).expect("the font is embedded");
    let (font, mut pen) = (
        face.as_scaled(size),
        point(size, height as f32 - 0.7 * size),
    );
    for (words, ink) in runs {
        for letter in words.chars() {
            let id = font.glyph_id(letter);
            if let Some(glyph) = font.outline_glyph(id.with_scale_and_position(size, pen)) {
                let corner = glyph.px_bounds().min;
                glyph.draw(|x, y, cover| {
                    let (x, y) = (corner.x as u32 + x, corner.y as u32 + y);
                    let [red, green, blue] = std::array::from_fn(|part| {
                        let (paper, ink) = (f32::from(ROOM[part]), f32::from(ink[part]));
                        (paper + (ink - paper) * cover) as u8
                    });
                    if x < width && y < height && cover > 0.0 {
                        whole.pixels_mut()[(y * width + x) as usize] =
                            ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
                    }
                });
            }
            pen.x += font.h_advance(id);
        }
        pen.x += size;
    }
    whole
}
