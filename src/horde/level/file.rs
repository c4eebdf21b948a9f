//! A horde level as it is stored and edited, before any check.

use serde::{Deserialize, Serialize};

use super::{Cell, Mat, Roster, Zone, first_release};
use crate::horde::army::{Profile, Weapon};
use crate::horde::terrain::{Edge, Kind, Piece, bare};
use crate::mission::Mission;
use crate::table::is_default;

/// The newest format that this release reads.
pub const FORMAT: u32 = 2;
/// What the mission's force costs, and so what the built-in wave tables are a match for.
pub const MISSION_POINTS: u32 = 665;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Horde", deny_unknown_fields)]
pub struct LevelFile {
    pub format: u32,
    pub name: String,
    #[serde(default)]
    pub blurb: String,
    /// Width and depth.
    pub board: (f32, f32),
    pub deployment: Zone,
    /// The edges that waves come from.
    #[serde(default = "every_edge")]
    pub edges: Vec<Edge>,
    #[serde(default)]
    pub objective: Objective,
    /// With one, it decides the game in place of `objective`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<Mission>,

    #[serde(default)]
    pub terrain: Vec<Piece>,
    pub force: Vec<Squad>,
    /// The cells of worth 1, then those of worth 2, and so on.
    /// A level with a mission may have none.
    #[serde(default)]
    pub waves: Vec<Vec<Cell>>,
    /// The waves grow or shrink with the force's points against this many. 0 leaves them as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waves_for: u32,
    /// The force and the horde that took the place of the level's own, if any did.
    #[serde(default, skip_serializing_if = "is_default")]
    pub force_name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub horde_name: String,
    /// What the sides are called. Left empty, their profiles tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub force_army: Banner,
    #[serde(default, skip_serializing_if = "is_default")]
    pub horde_army: Banner,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<Profile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    pub mat: Option<Mat>,
}

/// What an army is called, and one of its models.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Banner {
    pub name: String,
    pub member: String,
}

fn every_edge() -> Vec<Edge> {
    Edge::ALL.to_vec()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    /// Last as many rounds as possible.
    #[default]
    Survive,
    /// Scored in kills, and won at this many.
    Kill(u32),
}

/// One unit of the defending force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    /// Empty to name it after its first profile.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub models: Roster,
    /// Where each model starts, as x, y and floor. Empty to leave that to the default deployment.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<(f32, f32, u8)>,
}

impl LevelFile {
    /// The models of those of the mission's units that are well written.
    pub fn mission_rosters(&self) -> Vec<Roster> {
        let units = self.mission.iter().flat_map(|mission| &mission.units);
        Vec::from_iter(units.filter_map(|unit| unit.what.clone().try_into().ok()))
    }

    /// The oldest format that can hold it.
    pub fn least_format(&self) -> u32 {
        let is_plain = |piece: &Piece| {
            let plain = Piece {
                turn: piece.turn,
                gap: piece.gap,
                floors: piece.floors,
                height: piece.height,
                blocks_movement: piece.blocks_movement,
                blocks_sight: piece.blocks_sight,
                cover: piece.cover,
                ..Piece::new(piece.kind, piece.centre(), piece.shape.clone())
            };
            piece.kind as u8 <= Kind::Crater as u8 && *piece == plain
        };
        let is_deployed = self.force.iter().any(|squad| !squad.places.is_empty());
        let is_framed = self.mat.as_ref().is_some_and(Mat::is_framed);
        1 + u32::from(
            is_deployed
                || is_framed
                || self.mission.is_some()
                || first_release::lacks_armies_of(self)
                || !self.terrain.iter().all(is_plain),
        )
    }

    /// The mission as written, which new levels start from.
    pub fn last_stand() -> Self {
        ron::from_str(include_str!("../../../levels/last-stand.ron")).expect("the mission parses")
    }

    /// The mission with a ruin that is broken through, for tests of rules that walls would cloud.
    #[cfg(test)]
    pub fn open_ruin() -> Self {
        let mut file = Self::last_stand();
        file.terrain[0] = Piece::ruin(file.terrain[0].centre(), file.terrain[0].shape.clone(), 3);
        file
    }

    /// The mission's board, force and waves, with no terrain.
    pub fn bare_table() -> Self {
        Self {
            name: "Untitled".into(),
            blurb: String::new(),
            terrain: Vec::new(),
            ..Self::last_stand()
        }
    }
}
