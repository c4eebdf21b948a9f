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

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod cli;
mod clock;
mod dogfight;
mod files;
mod horde;
mod jobs;
mod lab;
mod spectator;
mod storage;
mod table;

pub use cli::run;
pub use spectator::{Error, Game};
