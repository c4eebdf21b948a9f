//! The force being built: its name, its running points, and its squads.

use bevy_egui::egui::{self, Align, DragValue, Layout, Sense, TextEdit, Ui, vec2};

use super::{Builder, Review, options, sentence, stats};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::horde::level::limits::MOST_SQUADS;
use crate::horde::muster::{Fitted, LONGEST_NAME, POINT_LIMITS};

#[derive(Clone, Copy)]
enum Edit {
    Toggle,
    Copy,
    Remove,
}

pub fn show(ui: &mut Ui, builder: &mut Builder) {
    builder.refresh();
    head(ui, builder);
    points_bar(ui, &builder.review);
    if builder.force.squads.is_empty() {
        ui.add_space(60.0);
        ui.vertical_centered(|ui| {
            ui.weak("No squads yet. Add a unit, or start from a ready-made force.")
        });
    }
    let mut edited: Option<(usize, Edit)> = None;
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            for index in 0..builder.force.squads.len() {
                let shown = ui.push_id(index, |ui| squad(ui, builder, index));
                if builder.chosen == Some(index) && std::mem::take(&mut builder.is_new) {
                    shown.response.scroll_to_me(Some(Align::TOP));
                }
                edited = shown.inner.map(|edit| (index, edit)).or(edited);
            }
        });
    match edited {
        Some((index, Edit::Toggle)) => {
            builder.chosen = Some(index).filter(|_| builder.chosen != Some(index));
            builder.is_new = true;
        }
        Some((index, Edit::Copy)) => {
            let mut copy = builder.force.squads[index].clone();
            copy.name.clear();
            builder.add(copy);
        }
        Some((index, Edit::Remove)) => {
            builder.force.squads.remove(index);
            builder.chosen = None;
        }
        None => {}
    }
}

fn head(ui: &mut Ui, builder: &mut Builder) {
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (limit, size) = (
                DragValue::new(&mut builder.force.limit).speed(5),
                [52.0, ui.spacing().interact_size.y],
            );
            widgets::number_field(ui, limit, POINT_LIMITS, size)
                .on_hover_text("The points limit. Drag it, or click and type.");
            ui.weak("of");
            widgets::heading(ui, builder.review.points.to_string());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if !widgets::is_narrow(ui) {
                    widgets::chip(ui, &builder.list.name, theme::ACCENT);
                }
                let name = TextEdit::singleline(&mut builder.force.name)
                    .hint_text("Force name")
                    .char_limit(LONGEST_NAME);
                options::named(
                    ui.add(
                        name.font(theme::bold(theme::LARGE))
                            .margin(5)
                            .desired_width(f32::INFINITY),
                    ),
                    "Force name",
                );
            });
        });
    });
}

/// One stretch for each squad.
fn points_bar(ui: &mut Ui, review: &Review) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, theme::RAISED);
    let limit: u32 = review.of.limit;
    let colour = if review.points > limit {
        Tone::Bad.colour()
    } else {
        theme::ACCENT
    };
    let (per_point, mut left) = (rect.width() / review.points.max(limit) as f32, rect.left());
    for squad in &review.squads {
        let right: f32 = left + squad.points as f32 * per_point;
        ui.painter()
            .rect_filled(rect.with_min_x(left).with_max_x(right - 2.0), 3, colour);
        left = right;
    }
}

fn squad(ui: &mut Ui, builder: &mut Builder, index: usize) -> Option<Edit> {
    let is_open: bool = builder.chosen == Some(index);
    let (name, fitted): (&String, &Fitted) =
        (&builder.review.names[index], &builder.review.squads[index]);
    let mut edit: Option<Edit> = None;
    let is_clicked: bool = widgets::tile(ui, name, is_open, true, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(34.0);
            if let Some((_, profile)) = fitted.models.first() {
                stats::portrait(ui, profile, 34.0);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                edit = buttons(ui, builder.force.squads.len());
                widgets::strong(ui, fitted.points.to_string(), theme::ACCENT);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    widgets::strong(ui, name, theme::TEXT);
                    widgets::note(
                        ui,
                        builder.list.summary(&builder.force.squads[index], fitted),
                    );
                });
            });
        });
        for problem in &fitted.problems {
            ui.colored_label(Tone::Bad.colour(), sentence(&problem.cause));
        }
    });
    if is_open {
        theme::card().fill(theme::PANEL).show(ui, |ui| {
            ui.set_width(ui.available_width());
            options::show(ui, builder, index);
            ui.separator();
            stats::table(ui, &builder.list, &builder.review.squads[index]);
        });
    }
    edit.or(is_clicked.then_some(Edit::Toggle))
}

fn buttons(ui: &mut Ui, squads: usize) -> Option<Edit> {
    ui.spacing_mut().button_padding = vec2(5.0, 2.0);
    let remove: bool = Control::new("Remove", "Take this squad out of the force.")
        .icon_only(icon::TRASH)
        .show(ui);
    let copy: bool = Control::new("Copy", "Add another squad like this one.")
        .icon_only(icon::COPY)
        .only_if(
            squads < MOST_SQUADS,
            &format!("A force has {MOST_SQUADS} squads at most."),
        )
        .show(ui);
    remove
        .then_some(Edit::Remove)
        .or(copy.then_some(Edit::Copy))
}
