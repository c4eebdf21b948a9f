//! The going: what a model stands in, and what a move passes through.

use parry2d::shape::Segment;

use super::{Feature, Kind, Spot, Terrain};
use crate::table::{Vector, shapes};

/// A base this near to a ladder is at it.
pub const LADDER_REACH: f32 = 1.0;

impl Terrain {
    fn ground_near(&self, from: Vector, to: Vector) -> impl Iterator<Item = &Feature> {
        self.near(&self.indexes.ground, from.min(to), from.max(to))
    }

    /// The ruins, area terrain and other ground that a straight move on one floor starts in or
    /// enters. Upstairs, those are only the pieces whose floors it is on.
    fn trodden(&self, from: Vector, to: Vector, floor: u8) -> impl Iterator<Item = &Feature> {
        self.ground_near(from, to).filter(move |feature| {
            let is_entered = if from == to {
                feature.contains(from)
            } else {
                feature.is_crossed(from, to)
            };
            is_entered
                && match floor {
                    0 => !self.is_paved(feature, from, to),
                    _ => feature.floors > floor,
                }
        })
    }

    /// Whether roads carry all of a line that lies in a feature.
    fn is_paved(&self, feature: &Feature, from: Vector, to: Vector) -> bool {
        let roads = || {
            self.ground_near(from, to)
                .filter(|road| road.kind == Kind::Road)
        };
        let yields = feature.is_area() || matches!(feature.kind, Kind::Water | Kind::Hazard);
        if !yields || feature.kind == Kind::Road || roads().next().is_none() {
            return false;
        }
        let edges = roads()
            .chain([feature])
            .flat_map(|part| shapes::edges(&part.outline));
        shapes::stretches(from, to, edges)
            .map(|(start, end)| from.lerp(to, start.midpoint(end)))
            .all(|at| !feature.contains(at) || roads().any(|road| road.contains(at)))
    }

    /// The ruins, area terrain and other ground that a spot is in.
    pub fn underfoot(&self, spot: Spot) -> impl Iterator<Item = &Feature> {
        self.trodden(spot.at, spot.at, spot.floor)
    }

    pub fn in_ruin(&self, spot: Spot) -> bool {
        self.underfoot(spot).any(Feature::is_ruin)
    }

    pub fn in_area(&self, spot: Spot) -> bool {
        self.underfoot(spot).any(Feature::is_area)
    }

    /// The best cover save for standing here, whoever is shooting.
    pub fn cover_at(&self, spot: Spot) -> Option<u8> {
        self.underfoot(spot).filter_map(Feature::save_inside).min()
    }

    /// The pieces that make one leg of a move difficult: by their ground, their walls or their
    /// cliffs, or because it climbs them. A piece may be given more than once.
    pub fn hindrances(&self, from: Spot, to: Spot) -> impl Iterator<Item = usize> {
        let line = Segment::new(from.at, to.at);
        let is_cliff = move |feature: &&Feature| {
            feature.kind == Kind::Plateau
                && from.floor == 0
                && shapes::edges(&feature.outline).any(|edge| shapes::segments_meet(&edge, &line))
        };
        let rough = self
            .trodden(from.at, to.at, from.floor)
            .filter(|feature| feature.difficult);
        let cliffs = self
            .near(&self.indexes.raised, from.at.min(to.at), from.at.max(to.at))
            .filter(is_cliff);
        let walls = self
            .panels_near(from.at.min(to.at), from.at.max(to.at))
            .filter(move |panel| panel.floor == from.floor && panel.is_scaled(from.at, to.at));
        let upper = if from.floor > to.floor { from } else { to };
        let climbed = (from.floor != to.floor)
            .then(|| self.deck_at(upper))
            .flatten();
        (rough.chain(cliffs).map(|feature| feature.piece))
            .chain(walls.map(|panel| panel.piece))
            .chain(climbed.map(|deck| deck.piece))
    }

    pub fn is_difficult_at(&self, spot: Spot) -> bool {
        self.underfoot(spot).any(|feature| feature.difficult)
    }

    /// Whether one leg of a move starts in or enters difficult terrain.
    pub fn crosses_difficult(&self, from: Spot, to: Spot) -> bool {
        self.hindrances(from, to).next().is_some()
    }

    /// The dangerous pieces that a path starts in or enters. A piece may be given more than once.
    pub fn dangers(&self, path: &[Spot]) -> impl Iterator<Item = usize> {
        let legs = path.windows(2);
        let trodden = legs.flat_map(|leg| self.trodden(leg[0].at, leg[1].at, leg[1].floor));
        trodden
            .filter(|feature| feature.dangerous)
            .map(|feature| feature.piece)
    }

    pub fn has_dangers(&self) -> bool {
        self.features.iter().any(|feature| feature.dangerous)
    }

    /// The pieces that have a ladder at a base.
    pub fn ladders_at(&self, at: Vector, radius: f32) -> impl Iterator<Item = usize> {
        let ladders = self.ladders.iter();
        let near = ladders.filter(move |(_, ladder)| ladder.distance(at) <= radius + LADDER_REACH);
        near.map(|&(piece, _)| piece)
    }
}
