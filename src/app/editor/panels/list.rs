//! Every piece by name, with its group and its lock.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use crate::app::board::Viewport;
use crate::app::editor::arrange::Frame;
use crate::app::editor::{Editor, fields};
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::table::Vector;

const ROW: f32 = 22.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, viewport: &mut Viewport) {
    let count = editor.document.design.pieces.len();
    if count == 0 {
        widgets::note(ui, "Nothing is on the table yet.");
    }
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) = (egui::vec2(2.0, 2.0), egui::vec2(5.0, 0.0));
    spacing.interact_size.y = ROW;
    let area = egui::ScrollArea::vertical()
        .id_salt("pieces")
        .auto_shrink(false);
    area.show_rows(ui, ROW, count, |ui, rows| {
        for index in rows {
            let size = egui::vec2(ui.available_width(), ROW);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                row(ui, editor, index, viewport)
            });
        }
    });
}

fn row(ui: &mut Ui, editor: &mut Editor, index: usize, viewport: &mut Viewport) {
    let (design, toolbox) = (&mut editor.document.design, &mut editor.toolbox);
    let (name, piece) = (design.label_of(index), &mut design.pieces[index]);
    let (verb, sign) = match piece.locked {
        true => ("Unlock", icon::LOCK_KEY),
        false => ("Lock", icon::LOCK_KEY_OPEN),
    };
    let lock = Control::new(format!("{verb} {name}"), super::piece::LOCK_TIP).icon_only(sign);
    piece.locked ^= lock.quiet().selected(piece.locked).show(ui);
    let group = RichText::new(&piece.group).small().color(theme::MUTED);
    let button = Button::selectable(toolbox.selection.contains(&index), &name).right_text(group);
    let response = ui.add(
        button
            .truncate()
            .min_size(egui::vec2(ui.available_width(), ROW)),
    );
    let response = fields::named(response, &format!("Select {name}"));
    if response.hovered() {
        toolbox.pointed_out = vec![index];
    }
    if response.double_clicked()
        && let Some(frame) = Frame::around(&design.pieces, &[index])
    {
        viewport.look_at(
            frame.centre,
            (design.board() / 3.0).max(Vector::splat(3.0 * frame.half.length())),
        );
    } else if response.clicked() {
        let (keys, mut chosen) = (ui.input(|input| input.modifiers), toolbox.selection.clone());
        match chosen.last().copied() {
            Some(last) if keys.shift => chosen.extend(last.min(index)..=last.max(index)),
            _ if keys.command && chosen.contains(&index) => chosen.retain(|&other| other != index),
            _ if keys.command => chosen.push(index),
            _ => chosen = vec![index],
        }
        chosen.sort_unstable();
        chosen.dedup();
        toolbox.select(chosen);
    }
}
