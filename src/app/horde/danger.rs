//! The warning that a move would cross dangerous ground.

use std::collections::BTreeSet;

use crate::app::widgets::icon;
use crate::horde::formation::Stride;
use crate::horde::rules::movement;
use crate::horde::{Game, ModelId, MoveKind, UnitId};

pub struct Danger {
    /// Those that would test.
    pub models: BTreeSet<ModelId>,
    is_vehicle: bool,
}

pub fn of(game: &Game, unit: UnitId, kind: MoveKind, strides: &[Stride]) -> Option<Danger> {
    let risks = movement::risks(game, unit, kind, strides);
    (!risks.is_empty()).then(|| Danger {
        models: risks.iter().map(|risk| risk.model).collect(),
        is_vehicle: game.is_vehicle(unit),
    })
}

/// What a unit would risk by moving at all, from where it stands.
pub fn underfoot(game: &Game, unit: UnitId) -> Option<Danger> {
    let strides = game.members(unit).map(|model| Stride {
        model: model.id,
        path: [model.spot; 2].into_iter().collect(),
    });
    of(game, unit, MoveKind::Move, &Vec::from_iter(strides))
}

impl Danger {
    /// `who` rolls, as "a model that moves".
    pub fn warning(&self, who: &str) -> String {
        let harm = if self.is_vehicle {
            "immobilised"
        } else {
            "wounded"
        };
        format!(
            "{}  Dangerous ground: {who} is {harm} on a 1",
            icon::WARNING
        )
    }
}
