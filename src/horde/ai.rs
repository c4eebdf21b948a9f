//! The computer's players. Each looks at the battle and gives an ordinary command.

use super::swarm::Reasons;
use super::{Command, Game, Seat, Waiting, marines, swarm};
use crate::table::Players;

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        let mut reasons = Reasons::recording();
        let command = next_command(self, &mut reasons)?;
        Some(match reasons.take().pop() {
            Some(reason) => Command::Because(command.into(), reason.into()),
            None => command,
        })
    }

    fn unexplained(&self) -> Option<Command> {
        next_command(self, &mut Reasons::muted())
    }

    fn forfeit(refused: &Command, cause: String) -> Option<Command> {
        let unit = refused.unit();
        Some(Command::Forfeit { unit, cause })
    }
}

fn next_command(game: &Game, reasons: &mut Reasons) -> Option<Command> {
    match (game.waiting(), game.setup.marines) {
        (Waiting::Step, _) => Some(Command::Step),
        (Waiting::Attacker(choice), _) => Some(swarm::command(game, choice, reasons)),
        (Waiting::Over(_), _) | (_, Seat::Person) => None,
        (_, seat) => Some(marines::command(game, seat)),
    }
}

impl Game {
    /// The tactician's next order for the Marines, or `None` when it would end the phase. Giving
    /// each in turn fills in the phase; the later ones depend on the dice of the earlier.
    pub fn suggest(&self) -> Option<Command> {
        let is_marines_call = matches!(self.waiting(), Waiting::Orders(_) | Waiting::Answer(_));
        is_marines_call
            .then(|| marines::command(self, Seat::Tactician))
            .filter(|command| *command != Command::Done)
    }
}
