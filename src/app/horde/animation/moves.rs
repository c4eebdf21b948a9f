//! Moves, charges, swoops and arrivals.

use bevy::prelude::Commands;

use super::Animator;
use crate::app::board::{Effect, Glide, layer};
use crate::app::horde::takes_orders;
use crate::app::theme::{self, Tone};
use crate::horde::formation::Stride;
use crate::horde::{Game, MoveKind};
use crate::table::Vector;

/// The share of a move by which the last model sets off after the first, as a hand would move them.
const STAGGER: f32 = 0.22;
/// A move that ends nearer than this to the edge of the view, in inches, widens the view.
const CLEAR_OF_THE_EDGE: f32 = 1.5;

/// One model's move as it is shown, and the traces that tell one kind from another at a glance.
pub struct Walk {
    start: Vector,
    end: Vector,
    radius: f32,
    delay: f32,
    seconds: f32,
}

impl Walk {
    pub fn burst_out(&self, commands: &mut Commands) {
        Effect::new("effects/splat", self.end, self.radius * 5.0, self.seconds)
            .growing(0.3, 1.0)
            .tinted(theme::tint(Tone::Attacker.colour()))
            .after(self.delay)
            .spawn(commands);
    }

    pub fn raise_dust(&self, commands: &mut Commands) {
        if self.start != self.end {
            Effect::new("effects/smoke", self.start, self.radius * 3.5, self.seconds)
                .growing(0.5, 1.3)
                .tinted(theme::tint(theme::TEXT.gamma_multiply(0.35)))
                .on_layer(layer::MARKS)
                .after(self.delay)
                .spawn(commands);
        }
    }

    pub fn leave_wake(&self, commands: &mut Commands) {
        for gust in 0..5_u8 {
            let share = f32::from(gust) / 5.0;
            let at = self.start.lerp(self.end, share);
            Effect::new("effects/ring", at, self.radius * 3.0, self.seconds * 0.6)
                .growing(0.6, 1.4)
                .tinted(theme::tint(theme::TEXT.gamma_multiply(0.3)))
                .on_layer(layer::MARKS)
                .after(self.seconds * share * 0.8)
                .spawn(commands);
        }
    }
}

impl Animator<'_, '_> {
    /// Sets each model gliding along its path.
    pub fn walk(
        &mut self,
        game: &Game,
        kind: MoveKind,
        strides: &[Stride],
        seconds: f32,
    ) -> Vec<Walk> {
        let is_in_view = |stride: &Stride| self.viewport.shows(stride.end().at, CLEAR_OF_THE_EDGE);
        if takes_orders(game) && !strides.iter().all(is_in_view) {
            super::show_overview(&mut self.viewport, &self.preferences, game);
        }
        if let Some(stride) = strides.first() {
            self.animation.focus = vec![game[stride.model].unit];
        }
        let mut walks = Vec::new();
        for (index, stride) in strides.iter().enumerate() {
            let delay = seconds * STAGGER * index as f32 / strides.len() as f32;
            let mut path: Vec<Vector> = stride.path.iter().map(|spot| spot.at).collect();
            // A move given again starts from where the last try left the model.
            if let Some(shown) = self
                .miniatures
                .position(stride.model)
                .filter(|shown| path.first() != Some(shown))
            {
                path = vec![shown, stride.end().at];
            }
            if let (Some(&start), Some(&end)) = (path.first(), path.last()) {
                let radius = game[stride.model].radius;
                walks.push(Walk {
                    start,
                    end,
                    radius,
                    delay,
                    seconds,
                });
            }
            let mut glide: Glide = Glide::walking(path, seconds * (1.0 - STAGGER)).after(delay);
            if kind == MoveKind::Jump && !self.preferences.reduced_motion {
                glide = glide.hopping();
            }
            self.miniatures
                .send(stride.model, glide, stride.end().floor);
        }
        walks
    }
}
