//! A card of a few lines on the board, which finds a place where it covers nothing that matters.

use bevy_egui::egui::{self, Color32, LayerId, Order, Painter, Pos2, Rect, Vec2, vec2};

use super::Overlay;
use crate::app::theme;

/// With a picture it is narrower, to fit beside a line that runs down the middle of the board.
const WIDTH: f32 = 260.0;
const PICTURE_WIDTH: f32 = 180.0;
const LINE_GAP: f32 = 4.0;
const PADDING: f32 = 8.0;
/// Places tried along each side of the board.
const PLACES: u8 = 13;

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
        let floating = floating(painter.ctx());
        // Covering a control or a caption is worse than covering a model or two.
        let keep_clear = &[keep_clear, &floating.repeat(12)].concat();
        let card = place(room, size, near, keep_clear);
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

/// The captions and controls that lie over the board.
fn floating(context: &egui::Context) -> Vec<Rect> {
    context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let over = layers.filter(|layer| layer.order == Order::Middle);
        over.filter_map(|layer| memory.area_rect(layer.id))
            .collect()
    })
}

fn place(room: Rect, size: Vec2, near: Pos2, keep_clear: &[Rect]) -> Rect {
    let slack = (room.size() - size).max(Vec2::ZERO) / f32::from(PLACES - 1);
    let cells =
        (0..PLACES * PLACES).map(|cell| vec2((cell % PLACES).into(), (cell / PLACES).into()));
    let cards = cells.map(|cell| Rect::from_min_size((room.min + cell * slack).round(), size));
    // Each thing counts by the share of it that is covered, so that a small model matters.
    let cost = |card: &Rect| {
        let covered = keep_clear.iter().filter(|rect| rect.intersects(*card));
        let shares = covered.map(|rect| 0.2 + rect.intersect(*card).area() / rect.area().max(1.0));
        shares.sum::<f32>() * 1e4 + card.distance_to_pos(near)
    };
    cards
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        .unwrap_or(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_stays_on_the_board_and_off_what_it_is_about() {
        let room = Rect::from_min_size(Pos2::new(300.0, 50.0), vec2(520.0, 600.0));
        for near in [room.center(), room.left_top(), room.right_bottom()] {
            let models =
                [near, room.center_top()].map(|at| Rect::from_center_size(at, vec2(90.0, 90.0)));
            let card = place(room, vec2(266.0, 130.0), near, &models);
            assert!(room.expand(1.0).contains_rect(card));
            assert!(models.iter().all(|model| !model.intersects(card)));
            assert!(card.distance_to_pos(near) < 150.0);
        }
    }
}
