//! Horde Survival: the rules, the swarm's script and the Marines' stand-ins. Lengths are inches.

pub mod catalogue;
pub mod formation;
pub mod generator;
mod ids;
pub mod level;
pub mod paths;
pub mod sight;
pub mod survey;
pub mod terrain;

pub use ids::{ModelId, Side, UnitId};
pub use level::{Level, LevelFile};
