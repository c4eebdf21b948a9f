//! Going to another moment of a game: skipping, undoing, looking back, rewinding and taking over.

use super::{Mode, Session};
use crate::app::play::Played;
use crate::app::play::log::Log;
use crate::app::play::timeline::Timeline;
use crate::table::Events;

const ONLY_SHOWN: &str = "This part of the game was played under earlier rules, so it can be watched \
                          but not played on from. You can still play from its start.";

impl<G: Played> Session<G> {
    pub(in crate::app::play) fn is_skipping(&self) -> bool {
        self.skipping.is_some()
    }

    /// It has gone to another moment in this frame, and the table still shows the last one.
    pub fn has_jumped(&self) -> bool {
        self.jumped
    }

    /// Plays on unseen until the player must act or, with nobody playing, to the next round.
    pub fn skip(&mut self) {
        self.skipping = Some(self.game().round());
        self.paused = false;
        self.drain();
        self.jump();
    }

    pub(super) fn drain(&mut self) {
        self.end_gathering();
        self.wait = 0.0;
        while self.next_event(|_, _| true).is_some() {}
        self.write_withheld();
    }

    fn jump(&mut self) {
        self.queue.clear();
        self.gathered.clear();
        self.unwritten.clear();
        (self.withheld, self.pause_at, self.caption) = (None, None, None);
        self.wait = 0.0;
        self.jumped = true;
        self.changed();
    }

    pub(in crate::app::play) fn undo(&mut self) {
        if self.history.undo() {
            self.log.truncate(self.history.steps().len());
            self.timeline.truncate(self.history.steps().len());
            self.jump();
        }
    }

    pub(in crate::app::play) fn redo(&mut self) {
        if self.history.redo() {
            self.timeline = Timeline::of(&self.history);
            self.log = Log::of(&self.history);
            self.jump();
        }
    }

    /// Goes to the moment after `steps` commands. In a live game what came later is given up.
    pub(in crate::app::play) fn go_to(&mut self, steps: usize) -> Result<(), &'static str> {
        if let Some(recorded) = self.recorded() {
            self.history = recorded.first(steps);
            self.log = Log::of(&self.history);
        } else {
            self.history.rewind(steps).map_err(|_| ONLY_SHOWN)?;
            self.log.truncate(steps);
            self.timeline.truncate(steps);
        }
        self.skipping = None;
        self.jump();
        Ok(())
    }

    /// Gives the player a seat in a replay or a watched game, from this moment on.
    pub(in crate::app::play) fn take_over(
        &mut self,
        seat: Option<G::Command>,
    ) -> Result<(), String> {
        self.drain();
        if let Mode::Replay(recorded) = &mut self.mode {
            recorded
                .rewind(self.history.steps().len())
                .map_err(|_| ONLY_SHOWN)?;
            self.history = recorded.clone();
            if self.history.marks.cut {
                self.history.forget_the_past();
                self.log = Log::default();
            }
            self.timeline = Timeline::of(&self.history);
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
            self.enqueue(stage, events.take(), false);
        }
        Ok(())
    }

    /// Plays the game again from the moment after `steps` commands. A live game is kept as it is,
    /// and goes on when the replay has caught up with it.
    pub fn look_back(&mut self, steps: usize) {
        if self.is_live() {
            self.mode = Mode::LookBack(self.history.clone(), self.paused);
        }
        self.history = self.whole().first(steps);
        self.log = Log::of(&self.history);
        (self.skipping, self.paused, self.stepping) = (None, false, false);
        self.jump();
    }

    /// Plays one beat of the timeline again, and pauses after it.
    pub fn see_again(&mut self, beat: usize) {
        let beats = self.timeline.beats();
        let next = beats.get(beat + 1).map(|next| next.step);
        if let Some(step) = beats.get(beat).map(|beat| beat.step) {
            self.look_back(step);
            self.pause_at = next.or(Some(usize::MAX));
        }
    }

    /// Ends a look back.
    pub fn go_live(&mut self) {
        if self.is_looking_back() {
            self.look_back(usize::MAX);
            self.notice_the_end();
        }
    }

    /// Stops after a beat that was seen again, and at the end of what was recorded.
    pub(super) fn notice_the_end(&mut self) {
        let played = self.history.steps().len();
        self.paused |= self.pause_at.take_if(|&mut end| played >= end).is_some();
        let Some(recorded) = (self.recorded()).filter(|whole| whole.steps().len() == played) else {
            return;
        };
        (self.history, self.pause_at) = (recorded.clone(), None);
        self.jumped |= self.history.marks.cut;
        if let Mode::LookBack(_, was_paused) = self.mode {
            (self.mode, self.paused, self.skipping) = (Mode::Live, was_paused, None);
        }
    }
}
