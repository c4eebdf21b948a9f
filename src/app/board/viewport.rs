//! Which part of the board fills the space between the panels.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, Pos2};

use crate::app::preferences::Preferences;
use crate::table::Vector;

/// The board and its rim, as a multiple of the board.
const WITH_RIM: f32 = 1.07;
/// Zoom limits, as multiples of the zoom that fits the board.
const WIDEST: f32 = 0.6;
const CLOSEST: f32 = 12.0;
/// Points of room that may show past the north edge, so that a caption covers no piece there.
const CAPTION_ROOM: f32 = 84.0;
/// How much of the way to its goal the camera covers in a second, as an exponent.
const EAGERNESS: f32 = 6.0;

/// A middle and how much must show around it, so that a resized window shows the same part.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Framing {
    centre: Vector,
    span: Vector,
}

#[derive(Resource, Clone, Debug)]
pub struct Viewport {
    rect: egui::Rect,
    board: Vector,
    now: Framing,
    goal: Option<Framing>,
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
            goal: None,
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
        self.look_at(Vector::ZERO, self.board * WITH_RIM);
        self.taken = false;
    }

    /// Eases to a part of the board.
    pub fn look_at(&mut self, centre: Vector, span: Vector) {
        self.goal = Some(Framing { centre, span });
    }

    /// Keeps these points in view with `margin` around them, unless the player has the camera.
    /// A camera that moves for every small thing is tiring, so a view that serves is kept.
    pub fn follow(&mut self, points: impl IntoIterator<Item = Vector>, margin: f32) {
        self.follow_between([0.0; 2], points, margin);
    }

    /// Follows, and keeps the points clear of what covers this much of the top and of the bottom.
    pub fn follow_between(
        &mut self,
        [top, bottom]: [f32; 2],
        points: impl IntoIterator<Item = Vector>,
        margin: f32,
    ) {
        let Some(action) = self.around(points, margin).filter(|_| !self.taken) else {
            return;
        };
        let covered = |framing: Framing, scale: f32| Framing {
            centre: framing.centre + Vector::Y * (top - bottom) / scale / 2.0,
            span: framing.span + Vector::Y * (top + bottom) / scale,
        };
        let clear = (self.rect.height() - top - bottom).max(self.rect.height() / 2.0);
        let scale = (self.scale_of(self.within_board(action))).min(clear / action.span.y);
        let (aim, wanted) = (
            self.goal.unwrap_or(self.now),
            self.within_board(covered(action, scale)),
        );
        let action = covered(action, self.scale_of(aim));
        let reach = (action.centre - aim.centre).abs() + (action.span - margin) / 2.0;
        let in_view = reach.cmple(self.extent(aim) / 2.0).all();
        if !in_view || self.scale_of(aim) < self.scale_of(wanted) * 0.6 {
            self.goal = Some(wanted);
        }
    }

    /// Shows these points and little else, unless the player has the camera.
    pub fn frame(&mut self, points: impl IntoIterator<Item = Vector>, margin: f32) {
        if let Some(framing) = self.around(points, margin).filter(|_| !self.taken) {
            self.goal = Some(self.within_board(framing));
        }
    }

    fn around(&self, points: impl IntoIterator<Item = Vector>, margin: f32) -> Option<Framing> {
        let bounds = points.into_iter().map(|point| (point, point));
        let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Framing {
            centre: low.midpoint(high),
            span: high - low + 2.0 * margin,
        })
    }

    /// No closer than half the board, and showing no more of the room than it must.
    fn within_board(&self, framing: Framing) -> Framing {
        let whole = self.board * WITH_RIM;
        let span = framing
            .span
            .max(Vector::splat(whole.min_element() / 2.0))
            .min(whole);
        let slack = (whole - self.extent(Framing { span, ..framing })).max(Vector::ZERO) / 2.0;
        let headroom = (CAPTION_ROOM / self.scale_of(Framing { span, ..framing })).min(slack.y);
        Framing {
            centre: framing.centre.clamp(-slack, slack + Vector::Y * headroom),
            span,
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
        self.goal.is_some()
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
        (self.goal, self.taken) = (None, true);
    }

    /// Zooms, keeping what is under `about` in place.
    pub fn zoom(&mut self, factor: f32, about: Pos2) {
        let fixed = self.to_board(about);
        let fitted = self.scale_of(Framing {
            span: self.board * WITH_RIM,
            ..self.now
        });
        let scale = (self.scale() * factor).clamp(fitted * WIDEST, fitted * CLOSEST);
        self.now.span *= self.scale() / scale;
        self.pan(about - self.to_screen(fixed));
    }

    fn scale_of(&self, framing: Framing) -> f32 {
        (self.rect.width() / framing.span.x).min(self.rect.height() / framing.span.y)
    }

    fn extent(&self, framing: Framing) -> Vector {
        Vector::new(self.rect.width(), self.rect.height()) / self.scale_of(framing)
    }

    /// Jumps to wherever the camera was heading.
    pub fn arrive(&mut self) {
        self.now = self.goal.take().unwrap_or(self.now);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().add_systems(Update, ease);
}

fn ease(
    mut viewport: ResMut<Viewport>,
    time: Res<Time>,
    preferences: Res<Preferences>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(goal) = viewport.goal else { return };
    let share = 1.0 - (-EAGERNESS * time.delta_secs()).exp();
    viewport.now = Framing {
        centre: viewport.now.centre.lerp(goal.centre, share),
        span: viewport.now.span.lerp(goal.span, share),
    };
    let left = viewport.now.centre.distance(goal.centre) + viewport.now.span.distance(goal.span);
    if preferences.reduced_motion || left * viewport.scale() < 2.0 {
        viewport.arrive();
    }
    redraw.write(RequestRedraw);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn action_that_is_in_view_but_under_the_dice_is_brought_out() {
        let mut viewport = Viewport::default();
        viewport.reset(Vector::splat(48.0));
        viewport.look_at(Vector::new(0.0, 10.0), Vector::splat(32.0));
        viewport.arrive();
        let fight = [Vector::new(-3.0, -4.0), Vector::new(0.0, 2.0)];
        let is_under =
            |viewport: &Viewport| viewport.to_screen(fight[0]).y > viewport.rect.bottom() - 140.0;
        assert!(is_under(&viewport) && viewport.shows(fight[0], 1.5));
        viewport.follow_between([70.0, 140.0], fight, 3.0);
        viewport.arrive();
        assert!(!is_under(&viewport));
        viewport.follow_between([70.0, 140.0], fight, 3.0);
        assert!(!viewport.is_moving());
    }
}
