//! A dogfight level: as it is written, and once it has been checked.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{BySide, Recruit, Side};
use crate::dogfight::cards::squad::{MAX_SHIPS, MAX_UPGRADES, STANDARD_POINTS};
use crate::dogfight::cards::{Faction, Loadout, PilotCard, Squad, UpgradeCard};
use crate::dogfight::geometry::{Asteroid, RANGE_BAND};
use crate::mission::Mission;
use crate::table::{Problem, Vector, is_default, shapes};

pub const FORMAT: u32 = 2;
pub const BOARD_SIDES: RangeInclusive<f32> = 600.0..=3000.0;
pub const DEPLOYMENT_DEPTHS: RangeInclusive<f32> = 80.0..=1000.0;
pub const POINT_LIMITS: RangeInclusive<u32> = 12..=1000;
pub const MAX_ASTEROIDS: usize = 200;
pub const MAX_CORNERS: usize = 64;
const STANDARD_BOARD: (f32, f32) = (914.4, 914.4);
/// In square millimetres.
const LEAST_ROCK_AREA: f32 = 25.0;

/// A level as its file has it, unchecked. Lengths are millimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Dogfight", deny_unknown_fields)]
pub struct LevelFile {
    pub format: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub blurb: String,
    #[serde(default = "standard_board")]
    pub board: (f32, f32),
    /// The depth of both zones: one along the south edge, and one along the north.
    #[serde(default = "standard_deployment")]
    pub deployment: f32,
    /// The most points that a squad may cost.
    #[serde(default = "standard_points")]
    pub points: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asteroids: Vec<AsteroidEntry>,
    /// If it has no asteroids of its own, each game scatters six from its seed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scatter: bool,
    #[serde(rename = "rebel")]
    pub south: Vec<ShipEntry>,
    #[serde(rename = "imperial")]
    pub north: Vec<ShipEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<Mission>,
}

fn standard_board() -> (f32, f32) {
    STANDARD_BOARD
}

fn standard_deployment() -> f32 {
    RANGE_BAND
}

fn standard_points() -> u32 {
    STANDARD_POINTS
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AsteroidEntry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Those with the same group are selected and moved together. Empty for none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// It stays when the field is rolled again, and the editor does not move it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub locked: bool,
    /// A debris cloud, rather than a rock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub debris: bool,
    pub outline: Vec<(f32, f32)>,
}

impl AsteroidEntry {
    pub fn new(outline: Vec<(f32, f32)>) -> Self {
        Self {
            outline,
            ..Self::default()
        }
    }

    pub fn corners(&self) -> Vec<Vector> {
        self.outline.iter().map(|&corner| corner.into()).collect()
    }
}

/// One ship of a level's own squad, by XWS ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipEntry {
    pub pilot: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<String>,
    /// The pilot's own, in place of the card's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Added to the card's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skill: u8,
    /// The hull points that it starts without.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u8,
    /// Upgrades that take no slot and cost no points.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earned: Vec<String>,
}

impl From<&Loadout> for ShipEntry {
    fn from(ship: &Loadout) -> Self {
        Self {
            pilot: ship.pilot.id.clone(),
            upgrades: ship.upgrades.iter().map(|card| card.id.clone()).collect(),
            ..Self::default()
        }
    }
}

/// An empty standard board with the first ready-made squad of each side.
impl Default for LevelFile {
    fn default() -> Self {
        let ships = |side: Side| {
            let all = Squad::ready_made().iter();
            let first = all.filter(|squad| squad.faction == side.default_faction());
            let ships = first.take(1).flat_map(|squad| &squad.ships);
            ships.map(ShipEntry::from).collect()
        };
        Self {
            format: FORMAT,
            name: "New dogfight".into(),
            blurb: String::new(),
            board: STANDARD_BOARD,
            deployment: RANGE_BAND,
            points: STANDARD_POINTS,
            asteroids: Vec::new(),
            scatter: false,
            south: ships(Side::South),
            north: ships(Side::North),
            mission: None,
        }
    }
}

impl LevelFile {
    /// The oldest format that can hold it.
    pub fn least_format(&self) -> u32 {
        let is_plain = |rock: &AsteroidEntry| *rock == AsteroidEntry::new(rock.outline.clone());
        let is_own = |ship: &ShipEntry| {
            !ship.name.is_empty() || ship.skill > 0 || ship.damage > 0 || !ship.earned.is_empty()
        };
        1 + u32::from(
            self.south.iter().chain(&self.north).any(is_own)
                || self.scatter
                || self.mission.is_some()
                || !self.asteroids.iter().all(is_plain),
        )
    }

    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = self.measure_problems();
        if problems.is_empty() {
            for (index, rock) in self.asteroids.iter().enumerate() {
                problems.extend(self.asteroid_problem(index, rock));
            }
        }
        if problems.is_empty() {
            problems = self.overlaps();
        }
        for side in Side::BOTH {
            match self.squad(side) {
                Ok(squad) if squad.ships.is_empty() && self.mission.is_some() => {}
                Ok(squad) => {
                    problems.extend(squad.problems(self.points, side.id()));
                    problems.extend(self.entry_problems(side, &squad));
                }
                Err(unknown) => problems.extend(unknown),
            }
        }
        if !problems.iter().any(Problem::is_error) {
            problems.extend(self.mission_problems());
        }
        problems
    }

    fn measure_problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut require = |holds: bool, field: &str, cause: String| {
            problems.extend((!holds).then(|| Problem::error(field, cause)));
        };
        let newer = if self.format > FORMAT {
            "is from a newer release"
        } else {
            "does not exist"
        };
        let cause = format!(
            "format {} {newer}; this release reads formats 1 to {FORMAT}",
            self.format
        );
        require((1..=FORMAT).contains(&self.format), "format", cause);
        let is_named = !self.name.trim().is_empty();
        require(is_named, "name", "a level needs a name".into());
        for (field, length, range) in [
            ("board width", self.board.0, BOARD_SIDES),
            ("board height", self.board.1, BOARD_SIDES),
            ("deployment", self.deployment, DEPLOYMENT_DEPTHS),
        ] {
            let (least, most) = (range.start(), range.end());
            let cause = format!("{length} is not from {least} to {most} mm");
            require(range.contains(&length), field, cause);
        }
        let overlap = 2.0 * self.deployment > self.board.1;
        require(!overlap, "deployment", "the two zones overlap".into());
        let (least, most) = POINT_LIMITS.into_inner();
        let cause = format!("{} is not from {least} to {most}", self.points);
        require(POINT_LIMITS.contains(&self.points), "points", cause);
        let count = self.asteroids.len();
        let cause = format!("{count} is more than the limit of {MAX_ASTEROIDS}");
        require(count <= MAX_ASTEROIDS, "asteroids", cause);
        problems
    }

    fn asteroid_problem(&self, index: usize, rock: &AsteroidEntry) -> Option<Problem> {
        let error = |cause: &str| Problem::error(format!("asteroids[{index}].outline"), cause);
        if !(3..=MAX_CORNERS).contains(&rock.outline.len()) {
            let count = rock.outline.len();
            return Some(error(&format!(
                "an outline has 3 to {MAX_CORNERS} corners, not {count}"
            )));
        }
        let corners = rock.corners();
        if !corners.iter().all(|corner| corner.is_finite()) {
            return Some(error("a corner is NaN or infinite"));
        }
        let half = Vector::from(self.board) / 2.0;
        let reach = corners
            .iter()
            .fold(Vector::ZERO, |reach, corner| reach.max(corner.abs()));
        let cause = if reach.cmpgt(half).any() {
            "the asteroid is not wholly on the board"
        } else if shapes::crosses_itself(&corners) {
            "the outline crosses itself"
        } else if shapes::signed_area(&corners).abs() < LEAST_ROCK_AREA {
            "the outline encloses next to nothing"
        } else if reach.y > half.y - self.deployment {
            "the asteroid reaches into a deployment zone"
        } else {
            return None;
        };
        Some(error(cause).at(Asteroid::new(corners).centre()))
    }

    pub(super) fn rocks(&self) -> Vec<Asteroid> {
        let rock = |entry: &AsteroidEntry| Asteroid::new(entry.corners()).of_debris(entry.debris);
        self.asteroids.iter().map(rock).collect()
    }

    /// For asteroids that are sound by themselves.
    fn overlaps(&self) -> Vec<Problem> {
        let rocks = self.rocks();
        let overlap = |(index, rock): (usize, &Asteroid)| {
            let group = &self.asteroids[index].group;
            let other = (0..index).find(|&other| {
                let is_grouped = !group.is_empty() && self.asteroids[other].group == *group;
                !is_grouped && rocks[other].meets(rock.outline())
            })?;
            let cause = format!("it overlaps asteroid {}", other + 1);
            Some(Problem::warning(format!("asteroids[{index}]"), cause).at(rock.centre()))
        };
        rocks.iter().enumerate().filter_map(overlap).collect()
    }

    pub(super) fn ships(&self, side: Side) -> &[ShipEntry] {
        [&self.south, &self.north][side as usize]
    }

    /// Each squad is of the faction of its first pilot, or else of the side's first in the mission.
    pub fn factions(&self) -> BySide<Faction> {
        BySide::from_fn(|side| {
            let first = self.ships(side).first();
            let pilot = first.and_then(|ship| PilotCard::find(&ship.pilot, "").ok());
            pilot
                .or_else(|| self.first_unit_pilot(side))
                .map_or(side.default_faction(), |pilot| pilot.faction)
        })
    }

    /// The level's own squad for a side, legal or not, unless it names unknown cards.
    pub fn squad(&self, side: Side) -> Result<Squad, Vec<Problem>> {
        let (entries, faction) = (self.ships(side), self.factions()[side]);
        let is_overloaded = |ship: &ShipEntry| ship.upgrades.len() > MAX_UPGRADES;
        if entries.len() > MAX_SHIPS || entries.iter().any(is_overloaded) {
            let cause = format!("the limit is {MAX_SHIPS} ships with {MAX_UPGRADES} upgrades each");
            return Err(vec![Problem::error(side.id(), cause)]);
        }
        let mut squad = Squad::new(format!("{faction} squad of {}", self.name), faction);
        let mut unknown = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let field = format!("{}[{index}]", side.id());
            let pilot = PilotCard::find(&entry.pilot, &format!("{field}.pilot"));
            let pilot = pilot.map_err(|problem| unknown.push(problem)).ok();
            let found = entry.upgrades.iter().enumerate().filter_map(|(index, id)| {
                let card = UpgradeCard::find(id, &format!("{field}.upgrades[{index}]"));
                card.map_err(|problem| unknown.push(problem)).ok()
            });
            let upgrades = found.collect();
            squad
                .ships
                .extend(pilot.map(|pilot| Loadout { pilot, upgrades }));
        }
        if unknown.is_empty() {
            Ok(squad)
        } else {
            Err(unknown)
        }
    }
}

/// A level that can be played. It is stored as its id and its file, and checked again on loading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredLevel", into = "StoredLevel")]
pub struct Level {
    /// The stem of the level's file.
    pub id: String,
    file: LevelFile,
    asteroids: Vec<Asteroid>,
    squads: BySide<Squad>,
    recruits: Vec<Recruit>,
}

impl Level {
    pub fn new(file: LevelFile) -> Result<Self, Vec<Problem>> {
        let problems = file.problems();
        if problems.iter().any(Problem::is_error) {
            return Err(problems);
        }
        Ok(Self {
            id: String::new(),
            asteroids: file.rocks(),
            squads: BySide {
                south: file.squad(Side::South)?,
                north: file.squad(Side::North)?,
            },
            recruits: file.recruits()?,
            file,
        })
    }

    /// What a game holds while it is being read.
    pub fn placeholder() -> Arc<Self> {
        static MISSION: LazyLock<Arc<Level>> = LazyLock::new(|| {
            Level::new(LevelFile::default())
                .expect("the mission is sound")
                .into()
        });
        MISSION.clone()
    }

    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            ..self
        }
    }

    pub fn file(&self) -> &LevelFile {
        &self.file
    }

    pub fn mission(&self) -> Option<&Mission> {
        self.file.mission.as_ref()
    }

    /// The ships and things of the mission's units.
    pub fn recruits(&self) -> &[Recruit] {
        &self.recruits
    }

    pub fn board(&self) -> Vector {
        self.file.board.into()
    }

    pub fn asteroids(&self) -> &[Asteroid] {
        &self.asteroids
    }

    /// Whether every game of it has new asteroids.
    pub fn scatters(&self) -> bool {
        self.file.scatter && self.asteroids.is_empty()
    }

    pub fn factions(&self) -> BySide<Faction> {
        BySide::from_fn(|side| self.squads[side].faction)
    }

    pub fn squad(&self, side: Side) -> &Squad {
        &self.squads[side]
    }

    /// Whether a squad of any faction may stand in for the level's own.
    pub fn allows(&self, squad: &Squad) -> bool {
        squad.can_fly(self.file.points)
    }

    /// The south-west and north-east corners of a side's deployment zone.
    pub fn zone(&self, side: Side) -> (Vector, Vector) {
        let half = self.board() / 2.0;
        let outer = Vector::new(-half.x, side.edge_sign() * half.y);
        let inner = Vector::new(half.x, side.edge_sign() * (half.y - self.file.deployment));
        (outer.min(inner), outer.max(inner))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLevel {
    id: String,
    file: LevelFile,
}

impl From<Level> for StoredLevel {
    fn from(level: Level) -> Self {
        Self {
            id: level.id,
            file: level.file,
        }
    }
}

impl TryFrom<StoredLevel> for Level {
    type Error = String;

    fn try_from(stored: StoredLevel) -> Result<Self, String> {
        let text =
            |all: Vec<Problem>| Vec::from_iter(all.iter().map(Problem::to_string)).join("; ");
        let level = Self::new(stored.file).map_err(text)?;
        Ok(level.with_id(stored.id))
    }
}
