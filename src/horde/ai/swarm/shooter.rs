//! Units that come only until their guns reach most of a squad.

use super::plan::{Intent, Scene};
use super::target::Prey;
use crate::horde::army::WeaponId;
use crate::horde::formation::{Base, coherent};
use crate::horde::ids::UnitId;
use crate::horde::rules::cover;
use crate::horde::state::Battle;

/// `None` while the squad is more than a move out of range, and the unit comes on like any other.
pub fn intent(scene: &Scene, prey: &Prey, gun: WeaponId) -> Option<Intent> {
    let (battle, bases) = (scene.battle, &scene.hunter.bases);
    if prey.distance > battle[gun].range + scene.allowance {
        return None;
    }
    let has_halted = bases
        .iter()
        .all(|base| reaches(battle, base, gun, prey.unit));
    Some(if has_halted && coherent(bases) {
        Intent::InRange
    } else {
        Intent::IntoRange(gun)
    })
}

/// Whether a unit has only its guns for its prey, and its front has come as far as it means to.
pub fn has_halted(battle: &Battle, prey: &Prey) -> bool {
    let gun = prey.by_gun.filter(|_| !prey.by_blows);
    gun.is_some_and(|gun| reaches(battle, &prey.lead, gun, prey.unit))
}

/// Whether a model here has half a squad, rounded up, in range, and can fire at it.
pub fn reaches(battle: &Battle, base: &Base, gun: WeaponId, squad: UnitId) -> bool {
    let gun = &battle[gun];
    let in_range = battle
        .members(squad)
        .filter(|defender| battle.apart_from(defender, base.spot, base.radius) <= gun.range);
    in_range.clone().count() >= battle[squad].models.len().div_ceil(2)
        && (!gun.needs_sight()
            || in_range
                .clone()
                .any(|defender| cover::would_see(battle, base, defender.id)))
}
