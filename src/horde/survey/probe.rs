//! The sight probe: what one eye makes of a target, wherever on the ground it stands.

use super::Grid;
use crate::horde::catalogue::Profile;
use crate::horde::sight::{self, Body, Eye};
use crate::horde::terrain::{Spot, Terrain};

/// Cells along the board's longer side: a third of an inch on the mission's board.
const DETAIL: f32 = 144.0;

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
        eye,
        Body::new(spot, target.radius(), target.height),
    );
    if !view.is_visible() {
        return Exposure::Hidden;
    }
    let underfoot = terrain.cover_at(spot.at).filter(|_| !target.is_walker());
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
        let grid = Grid::over(terrain.size(), terrain.size().max_element() / DETAIL);
        let cells = (grid.points())
            .map(|at| exposure(terrain, eye, target, Spot::ground(at)))
            .collect();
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
