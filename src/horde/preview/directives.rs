//! The orders that the officers would give, unless the player says otherwise.

use std::collections::BTreeSet;

use crate::horde::ai::stand_ins::fire;
use crate::horde::army::Rule;
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::officers;
use crate::horde::state::{Battle, Command, Directive, Refusal, Volley};

/// The orders that better a volley.
const FIRE_ORDERS: [Directive; 3] = [
    Directive::RankFire,
    Directive::BringItDown,
    Directive::MyTarget,
];

/// A gain of fewer points than this is only rounding.
const LEAST_GAIN: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Direction {
    /// The officer's unit.
    pub officer: UnitId,
    pub unit: UnitId,
    pub order: Directive,
}

impl Direction {
    /// From the most junior officer who can give it, or else why none can.
    pub fn find(battle: &Battle, unit: UnitId, order: Directive) -> Result<Self, Refusal> {
        let mut staff: Vec<UnitId> = officers_on_call(battle);
        staff.sort_by_key(|&officer| battle[officer].rules.has(Rule::SeniorOfficer));
        let mut refusal: Refusal = Refusal::OrdersFirst;
        for officer in staff {
            match officers::can_direct(battle, officer, unit, order) {
                Ok(_) => {
                    return Ok(Self {
                        officer,
                        unit,
                        order,
                    });
                }
                Err(reason) => refusal = reason,
            }
        }
        Err(refusal)
    }

    pub fn command(self) -> Command {
        let Self {
            officer,
            unit,
            order,
        } = self;
        Command::Direct {
            officer,
            unit,
            order,
        }
    }

    pub fn is_legal(self, battle: &Battle) -> bool {
        officers::can_direct(battle, self.officer, self.unit, self.order).is_ok()
    }
}

/// The defending units whose officer may still give an order.
pub fn officers_on_call(battle: &Battle) -> Vec<UnitId> {
    let mut staff: Vec<UnitId> = super::force(battle, Side::Defender);
    staff.retain(|&unit| officers::officer_of(battle, unit).is_ok());
    staff
}

/// Rallying comes first, and then whatever adds the most points to these volleys.
pub fn directions(
    battle: &Battle,
    volleys: &[Volley],
    left_out: &BTreeSet<UnitId>,
) -> Vec<Direction> {
    if officers_on_call(battle).is_empty() {
        return Vec::new();
    }
    let mut trial: Battle = battle.clone();
    let rallies = battle.roster(Side::Defender).iter();
    let mut wanted: Vec<(f64, UnitId, Directive)> = rallies
        .map(|&unit| (f64::MAX, unit, Directive::Rally))
        .collect();
    for volley in volleys {
        for (order, rule) in FIRE_ORDERS
            .into_iter()
            .filter_map(|order| Some((order, order.gift()?)))
        {
            if Direction::find(battle, volley.unit, order).is_ok() {
                trial.unit_mut(volley.unit).turn.granted.add(rule);
                let wounds: f64 =
                    fire::mean_wounds(&trial, volley) - fire::mean_wounds(battle, volley);
                trial.unit_mut(volley.unit).turn = battle[volley.unit].turn;
                wanted.push((
                    wounds * fire::points_per_wound(battle, volley.target),
                    volley.unit,
                    order,
                ));
            }
        }
    }
    wanted.retain(|(gain, unit, _)| *gain > LEAST_GAIN && !left_out.contains(unit));
    wanted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let give = |(_, unit, order): (f64, UnitId, Directive)| {
        let direction: Direction = Direction::find(&trial, unit, order).ok()?;
        trial.unit_mut(direction.officer).turn.used.orders += 1;
        trial.unit_mut(unit).turn.used.ordered = true;
        Some(direction)
    };
    wanted.into_iter().filter_map(give).collect()
}
