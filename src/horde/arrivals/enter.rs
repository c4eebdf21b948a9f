//! Coming on over an edge.

use crate::horde::catalogue::{ProfileId, RuleSet};
use crate::horde::formation::{Base, Obstruction, Stride};
use crate::horde::movement::refuse_if;
use crate::horde::reserves::EntryRoll;
use crate::horde::terrain::TOLERANCE;
use crate::horde::{
    Arrival, Entry, Event, Events, GLIDE, Game, MOVE, Reason, Refusal, Reserve, Roll, paths,
};

impl Game {
    /// The first `count` of a unit's models, if that many may enter now.
    pub(in crate::horde) fn entrants(
        &self,
        reserve: Reserve,
        count: usize,
    ) -> Result<&[ProfileId], Refusal> {
        let models = reserve.models(&self.level);
        let is_whole = count == models.len();
        let is_due = is_whole == self.entry_edge(reserve).is_some()
            && self.reserves.roll.is_none_or(|roll| roll.models == count);
        models
            .get(..count)
            .filter(|_| is_due && count > 0)
            .ok_or(Refusal::NoRoom)
    }

    pub(in crate::horde) fn roll_to_enter(
        &mut self,
        reserve: Reserve,
        models: usize,
        events: &mut Events,
    ) {
        let each = reserve.models(&self.level).iter().take(models);
        let rules = each.fold(RuleSet::NONE, |all, &id| all | self[id].kit.rules);
        let mut rolls = Events::recording();
        let inches = self.roll_difficult(self.next_ids().0, rules, &mut rolls);
        // It names no unit, for there is none yet.
        for event in rolls.take() {
            if let Event::Roll(roll) = event {
                events.tell(|| Event::Roll(Roll { unit: None, ..roll }));
            }
        }
        self.reserves.roll = Some(EntryRoll { models, inches });
    }

    pub(in crate::horde) fn check_entry(
        &self,
        reserve: Reserve,
        entry: &Entry,
    ) -> Result<(), Refusal> {
        let (strides, allowance, terrain) =
            (&entry.strides, f32::from(entry.allowance), self.terrain());
        let models = self.entrants(reserve, strides.len())?;
        let edge = self.entry_edge(reserve).unwrap_or(reserve.edge);
        let starts_on_edge = |stride: &Stride| {
            stride.is_sound()
                && stride
                    .path
                    .iter()
                    .all(|spot| terrain.on_board(spot.at, -TOLERANCE))
                && stride.path[0].floor == 0
                && edge.inset_of(terrain.size(), stride.path[0].at) <= TOLERANCE
        };
        refuse_if([(!strides.iter().all(starts_on_edge), Refusal::NotFromEdge)])?;
        let bases = self.newcomers_at(models, strides.iter().map(Stride::end));
        let lengths = strides.iter().map(|stride| paths::length(&stride.path));
        let (length, swoops) = (lengths.fold(0.0, f32::max), allowance > MOVE);
        let is_walled = |(stride, base): (&Stride, &Base)| {
            let mut legs = stride.path.windows(2);
            legs.any(|leg| {
                terrain
                    .obstacle_between(leg[0].at, leg[1].at, base.radius)
                    .is_some()
            })
        };
        let is_bogged = |stride: &Stride| self.crosses_difficult(&stride.path);
        let can_swoop = allowance <= GLIDE && models.iter().all(|&id| self[id].flies());
        refuse_if([
            (
                length > allowance + TOLERANCE,
                Obstruction::TooFar { length, allowance }.into(),
            ),
            (swoops && !can_swoop, Refusal::Unable),
            (
                !swoops && strides.iter().zip(&bases).any(is_walled),
                Obstruction::Impassable.into(),
            ),
            (
                !swoops && self.reserves.roll.is_none() && strides.iter().any(is_bogged),
                Refusal::TerrainUnrolled,
            ),
        ])?;
        if let Some(target) = entry.bombs {
            let has_bombs = swoops && self.carries_bombs(models[0]);
            self.check_bombing(has_bombs, &bases[0], &strides[0], target)?;
        }
        Ok(self.crowd().check_placing(&bases)?)
    }

    pub(in crate::horde) fn enter(
        &mut self,
        reserve: Reserve,
        entry: &Entry,
        reason: Option<&Reason>,
        events: &mut Events,
    ) {
        let Some(muster) = reserve.muster(&self.level) else {
            return;
        };
        let (name, allowance, count) = (&muster.name, entry.allowance, entry.strides.len());
        if let Some(EntryRoll { inches, .. }) = self.reserves.roll.take()
            && allowance > inches
        {
            events.tell(|| {
                Event::Remark(format!("{inches}\" is too short to bring the {name} wholly on, so the move is {allowance}\"."))
            });
        }
        let (strides, allowance) = (entry.strides.clone(), f32::from(allowance));
        let unit = self.arrive(
            name,
            &muster.models,
            strides,
            Arrival::Entered,
            allowance,
            reason,
            events,
        );
        self.unit_mut(unit).swooping = allowance > MOVE;
        self.drop_bombs(self[unit].models[0], entry.bombs);
        self.reserves.due.pop_front();
        if count < muster.models.len() {
            let ahead = reserve.ahead + count;
            self.reserves.waiting.push(Reserve { ahead, ..reserve });
        }
        self.next_arrival(events);
    }
}
