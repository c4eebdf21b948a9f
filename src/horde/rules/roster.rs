//! Models coming to the board, changing unit, being hurt and leaving it.

use crate::horde::army::{ProfileId, Rule, RuleSet};
use crate::horde::ids::{ModelId, Side, UnitId, most_common};
use crate::horde::state::{
    Death, Event, Events, Fate, Game, Model, Notice, Pace, Scars, Task, ThisTurn, Unit, UnitOrders,
    Until,
};
use crate::horde::terrain::Spot;
use crate::table::shapes;

/// Puts a new unit on the board, unchecked. It must have a model.
pub fn enlist(game: &mut Game, side: Side, name: &str, members: &[(ProfileId, Spot)]) -> UnitId {
    let profile = most_common(members.iter().map(|member| member.0)).expect("a unit has a model");
    let unit = add_unit(game, side, name.to_owned(), profile);
    for &(profile, spot) in members {
        recruit(game, unit, profile, spot);
    }
    unit
}

/// Adds a new model to a unit, unchecked.
pub fn recruit(game: &mut Game, unit: UnitId, profile: ProfileId, spot: Spot) -> ModelId {
    let (id, zone) = (game.next_ids().1, game.level.deployment);
    let facing: f32 = match game[unit].side {
        _ if game[profile].has_hull() => zone.outward(spot.at),
        Side::Defender => shapes::heading_of(spot.at - zone.centre()),
        Side::Attacker => shapes::heading_of(-(spot.at - zone.centre())),
    };
    let model: Model = Model {
        id,
        unit,
        home: unit,
        muster: None,
        profile,
        spot,
        facing,
        radius: game[profile].radius(),
        half_length: game[profile].half_length(),
        scars: Scars::default(),
        wounds: game[profile].wounds,
        moved: false,
        casts: 0,
        lost_weapons: 0,
    };
    let rules: RuleSet = game[profile].kit.rules;
    game.models.push(model);
    let joined: &mut Unit = game.unit_mut(unit);
    joined.models.push(id);
    joined.rules = joined.rules | rules;
    resize(game, unit, 1);
    id
}

/// A fallen model stands again with one wound, and its death no longer counts.
pub fn revive(game: &mut Game, model: ModelId, spot: Spot) {
    let (unit, profile) = (game[model].unit, game[model].profile);
    let risen: &mut Model = game.model_mut(model);
    (risen.wounds, risen.spot) = (1, spot);
    game.unit_mut(unit).models.push(model);
    recount(game, unit, 0);
    let is_its = |death: &Death| (death.unit, death.profile) == (unit, profile);
    if let Some(at) = game.tally.deaths.iter().rposition(is_its) {
        game.tally.deaths.remove(at);
        if game[unit].side == Side::Attacker {
            game.tally.kills = game.tally.kills.saturating_sub(1);
            game.tally.points_killed = game
                .tally
                .points_killed
                .saturating_sub(game[profile].points.into());
        }
    }
}

/// Puts a unit in a transport, or with none back on the board.
pub fn seat(game: &mut Game, unit: UnitId, transport: Option<UnitId>) {
    game.unit_mut(unit).aboard = transport;
    recount(game, unit, 0);
    if let Some(transport) = transport {
        carry_along(game, transport);
    }
}

/// Passengers are wherever their transport is.
pub fn carry_along(game: &mut Game, transport: UnitId) {
    if let Some((unit, &vehicle)) = game
        .passengers(transport)
        .zip(game[transport].models.first())
    {
        for model in game[unit].models.clone() {
            game.model_mut(model).spot = game[vehicle].spot;
        }
    }
}

/// A unit with no models yet.
pub fn add_unit(game: &mut Game, side: Side, name: String, profile: ProfileId) -> UnitId {
    let id = game.next_ids().0;
    game.battle.units.push(Unit {
        id,
        side,
        name,
        profile,
        models: Vec::new(),
        rules: RuleSet::NONE,
        starting_size: 0,
        phase_size: 0,
        arrived: game.battle.round,
        locked: false,
        falling_back: false,
        swooping: false,
        spent: false,
        immobilised: false,
        rampaging: false,
        form: None,
        gone_to_ground: Until::default(),
        shaken: Until::default(),
        stunned: Until::default(),
        paroxysm: Until::default(),
        catalyst: Until::default(),
        dominion: Until::default(),
        aboard: None,
        pace: Pace::Still,
        smoke: None,
        dug_in: Until::default(),
        turn: ThisTurn::default(),
        orders: UnitOrders::default(),
    });
    id
}

pub fn transfer(game: &mut Game, model: ModelId, to: UnitId) {
    let from = std::mem::replace(&mut game.model_mut(model).unit, to);
    game.unit_mut(from).models.retain(|&other| other != model);
    game.unit_mut(to).models.push(model);
    recount(game, from, -1);
    recount(game, to, 1);
}

/// Brings a unit's summary up to date after it gained or gave up models, or lost some.
fn recount(game: &mut Game, id: UnitId, gained: i16) {
    let each = game.members(id).map(|model| game[model.profile].kit.rules);
    let rules = each.fold(RuleSet::NONE, |all, own| all | own);
    game.unit_mut(id).rules = rules;
    resize(game, id, gained);
}

fn resize(game: &mut Game, id: UnitId, gained: i16) {
    let unit: &mut Unit = game.unit_mut(id);
    unit.starting_size = unit.starting_size.saturating_add_signed(gained);
    unit.phase_size = unit.phase_size.saturating_add_signed(gained);
    let (side, alive, rides) = (unit.side, unit.is_alive(), unit.aboard.is_some());
    unit.locked &= alive;
    list(&mut game.rosters[side as usize], id, alive && !rides);
    list(&mut game.riders, id, alive && rides);
}

fn list(units: &mut Vec<UnitId>, id: UnitId, belongs: bool) {
    match (units.binary_search(&id), belongs) {
        (Ok(at), false) => drop(units.remove(at)),
        (Err(at), true) => units.insert(at, id),
        _ => {}
    }
}

/// Takes wounds from a model, and returns how many it lost.
pub fn hurt(
    game: &mut Game,
    model: ModelId,
    wounds: u8,
    fate: Fate,
    by: Option<UnitId>,
    events: &mut Events,
) -> u8 {
    let lost = wounds.min(game[model].wounds);
    let left = game[model].wounds - lost;
    if left > 0 {
        game.model_mut(model).wounds = left;
        events.tell(|| Event::Wounded { model, lost, left });
    } else if game.profile(model).is_mine() {
        remove(game, model, Fate::Burst, by, events);
    } else {
        remove(game, model, fate, by, events);
    }
    lost
}

pub fn heal(game: &mut Game, model: ModelId, wounds: u8, events: &mut Events) {
    let before = game[model].wounds;
    let left = before
        .saturating_add(wounds)
        .min(game.profile(model).wounds);
    if before > 0 && left > before {
        game.model_mut(model).wounds = left;
        events.tell(|| Event::Healed {
            model,
            gained: left - before,
            left,
        });
    }
}

/// Takes a model off the board, and sets off whatever its death does.
pub fn remove(
    game: &mut Game,
    model: ModelId,
    fate: Fate,
    by: Option<UnitId>,
    events: &mut Events,
) {
    if !game[model].is_alive() {
        return;
    }
    let unit = game[model].unit;
    game.model_mut(model).wounds = 0;
    game.unit_mut(unit).models.retain(|&other| other != model);
    recount(game, unit, 0);
    events.tell(|| Event::Casualty { model, fate, by });
    if fate == Fate::Extracted {
        return;
    }
    count_death(game, model, fate == Fate::Fled, by);
    if matches!(fate, Fate::Slain | Fate::InstantDeath | Fate::Crushed)
        && game.profile(model).has(Rule::Reanimation)
    {
        game.fallen.push(model);
    }
    if game.passengers(unit).is_some() {
        game.follow_with(Task::BailOut(model));
    }
    match fate {
        Fate::Burst => game.follow_with(Task::Burst(model)),
        Fate::Exploded => game.follow_with(Task::Explosion(model)),
        Fate::Wrecked => leave_wreck(game, model),
        _ => {}
    }
    if game.profile(model).has(Rule::BroodProgenitor) {
        game.follow_with(Task::Backlash(model));
    }
    if game.profile(model).is_monster() && game[unit].rules.has(Rule::BlindRampage) {
        game.unit_mut(unit).rampaging = true;
        events.tell(|| Event::Notice {
            unit,
            notice: Notice::Rampage,
        });
    }
}

pub fn destroy(game: &mut Game, unit: UnitId, fate: Fate, by: Option<UnitId>, events: &mut Events) {
    while let Some(&model) = game[unit].models.first() {
        remove(game, model, fate, by, events);
    }
}

fn leave_wreck(game: &mut Game, model: ModelId) {
    game.wrecks.push(model);
    game.wrecked.take();
}

fn count_death(game: &mut Game, model: ModelId, fled: bool, by: Option<UnitId>) {
    let &Model {
        unit,
        profile,
        spot,
        ..
    } = &game[model];
    if game[profile].is_mine() {
        return;
    }
    let (round, side, points) = (game.round, game[unit].side, game[profile].points);
    game.tally.deaths.push(Death {
        round,
        side,
        profile,
        unit,
        spot,
        by,
        striker: None,
        fled,
    });
    if side == Side::Attacker && !fled {
        game.tally.kills = game.tally.kills.saturating_add(1);
        game.tally.points_killed = game.tally.points_killed.saturating_add(points.into());
    }
}

/// Each is a fault in the program, so it is counted and told.
pub fn count_refusal(game: &mut Game, cause: &str, events: &mut Events) {
    game.tally.refused = game.tally.refused.saturating_add(1);
    events.tell(|| Event::Remark(format!("The computer's order was refused. {cause}.")));
}
