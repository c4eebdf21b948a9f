//! The dice for difficult terrain and for running.

use crate::horde::army::{Purpose, Rule, RuleSet};
use crate::horde::ids::UnitId;
use crate::horde::rules::conditions;
use crate::horde::rules::rolls::{self, highest, tell_roll};
use crate::horde::state::{Events, Game, Goal, Shooting};

/// With Fleet, a lone run die is rolled again at this or less, and three dice at one more.
const POOR_RUN: u8 = 3;

/// Which of its run dice a Fleet unit rolls again, as bits.
fn fleet_run(dice: &[u8]) -> u8 {
    let best = highest(dice);
    let all = (1 << dice.len()) - 1;
    if best <= POOR_RUN + u8::from(dice.len() > 1) {
        return all;
    }
    let kept = dice.iter().position(|&die| die == best).unwrap_or(0);
    if best == 6 { 0 } else { all & !(1 << kept) }
}

/// Rolls a unit's move through difficult terrain, unless it has already.
pub fn roll_terrain(game: &mut Game, unit: UnitId, events: &mut Events) -> f32 {
    if game[unit].turn.terrain_roll.is_none() {
        let roll = roll_difficult(game, unit, game[unit].rules, events);
        game.unit_mut(unit).turn.terrain_roll = Some(roll);
    }
    super::move_allowance(game, unit)
}

/// The same roll for any models with these rules, such as a unit that has yet to enter.
pub fn roll_difficult(game: &mut Game, unit: UnitId, rules: RuleSet, events: &mut Events) -> u8 {
    if rules.has_any(&[Rule::Bike, Rule::Beast, Rule::Phasing]) && !game.has_unit(unit) {
        return super::MOVE as u8;
    }
    rolls::roll_for(
        game,
        Purpose::Terrain,
        unit,
        terrain_dice(rules),
        highest,
        events,
    )
}

fn terrain_dice(rules: RuleSet) -> usize {
    2 + usize::from(rules.has(Rule::MoveThroughCover))
}

/// The chance that the roll gives this many inches or more, from 1 to 6.
pub fn chance_through_terrain(rules: RuleSet, inches: u8) -> f64 {
    1.0 - (f64::from(inches - 1) / 6.0).powi(terrain_dice(rules) as i32)
}

/// From then on it can neither shoot nor charge.
pub fn roll_run(game: &mut Game, unit: UnitId, events: &mut Events) {
    if let Some(inches) = super::boost(game, unit) {
        game.unit_mut(unit).turn.shooting = Shooting::Running(inches);
        return;
    }
    let is_quick: bool =
        game.all_have(unit, Rule::BoundingLeap) || game[unit].turn.granted.has(Rule::BoundingLeap);
    let mut dice = rolls::handful(game, if is_quick { 3 } else { 1 });
    tell_roll(
        events,
        Purpose::Run,
        unit,
        &dice,
        Goal::Gives(highest(&dice)),
        None,
    );
    let again = if conditions::is_fleet(game, unit) {
        fleet_run(&dice)
    } else {
        0
    };
    let roll = rolls::roll_again(
        game,
        Rule::Fleet,
        Purpose::Run,
        unit,
        &mut dice,
        again,
        highest,
        events,
    );
    game.unit_mut(unit).turn.shooting = Shooting::Running(roll);
}
