//! Lists of models as a level writes them: "1 swarmlord with 3 tyrant-guard + 1 trygon".
//! A `+` separates units, and `with` joins models into one.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const JOINER: &str = "with";

/// Some models of one profile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub count: u16,
    pub profile: String,
}

/// The models of one unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Roster(pub Vec<Group>);

/// The units in one cell of the wave table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell(pub Vec<Roster>);

impl Roster {
    pub fn of(count: u16, profile: &str) -> Self {
        let profile = profile.to_owned();
        Self(vec![Group { count, profile }])
    }

    pub fn models(&self) -> usize {
        self.0.iter().map(|group| usize::from(group.count)).sum()
    }
}

/// Whether an id could be told apart from the words around it in a list.
pub(super) fn is_listable(id: &str) -> bool {
    !id.contains('+') && !id.split_whitespace().any(is_joiner)
}

fn is_joiner(word: &str) -> bool {
    word.eq_ignore_ascii_case(JOINER)
}

fn group(words: &[&str]) -> Result<Group, String> {
    let (count, id) = match words {
        [count, id @ ..] if !count.contains(char::is_alphabetic) => (*count, id),
        id => ("1", id),
    };
    let count = count
        .parse()
        .map_err(|_| format!("\"{count}\" is not a number of models"))?;
    if id.is_empty() {
        return Err("a profile is missing; write models as \"5 warrior with 1 prime\"".into());
    }
    let profile = id.join(" ");
    Ok(Group { count, profile })
}

impl FromStr for Roster {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains('+') {
            return Err("a squad is one unit, so join its models by \"with\", not \"+\"".into());
        }
        let words: Vec<&str> = text.split_whitespace().collect();
        let groups = words.split(|word| is_joiner(word)).map(group);
        groups.collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<String> for Roster {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        check_length(&text)?;
        text.parse()
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        check_length(&text)?;
        let units = text.split('+').map(str::parse);
        units.collect::<Result<_, _>>().map(Self)
    }
}

fn check_length(text: &str) -> Result<(), String> {
    const LONGEST: usize = 8000;
    if text.len() > LONGEST {
        return Err(format!(
            "a list of models is longer than the limit of {LONGEST} bytes"
        ));
    }
    Ok(())
}

impl fmt::Display for Roster {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups: Vec<String> = (self.0.iter())
            .map(|group| format!("{} {}", group.count, group.profile))
            .collect();
        out.write_str(&groups.join(" with "))
    }
}

impl From<Roster> for String {
    fn from(roster: Roster) -> Self {
        roster.to_string()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        let units: Vec<String> = cell.0.iter().map(Roster::to_string).collect();
        units.join(" + ")
    }
}
