//! The computer's players. Each looks at the battle and gives an ordinary command.

mod charging;
mod duels;
mod jumps;
mod rehearsal;
pub mod stand_ins;
mod standing;
pub mod swarm;
pub(super) mod trials;
mod waaagh;

pub use rehearsal::Rehearsal;

use crate::horde::state::{Battle, Command, Game, Seat, Waiting};
use crate::table::Players;
use swarm::Reasons;

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        let mut reasons = Reasons::recording();
        let command = next_command(self, self.setup.defender, &mut reasons)?;
        Some(match reasons.take().pop() {
            Some(reason) => Command::Because(command.into(), reason.into()),
            None => command,
        })
    }

    fn unexplained(&self) -> Option<Command> {
        next_command(self, self.setup.defender, &mut Reasons::muted())
    }

    fn forfeit(refused: &Command, cause: String) -> Option<Command> {
        let unit = refused.unit();
        Some(Command::Forfeit { unit, cause })
    }
}

fn next_command(battle: &Battle, defender: Seat, reasons: &mut Reasons) -> Option<Command> {
    match (battle.waiting(), defender) {
        (Waiting::Step, _) => Some(Command::Step),
        (Waiting::Attacker(choice), _) => Some(swarm::command(battle, choice, reasons)),
        (Waiting::Answer(question), Seat::Person) => standing::answer(battle, question, reasons),
        (Waiting::Over(_), _) | (_, Seat::Person) => None,
        (_, seat) => Some(stand_ins::command(battle, seat)),
    }
}

/// The tactician's next order for the defenders, or `None` when it would end the phase. Giving
/// each in turn fills in the phase; the later ones depend on the dice of the earlier.
pub fn suggest(battle: &Battle) -> Option<Command> {
    let is_defenders_call = matches!(battle.waiting(), Waiting::Orders(_) | Waiting::Answer(_));
    is_defenders_call
        .then(|| stand_ins::command(battle, Seat::Tactician))
        .filter(|command| *command != Command::Done)
}
