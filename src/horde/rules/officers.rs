//! Orders to a squad, and the Waaagh.

use super::{conditions, morale, rolls};
use crate::horde::army::{Purpose, Rule};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::state::{
    Battle, Directive, Events, Game, Movement, Notice, Phase, Refusal, Shooting, Unit, Until,
    notify, refuse_if,
};
use crate::horde::terrain::TOLERANCE;

/// How many orders an officer gives in a turn, and how far they carry.
const JUNIOR: (u8, f32) = (1, 6.0);
const SENIOR: (u8, f32) = (2, 12.0);

/// The officer of a unit, if he may still give an order in this phase.
pub fn officer_of(battle: &Battle, unit: UnitId) -> Result<ModelId, Refusal> {
    let staff: &Unit = battle.unit_in_play(unit)?;
    let officers = battle
        .members(unit)
        .filter(|model| battle[model.profile].has(Rule::Officer));
    let officer: ModelId = officers
        .max_by_key(|model| battle[model.profile].has(Rule::SeniorOfficer))
        .ok_or(Refusal::Unable)?
        .id;
    let has_begun =
        |other: &Unit| other.turn.shooting != Shooting::Ready && !other.turn.used.ordered;
    refuse_if([
        (staff.side != battle.side, Refusal::NotYours),
        (
            battle.phase != Phase::Shooting,
            Refusal::WrongPhase(Phase::Shooting),
        ),
        (staff.locked, Refusal::Locked),
        (staff.falling_back, Refusal::FallingBack),
        (battle.lasts(staff.gone_to_ground), Refusal::GoneToGround),
        (
            staff.turn.used.orders >= rank(battle, officer).0,
            Refusal::NoOrdersLeft,
        ),
        (
            staff.turn.shooting != Shooting::Ready || battle.units(staff.side).any(has_begun),
            Refusal::OrdersFirst,
        ),
    ])?;
    Ok(officer)
}

fn rank(battle: &Battle, officer: ModelId) -> (u8, f32) {
    if battle.profile(officer).has(Rule::SeniorOfficer) {
        SENIOR
    } else {
        JUNIOR
    }
}

pub fn can_direct(
    battle: &Battle,
    staff: UnitId,
    unit: UnitId,
    order: Directive,
) -> Result<ModelId, Refusal> {
    let officer: ModelId = officer_of(battle, staff)?;
    let squad: &Unit = conditions::acting(battle, unit, Phase::Shooting)?;
    let (distance, reach) = (
        battle.distance_to_unit(battle.vantage(officer), unit),
        rank(battle, officer).1,
    );
    let (is_rally, is_down) = (
        order == Directive::Rally,
        battle.lasts(squad.gone_to_ground),
    );
    refuse_if([
        (
            !squad.rules.has(Rule::Drilled) || squad.turn.used.ordered,
            Refusal::TakesNoOrder,
        ),
        (
            order.is_senior() && !battle.profile(officer).has(Rule::SeniorOfficer),
            Refusal::TooJunior,
        ),
        (
            distance > reach + TOLERANCE,
            Refusal::OutOfRange { distance, reach },
        ),
        (squad.falling_back && !is_rally, Refusal::FallingBack),
        (is_down && !is_rally, Refusal::GoneToGround),
        (is_rally && !is_down && !squad.falling_back, Refusal::Unable),
        (
            order == Directive::Incoming && !morale::can_go_to_ground(battle, unit),
            Refusal::Unable,
        ),
    ])?;
    Ok(officer)
}

pub fn direct(
    game: &mut Game,
    officer: ModelId,
    unit: UnitId,
    order: Directive,
    events: &mut Events,
) {
    let staff: UnitId = game[officer].unit;
    game.unit_mut(staff).turn.used.orders += 1;
    game.unit_mut(unit).turn.used.ordered = true;
    notify(events, unit, Notice::Ordered { officer, order });
    let mut obeys: bool = rolls::passes_leadership(game, Purpose::Order, unit, events);
    if !obeys
        && [staff, unit]
            .iter()
            .all(|&end| game[end].rules.has(Rule::Vox))
    {
        notify(events, unit, Notice::SecondChance(Rule::Vox));
        obeys = rolls::passes_leadership(game, Purpose::Order, unit, events);
    }
    if !obeys {
        return notify(events, unit, Notice::Disobeyed);
    }
    if let Some(gift) = order.gift() {
        game.unit_mut(unit).turn.granted.add(gift);
    } else if order == Directive::Incoming {
        morale::go_to_ground(game, unit, Notice::WentToGround, events);
        let squad: &mut Unit = game.unit_mut(unit);
        (squad.dug_in, squad.turn.passed) = (squad.gone_to_ground, true);
    } else {
        let squad: &mut Unit = game.unit_mut(unit);
        (
            squad.falling_back,
            squad.gone_to_ground,
            squad.turn.movement,
        ) = (false, Until::default(), Movement::Moved);
        notify(events, unit, Notice::Regrouped);
    }
}

pub fn can_waaagh(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit: &Unit = battle.unit_in_play(unit)?;
    refuse_if([
        (unit.side != battle.side, Refusal::NotYours),
        (!unit.rules.has(Rule::Waaagh), Refusal::Unable),
        (battle.waaagh[unit.side as usize].is_some(), Refusal::UsedUp),
        (battle.round < 2, Refusal::TooEarly),
    ])
}

pub fn waaagh(game: &mut Game, unit: UnitId, events: &mut Events) {
    let side: usize = game[unit].side as usize;
    game.waaagh[side] = Some(game.turn());
    notify(events, unit, Notice::Waaagh);
}

pub fn is_in_waaagh(battle: &Battle, unit: UnitId) -> bool {
    battle.waaagh[battle[unit].side as usize] == Some(battle.turn())
        && battle.all_are(unit, |profile| {
            profile.has(Rule::Waaagh) && !profile.is_fast()
        })
}
