//! The dice for difficult terrain and for running.

use crate::horde::catalogue::{Rule, RuleSet};
use crate::horde::rolls::{highest, tell_roll};
use crate::horde::{Events, Game, Goal, Purpose, Shooting, UnitId};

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

impl Game {
    /// Rolls a unit's move through difficult terrain, unless it has already.
    pub(in crate::horde) fn roll_terrain(&mut self, unit: UnitId, events: &mut Events) -> f32 {
        if self[unit].turn.terrain_roll.is_none() {
            let roll = self.roll_difficult(unit, self[unit].rules, events);
            self.unit_mut(unit).turn.terrain_roll = Some(roll);
        }
        self.move_allowance(unit)
    }

    /// The same roll for any models with these rules, such as a unit that has yet to enter.
    pub(in crate::horde) fn roll_difficult(
        &mut self,
        unit: UnitId,
        rules: RuleSet,
        events: &mut Events,
    ) -> u8 {
        let dice = 2 + usize::from(rules.has(Rule::MoveThroughCover));
        self.roll_for(Purpose::Terrain, unit, dice, highest, events)
    }

    /// From then on it can neither shoot nor charge.
    pub(in crate::horde) fn roll_run(&mut self, unit: UnitId, events: &mut Events) {
        let mut dice = self.handful(if self.all_have(unit, Rule::BoundingLeap) {
            3
        } else {
            1
        });
        tell_roll(
            events,
            Purpose::Run,
            unit,
            &dice,
            Goal::Gives(highest(&dice)),
            None,
        );
        let again = if self.all_have(unit, Rule::Fleet) {
            fleet_run(&dice)
        } else {
            0
        };
        let roll = self.roll_fleet(Purpose::Run, unit, &mut dice, again, highest, events);
        self.unit_mut(unit).turn.shooting = Shooting::Running(roll);
    }
}
