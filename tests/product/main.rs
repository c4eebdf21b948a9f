//! The built program, as its users meet it.

mod command_line;
mod outputs;
mod program;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
