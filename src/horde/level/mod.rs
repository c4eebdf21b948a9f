//! A horde level: the file as it is stored, and the checked level that is played.

pub mod blueprints;
mod file;
mod first_release;
pub mod generator;
mod ground;
pub mod harm;
pub mod limits;
mod mat;
mod mission;
mod roster;
pub mod survey;
#[cfg(test)]
mod tests;
mod zone;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use file::{Banner, FORMAT, LevelFile, MISSION_POINTS, Objective, Squad};
pub use ground::{ground_cover, ground_save};
pub use mat::{Mat, decode_base64};
pub use roster::{Cell, Group, Roster};
pub use zone::Zone;

use crate::horde::army::{Army, Catalogue, ProfileId, Rule};
use crate::horde::ids::{Side, most_common};
use crate::horde::terrain::paths::Paths;
use crate::horde::terrain::{self, Edge, Spot, Terrain};
use crate::mission::Team;
use crate::table::{Known, Problem, plain_id};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Level {
    /// The stem of its file's name.
    pub id: String,
    /// What it was made from, with its name, blurb and mat.
    pub file: LevelFile,
    /// The built-in profiles and weapons, and the level's own.
    pub catalogue: Catalogue,
    pub terrain: Terrain,
    paths: Paths,
    /// Where the force deploys, without and with the sniper option. The rules work it out once.
    pub(in crate::horde) lineups: [Known<Vec<Vec<Spot>>>; 2],
    armies: [Army; 2],
    pub deployment: Zone,
    /// The edges that waves come from, clockwise from north. Never empty.
    pub edges: Vec<Edge>,
    pub objective: Objective,
    pub force: Vec<Muster>,
    /// The models of each of the mission's units.
    pub cast: Vec<Muster>,
    /// `waves[worth - 1][row - 1]` is the units of one cell. There are one to six worths, each
    /// with one to six rows. A mission may have none.
    pub waves: Vec<Vec<Vec<Muster>>>,
}

/// A unit before it comes to the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Muster {
    pub name: String,
    /// One for each model, in the file's order. Never empty.
    pub models: Vec<ProfileId>,
}

/// A save keeps the catalogue too, so that its game keeps the figures that it started with.
#[derive(Serialize, Deserialize)]
struct Saved {
    id: String,
    file: LevelFile,
    catalogue: Catalogue,
}

impl LevelFile {
    /// Everything that is wrong with it, errors first.
    pub fn problems(&self) -> Vec<Problem> {
        Level::assemble(self.clone()).map_or_else(|errors| errors, |level| survey::problems(&level))
    }

    /// The built-in profiles and weapons with the level's own.
    pub fn catalogue(&self) -> Result<Catalogue, Vec<Problem>> {
        Catalogue::built_in().extended(&self.profiles, &self.weapons)
    }
}

impl Level {
    pub fn army(&self, side: Side) -> Army {
        self.armies[side as usize]
    }

    /// Whether its waves send a profile of its own, and it gives their army no name.
    pub fn has_own_swarm(&self) -> bool {
        let mut sent = self
            .waves
            .iter()
            .flatten()
            .flatten()
            .flat_map(|unit| &unit.models);
        let built_in: &Catalogue = Catalogue::built_in();
        self.file.horde_army.name.is_empty()
            && sent.any(|&profile| built_in.profile_id(&self.catalogue[profile].id).is_none())
    }

    pub fn force_points(&self) -> u32 {
        let models = self.force.iter().flat_map(|unit| &unit.models);
        models.map(|&id| u32::from(self.catalogue[id].points)).sum()
    }

    /// What a round's wave is worth: its number or the mission's figure, scaled, with the fractions that earlier rounds left.
    pub fn worth_of(&self, round: u32) -> usize {
        let (usual, points): (u32, u32) = (self.file.waves_for, self.force_points());
        // A force whose profiles have no prices cannot be weighed.
        if usual == 0 || points == 0 {
            return self.plain_worth(round) as usize;
        }
        let points: u32 = points.clamp(
            usual.div_ceil(limits::MOST_SCALE),
            usual * limits::MOST_SCALE,
        );
        // The first round always sends something.
        let so_far = |round: u32| {
            let plain: u128 = match self.mission() {
                Some(_) => (1..=round).map(|it| u128::from(self.plain_worth(it))).sum(),
                None => u128::from(round) * (u128::from(round) + 1) / 2,
            };
            let (scaled, usual): (u128, u128) = (plain * u128::from(points), usual.into());
            match self.mission() {
                // Its waves are so few that a stronger force might never earn a whole one more.
                Some(_) if scaled > plain * usual => scaled.div_ceil(usual),
                _ => (scaled / usual).max(plain.min(1)),
            }
        };
        (so_far(round) - so_far(round.saturating_sub(1))) as usize
    }

    /// Its id is its name in plain letters, until [`Self::with_id`] gives another.
    pub fn new(file: LevelFile) -> Result<Self, Vec<Problem>> {
        Self::assemble(file)?.playable()
    }

    /// A level that is within the limits and can be surveyed, though it may not be playable.
    pub fn assemble(file: LevelFile) -> Result<Self, Vec<Problem>> {
        let catalogue = file.catalogue();
        let oversized = Vec::from_iter(terrain::limits::oversized(&file.terrain));
        match Self::assemble_with(file, catalogue) {
            Ok(level) if oversized.is_empty() => Ok(level),
            other => Err([other.err().unwrap_or_default(), oversized].concat()),
        }
    }

    fn playable(self) -> Result<Self, Vec<Problem>> {
        let errors = survey::errors(&self);
        if errors.is_empty() {
            Ok(self)
        } else {
            Err(errors)
        }
    }

    /// What a game holds while it is being read.
    pub fn placeholder() -> Arc<Self> {
        static BARE: LazyLock<Arc<Level>> = LazyLock::new(|| {
            Level::new(LevelFile::bare_table())
                .expect("a bare table is sound")
                .into()
        });
        BARE.clone()
    }

    pub fn with_id(self, id: impl Into<String>) -> Self {
        let id = id.into();
        Self { id, ..self }
    }

    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    #[cfg(test)]
    pub fn last_stand() -> Self {
        Self::new(LevelFile::last_stand())
            .unwrap()
            .with_id("last-stand")
    }

    #[cfg(test)]
    pub fn open_ruin() -> Self {
        Self::new(LevelFile::open_ruin())
            .unwrap()
            .with_id("last-stand")
    }

    fn assemble_with(
        file: LevelFile,
        catalogue: Result<Catalogue, Vec<Problem>>,
    ) -> Result<Self, Vec<Problem>> {
        let mut problems = limits::problems(&file);
        let catalogue = match catalogue {
            Ok(catalogue) if problems.is_empty() => catalogue,
            other => return Err([problems, other.err().unwrap_or_default()].concat()),
        };
        let mut muster = |field: String, name: &str, roster: &Roster| {
            Muster::new(&catalogue, &field, name, roster, &mut problems)
        };
        let force: Vec<Muster> = (file.force.iter().enumerate())
            .map(|(index, squad)| {
                muster(format!("force[{index}].models"), &squad.name, &squad.models)
            })
            .collect();
        let mut cell = |column: usize, (row, cell): (usize, &Cell)| {
            let units = cell.0.iter();
            units
                .map(|unit| muster(format!("waves[{column}][{row}]"), "", unit))
                .collect()
        };
        let waves: Vec<Vec<Vec<Muster>>> = (file.waves.iter().enumerate())
            .map(|(column, cells)| {
                cells
                    .iter()
                    .enumerate()
                    .map(|row| cell(column, row))
                    .collect()
            })
            .collect();
        let cast: Vec<Muster> = (file.mission.iter().flat_map(|it| &it.units))
            .zip(file.mission_rosters())
            .enumerate()
            .map(|(index, (unit, roster))| {
                muster(format!("mission.units[{index}].what"), &unit.name, &roster)
            })
            .collect();
        problems.extend(limits::hulls(&catalogue, &force, &waves));
        problems.extend(limits::things(&file, &catalogue, &force, &waves, &cast));
        if !problems.is_empty() {
            return Err(problems);
        }
        let terrain = Terrain::new(file.board.into(), file.terrain.clone());
        Ok(Self {
            id: plain_id(&file.name),
            paths: Paths::new(&terrain),
            lineups: Default::default(),
            armies: armies(&file, &catalogue, &force, &waves, &cast),
            terrain,
            deployment: file.deployment,
            edges: Edge::ALL
                .into_iter()
                .filter(|edge| file.edges.contains(edge))
                .collect(),
            objective: match file.mission {
                Some(_) => Objective::Survive,
                None => file.objective,
            },
            catalogue,
            force,
            cast,
            waves,
            file,
        })
    }
}

/// The army that the file names, or else that most of each seat's models belong to.
/// In a mirror match each goes by its seat.
fn armies(
    file: &LevelFile,
    catalogue: &Catalogue,
    force: &[Muster],
    waves: &[Vec<Vec<Muster>>],
    cast: &[Muster],
) -> [Army; 2] {
    let of = |units: &mut dyn Iterator<Item = &Muster>| {
        let profiles = units.flat_map(|unit| &unit.models);
        let soldiers = profiles.filter(|&&id| !catalogue[id].has(Rule::Machine));
        most_common(soldiers.map(|&id| Army::of(&catalogue[id]))).flatten()
    };
    let [defends, attacks] = Army::usual();
    let named = |banner: &Banner| {
        (!banner.name.trim().is_empty())
            .then(|| Army::named(banner.name.trim(), banner.member.trim()))
    };
    let defends: Army = named(&file.force_army)
        .or_else(|| of(&mut force.iter()))
        .unwrap_or(defends);
    let attacks: Army = named(&file.horde_army)
        .or_else(|| of(&mut waves.iter().flatten().flatten()))
        .or_else(|| of(&mut mission::of_team(file, cast, Team::Enemy)))
        .unwrap_or(attacks);
    if defends.name != attacks.name {
        return [defends, attacks];
    }
    [("Defenders", "defender"), ("Attackers", "attacker")]
        .map(|(name, member)| Army { name, member })
}

impl Muster {
    fn new(
        catalogue: &Catalogue,
        field: &str,
        name: &str,
        roster: &Roster,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let (mut models, mut names) = (Vec::new(), Vec::new());
        for group in &roster.0 {
            let count = usize::from(group.count);
            match catalogue.find_profile(field, &group.profile) {
                Ok(profile) => {
                    models.extend(std::iter::repeat_n(profile, count));
                    names.push(catalogue[profile].name_for(count));
                }
                Err(problem) => problems.push(problem),
            }
        }
        let name = match name.trim() {
            "" => names.into_iter().next().unwrap_or_default(),
            given => given.to_owned(),
        };
        Self { name, models }
    }
}

impl From<Level> for Saved {
    fn from(level: Level) -> Self {
        Self {
            id: level.id,
            file: level.file,
            catalogue: level.catalogue,
        }
    }
}

impl TryFrom<Saved> for Level {
    type Error = Problem;

    fn try_from(saved: Saved) -> Result<Self, Problem> {
        Self::assemble_with(saved.file, Ok(saved.catalogue))
            .and_then(Self::playable)
            .map(|level| level.with_id(saved.id))
            .map_err(|mut problems| problems.swap_remove(0))
    }
}
