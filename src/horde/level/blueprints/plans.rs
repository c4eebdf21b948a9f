//! What is left standing of each ready-made building.

use super::Blueprint;
use crate::horde::terrain::OpeningKind::{self, Breach, Door};
use crate::table::Vector;

pub struct Plan {
    /// Of its footprint, clockwise. Side `n` starts at corner `n`.
    pub corners: Vec<Vector>,
    /// From the ground up. The last is only the part of the top wall that is whole.
    pub storeys: [Storey; 4],
    /// Each with the number of its side.
    pub ways_in: &'static [(usize, OpeningKind)],
    pub ladder: Vector,
    pub has_slits: bool,
}

#[derive(Clone)]
pub struct Storey {
    /// The stretch of the outline that its walls run along, counted in corners.
    pub span: (f32, f32),
    /// Where its floor's broken edge runs, from the end of its walls back to their start.
    pub broken: Vec<Vector>,
    pub hole: Option<Vector>,
}

impl Blueprint {
    pub(super) fn plan(self, size: Vector) -> Plan {
        // Points are given as shares of the way east and north.
        let point = |share: (f32, f32)| (Vector::from(share) - 0.5) * size;
        let points = |shares: &[(f32, f32)]| Vec::from_iter(shares.iter().copied().map(point));
        let walls = |start: f32, end: f32| Storey {
            span: (start, end),
            broken: Vec::new(),
            hole: None,
        };
        let floor = |start: f32, end: f32, broken: &[(f32, f32)], hole: (f32, f32)| Storey {
            span: (start, end),
            broken: points(broken),
            hole: Some(point(hole)),
        };
        let from_south_west = points(&[(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]);
        let from_south_east = points(&[(1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (1.0, 1.0)]);
        let ruin = |corners, ways_in, storeys| Plan {
            corners,
            storeys,
            ways_in,
            ladder: point((0.0, 1.0)) + Vector::new(0.6, -0.6),
            has_slits: false,
        };
        match self {
            Self::Corner => ruin(
                from_south_west,
                &[(1, Door)],
                [
                    walls(0.0, 2.0),
                    floor(0.2, 1.8, &[(0.76, 0.52), (0.5, 0.26)], (0.42, 0.58)),
                    floor(0.4, 1.6, &[(0.54, 0.48)], (0.3, 0.7)),
                    walls(0.62, 1.36),
                ],
            ),
            Self::L => ruin(
                points(&[
                    (0.5, 0.5),
                    (0.5, 0.0),
                    (0.0, 0.0),
                    (0.0, 1.0),
                    (1.0, 1.0),
                    (1.0, 0.5),
                ]),
                &[(2, Breach), (3, Door)],
                [
                    walls(1.0, 5.6),
                    floor(
                        2.14,
                        4.7,
                        &[(0.8, 0.52), (0.48, 0.52), (0.46, 0.2)],
                        (0.6, 0.77),
                    ),
                    floor(2.42, 3.68, &[(0.62, 0.6), (0.38, 0.46)], (0.3, 0.72)),
                    walls(2.7, 3.3),
                ],
            ),
            Self::U => ruin(
                from_south_west,
                &[(1, Door), (2, Breach)],
                [
                    walls(0.0, 3.0),
                    floor(
                        0.2,
                        2.74,
                        &[(0.74, 0.3), (0.54, 0.46), (0.28, 0.24)],
                        (0.7, 0.72),
                    ),
                    floor(0.42, 2.34, &[(0.66, 0.6), (0.34, 0.44)], (0.28, 0.72)),
                    walls(0.68, 1.32),
                ],
            ),
            Self::Shell => ruin(
                from_south_east,
                &[(0, Door), (1, Breach), (2, Door)],
                [
                    walls(0.06, 3.92),
                    floor(0.32, 3.66, &[(0.76, 0.38)], (0.36, 0.46)),
                    floor(0.62, 3.36, &[(0.66, 0.54), (0.46, 0.3)], (0.34, 0.64)),
                    walls(1.62, 2.34),
                ],
            ),
            Self::Tower => ruin(
                from_south_east,
                &[(0, Door)],
                [
                    walls(0.0, 4.0),
                    walls(0.0, 4.0),
                    floor(0.24, 3.72, &[(0.84, 0.2)], (0.5, 0.5)),
                    walls(1.6, 2.4),
                ],
            ),
            Self::Bunker => {
                let Vector { x, y } = size / 2.0;
                let cut = (0.25 * size.min_element()).min(1.5);
                let (a, b) = (x - cut, y - cut);
                let corners = [(x, -y), (-x, -y), (-x, b), (-a, y), (a, y), (x, b)];
                Plan {
                    corners: corners.map(Vector::from).to_vec(),
                    storeys: std::array::from_fn(|_| walls(0.0, 6.0)),
                    ways_in: &[(0, Door)],
                    ladder: Vector::new(0.6 - x, 0.6 - y),
                    has_slits: true,
                }
            }
        }
    }
}
