//! Units that come only until their guns reach most of a squad.

use super::hiding;
use super::plan::{Intent, Scene};
use super::target::Prey;
use crate::horde::army::{Rule, Weapon, WeaponId, WeaponKind};
use crate::horde::formation::{Base, coherent};
use crate::horde::ids::UnitId;
use crate::horde::rules::cover;
use crate::horde::state::Battle;
use crate::horde::terrain::{Spot, paths};

/// `None` while the squad is more than a move out of range, and the unit comes on like any other.
pub fn intent(scene: &Scene, prey: &Prey, gun: WeaponId) -> Option<Intent> {
    let (battle, bases) = (scene.battle, &scene.hunter.bases);
    if prey.distance > battle[gun].reach() + scene.allowance {
        return None;
    }
    let has_shot = |base: &Base| reaches(battle, base, gun, prey.unit);
    // Those who moved would only snap fire, so half with a shot is enough.
    let has_halted: bool = match battle[gun].kind == WeaponKind::Heavy
        && !scene.hunter.has(battle, Rule::Relentless)
    {
        true => 2 * bases.iter().filter(|base| has_shot(base)).count() >= bases.len(),
        false => bases.iter().all(has_shot),
    };
    Some(if has_halted && coherent(bases) {
        Intent::InRange
    } else {
        vantage(scene, prey, gun).map_or(Intent::IntoRange(gun), |spot| Intent::Vantage(gun, spot))
    })
}

/// Where the lead model gets a shot in this move, if walls or hills deny it one on its straight way.
/// It must still come nearer, and it goes no higher than its prey.
fn vantage(scene: &Scene, prey: &Prey, gun: WeaponId) -> Option<Spot> {
    let (battle, lead, goal) = (scene.battle, &prey.lead, scene.battle[prey.model].spot);
    if !battle[gun].needs_sight() || !battle.terrain().is_built_up() {
        return None;
    }
    let has_shot = |base: &Base| reaches(battle, base, gun, prey.unit);
    let route = battle
        .level()
        .paths()
        .field(lead.radius, &[goal])
        .route(lead.spot)?;
    let mut on_the_way =
        (0..=scene.allowance as u8).map(|inches| paths::point_along(&route, inches.into()));
    if on_the_way
        .any(|at| has_shot(&lead.moved_to(battle.terrain().landing(Spot { at, ..lead.spot }))))
    {
        return None;
    }
    (lead.spot.floor..=goal.floor.max(lead.spot.floor)).find_map(|floor| {
        let left = scene.allowance - paths::climb(lead.spot.floor, floor);
        let raised = |spot: Spot| Spot { floor, ..spot };
        let suits = |base: &Base| {
            let base = base.moved_to(raised(base.spot));
            battle.terrain().has_floor(base.spot) && has_shot(&base) && scene.crowd.is_clear(&base)
        };
        hiding::nearest_spot(battle, lead, goal, left, 0.0, suits).map(raised)
    })
}

/// Whether a unit has only its guns for its prey, and its front has come as far as it means to.
pub fn has_halted(battle: &Battle, prey: &Prey) -> bool {
    let gun = prey.by_gun.filter(|_| !prey.by_blows);
    gun.is_some_and(|gun| reaches(battle, &prey.lead, gun, prey.unit))
}

/// A rapid-fire gun loses nothing by moving, so its bearer comes on until it fires twice.
pub fn halting_range(gun: &Weapon) -> f32 {
    match gun.kind {
        WeaponKind::RapidFire => gun.range / 2.0,
        _ => gun.reach(),
    }
}

/// Whether a model here has half a squad, rounded up, in range, and can fire at it.
pub fn reaches(battle: &Battle, base: &Base, gun: WeaponId, squad: UnitId) -> bool {
    let gun = &battle[gun];
    let in_range = battle.members(squad).filter(|defender| {
        battle.apart_from(defender, base.spot, base.radius) <= halting_range(gun)
    });
    in_range.clone().count() >= battle[squad].models.len().div_ceil(2)
        && (!gun.needs_sight()
            || in_range
                .clone()
                .any(|defender| cover::would_see(battle, base, defender.id)))
}
