//! Units that come only until their guns reach most of a squad.

use super::plan::{Intent, Scene};
use super::target::{Hunter, Prey};
use crate::horde::catalogue::WeaponId;
use crate::horde::formation::{Base, coherent};
use crate::horde::sight::{self, Eye};
use crate::horde::{Game, UnitId};

/// `None` while the squad is more than a move out of range, and the unit comes on like any other.
pub fn intent(scene: &Scene, prey: &Prey, gun: WeaponId) -> Option<Intent> {
    let (game, bases) = (scene.game, &scene.hunter.bases);
    if prey.distance > game[gun].range + scene.allowance {
        return None;
    }
    let has_halted = bases
        .iter()
        .all(|base| reaches(game, base, scene.height(), gun, prey.unit));
    Some(if has_halted && coherent(bases) {
        Intent::InRange
    } else {
        Intent::IntoRange(gun)
    })
}

/// Whether a unit has only its guns for its prey, and its front has come as far as it means to.
pub fn has_halted(game: &Game, hunter: &Hunter, prey: &Prey) -> bool {
    let gun = prey.by_gun.filter(|_| !prey.by_blows);
    gun.is_some_and(|gun| {
        reaches(
            game,
            &prey.lead,
            game[hunter.profile].height,
            gun,
            prey.unit,
        )
    })
}

/// Whether a model here has half a squad, rounded up, in range, and can fire at it.
pub fn reaches(game: &Game, base: &Base, height: f32, gun: WeaponId, squad: UnitId) -> bool {
    let gun = &game[gun];
    let in_range = game
        .members(squad)
        .filter(|marine| marine.distance_from(base.spot, base.radius) <= gun.range);
    let eye = Eye::of(base.spot, height);
    in_range.clone().count() >= game[squad].models.len().div_ceil(2)
        && (!gun.needs_sight()
            || in_range
                .clone()
                .any(|marine| sight::sees(game.terrain(), eye, game.body(marine.id))))
}
