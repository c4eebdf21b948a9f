//! Special rules as sentences: when something holds, someone is given something.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Rule, RuleSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    #[serde(default)]
    pub name: String,
    /// All must hold of the unit that would gain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub when: Vec<When>,
    #[serde(default)]
    pub whom: Whom,
    pub gives: Vec<Gift>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum When {
    /// It has charged in this turn.
    Charging,
    InAFight,
    /// It has not moved in this turn.
    Still,
    /// It has at least this many models.
    AtLeast(u8),
    /// It has this many models or fewer.
    AtMost(u8),
    /// One of its models has this rule.
    Has(Rule),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Whom {
    /// The bearer's unit.
    #[default]
    Unit,
    /// Every friendly unit within so many inches, its own included.
    Within(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Rule(Rule),
    /// A cover save, wherever it stands.
    Cover(u8),
    Invulnerable(u8),
    /// So many more attacks for each model.
    Attacks(u8),
    /// So much more Strength in a fight.
    Strength(u8),
    /// It may use the bearer's Leadership.
    Leadership,
    /// It may use its size as its Leadership.
    StrengthInNumbers,
}

/// The named rules that are made of others.
#[derive(Deserialize)]
struct Book {
    brings: Vec<(Rule, RuleSet)>,
    abilities: Vec<(Rule, Vec<Ability>)>,
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/horde/rules.ron")).expect("built-in rules parse")
});

/// The rules whose bearers have an ability.
pub static ABLE: LazyLock<RuleSet> = LazyLock::new(|| {
    let named = BOOK.abilities.iter().map(|entry| entry.0);
    named.fold(RuleSet::NONE.with(Rule::OwnAbilities), RuleSet::with)
});

/// Of those, the rules that may give something to another unit.
pub static FAR_REACHING: LazyLock<RuleSet> = LazyLock::new(|| {
    let far = BOOK
        .abilities
        .iter()
        .filter(|entry| entry.1.iter().any(|ability| ability.whom != Whom::Unit));
    far.map(|entry| entry.0)
        .fold(RuleSet::NONE.with(Rule::OwnAbilities), RuleSet::with)
});

/// These rules, with those that they bring.
pub(super) fn completed(rules: RuleSet) -> RuleSet {
    let bring = |all: RuleSet, &(cause, brought): &(Rule, RuleSet)| match all.has(cause) {
        true => all | brought,
        false => all,
    };
    BOOK.brings.iter().fold(rules, bring)
}

pub(super) fn abilities_of(rules: RuleSet) -> impl Iterator<Item = &'static Ability> {
    let own = BOOK
        .abilities
        .iter()
        .filter(move |entry| rules.has(entry.0));
    own.flat_map(|entry| &entry.1)
}

impl Ability {
    /// Its line on a unit card.
    pub fn explanation(&self) -> String {
        let whom: String = match self.whom {
            Whom::Unit => "Its unit".into(),
            Whom::Within(inches) => format!("Each friendly unit within {inches}\""),
        };
        let gift = |gift: &Gift| match *gift {
            Gift::Rule(rule) => rule.name().to_owned(),
            Gift::Cover(save) => format!("{save}+ cover"),
            Gift::Invulnerable(save) => format!("a {save}+ invulnerable save"),
            Gift::Attacks(more) => format!("+{more} Attacks"),
            Gift::Strength(more) => format!("+{more} Strength in a fight"),
            Gift::Leadership => "the bearer's Leadership".into(),
            Gift::StrengthInNumbers => "its size as its Leadership".into(),
        };
        let condition = |when: &When| match *when {
            When::Charging => " in the turn that it charges".to_owned(),
            When::InAFight => " while it is in a fight".into(),
            When::Still => " while it has not moved".into(),
            When::AtLeast(models) => format!(" at {models} models or more"),
            When::AtMost(models) => format!(" at {models} models or fewer"),
            When::Has(rule) => format!(" if it has {}", rule.name()),
        };
        let gifts: Vec<String> = self.gives.iter().map(gift).collect();
        let conditions: Vec<String> = self.when.iter().map(condition).collect();
        format!(
            "{whom} has {}{}.",
            gifts.join(" and "),
            conditions.join(",")
        )
    }
}
