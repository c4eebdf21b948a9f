//! A game together with how it got here: the ground of undo, rewind, saves and replays.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Events, Players, Rules, Undo};

/// The recorded commands no longer lead where they did, because the rules have changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} no longer plays as it was recorded: {cause}")]
pub struct Drift {
    /// Counted from 1.
    pub step: usize,
    pub cause: String,
}

/// Grows with each release whose rules could give a game another result.
pub const RULES_VERSION: u32 = 1;

/// A command, and what came of it.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Step<G: Rules> {
    pub command: G::Command,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<G::Event>,
}

/// Where a history stood when it was read from a file.
struct Checkpoint<G> {
    steps: usize,
    game: G,
    /// From this step on, the past is shown from its events.
    drift: Option<Drift>,
}

#[derive(Clone)]
pub struct History<G: Rules> {
    opening: G,
    steps: Vec<Arc<Step<G>>>,
    game: G,
    checkpoint: Option<Arc<Checkpoint<G>>>,
    pub marks: Marks,
    /// The game, and its number of steps, before each order since the last reveal.
    undo: Undo<(G, usize)>,
    /// Steps taken back by undo, the next to redo last.
    undone: Vec<Arc<Step<G>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The `RULES_VERSION` that the game began under.
    pub rules: u32,
    /// The player had help, or went back past a roll.
    pub assisted: bool,
    /// Its steps stop short of its position, for the rest cannot be shown.
    pub cut: bool,
}

impl<G: Rules> History<G> {
    pub fn new(opening: G) -> Self {
        Self {
            game: opening.clone(),
            opening,
            steps: Vec::new(),
            checkpoint: None,
            marks: Marks {
                rules: RULES_VERSION,
                assisted: false,
                cut: false,
            },
            undo: Undo::default(),
            undone: Vec::new(),
        }
    }

    /// A stored history, which is played again to learn how far today's rules repeat it. `is_reached`
    /// says whether a position is as good as `game`. It is cut at a step whose events make no sense.
    pub fn restore(
        opening: G,
        steps: Vec<Arc<Step<G>>>,
        game: G,
        marks: Marks,
        is_reached: impl FnOnce(&G, &G) -> bool,
    ) -> Self {
        let mut history = Self {
            steps,
            game,
            marks,
            ..Self::new(opening)
        };
        let (mut replayed, mut events) = (history.opening.clone(), Events::recording());
        let mut drift = history.steps.iter().zip(1..).find_map(|(recorded, step)| {
            let cause = match replayed.apply(&recorded.command, &mut events) {
                Ok(()) if Vec::from_iter(events.take().iter().map(G::kept)) == recorded.events => {
                    return None;
                }
                Ok(()) => "something else happens".to_owned(),
                Err(refusal) => refusal.to_string(),
            };
            Some(Drift { step, cause })
        });
        if let Some(Drift { step: first, .. }) = drift {
            let mut shown = history.replay(first - 1, &mut Events::muted(), |_, _, _| {});
            let rest = history.steps[first - 1..].iter();
            let sound = first - 1
                + rest
                    .take_while(|step| step.events.iter().all(|event| shown.show(event)))
                    .count();
            history.marks.cut |= sound < history.steps.len();
            history.steps.truncate(sound);
        } else if !is_reached(&replayed, &history.game) {
            let cause = "the game ends in a different position".to_owned();
            drift = Some(Drift {
                step: history.steps.len(),
                cause,
            });
        }
        let (steps, game) = (history.steps.len(), history.game.clone());
        history.checkpoint = Some(Checkpoint { steps, game, drift }.into());
        history
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn opening(&self) -> &G {
        &self.opening
    }

    pub fn steps(&self) -> &[Arc<Step<G>>] {
        &self.steps
    }

    /// Where today's rules part from a stored game, if they do.
    pub fn drift(&self) -> Option<&Drift> {
        self.checkpoint.as_ref()?.drift.as_ref()
    }

    pub fn is_assisted(&self) -> bool {
        self.marks.assisted
    }

    /// For help other than a rewind, such as the computer having played the first rounds.
    pub fn mark_assisted(&mut self) {
        self.marks.assisted = true;
    }

    /// Makes the present position the opening.
    pub fn forget_the_past(&mut self) {
        let marks = Marks {
            cut: false,
            ..self.marks
        };
        *self = Self {
            marks,
            ..Self::new(self.game.clone())
        };
    }

    /// A person's command: a point that undo can return to.
    pub fn order(
        &mut self,
        command: G::Command,
        events: &mut Events<G::Event>,
    ) -> Result<(), G::Refusal> {
        let before = (self.game.clone(), self.steps.len());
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
        let mut heard = Events::recording();
        self.game.apply(&command, &mut heard)?;
        let told = heard.take();
        self.steps.push(
            Step {
                command,
                events: told.iter().map(G::kept).collect(),
            }
            .into(),
        );
        told.into_iter().for_each(|event| events.tell(|| event));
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
        let mut present = (self.game.clone(), self.steps.len());
        if !self.undo.undo(&mut present) {
            return false;
        }
        self.game = present.0;
        self.undone.extend(self.steps.drain(present.1..).rev());
        true
    }

    pub fn redo(&mut self) -> bool {
        let mut present = (self.game.clone(), self.steps.len());
        if !self.undo.redo(&mut present) {
            return false;
        }
        self.game = present.0;
        let kept = self.undone.len() - (present.1 - self.steps.len());
        self.steps.extend(self.undone.drain(kept..).rev());
        true
    }

    /// Takes the next step of `whole`, which this history is the beginning of.
    pub fn follow(&mut self, whole: &Self, events: &mut Events<G::Event>) {
        if let Some(step) = whole.steps.get(self.steps.len()) {
            whole.repeat(self.steps.len(), &mut self.game, events);
            self.steps.push(step.clone());
        }
    }

    fn repeat(&self, index: usize, game: &mut G, events: &mut Events<G::Event>) {
        let step = &self.steps[index];
        if self.drift_at(index + 1).is_some() || game.apply(&step.command, events).is_err() {
            for event in &step.events {
                game.show(event);
                events.tell(|| event.clone());
            }
        }
        if let Some(checkpoint) = self
            .checkpoint
            .as_ref()
            .filter(|checkpoint| checkpoint.steps == index + 1 && !self.marks.cut)
        {
            game.clone_from(&checkpoint.game);
        }
    }

    /// The drift that keeps the rules from repeating a step, if one does.
    fn drift_at(&self, step: usize) -> Option<&Drift> {
        let stored = self.checkpoint.as_ref()?.steps;
        self.drift()
            .filter(|drift| (drift.step..=stored).contains(&step))
    }

    /// Goes through the first `steps` steps again. `watch` sees their number so far, the game and
    /// its events after each.
    pub fn replay(
        &self,
        steps: usize,
        events: &mut Events<G::Event>,
        mut watch: impl FnMut(usize, &G, Vec<G::Event>),
    ) -> G {
        let mut game = self.opening.clone();
        for index in 0..steps.min(self.steps.len()) {
            self.repeat(index, &mut game, events);
            watch(index + 1, &game, events.take());
        }
        game
    }

    /// The history as it was after so many steps, to look at.
    pub fn first(&self, steps: usize) -> Self {
        if steps >= self.steps.len() {
            return self.clone();
        }
        Self {
            game: self.replay(steps, &mut Events::muted(), |_, _, _| {}),
            steps: self.steps[..steps].to_vec(),
            checkpoint: self.checkpoint.clone(),
            marks: self.marks,
            ..Self::new(self.opening.clone())
        }
    }

    /// Goes back to the moment after so many steps, unless it can only be shown. Going past a
    /// reveal marks the game as assisted.
    pub fn rewind(&mut self, steps: usize) -> Result<(), Drift> {
        if steps >= self.steps.len() {
            return Ok(());
        }
        if let Some(drift) = self.drift_at(steps).and(self.drift_at(steps + 1)) {
            return Err(drift.clone());
        }
        let earlier = self.replay(steps, &mut Events::muted(), |_, _, _| {});
        self.marks.assisted |= earlier.reveals() != self.game.reveals() || self.game.is_over();
        (self.game, self.marks.cut) = (earlier, false);
        self.steps.truncate(steps);
        self.checkpoint
            .take_if(|checkpoint| checkpoint.steps > steps);
        self.forget_undo();
        Ok(())
    }

    fn forget_undo(&mut self) {
        self.undo = Undo::default();
        self.undone.clear();
    }
}
