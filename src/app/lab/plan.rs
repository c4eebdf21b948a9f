//! What the next run will be: how many games, from which seed, and who plays them.

use bevy_egui::egui::{DragValue, Popup, PopupCloseBehavior, RectAlign, Ui};

use crate::app::dogfight::words::capitalised;
use crate::app::widgets::{self, Control};
use crate::dogfight::{BySide, PilotLevel, Side};
use crate::files::Level;
use crate::lab::{Batch, Trial};
use crate::{dogfight, horde};

/// The window keeps a row for each game, for the comparison and the CSV.
const MOST_GAMES: u64 = 1_000_000;
/// Whole numbers up to here survive a drag field, which works in floats.
const LATEST_SEED: u64 = 1 << 52;

#[derive(Clone, PartialEq)]
pub struct Plan {
    games: u64,
    first_seed: u64,
    defender: horde::Seat,
    options: horde::Options,
    pilots: BySide<PilotLevel>,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            games: 200,
            first_seed: 1,
            defender: horde::Seat::Hold,
            options: horde::Options::default(),
            pilots: BySide::from_fn(|_| PilotLevel::default()),
        }
    }
}

impl Plan {
    pub fn batch(&self) -> Batch {
        Batch {
            games: self.games,
            first_seed: self.first_seed,
            jobs: None,
        }
    }

    pub fn trial(&self, level: &Level) -> Trial {
        match level {
            Level::Horde(level) => {
                let setup = horde::Setup {
                    defender: self.defender,
                    options: self.options,
                    ..Default::default()
                };
                Trial::horde(level.clone(), setup)
            }
            Level::Dogfight(level) => {
                let setup = dogfight::Setup {
                    seats: BySide::from_fn(|side| dogfight::Seat::Computer(self.pilots[side])),
                    ..Default::default()
                };
                Trial::dogfight(level.clone(), setup)
            }
        }
    }

    pub fn form(&mut self, ui: &mut Ui, level: &Level) {
        widgets::section(ui, "Games");
        let sizes = [
            (20, "20", "A first impression."),
            (200, "200", "Enough to tell most layouts apart."),
            (1000, "1,000", "Shares to within about 3 points."),
            (10_000, "10,000", "Shares to within about 1 point."),
        ];
        widgets::choice(ui, &mut self.games, &sizes);
        ui.horizontal(|ui| {
            let size = [52.0, ui.spacing().interact_size.y];
            widgets::number_field(ui, DragValue::new(&mut self.games), 1..=MOST_GAMES, size)
                .on_hover_text("How many games to play.");
            ui.weak("games, from seed");
            ui.add(DragValue::new(&mut self.first_seed).range(0..=LATEST_SEED))
                .on_hover_text("Each game adds 1. A seed sends the same waves to any layout.");
        });
        match level {
            Level::Horde(_) => self.horde_form(ui),
            Level::Dogfight(_) => self.dogfight_form(ui, level),
        }
    }

    fn horde_form(&mut self, ui: &mut Ui) {
        widgets::section(ui, "The Marines");
        let seats = [
            (
                horde::Seat::Hold,
                "Hold",
                "They keep their ground and fire for the best expected result.",
            ),
            (
                horde::Seat::Tactician,
                "Tactician",
                "They also move, use the floors and counter-charge.",
            ),
        ];
        widgets::choice(ui, &mut self.defender, &seats);
        let label = format!("Rule options: {} on", self.options.changes().len());
        let button = Control::new(&label, "Play the games under other readings of the rules.")
            .at_least(ui.available_width(), 0.0);
        // Beside the button: it stays open for a second choice, and below it would cover Run.
        Popup::menu(&button.respond(ui).1)
            .align(RectAlign::RIGHT_START)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| {
                for switch in self.options.switches() {
                    widgets::toggle(ui, switch.on, switch.name, switch.explanation);
                }
            });
    }

    fn dogfight_form(&mut self, ui: &mut Ui, level: &Level) {
        let names = PilotLevel::ALL.map(|pilot| (pilot, capitalised(pilot.id())));
        let pilots = names
            .each_ref()
            .map(|(pilot, name)| (*pilot, name.as_str(), pilot.blurb()));
        for (side, name) in Side::BOTH.into_iter().zip(level.side_names()) {
            widgets::section(ui, name);
            widgets::choice(ui, &mut self.pilots[side], &pilots);
        }
        if Side::BOTH
            .map(|side| self.pilots[side])
            .contains(&PilotLevel::Chart)
        {
            let caveat = "Chart pilots fly at random. To judge balance, use veterans or aces.";
            widgets::note(ui, caveat);
        }
    }
}
