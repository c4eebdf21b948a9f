//! The orders that officers give before anybody fires.

use super::arms;
use crate::horde::army::{Rule, Weapon, WeaponKind};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::{movement, officers, shooting};
use crate::horde::state::{Battle, Command, Directive, Model};

// Each order is weighed in lasgun shots.
/// A gun that is strong enough for monsters and armour, and what twin-linking it gains.
const BIG_GUN: (u8, f64) = (7, 5.0);
/// A gun whose victims have only their cover to trust to, and what spoiling that gains.
const PIERCING_GUN: (u8, f64) = (4, 2.0);
/// For each model that is brought back into the fight, and that is hurried into line.
const RALLIED: f64 = 3.0;
const HURRIED: f64 = 0.1;

/// The best order that any officer has left. The junior goes first, and leaves the senior his choice.
pub fn order(battle: &Battle) -> Option<Command> {
    let mut staffs: Vec<UnitId> = super::everyone(battle)
        .filter(|&unit| {
            battle[unit].rules.has(Rule::Officer) && officers::officer_of(battle, unit).is_ok()
        })
        .collect();
    staffs.sort_by_key(|&unit| battle[unit].rules.has(Rule::SeniorOfficer));
    staffs.into_iter().find_map(|officer| {
        let squads = battle.roster(Side::Defender).iter();
        let choices = squads
            .flat_map(|&unit| Directive::ALL.map(|order| (unit, order)))
            .filter(|&(unit, order)| officers::can_direct(battle, officer, unit, order).is_ok())
            .map(|(unit, order)| (unit, order, worth(battle, unit, order)));
        let (unit, order, _) = choices
            .filter(|choice| choice.2 > 0.0)
            .max_by(|a, b| a.2.total_cmp(&b.2))?;
        Some(Command::Direct {
            officer,
            unit,
            order,
        })
    })
}

fn worth(battle: &Battle, unit: UnitId, order: Directive) -> f64 {
    let size: f64 = battle[unit].models.len() as f64;
    match order {
        Directive::Rally => RALLIED * size,
        Directive::Move if movement::must_close_up(battle, unit) => HURRIED * size,
        _ if shooting::can_shoot(battle, unit).is_err() => 0.0,
        Directive::RankFire => guns_with_a_shot(battle, unit, |gun| gun.has(Rule::Massed), false),
        Directive::BringItDown => {
            BIG_GUN.1 * guns_with_a_shot(battle, unit, |gun| gun.strength >= BIG_GUN.0, true)
        }
        Directive::MyTarget => {
            let pierces = |gun: &Weapon| (1..=PIERCING_GUN.0).contains(&gun.ap);
            PIERCING_GUN.1 * guns_with_a_shot(battle, unit, pierces, false)
        }
        // Going to ground would cost it this turn's fire and the next's.
        Directive::Move | Directive::Incoming => 0.0,
    }
}

/// How many models have such a gun as their first, if either end of their line has a shot.
fn guns_with_a_shot(
    battle: &Battle,
    unit: UnitId,
    suits: impl Fn(&Weapon) -> bool,
    at_big: bool,
) -> f64 {
    let armed = battle.members(unit).filter_map(|model| {
        let mut guns = battle.weapons(model.id).map(|gun| &battle[gun]);
        let gun: &Weapon =
            guns.find(|gun| !matches!(gun.kind, WeaponKind::Grenade | WeaponKind::Melee))?;
        suits(gun).then_some((model, gun))
    });
    let armed: Vec<(&Model, &Weapon)> = armed.collect();
    let has_shot = |&(model, gun): &(&Model, &Weapon)| {
        let mut targets =
            arms::targets(battle).filter(|enemy| !at_big || arms::is_big(battle, enemy.id));
        targets.any(|enemy| {
            shooting::nearest_in_sight(battle, model, enemy.id, gun.reach(), true).is_ok()
        })
    };
    let ends = armed.first().into_iter().chain(armed.last());
    if { ends }.any(has_shot) {
        armed.len() as f64
    } else {
        0.0
    }
}
