//! Deployment by hand, and combat squads.

use crate::horde::army::Rule;
use crate::horde::formation::{Base, COHERENCY, Crowd, Stride, coherent, middle, sort_by_length};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::level::Zone;
use crate::horde::level::limits::MOST_MODELS_IN_UNIT;
use crate::horde::rules::{conditions, roster};
use crate::horde::state::{Battle, Events, Game, Notice, Phase, Refusal, Unit, notify, refuse_if};
use crate::horde::terrain::Spot;

const COMBAT_SQUAD: usize = 5;
/// How far outside the zone a Scout may deploy.
pub const SCOUTING: f32 = 6.0;
/// How far from the pointer a squad spreads when it cannot keep its shape.
pub(super) const SPREAD: f32 = 6.0;

/// Whether a base would lie neither over nor under another, seen from above.
pub(super) fn is_in_view(crowd: &Crowd, base: &Base) -> bool {
    crowd
        .bases()
        .iter()
        .all(|other| other.id == base.id || other.gap(base) >= 0.0)
}

/// Whether a base is where its unit may deploy.
pub fn may_deploy(battle: &Battle, base: &Base) -> bool {
    let zone: Zone = battle.level.deployment;
    let leeway: f32 = if battle[base.unit].rules.has(Rule::Scout) {
        SCOUTING
    } else {
        0.0
    };
    battle.all_have(base.unit, Rule::Infiltrate) || is_in_zone(zone, base, leeway)
}

pub(super) fn is_in_zone(zone: Zone, base: &Base, leeway: f32) -> bool {
    match base.hull() {
        Some(hull) => hull
            .corners()
            .iter()
            .all(|&corner| zone.holds(corner, -leeway)),
        None => zone.holds(base.spot.at, base.radius - leeway),
    }
}

pub(super) fn check_deployed(battle: &Battle, bases: &[Base]) -> Result<(), Refusal> {
    let outside: bool = !bases.iter().all(|base| may_deploy(battle, base));

    refuse_if([(outside, Refusal::OutsideZone)])?;
    Ok(battle.crowd().check_placing(bases)?)
}

/// One model goes exactly there. A squad keeps its shape if it can, and otherwise gathers there.
pub fn plan_deployment(
    battle: &Battle,
    grabbed: ModelId,
    to: Spot,
    alone: bool,
) -> Result<Vec<Stride>, Refusal> {
    let mut bases = battle.bases(battle[grabbed].unit);
    bases.sort_by_key(|base| base.id != grabbed);
    let shift = to.at - battle[grabbed].spot.at;
    let moved = if alone { 1 } else { bases.len() };
    for base in &mut bases[..moved] {
        base.spot = Spot::new(base.spot.at + shift, to.floor);
    }
    if !alone && check_deployed(battle, &bases).is_err() {
        bases = battle
            .crowd()
            .arrange(&bases, to.at, SPREAD, &[to.floor], |base| {
                may_deploy(battle, base)
            });
        if bases.len() < moved {
            return Err(if battle.level.deployment.holds(to.at, 0.0) {
                Refusal::NoRoom
            } else {
                Refusal::OutsideZone
            });
        }
    }
    check_deployed(battle, &bases)?;
    Ok(bases[..moved]
        .iter()
        .map(|base| Stride::placing(base.id, base.spot))
        .collect())
}

/// A free spot in the zone that is in coherency with a unit.
pub fn spot_beside(battle: &Battle, character: ModelId, unit: UnitId) -> Option<Spot> {
    let mates = battle.bases(unit);
    let centre = middle(&mates)?.spot;
    let crowd = battle.crowd();
    let suits = |base: &Base| {
        battle.level.deployment.holds(base.spot.at, base.radius)
            && mates.iter().any(|mate| mate.linked(base))
    };
    let place = |suits: &dyn Fn(&Base) -> bool| {
        crowd
            .arrange(
                &[battle.base(&battle[character])],
                centre.at,
                SPREAD + COHERENCY,
                &[centre.floor],
                suits,
            )
            .pop()
    };
    place(&|base| suits(base) && is_in_view(&crowd, base))
        .or_else(|| place(&suits))
        .map(|base| base.spot)
}

/// The five who would leave a squad of ten, and where both halves would stand.
pub fn plan_split(battle: &Battle, unit: UnitId) -> Result<[Vec<Base>; 2], Refusal> {
    let squad = conditions::acting(battle, unit, Phase::Deployment)?;
    let (mut own, guests): (Vec<Base>, Vec<Base>) = battle
        .bases(unit)
        .into_iter()
        .partition(|base| battle[base.id].home == unit);
    refuse_if([(
        own.len() != 2 * COMBAT_SQUAD || !squad.rules.has(Rule::CombatSquads),
        Refusal::CannotSplit,
    )])?;
    let centre = middle(&own).ok_or(Refusal::CannotSplit)?.spot;
    let new_unit = battle.next_ids().0;
    if let Some(halves) = part_in_place(battle, &own, &guests, new_unit) {
        return Ok(halves);
    }
    let leaving = own
        .drain(..COMBAT_SQUAD)
        .map(|base| Base {
            unit: new_unit,
            ..base
        })
        .collect();
    own.extend(guests);
    let mut crowd = battle.crowd();
    crowd.retain(|base| base.unit != unit);
    let mut halves = [own, leaving];
    for (half, aside) in halves.iter_mut().zip([-COHERENCY, COHERENCY]) {
        let in_zone = |base: &Base| battle.level.deployment.holds(base.spot.at, base.radius);
        let around = centre.at.with_x(centre.at.x + aside);
        let placed = crowd.arrange(half, around, 2.0 * SPREAD, &[centre.floor, 0], in_zone);
        refuse_if([(placed.len() < half.len(), Refusal::NoRoom)])?;
        crowd.add(placed.iter().copied());
        *half = placed;
    }
    Ok(halves)
}

/// The two ends of a squad, each where it stands, if its places were chosen with care: among walls
/// and hills, or by the level.
fn part_in_place(
    battle: &Battle,
    own: &[Base],
    guests: &[Base],
    new_unit: UnitId,
) -> Option<[Vec<Base>; 2]> {
    let is_fixed = battle
        .level
        .file
        .force
        .iter()
        .any(|squad| !squad.places.is_empty());
    let ends = own
        .iter()
        .filter(|_| is_fixed || battle.terrain().is_built_up());
    let halves = ends.map(|end| {
        let mut staying = own.to_vec();
        sort_by_length(&mut staying, |base| base.distance(end));
        let leaving = staying.drain(..COMBAT_SQUAD).map(|base| Base {
            unit: new_unit,
            ..base
        });
        let leaving: Vec<Base> = leaving.collect();
        [[&staying, guests].concat(), leaving]
    });
    { halves }.find(|halves| halves.iter().all(|half| coherent(half)))
}

pub fn split(game: &mut Game, unit: UnitId, halves: [Vec<Base>; 2], events: &mut Events) {
    let name = game[unit].name.clone();
    let other = roster::add_unit(
        game,
        Side::Defender,
        format!("{name} B"),
        game[unit].profile,
    );
    game.unit_mut(unit).name = format!("{name} A");
    game.unit_mut(other).orders = game[unit].orders;
    for base in &halves[1] {
        roster::transfer(game, base.id, other);
        game.model_mut(base.id).home = other;
    }
    notify(events, unit, Notice::Split { other });
    for (unit, half) in [unit, other].into_iter().zip(halves) {
        super::place(
            game,
            unit,
            half.iter().map(|base| (base.id, base.spot)),
            events,
        );
    }
}

/// Where another squad's models would stand as part of this one.
pub fn plan_combining(battle: &Battle, unit: UnitId, other: UnitId) -> Result<Vec<Base>, Refusal> {
    let mut models: usize = 0;
    for id in [unit, other] {
        let squad: &Unit = conditions::acting(battle, id, Phase::Deployment)?;
        models += squad.models.len();
        refuse_if([(
            !squad.rules.has(Rule::CombinedSquads) || unit == other || models > MOST_MODELS_IN_UNIT,
            Refusal::CannotCombine,
        )])?;
    }
    let joining = battle
        .bases(other)
        .into_iter()
        .map(|base| Base { unit, ..base });
    let all: Vec<Base> = battle.bases(unit).into_iter().chain(joining).collect();
    if coherent(&all) {
        return Ok(all);
    }
    let mut crowd: Crowd = battle.crowd();
    crowd.retain(|base| base.unit != other);
    let centre: Spot = all[0].spot;
    let placed: Vec<Base> =
        crowd.arrange(&all, centre.at, 2.0 * SPREAD, &[centre.floor, 0], |base| {
            may_deploy(battle, base)
        });
    refuse_if([(placed.len() < all.len(), Refusal::NoRoom)]).map(|()| placed)
}

pub fn combine(game: &mut Game, unit: UnitId, other: UnitId, bases: &[Base], events: &mut Events) {
    notify(events, unit, Notice::Combined { other });
    for model in game[other].models.clone() {
        roster::transfer(game, model, unit);
        if game[model].home == other {
            game.model_mut(model).home = unit;
        }
    }
    super::place(
        game,
        unit,
        bases.iter().map(|base| (base.id, base.spot)),
        events,
    );
}
