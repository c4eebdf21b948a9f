//! One model's way toward a goal: the field's route, bent round the bases that stand on it.

use smallvec::SmallVec;

use super::room::{Neighbour, Room};
use crate::horde::terrain::paths::Field;
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// The most straight legs in a trail, and the most bases that one leg swerves past.
const MOST_LEGS: usize = 12;
const MOST_SWERVES: usize = 8;
/// How wide of a base a swerve passes.
const SWERVE_MARGIN: f32 = 0.04;
/// How far past a base a swerve goes on, as a share of the distance kept from its centre.
const SWERVE_OVERSHOOT: f32 = 0.45;
/// A way round must end this much nearer than waiting does, or models would circle a full ring.
const WORTHWHILE: f32 = 0.4;
/// Which way to turn at a base: anticlockwise or clockwise.
const HANDS: [f32; 2] = [1.0, -1.0];

#[derive(Clone, Debug)]
pub(super) struct Trail {
    pub floor: u8,
    /// Each turning point from the start on, and how far along it is.
    pub points: SmallVec<[(Vector, f32); 6]>,
    /// How far its start and its end are from the goal.
    pub whole: f32,
    pub left: f32,
    /// The base that cut its last leg short.
    pub stopped_by: Option<Neighbour>,
}

impl Trail {
    pub fn end(&self) -> Vector {
        self.points[self.points.len() - 1].0
    }

    pub fn length(&self) -> f32 {
        self.points[self.points.len() - 1].1
    }

    /// The turning point before `along`, the point there, and the direction of travel.
    pub fn locate(&self, along: f32) -> (usize, Vector, Vector) {
        let legs = self.points.len() - 1;
        let passed = self
            .points
            .iter()
            .skip(1)
            .take_while(|point| point.1 < along)
            .count();
        let leg = passed.min(legs.saturating_sub(1));
        let ((from, start), (to, end)) = (self.points[leg], self.points[(leg + 1).min(legs)]);
        let direction = (to - from).normalize_or(Vector::Y);
        (
            leg,
            from + direction * (along.clamp(start, end) - start),
            direction,
        )
    }

    fn push(&mut self, to: Vector) {
        self.points
            .push((to, self.length() + self.end().distance(to)));
    }

    fn spot(&self) -> Spot {
        Spot::new(self.end(), self.floor)
    }
}

/// Finds trails toward the goals of one field.
pub(super) struct Scout<'a> {
    pub room: &'a Room<'a>,
    pub field: &'a Field<'a>,
    /// No trail is followed farther than this.
    pub horizon: f32,
}

impl Scout<'_> {
    /// The best trail found, and the shortest of equals. It stays put if there is no way.
    pub fn trail(&self, from: Spot) -> Trail {
        let straight = self.straight(from);
        if straight.stopped_by.is_none() {
            return straight;
        }
        let rounds = HANDS.map(|hand| self.round(&straight, hand));
        let worthwhile = rounds
            .into_iter()
            .filter(|round| round.left < straight.left - WORTHWHILE || round.left <= TOLERANCE);
        let cost = |round: &Trail| round.length() + 2.0 * round.left;
        super::shortest(worthwhile, cost).unwrap_or(straight)
    }

    /// The field's own route, as far as the first base on it.
    pub fn straight(&self, from: Spot) -> Trail {
        let next = self.field.next(from);
        let whole = next.map_or(f32::INFINITY, |(_, distance)| distance);
        let mut trail = Trail {
            floor: from.floor,
            points: [(from.at, 0.0)].into_iter().collect(),
            whole,
            left: whole,
            stopped_by: None,
        };
        self.follow(&mut trail, next);
        trail
    }

    /// Walks on until the goal, the horizon or a base.
    fn follow(&self, trail: &mut Trail, mut next: Option<(Vector, f32)>) {
        trail.stopped_by = None;
        while let Some((aim, distance)) = next {
            let (from, span) = (trail.spot(), trail.end().distance(aim));
            let direction = (aim - from.at).normalize_or_zero();
            let mut walk = span.min(self.horizon - trail.length()).max(0.0);
            let mut to = if walk < span {
                from.at + direction * walk
            } else {
                aim
            };
            if let Some((reached, other)) = self.room.first_blocker(from, to, self.field.radius()) {
                (walk, to) = (reached, from.at + direction * reached);
                trail.stopped_by = Some(*other);
            }
            trail.push(to);
            trail.left = distance - walk;
            let is_done = walk < span || span < TOLERANCE || trail.left < TOLERANCE;
            if is_done || trail.stopped_by.is_some() || trail.points.len() > MOST_LEGS {
                return;
            }
            next = self.field.next(trail.spot());
        }
    }

    /// The best that comes of always turning to one hand.
    fn round(&self, straight: &Trail, hand: f32) -> Trail {
        let mut best = straight.clone();
        let mut trail = straight.clone();
        for _ in 0..MOST_LEGS {
            let Some(blocker) = trail.stopped_by else {
                break;
            };
            // Swerve from the start of the blocked leg, not from where it ended.
            trail.points.pop();
            let Some(to) = self.swerve(trail.spot(), &blocker, hand) else {
                break;
            };
            trail.push(to);
            let Some(next) = self.field.next(trail.spot()) else {
                break;
            };
            self.follow(&mut trail, Some(next));
            if trail.left < best.left - TOLERANCE {
                best = trail.clone();
            }
            if trail.length() >= self.horizon {
                break;
            }
        }
        best
    }

    /// The end of a free leg that passes a blocker, and whatever stands beside it, on one hand.
    fn swerve(&self, from: Spot, blocker: &Neighbour, hand: f32) -> Option<Vector> {
        let radius = self.field.radius();
        let ahead = blocker.base.spot.at - from.at;
        // Wide enough to stop anywhere along it.
        let passing = |other: &Neighbour| {
            tangent(
                from.at,
                other.base.spot.at,
                other.base.radius + radius + other.stopping,
                hand,
            )
        };
        let mut to = passing(blocker);
        for _ in 0..MOST_SWERVES {
            let tangents = self.room.blockers(from, to, radius).map(passing);
            let widest = tangents.reduce(|widest, other| {
                let is_wider = (widest - from.at).perp_dot(other - from.at) * hand > 0.0;
                if is_wider { other } else { widest }
            });
            let Some(widest) = widest else {
                let is_open = self.room.paths.terrain().on_board(to, radius)
                    && self.room.paths.is_open(from.at, to, from.floor, radius);
                return is_open.then_some(to);
            };
            to = widest;
            if ahead.perp_dot(to - from.at) * hand < 0.0 {
                return None;
            }
        }
        None
    }
}

/// A point just past a circle, on the line from `from` that grazes it on one hand.
fn tangent(from: Vector, centre: Vector, reach: f32, hand: f32) -> Vector {
    let offset = centre - from;
    let span = offset.length().max(TOLERANCE);
    let sine = (reach + SWERVE_MARGIN) / span;
    // From hard against it, the way past leads a little outward.
    let cosine = if sine < 1.0 {
        (1.0 - sine * sine).sqrt()
    } else {
        -SWERVE_MARGIN
    };
    let sine = sine.min(1.0);
    let direction = (offset * cosine + offset.perp() * sine * hand) / span;
    from + direction * (span * cosine.max(0.0) + reach * SWERVE_OVERSHOOT)
}
