//! Which floors there are to stand on. A base is on a floor when its centre is.

use super::{Deck, Spot, Terrain};
use crate::table::{Vector, shapes};

/// A gap this narrow between two floors, such as a walkway's end and a ruin, is stepped over.
pub const SEAM: f32 = 0.1;

impl Terrain {
    /// The upper floors and roofs over a point.
    pub fn decks_over(&self, at: Vector) -> impl Iterator<Item = &Deck> {
        self.decks_near(at, at)
            .filter(move |deck| deck.contains(at))
    }

    /// The decks of one upper floor whose bounding boxes meet this box.
    pub(super) fn floor_near(
        &self,
        floor: u8,
        min: Vector,
        max: Vector,
    ) -> impl Iterator<Item = &Deck> {
        self.decks_near(min, max)
            .filter(move |deck| deck.floor == floor && !deck.is_roof)
    }

    /// The deck that holds a spot on an upper floor.
    pub fn deck_at(&self, spot: Spot) -> Option<&Deck> {
        self.floor_near(spot.floor, spot.at, spot.at)
            .find(|deck| deck.contains(spot.at))
    }

    pub fn has_floor(&self, spot: Spot) -> bool {
        spot.floor == 0 || self.deck_at(spot).is_some()
    }

    /// The highest floor over a point: 0 in the open. A floor below that may be missing.
    pub fn top_floor(&self, at: Vector) -> u8 {
        self.landing(Spot::new(at, u8::MAX)).floor
    }

    /// The spot, or else the first floor beneath it.
    pub fn landing(&self, spot: Spot) -> Spot {
        let below = self
            .decks_over(spot.at)
            .filter(|deck| !deck.is_roof && deck.floor <= spot.floor);
        Spot::new(spot.at, below.map(|deck| deck.floor).max().unwrap_or(0))
    }

    /// The highest floor anywhere on the board.
    pub fn highest_floor(&self) -> u8 {
        let floors = self.decks.iter().filter(|deck| !deck.is_roof);
        floors.map(|deck| deck.floor).max().unwrap_or(0)
    }

    /// Whether two spots are on different floors of one ruin, or on a walkway and under it.
    pub fn are_storeys_apart(&self, one: Spot, other: Spot) -> bool {
        let (lower, upper) = if one.floor < other.floor {
            (one, other)
        } else {
            (other, one)
        };
        let mut buildings = self
            .floor_near(upper.floor, upper.at, upper.at)
            .filter(|deck| deck.contains(upper.at));
        lower.floor < upper.floor
            && buildings.any(|deck| {
                self.decks_over(lower.at)
                    .any(|over| over.piece == deck.piece)
                    || self.underfoot(lower).any(|ruin| ruin.piece == deck.piece)
            })
    }

    /// Whether a floor holds the whole line between two points.
    pub fn stays_on_floor(&self, from: Vector, to: Vector, floor: u8) -> bool {
        if floor == 0 {
            return true;
        }
        let (min, max) = (from.min(to), from.max(to));
        if self
            .floor_near(floor, min, max)
            .any(|deck| deck.surrounds(min, max))
        {
            return true;
        }
        let holds = |at: Vector| self.has_floor(Spot::new(at, floor));
        let edges = || self.floor_near(floor, min, max).flat_map(Deck::edges);
        let is_sound = |(start, end): (f32, f32)| {
            (end - start) * from.distance(to) <= SEAM || holds(from.lerp(to, start.midpoint(end)))
        };
        holds(from) && holds(to) && shapes::stretches(from, to, edges()).all(is_sound)
    }
}
