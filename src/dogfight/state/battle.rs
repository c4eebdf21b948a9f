//! Everything that lies open on the table.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attack, Bomb, BySide, Call, Level, Ship, ShipId, ShipIds, Shot, Side, Whereabouts};
use crate::dogfight::cards::dice::Pool;
use crate::dogfight::cards::squad::MAX_SHIPS;
use crate::dogfight::cards::{
    Ability, Card, DamageCard, DeckKind, Faction, Fitting, Loadout, ObstacleToken, PilotCard, Rule,
    Squad,
};
use crate::dogfight::geometry::{Asteroid, Base, Pose, Size};
use crate::mission::Progress;
use crate::table::{Vector, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// Dice that have been rolled outside an attack, and have yet to take effect.
    #[serde(default)]
    pub roll: Option<Pool>,
    #[serde(default)]
    pub call: Option<(Card, Call)>,
    /// The obstacles that the players have yet to place.
    #[serde(default)]
    pub unplaced: Vec<ObstacleToken>,
    /// Each side's damage deck. Without them, both draw from one copy of the first.
    #[serde(default)]
    pub decks: Option<BySide<DeckKind>>,
    /// How the level's mission has gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub progress: Progress,
}

impl Battle {
    pub fn new(level: Arc<Level>, squads: BySide<&Squad>, asteroids: Arc<[Asteroid]>) -> Self {
        let factions = BySide::from_fn(|side| squads[side].faction);
        let mut ships: Vec<Ship> = Vec::new();
        for side in Side::BOTH {
            let (low, high) = level.zone(side);
            let pose = Pose::new(low.midpoint(high), side.forward());
            let first = ships.len();
            let seated = squads[side].ships.iter().take(MAX_SHIPS);
            for loadout in seated
                .clone()
                .cloned()
                .chain(seated.flat_map(carried).take(1))
            {
                let mut ship = Ship::new(ShipId(ships.len() as u8), side, &loadout, pose);
                ship.repainted = Some(factions.colours(side)).filter(|&to| to != factions[side]);
                ships.push(ship);
            }
            if squads[side].ships == level.squad(side).ships {
                let entries = level.file().ships(side).iter();
                (entries.zip(&mut ships[first..])).for_each(|(entry, ship)| entry.mark(ship));
            }
            fit_out(&mut ships[first..]);
        }
        for recruit in level.recruits() {
            let id = ShipId(ships.len() as u8);
            let mut ship = Ship::new(id, recruit.side, &recruit.loadout, recruit.base.pose);
            ship.repainted =
                Some(factions.colours(ship.side)).filter(|&to| to != ship.pilot.faction);
            ship.unit = Some(recruit.unit as u8);
            ship.whereabouts = if recruit.is_reserve {
                Whereabouts::Reserve
            } else {
                Whereabouts::Flying
            };
            recruit.entry.mark(&mut ship);
            fit_out(std::slice::from_mut(&mut ship));
            ships.push(ship);
        }
        for index in 0..ships.len() {
            let name: &str = ships[index].plain_short_name();
            let alike = |ships: &[Ship]| {
                ships
                    .iter()
                    .filter(|ship| ship.plain_short_name() == name)
                    .count()
            };
            ships[index].number = (alike(&ships) > 1).then(|| alike(&ships[..=index]) as u8);
        }
        // The cheaper squad has the initiative. A tie goes to the Empire, or else to the north.
        let claim = |side| (squads[side].points(), factions[side] != Faction::Imperial);
        let has_decks = Side::BOTH.iter().any(|&side| squads[side].deck.is_some());
        let mut battle = Self {
            level,
            asteroids,
            initiative: std::cmp::min_by_key(Side::North, Side::South, |&side| claim(side)),
            round: 0,
            phase: Phase::Deployment,
            ships,
            bombs: Vec::new(),
            attack: None,
            roll: None,
            call: None,
            unplaced: Vec::new(),
            progress: Progress::default(),
            decks: has_decks.then(|| BySide::from_fn(|side| squads[side].deck.unwrap_or_default())),
        };
        battle.share_abilities();
        battle
    }

    /// Gives each ship the pilot abilities that its friends now share.
    pub fn share_abilities(&mut self) {
        for index in 0..self.ships.len() {
            let ship = &self.ships[index];
            if ship.has(Rule::TakesAbilities) {
                let shares = |other: &&Ship| {
                    other.side == ship.side
                        && other.id != ship.id
                        && other.has_come()
                        && other.has(Rule::SharesAbility)
                };
                let shared = self
                    .ships
                    .iter()
                    .filter(shares)
                    .map(|other| other.pilot)
                    .collect();
                self.ships[index].set_shared(shared);
            }
        }
    }

    pub fn deck_of(&self, side: Side) -> DeckKind {
        self.decks.map_or(DeckKind::Core, |decks| decks[side])
    }

    /// How many copies of a card a side's deck may hold, as far as the table shows.
    pub fn copies_left(&self, card: DamageCard, side: Side) -> usize {
        let sharing = self
            .ships
            .iter()
            .filter(|ship| self.decks.is_none() || ship.side == side);
        let seen = sharing
            .flat_map(Ship::faceup)
            .filter(|&other| other == card)
            .count();
        card.copies_in(self.deck_of(side)).saturating_sub(seen)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ShipId> + use<> {
        (0..self.ships.len() as u8).map(ShipId)
    }

    /// The side that places the next obstacle.
    pub fn placer(&self) -> Side {
        if self.asteroids.len().is_multiple_of(2) {
            self.initiative
        } else {
            self.initiative.other()
        }
    }

    /// What a side has scored: the enemy's ships that are lost, and half of a large one that has
    /// lost half its hull and shields. Destroying every ship scores the level's whole limit.
    pub fn score(&self, side: Side) -> u32 {
        let enemies = self.ships.iter().filter(|ship| ship.side != side);
        let worth = |ship: &Ship| match ship.is_alive() {
            false => ship.cost,
            true if ship.size() == Size::Large && 2 * ship.health() <= ship.full_health() => {
                ship.cost / 2
            }
            true => 0,
        };
        match enemies.clone().any(Ship::is_alive) {
            true => enemies.map(worth).sum(),
            false => self.level.file().points,
        }
    }

    pub fn board(&self) -> Vector {
        self.level.board()
    }

    pub fn factions(&self) -> BySide<Faction> {
        BySide::from_fn(|side| {
            let first = self
                .ships
                .iter()
                .find(|ship| ship.side == side && !ship.pilot.ship.is_thing());
            first.map_or(side.default_faction(), |ship| ship.pilot.faction)
        })
    }

    /// The attack that is being rolled, as it was measured.
    pub fn shot(&self) -> Option<Shot> {
        self.attack.as_ref().map(|attack| attack.shot)
    }

    /// Whether a ship's attack of this round has yet to be declared.
    pub fn is_to_fire(&self, ship: &Ship) -> bool {
        !ship.round.fought && self.shot().is_none_or(|shot| shot.attacker != ship.id)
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
        self.asteroids
            .iter()
            .any(|rock| !rock.is_debris && rock.is_under(base))
    }

    pub fn is_on_obstacle(&self, base: &Base) -> bool {
        self.asteroids.iter().any(|rock| rock.is_under(base))
    }

    /// The hull and shields that a side has left.
    pub fn strength(&self, side: Side) -> u32 {
        let alive = self
            .ships
            .iter()
            .filter(|ship| ship.side == side && ship.has_come());
        alive.map(|ship| u32::from(ship.health())).sum()
    }

    /// The ships that a side sets a dial for.
    pub fn dialled(&self, side: Side) -> impl Iterator<Item = &Ship> {
        self.flying()
            .filter(move |ship| ship.side == side && !ship.is_ionised() && !ship.is_fixed())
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
                Phase::Activation if ship.is_in_play() && !ship.round.moved => {
                    self.moving_rank(ship)
                }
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

/// The ship that one of its cards brings along.
fn carried(ship: &Loadout) -> Option<Loadout> {
    ship.fittings().find_map(|(_, fitting)| match fitting {
        Fitting::Carries(pilot) => PilotCard::find(pilot, "").ok().map(Loadout::new),
        _ => None,
    })
}

/// Docks a squad's carried ships, and hands out the tokens that its cards start with.
fn fit_out(ships: &mut [Ship]) {
    for index in 0..ships.len() {
        for (_, fitting) in ships[index].loadout().fittings() {
            let is_meant = |ship: &Ship| match fitting {
                Fitting::Docks(title) => ship.upgrades().iter().any(|card| card.id == *title),
                Fitting::Carries(pilot) => ship.pilot.id == *pilot,
                _ => false,
            };
            if let Some(docked) = ships
                .iter()
                .position(is_meant)
                .filter(|&docked| docked != index)
            {
                ships[docked].whereabouts = Whereabouts::Docked;
                ships[index].carries = Some(ships[docked].id);
                // The last of a carrier's points is scored with the ship that escapes from it.
                if ships[docked].pilot.carried {
                    (ships[docked].cost, ships[index].cost) =
                        (1, ships[index].cost.saturating_sub(1));
                }
            }
        }
        for (card, ability) in ships[index].abilities().to_vec() {
            match ability {
                Ability::Stock(count, slots) => {
                    (0..*count).for_each(|_| ships[index].stock_up(slots, card))
                }
                Ability::StockSquad(slot) => ships
                    .iter_mut()
                    .for_each(|ship| ship.stock_up(&[*slot], card)),
                _ => {}
            }
        }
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
