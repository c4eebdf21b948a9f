//! The editor's dialogs. They show over any screen, since the window may be closed from any.

use bevy_egui::egui::{self, Key};

use super::{EditorContext, Intent, Prompt, Recovery};
use crate::app::editor::Editor;
use crate::app::editor::document::Document;
use crate::app::file_dialog::Browsing;
use crate::app::widgets::{self, Control};

#[derive(Clone, Copy)]
enum Answer {
    First,
    Second,
    Neither,
}

/// Three buttons, each a label and its tip. Escape is the last, and Enter the first.
fn ask(
    context: &egui::Context,
    title: &str,
    body: &str,
    buttons: &[(&str, &str)],
) -> Option<Answer> {
    let (answer, dismissed) = widgets::dialog(context, title, 420.0, |ui| {
        ui.label(body);
        ui.add_space(8.0);
        let mut answer = None;
        ui.horizontal(|ui| {
            for (&(label, tip), meaning) in
                buttons
                    .iter()
                    .zip([Answer::First, Answer::Second, Answer::Neither])
            {
                let button = match meaning {
                    Answer::First => Control::new(label, tip).primary().key(Key::Enter),
                    _ => Control::new(label, tip),
                };
                answer = answer.or(button.show(ui).then_some(meaning));
            }
        });
        answer
    });
    // These may open unasked, so a click that was meant for the board is no answer.
    let escaped = dismissed && !context.input(|input| input.pointer.any_click());
    answer.or(escaped.then_some(Answer::Neither))
}

impl EditorContext<'_> {
    pub fn show_prompt(&mut self, context: &egui::Context) {
        self.closing.held = self.editor.document.is_unsaved();
        if self.closing.held && std::mem::take(&mut self.closing.asked) {
            self.intend(Intent::Quit);
        }
        let Some(prompt) = self.filing.prompt.take() else {
            return;
        };
        match self.show(context, prompt) {
            Some(unanswered) => self.filing.prompt = Some(unanswered),
            None => context.request_repaint(),
        }
        // The file dialog reads keys without taking them, and they were not meant for the screen.
        widgets::drop_keys(context);
    }

    /// Gives the prompt back until it is answered.
    fn show(&mut self, context: &egui::Context, prompt: Prompt) -> Option<Prompt> {
        match prompt {
            Prompt::Unsaved(intent) => return self.ask_to_save(context, intent),
            Prompt::Recover(found) => return self.ask_to_recover(context, found),
            Prompt::ChangedOnDisk => return self.ask_to_reload(context),
            Prompt::Choose(purpose, mut dialog) => match dialog.show(context) {
                Browsing::Open => return Some(Prompt::Choose(purpose, dialog)),
                Browsing::Picked(path) => self.chosen(purpose, path),
                Browsing::Cancelled => {}
            },
            Prompt::Import(mut importer) => match importer.show(context) {
                None => return Some(Prompt::Import(importer)),
                Some(Some(level)) => self.imported(level),
                Some(None) => {}
            },
        }
        None
    }

    fn ask_to_save(&mut self, context: &egui::Context, intent: Intent) -> Option<Prompt> {
        let doing = match intent {
            Intent::Replace(_) => "opening another level",
            Intent::Leave => "leaving the editor",
            Intent::Quit => "closing Empty Chair",
        };
        let body = format!(
            "You are {doing}, and \"{}\" has changes that are not saved.",
            self.editor.document.design.mission.name()
        );
        let buttons = [
            ("Save first", "Save the level, then carry on."),
            ("Discard", "Lose the changes, and carry on."),
            ("Cancel", "Go back to the level."),
        ];
        match ask(context, "Save your changes?", &body, &buttons) {
            None => return Some(Prompt::Unsaved(intent)),
            Some(Answer::First) => self.save(Some(intent)),
            Some(Answer::Second) => self.carry_out(intent),
            Some(Answer::Neither) => {}
        }
        None
    }

    fn ask_to_reload(&mut self, context: &egui::Context) -> Option<Prompt> {
        let body = format!(
            "Something else has written {}.",
            self.editor.document.path()?.display()
        );
        let buttons = [
            (
                "Reload",
                "Take up what the file holds now. Undo brings back what is open.",
            ),
            (
                "Keep mine",
                "Go on with what is open. Saving will replace the file.",
            ),
        ];
        match ask(context, "The level changed on disk", &body, &buttons) {
            None => return Some(Prompt::ChangedOnDisk),
            Some(Answer::First) => {
                if let Err(cause) = self.editor.document.reload() {
                    self.notices.error("The level could not be reloaded", cause);
                }
            }
            Some(_) => {}
        }
        None
    }

    fn ask_to_recover(
        &mut self,
        context: &egui::Context,
        found: Box<(Recovery, Document)>,
    ) -> Option<Prompt> {
        let body = format!(
            "The editor closed with unsaved changes to \"{}\".",
            found.1.design.mission.name()
        );
        let buttons = [
            ("Recover", "Carry on where it stopped."),
            ("Discard", "Throw those changes away."),
            ("Later", "Ask again the next time the editor opens."),
        ];
        match ask(context, "Recover unsaved work?", &body, &buttons) {
            None => return Some(Prompt::Recover(found)),
            Some(Answer::First) => {
                let (recovery, document) = *found;
                self.filing.recovery = Some(recovery);
                *self.editor = Editor::new(document);
            }
            Some(Answer::Second) => found.0.discard(),
            Some(Answer::Neither) => {}
        }
        None
    }
}
