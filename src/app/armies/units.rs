//! The units that an army may field, each a button that adds one.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::{Builder, stats};
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::horde::army::{Profile, Rule};
use crate::horde::level::limits::MOST_SQUADS;
use crate::horde::muster::{Fitted, List, Squad, Unit};

const KINDS: [&str; 3] = ["Leaders", "Squads", "Walkers and vehicles"];

/// Its place in [`KINDS`].
fn kind(list: &List, unit: &Unit) -> usize {
    let has = |id: &str, rule: Rule| list.profile(id).is_some_and(|profile| profile.has(rule));
    if list.profile(&unit.model).is_some_and(Profile::is_vehicle) {
        2
    } else {
        usize::from(
            !has(&unit.model, Rule::IndependentCharacter) && !has(&unit.leader, Rule::Officer),
        )
    }
}

pub fn show(ui: &mut Ui, builder: &mut Builder) {
    let mut added: Option<Squad> = None;
    let (list, has_room): (&List, bool) = (&builder.list, builder.force.squads.len() < MOST_SQUADS);
    let spare: u32 = builder.force.limit.saturating_sub(builder.review.points);
    if !has_room {
        ui.colored_label(
            Tone::Caution.colour(),
            format!("A force has {MOST_SQUADS} squads at most."),
        );
    }
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (index, title) in KINDS.into_iter().enumerate() {
                let units: Vec<&Unit> = list
                    .units
                    .iter()
                    .filter(|unit| kind(list, unit) == index)
                    .collect();
                if !units.is_empty() {
                    widgets::section(ui, title);
                }
                for unit in units {
                    if entry(ui, list, unit, spare, has_room) {
                        added = Some(Squad::of(unit));
                    }
                }
            }
        });
    if let Some(squad) = added {
        builder.add(squad);
    }
}

fn entry(ui: &mut Ui, list: &List, unit: &Unit, spare: u32, has_room: bool) -> bool {
    let fitted: Fitted = list.fit(&Squad::of(unit), None);
    let shown = ui.scope(|ui| {
        widgets::tile(ui, &format!("Add {}", unit.name), false, has_room, |ui| {
            ui.horizontal(|ui| {
                ui.set_height(26.0);
                if let Some((_, profile)) = fitted.models.first() {
                    stats::portrait(ui, profile, 26.0);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let colour = if fitted.points > spare {
                        Tone::Caution.colour()
                    } else {
                        theme::ACCENT
                    };
                    widgets::strong(ui, fitted.points.to_string(), colour);
                    match unit.size {
                        (1, 1) => {}
                        (least, most) if least == most => {
                            drop(widgets::note(ui, format!("×{most}")))
                        }
                        (least, most) => drop(widgets::note(ui, format!("{least}-{most}"))),
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                        ui.label(&unit.name);
                    });
                });
            });
        })
    });
    if shown.response.contains_pointer() {
        // Beside the list, so that it covers no other unit.
        let mut tip = egui::Tooltip::for_widget(&shown.response);
        tip.popup = tip.popup.align(egui::RectAlign::LEFT_START);
        tip.width(430.0).show(|ui| {
            stats::table(ui, list, &fitted);
            widgets::note(ui, format!("In a file: \"{}\"", unit.id));
        });
    }
    shown.inner
}
