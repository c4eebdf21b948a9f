//! A mission on screen, alike in both games: its briefing, tracker, marks, news, choice and lesson.

mod briefing;
mod choice;
mod herald;
mod lesson;
pub mod marks;
mod objectives;
mod state_of_play;
pub mod telling;
mod tracker;

use bevy_egui::egui::{Align2, Rect, Ui};

pub use objectives::{Row, rows};
pub use state_of_play::places;

use super::board::{BoardView, Overlay};
use super::memo::Memo;
use super::play::{Banner, Played, Session};
use super::widgets;
use crate::mission::{Arrival, OnMission, Progress, Scene};
use crate::table::Vector;

/// What the screen remembers of a game's mission.
#[derive(Default)]
pub struct Desk {
    has_begun: bool,
    is_briefing: bool,
    was_choosing: bool,
    choice: choice::Choice,
    herald: herald::Herald,
    lesson: lesson::Lesson,
    /// Keyed by the revision of the game that was asked.
    coming: Memo<u64, Vec<Arrival>>,
}

/// A mission as far as it has been shown. The rules may be further on.
struct Shown<'a, G> {
    game: &'a G,
    revision: u64,
    progress: Progress,
}

impl<'a, G: Played> Shown<'a, G> {
    fn of(session: &'a Session<G>) -> Option<Self> {
        let dated = session.game().scene()?.progress.dated();
        let unshown: usize = session.unshown().filter_map(G::news).count();
        let mut progress: Progress = Progress::default();
        for &(round, news) in &dated[..dated.len().saturating_sub(unshown)] {
            progress.note(round, news);
        }
        let (revision, game): (u64, &G) = session.at_rest();
        Some(Self {
            game,
            revision,
            progress,
        })
    }

    fn scene(&self) -> Option<Scene<'_>> {
        let it: Scene = self.game.scene()?;
        Some(Scene::new(it.mission, &self.progress, it.round, it.pieces))
    }
}

/// Runs `body` on the mission as it is shown, if the game has one.
fn with_scene<G: Played, R>(
    session: &Session<G>,
    body: impl FnOnce(&Shown<G>, &Scene) -> R,
) -> Option<R> {
    let shown: Shown<G> = Shown::of(session)?;
    Some(body(&shown, &shown.scene()?))
}

pub fn is_lesson(game: &impl OnMission) -> bool {
    game.scene().is_some_and(|scene| scene.mission.is_lesson())
}

fn is_choosing<G: Played>(session: &Session<G>) -> bool {
    session.awaits_player() && (session.game().scene()).is_some_and(|it| it.progress.is_choosing())
}

impl Desk {
    /// Call it first in a frame. It takes the banner over while the player chooses between waves.
    pub fn catch_up<G: Played>(&mut self, session: &Session<G>, banner: &mut Banner) {
        let is_first: bool = !std::mem::replace(&mut self.has_begun, true);
        with_scene(session, |shown, scene| {
            if is_first && session.is_live() && session.game().round() <= 1 {
                match session.is_played() {
                    true => self.is_briefing = true,
                    false => self.herald.say(&scene.mission.briefing),
                }
            }
            self.herald.catch_up(scene, is_first && !self.is_briefing);
            let is_taught: bool = session.is_played() && !self.is_briefing;
            let activity = shown.game.activity().filter(|_| is_taught);
            self.lesson
                .catch_up(scene, activity, session.awaits_player());
        });
        match is_choosing(session) {
            true => (banner.hint, banner.next) = self.choice.prompt(session.game()),
            false => self.choice = choice::Choice::default(),
        }
    }

    /// What the banner's button orders, if it is the mission's.
    pub fn confirm<G: Played>(&mut self) -> Option<G::Command> {
        self.choice.confirm().map(G::pick)
    }

    /// Says, once, that a choice between waves has come up.
    pub fn has_begun_choosing<G: Played>(&mut self, session: &Session<G>) -> bool {
        let was_choosing: bool = std::mem::replace(&mut self.was_choosing, is_choosing(session));
        self.was_choosing && !was_choosing
    }

    pub fn is_briefing(&self) -> bool {
        self.is_briefing
    }

    /// The strip under the top bar.
    pub fn tracker<G: Played>(&mut self, ui: &mut Ui, session: &Session<G>) {
        with_scene(session, |shown, scene| {
            let coming: &[Arrival] = self.coming.get(shown.revision, || shown.game.coming());
            match tracker::show(ui, scene, coming, session.is_played()) {
                Some(tracker::Request::Briefing) => self.is_briefing = true,
                Some(tracker::Request::Tips) => self.lesson = lesson::Lesson::default(),
                None => {}
            }
        });
    }

    /// Keeps the pointer from the game while a barricade or a barrage is aimed.
    pub fn aim(&mut self, view: &mut BoardView) {
        self.choice.point(view);
    }

    /// `place` says where a piece is on the screen. `names` is for a game whose pieces wear no tags.
    pub fn mark<G: Played>(
        &mut self,
        overlay: &Overlay,
        session: &Session<G>,
        names: bool,
        place: impl Fn(u32) -> Option<Rect>,
    ) {
        with_scene(session, |shown, scene| {
            let board: Vector = shown.game.playing().board();
            let coming: &[Arrival] = self.coming.get(shown.revision, || shown.game.coming());
            state_of_play::zones(overlay, scene);
            state_of_play::markers(overlay, scene, &place);
            state_of_play::pieces(overlay, scene, names, &place);
            if session.awaits_player() || !session.is_played() {
                state_of_play::arrivals(overlay, board, coming);
            }
        });
    }

    /// The lesson's tip, for a sheet under a small board.
    pub fn tip_in_sheet<G: Played>(&mut self, ui: &mut Ui, session: &Session<G>) {
        with_scene(session, |_, scene| self.lesson.in_sheet(ui, scene.mission));
    }

    /// The cards over the board. Gives the player's choice between waves, once it is made.
    pub fn over_the_board<G: Played>(
        &mut self,
        ui: &Ui,
        overlay: &Overlay,
        session: &Session<G>,
        has_sheet: bool,
    ) -> Option<G::Command> {
        let (context, board) = (ui.ctx(), overlay.rect());
        let pick = with_scene(session, |_, scene| {
            if self.is_briefing {
                let has_begun: bool = session.game().round() > 1 || session.orders_given() > 0;
                let level = session.game().playing();
                self.is_briefing = briefing::show(context, level.name(), scene, has_begun);
                return None;
            }
            let pick = is_choosing(session).then(|| self.choice.show(ui, overlay, session.game()));
            if self.lesson.has_tip() && !has_sheet {
                widgets::floating(context, "lesson", board, Align2::LEFT_BOTTOM, |ui| {
                    ui.set_width(lesson::WIDTH);
                    self.lesson.show(ui, scene.mission);
                });
            }
            self.herald.show(context, board);
            pick?
        });
        pick?.map(G::pick)
    }
}
