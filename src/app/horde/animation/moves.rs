//! Moves, charges, swoops and arrivals.

use super::Animator;
use crate::app::board::{Effect, Glide, layer};
use crate::app::cue::Cue;
use crate::app::horde::takes_orders;
use crate::app::theme::{self, Tone};
use crate::horde::formation::Stride;
use crate::horde::{Game, MoveKind, Side};
use crate::table::Vector;

/// The share of a move by which the last model sets off after the first, as a hand would move them.
const STAGGER: f32 = 0.22;
/// A move that ends nearer than this to the edge of the view, in inches, widens the view.
const CLEAR_OF_THE_EDGE: f32 = 1.5;

impl Animator<'_, '_> {
    pub(super) fn show_move(
        &mut self,
        game: &Game,
        kind: MoveKind,
        strides: &[Stride],
        seconds: f32,
    ) {
        let ends = strides
            .iter()
            .flat_map(|stride| [stride.path.first(), stride.path.last()]);
        self.watch(game, ends.flatten().map(|spot| spot.at));
        let is_in_view = |stride: &Stride| self.viewport.shows(stride.end().at, CLEAR_OF_THE_EDGE);
        if takes_orders(game) && !strides.iter().all(is_in_view) {
            super::show_overview(&mut self.viewport, &self.preferences, game);
        }
        let swarming = strides
            .first()
            .is_some_and(|stride| game.side_of(stride.model) == Side::Attacker);
        if swarming && matches!(kind, MoveKind::Charge | MoveKind::Swoop | MoveKind::Place) {
            self.cues.write(Cue::Screech);
        }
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
            self.trail(game, kind, stride, &path, seconds, delay);
            let glide = Glide::walking(path, seconds * (1.0 - STAGGER)).after(delay);
            self.miniatures
                .send(stride.model, glide, stride.end().floor);
        }
    }

    /// What tells one kind of move from another at a glance.
    fn trail(
        &mut self,
        game: &Game,
        kind: MoveKind,
        stride: &Stride,
        path: &[Vector],
        seconds: f32,
        delay: f32,
    ) {
        let (Some(&start), Some(&end)) = (path.first(), path.last()) else {
            return;
        };
        let model = &game[stride.model];
        let commands = &mut self.miniatures.commands;
        match kind {
            MoveKind::Place if game[model.unit].side == Side::Attacker => {
                let burst = Effect::new("effects/splat", end, model.radius * 5.0, seconds)
                    .growing(0.3, 1.0);
                burst
                    .tinted(theme::tint(Tone::Attacker.colour()))
                    .after(delay)
                    .spawn(commands);
            }
            MoveKind::Charge | MoveKind::Run | MoveKind::FallBack if start != end => {
                let dust = Effect::new("effects/smoke", start, model.radius * 3.5, seconds)
                    .growing(0.5, 1.3);
                dust.tinted(theme::tint(theme::TEXT.gamma_multiply(0.35)))
                    .on_layer(layer::MARKS)
                    .after(delay)
                    .spawn(commands);
            }
            MoveKind::Swoop | MoveKind::Glide => {
                for gust in 0..5_u8 {
                    let share = f32::from(gust) / 5.0;
                    let wake = Effect::new(
                        "effects/ring",
                        start.lerp(end, share),
                        model.radius * 3.0,
                        seconds * 0.6,
                    );
                    let wake = wake
                        .growing(0.6, 1.4)
                        .tinted(theme::tint(theme::TEXT.gamma_multiply(0.3)));
                    wake.on_layer(layer::MARKS)
                        .after(seconds * share * 0.8)
                        .spawn(commands);
                }
            }
            _ => {}
        }
    }
}
