//! What each file means: levels, armies, saves, records, settings, outside formats and the battle log.

pub mod armies;
pub mod backups;
pub mod battle_log;
pub mod bundle;
mod dogfight_settings;
pub mod drafting;
mod either;
mod error;
#[cfg(test)]
mod formats;
mod home;
mod kind;
mod level_file;
pub mod levels;
pub mod link;
#[cfg(test)]
mod mutations;
pub mod notebook;
mod playable;
pub mod records;
pub mod rivals;
#[cfg(test)]
mod samples;
pub mod saves;
pub mod settings;
pub mod sheet;
pub mod squads;
mod text;
pub mod themes;
pub mod uvtt;
mod writing;
pub mod xws;

pub use dogfight_settings::DogfightSettings;
pub use either::EitherGame;
pub(crate) use either::either;
pub use error::{Fault, FileError};
pub use home::Home;
pub use kind::Kind;
pub use level_file::LevelFile;
pub use levels::{Draft, Level};
#[cfg(test)]
pub use playable::story::{Company, Killer, Met};
pub use playable::{Casualty, Luck, Playable, Portable, Story, commonest};
pub use saves::Save;
pub use settings::Settings;
#[cfg(test)]
pub use text::from_ron;
pub use text::{Limit, Text};
pub use writing::{safe_file_name, write_atomically};
