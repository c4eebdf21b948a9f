//! How the veteran and the ace pick a target and a weapon.

use super::appraisal::Appraisal;
use super::{Decision, best};
use crate::dogfight::cards::{Ability, Card, Part, Rule, Test, Window};
use crate::dogfight::geometry::{Base, FiringArc, band};
use crate::dogfight::rules::View;
use crate::dogfight::state::{
    Arms, Choice, Deed, Errand, Job, Motive, Occasion, Prompt, Reason, Ship, Shot,
};

/// The share of a ship's worth that is lost only with its last hull point.
pub const KILL_SHARE: f32 = 0.5;
/// What a weapon's own effect on a hit is worth, as a share of the damage that comes with it.
const SIDE_EFFECT: f32 = 0.4;
/// How many times its worth a ship counts for, to one that has orders to hunt it.
const ORDERED: f32 = 3.0;
/// No ship counts for less, though it cost nothing.
const LEAST_WORTH: u32 = 12;

/// The distance at which a ship's primary weapon or a turret of its own would bear on a base.
pub fn reach(ship: &Ship, from: &Base, target: &Base) -> Option<f32> {
    let turrets = ship
        .abilities()
        .iter()
        .filter_map(|&(card, ability)| match (card, ability) {
            (Card::Upgrade(card), Ability::Weapon(weapon)) if !weapon.discards => {
                Some(Arms::Secondary(card))
            }
            _ => None,
        });
    let by_turret = |arms: Arms| {
        let (near, far) = ship.range_of(arms);
        let is_turret =
            ship.arcs_of(arms)[..] == [FiringArc::AllRound] && !ship.has(Rule::OnlyInArc);
        is_turret
            .then(|| from.gap(target))
            .filter(|&gap| (near..=far).contains(&band(gap)))
    };
    let primary = ship
        .reach(from, target)
        .filter(|_| !ship.has(Rule::NoPrimary));
    primary.or_else(|| turrets.filter_map(by_turret).next())
}

/// How many times its mean damage a weapon is worth.
pub fn damage_weight(shot: &Shot) -> f32 {
    let sentences = shot
        .arms
        .card()
        .into_iter()
        .flat_map(|card| card.get().abilities.iter().filter_map(Ability::sentence));
    1.0 + SIDE_EFFECT
        * f32::from(
            sentences
                .into_iter()
                .any(|sentence| sentence.at == Some(Window::Struck)),
        )
}

pub fn points(ship: &Ship) -> f32 {
    ship.cost.max(LEAST_WORTH) as f32 + f32::from(ship.round.stake)
}

/// How much more than its points a target matters to this attacker.
pub fn zeal(attacker: &Ship, target: &Ship) -> f32 {
    let orders = Errand {
        job: Job::Hunt(target.id),
        motive: Motive::Orders,
    };
    if attacker.round.errand == Some(orders) {
        ORDERED
    } else {
        1.0
    }
}

/// The points that one damage to a ship is worth, short of destroying it.
pub fn damage_worth(ship: &Ship) -> f32 {
    let share = (1.0 - KILL_SHARE) / f32::from(ship.full_health())
        + KILL_SHARE / f32::from(ship.health().max(1));
    points(ship) * share
}

/// The points that a kill is worth beyond its damage. A wreck that has yet to be removed has none.
pub fn kill_worth(ship: &Ship) -> f32 {
    0.25 * points(ship) * f32::from(ship.hull() > 0)
}

pub fn attack(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let battle = view.battle;
    let mut shots = battle.offered_shots(prompt);
    shots.retain(|shot| battle[shot.defender].side != view.side);
    let is_only = shots.len() == 1;
    let shot = best(shots, |shot| {
        if is_only {
            0.0
        } else {
            worth(view, shot) * zeal(&battle[shot.attacker], &battle[shot.defender])
        }
    })?;
    // An extra attack may have its price.
    let price = |deed: &Deed| Appraisal::new(view).effects(deed, &deed.terms().1[1..]);
    let is_dear = prompt
        .question
        .deed()
        .map(price)
        .is_some_and(|price| price < 0.0 && worth(view, &shot) < -price);
    Some(if is_dear && prompt.options.contains(&Choice::Pass) {
        (Choice::Pass, Reason::NotWorthIt)
    } else {
        let call: Option<Reason> =
            battle.call_to_attack(&battle[shot.attacker], &battle[shot.defender]);
        (shot.choice(), call.unwrap_or(Reason::BestOdds))
    })
}

fn worth(view: &View<'_>, shot: &Shot) -> f32 {
    let battle = view.battle;
    let (attacker, target) = (&battle[shot.attacker], &battle[shot.defender]);
    if target.hull() == 0 {
        return 0.0;
    }
    let forecast = battle.work_out(shot, view.against_chart);
    let damage = (forecast.mean() + forecast.crits / 4.0) as f32;
    // A kill also spares the shot of a ship that has yet to fire.
    let silences = !target.round.fought && target.skill() < attacker.skill();
    let kill = forecast.kill as f32 * if silences { 1.6 } else { 1.0 };
    let appraisal = Appraisal {
        view,
        now: battle.now().with_shot(shot),
    };
    let on_a_hit = attacker
        .triggers(Window::Struck)
        .filter(|(card, sentence, _)| {
            sentence.when.contains(&Test::ThisCard) && card.upgrade() == shot.arms.card()
        });
    let side_effects = on_a_hit.map(|(card, sentence, _)| {
        let deed = Deed::new(
            Part::whole(card, sentence),
            attacker.id,
            Occasion::of(attacker.id).with(target.id),
        );
        appraisal.effects(&deed, &sentence.then)
    });
    damage.min(target.health().into()) * damage_worth(target)
        + kill * kill_worth(target)
        + forecast.hit as f32 * side_effects.sum::<f32>()
}
