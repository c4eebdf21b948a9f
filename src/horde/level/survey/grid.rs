//! Evenly spaced points to try.

use crate::table::Vector;

/// The centres of cells that tile a rectangle, row by row from the north-west.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    size: Vector,
    centre: Vector,
}

impl Grid {
    /// Its cells are as near to `step` a side as fits.
    pub fn over(size: Vector, step: f32) -> Self {
        let cells = (size / step).round().max(Vector::ONE);
        Self {
            columns: cells.x as usize,
            rows: cells.y as usize,
            size,
            centre: Vector::ZERO,
        }
    }

    pub fn about(self, centre: Vector) -> Self {
        Self { centre, ..self }
    }

    pub fn cells(self) -> usize {
        self.columns * self.rows
    }

    fn cell(self) -> Vector {
        self.size / Vector::new(self.columns as f32, self.rows as f32)
    }

    pub fn point(self, index: usize) -> Vector {
        let (column, row) = (index % self.columns, index / self.columns);
        let from_corner = (Vector::new(column as f32, row as f32) + 0.5) * self.cell();
        self.centre + (from_corner - self.size / 2.0) * Vector::new(1.0, -1.0)
    }

    pub fn points(self) -> impl Iterator<Item = Vector> {
        (0..self.cells()).map(move |index| self.point(index))
    }

    /// The point of the cell, among these, that is nearest to their average.
    pub fn middle_of(self, cells: &[usize]) -> Vector {
        let points = || cells.iter().map(|&cell| self.point(cell));
        let average = points().sum::<Vector>() / cells.len() as f32;
        let nearest = points().min_by_key(|point| point.distance(average).to_bits());
        nearest.unwrap_or(self.centre)
    }

    /// A cell and those up to `reach` cells from it, across or down.
    pub fn around(self, index: usize, reach: usize) -> impl Iterator<Item = usize> {
        let span =
            move |at: usize, count: usize| at.saturating_sub(reach)..count.min(at + reach + 1);
        span(index / self.columns, self.rows).flat_map(move |row| {
            span(index % self.columns, self.columns).map(move |column| row * self.columns + column)
        })
    }
}
