//! Line of sight. Rays are cast as seen from above, then heights are compared along them.

#[cfg(test)]
mod caster;
mod figure;
mod glimpse;
mod obstacle;
#[cfg(any(test, feature = "bench"))]
pub mod plain;
mod recent;
mod section;
mod silhouette;
#[cfg(test)]
mod tests;
mod trace;

pub use figure::{Body, Eye, Giant};
pub use recent::sees_model;
pub use section::section;
pub use trace::{Blocker, Trace, trace};

use smallvec::SmallVec;

use super::Terrain;
use obstacle::Obstacle;
use silhouette::{COLUMN_POINTS, POINTS, Silhouette};

/// How much of a body must be hidden for it to have cover.
pub const COVER_FRACTION: f32 = 0.25;
/// Every point of a column, and of a silhouette, as bits.
const COLUMN: u32 = (1 << COLUMN_POINTS) - 1;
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
    /// Every point is hidden, but some of it shows between them.
    is_glimpsed: bool,
}

impl View {
    pub fn is_visible(self) -> bool {
        self.hidden != WHOLE || self.is_glimpsed
    }

    /// From 0, in full view, to 1, unseen.
    pub fn hidden_fraction(self) -> f32 {
        fraction(self.hidden) - f32::from(self.is_glimpsed) * fraction(1) / 2.0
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
        view.add(obstacle, covered(obstacle, eye, columns));
        true
    });
    view.is_glimpsed = view.hidden == WHOLE && sees(terrain, giants, eye, body);
    view
}

/// How much of a body is hidden, to the nearest point, without the work of finding cover.
pub fn hidden_fraction(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> f32 {
    if obstacle::is_floored_off(terrain, eye, body) {
        return 1.0;
    }
    let (mut hidden, mut columns) = (0, None);
    obstacle::between(terrain, giants, eye, body, |obstacle| {
        if obstacle.blocks_sight() {
            hidden |= covered(
                obstacle,
                eye,
                columns.get_or_insert_with(|| silhouette::columns(eye, body)),
            );
        }
        hidden != WHOLE
    });
    fraction(hidden)
}

pub fn sees(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> bool {
    if obstacle::is_floored_off(terrain, eye, body) {
        return false;
    }
    let mut blockers: SmallVec<[Obstacle; 8]> = SmallVec::new();
    obstacle::between(terrain, giants, eye, body, |obstacle| {
        if obstacle.blocks_sight() {
            blockers.push(obstacle);
        }
        true
    });
    if blockers.is_empty() {
        return true;
    }
    let columns = silhouette::columns(eye, body);
    // The one that hides a column alone is tried first for the next, and may hide them all.
    let mut is_one = true;
    for (number, column) in columns.iter().enumerate() {
        let mut hidden = 0;
        let last = blockers.iter().position(|obstacle| {
            let mut own = 0;
            obstacle.meet(eye, column, |points, _| own |= points);
            hidden |= own;
            is_one &= own == COLUMN || number == 0 && hidden != COLUMN;
            hidden == COLUMN
        });
        match last {
            Some(last) => blockers.swap(0, last),
            None => return true,
        }
    }
    !(is_one && blockers[0].is_whole(eye, &columns)) && glimpse::is_glimpsed(&blockers, eye, body)
}

/// The points that an obstacle stands in front of.
#[inline]
fn covered(obstacle: Obstacle, eye: Eye, columns: &Silhouette) -> u32 {
    let mut covered = 0;
    for (first, column) in (0..).step_by(COLUMN_POINTS).zip(columns) {
        obstacle.meet(eye, column, |points, _| covered |= points << first);
    }
    covered
}
