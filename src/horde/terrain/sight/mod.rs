//! Line of sight. Rays are cast as seen from above, then heights are compared along them.

mod figure;
mod obstacle;
#[cfg(any(test, feature = "bench"))]
pub mod plain;
mod silhouette;
#[cfg(test)]
mod tests;
mod trace;

pub use figure::{Body, Eye, Giant};
pub use trace::{Blocker, Slice, Stop, Trace, section, trace};

use super::Terrain;
use obstacle::Obstacle;
use silhouette::{COLUMN_POINTS, POINTS, Silhouette};

/// How much of a body must be hidden for it to have cover.
pub const COVER_FRACTION: f32 = 0.25;
/// Every point of a silhouette, as bits.
const WHOLE: u32 = (1 << POINTS) - 1;

/// What one eye sees of one body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// The silhouette's points that cannot be seen.
    hidden: u32,
    /// Those behind something that gives cover, whether or not it can be seen through.
    screened: u32,
    /// The best save that any of those things gives.
    save: Option<u8>,
}

impl View {
    pub fn is_visible(self) -> bool {
        self.hidden != WHOLE
    }

    /// From 0, in full view, to 1, unseen.
    pub fn hidden_fraction(self) -> f32 {
        fraction(self.hidden)
    }

    /// The save for being a quarter behind a wall, a ruin or the like. For the ground that the
    /// body stands on, see [`Terrain::cover_at`].
    pub fn cover_save(self) -> Option<u8> {
        self.save
            .filter(|_| fraction(self.screened) >= COVER_FRACTION)
    }

    fn add(&mut self, obstacle: Obstacle, points: u32) {
        if obstacle.blocks_sight() {
            self.hidden |= points;
        }
        if let Some(save) = obstacle.cover_save().filter(|_| points != 0) {
            self.screened |= points;
            self.save = Some(self.save.map_or(save, |best| best.min(save)));
        }
    }
}

fn fraction(points: u32) -> f32 {
    points.count_ones() as f32 / POINTS as f32
}

pub fn view(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> View {
    let (mut view, mut columns) = (View::default(), None);
    obstacle::between(terrain, giants, eye, body, |obstacle| {
        let columns = columns.get_or_insert_with(|| silhouette::columns(eye, body));
        view.add(obstacle, covered(obstacle, eye, columns, 0));
        true
    });
    view
}

/// The same as `view(..).hidden_fraction()`, without the work of finding cover.
pub fn hidden_fraction(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> f32 {
    let (mut hidden, mut columns) = (0, None);
    obstacle::between(terrain, giants, eye, body, |obstacle| {
        if obstacle.blocks_sight() {
            let columns = columns.get_or_insert_with(|| silhouette::columns(eye, body));
            hidden |= covered(obstacle, eye, columns, hidden);
        }
        hidden != WHOLE
    });
    fraction(hidden)
}

pub fn sees(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> bool {
    hidden_fraction(terrain, giants, eye, body) < 1.0
}

/// The points that an obstacle stands in front of. Columns that are wholly `known` are left out.
#[inline]
fn covered(obstacle: Obstacle, eye: Eye, columns: &Silhouette, known: u32) -> u32 {
    const COLUMN: u32 = (1 << COLUMN_POINTS) - 1;
    let mut covered = 0;
    for (first, column) in (0..).step_by(COLUMN_POINTS).zip(columns) {
        if known >> first & COLUMN != COLUMN {
            obstacle.meet(eye, column, |points, _| covered |= points << first);
        }
    }
    covered
}
