//! The layout of a save: JSON with a line for each part and for each step.

use std::sync::Arc;

use serde::Deserialize;

use super::{Summary, json};
use crate::files::{FileError, Playable, Text};
use crate::table::{History, Marks, RULES_VERSION, Step};

pub const FORMAT: u32 = 2;

#[derive(Deserialize)]
#[serde(bound = "")]
pub struct Stored<G: Playable> {
    pub marks: Marks,
    pub level: Arc<G::Level>,
    /// The position that the steps begin from.
    pub setup: G,
    /// Commands let a game be verified and rewound, and events let any release show it.
    pub steps: Vec<Arc<Step<G>>>,
    /// The position that play goes on from.
    pub checkpoint: G,
}

/// The first line, up to its last comma.
pub fn head(game: &str, summary: &Summary) -> Vec<u8> {
    let start = format!("{{\"format\":{FORMAT},\"game\":\"{game}\",\"summary\":");
    [start.into_bytes(), json(summary)].concat()
}

pub fn write<G: Playable>(history: &History<G>, summary: &Summary) -> Vec<u8> {
    let game = history.game();
    let mode = game.playing().mode();
    let steps = Vec::from_iter(history.steps().iter().map(json));
    let mut out: Vec<u8> = head(mode, summary);
    for (name, part) in [
        ("marks", json(&history.marks)),
        ("level", json(game.own_level())),
        ("setup", json(history.opening())),
        (
            "steps",
            [b"[\n", &steps.join(&b",\n"[..])[..], b"]"].concat(),
        ),
        ("checkpoint", json(game)),
    ] {
        out.extend(format!(",\n\"{name}\":").bytes());
        out.extend(part);
    }
    out.extend(b"}\n");
    out
}

pub fn read<G: Playable>(text: &Text) -> Result<History<G>, FileError> {
    Ok(text
        .exact_json::<Stored<G>>()?
        .checked(text, ["setup", "checkpoint"])?
        .restore())
}

impl<G: Playable> Stored<G> {
    /// With both positions on the level, if they are sound. `fields` are their names in the file.
    pub fn checked(self, text: &Text, fields: [&str; 2]) -> Result<Self, FileError> {
        let [setup, checkpoint] =
            [self.setup, self.checkpoint].map(|game| game.on_level(self.level.clone()));
        for (field, game) in fields.into_iter().zip([&setup, &checkpoint]) {
            let damaged = |cause| text.error_at(field, format!("the save is damaged: {cause}"));
            game.soundness().map_err(damaged)?;
        }
        Ok(Self {
            setup,
            checkpoint,
            ..self
        })
    }

    pub fn restore(self) -> History<G> {
        // An earlier release kept its notes on a game differently, so only the table counts.
        let is_reached = |replayed: &G, game: &G| match self.marks.rules < RULES_VERSION {
            true => is_same_table(replayed, game),
            false => json(replayed) == json(game),
        };
        History::restore(
            self.setup,
            self.steps,
            self.checkpoint,
            self.marks,
            is_reached,
        )
    }
}

pub fn is_same_table<G: Playable>(one: &G, other: &G) -> bool {
    let moment = |game: &G| (game.round(), game.is_over(), game.reveals());
    moment(one) == moment(other) && one.pieces() == other.pieces()
}
