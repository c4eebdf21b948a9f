//! The forces to start from: an empty one, the player's own and the ready-made.

use std::path::PathBuf;
use std::sync::LazyLock;

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{Builder, empty_force};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::horde::muster::{Force, List};

static READY_MADE: LazyLock<Vec<(&Force, u32)>> = LazyLock::new(|| {
    Force::ready_made()
        .iter()
        .map(|force| (force, force.points()))
        .collect()
});

pub enum Pick {
    Open(Box<Force>),
    Delete(PathBuf),
    /// A file that does not load as it is, and that reading will explain.
    Read(PathBuf),
}

pub fn show(ui: &mut Ui, builder: &Builder) -> Option<Pick> {
    let mut pick: Option<Pick> = None;
    widgets::section(ui, "New force");
    for pair in List::built_in().chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let half: f32 = (ui.available_width() - 4.0) / 2.0 - 0.5;
            for list in pair {
                if Control::new(&list.name, "Start an empty force of this army.")
                    .at_least(half, 28.0)
                    .show(ui)
                {
                    pick = Some(Pick::Open(empty_force(list).into()));
                }
            }
        });
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            pick = saved(ui, builder).or(pick.take());
            for list in List::built_in() {
                widgets::section(ui, &format!("Ready-made {}", list.name));
                for &(force, points) in READY_MADE.iter().filter(|entry| entry.0.army == list.id) {
                    if entry(ui, force, points, builder, |_| ()) {
                        pick = Some(Pick::Open(force.clone().into()));
                    }
                }
            }
        });
    pick
}

fn saved(ui: &mut Ui, builder: &Builder) -> Option<Pick> {
    let mut pick: Option<Pick> = None;
    widgets::section(ui, "Your armies");
    if builder.saved.is_empty() {
        widgets::note(ui, "Armies that you save appear here.");
    }
    for (saved, points) in &builder.saved {
        let Ok(force) = &saved.army else {
            let name = saved.path.file_name().unwrap_or_default().to_string_lossy();
            let is_clicked: bool = widgets::tile(ui, &name, false, true, |ui| {
                widgets::strong(ui, &*name, theme::TEXT);
                ui.colored_label(
                    Tone::Caution.colour(),
                    "Click to see what is wrong with it.",
                );
            });
            pick = is_clicked.then(|| Pick::Read(saved.path.clone())).or(pick);
            continue;
        };
        let mut is_deleted: bool = false;
        let is_clicked: bool = entry(ui, force, *points, builder, |ui| {
            ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
            is_deleted = Control::new("Delete", "Delete this saved army.")
                .icon_only(icon::TRASH)
                .quiet()
                .show(ui);
        });
        if is_deleted {
            pick = Some(Pick::Delete(saved.path.clone()));
        } else if is_clicked {
            pick = Some(Pick::Open(force.clone().into()));
        }
    }
    pick
}

fn entry(
    ui: &mut Ui,
    force: &Force,
    points: u32,
    builder: &Builder,
    extra: impl FnOnce(&mut Ui),
) -> bool {
    let is_open: bool = *force == builder.kept;
    widgets::tile(ui, &force.name, is_open, true, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                extra(ui);
                widgets::note(ui, points.to_string());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    widgets::strong(ui, &force.name, theme::TEXT);
                });
            });
        });
        if is_open && !force.blurb.is_empty() {
            widgets::note(ui, &force.blurb);
        }
    })
}
