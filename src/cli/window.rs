//! The commands that need the window, in builds with and without one.

use super::Failure;

#[cfg(feature = "gui")]
pub use crate::app::Launch;

#[cfg(feature = "gui")]
pub fn open(launch: Launch) -> Result<(), Failure> {
    crate::app::open(launch).map_err(Failure::Input)
}

/// Files are still loaded first, so that both builds report a bad one alike.
#[cfg(not(feature = "gui"))]
pub enum Launch {
    Menu,
    Play {
        level: crate::files::Level,
        seed: Option<u64>,
        watch: bool,
        start_round: u32,
    },
    Campaign {
        saved: Box<crate::campaign::store::Saved>,
        watch: bool,
    },
    Edit(Option<crate::files::Draft>),
    Replay(Box<crate::files::Save>),
}

#[cfg(not(feature = "gui"))]
pub fn open(_: Launch) -> Result<(), Failure> {
    let message = "this copy was built without the window (the `gui` feature), \
                   but `emptychair sim` plays games without one";
    Err(Failure::Input(message.to_owned()))
}
