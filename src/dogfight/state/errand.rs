//! What a mission asks of one ship this round. It follows from the open table, so anyone may know it.

use serde::{Deserialize, Serialize};

use super::{Battle, MARKER_REACH, Ship, ShipId};
use crate::dogfight::geometry::MAX_RANGE;
use crate::mission::{Join, MarkerState, Scene};
use crate::table::{Area, Vector};

/// Between centres: a hunter or an escort is near enough within this.
const IN_TOUCH: f32 = 220.0;
/// An enemy that comes this near to a ship draws its escort.
const MENACE: f32 = 1.5 * MAX_RANGE;

/// A number is an index into the mission's zones or markers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Job {
    Reach(u8),
    Stay(u8),
    Visit(u8),
    Hunt(ShipId),
    Cover(ShipId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motive {
    Meet(u8),
    /// To keep the player from meeting this objective.
    Foil(u8),
    /// An event would end the game.
    Decide,
    Orders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub job: Job,
    pub motive: Motive,
}

impl Battle {
    /// Where a ship's errand wants it to be.
    pub fn ground(&self, ship: &Ship) -> Option<Area> {
        let mission = self.level.mission()?;
        let around = |at: Vector, radius: f32| Area::Circle {
            at: at.into(),
            radius,
        };
        match ship.round.errand?.job {
            Job::Reach(zone) | Job::Stay(zone) => Some(mission.zones.get(usize::from(zone))?.shape),
            Job::Visit(marker) => {
                mission.markers.get(usize::from(marker))?;
                match Scene::new(mission, &self.progress, self.round, Vec::new())
                    .marker(marker.into())
                {
                    MarkerState::Lying(at) => Some(around(at, MARKER_REACH)),
                    _ => None,
                }
            }
            Job::Hunt(other) | Job::Cover(other) => {
                let other: &Ship = self.ships.get(other.index()).filter(|it| it.is_in_play())?;
                Some(around(other.pose.at(), IN_TOUCH))
            }
        }
    }

    /// The enemy that a ship hunts, or that is nearest to the friend whom it covers.
    pub fn quarry(&self, ship: &Ship) -> Option<&Ship> {
        match ship.round.errand?.job {
            Job::Hunt(other) => self.enemies_of(ship).find(|enemy| enemy.id == other),
            Job::Cover(ward) => {
                let at = self.ships.get(ward.index())?.pose.at();
                self.nearest_enemy(ship, at)
                    .filter(|enemy| enemy.pose.at().distance(at) < MENACE)
            }
            _ => None,
        }
    }

    /// Whether an errand serves only a bonus.
    pub fn is_optional(&self, errand: Errand) -> bool {
        let (Motive::Meet(index) | Motive::Foil(index)) = errand.motive else {
            return false;
        };
        let objective = self
            .level
            .mission()
            .and_then(|it| it.objectives.get(usize::from(index)));
        objective.is_some_and(|it| it.join == Join::Bonus)
    }
}
