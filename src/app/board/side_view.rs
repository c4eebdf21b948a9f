//! A line of sight from the side, in an upright cut through the terrain.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Shape, pos2, vec2};

use super::trace;
use crate::app::theme::{self, Tone};
use crate::horde::sight::{self, Blocker, Giant, Trace};
use crate::horde::terrain::{FLOOR_HEIGHT, Terrain};

pub const HEIGHT: f32 = 96.0;
/// Inches that the cut runs on past each end of the line.
const BEYOND: f32 = 1.2;
/// Points for the scale, at the left and below.
const SCALE: f32 = 15.0;
const SOLID: Color32 = Color32::from_rgb(128, 126, 122);

/// Fills the painter's clip. Heights and lengths each have their own scale, and both are marked.
pub fn draw(painter: &Painter, terrain: &Terrain, giants: &[Giant], trace: &Trace) {
    let Trace { eye, body, aim, .. } = *trace;
    let length = eye.at.distance(aim.0);
    let way = (aim.0 - eye.at).normalize_or(crate::table::Vector::X);
    let (start, span) = (eye.at - way * BEYOND, length + 2.0 * BEYOND + body.radius);
    let slices = sight::section(terrain, giants, start, start + way * span);
    let tallest = eye.height.max(body.top()) + 1.5;
    let whole = painter.clip_rect();
    let plot = Rect::from_min_max(
        whole.min + vec2(SCALE + 4.0, 4.0),
        whole.max - vec2(0.0, SCALE),
    );
    // The eye is on the side that it is on the board.
    let is_leftward = way.x < 0.0;
    let at = |along: f32, height: f32| {
        let share = (along + BEYOND) / span;
        let share = if is_leftward { 1.0 - share } else { share };
        plot.lerp_inside(vec2(share, 1.0 - height.min(tallest) / tallest))
    };
    painter.rect_filled(plot, 2.0, theme::ROOM);
    let caption = |at, anchor: Align2, text: String| {
        painter.text(at, anchor, text, theme::plain(10.0), theme::MUTED);
    };
    let pitch = FLOOR_HEIGHT * (tallest / 15.0).ceil();
    for height in (0..)
        .map(|step: u8| f32::from(step) * pitch)
        .take_while(|&h| h < tallest)
    {
        let y = at(0.0, height).y;
        painter.hline(plot.x_range(), y, (1.0, theme::EDGE));
        caption(
            pos2(plot.left() - 3.0, y),
            Align2::RIGHT_CENTER,
            format!("{height}\""),
        );
    }
    let below = plot.center_bottom() + vec2(0.0, 3.0);
    caption(
        below,
        Align2::CENTER_TOP,
        format!("From the side, over {length:.1}\""),
    );
    for slice in slices.iter().filter(|slice| slice.heights.0 < tallest) {
        let (along, heights) = (slice.along, slice.heights);
        let rect = Rect::from_two_pos(
            at(along.0 - BEYOND, heights.0),
            at(along.1 - BEYOND, heights.1),
        );
        let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(3.0, 2.5)));
        let colour = match slice.of {
            of if trace.stop.is_some_and(|stop| stop.by == of) => theme::TEXT,
            _ => SOLID,
        };
        let rounding = if matches!(slice.of, Blocker::Model(_)) {
            4.0
        } else {
            0.0
        };
        let fill = colour.gamma_multiply(if slice.blocks_sight { 1.0 } else { 0.3 });
        painter.rect_filled(rect, rounding, fill);
    }
    let middle = (body.at - eye.at).dot(way);
    let target = Rect::from_two_pos(
        at(middle - body.radius, body.bottom),
        at(middle + body.radius, body.top()),
    );
    let target = Rect::from_center_size(target.center(), target.size().max(vec2(5.0, 5.0)));
    painter.rect_filled(target, 2.0, Tone::Attacker.colour());
    let (from, to, colour) = (at(0.0, eye.height), at(length, aim.1), trace::colour(trace));
    let floors = terrain.decks_over(eye.at).map(|deck| deck.height);
    let floor = floors.filter(|&height| height < eye.height);
    let feet = at(0.0, floor.fold(terrain.ground_height(eye.at), f32::max));
    painter.line_segment([feet, from], (4.0, Tone::Defender.colour()));
    painter.circle_filled(from, 3.0, Tone::Defender.colour());
    let Some(stop) = trace.stop else {
        return;
    };
    let stop = at(eye.at.distance(stop.at), stop.height);
    painter.line_segment([from, stop], (1.5, colour));
    painter.extend(Shape::dashed_line(&[stop, to], (1.0, colour), 3.0, 3.0));
    trace::mark(painter, stop, trace);
}
