//! What an army may field: its units, their sizes, and the options that each may buy.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::horde::army::{Ability, Catalogue, Mount, Profile, RuleSet};
use crate::horde::level::Banner;
use crate::table::is_default;
use crate::table::plain_id;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub id: String,
    pub name: String,
    pub banner: Banner,
    pub units: Vec<Unit>,
    /// Options that several units have, by the name that their `shares` give.
    #[serde(default)]
    pub(super) shared: Vec<(String, Vec<Slot>)>,
    #[serde(skip, default = "usual_catalogue")]
    pub catalogue: Cow<'static, Catalogue>,
}

fn usual_catalogue() -> Cow<'static, Catalogue> {
    Cow::Borrowed(Catalogue::built_in())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: String,
    pub name: String,
    /// The profile of its troops.
    pub model: String,
    /// The profile of one of its models, where that differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: String,
    /// The profile of one more model for every ten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minder: String,
    /// The fewest and the most models.
    #[serde(default = "alone")]
    pub size: (u16, u16),
    /// What all its models have, besides their profiles' own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
    /// They are fitted in this order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Vec<Slot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shares: Vec<String>,
}

fn alone() -> (u16, u16) {
    (1, 1)
}

/// Who may take an option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Bearer {
    #[default]
    Troops,
    /// The unit's first character.
    Leader,
    Anyone,
}

/// Options that share a limit. No model takes two of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub name: String,
    /// Goes before each choice's id, to tell it from the same choice in another slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prefix: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Bearer,
    /// How many may be taken; 1 if it is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: u16,
    /// `most` is for every so many models in the unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: u16,
    /// Every model that may take it does, and each pays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all: bool,
    /// It needs a model that has taken nothing else.
    #[serde(default, skip_serializing_if = "is_default")]
    pub apart: bool,
    /// The bearer gives up the first of these that it carries, and must carry one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Vec<String>,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// If it is a weapon's id and there are no `weapons`, the bearer gains that weapon.
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default)]
    pub points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<String>,
    /// The bearer keeps what the slot would replace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps: bool,
    /// What else the bearer gives up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drops: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: RuleSet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub invulnerable: u8,
    /// A profile whose base, height and picture the bearer takes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub looks: String,
    /// A profile that takes the bearer's place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub becomes: String,
    /// It takes the place of a second model too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pairs: bool,
    /// A profile that joins the unit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adds: String,
}

static BUILT_IN: LazyLock<[List; 4]> = LazyLock::new(|| {
    let texts: [&str; 4] = [
        include_str!("../../../assets/horde/lists/marines.ron"),
        include_str!("../../../assets/horde/lists/guard.ron"),
        include_str!("../../../assets/horde/lists/orks.ron"),
        include_str!("../../../assets/horde/lists/necrons.ron"),
    ];
    texts.map(|text| {
        let mut list: List = ron::from_str(text).expect("built-in lists parse");
        for unit in std::mem::take(&mut list.units) {
            list.add(unit);
        }
        list
    })
});

impl List {
    pub fn built_in() -> &'static [Self] {
        &*BUILT_IN
    }

    /// By its id or either of its names.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        let is_it = |list: &&Self| {
            [&list.id, &list.name, &list.banner.name]
                .iter()
                .any(|own| plain_id(own) == plain_id(name))
        };
        Self::built_in().iter().find(is_it)
    }

    /// It replaces any unit of the same id.
    pub(super) fn add(&mut self, mut unit: Unit) {
        for name in std::mem::take(&mut unit.shares) {
            unit.options
                .extend_from_slice(self.shared(&name).unwrap_or_default());
        }
        self.units
            .retain(|other| plain_id(&other.id) != plain_id(&unit.id));
        self.units.push(unit);
    }

    pub(super) fn shared(&self, name: &str) -> Option<&[Slot]> {
        let found = self
            .shared
            .iter()
            .find(|entry| plain_id(&entry.0) == plain_id(name));
        found.map(|entry| entry.1.as_slice())
    }

    /// By its id, or else by its name.
    pub fn unit(&self, id: &str) -> Option<&Unit> {
        let id: String = plain_id(id);
        let by =
            |word: fn(&Unit) -> &String| self.units.iter().find(|unit| plain_id(word(unit)) == id);
        by(|unit| &unit.id).or_else(|| by(|unit| &unit.name))
    }

    pub fn profile(&self, id: &str) -> Option<&Profile> {
        let catalogue: &Catalogue = &self.catalogue;
        catalogue.profile_id(id).map(|id| &catalogue[id])
    }

    /// The weapons that a choice gives.
    pub fn weapons_of<'a>(&self, choice: &'a Choice) -> &'a [String] {
        let is_weapon = || !self.catalogue.ways_to_use(&choice.id).is_empty();
        match choice.weapons.is_empty() && is_weapon() {
            true => std::slice::from_ref(&choice.id),
            false => &choice.weapons,
        }
    }

    pub fn name_of(&self, choice: &Choice) -> String {
        match choice.name.trim() {
            "" => self.weapon_name(&choice.id),
            name => name.to_owned(),
        }
    }

    /// A gun with several ways to fire has only an id, which is then put into words.
    pub(super) fn weapon_name(&self, entry: &str) -> String {
        let (catalogue, id): (&Catalogue, &str) = (&self.catalogue, Mount::split(entry).0);
        if let Some(weapon) = catalogue.weapon_id(id) {
            return catalogue[weapon].name.clone();
        }
        let words: String = id.replace('-', " ");
        let mut letters = words.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        capital.chain(letters).collect()
    }
}

impl Slot {
    /// What a squad's `options` call this choice.
    pub fn id_of(&self, choice: &Choice) -> String {
        match self.prefix.as_str() {
            "" => choice.id.clone(),
            prefix => format!("{prefix}-{}", choice.id),
        }
    }

    /// How many of its choices a unit of this size may take.
    pub fn room(&self, size: u16) -> u16 {
        let times: u16 = size.checked_div(self.per).unwrap_or(1);
        match self.all {
            true => times.min(1),
            false => self.most.max(1).saturating_mul(times),
        }
    }

    /// Its limit in words.
    pub fn terms(&self) -> String {
        match (self.most.max(1), self.per) {
            _ if self.all => "for the whole unit, and each model pays".to_owned(),
            (1, 0) => "one at most".to_owned(),
            (most, 0) => format!("{most} at most"),
            (_, 1) => "one for each model".to_owned(),
            (1, per) => format!("one for every {per} models"),
            (most, per) => format!("{most} for every {per} models"),
        }
    }
}
