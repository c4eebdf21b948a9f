//! The wording of a prompt and its options.

use super::{counted, faces};
use crate::dogfight::cards::dice::{Change, Cost, Modifier, Picked, Stage};
use crate::dogfight::cards::{Card, Effect, Scope};
use crate::dogfight::geometry::{Bearing, Hand};
use crate::dogfight::state::{Action, Battle, Choice, Incoming, Phase, Prompt, Question};

/// A button's text, and a sentence about it, which may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub text: String,
    pub detail: String,
}

impl Label {
    fn new(text: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            detail: detail.into(),
        }
    }
}

pub fn question(battle: &Battle, prompt: &Prompt<'_>) -> Label {
    let ship = &battle[prompt.ship];
    let ask = |text: &str| format!("{}: {text}", ship.name());
    match prompt.question {
        Question::Order if battle.phase == Phase::Combat => {
            Label::new("Which ship attacks first?", "")
        }
        Question::Order => Label::new("Which ship moves first?", ""),
        Question::Action(_) if ship.has_acted() => Label::new(ask("choose another action"), ""),
        Question::Action(_) => Label::new(ask("choose an action"), ""),
        Question::Lock { besides: None } => {
            let old = ship
                .lock_at_stake()
                .map(|old| format!(", in place of the one on {}", battle[old].name()));
            Label::new(
                ask(&format!("take a target lock{}?", old.unwrap_or_default())),
                "",
            )
        }
        Question::Lock { .. } => Label::new(ask("lock a second ship?"), ""),
        Question::Attack => Label::new(ask("choose an attack"), ""),
        Question::Dice(Stage::Hinder) => Label::new(ask("force a reroll?"), ""),
        Question::Dice(Stage::Attack) => Label::new(ask("change the attack dice?"), ""),
        Question::Dice(Stage::Defend) => Label::new(ask("change the defence dice?"), ""),
        Question::Critical(_) => Label::new(ask("pick the damage card to deal"), ""),
        Question::Victim(_) => Label::new(
            ask("which ship sets off the mine?"),
            "The mine lies under several ships. Only the one that you pick rolls for damage.",
        ),
        Question::Ability {
            card,
            effect,
            optional,
        } => {
            let name = card.name();
            let text = match (effect, ship.incoming) {
                (Effect::ShrugOff, Some(Incoming::Faceup(damage))) => {
                    format!("use {name} against {}?", damage.name)
                }
                (Effect::ShrugOff, _) => format!("use {name} against a facedown card?"),
                (Effect::SwitchBank, _) if let Some(bank) = ship.round.revealed => {
                    format!("switch the {bank} on the dial?")
                }
                (Effect::ShedLock, _) => "shake off whose lock?".into(),
                (Effect::DiscardWeapon, _) => "discard which weapon?".into(),
                (Effect::FreeAction(Scope::Roll), _) => "choose a barrel roll".into(),
                _ if matches!(card, Card::Pilot(_)) => "use the pilot's ability?".into(),
                _ if optional => format!("use {name}?"),
                _ => format!("choose how to use {name}"),
            };
            Label::new(ask(&text), card.text())
        }
    }
}

pub fn label(battle: &Battle, prompt: &Prompt<'_>, choice: Choice) -> Label {
    match (choice, prompt.question) {
        (Choice::Pass, Question::Action(_)) => Label::new("No action", ""),
        (Choice::Pass, Question::Attack) => Label::new("Hold fire", ""),
        (Choice::Pass, Question::Dice(_)) => Label::new("Keep these dice", ""),
        (Choice::Pass, _) => Label::new("No", ""),
        (Choice::Accept, Question::Ability { card, .. }) => {
            Label::new(format!("Use {}", card.name()), "")
        }
        (Choice::Accept, _) => Label::new("Yes", ""),
        (Choice::Ship(ship), Question::Victim(_)) => {
            let ship = &battle[ship];
            let is_own = ship.side == battle[prompt.ship].side;
            let whose = if is_own { "A friend" } else { "An enemy" };
            let shields = counted(ship.shields, "shield", "shields");
            Label::new(
                ship.name(),
                format!("{whose}, with {} hull and {shields}.", ship.hull()),
            )
        }
        (Choice::Ship(ship), _) => Label::new(battle[ship].name(), ""),
        (Choice::Card(card), _) => Label::new(card.name(), card.text()),
        (Choice::Fly(maneuver), _) => Label::new(format!("Fly a {maneuver}"), ""),
        (Choice::Act(action), _) => {
            let mut label = action_label(battle, action);
            if let (Action::Lock(_), Some(old)) = (action, battle[prompt.ship].lock_at_stake()) {
                label.detail = format!("It replaces the lock on {}.", battle[old].name());
            }
            label
        }
        (Choice::Attack { target, arms }, _) => {
            let shots = battle.shots(&battle[prompt.ship]);
            let detail = shots
                .iter()
                .find(|shot| shot.choice() == choice)
                .map(|shot| {
                    let cover = if shot.obstructed { ", obstructed" } else { "" };
                    let dice = counted(shot.attack_dice, "die", "dice");
                    format!(
                        "Range {}{cover}: {dice} against {}.",
                        shot.range, shot.defence_dice
                    )
                });
            let paid = if arms.cost() == Some(Cost::Focus) {
                ", for a focus"
            } else {
                ""
            };
            let weapon = arms.card().map_or("Fire", |_| arms.name());
            Label::new(
                format!("{weapon} at {}{paid}", battle[target].name()),
                detail.unwrap_or_default(),
            )
        }
        (Choice::Modify { modifier, dice }, question) => {
            let text = match modifier.cost {
                Cost::Focus => "Spend focus".into(),
                Cost::Evade => "Spend evade".into(),
                Cost::Lock => "Spend the lock".into(),
                Cost::Card(card) => card.name().into(),
                Cost::Stress(card) => format!("{}, for a stress", card.name()),
            };
            let change = change(battle, question, modifier, dice);
            // Rerolls at the same cost differ only in their dice, and a card's name says little.
            if modifier.change.is_reroll() || matches!(modifier.cost, Cost::Card(_)) {
                Label::new(format!("{text}: {change}"), "")
            } else {
                Label::new(text, change)
            }
        }
    }
}

fn change(battle: &Battle, question: Question, modifier: Modifier, dice: Picked) -> String {
    match (modifier.change, question, &battle.attack) {
        (Change::One(from, to), ..) => format!("Turn one {} to {}.", from.name(), to.name()),
        (Change::All(from, to), ..) => format!("Turn every {} to {}.", from.name(), to.name()),
        (Change::FocusToCritAndHits, ..) => "Turn one focus to crit, and the others to hit.".into(),
        (Change::Add(face), ..) => format!("Add one {}.", face.name()),
        (_, Question::Dice(stage), Some(attack)) => {
            let all = attack.pool(stage).faces.iter().enumerate();
            let picked = all.filter_map(|(index, face)| dice.has(index).then_some(*face));
            format!("reroll {}", faces(&Vec::from_iter(picked)))
        }
        _ => "reroll".into(),
    }
}

pub(super) fn action_label(battle: &Battle, action: Action) -> Label {
    match action {
        Action::Focus => Label::new(
            "Focus",
            "A token that turns every focus result (the eye) of one roll to hits, or to evades.",
        ),
        Action::Evade => Label::new("Evade", "A token that adds one evade to a defence roll."),
        Action::Lock(target) => Label::new(
            format!("Lock {}", battle[target].name()),
            "It lasts until it is spent to reroll attack dice against that ship.",
        ),
        Action::Roll { hand, slide } => {
            let hand = if hand == Hand::Left { "left" } else { "right" };
            let way = if slide > 0.0 {
                " and forward"
            } else if slide < 0.0 {
                " and back"
            } else {
                ""
            };
            Label::new(
                format!("Barrel roll {hand}{way}"),
                "A move sideways, on the same heading.",
            )
        }
        Action::Boost(bearing) => {
            let way = match bearing {
                Bearing::BankLeft => "left",
                Bearing::BankRight => "right",
                _ => "straight",
            };
            Label::new(format!("Boost {way}"), "A move of speed 1.")
        }
        Action::Card(card @ Card::Damage(_)) => {
            Label::new(format!("Repair {}", card.name()), card.text())
        }
        Action::Card(card) => Label::new(card.name(), card.text()),
    }
}
