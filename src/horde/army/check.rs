//! The limits on profiles and weapons.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Area, Body, Catalogue, Profile, Role, Weapon, WeaponKind};
use crate::table::{Problem, plain_id};

const MOST_ENTRIES: usize = 250;
const MOST_WEAPONS_CARRIED: usize = 8;
const LONGEST_NAME: usize = 60;

pub fn counts(profiles: &[Profile], weapons: &[Weapon]) -> Vec<Problem> {
    [("profiles", profiles.len()), ("weapons", weapons.len())]
        .into_iter()
        .filter(|(_, count)| *count > MOST_ENTRIES)
        .map(|(field, count)| {
            Problem::error(
                field,
                format!("{count} is more than the limit of {MOST_ENTRIES}"),
            )
        })
        .collect()
}

/// Checks the added entries against the whole catalogue.
pub fn entries(
    all: &Catalogue,
    profiles: &[Profile],
    weapons: &[Weapon],
    problems: &mut Vec<Problem>,
) {
    problems.extend(counts(&all.profiles, &all.weapons));
    let mut seen = Vec::new();
    for (index, profile) in profiles.iter().enumerate() {
        let mut entry = Entry {
            path: format!("profiles[{index}]"),
            problems,
        };
        entry.names(&profile.id, &profile.name, &mut seen);
        entry.figures(profile);
        entry.references(profile, all);
    }
    seen.clear();
    for (index, weapon) in weapons.iter().enumerate() {
        let mut entry = Entry {
            path: format!("weapons[{index}]"),
            problems,
        };
        entry.names(&weapon.id, &weapon.name, &mut seen);
        entry.weapon(weapon);
    }
}

struct Entry<'a> {
    path: String,
    problems: &'a mut Vec<Problem>,
}

impl Entry<'_> {
    fn refuse(&mut self, field: &str, cause: impl Into<String>) {
        self.problems
            .push(Problem::error(format!("{}.{field}", self.path), cause));
    }

    fn within<T: PartialOrd + Display>(&mut self, field: &str, value: T, range: RangeInclusive<T>) {
        if !range.contains(&value) {
            let (low, high) = range.into_inner();
            self.refuse(field, format!("must be from {low} to {high}, not {value}"));
        }
    }

    fn names(&mut self, id: &str, name: &str, seen: &mut Vec<String>) {
        let plain = plain_id(id);
        for (field, text) in [("id", plain.as_str()), ("name", name.trim())] {
            if !(1..=LONGEST_NAME).contains(&text.chars().count()) {
                self.refuse(field, format!("must have from 1 to {LONGEST_NAME} letters"));
            }
        }
        if seen.contains(&plain) {
            self.refuse("id", "an earlier entry has the same id");
        }
        seen.push(plain);
    }

    fn figures(&mut self, profile: &Profile) {
        let least_toughness = u8::from(!profile.is_walker());
        for (field, value, least) in [
            ("ws", profile.weapon_skill, 0),
            ("bs", profile.ballistic_skill, 0),
            ("s", profile.strength, 1),
            ("t", profile.toughness, least_toughness),
            ("w", profile.wounds, 1),
            ("i", profile.initiative, 1),
            ("a", profile.attacks, 0),
            ("ld", profile.leadership, 1),
            ("mastery", profile.mastery, 0),
        ] {
            self.within(field, value, least..=10);
        }
        for (field, save) in [
            ("save", profile.save),
            ("invulnerable", profile.invulnerable),
        ] {
            if save != 0 {
                self.within(field, save, 2..=6);
            }
        }
        if let Body::Walker { front, side, rear } = profile.body {
            for armour in [front, side, rear] {
                self.within("body", armour, 8..=14);
            }
        }
        self.within("base", profile.base, 20.0..=160.0);
        self.within("height", profile.height, 0.25..=12.0);
        self.within("synapse", profile.synapse, 0.0..=48.0);
    }

    fn references(&mut self, profile: &Profile, all: &Catalogue) {
        if profile.weapons.len() > MOST_WEAPONS_CARRIED {
            return self.refuse(
                "weapons",
                format!("a model carries {MOST_WEAPONS_CARRIED} weapons at most"),
            );
        }
        for (index, id) in profile.weapons.iter().enumerate() {
            let field = format!("{}.weapons[{index}]", self.path);
            self.problems.extend(all.find_weapon(&field, id).err());
        }
        for (field, id) in [("spawns", &profile.spawns), ("sniper", &profile.sniper)] {
            if !id.is_empty() {
                let field = format!("{}.{field}", self.path);
                self.problems.extend(all.find_profile(&field, id).err());
            }
        }
        let young = all.profile_id(&profile.spawns).map(|id| &all[id]);
        if young.is_some_and(|young| !young.spawns.is_empty()) {
            self.refuse("spawns", "what is spawned cannot spawn in turn");
        }
        match profile.role {
            Role::Spawner if profile.spawns.is_empty() => {
                self.refuse("spawns", "a spawner needs a profile to give birth to")
            }
            Role::Flyer if !profile.flies() => {
                self.refuse("body", "a flyer must be a FlyingMonster")
            }
            _ => {}
        }
    }

    fn weapon(&mut self, weapon: &Weapon) {
        let reaches = !matches!(weapon.kind, WeaponKind::Melee | WeaponKind::Bomb)
            && weapon.area != Area::Template;
        self.within("range", weapon.range, f32::from(reaches)..=240.0);
        self.within("s", weapon.strength, 0..=10);
        self.within("ap", weapon.ap, 0..=6);
        self.within("shots", weapon.shots, 1..=20);
    }
}
