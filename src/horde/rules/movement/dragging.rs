//! Moves that are dragged, which can be adjusted until another unit acts.

use super::{deploy, dice, flight, join};
use crate::horde::formation::{Base, Crowd, Flow, Manner, Stride, coherent, middle};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::questions;
use crate::horde::state::{
    Battle, Choice, Events, Game, MoveKind, Movement, Moving, Notice, Pace, Phase, Refusal,
    Standing, Swarm, Task, Topic, Waiting, notify,
};
use crate::horde::terrain::Spot;
use crate::table::Vector;

/// A walk that ends this near to the pointer has got there.
const NEAR_ENOUGH: f32 = 0.5;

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

/// The kind of move that a unit would make now, and how far it could go.
pub fn due_move(battle: &Battle, unit: UnitId) -> Result<(MoveKind, f32), Refusal> {
    let side = battle.living_unit(unit)?.side;
    let kind = match battle.wanted() {
        _ if side != battle.commander() => return Err(Refusal::NotYours),
        Waiting::FreeMove {
            unit: free,
            kind,
            allowance,
        } if free == unit => return Ok((kind, allowance)),
        _ if battle.is_placed(unit) => return Err(Refusal::Placed),
        Waiting::Orders(Phase::Deployment) => return Ok((MoveKind::Place, 0.0)),
        Waiting::Orders(Phase::Shooting) => MoveKind::Run,
        Waiting::Orders(_) => MoveKind::Move,
        _ => return Err(Refusal::NotNow),
    };
    Ok((kind, super::allowance(battle, unit, kind)?))
}

pub fn can_face(battle: &Battle, model: ModelId) -> Result<(), Refusal> {
    due_move(battle, battle.living_model(model)?.unit)?;
    if battle.profile(model).is_vehicle() {
        Ok(())
    } else {
        Err(Refusal::NoFacing)
    }
}

/// A hull needs room to point that way.
pub fn check_turning(battle: &Battle, model: ModelId, heading: f32) -> Result<(), Refusal> {
    let turned: Base = battle.base(&battle[model]).turned_to(heading);
    match battle.phase {
        _ if !turned.has_hull() => Ok(()),
        Phase::Deployment => deploy::check_deployed(battle, &[turned]),
        _ => Ok(battle.crowd().check_placing(&[turned])?),
    }
}

/// What [`crate::horde::Command::MoveSquad`] would do, or with `alone` its `MoveModel`.
pub fn plan_move(
    battle: &Battle,
    model: ModelId,
    to: Spot,
    alone: bool,
) -> Result<MovePlan, Refusal> {
    let unit = battle.living_model(model)?.unit;
    let (kind, allowance) = due_move(battle, unit)?;
    if !battle.is_being_moved(unit) {
        can_finish_move(battle)?;
    }
    if !battle.terrain().on_board(to.at, 0.0) || !battle.terrain().has_floor(to) {
        return Err(Refusal::Nowhere);
    }
    let models = if alone {
        vec![model]
    } else {
        battle[unit].models.clone()
    };
    let plan = |kind: MoveKind, allowance: f32| -> Result<MovePlan, Refusal> {
        let strides: Vec<Stride> = match kind {
            MoveKind::Place => deploy::plan_deployment(battle, model, to, alone)?,
            _ => strides_for(
                battle,
                &models,
                model,
                alone,
                to,
                super::manner(battle, unit, kind),
                allowance,
            )?,
        };
        let needs_roll: bool = super::needs_terrain_roll(battle, unit, kind, &strides)
            || (kind == MoveKind::Jump && super::must_fire_packs(battle, unit));
        Ok(MovePlan {
            unit,
            kind,
            allowance,
            strides,
            models: models.clone(),
            needs_roll,
        })
    };
    if kind == MoveKind::Move && battle[unit].side == Side::Attacker && battle.flies(unit) {
        return flight::choose(battle, model, to, plan);
    }
    let walk: Result<MovePlan, Refusal> = plan(kind, allowance);
    if kind != MoveKind::Move || !super::can_leap(battle, unit) {
        return walk;
    }
    // A unit that can jump keeps its packs for the charge, if a plain walk gets it there.
    let arrives = |plan: &MovePlan| {
        let end: Spot = plan
            .strides
            .iter()
            .find(|stride| stride.model == model)
            .map_or(battle.origin(model), Stride::end);
        !plan.needs_roll && end.floor == to.floor && end.at.distance(to.at) <= NEAR_ENOUGH
    };
    let used = &battle[unit].turn.used;
    let is_airborne: bool = used.packs.is_some() || (alone && used.jump);
    match walk {
        Ok(walk) if arrives(&walk) && !is_airborne => Ok(walk),
        _ => plan(MoveKind::Jump, super::leap_allowance(battle, unit)),
    }
}

fn strides_for(
    battle: &Battle,
    models: &[ModelId],
    grabbed: ModelId,
    alone: bool,
    to: Spot,
    manner: Manner,
    allowance: f32,
) -> Result<Vec<Stride>, Refusal> {
    let (crowd, unit) = (crowd_before(battle, models), battle[grabbed].unit);
    let shift: Vector = to.at - battle.origin(grabbed).at;
    let strides: Vec<Stride> = match manner {
        Manner::Leap | Manner::Fly => crowd.leap(
            models,
            |base| Spot::new(base.spot.at + shift, to.floor),
            allowance,
        ),
        _ if battle.has_hull(unit) => vec![
            crowd
                .drive(grabbed, to.at, allowance)
                .ok_or(Refusal::NoWay)?,
        ],
        _ if alone => vec![crowd.walk(grabbed, to, allowance).ok_or(Refusal::NoWay)?],
        _ => crowd.drag(unit, grabbed, to, allowance),
    };
    crowd.check(unit, &strides, allowance, manner)?;
    Ok(strides)
}

/// The board with these models where their move began.
fn crowd_before<'a>(battle: &'a Battle, models: &[ModelId]) -> Crowd<'a> {
    let mut crowd = battle.crowd();
    if battle.moving.is_some() {
        crowd.retain(|base| !models.contains(&base.id));
        crowd.add(
            models
                .iter()
                .map(|&model| battle.base(&battle[model]).moved_to(battle.origin(model))),
        );
    }
    crowd
}

/// Makes a move that [`plan_move`] allowed. One that needs a terrain roll goes as far as
/// the roll lets it.
pub fn make_move(
    game: &mut Game,
    mut plan: MovePlan,
    model: ModelId,
    to: Spot,
    alone: bool,
    events: &mut Events,
) {
    let unit = plan.unit;
    if !game.is_being_moved(unit) {
        finish_move(game, events);
        let kind: MoveKind = match plan.kind {
            MoveKind::Jump | MoveKind::Glide | MoveKind::Swoop => MoveKind::Move,
            kind => kind,
        };
        begin_move(game, unit, kind, None);
    }
    if plan.needs_roll {
        if plan.kind == MoveKind::Jump {
            super::fire_packs(game, unit, events);
        } else if dice::roll_terrain(game, unit, events) < plan.allowance {
            // The roll holds the whole unit, so any part of the move made in the open is off.

            put_back(game, &game[unit].models.clone(), events);
        }
        match plan_move(game, model, to, alone) {
            Ok(shorter) => plan = shorter,
            Err(_) => return,
        }
    }
    if plan.kind != MoveKind::Place {
        put_back(game, &plan.models, events);
    }
    if matches!(plan.kind, MoveKind::Glide | MoveKind::Swoop) {
        game.unit_mut(unit).swooping = plan.kind == MoveKind::Swoop;
    }
    super::note_move(game, unit, plan.kind, true);
    super::shift(game, unit, plan.kind, plan.allowance, plan.strides, events);
    if let Some(moving) = &mut game.moving {
        moving.excused = !alone;
    }
}

fn begin_move(game: &mut Game, unit: UnitId, kind: MoveKind, free: Option<u8>) {
    let origins = game
        .members(unit)
        .map(|model| (model.id, model.spot, model.facing))
        .collect();
    game.moving = Some(Moving {
        unit,
        kind,
        free,
        origins,
        excused: false,
    });
}

fn put_back(game: &mut Game, models: &[ModelId], events: &mut Events) {
    let Some(moving) = &game.moving else {
        return;
    };
    let (unit, kind) = (moving.unit, moving.kind);
    let displaced = |origin: &&(ModelId, Spot, f32)| {
        models.contains(&origin.0) && game[origin.0].is_alive() && game[origin.0].spot != origin.1
    };
    let origins: Vec<_> = moving.origins.iter().filter(displaced).copied().collect();
    if !origins.is_empty() && kind != MoveKind::Place {
        notify(events, unit, Notice::TakenBack);
    }
    game.risks
        .retain(|risk| risk.is_tested || !models.contains(&risk.model));
    for &(model, _, facing) in &origins {
        game.model_mut(model).facing = facing;
        game.model_mut(model).moved &= kind != MoveKind::Move;
    }
    super::place(
        game,
        unit,
        origins.iter().map(|origin| (origin.0, origin.1)),
        events,
    );
}

pub fn take_back(game: &mut Game, events: &mut Events) {
    let Some(&Moving {
        unit, kind, free, ..
    }) = game.moving.as_ref()
    else {
        return;
    };
    put_back(game, &game[unit].models.clone(), events);
    super::note_move(game, unit, kind, false);
    game.unit_mut(unit).swooping &= kind != MoveKind::Move;
    let has_moved: bool = game.members(unit).any(|model| model.moved);
    let taken: &mut Pace = &mut game.unit_mut(unit).pace;
    *taken = (*taken).min(if has_moved {
        Pace::Cruising
    } else {
        Pace::Still
    });
    if free.is_none() {
        game.moving = None;
    }
}

/// Whether the unit being moved may stay as it stands: in one chain, apart from a character
/// who has walked off.
pub fn can_finish_move(battle: &Battle) -> Result<(), Refusal> {
    let Some(moving) = &battle.moving else {
        return Ok(());
    };
    let mut now = battle.bases(moving.unit);
    let before: Vec<Base> = now
        .iter()
        .map(|base| base.moved_to(battle.origin(base.id)))
        .collect();
    if now == before || coherent(&now) || (moving.excused && !coherent(&before)) {
        return Ok(());
    }
    let leavers = leavers(battle, moving);
    now.retain(|base| !leavers.contains(&base.id));
    if coherent(&now) {
        return Ok(());
    }
    Err(Refusal::Incoherent {
        unit: battle[moving.unit].name.clone(),
    })
}

/// The joined characters who have moved out of coherency, in a move that lets them leave.
fn leavers(battle: &Battle, moving: &Moving) -> Vec<ModelId> {
    let bases = battle.bases(moving.unit);
    let is_apart = |base: &&Base| {
        !bases
            .iter()
            .any(|mate| mate.id != base.id && mate.linked(base))
    };
    let guests = bases
        .iter()
        .filter(|base| battle[base.id].home != moving.unit);
    let may_leave = matches!(moving.kind, MoveKind::Move | MoveKind::Place);
    guests
        .filter(is_apart)
        .filter(|_| may_leave)
        .map(|base| base.id)
        .collect()
}

pub fn finish_move(game: &mut Game, events: &mut Events) {
    if let Some(moving) = game.moving.take() {
        for character in leavers(game, &moving) {
            join::detach(game, character, events);
        }
        let unit = moving.unit;
        if moving.kind == MoveKind::Move && game[unit].turn.has_moved() {
            note_straggling(game, unit);
        }
    }
}

pub fn note_straggling(game: &mut Game, unit: UnitId) {
    if !coherent(&game.bases(unit)) {
        game.unit_mut(unit).turn.movement = Movement::Straggled;
    }
}

/// A squad that moved and is still broken gives up its shots and its charge to run.
pub fn must_close_up(battle: &Battle, unit: UnitId) -> bool {
    battle[unit].turn.movement == Movement::Straggled && !coherent(&battle.bases(unit))
}

/// A consolidation, a regrouping move, or the move out of a fight.
pub fn offer_free_move(
    game: &mut Game,
    unit: UnitId,
    kind: MoveKind,
    inches: u8,
    events: &mut Events,
) {
    if !game[unit].is_alive() || game[unit].locked || game.is_fixed(unit) {
        return;
    }
    let allowance = f32::from(inches);
    match (
        game[unit].side,
        questions::standing_order(game, unit, Topic::FreeMove),
    ) {
        (Side::Attacker, _) if game.setup.attacker == Swarm::Person => {
            begin_move(game, unit, kind, Some(inches))
        }
        (Side::Attacker, _) => game.follow_with(Task::Choose(Choice::FreeMove {
            unit,
            kind,
            allowance: inches,
        })),
        (_, Standing::Ask | Standing::WhenItPays) => begin_move(game, unit, kind, Some(inches)),
        (_, Standing::Never) => {}
        (_, Standing::Always) => {
            let strides = close_ranks(game, unit, allowance);
            super::shift_checked(game, unit, kind, allowance, strides, events);
        }
    }
}

/// The moves that mend a unit's chain, if it is broken.
pub fn close_ranks(battle: &Battle, unit: UnitId, allowance: f32) -> Vec<Stride> {
    let bases = battle.bases(unit);
    let rally = middle(&bases).filter(|_| !coherent(&bases));
    rally.map_or_else(Vec::new, |base| {
        battle.crowd().flow(unit, base.spot, Flow::walk(allowance))
    })
}
