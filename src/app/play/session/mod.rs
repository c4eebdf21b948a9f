//! One game on screen. The rules run ahead by a step, or by a gathering of them, whose events wait
//! here to be shown.

mod film;
mod jumps;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Played;
use super::log::{Line, Log};
use super::timeline::{Caption, Timeline};
use crate::files::{Portable, Save};
use crate::jobs::{Job, Work};
use crate::table::{Events, History};

pub enum Mode<G: Played> {
    Live,
    /// Plays a recorded game's commands back.
    Replay(History<G>),
    /// Plays part of a live game again. That game waits here as it was, with whether it was paused.
    LookBack(History<G>, bool),
    /// Plays behind the menu, and leaves no trace.
    Backdrop,
}

/// Who moves the game on next.
enum Due<G: Played> {
    Unknown,
    Thinking(Job<Option<G::Command>>),
    Computer(G::Command),
    Nobody,
}

/// Working out the computer's next command.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Think<G: Played>(Portable<G>);

impl<G: Played> Work for Think<G> {
    type Output = Option<G::Command>;

    fn run(self) -> Self::Output {
        self.0.0.automatic()
    }
}

/// An event that waits to be shown, with its line and the kind of step that told it.
struct Told<G: Played> {
    event: G::Event,
    line: Option<Line>,
    stage: G::Stage,
}

#[derive(Resource)]
pub struct Session<G: Played> {
    history: History<G>,
    mode: Mode<G>,
    /// The real game, while this one is filmed for a clip.
    set_aside: Option<Box<Self>>,
    /// It was started from the editor, and leaves no save and no record.
    is_test_play: bool,
    /// It is saved with its campaign whoever plays it, and sets no record.
    pub(super) is_in_campaign: bool,
    /// The campaign has its result, so nothing that follows a rewind is kept.
    pub(super) is_counted: bool,
    due: Due<G>,
    queue: VecDeque<Told<G>>,
    /// Steps that will be shown together, once the last of them has been taken.
    gathered: Vec<(G::Stage, Vec<G::Event>)>,
    /// Seconds until the next event may be shown. Below zero, it is the part of this frame that
    /// the next events may use, so that a slow window takes no longer over a turn.
    wait: f32,
    timeline: Timeline,
    /// A beat that is being seen again ends after so many steps.
    pause_at: Option<usize>,
    /// What the beat on show is called.
    pub caption: Option<Caption>,
    pub(super) log: Log,
    /// The line of the event being shown, if it would give that event away.
    withheld: Option<Line>,
    /// The lines of gathered steps, each with its step, until all of those have been shown.
    unwritten: Vec<(usize, Line)>,
    pub(super) paused: bool,
    /// A dialog lies over the board, so the computer waits.
    pub(super) covered: bool,
    /// Lets one step through a pause.
    pub(super) stepping: bool,
    /// The round that a skip began in. It lasts until a person must act, or that round ends.
    skipping: Option<u32>,
    /// The skip that this question ended, which goes on if the question is answered for the player.
    ended_skip: Option<u32>,
    /// Grows whenever the game changes.
    revision: u64,
    /// The same, but for looking back, which changes nothing that is saved.
    pub(super) live_revision: u64,
    /// How many orders the player has given.
    orders: u64,
    settled_revision: Option<u64>,
    /// A mission's game as the table last matched it.
    settled: Option<G>,
    jumped: bool,
    /// Grows with each step taken and each event shown.
    pub(super) progress: u64,
    /// Why the rules refused the computer's command, until the player has been told.
    pub(super) fault: Option<String>,
}

impl<G: Played> Session<G> {
    /// A new game.
    pub fn new(game: G) -> Self {
        Self::with_mode(History::new(game), Mode::Live)
    }

    /// A saved game, from where it was left.
    pub fn resume(history: History<G>) -> Self {
        let mut session = Self::with_mode(history, Mode::Live);
        session.log = Log::of(&session.history);
        session.timeline = Timeline::of(&session.history);
        session
    }

    pub fn replay(recorded: History<G>) -> Self {
        let timeline = Timeline::of(&recorded);
        Self {
            timeline,
            ..Self::with_mode(recorded.first(0), Mode::Replay(recorded))
        }
    }

    pub fn backdrop(game: G) -> Self {
        Self::with_mode(History::new(game), Mode::Backdrop)
    }

    fn with_mode(history: History<G>, mode: Mode<G>) -> Self {
        Self {
            history,
            mode,
            set_aside: None,
            is_test_play: false,
            is_in_campaign: false,
            is_counted: false,
            due: Due::Unknown,
            queue: VecDeque::new(),
            gathered: Vec::new(),
            timeline: Timeline::default(),
            pause_at: None,
            caption: None,
            live_revision: 0,
            orders: 0,
            wait: 0.0,
            log: Log::default(),
            withheld: None,
            unwritten: Vec::new(),
            paused: false,
            covered: false,
            stepping: false,
            skipping: None,
            ended_skip: None,
            revision: 0,
            settled_revision: None,
            settled: None,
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

    pub fn is_looking_back(&self) -> bool {
        matches!(self.mode, Mode::LookBack(..)) || self.is_filming()
    }

    /// The game that is being played back, if one is.
    fn recorded(&self) -> Option<&History<G>> {
        match &self.mode {
            Mode::Replay(recorded) | Mode::LookBack(recorded, _) => Some(recorded),
            Mode::Live | Mode::Backdrop => None,
        }
    }

    /// All of the game so far, however much of it is on show.
    pub fn whole(&self) -> &History<G> {
        self.recorded().unwrap_or(&self.history)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Only a beat or a step at a time is being played, so there is no hurry.
    pub fn is_studied(&self) -> bool {
        self.paused || self.pause_at.is_some()
    }

    pub fn orders_given(&self) -> u64 {
        self.orders
    }

    /// A person is playing, as opposed to watching.
    pub fn is_played(&self) -> bool {
        self.is_live() && self.game().person().is_some()
    }

    /// It is saved as it goes, and filed at its end.
    pub fn is_kept(&self) -> bool {
        let is_live = matches!(self.mode, Mode::Live | Mode::LookBack(..));
        let is_owned: bool = self.is_in_campaign || self.whole().game().person().is_some();
        is_live && is_owned && !self.is_test_play && !self.is_counted
    }

    pub fn is_in_campaign(&self) -> bool {
        self.set_aside.as_deref().unwrap_or(self).is_in_campaign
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
        match &self.mode {
            _ if let Some(game) = &self.set_aside => game.save(),
            Mode::LookBack(live, _) => live.clone().into(),
            _ => self.history.clone().into(),
        }
    }

    /// Changes whenever the game does, so that a preview knows when it is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Steps have been taken whose events are not yet among those `coming`.
    pub fn is_gathering(&self) -> bool {
        !self.gathered.is_empty()
    }

    /// Nothing is left to show.
    pub fn is_still(&self) -> bool {
        self.queue.is_empty() && self.gathered.is_empty() && self.wait <= 0.0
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
        self.orders += 1;
        self.caption = None;
        self.enqueue(stage, events.take(), false);
        Ok(())
    }

    /// A routine answer given on the player's behalf, which undo passes over.
    pub fn go_on_with(&mut self, command: G::Command) {
        self.due = Due::Computer(command);
        self.skipping = self.ended_skip.take();
    }

    /// Takes the computer's next command, if it is time and the command belongs to `stage`.
    pub fn take_step(&mut self, stage: G::Stage) {
        let is_gathering = !self.gathered.is_empty();
        if !is_gathering && (!self.is_still() || self.settled_revision != Some(self.revision)) {
            return;
        }
        self.work_out_due();
        if matches!(self.due, Due::Thinking(_)) {
            // The command may yet join the gathering.
            return;
        }
        let Due::Computer(command) = &self.due else {
            self.end_gathering();
            return;
        };
        let joins = self.skipping.is_none() && self.game().is_gathered(command);
        if is_gathering && !joins {
            self.end_gathering();
            return;
        }
        if self.game().stage(command) != stage || (self.is_held() && !is_gathering) {
            return;
        }
        let (continues, mut events) = (self.game().is_gathered(command), Events::recording());
        let taken = match &self.mode {
            Mode::Replay(recorded) | Mode::LookBack(recorded, _) => {
                self.history.follow(recorded, &mut events);
                Ok(())
            }
            _ => self.history.step_or_forfeit(command.clone(), &mut events),
        };
        self.enqueue(stage, events.take(), continues);
        if let Err(refusal) = taken {
            self.fault = Some(refusal.to_string());
            self.due = Due::Nobody;
        }
    }

    fn work_out_due(&mut self) {
        if matches!(self.due, Due::Unknown) && self.gathered.is_empty() {
            self.notice_the_end();
        }
        let played = self.history.steps().len();
        let next = match (&mut self.due, &self.mode) {
            (Due::Unknown, Mode::Replay(recorded) | Mode::LookBack(recorded, _)) => {
                let next = recorded.steps().get(played);
                next.map(|step| step.command.clone())
            }
            (Due::Unknown, _) if self.history.game().thinks_long() => {
                let game = self.game().clone();
                self.due = Due::Thinking(Job::apart(Think(Portable(game))));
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
            self.ended_skip = self.skipping.take();
            self.jumped |= self.ended_skip.is_some();
            self.stepping = false;
        }
    }

    /// Takes in the step that has just been played.
    fn enqueue(&mut self, stage: G::Stage, events: Vec<G::Event>, is_gathered: bool) {
        if !is_gathered {
            self.end_gathering();
        }
        let (game, step) = (self.history.game(), self.history.steps().len());
        if self.recorded().is_none() {
            self.timeline.add(step, game, &events, is_gathered);
        }
        if is_gathered && self.skipping.is_none() {
            // They are shown in another order, but the log keeps the true one.
            let lines = events.iter().filter_map(|event| game.line(event));
            self.unwritten.extend(lines.map(|line| (step, line)));
            self.gathered.push((stage, events));
        } else {
            self.queue.extend(events.into_iter().map(|event| {
                let line = game.line(&event);
                Told { event, line, stage }
            }));
        }
        self.changed();
        self.progress += 1;
        if self.skipping.is_some() {
            self.drain();
        }
    }

    /// Queues the gathered steps. Says whether there were any.
    pub(super) fn end_gathering(&mut self) -> bool {
        let (game, mut steps) = (self.history.game(), std::mem::take(&mut self.gathered));
        if steps.is_empty() {
            return false;
        }
        let place = |events: &[G::Event]| game.place_in_gathering(events);
        steps.sort_by(|a, b| place(&a.1).total_cmp(&place(&b.1)));
        for (stage, events) in steps {
            let told = |event| Told {
                event,
                line: None,
                stage,
            };
            self.queue.extend(events.into_iter().map(told));
        }
        if self.recorded().is_some() {
            // The end of a recording is noticed only when all of it has been shown.
            self.due = Due::Unknown;
        }
        self.progress += 1;
        true
    }

    fn changed(&mut self) {
        self.due = Due::Unknown;
        self.revision += 1;
        self.live_revision += u64::from(!self.is_looking_back());
    }

    /// Whether `next_event` would give one.
    pub fn is_due(&self, wanted: impl FnOnce(&G::Event, G::Stage) -> bool) -> bool {
        let next = self.queue.front().filter(|_| self.wait <= 0.0);
        next.is_some_and(|told| wanted(&told.event, told.stage))
    }

    /// The next event to show, once the last one has had its time, if `wanted` agrees to it and
    /// the kind of step that told it. Its line goes into the log.
    pub fn next_event(
        &mut self,
        wanted: impl FnOnce(&G::Event, G::Stage) -> bool,
    ) -> Option<G::Event> {
        if !self.is_due(wanted) {
            return None;
        }
        let Told { event, line, .. } = self.queue.pop_front()?;
        self.write_withheld();
        if line.is_some() {
            self.write_gathered();
        }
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
        if self.queue.is_empty() && self.gathered.is_empty() {
            self.write_gathered();
        }
    }

    fn write_gathered(&mut self) {
        for (step, line) in self.unwritten.drain(..) {
            self.log.extend(step, [line]);
        }
    }

    /// The events of this step or gathering that are still to be shown.
    pub fn coming(&self) -> impl Iterator<Item = &G::Event> {
        self.queue.iter().map(|told| &told.event)
    }

    /// Those too that wait for the end of a gathering.
    pub fn unshown(&self) -> impl Iterator<Item = &G::Event> {
        self.coming()
            .chain(self.gathered.iter().flat_map(|step| &step.1))
    }

    /// A mission's game before the step on show, which gives nothing away, with its revision.
    pub fn at_rest(&self) -> (u64, &G) {
        let settled = self.settled_revision.zip(self.settled.as_ref());
        settled
            .filter(|_| !self.is_still())
            .unwrap_or((self.revision, self.game()))
    }

    /// Gives what was just shown this long, at normal speed, before anything else happens.
    pub fn hold(&mut self, seconds: f32) {
        self.wait += seconds;
        // A step with nothing to show does not use up the player's press.
        self.stepping &= seconds == 0.0;
    }

    pub(super) fn pass_time(&mut self, seconds: f32) {
        self.wait = if self.wait > 0.0 {
            self.wait - seconds
        } else {
            0.0
        };
        if self.wait <= 0.0 {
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
            self.settled = self.game().scene().map(|_| self.game().clone());
            self.progress += 1;
            std::mem::take(&mut self.jumped)
        })
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// The pieces of the log line that the player picked.
    pub fn highlighted(&self) -> &[u32] {
        self.log.picked().map_or(&[], |(_, line)| &line.pieces)
    }
}
