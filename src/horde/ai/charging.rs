//! Firing in a way that still allows a charge, for either side.

use crate::horde::army::{WeaponId, WeaponKind};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::shooting::{self, Shot};
use crate::horde::state::{Battle, Command, Volley};

/// A volley's picks: each model whose shot would forbid a charge fires a pistol, or nothing.
pub fn light_arms(battle: &Battle, shots: &[Shot]) -> Vec<(ModelId, Vec<WeaponId>)> {
    let pistol = |model: ModelId| {
        battle
            .weapons(model)
            .find(|&gun| battle[gun].kind == WeaponKind::Pistol)
    };
    let braced = shots.iter().filter(|shot| shooting::braces(battle, shot));
    let mut picks: Vec<(ModelId, Vec<WeaponId>)> = braced
        .map(|shot| (shot.model, Vec::from_iter(pistol(shot.model))))
        .collect();
    picks.dedup();
    picks
}

/// Only the weapons that leave a unit free to charge.
pub fn light_fire(battle: &Battle, unit: UnitId, target: UnitId) -> Command {
    let mut volley: Volley = Volley::new(unit, target);
    let Ok(shots) = shooting::plan_volley(battle, &volley) else {
        return Command::Pass { unit };
    };
    volley.picks = light_arms(battle, &shots);
    shooting::check_volley(battle, &volley)
        .map_or(Command::Pass { unit }, |()| Command::Shoot(volley))
}
