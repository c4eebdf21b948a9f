//! From hits to wounds, saves and casualties.

mod allocate;
mod duck;
mod walker;
mod wounds;

pub use allocate::*;
pub use duck::*;
pub use walker::*;
pub use wounds::*;
