//! Profiles and weapons: the built-in ones, and those that a level adds.

mod ability;
mod attack;
mod check;
mod kit;
mod profile;
mod purpose;
mod special;
mod stance;
mod test;
mod vehicle;

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub use ability::{ABLE, Ability, FAR_REACHING, Gift, When, Whom};
pub use attack::{Attack, Defence, FEEL_NO_PAIN, Fighter, HIGHEST, TESLA_HITS};
pub use kit::Kit;
pub use profile::{Area, Body, Profile, Role, TEMPLATE_LENGTH, TORRENT, Weapon, WeaponKind};
pub use purpose::Purpose;
pub use special::{Power, Rule, RuleSet};
pub use stance::Stance;
pub use test::{Again, NEVER, Test, leadership_chance};
pub use vehicle::{Door, Hold, Mount};

use crate::table::{Problem, plain_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProfileId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WeaponId(pub u16);

/// It is saved whole, so that a game keeps the figures that it started with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Lists")]
pub struct Catalogue {
    profiles: Vec<Profile>,
    weapons: Vec<Weapon>,
}

#[derive(Default, Deserialize)]
struct Lists {
    profiles: Vec<Profile>,
    weapons: Vec<Weapon>,
}

impl TryFrom<Lists> for Catalogue {
    type Error = Problem;

    fn try_from(lists: Lists) -> Result<Self, Problem> {
        let empty = Self {
            profiles: Vec::new(),
            weapons: Vec::new(),
        };
        empty
            .extended(&lists.profiles, &lists.weapons)
            .map_err(|mut problems| problems.swap_remove(0))
    }
}

/// What a side is called. Any army may sit in either seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Army {
    pub name: &'static str,
    /// One of its models.
    pub member: &'static str,
}

macro_rules! army {
    ($name:literal, $member:literal, $file:literal) => {{
        let text: &str = include_str!(concat!("../../../assets/horde/", $file, ".ron"));
        let army: Army = Army {
            name: $name,
            member: $member,
        };
        (army, ron::from_str(text).expect("built-in profiles parse"))
    }};
}

static ARMIES: LazyLock<[(Army, Vec<Profile>); 5]> = LazyLock::new(|| {
    [
        army!("Marines", "Marine", "marines"),
        army!("Tyranids", "Tyranid", "tyranids"),
        army!("Guardsmen", "Guardsman", "guard"),
        army!("Orks", "Ork", "orks"),
        army!("Necrons", "Necron", "necrons"),
    ]
});

impl Army {
    /// The defender's and the attacker's in the mission.
    pub fn usual() -> [Self; 2] {
        [ARMIES[0].0, ARMIES[1].0]
    }

    /// One that a file names. Each different word is kept for as long as the program runs.
    pub fn named(name: &str, member: &str) -> Self {
        static WORDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
        let [name, member] = [name, member].map(|word| {
            let known: Option<&'static str> = words.get(word).copied();
            let kept: &'static str = known.unwrap_or_else(|| word.to_owned().leak());
            words.insert(kept);
            kept
        });
        Self { name, member }
    }

    /// The built-in army that has a profile of this id.
    pub fn of(profile: &Profile) -> Option<Self> {
        let has_it = |army: &&(Self, Vec<Profile>)| army.1.iter().any(|own| own.id == profile.id);
        ARMIES.iter().find(has_it).map(|army| army.0)
    }
}

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let weapons = include_str!("../../../assets/horde/weapons.ron");
    let things: Vec<Profile> = ron::from_str(include_str!("../../../assets/horde/things.ron"))
        .expect("built-in things parse");
    let lists = Lists {
        profiles: ARMIES
            .iter()
            .flat_map(|army| army.1.clone())
            .chain(things)
            .collect(),
        weapons: ron::from_str(weapons).expect("built-in weapons parse"),
    };
    lists.try_into().expect("the built-in catalogue is sound")
});

impl Catalogue {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// This catalogue with a level's own entries, which replace any of the same id.
    pub fn extended(&self, profiles: &[Profile], weapons: &[Weapon]) -> Result<Self, Vec<Problem>> {
        let mut problems = check::counts(profiles, weapons);
        if !problems.is_empty() {
            return Err(problems);
        }
        let mut all = self.clone();
        merge(&mut all.profiles, profiles, |profile| &profile.id);
        merge(&mut all.weapons, weapons, |weapon| &weapon.id);
        check::entries(&all, profiles, weapons, &mut problems);
        if !problems.is_empty() {
            return Err(problems);
        }
        for index in 0..all.profiles.len() {
            all.profiles[index].kit = Kit::of(&all, &all.profiles[index]);
        }
        Ok(all)
    }

    pub fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    pub fn weapons(&self) -> &[Weapon] {
        &self.weapons
    }

    pub fn profile_id(&self, id: &str) -> Option<ProfileId> {
        position(&self.profiles, id, |profile| &profile.id).map(|at| ProfileId(at as u16))
    }

    pub fn weapon_id(&self, id: &str) -> Option<WeaponId> {
        position(&self.weapons, id, |weapon| &weapon.id).map(|at| WeaponId(at as u16))
    }

    /// The profile of this id, or a problem at `field` with the nearest name.
    pub fn find_profile(&self, field: &str, id: &str) -> Result<ProfileId, Problem> {
        let known = self.profiles.iter().map(|profile| profile.id.as_str());
        self.profile_id(id)
            .ok_or_else(|| Problem::unknown(field, "profile", id, known))
    }

    /// The weapon of this id, or a problem at `field` with the nearest name.
    pub fn find_weapon(&self, field: &str, id: &str) -> Result<WeaponId, Problem> {
        let known = self.weapons.iter().map(|weapon| weapon.id.as_str());
        self.weapon_id(id)
            .ok_or_else(|| Problem::unknown(field, "weapon", id, known))
    }

    /// Every weapon and grenade of a profile, in its own order.
    pub fn carried_by(&self, profile: &Profile) -> Vec<WeaponId> {
        let each = profile.weapons.iter();
        each.flat_map(|entry| self.ways_to_use(Mount::split(entry).0))
            .collect()
    }

    /// The weapon of this id, or else all those that are a way to fire a gun of this id.
    pub fn ways_to_use(&self, id: &str) -> Vec<WeaponId> {
        if let Some(weapon) = self.weapon_id(id) {
            return vec![weapon];
        }
        let (gun, all) = (plain_id(id), (0..).map(WeaponId).zip(&self.weapons));
        let ways = all.filter(|(_, weapon)| !weapon.of.is_empty() && plain_id(&weapon.of) == gun);
        ways.map(|way| way.0).collect()
    }
}

fn position<T>(list: &[T], id: &str, id_of: fn(&T) -> &String) -> Option<usize> {
    let exact = list.iter().position(|entry| id_of(entry) == id);
    exact.or_else(|| {
        let id = Some(plain_id(id)).filter(|id| !id.is_empty())?;
        list.iter().position(|entry| plain_id(id_of(entry)) == id)
    })
}

fn merge<T: Clone>(list: &mut Vec<T>, added: &[T], id_of: fn(&T) -> &String) {
    for entry in added {
        match position(list, id_of(entry), id_of) {
            Some(at) => list[at] = entry.clone(),
            None => list.push(entry.clone()),
        }
    }
}

impl Index<ProfileId> for Catalogue {
    type Output = Profile;

    fn index(&self, id: ProfileId) -> &Profile {
        &self.profiles[usize::from(id.0)]
    }
}

impl Index<WeaponId> for Catalogue {
    type Output = Weapon;

    fn index(&self, id: WeaponId) -> &Weapon {
        &self.weapons[usize::from(id.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn profile(id: &str) -> &'static Profile {
        let catalogue = Catalogue::built_in();
        &catalogue[catalogue.profile_id(id).unwrap()]
    }

    #[test]
    fn only_a_sword_and_pistol_give_the_extra_attack() {
        for (id, bonus) in [
            ("captain", true),
            ("sergeant", true),
            ("tactical", false),
            ("terminator", false),
        ] {
            assert_eq!(profile(id).kit.extra_attacks, u8::from(bonus), "{id}");
        }
    }

    #[test]
    fn a_saved_catalogue_loads_the_same() {
        let text = serde_json::to_string(Catalogue::built_in()).unwrap();
        assert_eq!(
            &serde_json::from_str::<Catalogue>(&text).unwrap(),
            Catalogue::built_in()
        );
    }

    #[test]
    fn a_bad_profile_is_refused_by_field() {
        let bad = Profile {
            base: f32::NAN,
            weapons: vec!["boltr".into()],
            ..profile("Hive Guard").clone()
        };
        let problems = Catalogue::built_in().extended(&[bad], &[]).unwrap_err();
        let text: Vec<String> = problems.iter().map(Problem::to_string).collect();
        assert_eq!(
            text,
            [
                "profiles[0].base: must be from 20 to 160, not NaN",
                "profiles[0].weapons[0]: there is no weapon \"boltr\"; did you mean \"bolter\"?"
            ]
        );
    }
}
