//! Horde Survival. Lengths are inches. Each of these uses only those after it: `words` and
//! `preview`, `ai`, `rules`, `state`, `muster`, `level`, `formation`, `army` and `terrain`, `ids`.

pub mod ai;
pub mod army;
pub mod formation;
mod ids;
pub mod level;
pub mod muster;
pub mod preview;
pub mod rules;
mod state;
pub mod terrain;
#[cfg(test)]
mod tests;
pub mod words;

pub use ai::{Rehearsal, swarm};
pub use army::Purpose;
pub use ids::*;
pub use level::{Level, LevelFile, generator, survey};
pub use preview::{ChargePreview, FireLine, Ghost, MovePreview, VolleyPreview};
pub use rules::assault::CHARGE_RANGE;
pub use rules::movement::MOVE;
pub use rules::odds;
pub use rules::shooting::{Marker, Shot, template_outline};
pub use state::*;
pub use terrain::sight;
pub use words::{blocker_name, describe_piece, describe_trace, narrate};
