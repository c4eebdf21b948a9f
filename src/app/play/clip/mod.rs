//! Saves a stretch of a game as an animated GIF. The game is set aside while a replay of that
//! stretch is filmed, and is then put back.

mod choice;
mod darkroom;
mod filming;
mod palette;
mod reel;

use std::ops::Range;
use std::path::PathBuf;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Key, Layout, Modifiers, ProgressBar, Sense, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Played, Session};
use crate::app::board::Viewport;
use crate::app::file_dialog::FileDialog;
use crate::app::notices::Notices;
use crate::app::screen::Panels;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::{FileError, safe_file_name};
use choice::{Choice, Pace};
use darkroom::{Darkroom, MOST_MEGABYTES, Print};
use filming::Filming;

#[derive(Resource, Default)]
pub struct Clip {
    state: State,
    /// Where the last one went.
    folder: Option<PathBuf>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Choosing(Choice),
    Browsing(Choice, Range<usize>, Option<FileDialog>),
    Filming(Box<Filming>),
    /// The game is back. Its camera follows a frame later, once the table has settled.
    Returning(Viewport),
}

pub(super) fn add_game<G: Played>(app: &mut App) {
    let playing = resource_exists::<Session<G>>;
    app.init_resource::<Clip>()
        .add_systems(
            EguiPrimaryContextPass,
            work::<G>.in_set(Panels::Dialogs).run_if(playing),
        )
        .add_systems(Last, filming::take_picture::<G>.run_if(playing))
        .add_systems(OnExit(G::SCREEN), |mut clip: ResMut<Clip>| {
            clip.state = State::Idle
        });
}

/// Keeps what the player was in the middle of, such as half-set dials, out of a clip and safe from it.
pub fn set_aside<R: Resource<Mutability = Mutable> + Default>(app: &mut App) {
    let swap = |clip: Res<Clip>, mut shown: ResMut<R>, mut aside: Local<Option<R>>| {
        if clip.is_filming() && aside.is_none() {
            *aside = Some(std::mem::take(&mut *shown));
        } else if let Some(kept) = aside.take_if(|_| !clip.is_filming()) {
            *shown = kept;
        }
    };
    app.add_systems(EguiPrimaryContextPass, swap.in_set(Panels::Over));
}

impl Clip {
    pub fn is_filming(&self) -> bool {
        matches!(self.state, State::Filming(_))
    }

    /// The animation time of the frame that is beginning, if it is the clip's to say.
    pub(super) fn begin_frame(&mut self) -> Option<f32> {
        match &mut self.state {
            State::Filming(filming) => Some(filming.begin_frame()),
            _ => None,
        }
    }

    pub(super) fn button<G: Played>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let (timeline, tip) = (
            session.timeline(),
            "Save any stretch of this game as an animated GIF.",
        );
        let button = Control::new("Save a clip", tip)
            .icon_only(icon::FILM_STRIP)
            .key(Key::F9)
            .only_if(!timeline.beats().is_empty(), "Nothing has happened yet.");
        if button.show(ui) {
            let now = timeline.beat_at(session.history().steps().len());
            self.state = State::Choosing(Choice::new(timeline.beats(), now.unwrap_or(0)));
        }
    }

    /// The top bar while a clip is made. All below it is filmed, and is kept from the pointer.
    pub(super) fn progress(&mut self, ui: &mut Ui, played: usize, below: egui::Rect) {
        let State::Filming(filming) = &mut self.state else {
            return;
        };
        let [min, max] = [below.min, below.max].map(|corner| {
            (Vec2::new(corner.x, corner.y) * ui.pixels_per_point())
                .round()
                .as_uvec2()
        });
        filming.part = URect { min, max };
        let shield = egui::Area::new("clip shield".into()).order(egui::Order::Foreground);
        shield.fixed_pos(below.min).show(ui.ctx(), |ui| {
            ui.allocate_response(below.size(), Sense::CLICK | Sense::DRAG)
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // No `Control`, whose tooltip would hang down into the picture.
            filming.is_cancelled |= ui.button("Cancel").clicked();
            ui.label(format!("{:.1} s so far", filming.seconds()));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::strong(ui, "Making the clip", theme::ACCENT);
                let done = played.saturating_sub(filming.steps.start);
                ui.add(ProgressBar::new(
                    done as f32 / filming.steps.len().max(1) as f32,
                ));
            });
        });
    }
}

fn work<G: Played>(
    mut contexts: EguiContexts,
    mut clip: ResMut<Clip>,
    mut session: ResMut<Session<G>>,
    mut viewport: ResMut<Viewport>,
    mut notices: ResMut<Notices>,
) -> Result {
    let context = contexts.ctx_mut()?;
    clip.state = match std::mem::take(&mut clip.state) {
        State::Idle => return Ok(()),
        State::Choosing(mut choice) => match choice.show(context, session.timeline().beats()) {
            None => State::Choosing(choice),
            Some(false) => State::Idle,
            Some(true) => {
                let steps = choice.steps(session.timeline().beats(), session.whole().steps().len());
                let name = safe_file_name(&format!("{} clip", session.game().playing().name()));
                let mut dialog = FileDialog::save(
                    "Save a clip",
                    "Animated GIF",
                    &["gif"],
                    &format!("{name}.gif"),
                );
                if let Some(folder) = &clip.folder {
                    dialog = dialog.starting_in(folder.clone());
                }
                State::Browsing(choice, steps, Some(dialog))
            }
        },
        State::Browsing(choice, steps, mut dialog) => {
            match FileDialog::browse(context, &mut dialog) {
                None if dialog.is_some() => State::Browsing(choice, steps, dialog),
                None => State::Choosing(choice),
                Some(path) => {
                    clip.folder = path.parent().map(PathBuf::from);
                    let steps = session.begin_filming(steps, choice.pace == Pace::Unhurried);
                    let filming = Filming::new(
                        Darkroom::open(path, choice.width),
                        steps,
                        viewport.clone(),
                        choice,
                    );
                    viewport.release();
                    notices.hush();
                    State::Filming(filming.into())
                }
            }
        }
        State::Filming(mut filming) => {
            let escape = context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            if filming.choice.cuts {
                viewport.arrive();
            }
            let made = filming.darkroom.poll();
            if made.is_some() || escape || filming.is_cancelled {
                tell(&mut notices, made, filming.seconds());
                session.end_filming();
                State::Returning(filming.view)
            } else {
                State::Filming(filming)
            }
        }
        State::Returning(view) => {
            *viewport = view;
            State::Idle
        }
    };
    widgets::drop_keys(context);
    if !matches!(clip.state, State::Choosing(_) | State::Browsing(..)) {
        context.request_repaint();
    }
    Ok(())
}

fn tell(notices: &mut Notices, made: Option<Result<Print, FileError>>, seconds: f32) {
    match made {
        None => notices.done("The clip was cancelled."),
        Some(Err(error)) => notices.error("The clip could not be saved", error),
        Some(Ok(print)) if print.is_cut => notices.error(
            "The clip stops early",
            format!(
                "It reached the limit of {MOST_MEGABYTES} MB. Its first {seconds:.0} seconds are in {}. For the rest, choose fewer beats, a smaller size or cuts between beats.",
                print.path.display()
            ),
        ),
        Some(Ok(Print { path, bytes, .. })) => {
            let megabytes = (bytes as f32 / 1e6).max(0.1);
            notices.done(format!("Wrote {}, {megabytes:.1} MB", path.display()))
        }
    }
}
