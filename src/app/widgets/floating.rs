//! Cards and controls that lie over the board.

use bevy_egui::egui::{
    self, Align2, Context, Id, Rect, Ui, Vec2, emath::TSTransform, layers::PaintList,
};

use super::Clearance;
use crate::app::theme;

const MARGIN: f32 = 8.0;

/// A card over `over`, usually the board's rectangle: at `place` if that covers nothing that
/// matters, and otherwise where it does not.
pub fn floating<R>(
    context: &Context,
    id: &str,
    over: Rect,
    place: Align2,
    body: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = theme::floating().inner_margin(10);
    card(context, id, over, place, true, |ui| {
        frame.show(ui, body).inner
    })
}

/// As `floating`, for what is only read: clicks go through it to the board, and it is left out
/// while the beat's pieces leave no room for it.
pub fn caption(context: &Context, id: &str, over: Rect, place: Align2, body: impl FnOnce(&mut Ui)) {
    let frame = theme::card().fill(theme::PANEL).stroke((1.0, theme::EDGE));
    card(context, id, over, place, false, |ui| frame.show(ui, body));
}

fn card<R>(
    context: &Context,
    id: &str,
    over: Rect,
    pivot: Align2,
    is_worked: bool,
    body: impl FnOnce(&mut Ui) -> R,
) -> R {
    let (id, room) = (Id::new(id), over.shrink(MARGIN));
    let shift = Clearance::with(context, |clearance| clearance.last_shift(id));
    let shown = egui::Area::new(id)
        .pivot(pivot)
        .fixed_pos(pivot.pos_in_rect(&room) + shift.unwrap_or_default())
        .fade_in(false)
        .interactable(is_worked)
        .show(context, body);
    let drawn = shown.response.rect;
    let wanted = pivot.align_size_within_rect(drawn.size(), room);
    // A button must not slide from under the pointer.
    let pointer = context.pointer_hover_pos().filter(|_| is_worked);
    let is_in_use = shift.filter(|_| pointer.is_some_and(|at| drawn.contains(at)));
    let place = Clearance::with(context, |clearance| match is_in_use {
        Some(shift) => {
            clearance.book_card(id, wanted, wanted.translate(shift));
            wanted.translate(shift)
        }
        None => clearance.place_card(id, wanted, pivot, room),
    });
    if !is_worked && Clearance::with(context, |clearance| clearance.withdraw_if_in_the_way(place)) {
        let layer = shown.response.layer_id;
        context.graphics_mut(|graphics| *graphics.entry(layer) = PaintList::default());
        return shown.inner;
    }
    // Its size is known only now, so what has been drawn is moved.
    let step = (place.min - drawn.min).round();
    if step.length() > 1.5 {
        context
            .transform_layer_shapes(shown.response.layer_id, TSTransform::from_translation(step));
        context.request_repaint();
    }
    shown.inner
}

/// A bare column of small controls in a corner of `over`.
pub fn corner(context: &Context, id: &str, over: Rect, place: Align2, body: impl FnOnce(&mut Ui)) {
    let shown = egui::Area::new(Id::new(id))
        .pivot(place)
        .fade_in(false)
        .fixed_pos(place.pos_in_rect(&over.shrink(MARGIN)))
        .show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().button_padding = Vec2::new(6.0, 4.0);
            body(ui);
        });
    Clearance::with(context, |clearance| {
        clearance.cards.push(shown.response.rect)
    });
}
