//! Which floors of the buildings are in view.

pub mod cutaway;
pub mod exploded;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui};

use crate::app::widgets::{Control, icon};
use crate::horde::terrain::{Spot, Terrain};
use crate::horde::{Game, ModelId, Side, UnitId};
use crate::table::Vector;
use crate::table::shapes::tidy;
use exploded::Exploded;

const NAMES: [&str; 3] = ["Ground", "Floor 2", "Floor 3"];
const KEYS: [Key; 3] = [Key::Num1, Key::Num2, Key::Num3];
const SIGNS: [&str; 3] = [icon::NUMBER_ONE, icon::NUMBER_TWO, icon::NUMBER_THREE];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum View {
    /// Each building is cut away above the floor that is in use there.
    #[default]
    Follow,
    Whole,
    /// Every building is cut away above this floor.
    Floor(u8),
}

#[derive(Resource, Default)]
pub struct Floors {
    pub view: View,
    /// The units that the player is looking at, the chief first.
    pub attention: Vec<UnitId>,
    /// Where what is being dragged would land.
    pub drop: Option<Spot>,
    /// The models that show as outlines, because something covers them or their floor is cut away.
    pub outlined: BTreeSet<ModelId>,
    pub exploded: Exploded,
}

pub fn name(floor: u8) -> &'static str {
    NAMES[usize::from(floor).min(NAMES.len() - 1)]
}

/// Where some models stand, such as `Ground, Floor 2` or `On a hill, 1–2" up`.
pub fn footing(terrain: &Terrain, spots: impl Iterator<Item = Spot>) -> String {
    let (mut floors, mut steps) = (BTreeSet::new(), Vec::new());
    for spot in spots {
        let raised = terrain.underfoot(spot).filter(|step| step.is_raised());
        match raised.max_by(|a, b| a.height.total_cmp(&b.height)) {
            Some(step) => steps.push(step),
            None => drop(floors.insert(spot.floor)),
        }
    }
    steps.sort_by(|a, b| a.height.total_cmp(&b.height));
    let hill = steps.first().zip(steps.last()).map(|(low, high)| {
        let kind = high.kind.name();
        match (tidy(low.height), tidy(high.height)) {
            (low, high) if low == high => format!("On a {kind}, {high}\" up"),
            (low, high) => format!("On a {kind}, {low}–{high}\" up"),
        }
    });
    let floors = floors.into_iter().map(|floor| name(floor).to_owned());
    Vec::from_iter(floors.chain(hill)).join(", ")
}

/// The nearest floor over a spot, and the nearest under it. One between may be missing.
pub fn neighbours(terrain: &Terrain, spot: Spot) -> [Option<Spot>; 2] {
    let mut above = (spot.floor + 1..=terrain.top_floor(spot.at)).map(|up| Spot::new(spot.at, up));
    let below = spot.floor.checked_sub(1);
    [
        above.find(|&up| terrain.has_floor(up)),
        below.map(|down| terrain.landing(Spot::new(spot.at, down))),
    ]
}

impl Floors {
    /// Where a model dragged from `floor` lands: on the floor of the pane that it is over, or the
    /// one in view, or else its own; and where there is no such floor, on the next beneath.
    pub fn landing(&self, terrain: &Terrain, at: Vector, floor: u8, pane: Option<u8>) -> Spot {
        let floor = match self.view {
            View::Floor(in_view) => in_view,
            View::Follow | View::Whole => floor,
        };
        terrain.landing(Spot::new(at, pane.unwrap_or(floor)))
    }

    /// The tabs that choose the view, if there is anything to cut away.
    pub fn tabs(&mut self, ui: &mut Ui, game: &Game) {
        if game.terrain().decks().is_empty() {
            return;
        }
        let (tab, is_open) = (Control::icon_only, self.exploded.shown().is_some());
        let follow = "Cut each building away above the floor that is in use: the selected squad's, or that of the enemy under the pointer or in action.";
        let whole = "Leave every floor and roof on. Models beneath them show as outlines.";
        let mut tabs = vec![
            (
                tab(Control::new("Follow", follow).key(Key::F), icon::EYE),
                View::Follow,
            ),
            (
                tab(
                    Control::new("All floors", whole).key(Key::Num0),
                    icon::BUILDINGS,
                ),
                View::Whole,
            ),
        ];
        for floor in (0..=game.terrain().highest_floor()).rev() {
            let [own, enemies] = Side::BOTH.map(|side| {
                let models = game.models_of(side);
                models.filter(|model| model.spot.floor == floor).count()
            });
            let tip = format!(
                "{own} of yours and {enemies} of the enemy's stand here. All above it is cut away, and what you drag lands on it."
            );
            let control = Control::new(name(floor), tip).key(KEYS[usize::from(floor)]);
            tabs.push((tab(control, SIGNS[usize::from(floor)]), View::Floor(floor)));
        }
        for (control, view) in tabs {
            if control.selected(self.view == view).show(ui) {
                self.view = view;
            }
        }
        let tip = "Lay a building's floors out beside the board. Squads can be selected, dragged between floors and aimed at there.";
        let exploded = tab(Control::new("Exploded", tip).key(Key::E), icon::STACK);
        if game.terrain().highest_floor() > 0 && exploded.selected(is_open).show(ui) {
            self.exploded.is_open = Some(!is_open);
            ui.ctx().request_repaint();
        }
    }
}
