//! When the one Waaagh of a game is worth calling, for either side.

use crate::horde::army::Rule;
use crate::horde::ids::UnitId;
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::rules::officers;
use crate::horde::state::{Battle, Command};

/// The points of troops that it must be expected to bring into a fight.
const WORTH_CALLING: f64 = 30.0;

/// The call, if Fleet adds enough to the charges that `target_of` says are coming.
pub fn call(battle: &Battle, target_of: impl Fn(UnitId) -> Option<UnitId>) -> Option<Command> {
    let mobs = battle.units(battle.side()).filter(|unit| {
        officers::can_waaagh(battle, unit.id).is_ok()
            && assault::can_assault(battle, unit.id).is_ok()
            && battle.all_are(unit.id, |profile| {
                profile.has(Rule::Waaagh) && !profile.is_fast()
            })
    });
    let gains = mobs.filter_map(|unit| {
        let roll: ChargeRoll =
            assault::size_up_charge(battle, unit.id, target_of(unit.id)?).ok()?;
        let more: f64 = ChargeRoll {
            fleet: true,
            ..roll
        }
        .chance()
            - roll.chance();
        let points = battle
            .members(unit.id)
            .map(|model| f64::from(battle[model.profile].points));
        Some((unit.id, more * points.sum::<f64>()))
    });
    let gains: Vec<(UnitId, f64)> = gains.collect();
    let total: f64 = gains.iter().map(|gain| gain.1).sum();
    let &(unit, _) = gains.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (total >= WORTH_CALLING).then_some(Command::Waaagh { unit })
}
