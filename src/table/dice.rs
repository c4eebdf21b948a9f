//! Seeded dice that a test can script.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// A stream of rolls. Only the generator's raw output is used, because rand promises that it
/// never changes, and makes no such promise for its range sampling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    generator: Xoshiro256PlusPlus,
    rolled: u64,
    #[serde(skip)]
    script: VecDeque<u8>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            rolled: 0,
            script: VecDeque::new(),
        }
    }

    /// A stream of its own for one purpose, such as the wave of round `index`, which no other
    /// roll of the game can shift.
    pub fn stream(seed: u64, purpose: &str, index: u64) -> Self {
        let keys = purpose.bytes().map(u64::from).chain([index]);
        Self::new(keys.fold(seed, |mixed, key| {
            Xoshiro256PlusPlus::seed_from_u64(mixed).next_u64() ^ key
        }))
    }

    /// One die, from 1 to `sides`.
    pub fn roll(&mut self, sides: u8) -> u8 {
        if let Some(face) = self.script.pop_front() {
            assert!((1..=sides).contains(&face), "a D{sides} has no {face}");
            self.rolled += 1;
            return face;
        }
        self.pick(usize::from(sides)) as u8 + 1
    }

    pub fn d6(&mut self) -> u8 {
        self.roll(6)
    }

    /// An index below `count`, for shuffles and ties. A script does not affect it.
    pub fn pick(&mut self, count: usize) -> usize {
        self.rolled += 1;
        ((u128::from(self.generator.next_u64()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1. A script does not affect it.
    pub fn fraction(&mut self) -> f32 {
        const STEPS: usize = 1 << f32::MANTISSA_DIGITS;
        self.pick(STEPS) as f32 / STEPS as f32
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.pick(last + 1));
        }
    }

    /// How many draws this stream has made.
    pub fn rolled(&self) -> u64 {
        self.rolled
    }

    /// Makes the next rolls show these faces; after them the generator takes over.
    #[cfg(test)]
    pub fn script(&mut self, faces: impl IntoIterator<Item = u8>) {
        self.script.extend(faces);
    }

    /// How many scripted faces have not been rolled yet.
    #[cfg(test)]
    pub fn script_left(&self) -> usize {
        self.script.len()
    }
}

/// A seed short enough to read out and type in.
pub fn fresh_seed() -> u64 {
    use rand::RngExt;
    rand::make_rng::<Xoshiro256PlusPlus>().random_range(1..1_000_000)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(mut dice: Dice) -> [u8; 12] {
        std::array::from_fn(|_| dice.d6())
    }

    #[test]
    fn a_script_comes_before_the_generator() {
        let mut dice = Dice::new(1);
        dice.script([6, 1]);
        assert_eq!((dice.d6(), dice.d6(), dice.script_left()), (6, 1, 0));
        assert_eq!(faces(dice), faces(Dice::new(1)));
    }

    #[test]
    fn streams_differ_by_seed_purpose_and_index() {
        let wave = faces(Dice::stream(1, "wave", 1));
        assert_eq!(wave, faces(Dice::stream(1, "wave", 1)));
        for (seed, purpose, index) in [(2, "wave", 1), (1, "edge", 1), (1, "wave", 2)] {
            assert_ne!(wave, faces(Dice::stream(seed, purpose, index)));
        }
    }

    #[test]
    fn every_face_is_equally_likely() {
        let mut dice = Dice::new(7);
        let mut seen = [0_i32; 6];
        for _ in 0..60_000 {
            seen[usize::from(dice.d6()) - 1] += 1;
        }
        assert!(seen.iter().all(|n| (n - 10_000).abs() < 365), "{seen:?}");
    }
}
