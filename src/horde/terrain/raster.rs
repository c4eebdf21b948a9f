//! A floor as cells that are wholly in it, wholly out of it or on an edge. Sight asks whether a
//! point is in a floor for every ray, and this answers nearly always without the outline.

use parry2d::shape::Segment;

use crate::table::Vector;

const SIDE: usize = u64::BITS as usize;
/// An edge also marks the cells that it passes within this share of a cell.
const MARGIN: f32 = 0.01;

#[derive(Debug)]
pub(super) struct Raster {
    corner: Vector,
    cells_per_inch: Vector,
    /// For each row, a bit for each cell.
    inside: [u64; SIDE],
    edged: [u64; SIDE],
}

fn cell(at: f32) -> usize {
    usize::from(at as u8).min(SIDE - 1)
}

fn run(first: usize, last: usize) -> u64 {
    u64::MAX >> (SIDE - 1 - last) & u64::MAX << first
}

impl Raster {
    pub fn new(
        min: Vector,
        max: Vector,
        edges: impl Iterator<Item = Segment>,
        contains: impl Fn(Vector) -> bool,
    ) -> Self {
        let cells_per_inch = SIDE as f32 / (max - min);
        let mut edged = [0; SIDE];
        for edge in edges {
            let [a, b] = [edge.a, edge.b].map(|end| (end - min) * cells_per_inch);
            let (first, last) = (cell(a.y.min(b.y) - MARGIN), cell(a.y.max(b.y) + MARGIN));
            for (row, cells) in (first..).zip(&mut edged[first..=last]) {
                let share = |y: f32, level: f32| {
                    if a.y == b.y {
                        level
                    } else {
                        ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0)
                    }
                };
                let shares = [
                    share(row as f32 - MARGIN, 0.0),
                    share(row as f32 + 1.0 + MARGIN, 1.0),
                ];
                let [one, other] = shares.map(|share| a.lerp(b, share).x);
                *cells |= run(cell(one.min(other) - MARGIN), cell(one.max(other) + MARGIN));
            }
        }
        let inside = std::array::from_fn(|row| {
            let (mut inside, mut is_in) = (0, None);
            for column in 0..SIDE {
                let middle = min + (Vector::new(column as f32, row as f32) + 0.5) / cells_per_inch;
                // A cell is as the one before it, unless an edge has come between.
                is_in = (edged[row] >> column & 1 == 0)
                    .then(|| is_in.unwrap_or_else(|| contains(middle)));
                inside |= u64::from(is_in == Some(true)) << column;
            }
            inside
        });
        Self {
            corner: min,
            cells_per_inch,
            inside,
            edged,
        }
    }

    fn cell_of(&self, point: Vector) -> [usize; 2] {
        ((point - self.corner) * self.cells_per_inch)
            .to_array()
            .map(cell)
    }

    /// For a point within its bounds. `None` beside an edge.
    pub fn contains(&self, point: Vector) -> Option<bool> {
        let [column, row] = self.cell_of(point);
        (self.edged[row] >> column & 1 == 0).then(|| self.inside[row] >> column & 1 == 1)
    }

    /// Whether a box is surely all in the floor. One that is out of bounds is not, since the
    /// outermost cells are on an edge or outside.
    pub fn surrounds(&self, min: Vector, max: Vector) -> bool {
        let ([left, bottom], [right, top]) = (self.cell_of(min), self.cell_of(max));
        let run = run(left, right);
        self.inside[bottom..=top].iter().all(|row| row & run == run)
    }
}
