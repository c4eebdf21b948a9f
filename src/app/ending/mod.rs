//! The end screen of both games. It files the record, and tells the story of the game.

mod next;
mod panel;
mod report;
mod rounds;
mod summary;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::board::Viewport;
use super::coach::Coach;
use super::coach::par::Parring;
use super::export::Export;
use super::launch::{Launch, fresh_seed};
use super::notices::Notices;
use super::play::{self, Mode, Saving, Session};
use super::preferences::Folders;
use super::screen::{Navigator, Panels};
use super::sharing::{self, Challenge, Shared};
use super::theme;
use super::widgets::{self, Control, icon};
use crate::clock;
use crate::coach::Par;
use crate::files::Save;
use crate::files::link::Invitation;
use crate::files::records::Records;
use crate::{dogfight, horde};
use next::{Proposal, Sequels};
use panel::Request;
use summary::Summary;

const WIDTH: f32 = 880.0;

#[derive(Resource, Default)]
struct Ending {
    finished: Option<Finished>,
    export: Export,
}

struct Finished {
    save: Save,
    summary: Summary,
    proposals: [Proposal; 4],
    is_open: bool,
    shows_figures: bool,
}

pub(super) fn plugin(app: &mut App) {
    add_game::<horde::Game>(app);
    add_game::<dogfight::Game>(app);
}

fn add_game<G: Sequels>(app: &mut App) {
    let in_play = in_state(G::SCREEN).and_then(resource_exists::<Session<G>>);
    app.init_resource::<Ending>()
        .add_systems(OnExit(G::SCREEN), |mut ending: ResMut<Ending>| {
            ending.finished = None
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
fn notice<G: Sequels>(
    session: Res<Session<G>>,
    mut ending: ResMut<Ending>,
    folders: Res<Folders>,
    challenge: Res<Challenge>,
    mut saving: Saving,
    mut notices: ResMut<Notices>,
) {
    if session.is_looking_back() {
        return;
    }
    if !session.is_finished() {
        ending.finished = None;
    } else if ending.finished.is_none() {
        let save = session.save();
        let is_filed = session.is_live() && !session.is_test_play() && !session.is_in_campaign();
        let record = save.record(clock::now()).filter(|_| is_filed);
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
        let mut summary = Summary::new(&save, record.as_ref().zip(book.as_ref()));
        if let Some(verdict) = challenge.verdict(&save) {
            summary.standing = format!("{} {verdict}", summary.standing).trim().to_owned();
        }
        summary.is_in_campaign = session.is_in_campaign();
        if session.is_test_play() {
            summary.standing = "A test play sets no record.".to_owned();
            summary.is_assisted = false;
        }
        ending.finished = Some(Finished {
            summary,
            proposals: (session.history().opening()).proposals(session.is_test_play()),
            // Someone scrubbing through a replay wants the board.
            is_open: !matches!(session.mode(), Mode::Replay(..)),
            shows_figures: false,
            save,
        });
    }
}

fn show<G: Sequels>(
    mut contexts: EguiContexts,
    mut session: ResMut<Session<G>>,
    mut coach: ResMut<Coach<G>>,
    mut ending: ResMut<Ending>,
    viewport: Res<Viewport>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let Ending { finished, export } = &mut *ending;
    let is_covered = export.is_asking();
    export.update(context, &mut notices);
    let Some(finished) = finished
        .as_mut()
        .filter(|_| !is_covered && !session.is_looking_back() && !coach.is_open())
    else {
        return Ok(());
    };
    let request: Option<Request> = match finished.is_open {
        true => finished.show(context, coach.par(session.whole())),
        false => {
            finished.offer(context, viewport.rect());
            None
        }
    };
    match request {
        Some(Request::Review) => coach.open(&mut session),
        Some(Request::Play(next)) => {
            if let Some(game) = session.history().opening().sequel(next, fresh_seed()) {
                play::begin(&mut commands, Session::new(game));
            }
        }
        Some(Request::Replay) => drop(launches.write(Launch::Replay(finished.save.clone().into()))),
        Some(Request::Report) => {
            let (save, summary) = (finished.save.clone(), finished.summary.clone());
            let par: Par<G> = coach.par(session.whole()).par.clone();
            export.ask(
                "Battle report",
                finished.summary.level.name(),
                "html",
                move || report::html(&save, &summary, &par.finished().scores()).map(Vec::from),
            );
        }
        Some(Request::Link) => sharing::copy(
            context,
            Shared::Level(Invitation::to_repeat(&finished.save)),
        ),
        Some(Request::Board) => finished.is_open = false,
        Some(Request::Turn) => finished.shows_figures ^= true,
        Some(Request::Leave) => navigator.back(),
        None => {}
    }
    Ok(())
}

impl Finished {
    /// The button that brings it back.
    fn offer(&mut self, context: &egui::Context, board: egui::Rect) {
        let result = Control::new(&self.summary.headline, "Show the story of the game.")
            .icon(icon::FLAG_CHECKERED);
        self.is_open = widgets::floating(context, "result", board, Align2::CENTER_TOP, |ui| {
            result.primary().show(ui)
        });
    }

    fn show<G: Sequels>(&self, context: &egui::Context, par: &Parring<G>) -> Option<Request> {
        let modal = egui::Modal::new("ending".into()).frame(theme::floating().inner_margin(18));
        let shown = modal
            .backdrop_color(egui::Color32::from_black_alpha(130))
            .show(context, |ui| {
                ui.set_width(WIDTH.min(context.viewport_rect().width() - 52.0));
                panel::show(
                    ui,
                    &self.summary,
                    &self.proposals,
                    self.shows_figures,
                    |ui| par.strip(ui),
                )
            });
        shown
            .inner
            .or(shown.should_close().then_some(Request::Board))
    }
}
