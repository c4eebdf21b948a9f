//! The computer's players. Each looks at the battle and gives an ordinary command.

mod charging;
mod cunning;
mod duels;
pub mod expert;
mod jumps;
mod rehearsal;
pub mod stand_ins;
mod standing;
pub mod swarm;
pub(super) mod trials;
mod waaagh;

pub use expert::suggest;
pub use rehearsal::Rehearsal;

use crate::horde::state::{Battle, Command, Game, Seat, Setup, Swarm, Waiting};
use crate::table::Players;
use swarm::Reasons;

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        let mut reasons = Reasons::recording();
        let command = next_command(self, &self.setup, &mut reasons)?;
        Some(match reasons.take().pop() {
            Some(reason) => Command::Because(command.into(), reason.into()),
            None => command,
        })
    }

    fn unexplained(&self) -> Option<Command> {
        next_command(self, &self.setup, &mut Reasons::muted())
    }

    fn forfeit(refused: &Command, cause: String) -> Option<Command> {
        let unit = refused.unit();
        Some(Command::Forfeit { unit, cause })
    }
}

fn next_command(battle: &Battle, setup: &Setup, reasons: &mut Reasons) -> Option<Command> {
    match (battle.waiting(), setup.defender) {
        (Waiting::Step, _) => Some(Command::Step),
        (Waiting::Attacker(choice), _) if setup.attacker == Swarm::Cunning => {
            Some(cunning::command(battle, choice, reasons))
        }
        (Waiting::Attacker(choice), _) => Some(swarm::command(battle, choice, reasons)),
        (Waiting::Answer(question), Seat::Person) => standing::answer(battle, question, reasons),
        (Waiting::Over(_), _) | (_, Seat::Person) => None,
        (_, seat) => Some(stand_ins::command(battle, seat)),
    }
}
