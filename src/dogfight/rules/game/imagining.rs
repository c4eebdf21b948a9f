//! Copies of a game that keep none of what was hidden from a player, to judge their choices by.

use super::agenda::Task;
use super::{Command, Game};
use crate::dogfight::state::{BySide, Seat, Side};
use crate::table::Dice;

impl Game {
    /// The same moment with other dice and other pilots.
    pub fn imagined(&self, seed: u64, seats: BySide<Seat>) -> Self {
        let mut game: Self = self.clone();
        (game.setup.seed, game.setup.seats) = (seed, seats);
        game.secrets.dice = Dice::new(seed);
        game
    }

    /// Turns a side's facedown dials, but for any that a card has shown, to what `plan` sets. It is
    /// given the game with every ship back where it stood in the Planning phase.
    pub fn redial(&mut self, side: Side, plan: impl FnOnce(&Self) -> Option<Command>) {
        if !(self.secrets.dials.iter()).any(|dial| self.battle[dial.ship].side == side) {
            return;
        }
        let mut planning: Self = self.clone();
        planning.agenda = vec![Task::Plan(side)];
        planning.secrets.dials.clear();
        for ship in &mut planning.battle.ships {
            ship.pose = ship.round.started_at.take().unwrap_or(ship.pose);
            ship.sit_out();
        }
        let Some(Command::SetDials(fresh)) = plan(&planning) else {
            return;
        };
        for dial in &mut self.secrets.dials {
            let is_hidden: bool = self.battle[dial.ship].round.known_dial.is_none();
            if let Some(new) = fresh.iter().find(|new| is_hidden && new.ship == dial.ship) {
                *dial = *new;
            }
        }
    }
}
