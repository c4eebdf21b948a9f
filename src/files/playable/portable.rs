//! A game that can be sent to a browser's worker, which a game alone cannot: it is stored without
//! its level.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Playable;

pub struct Portable<G>(pub G);

thread_local! {
    /// The last level that was read, with its text. Its paths take longer to build than a command to choose.
    static LAST: RefCell<Option<(String, Box<dyn Any>)>> = const { RefCell::new(None) };
}

impl<G: Playable> Serialize for Portable<G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let level: String =
            serde_json::to_string(self.0.own_level()).map_err(ser::Error::custom)?;
        (&self.0, level).serialize(to)
    }
}

impl<'de, G: Playable> Deserialize<'de> for Portable<G> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (game, text): (G, String) = Deserialize::deserialize(from)?;
        let known: Option<Arc<G::Level>> = LAST
            .take()
            .filter(|last| last.0 == text)
            .and_then(|last| last.1.downcast_ref().cloned());
        let level: Arc<G::Level> = match known {
            Some(level) => level,
            None => serde_json::from_str(&text).map_err(de::Error::custom)?,
        };
        LAST.set(Some((text, Box::new(level.clone()))));
        Ok(Self(game.on_level(level)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::horde::{Game, Level, Setup};

    #[test]
    fn a_game_that_is_sent_keeps_its_level_which_is_built_once() {
        let game = Game::new(Level::last_stand().into(), Setup::default());
        let sent = serde_json::to_string(&Portable(game.clone())).unwrap();
        let [first, second] =
            [(); 2].map(|()| serde_json::from_str::<Portable<Game>>(&sent).unwrap().0);
        assert_eq!(first.level().file, game.level().file);
        assert!(Arc::ptr_eq(first.level(), second.level()));
    }
}
