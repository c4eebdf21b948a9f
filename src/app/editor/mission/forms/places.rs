//! Zones and markers, and the form of whatever is selected on the board.

use bevy_egui::egui::Ui;

use super::{Form, room};
use crate::app::editor::fields;
use crate::app::editor::props::Prop;
use crate::app::widgets::{self, Control, icon};
use crate::mission::Noun;

impl Form<'_> {
    pub fn places(&mut self, ui: &mut Ui) {
        let words = ["Zones", "Add a zone", "Ground to hold, reach or guard."];
        if self.heading(ui, words, room(&self.draft.mission.zones)) {
            self.draft.add(Noun::Zone);
        }
        let list = ("zones", fields::CARD_WIDTH);
        let card = |form: &mut Self, ui: &mut Ui, index| form.card(ui, Prop(Noun::Zone, index));
        self.list(ui, list, |it| &mut it.zones, card);
        ui.add_space(10.0);
        let note: &str = "Points to scan, or things to fetch. Those of one name count together.";
        let words = ["Markers", "Add a marker", note];
        if self.heading(ui, words, room(&self.draft.mission.markers)) {
            self.draft.add(Noun::Marker);
        }
        let list = ("markers", fields::CARD_WIDTH);
        let card = |form: &mut Self, ui: &mut Ui, index| form.card(ui, Prop(Noun::Marker, index));
        self.list(ui, list, |it| &mut it.markers, card);
    }

    pub(super) fn card(&mut self, ui: &mut Ui, prop: Prop) {
        let Prop(noun, index) = prop;
        self.top(ui, index, None, |form, ui| {
            form.name(ui, noun, index, ui.available_width() - 100.0);
            let full: Option<String> = prop.refuses_another(form.draft.mission);
            let copy = Control::new("Duplicate", "Make a copy beside it.").icon_only(icon::COPY);
            if copy.refused(full).show(ui) {
                form.draft.duplicate(noun, index);
            }
            let show = Control::new("Show on the board", "Select it there, to drag it.");
            if show.icon_only(icon::MAP_TRIFOLD).show(ui) {
                form.shown = Some(prop);
            }
        });
        self.figures(ui, prop);
    }

    /// In the panel beside the board.
    pub fn selected(&mut self, ui: &mut Ui, prop: Prop) {
        let Prop(noun, index) = prop;
        widgets::section(ui, &format!("Mission {}", noun.word()));
        self.name(ui, noun, index, f32::INFINITY);
        self.figures(ui, prop);
        self.faults(ui, &format!("mission.{}s[{index}]", noun.word()));
    }

    fn figures(&mut self, ui: &mut Ui, Prop(noun, index): Prop) {
        let (limits, origin, mission) = (self.limits, self.origin, &mut *self.draft.mission);
        match noun {
            Noun::Zone => {
                let tip: &str = "Drag it and its handles on the board.";
                fields::area(ui, &mut mission.zones[index].shape, origin, limits, tip);
            }
            Noun::Marker => fields::grid(ui, "marker", |ui| {
                fields::point(ui, &mut mission.markers[index].at, origin, limits);
            }),
            Noun::Unit => self.unit(ui, index),
            Noun::Objective => {}
        }
        let mission = &*self.draft.mission;
        let names: Vec<&str> = mission.names(noun);
        let sharing: usize = names.iter().filter(|name| **name == names[index]).count();
        if sharing > 1 && noun != Noun::Zone {
            let words = format!("{sharing} share this name, and are renamed together.");
            widgets::note(ui, words);
        }
    }
}
