//! Which part of the board fills the space between the panels.

use bevy::math::curve::{Curve, EaseFunction};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Pos2};

use super::AnimationTime;
use crate::app::preferences::Preferences;
use crate::table::Vector;

/// The board and its rim, as a multiple of the board.
const WITH_RIM: f32 = 1.07;
/// Zoom limits, as multiples of the zoom that fits the board.
const WIDEST: f32 = 0.6;
const CLOSEST: f32 = 12.0;
/// How long the camera takes from one view to the next, in animation time.
pub const CAMERA_SECONDS: f32 = 0.4;

/// A middle and how much must show around it, so that a resized window shows the same part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Framing {
    pub centre: Vector,
    pub span: Vector,
}

/// The camera's way to another view.
#[derive(Clone, Copy, Debug)]
struct Journey {
    from: Framing,
    to: Framing,
    elapsed: f32,
}

#[derive(Resource, Clone, Debug)]
pub struct Viewport {
    rect: egui::Rect,
    board: Vector,
    pub(super) now: Framing,
    journey: Option<Journey>,
    /// What the game last asked to see, which is framed afresh when a panel opens or folds.
    pub(super) wish: Option<Framing>,
    /// The player moved the camera, so it no longer follows the action.
    taken: bool,
    /// A screen has given the board a place in this frame.
    placed: bool,
    pixels_per_point: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            rect: egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1280.0, 720.0)),
            board: Vector::ONE,
            now: Framing {
                centre: Vector::ZERO,
                span: Vector::ONE,
            },
            journey: None,
            wish: None,
            taken: false,
            placed: false,
            pixels_per_point: 1.0,
        }
    }
}

impl Viewport {
    /// A fixed view, for an inset, that fills `rect` with the part from `low` to `high`.
    pub fn onto(rect: egui::Rect, (low, high): (Vector, Vector)) -> Self {
        let now = Framing {
            centre: low.midpoint(high),
            span: high - low,
        };
        Self {
            rect,
            now,
            ..default()
        }
    }

    /// Shows the whole of a board of this size, at once.
    pub fn reset(&mut self, board: Vector) {
        self.board = board;
        self.fit();
        self.arrive();
    }

    /// Eases out to the whole board.
    pub fn fit(&mut self) {
        self.look_at(Vector::ZERO, self.whole());
        self.taken = false;
    }

    /// Eases to a part of the board.
    pub fn look_at(&mut self, centre: Vector, span: Vector) {
        self.wish = None;
        self.head_for(Framing { centre, span });
    }

    pub(super) fn head_for(&mut self, to: Framing) {
        self.journey = Some(Journey {
            from: self.now,
            to,
            elapsed: 0.0,
        });
    }

    /// The view that it has, or is on its way to.
    pub(super) fn aim(&self) -> Framing {
        self.journey.map_or(self.now, |journey| journey.to)
    }

    /// The size of the board with its rim.
    pub(super) fn whole(&self) -> Vector {
        self.board * WITH_RIM
    }

    /// Shows no more of the room than it must.
    pub(super) fn within_board(&self, framing: Framing) -> Framing {
        let span = framing.span.min(self.whole());
        let slack = (self.whole() - self.extent(Framing { span, ..framing })).max(Vector::ZERO);
        let centre = framing.centre.clamp(-slack / 2.0, slack / 2.0);
        Framing { centre, span }
    }

    /// The player moved the camera, and the game has not been given it back.
    pub fn is_taken(&self) -> bool {
        self.taken
    }

    /// Takes a new place when a panel opens or folds, without a jump: the table stays where it is
    /// on the screen, and the camera then eases to suit.
    pub fn slide_to(&mut self, rect: egui::Rect) {
        if rect != self.rect && rect.y_range() == self.rect.y_range() && rect.width() > 1.0 {
            let aim = self.aim();
            self.now = Framing {
                centre: self.to_board(rect.center()),
                span: Vector::new(rect.width(), rect.height()) / self.scale(),
            };
            self.rect = rect;
            if !self.taken {
                self.head_for(self.wish.map_or(aim, |wish| self.within_board(wish)));
            }
        }
    }

    /// Lets the camera follow the action again.
    pub fn release(&mut self) {
        self.taken = false;
    }

    pub fn rect(&self) -> egui::Rect {
        self.rect
    }

    pub fn set_rect(&mut self, rect: egui::Rect) {
        if rect.size().min_elem() > 1.0 {
            (self.rect, self.placed) = (rect, true);
        }
    }

    /// Says whether the frame that has been laid out shows the board at all.
    pub(super) fn end_frame(&mut self, pixels_per_point: f32) -> bool {
        self.pixels_per_point = pixels_per_point;
        std::mem::take(&mut self.placed)
    }

    pub fn is_moving(&self) -> bool {
        self.journey.is_some()
    }

    /// Interface points per inch or millimetre.
    pub fn scale(&self) -> f32 {
        self.scale_of(self.now)
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.scale() * self.pixels_per_point
    }

    pub fn to_screen(&self, point: Vector) -> Pos2 {
        let offset = (point - self.now.centre) * self.scale();
        self.rect.center() + egui::vec2(offset.x, -offset.y)
    }

    pub fn to_board(&self, point: Pos2) -> Vector {
        let offset = (point - self.rect.center()) / self.scale();
        self.now.centre + Vector::new(offset.x, -offset.y)
    }

    /// The south-west and north-east corners of what shows.
    pub fn window(&self) -> (Vector, Vector) {
        (
            self.to_board(self.rect.left_bottom()),
            self.to_board(self.rect.right_top()),
        )
    }

    /// Whether a point is in view, with this much around it.
    pub fn shows(&self, point: Vector, margin: f32) -> bool {
        let (low, high) = self.window();
        (point - margin).cmpge(low).all() && (point + margin).cmple(high).all()
    }

    /// Slides the board by this many points.
    pub fn pan(&mut self, by: egui::Vec2) {
        let centre = self.to_board(self.rect.center() - by);
        self.now.centre = centre.clamp(-self.board / 2.0, self.board / 2.0);
        (self.journey, self.taken) = (None, true);
    }

    /// Zooms, keeping what is under `about` in place.
    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        let fixed = self.to_board(about);
        let fitted = self.scale_of(Framing {
            span: self.whole(),
            ..self.now
        });
        let scale = (self.scale() * factor).clamp(fitted * WIDEST, fitted * CLOSEST);
        self.now.span *= self.scale() / scale;
        self.pan(about - self.to_screen(fixed));
    }

    pub(super) fn scale_of(&self, framing: Framing) -> f32 {
        (self.rect.width() / framing.span.x).min(self.rect.height() / framing.span.y)
    }

    pub(super) fn extent(&self, framing: Framing) -> Vector {
        Vector::new(self.rect.width(), self.rect.height()) / self.scale_of(framing)
    }

    /// Jumps to wherever the camera was heading.
    pub fn arrive(&mut self) {
        (self.now, self.journey) = (self.aim(), None);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().add_systems(Update, ease);
}

fn ease(
    mut viewport: ResMut<Viewport>,
    time: Res<AnimationTime>,
    preferences: Res<Preferences>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(journey) = &mut viewport.journey else {
        return;
    };
    journey.elapsed += time.seconds;
    let Journey { from, to, elapsed } = *journey;
    let share = EaseFunction::SmoothStep.sample_clamped(elapsed / CAMERA_SECONDS);
    // By their whole extents, so that what both views hold is in view all the way.
    viewport.now = Framing {
        centre: from.centre.lerp(to.centre, share),
        span: viewport.extent(from).lerp(viewport.extent(to), share),
    };
    if preferences.reduced_motion || elapsed >= CAMERA_SECONDS {
        viewport.arrive();
    }
    redraw.write(RequestRedraw);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_does_not_jump_when_a_panel_opens() {
        let mut viewport = Viewport::default();
        viewport.reset(Vector::splat(48.0));
        let point = Vector::new(7.0, -11.0);
        let before = viewport.to_screen(point);
        viewport.slide_to(viewport.rect.with_min_x(700.0));
        assert!(viewport.to_screen(point).distance(before) < 0.01);
        viewport.arrive();
        assert!(viewport.shows(Vector::ZERO, 24.0));
    }
}
