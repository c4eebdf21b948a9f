//! Choosing the floor that is worked on. What is above it is cut away.

use std::ops::Range;

use bevy_egui::egui::{Key, Modifiers, Ui};

use crate::app::editor::design::LevelDesign;
use crate::app::editor::{fields, floor_name};
use crate::app::widgets::{self, Control};
use crate::horde::terrain::MOST_FLOORS;

/// With words for it, there is also a tab for no one floor. Says whether the choice changed.
pub fn tabs(
    ui: &mut Ui,
    chosen: &mut Option<u8>,
    floors: Range<u8>,
    any: Option<(&str, &str)>,
) -> bool {
    let before = *chosen;
    let each = floors.clone().map(|floor| {
        (
            Some(floor),
            floor_name(floor),
            "What is above it is cut away. Page Up and Page Down change floor.",
        )
    });
    let all = Vec::from_iter(
        any.map(|(name, tip)| (None, name, tip))
            .into_iter()
            .chain(each),
    );
    ui.horizontal(|ui| {
        fields::tighten(ui);
        let width = fields::share_of_row(ui, all.len());
        for &(floor, name, tip) in &all {
            if Control::new(name, tip)
                .selected(before == floor)
                .at_least(width, 0.0)
                .show(ui)
            {
                *chosen = floor;
            }
        }
    });
    for (key, step) in [(Key::PageUp, 1), (Key::PageDown, -1)] {
        if widgets::pressed(ui, Modifiers::NONE, key) {
            let floor = chosen.unwrap_or(floors.end).saturating_add_signed(step);
            *chosen = Some(floor.clamp(floors.start, floors.end - 1));
        }
    }
    *chosen != before
}

/// The tabs for the whole board, if it has upper floors.
pub fn of_board(
    ui: &mut Ui,
    title: &str,
    chosen: &mut Option<u8>,
    design: &LevelDesign,
    any: (&str, &str),
) {
    let count = design.pieces.iter().map(|piece| piece.levels().end).max();
    match count.filter(|&count| count > 1) {
        Some(count) => {
            widgets::section(ui, title);
            tabs(ui, chosen, 0..count.min(MOST_FLOORS), Some(any));
        }
        None => *chosen = None,
    }
}
