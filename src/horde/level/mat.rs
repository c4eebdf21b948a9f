//! A level's own picture of its board.

use std::io::Cursor;
use std::ops::RangeInclusive;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageReader, Rgba, RgbaImage, imageops};
use serde::{Deserialize, Serialize};

use crate::table::Vector;

/// The longest side of a mat, in pixels. Every graphics adapter can hold this much.
const LONGEST_SIDE: u32 = 4096;
/// A picture that is made into a mat shrinks to this, which keeps levels and saves small.
const KEPT_SIDE: u32 = 2048;
const JPEG_QUALITY: u8 = 85;
/// The largest picture that a mat is made from: a little over 16,384 pixels square.
const MOST_MEGAPIXELS: u64 = 300;

/// The board around a picture that is smaller than it.
const MARGIN: Rgba<u8> = Rgba([0x54, 0x49, 0x3e, 0xff]);
/// From the smallest board to the largest is twenty times.
const SPANS: RangeInclusive<f32> = 0.002..=20.1;

/// A PNG, JPEG or WebP file in base64, laid on the middle of the board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Mat {
    picture: Arc<str>,
    /// The board's width and depth, as multiples of the picture's.
    span: Vector,
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a picture in base64, or (picture: \"...\", span: (1.5, 1.0))"
)]
enum Stored {
    /// It covers the board exactly.
    Whole(Arc<str>),
    Framed {
        picture: Arc<str>,
        span: (f32, f32),
    },
}

impl From<Stored> for Mat {
    fn from(stored: Stored) -> Self {
        let (picture, span) = match stored {
            Stored::Whole(picture) => (picture, Vector::ONE),
            Stored::Framed { picture, span } => (picture, span.into()),
        };
        Self { picture, span }
    }
}

impl From<Mat> for Stored {
    fn from(Mat { picture, span }: Mat) -> Self {
        match span == Vector::ONE {
            true => Self::Whole(picture),
            false => Self::Framed {
                picture,
                span: span.into(),
            },
        }
    }
}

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
        Ok(Stored::Whole(BASE64_STANDARD.encode(jpeg).into()).into())
    }

    /// Keeps the picture the same size on a board that has changed, so that it stays under its walls.
    pub fn keep_scale(&mut self, before: (f32, f32), after: (f32, f32)) {
        let span = self.span * Vector::from(after) / Vector::from(before);
        self.span = span.map(|side| if (side - 1.0).abs() < 1e-4 { 1.0 } else { side });
    }

    /// Whether it is larger or smaller than the board.
    pub fn is_framed(&self) -> bool {
        self.span != Vector::ONE
    }

    pub fn leaves_a_margin(&self) -> bool {
        self.span.max_element() > 1.0
    }

    pub fn fill_board(&mut self) {
        self.span /= self.span.max_element();
    }

    /// What lies on the board, from edge to edge.
    pub fn picture(&self) -> Result<RgbaImage, String> {
        let mut picture = reader(&self.bytes()?)?.decode().map_err(unreadable)?;
        if self.span == Vector::ONE {
            return Ok(picture.into_rgba8());
        }
        let size =
            |picture: &DynamicImage| Vector::new(picture.width() as f32, picture.height() as f32);
        let excess = (size(&picture) * self.span).max_element() / LONGEST_SIDE as f32;
        if excess > 1.0 {
            let smaller = (size(&picture) / excess).max(Vector::ONE);
            picture = picture.thumbnail_exact(smaller.x as u32, smaller.y as u32);
        }
        let whole = (size(&picture) * self.span)
            .round()
            .clamp(Vector::ONE, Vector::splat(LONGEST_SIDE as f32));
        let corner = ((whole - size(&picture)) / 2.0).round();
        let mut board = RgbaImage::from_pixel(whole.x as u32, whole.y as u32, MARGIN);
        imageops::replace(
            &mut board,
            &picture.into_rgba8(),
            corner.x as i64,
            corner.y as i64,
        );
        Ok(board)
    }

    /// The picture's file, once its header has shown it to be within the limit.
    pub(super) fn bytes(&self) -> Result<Vec<u8>, String> {
        if !self.span.to_array().iter().all(|side| SPANS.contains(side)) {
            let (least, most) = SPANS.into_inner();
            return Err(format!(
                "each figure of its span must be from {least} to {most}"
            ));
        }
        let bytes = decode_base64(&self.picture)?;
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
    fn a_resized_board_crops_or_borders_its_picture_and_loses_none_of_it() {
        let mut png = Cursor::new(Vec::new());
        RgbaImage::new(96, 96)
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        let whole = Mat::from_picture(png.get_ref(), None).unwrap();
        let mut file = crate::horde::LevelFile::bare_table();
        file.mat
            .insert(whole.clone())
            .keep_scale((48.0, 48.0), (72.0, 36.0));
        let json = serde_json::to_string(&file).unwrap();
        assert_eq!(serde_json::from_str(&json).ok().as_ref(), Some(&file));
        let mut mat = ron::from_str::<crate::horde::LevelFile>(&ron::to_string(&file).unwrap())
            .unwrap()
            .mat
            .unwrap();
        let picture = mat.picture().unwrap();
        assert_eq!(picture.dimensions(), (144, 72));
        assert_eq!(
            [23, 24, 119, 120].map(|x| picture[(x, 0)] == MARGIN),
            [true, false, false, true]
        );
        mat.keep_scale((72.0, 36.0), (48.0, 48.0));
        assert_eq!(mat, whole);
    }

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
