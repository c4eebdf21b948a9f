//! The templates that maneuvers are flown along.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

use serde::{Deserialize, Serialize};

use super::{Base, Bearing, Course, Hand, Maneuver, Pose, TOLERANCE};
use crate::table::{Vector, shapes};

/// The length of a straight 1.
pub const UNIT: f32 = 40.0;
const HALF_WIDTH: f32 = 10.0;
const BANK_RADII: [f32; 3] = [80.0, 130.0, 180.0];
const TURN_RADII: [f32; 3] = [35.0, 62.5, 90.0];
/// Pieces in the outline of a curve.
const CURVE_PIECES: u8 = 12;
/// No corner of a base moves this many times faster than its rear edge does along a template.
const CORNER_SPEED: f32 = 3.0;
const LEAST_BACKING_STEP: f32 = 0.5;

/// A template laid against the front of a base, or against its rear for a reverse maneuver.
///
/// Its centre line runs on straight at both ends. A ship's place on it is the distance of the
/// middle of its rear edge from the template's start: minus its width at first, `length` at last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Template {
    start: Base,
    bearing: Bearing,
    length: f32,
    /// Zero for a straight.
    radius: f32,
    /// The far end and the direction there, from the near end, for a curve to the right.
    end: Vector,
    exit: Vector,
}

impl Template {
    /// Whether one that was read from a file is fit to draw.
    pub fn is_sound(&self) -> bool {
        const LONGEST: f32 = 5000.0;
        let points = [self.start.at(), self.end, self.exit];
        [self.length, self.radius]
            .iter()
            .all(|size| (0.0..LONGEST).contains(size))
            && points.iter().all(|point| point.length() < LONGEST)
    }

    pub fn new(start: Base, maneuver: Maneuver) -> Self {
        let curve = |radii: [f32; 3], sweep: f32, exit: Vector| {
            let radius = radii[usize::from(maneuver.speed.clamp(1, 3)) - 1];
            let end = Vector::new(1.0 - exit.y, exit.x) * radius;
            (radius * sweep, radius, end, exit)
        };
        let (length, radius, end, exit) = match maneuver.bearing.curve() {
            Course::Turn => curve(TURN_RADII, FRAC_PI_2, Vector::X),
            Course::Bank => curve(BANK_RADII, FRAC_PI_4, Vector::splat(FRAC_1_SQRT_2)),
            _ => {
                let length = UNIT * f32::from(maneuver.speed);
                (length, 0.0, Vector::Y * length, Vector::Y)
            }
        };
        Self {
            start,
            bearing: maneuver.bearing,
            length,
            radius,
            end,
            exit,
        }
    }

    pub fn start(&self) -> Base {
        self.start
    }

    pub fn length(&self) -> f32 {
        self.length
    }

    /// Where the ship ends if nothing is in its way.
    pub fn landing(&self) -> Base {
        if self.bearing == Bearing::Stop {
            return self.start;
        }
        let centre = self.end + self.exit * self.start.size.half();
        let pose = self
            .start
            .pose
            .advanced(self.offset(centre), self.bearing.rotation());
        self.start.placed(pose)
    }

    /// The ship at a place on the template. One that turns round at the end has yet to.
    pub fn base_at(&self, place: f32) -> Base {
        if place <= -self.start.size.width() || self.bearing == Bearing::Stop {
            return self.start;
        }
        let rear = self.centre_line(place);
        let front = self.front_for(rear);
        let turn = self.sign() * self.way() * shapes::heading_of(front - rear);
        self.start.placed(
            self.start
                .pose
                .advanced(self.offset(rear.midpoint(front)), turn),
        )
    }

    /// The pose `share` of the way, from 0 to 1, to `place`.
    pub fn pose_toward(&self, place: f32, share: f32) -> Pose {
        let first = -self.start.size.width();
        self.base_at(first + (place - first) * share).pose
    }

    /// The last place at which the ship is clear, given how deep a base lies in other ships.
    pub fn back_up(&self, depth: impl Fn(&Base) -> f32) -> f32 {
        let first = -self.start.size.width();
        let (mut clear, mut blocked) = (self.length, self.length);
        while clear > first {
            let deep = depth(&self.base_at(clear));
            if deep <= TOLERANCE {
                break;
            }
            blocked = clear;
            clear = first.max(clear - LEAST_BACKING_STEP.max(deep / CORNER_SPEED));
        }
        // A base that slides along a neighbour is as deep in it as rounding makes it.
        let resting = depth(&self.base_at(clear)).max(TOLERANCE / 2.0);
        while blocked - clear > TOLERANCE {
            let middle = clear.midpoint(blocked);
            if depth(&self.base_at(middle)) <= resting {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        clear
    }

    /// The outline of the template from its start up to `place`: empty if that is before it.
    pub fn outline(&self, place: f32) -> Vec<Vector> {
        if place <= 0.0 {
            return Vec::new();
        }
        let pieces = if self.radius == 0.0 { 1 } else { CURVE_PIECES };
        let side = |piece: u8, aside: f32| {
            let middle =
                self.centre_line(place.min(self.length) * f32::from(piece) / f32::from(pieces));
            let inward = if self.radius == 0.0 {
                Vector::X
            } else {
                (self.pivot() - middle) / self.radius
            };
            self.start.pose.point(self.offset(middle + inward * aside))
        };
        let out = (0..=pieces).map(|piece| side(piece, HALF_WIDTH));
        let back = (0..=pieces).rev().map(|piece| side(piece, -HALF_WIDTH));
        out.chain(back).collect()
    }

    /// Whether the template may reach a disc: a quick test that spares making its outline.
    pub fn may_reach(&self, centre: Vector, radius: f32) -> bool {
        let seen = self.start.pose.offset_of(centre);
        let point = Vector::new(
            seen.x * self.sign(),
            seen.y * self.way() - self.start.size.half(),
        );
        let aside = (point.distance(self.pivot()) - self.radius).abs();
        let aside = if self.radius == 0.0 {
            point.x.abs()
        } else {
            aside
        };
        let reach = radius + HALF_WIDTH;
        aside <= reach && point.distance(self.end / 2.0) <= self.length / 2.0 + reach
    }

    fn sign(&self) -> f32 {
        self.bearing.hand().map_or(1.0, Hand::sign)
    }

    /// 1 forwards, and -1 in reverse.
    fn way(&self) -> f32 {
        if self.bearing.course() == Course::Reverse {
            -1.0
        } else {
            1.0
        }
    }

    fn pivot(&self) -> Vector {
        Vector::X * self.radius
    }

    /// A point of the right-hand template as an offset from the ship's centre.
    fn offset(&self, point: Vector) -> Vector {
        Vector::new(
            point.x * self.sign(),
            (point.y + self.start.size.half()) * self.way(),
        )
    }

    fn centre_line(&self, place: f32) -> Vector {
        if place <= 0.0 || self.radius == 0.0 {
            return Vector::Y * place;
        }
        if place >= self.length {
            return self.end + self.exit * (place - self.length);
        }
        let (sin, cos) = libm::sincosf(place / self.radius);
        Vector::new(1.0 - cos, sin) * self.radius
    }

    /// The point further along the centre line that is a base's width from `rear`.
    fn front_for(&self, rear: Vector) -> Vector {
        let width = self.start.size.width();
        let to_end = self.end - rear;
        if self.radius == 0.0 || to_end.length() <= width {
            let aside = to_end.perp_dot(self.exit);
            let along = (width * width - aside * aside).sqrt();
            return self.end + self.exit * (along - to_end.dot(self.exit));
        }
        // Where a circle about the rear edge meets the curve.
        let to_pivot = self.pivot() - rear;
        let apart = to_pivot.length();
        let along = (width * width - self.radius * self.radius + apart * apart) / (2.0 * apart);
        let aside = (width * width - along * along).max(0.0).sqrt();
        rear + (to_pivot * along + to_pivot.perp() * aside) / apart
    }
}
