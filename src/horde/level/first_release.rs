//! What a release that reads only format 1 knows of armies.

use super::LevelFile;
use crate::horde::army::{Army, Catalogue, Profile, Rule, RuleSet, Weapon};
use crate::table::plain_id;

/// Later entries follow these in the data.
const LAST_MARINE: &str = "dreadnought";
const LAST_WEAPON: &str = "warp-lance";
const LAST_RULE: Rule = Rule::Clamped;

/// Whether a level needs more than the first release knew of armies.
pub fn lacks_armies_of(file: &LevelFile) -> bool {
    let named: [&String; 4] = [
        &file.force_name,
        &file.horde_name,
        &file.force_army.name,
        &file.horde_army.name,
    ];
    let waves = file.waves.iter().flatten().flat_map(|cell| &cell.0);
    let units = file.force.iter().map(|squad| &squad.models).chain(waves);
    let mut fielded = units.flat_map(|unit| &unit.0).map(|group| &group.profile);
    let is_own = |id: &str| {
        file.profiles
            .iter()
            .any(|own| plain_id(&own.id) == plain_id(id))
    };
    let has_own_weapon = |id: &str| {
        file.weapons
            .iter()
            .any(|own| plain_id(&own.id) == plain_id(id))
    };
    let is_later_profile = |profile: &Profile| {
        profile.has_hull()
            || !profile.abilities.is_empty()
            || has_later(profile.rules)
            || profile
                .weapons
                .iter()
                .any(|id| !has_own_weapon(id) && !has_weapon(id))
    };
    let is_later_weapon = |weapon: &Weapon| {
        weapon.doubles
            || weapon.adds > 0
            || weapon.min_range > 0.0
            || !weapon.of.is_empty()
            || has_later(weapon.rules)
    };
    file.waves_for > 0
        || named.iter().any(|name| !name.is_empty())
        || fielded.any(|id| !is_own(id) && !has_profile(id))
        || file.profiles.iter().any(is_later_profile)
        || file.weapons.iter().any(is_later_weapon)
}

fn has_profile(id: &str) -> bool {
    let all: &Catalogue = Catalogue::built_in();
    all.profile_id(id).is_none_or(|id| {
        Some(id) <= all.profile_id(LAST_MARINE) || Army::of(&all[id]) == Some(Army::usual()[1])
    })
}

fn has_weapon(id: &str) -> bool {
    let all: &Catalogue = Catalogue::built_in();
    all.weapon_id(id)
        .is_some_and(|id| Some(id) <= all.weapon_id(LAST_WEAPON))
}

fn has_later(rules: RuleSet) -> bool {
    rules.iter().any(|rule| rule as usize > LAST_RULE as usize)
}
