//! The answers that a person need not be asked for: a ship's default action, and any question with
//! one sensible answer. Like a pilot, this sees only the open table.

use super::priorities::{self, offered};
use super::safety::peril;
use super::{Decision, small_choices};
use crate::dogfight::cards::dice::{Change, Cost, Stage};
use crate::dogfight::cards::{Ability, BombKind, Card, Effect, Scope, Special, Window};
use crate::dogfight::geometry::{Base, Template};
use crate::dogfight::state::{
    Action, Battle, Choice, Phase, PilotLevel, Prompt, Question, Reason, Ship, Whereabouts,
};

/// What a ship does with its action unless the player says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefaultAction {
    /// What is plainly best, if anything is. Otherwise the player is asked.
    #[default]
    Auto,
    Ask,
    Focus,
    Evade,
    /// On the enemy that it would attack, or else the nearest.
    Lock,
}

/// The answer that a ship's default gives to a question about its actions.
pub fn action(battle: &Battle, prompt: &Prompt<'_>, default: DefaultAction) -> Option<Decision> {
    let (ship, options) = (&battle[prompt.ship], prompt.options);
    if prompt.costs_stress() {
        let is_idle = default != DefaultAction::Ask && is_at_ease(battle, ship, options);
        return is_idle.then_some((Choice::Pass, Reason::NobodyNear));
    }
    let wanted = match default {
        _ if !matches!(prompt.question, Question::Action(_)) => return None,
        DefaultAction::Ask => return None,
        DefaultAction::Auto => None,
        DefaultAction::Focus => Some(Action::Focus),
        DefaultAction::Evade => Some(Action::Evade),
        DefaultAction::Lock => priorities::lock_target(battle, ship).map(Action::Lock),
    };
    let ordered = wanted.and_then(|action| offered(options, action, Reason::ByDefault));
    ordered.or_else(|| plain_action(battle, ship, options))
}

fn plain_action(battle: &Battle, ship: &Ship, options: &[Choice]) -> Option<Decision> {
    let actions = priorities::actions(options);
    if let [
        Choice::Act(only @ (Action::Focus | Action::Evade)),
        Choice::Pass,
    ] = *options
    {
        return Some((Choice::Act(only), Reason::OnlyAction));
    } else if !is_at_ease(battle, ship, options) {
        return None;
    }
    let mends = |action: &Action| match action {
        Action::Card(Card::Damage(_)) => true,
        Action::Card(card) => card
            .abilities()
            .contains(&Ability::Action(Effect::RollToMend)),
        _ => false,
    };
    match Vec::from_iter(actions.filter(mends))[..] {
        [] => offered(options, Action::Focus, Reason::NobodyNear)
            .or_else(|| offered(options, Action::Evade, Reason::NobodyNear))
            .or(Some((Choice::Pass, Reason::NobodyNear))),
        [repair] => Some((Choice::Act(repair), Reason::NobodyNear)),
        _ => None,
    }
}

/// Whether nothing hangs on a ship's action: it has no lock to take, no fight to come this round,
/// no friend in one to help, and no edge to get away from.
fn is_at_ease(battle: &Battle, ship: &Ship, options: &[Choice]) -> bool {
    let helps = |ability: &Ability| matches!(ability, Ability::Action(Effect::GrantAction { .. }));
    let matters = |action| match action {
        Action::Lock(_) => true,
        Action::Card(card) if card.abilities().iter().any(helps) => {
            let mut friends = battle.friends_of(ship);
            friends.any(|friend| may_meet_an_enemy(battle, friend))
        }
        _ => false,
    };
    !priorities::actions(options).any(matters)
        && !may_meet_an_enemy(battle, ship)
        && peril(&ship.dial(), ship.base(), ship.stress, battle.board()) == 0.0
}

/// Whether an enemy could be within range 3 when Combat opens, whatever is on its dial, if the
/// ship stays where it is or if it rolls or boosts.
fn may_meet_an_enemy(battle: &Battle, ship: &Ship) -> bool {
    let own = Vec::from_iter(with_a_step(ship, ship.base()));
    let enemies = battle.ships.iter().filter(|other| other.side != ship.side);
    let mut in_play =
        enemies.filter(|enemy| enemy.is_flying() || enemy.whereabouts == Whereabouts::Away);
    in_play.any(|enemy| {
        let (dial, is_to_move) = (enemy.dial(), !enemy.round.moved);
        let flown = dial.maneuvers().filter(|_| is_to_move);
        let ends = flown.map(|(maneuver, _)| Template::new(enemy.base(), maneuver).landing());
        let mut places = ends
            .flat_map(|end| with_a_step(enemy, end))
            .chain([enemy.base()]);
        places.any(|place| own.iter().any(|base| base.is_within(3, &place)))
    })
}

/// A base, and where the rolls and boosts on the ship's bar take it from there.
fn with_a_step(ship: &Ship, base: Base) -> impl Iterator<Item = Base> {
    let steps = ship
        .plain_moves()
        .filter_map(move |action| action.reposition(base));
    steps.map(|step| step.end).chain([base])
}

/// The one sensible answer to a question that is not about an action, if there is just one.
pub fn obvious(battle: &Battle, prompt: &Prompt<'_>) -> Option<Decision> {
    let ship = &battle[prompt.ship];
    let only = match *prompt.options {
        [only, Choice::Pass] => Some(only),
        _ => None,
    };
    let free = |choice| (choice, Reason::CostsNothing);
    match prompt.question {
        Question::Dice(stage) => dice(battle, ship, stage),
        Question::Attack => {
            // Ordnance could be kept for later.
            let is_free = |choice: &Choice| matches!(choice, Choice::Attack { arms, .. } if arms.card().is_none_or(|card| !card.is_ordnance()));
            only.filter(is_free).map(|shot| (shot, Reason::OnlyShot))
        }
        Question::Lock { .. } => only.filter(|_| ship.lock_at_stake().is_none()).map(free),
        Question::Ability { effect, .. } => match effect {
            Effect::RegainShield
            | Effect::GainFocus
            | Effect::RollToRelock
            | Effect::FlipShipCard
            | Effect::ShedLock
            | Effect::GiveFocus(_)
            | Effect::GrantLock(_)
            | Effect::GrantAction { .. }
            | Effect::FreeAction(Scope::Focus) => only.map(free),
            Effect::ExtraAttack => only.map(|shot| (shot, Reason::OnlyShot)),
            Effect::Guard | Effect::LendSkill if battle.phase == Phase::Combat => {
                let is_peace = battle.flying().all(|ship| battle.shots(ship).is_empty());
                is_peace.then_some((Choice::Pass, Reason::NobodyFires))
            }
            Effect::Drop(BombKind::Charge) if !may_meet_an_enemy(battle, ship) => {
                Some((Choice::Pass, Reason::NobodyNear))
            }
            _ => None,
        },
        Question::Order | Question::Action(_) | Question::Critical(_) | Question::Victim(_) => None,
    }
}

/// A change that costs nothing, or a token that has no other use before it is taken away.
fn dice(battle: &Battle, ship: &Ship, stage: Stage) -> Option<Decision> {
    let attack = battle.attack.as_ref()?;
    let attacker = &battle[attack.shot.attacker];
    // With another attack to come, either side may do better to hold back.
    let goes_on = attack.shot.arms.has(Special::AttacksTwice)
        || (attacker.reacts_to(Window::AfterMiss) && !attacker.round.attacks_over);
    if stage == Stage::Hinder || goes_on {
        return None;
    }
    let Some((choice, _)) = small_choices::dice(PilotLevel::Veteran, battle, stage) else {
        let is_perfect = stage == Stage::Attack
            && usize::from(attack.red.strikes()) == attack.red.faces.len()
            && !(ship.focus > 0 && ship.reacts_to(Window::FocusSpent));
        return is_perfect.then_some((Choice::Pass, Reason::CannotBeBettered));
    };
    let Choice::Modify { modifier, .. } = choice else {
        return None;
    };
    let is_to_fire = |ship: &Ship| !ship.round.fought && ship.id != attacker.id;
    let mut to_come = battle.enemies_of(ship).filter(|enemy| is_to_fire(enemy));
    // A ship that moves after its attack may come under guns that do not bear on it now.
    let is_aimed_at = to_come.any(|enemy| {
        ship.reacts_to(Window::AfterAttack)
            || battle.would_fire(enemy, &enemy.base(), ship, &ship.base())
    });
    let will_fire = is_to_fire(ship) && !battle.shots(ship).is_empty();
    match modifier.cost {
        Cost::Card(_) if modifier.change != Change::RerollAll => {
            Some((choice, Reason::CostsNothing))
        }
        Cost::Evade if !is_aimed_at => Some((choice, Reason::LastUse)),
        Cost::Focus if !is_aimed_at && !will_fire => Some((choice, Reason::LastUse)),
        _ => None,
    }
}
