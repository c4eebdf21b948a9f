//! New units: those that enter or appear, and those that are born.

use super::{MOVE, refuse_if};
use crate::horde::catalogue::ProfileId;
use crate::horde::formation::{Base, Obstruction, Stride};
use crate::horde::rolls::{Handful, tell_roll, total};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::horde::turn::notify;
use crate::horde::{
    Arrival, Event, Events, Game, Goal, ModelId, MoveKind, Notice, Phase, Purpose, Refusal, Side,
    UnitId, paths,
};

impl Game {
    /// Bases for a unit that is not on the board yet, with the ids that it will get.
    pub(in crate::horde) fn newcomers(&self, side: Side, profiles: &[ProfileId]) -> Vec<Base> {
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

    /// Checks and brings on a Tyranid unit. Each model has a profile and a stride, in the same order:
    /// from the edge for one that enters, within `allowance`, and otherwise just its spot. Profiles
    /// beyond the last stride are lost. `announce` may tell why, before the models move.
    pub(in crate::horde) fn arrive(
        &mut self,
        name: &str,
        profiles: &[ProfileId],
        mut strides: Vec<Stride>,
        arrival: Arrival,
        allowance: f32,
        events: &mut Events,
        announce: impl FnOnce(&Self, UnitId, &mut Events),
    ) -> Result<UnitId, Refusal> {
        strides.truncate(profiles.len());
        let mut bases = self.newcomers(Side::Tyranids, &profiles[..strides.len()]);
        for (base, stride) in bases.iter_mut().zip(&mut strides) {
            (base.spot, stride.model) = (stride.end(), base.id);
        }
        refuse_if([(
            strides.is_empty() || strides.iter().any(|stride| stride.path.is_empty()),
            Refusal::NoRoom,
        )])?;
        let length = strides
            .iter()
            .map(|stride| paths::length(&stride.path))
            .fold(0.0, f32::max);
        refuse_if([(
            length > allowance + TOLERANCE,
            Obstruction::TooFar { length, allowance }.into(),
        )])?;
        let swoops = allowance > MOVE;
        let is_walled = |(stride, base): (&Stride, &Base)| {
            let mut legs = stride.path.windows(2);
            legs.any(|leg| {
                self.terrain()
                    .obstacle_between(leg[0].at, leg[1].at, base.radius)
                    .is_some()
            })
        };
        refuse_if([
            (
                swoops && !profiles.iter().all(|&profile| self[profile].flies()),
                Refusal::Unable,
            ),
            (
                !swoops && strides.iter().zip(&bases).any(is_walled),
                Obstruction::Impassable.into(),
            ),
        ])?;
        self.crowd().check_placing(&bases)?;
        let starts: Vec<_> = profiles
            .iter()
            .zip(&strides)
            .map(|(&profile, stride)| (profile, stride.path[0]))
            .collect();
        let unit = self.enlist_swarm(name, &starts, arrival, events);
        announce(self, unit, events);
        let entered = arrival == Arrival::Entered;
        self.unit_mut(unit).swooping = swoops;
        self.shift(
            unit,
            if entered {
                MoveKind::Enter
            } else {
                MoveKind::Place
            },
            allowance,
            strides,
            events,
        );
        Ok(unit)
    }

    pub(in crate::horde) fn enlist_swarm(
        &mut self,
        name: &str,
        members: &[(ProfileId, Spot)],
        arrival: Arrival,
        events: &mut Events,
    ) -> UnitId {
        let unit = self.enlist(Side::Tyranids, &self.distinct(name), members);
        self.unit_mut(unit).turn.arrival = Some(arrival);
        events.tell(|| Event::Arrived {
            unit,
            models: self.members(unit).map(|model| self.figure(model)).collect(),
        });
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

    /// Whether a spawner may give birth now: once a turn, before it moves, even in a fight.
    pub(in crate::horde) fn can_give_birth(&self, unit: UnitId) -> Result<(), Refusal> {
        let unit = self.living_unit(unit)?;
        refuse_if([
            (
                self.phase != Phase::Movement || self.side != unit.side,
                Refusal::NotNow,
            ),
            (
                self[unit.profile].kit.spawns.is_none() || unit.spent || unit.turn.gave_birth,
                Refusal::Unable,
            ),
            (unit.turn.arrival.is_some(), Refusal::JustArrived),
            (unit.turn.moved, Refusal::Moved),
        ])
    }

    /// Rolls the size of a brood, for [`Self::arrive`] to place. A double makes it the last.
    pub(in crate::horde) fn roll_birth(
        &mut self,
        unit: UnitId,
        events: &mut Events,
    ) -> Result<u8, Refusal> {
        self.can_give_birth(unit)?;
        let dice: Handful = self.handful(3);
        tell_roll(
            events,
            Purpose::Birth,
            unit,
            &dice,
            Goal::Gives(total(&dice)),
            None,
        );
        self.unit_mut(unit).turn.gave_birth = true;
        if dice[0] == dice[1] || dice[1] == dice[2] || dice[0] == dice[2] {
            self.unit_mut(unit).spent = true;
            notify(events, unit, Notice::Spent);
        }
        Ok(total(&dice))
    }
}
