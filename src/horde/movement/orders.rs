//! The Marines' moves, which can be adjusted until another unit acts.

use serde::{Deserialize, Serialize};

use crate::horde::formation::{Base, Crowd, Flow, Manner, Stride, coherent, middle};
use crate::horde::terrain::Spot;
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Choice, Events, Game, ModelId, MoveKind, Movement, Notice, Phase, Refusal, Side, Standing,
    Topic, UnitId, Waiting,
};

/// The Marine unit whose move is not final yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Moving {
    pub unit: UnitId,
    pub kind: MoveKind,
    /// The allowance of a free move, which the game waits for.
    pub free: Option<u8>,
    /// Where each model began, and its facing there.
    pub origins: Vec<(ModelId, Spot, f32)>,
    /// The unit began out of coherency, and has done what it could to mend that.
    pub excused: bool,
}

/// A move as it would be made.
#[derive(Clone, Debug, PartialEq)]
pub struct MovePlan {
    pub unit: UnitId,
    /// [`MoveKind::Place`] in deployment.
    pub kind: MoveKind,
    pub allowance: f32,
    /// From where each model began this move.
    pub strides: Vec<Stride>,
    /// The models that it concerns. Those without a stride end where they began.
    pub models: Vec<ModelId>,
    /// It crosses difficult terrain, and may fall short of this once that is rolled.
    pub needs_roll: bool,
}

impl Game {
    pub(in crate::horde) fn free_move(&self) -> Option<Waiting<'_>> {
        let &Moving {
            unit, kind, free, ..
        } = self.moving.as_ref()?;
        Some(Waiting::FreeMove {
            unit,
            kind,
            allowance: free?.into(),
        })
    }

    /// The unit whose move can still be adjusted or taken back.
    pub fn unit_being_moved(&self) -> Option<UnitId> {
        self.moving.as_ref().map(|moving| moving.unit)
    }

    pub(in crate::horde) fn is_being_moved(&self, unit: UnitId) -> bool {
        self.unit_being_moved() == Some(unit)
    }

    /// Where a model's move is measured from.
    pub fn origin(&self, model: ModelId) -> Spot {
        let mut origins = self.moving.iter().flat_map(|moving| &moving.origins);
        origins
            .find(|origin| origin.0 == model)
            .map_or(self[model].spot, |origin| origin.1)
    }

    /// The kind of move that a Marine unit would make now, and how far it could go.
    pub fn due_move(&self, unit: UnitId) -> Result<(MoveKind, f32), Refusal> {
        let side = self.living_unit(unit)?.side;
        let kind = match self.waiting() {
            _ if side != Side::Marines => return Err(Refusal::NotYours),
            Waiting::FreeMove {
                unit: free,
                kind,
                allowance,
            } if free == unit => return Ok((kind, allowance)),
            Waiting::Orders(Phase::Deployment) => return Ok((MoveKind::Place, 0.0)),
            Waiting::Orders(Phase::Shooting) => MoveKind::Run,
            Waiting::Orders(_) => MoveKind::Move,
            _ => return Err(Refusal::NotNow),
        };
        Ok((kind, self.allowance(unit, kind)?))
    }

    pub(in crate::horde) fn can_face(&self, model: ModelId) -> Result<(), Refusal> {
        self.due_move(self.living_model(model)?.unit)?;
        if self.profile(model).is_walker() {
            Ok(())
        } else {
            Err(Refusal::NoFacing)
        }
    }

    /// What [`crate::horde::Command::MoveSquad`] would do, or with `alone` its `MoveModel`.
    pub fn plan_move(&self, model: ModelId, to: Spot, alone: bool) -> Result<MovePlan, Refusal> {
        let unit = self.living_model(model)?.unit;
        let (kind, allowance) = self.due_move(unit)?;
        if !self.is_being_moved(unit) {
            self.can_finish_move()?;
        }
        if !self.terrain().on_board(to.at, 0.0) || !self.terrain().has_floor(to) {
            return Err(Refusal::Nowhere);
        }
        let models = if alone {
            vec![model]
        } else {
            self[unit].models.clone()
        };
        let strides = if kind == MoveKind::Place {
            self.plan_deployment(model, to, alone)?
        } else {
            let crowd = self.crowd_before(&models);
            let strides = if alone {
                vec![crowd.walk(model, to, allowance).ok_or(Refusal::NoWay)?]
            } else {
                crowd.drag(unit, model, to, allowance)
            };
            crowd.check(unit, &strides, allowance, Manner::Walk)?;
            strides
        };
        let needs_roll = self.needs_terrain_roll(unit, kind, &strides);
        Ok(MovePlan {
            unit,
            kind,
            allowance,
            strides,
            models,
            needs_roll,
        })
    }

    /// The board with these models where their move began.
    fn crowd_before(&self, models: &[ModelId]) -> Crowd<'_> {
        let mut crowd = self.crowd();
        if self.moving.is_some() {
            crowd.retain(|base| !models.contains(&base.id));
            crowd.add(
                models
                    .iter()
                    .map(|&model| self.base(&self[model]).moved_to(self.origin(model))),
            );
        }
        crowd
    }

    /// Makes a move that [`Self::plan_move`] allowed. One that needs a terrain roll goes as far as
    /// the roll lets it.
    pub(in crate::horde) fn make_move(
        &mut self,
        mut plan: MovePlan,
        model: ModelId,
        to: Spot,
        alone: bool,
        events: &mut Events,
    ) {
        let unit = plan.unit;
        if !self.is_being_moved(unit) {
            self.finish_move(events);
            self.begin_move(unit, plan.kind, None);
        }
        if plan.needs_roll {
            // The roll holds the whole unit, so any part of the move made in the open is off.
            if self.roll_terrain(unit, events) < plan.allowance {
                self.put_back(&self[unit].models.clone(), events);
            }
            match self.plan_move(model, to, alone) {
                Ok(shorter) => plan = shorter,
                Err(_) => return,
            }
        }
        if plan.kind != MoveKind::Place {
            self.put_back(&plan.models, events);
        }
        self.note_move(unit, plan.kind, true);
        self.shift(unit, plan.kind, plan.allowance, plan.strides, events);
        if let Some(moving) = &mut self.moving {
            moving.excused = !alone;
        }
    }

    fn begin_move(&mut self, unit: UnitId, kind: MoveKind, free: Option<u8>) {
        let origins = self
            .members(unit)
            .map(|model| (model.id, model.spot, model.facing))
            .collect();
        self.moving = Some(Moving {
            unit,
            kind,
            free,
            origins,
            excused: false,
        });
    }

    fn put_back(&mut self, models: &[ModelId], events: &mut Events) {
        let Some(moving) = &self.moving else {
            return;
        };
        let (unit, kind) = (moving.unit, moving.kind);
        let displaced = |origin: &&(ModelId, Spot, f32)| {
            models.contains(&origin.0) && self[origin.0].spot != origin.1
        };
        let origins: Vec<_> = moving.origins.iter().filter(displaced).copied().collect();
        if !origins.is_empty() && kind != MoveKind::Place {
            notify(events, unit, Notice::TakenBack);
        }
        for &(model, _, facing) in &origins {
            self.model_mut(model).facing = facing;
            self.model_mut(model).moved &= kind != MoveKind::Move;
        }
        self.place(
            unit,
            origins.iter().map(|origin| (origin.0, origin.1)),
            events,
        );
    }

    pub(in crate::horde) fn take_back(&mut self, events: &mut Events) {
        let Some(&Moving {
            unit, kind, free, ..
        }) = self.moving.as_ref()
        else {
            return;
        };
        self.put_back(&self[unit].models.clone(), events);
        self.note_move(unit, kind, false);
        if free.is_none() {
            self.moving = None;
        }
    }

    /// Whether the unit being moved may stay as it stands: in one chain, apart from a character
    /// who has walked off.
    pub fn can_finish_move(&self) -> Result<(), Refusal> {
        let Some(moving) = &self.moving else {
            return Ok(());
        };
        let mut now = self.bases(moving.unit);
        let before: Vec<Base> = now
            .iter()
            .map(|base| base.moved_to(self.origin(base.id)))
            .collect();
        if now == before || coherent(&now) || (moving.excused && !coherent(&before)) {
            return Ok(());
        }
        let leavers = self.leavers(moving);
        now.retain(|base| !leavers.contains(&base.id));
        if coherent(&now) {
            return Ok(());
        }
        Err(Refusal::Incoherent {
            unit: self[moving.unit].name.clone(),
        })
    }

    /// The joined characters who have moved out of coherency, in a move that lets them leave.
    fn leavers(&self, moving: &Moving) -> Vec<ModelId> {
        let bases = self.bases(moving.unit);
        let is_apart = |base: &&Base| {
            !bases
                .iter()
                .any(|mate| mate.id != base.id && mate.linked(base))
        };
        let guests = bases
            .iter()
            .filter(|base| self[base.id].home != moving.unit);
        let may_leave = matches!(moving.kind, MoveKind::Move | MoveKind::Place);
        guests
            .filter(is_apart)
            .filter(|_| may_leave)
            .map(|base| base.id)
            .collect()
    }

    pub(in crate::horde) fn finish_move(&mut self, events: &mut Events) {
        if let Some(moving) = self.moving.take() {
            for character in self.leavers(&moving) {
                self.detach(character, events);
            }
            let unit = moving.unit;
            if moving.kind == MoveKind::Move && self[unit].turn.has_moved() {
                self.note_straggling(unit);
            }
        }
    }

    pub(super) fn note_straggling(&mut self, unit: UnitId) {
        if !coherent(&self.bases(unit)) {
            self.unit_mut(unit).turn.movement = Movement::Straggled;
        }
    }

    /// Whether any model of the unit being moved has left its place.
    pub(in crate::horde) fn has_begun_move(&self) -> bool {
        let mut origins = self.moving.iter().flat_map(|moving| &moving.origins);
        origins.any(|origin| self[origin.0].spot != origin.1)
    }

    /// A squad that moved and is still broken gives up its shots and its charge to run.
    pub(in crate::horde) fn must_close_up(&self, unit: UnitId) -> bool {
        self[unit].turn.movement == Movement::Straggled && !coherent(&self.bases(unit))
    }

    /// A consolidation, a regrouping move, or the move out of a fight.
    pub(in crate::horde) fn offer_free_move(
        &mut self,
        unit: UnitId,
        kind: MoveKind,
        inches: u8,
        events: &mut Events,
    ) {
        if !self[unit].is_alive() || self[unit].locked {
            return;
        }
        let allowance = f32::from(inches);
        match (self[unit].side, self.standing_order(Topic::FreeMove)) {
            (Side::Tyranids, _) => self.follow_with(Task::Choose(Choice::FreeMove {
                unit,
                kind,
                allowance: inches,
            })),
            (_, Standing::Ask) => self.begin_move(unit, kind, Some(inches)),
            (_, Standing::Never) => {}
            (_, Standing::Always) => {
                let strides = self.close_ranks(unit, allowance);
                self.shift_checked(unit, kind, allowance, strides, events);
            }
        }
    }

    /// The moves that mend a unit's chain, if it is broken.
    pub(in crate::horde) fn close_ranks(&self, unit: UnitId, allowance: f32) -> Vec<Stride> {
        let bases = self.bases(unit);
        let rally = middle(&bases).filter(|_| !coherent(&bases));
        rally.map_or_else(Vec::new, |base| {
            self.crowd().flow(unit, base.spot, Flow::walk(allowance))
        })
    }
}
