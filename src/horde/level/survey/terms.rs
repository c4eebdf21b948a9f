//! Whether a layout is one that the original mission allows.

use crate::horde::army::Catalogue;
use crate::horde::level::Zone;
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::horde::terrain::{Edge, Feature, Spot, TOLERANCE, Terrain};
use crate::table::Vector;

pub const BOARD: f32 = 48.0;
pub const DEPLOYMENT_RADIUS: f32 = 12.0;
/// How far from the board's centre a side's terrain may be.
const DEPTH: std::ops::RangeInclusive<f32> = 6.5..=18.0;
/// How near to a side's centre line a piece must reach to be in its middle.
const MIDDLE: f32 = 2.5;
const LEAST_AREA: (f32, f32) = (6.0, 3.0);
/// "About" 6 to 12 inches.
const SCREEN_LENGTH: std::ops::RangeInclusive<f32> = 5.5..=13.0;
/// How far a wall that ends at the centre line may overrun it.
const OVERRUN: f32 = 1.0;
/// The spacing of the eyes and the hugging places that are tried.
const STEP: f32 = 0.25;

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub demand: &'static str,
    /// Why it is not met, if it is not.
    pub shortfall: Option<Shortfall>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shortfall {
    pub cause: String,
    pub at: Vector,
}

type Verdict = Result<(), Shortfall>;

fn require(holds: bool, at: Vector, cause: impl FnOnce() -> String) -> Verdict {
    if holds {
        Ok(())
    } else {
        Err(Shortfall { cause: cause(), at })
    }
}

pub fn terms(terrain: &Terrain, deployment: Zone) -> [Term; 6] {
    let ruin = (terrain.ruins())
        .filter(|ruin| ruin.floors > 1 && ruin.contains(Vector::ZERO))
        .max_by_key(|ruin| ruin.floors);
    let [area, hiding, walls] = best_sides(terrain, ruin);
    let size = terrain.size();
    let board = require(size == Vector::splat(BOARD), Vector::ZERO, || {
        format!("The board is {}\" by {}\".", size.x, size.y)
    });
    let ruin = require(ruin.is_some(), Vector::ZERO, || {
        "No ruin with an upper floor covers the centre.".into()
    });
    [
        ("A board 48\" square", board),
        ("A ruin of two or three floors in the centre", ruin),
        ("Deployment within 12\" of the centre", central(deployment)),
        ("Area terrain, 6\" by 3\" or more, on two sides", area),
        (
            "On the other two, walls that hide a Warrior from the top floor, but not a Carnifex",
            hiding,
        ),
        ("Those walls 6-12\" long, and open at the middle", walls),
    ]
    .map(|(demand, verdict)| Term {
        demand,
        shortfall: verdict.err(),
    })
}

fn central(zone: Zone) -> Verdict {
    let furthest = match zone {
        Zone::Circle { radius, .. } => zone.centre().length() + radius,
        Zone::Rectangle { .. } => (zone.centre().abs() + zone.half()).length(),
    };
    require(
        furthest <= DEPLOYMENT_RADIUS + TOLERANCE,
        zone.centre(),
        || format!("The zone reaches {furthest:.1}\" from the centre."),
    )
}

/// The verdicts on the three terms about sides, for the choice of area sides that does best.
fn best_sides(terrain: &Terrain, ruin: Option<&Feature>) -> [Verdict; 3] {
    let sides = Edge::ALL.map(|edge| {
        let side = Side { terrain, edge };
        [side.has_area(), side.hides_a_warrior(ruin), side.has_wall()]
    });
    let choices = [
        [1, 3, 0, 2],
        [0, 2, 1, 3],
        [0, 1, 2, 3],
        [1, 2, 0, 3],
        [2, 3, 0, 1],
        [0, 3, 1, 2],
    ];
    let verdicts = choices.map(|[a, b, c, d]: [usize; 4]| {
        [(a, b, 0), (c, d, 1), (c, d, 2)]
            .map(|(one, other, term)| [&sides[one][term], &sides[other][term]])
    });
    let failures = |verdicts: &&[[&Verdict; 2]; 3]| {
        verdicts
            .as_flattened()
            .iter()
            .filter(|verdict| verdict.is_err())
            .count()
    };
    let best = verdicts.iter().min_by_key(failures).unwrap_or(&verdicts[0]);
    best.map(|[one, other]| one.clone().and(other.clone()))
}

#[derive(Clone, Copy)]
struct Side<'a> {
    terrain: &'a Terrain,
    edge: Edge,
}

impl<'a> Side<'a> {
    fn middle(self) -> Vector {
        -self.edge.inward() * DEPLOYMENT_RADIUS
    }

    /// From where to where a feature runs along this side.
    fn span(self, feature: &Feature) -> (f32, f32) {
        let along = self.edge.along();
        (feature.min.dot(along), feature.max.dot(along))
    }

    fn features(self) -> impl Iterator<Item = &'a Feature> {
        self.terrain.features().iter().filter(move |feature| {
            let (from, to) = self.span(feature);
            let depth = -feature.centre().dot(self.edge.inward());
            DEPTH.contains(&depth) && from <= MIDDLE && to >= -MIDDLE
        })
    }

    fn blockers(self) -> impl Iterator<Item = &'a Feature> {
        self.features()
            .filter(|feature| feature.blocks_sight && feature.obscures())
    }

    fn has_area(self) -> Verdict {
        let large = |feature: &Feature| {
            let size = self.terrain.pieces()[feature.piece].shape.size() + TOLERANCE;
            size.max_element() >= LEAST_AREA.0 && size.min_element() >= LEAST_AREA.1
        };
        let found = self
            .features()
            .any(|feature| feature.is_area() && large(feature));
        require(found, self.middle(), || {
            format!(
                "The middle of the {} side has no woods, rubble or crater that large.",
                self.edge.name()
            )
        })
    }

    fn has_blockers(self) -> Verdict {
        require(self.blockers().next().is_some(), self.middle(), || {
            format!(
                "Nothing blocks sight in the middle of the {} side.",
                self.edge.name()
            )
        })
    }

    fn has_wall(self) -> Verdict {
        self.has_blockers()?;
        let spans = || self.blockers().map(|feature| self.span(feature));
        let (from, to) = spans().fold((f32::MAX, f32::MIN), |all, one| {
            (all.0.min(one.0), all.1.max(one.1))
        });
        let (length, side) = (to - from, self.edge.name());
        require(SCREEN_LENGTH.contains(&length), self.middle(), || {
            format!("The {side} wall is {length:.1}\" long.")
        })?;
        let open = spans().all(|(from, to)| from >= -OVERRUN || to <= OVERRUN);
        require(open, self.middle(), || {
            format!("The {side} wall has no gap at the middle, and does not end there.")
        })
    }

    fn hides_a_warrior(self, ruin: Option<&Feature>) -> Verdict {
        self.has_blockers()?;
        let Some(ruin) = ruin else {
            return require(false, Vector::ZERO, || {
                "There is no top floor to look from.".into()
            });
        };
        let mut verdicts = self.blockers().map(|wall| {
            let side = self.edge.name();
            let (at, views) = self.hugging(wall, ruin, "warrior");
            require(!views.contains(&true), at, || {
                format!("A Warrior behind the {side} wall shows from the top floor: raise the wall or move it out.")
            })?;
            let (at, views) = self.hugging(wall, ruin, "carnifex");
            // A solid floor hides it from those who stand back.
let shows = if ruin.is_built { views.last() == Some(&true) } else { !views.contains(&false) };
require(shows, at, || {
                format!("A Carnifex behind the {side} wall is hidden from the top floor: lower the wall.")
            })
        });
        let first = verdicts.next().unwrap_or(Ok(()));
        verdicts.fold(first, Result::or)
    }

    /// Where a model hugs the far side of a wall, and whether a defender sees it from each point of
    /// the top floor on the line through the board's centre, from the farthest to the nearest.
    fn hugging(self, wall: &Feature, ruin: &Feature, id: &str) -> (Vector, Vec<bool>) {
        let (radius, height) = figure(id);
        let (eye_radius, eye_height) = figure("tactical");
        let mut at = wall.centre();
        while wall.is_within(at, radius) {
            at -= self.edge.inward() * STEP / 8.0;
        }
        let body = Body::new(self.terrain, Spot::ground(at), radius, height);
        let toward = at.normalize_or_zero();
        let steps = (DEPLOYMENT_RADIUS / STEP) as i16;
        let on_floor = |eye: &Vector| {
            [-eye_radius, eye_radius].iter().all(|&side| {
                self.terrain
                    .has_floor(Spot::new(*eye + toward * side, ruin.floors - 1))
                    && ruin.contains(*eye + toward * side)
            })
        };
        let views = (-steps..=steps)
            .map(|step| toward * f32::from(step) * STEP)
            .filter(on_floor)
            .map(|eye| Eye::of(self.terrain, Spot::new(eye, ruin.floors - 1), eye_height))
            .map(|eye| sight::sees(self.terrain, &[], eye, body));
        (at, views.collect())
    }
}

/// The radius and height of a built-in profile.
fn figure(id: &str) -> (f32, f32) {
    let catalogue = Catalogue::built_in();
    let profile = &catalogue[catalogue.profile_id(id).expect("the profile is built in")];
    (profile.radius(), profile.height)
}
