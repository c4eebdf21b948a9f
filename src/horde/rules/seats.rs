//! Whose decision the game waits for, so that one set of controls serves either side.

use crate::horde::ids::Side;
use crate::horde::state::{Battle, Choice, Game, Phase, Seat, Swarm, Waiting};

impl Battle {
    /// As `waiting`, but a phase's orders are `Orders` whichever side gives them.
    pub fn wanted(&self) -> Waiting<'_> {
        match self.waiting() {
            Waiting::Attacker(Choice::Orders) => Waiting::Orders(self.phase),
            waiting => waiting,
        }
    }

    /// The side whose units may be moved now. A free move may fall in the enemy's turn.
    pub fn commander(&self) -> Side {
        self.unit_being_moved()
            .map_or(self.side, |unit| self[unit].side)
    }

    pub fn is_wave_due(&self) -> bool {
        (self.side, self.phase) == (Side::Attacker, Phase::Movement)
            && self.reserves.called < self.round
    }
}

impl Game {
    pub fn is_persons(&self, side: Side) -> bool {
        match side {
            Side::Defender => self.setup.defender == Seat::Person,
            Side::Attacker => self.setup.attacker == Swarm::Person,
        }
    }

    /// Whether the decision that is due is a person's. In the attackers' seat they leave to the
    /// script the wave, where newcomers stand, and a phase whose order of march has been given.
    pub fn waits_for_person(&self) -> bool {
        let is_theirs = |choice: Choice| match choice {
            Choice::Orders => !self.is_marshalled && !self.is_wave_due(),
            Choice::Form(unit) => self[unit].side == Side::Attacker,
            Choice::Dominion(_) | Choice::Duel { .. } | Choice::Stand { .. } => true,
            Choice::Arrival(_) | Choice::Brood { .. } | Choice::FreeMove { .. } => false,
        };
        match self.waiting() {
            Waiting::Step | Waiting::Over(_) => false,
            Waiting::Attacker(choice) => self.is_persons(Side::Attacker) && is_theirs(choice),
            Waiting::Answer(_) | Waiting::Pick => self.is_persons(Side::Defender),
            Waiting::Orders(_) | Waiting::FreeMove { .. } => self.is_persons(self.commander()),
        }
    }
}
