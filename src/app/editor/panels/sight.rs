//! The settings and the legend of the sight probe and the routes.

use bevy_egui::egui::{self, Color32, Sense, Ui};

use super::floors;
use crate::app::editor::Editor;
use crate::app::editor::fields;
use crate::app::editor::mission::known_profiles;
use crate::app::editor::probe::{Watchers, shade};
use crate::app::editor::tools::Tool;
use crate::app::widgets::{self, Control, icon};
use crate::horde::survey::Exposure;
use crate::table::{percent, percent_to};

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
    let probing = editor.toolbox.tool().is(Tool::Probe);
    if editor.probe.is_on {
        legend(ui, editor, probing);
    }
    if probing {
        widgets::section(ui, "Seen by");
        let watchers = [
            (
                Watchers::Force,
                "The whole force",
                "Every defender, where Deploy has it. Each spot shows the best view that any has.",
            ),
            (
                Watchers::OneEye,
                "One Marine",
                "Click or drag on the board to put the eye.",
            ),
        ];
        widgets::choice(ui, &mut editor.probe.watchers, &watchers);
        if editor.probe.watchers == Watchers::OneEye {
            let top = ("Top", "The highest floor under the eye.");
            floors::of_board(
                ui,
                "Standing on",
                &mut editor.toolbox.floor,
                &editor.document.design,
                top,
            );
        }
    }
    if probing || editor.shows_routes {
        subject(ui, editor, probing);
    }
}

fn subject(ui: &mut Ui, editor: &mut Editor, probing: bool) {
    let Some(file) = editor.document.design.horde() else {
        return;
    };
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
        .filter(|profile| !profile.has_hull())
        .map(|profile| (profile.id.clone(), profile.name.clone()));
    if let Some(id) = fields::pick(ui, "Any profile", &shown, ui.available_width(), others) {
        editor.subject = id;
    }
    if editor.shows_routes {
        widgets::note(
            ui,
            "Solid: a unit played in by the horde's script, with where each round leaves it. That is one roll of the dice; the lab gives the spread. Dashed: the shortest ways.",
        );
    }
}

fn legend(ui: &mut Ui, editor: &mut Editor, probing: bool) {
    let title = format!("A {} on the ground is", editor.subject().name);
    widgets::capitals(ui, &title);
    let Some(reading) = editor.probe.reading() else {
        widgets::note(ui, "The force has not deployed.");
        return;
    };
    let kinds = [
        (Exposure::Open, "Open"),
        (Exposure::Covered(0), "Covered"),
        (Exposure::Hidden, "Hidden"),
    ];
    let entry = |ui: &mut Ui, ((exposure, name), share): ((Exposure, &str), f32)| {
        swatch(ui, exposure, if probing { 28 } else { 12 });
        match probing {
            true if reading.is_exact => {
                ui.label(format!("{name}: {}", percent_to(share.into(), 1)))
            }
            true => ui.label(format!("{name}: about {}", percent(share.into()))),
            false => ui.small(format!("{name} {:.0}%", 100.0 * share)),
        };
    };
    let entries = kinds.into_iter().zip(reading.shares);
    if !probing {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            entries.for_each(|each| entry(ui, each));
        });
        let more = Control::new(
            "Probe",
            "Point at the board to see what hides it, and choose who looks for what.",
        );
        if more
            .icon(icon::CROSSHAIR)
            .at_least(ui.available_width(), 0.0)
            .show(ui)
        {
            editor.toolbox.choose(Tool::Probe);
        }
        return;
    }
    entries.for_each(|each| _ = ui.horizontal(|ui| entry(ui, each)));
    // Room for two lines, so that what is below stays put.
    ui.allocate_ui(egui::vec2(ui.available_width(), 36.0), |ui| {
        ui.set_min_height(36.0);
        ui.label(match reading.blind_spot {
            _ if !reading.is_exact => "Looking for blind spots…".to_owned(),
            Some(spot) => format!(
                "The largest blind spot is {:.0} square inches, and comes within {:.1}\".",
                spot.area, spot.nearest
            ),
            None => {
                "There is no blind spot for it. Try a smaller target, or one Marine.".to_owned()
            }
        });
    });
    widgets::note(ui, "Grey ground has no room for the target's base.");
}

fn swatch(ui: &mut Ui, exposure: Exposure, width: usize) {
    let (place, _) = ui.allocate_exact_size(egui::vec2(width as f32, 16.0), Sense::hover());
    let painter = ui.painter().with_clip_rect(place.intersect(ui.clip_rect()));
    painter.rect_filled(place, 0, MAT.blend(shade(exposure, false)));
    for step in (0..width + 16).step_by(9) {
        let top = place.min + egui::vec2(step as f32, 0.0);
        painter.line_segment(
            [top, top + egui::vec2(-16.0, 16.0)],
            (2.0, MAT.blend(shade(exposure, true))),
        );
    }
}
