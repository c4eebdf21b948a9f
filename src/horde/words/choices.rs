//! A choice that interrupts a person who plays the attackers, and its answers, in words.

use super::questions::label;
use crate::horde::army::{Power, Rule};
use crate::horde::ids::{ModelId, Models, Side};
use crate::horde::rules::{assault, vehicles};
use crate::horde::state::{Answer, Battle, Choice, Command, Form};

pub struct Dilemma {
    pub title: &'static str,
    pub text: String,
    /// Each with the words for its button.
    pub answers: Vec<(Command, String)>,
}

impl Dilemma {
    /// `None` for a choice that is no matter of pressing a button.
    pub fn of(battle: &Battle, choice: Choice) -> Option<Self> {
        let name = |model: ModelId| &battle.profile(model).name;
        let one_of = |models: Models, verb: &str, no: &str| {
            let mut answers: Vec<(Command, String)> = Vec::new();
            for model in models {
                let words: String = format!("{verb}: {}", label(battle, model));
                if answers.iter().all(|answer| answer.1 != words) {
                    answers.push((Command::Answer(Answer::Model(model)), words));
                }
            }
            answers.push((Command::Answer(Answer::No), no.to_owned()));
            answers
        };
        let champions = || assault::champions(battle, Side::Attacker);
        let (title, text, answers): (&str, String, Vec<(Command, String)>) = match choice {
            Choice::Duel { from: None } => (
                "Challenges",
                "Does one of your characters challenge theirs to a duel?".into(),
                one_of(champions(), "Challenge", "No challenge"),
            ),
            Choice::Duel { from: Some(from) } => (
                "Accept challenges",
                format!(
                    "The {} issues a challenge. Refuse it, and your best character neither strikes nor leads in this fight.",
                    name(from)
                ),
                one_of(champions(), "Accept", "Refuse"),
            ),
            Choice::Stand { unit, tank } => (
                "Tank shock",
                format!(
                    "{}: one model may stand before the {} and strike once. It dies unless that stops the tank.",
                    battle[unit].name,
                    name(tank)
                ),
                one_of(vehicles::may_stand(battle, unit), "Stand", "Make way"),
            ),
            Choice::Dominion(unit) => {
                let power: Power = Power::Dominion;
                let cast: Command = Command::Bless {
                    unit,
                    power,
                    target: unit,
                };
                (
                    power.name(),
                    format!(
                        "{}: spend a warp charge on it? {}",
                        battle[unit].name,
                        power.explanation()
                    ),
                    vec![
                        (cast, "Cast it".into()),
                        (Command::Done, "Keep the charge".into()),
                    ],
                )
            }
            Choice::Form(unit) => {
                let forms = [
                    (Form::Strength, "+1 Strength"),
                    (Form::Attacks, "+1 Attack"),
                    (Form::Toughness, "+1 Toughness"),
                ];
                let open = forms
                    .into_iter()
                    .filter(|form| battle[unit].form != Some(form.0));
                (
                    Rule::AlterForm.name(),
                    format!("{}: which form for this Assault phase?", battle[unit].name),
                    open.map(|(form, words)| (Command::AlterForm(form), words.into()))
                        .collect(),
                )
            }
            Choice::Orders
            | Choice::FreeMove { .. }
            | Choice::Brood { .. }
            | Choice::Arrival(_) => return None,
        };
        Some(Self {
            title,
            text,
            answers,
        })
    }
}
