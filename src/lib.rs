//! Empty Chair plays the other side of a miniatures game.

// The window is the only caller of previews, forecasts and the editor's helpers.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "bench")]
pub mod bench;
mod cli;
mod dogfight;
mod files;
mod horde;
mod lab;
mod table;

pub use cli::run;
