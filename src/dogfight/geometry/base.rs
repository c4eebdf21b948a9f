//! A ship's square base.

use std::f32::consts::SQRT_2;

use parry2d::bounding_volume::{BoundingSphere, BoundingVolume};
use parry2d::query::PointQuery;
use parry2d::query::details::distance_cuboid_cuboid;
use parry2d::shape::Cuboid;
use serde::{Deserialize, Serialize};

use super::{Hand, Pose, TOLERANCE, UNIT};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    #[default]
    Small,
    Large,
}

impl Size {
    pub fn width(self) -> f32 {
        match self {
            Self::Small => 40.0,
            Self::Large => 80.0,
        }
    }

    pub fn half(self) -> f32 {
        self.width() / 2.0
    }

    /// From the centre to a corner.
    pub fn radius(self) -> f32 {
        self.half() * SQRT_2
    }

    /// How far forward or back a barrel roll may end.
    pub fn roll_play(self) -> f32 {
        self.half()
    }

    /// The gap that a barrel roll crosses: a large ship lays the template lengthways.
    fn roll_gap(self) -> f32 {
        match self {
            Self::Small => UNIT,
            Self::Large => UNIT / 2.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub pose: Pose,
    pub size: Size,
}

impl Base {
    pub fn at(&self) -> Vector {
        self.pose.at()
    }

    pub fn placed(&self, pose: Pose) -> Self {
        Self { pose, ..*self }
    }

    pub fn shape(&self) -> Cuboid {
        Cuboid::new(Vector::splat(self.size.half()))
    }

    pub fn corners(&self) -> [Vector; 4] {
        let half = self.size.half();
        [(-half, -half), (half, -half), (half, half), (-half, half)]
            .map(|corner| self.pose.point(corner.into()))
    }

    /// How far the base reaches from its centre along either axis of the board.
    pub fn extent(&self) -> f32 {
        self.size.half() * self.pose.ahead().abs().element_sum()
    }

    /// The room between the base and the nearest edge: negative when it hangs over.
    pub fn clearance(&self, board: Vector) -> f32 {
        (board / 2.0 - self.at().abs()).min_element() - self.extent()
    }

    pub fn is_on(&self, board: Vector) -> bool {
        self.clearance(board) >= -TOLERANCE
    }

    /// Whether the base may be within `distance` of a point, judged by its bounding circle.
    pub fn may_reach(&self, point: Vector, distance: f32) -> bool {
        let circle = BoundingSphere::new(self.at(), self.size.radius() + TOLERANCE);
        circle.intersects(&BoundingSphere::new(point, distance))
    }

    pub fn may_be_within(&self, other: &Self, distance: f32) -> bool {
        self.may_reach(other.at(), distance + other.size.radius())
    }

    /// The shortest distance between the bases.
    pub fn gap(&self, other: &Self) -> f32 {
        self.gap_to(other.pose, &other.shape())
    }

    /// The shortest distance to a rectangle.
    pub fn gap_to(&self, pose: Pose, shape: &Cuboid) -> f32 {
        let apart = self.pose.frame().inv_mul(&pose.frame());
        distance_cuboid_cuboid(&apart, &self.shape(), shape)
    }

    /// How deep the bases lie in each other: zero or less when they are apart.
    ///
    /// parry2d rounds this differently, which shifts a bumped ship by a hair in two games of three.
    /// The commands of a saved game would then no longer lead to its position.
    pub fn depth_in(&self, other: &Self) -> f32 {
        let (ours, theirs) = (self.pose.ahead(), other.pose.ahead());
        let spread = ours.dot(theirs).abs() + ours.perp_dot(theirs).abs();
        let along = |from: &Self, to: &Self| {
            let apart = from.pose.offset_of(to.at()).abs().max_element();
            from.size.half() + to.size.half() * spread - apart
        };
        along(self, other).min(along(other, self))
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.may_be_within(other, 0.0) && self.depth_in(other) > TOLERANCE
    }

    /// The point of the base that is nearest to `point`.
    pub fn nearest_to(&self, point: Vector) -> Vector {
        let frame = self.pose.frame();
        self.shape().project_point(&frame, point, true).point
    }

    pub fn distance_to(&self, point: Vector) -> f32 {
        self.nearest_to(point).distance(point)
    }

    /// The base after a barrel roll that ends `slide` further ahead.
    pub fn rolled(&self, hand: Hand, slide: f32) -> Self {
        let aside = hand.sign() * (self.size.width() + self.size.roll_gap());
        self.placed(self.pose.advanced(Vector::new(aside, slide), 0.0))
    }

    /// The template of that barrel roll, midway between the two bases.
    pub fn roll_template(&self, hand: Hand, slide: f32) -> [Vector; 4] {
        let near = hand.sign() * self.size.half();
        let far = near + hand.sign() * self.size.roll_gap();
        let half = self.size.half() / 2.0;
        let (back, front) = (slide / 2.0 - half, slide / 2.0 + half);
        [(near, back), (far, back), (far, front), (near, front)]
            .map(|corner| self.pose.point(corner.into()))
    }
}
