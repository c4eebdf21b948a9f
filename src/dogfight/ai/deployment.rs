//! Where the computer sets up.

use super::{best, formation};
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::{Command, View};
use crate::dogfight::state::{Battle, PilotLevel, Rival, Ship, ShipId, Side, random_place};
use crate::table::{Dice, Vector};

/// Keeps the middle of a line away from the corners.
const SPREAD: f32 = 0.7;
/// With no more ships than this, the ace sets up so far from the middle, in halves of the board.
const SKIRMISH: usize = 4;
const ASIDE: f32 = 0.65;
const RANDOM_TRIES: usize = 20;
/// Between the bases of wingmates, so that they can bank side by side.
const WING_GAP: f32 = 30.0;
/// Places tried for a block, and how far ahead it looks for rocks.
const LANES: usize = 4;
const RUN_UP: f32 = 350.0;

/// Between the bases of the blocker's wall, in their widths.
const WALL_GAP: f32 = 1.5;
/// One in this many of the flanker's ships goes out on the wing.
const WING_SHARE: usize = 3;
/// How far from the middle the flanker's two parts and the sniper set up, in halves of the board.
const BODY: f32 = 0.35;
const WING: f32 = 0.75;
const CORNER: f32 = 0.75;
/// How far a place may stray from that, in the same measure.
const LEEWAY: f32 = 0.1;

/// The chart takes a random spot. The others form a line abreast, opposite the enemy if it is there,
/// but the ace forms a block if its cards reward that, and each rival has a way of its own.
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
    } else if let Some(ground) = battle.ground(ship) {
        abreast_of(battle, ship, ground.centre().x)
    } else if let Some(rival) = level.rival() {
        in_style(rival, battle, ship, dice)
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
            None if level == PilotLevel::Ace && battle.ships.len() <= SKIRMISH => {
                aside(battle, ship, anywhere().x)
            }
            None => opposite(battle, ship, anywhere().x),
        };
        Vector::new(x, 0.0)
    };
    battle.free_spot(ship, wanted).unwrap_or(ship.pose)
}

/// The place nearest to a lane that leaves room for the friends who are there already.
fn abreast_of(battle: &Battle, ship: &Ship, lane: f32) -> Vector {
    let (room, gap): (f32, f32) = (
        SPREAD * battle.board().x / 2.0,
        ship.size().width() + WING_GAP,
    );
    let places = (0..12_u8).map(|step| {
        let aside: f32 = f32::from(step.div_ceil(2)) * if step % 2 == 0 { gap } else { -gap };
        battle.kept_in_zone(
            ship,
            ship.pose
                .moved_to(Vector::new(lane.clamp(-room, room) + aside, 0.0)),
        )
    });
    let is_roomy = |pose: &Pose| {
        battle.flying().all(|other| {
            (other.pose.at() - pose.at())
                .abs()
                .cmpge(Vector::new(gap - 1.0, RUN_UP / 2.0))
                .any()
        })
    };
    places.into_iter().find(is_roomy).unwrap_or(ship.pose).at()
}

/// The jouster forms a block opposite the enemy, and the blocker a wall. The sniper takes the corner
/// that is further from the enemy. The flanker sends its best loners there, and the rest the other way.
fn in_style(rival: Rival, battle: &Battle, ship: &Ship, dice: &mut Dice) -> Vector {
    let half: f32 = battle.board().x / 2.0;
    let seen: Vec<f32> = battle
        .enemies_of(ship)
        .map(|enemy| enemy.pose.at().x / half)
        .collect();
    let enemy: f32 = seen.iter().sum::<f32>() / seen.len().max(1) as f32;
    let mut away: f32 = if seen.is_empty() {
        dice.between(-1.0, 1.0)
    } else {
        -enemy
    }
    .signum();
    let mut ships: Vec<&Ship> = (battle.ships.iter())
        .filter(|other| other.side == ship.side)
        .collect();
    let (lane, gap): (f32, f32) = match rival {
        Rival::Jouster => (enemy, formation::GAP),
        Rival::Blocker => (enemy / 2.0, WALL_GAP),
        Rival::Sniper => (away * CORNER, formation::GAP),
        Rival::Flanker => {
            ships.sort_by_key(|ship| (formation::pull(battle, ship) == 0.0, ship.skill()));
            let wing: Vec<&Ship> = ships.split_off(ships.len() - (ships.len() / WING_SHARE).max(1));
            let placed = |part: &[&Ship]| {
                let places = part
                    .iter()
                    .filter(|ship| ship.is_flying())
                    .map(|ship| ship.pose.at().x);
                places.reduce(|a, b| a + b).map(f32::signum)
            };
            away = placed(&wing)
                .or(placed(&ships).map(|side| -side))
                .unwrap_or(away);
            if wing.iter().any(|other| other.id == ship.id) {
                ships = wing;
                (away * WING, formation::GAP)
            } else {
                (-away * BODY, formation::GAP)
            }
        }
    };
    let lanes = std::iter::repeat_with(|| half * (lane + dice.between(-LEEWAY, LEEWAY)));
    in_block(
        battle,
        ship,
        &formation::ranks(battle, ships, gap),
        lanes.take(LANES),
    )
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

/// A place across the table from the enemy. A head-on pass is an even trade, and a slanting approach
/// gives the better pilot room to do more.
fn aside(battle: &Battle, ship: &Ship, random: f32) -> f32 {
    let enemy: Option<&Ship> = battle.enemies_of(ship).next();
    let away: f32 = enemy.map_or(random, |enemy| -enemy.pose.at().x).signum();
    away * ASIDE * battle.board().x / 2.0 + LEEWAY * random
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
