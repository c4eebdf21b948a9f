//! What the game's own checks and paths make of the open level.

use super::design::LevelDesign;
use crate::files::LevelFile;
use crate::horde::survey::{self, Approach, Term};
use crate::horde::terrain::Edge;
use crate::horde::{self, Rehearsal};
use crate::table::{Problem, Vector};

/// The shortest ways start this many to an edge.
const ROUTES_PER_EDGE: f32 = 5.0;

#[derive(PartialEq)]
pub struct CheckRequest {
    pub design: LevelDesign,
    /// The profile whose routes are wanted.
    pub walker: Option<String>,
}

#[derive(Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// Empty for a dogfight, and for a level that breaks a limit.
    pub terms: Vec<Term>,
    pub routes: Vec<Routes>,
}

/// The ways in from one edge.
pub struct Routes {
    pub edge: Edge,
    pub shortest: Vec<Vec<Vector>>,
    /// None while the level cannot be played.
    pub rehearsal: Option<Rehearsal>,
}

impl Findings {
    pub fn of(request: &CheckRequest) -> Self {
        let level = match request.design.file() {
            LevelFile::Horde(file) => horde::Level::assemble(*file),
            LevelFile::Dogfight(file) => Err(file.problems()),
        };
        match level {
            Ok(level) => Self {
                problems: survey::problems(&level),
                terms: survey::terms(&level.terrain, level.deployment).into(),
                routes: request
                    .walker
                    .as_ref()
                    .map(|id| routes(&level, id))
                    .unwrap_or_default(),
            },
            Err(problems) => Self {
                problems,
                ..Self::default()
            },
        }
    }
}

fn routes(level: &horde::Level, walker: &str) -> Vec<Routes> {
    let Some(id) = level.catalogue.profile_id(walker) else {
        return Vec::new();
    };
    let profile = &level.catalogue[id];
    let approach = Approach::new(level, profile);
    let is_playable = survey::errors(level).is_empty();
    let from = |&edge: &Edge| {
        let routes = approach.routes(edge, edge.length(level.terrain.size()) / ROUTES_PER_EDGE);

        Routes {
            edge,
            rehearsal: is_playable.then(|| Rehearsal::new(level, id, edge)),
            shortest: routes
                .iter()
                .map(|route| route.iter().map(|spot| spot.at).collect())
                .collect(),
        }
    };
    level.edges.iter().map(from).collect()
}
