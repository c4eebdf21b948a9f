//! Six-sided dice with real faces.

use bevy_egui::egui::{Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::app::theme;

const IVORY: Color32 = Color32::from_rgb(238, 230, 208);

/// One die. A die that counts is solid and one that failed is hollow, so colour is not the signal.
pub fn d6(painter: &Painter, rect: Rect, face: u8, counts: bool) {
    let (fill, pips) = if counts {
        (IVORY, theme::ROOM)
    } else {
        (theme::RAISED, theme::MUTED)
    };
    let edge = Stroke::new(1.0, if counts { IVORY } else { theme::EDGE });
    painter.rect(rect, rect.width() * 0.2, fill, edge, StrokeKind::Inside);
    let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
    let paired = pairs.into_iter().take(usize::from(face / 2));
    let centre = (face % 2 == 1).then_some(Vec2::ZERO);
    for pip in paired.flat_map(|pip| [pip, -pip]).chain(centre) {
        let at = rect.center() + pip * rect.width() * 0.25;
        painter.circle_filled(at, rect.width() * 0.095, pips);
    }
}

/// Dice side by side, wrapping. `counts` says which faces succeeded.
pub fn d6_row(ui: &mut Ui, faces: &[u8], side: f32, counts: impl Fn(u8) -> bool) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for &face in faces {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            d6(ui.painter(), rect, face, counts(face));
        }
    });
}
