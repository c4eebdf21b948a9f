//! The broad phase: which features may meet a box.
//!
//! Each axis is cut into bands, and each band has two sets of features as bits: those that start
//! by it and those that end from it. A query is four lookups and three `and`s per 64 features,
//! which beats a tree at the sizes a table has.

use super::Feature;
use crate::table::Vector;

const BANDS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Index {
    corner: Vector,
    bands_per_inch: Vector,
    /// One for each 64 features, with the x axis then the y axis.
    words: Vec<[Axis; 2]>,
}

#[derive(Clone, Debug)]
struct Axis {
    starts_by: [u64; BANDS],
    ends_from: [u64; BANDS],
}

impl Index {
    /// Holds only the features that pass `wanted`.
    pub fn new(board: Vector, features: &[Feature], wanted: impl Fn(&Feature) -> bool) -> Self {
        let empty = Axis {
            starts_by: [0; BANDS],
            ends_from: [0; BANDS],
        };
        let mut index = Self {
            corner: -board / 2.0,
            bands_per_inch: BANDS as f32 / board,
            words: vec![[empty.clone(), empty]; features.len().div_ceil(64)],
        };
        for (number, feature) in features.iter().enumerate().filter(|(_, f)| wanted(f)) {
            let (first, last) = (index.bands(feature.min), index.bands(feature.max));
            let mark = |set: &mut u64| *set |= 1 << (number % 64);
            for (side, axis) in index.words[number / 64].iter_mut().enumerate() {
                axis.starts_by[first[side]..].iter_mut().for_each(mark);
                axis.ends_from[..=last[side]].iter_mut().for_each(mark);
            }
        }
        index
    }

    /// The numbers of the features whose boxes may meet this one, in order.
    pub fn near(&self, min: Vector, max: Vector) -> impl Iterator<Item = usize> + '_ {
        let (first, last) = (self.bands(min), self.bands(max));
        self.words
            .iter()
            .enumerate()
            .flat_map(move |(word, [x, y])| {
                let mut set = x.starts_by[last[0]]
                    & x.ends_from[first[0]]
                    & y.starts_by[last[1]]
                    & y.ends_from[first[1]];
                std::iter::from_fn(move || {
                    let bit = std::num::NonZero::new(set)?.trailing_zeros();
                    set &= set - 1;
                    Some(word * 64 + bit as usize)
                })
            })
    }

    fn bands(&self, point: Vector) -> [usize; 2] {
        let band = (point - self.corner) * self.bands_per_inch;
        [band.x, band.y].map(|band| usize::from(band as u8).min(BANDS - 1))
    }
}
