//! Making the parts of a mission, for either game: each with a free name, in a sensible place.

mod ideas;
mod stock;
#[cfg(test)]
mod tests;

pub use ideas::Idea;
pub use stock::{Figure, Part, Stock};

use super::LevelFile;
use crate::mission::{
    Join, MOST_ENTRIES, Marker, Mission, Noun, Orders, Place, Team, Unit, Zone, free_name,
    is_same_name,
};
use crate::table::shapes::{self, tidy};
use crate::table::{Area, Edge, Vector};

/// What a unit is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The player's, and able to move.
    Traveller,
    /// The player's, to keep alive.
    Ward,
    Target,
    /// One that an event brings on. It may be of either side, and a new one is the enemy's.
    Reinforcement,
    /// One that supply buys.
    Relief,
}

impl Role {
    pub fn team(self) -> Team {
        match self {
            Self::Traveller | Self::Ward | Self::Relief => Team::Player,
            Self::Target | Self::Reinforcement => Team::Enemy,
        }
    }
}

pub struct Drafter<'a> {
    pub mission: &'a mut Mission,
    pub stock: &'a Stock,
}

impl<'a> Drafter<'a> {
    pub fn new(mission: &'a mut Mission, stock: &'a Stock) -> Self {
        Self { mission, stock }
    }

    /// Makes one more, and gives its name.
    pub fn add(&mut self, noun: Noun) -> String {
        match noun {
            Noun::Objective => self.add_objective(Idea::Reach),
            Noun::Zone => self.add_zone("Zone", 0.6, 4.0),
            Noun::Marker => self.add_markers("Marker", &[(0.6, 0.0)]),
            Noun::Unit => {
                let what: &str = self.stock.usual(Role::Reinforcement).1;
                let mut unit: Unit = self.unit("Patrol", Team::Enemy, what);
                self.put_down(&mut unit);
                self.enlist(unit)
            }
        }
    }

    /// The name of the first, which is made if there is none.
    pub fn any(&mut self, noun: Noun) -> String {
        let first: Option<String> = self.mission.names(noun).first().map(|&it| it.to_owned());
        first.unwrap_or_else(|| self.add(noun))
    }

    /// One that can be kept secret or dropped without leaving the mission empty.
    pub fn later_objective(&mut self) -> String {
        match &self.mission.objectives[..] {
            [_, .., last] => last.name.clone(),
            _ => {
                let name: String = self.add(Noun::Objective);
                (self.mission.objectives.iter_mut().skip(1)).for_each(|it| it.join = Join::Then);
                name
            }
        }
    }

    /// The names of those that could play a role: the mission's units, then the level's own.
    pub fn fit_for(&self, role: Role) -> Vec<String> {
        let units = self.mission.units.iter().filter(|unit| match role {
            Role::Reinforcement => true,
            Role::Traveller => unit.side == Team::Player && self.stock.moves(unit),
            _ => unit.side == role.team(),
        });
        let is_called: bool = matches!(role, Role::Reinforcement | Role::Relief);
        let own = (self.stock.own.iter()).filter(|(_, team)| !is_called && *team == role.team());
        let names = units.map(|it| &it.name).chain(own.map(|(name, _)| name));
        names.cloned().collect()
    }

    /// A unit that comes by an edge and that nothing brings on yet, which is made if need be.
    pub fn reserve(&mut self, role: Role) -> String {
        let is_spare = |unit: &&Unit| {
            unit.side == role.team()
                && matches!(unit.place, Place::Edge(_))
                && !self.mission.is_reserve(unit)
        };
        let spare: Option<String> =
            (self.mission.units.iter().find(is_spare)).map(|it| it.name.clone());
        spare.unwrap_or_else(|| self.add_unit(role))
    }

    pub fn add_unit(&mut self, role: Role) -> String {
        let (name, what): (&str, &str) = self.stock.usual(role);
        let mut unit: Unit = self.unit(name, role.team(), what);
        match role {
            Role::Ward if self.stock.is_horde => self.stand(&mut unit, 0.3),
            Role::Traveller | Role::Ward => self.stand(&mut unit, 0.0),
            Role::Target => self.stand(&mut unit, 0.85),
            Role::Reinforcement | Role::Relief => {}
        }
        self.enlist(unit)
    }

    /// Stands a unit on the board, on its own side's half.
    pub fn put_down(&self, unit: &mut Unit) {
        self.stand(unit, [0.2, 0.8][unit.side as usize]);
    }

    /// It comes by its side's edge.
    fn unit(&self, name: &str, side: Team, what: &str) -> Unit {
        let ahead: Edge = self.stock.ahead;
        Unit {
            name: self.unused(Noun::Unit, name),
            side,
            what: what.into(),
            place: Place::Edge([ahead.clockwise().clockwise(), ahead][side as usize]),
            facing: 0.0,
            floor: 0,
            orders: Orders::Free,
        }
    }

    fn stand(&self, unit: &mut Unit, share: f32) {
        unit.facing = self.stock.heading(unit);
        unit.place = Place::At(vec![(0.0, 0.0)]);
        let at: Vector = self.room(self.stock.along(share, 0.0), self.stock.radius(unit));
        unit.place = Place::At(vec![at.into()]);
    }

    fn enlist(&mut self, unit: Unit) -> String {
        let name: String = unit.name.clone();
        append(&mut self.mission.units, unit);
        name
    }

    /// So far along the way from the player's end, with a radius in paces.
    fn add_zone(&mut self, name: &str, share: f32, radius: f32) -> String {
        let (name, radius) = (self.unused(Noun::Zone, name), radius * self.stock.pace);
        let is_apart = |at: &Vector| {
            (self.mission.zones.iter()).all(|it| it.shape.distance(*at) > radius / 2.0)
        };
        let sides = [0.0, 10.0, -10.0].map(|aside| self.stock.along(share, aside));
        let wanted: Vector = sides.into_iter().find(is_apart).unwrap_or(sides[0]);
        let at: (f32, f32) = self.room(wanted, radius / 2.0).into();
        let zone = Zone {
            name: name.clone(),
            shape: Area::Circle { at, radius },
        };
        append(&mut self.mission.zones, zone);
        name
    }

    /// Each is so far along the way, and so many paces aside.
    fn add_markers(&mut self, name: &str, places: &[(f32, f32)]) -> String {
        let name: String = self.unused(Noun::Marker, name);
        for &(share, aside) in places {
            let at: Vector = self.room(self.stock.along(share, aside), 1.5 * self.stock.pace);
            let marker = Marker {
                name: name.clone(),
                at: at.into(),
            };
            append(&mut self.mission.markers, marker);
        }
        name
    }

    /// A marker's copy counts with it. Any other has a name of its own.
    pub fn duplicate(&mut self, noun: Noun, index: usize) {
        let stem: &str = self.mission.names(noun)[index].trim_end_matches(char::is_numeric);
        let name: String = self.unused(noun, stem.trim_end());
        let (start, pace): (Vector, f32) = (self.centre(noun, index), self.stock.pace);
        let radius: f32 = match noun {
            Noun::Unit => self.stock.radius(&self.mission.units[index]),
            _ => pace,
        };
        let beside: Vector = self.room(start + Vector::X * (2.0 * radius + pace), radius);
        let (copy, mission) = (self.mission.names(noun).len(), &mut *self.mission);
        match noun {
            Noun::Zone => mission.zones.push(Zone {
                name,
                ..mission.zones[index]
            }),
            Noun::Marker => mission.markers.push(mission.markers[index].clone()),
            Noun::Unit => mission.units.push(Unit {
                name,
                ..mission.units[index].clone()
            }),
            Noun::Objective => return,
        }
        self.shift(noun, copy, beside - start);
    }

    /// A zone's middle, a marker's place, or that of a unit's first model.
    pub fn centre(&self, noun: Noun, index: usize) -> Vector {
        match noun {
            Noun::Zone => self.mission.zones[index].shape.centre(),
            Noun::Marker => self.mission.markers[index].at.into(),
            Noun::Unit => self.stock.anchor(&self.mission.units[index]),
            Noun::Objective => Vector::ZERO,
        }
    }

    pub fn shift(&mut self, noun: Noun, index: usize, by: Vector) {
        let shift = |at: &mut (f32, f32)| *at = (Vector::from(*at) + by).map(tidy).into();
        match noun {
            Noun::Zone => {
                let shape: &mut Area = &mut self.mission.zones[index].shape;
                let (Area::Circle { at, .. } | Area::Rectangle { at, .. }) = shape;
                shift(at);
            }
            Noun::Marker => shift(&mut self.mission.markers[index].at),
            Noun::Unit => match &mut self.mission.units[index].place {
                Place::At(points) => points.iter_mut().for_each(shift),
                Place::Edge(_) => {}
            },
            Noun::Objective => {}
        }
    }

    fn unused(&self, noun: Noun, stem: &str) -> String {
        let mut taken: Vec<&str> = self.mission.names(noun);
        taken.extend(self.stock.own.iter().map(|(name, _)| name.as_str()));
        free_name(stem, &taken)
    }

    /// The nearest place that leaves so much room from the terrain, the edges, units and markers.
    fn room(&self, wanted: Vector, radius: f32) -> Vector {
        const RINGS: u8 = 24;
        let (stock, pace): (&Stock, f32) = (self.stock, self.stock.pace);
        let taken: Vec<(Vector, f32)> = stock.taken(self.mission);
        let is_free = |at: &Vector| {
            (at.abs() + radius).cmple(stock.board / 2.0).all()
                && (taken.iter()).all(|(other, own)| other.distance(*at) > own + radius + pace)
                && (stock.obstacles.iter()).all(|it| shapes::distance_to(it, *at) > radius)
        };
        let snapped = |at: Vector| ((at * 2.0 / pace).round() * pace / 2.0).map(tidy) + 0.0;
        let mut places = stock::rings(RINGS).map(|step| snapped(wanted + step * pace));
        places.find(is_free).unwrap_or(snapped(wanted))
    }
}

/// A full list stays as it is, and what refers to the new name is then listed as a problem.
fn append<T>(list: &mut Vec<T>, entry: T) {
    if list.len() < MOST_ENTRIES {
        list.push(entry);
    }
}

/// When one of a level's own squads or pilots takes a new name, the mission follows it.
pub fn follow_names(before: &LevelFile, after: &mut LevelFile) {
    if after.mission().is_none() {
        return;
    }
    let (old, new) = (stock::own(before), stock::own(after));
    let has = |all: &[(String, Team)], name: &str| all.iter().any(|it| is_same_name(&it.0, name));
    let pairs = old.iter().zip(&new).filter(|_| old.len() == new.len());
    for ((was, _), (is, _)) in pairs.filter(|(was, _)| !has(&new, &was.0)) {
        if let Some(mission) = after.mission_mut() {
            mission.redirect(Noun::Unit, was, is);
        }
    }
}

/// Takes away the unlocked pieces that lie on a mission's units, markers or the middles of its zones.
pub fn clear_ground(file: &mut LevelFile) {
    let Some(mission) = file.mission() else {
        return;
    };
    let stock = Stock::of(file);
    let mut wanted: Vec<(Vector, f32)> = stock.taken(mission);
    wanted.extend((mission.zones.iter()).map(|it| (it.shape.centre(), 2.0 * stock.pace)));
    let is_clear = |outline: &[Vector]| {
        (wanted.iter()).all(|&(at, radius)| shapes::distance_to(outline, at) > radius)
    };
    match file {
        LevelFile::Horde(file) => (file.terrain)
            .retain(|it| it.locked || !stock::is_obstacle(it) || is_clear(&it.outline())),
        LevelFile::Dogfight(file) => {
            (file.asteroids).retain(|it| it.locked || is_clear(&it.corners()))
        }
    }
}
