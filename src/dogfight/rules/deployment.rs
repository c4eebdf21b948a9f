//! Where a ship may be set up.

use std::sync::Arc;

use crate::dogfight::cards::{ObstacleToken, Rule};
use crate::dogfight::geometry::{Asteroid, Base, Pose, TOLERANCE, UNIT};
use crate::dogfight::state::{Battle, Ship, Side, random_place};
use crate::table::{Dice, Vector};

/// How near its own edge a base must be to count as spanning the zone.
const FLUSH: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplacement {
    #[error("the base must be wholly on the board")]
    OffBoard,
    #[error("the base must be wholly inside its deployment zone")]
    OutsideZone,
    #[error("the base would overlap another ship")]
    OnShip,
    #[error("the base would lie on an obstacle")]
    OnAsteroid,
}

impl Battle {
    pub fn check_deployment(&self, ship: &Ship, pose: Pose) -> Result<(), Misplacement> {
        let base = ship.base().placed(pose);
        let from_edge = self.board().y / 2.0 - ship.side.edge_sign() * pose.at().y;
        let is_inside = from_edge + base.extent() <= self.level.file().deployment + TOLERANCE;
        // An angled large base is deeper than the zone, and may stick out if it spans it.
        let spans_zone = from_edge - base.extent() <= FLUSH;
        if !pose.is_finite() || !base.is_on(self.board()) {
            Err(Misplacement::OffBoard)
        } else if !is_inside && !spans_zone && !self.may_set_up_at(ship, &base) {
            Err(Misplacement::OutsideZone)
        } else if self.flying().any(|other| other.base().overlaps(&base)) {
            Err(Misplacement::OnShip)
        } else if self.is_on_obstacle(&base) {
            Err(Misplacement::OnAsteroid)
        } else {
            Ok(())
        }
    }

    /// Whether a card lets a ship set up here, outside its zone.
    fn may_set_up_at(&self, ship: &Ship, base: &Base) -> bool {
        let is_within = |range, other: &Ship| other.base().is_within(range, base);
        (ship.has(Rule::DeploysAnywhere) && !self.enemies_of(ship).any(|enemy| is_within(3, enemy)))
            || self
                .friends_of(ship)
                .any(|friend| friend.has(Rule::Beacon) && is_within(2, friend))
    }

    /// Whether a card lets a ship set up somewhere outside its zone.
    pub fn may_leave_zone(&self, ship: &Ship) -> bool {
        ship.has(Rule::DeploysAnywhere)
            || self.friends_of(ship).any(|friend| friend.has(Rule::Beacon))
    }

    /// The edges that a side may start from, in quarter turns clockwise from the north.
    pub fn edges(&self) -> impl Iterator<Item = u8> + use<> {
        let is_square = self.board().x == self.board().y;
        (0..4).filter(move |edge| is_square || edge % 2 == 0)
    }

    /// The obstacles, once the table has been turned to bring an edge to a side's seat.
    pub fn obstacles_from(&self, side: Side, edge: u8) -> Arc<[Asteroid]> {
        let seat = if side == Side::North { 0 } else { 2 };
        let turned = |&corner: &Vector| (0..(edge + 4 - seat) % 4).fold(corner, |at, _| at.perp());
        let rock = |rock: &Asteroid| {
            Asteroid::new(rock.outline().iter().map(turned).collect()).of_debris(rock.is_debris)
        };
        self.asteroids.iter().map(rock).collect()
    }

    /// Whether some obstacle is left that has room on the table.
    pub fn has_room_for_obstacles(&self) -> bool {
        self.unplaced
            .iter()
            .any(|&token| self.spare_place(token).is_some())
    }

    /// A legal place for an obstacle, which is always the same one.
    pub fn spare_place(&self, token: ObstacleToken) -> Option<Pose> {
        random_place(self.board(), &self.asteroids, token, &mut Dice::new(0))
    }

    /// The nearest pose with the same heading that keeps to the ship's zone.
    pub fn kept_in_zone(&self, ship: &Ship, pose: Pose) -> Pose {
        let extent = ship.base().placed(pose).extent();
        let (room, sign) = (self.board() / 2.0 - extent, ship.side.edge_sign());
        let inner = (room.y + 2.0 * extent - self.level.file().deployment).min(room.y);
        let y = sign * (sign * pose.at().y).clamp(inner, room.y);
        pose.moved_to(Vector::new(pose.at().x.clamp(-room.x, room.x), y))
    }

    /// Whether a ship has a free spot in its zone.
    pub fn has_room_for(&self, ship: &Ship) -> bool {
        self.free_spots(
            ship,
            [ship.pose.at()].into_iter().chain(self.grid(ship.side)),
        )
        .next()
        .is_some()
    }

    /// The free spot that is nearest to `wanted`, facing the far edge.
    pub fn free_spot(&self, ship: &Ship, wanted: Vector) -> Option<Pose> {
        let distance = |pose: &Pose| pose.at().distance_squared(wanted);
        self.free_spots(ship, [wanted].into_iter())
            .next()
            .or_else(|| {
                self.free_spots(ship, self.grid(ship.side))
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            })
    }

    /// Points all over a side's zone.
    fn grid(&self, side: Side) -> impl Iterator<Item = Vector> + use<> {
        let (step, (low, high)) = (UNIT / 4.0, self.level.zone(side));
        let counts = ((high - low) / step).ceil();
        (0..=counts.y as u16).flat_map(move |row| {
            (0..=counts.x as u16)
                .map(move |column| low + Vector::new(column.into(), row.into()) * step)
        })
    }

    fn free_spots(
        &self,
        ship: &Ship,
        points: impl Iterator<Item = Vector>,
    ) -> impl Iterator<Item = Pose> {
        let facing = Pose::new(Vector::ZERO, ship.side.forward());
        points
            .map(move |at| self.kept_in_zone(ship, facing.moved_to(at)))
            .filter(|&pose| self.check_deployment(ship, pose).is_ok())
    }

    /// Where a ship that left the board at `at` comes back from: outside the nearest edge, with
    /// its front against it.
    pub fn return_pose(&self, ship: &Ship, at: Vector) -> Pose {
        let (half, edge) = (ship.size().half(), self.board() / 2.0);
        let along = at.clamp(half - edge, edge - half);
        let beyond = at.abs() - edge;
        if beyond.x > beyond.y {
            Pose::new(
                Vector::new((edge.x + half).copysign(at.x), along.y),
                90_f32.copysign(-at.x),
            )
        } else {
            let heading = if at.y > 0.0 { 180.0 } else { 0.0 };
            Pose::new(
                Vector::new(along.x, (edge.y + half).copysign(at.y)),
                heading,
            )
        }
    }
}
