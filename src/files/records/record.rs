//! One finished game, and how it ranks.

use std::fmt;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::files::{Home, safe_file_name};
use crate::table::RULES_VERSION;

const LIST: &str = " (list ";

/// Games that can fairly be ranked against each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Contest {
    pub level: String,
    /// A fingerprint of the level, so that an edited level has records of its own.
    pub content: String,
    /// Whatever differs from the level's usual rules, in words.
    pub options: Vec<String>,
    /// In a dogfight, the level of the computer's pilots.
    pub opponent: Option<String>,
}

impl Contest {
    /// The options of a horde game that is not against the script.
    pub const CUNNING_ATTACKS: &str = "Cunning attackers";
    pub const PERSON_ATTACKS: &str = "A person attacks";

    /// A score against a person says as much of them as of the player, so such games are only kept.
    pub fn has_records(&self) -> bool {
        !self
            .options
            .iter()
            .any(|option| option == Self::PERSON_ATTACKS)
    }

    /// An option that names a squad, with a mark to tell it from another squad of that name.
    pub fn squad(name: &str, ships: &[u8]) -> String {
        format!("{name}{LIST}{:.4})", fingerprint(ships))
    }

    /// Whether it was played on a built-in level as an earlier release had it.
    pub fn has_earlier_layout(&self) -> bool {
        super::format_1::is_rebuilt(&self.content)
    }

    /// The opponent and the options, in a line.
    pub fn terms(&self) -> String {
        self.line(|option| option.rsplit_once(LIST).map_or(option, |(name, _)| name))
    }

    /// As `terms`, with each squad's mark.
    pub fn exact_terms(&self) -> String {
        self.line(|option| option)
    }

    fn line(&self, worded: impl Fn(&str) -> &str) -> String {
        let opponent = self
            .opponent
            .iter()
            .map(|pilot| format!("Against {pilot} pilots"));
        let options = self.options.iter().map(|option| worded(option).to_owned());
        let terms: Vec<String> = opponent.chain(options).collect();
        match terms.is_empty() {
            true => "The usual rules".to_owned(),
            false => terms.join(", "),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// A horde that is scored in rounds.
    Survived,
    /// A horde that is scored in kills.
    Killed,
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub verdict: Verdict,
    pub rounds: u32,
    pub kills: u32,
}

impl Score {
    /// Greater is better. A win beats anything else, and a quicker win beats a slower one.
    pub fn rank(self) -> (u8, i64, i64) {
        let (rounds, kills) = (i64::from(self.rounds), i64::from(self.kills));
        match self.verdict {
            Verdict::Won => (2, -rounds, kills),
            Verdict::Drawn => (1, kills, rounds),
            Verdict::Lost | Verdict::Killed => (0, kills, rounds),
            Verdict::Survived => (0, rounds, kills),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounds = counted(self.rounds, "round");
        match self.verdict {
            Verdict::Survived => write!(out, "Survived {rounds}"),
            Verdict::Killed if self.rounds == 0 => {
                write!(out, "{} in the first round", counted(self.kills, "kill"))
            }
            Verdict::Killed => write!(out, "{} in {rounds}", counted(self.kills, "kill")),
            Verdict::Won => write!(out, "Won in {rounds}"),
            Verdict::Drawn => write!(out, "Drawn after {rounds}"),
            Verdict::Lost => write!(out, "Lost in {rounds}"),
        }
    }
}

/// "1 round", "2 rounds".
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1.into() { "" } else { "s" })
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// A fingerprint of the whole game, so that it is filed once however often it is opened.
    pub id: String,
    pub contest: Contest,
    pub score: Score,
    pub seed: u64,
    pub date: Timestamp,
    /// The player went back past a roll, or had the computer's help.
    pub assisted: bool,
    /// The `RULES_VERSION` that the game began under.
    #[serde(default)]
    pub rules: u32,
}

impl Record {
    /// An assisted game, a dogfight that was not won and a horde that a person led set no record.
    pub fn can_be_best(&self) -> bool {
        !self.assisted
            && self.contest.has_records()
            && !matches!(self.score.verdict, Verdict::Lost | Verdict::Drawn)
    }

    pub fn has_earlier_rules(&self) -> bool {
        self.rules < RULES_VERSION
    }

    pub fn replay(&self, home: &Home) -> PathBuf {
        let (level, id) = (
            safe_file_name(&self.contest.level),
            safe_file_name(&self.id),
        );
        home.replays().join(format!("{level}-{id}.json"))
    }
}

/// FNV-1a, because records outlive releases and the standard library's hash may change.
pub fn fingerprint(bytes: &[u8]) -> String {
    const BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(PRIME);
    format!("{:016x}", bytes.iter().fold(BASIS, mix))
}
