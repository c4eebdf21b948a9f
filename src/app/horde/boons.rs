//! What a mission's supply buys, in words.

use crate::horde::Game;
use crate::horde::rules::mission::{BARRAGE_HITS, BARRAGE_RADIUS, SHELL, listed};
use crate::mission::{Boon, is_same_name};

pub fn words(game: &Game, boon: &Boon) -> String {
    match boon {
        Boon::Squad(name) => {
            let units = game.level().mission_units().iter().zip(&game.level().cast);
            let sent = units.filter(|(unit, _)| is_same_name(&unit.name, name));
            let sent: Vec<String> = sent.map(|(_, it)| listed(game.level(), &it.models)).collect();
            format!("Reinforcements, at once: {}.", sent.join(", "))
        }
        Boon::Barricade => "A low wall where you choose, facing away from your nearest squad. It gives cover, and slows whoever crosses it.".into(),
        Boon::Barrage => format!(
            "Shells where you choose, at once. Each enemy within {BARRAGE_RADIUS}\" that is not in a fight is hit on a {BARRAGE_HITS}+, at Strength {}.",
            SHELL.strength
        ),
    }
}
