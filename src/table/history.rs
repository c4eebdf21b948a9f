//! A game together with how it got here: the ground of undo, rewind, saves and replays.

use serde::{Deserialize, Serialize};

use super::{Events, Players, Rules, Undo};

/// The recorded commands no longer lead where they did, because the rules have changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} no longer plays as it was recorded: {cause}")]
pub struct Drift {
    pub step: usize,
    pub cause: String,
}

/// Grows with each release whose rules could give a game another result.
pub const RULES_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct History<G: Rules> {
    opening: G,
    commands: Vec<G::Command>,
    game: G,
    /// The player had help, or went back past a roll.
    assisted: bool,
    /// The `RULES_VERSION` that the game began under.
    #[serde(default)]
    rules: u32,
    /// The game, and its number of commands, before each order since the last reveal.
    #[serde(skip)]
    undo: Undo<(G, usize)>,
    /// Commands taken back by undo, the next to redo last.
    #[serde(skip)]
    undone: Vec<G::Command>,
}

impl<G: Rules> History<G> {
    pub fn new(opening: G) -> Self {
        Self {
            game: opening.clone(),
            opening,
            commands: Vec::new(),
            assisted: false,
            rules: RULES_VERSION,
            undo: Undo::default(),
            undone: Vec::new(),
        }
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn opening(&self) -> &G {
        &self.opening
    }

    pub fn commands(&self) -> &[G::Command] {
        &self.commands
    }

    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// For help other than a rewind, such as the computer having played the first rounds.
    pub fn mark_assisted(&mut self) {
        self.assisted = true;
    }

    pub fn rules(&self) -> u32 {
        self.rules
    }

    /// Makes the present position the opening.
    pub fn forget_the_past(&mut self) {
        self.opening = self.game.clone();
        self.keep_commands(0);
    }

    /// Drops all but the first commands. The present position stays, though they no longer lead to it.
    pub fn keep_commands(&mut self, steps: usize) {
        self.commands.truncate(steps);
        self.forget_undo();
    }

    /// A person's command: a point that undo can return to.
    pub fn order(
        &mut self,
        command: G::Command,
        events: &mut Events<G::Event>,
    ) -> Result<(), G::Refusal> {
        let before = (self.game.clone(), self.commands.len());
        self.step(command, events)?;
        if before.0.reveals() == self.game.reveals() {
            self.undo.remember(before);
            self.undone.clear();
        }
        Ok(())
    }

    /// The computer's command, which is undone together with the order before it.
    pub fn step(
        &mut self,
        command: G::Command,
        events: &mut Events<G::Event>,
    ) -> Result<(), G::Refusal> {
        let reveals = self.game.reveals();
        self.game.apply(&command, events)?;
        self.commands.push(command);
        if self.game.reveals() != reveals || self.game.is_over() {
            self.forget_undo();
        }
        Ok(())
    }

    /// The same for a command that an AI has just chosen, which a fault in it must not end the game on.
    pub fn step_or_forfeit(
        &mut self,
        command: G::Command,
        events: &mut Events<G::Event>,
    ) -> Result<(), G::Refusal>
    where
        G: Players,
    {
        self.step(command.clone(), events).or_else(|refusal| {
            let forfeit = G::forfeit(&command, refusal.to_string()).ok_or(refusal)?;
            self.step(forfeit, events)
        })
    }

    pub fn can_undo(&self) -> bool {
        self.undo.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.can_redo()
    }

    pub fn undo(&mut self) -> bool {
        let mut present = (self.game.clone(), self.commands.len());
        if !self.undo.undo(&mut present) {
            return false;
        }
        self.game = present.0;
        self.undone.extend(self.commands.drain(present.1..).rev());
        true
    }

    pub fn redo(&mut self) -> bool {
        let mut present = (self.game.clone(), self.commands.len());
        if !self.undo.redo(&mut present) {
            return false;
        }
        self.game = present.0;
        let kept = self.undone.len() - (present.1 - self.commands.len());
        self.commands.extend(self.undone.drain(kept..).rev());
        true
    }

    /// Plays the first `steps` commands again from the opening. `watch` sees the number of
    /// commands played, the game and its events after each.
    pub fn replay(
        &self,
        steps: usize,
        events: &mut Events<G::Event>,
        mut watch: impl FnMut(usize, &G, Vec<G::Event>),
    ) -> Result<G, Drift> {
        let mut game = self.opening.clone();
        for (index, command) in self.commands.iter().take(steps).enumerate() {
            game.apply(command, events).map_err(|refusal| Drift {
                step: index + 1,
                cause: refusal.to_string(),
            })?;
            watch(index + 1, &game, events.take());
        }
        Ok(game)
    }

    /// The history as it was after `steps` commands.
    pub fn first(&self, steps: usize) -> Result<Self, Drift> {
        if steps >= self.commands.len() {
            return Ok(self.clone());
        }
        Ok(Self {
            game: self.replay(steps, &mut Events::muted(), |_, _, _| {})?,
            commands: self.commands.iter().take(steps).cloned().collect(),
            ..Self::new(self.opening.clone())
        })
    }

    /// Goes back to the moment after `steps` commands. Going past a reveal marks the game as
    /// assisted.
    pub fn rewind(&mut self, steps: usize) -> Result<(), Drift> {
        if steps >= self.commands.len() {
            return Ok(());
        }
        let earlier = self.replay(steps, &mut Events::muted(), |_, _, _| {})?;
        self.assisted |= earlier.reveals() != self.game.reveals() || self.game.is_over();
        self.game = earlier;
        self.keep_commands(steps);
        Ok(())
    }

    fn forget_undo(&mut self) {
        self.undo = Undo::default();
        self.undone.clear();
    }
}
