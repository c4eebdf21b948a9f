//! Where the computer sets up.

use super::{best, formation};
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::{Command, View};
use crate::dogfight::state::{Battle, PilotLevel, Ship, ShipId, Side, random_place};
use crate::table::{Dice, Vector};

/// Keeps the middle of a line away from the corners.
const SPREAD: f32 = 0.7;
const RANDOM_TRIES: usize = 20;
/// Between the bases of wingmates, so that they can bank side by side.
const WING_GAP: f32 = 30.0;
/// Places tried for a block, and how far ahead it looks for rocks.
const LANES: usize = 4;
const RUN_UP: f32 = 350.0;

/// The chart takes a random spot. The others form a line abreast, opposite the enemy if it is there,
/// but the ace forms a block if its cards reward that.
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
    } else if level == PilotLevel::Ace
        && let Some(block) = formation::block(battle, ship.side)
    {
        let lanes = std::iter::repeat_with(|| opposite(battle, ship, anywhere().x));
        in_block(battle, ship, &block, lanes.take(LANES))
    } else {
        let friends = battle.friends_of(ship);
        let edges =
            friends.map(|friend| (friend.pose.at().x, friend.size().half() + half + WING_GAP));
        let left = edges.clone().map(|(x, gap)| x - gap).reduce(f32::min);
        let right = edges.map(|(x, gap)| x + gap).reduce(f32::max);
        let x = match left.zip(right) {
            Some((left, right)) if left.abs() < right.abs() => left,
            Some((_, right)) => right,
            None => opposite(battle, ship, anywhere().x),
        };
        Vector::new(x, 0.0)
    };
    battle.free_spot(ship, wanted).unwrap_or(ship.pose)
}

/// The chart puts an obstacle anywhere. The others try a few places: the side with the smaller
/// bases wants them near the middle, and the other out of its way.
pub fn place_obstacle(level: PilotLevel, view: &View<'_>, dice: &mut Dice) -> Option<Command> {
    let battle = view.battle;
    let bulk = |is_own: bool| {
        let side = battle
            .ships
            .iter()
            .filter(|ship| (ship.side == view.side) == is_own);
        side.map(|ship| ship.size().width().powi(2)).sum::<f32>()
    };
    let outward = if bulk(true) > bulk(false) { 1.0 } else { -1.0 };
    let token = *battle
        .unplaced
        .iter()
        .find(|&&token| battle.spare_place(token).is_some())?;
    let tries = if level == PilotLevel::Chart { 1 } else { LANES };
    let places =
        (0..tries).filter_map(|_| random_place(battle.board(), &battle.asteroids, token, dice));
    let pose =
        best(places, |pose| outward * pose.at().length()).or_else(|| battle.spare_place(token))?;
    Some(Command::Place { token, pose })
}

/// How much room a side would have between an edge of the table and the obstacles.
pub fn room_at(battle: &Battle, side: Side, edge: u8) -> f32 {
    let rocks = battle.obstacles_from(side, edge);
    let depths = rocks
        .iter()
        .map(|rock| battle.board().y / 2.0 - side.edge_sign() * rock.centre().y);
    depths.map(|depth| depth.min(RUN_UP)).sum()
}

/// A place along the edge, between `random` and the enemy.
fn opposite(battle: &Battle, ship: &Ship, random: f32) -> f32 {
    let enemy = battle.enemies_of(ship).next();
    enemy
        .map_or(0.0, |enemy| enemy.pose.at().x)
        .midpoint(random)
        * SPREAD
}

/// The ship's place in a block. The first to be placed picks the one of `lanes` with fewest rocks.
fn in_block(
    battle: &Battle,
    ship: &Ship,
    block: &[(ShipId, Vector)],
    lanes: impl Iterator<Item = f32>,
) -> Vector {
    let (half_board, sign) = (battle.board() / 2.0, ship.side.edge_sign());
    let front = sign * (half_board.y - battle.level.file().deployment);
    let half_width = block
        .iter()
        .map(|(id, place)| place.x.abs() + battle[*id].size().half());
    let half_width = half_width.fold(0.0, f32::max);
    let in_the_way = |x: f32| -> f32 {
        let ahead = battle
            .asteroids
            .iter()
            .filter(|rock| (rock.centre().y - front).abs() < RUN_UP);
        ahead
            .map(|rock| (half_width + rock.radius() - (rock.centre().x - x).abs()).max(0.0))
            .sum()
    };
    let room = (half_board.x - half_width).max(0.0);
    let placed = block.iter().find(|(id, _)| battle[*id].is_flying());
    let middle = placed.map(|(id, place)| battle[*id].pose.at().x - place.x);
    let middle = middle.or_else(|| best(lanes.map(|x| x.clamp(-room, room)), |&x| -in_the_way(x)));
    let own = block.iter().find(|(id, _)| *id == ship.id);
    let place = own.map_or(Vector::ZERO, |(_, place)| *place);
    Vector::new(middle.unwrap_or(0.0) + place.x, front + sign * place.y)
}
