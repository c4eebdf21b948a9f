//! The ruler, which can be laid on the board at any time.

use bevy_egui::egui::{Id, LayerId, Order, Ui};

use super::Overlay;
use crate::app::theme;
use crate::table::Vector;

#[derive(Clone, Copy, Default)]
struct Ruler {
    out: bool,
    ends: Option<(Vector, Vector)>,
}

fn held(ui: &Ui) -> Ruler {
    ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

fn hold(ui: &Ui, ruler: Ruler) {
    ui.data_mut(|data| data.insert_temp(Id::NULL, ruler));
}

pub fn is_out(ui: &Ui) -> bool {
    held(ui).out
}

pub fn set_out(ui: &Ui, out: bool) {
    hold(ui, Ruler { out, ends: None });
}

pub fn measure(
    ui: &Ui,
    overlay: &Overlay,
    drag_started: Option<Vector>,
    dragged_to: Option<Vector>,
    words: fn(f32) -> String,
) {
    let mut ruler = held(ui);
    if let Some(start) = drag_started {
        ruler.ends = Some((start, start));
    }
    if let (Some((_, end)), Some(pointer)) = (&mut ruler.ends, dragged_to) {
        *end = pointer;
    }
    if let Some((start, end)) = ruler.ends {
        let overlay = overlay.on_layer(LayerId::new(Order::Middle, "ruler".into()));
        let tick = (end - start).normalize_or_zero().perp() * overlay.units(6.0);
        overlay.line(start, end, (4.0, theme::ROOM));
        overlay.line(start, end, (2.0, theme::ACCENT));
        for point in [start, end] {
            overlay.line(point - tick, point + tick, (2.0, theme::ACCENT));
        }
        overlay.label(
            start.midpoint(end),
            words(start.distance(end)),
            theme::ACCENT,
        );
    }
    hold(ui, ruler);
}
