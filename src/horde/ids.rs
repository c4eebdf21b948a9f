//! The two sides, and the numbers that name models and units for a whole game.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A seat, whatever army sits in it. Files and flags call the two by their first armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "Marines")]
    Defender,
    #[serde(rename = "Tyranids")]
    Attacker,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Defender, Self::Attacker];

    pub fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ModelId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UnitId(pub u32);

/// A few models, such as the firers of one volley.
pub type Models = SmallVec<[ModelId; 24]>;

/// The value that comes most often; the higher on a tie.
pub fn most_common<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: SmallVec<[(u32, T); 4]> = SmallVec::new();
    for value in values {
        match counts.iter_mut().find(|entry| entry.1 == value) {
            Some(entry) => entry.0 += 1,
            None => counts.push((1, value)),
        }
    }
    counts.into_iter().max().map(|entry| entry.1)
}
