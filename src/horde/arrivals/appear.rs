//! Units that are put down on the board: broods that are born, and those that lay hidden.

use crate::horde::catalogue::{ProfileId, Role, Rule};
use crate::horde::formation::{Base, Stride};
use crate::horde::level::Muster;
use crate::horde::movement::refuse_if;
use crate::horde::rolls::{Handful, tell_roll, total};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Arrival, Choice, Event, Events, Game, Goal, Notice, Phase, Purpose, Reason, Refusal, UnitId,
    most_common,
};

/// How far from its mother a newborn may be.
pub const BIRTH_RANGE: f32 = 6.0;

impl Game {
    /// The models that a choice would put down.
    pub(in crate::horde) fn appearing(&self, choice: Choice) -> Option<Muster> {
        match choice {
            Choice::Arrival(reserve) => reserve.muster(&self.level),
            Choice::Brood { mother, count } => {
                let young = self
                    .members(mother)
                    .next()
                    .and_then(|model| self[model.profile].kit.spawns)?;
                Some(Muster {
                    name: self[young].name_for(count.into()),
                    models: vec![young; count.into()],
                })
            }
            _ => None,
        }
    }

    pub(in crate::horde) fn lies_hidden(&self, models: &[ProfileId]) -> bool {
        most_common(models.iter().copied()).is_some_and(|id| self[id].role == Role::Infiltrator)
    }

    pub(in crate::horde) fn check_appearing(
        &self,
        choice: Choice,
        spots: &[Spot],
    ) -> Result<(), Refusal> {
        let models = self.appearing(choice).ok_or(Refusal::NotNow)?.models;
        let is_too_many = spots.len() > models.len().min(self.room_left());
        refuse_if([(is_too_many, Refusal::NoRoom)])?;
        let bases = self.newcomers_at(&models, spots.iter().copied());
        self.crowd().check_placing(&bases)?;
        let is_in_place = |base: &Base| match choice {
            Choice::Brood { mother, .. } => self
                .members(mother)
                .any(|model| base.distance(&self.base(model)) <= BIRTH_RANGE + TOLERANCE),
            _ if models.iter().all(|&id| self[id].has(Rule::Dormant)) => {
                let mut lairs = self.terrain().features().iter();
                lairs.any(|lair| (lair.is_ruin() || lair.is_area()) && lair.contains(base.spot.at))
            }
            _ => true,
        };
        let is_hidden = self.lies_hidden(&models) && self.reserves.roll.is_none();
        refuse_if([
            (
                matches!(choice, Choice::Arrival(_)) && !is_hidden,
                Refusal::Unable,
            ),
            (!bases.iter().all(is_in_place), Refusal::Nowhere),
        ])
    }

    pub(in crate::horde) fn appear(
        &mut self,
        choice: Choice,
        spots: &[Spot],
        reason: Option<&Reason>,
        events: &mut Events,
    ) {
        let is_born = matches!(choice, Choice::Brood { .. });
        if let Some(Muster { name, models }) = self.appearing(choice) {
            let lost = models.len() - spots.len();
            if lost > 0 {
                let (kind, verb) = (
                    self[models[0]].name_for(lost),
                    if lost == 1 { "is" } else { "are" },
                );
                events.tell(|| {
                    Event::Remark(format!(
                        "{lost} {kind} found no room to appear, and {verb} lost."
                    ))
                });
            }
            let bases = self.newcomers_at(&models, spots.iter().copied());
            let strides =
                Vec::from_iter(bases.iter().map(|base| Stride::placing(base.id, base.spot)));
            let arrival = if is_born {
                Arrival::Born
            } else {
                Arrival::Ambush
            };
            if !strides.is_empty() {
                self.arrive(&name, &models, strides, arrival, 0.0, reason, events);
            }
        }
        if !is_born {
            self.reserves.due.pop_front();
            self.next_arrival(events);
        }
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
                self[unit.profile].kit.spawns.is_none() || unit.spent || unit.turn.used.birth,
                Refusal::Unable,
            ),
            (unit.turn.arrival.is_some(), Refusal::JustArrived),
            (unit.turn.has_moved(), Refusal::Moved),
        ])
    }

    /// Rolls the size of a brood. A double makes it the last.
    pub(in crate::horde) fn roll_birth(&mut self, unit: UnitId, events: &mut Events) {
        let dice: Handful = self.handful(3);
        tell_roll(
            events,
            Purpose::Birth,
            unit,
            &dice,
            Goal::Gives(total(&dice)),
            None,
        );
        self.unit_mut(unit).turn.used.birth = true;
        if dice[0] == dice[1] || dice[1] == dice[2] || dice[0] == dice[2] {
            self.unit_mut(unit).spent = true;
            notify(events, unit, Notice::Spent);
        }
        self.follow_with(Task::Choose(Choice::Brood {
            mother: unit,
            count: total(&dice),
        }));
    }
}
