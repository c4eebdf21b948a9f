//! The sight probe: what one eye makes of a target, wherever on the ground it stands.

use super::Grid;
use crate::horde::army::Profile;
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

/// Blocks along the board's longer side: two thirds of an inch on the mission's board.
const BLOCKS: f32 = 72.0;
/// Cells along a block's side. A block whose corners agree is taken to be alike throughout.
const BLOCK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    Open,
    /// Seen, with this cover save.
    Covered(u8),
    Hidden,
    /// The target's base cannot stand there.
    NoRoom,
}

pub fn exposure(terrain: &Terrain, eye: Eye, target: &Profile, spot: Spot) -> Exposure {
    if terrain.obstacle_at(spot.at, target.radius()).is_some() {
        return Exposure::NoRoom;
    }
    let view = sight::view(
        terrain,
        &[],
        eye,
        Body::new(terrain, spot, target.radius(), target.height),
    );
    if !view.is_visible() {
        return Exposure::Hidden;
    }
    let underfoot = terrain.cover_at(spot).filter(|_| !target.is_walker());
    let best = view.cover_save().into_iter().chain(underfoot).min();
    best.map_or(Exposure::Open, Exposure::Covered)
}

/// The whole board's exposure to one eye.
#[derive(Clone, Debug)]
pub struct Shading {
    pub grid: Grid,
    pub cells: Vec<Exposure>,
}

impl Shading {
    pub fn new(terrain: &Terrain, eye: Eye, target: &Profile) -> Self {
        let size = terrain.size();
        let grid = Grid::over(size, size.max_element() / BLOCKS / BLOCK as f32);
        let mut sketch = Sketch {
            grid,
            cells: vec![None; grid.cells()],
            look: |at| exposure(terrain, eye, target, Spot::ground(at)),
        };
        for row in (0..grid.rows).step_by(BLOCK) {
            for column in (0..grid.columns).step_by(BLOCK) {
                sketch.fill(column, row, BLOCK);
            }
        }
        let cells = sketch.cells.into_iter().flatten().collect();
        Self { grid, cells }
    }

    /// The shares of the ground with room for the target that are open, covered and hidden.
    pub fn shares(&self) -> [f32; 3] {
        let mut counts = [0.0; 3];
        for cell in &self.cells {
            match cell {
                Exposure::Open => counts[0] += 1.0,
                Exposure::Covered(_) => counts[1] += 1.0,
                Exposure::Hidden => counts[2] += 1.0,
                Exposure::NoRoom => {}
            }
        }
        let all = counts.iter().sum::<f32>().max(1.0);
        counts.map(|count| count / all)
    }
}

/// A shading under way, which looks closely only along the borders between exposures.
struct Sketch<Look> {
    grid: Grid,
    cells: Vec<Option<Exposure>>,
    look: Look,
}

impl<Look: Fn(Vector) -> Exposure> Sketch<Look> {
    fn at(&mut self, column: usize, row: usize) -> Exposure {
        let Grid { columns, rows, .. } = self.grid;
        let cell = row.min(rows - 1) * columns + column.min(columns - 1);
        *self.cells[cell].get_or_insert_with(|| (self.look)(self.grid.point(cell)))
    }

    fn fill(&mut self, column: usize, row: usize, side: usize) {
        const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
        let first = self.at(column, row);
        if side == 1 {
            return;
        }
        if CORNERS
            .iter()
            .any(|(x, y)| self.at(column + x * side, row + y * side) != first)
        {
            let half = side / 2;
            return CORNERS
                .iter()
                .for_each(|(x, y)| self.fill(column + x * half, row + y * half, half));
        }
        let Grid { columns, rows, .. } = self.grid;
        for row in row..rows.min(row + side) {
            for column in column..columns.min(column + side) {
                self.cells[row * columns + column].get_or_insert(first);
            }
        }
    }
}
