//! The computer's players. Each looks at the battle and gives an ordinary command.

mod charging;
mod cunning;
mod duels;
pub mod expert;
mod jumps;
mod mission;
mod rehearsal;
pub mod stand_ins;
mod standing;
pub mod swarm;
pub(super) mod trials;
mod waaagh;

pub use expert::suggest;
pub use rehearsal::Rehearsal;

use crate::horde::ids::Side;
use crate::horde::rules::arrivals;
use crate::horde::state::{Battle, Choice, Command, Game, Reason, Seat, Swarm, Waiting};
use crate::table::Players;
use swarm::Reasons;

impl Players for Game {
    fn automatic(&self) -> Option<Command> {
        let mut reasons = Reasons::recording();
        let command = next_command(self, &mut reasons)?;
        Some(match reasons.take().pop() {
            Some(mut reason) => {
                if let Reason::Order { unit, why, .. } = &mut reason {
                    why.extend(swarm::orders::sentence(self, *unit));
                }
                Command::Because(command.into(), reason.into())
            }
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

impl Game {
    /// Whether the computer's next command may take longer than a frame to work out.
    pub fn needs_thought(&self) -> bool {
        self.setup.defender == Seat::Expert && expert::thinks_long(self)
    }

    /// A copy whose players answer at once, for a rough idea of what is to come.
    pub fn hasty(&self) -> Self {
        let mut game: Self = self.clone();
        if game.setup.defender == Seat::Expert {
            game.setup.defender = Seat::Tactician;
        }

        game
    }
}

fn next_command(game: &Game, reasons: &mut Reasons) -> Option<Command> {
    let battle: &Battle = game;
    match battle.waiting() {
        Waiting::Step => Some(Command::Step),
        Waiting::Over(_) => None,
        Waiting::Answer(question) if game.waits_for_person() => {
            standing::answer(battle, question, reasons)
        }
        _ if game.waits_for_person() => None,
        // The births are theirs to call, which they may do after the wave.
        Waiting::Attacker(Choice::Orders)
            if game.is_persons(Side::Attacker) && battle.is_wave_due() =>
        {
            Some(Command::CallWave)
        }
        Waiting::Attacker(choice) if game.setup.attacker == Swarm::Cunning => {
            Some(cunning::command(battle, choice, reasons))
        }
        Waiting::Attacker(choice) => Some(swarm::command(battle, choice, reasons)),
        Waiting::Pick => Some(mission::pick(battle, game.setup.defender)),
        // Only in a copy of a game in which a person has the attackers.
        Waiting::FreeMove { unit, .. } if battle[unit].side == Side::Attacker => {
            Some(Command::Done)
        }
        _ => Some(stand_ins::command(battle, game.setup.defender)),
    }
}

/// The next command of a person who leaves the rest of the attackers' phase to the script. The
/// last is its order of march, after which it goes on by itself.
pub fn hand_over(battle: &Battle) -> Command {
    let mut units = battle.roster(Side::Attacker).iter().copied();
    let mother = units
        .find(|&unit| arrivals::can_give_birth(battle, unit).is_ok() && !battle[unit].turn.passed);
    if let Some(unit) = mother {
        return Command::GiveBirth { unit };
    }
    match swarm::command(battle, Choice::Orders, &mut Reasons::muted()) {
        march @ Command::Marshal(_) => march
            .because("The script finishes the phase for the units that have no orders yet.".into()),
        command => command,
    }
}
