//! Morale, pinning, falling back, regrouping and Instinctive Behaviour.

use super::catalogue::{Body, Rule};
use super::formation::{BERTH, Stride};
use super::paths;
use super::rolls::total;
use super::terrain::FLOOR_HEIGHT;
use super::turn::{Task, notify};
use super::{
    Answer, Events, Fate, Game, Instinct, MoveKind, Movement, Notice, Purpose, Question, Side,
    Topic, UnitId, Until,
};

const REGROUP_MOVE: u8 = 3;
/// A unit is boxed in if even this roll would get it nowhere.
const LONGEST_FLIGHT: f32 = 12.0;
/// A base this near to the edge has touched it.
const AT_THE_EDGE: f32 = 0.01;

/// What falling back from where it stands would risk for a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peril {
    BoxedIn,
    /// The edge is this many inches away, which one roll could cover.
    Edge(f32),
}

fn gets_away(strides: &[Stride]) -> bool {
    strides
        .iter()
        .any(|stride| paths::length(&stride.path) > BERTH)
}

impl Game {
    /// Queues a test for each free unit that lost a quarter of its models in this phase.
    pub(super) fn count_losses(&mut self) {
        let units = Side::BOTH.into_iter().flat_map(|side| self.units(side));
        let shaken = units.filter(|unit| {
            4 * unit.models.len() <= 3 * usize::from(unit.phase_size)
                && !unit.locked
                && !unit.falling_back
        });
        let tests: Vec<Task> = shaken
            .map(|unit| Task::Morale {
                unit: unit.id,
                penalty: unit.turn.shocks.harrowing.into(),
            })
            .collect();
        self.follow_with_all(tests);
    }

    /// A unit that breaks in a fight stays put until the winners have had their chance to catch it.
    pub(super) fn test_morale(&mut self, unit: UnitId, penalty: u8, events: &mut Events) {
        if !self[unit].is_alive() || self.is_fearless(unit) {
            return;
        }
        let leadership = self.leadership(unit).saturating_sub(penalty);
        let mut on_purpose = false;
        if self[unit].side == Side::Marines
            && (self[unit].rules.has(Rule::CombatTactics) || self.is_helpless(unit))
        {
            let question = Question {
                number: leadership.max(2).into(),
                ..Question::new(Topic::CombatTactics, unit, None)
            };
            match self.decide(&question) {
                Some(answer) => on_purpose = answer != Answer::No,
                None => return self.follow_with(Task::Morale { unit, penalty }),
            }
        }
        if !on_purpose
            && self
                .roll_leadership(Purpose::Morale, unit, leadership, events)
                .0
        {
            return;
        }
        notify(events, unit, Notice::Broke { on_purpose });
        let broken = self.unit_mut(unit);
        (broken.falling_back, broken.gone_to_ground) = (true, Until::default());
        if !broken.locked {
            self.fall_back(unit, events);
        }
    }

    pub(super) fn fall_back(&mut self, unit: UnitId, events: &mut Events) {
        let allowance = f32::from(self.roll_for(Purpose::FallBack, unit, 2, total, events));
        let crowd = self.crowd();
        let strides = crowd.flee(unit, allowance);
        if !gets_away(&strides) && !gets_away(&crowd.flee(unit, LONGEST_FLIGHT)) {
            let at_edge = self.is_at_edge(unit);
            return self.destroy(
                unit,
                if at_edge { Fate::Fled } else { Fate::Trapped },
                None,
                events,
            );
        }
        self.shift_checked(unit, MoveKind::FallBack, allowance, strides, events);
        if self.is_at_edge(unit) {
            self.destroy(unit, Fate::Fled, None, events);
        }
    }

    pub(super) fn peril_of_flight(&self, unit: UnitId) -> Option<Peril> {
        if !gets_away(&self.crowd().flee(unit, LONGEST_FLIGHT)) {
            return Some(Peril::BoxedIn);
        }
        let half = self.terrain().size() / 2.0;
        let ways = self.members(unit).map(|model| {
            let descent = f32::from(model.spot.floor) * FLOOR_HEIGHT;
            (half - model.spot.at.abs()).min_element() - model.radius + descent
        });
        let nearest = ways.reduce(f32::min)?;
        (nearest <= LONGEST_FLIGHT).then_some(Peril::Edge(nearest))
    }

    fn is_at_edge(&self, unit: UnitId) -> bool {
        self.members(unit).any(|model| {
            !self
                .terrain()
                .on_board(model.spot.at, model.radius + AT_THE_EDGE)
        })
    }

    /// The test to regroup, which a remnant passes only on a double 1.
    pub(super) fn rallies(&mut self, id: UnitId, events: &mut Events) -> bool {
        let unit = &self[id];
        let is_remnant = 4 * unit.models.len() < usize::from(unit.starting_size)
            && !unit.rules.has(Rule::IndependentCharacter);
        let leadership = if is_remnant { 2 } else { self.leadership(id) };
        let rallies = unit.rules.has(Rule::KnowNoFear)
            || self.is_fearless(id)
            || self
                .roll_leadership(Purpose::Regroup, id, leadership, events)
                .0;
        if rallies {
            self.unit_mut(id).falling_back = false;
            notify(events, id, Notice::Regrouped);
        }
        rallies
    }

    pub(super) fn regroup(&mut self, unit: UnitId, events: &mut Events) {
        if !self[unit].is_alive() {
            return;
        }
        if !self.rallies(unit, events) {
            return self.fall_back(unit, events);
        }
        if !self[unit].rules.has(Rule::KnowNoFear) {
            self.unit_mut(unit).turn.movement = Movement::Regrouped;
        }
        self.follow_with(Task::FreeMove {
            unit,
            kind: MoveKind::Regroup,
            allowance: REGROUP_MOVE,
        });
    }

    pub(super) fn can_go_to_ground(&self, id: UnitId) -> bool {
        let unit = &self[id];
        let is_busy = unit.locked || unit.falling_back || self.lasts(unit.gone_to_ground);
        unit.is_alive()
            && !is_busy
            && self[unit.profile].body == Body::Infantry
            && !self.is_fearless(id)
    }

    pub(super) fn go_to_ground(&mut self, unit: UnitId, notice: Notice, events: &mut Events) {
        self.unit_mut(unit).gone_to_ground = self.through_next_turn_of(unit);
        notify(events, unit, notice);
    }

    pub(super) fn test_pinning(&mut self, unit: UnitId, events: &mut Events) {
        let is_due = std::mem::take(&mut self.unit_mut(unit).turn.shocks.pinning);
        if is_due
            && self.can_go_to_ground(unit)
            && !self.passes_leadership(Purpose::Pinning, unit, events)
        {
            self.go_to_ground(unit, Notice::Pinned, events);
        }
    }

    pub(super) fn test_instinct(&mut self, id: UnitId, events: &mut Events) {
        let unit = &self[id];
        let instinct = match unit.rules {
            rules if rules.has(Rule::Lurk) => Instinct::Lurk,
            rules if rules.has(Rule::Feed) => Instinct::Feed,
            _ => return,
        };
        let is_exempt = unit.locked
            || unit.falling_back
            || self.lasts(unit.gone_to_ground)
            || self.in_synapse(id);
        if !is_exempt && !self.passes_leadership(Purpose::Instinct, id, events) {
            self.unit_mut(id).turn.instinct = Some(instinct);
            notify(events, id, Notice::Instinct(instinct));
        }
    }
}
