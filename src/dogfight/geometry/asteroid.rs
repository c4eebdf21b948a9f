//! Asteroids and debris clouds: what they touch, and a random field of them.

use parry2d::shape::Segment;
use serde::{Deserialize, Serialize};

use super::{Base, Line, RANGE_BAND, Template};
use crate::table::{Dice, Vector, shapes};

const FIELD_SIZE: usize = 6;
pub const EDGE_MARGIN: f32 = 2.0 * RANGE_BAND;
pub const SPACING: f32 = RANGE_BAND;
const RADII: (f32, f32) = (22.0, 42.0);
const ROCK_CORNERS: u8 = 11;
/// Places tried for a whole field, which a small board may not hold.
const TRIES: usize = 2000;

/// A rock, or a cloud of debris.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Asteroid {
    pub is_debris: bool,
    outline: Vec<Vector>,
    centre: Vector,
    radius: f32,
}

impl Asteroid {
    pub fn new(outline: Vec<Vector>) -> Self {
        let centre = outline.iter().sum::<Vector>() / outline.len() as f32;
        let reach = outline.iter().map(|corner| corner.distance(centre));
        let radius = reach.fold(0.0, f32::max);
        Self {
            is_debris: false,
            outline,
            centre,
            radius,
        }
    }

    pub fn of_debris(self, is_debris: bool) -> Self {
        Self { is_debris, ..self }
    }

    pub fn outline(&self) -> &[Vector] {
        &self.outline
    }

    pub fn centre(&self) -> Vector {
        self.centre
    }

    /// The radius of a disc about the centre that holds the whole rock.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub fn meets(&self, outline: &[Vector]) -> bool {
        let holds = |outer: &[Vector], inner: &[Vector]| {
            inner
                .first()
                .is_some_and(|&corner| shapes::contains(outer, corner))
        };
        holds(&self.outline, outline)
            || holds(outline, &self.outline)
            || shapes::edges(outline).any(|edge| self.is_crossed_by(&edge))
    }

    /// Whether a base comes within `distance` of the rock's centre.
    pub fn is_within(&self, distance: f32, base: &Base) -> bool {
        base.may_reach(self.centre, distance) && base.distance_to(self.centre) <= distance
    }

    pub fn is_under(&self, base: &Base) -> bool {
        self.is_within(self.radius, base) && self.meets(&base.corners())
    }

    /// The range band of a base.
    pub fn range_to(&self, base: &Base) -> u8 {
        super::band(shapes::gap(&self.outline, &base.corners()))
    }

    /// Whether the part of a template up to `place` lies on the rock.
    pub fn is_under_template(&self, template: &Template, place: f32) -> bool {
        place > 0.0
            && template.may_reach(self.centre, self.radius)
            && self.meets(&template.outline(place))
    }

    pub fn obstructs(&self, line: &Line) -> bool {
        self.is_crossed_by(&Segment::new(line.from, line.to))
            || (line.from.distance(self.centre) <= self.radius
                && shapes::contains(&self.outline, line.from))
    }

    fn is_crossed_by(&self, line: &Segment) -> bool {
        let (low, high) = (line.a.min(line.b), line.a.max(line.b));
        self.centre.clamp(low, high).distance(self.centre) <= self.radius
            && shapes::edges(&self.outline).any(|edge| shapes::segments_meet(&edge, line))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Stored {
    Rock(Vec<Vector>),
    Cloud { debris: Vec<Vector> },
}

impl From<Stored> for Asteroid {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Rock(outline) => Self::new(outline),
            Stored::Cloud { debris } => Self::new(debris).of_debris(true),
        }
    }
}

impl From<Asteroid> for Stored {
    fn from(rock: Asteroid) -> Self {
        match rock.is_debris {
            true => Self::Cloud {
                debris: rock.outline,
            },
            false => Self::Rock(rock.outline),
        }
    }
}

/// An irregular outline that fits within `radius` of `centre`.
pub fn rock_outline(centre: Vector, radius: f32, dice: &mut Dice) -> Vec<Vector> {
    let (tilt, squash) = (dice.between(0.0, 360.0), dice.between(0.7, 1.0));
    let sector = 360.0 / f32::from(ROCK_CORNERS);
    let corner = |index: u8| {
        let way = shapes::toward(sector * (f32::from(index) + dice.between(-0.3, 0.3)));
        let offset = way * Vector::new(squash, 1.0) * radius * dice.between(0.78, 1.0);
        centre + shapes::turned(offset, tilt)
    };
    (0..ROCK_CORNERS).map(corner).collect()
}

/// Six rocks, each beyond range 1 of the others and beyond range 2 of every edge. A small board
/// gets as many as fit.
pub fn scatter(board: Vector, dice: &mut Dice) -> Vec<Asteroid> {
    let mut spots: Vec<(Vector, f32)> = Vec::new();
    for _ in 0..TRIES {
        let radius = dice.between(RADII.0, RADII.1);
        let room = board / 2.0 - EDGE_MARGIN - radius;
        let at = Vector::new(dice.between(-room.x, room.x), dice.between(-room.y, room.y));
        let is_apart =
            |&(other, reach): &(Vector, f32)| at.distance(other) > radius + reach + SPACING;
        if room.min_element() >= 0.0 && spots.iter().all(is_apart) {
            spots.push((at, radius));
        }
        if spots.len() == FIELD_SIZE {
            break;
        }
    }
    let rock = |(at, radius)| Asteroid::new(rock_outline(at, radius, dice));
    spots.into_iter().map(rock).collect()
}
