//! The panels around the editor's board.

mod bar;
mod board;
mod palette;
mod piece;
mod problems;
mod sight;

use bevy_egui::egui::{self, Align, Key, Layout, Panel, Ui};

pub use bar::bar;
pub use piece::ARROWS;
pub use problems::{piece_at_fault, problem_sign};

use super::design::Limits;
use super::filing::EditorContext;
use super::tools::Tool;
use super::{Editor, fields, mission};
use crate::app::board::Viewport;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};

use crate::table::Vector;

const SIDE_WIDTH: f32 = 280.0;

fn side(panel: Panel, ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let panel = panel.frame(theme::panel()).resizable(false);
    panel.exact_size(SIDE_WIDTH).show(ui, body);
}

/// What can be made, and what is wrong with what has been.
pub fn left(ui: &mut Ui, editor: &mut Editor, viewport: &mut Viewport) {
    side(Panel::left("editor left"), ui, |ui| {
        match editor.page {
            Some(_) => mission::contents(ui, editor),
            None => palette::show(ui, editor),
        }
        ui.separator();
        fields::scrolling(ui, "problems", |ui| problems::show(ui, editor, viewport));
    });
}

/// The figures of whatever is selected.
pub fn right(ui: &mut Ui, cx: &mut EditorContext) {
    side(Panel::right("editor right"), ui, |ui| {
        fields::scrolling(ui, "figures", |ui| {
            let editor = &mut *cx.editor;
            let tool = editor.toolbox.tool();
            if tool.is(Tool::Probe) || editor.shows_routes {
                sight::show(ui, editor);
                ui.separator();
            }
            match tool {
                Tool::Probe => {}
                Tool::Polygon if editor.document.design.is_horde() => {
                    widgets::section(ui, "The polygon will be");
                    piece::kind(ui, &mut editor.toolbox.kind);
                }
                _ if editor.toolbox.selection.is_empty() => board::show(ui, cx),
                _ => piece::show(ui, &mut editor.toolbox, &mut editor.document.design),
            }
        });
    });
}

/// Such as `3.0" W, 12.0" N`, from the board's centre.
fn bearing(at: Vector, limits: &Limits) -> String {
    let way = |length: f32, [low, high]: [char; 2]| {
        format!(
            "{} {}",
            (limits.measure)(length.abs()),
            if length < 0.0 { low } else { high }
        )
    };
    format!("{}, {}", way(at.x, ['W', 'E']), way(at.y, ['S', 'N']))
}

/// One line on what to do next, with the pointer's place and the snap switch.
pub fn hints(ui: &mut Ui, editor: &mut Editor, viewport: &Viewport) {
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(10, 4));
    Panel::bottom("editor hints")
        .frame(frame)
        .resizable(false)
        .exact_size(40.0)
        .show(ui, |ui| {
            let (limits, toolbox) = (editor.document.design.limits(), &mut editor.toolbox);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let step = (limits.measure)(limits.snap);
                let tip =
                    format!("Keep to steps of {step} and 15°. Holding Ctrl does the opposite.");
                let snap = Control::new("Snap", tip).icon(icon::MAGNET).key(Key::G);
                toolbox.snapping ^= snap.selected(toolbox.snapping).show(ui);
                let pointer = ui
                    .ctx()
                    .pointer_hover_pos()
                    .filter(|at| viewport.rect().contains(*at));
                let place = pointer.map(|at| bearing(viewport.to_board(at), limits));
                let place = egui::RichText::new(place.unwrap_or_default())
                    .small()
                    .color(theme::MUTED);
                ui.add_sized([132.0, 20.0], egui::Label::new(place));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let hint = toolbox.tool().hint(!toolbox.selection.is_empty());
                    ui.add(egui::Label::new(egui::RichText::new(hint).small()).wrap());
                });
            });
        });
}
