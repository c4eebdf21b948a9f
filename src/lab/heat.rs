//! Where on the board things happened.

use crate::table::Vector;

const CELLS_ALONG_THE_LONGER_SIDE: f32 = 48.0;

/// Counts in square cells, row by row from the north-west corner.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    board: Vector,
    size: [usize; 2],
    counts: Vec<u64>,
}

impl HeatMap {
    pub fn new(board: Vector) -> Self {
        let cells = (board * CELLS_ALONG_THE_LONGER_SIDE / board.max_element()).round();
        let size = cells.to_array().map(|cells| (cells as usize).max(1));
        Self {
            board,
            size,
            counts: vec![0; size[0] * size[1]],
        }
    }

    /// A point off the board counts for the nearest cell.
    pub fn add(&mut self, at: Vector) {
        let cell = |share: f32, cells: usize| ((share * cells as f32) as usize).min(cells - 1);
        let column = cell(0.5 + at.x / self.board.x, self.size[0]);
        let row = cell(0.5 - at.y / self.board.y, self.size[1]);
        self.counts[row * self.size[0] + column] += 1;
    }

    /// Takes counts that were stored, if they are for a map of this size.
    pub(super) fn restore(&mut self, counts: Vec<u64>) {
        if counts.len() == self.counts.len() {
            self.counts = counts;
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn counts(&self) -> &[u64] {
        &self.counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_west_comes_first_and_strays_go_to_the_edge() {
        let mut map = HeatMap::new(Vector::new(96.0, 48.0));
        map.add(Vector::new(-47.0, 23.0));
        map.add(Vector::new(-45.0, 21.0));
        map.add(Vector::new(500.0, -500.0));
        assert_eq!(map.size(), [48, 24]);
        let filled = (0..48 * 24).filter(|cell| map.counts()[*cell] > 0);
        assert_eq!(filled.collect::<Vec<_>>(), [0, 49, 48 * 24 - 1]);
    }
}
