//! The buttons that set an optional ability to always, never or ask.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::words;
use crate::app::widgets::{self, Control};
use crate::dogfight::Ship;
use crate::dogfight::ai::routine::Habit;
use crate::dogfight::cards::{Ability, Card};

pub type Habits = BTreeMap<String, Habit>;

/// A pilot and a crew card may share an id.
pub fn key(card: Card) -> String {
    match card {
        Card::Pilot(pilot) => format!("pilot {}", pilot.id),
        _ => card.id().into(),
    }
}

/// Gives the habit that has just been set. A second click clears it.
pub fn buttons(ui: &mut Ui, habits: &mut Habits, card: Card, title: &str) -> Option<Habit> {
    let (before, mut clicked) = (habits.get(&key(card)).copied(), None);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        widgets::note(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (habit, label, tip) in [
                (Habit::Ask, "Ask", "Ask every time, even when it has no downside."),
                (Habit::Never, "Never", "Never use it, in any game. The ship's card changes that."),
                (Habit::Always, "Always", "Use it whenever it can be, in any game. You still place any move. The ship's card changes that."),
            ] {
                if Control::new(label, tip).selected(before == Some(habit)).at_least(28.0, 22.0).show(ui) {
                    clicked = Some(habit);
                }
            }
        });
    });
    if before == Some(clicked?) {
        habits.remove(&key(card));
        return None;
    }
    habits.insert(key(card), clicked?);
    clicked
}

/// A row for each of a ship's cards that has an optional ability.
pub fn list(ui: &mut Ui, habits: &mut Habits, ship: &Ship) {
    let optional = ship
        .abilities()
        .iter()
        .filter(|(_, ability)| matches!(ability, Ability::May(_)));
    let mut cards = Vec::from_iter(optional.map(|(card, _)| *card));
    cards.dedup();
    for card in cards {
        buttons(ui, habits, card, &words::capitalised(words::card(card)));
    }
}
