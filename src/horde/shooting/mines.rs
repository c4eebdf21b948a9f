//! Spore mines: sown by a barrage that misses, drifting until something sets them off.

use crate::horde::catalogue::ProfileId;
use crate::horde::formation::{Stride, shortest};
use crate::horde::rolls::total;
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::horde::{Arrival, Events, Fate, Game, Model, Models, MoveKind, Purpose, Side, UnitId};
use crate::table::Vector;

/// A mine bursts when a Movement phase ends with an enemy this near.
const TRIGGER: f32 = 2.0;
/// How far from the marker's centre a mine may be put.
const SOWING_RADIUS: f32 = 4.0;
/// The step at which a drift is tried against impassable terrain and the board's edge.
const DRIFT_STEP: f32 = 0.1;

impl Game {
    pub(super) fn sow_mines(
        &mut self,
        mine: ProfileId,
        around: Vector,
        count: usize,
        events: &mut Events,
    ) {
        if !self.terrain().on_board(around, 0.0) {
            return;
        }
        for _ in 0..count.min(self.room_left()) {
            let newcomer = self.newcomers(Side::Tyranids, &[mine]);
            let Some(base) = self
                .crowd()
                .arrange(&newcomer, around, SOWING_RADIUS, &[0], |_| true)
                .pop()
            else {
                return;
            };
            let (name, strides) = (
                self[mine].name.clone(),
                vec![Stride::placing(base.id, base.spot)],
            );
            self.arrive(&name, &[mine], strides, Arrival::Born, 0.0, None, events);
        }
    }

    /// D6" by the scatter die, and on a hit toward the nearest enemy.
    pub(in crate::horde) fn drift(&mut self, unit: UnitId, events: &mut Events) {
        for mine in self[unit].models.clone() {
            let from = self[mine].spot;
            let prey = shortest(self.models_of(self[unit].side.enemy()), |enemy| {
                enemy.distance_to(&self[mine])
            });
            let toward_prey = prey.map_or(Vector::Y, |prey| {
                (prey.spot.at - from.at).normalize_or(Vector::Y)
            });
            let direction = self
                .roll_arrow(Purpose::Scatter, unit, events)
                .unwrap_or(toward_prey);
            let roll = f32::from(self.roll_for(Purpose::Drift, unit, 1, total, events));
            let (distance, fate) = self.drift_end(&self[mine], direction, roll);
            let path = [from, Spot::new(from.at + direction * distance, from.floor)];
            self.shift(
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
                self.remove(mine, fate, None, events);
            }
        }
    }

    /// How far a drift gets, and what becomes of the mine if something stops it.
    fn drift_end(&self, mine: &Model, direction: Vector, roll: f32) -> (f32, Option<Fate>) {
        let others = self
            .models()
            .filter(|other| other.id != mine.id && other.spot.floor == mine.spot.floor);
        let touches = others.filter_map(|other| {
            let (offset, reach) = (other.spot.at - mine.spot.at, other.radius + mine.radius);
            let (along, aside) = (direction.dot(offset), direction.perp_dot(offset));
            let is_enemy = self[other.unit].side != self[mine.unit].side;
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
        let terrain = self.terrain();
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
    pub(in crate::horde) fn trip_mines(&mut self, events: &mut Events) {
        let mines = self
            .units(Side::Tyranids)
            .filter(|unit| self.is_mine(unit.id))
            .flat_map(|unit| self.members(unit.id));
        let is_tripped = |mine: &&Model| {
            self.models_of(Side::Marines)
                .any(|enemy| enemy.distance_to(mine) <= TRIGGER + TOLERANCE)
        };
        for mine in mines
            .filter(is_tripped)
            .map(|mine| mine.id)
            .collect::<Models>()
        {
            self.remove(mine, Fate::Burst, None, events);
        }
    }
}
