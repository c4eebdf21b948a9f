//! The patches of a grid that hang together.

use super::Grid;
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

/// Groups the cells that are `inside` by whether one `leads` to the next. Each region lists its
/// cells, and is never empty.
pub fn regions(
    grid: Grid,
    inside: impl Fn(usize) -> bool,
    leads: impl Fn(Vector, Vector) -> bool,
) -> Vec<Vec<usize>> {
    let mut left: Vec<bool> = (0..grid.cells()).map(inside).collect();
    let mut regions = Vec::new();
    for start in 0..left.len() {
        if !std::mem::take(&mut left[start]) {
            continue;
        }
        let (mut region, mut done) = (vec![start], 0);
        while let Some(&cell) = region.get(done) {
            done += 1;
            for next in grid.around(cell, 1) {
                if left[next] && leads(grid.point(cell), grid.point(next)) {
                    left[next] = false;
                    region.push(next);
                }
            }
        }
        regions.push(region);
    }
    regions
}

/// The regions that a base can roam. A gap that it barely fits may part two of them, so whether
/// one leads to another is left to the game's own paths.
pub fn roaming(
    terrain: &Terrain,
    grid: Grid,
    radius: f32,
    allowed: impl Fn(Vector) -> bool,
) -> Vec<Vec<usize>> {
    let stands = |at| allowed(at) && terrain.can_stand(Spot::ground(at), radius);
    let slides = |from, to| terrain.obstacle_between(from, to, radius).is_none();
    regions(grid, |cell| stands(grid.point(cell)), slides)
}
