//! A vehicle's rectangle, and how it drives.

use smallvec::SmallVec;

use super::room::Room;
use super::{Base, Crowd, Manner, Obstruction, Stride};
use crate::horde::ids::ModelId;
use crate::horde::terrain::{Spot, TOLERANCE, Terrain};
use crate::table::{Vector, shapes};

/// The spacing of the discs along a hull, and the size of those in its corners, in half widths.
const DISC_PITCH: f32 = 0.6;
const CORNER_DISC: f32 = 0.35;
/// The step at which a hull that does not fit backs off along its way.
const BACKING: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub centre: Vector,
    /// From its centre to the middle of its front, and of its right side.
    pub ahead: Vector,
    pub right: Vector,
}

impl Hull {
    pub fn new(centre: Vector, ahead: Vector, half_width: f32) -> Self {
        let right: Vector = -ahead.perp().normalize() * half_width;
        Self {
            centre,
            ahead,
            right,
        }
    }

    /// `place` is right and ahead of the centre, in half widths and half lengths.
    pub fn point(self, place: Vector) -> Vector {
        self.centre + self.right * place.x + self.ahead * place.y
    }

    /// The other way round.
    pub fn place_of(self, point: Vector) -> Vector {
        let share = |axis: Vector| axis.dot(point - self.centre) / axis.length_squared();
        Vector::new(share(self.right), share(self.ahead))
    }

    /// Anticlockwise from the front right.
    pub fn corners(self) -> [Vector; 4] {
        [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|place| self.point(place.into()))
    }

    /// From its rim to a point; negative inside.
    pub fn gap_to(self, point: Vector) -> f32 {
        let half: Vector = Vector::new(self.right.length(), self.ahead.length());
        let beyond: Vector = (self.place_of(point).abs() - 1.0) * half;
        beyond.max(Vector::ZERO).length() + beyond.max_element().min(0.0)
    }

    /// Where a line from its centre crosses its rim.
    pub fn rim_toward(self, direction: Vector) -> Vector {
        let place: Vector = self.place_of(self.centre + direction);
        self.point(place / place.abs().max_element().max(f32::EPSILON))
    }

    /// Points all round it at `gap` from its rim, at most `pitch` apart.
    pub fn surround(self, gap: f32, pitch: f32) -> Vec<Vector> {
        let corners: [Vector; 4] = self.corners();
        let sides = shapes::edges(&corners).flat_map(|edge| {
            let outward: Vector = -(edge.b - edge.a).perp().normalize() * gap;
            let steps: u8 = (edge.length() / pitch).ceil() as u8;
            (0..=steps)
                .map(move |step| edge.a.lerp(edge.b, f32::from(step) / f32::from(steps)) + outward)
        });
        sides.collect()
    }

    /// Half of its breadth as seen from a point.
    pub fn half_breadth(self, from: Vector) -> f32 {
        let across: Vector = (self.centre - from).normalize_or(Vector::Y).perp();
        self.ahead.dot(across).abs() + self.right.dot(across).abs()
    }

    /// Circles that all but fill it, for the sight lines and ways that know only circles.
    pub fn discs(self) -> SmallVec<[(Vector, f32); 12]> {
        let (radius, length) = (self.right.length(), self.ahead.length());
        let spine: Vector = self.ahead * (1.0 - radius / length);
        let steps: u8 = (2.0 * spine.length() / (DISC_PITCH * radius))
            .ceil()
            .max(1.0) as u8;
        let row = (0..=steps).map(|step| {
            (
                self.centre + spine * (2.0 * f32::from(step) / f32::from(steps) - 1.0),
                radius,
            )
        });
        let small: f32 = CORNER_DISC * radius;
        let inner: Self = Self::new(
            self.centre,
            self.ahead * (1.0 - small / length),
            radius - small,
        );
        row.chain(inner.corners().map(|corner| (corner, small)))
            .collect()
    }

    /// It must be on the board, clear of what is impassable, and across no wall.
    pub fn check_ground(self, terrain: &Terrain) -> Result<(), Obstruction> {
        let corners: [Vector; 4] = self.corners();
        let (min, max) = shapes::bounds(corners);
        let mut blocks = terrain.impassable_near(min, max);
        let mut walls = terrain.panels_near(min, max).filter(|wall| wall.floor == 0);
        if !corners.iter().all(|&corner| terrain.on_board(corner, 0.0)) {
            Err(Obstruction::OffBoard)
        } else if blocks.any(|block| shapes::meet(&block.outline, &corners))
            || walls.any(|wall| shapes::meet(&corners, &[wall.from, wall.to]))
        {
            Err(Obstruction::Impassable)
        } else {
            Ok(())
        }
    }
}

impl Base {
    pub fn has_hull(&self) -> bool {
        self.ahead != Vector::ZERO
    }

    pub fn hull(&self) -> Option<Hull> {
        self.has_hull()
            .then(|| Hull::new(self.spot.at, self.ahead, self.radius))
    }

    /// The radius of a circle that holds it.
    pub fn extent(&self) -> f32 {
        match self.has_hull() {
            true => (self.ahead.length_squared() + self.radius * self.radius).sqrt(),
            false => self.radius,
        }
    }

    pub fn turned_to(&self, heading: f32) -> Self {
        Self {
            ahead: shapes::toward(heading) * self.ahead.length(),
            ..*self
        }
    }

    /// Where a stride leaves it. A hull points along the last leg.
    pub fn after(&self, stride: &Stride) -> Self {
        let moved: Self = self.moved_to(stride.end());
        let heading: Option<f32> = self.has_hull().then(|| stride.heading()).flatten();
        heading.map_or(moved, |heading| moved.turned_to(heading))
    }

    pub fn can_stand(&self, terrain: &Terrain) -> bool {
        terrain.can_stand(self.spot, self.radius)
            && (self.spot.floor == 0 || !self.is_grounded)
            && self
                .hull()
                .is_none_or(|hull| hull.check_ground(terrain).is_ok())
    }

    /// [`Self::gap`] where either is a hull.
    #[cold]
    pub(super) fn gap_with_hull(&self, other: &Self) -> f32 {
        match (self.hull(), other.hull()) {
            (Some(own), Some(theirs)) => match shapes::gap(&own.corners(), &theirs.corners()) {
                0.0 => -10.0 * TOLERANCE,
                gap => gap,
            },
            (Some(own), None) => own.gap_to(other.spot.at) - other.radius,
            (None, _) => other.gap_with_hull(self),
        }
    }
}

impl Crowd<'_> {
    /// Drives a hull as near to `to` as it gets. It finds its way by its width, turning freely.
    pub fn drive(&self, model: ModelId, to: Vector, allowance: f32) -> Option<Stride> {
        let base: Base = *self.base(model)?;
        let mut rounded: Crowd = self.clone();
        rounded.retain(|other| other.id != model);
        rounded.add([Base {
            ahead: Vector::ZERO,
            ..base
        }]);
        let mut stride: Stride = rounded.walk(model, Spot::ground(to), allowance)?;
        let room: Room = Room::new(self, &[base], allowance, Manner::Walk);
        while let [.., before, end] = &mut stride.path[..] {
            let (last, back) = (*end, before.at - end.at);
            if room.may_stop(&base.after(&stride)) {
                return Some(stride);
            }
            stride.path.pop();
            if back.length() > 2.0 * BACKING {
                stride
                    .path
                    .push(Spot::ground(last.at + back.normalize() * BACKING));
            }
        }
        None
    }
}
