//! The factions that ships fly for.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Faction {
    Rebel,
    Imperial,
    Scum,
}

/// The later cards of a faction, which fly with its earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Subfaction {
    #[default]
    Original,
    Resistance,
    FirstOrder,
}

impl Faction {
    pub const ALL: [Self; 3] = [Self::Rebel, Self::Imperial, Self::Scum];

    /// As XWS spells it.
    pub fn id(self) -> &'static str {
        ["rebel", "imperial", "scum"][self as usize]
    }

    /// As in "the Rebel side".
    pub fn name(self) -> &'static str {
        ["Rebel", "Imperial", "Scum"][self as usize]
    }

    /// As in "Imperials win".
    pub fn plural(self) -> &'static str {
        ["Rebels", "Imperials", "Scum"][self as usize]
    }

    /// As in "take over the Empire".
    pub fn title(self) -> &'static str {
        ["Rebels", "Empire", "Scum"][self as usize]
    }
}

impl fmt::Display for Faction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
