//! A level's own profiles and weapons, as an army's come and go. An id that the level has given
//! another meaning is never reused, so neither side changes the other's figures.

use crate::horde::army::{Catalogue, Kit, Mount, Profile, Weapon};
use crate::horde::level::{LevelFile, Roster};
use crate::table::plain_id;

/// It leaves room for a number.
const LONGEST_STEM: usize = 54;

/// The id itself, and then the id with a number.
fn numbered(id: &str, number: usize) -> String {
    match number {
        1 => id.to_owned(),
        _ => format!(
            "{}-{number}",
            String::from_iter(id.chars().take(LONGEST_STEM))
        ),
    }
}

fn bare(profile: &Profile) -> Profile {
    Profile {
        kit: Kit::default(),
        ..profile.clone()
    }
}

/// Makes a profile of `source` known to the level, and gives its id there.
pub fn add_profile(file: &mut LevelFile, source: &Catalogue, profile: &Profile) -> String {
    let mut profile: Profile = Profile {
        sniper: String::new(),
        ..bare(profile)
    };
    for entry in &mut profile.weapons {
        let (id, mount) = entry.split_at(entry.find('@').unwrap_or(entry.len()));
        *entry = add_weapon(file, source, id.trim()) + mount;
    }
    if let Some(young) = source.profile_id(&profile.spawns) {
        let young: Profile = Profile {
            spawns: String::new(),
            ..bare(&source[young])
        };
        profile.spawns = add_profile(file, source, &young);
    }
    // A list of models could not hold these.
    let stem: String = profile
        .id
        .replace(|letter: char| letter == '+' || letter.is_whitespace(), "-");
    let art: String = profile.art().to_owned();
    for number in 1.. {
        let id: String = numbered(&stem, number);
        if id != profile.id {
            (profile.id, profile.art) = (id, art.clone());
        }
        let plain: String = plain_id(&profile.id);
        let mut known = file.profiles.iter().chain(Catalogue::built_in().profiles());
        match known.find(|other| plain_id(&other.id) == plain).map(bare) {
            Some(other) if other == profile => break,
            None if plain != "with" => {
                file.profiles.push(profile.clone());
                break;
            }
            _ => {}
        }
    }
    profile.id
}

/// The level's weapons of this id, or else the ways to fire a gun of this id.
fn ways<'a>(file: &'a LevelFile, id: &str) -> Vec<&'a Weapon> {
    let id: String = plain_id(id);
    let all = || file.weapons.iter().chain(Catalogue::built_in().weapons());
    if let Some(weapon) = all().find(|weapon| plain_id(&weapon.id) == id) {
        return vec![weapon];
    }
    let fired = all().filter(|weapon| !weapon.of.is_empty() && plain_id(&weapon.of) == id);
    fired
        .filter_map(|way| all().find(|weapon| plain_id(&weapon.id) == plain_id(&way.id)))
        .collect()
}

fn add_weapon(file: &mut LevelFile, source: &Catalogue, id: &str) -> String {
    let mut number: usize = 0;
    loop {
        number += 1;
        let renamed = |way: &Weapon| Weapon {
            id: numbered(&way.id, number),
            of: if way.of.is_empty() {
                String::new()
            } else {
                numbered(&way.of, number)
            },
            ..way.clone()
        };
        let wanted: Vec<Weapon> = source
            .ways_to_use(id)
            .into_iter()
            .map(|way| renamed(&source[way]))
            .collect();
        let id: String = match wanted.as_slice() {
            [only] if source.weapon_id(id).is_some() => only.id.clone(),
            [first, ..] => first.of.clone(),
            [] => return id.to_owned(),
        };
        let known: Vec<&Weapon> = ways(file, &id);
        if known.iter().copied().eq(&wanted) {
            return id;
        }
        if known.is_empty() && wanted.iter().all(|way| ways(file, &way.id).is_empty()) {
            file.weapons.extend(wanted);
            return id;
        }
    }
}

/// The plain ids of the profiles that a level's force, waves and mission call on, and of their weapons.
pub struct InUse {
    profiles: Vec<String>,
    weapons: Vec<String>,
}

impl InUse {
    pub fn of(file: &LevelFile) -> Self {
        let waves = file.waves.iter().flatten().flat_map(|cell| &cell.0);
        let cast: Vec<Roster> = file.mission_rosters();
        let units = file
            .force
            .iter()
            .map(|squad| &squad.models)
            .chain(waves)
            .chain(&cast);
        let groups = units.flat_map(|unit: &Roster| &unit.0);
        let mut waiting: Vec<String> = groups.map(|group| plain_id(&group.profile)).collect();
        let mut found: Self = Self {
            profiles: Vec::new(),
            weapons: Vec::new(),
        };
        while let Some(id) = waiting.pop() {
            if id.is_empty() || found.profiles.contains(&id) {
                continue;
            }
            let mut known = file.profiles.iter().chain(Catalogue::built_in().profiles());
            if let Some(profile) = known.find(|profile| plain_id(&profile.id) == id) {
                waiting.extend([&profile.spawns, &profile.sniper].map(|id| plain_id(id)));
                found.weapons.extend(
                    profile
                        .weapons
                        .iter()
                        .map(|entry| plain_id(Mount::split(entry).0)),
                );
            }
            found.profiles.push(id);
        }
        found
    }

    /// Removes the level's own entries that were in use, and no longer are.
    pub fn sweep(&self, file: &mut LevelFile) {
        let now: Self = Self::of(file);
        file.profiles.retain(|profile| {
            let id: String = plain_id(&profile.id);
            now.profiles.contains(&id) || !self.profiles.contains(&id)
        });
        let spare = file.profiles.iter().flat_map(|profile| &profile.weapons);
        let spare = spare.map(|entry| plain_id(Mount::split(entry).0));
        let needed: Vec<String> = spare.chain(now.weapons).collect();
        file.weapons.retain(|weapon| {
            let is_in = |ids: &[String]| {
                [&weapon.id, &weapon.of]
                    .iter()
                    .any(|id| ids.contains(&plain_id(id)))
            };
            is_in(&needed) || !is_in(&self.weapons)
        });
    }
}
