//! The broad phase: which of many boxes may meet another.
//!
//! Each axis is cut into bands, and each band has two sets of boxes as bits: those that start
//! by it and those that end from it. A query is four lookups and three `and`s per 64 boxes,
//! which beats a tree at the sizes a table has.

use crate::table::Vector;

const BANDS: usize = 32;

#[derive(Clone, Debug)]
pub struct Index {
    corner: Vector,
    bands_per_inch: Vector,
    /// One for each 64 boxes, with the x axis then the y axis.
    words: Vec<[Axis; 2]>,
}

#[derive(Clone, Debug)]
struct Axis {
    starts_by: [u64; BANDS],
    ends_from: [u64; BANDS],
}

impl Index {
    /// Holds numbered boxes, and tells them apart best between the corners `min` and `max`.
    pub fn new(
        min: Vector,
        max: Vector,
        boxes: impl Iterator<Item = (usize, Vector, Vector)>,
    ) -> Self {
        const EMPTY: Axis = Axis {
            starts_by: [0; BANDS],
            ends_from: [0; BANDS],
        };
        let mut index = Self {
            corner: min,
            bands_per_inch: BANDS as f32 / (max - min),
            words: Vec::new(),
        };
        for (number, min, max) in boxes {
            let (first, last) = (index.bands(min), index.bands(max));
            let (word, bit) = (number / 64, 1 << (number % 64));
            if word >= index.words.len() {
                index.words.resize(word + 1, [EMPTY; 2]);
            }
            for (side, axis) in index.words[word].iter_mut().enumerate() {
                axis.starts_by[first[side]] |= bit;
                axis.ends_from[last[side]] |= bit;
            }
        }
        for axis in index.words.iter_mut().flatten() {
            for band in 1..BANDS {
                axis.starts_by[band] |= axis.starts_by[band - 1];
                axis.ends_from[BANDS - 1 - band] |= axis.ends_from[BANDS - band];
            }
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The numbers of the boxes that may meet this one, in order.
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
