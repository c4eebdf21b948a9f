//! The built program, as its users meet it.

mod command_line;
mod program;
