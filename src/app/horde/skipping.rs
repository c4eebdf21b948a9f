//! Passing over a phase with nothing to decide, and saying what was done for the player.

use std::time::Duration;

use super::{HordeSession, takes_orders};
use crate::app::memo::Memo;
use crate::app::notices::Notices;
use crate::clock;
use crate::horde::{Command, Game, Phase, Waiting, preview};

/// What is said within this long of the last thing joins it, and does not replace it.
const BREATH: Duration = Duration::from_secs(2);
const MOST_SAID: usize = 2;

#[derive(Default)]
pub struct Skipping {
    /// The command that will end this phase, once all before it has been shown.
    pub due: Option<Command>,
    idle: Memo<u64, Option<Command>>,
    /// The turn and phase that only the player may end.
    kept: Option<(u32, Phase)>,
    /// The history's length when last seen.
    steps: Option<usize>,
    said: Vec<(Duration, String)>,
}

impl Skipping {
    /// Tells of the answers given by standing order. Says whether the player has gone back, and
    /// then keeps the phase that they came back to, or undo would only skip it again.
    pub fn keep_up(&mut self, session: &HordeSession, notices: &mut Notices) -> bool {
        let steps = session.history().steps();
        let seen = self.steps.replace(steps.len()).unwrap_or(steps.len());
        for step in steps.iter().skip(seen) {
            if matches!(step.command.bare(), Command::Answer(_)) {
                self.tell(&step.command, notices);
            }
        }
        let went_back = steps.len() < seen;
        if went_back {
            self.keep(session.game());
        }
        self.due = self.skip(session);
        went_back
    }

    pub fn keep(&mut self, game: &Game) {
        if let Waiting::Orders(phase) = game.wanted() {
            (self.kept, self.due) = (Some((game.turn(), phase)), None);
        }
    }

    /// The command that ends this phase, if there is nothing to decide in it.
    fn skip(&mut self, session: &HordeSession) -> Option<Command> {
        let game = session.game();
        if !takes_orders(game) || self.kept == Some((game.turn(), game.phase())) {
            return None;
        }
        let skip = self
            .idle
            .get(session.revision(), || preview::idle_phase(game))
            .clone();
        // A move can be given again, so the last one does not end the phase.
        if skip.is_none() && game.phase() == Phase::Movement {
            self.keep(game);
        }
        skip
    }

    /// Shows a command's reason, if it has one. The log keeps it too.
    pub fn tell(&mut self, command: &Command, notices: &mut Notices) {
        let Some(remark) = command.remark() else {
            return;
        };
        let now = clock::uptime();
        self.said.retain(|(when, _)| now - *when < BREATH);
        self.said.push((now, remark.to_owned()));
        let latest = &self.said[self.said.len().saturating_sub(MOST_SAID)..];
        notices.done(Vec::from_iter(latest.iter().map(|said| said.1.as_str())).join(" "));
    }
}
