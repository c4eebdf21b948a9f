//! Everything that lies open on the table.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attack, Bomb, BySide, Level, Ship, ShipId, ShipIds, Shot, Side, Whereabouts};
use crate::dogfight::cards::Squad;
use crate::dogfight::cards::squad::MAX_SHIPS;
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
        let mut ships = Vec::new();
        for side in Side::BOTH {
            let (low, high) = level.zone(side);
            let pose = Pose::new(low.midpoint(high), side.forward());
            let all = &squads[side].ships;
            for (index, loadout) in all.iter().enumerate().take(MAX_SHIPS) {
                let alike = |upto: usize| {
                    all[..upto]
                        .iter()
                        .filter(|other| other.pilot == loadout.pilot)
                        .count()
                };
                let mut ship = Ship::new(ShipId(ships.len() as u8), side, loadout, pose);
                ship.number = (alike(all.len()) > 1).then(|| alike(index + 1) as u8);
                ships.push(ship);
            }
        }
        let rebels_are_cheaper = squads.rebel.points() < squads.imperial.points();
        Self {
            level,
            asteroids,
            initiative: if rebels_are_cheaper {
                Side::Rebel
            } else {
                Side::Imperial
            },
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
