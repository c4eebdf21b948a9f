//! The defender who looks ahead.

use super::stand_ins;
use crate::horde::state::{Battle, Command, Events, Game, Seat, Waiting};
use crate::table::{Dice, Players};

/// The expert's next order for the defenders, or `None` when it would end the phase. Giving
/// each in turn fills in the phase; the later ones depend on the dice of the earlier.
pub fn suggest(battle: &Battle) -> Option<Command> {
    let is_defenders_call = matches!(battle.waiting(), Waiting::Orders(_) | Waiting::Answer(_));
    is_defenders_call
        .then(|| stand_ins::command(battle, Seat::Expert))
        .filter(|command| *command != Command::Done)
}

/// Whether its next order needs a search, which takes longer than a frame.
pub fn thinks_long(battle: &Battle) -> bool {
    matches!(battle.waiting(), Waiting::Orders(_))
}

/// One guess at the rounds that the defenders will have survived in the end, from any position.
/// Guesses of the same number share their dice and waves, which owe nothing to the real ones.
pub fn prospect(battle: &Battle, number: u32) -> f32 {
    let mut game: Game = Game::imagined(battle.clone(), Dice::stream(0, "prospect", number.into()));
    (game.setup.seed, game.setup.defender) = (number.into(), Seat::Tactician);
    while let Some(command) = game.unexplained() {
        if game
            .apply_or_forfeit(&command, &mut Events::muted())
            .is_err()
        {
            break;
        }
    }
    game.tally.rounds_survived as f32
}
