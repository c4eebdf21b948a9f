//! The choices that interrupt a turn.

use bevy_egui::egui::{self, Align2, Key, Modifiers};

use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::horde::ai;
use crate::horde::swarm::{self, Reasons};
use crate::horde::words::Dilemma;
use crate::horde::{Answer, Choice, Command, Game, Phase, Question, Seat, Side, Standing, UnitId};

/// The question as a card over the board. Returns the commands that answer it.
pub fn ask(
    context: &egui::Context,
    board: egui::Rect,
    game: &Game,
    question: &Question,
    remember: &mut bool,
) -> Vec<Command> {
    let answer = widgets::floating(context, "question", board, Align2::CENTER_TOP, |ui| {
        ui.set_width(380_f32.min(ui.ctx().viewport_rect().width() - 80.0));
        title(ui, game, Side::Defender, question.topic.name());
        ui.label(question.text(game));
        widgets::note(
            ui,
            format!(
                "{} The bright answer (Enter) is the tactician's.",
                question.topic.explanation()
            ),
        );
        let mut chosen = None;
        let answers: Vec<(Answer, String)> = question.answers(game);
        let advice: Option<Answer> = Some(ai::stand_ins::answer(game, Seat::Tactician, question));
        // Yes and the first of a list mean the same.
        let is_listed: bool = answers.iter().any(|listed| Some(listed.0) == advice);
        let advice: Option<Answer> = if is_listed {
            advice
        } else {
            answers.first().map(|first| first.0)
        };
        ui.horizontal_wrapped(|ui| {
            for (index, (answer, words)) in answers.into_iter().enumerate() {
                let control = Control::new(words, question.topic.explanation());
                let control = match answer {
                    Answer::No => control.key(Key::N),
                    _ if index == 0 => control.key(Key::Y),
                    _ => control,
                };
                let is_bright: bool = advice == Some(answer);
                let control = if is_bright {
                    control.primary()
                } else {
                    control
                };
                if control.at_least(90.0, 30.0).show(ui)
                    || (is_bright && widgets::pressed(ui, Modifiers::NONE, Key::Enter))
                {
                    chosen = Some(answer);
                }
            }
        });
        widgets::toggle(
            ui,
            remember,
            "Make this a standing order",
            "Answer the same way from now on, without asking. Standing orders changes it back.",
        );
        chosen
    });
    let Some(answer) = answer else {
        return Vec::new();
    };
    let standing = if answer == Answer::No && Standing::Never.suits(question.topic) {
        Standing::Never
    } else {
        Standing::Always
    };
    let (unit, topic, own) = (question.unit, question.topic, game[question.unit].orders);
    let order = std::mem::take(remember).then_some(match own.get(topic) {
        Some(_) => Command::Instruct {
            unit,
            orders: own.with(topic, Some(standing)),
        },
        None => Command::SetStanding { topic, standing },
    });
    order.into_iter().chain([Command::Answer(answer)]).collect()
}

/// Between two people, it says which of them is asked.
fn title(ui: &mut egui::Ui, game: &Game, side: Side, topic: &str) {
    if Side::BOTH.into_iter().all(|side| game.is_persons(side)) {
        widgets::strong(
            ui,
            format!("{} answers", super::banner::player(game, side)),
            super::tone(side).colour(),
        );
    }
    widgets::strong(ui, topic, theme::ACCENT);
}

/// The same for a choice of the attackers'.
pub fn ask_attacker(
    context: &egui::Context,
    board: egui::Rect,
    game: &Game,
    choice: Choice,
) -> Option<Command> {
    let dilemma: Dilemma = Dilemma::of(game, choice)?;
    let advice: Command = swarm::command(game, choice, &mut Reasons::muted());
    let bright: usize = dilemma
        .answers
        .iter()
        .position(|answer| answer.0 == advice)
        .unwrap_or(0);
    widgets::floating(context, "question", board, Align2::CENTER_TOP, |ui| {
        ui.set_width(380_f32.min(ui.ctx().viewport_rect().width() - 80.0));
        title(ui, game, Side::Attacker, dilemma.title);
        ui.label(&dilemma.text);
        widgets::note(ui, "The bright answer (Enter) is the script's.");
        let mut chosen: Option<Command> = None;
        ui.horizontal_wrapped(|ui| {
            for (index, (command, words)) in dilemma.answers.into_iter().enumerate() {
                let control: Control = Control::new(words, &dilemma.text);
                let control: Control = if index == bright {
                    control.primary().key(Key::Enter)
                } else {
                    control
                };
                if control.at_least(90.0, 30.0).show(ui) {
                    chosen = Some(command);
                }
            }
        });
        chosen
    })
}

/// Asks before a phase ends with units unused. `None` until the player answers.
pub fn confirm_end(
    context: &egui::Context,
    game: &Game,
    unused: &[UnitId],
    stands_fast: &mut bool,
) -> Option<bool> {
    let verb = match game.phase() {
        Phase::Shooting if game.side() == Side::Attacker => "fire or run",
        Phase::Shooting => "fire",
        Phase::Assault => "charge",
        Phase::Deployment | Phase::Movement => "move",
    };

    let is_fighting =
        game.phase() == Phase::Assault && game.units(game.side()).any(|unit| unit.locked);
    let sequel = if is_fighting {
        " The fights are fought next."
    } else {
        ""
    };
    let title = format!("End the {} phase?", game.phase().name());
    widgets::confirm_with(
        context,
        &title,
        &format!(
            "These can still {verb}: {}.{sequel}",
            super::banner::names(game, unused)
        ),
        "End the phase",
        |ui| {
            if game.phase() != Phase::Shooting && game.side() == Side::Defender {
                let tip = "From now on, units that you do not move or charge with just stay. Settings changes it back.";
                widgets::toggle(ui, stands_fast, "Stand fast without asking again", tip);
            }
        },
    )
}
