//! The settings and the legend of the sight probe and the routes.

use bevy_egui::egui::{self, Color32, Sense, Ui};

use crate::app::editor::Editor;
use crate::app::editor::fields;
use crate::app::editor::mission::known_profiles;
use crate::app::editor::tools::{Probe, Tool, shade};
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::horde::survey::Exposure;
use crate::table::percent_to;

/// From the smallest to the largest, with the two that the mission's walls are judged by.
const USUAL_SUBJECTS: [(&str, &str); 4] = [
    ("termagant", "Gaunt"),
    ("warrior", "Warrior"),
    ("carnifex", "Carnifex"),
    ("trygon", "Trygon"),
];
/// The mat's colour, for the legend's shades to lie on.
const MAT: Color32 = Color32::from_rgb(84, 74, 62);

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(file) = editor.document.design.horde() else {
        return;
    };
    let probing = editor.toolbox.tool().is(Tool::Probe);
    widgets::section(ui, if probing { "Target" } else { "Routes of" });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 7.0;
        for (id, name) in USUAL_SUBJECTS {
            let button = Control::new(
                name,
                "Its base decides its routes, and its height what hides it.",
            );
            if button.selected(editor.subject == id).show(ui) {
                editor.subject = id.into();
            }
        }
    });
    let subject = editor.subject();
    let shown = format!(
        "{}: {}\" high, {} mm base",
        subject.name, subject.height, subject.base
    );
    let others = known_profiles(file)
        .into_iter()
        .map(|profile| (profile.id.clone(), profile.name.clone()));
    if let Some(id) = fields::pick(ui, "Any profile", &shown, ui.available_width(), others) {
        editor.subject = id;
    }
    if editor.shows_routes {
        widgets::note(
            ui,
            "Solid: a brood played in by the swarm's script, with where each round leaves it. That is one roll of the dice; the lab gives the spread. Dashed: the shortest ways.",
        );
    }
    if probing {
        eye(ui, &mut editor.probe);
    }
}

fn eye(ui: &mut Ui, probe: &mut Probe) {
    let Some((spot, top_floor, shares)) = probe.reading() else {
        return;
    };
    widgets::section(ui, "A Marine's eye on");
    ui.horizontal(|ui| {
        for (floor, name) in (0..).zip(["Ground", "Floor 2", "Floor 3"]) {
            let button = Control::new(name, "Off a ruin, the eye drops to the ground.")
                .selected(spot.floor == floor);
            if button
                .only_if(floor <= top_floor, "There is no such floor under the eye.")
                .show(ui)
            {
                probe.floor = floor;
            }
        }
    });
    widgets::section(ui, "The ground is");
    let kinds = [
        (Exposure::Open, "Open"),
        (Exposure::Covered(0), "Covered"),
        (Exposure::Hidden, "Hidden"),
    ];
    for ((exposure, name), share) in kinds.into_iter().zip(shares) {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(egui::vec2(28.0, 20.0), Sense::hover());
            ui.painter().rect(
                swatch,
                3,
                MAT.blend(shade(exposure)),
                (1.0, theme::EDGE),
                egui::StrokeKind::Inside,
            );
            ui.label(format!("{name}: {}", percent_to(share.into(), 1)));
        });
    }
    widgets::note(ui, "Grey ground has no room for the target's base.");
}
