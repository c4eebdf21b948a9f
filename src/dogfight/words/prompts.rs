//! The wording of a prompt and its options.

use super::{counted, faces};
use crate::dogfight::cards::dice::{Change, Cost, Modifier, Picked, Stage};
use crate::dogfight::cards::{BarAction, Card, Effect, Scope, Window};
use crate::dogfight::geometry::{Course, Hand, Shift};
use crate::dogfight::state::{
    Action, Battle, Choice, Deed, Detail, Hazard, Incoming, Phase, Prompt, Question,
};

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
        Question::Dice(Stage::Hinder) => Label::new(ask("change the attacker's dice?"), ""),
        Question::Dice(Stage::Spoil) => Label::new(ask("change the defender's dice?"), ""),
        Question::OwnCritical(_) => Label::new(ask("pick the damage card to take"), ""),
        Question::Initiative => Label::new(
            "Take the initiative?",
            "Among pilots of equal skill, the side that has it is placed first, moves first and fires first.",
        ),
        Question::Edge => Label::new(
            "Start from which edge?",
            "The side without the initiative picks. The table is turned to bring that edge to your seat.",
        ),
        Question::Fix(naming) => Label::new(
            ask(&format!("turn which die to {}?", naming.face.name())),
            format!("It rolled {}.", faces(&naming.dice(battle))),
        ),
        Question::Slide => Label::new(ask("where does the Tallon roll end?"), ""),
        Question::Decloak => Label::new(
            ask("decloak?"),
            "It spends the cloak token to move, and cannot attack until it has.",
        ),
        Question::Tug(other) => Label::new(
            format!("Move {} with the tractor beam?", battle[other].name()),
            "It may be dragged onto an obstacle.",
        ),
        Question::Jammed => Label::new(ask("give up which token to the jam?"), ""),
        Question::Arc => Label::new(ask("point the mobile arc which way?"), ""),
        Question::Launch(carrier) => Label::new(
            ask(&format!(
                "leave {} by which maneuver?",
                battle[carrier].name()
            )),
            "",
        ),
        Question::Drop(kind, _) => Label::new(ask(&format!("put the {} where?", kind.name())), ""),
        Question::Dice(Stage::Attack) => Label::new(ask("change the attack dice?"), ""),
        Question::Dice(Stage::Defend) => Label::new(ask("change the defence dice?"), ""),
        Question::Critical(_) => Label::new(ask("pick the damage card to deal"), ""),
        Question::Victim(_) => Label::new(
            ask("which ship sets off the mine?"),
            "The mine lies under several ships. Only the one that you pick rolls for damage.",
        ),
        Question::Ability { deed, optional, .. } => {
            Label::new(ask(&ability(battle, &deed, optional)), deed.card().text())
        }
    }
}

fn ability(battle: &Battle, deed: &Deed, optional: bool) -> String {
    let (card, ship) = (deed.card(), &battle[deed.subject]);
    let name = match card {
        Card::Pilot(_) => "the pilot's ability",
        _ => card.name(),
    };
    let actor = battle[deed.occasion.actor].name();
    match (deed.lead(), deed.part.sentence.at) {
        (None, Some(Window::CardDealt)) if let Some(Incoming::Faceup(damage)) = ship.incoming => {
            format!("use {name} against {}?", damage.name)
        }
        (None, Some(Window::CardDealt)) => format!("use {name} against a facedown card?"),
        (None, Some(Window::Placed))
            if let Some((front, back)) =
                card.upgrade().and_then(|card| card.get().sides.as_ref()) =>
        {
            format!("start {name} on its {back} side, and not its {front} side?")
        }
        (Some(Effect::Redial(..) | Effect::FlyAs(_) | Effect::FlyAt(_) | Effect::Throttle), _)
            if let Some(set) = ship.round.revealed =>
        {
            format!("switch the {set} on the dial?")
        }
        (Some(Effect::Guess(_)), _) => format!("what is on the dial of {}?", ship.name()),
        (Some(Effect::Nudge), _) => "turn its dial to which neighbour?".into(),
        (Some(Effect::ShedLock), _) => "shake off whose lock?".into(),
        (Some(Effect::Lock(_)), _) => format!("take a lock with {}?", card.name()),
        (Some(Effect::DiscardOne(_)), _) => "discard which card?".into(),
        (Some(Effect::Foretell), _) => format!("which card awaits {}?", ship.name()),
        (Some(Effect::GuessEvades), _) => "how many evades will it roll?".into(),
        (Some(Effect::Name), _) => match deed.occasion.detail {
            Detail::Roll(.., Some(Hazard::Card(cause))) => {
                format!("name a result for {actor}'s roll for {}?", cause.name())
            }
            Detail::Roll(.., Some(_)) => format!("name a result for {actor}'s roll for damage?"),
            Detail::Roll(_, colour, None) => {
                format!("name a result for {actor}'s {} roll?", colour.purpose())
            }
            _ => "name a result?".into(),
        },
        (Some(Effect::FreeAction(Scope::Only(BarAction::BarrelRoll))), _) if !optional => {
            "choose a barrel roll".into()
        }
        (None, _)
            if optional && !deed.part.sentence.is_waiver() && deed.occasion.actor != deed.owner =>
        {
            format!("use {name}, for {actor}?")
        }
        _ if optional => format!("use {name}?"),
        _ => format!("choose how to use {name}"),
    }
}

/// Which way a roll, a boost or the like goes, such as "left and forward".
pub fn way(shift: Shift) -> String {
    let side = |hand| if hand == Hand::Left { "left" } else { "right" };
    let (curve, speed) = (shift.template.bearing.hand(), shift.template.speed);
    let Some(hand) = shift.hand else {
        let is_turn = shift.template.bearing.course() == Course::Turn;
        return curve.map_or("straight".into(), |curve| {
            format!("{}{}", if is_turn { "hard " } else { "" }, side(curve))
        });
    };
    let template = match curve {
        Some(curve) if curve == hand => ", banking back,".into(),
        Some(_) => ", banking forward,".into(),
        None if speed > 1 => format!(" {speed}"),
        None => String::new(),
    };
    let along = if shift.slide > 0.0 {
        " and forward"
    } else if shift.slide < 0.0 {
        " and back"
    } else {
        ""
    };
    format!("{}{template}{along}", side(hand))
        .trim_end_matches(',')
        .to_owned()
}

pub fn label(battle: &Battle, prompt: &Prompt<'_>, choice: Choice) -> Label {
    match (choice, prompt.question) {
        (Choice::Pass, Question::Action(_)) => Label::new("No action", ""),
        (Choice::Pass, Question::Attack) => Label::new("Hold fire", ""),
        (Choice::Pass, Question::Dice(_)) => Label::new("Keep these dice", ""),
        (Choice::Pass, Question::Initiative) => Label::new("Give it away", ""),
        (Choice::Pass, Question::Decloak) => Label::new("Stay cloaked", ""),
        (Choice::Pass, _) => Label::new("No", ""),
        (Choice::Later, _) => Label::new(
            "Later",
            "Let your other abilities of this moment act first.",
        ),
        (Choice::Accept, Question::Initiative) => Label::new("Take it", ""),
        (Choice::Accept, question) if matches!(question.effect(), Some(Effect::Launch)) => {
            Label::new("Launch the carried ship", "")
        }
        (Choice::Accept, Question::Ability { deed, .. }) => {
            Label::new(format!("Use {}", deed.card().name()), "")
        }
        (Choice::Number(edge), Question::Edge) => Label::new(
            ["North", "East", "South", "West"][usize::from(edge % 4)],
            "",
        ),
        (Choice::Face(face), Question::Fix(_)) => Label::new(format!("A {}", face.name()), ""),
        (Choice::Number(number), question) => Label::new(
            match question.effect() {
                Some(Effect::Either(ways))
                    if let Some((name, _)) = ways.get(usize::from(number)) =>
                {
                    name.clone()
                }
                Some(Effect::Shatter(_)) => format!("Obstacle {}", number + 1),
                _ => counted(number, "evade", "evades"),
            },
            "",
        ),
        (Choice::Face(face), _) => Label::new(format!("Name {}", face.name()), ""),
        (Choice::Token(token), _) => Label::new(format!("The {} token", token.name()), ""),
        (Choice::Arc(arc), _) => Label::new(format!("To the {}", arc.name()), ""),
        (Choice::Shift(shift), Question::Decloak) => {
            Label::new(format!("Decloak {}", way(shift)), "")
        }
        (Choice::Shift(shift), _) => Label::new(
            format!("Move it {}", way(shift)),
            "As that ship's pilot sees it.",
        ),
        (Choice::Slide(0.0), _) => Label::new("In the middle", ""),
        (Choice::Slide(slide), _) => Label::new(
            if slide > 0.0 {
                "Further forward"
            } else {
                "Further back"
            },
            "",
        ),
        (Choice::Place(_), _) => {
            let place = prompt.options.iter().position(|option| *option == choice);
            Label::new(
                place.map_or("Here".into(), |place| format!("Place {}", place + 1)),
                "",
            )
        }
        (Choice::FlyAhead(maneuver), _) => {
            Label::new(format!("Fly a {maneuver}, from the front"), "")
        }
        (Choice::Ship(target), Question::Jammed) => {
            Label::new(format!("The lock on {}", battle[target].name()), "")
        }
        (Choice::Fly(maneuver), question)
            if matches!(question.effect(), Some(Effect::Guess(_))) =>
        {
            Label::new(format!("A {maneuver}"), "")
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
        (Choice::Attack { target, arms, arc }, _) => {
            let shots = battle.offered_shots(prompt);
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
            let from = arc
                .map(|arc| format!(", from the {} arc", arc.name()))
                .unwrap_or_default();
            Label::new(
                format!("{weapon} at {}{from}{paid}", battle[target].name()),
                detail.unwrap_or_default(),
            )
        }
        (Choice::Modify { modifier, dice }, question) => {
            let text = match modifier.cost {
                Cost::Focus => "Spend focus".into(),
                Cost::Evade => "Spend evade".into(),
                Cost::Lock => "Spend the lock".into(),
                Cost::Reinforce => "Reinforce".into(),
                Cost::Card(card) | Cost::Paid(card, _) => card.name().into(),
                Cost::Stress(card) => format!("{}, for a stress", card.name()),
            };
            let change = change(battle, question, modifier, dice);
            // Rerolls at the same cost differ only in their dice, and a card's name says little.
            if modifier.change.is_reroll()
                || matches!(modifier.cost, Cost::Card(_) | Cost::Paid(..))
            {
                Label::new(format!("{text}: {change}"), "")
            } else {
                Label::new(text, change)
            }
        }
    }
}

fn change(battle: &Battle, question: Question, modifier: Modifier, dice: Picked) -> String {
    match (modifier.change, question, &battle.attack) {
        (Change::UpTo(most, from, to), ..) => {
            format!("Turn up to {most} from {} to {}.", from.name(), to.name())
        }
        (Change::Worst(to), ..) => format!("Turn the worst die to {}.", to.name()),
        (Change::Every(to), ..) => format!("Turn every die to {}.", to.name()),
        (Change::Remove(face), ..) => format!("Give up one {}.", face.name()),
        (Change::RemoveMisses, ..) => "Cancel every blank and focus.".into(),
        (Change::Replace(count, face), ..) => {
            format!("Swap all the dice for {count} of {}.", face.name())
        }
        (Change::Nothing, ..) => "Use it now.".into(),
        (Change::One(from, to) | Change::Pin(from, to), ..) => {
            format!("Turn one {} to {}.", from.name(), to.name())
        }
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
        Action::Roll { .. } | Action::RollAlong { .. } => Label::new(
            format!(
                "Barrel roll {}",
                action.shift().map(way).unwrap_or_default()
            ),
            "A move sideways.",
        ),
        Action::Boost(_) => Label::new(
            format!("Boost {}", action.shift().map(way).unwrap_or_default()),
            "A move of speed 1.",
        ),
        Action::Cloak => Label::new(
            "Cloak",
            "2 more agility and no attacks, until it decloaks as an Activation phase opens.",
        ),
        Action::Slam(maneuver) => Label::new(
            format!("SLAM: {maneuver}"),
            "A second maneuver, after which it cannot attack this round.",
        ),
        Action::Reinforce { fore: true } => Label::new(
            "Reinforce fore",
            "One more evade against each attacker in its arc this round.",
        ),
        Action::Reinforce { fore: false } => Label::new(
            "Reinforce aft",
            "One more evade against each attacker outside its arc this round.",
        ),
        Action::Coordinate(friend) => Label::new(
            format!("Coordinate {}", battle[friend].name()),
            "That ship takes a free action.",
        ),
        Action::Reload => Label::new(
            "Reload",
            "Its torpedoes and missiles come back, and it cannot attack this round.",
        ),
        Action::RotateArc(arc) => Label::new(
            format!("Rotate arc {}", arc.name()),
            "Its mobile arc points that way until it is rotated again.",
        ),
        Action::Jam(enemy) => Label::new(
            format!("Jam {}", battle[enemy].name()),
            "That ship loses its next focus, evade or lock.",
        ),
        Action::Card(card @ Card::Damage(_)) => {
            Label::new(format!("Repair {}", card.name()), card.text())
        }
        Action::Card(card) => Label::new(card.name(), card.text()),
    }
}
