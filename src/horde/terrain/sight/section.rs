//! An upright cut through the table, as a side view shows it.

use super::obstacle::{Obstacle, chord};
use super::{Blocker, Giant};
use crate::horde::terrain::Terrain;
use crate::table::{Vector, shapes};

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
    let (min, max, length) = (from.min(to), from.max(to), from.distance(to));
    let floors = terrain
        .decks_near(min, max)
        .filter(|deck| deck.blocks_sight);
    let obstacles = (terrain.obscuring_near(min, max).map(Obstacle::Block))
        .chain(floors.map(Obstacle::Floor))
        .chain(terrain.panels_near(min, max).map(Obstacle::Wall))
        .chain(giants.iter().map(Obstacle::Giant));
    let mut slices = Vec::new();
    for obstacle in obstacles {
        obstacle.cut(from, to, |(near, far), heights| {
            slices.push(Slice {
                of: obstacle.blocker(),
                along: (near * length, far * length),
                heights,
                blocks_sight: obstacle.blocks_sight(),
            });
        });
    }
    slices
}

impl Obstacle<'_> {
    /// Tells `solid` of each part of it that a cut passes through: from what share of the way to
    /// what share, and from what height to what height.
    pub(super) fn cut(
        self,
        from: Vector,
        to: Vector,
        mut solid: impl FnMut((f32, f32), (f32, f32)),
    ) {
        let middle = |&(near, far): &(f32, f32)| from.lerp(to, near.midpoint(far));
        match self {
            Self::Block(block) => shapes::stretches(from, to, shapes::edges(&block.outline))
                .filter(|span| block.contains(middle(span)))
                .for_each(|span| solid(span, (block.bottom, block.height))),
            Self::Floor(deck) => shapes::stretches(from, to, deck.edges())
                .filter(|span| deck.contains(middle(span)))
                .for_each(|span| solid(span, (deck.height, deck.height))),
            Self::Wall(panel) => {
                if let Some((reach, along)) =
                    panel.crossing(from, to - from).filter(|at| at.0 <= 1.0)
                {
                    let open = panel
                        .opening_at(along)
                        .map(|opening| opening.kind.heights());
                    let (sill, lintel) = open.unwrap_or((f32::INFINITY, f32::INFINITY));
                    [
                        (panel.bottom(), panel.top.min(panel.foot + sill)),
                        (panel.foot + lintel, panel.top),
                    ]
                    .into_iter()
                    .filter(|(bottom, top)| bottom < top)
                    .for_each(|heights| solid((reach, reach), heights));
                }
            }
            Self::Giant(&Giant { body, .. }) => {
                if let Some((near, far)) = chord(body, from, to - from).filter(|span| span.0 <= 1.0)
                {
                    solid((near, far.min(1.0)), (body.bottom, body.top()));
                }
            }
        }
    }
}
