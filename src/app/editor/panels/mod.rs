//! The panels around the editor's board.

mod arrange;
mod bar;
mod board;
mod build;
mod deploy;
mod floors;
mod list;
mod palette;
mod piece;
mod problems;
mod prop;
mod sight;

use bevy_egui::egui::{self, Align, Key, Layout, Panel, Ui};

pub use arrange::ARROWS;
pub use bar::bar;
pub use piece::description;
pub use problems::{piece_at_fault, problem_sign, sentence};

use super::design::Limits;
use super::filing::EditorContext;
use super::tools::Tool;
use super::{Editor, fields, mission};
use crate::app::board::Viewport;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};

use crate::files::drafting::Stock;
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
        if editor.page.is_none() {
            ui.horizontal(|ui| lists(ui, editor));
        }
        match editor.page.is_none() && editor.lists_pieces {
            true => list::show(ui, editor, viewport),
            false => fields::scrolling(ui, "problems", |ui| problems::show(ui, editor, viewport)),
        }
    });
}

fn lists(ui: &mut Ui, editor: &mut Editor) {
    fields::tighten(ui);
    let problems = editor
        .findings
        .answer()
        .map_or(0, |findings| findings.problems.len());
    let (width, pieces) = (
        fields::share_of_row(ui, 2),
        editor.document.design.pieces.len(),
    );
    for (lists_pieces, name, tip, count) in [
        (
            false,
            "Checks",
            "What is wrong with the level, and Last Stand's terms.",
            problems,
        ),
        (
            true,
            "Pieces",
            "Every piece by name, to select or lock.",
            pieces,
        ),
    ] {
        let tab = Control::new(name, tip).detail((count > 0).then(|| count.to_string()));
        if tab
            .quiet()
            .selected(editor.lists_pieces == lists_pieces)
            .at_least(width, 0.0)
            .show(ui)
        {
            editor.lists_pieces = lists_pieces;
        }
    }
}

/// The figures of whatever is selected.
pub fn right(ui: &mut Ui, cx: &mut EditorContext, stock: Option<&Stock>) {
    side(Panel::right("editor right"), ui, |ui| {
        fields::scrolling(ui, "figures", |ui| {
            let editor = &mut *cx.editor;
            let tool = editor.toolbox.tool();
            if editor.probe.is_on || editor.shows_routes {
                sight::show(ui, editor);
                ui.separator();
            }
            match tool {
                Tool::Probe => {}
                Tool::Deploy => deploy::show(ui, editor),
                Tool::Build => build::show(ui, &mut editor.toolbox, &mut editor.document.design),
                Tool::Polygon if editor.document.design.is_horde() => {
                    widgets::section(ui, "The polygon will be");
                    piece::kind(ui, &mut editor.toolbox.kind);
                }
                _ if editor.toolbox.selection.is_empty() => match (stock, editor.toolbox.held) {
                    (Some(stock), Some(held)) => prop::show(ui, editor, stock, held),
                    _ => {
                        if let Some(stock) = stock {
                            prop::additions(ui, editor, stock);
                        }
                        board::show(ui, cx);
                    }
                },
                _ => {
                    if let Err(refusal) = piece::show(ui, &mut editor.toolbox, &mut editor.document)
                    {
                        cx.notices.refuse(refusal);
                    }
                }
            }
        });
    });
}

/// What to do with a table that has nothing on it.
pub fn welcome(ui: &Ui, over: egui::Rect) {
    widgets::caption(
        ui.ctx(),
        "editor welcome",
        over.shrink(30.0),
        egui::Align2::CENTER_TOP,
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            widgets::strong(ui, "An empty table", theme::ACCENT);
            ui.label("1.  Pick a building on the left, and drag on the board to size it.");
            ui.label("2.  Sight shows the ground that the defenders cannot see.");
            ui.label("3.  Tune moves the terrain until the game is as hard as you ask.");
            ui.label("4.  Play it, or first give it an escort or another goal under Mission.");
        },
    );
}

/// Such as `3.0" W, 12.0" N`, from where the board is measured.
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
            let (design, toolbox) = (&editor.document.design, &mut editor.toolbox);
            let limits = design.limits();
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
                let place =
                    pointer.map(|at| bearing(viewport.to_board(at) - design.origin(), limits));
                let place = egui::RichText::new(place.unwrap_or_default())
                    .small()
                    .color(theme::MUTED);
                ui.add_sized([132.0, 20.0], egui::Label::new(place));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let hint = toolbox.hint(design);
                    ui.add(egui::Label::new(egui::RichText::new(hint).small()).wrap());
                });
            });
        });
}
