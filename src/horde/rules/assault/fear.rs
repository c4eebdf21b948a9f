//! Fear, at the start of a fight.

use crate::horde::army::{Purpose, Rule};
use crate::horde::ids::UnitId;
use crate::horde::rules::{conditions, rolls};
use crate::horde::state::{Battle, Events, Game, Notice, notify};

pub fn test_fear(game: &mut Game, events: &mut Events) {
    for unit in game.fight.units.clone() {
        if must_test(game, unit) && !rolls::passes_leadership(game, Purpose::Fear, unit, events) {
            game.unit_mut(unit).turn.shocks.fear = true;
            notify(events, unit, Notice::Afraid);
        }
    }
}

fn must_test(battle: &Battle, unit: UnitId) -> bool {
    let mut horrors = super::fighters(battle, battle[unit].side.enemy())
        .filter(|enemy| battle[enemy.profile].has(Rule::Fear));
    !battle[unit].rules.has(Rule::KnowNoFear)
        && horrors.any(|enemy| {
            battle[unit]
                .models
                .iter()
                .any(|&model| battle.in_contact(model, enemy.id))
        })
        && !conditions::is_fearless(battle, unit)
}
