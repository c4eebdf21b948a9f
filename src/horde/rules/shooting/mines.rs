//! Spore mines: sown by a barrage that misses, drifting until something sets them off.

use crate::horde::army::{ProfileId, Purpose};
use crate::horde::formation::{Stride, shortest};
use crate::horde::ids::{Models, Side, UnitId};
use crate::horde::rules::rolls::{self, total};
use crate::horde::rules::{arrivals, movement, roster};
use crate::horde::state::{Arrival, Battle, Events, Fate, Game, Model, MoveKind};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// A mine bursts when a Movement phase ends with an enemy this near.
const TRIGGER: f32 = 2.0;
/// How far from the marker's centre a mine may be put.
const SOWING_RADIUS: f32 = 4.0;
/// The step at which a drift is tried against impassable terrain and the board's edge.
const DRIFT_STEP: f32 = 0.1;

pub fn sow_mines(
    game: &mut Game,
    mine: ProfileId,
    around: Vector,
    count: usize,
    events: &mut Events,
) {
    if !game.terrain().on_board(around, 0.0) {
        return;
    }
    for _ in 0..count.min(arrivals::room_left(game)) {
        let newcomer = game.newcomers(Side::Attacker, &[mine]);
        let Some(base) = game
            .crowd()
            .arrange(&newcomer, around, SOWING_RADIUS, &[0], |_| true)
            .pop()
        else {
            return;
        };
        let (name, strides) = (
            game[mine].name.clone(),
            vec![Stride::placing(base.id, base.spot)],
        );
        arrivals::arrive(
            game,
            &name,
            &[mine],
            strides,
            Arrival::Born,
            0.0,
            None,
            events,
        );
    }
}

/// D6" by the scatter die, and on a hit toward the nearest enemy.
pub fn drift(game: &mut Game, unit: UnitId, events: &mut Events) {
    for mine in game[unit].models.clone() {
        let from = game[mine].spot;
        let prey = shortest(game.models_of(game[unit].side.enemy()), |enemy| {
            game.apart(enemy, &game[mine])
        });
        let toward_prey = prey.map_or(Vector::Y, |prey| {
            (prey.spot.at - from.at).normalize_or(Vector::Y)
        });
        let direction =
            rolls::roll_arrow(game, Purpose::Scatter, unit, events).unwrap_or(toward_prey);
        let roll = f32::from(rolls::roll_for(
            game,
            Purpose::Drift,
            unit,
            1,
            total,
            events,
        ));
        let reach = game
            .terrain()
            .reach_along([from.at, from.at + direction * roll], roll);
        let (distance, fate) = drift_end(game, &game[mine], direction, reach);
        let path = [from, Spot::new(from.at + direction * distance, from.floor)];
        movement::shift(
            game,
            unit,
            MoveKind::Drift,
            roll,
            vec![Stride {
                model: mine,
                path: path.into_iter().collect(),
            }],
            events,
        );
        if let Some(fate) = fate {
            roster::remove(game, mine, fate, None, events);
        }
    }
}

/// How far a drift gets, and what becomes of the mine if something stops it.
fn drift_end(battle: &Battle, mine: &Model, direction: Vector, roll: f32) -> (f32, Option<Fate>) {
    let others = battle
        .models()
        .filter(|other| other.id != mine.id && other.spot.floor == mine.spot.floor);
    let touches = others.filter_map(|other| {
        let (offset, reach) = (other.spot.at - mine.spot.at, other.radius + mine.radius);
        let (along, aside) = (direction.dot(offset), direction.perp_dot(offset));
        let is_enemy = battle[other.unit].side != battle[mine.unit].side;
        (along > 0.0 && aside.abs() < reach).then(|| {
            let distance = (along - (reach * reach - aside * aside).sqrt()).max(0.0);
            (
                distance,
                if is_enemy {
                    Fate::Burst
                } else {
                    Fate::Vanished
                },
            )
        })
    });
    let terrain = battle.terrain();
    let mut steps =
        (1..=(roll / DRIFT_STEP).round() as u8).map(|step| f32::from(step) * DRIFT_STEP);
    let stop = steps.find_map(|distance| {
        let at = mine.spot.at + direction * distance;
        let falls = !terrain.can_stand(Spot::new(at, mine.spot.floor), mine.radius);
        let blocked = terrain
            .obstacle_between(at - direction * DRIFT_STEP, at, mine.radius)
            .map(|_| Fate::Burst);
        let fate = blocked.or(falls.then_some(Fate::Vanished))?;
        Some((distance - DRIFT_STEP, fate))
    });
    let first = shortest(touches.chain(stop), |end| end.0).filter(|end| end.0 <= roll);
    first.map_or((roll, None), |(distance, fate)| (distance, Some(fate)))
}

/// Sets off the mines that end a Movement phase near an enemy.
pub fn trip_mines(game: &mut Game, events: &mut Events) {
    let mines = game
        .units(Side::Attacker)
        .filter(|unit| game.is_mine(unit.id))
        .flat_map(|unit| game.members(unit.id));
    let is_tripped = |mine: &&Model| {
        game.models_of(Side::Defender)
            .any(|enemy| game.apart(enemy, mine) <= TRIGGER + TOLERANCE)
    };
    for mine in mines
        .filter(is_tripped)
        .map(|mine| mine.id)
        .collect::<Models>()
    {
        roster::remove(game, mine, Fate::Burst, None, events);
    }
}
