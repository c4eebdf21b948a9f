//! Takes a clip's pictures. Animation time moves on by one frame of the clip for each, and stands
//! still between them, so the clip is the same however slow the machine is.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::RequestRedraw;

use super::choice::{Choice, Pace};
use super::darkroom::{Darkroom, Exposure};
use super::reel::FRAME_DELAY;
use super::{Clip, State};
use crate::app::board::Viewport;
use crate::app::play::{Played, Session};
use crate::{clock, jobs};

/// The most pictures between the window and the file, which bounds the memory that they take.
const MOST_WAITING: usize = 4;
/// The window's frames in which the table and the panels find their places.
const WARM_UP: u8 = 4;
/// The frames after the last beat, in which its effects die away.
const TAIL: u8 = 16;
/// How long a picture waits for the scenery to be painted, and is itself waited for.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Filming {
    pub darkroom: Darkroom,
    pub steps: Range<usize>,
    /// The part of the window that is filmed, in pixels.
    pub part: URect,
    /// The camera as the player left it.
    pub view: Viewport,
    pub is_cancelled: bool,
    frames: u32,
    pub choice: Choice,
    /// Pictures that the window has been asked for, the oldest first.
    asked: VecDeque<Asked>,
    warm_up: u8,
    tail: u8,
    /// The last frame was taken, so this one is the next moment.
    moves_on: bool,
    /// Scenery was being painted as this frame began.
    was_painting: bool,
    last_taken: Duration,
    /// The session's, a frame ago.
    progress: u64,
}

struct Asked {
    entity: Entity,
    when: Duration,
    part: URect,
    picture: Option<Image>,
}

impl Filming {
    pub fn new(darkroom: Darkroom, steps: Range<usize>, view: Viewport, choice: Choice) -> Self {
        Self {
            darkroom,
            steps,
            part: URect::default(),
            view,
            is_cancelled: false,
            frames: 0,
            choice,
            asked: VecDeque::new(),
            warm_up: WARM_UP,
            tail: TAIL,
            moves_on: false,
            was_painting: true,
            last_taken: clock::uptime(),
            progress: 0,
        }
    }

    /// The animation time that passes in the frame that is beginning.
    pub fn begin_frame(&mut self) -> f32 {
        self.was_painting = jobs::is_busy();
        let frames = match (std::mem::take(&mut self.moves_on), self.choice.pace) {
            (false, _) => 0.0,
            (true, Pace::Double) => 2.0,
            (true, _) => 1.0,
        };
        frames * f32::from(FRAME_DELAY) / 100.0
    }

    /// The length of the clip so far.
    pub fn seconds(&self) -> f32 {
        self.frames as f32 * f32::from(FRAME_DELAY) / 100.0
    }

    fn pass_on(&mut self, commands: &mut Commands, now: Duration) {
        let is_done = |asked: &mut Asked| asked.picture.is_some() || now - asked.when > PATIENCE;
        while let Some(asked) = self.asked.pop_front_if(is_done) {
            self.darkroom.send(match asked.picture {
                Some(picture) => Exposure::Picture(picture.into(), asked.part),
                None => {
                    commands.entity(asked.entity).try_despawn();
                    Exposure::Lost
                }
            });
            if self.tail == 0 && self.asked.is_empty() {
                self.darkroom.send(Exposure::End);
            }
        }
    }
}

/// Runs last in a frame, when all that it will show is known.
pub fn take_picture<G: Played>(
    mut commands: Commands,
    mut clip: ResMut<Clip>,
    session: Res<Session<G>>,
    mut viewport: ResMut<Viewport>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let State::Filming(filming) = &mut clip.state else {
        return;
    };
    redraw.write(RequestRedraw);
    let now = clock::uptime();
    filming.pass_on(&mut commands, now);
    if let Some(left) = filming.warm_up.checked_sub(1) {
        filming.warm_up = left;
        // The clip opens on its first beat, and not on the way there.
        return viewport.arrive();
    }
    let is_painting =
        (filming.was_painting || jobs::is_busy()) && now - filming.last_taken < PATIENCE;
    let is_behind = filming.asked.len() + filming.darkroom.backlog() >= MOST_WAITING;
    // A card that has just grown finds its place a frame later.
    let is_fresh = std::mem::replace(&mut filming.progress, session.progress) != session.progress;
    if filming.tail == 0 || is_fresh || is_painting || is_behind || session.covered {
        return;
    }
    let entity = commands
        .spawn(Screenshot::primary_window())
        .observe(receive)
        .id();
    filming.asked.push_back(Asked {
        entity,
        when: now,
        part: filming.part,
        picture: None,
    });
    (filming.frames, filming.moves_on, filming.last_taken) = (filming.frames + 1, true, now);
    let is_over = session.is_still() && session.history().steps().len() >= filming.steps.end;
    filming.tail -= u8::from(is_over);
}

fn receive(mut captured: On<ScreenshotCaptured>, mut clip: ResMut<Clip>) {
    if let State::Filming(filming) = &mut clip.state
        && let Some(asked) = filming
            .asked
            .iter_mut()
            .find(|it| it.entity == captured.entity)
    {
        asked.picture = Some(std::mem::take(&mut captured.image));
    }
}
