//! Copying a link, and the score that a link asked the player to beat.

use bevy::prelude::*;
use bevy_egui::egui::{self, Id};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::export::Export;
use super::notices::Notices;
use super::screen::Panels;
use super::widgets::{self, Control, icon};
use crate::dogfight::Squad;
use crate::files::Save;
use crate::files::link::{self, Invitation};
use crate::files::records::{Contest, Score};

#[derive(Clone)]
pub enum Shared {
    Level(Invitation),
    Squad(Squad),
}

pub fn button(tip: &str) -> Control {
    Control::new("Copy link", tip).icon(icon::LINK)
}

pub fn copy(context: &egui::Context, shared: Shared) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Some(shared)));
    context.request_repaint();
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Challenge>()
        .add_systems(EguiPrimaryContextPass, share.in_set(Panels::Dialogs));
}

#[cfg(target_family = "wasm")]
use crate::browser::address as site;

/// A copy that was built without a site gives links that are only for pasting.
#[cfg(not(target_family = "wasm"))]
fn site() -> String {
    option_env!("EMPTYCHAIR_SITE")
        .unwrap_or("emptychair:")
        .into()
}

fn share(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    mut too_large: Local<Option<(Invitation, usize)>>,
    mut export: Local<Export>,
) -> Result {
    let context: &egui::Context = contexts.ctx_mut()?;
    let asked = context.data_mut(|data| data.remove_temp::<Option<Shared>>(Id::NULL));
    if let Some(shared) = asked.flatten() {
        let tail = match &shared {
            Shared::Level(invitation) => invitation.tail(),
            Shared::Squad(squad) => link::squad_tail(squad),
        };
        match shared {
            Shared::Level(level) if tail.len() > link::LONGEST => {
                *too_large = Some((level, tail.len()))
            }
            _ => {
                context.copy_text(site() + &tail);
                notices.done("The link is on the clipboard. It opens in a browser, or when pasted into the game.");
            }
        }
    }
    if let Some((Invitation { level, .. }, length)) = &*too_large {
        let cause = format!(
            "It would take {length} characters, and a link holds {}. Send its file instead.",
            link::LONGEST
        );
        let answer = widgets::confirm(context, "Too large for a link", &cause, "Export the file");
        if answer == Some(true) {
            let file = level.to_file();
            export.ask("Level", level.name(), "ron", move || {
                Ok(file.to_ron().into())
            });
        }
        too_large.take_if(|_| answer.is_some());
    }
    export.update(context, &mut notices);
    Ok(())
}

/// The score in the latest link, with the game that it was made in.
#[derive(Resource, Default)]
pub struct Challenge(Option<(Contest, u64, Score)>);

fn game_of(save: &Save) -> (Contest, u64) {
    (
        save.contest(save.person().unwrap_or(0)),
        save.summary().seed,
    )
}

impl Challenge {
    pub fn take_up(&mut self, game: &Save, to_beat: Option<Score>, notices: &mut Notices) {
        let (contest, seed) = game_of(game);
        if let Some(score) = to_beat {
            let (level, terms) = (&contest.level, contest.terms());
            notices.error(
                "A score to beat",
                format!("{score}, on {level} with seed {seed}.\n{terms}."),
            );
        }
        self.0 = to_beat.map(|score| (contest, seed, score));
    }

    /// How a finished game did against it, if that is the same game.
    pub fn verdict(&self, save: &Save) -> Option<String> {
        let (contest, seed, to_beat) = self.0.as_ref()?;
        let (side, played) = (save.person()?, game_of(save));
        let outcome = match save.score(side).rank().cmp(&to_beat.rank()) {
            // The side that is flown may have been rolled for since.
            _ if (&played.0.content, played.1) != (&contest.content, *seed) => return None,
            std::cmp::Ordering::Greater => "You beat",
            std::cmp::Ordering::Equal => "You matched",
            std::cmp::Ordering::Less => "You fell short of",
        };
        Some(format!("{outcome} the link's score: {to_beat}."))
    }
}
