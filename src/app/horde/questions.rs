//! The choices that interrupt a turn.

use bevy_egui::egui::{self, Align2, Key, Modifiers};

use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::horde::ai;
use crate::horde::{Answer, Command, Game, Phase, Question, Side, Standing, UnitId};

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
        widgets::strong(ui, question.topic.name(), theme::ACCENT);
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
        let advice: Option<Answer> = match ai::suggest(game).as_ref().map(Command::bare) {
            Some(&Command::Answer(answer)) => Some(answer),
            _ => None,
        };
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

/// Asks before a phase ends with units unused. `None` until the player answers.
pub fn confirm_end(
    context: &egui::Context,
    game: &Game,
    unused: &[UnitId],
    stands_fast: &mut bool,
) -> Option<bool> {
    let verb = match game.phase() {
        Phase::Shooting => "fire",
        Phase::Assault => "charge",
        Phase::Deployment | Phase::Movement => "move",
    };
    let names: Vec<&str> = unused
        .iter()
        .map(|&unit| game[unit].name.as_str())
        .collect();
    let is_fighting =
        game.phase() == Phase::Assault && game.units(Side::Defender).any(|unit| unit.locked);
    let sequel = if is_fighting {
        " The fights are fought next."
    } else {
        ""
    };
    let title = format!("End the {} phase?", game.phase().name());
    widgets::confirm_with(
        context,
        &title,
        &format!("These can still {verb}: {}.{sequel}", names.join(", ")),
        "End the phase",
        |ui| {
            if game.phase() != Phase::Shooting {
                let tip = "From now on, units that you do not move or charge with just stay. Settings changes it back.";
                widgets::toggle(ui, stands_fast, "Stand fast without asking again", tip);
            }
        },
    )
}
