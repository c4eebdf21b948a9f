//! The Tyranids' script. It decides, and the rules check and resolve what it orders.

use serde::{Deserialize, Serialize};

use super::formation::Stride;
use super::{Events, Form, Game, StepKind, UnitId};

/// Where the script has got to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {}

impl Script {
    /// Whether a loaded script names only what is in its game.
    pub(super) fn is_sound(&self, _game: &Game) -> bool {
        true
    }
}

/// A Tyranid phase opens, after its upkeep.
pub(super) fn begin(_game: &mut Game, _events: &mut Events) {}

/// What the next step of this phase is about, or `None` when the phase has no orders left.
pub(super) fn upcoming(_game: &Game) -> Option<StepKind> {
    None
}

/// Takes one small step.
pub(super) fn step(_game: &mut Game, _events: &mut Events) {}

/// The free move of a unit that has won a fight or regrouped.
pub(super) fn consolidate(
    _game: &Game,
    _unit: UnitId,
    _allowance: f32,
    _events: &mut Events,
) -> Vec<Stride> {
    Vec::new()
}

/// Alter Form's choice, which may not be the last one again.
pub(super) fn form(game: &Game, unit: UnitId) -> Form {
    match game[unit].form {
        Some(Form::Attacks) => Form::Toughness,
        _ => Form::Attacks,
    }
}
