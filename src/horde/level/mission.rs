//! What a level's mission makes of its waves, and where it puts its units.

use super::{Level, LevelFile, Muster};
use crate::horde::army::ProfileId;
use crate::horde::formation::{Base, COHERENCY, Crowd, Stride, coherent};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::{Edge, Spot};
use crate::mission::{Mission, Place, Team, Unit};
use crate::table::{Vector, shapes};

/// How far from its last point a unit may gather.
const SPREAD: f32 = 10.0;
/// How far onto the board a unit comes over an edge.
const ENTRY: f32 = 6.0;

impl From<Team> for Side {
    fn from(team: Team) -> Self {
        Self::BOTH[team as usize]
    }
}

pub(super) fn of_team<'a>(
    file: &'a LevelFile,
    cast: &'a [Muster],
    team: Team,
) -> impl Iterator<Item = &'a Muster> {
    let units = file.mission.iter().flat_map(|mission| &mission.units);
    (units.zip(cast)).filter_map(move |(unit, muster)| (unit.side == team).then_some(muster))
}

impl Level {
    pub fn mission(&self) -> Option<&Mission> {
        self.file.mission.as_ref()
    }

    /// The mission's units, in the order of `cast`.
    pub fn mission_units(&self) -> &[Unit] {
        self.mission().map_or(&[], |mission| &mission.units)
    }

    /// The force's squads, and then the mission's units.
    pub fn muster(&self, number: u16) -> Option<&Muster> {
        self.force.iter().chain(&self.cast).nth(number.into())
    }

    /// What a round's wave is worth before it is scaled to the force.
    pub fn plain_worth(&self, round: u32) -> u32 {
        match self.mission() {
            Some(mission) if self.waves.is_empty() || round > mission.rounds => 0,
            Some(mission) => (mission.wave(round))
                .and_then(|wave| wave.worth)
                .unwrap_or(round),
            None => round,
        }
    }

    /// The edges that a round's wave comes by, clockwise from north.
    pub fn edges_in(&self, round: u32) -> Vec<Edge> {
        match self.mission().and_then(|mission| mission.wave(round)) {
            Some(wave) if !wave.edges.is_empty() => {
                Vec::from_iter(Edge::ALL.into_iter().filter(|it| wave.edges.contains(it)))
            }
            _ => self.edges.clone(),
        }
    }

    /// Bases for one of the mission's units, with ids that no model has.
    fn bases_of(&self, index: usize) -> Vec<Base> {
        let unit: &Unit = &self.mission_units()[index];
        let heading: f32 = self.facing_of(index);
        let base = |(number, &profile): (u32, &ProfileId)| Base {
            id: ModelId(u32::MAX - number),
            unit: UnitId(u32::MAX - index as u32),
            side: unit.side.into(),
            spot: Spot::default(),
            radius: self.catalogue[profile].radius(),
            ahead: shapes::toward(heading) * self.catalogue[profile].half_length(),
            is_grounded: self.catalogue[profile].is_grounded(),
        };
        (0..).zip(&self.cast[index].models).map(base).collect()
    }

    pub fn facing_of(&self, index: usize) -> f32 {
        let unit: &Unit = &self.mission_units()[index];
        match unit.place {
            Place::At(_) => unit.facing.rem_euclid(360.0),
            Place::Edge(edge) => shapes::heading_of(edge.inward()),
        }
    }

    /// The middle of a unit's edge, or its first point.
    pub fn point_of(&self, unit: &Unit) -> Vector {
        match &unit.place {
            Place::At(points) => points.first().map_or(Vector::ZERO, |&at| at.into()),
            Place::Edge(edge) => edge.point(self.terrain.size(), 0.0, 0.0),
        }
    }

    /// Where a unit's models stand as the mission asks, or why they cannot.
    pub fn stand(&self, crowd: &Crowd, index: usize) -> Result<Vec<Base>, String> {
        let (unit, mut bases) = (&self.mission_units()[index], self.bases_of(index));
        let Place::At(points) = &unit.place else {
            let strides = self
                .way_on(crowd, index)
                .ok_or("its edge has no room for it")?;
            let ends = bases.iter().zip(strides);
            return Ok(ends.map(|(base, way)| base.moved_to(way.end())).collect());
        };
        if points.len() > bases.len() {
            return Err(format!(
                "it has {} points for {} models",
                points.len(),
                bases.len()
            ));
        }
        let rest: Vec<Base> = bases.split_off(points.len());
        for (base, &at) in bases.iter_mut().zip(points) {
            base.spot = Spot::new(at.into(), unit.floor);
        }
        let last: Vector = bases.last().ok_or("it needs a point")?.spot.at;
        let is_apart = |base: &Base| !bases.iter().any(|mate| mate.crowds(base, COHERENCY / 8.0));
        let gathered: Vec<Base> = crowd.arrange(&rest, last, SPREAD, &[unit.floor], is_apart);
        let is_short: bool = gathered.len() < rest.len();
        bases.extend(gathered);
        match crowd.check_placing(&bases) {
            Err(obstruction) => Err(obstruction.to_string()),
            Ok(()) if is_short => Err("there is no room round its last point".into()),
            Ok(()) if !coherent(&bases) => Err("it would be out of coherency".into()),
            Ok(()) => Ok(bases),
        }
    }

    /// Each model's move on, as near to the unit's place as there is room.
    pub fn way_on(&self, crowd: &Crowd, index: usize) -> Option<Vec<Stride>> {
        let (unit, bases) = (&self.mission_units()[index], self.bases_of(index));
        let Place::Edge(edge) = unit.place else {
            let nearby = || {
                crowd.arrange(
                    &bases,
                    self.point_of(unit),
                    2.0 * SPREAD,
                    &[unit.floor, 0],
                    |_| true,
                )
            };
            let placed: Vec<Base> = self.stand(crowd, index).unwrap_or_else(|_| nearby());
            let strides = placed
                .iter()
                .map(|base| Stride::placing(base.id, base.spot));
            return (placed.len() == bases.len()).then(|| strides.collect());
        };
        let board: Vector = self.terrain.size();
        let steps: u8 = (edge.length(board) / 2.0 / ENTRY) as u8;
        let mut offsets = (0..=steps)
            .flat_map(|step| [1.0, -1.0].map(|way| way * ENTRY * f32::from(step)))
            .skip(1);
        offsets.find_map(|offset| {
            crowd.enter(&bases, edge, edge.point(board, offset, ENTRY / 2.0), ENTRY)
        })
    }
}
