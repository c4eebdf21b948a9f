//! Everything that lies open on the table.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attack, Bomb, BySide, Level, Ship, ShipId, ShipIds, Shot, Side, Whereabouts};
use crate::dogfight::cards::squad::MAX_SHIPS;
use crate::dogfight::cards::{Faction, Squad};
use crate::dogfight::geometry::{Asteroid, Base, Pose};
use crate::table::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Deployment,
    Planning,
    Activation,
    Combat,
    End,
}

/// It holds no dial, no dice and no facedown card, so whoever is given only this cannot cheat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    /// A save holds it once, apart: see `Game::with_level`.
    #[serde(skip, default = "Level::placeholder")]
    pub level: Arc<Level>,
    pub asteroids: Arc<[Asteroid]>,
    pub initiative: Side,
    pub round: u32,
    pub phase: Phase,
    pub ships: Vec<Ship>,
    pub bombs: Vec<Bomb>,
    /// The attack that is being rolled.
    pub attack: Option<Attack>,
}

impl Battle {
    pub fn new(level: Arc<Level>, squads: BySide<&Squad>, asteroids: Arc<[Asteroid]>) -> Self {
        let factions = BySide::from_fn(|side| squads[side].faction);
        let seated = Side::BOTH.map(|side| squads[side].ships.iter().take(MAX_SHIPS));
        let mut ships: Vec<Ship> = Vec::new();
        for (side, loadouts) in Side::BOTH.into_iter().zip(seated.clone()) {
            let (low, high) = level.zone(side);
            let pose = Pose::new(low.midpoint(high), side.forward());
            for loadout in loadouts {
                let all = seated.clone().into_iter().flatten();
                let alike = all.filter(|other| other.pilot == loadout.pilot).count();
                let earlier = ships.iter().filter(|other| other.pilot == loadout.pilot);
                let mut ship = Ship::new(ShipId(ships.len() as u8), side, loadout, pose);
                ship.number = (alike > 1).then(|| earlier.count() as u8 + 1);
                ship.repainted = Some(factions.colours(side)).filter(|&to| to != factions[side]);
                ships.push(ship);
            }
        }
        // The cheaper squad has the initiative. A tie goes to the Empire, or else to the north.
        let claim = |side| (squads[side].points(), factions[side] != Faction::Imperial);
        Self {
            level,
            asteroids,
            initiative: std::cmp::min_by_key(Side::North, Side::South, |&side| claim(side)),
            round: 0,
            phase: Phase::Deployment,
            ships,
            bombs: Vec::new(),
            attack: None,
        }
    }

    pub fn board(&self) -> Vector {
        self.level.board()
    }

    pub fn factions(&self) -> BySide<Faction> {
        BySide::from_fn(|side| {
            let first = self.ships.iter().find(|ship| ship.side == side);
            first.map_or(side.default_faction(), |ship| ship.pilot.ship.faction)
        })
    }

    /// The attack that is being rolled, as it was measured.
    pub fn shot(&self) -> Option<Shot> {
        self.attack.as_ref().map(|attack| attack.shot)
    }

    pub fn flying(&self) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(|ship| ship.is_flying())
    }

    pub fn enemies_of(&self, ship: &Ship) -> impl Iterator<Item = &Ship> + Clone {
        let side = ship.side;
        self.flying().filter(move |other| other.side != side)
    }

    pub fn friends_of(&self, ship: &Ship) -> impl Iterator<Item = &Ship> + Clone {
        let (id, side) = (ship.id, ship.side);
        self.flying()
            .filter(move |other| other.side == side && other.id != id)
    }

    pub fn friends_within(&self, range: u8, ship: &Ship) -> impl Iterator<Item = &Ship> {
        let base = ship.base();
        self.friends_of(ship)
            .filter(move |friend| base.is_within(range, &friend.base()))
    }

    pub fn nearest_enemy(&self, ship: &Ship, from: Vector) -> Option<&Ship> {
        let distance = |enemy: &Ship| enemy.pose.at().distance_squared(from);
        self.enemies_of(ship)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn is_on_asteroid(&self, base: &Base) -> bool {
        self.asteroids.iter().any(|rock| rock.is_under(base))
    }

    /// The hull and shields that a side has left.
    pub fn strength(&self, side: Side) -> u32 {
        let alive = self
            .ships
            .iter()
            .filter(|ship| ship.side == side && ship.is_alive());
        alive.map(|ship| u32::from(ship.health())).sum()
    }

    /// The ships that a side sets a dial for.
    pub fn dialled(&self, side: Side) -> impl Iterator<Item = &Ship> {
        self.flying()
            .filter(move |ship| ship.side == side && !ship.is_ionised())
    }

    /// Sorts ships into the order in which they are placed and moved.
    pub fn moving_rank(&self, ship: &Ship) -> (u8, bool) {
        (ship.skill(), ship.side != self.initiative)
    }

    /// Sorts ships into the order in which they attack.
    pub fn firing_rank(&self, ship: &Ship) -> (u8, bool) {
        (u8::MAX - ship.skill(), ship.side != self.initiative)
    }

    /// The ships whose turn is next in this phase. There are several when one side has a tie.
    pub fn next_up(&self) -> ShipIds {
        let mut next = ShipIds::new();
        let mut first = (u8::MAX, true);
        for ship in &self.ships {
            let rank = match self.phase {
                Phase::Deployment if ship.whereabouts == Whereabouts::Undeployed => {
                    self.moving_rank(ship)
                }
                Phase::Activation if ship.is_alive() && !ship.round.moved => self.moving_rank(ship),
                Phase::Combat if ship.is_flying() && !ship.round.fought => self.firing_rank(ship),
                _ => continue,
            };
            if rank < first {
                first = rank;
                next.clear();
            }
            if rank == first {
                next.push(ship.id);
            }
        }
        next
    }
}

impl Index<ShipId> for Battle {
    type Output = Ship;

    fn index(&self, id: ShipId) -> &Ship {
        &self.ships[id.index()]
    }
}

impl IndexMut<ShipId> for Battle {
    fn index_mut(&mut self, id: ShipId) -> &mut Ship {
        &mut self.ships[id.index()]
    }
}
