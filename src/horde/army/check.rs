//! The limits on profiles and weapons.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Area, Catalogue, Gift, Mount, Profile, Role, Rule, Weapon, WeaponKind, Whom};
use crate::table::{Problem, plain_id};

const MOST_ENTRIES: usize = 1000;
const MOST_WEAPONS_CARRIED: usize = 15;
const MOST_ABILITIES: usize = 8;
const LONGEST_NAME: usize = 60;
/// The rules that act when a unit is only lent them.
const LENDABLE: [Rule; 17] = [
    Rule::Fearless,
    Rule::Stubborn,
    Rule::Steadied,
    Rule::FeelNoPain,
    Rule::Stealth,
    Rule::Fleet,
    Rule::FuriousCharge,
    Rule::Rage,
    Rule::CounterAttack,
    Rule::PreferredEnemy,
    Rule::Hatred,
    Rule::Shred,
    Rule::Poisoned,
    Rule::Rending,
    Rule::Armourbane,
    Rule::TwinLinked,
    Rule::IgnoresCover,
];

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
        let least_toughness = u8::from(!profile.is_vehicle());
        let least_to_fight: u8 = u8::from(!profile.has_hull());
        for (field, value, least) in [
            ("ws", profile.weapon_skill, 0),
            ("bs", profile.ballistic_skill, 0),
            ("s", profile.strength, least_to_fight),
            ("t", profile.toughness, least_toughness),
            ("w", profile.wounds, 1),
            ("i", profile.initiative, least_to_fight),
            ("a", profile.attacks, 0),
            ("ld", profile.leadership, least_to_fight),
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
        for armour in profile.armour().into_iter().flatten() {
            self.within("body", armour, 8..=14);
        }
        if profile.has_hull() {
            self.within("hull", profile.hull.0, 1.0..=6.0);
            self.within("hull", profile.hull.1, profile.hull.0..=12.0);
        } else {
            self.within("base", profile.base, 20.0..=160.0);
        }
        if profile.hold.seats > 0 && !profile.has_hull() {
            self.refuse("hold", "only a Vehicle carries passengers");
        } else if profile.hold.seats > 0
            && profile.hold.doors.is_empty()
            && !profile.rules.has(Rule::OpenTopped)
        {
            self.refuse("hold", "a closed transport needs a door");
        }
        self.abilities(profile);

        self.within("height", profile.height, 0.25..=12.0);
        self.within("synapse", profile.synapse, 0.0..=48.0);
    }

    fn abilities(&mut self, profile: &Profile) {
        self.within("abilities", profile.abilities.len(), 0..=MOST_ABILITIES);
        for (index, ability) in profile.abilities.iter().enumerate().take(MOST_ABILITIES) {
            let field: String = format!("abilities[{index}]");
            self.within(
                &format!("{field}.name"),
                ability.name.chars().count(),
                1..=LONGEST_NAME,
            );
            self.within(
                &format!("{field}.when"),
                ability.when.len(),
                0..=MOST_ABILITIES,
            );
            self.within(
                &format!("{field}.gives"),
                ability.gives.len(),
                1..=MOST_ABILITIES,
            );
            if let Whom::Within(inches) = ability.whom {
                self.within(&format!("{field}.whom"), inches, 0.0..=48.0);
            }
            let field: String = format!("{field}.gives");
            for gift in ability.gives.iter().take(MOST_ABILITIES) {
                match *gift {
                    Gift::Cover(save) | Gift::Invulnerable(save) => {
                        self.within(&field, save, 2..=6)
                    }
                    Gift::Attacks(more) | Gift::Strength(more) => self.within(&field, more, 1..=3),
                    Gift::Rule(rule) if !LENDABLE.contains(&rule) => {
                        let names: Vec<String> =
                            LENDABLE.iter().map(|rule| format!("{rule:?}")).collect();
                        self.refuse(
                            &field,
                            format!("an ability cannot give {rule:?}, only {}", names.join(", ")),
                        );
                    }
                    Gift::Rule(_) | Gift::Leadership | Gift::StrengthInNumbers => {}
                }
            }
        }
    }

    fn references(&mut self, profile: &Profile, all: &Catalogue) {
        if profile.weapons.len() > MOST_WEAPONS_CARRIED
            || all.carried_by(profile).len() > MOST_WEAPONS_CARRIED
        {
            return self.refuse(
                "weapons",
                format!("a model carries {MOST_WEAPONS_CARRIED} weapons at most"),
            );
        }
        for (index, entry) in profile.weapons.iter().enumerate() {
            let (id, mount) = Mount::split(entry);
            let field = format!("{}.weapons[{index}]", self.path);
            if all.ways_to_use(id).is_empty() {
                self.problems.extend(all.find_weapon(&field, id).err());
            }
            if mount.is_none() {
                self.problems.push(Problem::error(
                    field,
                    "after the @ comes turret, hull, left or right",
                ));
            }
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
            && weapon.area != Area::Template
            && !(weapon.kind == WeaponKind::Grenade && weapon.has(Rule::Clamped));
        self.within("range", weapon.range, f32::from(reaches)..=240.0);
        self.within("s", weapon.strength, 0..=10);
        self.within("ap", weapon.ap, 0..=6);
        self.within("adds", weapon.adds, 0..=6);
        self.within("min_range", weapon.min_range, 0.0..=weapon.range.max(0.0));
        self.within("shots", weapon.shots, 1..=20);
    }
}
