//! From hits to wounds, saves and casualties.

mod allocate;
mod armour;
mod duck;
mod victim;
mod wounds;

pub use allocate::*;
pub use armour::*;
pub use duck::*;
pub use victim::*;
pub use wounds::*;
