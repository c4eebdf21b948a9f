//! Beside the board: adding a mission's zones, markers and units, and the one that is selected.

use bevy_egui::egui::{Key, Modifiers, Ui};

use super::arrange;
use crate::app::editor::mission::Form;
use crate::app::editor::props::Prop;
use crate::app::editor::tools::TURN_STEP;
use crate::app::editor::{Editor, fields};
use crate::app::widgets;
use crate::files::drafting::{Drafter, Stock};
use crate::mission::{MOST_ENTRIES, Noun};
use crate::table::Vector;

pub fn additions(ui: &mut Ui, editor: &mut Editor, stock: &Stock) {
    let Some(mission) = editor.document.design.mission.mission_mut() else {
        return;
    };
    widgets::section(ui, "Mission");
    ui.horizontal_wrapped(|ui| {
        fields::tighten(ui);
        for noun in [Noun::Zone, Noun::Marker, Noun::Unit] {
            let (name, count) = (format!("Add a {}", noun.word()), mission.names(noun).len());
            if fields::add(ui, &name, "Then drag it into place.", count, MOST_ENTRIES) {
                Drafter::new(mission, stock).add(noun);
                editor.toolbox.hold(Prop(noun, count));
            }
        }
    });
}

pub fn show(ui: &mut Ui, editor: &mut Editor, stock: &Stock, prop: Prop) {
    let (design, toolbox) = (&mut editor.document.design, &mut editor.toolbox);
    let problems = editor.findings.answer().map_or(&[][..], |it| &it.problems);
    if let Some(mut form) = Form::new(design, stock, problems) {
        ui.push_id((prop.0 as u8, prop.1), |ui| form.selected(ui, prop));
    }
    let by: Vector = arrange::nudge(ui, design);
    let (Some(mission), Prop(noun, index)) = (design.mission.mission_mut(), prop) else {
        return;
    };
    widgets::section(ui, "Arrange");
    if noun == Noun::Unit {
        let unit = &mut mission.units[index];
        if stock.stands(unit).len() > 1 {
            let tip: &str = "What a drag moves. Holding Alt does the other.";
            let options = [(false, "Drag all", tip), (true, "Drag one", tip)];
            widgets::choice(ui, &mut toolbox.one_model, &options);
        }
        for (modifiers, key, degrees) in [
            (Modifiers::SHIFT, Key::R, -TURN_STEP),
            (Modifiers::NONE, Key::R, TURN_STEP),
            (Modifiers::NONE, Key::Q, 90.0),
        ] {
            if widgets::pressed(ui, modifiers, key) {
                unit.facing = (unit.facing + degrees).rem_euclid(360.0);
            }
        }
    }
    if by != Vector::ZERO {
        Drafter::new(mission, stock).shift(noun, index, by);
    }
    ui.horizontal(|ui| {
        let full: Option<String> = prop.refuses_another(mission);
        if arrange::duplicate().refused(full).show(ui) {
            toolbox.hold(Prop(noun, mission.names(noun).len()));
            Drafter::new(mission, stock).duplicate(noun, index);
        }
        if arrange::delete(ui, true) {
            prop.remove(mission);
            toolbox.select(None);
        }
    });
}
