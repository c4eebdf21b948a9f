//! A level's own profiles and weapons that no game of it would ever meet.

use crate::horde::army::{Catalogue, ProfileId};
use crate::horde::level::Level;
use crate::table::Problem;

/// One that replaces a built-in is let be, since the rules call on some of those by name.
pub fn problems(level: &Level) -> Vec<Problem> {
    let (catalogue, built_in) = (&level.catalogue, Catalogue::built_in());
    let in_play = in_play(level);
    let profiles = level.file.profiles.iter().enumerate();
    let benched = profiles
        .filter(|(_, own)| built_in.profile_id(&own.id).is_none() && !own.is_mine())
        .filter(|(_, own)| (catalogue.profile_id(&own.id)).is_some_and(|id| !in_play.contains(&id)))
        .map(|(index, own)| {
            let cause = format!("this level's own {} is in no squad or wave", own.name);
            Problem::warning(format!("profiles[{index}]"), cause)
        });
    let carried = in_play
        .iter()
        .flat_map(|&id| catalogue.carried_by(&catalogue[id]));
    let carried: Vec<_> = carried.map(Some).collect();
    let weapons = level.file.weapons.iter().enumerate();
    let shelved = weapons
        .filter(|(_, own)| built_in.weapon_id(&own.id).is_none())
        .filter(|(_, own)| !carried.contains(&catalogue.weapon_id(&own.id)))
        .map(|(index, own)| {
            let cause = format!("no model in play carries this level's own {}", own.name);
            Problem::warning(format!("weapons[{index}]"), cause)
        });
    benched.chain(shelved).collect()
}

/// The profiles of the force and the waves, and those that they spawn or an option swaps in.
fn in_play(level: &Level) -> Vec<ProfileId> {
    let units =
        (level.force.iter().chain(&level.cast)).chain(level.waves.iter().flatten().flatten());
    let mut waiting: Vec<ProfileId> = units.flat_map(|unit| unit.models.clone()).collect();
    let mut found = Vec::new();
    while let Some(id) = waiting.pop() {
        if !found.contains(&id) {
            found.push(id);
            let kit = &level.catalogue[id].kit;
            waiting.extend(kit.spawns.into_iter().chain(kit.sniper));
        }
    }
    found
}
