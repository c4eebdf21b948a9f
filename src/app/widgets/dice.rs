//! Six-sided dice with real faces.

use bevy_egui::egui::{Color32, Painter, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::app::theme;
use crate::table::shapes;

const IVORY: Color32 = Color32::from_rgb(238, 230, 208);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    /// A number, and whether it counts.
    Pips(u8, bool),
    /// A hit, or else an arrow with this heading.
    Scatter(Option<u16>),
}

/// One die. A die that counts is solid and one that failed is hollow, so colour is not the signal.
pub fn d6(painter: &Painter, rect: Rect, face: Face) {
    let (fill, edge, ink) = match face {
        Face::Pips(_, false) => (theme::RAISED, theme::EDGE, theme::MUTED),
        _ => (IVORY, IVORY, theme::ROOM),
    };
    let (centre, side) = (rect.center(), rect.width());
    painter.rect(rect, side * 0.2, fill, (1.0, edge), StrokeKind::Inside);
    let pen = Stroke::new(side * 0.1, ink);
    match face {
        Face::Pips(number, _) => {
            let pairs = [vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
            let paired = pairs.into_iter().take(usize::from(number / 2));
            let middle = (number % 2 == 1).then_some(Vec2::ZERO);
            for pip in paired.flat_map(|pip| [pip, -pip]).chain(middle) {
                painter.circle_filled(centre + pip * side * 0.25, side * 0.095, ink);
            }
        }
        Face::Scatter(None) => {
            painter.circle_stroke(centre, side * 0.26, pen);
            painter.circle_filled(centre, side * 0.095, ink);
        }
        Face::Scatter(Some(degrees)) => {
            let way = shapes::toward(degrees.into()) * side * 0.38;
            let way = vec2(way.x, -way.y);
            painter.line_segment([centre - way, centre], pen);
            let head = [way, way.rot90() * -0.6, way.rot90() * 0.6].map(|corner| centre + corner);
            painter.add(Shape::convex_polygon(head.to_vec(), ink, Stroke::NONE));
        }
    }
}

/// Dice side by side, wrapping.
pub fn d6_row(ui: &mut Ui, faces: &[Face], side: f32) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(3.0);
        for &face in faces {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            d6(ui.painter(), rect, face);
        }
    });
}
