//! The special rules that act by themselves, outside any shot or blow.

use super::rolls::{self, total};
use super::{conditions, damage, roster, shooting};
use crate::horde::army::{Attack, Purpose, Rule, Test};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::state::{
    Battle, Events, Form, Game, Notice, Origin, Phase, Refusal, Wounds, notify, refuse_if,
};

const LEADER_RANGE: f32 = 18.0;
const BACKLASH: Attack = Attack::automatic(3, 0);
/// A wound with no Strength, which armour may stop.
pub const HAZARD: Attack = Attack::automatic(0, 0);

pub fn regenerate(game: &mut Game, unit: UnitId, events: &mut Events) {
    for model in game[unit].models.clone() {
        let profile = game.profile(model);
        if profile.has(Rule::Regeneration) {
            let lost = profile.wounds.saturating_sub(game[model].wounds);
            let healed = rolls::roll_test(
                game,
                Purpose::Regeneration,
                unit,
                lost.into(),
                Test::on(6),
                events,
            );
            roster::heal(game, model, healed.count as u8, events);
        }
    }
}

/// A Swarm Leader's gift is Preferred Enemy or Furious Charge.
pub fn can_lead(battle: &Battle, leader: UnitId, unit: UnitId, gift: Rule) -> Result<(), Refusal> {
    let (own, friend) = (battle.living_unit(leader)?, battle.living_unit(unit)?);
    let model = battle
        .members(leader)
        .find(|model| battle[model.profile].has(Rule::SwarmLeader))
        .ok_or(Refusal::Unable)?;
    refuse_if([
        (
            battle.phase != Phase::Shooting || battle.side != own.side,
            Refusal::NotNow,
        ),
        (friend.side != own.side, Refusal::NotYours),
        (
            own.turn.used.gift || !matches!(gift, Rule::PreferredEnemy | Rule::FuriousCharge),
            Refusal::Unable,
        ),
    ])?;
    shooting::nearest_in_sight(battle, model, unit, LEADER_RANGE, false).map(drop)
}

pub fn lead(game: &mut Game, leader: UnitId, unit: UnitId, gift: Rule, events: &mut Events) {
    game.unit_mut(leader).turn.used.gift = true;
    game.unit_mut(unit).turn.granted.add(gift);
    notify(events, unit, Notice::Granted(gift));
}

pub fn alter_form(game: &mut Game, unit: UnitId, form: Form, events: &mut Events) {
    game.unit_mut(unit).form = Some(form);
    notify(events, unit, Notice::Form(form));
}

pub fn spread_miasma(game: &mut Game, events: &mut Events) {
    let reeking = game
        .all_units()
        .filter(|unit| unit.locked && unit.rules.has(Rule::ToxicMiasma));
    let mut exposed: Vec<(ModelId, UnitId)> = Vec::new();
    for unit in reeking {
        let bearers: Models = unit
            .models
            .iter()
            .copied()
            .filter(|&model| game.profile(model).has(Rule::ToxicMiasma))
            .collect();
        let enemies = game
            .models_of(unit.side.enemy())
            .filter(|enemy| !game[enemy.profile].is_vehicle());
        let touching = enemies.filter(|enemy| {
            bearers
                .iter()
                .any(|&bearer| game.in_contact(bearer, enemy.id))
        });
        exposed.extend(touching.map(|enemy| (enemy.id, unit.id)));
    }
    exposed.sort_unstable();
    exposed.dedup_by_key(|victim| victim.0);
    let mut tasks = Vec::new();
    for (model, by) in exposed {
        let unit = game[model].unit;
        if !rolls::passes_characteristic(
            game,
            Purpose::Miasma,
            unit,
            conditions::toughness(game, model),
            events,
        ) {
            tasks.extend(
                Wounds::new(unit, by, Origin::Only(model))
                    .with(1, HAZARD)
                    .into_task(),
            );
        }
    }
    game.follow_with_all(tasks);
}

/// A dead progenitor's broods feel its death.
pub fn backlash(game: &mut Game, mother: ModelId, events: &mut Events) {
    let (by, spot) = (game[mother].unit, game[mother].spot);
    let mut tasks = Vec::new();
    for brood in game.roster(game[by].side).to_vec() {
        if conditions::is_brood_of(game, brood, &game[mother]) {
            notify(events, brood, Notice::Backlash);
            let hits = rolls::roll_for(game, Purpose::Hits, by, 3, total, events);
            tasks.extend(damage::hits_from(
                game,
                Wounds::new(brood, by, Origin::Marker(spot)),
                BACKLASH,
                hits.into(),
                events,
            ));
        }
    }
    game.follow_with_all(tasks);
}
