//! A level's board in a panel, painted in the background, with room for marks on it.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, ColorImage, Rect, Response, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use crate::app::art::{self, Layout, Pixmap};
use crate::app::board::{Overlay, Viewport};
use crate::files::Level;
use crate::horde::terrain::Piece;
use crate::jobs::Job;
use crate::table::{Vector, shapes};

const PIXELS: u32 = 900;

/// A picture that is stretched over a part of the board about its centre.
#[derive(Default)]
pub struct Layer {
    shown: Option<(TextureHandle, Vector)>,
    /// A new texture cannot be drawn until the next frame, so the old one stays up till then.
    coming: Option<(TextureHandle, Vector)>,
}

impl Layer {
    /// Call it after `paint`.
    pub fn replace(&mut self, ui: &Ui, pixmap: &Pixmap, extent: Vector) {
        let size = [pixmap.width() as usize, pixmap.height() as usize];
        let image = ColorImage::from_rgba_premultiplied(size, pixmap.data());
        let texture = (ui.ctx()).load_texture("lab map", image, TextureOptions::LINEAR);
        self.coming = Some((texture, extent));
        ui.ctx().request_repaint();
    }

    pub fn paint(&mut self, overlay: &Overlay) {
        self.shown = self.coming.take().or(self.shown.take());
        if let Some((texture, extent)) = &self.shown {
            let place = Rect::from_two_pos(overlay.at(-*extent / 2.0), overlay.at(*extent / 2.0));
            let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            overlay
                .painter
                .image(texture.id(), place, whole, Color32::WHITE);
        }
    }
}

#[derive(Default)]
pub struct Picture {
    layer: Layer,
    asked_for: Option<Level>,
    painting: Option<Job<art::Picture>>,
}

impl Picture {
    /// As large as fits in `room`. Until a new level is painted, the last one shows.
    pub fn show(&mut self, ui: &mut Ui, level: &Level, room: Vec2) -> (Overlay, Response) {
        let (overlay, response) = frame(ui, level.board(), room);
        self.layer.paint(&overlay);
        if let Some(picture) = self.painting.as_mut().and_then(Job::poll) {
            self.layer
                .replace(ui, &picture.pixmap, picture.high - picture.low);
            self.painting = None;
        }
        let is_asked = self
            .asked_for
            .as_ref()
            .is_some_and(|asked| is_same(asked, level));
        if !is_asked && self.painting.is_none() {
            let level = self.asked_for.insert(level.clone()).clone();
            self.painting = Some(Job::short(move || level.picture(PIXELS)));
        }
        if self.painting.is_some() {
            ui.ctx().request_repaint_after_secs(0.05);
        }
        (overlay, response)
    }
}

/// Whether they are one value, and not only alike.
pub fn is_same(one: &Level, other: &Level) -> bool {
    match (one, other) {
        (Level::Horde(one), Level::Horde(other)) => Arc::ptr_eq(one, other),
        (Level::Dogfight(one), Level::Dogfight(other)) => Arc::ptr_eq(one, other),
        _ => false,
    }
}

/// Takes the space for a board of this size, in the middle of the room's width.
pub fn frame(ui: &mut Ui, board: Vector, room: Vec2) -> (Overlay, Response) {
    let room = room.max(Vec2::splat(16.0));
    let size = vec2(room.x, room.y.min(room.x * board.y / board.x));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let mut viewport = Viewport::default();
    viewport.set_rect(rect);
    viewport.reset(board);
    (Overlay::new(ui.painter_at(rect), viewport), response)
}

/// The smallest piece under the pointer, or within a few points of it.
pub fn pointed(overlay: &Overlay, response: &Response, pieces: &[Piece]) -> Option<usize> {
    let at = overlay.pointer().filter(|_| response.hovered())?;
    let outlines = pieces.iter().map(Piece::outline).enumerate();
    let near =
        outlines.filter(|(_, outline)| shapes::distance_to(outline, at) <= overlay.units(5.0));
    let smallest = near.min_by_key(|(_, outline)| shapes::signed_area(outline).abs().to_bits());
    smallest.map(|(index, _)| index)
}

pub fn dashed_outline(overlay: &Overlay, piece: &Piece, stroke: (f32, Color32)) {
    let mut round = piece.outline();
    round.push(round[0]);
    overlay.dashed(&round, stroke);
}
