//! The game menu, and what is asked before resigning or rewinding.

use bevy_egui::egui;

use super::{Frame, Question};
use crate::app::play::Played;
use crate::app::screen::Screen;
use crate::app::widgets::{self, Control};

impl<G: Played> Frame<'_, '_, G> {
    /// Like the others here, it says whether it was answered or dismissed.
    pub(super) fn game_menu(&mut self, context: &egui::Context) -> bool {
        let playing = self.session.is_played() && !self.session.game().is_over();
        let (answered, dismissed) = widgets::dialog(context, "Game", 260.0, |ui| {
            let mut wide = |control: Control| control.at_least(260.0, 32.0).show(ui);
            let mut answered = wide(Control::new("Back to the game", "Close this menu.").primary());
            if wide(Control::new(
                "Save a copy",
                "Keep this moment among your saved games.",
            )) {
                self.saving.copy(&self.session, &mut self.notices);
                answered = true;
            }
            if wide(
                Control::new("Resign", "End the game now, with the score so far.")
                    .only_if(playing, "There is no game of yours to give up."),
            ) {
                self.state.question = Some(Question::Resign);
                answered = true;
            }
            let leave = match self.navigator.behind() {
                Screen::Editor => {
                    Control::new("Back to the editor", "F5 does the same at any time.")
                }
                Screen::Campaign => {
                    Control::new("Back to the campaign", "The battle is kept as it stands.")
                }
                Screen::Lab => Control::new("Back to the lab", "Leave this game."),
                Screen::Records => Control::new("Back to the records", "Leave this game."),
                _ => Control::new(
                    "Main menu",
                    "A game of yours is kept, and Continue brings it back.",
                ),
            };
            if wide(leave) {
                self.navigator.back();
                answered = true;
            }
            answered
        });
        answered || dismissed
    }

    pub(super) fn ask_to_resign(&mut self, context: &egui::Context) -> bool {
        let consequence = match self.session.is_kept() {
            true => "The game ends now, and its result is recorded.",
            false => "The game ends now.",
        };
        let answer = widgets::confirm(context, "Resign?", consequence, "Resign");
        if answer == Some(true) {
            let resign = self.session.game().resign();
            self.order(resign);
        }
        answer.is_some()
    }

    pub(super) fn ask_to_rewind(&mut self, context: &egui::Context, steps: usize) -> bool {
        let warning = "The action that this line is part of, and everything after it, is taken back. If dice were rolled since, the score is marked as assisted.";
        let answer = widgets::confirm(context, "Rewind the game?", warning, "Rewind now");
        if answer == Some(true) {
            self.rewind(steps);
        }
        answer.is_some()
    }
}
