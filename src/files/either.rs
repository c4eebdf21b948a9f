//! Whatever comes in one form for each game: a level, its file, a save, a game to be played.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EitherGame<H, D> {
    Horde(H),
    Dogfight(D),
}

/// Evaluates the same expression on whichever form it is.
macro_rules! either {
    ($value:expr, $form:ident => $body:expr) => {
        match $value {
            $crate::files::EitherGame::Horde($form) => $body,
            $crate::files::EitherGame::Dogfight($form) => $body,
        }
    };
}
pub(crate) use either;
