//! The horde's part of the new-game page.

use bevy_egui::egui::Ui;

use crate::app::widgets;
use crate::files::Settings;
use crate::horde::level::Objective;
use crate::horde::{Level, Options, Seat};

pub fn form(ui: &mut Ui, level: &Level, settings: &mut Settings) {
    let models: usize = level.force.iter().map(|squad| squad.models.len()).sum();
    ui.label(match level.objective {
        Objective::Survive => {
            format!("Keep any of your {models} models alive for as many rounds as you can.")
        }
        Objective::Kill(quota) => {
            format!("Kill as many as you can with your {models} models. The game ends at {quota}.")
        }
    });
    widgets::section(ui, "Optional rules");
    let switches = settings
        .horde_options
        .switches()
        .into_iter()
        .zip(Options::bearing_on(level));
    for (switch, _) in switches.filter(|(switch, applies)| *applies || *switch.on) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            widgets::toggle(
                ui,
                switch.on,
                switch.name,
                "Each set of options has records of its own.",
            );
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.add_space(24.0);
                ui.vertical(|ui| widgets::note(ui, switch.explanation));
            });
        });
    }
    widgets::section(ui, "When you watch, the defenders");
    let stand_ins = [
        (
            Seat::Hold,
            "Hold their ground",
            "They stay put and fire for the best expected result.",
        ),
        (
            Seat::Tactician,
            "Use tactics",
            "They move, use the floors, pick targets by threat and counter-charge.",
        ),
    ];
    widgets::choice(ui, &mut settings.stand_in, &stand_ins);
}
