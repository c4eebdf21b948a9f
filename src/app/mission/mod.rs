//! A mission on screen, alike in both games.

pub mod marks;
