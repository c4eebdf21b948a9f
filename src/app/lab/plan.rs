//! What the next run will be: how many games, from which seed, and who plays them.

use bevy_egui::egui::{DragValue, Popup, PopupCloseBehavior, RectAlign, Response, Ui};

use crate::app::dogfight::words::capitalised;
use crate::app::widgets::{self, Control};
use crate::dogfight::PilotLevel;
use crate::files::Level;
use crate::files::notebook::Seating;
use crate::horde;
use crate::lab::{Batch, Findings};

/// The window keeps a row for each game, for the comparison and the CSV.
const MOST_GAMES: u64 = 1_000_000;
/// Whole numbers up to here survive a drag field, which works in floats.
const LATEST_SEED: u64 = 1 << 52;

#[derive(Clone, PartialEq)]
pub struct Plan {
    games: u64,
    first_seed: u64,
    defender: horde::Seat,
    attacker: horde::Swarm,
    options: horde::Options,
    start_round: u32,
    pilots: [PilotLevel; 2],
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            games: 200,
            first_seed: 1,
            defender: horde::Seat::Hold,
            attacker: horde::Swarm::Script,
            options: horde::Options::default(),
            start_round: 1,
            pilots: Default::default(),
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

    pub fn seating(&self, level: &Level) -> Seating {
        match level {
            Level::Horde(_) => Seating::Horde {
                marines: self.defender,
                swarm: self.attacker,
                options: self.options,
                start_round: level.mission().map_or(self.start_round, |_| 1),
            },
            Level::Dogfight(_) => Seating::Dogfight {
                pilots: self.pilots,
            },
        }
    }

    /// Becomes the plan that would make this run again.
    pub fn follow(&mut self, run: &Findings) {
        self.games = run.results.games().min(MOST_GAMES);
        self.first_seed = run.results.first_seed.min(LATEST_SEED);
        match run.seating {
            Seating::Horde {
                marines,
                swarm,
                options,
                start_round,
            } => {
                (self.defender, self.options, self.start_round) = (marines, options, start_round);
                self.attacker = swarm;
            }
            Seating::Dogfight { pilots } => self.pilots = pilots,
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
            self.seed_field(ui)
                .on_hover_text("Each game adds 1. A seed sends the same waves to any layout.");
        });
        match level {
            Level::Horde(_) => self.horde_form(ui, level.mission().is_some()),
            Level::Dogfight(_) => self.dogfight_form(ui, level),
        }
    }

    pub fn seed_field(&mut self, ui: &mut Ui) -> Response {
        ui.add(DragValue::new(&mut self.first_seed).range(0..=LATEST_SEED))
    }

    pub fn horde_form(&mut self, ui: &mut Ui, has_mission: bool) {
        widgets::section(ui, "The defenders");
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
            (
                horde::Seat::Expert,
                "Expert",
                "They look ahead. Each game takes a few seconds.",
            ),
        ];
        widgets::choice(ui, &mut self.defender, &seats);
        let swarms = [
            (
                horde::Swarm::Script,
                "Against the script",
                "The attackers follow the usual script.",
            ),
            (
                horde::Swarm::Cunning,
                "Cunning",
                "The attackers play the same waves to win.",
            ),
        ];
        widgets::choice(ui, &mut self.attacker, &swarms);
        if !has_mission {
            self.start_round_field(ui);
        }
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

    fn start_round_field(&mut self, ui: &mut Ui) {
        let hint: &str =
            "The whole force meets this round's wave first. The rounds before count as survived.";
        ui.horizontal(|ui| {
            ui.weak("Start in round");
            let field = DragValue::new(&mut self.start_round).speed(0.1);
            let size: [f32; 2] = [44.0, ui.spacing().interact_size.y];
            widgets::number_field(ui, field, 1..=horde::LATEST_START_ROUND, size)
                .on_hover_text(hint);
        });
    }

    fn dogfight_form(&mut self, ui: &mut Ui, level: &Level) {
        let names = PilotLevel::ALL.map(|pilot| (pilot, capitalised(pilot.id())));
        let pilots = names
            .each_ref()
            .map(|(pilot, name)| (*pilot, name.as_str(), pilot.blurb()));
        for (pilot, name) in self.pilots.iter_mut().zip(level.side_names()) {
            widgets::section(ui, name);
            widgets::choice(ui, pilot, &pilots);
        }
        if self.pilots.contains(&PilotLevel::Chart) {
            let caveat = "Chart pilots fly at random. To judge balance, use veterans or aces.";
            widgets::note(ui, caveat);
        }
    }
}
