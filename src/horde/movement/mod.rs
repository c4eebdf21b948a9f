//! Moving and running, checked in the same way for both sides.

mod deploy;
mod dice;
mod join;
mod orders;
pub mod posts;

pub use orders::{MovePlan, Moving};

use super::catalogue::Body;
use super::formation::{Base, Crowd, Manner, Obstruction, Stride, coherent};
use super::terrain::Spot;
use super::{
    Event, Events, Game, Instinct, Model, ModelId, Move, MoveKind, Movement, Phase, Refusal,
    Shooting, Side, Unit, UnitId,
};

/// A move on foot.
pub const MOVE: f32 = 6.0;
pub const GLIDE: f32 = 12.0;
pub const SWOOP: f32 = 24.0;

/// The first refusal whose condition holds.
pub(super) fn refuse_if<const N: usize>(reasons: [(bool, Refusal); N]) -> Result<(), Refusal> {
    reasons
        .into_iter()
        .find(|reason| reason.0)
        .map_or(Ok(()), |reason| Err(reason.1))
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
            (unit.turn.has_regrouped(), Refusal::Regrouped),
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
                unit.turn.has_moved() && !self.is_being_moved(unit.id),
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
            (unit.turn.shot_at().is_some(), Refusal::Fired),
            (
                unit.turn.has_run() && !self.is_being_moved(unit.id),
                Refusal::Ran,
            ),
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

    /// How far a unit may go now in a move, a run, a swoop or a glide.
    fn allowance(&self, unit: UnitId, kind: MoveKind) -> Result<f32, Refusal> {
        match kind {
            MoveKind::Run => {
                self.can_run(unit)?;
                self[unit]
                    .turn
                    .run_roll()
                    .map(f32::from)
                    .ok_or(Refusal::RunUnrolled)
            }
            MoveKind::Move => self.can_move(unit).map(|()| self.move_allowance(unit)),
            MoveKind::Swoop | MoveKind::Glide if self.flies(unit) => {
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

    /// The allowance of an order that gives each model's path, if it is legal. `free` is the
    /// allowance of a free move. With no strides the unit stands still.
    pub(super) fn check_move(&self, order: &Move, free: Option<f32>) -> Result<f32, Refusal> {
        let &Move {
            unit,
            kind,
            ref strides,
            bombs,
        } = order;
        let allowance = free.map_or_else(|| self.allowance(unit, kind), Ok)?;
        let flying = matches!(kind, MoveKind::Swoop | MoveKind::Glide);
        if !strides.is_empty() {
            let crowd = self.crowd();
            crowd.check(
                unit,
                strides,
                allowance,
                if flying { Manner::Fly } else { Manner::Walk },
            )?;
            if !coherent(&crowd.unit_after(unit, strides)) && coherent(&self.bases(unit)) {
                let unit = self[unit].name.clone();
                return Err(Refusal::Incoherent { unit });
            }
        }
        if let Some(target) = bombs {
            let flight = strides.first().ok_or(Obstruction::NotItsMove)?;
            let flyer = self.base(&self[self[unit].models[0]]);
            self.check_bombing(
                flying && self.bombs(flyer.id).is_some(),
                &flyer,
                flight,
                target,
            )?;
        }
        refuse_if([(
            self.needs_terrain_roll(unit, kind, strides),
            Refusal::TerrainUnrolled,
        )])?;
        Ok(allowance)
    }

    pub(super) fn move_unit(&mut self, order: &Move, allowance: f32, events: &mut Events) {
        let &Move { unit, kind, .. } = order;
        if matches!(kind, MoveKind::Move | MoveKind::Swoop | MoveKind::Glide) {
            self.unit_mut(unit).swooping = kind == MoveKind::Swoop;
        }
        self.note_move(unit, kind, true);
        self.shift(unit, kind, allowance, order.strides.clone(), events);
        if kind == MoveKind::Move && self[unit].side == Side::Marines {
            self.note_straggling(unit);
        }
        self.drop_bombs(self[unit].models[0], order.bombs);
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
            MoveKind::Run => {
                let stage = if made {
                    Shooting::Ran
                } else {
                    Shooting::Running
                };
                turn.shooting = turn.run_roll().map_or(turn.shooting, stage);
            }
            MoveKind::Move | MoveKind::Swoop | MoveKind::Glide => {
                turn.movement = if made {
                    Movement::Moved
                } else {
                    Movement::Still
                };
            }
            _ => {}
        }
    }

    /// Checks and makes a move that the rules work out for either side, and says if it was made.
    pub(super) fn shift_checked(
        &mut self,
        unit: UnitId,
        kind: MoveKind,
        allowance: f32,
        strides: Vec<Stride>,
        events: &mut Events,
    ) -> bool {
        let manner = match kind {
            MoveKind::Charge | MoveKind::PileIn => Manner::Assault,
            MoveKind::FallBack | MoveKind::HitAndRun => Manner::Flee,
            _ => Manner::Walk,
        };
        if strides.is_empty() {
            return false;
        }
        let checked = self.crowd().check(unit, &strides, allowance, manner);
        match checked {
            Ok(()) => self.shift(unit, kind, allowance, strides, events),
            Err(obstruction) => self.count_refusal(&obstruction.to_string(), events),
        }
        checked.is_ok()
    }

    /// Each is a fault in the program, so it is counted and told.
    pub(super) fn count_refusal(&mut self, cause: &str, events: &mut Events) {
        self.tally.refused = self.tally.refused.saturating_add(1);
        events.tell(|| Event::Remark(format!("The computer's order was refused. {cause}.")));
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
            if turns && let Some(heading) = stride.heading() {
                model.facing = heading;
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
        let strides = spots
            .into_iter()
            .map(|(model, spot)| Stride::placing(model, spot));
        self.shift(unit, MoveKind::Place, 0.0, strides.collect(), events);
    }
}
