//! The built program, as its users meet it.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod armies;
mod campaigns;
mod command_line;
mod outputs;
mod program;
mod sight;
mod tables;
mod tune;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
