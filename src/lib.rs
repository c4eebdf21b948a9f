//! Empty Chair plays the other side of a miniatures game.
//!
//! The product is the `emptychair` command, which [`run`] starts. As a library it plays a level
//! without a window, with the computer on both sides:
//!
//! ```
//! let mut game = emptychair::Game::new("last-stand", 7)?;
//! while !game.is_over() {
//!     for line in game.step()? {
//!         println!("{line}");
//!     }
//! }
//! assert!(game.round() > 1);
//! # Ok::<(), emptychair::Error>(())
//! ```

#![warn(missing_docs)]
// The window is the only caller of previews, forecasts and the editor's helpers.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
// The command line is the only caller of some of the files' and the lab's.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]
// `clippy.toml` keeps the platform behind its seams. Tests may go round them.
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "bench")]
#[doc(hidden)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
pub mod bench;
#[cfg(target_family = "wasm")]
mod browser;
mod campaign;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod clock;
mod coach;
mod dogfight;
mod files;
mod horde;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod jobs;
mod lab;
mod mission;
mod spectator;
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod storage;
mod table;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
pub use spectator::{Error, Game};
