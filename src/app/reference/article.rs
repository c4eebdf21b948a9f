//! One entry of the reference.

use serde::Deserialize;

use crate::dogfight::cards::Dial;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Game {
    #[default]
    Horde,
    Dogfight,
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::Horde => "Horde Survival",
            Self::Dogfight => "Dogfight",
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Article {
    #[serde(skip)]
    pub game: Game,
    #[serde(skip)]
    pub section: String,
    pub title: String,
    /// Other names that lead here.
    pub aliases: Vec<String>,
    /// The name of a drawing, or nothing.
    pub art: String,
    pub body: Vec<Block>,
}

#[derive(Debug, Deserialize)]

pub enum Block {
    /// A paragraph, in which `[words in brackets]` are a link.
    Text(String),
    /// As `Text`, for a decision of ours where the printed rules leave room.
    Ruling(String),
    /// Its first row is the heading.
    Table(Vec<Vec<String>>),
    /// A paragraph from a game's own data, where brackets mean nothing.
    #[serde(skip)]
    Quote(String),
    #[serde(skip)]
    Figures(Vec<(&'static str, String)>),
    /// A heading over the titles of other articles, each with a line about it.
    #[serde(skip)]
    Related(String, Vec<(String, String)>),
    #[serde(skip)]
    Dial(Dial),
}

impl Article {
    pub fn new(
        section: &str,
        title: &str,
        art: &str,
        body: impl IntoIterator<Item = Block>,
    ) -> Self {
        let has_content = |block: &Block| match block {
            Block::Quote(text) => !text.is_empty(),
            Block::Related(_, entries) => !entries.is_empty(),
            _ => true,
        };
        Self {
            section: section.to_owned(),
            title: title.to_owned(),
            art: art.to_owned(),
            body: body.into_iter().filter(has_content).collect(),
            ..Self::default()
        }
    }

    /// Everything that a search looks through, in lower case.
    pub fn words(&self) -> String {
        let body = self.body.iter().flat_map(|block| match block {
            Block::Text(text) | Block::Ruling(text) | Block::Quote(text) => vec![text],
            Block::Table(rows) => rows.iter().flatten().collect(),
            Block::Related(_, entries) => entries.iter().map(|(title, _)| title).collect(),
            Block::Figures(_) | Block::Dial(_) => Vec::new(),
        });
        let all = [&self.title, &self.section]
            .into_iter()
            .chain(&self.aliases)
            .chain(body);
        all.map(|text| text.to_lowercase() + " ").collect()
    }
}

/// A paragraph's runs of text, each with whether it is a link.
pub fn runs(paragraph: &str) -> Vec<(String, bool)> {
    let flowed = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    let runs = flowed.split(['[', ']']).map(str::to_owned);
    runs.zip([false, true].into_iter().cycle())
        .filter(|(run, _)| !run.is_empty())
        .collect()
}
