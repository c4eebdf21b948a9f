//! A level's own picture of its board.

use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageReader, RgbaImage};
use serde::{Deserialize, Serialize};

/// The longest side of a mat, in pixels. Every graphics adapter can hold this much.
const LONGEST_SIDE: u32 = 4096;
/// A picture that is made into a mat shrinks to this, which keeps levels and saves small.
const KEPT_SIDE: u32 = 2048;
const JPEG_QUALITY: u8 = 85;
/// The largest picture that a mat is made from: a little over 16,384 pixels square.
const MOST_MEGAPIXELS: u64 = 300;

/// A PNG, JPEG or WebP file in base64, stretched over the whole board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Mat(Arc<str>);

impl Mat {
    /// Makes a mat from the contents of a picture file. Given a board, it keeps the middle part
    /// that has that board's shape.
    pub fn from_picture(bytes: &[u8], board: Option<(f32, f32)>) -> Result<Self, String> {
        let (width, height) = reader(bytes)?.into_dimensions().map_err(unreadable)?;
        if u64::from(width) * u64::from(height) > MOST_MEGAPIXELS * 1_000_000 {
            return Err(format!(
                "the picture is {width} by {height} pixels, more than the limit of \
                 {MOST_MEGAPIXELS} megapixels"
            ));
        }
        let mut reader = reader(bytes)?;
        reader.no_limits();
        let mut picture = reader.decode().map_err(unreadable)?;
        if let Some((across, deep)) = board {
            let scale = (width as f32 / across).min(height as f32 / deep);
            let kept = |side: f32, whole: u32| ((side * scale).round() as u32).min(whole).max(1);
            let (wide, high) = (kept(across, width), kept(deep, height));
            let (left, top) = (
                width.saturating_sub(wide) / 2,
                height.saturating_sub(high) / 2,
            );
            picture = picture.crop_imm(left, top, wide, high);
        }
        if picture.width().max(picture.height()) > KEPT_SIDE {
            picture = picture.thumbnail(KEPT_SIDE, KEPT_SIDE);
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
            .encode_image(&picture.into_rgb8())
            .map_err(unreadable)?;
        Ok(Self(BASE64_STANDARD.encode(jpeg).into()))
    }

    pub fn picture(&self) -> Result<RgbaImage, String> {
        let picture = reader(&self.bytes()?)?.decode().map_err(unreadable);
        picture.map(DynamicImage::into_rgba8)
    }

    /// The picture's file, once its header has shown it to be within the limit.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, String> {
        let bytes = decode_base64(&self.0)?;
        let (width, height) = reader(&bytes)?.into_dimensions().map_err(unreadable)?;
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "the picture is {width} by {height} pixels, more than the limit of \
                 {LONGEST_SIDE} a side"
            ));
        }
        Ok(bytes)
    }
}

/// Base64 that may be broken into lines.
pub fn decode_base64(text: &str) -> Result<Vec<u8>, String> {
    let solid: Vec<u8> = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    (BASE64_STANDARD.decode(solid)).map_err(|_| "the picture is not valid base64".to_owned())
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let format = image::guess_format(bytes).map_err(|_| "the picture is not PNG, JPEG or WebP")?;
    Ok(ImageReader::with_format(Cursor::new(bytes), format))
}

fn unreadable(error: image::ImageError) -> String {
    format!("the picture cannot be read: {error}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_cropped_to_the_boards_shape() {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::new(160, 90)
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        for (board, size) in [
            (None, (160, 90)),
            (Some((48.0, 48.0)), (90, 90)),
            (Some((96.0, 24.0)), (160, 40)),
        ] {
            let mat = Mat::from_picture(png.get_ref(), board).unwrap();
            assert_eq!(mat.picture().unwrap().dimensions(), size);
        }
    }
}
