//! A campaign as its file has it. Its parts refer to each other by name.

use serde::{Deserialize, Serialize};

use crate::dogfight::cards::UpgradeCard;
use crate::horde::army::{Ability, Gift, Rule, Whom};
use crate::mission::is_same_name;
use crate::table::is_default;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct CampaignFile {
    pub format: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blurb: String,
    pub game: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prologue: String,
    pub roster: Vec<Post>,
    /// Names for those who replace the dead, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recruits: Vec<String>,
    /// Earned in battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub honours: Vec<Award>,
    /// Chosen as a reward.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Award>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub threats: Vec<Threat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<Rival>,
    /// It begins with the first.
    pub battles: Vec<Battle>,
    pub endings: Vec<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Horde,
    Dogfight,
}

/// A place on the roster, and the first to hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    /// What goes before the name of whoever holds it, such as "Captain".
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    pub name: String,
    /// A profile's id, or a ship's.
    pub kind: String,
}

/// An honour or an upgrade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub name: String,
    pub gives: Perk,
}

/// A `Card` is the dogfight's, and the rest are the horde's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Perk {
    Rule(Rule),
    Cover(u8),
    Invulnerable(u8),
    Attacks(u8),
    Strength(u8),
    Card(String),
}

/// More enemies, for a force of at least this strength.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Threat {
    pub strength: u32,
    /// A horde's waves are larger by so many per cent.
    pub waves: u32,
    /// A unit that joins the enemy, unless `what` is empty.
    pub name: String,
    pub what: String,
    pub round: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rival {
    pub name: String,
    /// What it is at each meeting, as a mission's unit has it.
    pub forms: Vec<String>,
    /// Said as it first comes, as it comes back from a defeat, and as it comes back unbeaten.
    pub enters: String,
    pub avenges: String,
    pub gloats: String,
    /// What follows the ending, if it fell at the last meeting and if it did not.
    pub beaten: String,
    pub unbeaten: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub name: String,
    /// A built-in level's name, or that of a file beside the campaign's.
    pub level: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub before: String,
    /// The round in which the rival comes, or 0 if it does not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: u32,
    pub won: Sequel,
    pub lost: Sequel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequel {
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: String,
    /// The battles to choose from, or one ending.
    pub next: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub name: String,
    pub story: String,
}

impl Mode {
    /// The battle log's word.
    pub fn id(self) -> &'static str {
        ["horde", "dogfight"][self as usize]
    }
}

impl CampaignFile {
    pub fn battle(&self, name: &str) -> Option<usize> {
        (self.battles.iter()).position(|it| is_same_name(&it.name, name))
    }

    pub fn ending(&self, name: &str) -> Option<usize> {
        (self.endings.iter()).position(|it| is_same_name(&it.name, name))
    }
}

impl Post {
    /// The whole name of someone who holds it.
    pub fn titled(&self, name: &str) -> String {
        format!("{} {}", self.title.trim(), name.trim())
            .trim()
            .to_owned()
    }
}

impl Threat {
    /// Such as "waves 10% larger".
    pub fn words(&self) -> String {
        let waves = (self.waves > 0).then(|| format!("waves {}% larger", self.waves));
        let unit =
            (!self.what.is_empty()).then(|| format!("{} in round {}", self.name, self.round));
        Vec::from_iter(waves.into_iter().chain(unit)).join(", and ")
    }
}

impl Battle {
    pub fn sequel(&self, is_won: bool) -> &Sequel {
        if is_won { &self.won } else { &self.lost }
    }
}

impl Award {
    /// As a horde's profile has it.
    pub fn ability(&self) -> Option<Ability> {
        let gift: Gift = match self.gives {
            Perk::Rule(rule) => Gift::Rule(rule),
            Perk::Cover(save) => Gift::Cover(save),
            Perk::Invulnerable(save) => Gift::Invulnerable(save),
            Perk::Attacks(more) => Gift::Attacks(more),
            Perk::Strength(more) => Gift::Strength(more),
            Perk::Card(_) => return None,
        };
        Some(Ability {
            name: self.name.clone(),
            when: Vec::new(),
            whom: Whom::Unit,
            gives: vec![gift],
        })
    }

    pub fn card(&self) -> Option<UpgradeCard> {
        match &self.gives {
            Perk::Card(id) => UpgradeCard::find(id, "").ok(),
            _ => None,
        }
    }

    /// What it does in play.
    pub fn explanation(&self) -> String {
        match (&self.gives, self.card(), self.ability()) {
            (Perk::Rule(rule), ..) => format!("{}: {}", rule.name(), rule.explanation()),
            (_, Some(card), _) => format!("{}: {}", card.name, card.text),
            (.., ability) => ability.map(|it| it.explanation()).unwrap_or_default(),
        }
    }
}
