//! An army file: the squads that a player picked, and any units and waves of its own.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{List, Unit};
use crate::horde::army::{Profile, Weapon};
use crate::horde::level::Cell;
use crate::table::plain_id;

/// The newest format that this release reads.
pub const FORMAT: u32 = 1;
pub const LONGEST_NAME: usize = 60;
pub const POINT_LIMITS: RangeInclusive<u32> = 10..=5000;
const USUAL_LIMIT: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Army", deny_unknown_fields)]
pub struct Force {
    pub format: u32,
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub blurb: String,
    /// A built-in list's id, or the name of an army that this file defines.
    pub army: String,
    /// What one model of such an army is called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub member: String,
    #[serde(rename = "points", default = "usual_limit")]
    pub limit: u32,
    /// For the squads that have none of their own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub colour: String,
    #[serde(default)]
    pub squads: Vec<Squad>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub profiles: Vec<Profile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    /// With a wave table, it can attack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waves: Vec<Vec<Cell>>,
}

fn usual_limit() -> u32 {
    USUAL_LIMIT
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad {
    pub unit: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub colour: String,
    /// With its leader. 0 for the smallest that the unit allows.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub size: u16,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Pick>,
}

fn is_zero(size: &u16) -> bool {
    *size == 0
}

/// An option and how many take it, written as "flamer" or "2 lascannon".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pick {
    pub count: u16,
    pub id: String,
}

impl Force {
    /// An empty force of a built-in army.
    pub fn new(name: impl Into<String>, list: &List) -> Self {
        Self {
            format: FORMAT,
            name: name.into(),
            blurb: String::new(),
            army: list.id.clone(),
            member: String::new(),
            limit: USUAL_LIMIT,
            colour: String::new(),
            squads: Vec::new(),
            units: Vec::new(),
            profiles: Vec::new(),
            weapons: Vec::new(),
            waves: Vec::new(),
        }
    }

    /// What each squad is called in play. Unnamed squads of one unit are numbered.
    pub fn squad_names(&self, list: &List) -> Vec<String> {
        let unnamed = |squad: &Squad| match squad.name.trim() {
            "" => list.unit(&squad.unit).map(|unit| unit.name.as_str()),
            _ => None,
        };
        let usual: Vec<Option<&str>> = self.squads.iter().map(unnamed).collect();
        let name = |(index, squad): (usize, &Squad)| {
            let alike =
                |names: &[Option<&str>]| names.iter().filter(|name| **name == usual[index]).count();
            match usual[index] {
                Some(name) if alike(&usual) > 1 => format!("{name} {}", alike(&usual[..=index])),
                Some(name) => name.to_owned(),
                None if squad.name.trim().is_empty() => squad.unit.clone(),
                None => squad.name.trim().to_owned(),
            }
        };
        self.squads.iter().enumerate().map(name).collect()
    }

    pub fn colour_of(&self, squad: &Squad) -> Option<[u8; 3]> {
        colour_of(&squad.colour).or_else(|| colour_of(&self.colour))
    }
}

impl Squad {
    pub fn of(unit: &Unit) -> Self {
        Self {
            unit: unit.id.clone(),
            ..Self::default()
        }
    }

    /// How many take this option.
    pub fn taken(&self, id: &str) -> u16 {
        let id: String = plain_id(id);
        let picks = self.options.iter().filter(|pick| plain_id(&pick.id) == id);
        picks.fold(0, |sum, pick| sum.saturating_add(pick.count))
    }

    pub fn take(&mut self, id: &str, count: u16) {
        self.options
            .retain(|pick| plain_id(&pick.id) != plain_id(id));
        let id: String = id.to_owned();
        self.options
            .extend((count > 0).then_some(Pick { count, id }));
    }
}

/// Red, green and blue from six hexadecimal digits, with or without a `#`.
pub fn colour_of(typed: &str) -> Option<[u8; 3]> {
    let digits: &str = typed.trim().trim_start_matches('#');
    let is_sound: bool = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let value: u32 = u32::from_str_radix(digits, 16).ok().filter(|_| is_sound)?;
    let [_, red, green, blue] = value.to_be_bytes();
    Some([red, green, blue])
}

impl TryFrom<String> for Pick {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let text: &str = text.trim();
        let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let number: &str = first.trim_end_matches(TIMES);
        if rest.is_empty() || number.is_empty() || number.contains(char::is_alphabetic) {
            return Ok(Self {
                count: 1,
                id: text.to_owned(),
            });
        }
        let count: u16 =
            (number.parse()).map_err(|_| format!("\"{first}\" is not a number of models"))?;
        let rest: &str = rest.trim();
        let after_sign = rest.strip_prefix(TIMES).filter(|id| id.starts_with(' '));
        let id: String = after_sign.unwrap_or(rest).trim().to_owned();
        Ok(Self { count, id })
    }
}

impl From<Pick> for String {
    fn from(pick: Pick) -> Self {
        match pick.count {
            1 if !pick.id.contains(char::is_whitespace) => pick.id,
            count => format!("{count} {}", pick.id),
        }
    }
}
