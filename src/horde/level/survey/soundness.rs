//! Floors, walkways, ladders and slopes that cannot work as they look.

use crate::horde::terrain::limits::PLATEAU_HEIGHT;
use crate::horde::terrain::{Deck, Kind, LADDER_REACH, Panel, SEAM, Terrain};
use crate::table::{Vector, shapes};

/// Heights this close are level.
const LEVEL: f32 = 0.55;
/// A walkway that ends this near a floor was meant to reach it.
const NEAR_MISS: f32 = 1.0;
/// A wall this near a floor or another wall stands on it.
const FOOTING: f32 = 0.5;

/// The first fault in a piece, as the rest of a sentence about it.
pub fn fault(terrain: &Terrain, index: usize) -> Option<String> {
    let site = Site { terrain, index };
    let of_its_kind = match terrain.pieces()[index].kind {
        Kind::Walkway => site.obstruction().or_else(|| site.loose_end()),
        Kind::Hill => site.sheer_side(),
        Kind::Ruin => site.overhang().or_else(|| site.floating_wall()),
        _ => None,
    };
    of_its_kind.or_else(|| site.stray_ladder())
}

#[derive(Clone, Copy)]
struct Site<'a> {
    terrain: &'a Terrain,
    index: usize,
}

impl<'a> Site<'a> {
    fn decks(self) -> impl Iterator<Item = &'a Deck> {
        let decks = self.terrain.decks().iter();
        decks.filter(move |deck| deck.piece == self.index && !deck.is_roof)
    }

    /// Impassable terrain keeps a base out on every floor, however low it is.
    fn obstruction(self) -> Option<String> {
        let deck = self.decks().next()?;
        let solid = (self.terrain.impassable_near(deck.min, deck.max)).find(|solid| {
            let middle = deck.outline.iter().sum::<Vector>() / deck.outline.len() as f32;
            let inner = deck
                .outline
                .iter()
                .map(|at| at.move_towards(middle, FOOTING));
            shapes::meet(&Vec::from_iter(inner), &solid.outline)
        })?;
        let solid = solid.kind.name();
        Some(format!(
            "crosses a {solid}, which no base can pass on any floor"
        ))
    }

    fn loose_end(self) -> Option<String> {
        let deck = self.decks().next()?;
        let is_level = |height: f32| (height - deck.height).abs() <= LEVEL;
        let near = (self.terrain).decks_near(deck.min - NEAR_MISS, deck.max + NEAR_MISS);
        let floors = near
            .filter(|other| other.piece != self.index && !other.is_roof && is_level(other.height))
            .map(|other| (other.piece, &other.outline));
        let heights = self.terrain.features().iter();
        let ground = heights
            .filter(|step| step.is_raised() && is_level(step.height))
            .map(|step| (step.piece, &step.outline));
        let gaps = floors.chain(ground);
        let gaps =
            Vec::from_iter(gaps.map(|(piece, rim)| (piece, shapes::gap(&deck.outline, rim))));
        let is_joined = |piece: usize| gaps.iter().any(|gap| gap.0 == piece && gap.1 <= SEAM);
        let is_missed =
            |&&(piece, gap): &&(usize, f32)| gap > SEAM && gap <= NEAR_MISS && !is_joined(piece);
        if let Some(&(piece, gap)) = gaps.iter().find(is_missed) {
            let other = self.terrain.pieces()[piece].kind.name();
            return Some(format!("stops {gap:.1}\" short of the {other} beside it"));
        }
        let has_ladder = !self.terrain.pieces()[self.index].ladders.is_empty();
        (!has_ladder && !gaps.iter().any(|gap| is_joined(gap.0))).then(|| {
            let height = shapes::tidy(deck.height);
            format!("joins nothing: no floor {height}\" up touches it, and it has no ladder")
        })
    }

    /// A hill that bends round its own middle cannot be cut into steps.
    fn sheer_side(self) -> Option<String> {
        let mut steps = self.terrain.features().iter();
        let lowest = steps.find(|step| step.piece == self.index && step.is_raised())?;
        (lowest.height > *PLATEAU_HEIGHT.end()).then(|| {
            let height = lowest.height;
            format!(
                "is too crooked for slopes, so it is one step of {height}\" that nobody can climb"
            )
        })
    }

    /// A building stands on the ground at its centre, so part of it would be in the air or buried.
    fn overhang(self) -> Option<String> {
        let piece = &self.terrain.pieces()[self.index];
        let foot = self.terrain.ground_height(piece.centre());
        let corners = piece.outline().into_iter();
        let drops = corners.map(|at| at.move_towards(piece.centre(), FOOTING));
        let drop = drops.map(|at| (self.terrain.ground_height(at) - foot).abs());
        let drop = shapes::tidy(drop.fold(0.0, f32::max));
        (drop > 1.5 && (piece.is_built() || piece.floors > 1)).then(|| {
            format!("stands across a drop of {drop}\", so part of it is buried or in the air")
        })
    }

    fn floating_wall(self) -> Option<String> {
        let all = self.terrain.panels().iter();
        let walls = Vec::from_iter(all.filter(|wall| wall.piece == self.index));
        let is_held = |wall: &Panel| {
            let line = [wall.from, wall.to];
            let is_near = |outline: &[Vector]| shapes::gap(&line, outline) <= FOOTING;
            let mut floors = self.decks().filter(|deck| deck.floor == wall.floor);
            let mut below = walls
                .iter()
                .filter(|other| other.floor < wall.floor && other.top >= wall.foot - LEVEL);
            floors.any(|deck| is_near(&deck.outline))
                || below.any(|other| is_near(&[other.from, other.to]))
        };
        let floats = walls.iter().any(|wall| wall.floor > 0 && !is_held(wall));
        floats.then(|| "has an upper wall with no floor or wall under it".into())
    }

    fn stray_ladder(self) -> Option<String> {
        let piece = &self.terrain.pieces()[self.index];
        let leads_up = |at: Vector| match piece.kind {
            Kind::Plateau => shapes::edges(&piece.outline())
                .any(|edge| shapes::distance_to_segment(edge, at) <= 2.0 * LADDER_REACH),
            _ => self
                .decks()
                .any(|deck| shapes::distance_to(&deck.outline, at) <= LADDER_REACH),
        };
        let strays = piece.ladders.iter().any(|&at| !leads_up(piece.place(at)));
        strays.then(|| "has a ladder that leads up to nothing".into())
    }
}
