//! What moves faster than a walk: jump packs, bikes, beasts and hulls.

use super::{MOVE, can_move};
use crate::horde::army::{Profile, Purpose, Rule};
use crate::horde::ids::UnitId;
use crate::horde::rules::biomorphs::HAZARD;
use crate::horde::rules::rolls;
use crate::horde::state::{Battle, Events, Game, Origin, Refusal, Wounds, refuse_if};

pub const FAST_MOVE: f32 = 12.0;
/// A jetbike's.
pub const LONGEST_BOOST: u8 = 24;

/// How far a model moves along open ground.
pub fn speed(profile: &Profile) -> f32 {
    let is_quick: bool =
        profile.kit.rules.has_any(&[Rule::Bike, Rule::Beast]) || profile.has_hull();
    if is_quick && !profile.has(Rule::Lumbering) {
        FAST_MOVE
    } else {
        MOVE
    }
}

/// That of its slowest model.
pub fn unit_speed(battle: &Battle, unit: UnitId) -> f32 {
    match battle[battle[unit].profile].is_fast() {
        true => battle
            .members(unit)
            .map(|model| speed(&battle[model.profile]))
            .fold(FAST_MOVE, f32::min),
        false => MOVE,
    }
}

/// Whether difficult terrain leaves its moves and charges as they are.
pub fn is_sure_footed(battle: &Battle, unit: UnitId) -> bool {
    battle.all_are(unit, |profile| {
        profile.has_hull()
            || profile
                .kit
                .rules
                .has_any(&[Rule::Bike, Rule::Beast, Rule::Phasing])
    })
}

pub fn can_leap(battle: &Battle, unit: UnitId) -> bool {
    battle.all_are(unit, Profile::leaps)
}

pub fn leap_allowance(battle: &Battle, unit: UnitId) -> f32 {
    FAST_MOVE + f32::from(battle[unit].turn.used.packs.unwrap_or(0))
}

/// The inches that a unit goes in place of firing, if it does not roll for them.
pub fn boost(battle: &Battle, unit: UnitId) -> Option<u8> {
    if battle.has_hull(unit) {
        Some(if battle[unit].rules.has(Rule::Fast) {
            12
        } else {
            6
        })
    } else if battle.all_have(unit, Rule::Jetbike) {
        Some(LONGEST_BOOST)
    } else {
        battle.all_have(unit, Rule::Bike).then_some(12)
    }
}

/// Whether a jump must wait for the roll of its rokkit packs.
pub fn must_fire_packs(battle: &Battle, unit: UnitId) -> bool {
    battle.all_have(unit, Rule::RokkitPack) && battle[unit].turn.used.packs.is_none()
}

pub fn can_fire_packs(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    can_move(battle, unit)?;
    refuse_if([(!must_fire_packs(battle, unit), Refusal::Unable)])
}

pub fn fire_packs(game: &mut Game, unit: UnitId, events: &mut Events) {
    // The last unit's tests are told first, so that a mishap is not taken for theirs.
    super::test_risks(game, events);
    let roll: u8 = rolls::roll_for(game, Purpose::Packs, unit, 1, rolls::total, events);
    let used = &mut game.unit_mut(unit).turn.used;
    (used.packs, used.jump) = (Some(roll), true);
    let cheapest = game
        .members(unit)
        .min_by_key(|model| game[model.profile].points);
    if let Some(origin) = cheapest
        .filter(|_| roll == 1)
        .map(|model| Origin::Only(model.id))
    {
        game.follow_with_all(Wounds::new(unit, unit, origin).with(1, HAZARD).into_task());
    }
}
