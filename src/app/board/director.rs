//! How the game points the camera. It does nothing while the player has it.

use super::Viewport;
use super::viewport::Framing;
use crate::table::Vector;

/// A camera that moves for every small thing is tiring, so a view is kept while its zoom is
/// within these multiples of the best.
const SERVES: std::ops::Range<f32> = 0.68..1.2;

/// What a beat wants to show.
pub struct Shot {
    /// Pieces and places that must be in view, each with its radius.
    pub subject: Vec<(Vector, f32)>,
    /// Shown too, the first first, for as long as the table still fills the view.
    pub context: Vec<Vector>,
    /// The room that is left round them.
    pub margin: f32,
    /// At least this much of the board shows, across and down.
    pub least: Vector,
}

type Bounds = (Vector, Vector);

fn bounds(discs: impl IntoIterator<Item = (Vector, f32)>) -> Option<Bounds> {
    let boxes = (discs.into_iter()).map(|(at, radius)| (at - radius, at + radius));
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

fn around((low, high): Bounds, margin: f32) -> Framing {
    Framing {
        centre: low.midpoint(high),
        span: high - low + 2.0 * margin,
    }
}

impl Viewport {
    /// Frames a beat. Says whether the beat should wait, since its subject is not yet in view.
    pub fn direct(&mut self, shot: &Shot) -> bool {
        let Some((low, high)) = bounds(shot.subject.iter().copied()).filter(|_| !self.is_taken())
        else {
            return false;
        };
        let half = self.whole() / 2.0;
        let on_table = |more: f32| {
            (
                (low - more).clamp(-half, half),
                (high + more).clamp(-half, half),
            )
        };
        let subject = on_table(0.0);
        let filling = self.rect().width() / self.whole().x;
        let scale = |shown: Bounds| self.scale_of(self.within_board(around(shown, shot.margin)));
        let shown = shot.context.iter().fold(subject, |shown, &point| {
            let wider = (shown.0.min(point), shown.1.max(point));
            let fits = scale(wider) >= scale(shown).min(filling);
            if fits { wider } else { shown }
        });
        let mut wish = around(shown, shot.margin);
        wish.span = wish.span.max(shot.least);
        let (wanted, aim) = (self.within_board(wish), self.aim());
        let holds = |framing: Framing| {
            // With some of the margin, for a lunge or a recoil.
            let needed = around(on_table(shot.margin * 0.6), 0.0);
            let reach = (needed.centre - framing.centre).abs() + needed.span / 2.0;
            reach.cmple(self.extent(framing) / 2.0 + 1e-3).all()
        };
        let serves = holds(aim)
            && SERVES.contains(&(self.scale_of(aim) / self.scale_of(wanted)))
            && self.scale_of(aim) >= 0.98 * filling.min(self.scale_of(wanted));
        let must_wait = !holds(self.now);
        self.wish = Some(wish);
        if !serves {
            self.head_for(wanted);
        }
        must_wait
    }

    /// Shows these points and little else, though never less than half the board.
    pub fn frame(&mut self, points: impl IntoIterator<Item = Vector>, margin: f32) {
        let discs = points.into_iter().map(|point| (point, 0.0));
        if let Some(shown) = bounds(discs).filter(|_| !self.is_taken()) {
            let mut wish = around(shown, margin);
            wish.span = wish
                .span
                .max(Vector::splat(self.whole().min_element() / 2.0));
            self.wish = Some(wish);
            self.head_for(self.within_board(wish));
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    fn fight(at: Vector) -> Shot {
        Shot {
            subject: vec![(at, 0.5), (at + Vector::new(3.0, 2.0), 0.5)],
            context: Vec::new(),
            margin: 2.0,
            least: Vector::new(0.0, 16.0),
        }
    }

    fn table() -> Viewport {
        let mut viewport = Viewport::default();
        viewport.reset(Vector::splat(48.0));
        viewport
    }

    #[test]
    fn a_beat_waits_only_for_a_subject_that_is_out_of_view_and_a_view_that_serves_is_kept() {
        let (mut viewport, corner) = (table(), Vector::new(-22.0, -22.0));
        assert!(!viewport.direct(&fight(Vector::ZERO)) && viewport.is_moving());
        viewport.arrive();
        assert!(!viewport.direct(&fight(Vector::ONE)) && !viewport.is_moving());
        assert!(viewport.direct(&fight(corner)));
        viewport.arrive();
        assert!(viewport.shows(corner, 0.5) && !viewport.shows(corner, 5.0));
    }

    #[test]
    fn context_is_shown_only_while_the_table_fills_the_view() {
        let (mut viewport, near, far) = (table(), Vector::new(20.0, 0.0), Vector::new(0.0, -20.0));
        let context = vec![near, far];
        viewport.direct(&Shot {
            context,
            ..fight(Vector::new(0.0, 18.0))
        });
        viewport.arrive();
        assert!(viewport.shows(near, 1.0) && !viewport.shows(far, 0.0));
    }

    #[test]
    fn it_yields_to_the_players_hand_until_it_is_released() {
        let mut viewport = table();
        viewport.direct(&fight(Vector::ZERO));
        viewport.pan(vec2(1.0, 0.0));
        assert!(!viewport.is_moving());
        assert!(!viewport.direct(&fight(Vector::splat(20.0))) && !viewport.is_moving());
        viewport.release();
        viewport.direct(&fight(Vector::splat(20.0)));
        assert!(viewport.is_moving());
    }
}
