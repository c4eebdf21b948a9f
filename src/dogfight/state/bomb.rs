//! Bomb tokens: where they lie, and whom they reach.

use serde::{Deserialize, Serialize};

use super::{Battle, Ship, ShipId};
use crate::dogfight::cards::{BombKind, Rule};
use crate::dogfight::geometry::{Base, Maneuver, Pose, RANGE_BAND, Template, band};
use crate::table::{Vector, shapes};

/// The width of a token at each depth from its near edge. A disc has none.
fn profile(kind: BombKind) -> &'static [(f32, f32)] {
    match kind {
        BombKind::Mine | BombKind::Cluster => &[],
        BombKind::Net => &[
            (0.0, 44.0),
            (15.0, 44.0),
            (42.0, 24.0),
            (68.0, 44.0),
            (79.0, 44.0),
        ],
        BombKind::Cargo => &[
            (0.0, 28.0),
            (8.0, 39.0),
            (19.0, 62.0),
            (29.0, 79.0),
            (38.0, 90.0),
            (50.0, 75.0),
            (61.0, 53.0),
        ],
        _ => &[(0.0, 31.0), (30.0, 31.0)],
    }
}

/// From the template's end to a token's centre. A proximity mine's rim overlaps the template.
fn depth(kind: BombKind) -> f32 {
    match profile(kind).last() {
        Some((length, _)) => length / 2.0,
        None if kind == BombKind::Mine => 33.0,
        None => 20.0,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bomb {
    pub kind: BombKind,
    /// The token's centre.
    pub at: Vector,
    /// From there to its near edge.
    #[serde(default)]
    pub heading: f32,
    #[serde(default)]
    pub owner: Option<ShipId>,
}

impl Bomb {
    /// The far end of a template laid against a base's rear, or its front, facing back along it.
    pub fn drop_point(base: Base, template: Maneuver, is_ahead: bool) -> Pose {
        let landing = Template::new(base.placed(Pose::new(Vector::ZERO, 0.0)), template).landing();
        let (end, turn) = (
            landing.pose.point(Vector::NEG_Y * base.size.half()),
            landing.pose.heading(),
        );
        match is_ahead {
            true => base.pose.advanced(end, turn + 180.0),
            false => base.pose.advanced(-end, turn),
        }
    }

    /// The tokens of one drop, with their near edge at `point`.
    pub fn laid(kind: BombKind, point: Pose, owner: ShipId) -> impl Iterator<Item = Self> + Clone {
        let across: &[f32] = if kind == BombKind::Cluster {
            &[-40.0, 0.0, 40.0]
        } else {
            &[0.0]
        };
        across.iter().map(move |&x| Self {
            kind,
            at: point.point(Vector::new(x, -depth(kind))),
            heading: point.heading(),
            owner: Some(owner),
        })
    }

    /// The token, or the middle one, of a plain drop.
    pub fn behind(ship: &Ship, kind: BombKind) -> Self {
        let point = Self::drop_point(ship.base(), Maneuver::DRIFT, false);
        Self {
            kind,
            at: point.point(Vector::NEG_Y * depth(kind)),
            heading: point.heading(),
            owner: Some(ship.id),
        }
    }

    /// If it is a disc.
    pub fn radius(&self) -> Option<f32> {
        match self.kind {
            BombKind::Mine => Some(34.0),
            BombKind::Cluster => Some(20.0),
            _ => None,
        }
    }

    /// Its greatest measurement along either axis.
    pub fn width(&self) -> f32 {
        let sizes = profile(self.kind)
            .iter()
            .map(|(depth, width)| depth.max(*width));
        self.radius()
            .map_or(sizes.fold(0.0, f32::max), |radius| 2.0 * radius)
    }

    /// Its outline, clockwise from the right of its near edge.
    pub fn corners(&self) -> Vec<Vector> {
        if let Some(radius) = self.radius() {
            return (0..36_u8)
                .map(|step| self.at + shapes::toward(10.0 * f32::from(step)) * radius)
                .collect();
        }
        let (pose, rows) = (Pose::new(self.at, self.heading), profile(self.kind).iter());
        let corner = |sign: f32| {
            move |&(deep, width): &(f32, f32)| {
                pose.point(Vector::new(sign * width / 2.0, depth(self.kind) - deep))
            }
        };
        rows.clone()
            .map(corner(1.0))
            .chain(rows.rev().map(corner(-1.0)))
            .collect()
    }

    /// The outline of everything at range 1 of a bomb on a timer.
    pub fn blast(&self) -> Vec<Vector> {
        let rounded = (0..)
            .zip(self.corners())
            .flat_map(|(quarter, corner): (u8, _)| {
                let first = self.heading + 90.0 * f32::from(quarter);
                (0..=18_u8).map(move |step| {
                    corner + shapes::toward(first + 5.0 * f32::from(step)) * RANGE_BAND
                })
            });
        rounded.collect()
    }

    /// The distance to an outline: 0 or less where they meet.
    pub fn gap_to(&self, outline: &[Vector]) -> f32 {
        match self.radius() {
            _ if outline.is_empty() => f32::INFINITY,
            Some(radius) => shapes::distance_to(outline, self.at) - radius,
            None => shapes::gap(&self.corners(), outline),
        }
    }

    /// Whether a base is at range 1 of the token's outline.
    pub fn is_near(&self, base: &Base) -> bool {
        base.may_reach(self.at, RANGE_BAND + self.width())
            && band(self.gap_to(&base.corners())) == 1
    }

    /// Whether this is a mine with the base, or the template's outline, on it.
    pub fn is_set_off_by(&self, base: &Base, template: &[Vector]) -> bool {
        !self.kind.is_timed() && self.gap_to(&base.corners()).min(self.gap_to(template)) <= 0.0
    }
}

impl Battle {
    pub fn is_friendly(&self, bomb: &Bomb, ship: &Ship) -> bool {
        bomb.owner
            .is_some_and(|owner| self[owner].side == ship.side)
    }

    /// Whether a ship sets a bomb off, and is hurt by it.
    pub fn heeds(&self, ship: &Ship, bomb: &Bomb) -> bool {
        !(ship.has(Rule::IgnoresFriendlyBombs) && self.is_friendly(bomb, ship))
    }

    /// The ships whose bases lie on a mine.
    pub fn ships_on(&self, mine: Bomb) -> impl Iterator<Item = &Ship> {
        self.flying()
            .filter(move |ship| mine.is_set_off_by(&ship.base(), &[]) && self.heeds(ship, &mine))
    }
}
