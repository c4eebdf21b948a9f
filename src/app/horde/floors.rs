//! Which floor of the ruins is in view.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Key};

use crate::app::widgets::{self, Control};
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

const NAMES: [&str; 3] = ["Ground", "Floor 2", "Floor 3"];
const KEYS: [Key; 3] = [Key::Num1, Key::Num2, Key::Num3];

#[derive(Resource, Default)]
pub struct Floors {
    /// `None` shows them all.
    pub in_view: Option<u8>,
}

pub fn name(floor: u8) -> &'static str {
    NAMES[usize::from(floor).min(NAMES.len() - 1)]
}

impl Floors {
    pub fn shows(&self, floor: u8) -> bool {
        self.in_view.is_none_or(|in_view| in_view == floor)
    }

    /// Where a model dragged from `floor` lands: on the floor in view, or else on its own, as far
    /// as there is such a floor there.
    pub fn landing(&self, terrain: &Terrain, at: Vector, floor: u8) -> Spot {
        Spot::new(at, self.in_view.unwrap_or(floor).min(terrain.top_floor(at)))
    }

    /// The tabs, each with how many Marines and enemies stand there.
    pub fn tabs(
        &mut self,
        context: &egui::Context,
        board: egui::Rect,
        terrain: &Terrain,
        standing: impl Fn(u8) -> [usize; 2],
    ) {
        let floors = terrain.ruins().map(|ruin| ruin.floors).max().unwrap_or(1);
        if floors < 2 {
            return;
        }
        widgets::corner(context, "floors", board, Align2::RIGHT_TOP, |ui| {
            let mut tab = |ui: &mut egui::Ui, control: Control, view: Option<u8>| {
                if control
                    .selected(self.in_view == view)
                    .at_least(72.0, 24.0)
                    .show(ui)
                {
                    self.in_view = view;
                }
            };
            tab(
                ui,
                Control::new(
                    "All floors",
                    "Show every floor. A dragged model keeps to its own.",
                )
                .key(Key::Num0),
                None,
            );
            for floor in (0..floors).rev() {
                let [marines, enemies] = standing(floor);
                let tip = format!(
                    "{marines} of yours and {enemies} of the enemy's stand here. What you drag lands on this floor; the others are dimmed."
                );
                tab(
                    ui,
                    Control::new(name(floor), tip).key(KEYS[usize::from(floor)]),
                    Some(floor),
                );
            }
        });
    }
}
