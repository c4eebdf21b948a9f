//! A step's events, played on the miniatures.

mod arms;
mod director;
mod fire;
mod harm;
mod moves;
mod news;
mod outcome;
mod pacing;
pub mod remains;
mod settle;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use arms::is_creature;
pub use director::Director;
pub use settle::settle;

use super::miniatures::Miniatures;
use super::throws::Throws;
use crate::app::board::{Callout, Viewport};
use crate::app::cue::Cue;
use crate::app::mission;
use crate::app::preferences::Preferences;
use crate::horde::sight::Trace;
use crate::horde::terrain::Spot;
use crate::horde::{
    Event, Game, MOVE, ModelId, OrderRule, Phase, Purpose, Roll, Side, UnitId, WavePick,
};
use crate::table::Vector;

/// Inches of board that the camera keeps round the action.
const CAMERA_MARGIN: f32 = 5.0;

/// What the panels show over the board while a step plays.
#[derive(Resource, Default)]
pub struct Animation {
    /// The decisions of the beat on show.
    pub orders: Vec<Order>,
    /// The units whose floors the view follows, the chief first.
    pub focus: Vec<UnitId>,
    pub wave: Option<(u32, Vec<WavePick>)>,
    /// The rolls of the volley or fight that is being shown.
    pub tray: Throws,
    pub marker: Option<Marker>,
    exchange: fire::Exchange,
    /// The champions of each challenge, from when it is issued until its last step has been shown.
    pub duels: Vec<[ModelId; 2]>,
    /// The score line as of the last step shown, which does not give this one's outcome away.
    pub status: String,
    /// The game as of that step, for the cards.
    pub settled: Option<Game>,
    /// The dice that picked this round's wave.
    pub wave_dice: Vec<Roll>,
    /// The camera has been given back to a person who attacks, after this phase's arrivals.
    is_handed_back: bool,
}

impl Animation {
    /// Forgets the duels that are over, once the animation has caught up with the game.
    fn settle_duels(&mut self, game: &Game) {
        self.duels = game.fights().filter_map(|fight| fight.duel).collect();
    }
}

/// A brood's decision.
pub struct Order {
    pub unit: UnitId,
    pub rule: OrderRule,
    pub target: Option<ModelId>,
    pub route: Vec<Spot>,
}

/// What an attack lays on the board.
pub enum Marker {
    Template {
        tip: Vector,
        direction: Vector,
    },
    Blast {
        aimed: Vector,
        landed: Vector,
        radius: f32,
    },
    /// The lines of a volley whose targets have cover from them, and what gives the first its cover.
    Cover(Vec<Trace>, String),
}

#[derive(SystemParam)]
pub struct Animator<'w, 's> {
    pub miniatures: Miniatures<'w, 's>,
    pub animation: ResMut<'w, Animation>,
    pub director: ResMut<'w, Director>,
    viewport: ResMut<'w, Viewport>,
    preferences: Res<'w, Preferences>,
    pub cues: MessageWriter<'w, Cue>,
}

/// Frames what the player has to look over: the deployment zone, or every model.
fn show_overview(viewport: &mut Viewport, preferences: &Preferences, game: &Game) {
    let zone = game.level().deployment;
    if !preferences.moves_camera() {
        return;
    }
    if game.phase() == Phase::Deployment {
        let corners: [Vector; 2] = [zone.centre() - zone.half(), zone.centre() + zone.half()];
        viewport.frame(corners.into_iter().chain(mission::places(game)), 1.5);
    } else {
        // With room above for the odds of a shot, and round the defenders for their move.
        let models = game
            .models()
            .flat_map(|model| [model.spot.at, model.spot.at + Vector::Y * 4.0]);
        let room = if game.phase() == Phase::Movement {
            MOVE - CAMERA_MARGIN / 2.0
        } else {
            0.0
        };
        let own = game.models_of(super::own_side(game));
        let moves = own.flat_map(|model| [model.spot.at - room, model.spot.at + room]);
        let has_eyes_for_them: bool = room > 0.0 || game.roster(Side::Attacker).is_empty();
        let goals = mission::places(game)
            .into_iter()
            .filter(|_| has_eyes_for_them);
        viewport.frame(models.chain(moves).chain(goals), CAMERA_MARGIN / 2.0);
    }
}

impl Animator<'_, '_> {
    /// Shows any event but a wave, its arrival and a move.
    pub fn show(&mut self, game: &Game, event: Event, seconds: f32) {
        if self.animation.tray.note(game, &event) {
            self.animation.marker = None;
        }
        match event {
            Event::PhaseBegan { side, .. } => self.begin_phase(game, side),
            Event::Order {
                unit,
                rule,
                target,
                route,
                ..
            } => {
                self.animation.focus = vec![unit];
                self.animation.orders.retain(|earlier| earlier.unit != unit);
                self.animation.orders.push(Order {
                    unit,
                    rule,
                    target,
                    route,
                });
            }
            Event::Turned { model, facing } => self.miniatures.face(model, facing),
            Event::Mission(news) => self.show_news(game, news),
            Event::Roll(roll) => self.show_roll(roll),
            Event::Fired { weapon, lines, .. } => self.show_volley(game, weapon, &lines, seconds),
            Event::Template { tip, direction, .. } => {
                self.show_template(tip.at, direction, seconds)
            }
            Event::Blast {
                aimed,
                landed,
                radius,
                ..
            } => self.show_blast(aimed, landed.at, radius, seconds),
            Event::Cast {
                model,
                power,
                target,
            } => self.show_power(model, power, target, seconds),
            Event::Struck { lines, .. } => self.show_blows(game, &lines, seconds),
            Event::Wounded { model, lost, left } => {
                self.show_wound(model, format!("-{lost}"), left)
            }
            Event::Healed {
                model,
                gained,
                left,
            } => self.show_wound(model, format!("+{gained}"), left),
            Event::Casualty { model, fate, .. } => self.show_casualty(game, model, fate),
            Event::Notice { unit, notice } => self.show_notice(unit, notice),
            Event::Returned { models, .. } => {
                for figure in &models {
                    self.miniatures.put_down(game, figure);
                }
            }
            Event::Embarked {
                transport, models, ..
            } => self.show_boarding(transport, &models),
            Event::Wave { .. }
            | Event::Arrived { .. }
            | Event::Moved { .. }
            | Event::PhaseEnded { .. }
            | Event::Remark(_)
            | Event::Ended(_) => {}
        }
    }

    fn begin_phase(&mut self, game: &Game, side: Side) {
        *self.animation = Animation {
            status: std::mem::take(&mut self.animation.status),
            settled: self.animation.settled.take(),
            ..default()
        };
        self.animation.settle_duels(game);
        if game.is_persons(side) {
            show_overview(&mut self.viewport, &self.preferences, game);
        }
    }

    fn show_roll(&mut self, roll: Roll) {
        self.cues.write(Cue::Dice);
        if matches!(roll.purpose, Purpose::Worth | Purpose::Row) {
            self.animation.wave_dice.push(roll);
        }
    }

    fn call_out(
        &mut self,
        at: Option<Vector>,
        text: impl Into<String>,
        colour: bevy_egui::egui::Color32,
    ) {
        if let Some(at) = at {
            self.miniatures
                .commands
                .spawn(Callout::new(at, text, colour));
        }
    }
}
