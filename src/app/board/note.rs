//! A card of a few lines on the board, which finds a place where it covers nothing that matters.

use bevy_egui::egui::{self, Color32, LayerId, Order, Painter, Pos2, Rect, Vec2, vec2};

use super::Overlay;
use crate::app::theme;
use crate::app::widgets::Clearance;

/// With a picture it is narrower, to fit beside a line that runs down the middle of the board.
const WIDTH: f32 = 260.0;
const PICTURE_WIDTH: f32 = 180.0;
const LINE_GAP: f32 = 4.0;
const PADDING: f32 = 8.0;

#[derive(Default)]
pub struct Note {
    lines: Vec<(String, egui::FontId, Color32)>,
    /// The height of a picture under the words.
    picture: f32,
}

impl Note {
    pub fn heading(&mut self, text: impl Into<String>, colour: Color32) {
        self.lines
            .push((text.into(), theme::bold(theme::SMALL), colour));
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.lines
            .push((text.into(), theme::plain(theme::SMALL), theme::MUTED));
    }

    pub fn leave_room(&mut self, height: f32) {
        self.picture = height;
    }

    /// Shows it as near to `near` as it can be while it covers least of `keep_clear`. Gives a
    /// painter that is clipped to the room that was left.
    pub fn show(self, overlay: &Overlay, near: Pos2, keep_clear: &[Rect]) -> Painter {
        let layer = LayerId::new(Order::Middle, "notes".into());
        let painter = overlay.on_layer(layer).painter;
        let has_picture = self.picture > 0.0;
        let wrap = if has_picture { PICTURE_WIDTH } else { WIDTH };
        let lines = self.lines.into_iter();
        let lines =
            Vec::from_iter(lines.map(|(text, font, ink)| painter.layout(text, font, ink, wrap)));
        let words: f32 = lines.iter().map(|line| line.size().y + LINE_GAP).sum();
        let widest = lines.iter().map(|line| line.size().x).fold(0.0, f32::max);
        let width = if has_picture { wrap } else { widest };
        let size = vec2(width, words + self.picture) + Vec2::splat(2.0 * PADDING);
        let room = overlay.rect().shrink(PADDING);
        let card = Clearance::with(painter.ctx(), |clearance| {
            clearance.kept_clear.extend(keep_clear);
            clearance.place_note(Rect::from_center_size(near, size), room)
        });
        let edge = (1.0, theme::EDGE);
        painter.rect(
            card,
            theme::ROUNDING,
            theme::PANEL,
            edge,
            egui::StrokeKind::Inside,
        );
        let mut corner = card.min + Vec2::splat(PADDING);
        for line in lines {
            overlay.name_at(corner, || line.text().to_owned());
            painter.galley(corner, line.clone(), theme::TEXT);
            corner.y += line.size().y + LINE_GAP;
        }
        painter.with_clip_rect(Rect::from_min_size(corner, vec2(width, self.picture)))
    }
}
