//! An order played out many times by the rules themselves, where no sum gives its odds.

use std::ops::Range;

use super::{stand_ins, swarm};
use crate::horde::rules::turn;
use crate::horde::state::{Battle, Choice, Command, Events, Game, Seat, Tally, Waiting};
use crate::table::Dice;

pub const VOLLEY_TRIALS: u32 = 1000;
/// The least chance that is told from 0 or 1.
const SLIVER: f64 = 1e-9;

/// A chance that is known to be neither 0 nor 1, however the trials or the rounding fell.
pub fn uncertain(chance: f64) -> f64 {
    chance.clamp(SLIVER, 1.0 - SLIVER)
}

/// Copies of the game, each with dice that owe nothing to its own.
pub fn trials(battle: &Battle, count: u32) -> impl Iterator<Item = Game> + use<> {
    numbered(battle, 0..count)
}

/// The same, for a series that is played a few at a time.
pub fn numbered(battle: &Battle, numbers: Range<u32>) -> impl Iterator<Item = Game> + use<> {
    let lean = Battle {
        tally: Tally::default(),
        reserves: Default::default(),
        march: Default::default(),
        moving: None,
        ..battle.clone()
    };
    numbers.map(move |number| Game::imagined(lean.clone(), Dice::stream(0, "trial", number.into())))
}

/// Works through the agenda. What the player would be asked, the tactician answers, and the script
/// answers for the attackers in a challenge.
pub fn play_out(game: &mut Game) {
    loop {
        turn::work(game, &mut Events::muted());
        if let Waiting::Attacker(choice @ Choice::Duel { .. }) = game.waiting()
            && let Command::Answer(answer) =
                swarm::command(game, choice, &mut swarm::Reasons::muted())
        {
            game.agenda.pop_front();
            game.answer = Some(answer);
            continue;
        }
        let Some(question) = game.question.take() else {
            return;
        };
        game.answer = Some(stand_ins::answer(game, Seat::Tactician, &question));
    }
}
