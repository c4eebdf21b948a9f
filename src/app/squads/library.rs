//! The squads to start from: an empty one, the player's own and the ready-made.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{Builder, Departure};
use crate::app::dogfight::{cards, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::{Faction, Squad};

pub enum Pick {
    Depart(Departure),
    Delete(PathBuf),
    /// A file that does not load as it is, and that importing will explain.
    Import(PathBuf),
}

pub fn show(ui: &mut Ui, builder: &Builder) -> Option<Pick> {
    let mut pick = None;
    let open = |squad: &Squad| Some(Pick::Depart(Departure::Open(squad.clone())));
    widgets::section(ui, "New squad");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let third = (ui.available_width() - 8.0) / 3.0;
        for faction in Faction::ALL {
            let new = Control::new(faction.name(), "Start an empty squad of this faction.");
            if new.at_least(third, 28.0).show(ui) {
                pick = open(&Squad::new(format!("My {faction} squad"), faction));
            }
        }
    });
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            widgets::section(ui, "Your squads");
            if builder.saved.is_empty() {
                widgets::note(ui, "Squads that you save appear here.");
            }
            for saved in &builder.saved {
                let mut delete = false;
                let clicked = match &saved.squad {
                    Some(squad) => entry(ui, squad, *squad == builder.kept, |ui| {
                        delete = delete_button(ui)
                    }),
                    None => unreadable(
                        ui,
                        &saved.path.file_name().unwrap_or_default().to_string_lossy(),
                    ),
                };
                if delete {
                    pick = Some(Pick::Delete(saved.path.clone()));
                } else if clicked {
                    pick = saved
                        .squad
                        .as_ref()
                        .map_or(Some(Pick::Import(saved.path.clone())), open);
                }
            }
            widgets::section(ui, "Ready-made");
            let mut squads = Vec::from_iter(Squad::ready_made());
            squads.sort_by_key(|squad| squad.faction != builder.kept.faction);
            for squad in squads {
                if entry(ui, squad, *squad == builder.kept, |_| ()) {
                    pick = open(squad);
                }
            }
        });
    pick
}

fn delete_button(ui: &mut Ui) -> bool {
    ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
    Control::new("Delete", "Delete this saved squad.")
        .icon_only(icon::TRASH)
        .quiet()
        .show(ui)
}

fn entry(ui: &mut Ui, squad: &Squad, open: bool, extra: impl FnOnce(&mut Ui)) -> bool {
    const SHIP: f32 = 24.0;
    widgets::tile(ui, &squad.name, open, true, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                extra(ui);
                widgets::note(ui, squad.points().to_string());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    widgets::strong(ui, &squad.name, look::side_colour(squad.faction));
                });
            });
        });
        cards::line_up(ui, squad, SHIP);
        if squad.is_outlawed() {
            widgets::note(ui, "Before the errata");
        }
        if open && !squad.description.is_empty() {
            widgets::note(ui, squad.description.chars().take(200).collect::<String>());
        }
    })
}

fn unreadable(ui: &mut Ui, name: &str) -> bool {
    widgets::tile(ui, name, false, true, |ui| {
        widgets::strong(ui, name, theme::TEXT);
        ui.colored_label(
            Tone::Caution.colour(),
            "Click to see what is wrong with it.",
        );
    })
}
