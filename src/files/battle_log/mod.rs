//! The battle log: JSON Lines that a script can check a game by.

pub mod dogfight;
pub mod horde;
