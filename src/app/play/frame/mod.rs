//! The bars and panels round the board, the same in both games.
//!
//! A game's screen calls `bars`, `card_panel`, `log_panel`, `board` and, last, `close`.

mod bars;
mod panels;
mod questions;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Ui};

use super::saving::Saving;
use super::{Played, Session, Tip, guide};
use crate::app::board::{self, BoardView, Callout, Overlay, Viewport};
use crate::app::coach::Coach;
use crate::app::mission::Desk;
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::screen::Navigator;
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::table::Vector;

const TIP_WIDTH: f32 = 268.0;

/// Where the game stands, and what to do next.
pub struct Banner {
    pub round: u32,
    /// Whose turn it is, and their colour.
    pub side: (String, Color32),
    pub phases: &'static [&'static str],
    /// An index into `phases`.
    pub phase: Option<usize>,
    pub hint: String,
    /// The one prominent button, when it is the player's move.
    pub next: Option<Control>,
}

#[derive(Default)]
pub struct FrameState {
    card: panels::Fold,
    is_log_open: bool,
    /// The left panel is a sheet. It takes a tip in the next frame, since that would hide a small board.
    has_sheet: bool,
    /// The guide's name and its tip, if that is due and the log has no room for it.
    floating_tip: Option<(String, Tip)>,
    /// The pieces of the log line that the camera last turned to.
    looked_at: Vec<u32>,
    guide: guide::ShownTip,
    question: Option<Question>,
    mission: Desk,
}

#[derive(Clone, Copy)]
enum Question {
    GameMenu,
    Resign,
    Rewind(usize),
}

#[derive(SystemParam)]
pub struct Frame<'w, 's, G: Played> {
    pub session: ResMut<'w, Session<G>>,
    pub viewport: ResMut<'w, Viewport>,
    pub preferences: ResMut<'w, Preferences>,
    pub notices: ResMut<'w, Notices>,
    navigator: Navigator<'w>,
    saving: Saving<'w>,
    clip: ResMut<'w, super::clip::Clip>,
    coach: ResMut<'w, Coach<G>>,
    callouts: Query<'w, 's, &'static Callout>,
    state: Local<'s, FrameState>,
}

impl<G: Played> Frame<'_, '_, G> {
    /// Gives the player's order, or shows why it is refused. Says whether it was accepted.
    pub fn order(&mut self, command: G::Command) -> bool {
        let accepted = self.session.order(command);
        accepted
            .map_err(|refusal| self.notices.refuse(refusal))
            .is_ok()
    }

    fn rewind(&mut self, steps: usize) {
        match self.session.go_to(steps) {
            Ok(()) => {
                let game: &G = self.session.game();
                self.session.paused = game.thinks_long() || game.automatic().is_some();
            }
            Err(cause) => self.notices.error("The game cannot go back there", cause),
        }
    }

    /// The board, in the space that the panels have left.
    pub fn board(&mut self, ui: &mut Ui, measure: fn(f32) -> String) -> BoardView {
        self.viewport.slide_to(ui.available_rect_before_wrap());
        if self.state.mission.has_begun_choosing(&self.session) && self.preferences.moves_camera() {
            self.viewport.fit();
        }
        let mut view: BoardView = board::show_bare(ui, &mut self.viewport, measure);
        self.state.mission.aim(&mut view);
        view
    }

    /// A mission's zones, markers and targets. `place` says where a piece is on the screen, and
    /// `names` whether it needs its name beside it.
    pub fn mark_mission(
        &mut self,
        overlay: &Overlay,
        names: bool,
        place: impl Fn(u32) -> Option<egui::Rect>,
    ) {
        self.state
            .mission
            .mark(overlay, &self.session, names, place);
    }

    /// Turns the camera to the pieces of a log line, when it is picked. `place` says where one is.
    pub fn look_at_picked(&mut self, margin: f32, place: impl Fn(&G, u32) -> Option<Vector>) {
        let pieces = self.session.highlighted();
        if self.state.looked_at != pieces {
            self.state.looked_at = pieces.to_vec();
            let places = pieces
                .iter()
                .filter_map(|&piece| place(self.session.game(), piece));
            let places = Vec::from_iter(places);
            if !places
                .iter()
                .all(|&at| self.viewport.shows(at, margin / 2.0))
            {
                self.viewport.release();
                self.viewport.frame(places, margin);
            }
        }
    }

    /// What goes on top: a great moment's title, the guide, callouts and the game's own dialogs.
    /// An Escape that the screen had no use for opens the game menu.
    pub fn close(&mut self, ui: &Ui, view: &BoardView) {
        let (context, board) = (ui.ctx(), self.viewport.rect());
        let caption = self.session.caption.as_ref();
        if let Some(great) =
            caption.filter(|caption| caption.is_dramatic && !self.session.is_still())
        {
            widgets::caption(context, "title", board, Align2::CENTER_TOP, |ui| {
                let title = RichText::new(&great.title).font(theme::bold(theme::HEADING));
                ui.add(egui::Label::new(title.color(great.colour)).extend());
            });
        }
        if !self.state.has_sheet
            && let Some((guide, tip)) = self.state.floating_tip.take()
        {
            widgets::floating(context, "guide", board, Align2::LEFT_BOTTOM, |ui| {
                ui.set_width(TIP_WIDTH);
                guide::show(ui, &guide, tip, &mut self.preferences);
            });
        }
        if !self.session.is_filming() {
            let FrameState {
                mission, has_sheet, ..
            } = &mut *self.state;
            if let Some(pick) = mission.over_the_board(ui, &view.overlay, &self.session, *has_sheet)
            {
                self.order(pick);
            }
        }
        (self.coach).over_the_board(ui, &view.overlay, &mut self.session);
        Callout::draw_all(self.callouts.iter(), &view.overlay);
        self.session.covered = ui.memory(|memory| memory.top_modal_layer().is_some());
        let Some(question) = self.state.question else {
            if widgets::escape(ui) {
                match self.session.log.picked() {
                    Some(_) => self.session.log.unpick(),
                    None if self.coach.is_open() => self.coach.close(&mut self.session),
                    None if self.session.is_looking_back() => self.session.go_live(),
                    None => self.state.question = Some(Question::GameMenu),
                }
            }
            return;
        };
        self.state.question = None;
        let dismissed = match question {
            Question::GameMenu => self.game_menu(ui.ctx()),
            Question::Resign => self.ask_to_resign(ui.ctx()),
            Question::Rewind(steps) => self.ask_to_rewind(ui.ctx(), steps),
        };
        if !dismissed {
            self.state.question = Some(question);
        }
    }
}
