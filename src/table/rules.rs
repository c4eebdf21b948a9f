//! The one way into a game: command, check, execute, events.

use std::fmt::{Debug, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game as a plain value that holds its dice.
pub trait Rules: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Command: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    type Event: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    /// Why a command is illegal, in the words that the player reads.
    type Refusal: Debug + Display;

    fn check(&self, command: &Self::Command) -> Result<(), Self::Refusal>;

    /// Checks a command and carries it out. A refused command changes nothing.
    fn apply(
        &mut self,
        command: &Self::Command,
        events: &mut Events<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Makes the table look as a recorded event left it, without any rule. It gives `false`, and
    /// changes nothing, if the event does not fit the game.
    fn show(&mut self, event: &Self::Event) -> bool;

    /// An event without the bulk that a replay can do without.
    fn kept(event: &Self::Event) -> Self::Event;

    /// A count that grows with every die rolled and every secret shown. A step that leaves it
    /// unchanged taught the player nothing, so it may be undone.
    fn reveals(&self) -> u64;

    fn round(&self) -> u32;

    fn is_over(&self) -> bool;
}

/// A game with the computer's players, who stand above its rules.
pub trait Players: Rules {
    /// The computer's next command, or `None` when the game waits for a person or is over.
    fn automatic(&self) -> Option<Self::Command>;

    /// The same, which may leave out its reason, for a game that nobody will see.
    fn unexplained(&self) -> Option<Self::Command> {
        self.automatic()
    }

    /// What lets the game go on after a command of the computer's was refused, if anything can.
    fn forfeit(_refused: &Self::Command, _cause: String) -> Option<Self::Command> {
        None
    }

    fn apply_or_forfeit(
        &mut self,
        command: &Self::Command,
        events: &mut Events<Self::Event>,
    ) -> Result<(), Self::Refusal> {
        self.apply(command, events).or_else(|refusal| {
            let forfeit = Self::forfeit(command, refusal.to_string()).ok_or(refusal)?;
            self.apply(&forfeit, events)
        })
    }
}

/// Where a game tells what happened. Muted, it spares the cost of building events and their text.
#[derive(Debug)]
pub struct Events<E> {
    heard: Option<Vec<E>>,
}

impl<E> Events<E> {
    pub fn recording() -> Self {
        Self {
            heard: Some(Vec::new()),
        }
    }

    pub fn muted() -> Self {
        Self { heard: None }
    }

    pub fn is_recording(&self) -> bool {
        self.heard.is_some()
    }

    /// `event` runs only while recording, so it must not roll dice or change the game.
    pub fn tell(&mut self, event: impl FnOnce() -> E) {
        if let Some(heard) = &mut self.heard {
            heard.push(event());
        }
    }

    /// Hands over the events told so far.
    pub fn take(&mut self) -> Vec<E> {
        self.heard.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
