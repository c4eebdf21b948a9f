//! Units that keep near a Swarm, to add to it.

use super::plan::{Intent, Scene};
use crate::horde::army::Rule;
use crate::horde::formation::shortest;
use crate::horde::ids::Side;
use crate::horde::state::{Battle, Model};

/// A Swarm that is nearer than the first is in reach already, and one beyond the second is let go.
const BESIDE: f32 = 3.0;
const LOST: f32 = 18.0;

/// `None` if the unit has no hive, or no Swarm to catch up with.
pub fn intent(scene: &Scene) -> Option<Intent> {
    let battle: &Battle = scene.battle;
    if !scene.hunter.has(battle, Rule::ScarabHive) {
        return None;
    }
    let swarms = battle
        .units(Side::Attacker)
        .filter(|unit| unit.id != scene.unit && battle[unit.profile].has(Rule::Swarm));
    let distance = |model: &&Model| battle.distance_to_unit(model, scene.unit);
    let nearest: &Model = shortest(swarms.flat_map(|unit| battle.members(unit.id)), distance)?;
    (BESIDE..LOST)
        .contains(&distance(&nearest))
        .then_some(Intent::Follow(nearest.id))
}
