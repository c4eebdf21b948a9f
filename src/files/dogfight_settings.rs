//! How the player likes to play one dogfight level.

use serde::{Deserialize, Serialize};

use crate::dogfight::{BySide, Level, Options, PilotLevel, Seat, Setup, Side, Squad};

/// The level that is the mission itself, whose enemy is the chart.
const MISSION: &str = "training-sim";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DogfightSettings {
    /// The side to fly. Without one, a die decides.
    pub side: Option<Side>,
    /// In place of the level's own.
    pub squads: BySide<Option<Squad>>,
    pub enemy: PilotLevel,
    /// Who flies when the player only watches.
    pub watched: BySide<PilotLevel>,
    pub options: Options,
}

impl Default for DogfightSettings {
    fn default() -> Self {
        Self {
            side: None,
            squads: BySide::default(),
            enemy: PilotLevel::Veteran,
            watched: BySide::from_fn(|_| PilotLevel::Ace),
            options: Options::default(),
        }
    }
}

impl DogfightSettings {
    pub fn usual_for(level: &Level) -> Self {
        let usual = Self::default();
        Self {
            enemy: if level.id == MISSION {
                PilotLevel::Chart
            } else {
                usual.enemy
            },
            ..usual
        }
    }

    /// The squad chosen for a side, unless the level has since come to forbid it.
    pub fn squad(&self, level: &Level, side: Side) -> Option<&Squad> {
        let chosen = self.squads[side].as_ref();
        chosen.filter(|squad| level.allows(squad, side))
    }

    pub fn setup(&self, level: &Level, seed: u64, watch: bool) -> Setup {
        let seat = |side| match self.side.unwrap_or(Side::South) {
            _ if watch => Seat::Computer(self.watched[side]),
            own if own == side => Seat::Person,
            _ => Seat::Computer(self.enemy),
        };
        Setup {
            seed,
            seats: BySide::from_fn(seat),
            roll_off: self.side.is_none() && !watch,
            squads: BySide::from_fn(|side| self.squad(level, side).cloned()),
            max_rounds: None,
            options: self.options,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dogfight::{Faction, LevelFile};

    #[test]
    fn the_mission_is_rolled_for_and_flown_against_the_chart() {
        let level = Level::new(LevelFile::default()).unwrap().with_id(MISSION);
        let setup = DogfightSettings::usual_for(&level).setup(&level, 1, false);
        assert!(setup.roll_off);
        assert_eq!(
            (setup.seats.south, setup.seats.north),
            (Seat::Person, Seat::CHART)
        );
    }

    #[test]
    fn a_squad_that_is_not_legal_gives_way_to_the_levels_own() {
        let level = Level::new(LevelFile::default()).unwrap();
        let mut choices = DogfightSettings::default();
        choices.squads.south = Some(Squad::new("Nobody", Faction::Rebel));
        choices.squads.north = Some(level.squad(Side::South).clone());
        assert_eq!(choices.setup(&level, 1, false).squads, BySide::default());
    }
}
