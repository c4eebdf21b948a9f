//! The panels around the editor's board.

mod bar;
mod board;
pub mod fields;
mod palette;
mod piece;
mod problems;
mod sight;

use bevy_egui::egui::{self, Align, Key, Layout, Panel, Ui};

pub use bar::bar;
pub use piece::ARROWS;
pub use problems::{piece_at_fault, problem_sign};

use super::filing::Desk;
use super::tools::Tool;
use super::work::Gauge;
use super::{Editor, mission};
use crate::app::board::Lens;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};

use crate::table::Vector;

const SIDE_WIDTH: f32 = 280.0;

fn side(panel: Panel, ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let panel = panel.frame(theme::panel()).resizable(false);
    panel.exact_size(SIDE_WIDTH).show(ui, body);
}

pub fn scrolling(ui: &mut Ui, id: &str, body: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(id);
    area.auto_shrink(false).show(ui, body);
}

/// What can be made, and what is wrong with what has been.
pub fn left(ui: &mut Ui, editor: &mut Editor, lens: &mut Lens) {
    side(Panel::left("editor left"), ui, |ui| {
        match editor.page {
            Some(_) => mission::contents(ui, editor),
            None => palette::show(ui, editor),
        }
        ui.separator();
        scrolling(ui, "problems", |ui| problems::show(ui, editor, lens));
    });
}

/// The figures of whatever is in hand.
pub fn right(ui: &mut Ui, desk: &mut Desk) {
    side(Panel::right("editor right"), ui, |ui| {
        scrolling(ui, "figures", |ui| {
            let editor = &mut *desk.editor;
            let tool = editor.hands.tool();
            if tool.is(Tool::Probe) || editor.shows_routes {
                sight::show(ui, editor);
                ui.separator();
            }
            match tool {
                Tool::Probe => {}
                Tool::Polygon if editor.document.work.is_horde() => {
                    widgets::section(ui, "The polygon will be");
                    piece::kind(ui, &mut editor.hands.kind);
                }
                _ if editor.hands.selection.is_empty() => board::show(ui, desk),
                _ => piece::show(ui, &mut editor.hands, &mut editor.document.work),
            }
        });
    });
}

/// Such as `3.0" W, 12.0" N`, from the board's centre.
fn bearing(at: Vector, gauge: &Gauge) -> String {
    let way = |length: f32, [low, high]: [char; 2]| {
        format!(
            "{} {}",
            (gauge.measure)(length.abs()),
            if length < 0.0 { low } else { high }
        )
    };
    format!("{}, {}", way(at.x, ['W', 'E']), way(at.y, ['S', 'N']))
}

/// One line on what to do next, with the pointer's place and the snap switch.
pub fn hints(ui: &mut Ui, editor: &mut Editor, lens: &Lens) {
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(10, 4));
    Panel::bottom("editor hints")
        .frame(frame)
        .resizable(false)
        .exact_size(40.0)
        .show(ui, |ui| {
            let (gauge, hands) = (editor.document.work.gauge(), &mut editor.hands);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let step = (gauge.measure)(gauge.snap);
                let tip =
                    format!("Keep to steps of {step} and 15°. Holding Ctrl does the opposite.");
                let snap = Control::new("Snap", tip).icon(icon::MAGNET).key(Key::G);
                hands.snapping ^= snap.selected(hands.snapping).show(ui);
                let pointer = ui
                    .ctx()
                    .pointer_hover_pos()
                    .filter(|at| lens.rect().contains(*at));
                let place = pointer.map(|at| bearing(lens.to_board(at), gauge));
                let place = egui::RichText::new(place.unwrap_or_default())
                    .small()
                    .color(theme::MUTED);
                ui.add_sized([132.0, 20.0], egui::Label::new(place));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let hint = hands.tool().hint(!hands.selection.is_empty());
                    ui.add(egui::Label::new(egui::RichText::new(hint).small()).wrap());
                });
            });
        });
}
