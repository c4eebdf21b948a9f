//! One game on screen. The rules run ahead by one step; its events wait here to be shown.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Mission;
use super::log::{Line, Log};
use super::timeline::Timeline;
use crate::files::Save;
use crate::jobs::Job;
use crate::table::{Events, History};

const ONLY_SHOWN: &str = "This part of the game was played under earlier rules, so it can be watched \
                          but not played on from. You can still play from its start.";

pub enum Mode<G: Mission> {
    Live,
    /// Plays a recorded game's commands back.
    Replay(History<G>, Timeline),
    /// Plays behind the menu, and leaves no trace.
    Backdrop,
}

/// Who moves the game on next.
enum Due<G: Mission> {
    Unknown,
    Thinking(Job<Option<G::Command>>),
    Computer(G::Command),
    Nobody,
}

#[derive(Resource)]
pub struct Session<G: Mission> {
    history: History<G>,
    mode: Mode<G>,
    /// It was started from the editor, and leaves no save and no record.
    is_test_play: bool,
    due: Due<G>,
    queue: VecDeque<(G::Event, Option<Line>)>,
    /// The kind of step that told the queued events.
    stage: G::Stage,
    /// Seconds until the next event may be shown.
    wait: f32,
    pub(super) log: Log,
    /// The line of the event being shown, if it would give that event away.
    withheld: Option<Line>,
    pub(super) paused: bool,
    /// A dialog lies over the board, so the computer waits.
    pub(super) covered: bool,
    /// Lets one step through a pause.
    pub(super) stepping: bool,
    /// The round that a skip began in. It lasts until a person must act, or that round ends.
    skipping: Option<u32>,
    /// Grows whenever the game changes.
    revision: u64,
    settled_revision: Option<u64>,
    jumped: bool,
    /// Grows with each step taken and each event shown.
    pub(super) progress: u64,
    /// Why the rules refused the computer's command, until the player has been told.
    pub(super) fault: Option<String>,
}

impl<G: Mission> Session<G> {
    /// A new game.
    pub fn new(game: G) -> Self {
        Self::with_mode(History::new(game), Mode::Live)
    }

    /// A saved game, from where it was left.
    pub fn resume(history: History<G>) -> Self {
        let mut session = Self::with_mode(history, Mode::Live);
        session.log = Log::of(&session.history);
        session
    }

    pub fn replay(recorded: History<G>) -> Self {
        let timeline = Timeline::of(&recorded);
        Self::with_mode(recorded.first(0), Mode::Replay(recorded, timeline))
    }

    pub fn backdrop(game: G) -> Self {
        Self::with_mode(History::new(game), Mode::Backdrop)
    }

    fn with_mode(history: History<G>, mode: Mode<G>) -> Self {
        Self {
            history,
            mode,
            is_test_play: false,
            due: Due::Unknown,
            queue: VecDeque::new(),
            stage: default(),
            wait: 0.0,
            log: Log::default(),
            withheld: None,
            paused: false,
            covered: false,
            stepping: false,
            skipping: None,
            revision: 0,
            settled_revision: None,
            jumped: true,
            progress: 0,
            fault: None,
        }
    }

    /// The game after the step that is being shown.
    pub fn game(&self) -> &G {
        self.history.game()
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn mode(&self) -> &Mode<G> {
        &self.mode
    }

    pub fn is_live(&self) -> bool {
        matches!(self.mode, Mode::Live)
    }

    /// A person is playing, as opposed to watching.
    pub fn is_played(&self) -> bool {
        self.is_live() && self.game().person().is_some()
    }

    /// It is saved as it goes, and filed at its end.
    pub fn is_kept(&self) -> bool {
        self.is_played() && !self.is_test_play
    }

    pub fn is_test_play(&self) -> bool {
        self.is_test_play
    }

    pub(super) fn make_test_play(&mut self) {
        self.is_test_play = true;
        // For a copy that is saved and gone on with.
        self.history.mark_assisted();
    }

    /// The player is being helped, so the game can set no record.
    pub fn mark_assisted(&mut self) {
        if self.is_played() && !self.game().is_over() {
            self.history.mark_assisted();
        }
    }

    pub fn save(&self) -> Save {
        self.history.clone().into()
    }

    /// Changes whenever the game does, so that a preview knows when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Nothing is left to show.
    pub fn is_still(&self) -> bool {
        self.queue.is_empty() && self.wait <= 0.0
    }

    pub fn awaits_player(&self) -> bool {
        self.is_live()
            && self.is_still()
            && matches!(self.due, Due::Nobody)
            && !self.game().is_over()
    }

    /// The game is over, and its last event has been shown.
    pub fn is_finished(&self) -> bool {
        self.game().is_over() && self.is_still()
    }

    /// Whether the window must keep drawing although the player does nothing.
    pub(super) fn is_running(&self) -> bool {
        let halted = matches!(self.due, Due::Nobody)
            || (self.is_held() && !matches!(self.due, Due::Unknown));
        !(self.is_still() && halted)
    }

    fn is_held(&self) -> bool {
        self.covered || (self.paused && !self.stepping)
    }

    /// The player's command.
    pub fn order(&mut self, command: G::Command) -> Result<(), G::Refusal> {
        let (stage, mut events) = (self.game().stage(&command), Events::recording());
        self.history.order(command, &mut events)?;
        self.log.unpick();
        self.enqueue(stage, events);
        Ok(())
    }

    /// A routine answer given on the player's behalf, which undo passes over.
    pub fn go_on_with(&mut self, command: G::Command) {
        self.due = Due::Computer(command);
    }

    /// Takes the computer's next command, if it is time and the command belongs to `stage`.
    pub fn take_step(&mut self, stage: G::Stage) {
        if !self.is_still() || self.settled_revision != Some(self.revision) {
            return;
        }
        self.work_out_due();
        let Due::Computer(command) = &self.due else {
            return;
        };
        if self.game().stage(command) != stage || self.is_held() {
            return;
        }
        let mut events = Events::recording();
        let taken = match &self.mode {
            Mode::Replay(recorded, _) => {
                self.history.follow(recorded, &mut events);
                Ok(())
            }
            _ => self.history.step_or_forfeit(command.clone(), &mut events),
        };
        self.enqueue(stage, events);
        // A step with nothing to show does not use up the player's press.
        self.stepping &= self.queue.is_empty();
        if let Err(refusal) = taken {
            self.fault = Some(refusal.to_string());
            self.due = Due::Nobody;
        }
    }

    fn work_out_due(&mut self) {
        if let (Due::Unknown, Mode::Replay(recorded, _)) = (&self.due, &self.mode)
            && self.history.steps().len() == recorded.steps().len()
        {
            self.jumped |= recorded.marks.cut;
            self.history = recorded.clone();
        }
        let next = match (&mut self.due, &self.mode) {
            (Due::Unknown, Mode::Replay(recorded, _)) => recorded
                .steps()
                .get(self.history.steps().len())
                .map(|step| step.command.clone()),
            (Due::Unknown, _) if self.history.game().thinks_long() => {
                let game = self.game().clone();
                self.due = Due::Thinking(Job::short(move || game.automatic()));
                return;
            }
            (Due::Unknown, _) => self.game().automatic(),
            (Due::Thinking(job), _) => match job.poll() {
                Some(next) => next,
                None => return,
            },
            _ => return,
        };
        self.due = next.map_or(Due::Nobody, Due::Computer);
        let round = self.game().round();
        let unattended = !self.is_played();
        if matches!(self.due, Due::Nobody)
            || (unattended && self.skipping.is_some_and(|from| from != round))
        {
            self.jumped |= self.skipping.take().is_some();
            self.stepping = false;
        }
    }

    fn enqueue(&mut self, stage: G::Stage, mut events: Events<G::Event>) {
        let game = self.history.game();
        let told = events.take().into_iter().map(|event| {
            let line = game.line(&event);
            (event, line)
        });
        self.queue.extend(told);
        self.stage = stage;
        self.changed();
        self.progress += 1;
        if self.skipping.is_some() {
            self.drain();
        }
    }

    fn changed(&mut self) {
        self.due = Due::Unknown;
        self.revision += 1;
    }

    /// The next event to show, once the last one has had its time, if `wanted` agrees to it and
    /// the kind of step that told it. Its line goes into the log.
    pub fn next_event(
        &mut self,
        wanted: impl FnOnce(&G::Event, G::Stage) -> bool,
    ) -> Option<G::Event> {
        if self.wait > 0.0 {
            return None;
        }
        let (event, line) = self
            .queue
            .pop_front_if(|(event, _)| wanted(event, self.stage))?;
        self.write_withheld();
        let is_late = line.as_ref().is_some_and(|line| line.late);
        self.withheld = line;
        if !is_late {
            self.write_withheld();
        }
        self.progress += 1;
        Some(event)
    }

    fn write_withheld(&mut self) {
        self.log
            .extend(self.history.steps().len(), self.withheld.take());
    }

    /// The events of this step that are still to be shown.
    pub fn coming(&self) -> impl Iterator<Item = &G::Event> {
        self.queue.iter().map(|(event, _)| event)
    }

    /// Gives what was just shown this long, at normal speed, before anything else happens.
    pub fn hold(&mut self, seconds: f32) {
        self.wait = self.wait.max(seconds);
    }

    pub(super) fn pass_time(&mut self, seconds: f32) {
        self.wait = (self.wait - seconds).max(0.0);
        if self.wait == 0.0 {
            self.write_withheld();
        }
    }

    /// Says, once, that the pieces must be made to match the game: `Some(false)` after a step has
    /// been shown, `Some(true)` after a jump, when whatever is in motion is out of date as well.
    /// The next step waits until this has been asked.
    pub fn settle(&mut self) -> Option<bool> {
        let stale = self.jumped || self.settled_revision != Some(self.revision);
        (stale && self.is_still()).then(|| {
            self.settled_revision = Some(self.revision);
            self.progress += 1;
            std::mem::take(&mut self.jumped)
        })
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub(super) fn is_skipping(&self) -> bool {
        self.skipping.is_some()
    }

    /// Plays on unseen until the player must act or, with nobody playing, to the next round.
    pub fn skip(&mut self) {
        self.skipping = Some(self.game().round());
        self.paused = false;
        self.drain();
        self.jump();
    }

    fn drain(&mut self) {
        self.wait = 0.0;
        while self.next_event(|_, _| true).is_some() {}
        self.write_withheld();
    }

    fn jump(&mut self) {
        self.queue.clear();
        self.withheld = None;
        self.wait = 0.0;
        self.jumped = true;
        self.changed();
    }

    pub(super) fn undo(&mut self) {
        if self.history.undo() {
            self.log.truncate(self.history.steps().len());
            self.jump();
        }
    }

    pub(super) fn redo(&mut self) {
        if self.history.redo() {
            self.log = Log::of(&self.history);
            self.jump();
        }
    }

    /// Goes to the moment after `steps` commands. In a live game what came later is given up.
    pub(super) fn go_to(&mut self, steps: usize) -> Result<(), &'static str> {
        if let Mode::Replay(recorded, _) = &self.mode {
            self.history = recorded.first(steps);
            self.log = Log::of(&self.history);
        } else {
            self.history.rewind(steps).map_err(|_| ONLY_SHOWN)?;
            self.log.truncate(steps);
        }
        self.skipping = None;
        self.jump();
        Ok(())
    }

    /// Gives the player a seat in a replay or a watched game, from this moment on.
    pub(super) fn take_over(&mut self, seat: Option<G::Command>) -> Result<(), String> {
        self.drain();
        if let Mode::Replay(recorded, _) = &mut self.mode {
            recorded
                .rewind(self.history.steps().len())
                .map_err(|_| ONLY_SHOWN)?;
            self.history = recorded.clone();
            if self.history.marks.cut {
                self.history.forget_the_past();
                self.log = Log::default();
            }
        }
        self.mode = Mode::Live;
        self.paused = false;
        if self.game().person().is_none() {
            self.history.mark_assisted();
        }
        self.jump();
        if let Some(command) = seat {
            let stage = self.game().stage(&command);
            let mut events = Events::recording();
            self.history
                .step(command, &mut events)
                .map_err(|refusal| refusal.to_string())?;
            self.enqueue(stage, events);
        }
        Ok(())
    }

    /// The pieces of the log line that the player picked.
    pub fn highlighted(&self) -> &[u32] {
        self.log.picked().map_or(&[], |(_, line)| &line.pieces)
    }
}
