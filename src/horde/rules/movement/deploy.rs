//! Deployment: the default, placing by hand, and combat squads.

use super::{join, posts};
use crate::horde::army::{ProfileId, Rule};
use crate::horde::formation::{Base, COHERENCY, Crowd, Stride, middle};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::{conditions, roster};
use crate::horde::state::{Battle, Events, Game, Notice, Phase, Refusal, notify, refuse_if};
use crate::horde::terrain::Spot;

const COMBAT_SQUAD: usize = 5;
/// How far from the pointer a squad spreads when it cannot keep its shape.
const SPREAD: f32 = 6.0;

/// Whether a base would lie neither over nor under another, seen from above.
fn is_in_view(crowd: &Crowd, base: &Base) -> bool {
    crowd
        .bases()
        .iter()
        .all(|other| other.id == base.id || other.gap(base) >= 0.0)
}

/// Starts the force afresh in its default places. A model that fits nowhere on the board stays
/// out of the game.
pub fn deploy_default(game: &mut Game) {
    (game.models, game.units, game.rosters, game.moving) = Default::default();
    let level = game.level.clone();
    for muster in &level.force {
        let armed = |&profile: &ProfileId| {
            game[profile]
                .kit
                .sniper
                .filter(|_| game.setup.options.sniper_scouts)
                .unwrap_or(profile)
        };
        let profiles: Vec<ProfileId> = muster.models.iter().map(armed).collect();
        let bases = find_room(game, &profiles);
        let members: Vec<_> = profiles
            .into_iter()
            .zip(bases.iter().map(|base| base.spot))
            .collect();
        if !members.is_empty() {
            roster::enlist(game, Side::Defender, &muster.name, &members);
        }
    }
    for (character, unit) in posts::escorts(game) {
        if let Ok(spot) = join::plan_attach(game, character, unit) {
            join::attach(game, character, unit, spot, &mut Events::muted());
        }
    }
}

/// At the post that suits it, or else anywhere in the zone, or else as near to it as there is room.
fn find_room(battle: &Battle, profiles: &[ProfileId]) -> Vec<Base> {
    let (crowd, zone) = (battle.crowd(), battle.level.deployment);
    let newcomers = battle.newcomers(Side::Defender, profiles);
    let post = posts::post(battle, profiles);
    let in_zone = |base: &Base| zone.holds(base.spot.at, base.radius);
    let complete = |bases: Vec<Base>| Some(bases).filter(|bases| bases.len() == newcomers.len());
    let in_view = |base: &Base| in_zone(base) && is_in_view(&crowd, base);
    complete(crowd.arrange(&newcomers, post.at, SPREAD, &[post.floor], in_view))
        .or_else(|| {
            complete(crowd.arrange(
                &newcomers,
                zone.centre(),
                zone.half().length(),
                &[0, 1, 2],
                in_zone,
            ))
        })
        .unwrap_or_else(|| {
            crowd.arrange(
                &newcomers,
                zone.centre(),
                battle.terrain().size().length(),
                &[0],
                |_| true,
            )
        })
}

fn check_deployed(battle: &Battle, bases: &[Base]) -> Result<(), Refusal> {
    let outside = bases
        .iter()
        .any(|base| !battle.level.deployment.holds(base.spot.at, base.radius));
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
        let in_zone = |base: &Base| battle.level.deployment.holds(base.spot.at, base.radius);
        bases = battle
            .crowd()
            .arrange(&bases, to.at, SPREAD, &[to.floor], in_zone);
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

pub fn split(game: &mut Game, unit: UnitId, halves: [Vec<Base>; 2], events: &mut Events) {
    let name = game[unit].name.clone();
    let other = roster::add_unit(
        game,
        Side::Defender,
        format!("{name} B"),
        game[unit].profile,
    );
    game.unit_mut(unit).name = format!("{name} A");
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
