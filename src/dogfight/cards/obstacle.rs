//! The eighteen obstacle tokens that a squad may bring, by their XWS ids.

use serde::{Deserialize, Serialize};

use crate::dogfight::geometry::{Asteroid, Pose, rock_outline};
use crate::table::{Dice, Problem, Vector, plain_id, shapes};

/// Each token's id, and its width and depth in millimetres. The outlines are invented to fit.
const TOKENS: [(&str, (f32, f32)); 18] = [
    ("coreasteroid0", (34.0, 43.0)),
    ("coreasteroid1", (45.0, 41.0)),
    ("coreasteroid2", (44.0, 43.0)),
    ("coreasteroid3", (71.0, 56.0)),
    ("coreasteroid4", (40.0, 31.0)),
    ("coreasteroid5", (42.0, 39.0)),
    ("core2asteroid0", (58.0, 45.0)),
    ("core2asteroid1", (62.0, 33.0)),
    ("core2asteroid2", (66.0, 66.0)),
    ("core2asteroid3", (35.0, 35.0)),
    ("core2asteroid4", (51.0, 49.0)),
    ("core2asteroid5", (20.0, 43.0)),
    ("yt2400debris0", (61.0, 50.0)),
    ("yt2400debris1", (69.0, 46.0)),
    ("yt2400debris2", (61.0, 37.0)),
    ("vt49decimatordebris0", (74.0, 55.0)),
    ("vt49decimatordebris1", (85.0, 55.0)),
    ("vt49decimatordebris2", (74.0, 56.0)),
];
const FIRST_DEBRIS: u8 = 12;
/// How far in a cloud's hollows lie, as a share of its reach.
const HOLLOW: f32 = 0.62;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct ObstacleToken(u8);

impl ObstacleToken {
    /// How many a squad brings.
    pub const PER_SQUAD: usize = 3;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TOKENS.len() as u8).map(Self)
    }

    pub fn find(id: &str, field: &str) -> Result<Self, Problem> {
        let plain = plain_id(id);
        let found = Self::all().find(|token| token.id() == plain);
        found.ok_or_else(|| Problem::unknown(field, "obstacle", id, Self::all().map(Self::id)))
    }

    pub fn id(self) -> &'static str {
        TOKENS[usize::from(self.0)].0
    }

    pub fn is_debris(self) -> bool {
        self.0 >= FIRST_DEBRIS
    }

    /// Such as "Asteroid, 34 by 43 mm".
    pub fn name(self) -> String {
        let (width, depth) = TOKENS[usize::from(self.0)].1;
        let kind = if self.is_debris() {
            "Debris"
        } else {
            "Asteroid"
        };
        format!("{kind}, {width} by {depth} mm")
    }

    pub fn placed(self, pose: Pose) -> Asteroid {
        let mut outline = rock_outline(Vector::ZERO, 1.0, &mut Dice::stream(0, self.id(), 0));
        if self.is_debris() {
            outline
                .iter_mut()
                .skip(1)
                .step_by(2)
                .for_each(|corner| *corner *= HOLLOW);
        }
        let (low, high) = shapes::bounds(outline.iter().copied());
        let scale = Vector::from(TOKENS[usize::from(self.0)].1) / (high - low);
        let fitted = outline
            .iter()
            .map(|corner| pose.point((*corner - low.midpoint(high)) * scale));
        Asteroid::new(fitted.collect()).of_debris(self.is_debris())
    }
}

impl TryFrom<String> for ObstacleToken {
    type Error = Problem;

    fn try_from(id: String) -> Result<Self, Problem> {
        Self::find(&id, "")
    }
}

impl From<ObstacleToken> for &str {
    fn from(token: ObstacleToken) -> Self {
        token.id()
    }
}
