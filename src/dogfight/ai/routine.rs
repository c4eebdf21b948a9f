//! The answers that a person need not be asked for: a ship's default action, and any question with
//! one sensible answer. Like a pilot, this sees only the open table.

use serde::{Deserialize, Serialize};

use super::appraisal::Appraisal;
use super::priorities::{self, offered};
use super::safety::peril;
use super::{Decision, small_choices};
use crate::dogfight::cards::dice::{Change, Cost, Face, Stage};
use crate::dogfight::cards::{
    Ability, Card, Difficulty, Effect, Rolling, Span, Test, Token, Window,
};
use crate::dogfight::geometry::{Base, Template};
use crate::dogfight::rules::View;
use crate::dogfight::state::{
    Action, Arms, Battle, Choice, Deed, Phase, PilotLevel, Prompt, Question, Reason, Ship,
    Whereabouts,
};

/// What the player has said of an optional ability. Without one, it is used if it has no downside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    Always,
    Never,
    Ask,
}

/// The answer that a habit gives. `Always` uses the card as a veteran would, short of moving a ship.
pub fn by_habit(view: &View<'_>, prompt: &Prompt<'_>, habit: Habit) -> Option<Decision> {
    let Question::Ability {
        deed,
        optional: true,
        ..
    } = prompt.question
    else {
        return None;
    };
    let ways = prompt
        .options
        .iter()
        .copied()
        .filter(|choice| !matches!(choice, Choice::Pass | Choice::Later));
    let is_placed = |choice: Choice| choice.shift().is_some() || matches!(choice, Choice::Fly(_));
    let choice = match habit {
        Habit::Never => Choice::Pass,
        Habit::Always if !ways.clone().any(is_placed) => {
            super::best(ways, |&way| Appraisal::new(view).answer(&deed, way))?
        }
        Habit::Always | Habit::Ask => return None,
    };
    Some((choice, Reason::ByHabit))
}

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
    if prompt.costs_stress()
        && matches!(prompt.question.effect(), Some(Effect::FreeAction(_)))
        && options.contains(&Choice::Pass)
    {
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
        Action::Card(card) => card.effects().any(|effect| *effect == Effect::Mend),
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
    let matters = |action| match action {
        Action::Lock(_) | Action::Cloak | Action::Slam(_) | Action::Reload => true,
        Action::Card(card)
            if card.effects().any(|effect| {
                *effect == Effect::Store || *effect == Effect::Gain(Token::Shield)
            }) =>
        {
            true
        }
        Action::Coordinate(_) | Action::Card(Card::Upgrade(_)) => {
            let mut friends = battle.friends_of(ship);
            friends.any(|friend| may_meet_an_enemy(battle, friend))
        }
        _ => false,
    };
    !priorities::actions(options).any(matters)
        && !may_meet_an_enemy(battle, ship)
        && peril(ship, ship.base(), ship.stress, battle.board()) == 0.0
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
pub fn obvious(view: &View<'_>, prompt: &Prompt<'_>) -> Option<Decision> {
    let (battle, ship) = (view.battle, &view.battle[prompt.ship]);
    let mut ways = Vec::from_iter(
        prompt
            .options
            .iter()
            .copied()
            .filter(|choice| !matches!(choice, Choice::Pass | Choice::Later)),
    );
    if prompt.question == Question::Attack {
        let all = ways.clone();
        ways.retain(|&way| !is_outclassed(way, &all));
    }
    let only = ways.first().copied().filter(|_| ways.len() == 1);
    // Ordnance could be kept for later, and a friend is no obvious target.
    let is_plain_shot = |choice: &Choice| matches!(*choice, Choice::Attack { arms, target, .. } if arms.card().is_none_or(|card| !card.is_ordnance()) && battle[target].side != ship.side);
    match prompt.question {
        Question::Dice(stage) => dice(battle, prompt, stage),
        Question::Attack => only
            .filter(is_plain_shot)
            .map(|shot| (shot, Reason::OnlyShot)),
        Question::Lock { .. } => only
            .filter(|_| ship.lock_at_stake().is_none())
            .map(|lock| (lock, Reason::CostsNothing)),
        // Either kind of miss may be worth keeping, for a token or a card that mends it.
        Question::Fix(naming) => {
            let is_open = [Face::Blank, Face::Focus]
                .iter()
                .all(|&face| ways.contains(&Choice::Face(face)));
            let is_plain = naming.rolling != Rolling::Other
                && naming.face.rank() >= Face::Hit.rank()
                && !is_open;
            ways.first()
                .filter(|_| is_plain)
                .map(|&worst| (worst, Reason::ImprovesDice))
        }
        Question::Ability { deed, .. } if deed.part.sentence.is_waiver() => {
            (!may_backfire(battle, &deed)).then_some((Choice::Accept, Reason::CostsNothing))
        }
        Question::Ability { deed, optional, .. } => {
            let worth = |way: Choice| Appraisal::new(view).answer(&deed, way);
            let is_idle = || {
                optional
                    && ways.iter().all(|&way| {
                        worth(way) <= 0.0 && way.shift().is_none() && !matches!(way, Choice::Fly(_))
                    })
            };
            match only {
                Some(shot @ Choice::Attack { .. }) => (is_plain_shot(&shot)
                    && deed.terms().1.len() == 1)
                    .then_some((shot, Reason::OnlyShot)),
                Some(way) if is_harmless(battle, &deed, way) && (!optional || worth(way) > 0.0) => {
                    Some((way, Reason::CostsNothing))
                }
                _ if battle.phase == Phase::Deployment => None,
                _ if battle.phase >= Phase::Combat
                    && battle.flying().all(|ship| battle.shots(ship).is_empty()) =>
                {
                    is_idle().then_some((Choice::Pass, Reason::NobodyFires))
                }
                _ if battle.phase <= Phase::Activation
                    && !may_meet_an_enemy(battle, ship)
                    && !steers(&deed) =>
                {
                    is_idle().then_some((Choice::Pass, Reason::NobodyNear))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether an attack is a last resort, though the primary weapon bears on its target.
fn is_outclassed(way: Choice, ways: &[Choice]) -> bool {
    let is_primary = |other: &Choice| {
        matches!(
            other,
            Choice::Attack {
                arms: Arms::Primary,
                ..
            }
        ) && other.target() == way.target()
    };
    matches!(way, Choice::Attack { arms, .. } if arms.is_last_resort())
        && ways.iter().any(is_primary)
}

/// Whether some card on the table could make a player want to go without a standing ability.
fn may_backfire(battle: &Battle, deed: &Deed) -> bool {
    let ship = &battle[deed.owner];
    let tests = |ship: &Ship, window, minds: fn(&Test) -> bool| {
        ship.triggers(window)
            .any(|(_, sentence, _)| sentence.when.iter().any(minds))
    };
    let foe = battle.now().foe_of(ship.id).map(|foe| &battle[foe]);
    match (deed.part.sentence.at, foe) {
        (Some(Window::BeforeRoll), Some(foe)) => {
            foe.side == ship.side
                || tests(foe, Window::AfterRoll, |test| *test == Test::Outgunned)
                || tests(ship, Window::AfterRoll, |test| {
                    matches!(test, Test::Matching | Test::Outgunned)
                })
        }
        (Some(Window::Comparing), Some(foe)) => {
            foe.reacts_to(Window::CritCancelled)
                || battle
                    .friends_within(1, ship)
                    .any(|friend| friend.reacts_to(Window::WhenHit))
        }
        _ => {
            ship.passes(&Test::WantsStress) == Some(true)
                || tests(
                    ship,
                    Window::Moved,
                    |test| matches!(test, Test::Flew(which) if which.colours == [Difficulty::Red]),
                )
        }
    }
}

/// Whether a deed has a say in where its ship goes, which only the player can judge.
fn steers(deed: &Deed) -> bool {
    deed.part.sentence.effects().iter().any(|effect| {
        matches!(
            effect,
            Effect::FlyAs(_)
                | Effect::Treat(_)
                | Effect::Spin(_)
                | Effect::TurnAround
                | Effect::Launch
        )
    })
}

/// Whether one way of using a card has no downside: no price, no limit that is worth saving, and
/// nothing given up, moved or put at risk.
fn is_harmless(battle: &Battle, deed: &Deed, way: Choice) -> bool {
    let sentence = deed.part.sentence;
    let is_kind = |effect: &&Effect| match effect {
        Effect::Gain(token) => {
            matches!(token, Token::Focus | Token::Evade | Token::Shield)
                || sentence
                    .then
                    .iter()
                    .all(|outer| matches!(outer, Effect::To(..) | Effect::Pick(..)))
        }
        Effect::Lose(token) | Effect::LoseAll(token) => {
            *token == Token::Stress
                || sentence
                    .then
                    .iter()
                    .all(|outer| matches!(outer, Effect::To(..)))
        }
        Effect::Lock(_) => battle[deed.subject]
            .lock_at_stake()
            .is_none_or(|held| way == Choice::Ship(held) || deed.lead().is_none()),
        Effect::FreeAction(_) => matches!(
            way,
            Choice::Act(Action::Focus | Action::Evade) | Choice::Ship(_) | Choice::Accept
        ),
        Effect::Lasting(_, ability) => {
            matches!(**ability, Ability::Rule(_)) && sentence.once.is_none()
        }
        Effect::To(..)
        | Effect::Pick(..)
        | Effect::When(..)
        | Effect::Times(..)
        | Effect::Roll(..)
        | Effect::Maybe(_)
        | Effect::Repair
        | Effect::ShedLock
        | Effect::Peek
        | Effect::Postpone
        | Effect::AddMatching
        | Effect::RerollMisses
        | Effect::RollMore => true,
        _ => false,
    };
    let is_wasted_anyway =
        sentence.at == Some(Window::CombatEnds) || sentence.at == Some(Window::EndPhase);
    let is_free = |price: &Effect| {
        is_wasted_anyway
            && matches!(price, Effect::Spend(token) | Effect::Lose(token) if Token::FLEETING.contains(token))
    };
    let effects = Vec::from_iter(
        sentence
            .effects()
            .into_iter()
            .filter(|effect| !sentence.pay.contains(effect)),
    );
    sentence.once != Some(Span::Game)
        && sentence.pay.iter().all(is_free)
        && effects
            .iter()
            .all(|effect| is_kind(effect) || **effect == Effect::Store)
}

/// A change that costs nothing, or a token that has no other use before it is taken away.
fn dice(battle: &Battle, prompt: &Prompt<'_>, stage: Stage) -> Option<Decision> {
    let (attack, ship) = (battle.attack.as_ref()?, &battle[prompt.ship]);
    let attacker = &battle[attack.shot.attacker];
    // With another attack to come, either side may do better to hold back.
    let follows_up = attacker
        .triggers(Window::AfterAttack)
        .any(|(_, sentence, _)| sentence.is_attack());
    let goes_on = attack.shot.arms.attacks_twice() || (follows_up && !attacker.round.attacks_over);
    let Some((choice, _)) = small_choices::dice(PilotLevel::Veteran, battle, stage) else {
        // A change to no dice is made for what it sets off, and so is one that gives a die up.
        let has_other_ends = |choice: &Choice| matches!(choice, Choice::Modify { modifier, dice } if matches!(modifier.change, Change::Nothing | Change::Remove(_)) || (modifier.cost == Cost::Lock && dice.is_empty()));
        let is_perfect = stage == Stage::Attack
            && usize::from(attack.red.strikes()) == attack.red.faces.len()
            && prompt.options.contains(&Choice::Pass)
            && !prompt.options.iter().any(has_other_ends)
            && !(ship.focus > 0 && ship.reacts_to(Window::Spent(Token::Focus)));
        return is_perfect.then_some((Choice::Pass, Reason::CannotBeBettered));
    };
    let Choice::Modify { modifier, .. } = choice else {
        return None;
    };
    let mut to_come = battle
        .enemies_of(ship)
        .filter(|enemy| battle.is_to_fire(enemy));
    // A ship that moves after its attack may come under guns that do not bear on it now.
    let is_aimed_at = to_come.any(|enemy| {
        ship.reacts_to(Window::AfterAttack)
            || battle.would_fire(enemy, &enemy.base(), ship, &ship.base())
    });
    let will_fire = battle.is_to_fire(ship) && !battle.shots(ship).is_empty();
    match modifier.cost {
        Cost::Card(card)
            if modifier.change != Change::RerollAll
                && card.sentences().iter().all(|sentence| {
                    sentence.stage.is_none()
                        || sentence.then.is_empty()
                        || matches!(modifier.change, Change::Add(_))
                }) =>
        {
            Some((choice, Reason::CostsNothing))
        }
        _ if goes_on => None,
        Cost::Evade if !is_aimed_at => Some((choice, Reason::LastUse)),
        Cost::Focus if !is_aimed_at && !will_fire => Some((choice, Reason::LastUse)),
        _ => None,
    }
}
