//! Moving, running and arriving, checked in the same way for both sides.

mod deploy;
mod join;
mod orders;

pub use orders::{MovePlan, Moving};

use super::catalogue::{Body, ProfileId, Rule, RuleSet};
use super::formation::{Base, Crowd, Manner, Obstruction, Stride};
use super::paths;
use super::rolls::{Handful, highest, tell_roll, total};
use super::terrain::{Spot, TOLERANCE};
use super::turn::notify;
use super::{
    Arrival, Event, Events, Game, Goal, Instinct, Model, ModelId, MoveKind, Notice, Phase, Purpose,
    Refusal, Side, Unit, UnitId,
};
use crate::table::shapes;

/// A move on foot.
pub const MOVE: f32 = 6.0;
pub const GLIDE: f32 = 12.0;
pub const SWOOP: f32 = 24.0;
/// With Fleet, a lone run die is rolled again at this or less, and three dice at one more.
const POOR_RUN: u8 = 3;

/// The first refusal whose condition holds.
pub(super) fn refuse_if<const N: usize>(reasons: [(bool, Refusal); N]) -> Result<(), Refusal> {
    reasons
        .into_iter()
        .find(|reason| reason.0)
        .map_or(Ok(()), |reason| Err(reason.1))
}

/// Which of its run dice a Fleet unit rolls again, as bits.
pub(super) fn fleet_run(dice: &[u8]) -> u8 {
    let best = highest(dice);
    let all = (1 << dice.len()) - 1;
    if best <= POOR_RUN + u8::from(dice.len() > 1) {
        return all;
    }
    let kept = dice.iter().position(|&die| die == best).unwrap_or(0);
    if best == 6 { 0 } else { all & !(1 << kept) }
}

impl Game {
    pub fn base(&self, model: &Model) -> Base {
        Base {
            id: model.id,
            unit: model.unit,
            side: self[model.unit].side,
            spot: model.spot,
            radius: model.radius,
        }
    }

    pub fn bases(&self, unit: UnitId) -> Vec<Base> {
        self.members(unit).map(|model| self.base(model)).collect()
    }

    /// Every base on the board.
    pub fn crowd(&self) -> Crowd<'_> {
        let count = Side::BOTH
            .into_iter()
            .flat_map(|side| self.units(side))
            .map(|unit| unit.models.len());
        let mut bases = Vec::with_capacity(count.sum());
        for &Unit {
            id: unit,
            side,
            ref models,
            ..
        } in Side::BOTH.into_iter().flat_map(|side| self.units(side))
        {
            bases.extend(models.iter().map(|&id| Base {
                id,
                unit,
                side,
                spot: self[id].spot,
                radius: self[id].radius,
            }));
        }
        Crowd::new(self.level.paths(), bases)
    }

    /// Duellists count as touching, even where there was no room to meet.
    pub(super) fn in_contact(&self, model: ModelId, other: ModelId) -> bool {
        self.base(&self[model]).touches(&self.base(&self[other]))
            || self.rival(model) == Some(other)
    }

    /// A unit that may be given an order in this phase.
    pub(super) fn acting(&self, unit: UnitId, phase: Phase) -> Result<&Unit, Refusal> {
        let unit = self.living_unit(unit)?;
        refuse_if([
            (unit.side != self.side, Refusal::NotYours),
            (self.phase != phase, Refusal::WrongPhase(phase)),
            (self.is_mine(unit.id), Refusal::Unable),
            (unit.locked, Refusal::Locked),
            (unit.turn.passed, Refusal::Passed),
        ])?;
        Ok(unit)
    }

    /// Whether anything stops a unit from moving, running or charging of its own will.
    pub(super) fn check_mobile(&self, unit: &Unit) -> Result<(), Refusal> {
        refuse_if([
            (unit.falling_back, Refusal::FallingBack),
            (self.lasts(unit.gone_to_ground), Refusal::GoneToGround),
            (unit.turn.regrouped, Refusal::Regrouped),
            (unit.immobilised, Refusal::Immobilised),
            (self.lasts(unit.stunned), Refusal::Stunned),
        ])
    }

    pub fn can_move(&self, unit: UnitId) -> Result<(), Refusal> {
        let unit = self.acting(unit, Phase::Movement)?;
        self.check_mobile(unit)?;
        refuse_if([
            (unit.is_held_by_arrival(), Refusal::JustArrived),
            (
                unit.turn.instinct == Some(Instinct::Lurk),
                Refusal::Instinct,
            ),
            (
                unit.turn.moved && !self.is_being_moved(unit.id),
                Refusal::Moved,
            ),
        ])
    }

    /// Whether a unit may roll to run, or make the run that it rolled.
    pub fn can_run(&self, unit: UnitId) -> Result<(), Refusal> {
        let unit = self.acting(unit, Phase::Shooting)?;
        self.check_mobile(unit)?;
        refuse_if([
            (unit.swooping, Refusal::Swooping),
            (unit.turn.shot_at.is_some(), Refusal::Fired),
            (unit.turn.ran && !self.is_being_moved(unit.id), Refusal::Ran),
        ])
    }

    /// How far a unit may walk in this Movement phase.
    pub fn move_allowance(&self, unit: UnitId) -> f32 {
        self[unit].turn.terrain_roll.map_or(MOVE, f32::from)
    }

    /// Whether any of a unit's models starts in difficult terrain, or would enter it.
    pub fn is_difficult(&self, unit: UnitId, strides: &[Stride]) -> bool {
        self.members(unit)
            .any(|model| self.terrain().difficult_at(model.spot.at).next().is_some())
            || strides
                .iter()
                .any(|stride| self.crosses_difficult(&stride.path))
    }

    pub fn crosses_difficult(&self, path: &[Spot]) -> bool {
        path.windows(2)
            .any(|leg| self.terrain().crosses_difficult(leg[0].at, leg[1].at))
    }

    /// Rolls a unit's move through difficult terrain, unless it has already.
    pub(super) fn roll_terrain(&mut self, unit: UnitId, events: &mut Events) -> f32 {
        if self[unit].turn.terrain_roll.is_none() {
            let roll = self.roll_difficult(unit, self[unit].rules, events);
            self.unit_mut(unit).turn.terrain_roll = Some(roll);
        }
        self.move_allowance(unit)
    }

    /// The same roll for any models with these rules, such as a unit that has yet to enter.
    pub(super) fn roll_difficult(
        &mut self,
        unit: UnitId,
        rules: RuleSet,
        events: &mut Events,
    ) -> u8 {
        let dice = 2 + usize::from(rules.has(Rule::MoveThroughCover));
        self.roll_for(Purpose::Terrain, unit, dice, highest, events)
    }

    /// Rolls a unit's run, unless it has already. From then on it can neither shoot nor charge.
    pub(super) fn roll_run(&mut self, unit: UnitId, events: &mut Events) -> Result<f32, Refusal> {
        self.can_run(unit)?;
        if let Some(roll) = self[unit].turn.run_roll {
            return Ok(roll.into());
        }
        let mut dice = self.handful(if self.all_have(unit, Rule::BoundingLeap) {
            3
        } else {
            1
        });
        tell_roll(
            events,
            Purpose::Run,
            unit,
            &dice,
            Goal::Gives(highest(&dice)),
            false,
        );
        let again = if self.all_have(unit, Rule::Fleet) {
            fleet_run(&dice)
        } else {
            0
        };
        let roll = self.roll_again(Purpose::Run, unit, &mut dice, again, highest, events);
        self.unit_mut(unit).turn.run_roll = Some(roll);
        Ok(roll.into())
    }

    /// How far a unit may go now in a move, a run, a swoop or a glide.
    fn allowance(&self, unit: UnitId, kind: MoveKind) -> Result<f32, Refusal> {
        match kind {
            MoveKind::Run => {
                self.can_run(unit)?;
                self[unit]
                    .turn
                    .run_roll
                    .map(f32::from)
                    .ok_or(Refusal::RunUnrolled)
            }
            MoveKind::Move => self.can_move(unit).map(|()| self.move_allowance(unit)),
            MoveKind::Swoop | MoveKind::Glide if self[self[unit].profile].flies() => {
                self.can_move(unit)?;
                Ok(if kind == MoveKind::Swoop {
                    SWOOP
                } else {
                    GLIDE
                })
            }
            _ => Err(Refusal::Unable),
        }
    }

    /// Checks and makes a unit's move, run, swoop or glide. With no strides it stands still.
    pub(super) fn move_unit(
        &mut self,
        unit: UnitId,
        kind: MoveKind,
        strides: Vec<Stride>,
        events: &mut Events,
    ) -> Result<(), Refusal> {
        let allowance = self.allowance(unit, kind)?;
        let flying = matches!(kind, MoveKind::Swoop | MoveKind::Glide);
        if !strides.is_empty() {
            self.crowd().check(
                unit,
                &strides,
                allowance,
                if flying { Manner::Fly } else { Manner::Walk },
            )?;
        }
        if self.needs_terrain_roll(unit, kind, &strides) {
            return Err(Refusal::TerrainUnrolled);
        }
        self.unit_mut(unit).swooping = kind == MoveKind::Swoop;
        self.note_move(unit, kind, true);
        self.shift(unit, kind, allowance, strides, events);
        Ok(())
    }

    fn needs_terrain_roll(&self, unit: UnitId, kind: MoveKind, strides: &[Stride]) -> bool {
        kind == MoveKind::Move
            && self[unit].turn.terrain_roll.is_none()
            && !strides.is_empty()
            && self.is_difficult(unit, strides)
    }

    fn note_move(&mut self, unit: UnitId, kind: MoveKind, made: bool) {
        let turn = &mut self.unit_mut(unit).turn;
        match kind {
            MoveKind::Run => turn.ran = made,
            MoveKind::Move | MoveKind::Swoop | MoveKind::Glide => turn.moved = made,
            _ => {}
        }
    }

    /// Carries out strides that have been checked.
    pub(super) fn shift(
        &mut self,
        unit: UnitId,
        kind: MoveKind,
        allowance: f32,
        strides: Vec<Stride>,
        events: &mut Events,
    ) {
        for stride in &strides {
            let turns = self.profile(stride.model).body != Body::Infantry;
            let model = self.model_mut(stride.model);
            model.spot = stride.end();
            model.moved |= matches!(kind, MoveKind::Move | MoveKind::Enter | MoveKind::FallBack);
            if turns && let Some(leg) = stride.path.windows(2).rfind(|leg| leg[0].at != leg[1].at) {
                model.facing = shapes::heading_of(leg[1].at - leg[0].at);
            }
        }
        if !strides.is_empty() {
            events.tell(|| Event::Moved {
                unit,
                kind,
                allowance,
                strides,
            });
        }
    }

    /// Puts models down directly.
    pub(super) fn place(
        &mut self,
        unit: UnitId,
        spots: impl IntoIterator<Item = (ModelId, Spot)>,
        events: &mut Events,
    ) {
        let strides = spots.into_iter().map(|(model, spot)| Stride {
            model,
            path: [spot].into_iter().collect(),
        });
        self.shift(unit, MoveKind::Place, 0.0, strides.collect(), events);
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

    /// Checks and brings on a Tyranid unit. Each model has a profile and a stride, in the same order:
    /// from the edge for one that enters, within `allowance`, and otherwise just its spot. Profiles
    /// beyond the last stride are lost. `announce` may tell why, before the models move.
    pub(super) fn arrive(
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
        self.crowd().check_placing(&bases)?;
        let starts: Vec<_> = profiles
            .iter()
            .zip(&strides)
            .map(|(&profile, stride)| (profile, stride.path[0]))
            .collect();
        let unit = self.enlist_swarm(name, &starts, arrival, events);
        announce(self, unit, events);
        let entered = arrival == Arrival::Entered;
        self.unit_mut(unit).swooping = entered && self[self[unit].profile].flies();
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

    pub(super) fn enlist_swarm(
        &mut self,
        name: &str,
        members: &[(ProfileId, Spot)],
        arrival: Arrival,
        events: &mut Events,
    ) -> UnitId {
        let unit = self.enlist(Side::Tyranids, name, members);
        self.unit_mut(unit).turn.arrival = Some(arrival);
        events.tell(|| Event::Arrived {
            unit,
            models: self.members(unit).map(|model| self.figure(model)).collect(),
        });
        unit
    }

    /// Whether a spawner may give birth now: once a turn, before it moves, even in a fight.
    pub(super) fn can_give_birth(&self, unit: UnitId) -> Result<(), Refusal> {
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
    pub(super) fn roll_birth(&mut self, unit: UnitId, events: &mut Events) -> Result<u8, Refusal> {
        self.can_give_birth(unit)?;
        let dice: Handful = self.handful(3);
        tell_roll(
            events,
            Purpose::Birth,
            unit,
            &dice,
            Goal::Gives(total(&dice)),
            false,
        );
        self.unit_mut(unit).turn.gave_birth = true;
        if dice[0] == dice[1] || dice[1] == dice[2] || dice[0] == dice[2] {
            self.unit_mut(unit).spent = true;
            notify(events, unit, Notice::Spent);
        }
        Ok(total(&dice))
    }
}
