//! Psychic powers: the test, its perils, and what each power does.

use super::aiming;
use crate::horde::army::{Attack, Power, Purpose, Rule};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::rolls::{self, halved, total};
use crate::horde::rules::{conditions, damage, roster};
use crate::horde::state::{
    Battle, Event, Events, Fate, Game, Notice, Origin, Phase, Refusal, Task, Volley, Wounds,
    notify, refuse_if,
};

pub const POWER_RANGE: f32 = 12.0;
pub const DENY_THE_WITCH: u8 = 6;
const LEECH: Attack = Attack {
    allows_cover: true,
    ..Attack::automatic(3, 2)
};
/// It has no Strength, and no armour stops it.
const SCREAM: Attack = Attack::automatic(0, 2);

/// The model of a unit that knows a power.
pub fn caster(battle: &Battle, unit: UnitId, power: Power) -> Option<ModelId> {
    battle[unit]
        .models
        .iter()
        .copied()
        .find(|&model| battle.profile(model).powers.contains(&power))
}

/// The caster of a power, if it has this many warp charges left.
fn charged_caster(
    battle: &Battle,
    unit: UnitId,
    power: Power,
    charges: usize,
) -> Result<ModelId, Refusal> {
    let has_charges = |&model: &ModelId| {
        usize::from(battle[model].casts) + charges <= usize::from(battle.profile(model).mastery)
    };
    caster(battle, unit, power)
        .filter(has_charges)
        .ok_or(Refusal::Unable)
}

pub fn check_powers(battle: &Battle, volley: &Volley) -> Result<(), Refusal> {
    for (index, &power) in volley.powers.iter().enumerate() {
        let model = charged_caster(battle, volley.unit, power, index + 1)?;
        let is_blessing = matches!(power, Power::Catalyst | Power::Dominion);
        let is_spare = index >= battle.profile(model).weapons_per_turn()
            || volley.powers[..index].contains(&power);
        refuse_if([
            (is_blessing || is_spare, Refusal::Unable),
            (battle[volley.unit].falling_back, Refusal::FallingBack),
        ])?;
        if power != Power::PsychicScream {
            refuse_if([(battle.is_vehicle(volley.target), Refusal::CannotHurt)])?;
            aiming::nearest_in_sight(battle, &battle[model], volley.target, POWER_RANGE, true)?;
        }
    }
    Ok(())
}

/// The caster of Catalyst or Dominion, which are cast on a friend in the Movement phase.
pub fn can_bless(
    battle: &Battle,
    unit: UnitId,
    power: Power,
    target: UnitId,
) -> Result<ModelId, Refusal> {
    let (side, friend) = (
        battle.living_unit(unit)?.side,
        battle.living_unit(target)?.side,
    );
    let model = charged_caster(battle, unit, power, 1)?;
    refuse_if([
        (
            battle.phase != Phase::Movement || battle.side != side,
            Refusal::NotNow,
        ),
        (friend != side, Refusal::NotYours),
        (
            power != Power::Catalyst && (power, target) != (Power::Dominion, unit),
            Refusal::Unable,
        ),
        (
            power == Power::Catalyst && battle[unit].turn.used.catalyst,
            Refusal::Unable,
        ),
    ])?;
    aiming::nearest_in_sight(battle, &battle[model], target, POWER_RANGE, false)?;
    Ok(model)
}

pub fn bless(game: &mut Game, model: ModelId, power: Power, target: UnitId) {
    let unit = game[model].unit;
    game.unit_mut(unit).turn.used.catalyst |= power == Power::Catalyst;
    game.follow_with(Task::Cast {
        model,
        power,
        target,
    });
}

/// The psychic test, its perils, and an enemy target's chance to deny the power.
pub fn channel(
    game: &mut Game,
    model: ModelId,
    enemy: Option<UnitId>,
    events: &mut Events,
) -> bool {
    let unit = game[model].unit;
    game.model_mut(model).casts = game[model].casts.saturating_add(1);
    let (passed, roll) = rolls::roll_leadership(
        game,
        Purpose::Psychic,
        unit,
        game.profile(model).leadership,
        events,
    );
    if roll == 2 || roll == 12 {
        notify(events, unit, Notice::Perils { model });
        roster::hurt(game, model, 1, Fate::Slain, None, events);
    }
    passed && !enemy.is_some_and(|enemy| denies(game, enemy, events))
}

/// Whether a unit's Force weapon kills outright in this turn. Its psyker tests the first time.
pub fn wakes_force(game: &mut Game, unit: UnitId, events: &mut Events) -> bool {
    let psyker = game
        .members(unit)
        .find(|model| model.casts < game[model.profile].mastery);
    if let Some(model) = psyker
        .map(|model| model.id)
        .filter(|_| game[unit].turn.used.force.is_none())
    {
        notify(events, unit, Notice::ForceWeapon { model });
        game.unit_mut(unit).turn.used.force = Some(channel(game, model, None, events));
    }
    game[unit].turn.used.force == Some(true)
}

fn denies(game: &mut Game, unit: UnitId, events: &mut Events) -> bool {
    let is_warded: bool = game
        .members(unit)
        .any(|model| game[model.profile].mastery > 0)
        || conditions::in_aura(game, unit, Rule::PsychicHood);
    let denied: bool = rolls::passes(
        game,
        Purpose::Deny,
        unit,
        DENY_THE_WITCH - u8::from(is_warded),
        events,
    );
    if denied {
        notify(events, unit, Notice::Denied);
    }
    denied
}

pub fn manifest(
    game: &mut Game,
    model: ModelId,
    power: Power,
    target: UnitId,
    events: &mut Events,
) {
    if !game[model].is_alive() || !game[target].is_alive() {
        return;
    }
    let (unit, until) = (game[model].unit, conditions::for_a_round(game));
    events.tell(|| Event::Cast {
        model,
        power,
        target,
    });
    let is_aimed = matches!(power, Power::Paroxysm | Power::LeechEssence | Power::Horror);
    if !channel(game, model, is_aimed.then_some(target), events) {
        return;
    }
    match power {
        Power::Paroxysm => game.unit_mut(target).paroxysm = until,
        Power::Catalyst => game.unit_mut(target).catalyst = until,
        Power::Dominion => game.unit_mut(target).dominion = until,
        Power::Horror => game.follow_with(Task::Morale {
            unit: target,
            penalty: 0,
        }),
        Power::PsychicScream => scream(game, model, events),
        Power::LeechEssence => {
            let hits = rolls::roll_for(game, Purpose::Hits, unit, 1, halved, events);
            let origin = Origin::Firers([model].into_iter().collect());
            let wounds = Wounds {
                may_duck: true,
                leech: Some(model),
                ..Wounds::new(target, unit, origin)
            };
            let task = damage::hits_from(game, wounds, LEECH, hits.into(), events);
            game.follow_with_all(task);
        }
    }
}

fn scream(game: &mut Game, model: ModelId, events: &mut Events) {
    let unit = game[model].unit;
    let reach = f32::from(rolls::roll_for(
        game,
        Purpose::Scream,
        unit,
        2,
        total,
        events,
    ));
    let mut tasks = Vec::new();
    for enemy in game.roster(game[unit].side.enemy()).to_vec() {
        if game.is_vehicle(enemy)
            || !game.is_within(&game[model], reach, enemy)
            || denies(game, enemy, events)
        {
            continue;
        }
        let leadership = conditions::leadership(game, enemy);
        let (_, roll) = rolls::roll_leadership(game, Purpose::Scream, enemy, leadership, events);
        let wounds = Wounds::new(enemy, unit, Origin::Marker(game[model].spot));
        tasks.extend(
            wounds
                .with(roll.saturating_sub(leadership).into(), SCREAM)
                .into_task(),
        );
    }
    game.follow_with_all(tasks);
}
