//! The ruler, which can be laid on the board at any time.

use bevy_egui::egui::{CursorIcon, Id, LayerId, Order, Ui};

use super::BoardView;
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

pub fn measure(ui: &Ui, view: &BoardView, words: fn(f32) -> String) {
    let mut ruler = held(ui);
    if let Some(start) = view.drag_started {
        ruler.ends = Some((start, start));
    }
    if let (Some((_, end)), Some(pointer), true) = (&mut ruler.ends, view.pointer, view.dragging) {
        *end = pointer;
    }
    if view.pointer.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
    }
    if let Some((start, end)) = ruler.ends {
        let chalk = view
            .chalk
            .on_layer(LayerId::new(Order::Middle, "ruler".into()));
        let tick = (end - start).normalize_or_zero().perp() * chalk.units(6.0);
        chalk.line(start, end, (4.0, theme::ROOM));
        chalk.line(start, end, (2.0, theme::ACCENT));
        for point in [start, end] {
            chalk.line(point - tick, point + tick, (2.0, theme::ACCENT));
        }
        chalk.label(
            start.midpoint(end),
            words(start.distance(end)),
            theme::ACCENT,
        );
    }
    hold(ui, ruler);
}
