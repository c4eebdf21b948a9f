//! No way out of a game is taken while the game is not saved, until the player says so.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::saving::{self, FAILED, Saving};
use super::{Played, Session};
use crate::app::file_dialog::FileDialog;
use crate::app::launch::{self, Closing};
use crate::app::notices::Notices;
use crate::app::screen::{Departure, Navigator, Panels};
use crate::app::widgets::{self, Control};
use crate::files::{FileError, safe_file_name};

/// The way out that was held up.
#[derive(Resource)]
struct Held {
    error: FileError,
    /// `None` for closing the window.
    departure: Option<Departure>,
    picker: Option<FileDialog>,
}

#[derive(Clone, Copy)]
enum Answer {
    Elsewhere,
    Again,
    Lose,
    Stay,
}

pub(super) fn add_game<G: Played>(app: &mut App) {
    let playing = resource_exists::<Session<G>>;
    let hold = hold::<G>.after(saving::autosave::<G>).before(launch::close);
    let ask = ask::<G>.run_if(resource_exists::<Held>);
    app.add_systems(Last, hold.run_if(playing)).add_systems(
        EguiPrimaryContextPass,
        ask.in_set(Panels::Dialogs).run_if(playing),
    );
}

fn hold<G: Played>(
    session: Res<Session<G>>,
    mut saving: Saving,
    mut navigator: Navigator,
    mut closing: ResMut<Closing>,
    mut commands: Commands,
) {
    if (closing.asked || navigator.is_leaving())
        && let Err(error) = saving.flush(&session)
    {
        closing.asked = false;
        commands.insert_resource(Held {
            error,
            departure: navigator.stay(),
            picker: None,
        });
    }
}

fn ask<G: Played>(
    mut contexts: EguiContexts,
    session: Res<Session<G>>,
    mut held: ResMut<Held>,
    mut saving: Saving,
    mut navigator: Navigator,
    mut closing: ResMut<Closing>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let answer = if held.picker.is_some() {
        let path = FileDialog::browse(context, &mut held.picker);
        widgets::drop_keys(context);
        match path.map(|path| session.save().write(&path)) {
            Some(Ok(())) => {
                notices.done("Saved. To go on with it, choose Records and then Open a file.");
                Some(Answer::Lose)
            }
            Some(Err(error)) => {
                notices.error(FAILED, error);
                None
            }
            None => None,
        }
    } else {
        question(context, &held.error)
    };
    match answer {
        None => return Ok(()),
        Some(Answer::Elsewhere) => {
            let name = safe_file_name(session.game().playing().name());
            let name = format!("{name}.json");
            held.picker = Some(FileDialog::save(
                "Save the game",
                "Saved games",
                &["json"],
                &name,
            ));
            return Ok(());
        }
        Some(Answer::Stay) => {}
        Some(answer @ (Answer::Again | Answer::Lose)) => {
            if matches!(answer, Answer::Lose) {
                saving.give_up(&session);
            }
            match held.departure.take() {
                Some(departure) => navigator.depart(departure),
                None => closing.asked = true,
            }
        }
    }
    commands.remove_resource::<Held>();
    Ok(())
}

fn question(context: &egui::Context, error: &FileError) -> Option<Answer> {
    let (answer, dismissed) = widgets::dialog(context, "This game is not saved", 520.0, |ui| {
        ui.label("If you leave now, what you have played since it was last saved is lost.");
        widgets::note(ui, error.to_string());
        ui.add_space(8.0);
        let elsewhere = Control::new(
            "Save elsewhere",
            "Choose another folder or disk, then leave.",
        );
        let buttons = [
            (elsewhere.primary().key(Key::Enter), Answer::Elsewhere),
            (
                Control::new("Try again", "Leave if it can be saved now."),
                Answer::Again,
            ),
            (
                Control::new("Leave without saving", "Lose what is not saved."),
                Answer::Lose,
            ),
            (Control::new("Stay", "Go back to the game."), Answer::Stay),
        ];
        let row = ui.horizontal(|ui| {
            let pressed = buttons.map(|(button, answer)| button.show(ui).then_some(answer));
            pressed.into_iter().flatten().next()
        });
        row.inner
    });
    answer.or(dismissed.then_some(Answer::Stay))
}
