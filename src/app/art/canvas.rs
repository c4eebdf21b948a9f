//! A picture that is painted in the board's own units.

use resvg::tiny_skia::{
    BlendMode, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, Mask, Paint, Path,
    PathBuilder, Pixmap, PixmapPaint, Point, RadialGradient, SpreadMode, Stroke, Transform,
};

use super::drawings;
use super::ink::Ink;
use crate::table::Vector;

/// No picture is wider or taller than this; one that would be is painted more coarsely.
const LONGEST_SIDE: f32 = 4096.0;

/// Premultiplied pixels, north up, and the rectangle of the board that they cover.
#[derive(Clone)]
pub struct Picture {
    pub pixmap: Pixmap,
    pub low: Vector,
    pub high: Vector,
}

impl Picture {
    pub(super) fn moved(mut self, offset: Vector) -> Self {
        self.low += offset;
        self.high += offset;
        self
    }
}

pub(super) struct Canvas {
    pub picture: Picture,
    /// Pixels to a unit of the board.
    pub scale: f32,
    view: Transform,
    clip: Option<Mask>,
}

impl Canvas {
    /// A clear canvas over at least the rectangle from `low` to `high`, in whole pixels.
    pub fn new(low: Vector, high: Vector, pixels_per_unit: f32) -> Self {
        let span = high - low;
        let scale = pixels_per_unit.min(LONGEST_SIDE / span.max_element());
        let scale = scale.max(f32::EPSILON);
        let [width, height] = (span * scale)
            .to_array()
            .map(|side| ((side - 0.01).ceil() as u32).clamp(1, LONGEST_SIDE as u32));
        let high = low + Vector::new(width as f32, height as f32) / scale;
        let pixmap = Pixmap::new(width, height).expect("the sides are within bounds");
        Self {
            picture: Picture { pixmap, low, high },
            scale,
            view: Transform::from_row(scale, 0.0, 0.0, -scale, -low.x * scale, high.y * scale),
            clip: None,
        }
    }

    /// The board's x at the middle of each column of pixels.
    pub fn columns(&self) -> Vec<f32> {
        let place = |column: u32| self.picture.low.x + (column as f32 + 0.5) / self.scale;
        (0..self.picture.pixmap.width()).map(place).collect()
    }

    /// Each row of pixels, with the board's y at its middle.
    pub fn rows(&mut self) -> impl Iterator<Item = (f32, &mut [[u8; 4]])> {
        let (top, scale) = (self.picture.high.y, self.scale);
        let width = self.picture.pixmap.width() as usize;
        let (pixels, _) = self.picture.pixmap.data_mut().as_chunks_mut();
        let rows = pixels.chunks_mut(width).enumerate();
        rows.map(move |(row, pixels)| (top - (row as f32 + 0.5) / scale, pixels))
    }

    /// Paints only inside `outline`.
    pub fn within(&mut self, outline: &[Vector], paint: impl FnOnce(&mut Self)) {
        self.within_but(outline, &[], paint);
    }

    /// Paints only inside `outline` and outside its `holes`.
    pub fn within_but(
        &mut self,
        outline: &[Vector],
        holes: &[Vec<Vector>],
        paint: impl FnOnce(&mut Self),
    ) {
        let pixmap = &self.picture.pixmap;
        let mask = Mask::new(pixmap.width(), pixmap.height());
        let (Some(mut mask), Some(whole)) = (mask, path([outline], true)) else {
            return;
        };
        mask.fill_path(&whole, FillRule::Winding, true, self.view);
        if !holes.is_empty() {
            mask.invert();
            for hole in holes.iter().filter_map(|hole| path([&hole[..]], true)) {
                mask.fill_path(&hole, FillRule::Winding, true, self.view);
            }
            mask.invert();
        }
        let outer = self.clip.replace(mask);
        paint(self);
        self.clip = outer;
    }

    pub fn fill(&mut self, outline: &[Vector], ink: Ink) {
        self.fill_path(path([outline], true), &solid(ink));
    }

    /// Fills outlines as one shape: those that turn alike merge, and the others cut holes.
    pub fn fill_all(&mut self, outlines: &[Vec<Vector>], ink: Ink) {
        self.fill_path(path(outlines.iter().map(Vec::as_slice), true), &solid(ink));
    }

    pub fn disc(&mut self, centre: Vector, radius: f32, ink: Ink) {
        self.fill_path(
            PathBuilder::from_circle(centre.x, centre.y, radius),
            &solid(ink),
        );
    }

    /// A disc that fades to nothing at its edge.
    pub fn haze(&mut self, centre: Vector, radius: f32, ink: Ink) {
        let stops = [(0.0, 1.0), (0.3, 0.7), (0.65, 0.2), (1.0, 0.0)]
            .map(|(at, share)| GradientStop::new(at, ink.opacity(ink.0[3] * share).into()));
        let middle = Point::from_xy(centre.x, centre.y);
        let (spread, still) = (SpreadMode::Pad, Transform::identity());
        let fade = RadialGradient::new(middle, 0.0, middle, radius, stops.into(), spread, still);
        if let Some(shader) = fade {
            let paint = Paint {
                shader,
                ..Paint::default()
            };
            self.fill_path(PathBuilder::from_circle(centre.x, centre.y, radius), &paint);
        }
    }

    pub fn line(&mut self, points: &[Vector], width: f32, ink: Ink) {
        self.stroke_path(path([points], false), width, &solid(ink));
    }

    pub fn outline(&mut self, outline: &[Vector], width: f32, ink: Ink) {
        self.stroke_path(path([outline], true), width, &solid(ink));
    }

    /// Takes away a `share` of what has been painted along an outline.
    pub fn rub_out(&mut self, outline: &[Vector], width: f32, share: f32) {
        let rubber = Paint {
            blend_mode: BlendMode::DestinationOut,
            ..solid(Ink::BLACK.opacity(share))
        };
        self.stroke_path(path([outline], true), width, &rubber);
    }

    /// Stretches `pixmap` over the rectangle from `low` to `high`.
    pub fn lay(&mut self, pixmap: &Pixmap, low: Vector, high: Vector) {
        let step = (high - low) / Vector::new(pixmap.width() as f32, pixmap.height() as f32);
        let place = Transform::from_row(step.x, 0.0, 0.0, -step.y, low.x, high.y);
        let paint = PixmapPaint {
            quality: FilterQuality::Bilinear,
            ..PixmapPaint::default()
        };
        let place = self.view.pre_concat(place);
        let target = &mut self.picture.pixmap;
        target.draw_pixmap(0, 0, pixmap.as_ref(), &paint, place, self.clip.as_ref());
    }

    /// Stretches a drawing to `size`, with its north toward `heading`.
    pub fn drawing(&mut self, name: &str, centre: Vector, size: Vector, heading: f32) {
        let place = self
            .view
            .pre_translate(centre.x, centre.y)
            .pre_rotate(-heading);
        let place = place.pre_scale(size.x, -size.y).pre_translate(-0.5, -0.5);
        let target = &mut self.picture.pixmap;
        if let Some(mut layer) = Pixmap::new(target.width(), target.height())
            && drawings::render(name, place, &mut layer).is_some()
        {
            let (paint, still) = (PixmapPaint::default(), Transform::identity());
            target.draw_pixmap(0, 0, layer.as_ref(), &paint, still, self.clip.as_ref());
        }
    }

    fn fill_path(&mut self, path: Option<Path>, paint: &Paint) {
        if let Some(path) = path {
            let target = &mut self.picture.pixmap;
            target.fill_path(
                &path,
                paint,
                FillRule::Winding,
                self.view,
                self.clip.as_ref(),
            );
        }
    }

    fn stroke_path(&mut self, path: Option<Path>, width: f32, paint: &Paint) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            let target = &mut self.picture.pixmap;
            target.stroke_path(&path, paint, &stroke, self.view, self.clip.as_ref());
        }
    }
}

fn solid(ink: Ink) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(ink.into());
    paint
}

fn path<'a>(runs: impl IntoIterator<Item = &'a [Vector]>, closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (first, rest) in runs.into_iter().filter_map(<[_]>::split_first) {
        builder.move_to(first.x, first.y);
        for point in rest {
            builder.line_to(point.x, point.y);
        }
        if closed {
            builder.close();
        }
    }
    builder.finish()
}
