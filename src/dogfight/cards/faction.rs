//! The factions that ships fly for.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Faction {
    Rebel,
    Imperial,
}

impl Faction {
    pub const ALL: [Self; 2] = [Self::Rebel, Self::Imperial];

    /// As XWS spells it.
    pub fn id(self) -> &'static str {
        ["rebel", "imperial"][self as usize]
    }

    /// As in "the Rebel side".
    pub fn name(self) -> &'static str {
        ["Rebel", "Imperial"][self as usize]
    }

    /// As in "Imperials win".
    pub fn plural(self) -> &'static str {
        ["Rebels", "Imperials"][self as usize]
    }

    /// As in "take over the Empire".
    pub fn title(self) -> &'static str {
        ["Rebels", "Empire"][self as usize]
    }
}

impl fmt::Display for Faction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
