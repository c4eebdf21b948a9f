//! The end screen of both games. It files the record, and tells the story of the game.

mod account;
mod panel;
mod report;
mod rounds;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use jiff::Timestamp;

use super::board::Lens;
use super::export::Export;
use super::launch::{Launch, fresh_seed};
use super::notices::Notices;
use super::play::{self, Mission, Mode, Saving, Session};
use super::preferences::Folders;
use super::screen::{Navigator, Panels};
use super::theme;
use super::widgets::{self, Control, icon};
use crate::files::Save;
use crate::files::records::Records;
use account::Account;
use panel::Wish;

const WIDTH: f32 = 880.0;

#[derive(Resource, Default)]
struct Ending {
    told: Option<Told>,
    export: Export,
}

struct Told {
    save: Save,
    account: Account,
    is_open: bool,
}

pub(super) fn add_mission<G: Mission>(app: &mut App) {
    let in_play = in_state(G::SCREEN).and_then(resource_exists::<Session<G>>);
    app.init_resource::<Ending>()
        .add_systems(OnExit(G::SCREEN), |mut ending: ResMut<Ending>| {
            ending.told = None
        })
        .add_systems(
            EguiPrimaryContextPass,
            (notice::<G>, show::<G>)
                .chain()
                .in_set(Panels::Over)
                .run_if(in_play),
        );
}

/// Notices that the game has ended, or that a rewind has taken the end back.
fn notice<G: Mission>(
    session: Res<Session<G>>,
    mut ending: ResMut<Ending>,
    folders: Res<Folders>,
    mut saving: Saving,
    mut notices: ResMut<Notices>,
) {
    if !session.is_finished() {
        ending.told = None;
    } else if ending.told.is_none() {
        let save = session.save();
        let is_filed = session.is_live() && !session.is_test_play();
        let record = save.record(Timestamp::now()).filter(|_| is_filed);
        let book = record.as_ref().and_then(|record| {
            // If this fails the autosave stays, and Continue will try again.
            let replay = save.stored(&record.replay(&folders));
            let filed = replay.and_then(|replay| Records::file(&folders, record, &replay));
            let filed = filed
                .map_err(|error| notices.error("The record could not be filed", error))
                .ok()?;
            filed
                .notice
                .iter()
                .for_each(|notice| notices.error("The record book was damaged", notice));
            saving.discard(&session, &mut notices);
            Some(filed.value)
        });
        let mut account = Account::new(&save, record.as_ref().zip(book.as_ref()));
        if session.is_test_play() {
            account.standing = "A test play sets no record.".to_owned();
            account.is_assisted = false;
        }
        ending.told = Some(Told {
            account,
            // Someone scrubbing through a replay wants the board.
            is_open: !matches!(session.mode(), Mode::Replay(..)),
            save,
        });
    }
}

fn show<G: Mission>(
    mut contexts: EguiContexts,
    session: Res<Session<G>>,
    mut ending: ResMut<Ending>,
    lens: Res<Lens>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Ending { told, export } = &mut *ending;
    let is_covered = export.is_asking();
    export.update(context, &mut notices);
    let Some(told) = told.as_mut().filter(|_| !is_covered) else {
        return Ok(());
    };
    let mut start = |seed| {
        play::begin(
            &mut commands,
            Session::new(session.history().opening().restarted(seed)),
        )
    };
    match told.show(context, lens.rect()) {
        Some(Wish::SameSeed) => start(session.game().seed()),
        Some(Wish::NewSeed) => start(fresh_seed()),
        Some(Wish::Replay) => drop(launches.write(Launch::Replay(told.save.clone().into()))),
        Some(Wish::Report) => {
            let (save, account) = (told.save.clone(), told.account.clone());
            export.ask(
                "Battle report",
                told.account.level.name(),
                "html",
                move || report::html(&save, &account).map(Vec::from),
            );
        }
        Some(Wish::Board) => told.is_open = false,
        Some(Wish::Leave) => navigator.back(),
        None => {}
    }
    Ok(())
}

impl Told {
    fn show(&mut self, context: &egui::Context, board: egui::Rect) -> Option<Wish> {
        if !self.is_open {
            let result = Control::new(&self.account.headline, "Show the story of the game.")
                .icon(icon::FLAG_CHECKERED);
            self.is_open = widgets::floating(context, "result", board, Align2::CENTER_TOP, |ui| {
                result.primary().show(ui)
            });
            return None;
        }
        let modal = egui::Modal::new("ending".into()).frame(theme::floating().inner_margin(18));
        let shown = modal
            .backdrop_color(egui::Color32::from_black_alpha(130))
            .show(context, |ui| {
                ui.set_width(WIDTH);
                panel::show(ui, &self.account)
            });
        shown.inner.or(shown.should_close().then_some(Wish::Board))
    }
}
