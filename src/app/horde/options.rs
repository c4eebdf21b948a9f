//! The horde's part of the new-game page.

use bevy_egui::egui::Ui;

use crate::app::widgets;
use crate::files::Settings;
use crate::horde::level::Objective;
use crate::horde::{Level, Options, Seat, Swarm};

pub fn form(ui: &mut Ui, level: &Level, settings: &mut Settings) {
    let models: usize = level.force.iter().map(|squad| squad.models.len()).sum();
    if level.mission().is_none() {
        ui.label(match level.objective {
            _ if settings.horde_attacker == Swarm::Person => {
                format!("The attackers try to wipe out {models} defenders as early as they can.")
            }
            Objective::Survive => {
                format!("Keep any of your {models} models alive for as many rounds as you can.")
            }
            Objective::Kill(quota) => {
                format!(
                    "Kill as many as you can with your {models} models. The game ends at {quota}."
                )
            }
        });
    }
    players(ui, settings);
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
}

pub const COACH: &str = "Suggest then shows the expert's plan for a phase, to accept or ignore. A game in which it is shown sets no record.";

fn players(ui: &mut Ui, settings: &mut Settings) {
    widgets::section(ui, "Who attacks");
    let attackers: [(Swarm, &str, &str); 3] = [
        (
            Swarm::Script,
            "The script",
            "Last Stand's own rules, to the letter. You can see what each unit will do.",
        ),
        (
            Swarm::Cunning,
            "Cunning",
            "The same waves and dice, played to win. It has records of its own.",
        ),
        (
            Swarm::Person,
            "A person",
            "Somebody at this screen commands the waves. It sets no record.",
        ),
    ];
    widgets::choice(ui, &mut settings.horde_attacker, &attackers);
    widgets::note(ui, attackers[settings.horde_attacker as usize].2);
    let is_attacking: bool = settings.horde_attacker == Swarm::Person;
    if is_attacking {
        widgets::section(ui, "Who defends against them");
        let defenders: [(bool, &str, &str); 2] = [
            (
                false,
                "Another person",
                "Two people take turns at this screen.",
            ),
            (
                true,
                "The computer",
                "You attack, and the stand-in below defends.",
            ),
        ];
        widgets::choice(ui, &mut settings.stand_in_defends, &defenders);
    }
    widgets::section(
        ui,
        match is_attacking && settings.stand_in_defends {
            true => "The computer's defenders",
            false => "When you watch, the defenders",
        },
    );
    let stand_ins: [(Seat, &str, &str); 3] = [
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
        (
            Seat::Expert,
            "Expert",
            "It tries plans for each turn on copies of the game, and follows the best.",
        ),
    ];
    widgets::choice(ui, &mut settings.stand_in, &stand_ins);
    widgets::section(ui, "Help");
    widgets::toggle(ui, &mut settings.coach, "Coach", COACH);
}
