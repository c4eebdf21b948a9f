//! A flying monster that is dragged: it glides, or swoops to a point beyond a glide.

use super::{GLIDE, MovePlan, SWOOP};
use crate::horde::formation::{Base, Stride, shortest};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::shooting;
use crate::horde::state::{Battle, MoveKind, Refusal};
use crate::horde::terrain::Spot;
use crate::table::shapes;

/// `plan` gives the move of a kind and an allowance.
pub fn choose(
    battle: &Battle,
    grabbed: ModelId,
    to: Spot,
    plan: impl Fn(MoveKind, f32) -> Result<MovePlan, Refusal>,
) -> Result<MovePlan, Refusal> {
    // A swoop is longer than any glide, turns by a right angle at most, and ends over the ground.
    let is_a_swoop = |stride: &Stride| {
        let mut origins = battle.moving.iter().flat_map(|moving| &moving.origins);
        let facing: f32 = origins
            .find(|origin| origin.0 == stride.model)
            .map_or(battle[stride.model].facing, |origin| origin.2);
        stride.span() >= GLIDE
            && stride.end().floor == 0
            && (stride.end().at - stride.path[0].at).dot(shapes::toward(facing)) >= 0.0
    };
    let is_far: bool = battle.origin(grabbed).at.distance(to.at) > GLIDE;
    match is_far.then(|| plan(MoveKind::Swoop, SWOOP)) {
        Some(Ok(swoop))
            if swoop.strides.len() == battle[swoop.unit].models.len()
                && swoop.strides.iter().all(is_a_swoop) =>
        {
            Ok(swoop)
        }
        _ => plan(MoveKind::Glide, GLIDE),
    }
}

/// The first enemy under a bomber's flight. Bombs make a move final, so one that is being given
/// again drops none.
pub fn bombed_by(battle: &Battle, plan: &MovePlan) -> Option<UnitId> {
    let flyer: Base = battle.base(battle.members(plan.unit).next()?);
    let is_flying: bool = matches!(plan.kind, MoveKind::Swoop | MoveKind::Glide);
    shooting::bombs(battle, flyer.id).filter(|_| is_flying && !battle.is_being_moved(plan.unit))?;
    let under = shooting::flown_over(battle, &flyer, plan.strides.first()?);
    shortest(under, |enemy| enemy.spot.at.distance(flyer.spot.at)).map(|enemy| enemy.unit)
}
