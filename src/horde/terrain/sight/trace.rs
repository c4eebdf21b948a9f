//! Why a body is hidden or in cover: one line that tells the story, and a cut along it.

use super::obstacle::{self, Obstacle, chord};
use super::silhouette::{self, COLUMN_POINTS};
use super::{Body, Eye, Giant, View};
use crate::horde::ids::ModelId;
use crate::horde::terrain::{Panel, Terrain};
use crate::table::{Vector, shapes};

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

/// Something solid in a side view: inches along the cut, and heights above the table. A wall has
/// no thickness, and a floor no depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub of: Blocker,
    pub along: (f32, f32),
    pub heights: (f32, f32),
    /// If not, it only gives cover.
    pub blocks_sight: bool,
}

/// All that an upright cut from one point to another passes through.
pub fn section(terrain: &Terrain, giants: &[Giant], from: Vector, to: Vector) -> Vec<Slice> {
    let (min, max, ray) = (from.min(to), from.max(to), to - from);
    let mut slices = Vec::new();
    let mut add = |obstacle: Obstacle, (near, far): (f32, f32), heights: (f32, f32)| {
        slices.extend((near <= 1.0 && heights.0 <= heights.1).then(|| Slice {
            of: obstacle.blocker(),
            along: (near * ray.length(), far.min(1.0) * ray.length()),
            heights,
            blocks_sight: obstacle.blocks_sight(),
        }));
    };
    let middle = |&(near, far): &(f32, f32)| from.lerp(to, near.midpoint(far));
    for block in terrain.obscuring_near(min, max) {
        let spans = shapes::stretches(from, to, shapes::edges(&block.outline));
        for span in spans.filter(|span| block.contains(middle(span))) {
            add(Obstacle::Block(block), span, (block.bottom, block.height));
        }
    }
    for deck in terrain
        .decks_near(min, max)
        .filter(|deck| deck.blocks_sight)
    {
        for span in
            shapes::stretches(from, to, deck.edges()).filter(|span| deck.contains(middle(span)))
        {
            add(Obstacle::Floor(deck), span, (deck.height, deck.height));
        }
    }
    for panel in terrain.panels_near(min, max) {
        if let Some((reach, along)) = panel.crossing(from, ray) {
            let open = panel
                .opening_at(along)
                .map(|opening| opening.kind.heights());
            let (sill, lintel) = open.unwrap_or((f32::INFINITY, f32::INFINITY));
            for heights in [
                (panel.bottom(), panel.top.min(panel.foot + sill)),
                (panel.foot + lintel, panel.top),
            ] {
                add(Obstacle::Wall(panel), (reach, reach), heights);
            }
        }
    }
    for giant in giants {
        if let Some(span) = chord(giant.body, from, ray) {
            add(
                Obstacle::Giant(giant),
                span,
                (giant.body.bottom, giant.body.top()),
            );
        }
    }
    slices
}

impl Obstacle<'_> {
    fn blocker(self) -> Blocker {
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
