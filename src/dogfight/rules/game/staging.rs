//! Lets a test put a game at any moment, and rig its secrets.

use super::agenda::{Step, Task};
use super::engine::Engine;
use super::{DialSetting, Game};
use crate::dogfight::cards::DamageCard;
use crate::dogfight::rules::Event;
use crate::dogfight::state::{Battle, Phase, Question, ShipId};
use crate::table::{Dice, Events};

impl Game {
    pub fn battle_mut(&mut self) -> &mut Battle {
        self.options.take();
        &mut self.battle
    }

    pub fn dice_mut(&mut self) -> &mut Dice {
        &mut self.secrets.dice
    }

    /// Makes these the next cards to be dealt faceup.
    pub fn stack_deck(&mut self, cards: impl DoubleEndedIterator<Item = DamageCard>) {
        self.secrets.deck.stacked = cards.rev().collect();
    }

    /// Plays one ship's activation, by its dial or else by the chart, and then waits.
    pub fn stage_activation(
        &mut self,
        ship: ShipId,
        dial: Option<DialSetting>,
        events: &mut Events<Event>,
    ) {
        self.battle.phase = Phase::Activation;
        self.secrets.dials = dial.into_iter().collect();
        self.battle[ship].round.skips_action = false;
        self.agenda = vec![Task::Begin(Phase::Planning)];
        Engine::new(self, events).activate(ship);
        self.resume(events);
    }

    /// Plays one ship's turn in the Combat phase, and then waits.
    pub fn stage_attack(&mut self, ship: ShipId, events: &mut Events<Event>) {
        self.battle.phase = Phase::Combat;
        self.agenda = vec![
            Task::Begin(Phase::Planning),
            Task::Ship(ship, Step::Ask(Question::Attack)),
        ];
        self.resume(events);
    }

    /// Plays the round on from the end of its Activation phase.
    pub fn stage_combat(&mut self, events: &mut Events<Event>) {
        (self.battle.phase, self.agenda) = (Phase::Activation, Vec::new());
        Engine::new(self, events).close_phase();
        self.resume(events);
    }

    /// Plays on from the start of a phase, with these dials set.
    pub fn stage_phase(
        &mut self,
        phase: Phase,
        dials: Vec<DialSetting>,
        events: &mut Events<Event>,
    ) {
        dials
            .iter()
            .for_each(|dial| self.battle[dial.ship].round.has_dial = true);
        (self.secrets.dials, self.agenda) = (dials, Vec::new());
        Engine::new(self, events).begin(phase);
        self.resume(events);
    }

    /// Opens a window of every ship's, and then waits.
    pub fn stage_window(
        &mut self,
        window: crate::dogfight::cards::Window,
        events: &mut Events<Event>,
    ) {
        self.agenda = vec![Task::Begin(Phase::Planning), Task::Everyone(window)];
        self.resume(events);
    }

    /// Places a ship again where it stands, and then waits.
    pub fn stage_placing(&mut self, ship: ShipId, events: &mut Events<Event>) {
        let pose = self.battle[ship].pose;
        self.agenda = vec![Task::Begin(Phase::Planning)];
        Engine::new(self, events).deploy(ship, pose);
        self.resume(events);
    }

    fn resume(&mut self, events: &mut Events<Event>) {
        Engine::new(self, events).settle();
        self.options.take();
    }
}
