//! Where the computer sets up.

use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::View;
use crate::dogfight::state::{PilotLevel, ShipId};
use crate::table::{Dice, Vector};

/// Keeps the middle of a line away from the corners.
const SPREAD: f32 = 0.7;
const RANDOM_TRIES: usize = 20;
/// Between the bases of wingmates, so that they can bank side by side.
const WING_GAP: f32 = 30.0;

/// The chart takes a random spot. The others form a line abreast, opposite the enemy if it is there.
pub fn deploy(level: PilotLevel, view: &View<'_>, id: ShipId, dice: &mut Dice) -> Pose {
    let (battle, ship) = (view.battle, &view.battle[id]);
    let (low, high) = battle.level.zone(ship.side);
    let half = ship.size().half();
    let mut anywhere = || {
        Vector::new(
            dice.between(low.x + half, high.x - half),
            dice.between(low.y + half, high.y - half),
        )
    };
    let wanted = if level == PilotLevel::Chart {
        let is_free = |at: &Vector| {
            battle
                .check_deployment(ship, ship.pose.moved_to(*at))
                .is_ok()
        };
        (0..RANDOM_TRIES)
            .map(|_| anywhere())
            .find(is_free)
            .unwrap_or(ship.pose.at())
    } else {
        let friends = battle.friends_of(ship);
        let edges =
            friends.map(|friend| (friend.pose.at().x, friend.size().half() + half + WING_GAP));
        let left = edges.clone().map(|(x, gap)| x - gap).reduce(f32::min);
        let right = edges.map(|(x, gap)| x + gap).reduce(f32::max);
        let x = match left.zip(right) {
            Some((left, right)) if left.abs() < right.abs() => left,
            Some((_, right)) => right,
            None => {
                battle
                    .enemies_of(ship)
                    .next()
                    .map_or(0.0, |enemy| enemy.pose.at().x)
                    .midpoint(anywhere().x)
                    * SPREAD
            }
        };
        Vector::new(x, 0.0)
    };
    battle.free_spot(ship, wanted).unwrap_or(ship.pose)
}
