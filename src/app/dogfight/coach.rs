//! The coach: where the enemy may end up, the odds of a shot, and what the ace would have flown.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, vec2};

use super::marks;
use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::dogfight::ai::coach::{self, Threat};
use crate::dogfight::cards::{Difficulty, Special};
use crate::dogfight::geometry::{Base, MAX_RANGE};
use crate::dogfight::odds::Forecast;
use crate::dogfight::state::Shot;
use crate::dogfight::{Battle, Command, DialSetting, Game, PilotLevel, Ship, Side};
use crate::jobs::Job;
use crate::table::{Rules, percent};

/// How strongly the board is tinted where one enemy is sure to be aiming.
const HEAT: f32 = 0.42;
const NEGLIGIBLE: f32 = 0.015;

/// Every place where each enemy's dial can put it, with the chance that the ace gives it.
pub struct Threats(Vec<Threat>);

impl Threats {
    pub fn to(game: &Game, side: Side) -> Self {
        Self(coach::threats(&game.view(side)))
    }

    pub fn draw(&self, overlay: &Overlay, battle: &Battle) {
        let colour = Tone::Bad.colour();
        let enemies: f32 = self.0.iter().map(|threat| threat.chance).sum();
        for Threat {
            ship, end, chance, ..
        } in self.0.iter().filter(|threat| threat.chance >= NEGLIGIBLE)
        {
            for &arc in &battle[*ship].pilot.ship.arcs {
                overlay.fill(
                    &marks::rim(end, arc, MAX_RANGE),
                    colour.gamma_multiply(HEAT * chance / enemies.sqrt()),
                );
            }
            let weight = (0.25 + 3.0 * chance).min(1.0);
            let nose = end.pose.ahead() * overlay.units(7.0);
            overlay.arrow(
                &[end.at() - nose, end.at() + nose],
                (0.5 + 1.5 * weight, colour.gamma_multiply(weight)),
            );
        }
    }

    /// Says how the ship would stand at `end`, before anyone rolls or boosts.
    pub fn weigh(&self, overlay: &Overlay, battle: &Battle, ship: &Ship, end: &Base) {
        let fires =
            |threat: &Threat| battle.would_fire(ship, end, &battle[threat.ship], &threat.end);
        let is_fired_at =
            |threat: &Threat| battle.would_fire(&battle[threat.ship], &threat.end, ship, end);
        if self
            .0
            .iter()
            .any(|threat| fires(threat) || is_fired_at(threat))
        {
            let shot = percent(coach::chance_of_any(&self.0, fires));
            let shot_at = percent(coach::chance_of_any(&self.0, is_fired_at));
            marks::heading(
                overlay,
                end,
                format!("Has a shot {shot} · under fire {shot_at}"),
                theme::ACCENT,
            );
        }
    }
}

/// Which attacks a shot's forecast covers, if more than one.
pub fn scope(shot: &Shot, forecast: &Forecast) -> String {
    match (shot.arms.has(Special::AttacksTwice), forecast.follow_up) {
        (false, None) => String::new(),
        (true, None) => "Both attacks: ".into(),
        (false, Some(card)) => format!("With {} after a miss: ", card.name()),
        (true, Some(card)) => format!("Both, with {} after two misses: ", card.name()),
    }
}

/// What a shot is likely to do.
pub fn summary(ui: &mut Ui, preamble: &str, forecast: &Forecast) {
    let (hit, kill) = (percent(forecast.hit), percent(forecast.kill));
    let text = format!(
        "{preamble}{:.2} damage expected · hits {hit} · kills {kill}",
        forecast.mean()
    );
    ui.label(egui::RichText::new(text).small().color(theme::ACCENT));
}

/// The chance of each amount of damage, as bars.
pub fn spread(ui: &mut Ui, forecast: &Forecast) {
    const BAR: f32 = 20.0;
    const LINE: f32 = 14.0;
    let width = (ui.available_width() / forecast.damage.len() as f32 - 2.0).min(50.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (damage, &chance) in forecast.damage.iter().enumerate() {
            let (rect, _) = ui.allocate_exact_size(vec2(width, BAR + 2.0 * LINE), Sense::hover());
            let foot = rect.top() + BAR;
            let bar =
                Rect::from_x_y_ranges(rect.x_range(), foot - 1.0 - BAR * chance as f32..=foot);
            let colour = if damage == 0 {
                theme::MUTED
            } else {
                theme::ACCENT
            };
            ui.painter().rect_filled(bar, 1, colour);
            // Two attacks make seven bars, which leaves no room for both figures on one line.
            for (words, above, colour) in [
                (damage.to_string(), LINE, theme::TEXT),
                (percent(chance), 0.0, theme::MUTED),
            ] {
                ui.painter().text(
                    rect.center_bottom() - vec2(0.0, above),
                    Align2::CENTER_BOTTOM,
                    words,
                    theme::plain(theme::SMALL),
                    colour,
                );
            }
        }
    });
}

/// The ace's plan for one of the player's rounds. It is worked out while they plan, and shown
/// only once the round is over.
pub struct Review {
    pub round: u32,
    /// As it stood when the dials were set.
    battle: Battle,
    thinking: Option<Job<Option<Command>>>,
    advised: Vec<DialSetting>,
    pub flown: Vec<DialSetting>,
}

impl Review {
    pub fn begin(game: &Game) -> Self {
        let copy = game.clone();
        let thinking = Job::short(move || copy.advice(PilotLevel::Ace));
        Self {
            round: game.round(),
            battle: game.battle().clone(),
            thinking: Some(thinking),
            advised: Vec::new(),
            flown: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, overlay: &Overlay) {
        if let Some(advice) = self.thinking.as_mut().and_then(Job::poll) {
            self.thinking = None;
            if let Some(Command::SetDials(dials)) = advice {
                self.advised = dials;
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 0.0;
        widgets::strong(
            ui,
            format!(
                "{} Last round, an ace would have flown",
                icon::GRADUATION_CAP
            ),
            theme::ACCENT,
        );
        if self.thinking.is_some() {
            ui.spinner();
        }
        for (advice, (_, verdict)) in
            self.advised
                .iter()
                .zip(coach::review(&self.battle, &self.flown, &self.advised))
        {
            let ship = &self.battle[advice.ship];
            let flight = self.battle.flight_among(
                ship.base(),
                advice.maneuver,
                ship.difficulty(advice.maneuver)
                    .unwrap_or(Difficulty::White),
                std::iter::empty(),
            );
            let same = self
                .flown
                .iter()
                .any(|dial| dial.ship == ship.id && dial.maneuver == advice.maneuver);
            let line = format!(
                "{}: {}{}",
                ship.name(),
                advice.maneuver,
                if same { ", as you did" } else { "" }
            );
            let line = ui.label(egui::RichText::new(line).small().color(if same {
                theme::MUTED
            } else {
                theme::TEXT
            }));
            if line.on_hover_text(verdict).hovered() {
                marks::flight(overlay, ship, &flight, 0.8);
            }
        }
        widgets::note(ui, "Point at a line to see it, and why.");
    }
}
