//! What is drawn over what.

use serde::{Deserialize, Serialize};

use crate::horde::terrain::{Kind, Piece};
use crate::table::{Vector, shapes};

/// The pictures of one floor, from the bottom up. A road lies over all that it cancels. Banks and
/// verges have tiers of their own, so that pieces which meet run together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tier {
    Hill,
    Bank,
    Pool,
    Area,
    Verge,
    Road,
    /// Its ends pass under the floors that it joins.
    Walkway,
    Floor,
    Indoors,
    Walls,
    Solid,
}

/// Where one of a piece's pictures comes among all those on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// A view that is cut below this floor leaves it out. A roof is one more than the top floor.
    pub floor: u8,
    tier: Tier,
    rank: u32,
}

impl Place {
    /// Within a tier, the greater `size` lies on top.
    pub(super) fn new(floor: u8, tier: Tier, size: f32) -> Self {
        let rank = (size * 100.0) as u32;
        Self { floor, tier, rank }
    }

    /// A key to sort by. What lies in a ruin lies on its paving, and what is solid there rises
    /// through its floors, since no base may overlap it on any of them.
    pub fn order(self, is_indoors: bool) -> impl Ord + Copy + std::fmt::Debug + use<> {
        let (floor, over) = match self.tier {
            Tier::Bank | Tier::Pool | Tier::Area if is_indoors => (self.floor, Tier::Indoors),
            Tier::Solid if is_indoors => (u8::MAX, Tier::Solid),
            tier => (self.floor, tier),
        };
        (floor, over, self.tier, self.rank)
    }

    /// A coarser order, from 0 to 9: two bands to a floor, between which its dead and its scorch
    /// marks lie.
    pub fn band(self, is_indoors: bool) -> u8 {
        match self.tier {
            Tier::Solid if is_indoors => 9,
            tier => 2 * self.floor + u8::from(tier >= Tier::Walls),
        }
    }
}

/// Whether each piece has its centre in a ruin.
pub fn indoors(pieces: &[Piece]) -> Vec<bool> {
    let is_ruin = |piece: &&Piece| piece.kind == Kind::Ruin && !piece.blocks_movement;
    let ruins: Vec<Vec<Vector>> = pieces.iter().filter(is_ruin).map(Piece::outline).collect();
    let is_in = |piece: &Piece| ruins.iter().any(|at| shapes::contains(at, piece.centre()));
    pieces.iter().map(is_in).collect()
}
