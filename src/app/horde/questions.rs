//! The choices that interrupt a turn, and the standing orders that answer them unasked.

use bevy_egui::egui::{self, Align2, Key, Modifiers};

use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::horde::ai;
use crate::horde::{Answer, Command, Game, Phase, Question, Side, Standing, Topic, UnitId};

/// About how much of the board a question covers.
pub const HEIGHT: f32 = 190.0;

/// The question as a card over the board. Returns the commands that answer it.
pub fn ask(
    context: &egui::Context,
    (board, side): (egui::Rect, Align2),
    game: &Game,
    question: &Question,
    remember: &mut bool,
) -> Vec<Command> {
    let answer = widgets::floating(context, "question", board, side, |ui| {
        ui.set_width(380.0);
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
        let is_advised = |answer: Answer| match (ai::suggest(game), answer) {
            (Some(Command::Answer(Answer::Model(_))), Answer::Yes) => true,
            (advice, _) => advice == Some(Command::Answer(answer)),
        };
        ui.horizontal_wrapped(|ui| {
            for (index, (answer, words)) in question.answers(game).into_iter().enumerate() {
                let control = Control::new(words, question.topic.explanation());
                let control = match answer {
                    Answer::No => control.key(Key::N),
                    _ if index == 0 => control.key(Key::Y),
                    _ => control,
                };
                let is_bright = is_advised(answer);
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
    let standing = if answer == Answer::No {
        Standing::Never
    } else {
        Standing::Always
    };
    let order = std::mem::take(remember).then_some(Command::SetStanding {
        topic: question.topic,
        standing,
    });
    order.into_iter().chain([Command::Answer(answer)]).collect()
}

/// The dialog of standing orders. Returns a change, if the player made one.
pub fn standing_orders(context: &egui::Context, game: &Game, open: &mut bool) -> Option<Command> {
    let mut change = None;
    let (done, dismissed) = widgets::dialog(context, "Standing orders", 600.0, |ui| {
        ui.weak("Answer once, and the enemy's turn flows without stopping to ask.");
        for topic in Topic::ALL {
            ui.horizontal(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(400.0);
                    ui.spacing_mut().item_spacing.y = 1.0;
                    widgets::strong(ui, topic.name(), theme::TEXT);
                    widgets::note(ui, topic.explanation());
                });
                let mut standing = game.standing_orders().get(topic);
                let choices = [
                    (
                        Standing::Always,
                        "Always",
                        "Do it whenever the chance comes.",
                    ),
                    (Standing::Never, "Never", "Let the chance pass."),
                    (Standing::Ask, "Ask", "Stop and ask each time."),
                ];
                if widgets::choice(ui, &mut standing, &choices) {
                    change = Some(Command::SetStanding { topic, standing });
                }
            });
        }
        ui.add_space(8.0);
        Control::new("Done", "Close the standing orders.")
            .key(Key::Enter)
            .primary()
            .show(ui)
    });
    *open = !(done || dismissed);
    change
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
            if game.phase() == Phase::Movement {
                let tip =
                    "From now on, units that you do not move just stay. Settings changes it back.";
                widgets::toggle(ui, stands_fast, "Stand fast without asking again", tip);
            }
        },
    )
}
