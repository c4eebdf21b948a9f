//! Moving and running, checked in the same way for both sides.

mod danger;
mod deploy;
mod dice;
mod dragging;
mod flight;
mod gait;
mod join;
mod lineup;
mod lookouts;
pub mod posts;

pub use danger::*;
pub use deploy::*;
pub use dice::*;
pub use dragging::*;
pub use flight::bombed_by;
pub use gait::*;
pub use join::*;
pub use lineup::deploy_default;

use super::{conditions, roster, shooting};
use crate::horde::army::{Body, Rule};
use crate::horde::formation::{Manner, Obstruction, Stride, coherent};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::state::{
    Battle, Event, Events, Game, Instinct, Move, MoveKind, Movement, Pace, Phase, Refusal,
    Shooting, refuse_if,
};
use crate::horde::terrain::Spot;

/// A move on foot.
pub const MOVE: f32 = 6.0;
pub const GLIDE: f32 = 12.0;
pub const SWOOP: f32 = 24.0;

pub fn can_move(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit = conditions::acting(battle, unit, Phase::Movement)?;
    conditions::check_mobile(battle, unit)?;
    refuse_if([
        (unit.is_held_by_arrival(), Refusal::JustArrived),
        (
            unit.turn.instinct == Some(Instinct::Lurk),
            Refusal::Instinct,
        ),
        (
            unit.turn.has_moved() && !battle.is_being_moved(unit.id),
            Refusal::Moved,
        ),
    ])
}

/// Whether a unit may roll to run, or make the run that it rolled.
pub fn can_run(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit = conditions::acting(battle, unit, Phase::Shooting)?;
    conditions::check_mobile(battle, unit)?;
    refuse_if([
        (unit.swooping, Refusal::Swooping),
        (
            unit.rules
                .has_any(&[Rule::SlowAndPurposeful, Rule::Lumbering]),
            Refusal::Unable,
        ),
        (
            battle
                .passengers(unit.id)
                .is_some_and(|riders| battle[riders].turn.shot_at().is_some()),
            Refusal::Fired,
        ),
        (unit.turn.shot_at().is_some(), Refusal::Fired),
        (
            unit.turn.has_run() && !battle.is_being_moved(unit.id),
            Refusal::Ran,
        ),
    ])
}

/// How far a unit may walk in this Movement phase.
pub fn move_allowance(battle: &Battle, unit: UnitId) -> f32 {
    battle[unit]
        .turn
        .terrain_roll
        .map_or_else(|| unit_speed(battle, unit), f32::from)
}

/// Whether any of a unit's models starts in difficult terrain, or would enter it. A piece does not
/// slow a unit that starts at one of its ladders.
pub fn is_difficult(battle: &Battle, unit: UnitId, strides: &[Stride]) -> bool {
    let terrain = battle.terrain();
    let has_ladder = |piece: usize| {
        battle.members(unit).any(|model| {
            let mut ladders = terrain.ladders_at(battle.origin(model.id).at, model.radius);
            ladders.any(|other| other == piece)
        })
    };
    let standing = battle.members(unit).map(|model| [model.spot; 2]);
    let legs = strides.iter().flat_map(|stride| stride.path.windows(2));
    let mut legs = standing.chain(legs.map(|leg| [leg[0], leg[1]]));
    legs.any(|[from, to]| terrain.hindrances(from, to).any(|piece| !has_ladder(piece)))
}

pub fn crosses_difficult(battle: &Battle, path: &[Spot]) -> bool {
    path.windows(2)
        .any(|leg| battle.terrain().crosses_difficult(leg[0], leg[1]))
}

/// How far a unit may go now in a move, a run, a swoop or a glide.
fn allowance(battle: &Battle, unit: UnitId, kind: MoveKind) -> Result<f32, Refusal> {
    match kind {
        MoveKind::Run => {
            can_run(battle, unit)?;
            battle[unit]
                .turn
                .run_roll()
                .map(f32::from)
                .ok_or(Refusal::RunUnrolled)
        }
        MoveKind::Move => can_move(battle, unit).map(|()| move_allowance(battle, unit)),
        MoveKind::Jump if can_leap(battle, unit) => {
            can_move(battle, unit).map(|()| leap_allowance(battle, unit))
        }
        MoveKind::Swoop | MoveKind::Glide if battle.flies(unit) => {
            can_move(battle, unit)?;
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
pub fn check_move(battle: &Battle, order: &Move, free: Option<f32>) -> Result<f32, Refusal> {
    let &Move {
        unit,
        kind,
        ref strides,
        bombs,
    } = order;
    let allowance = free.map_or_else(|| allowance(battle, unit, kind), Ok)?;
    let flying = matches!(kind, MoveKind::Swoop | MoveKind::Glide);
    if !strides.is_empty() {
        let crowd = battle.crowd();
        crowd.check(unit, strides, allowance, manner(battle, unit, kind))?;
        if !coherent(&crowd.unit_after(unit, strides)) && coherent(&battle.bases(unit)) {
            let unit = battle[unit].name.clone();
            return Err(Refusal::Incoherent { unit });
        }
    }
    if let Some(target) = bombs {
        let flight = strides.first().ok_or(Obstruction::NotItsMove)?;
        let flyer = battle.base(&battle[battle[unit].models[0]]);
        shooting::check_bombing(
            battle,
            flying && shooting::bombs(battle, flyer.id).is_some(),
            &flyer,
            flight,
            target,
        )?;
    }
    refuse_if([
        (
            needs_terrain_roll(battle, unit, kind, strides),
            Refusal::TerrainUnrolled,
        ),
        (
            kind == MoveKind::Jump && must_fire_packs(battle, unit),
            Refusal::PacksUnrolled,
        ),
    ])?;
    Ok(allowance)
}

/// How a unit makes a move of its own choosing.
pub fn manner(battle: &Battle, unit: UnitId, kind: MoveKind) -> Manner {
    match kind {
        MoveKind::Swoop | MoveKind::Glide => Manner::Fly,
        MoveKind::Jump => Manner::Leap,
        MoveKind::Run if battle.all_have(unit, Rule::Jetbike) => Manner::Leap,
        _ => Manner::Walk,
    }
}

pub fn move_unit(game: &mut Game, order: &Move, allowance: f32, events: &mut Events) {
    let &Move { unit, kind, .. } = order;
    if matches!(kind, MoveKind::Move | MoveKind::Swoop | MoveKind::Glide) {
        game.unit_mut(unit).swooping = kind == MoveKind::Swoop;
    }
    note_move(game, unit, kind, true);
    shift(game, unit, kind, allowance, order.strides.clone(), events);
    if matches!(kind, MoveKind::Move | MoveKind::Jump) && game[unit].side == Side::Defender {
        dragging::note_straggling(game, unit);
    }
    shooting::drop_bombs(game, game[unit].models[0], order.bombs);
}

pub fn needs_terrain_roll(
    battle: &Battle,
    unit: UnitId,
    kind: MoveKind,
    strides: &[Stride],
) -> bool {
    kind == MoveKind::Move
        && battle[unit].turn.terrain_roll.is_none()
        && !strides.is_empty()
        && !is_sure_footed(battle, unit)
        && is_difficult(battle, unit, strides)
}

fn note_move(game: &mut Game, unit: UnitId, kind: MoveKind, made: bool) {
    let turn = &mut game.unit_mut(unit).turn;
    match kind {
        MoveKind::Run => {
            let stage = if made {
                Shooting::Ran
            } else {
                Shooting::Running
            };
            turn.shooting = turn.run_roll().map_or(turn.shooting, stage);
        }
        MoveKind::Move | MoveKind::Jump | MoveKind::Swoop | MoveKind::Glide => {
            turn.used.jump = (made && kind == MoveKind::Jump) || turn.used.packs.is_some();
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
pub fn shift_checked(
    game: &mut Game,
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
    let checked = game.crowd().check(unit, &strides, allowance, manner);
    match checked {
        Ok(()) => shift(game, unit, kind, allowance, strides, events),
        Err(obstruction) => roster::count_refusal(game, &obstruction.to_string(), events),
    }
    checked.is_ok()
}

/// Carries out strides that have been checked.
pub fn shift(
    game: &mut Game,
    unit: UnitId,
    kind: MoveKind,
    allowance: f32,
    strides: Vec<Stride>,
    events: &mut Events,
) {
    let risks = risks(game, unit, kind, &strides);
    game.risks.extend(risks);
    for stride in &strides {
        let turns = game.profile(stride.model).body != Body::Infantry;
        let model = game.model_mut(stride.model);
        model.spot = stride.end();
        model.moved |= matches!(
            kind,
            MoveKind::Move | MoveKind::Jump | MoveKind::Enter | MoveKind::FallBack
        );
        if turns && let Some(heading) = stride.heading() {
            model.facing = heading;
        }
    }
    if let Some(stride) = strides
        .first()
        .filter(|_| game[game[unit].profile].is_fast())
    {
        game.unit_mut(unit).pace = match kind {
            MoveKind::Move | MoveKind::Jump | MoveKind::Enter => {
                Pace::of(game.terrain().path_length(&stride.path))
            }
            MoveKind::Run => Pace::FlatOut,
            _ => game[unit].pace,
        };
        roster::carry_along(game, unit);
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
pub fn place(
    game: &mut Game,
    unit: UnitId,
    spots: impl IntoIterator<Item = (ModelId, Spot)>,
    events: &mut Events,
) {
    let strides = spots
        .into_iter()
        .map(|(model, spot)| Stride::placing(model, spot));
    shift(game, unit, MoveKind::Place, 0.0, strides.collect(), events);
}
