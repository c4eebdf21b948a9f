//! A squad's models, with their stat lines, weapons and rules.

use bevy_egui::egui::{self, Ui};

use crate::app::{board, horde, theme, widgets};
use crate::horde::army::{Catalogue, Profile, RuleSet, Weapon, WeaponId};
use crate::horde::muster::{Fitted, List, kit_names};

pub fn portrait(ui: &mut Ui, profile: &Profile, size: f32) {
    ui.add(board::portrait(
        ui.ctx(),
        &format!("horde/{}", profile.art()),
        size,
    ));
}

/// A line for each way that a weapon can be used.
pub fn weapon_lines(catalogue: &Catalogue, weapons: &[WeaponId]) -> String {
    let line = |&id: &WeaponId| {
        let weapon: &Weapon = &catalogue[id];
        let rules: String = weapon
            .rules
            .iter()
            .map(|rule| format!(", {}", rule.name()))
            .collect();
        format!("{}: {}{rules}", weapon.name, weapon.summary())
    };
    Vec::from_iter(weapons.iter().map(line)).join("\n")
}

pub fn table(ui: &mut Ui, list: &List, fitted: &Fitted) {
    for (index, (count, profile)) in fitted.models.iter().enumerate() {
        ui.push_id(index, |ui| model(ui, list, *count, profile));
    }
    let profiles = || fitted.models.iter().map(|group| &group.1);
    let rules: RuleSet = profiles().fold(RuleSet::NONE, |all, profile| all | profile.rules);
    let named = rules
        .iter()
        .map(|rule| (rule.name(), rule.explanation().to_owned()));
    let own = profiles().flat_map(|profile| &profile.abilities);
    let mut chips: Vec<(&str, String)> = named
        .chain(own.map(|it| (it.name.as_str(), it.explanation())))
        .collect();
    chips.sort();
    chips.dedup();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for (name, explanation) in chips {
            widgets::chip(ui, name, theme::MUTED).on_hover_text(explanation);
        }
    });
}

fn model(ui: &mut Ui, list: &List, count: u16, profile: &Profile) {
    let figures = horde::characteristics(profile).into_iter();
    let mut figures: Vec<String> = figures
        .map(|(name, value)| format!("{name} {value}"))
        .collect();
    figures.extend((profile.hold.seats > 0).then(|| format!("Carries {}", profile.hold.seats)));
    ui.horizontal_top(|ui| {
        portrait(ui, profile, 40.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            widgets::strong(
                ui,
                format!("{count} {}", profile.name_for(count.into())),
                theme::TEXT,
            );
            ui.label(egui::RichText::new(figures.join("   ")).small());
            if !profile.weapons.is_empty() {
                let lines: String =
                    weapon_lines(&list.catalogue, &list.catalogue.carried_by(profile));
                widgets::note(ui, kit_names(list, profile).join(", ")).on_hover_text(lines);
            }
        });
    });
}
