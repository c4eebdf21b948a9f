//! The coach: where the enemy may end up, the odds of a shot, and what the ace would have flown.

use bevy_egui::egui::{self, Align2, Rect, Sense, Ui, vec2};

use super::{look, marks};
use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, icon};
use crate::coach::Advise;
use crate::dogfight::ai::coach::{self, Threat};
use crate::dogfight::cards::Difficulty;
use crate::dogfight::geometry::{Base, MAX_RANGE};
use crate::dogfight::odds::Forecast;
use crate::dogfight::state::Shot;
use crate::dogfight::{Battle, Command, DialSetting, Game, Ship, ShipId, Side};
use crate::jobs::Job;
use crate::table::{Rules, Vector, percent};

/// How strongly the board is tinted where one enemy is sure to be aiming.
const HEAT: f32 = 0.42;
const NEGLIGIBLE: f32 = 0.015;
/// Arrows drawn in all, shared among the enemies, and the fewest that each gets.
const ARROWS: usize = 16;
const FEWEST_ARROWS: usize = 2;
/// The enemy under the pointer has its chances written for this many.
const FIGURES: usize = 4;

/// Every place where each enemy's dial can put it, with the chance that the ace gives it.
pub struct Threats(Vec<Threat>);

impl Threats {
    pub fn to(game: &Game, side: Side) -> Self {
        Self(coach::threats(&game.view(side)))
    }

    /// An arrow from each enemy along its likeliest maneuvers. The one that is pointed at shows all
    /// of its own, with their chances, and the others fade.
    pub fn draw(&self, overlay: &Overlay, battle: &Battle, pointed_at: Option<ShipId>) {
        let by_ship = Vec::from_iter(self.0.chunk_by(|a, b| a.ship == b.ship));
        let pointed_at = pointed_at.filter(|&ship| by_ship.iter().any(|own| own[0].ship == ship));
        for own in &by_ship {
            let ship = &battle[own[0].ship];
            let mut likely =
                Vec::from_iter(own.iter().filter(|threat| threat.chance >= NEGLIGIBLE));
            likely.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let few = (ARROWS / by_ship.len()).max(FEWEST_ARROWS);
            let (arrows, opacity, heat) = match pointed_at {
                Some(pointed_at) if pointed_at == ship.id => (likely.len(), 1.0, HEAT),
                Some(_) => (few, 0.2, 0.0),
                None => (few, 1.0, HEAT / by_ship.len() as f32),
            };
            for threat in likely.iter().filter(|_| heat > 0.0) {
                for &arc in &ship.pilot.ship.arcs {
                    let wash = Tone::Bad.colour().gamma_multiply(heat * threat.chance);
                    overlay.fill(&marks::rim(&threat.end, arc, MAX_RANGE), wash);
                }
            }
            let colour = look::side_colour(ship.colours());
            for (rank, threat) in likely.into_iter().take(arrows).enumerate() {
                let weight = (0.35 + 2.5 * threat.chance).min(1.0);
                let stroke = (0.5 + 1.5 * weight, colour.gamma_multiply(weight * opacity));
                overlay.arrow(&way(overlay, battle, ship, threat), stroke);
                if pointed_at == Some(ship.id) && rank < FIGURES {
                    overlay.label(threat.end.at(), percent(threat.chance.into()), colour);
                }
            }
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

/// From a ship's nose along a maneuver to where it would stop, and then the way that it would face.
fn way(overlay: &Overlay, battle: &Battle, ship: &Ship, threat: &Threat) -> Vec<Vector> {
    let flight = battle.flight_among(
        ship.base(),
        threat.maneuver,
        Difficulty::White,
        std::iter::empty(),
    );
    let mut way =
        Vec::from_iter((0..=16_u8).map(|step| flight.pose_at(f32::from(step) / 16.0).at()));
    let (end, ahead) = (threat.end.at(), threat.end.pose.ahead());
    let nearest =
        (0..way.len()).min_by(|&a, &b| way[a].distance(end).total_cmp(&way[b].distance(end)));
    way.truncate(nearest.unwrap_or(0));
    way.retain(|&point| ship.base().distance_to(point) > 0.0);
    way.insert(0, ship.pose.point(Vector::Y * ship.size().half()));
    // A Koiogran turn hooks round.
    let turns_back = ahead.dot(flight.pose_at(1.0).ahead()) < -0.9;
    let aside = ahead.perp() * overlay.units(7.0) * f32::from(turns_back);
    way.extend([end, end + aside, end + aside + ahead * overlay.units(11.0)]);
    way
}

/// Which attacks a shot's forecast covers, if more than one.
pub fn scope(shot: &Shot, forecast: &Forecast) -> String {
    match (shot.arms.attacks_twice(), forecast.follow_up) {
        (false, None) => String::new(),
        (true, None) => "Both attacks: ".into(),
        (false, Some(card)) => format!("With {}'s further attack: ", card.name()),
        (true, Some(card)) => format!("Both, and {}'s further attack: ", card.name()),
    }
}

/// What a shot is likely to do.
pub fn summary(ui: &mut Ui, preamble: &str, forecast: &Forecast) {
    let (hit, kill) = (percent(forecast.hit), percent(forecast.kill));
    let text = format!(
        "{preamble}{:.2} damage expected · hits {hit} · kills {kill}",
        forecast.mean()
    );
    let about = if forecast.trials.is_some() {
        "≈ "
    } else {
        ""
    };
    let line = ui.label(
        egui::RichText::new(format!("{about}{text}"))
            .small()
            .color(theme::ACCENT),
    );
    if let Some(trials) = forecast.trials {
        line.on_hover_text(format!(
            "Measured by playing the attack {trials} times, with every card that has a part in it."
        ));
    }
}

/// The chance of each amount of damage, as bars.
pub fn spread(ui: &mut Ui, forecast: &Forecast) {
    const BAR: f32 = 14.0;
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

/// The player's rounds as they began. They are kept with the coach off too, so that it has last
/// round's review as soon as it is switched on.
#[derive(Default)]
pub struct Reviews {
    this_round: Option<Review>,
    last_round: Option<Review>,
}

impl Reviews {
    /// The player is about to set dials.
    pub fn begin(&mut self, game: &Game) {
        let round = |review: &Option<Review>| review.as_ref().map(|review| review.game.round());
        if round(&self.this_round) != Some(game.round()) {
            self.last_round = self.this_round.take();
        }
        self.last_round
            .take_if(|review| review.game.round() + 1 != game.round());
        self.this_round = Some(Review {
            game: game.clone(),
            thinking: None,
            advised: None,
            flown: Vec::new(),
        });
    }

    pub fn fly(&mut self, dials: &[DialSetting]) {
        self.this_round
            .iter_mut()
            .for_each(|review| review.flown = dials.to_vec());
    }

    pub fn last(&mut self) -> Option<&mut Review> {
        self.last_round.as_mut()
    }
}

/// The ace's plan for one of the player's rounds, which is shown only once the round is over.
pub struct Review {
    /// As it stood when the dials were set.
    game: Game,
    thinking: Option<Job<Vec<Command>>>,
    advised: Option<Vec<DialSetting>>,
    flown: Vec<DialSetting>,
}

impl Review {
    fn think(&mut self) {
        let job = self
            .thinking
            .get_or_insert_with(|| Job::apart(Advise::new(&self.game)));
        self.advised = job.poll().map(|mut advice| match advice.pop() {
            Some(Command::SetDials(dials)) => dials,
            _ => Vec::new(),
        });
    }

    pub fn show(&mut self, ui: &mut Ui, overlay: &Overlay) {
        if self.advised.is_none() {
            self.think();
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
        let (Some(advised), battle) = (&self.advised, self.game.battle()) else {
            return drop(ui.spinner());
        };
        for (advice, (_, verdict)) in
            advised
                .iter()
                .zip(coach::review(battle, &self.flown, advised))
        {
            let ship = &battle[advice.ship];
            let flight = battle.flight_among(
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
                ship.short_name(),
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
