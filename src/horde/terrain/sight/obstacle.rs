//! The things that can come between an eye and a body, and which points each one covers.

use super::silhouette::{COLUMN_POINTS, Column};
use super::{Body, Eye, Giant};
use crate::horde::terrain::{Deck, Feature, HARD_SAVE, Panel, Terrain};
use crate::table::{Vector, shapes};

/// A wall reaches this far into the floors above and below it, so that no ray slips between them.
pub(super) const JOINT: f32 = 0.001;
/// The cover save for being behind another model.
const GIANT_SAVE: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub(super) enum Obstacle<'a> {
    Block(&'a Feature),
    Wall(&'a Panel),
    Floor(&'a Deck),
    Giant(&'a Giant),
}

/// Offers each obstacle that may come between an eye and a body, until `take` gives false.
pub(super) fn between<'a>(
    terrain: &'a Terrain,
    giants: &'a [Giant],
    eye: Eye,
    body: Body,
    mut take: impl FnMut(Obstacle<'a>) -> bool,
) {
    crate::horde::terrain::queries::count();
    let (min, max) = (
        eye.at.min(body.at - body.radius),
        eye.at.max(body.at + body.radius),
    );
    let (lowest, highest) = (eye.height.min(body.bottom), eye.height.max(body.top()));
    let axis = body.at - eye.at;
    let spread = body.radius * axis.length();
    let aside = |at: Vector| axis.perp_dot(at - eye.at);
    let walls = terrain.panels_near(min, max).filter(|panel| {
        let (start, end) = (aside(panel.from), aside(panel.to));
        panel.top > lowest
            && panel.bottom() < highest
            && start.min(end) <= spread
            && start.max(end) >= -spread
            && is_level_with(panel, eye, body)
    });
    let floors = terrain.decks_near(min, max).filter(|deck| {
        deck.blocks_sight
            && pierced(deck, eye, body).is_some_and(|(min, max)| deck.box_meets(min, max))
    });
    let blocks = terrain.obscuring_near(min, max).filter(|feature| {
        feature.height > lowest
            && !feature.is_beside(eye.at, body.at, body.radius)
            && !is_entered(feature, eye, body)
    });
    let giants = giants.iter().filter(|giant| {
        let Body { at, radius, .. } = giant.body;
        (at + radius).cmpge(min).all()
            && (at - radius).cmple(max).all()
            && aside(at).abs() <= spread + radius * axis.length()
    });
    let _ = walls.map(Obstacle::Wall).all(&mut take)
        && floors.map(Obstacle::Floor).all(&mut take)
        && blocks.map(Obstacle::Block).all(&mut take)
        && giants.map(Obstacle::Giant).all(&mut take);
}

/// Whether any ray to a body may pass a wall's plane between its foot and its top.
fn is_level_with(panel: &Panel, eye: Eye, body: Body) -> bool {
    let normal = (panel.to - panel.from).perp() / panel.length;
    let (to_wall, to_body) = (
        normal.dot(panel.from - eye.at),
        normal.dot(body.at - eye.at),
    );
    let (to_wall, to_body) = (to_wall.abs(), to_body * to_wall.signum());
    let share = |depth: f32| to_wall / depth.max(to_wall).max(f32::EPSILON);
    let shares = [share(to_body + body.radius), share(to_body - body.radius)];
    let passing = |end: f32| shares.map(|share| eye.height + (end - eye.height) * share);
    let (low, high) = (passing(body.bottom), passing(body.top()));
    to_body + body.radius >= to_wall - JOINT
        && low[0].min(low[1]) < panel.top + 2.0 * JOINT
        && high[0].max(high[1]) > panel.bottom() - 3.0 * JOINT
}

/// A block that can be entered hides nothing from an eye inside it, nor a body inside it. No block
/// hides a body from an eye that is right over or under it.
pub(super) fn is_entered(feature: &Feature, eye: Eye, body: Body) -> bool {
    eye.at.distance_squared(body.at) <= body.radius * body.radius
        || !feature.blocks_movement
            && !feature.is_raised()
            && (feature.contains(eye.at) || feature.contains(body.at))
}

/// The box in which the rays to a body pass a deck's level, if any does.
fn pierced(deck: &Deck, eye: Eye, body: Body) -> Option<(Vector, Vector)> {
    let (level, is_below) = (deck.height - JOINT, eye.height < deck.height - JOINT);
    let (nearest, farthest) = match is_below {
        true => (body.top(), body.bottom.max(level)),
        false => (body.bottom, body.top().min(level)),
    };
    if (nearest < level) == is_below {
        return None;
    }
    let shares =
        [nearest, farthest].map(|end| ((level - eye.height) / (end - eye.height)).min(1.0));
    let [first, last] = shares.map(|share| eye.at.lerp(body.at, share));
    let margin = body.radius * shares[1];
    Some((first.min(last) - margin, first.max(last) + margin))
}

/// Whether a whole stretch of floor lies between an eye and all of a body. It is a quick test, and
/// may miss one.
pub(super) fn is_floored_off(terrain: &Terrain, eye: Eye, body: Body) -> bool {
    let (low, high) = (
        eye.height.min(body.top()),
        eye.height.max(body.bottom + JOINT),
    );
    low < high - JOINT
        && terrain
            .decks_near(eye.at.min(body.at), eye.at.max(body.at))
            .any(|deck| {
                deck.blocks_sight
                    && (low + JOINT..high).contains(&deck.height)
                    && pierced(deck, eye, body).is_some_and(|(min, max)| deck.surrounds(min, max))
            })
}

impl Obstacle<'_> {
    pub fn blocks_sight(self) -> bool {
        !matches!(self, Self::Block(feature) if !feature.blocks_sight)
    }

    pub fn cover_save(self) -> Option<u8> {
        match self {
            Self::Block(feature) => feature.cover_save(),
            Self::Wall(&Panel { cover, .. }) | Self::Floor(&Deck { cover, .. }) => {
                cover.then_some(HARD_SAVE)
            }
            Self::Giant(_) => Some(GIANT_SAVE),
        }
    }

    /// Tells `met` of each place where it stands in front of some of a column's points: those
    /// points as bits, and how many of the column's rays away that is.
    #[inline]
    pub fn meet(self, eye: Eye, column: &Column, mut met: impl FnMut(u32, f32)) {
        match self {
            // A ray is lowest and highest over a footprint where it crosses the outline.
            Self::Block(feature) => {
                let bottom = if feature.bottom > 0.0 {
                    feature.bottom
                } else {
                    f32::NEG_INFINITY
                };
                for edge in shapes::edges(&feature.outline) {
                    if let Some(reach) = shapes::crossing(eye.at, column.ray, edge) {
                        met(column.passing(eye, reach, bottom, feature.height), reach);
                    }
                }
            }
            Self::Wall(panel) => {
                if let Some((reach, along)) = panel.crossing(eye.at, column.ray) {
                    let open = panel.opening_at(along).map_or(0, |opening| {
                        let (sill, lintel) = opening.kind.heights();
                        column.passing(eye, reach, panel.foot + sill, panel.foot + lintel)
                    });
                    let (bottom, top) = (panel.bottom() - 2.0 * JOINT, panel.top + JOINT);
                    met(column.passing(eye, reach, bottom, top) & !open, reach);
                }
            }
            Self::Floor(deck) => {
                let level = deck.height - JOINT - eye.height;
                for point in 0..COLUMN_POINTS {
                    let share = level / column.rise[point];
                    let reach = share * column.reach[point];
                    if share > 0.0 && share <= 1.0 && deck.contains(eye.at + column.ray * reach) {
                        met(1 << point, reach);
                    }
                }
            }
            Self::Giant(giant) => meet_giant(giant.body, eye, column, met),
        }
    }
}

fn meet_giant(giant: Body, eye: Eye, column: &Column, mut met: impl FnMut(u32, f32)) {
    let Some((near, far)) = chord(giant, eye.at, column.ray) else {
        return;
    };
    for point in 0..COLUMN_POINTS {
        let (reach, rise) = (column.reach[point], column.rise[point]);
        let [first, last] = [near, far.min(reach)].map(|along| eye.height + rise * along / reach);
        if near < reach && first.min(last) < giant.top() && first.max(last) >= giant.bottom {
            met(1 << point, near);
        }
    }
}

/// How many `ray`s ahead of `from` a line enters and leaves a body, seen from above.
pub(super) fn chord(body: Body, from: Vector, ray: Vector) -> Option<(f32, f32)> {
    let (offset, length) = (body.at - from, ray.length_squared());
    let (middle, aside) = (offset.dot(ray) / length, ray.perp_dot(offset));
    let half = (body.radius * body.radius * length - aside * aside).sqrt() / length;
    (middle + half > 0.0).then(|| ((middle - half).max(0.0), middle + half))
}
