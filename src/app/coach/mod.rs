//! The coach beside a finished game: par and the review, worked out while they are on show.

mod graph;
mod panel;
pub mod par;
mod reviewing;
pub mod sketch;
mod words;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::board::Overlay;
use super::notices::Notices;
use super::play::{self, Mode, Played, Session};
use super::screen::Panels;
use super::widgets::{self, Control, icon};
use crate::table::History;
use par::Parring;
use reviewing::Reviewing;

/// How often the window looks in on work that is under way.
const GLANCE_SECONDS: f32 = 0.2;

#[derive(Resource)]
pub struct Coach<G: Played> {
    par: Option<Parring<G>>,
    /// One for each side that has been asked for, the one on show last.
    reviews: Vec<Reviewing<G>>,
    is_open: bool,
    /// The game that the player wants to try again.
    again: Option<Result<History<G>, String>>,
}

impl<G: Played> Default for Coach<G> {
    fn default() -> Self {
        Self {
            par: None,
            reviews: Vec::new(),
            is_open: false,
            again: None,
        }
    }
}

/// The replay that is about to open is to be reviewed at once.
#[derive(Resource)]
pub struct ReviewAsked;

pub fn review_button() -> Control {
    let tip: &str =
        "Your prospects turn by turn, luck apart from skill, and the decisions that cost most.";
    Control::new("Review", tip).icon(icon::CHART_LINE_UP)
}

pub fn add_game<G: Played>(app: &mut App) {
    let work = work::<G>.in_set(Panels::Dialogs);
    app.init_resource::<Coach<G>>()
        // Dropping its jobs is what stops them.
        .add_systems(OnExit(G::SCREEN), |mut coach: ResMut<Coach<G>>| {
            *coach = default()
        })
        .add_systems(
            EguiPrimaryContextPass,
            work.run_if(resource_exists::<Session<G>>),
        );
}

/// Whether the game on show has been played to its end, whatever part of it is on the board.
pub fn is_over<G: Played>(session: &Session<G>) -> bool {
    match session.mode() {
        Mode::Live => session.is_finished(),
        Mode::Replay(whole) | Mode::LookBack(whole, _) => whole.game().is_over(),
        Mode::Backdrop => false,
    }
}

fn work<G: Played>(
    mut contexts: EguiContexts,
    mut coach: ResMut<Coach<G>>,
    mut session: ResMut<Session<G>>,
    asked: Option<Res<ReviewAsked>>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) -> Result {
    // A clip waits for background work before every frame.
    if session.is_filming() {
        return Ok(());
    }
    if asked.is_some() {
        commands.remove_resource::<ReviewAsked>();
        coach.open(&mut session);
    }
    if !is_over(&session) {
        *coach = default();
    }
    match coach.again.take() {
        Some(Ok(history)) => play::begin(&mut commands, Session::resume(history)),
        Some(Err(cause)) => notices.error("The game cannot go on from there", cause),
        None => {}
    }
    let is_parring: bool = coach.par.as_mut().is_some_and(Parring::work);
    let is_reviewing: bool = coach.on_show().is_some_and(|it| it.work(&mut session));
    if is_parring || is_reviewing {
        (contexts.ctx_mut()?).request_repaint_after_secs(GLANCE_SECONDS);
    }
    Ok(())
}

impl<G: Played> Coach<G> {
    /// It starts to be worked out when it is first asked for.
    pub fn par(&mut self, finished: &History<G>) -> &Parring<G> {
        self.par.get_or_insert_with(|| Parring::new(finished))
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    fn on_show(&mut self) -> Option<&mut Reviewing<G>> {
        self.reviews.last_mut().filter(|_| self.is_open)
    }

    pub fn open(&mut self, session: &mut Session<G>) {
        if self.reviews.is_empty() {
            self.turn_to(session.whole(), G::sides(session.whole())[0]);
        }
        self.is_open = true;
        if !session.is_live() {
            session.set_paused(true);
        }
    }

    pub fn close(&mut self, session: &mut Session<G>) {
        self.is_open = false;
        session.go_live();
    }

    fn turn_to(&mut self, finished: &History<G>, side: usize) {
        match (self.reviews.iter()).position(|it| it.review.side == side) {
            Some(index) => self.reviews[index..].rotate_left(1),
            None => self.reviews.push(Reviewing::new(finished, side)),
        }
    }

    /// The switch in the rail of tools.
    pub fn button(&mut self, ui: &mut Ui, session: &mut Session<G>) {
        let button: Control = review_button().icon_only(icon::CHART_LINE_UP);
        if is_over(session) && button.selected(self.is_open).show(ui) {
            match self.is_open {
                true => self.close(session),
                false => self.open(session),
            }
        }
    }

    /// The better move, if its position is on the board. Over a person's replay, their par.
    pub fn over_the_board(&mut self, ui: &Ui, overlay: &Overlay, session: &mut Session<G>) {
        if session.is_filming() || !is_over(session) {
            return;
        }
        if let Some(reviewing) = self.on_show() {
            reviewing.draw(overlay, session);
        } else if matches!(session.mode(), Mode::Replay(whole) if whole.game().person().is_some())
            && !widgets::is_narrow(ui)
        {
            widgets::floating(ui.ctx(), "par", overlay.rect(), Align2::RIGHT_TOP, |ui| {
                self.par(session.whole()).list(ui);
                if review_button().show(ui) {
                    self.open(session);
                }
            });
        }
    }
}
