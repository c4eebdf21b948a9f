//! Advice for the player, from the ace's own search. It sees no more than the player does.
//!
//! The odds of an attack are `Game::forecast`, and the ace's own dials are `Game::advice`.

use super::ace;
use crate::dogfight::geometry::{Base, Maneuver};
use crate::dogfight::rules::{DialSetting, View, why};
use crate::dogfight::state::{Battle, ShipId};
use crate::table::Dice;

/// A place where an enemy may end its move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    pub ship: ShipId,
    pub maneuver: Maneuver,
    pub end: Base,
    /// The chances of one ship's threats add up to 1.
    pub chance: f32,
}

/// The threats of every enemy that has yet to move this round.
pub fn threats(view: &View<'_>) -> Vec<Threat> {
    ace::threats(view, &mut Dice::new(view.battle.round.into()))
}

/// The chance that some enemy's threat `holds`. Threats leave out bumps, rolls and boosts, so it
/// is never quite 0 or 1.
pub fn chance_of_any(threats: &[Threat], holds: impl Fn(&Threat) -> bool) -> f64 {
    const DOUBT: f64 = 1e-6;
    let never = |own: &[Threat]| -> f64 {
        let others = own.iter().filter(|threat| !holds(threat));
        others.map(|threat| f64::from(threat.chance)).sum()
    };
    let none: f64 = threats
        .chunk_by(|a, b| a.ship == b.ship)
        .map(never)
        .product();
    (1.0 - none).clamp(DOUBT, 1.0 - DOUBT)
}

/// A line for each of the player's dials, set beside the dials that the ace would have set.
pub fn review(
    battle: &Battle,
    flown: &[DialSetting],
    advised: &[DialSetting],
) -> Vec<(ShipId, String)> {
    let line = |advice: &DialSetting| {
        let own = flown.iter().find(|dial| dial.ship == advice.ship)?.maneuver;
        let (name, maneuver) = (battle[advice.ship].name(), advice.maneuver);
        let verdict = if own == maneuver {
            format!("{name}: the ace would have flown the same {maneuver}.")
        } else {
            format!("{name}: you flew a {own}; the ace would have flown a {maneuver}.")
        };
        let why = advice
            .thought
            .map(|thought| format!(" {}", why::thought(battle, &thought)));
        Some((advice.ship, verdict + &why.unwrap_or_default()))
    };
    advised.iter().filter_map(line).collect()
}
