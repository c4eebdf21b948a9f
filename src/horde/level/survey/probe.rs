//! The sight probe: what some eyes make of a target, wherever on the ground it stands.

use std::collections::VecDeque;

use parry2d::bounding_volume::Aabb;
use parry2d::query::{Ray, RayCast};

use super::Grid;
use super::regions::regions;
use crate::horde::army::Profile;
use crate::horde::level::ground_save;
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::horde::terrain::{Spot, Terrain};
use crate::table::Vector;

/// Cells along the board's longer side: a sixth of an inch each on the mission's board.
const CELLS: f32 = 288.0;
/// The side, in cells, of the squares that a shading starts from.
const TILE: usize = 16;
/// A square this small whose corners agree is taken to be alike throughout.
const BLOCK: usize = 4;
const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// Square inches of places for a base's centre. Less than this is a sliver.
const LEAST_BLIND_SPOT: f32 = 0.25;

/// From the best for the target to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    /// The target's base cannot stand there.
    NoRoom,
    Hidden,
    /// Seen, with this cover save.
    Covered(u8),
    Open,
}

#[cfg(test)]
pub fn exposure(terrain: &Terrain, eye: Eye, target: &Profile, spot: Spot) -> Exposure {
    best_view(terrain, &[eye], 0, target, spot).0
}

/// The most that any eye makes of a target, and which eye that is. They are tried from `first`.
pub fn best_view(
    terrain: &Terrain,
    eyes: &[Eye],
    first: usize,
    target: &Profile,
    spot: Spot,
) -> (Exposure, usize) {
    if terrain.obstacle_at(spot.at, target.radius()).is_some() {
        return (Exposure::NoRoom, first);
    }
    let body = Body::new(terrain, spot, target.radius(), target.height);
    let of_save = |save: Option<u8>| save.map_or(Exposure::Open, Exposure::Covered);
    let most = of_save(ground_save(terrain, spot, target));
    let mut best = (Exposure::Hidden, first);
    for index in (first..eyes.len()).chain(0..first) {
        let view = sight::view(terrain, &[], eyes[index], body);
        let seen = of_save(view.cover_save()).min(most);
        if view.is_visible() && seen > best.0 {
            best = (seen, index);
        }
        if best.0 == most {
            break;
        }
    }
    best
}

/// The whole board's exposure.
#[derive(Clone, Debug)]
pub struct Shading {
    pub grid: Grid,
    pub cells: Vec<Exposure>,
}

/// A patch of ground that is hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlindSpot {
    pub middle: Vector,
    /// Square inches.
    pub area: f32,
    /// How near it comes to any eye, seen from above.
    pub nearest: f32,
}

impl Shading {
    pub fn blank(board: Vector) -> Self {
        let grid = Grid::over(board, board.max_element() / CELLS);
        Self {
            grid,
            cells: vec![Exposure::NoRoom; grid.cells()],
        }
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn new(terrain: &Terrain, eye: Eye, target: &Profile) -> Self {
        let mut shading = Self::blank(terrain.size());
        shading.shade(terrain, &[eye], target, None, |_| true);
        shading
    }

    /// Shades the board coarsely and then ever more finely, borders first, and says whether it
    /// finished. Given the boxes in which the terrain has `changed`, it leaves alone the ground
    /// that they could not hide. `go_on` is told whether all the rest has at least a coarse shade.
    pub fn shade(
        &mut self,
        terrain: &Terrain,
        eyes: &[Eye],
        target: &Profile,
        changed: Option<&[(Vector, Vector)]>,
        mut go_on: impl FnMut(bool) -> bool,
    ) -> bool {
        let (grid, mut last_eye) = (self.grid, 0);
        let cell = |column: usize, row: usize| {
            row.min(grid.rows - 1) * grid.columns + column.min(grid.columns - 1)
        };
        let mut known: Vec<Option<Exposure>> = vec![None; grid.cells()];
        let mut look = |cell: usize| {
            *known[cell].get_or_insert_with(|| {
                let seen;
                (seen, last_eye) = best_view(
                    terrain,
                    eyes,
                    last_eye,
                    target,
                    Spot::ground(grid.point(cell)),
                );
                seen
            })
        };
        let margin = target.radius() + terrain.size().max_element() / CELLS * TILE as f32;
        let is_affected = |&(column, row, _): &(usize, usize, usize)| {
            let middle = grid.point(cell(column + TILE / 2, row + TILE / 2));
            changed.is_none_or(|boxes| {
                boxes
                    .iter()
                    .any(|&area| may_hide(area, margin, eyes, middle))
            })
        };
        let rows = (0..grid.rows).step_by(TILE);
        let tiles = rows.flat_map(|row| {
            (0..grid.columns)
                .step_by(TILE)
                .map(move |column| (column, row, TILE))
        });
        let (mut borders, mut plains) = (
            VecDeque::from_iter(tiles.filter(is_affected)),
            VecDeque::new(),
        );
        while let Some((column, row, side)) = borders.pop_front().or_else(|| plains.pop_front()) {
            if !go_on(side < TILE) {
                return false;
            }
            // In a square of one cell, the other corners are its neighbours.
            let reach = if side == 1 { 0 } else { side };
            let corners = CORNERS.map(|(x, y)| look(cell(column + x * reach, row + y * reach)));
            for y in row..grid.rows.min(row + side) {
                for x in column..grid.columns.min(column + side) {
                    let nearest = usize::from(2 * (x - column) > side)
                        + 2 * usize::from(2 * (y - row) > side);
                    self.cells[cell(x, y)] = corners[nearest];
                }
            }
            let quarters =
                CORNERS.map(|(x, y)| (column + x * side / 2, row + y * side / 2, side / 2));
            if corners != [corners[0]; 4] {
                borders.extend(quarters);
            } else if side > BLOCK {
                plains.extend(quarters);
            }
        }
        for (cell, known) in self.cells.iter_mut().zip(known) {
            *cell = known.unwrap_or(*cell);
        }
        true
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

    /// The largest.
    pub fn blind_spot(&self, board: Vector, eyes: &[Eye]) -> Option<BlindSpot> {
        let patches = regions(
            self.grid,
            |cell| self.cells[cell] == Exposure::Hidden,
            |_, _| true,
        );
        let cells = patches.into_iter().max_by_key(Vec::len)?;
        let points = cells.iter().map(|&cell| self.grid.point(cell));
        let distances = points.flat_map(|at| eyes.iter().map(move |eye| eye.at.distance(at)));
        let spot = BlindSpot {
            middle: self.grid.middle_of(&cells),
            area: board.element_product() * cells.len() as f32 / self.cells.len() as f32,
            nearest: distances.fold(f32::INFINITY, f32::min),
        };
        (spot.area >= LEAST_BLIND_SPOT).then_some(spot)
    }
}

/// Whether a box comes within `margin` of the line from any eye to a point.
fn may_hide((min, max): (Vector, Vector), margin: f32, eyes: &[Eye], at: Vector) -> bool {
    let area = Aabb::new(min - margin, max + margin);
    eyes.iter()
        .any(|eye| area.intersects_local_ray(&Ray::new(eye.at, at - eye.at), 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::army::Catalogue;
    use crate::horde::terrain::{Kind, Piece, Shape};
    use crate::table::shapes;

    const BOARD: Vector = Vector::splat(48.0);

    fn warrior() -> &'static Profile {
        let catalogue = Catalogue::built_in();
        &catalogue[catalogue.profile_id("warrior").unwrap()]
    }

    fn walled(x: f32) -> Terrain {
        Terrain::new(
            BOARD,
            vec![Piece::new(
                Kind::Wall,
                Vector::new(x, 10.0),
                Shape::Rectangle(8.0, 0.5),
            )],
        )
    }

    fn eye(x: f32) -> Eye {
        Eye {
            at: Vector::new(x, 0.0),
            height: 1.3,
        }
    }

    fn shaded(terrain: &Terrain, eyes: &[Eye]) -> Shading {
        let mut shading = Shading::blank(BOARD);
        assert!(shading.shade(terrain, eyes, warrior(), None, |_| true));
        shading
    }

    #[test]
    fn ground_is_hidden_from_a_force_only_where_it_is_hidden_from_every_eye() {
        let (terrain, eyes) = (walled(0.0), [eye(-8.0), eye(8.0)]);
        let [west, east, both] = [&eyes[..1], &eyes[1..], &eyes].map(|eyes| shaded(&terrain, eyes));
        let best = west
            .cells
            .iter()
            .zip(&east.cells)
            .map(|(west, east)| west.max(east));
        let wrong = best
            .zip(&both.cells)
            .filter(|(best, found)| best != found)
            .count();
        assert!(wrong < 40, "{wrong}");
        // A triangle behind the wall, less a base's radius all round.
        let spot = both.blind_spot(BOARD, &eyes).unwrap();
        assert!(
            spot.middle.x.abs() < 0.5 && (11.0..15.0).contains(&spot.middle.y),
            "{spot:?}"
        );
        assert!((15.0..40.0).contains(&spot.area), "{spot:?}");
    }

    #[test]
    fn shading_only_behind_a_moved_wall_gives_the_whole_answer_for_less_work() {
        let (before, after, eyes) = (walled(-12.0), walled(-10.0), [eye(0.0)]);
        let changed =
            [&before, &after].map(|terrain| shapes::bounds(terrain.pieces()[0].outline()));
        let [(part, few), (whole, many)] = [Some(&changed[..]), None].map(|changed| {
            let (mut shading, mut squares) = (shaded(&before, &eyes), 0);
            shading.shade(&after, &eyes, warrior(), changed, |_| {
                squares += 1;
                true
            });
            (shading.cells, squares)
        });
        assert!(part == whole && 2 * few < many, "{few} of {many}");
    }
}
