//! `odds`: exact chances, from the code that resolves the attacks.

use serde_json::json;

use super::arguments::{DiceOdds, Odds};
use super::{Failure, print};
use crate::dogfight::odds::{self, Tokens};
use crate::files::records::counted;
use crate::horde::{
    self,
    army::{Catalogue, WeaponId},
};
use crate::table::{Problem, percent_to};

pub fn run(question: &Odds, json: bool) -> Result<(), Failure> {
    let catalogue = Catalogue::built_in();
    let unknown = |problem: Problem| Failure::Input(problem.to_string());
    let profile = |role, id| catalogue.find_profile(role, id).map_err(unknown);
    let (odds, noun) = match question {
        Odds::Dogfight(dice) => return dogfight(dice, json),
        Odds::Shoot {
            attacker,
            weapon,
            target,
            cover,
        } => {
            let (attacker, target) = (profile("attacker", attacker)?, profile("target", target)?);
            let weapon: WeaponId = gun(catalogue, weapon).map_err(unknown)?;
            let odds = horde::odds::shoot(catalogue, attacker, weapon, target, *cover);
            (
                odds.map_err(|cause| Failure::Input(cause.to_string()))?,
                "shot",
            )
        }
        Odds::Melee { attacker, target } => {
            let (attacker, target) = (profile("attacker", attacker)?, profile("target", target)?);
            (horde::odds::melee(catalogue, attacker, target), "blow")
        }
    };
    if json {
        return print(format_args!("{:#}\n", json!(odds)));
    }
    let steps = [
        ("Hits", odds.hit),
        ("Wounds", odds.wound),
        ("Is not saved", odds.unsaved),
        ("All three", odds.per_attack),
    ];
    let steps = steps
        .map(|(step, chance)| format!("{step:14}{:>8}\n", percent_to(chance, 2)))
        .concat();
    let attacks = counted(odds.attacks, noun);
    print(format_args!(
        "Each {noun}\n{steps}\nUnsaved wounds from {attacks}: {:.3} on average\n",
        odds.mean
    ))
}

/// A gun with several ways to fire has no odds of its own.
fn gun(catalogue: &Catalogue, id: &str) -> Result<WeaponId, Problem> {
    let ways: Vec<WeaponId> = catalogue.ways_to_use(id);
    if ways.len() < 2 {
        return catalogue.find_weapon("weapon", id);
    }
    let ids: Vec<&str> = ways.iter().map(|&way| catalogue[way].id.as_str()).collect();
    Err(Problem::error(
        "weapon",
        format!("say how it fires: {}", ids.join(" or ")),
    ))
}

fn dogfight(dice: &DiceOdds, json: bool) -> Result<(), Failure> {
    let tokens = Tokens {
        focus: dice.focus,
        lock: dice.lock,
        defender_focus: dice.defender_focus,
        defender_evade: dice.defender_evade,
    };
    let odds = odds::Odds::of_dice(dice.attack, dice.defence, tokens);
    let (mean, damage) = (odds.mean(), odds.damage());
    if json {
        return print(format_args!(
            "{:#}\n",
            json!({ "mean": mean, "mean_crits": odds.mean_crits(), "damage": damage })
        ));
    }
    let row = |(amount, chance): (usize, &f64)| {
        let or_more: f64 = damage[amount..].iter().sum();
        format!(
            "{amount:6}{:>10}{:>10}\n",
            percent_to(*chance, 2),
            percent_to(or_more, 2)
        )
    };
    let rows: String = damage.iter().enumerate().map(row).collect();
    print(format_args!(
        "Mean damage {mean:.3}\n\nDamage    Chance   Or more\n{rows}"
    ))
}
