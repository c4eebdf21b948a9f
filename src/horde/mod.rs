//! Horde Survival: the rules, the swarm's script and the Marines' stand-ins. Lengths are inches.

pub mod catalogue;
pub mod sight;
pub mod terrain;
