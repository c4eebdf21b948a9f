//! Choosing a unit's target and weapons.

use crate::horde::{Command, Game, Side, Volley};

/// The next unit's shooting.
pub fn order(game: &Game) -> Option<Command> {
    let unit = *game
        .roster(Side::Marines)
        .iter()
        .find(|&&unit| game.can_shoot(unit).is_ok())?;
    let volleys = game
        .roster(Side::Tyranids)
        .iter()
        .map(|&target| Volley::new(unit, target));
    let best = crate::horde::formation::shortest(
        volleys.filter(|volley| game.check_volley(volley).is_ok()),
        |volley| game.distance(unit, volley.target),
    );
    Some(best.map_or(Command::Pass { unit }, Command::Shoot))
}
