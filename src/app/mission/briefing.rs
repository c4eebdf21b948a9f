//! The orders. They stand to one side, so that the places they name can be seen.

use bevy_egui::egui::{self, Align2, Color32, Context, Id, Key, Ui, vec2};

use super::objectives::{Row, rows};
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::mission::{Mission, Scene};

const WIDTH: f32 = 350.0;
/// The height that its title, its button and its margins take.
const FIXED_HEIGHT: f32 = 190.0;

/// Says whether it stays open.
pub fn show(context: &Context, title: &str, scene: &Scene, has_begun: bool) -> bool {
    let (id, window) = (Id::new("briefing"), context.viewport_rect());
    let area: egui::Area = egui::Modal::default_area(id);
    let area: egui::Area = match widgets::is_narrow(context) {
        true => area,
        false => area.anchor(Align2::LEFT_CENTER, vec2(14.0, 0.0)),
    };
    let modal = (egui::Modal::new(id).area(area))
        .frame(theme::floating().inner_margin(18))
        .backdrop_color(Color32::from_black_alpha(110));
    let shown = modal.show(context, |ui| {
        ui.set_width(WIDTH.min(window.width() - 56.0));
        let is_lesson: bool = scene.mission.is_lesson();
        widgets::capitals(ui, if is_lesson { "Lesson" } else { "Mission" });
        widgets::heading(ui, title);
        let most: f32 = window.height() - FIXED_HEIGHT;
        let scroll = egui::ScrollArea::vertical().min_scrolled_height(most);
        scroll.max_height(most).show(ui, |ui| orders(ui, scene));
        ui.add_space(8.0);
        let label: &str = if has_begun {
            "Back to the game"
        } else {
            "To the table"
        };
        let close: Control = Control::new(label, "Briefing, above the board, opens this again.");
        (close.primary().key(Key::Enter))
            .at_least(ui.available_width(), 36.0)
            .show(ui)
    });
    !(shown.inner || shown.should_close())
}

fn orders(ui: &mut Ui, scene: &Scene) {
    let mission: &Mission = scene.mission;
    if !mission.briefing.is_empty() {
        ui.label(&mission.briefing);
    }
    widgets::section(ui, "Objectives");
    Row::list(ui, &rows(scene), true);
    ui.add_space(4.0);
    let limit: String = format!("Win by the end of round {}.", mission.rounds);
    widgets::strong(ui, limit, theme::TEXT);
    if !mission.offers.is_empty() {
        let offers: Vec<&str> = Vec::from_iter(mission.offers.iter().map(|it| it.name.as_str()));
        let offers: String = offers.join(", ");
        widgets::note(
            ui,
            format!("Between rounds, a point of supply buys one of: {offers}."),
        );
    }
    if mission.forewarned {
        widgets::note(ui, "The enemy's arrivals are marked a round early.");
    }
}
