//! Terrain in words.

use crate::horde::state::Battle;
use crate::horde::terrain::Terrain;
use crate::horde::terrain::sight::Blocker;

/// What stands in a line of sight, as "a wall of the ruin". `battle` is needed to name a model.
pub fn blocker_name(terrain: &Terrain, battle: Option<&Battle>, blocker: Blocker) -> String {
    let name = |piece: usize| match &terrain.pieces()[piece] {
        piece if piece.name.trim().is_empty() => format!("the {}", piece.kind.name()),
        piece => piece.title().to_owned(),
    };
    match blocker {
        Blocker::Piece { piece } => name(piece),
        Blocker::Wall { piece } => format!("a wall of {}", name(piece)),
        Blocker::Floor { piece, floor } => format!("floor {} of {}", floor + 1, name(piece)),
        Blocker::Roof { piece } => format!("the roof of {}", name(piece)),
        Blocker::Model(model) => battle.map_or("a model".into(), |battle| {
            format!("the {}", battle.profile(model).name)
        }),
    }
}
