//! The queue of the attacker's units that are due on the board.

mod appear;
mod enter;
pub mod waves;

pub use appear::BIRTH_RANGE;

use super::catalogue::ProfileId;
use super::formation::{Base, Stride};
use super::level::limits::{MOST_ATTACKERS, MOST_WAITING};
use super::terrain::{Edge, Spot};
use super::turn::Task;
use super::{Arrival, Event, Events, Game, ModelId, MoveKind, Reason, Reserve, Side, UnitId};

impl Game {
    /// How many more models the attacker may have on the board.
    pub(super) fn room_left(&self) -> usize {
        let units = self.units(Side::Tyranids);
        MOST_ATTACKERS.saturating_sub(units.map(|unit| unit.models.len()).sum())
    }

    /// Lines up the units that have waited, and then this round's wave.
    pub(super) fn call_wave(&mut self, events: &mut Events) {
        let wave = waves::roll(self, events);
        self.line_up(wave, events);
    }

    pub(super) fn line_up(&mut self, wave: Vec<Reserve>, events: &mut Events) {
        let round = self.round;
        let reserves = &mut self.reserves;
        reserves.due = reserves.waiting.drain(..).chain(wave).collect();
        (reserves.called, reserves.stuck) = (round, 0);
        reserves.turned_away.clear();
        self.next_arrival(events);
    }

    /// A unit's own edge, or else the first clockwise that has not been found full.
    pub(super) fn entry_edge(&self, reserve: Reserve) -> Option<Edge> {
        let clockwise = std::iter::successors(Some(reserve.edge), |edge| Some(edge.clockwise()));
        clockwise.take(Edge::ALL.len()).find(|&edge| {
            let is_alike =
                |other: &Reserve| other.is_like(Reserve { edge, ..reserve }, &self.level);
            self.level.edges.contains(&edge) && !self.reserves.turned_away.iter().any(is_alike)
        })
    }

    pub(super) fn hold_back(&mut self, events: &mut Events) {
        self.wait_a_turn();
        self.next_arrival(events);
    }

    fn wait_a_turn(&mut self) {
        let reserves = &mut self.reserves;
        reserves.waiting.extend(reserves.due.pop_front());
        (reserves.stuck, reserves.roll) = (reserves.stuck.saturating_add(1), None);
    }

    /// Passes over the units that cannot have room.
    fn next_arrival(&mut self, events: &mut Events) {
        let room = self.room_left();
        while let Some(&next) = self.reserves.due.front() {
            let mut stuck = self.reserves.waiting.iter().rev().take(self.reserves.stuck);
            if next.models(&self.level).len() <= room
                && !stuck.any(|other| other.is_like(next, &self.level))
            {
                return;
            }
            self.wait_a_turn();
        }
        self.close_queue(events);
    }

    fn close_queue(&mut self, events: &mut Events) {
        self.agenda.push_back(Task::EndSwoops);
        let count = self.reserves.waiting.len();
        self.reserves.waiting.truncate(MOST_WAITING);
        let Some(first) = self.reserves.waiting.first() else {
            return;
        };
        events.tell(|| {
            let name = first
                .muster(&self.level)
                .map_or_else(String::new, |muster| muster.name);
            let who = match count {
                1 if first.ahead > 0 => format!("the rest of the {name}"),
                1 => format!("the {name}"),
                _ => format!("{count} broods"),
            };
            let fate = match count > MOST_WAITING {
                true => format!("{MOST_WAITING} wait a turn and the rest turn back"),
                false => "they wait a turn".to_owned(),
            };
            Event::Remark(format!("There is no room for {who} to come on, so {fate}."))
        });
    }

    /// A swoop lasts until the flyer's next turn, even if it then cannot move.
    pub(super) fn end_swoops(&mut self) {
        for unit in self.roster(Side::Tyranids).to_vec() {
            if self[unit].turn.arrival.is_none() {
                self.unit_mut(unit).swooping = false;
            }
        }
    }

    /// Bases for a unit that is not on the board yet, with the ids that it will get.
    pub(super) fn newcomers(&self, side: Side, profiles: &[ProfileId]) -> Vec<Base> {
        let (unit, first) = self.next_ids();
        let base = |(id, &profile): (u32, &ProfileId)| Base {
            id: ModelId(id),
            unit,
            side,
            spot: Spot::default(),
            radius: self[profile].radius(),
        };
        (first.0..).zip(profiles).map(base).collect()
    }

    /// The same for an attacking unit, as far as there are spots.
    fn newcomers_at(&self, profiles: &[ProfileId], spots: impl Iterator<Item = Spot>) -> Vec<Base> {
        let bases = self.newcomers(Side::Tyranids, profiles).into_iter();
        bases
            .zip(spots)
            .map(|(base, spot)| base.moved_to(spot))
            .collect()
    }

    /// Brings on a unit whose strides have been checked. The reason is told before it moves.
    pub(super) fn arrive(
        &mut self,
        name: &str,
        profiles: &[ProfileId],
        mut strides: Vec<Stride>,
        arrival: Arrival,
        allowance: f32,
        reason: Option<&Reason>,
        events: &mut Events,
    ) -> UnitId {
        let starts = Vec::from_iter(
            profiles
                .iter()
                .zip(&strides)
                .map(|(&profile, stride)| (profile, stride.path[0])),
        );
        let unit = self.enlist(Side::Tyranids, &self.distinct(name), &starts);
        self.unit_mut(unit).turn.arrival = Some(arrival);
        for (stride, &model) in strides.iter_mut().zip(&self[unit].models) {
            stride.model = model;
        }
        events.tell(|| Event::Arrived {
            unit,
            models: self.members(unit).map(|model| self.figure(model)).collect(),
        });
        if let Some(reason) = reason {
            events.tell(|| reason.clone().into());
        }
        let kind = match arrival {
            Arrival::Entered => MoveKind::Enter,
            Arrival::Ambush | Arrival::Born => MoveKind::Place,
        };
        self.shift(unit, kind, allowance, strides, events);
        self.reserves.stuck = 0;
        unit
    }

    /// The name, numbered if a brood on the board has it already.
    fn distinct(&self, name: &str) -> String {
        let number_of = |other: &str| match other.strip_prefix(name)? {
            "" => Some(1),
            rest => rest.strip_prefix(' ')?.parse::<u32>().ok(),
        };
        let namesakes = self
            .units(Side::Tyranids)
            .filter_map(|unit| number_of(&unit.name));
        namesakes.max().map_or_else(
            || name.to_owned(),
            |last| format!("{name} {}", last.saturating_add(1)),
        )
    }
}
