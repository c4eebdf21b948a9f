//! A body whose every point is hidden may still show through a chink between them, as where two
//! windows line up. This looks down each gap between upright edges, at every height.

use smallvec::{SmallVec, smallvec};

use super::obstacle::{Obstacle, chord};
use super::silhouette::Silhouette;
use super::{Body, Eye};
use crate::horde::terrain::Panel;
use crate::table::Vector;

/// Less of a body than this, in inches, is not seen.
const LEAST: f32 = 0.01;
/// Where the body is parted in any case, in radii, since a floor's edge may slope across it.
const PARTINGS: [f32; 5] = [-1.0, -0.93, 0.0, 0.93, 1.0];

impl Obstacle<'_> {
    /// Whether it has no chink across a body that it hides every point of.
    pub(super) fn is_whole(self, eye: Eye, columns: &Silhouette) -> bool {
        let Self::Wall(panel) = self else {
            return true;
        };
        let [left, .., right] = columns;
        let [left, right] =
            [left, right].map(|column| panel.crossing(eye.at, column.ray).map_or(0.0, |at| at.1));
        let mut spans = panel.openings.iter().map(|opening| opening.span());
        spans.all(|(start, end)| end < left.min(right) || start > left.max(right))
    }

    /// Solid blocks alone have no openings to line up.
    fn has_chinks(self) -> bool {
        !matches!(self, Self::Block(block) if block.bottom == 0.0)
    }

    /// Tells `edge` of each of its upright edges.
    fn edges(self, across: Vector, edge: impl FnMut(Vector)) {
        match self {
            Self::Block(block) => block.outline.iter().copied().for_each(edge),
            Self::Wall(panel @ &Panel { from, to, .. }) => {
                let sides = panel
                    .openings
                    .iter()
                    .flat_map(|opening| <[f32; 2]>::from(opening.span()));
                sides
                    .map(|along| panel.point(along))
                    .chain([from, to])
                    .for_each(edge)
            }
            Self::Floor(deck) => deck.rims().flatten().copied().for_each(edge),
            Self::Giant(giant) => [across, -across]
                .into_iter()
                .map(|way| giant.body.at + way * giant.body.radius)
                .for_each(edge),
        }
    }
}

pub(super) fn is_glimpsed(obstacles: &[Obstacle], eye: Eye, body: Body) -> bool {
    let axis = body.at - eye.at;
    if axis.length() <= body.radius || !obstacles.iter().any(|obstacle| obstacle.has_chinks()) {
        return false;
    }
    let across = axis.perp().normalize();
    // From close by, the body looks wider than it is.
    let half = body.radius / (1.0 - body.radius * body.radius / axis.length_squared()).sqrt();
    let mut partings: SmallVec<[f32; 16]> =
        PARTINGS.into_iter().map(|share| share * half).collect();
    for obstacle in obstacles {
        obstacle.edges(across, |at| {
            let share = (at - eye.at).dot(axis) / axis.length_squared();
            let aside = (at - eye.at).dot(across) / share;
            partings.extend((share > 0.0 && share < 1.0 && aside.abs() < half).then_some(aside));
        });
    }
    partings.sort_by(f32::total_cmp);
    let mut gaps = partings.windows(2).filter(|gap| gap[1] - gap[0] > LEAST);
    gaps.any(|gap| {
        let ray = axis + across * gap[0].midpoint(gap[1]);
        chord(body, eye.at, ray)
            .is_some_and(|(near, _)| shows(obstacles, eye, body, eye.at + ray * near))
    })
}

/// Whether any height of the body's near side at `to` is clear of every obstacle's shadow.
fn shows(obstacles: &[Obstacle], eye: Eye, body: Body, to: Vector) -> bool {
    let mut lit: SmallVec<[(f32, f32); 4]> = smallvec![(body.bottom, body.top())];
    obstacles.iter().all(|obstacle| {
        obstacle.cut(eye.at, to, |(near, far), (bottom, top)| {
            let cast = |height: f32| {
                [near, far]
                    .map(|share| eye.height + (height - eye.height) / share.max(f32::EPSILON))
            };
            let (low, high) = (cast(bottom), cast(top));
            let (low, high) = (low[0].min(low[1]), high[0].max(high[1]));
            let parts = lit
                .iter()
                .flat_map(|&(from, to)| [(from, to.min(low)), (from.max(high), to)]);
            lit = parts.filter(|(from, to)| to - from > LEAST).collect();
        });
        !lit.is_empty()
    })
}
