//! Why a body is hidden or in cover: one line that tells the story.

use super::obstacle::{self, Obstacle};
use super::silhouette::{self, COLUMN_POINTS};
use super::{Body, Eye, Giant, View};
use crate::horde::ids::ModelId;
use crate::horde::terrain::{Panel, Terrain};
use crate::table::Vector;

/// The columns from the middle outward, and the points of each from the waist outward.
const COLUMN_ORDER: [usize; 5] = [2, 1, 3, 0, 4];
const POINT_ORDER: [usize; COLUMN_POINTS] = [2, 3, 1, 4, 5, 0];

/// What stands in a line of sight. Each `piece` is an index into [`Terrain::pieces`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    /// The bulk of a piece, such as a rock or a hill.
    Piece {
        piece: usize,
    },
    Wall {
        piece: usize,
    },
    Floor {
        piece: usize,
        floor: u8,
    },
    Roof {
        piece: usize,
    },
    Model(ModelId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub by: Blocker,
    pub at: Vector,
    /// The line's, above the table.
    pub height: f32,
    /// A higher or a lower line would have passed it, so a side view says more than a plan.
    pub is_by_height: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    pub eye: Eye,
    pub body: Body,
    pub view: View,
    /// The point of the body that the line runs to, and its height above the table.
    pub aim: (Vector, f32),
    /// What the line meets first, if the body is unseen or has cover from it.
    pub stop: Option<Stop>,
}

#[cfg(test)]
impl Trace {
    /// What stops the line, if none of the body can be seen.
    pub fn blocked(&self) -> Option<Stop> {
        self.stop.filter(|_| !self.view.is_visible())
    }
}

/// The line to the covered point that is nearest the body's middle.
pub fn trace(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> Trace {
    let (view, columns) = (
        super::view(terrain, giants, eye, body),
        silhouette::columns(eye, body),
    );
    let covered = match (view.is_visible(), view.cover_save()) {
        (false, _) => view.hidden,
        (true, Some(_)) => view.screened,
        (true, None) => 0,
    };
    let (column, point) = (COLUMN_ORDER.into_iter())
        .flat_map(|column| POINT_ORDER.map(|point| (column, point)))
        .find(|(column, point)| covered >> (column * COLUMN_POINTS + point) & 1 == 1)
        .unwrap_or((COLUMN_ORDER[0], POINT_ORDER[0]));
    let column = &columns[column];
    let (end, rise) = (column.reach[point], column.rise[point]);
    let mut first: Option<(f32, Obstacle)> = None;
    obstacle::between(terrain, giants, eye, body, |obstacle| {
        let counts = match view.is_visible() {
            true => obstacle.cover_save().is_some(),
            false => obstacle.blocks_sight(),
        };
        obstacle.meet(eye, column, |points, reach| {
            if counts && points >> point & 1 == 1 && first.is_none_or(|first| reach < first.0) {
                first = Some((reach, obstacle));
            }
        });
        covered != 0
    });
    let stop = first
        .filter(|_| covered != 0)
        .map(|(reach, obstacle)| Stop {
            by: obstacle.blocker(),
            at: eye.at + column.ray * reach,
            height: eye.height + rise * reach / end,
            is_by_height: !obstacle.towers_over(eye, body, column.ray),
        });
    Trace {
        eye,
        body,
        view,
        aim: (eye.at + column.ray * end, eye.height + rise),
        stop,
    }
}

impl Obstacle<'_> {
    pub(super) fn blocker(self) -> Blocker {
        match self {
            Self::Block(block) => Blocker::Piece { piece: block.piece },
            Self::Wall(&Panel { piece, .. }) => Blocker::Wall { piece },
            Self::Floor(deck) if deck.is_roof => Blocker::Roof { piece: deck.piece },
            Self::Floor(deck) => Blocker::Floor {
                piece: deck.piece,
                floor: deck.floor,
            },
            Self::Giant(giant) => Blocker::Model(giant.id),
        }
    }

    /// Whether it is whole from below both the eye and the body to above them.
    fn towers_over(self, eye: Eye, body: Body, ray: Vector) -> bool {
        let (bottom, top) = match self {
            Self::Block(block) => (block.bottom, block.height),
            Self::Giant(giant) => (giant.body.bottom, giant.body.top()),
            Self::Wall(panel) => match panel.crossing(eye.at, ray) {
                Some((_, along)) if panel.opening_at(along).is_none() => {
                    (panel.bottom(), panel.top)
                }
                _ => return false,
            },
            Self::Floor(_) => return false,
        };
        bottom <= eye.height.min(body.bottom) && top >= eye.height.max(body.top())
    }
}
