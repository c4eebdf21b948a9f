//! The board as a widget. Since egui decides who gets a click, none falls through a panel.

use bevy_egui::egui::{self, Align2, Key, Modifiers, MouseWheelUnit, PointerButton, Sense, Ui};

use super::{Overlay, Viewport, ruler};
use crate::app::widgets::{self, Control, icon};
use crate::table::Vector;

const ZOOM_STEP: f32 = 1.25;

/// What the pointer does on the board this frame, in board units. While the ruler is out, it
/// does nothing.
pub struct BoardView {
    pub overlay: Overlay,
    pub response: egui::Response,
    /// Where the pointer hovers or drags.
    pub pointer: Option<Vector>,
    pub clicked: Option<Vector>,
    /// Where the button went down, on the frame that a drag begins.
    pub drag_started: Option<Vector>,
    pub dragging: bool,
    pub drag_stopped: bool,
}

impl BoardView {
    /// Lets a drag that the screen has no use for slide the board, so that one button is enough.
    pub fn pan_with_drag(&self, viewport: &mut Viewport) {
        if self.dragging {
            viewport.pan(self.response.drag_delta());
        }
    }
}

/// Fills what the panels have left with the board. `measure` words a length for the ruler.
pub fn show(ui: &mut Ui, viewport: &mut Viewport, measure: fn(f32) -> String) -> BoardView {
    let rect = ui.available_rect_before_wrap();
    widgets::corner(ui.ctx(), "board tools", rect, Align2::RIGHT_BOTTOM, |ui| {
        tools(ui, viewport)
    });
    show_bare(ui, viewport, measure)
}

/// The same for a screen that has a place of its own for the `tools`.
pub fn show_bare(ui: &mut Ui, viewport: &mut Viewport, measure: fn(f32) -> String) -> BoardView {
    let rect = ui.available_rect_before_wrap();
    viewport.set_rect(rect);
    let response = ui.interact(rect, "board".into(), Sense::CLICK | Sense::DRAG);
    steer(ui, viewport, &response);
    let measuring = ruler::is_out(ui);
    let at = |position: Option<egui::Pos2>| position.map(|position| viewport.to_board(position));
    let pointer = at(response.interact_pointer_pos().or(response.hover_pos()));
    let pressed_at = at(ui.input(|input| input.pointer.press_origin()));
    let mut view = BoardView {
        overlay: Overlay::new(ui.painter_at(rect), viewport.clone()),
        pointer,
        clicked: pointer.filter(|_| response.clicked()),
        drag_started: pressed_at.filter(|_| response.drag_started_by(PointerButton::Primary)),
        dragging: response.dragged_by(PointerButton::Primary),
        drag_stopped: response.drag_stopped_by(PointerButton::Primary),
        response,
    };
    if measuring {
        if pointer.is_some() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        let dragged_to = pointer.filter(|_| view.dragging);
        ruler::measure(ui, &view.overlay, view.drag_started, dragged_to, measure);
        (view.pointer, view.clicked, view.drag_started) = (None, None, None);
        (view.dragging, view.drag_stopped) = (false, false);
    }
    view
}

fn steer(ui: &Ui, viewport: &mut Viewport, response: &egui::Response) {
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        viewport.pan(response.drag_delta());
    }
    let Some(pointer) = response.hover_pos() else {
        return;
    };
    ui.input(|input| {
        for event in &input.events {
            match *event {
                egui::Event::Zoom(factor) => viewport.zoom(factor, pointer),
                // Two fingers on a trackpad scroll by points, and slide the board.
                egui::Event::MouseWheel {
                    unit: MouseWheelUnit::Point,
                    delta,
                    modifiers,
                    ..
                } => {
                    if modifiers.command {
                        viewport.zoom((delta.y / 200.0).exp(), pointer);
                    } else {
                        viewport.pan(delta);
                    }
                }
                egui::Event::MouseWheel { delta, .. } => {
                    viewport.zoom(ZOOM_STEP.powf(delta.y * 0.6), pointer);
                }
                _ => {}
            }
        }
    });
}

/// The ruler and the camera's buttons.
pub fn tools(ui: &mut Ui, viewport: &mut Viewport) {
    let was_measuring = ruler::is_out(ui);
    let mut measuring = was_measuring && !widgets::escape(ui);
    if widgets::pressed(ui, Modifiers::NONE, Key::Equals) {
        viewport.zoom(ZOOM_STEP, viewport.rect().center());
    }
    let ruler = Control::new("Ruler", "Drag on the board to measure.");
    measuring ^= ruler
        .icon_only(icon::RULER)
        .key(Key::M)
        .selected(measuring)
        .show(ui);
    for (label, sign, key, factor) in [
        ("Zoom in", icon::PLUS, Key::Plus, ZOOM_STEP),
        ("Zoom out", icon::MINUS, Key::Minus, 1.0 / ZOOM_STEP),
    ] {
        let tip = "The wheel or a pinch zooms too. Drag with the right button, or slide two fingers, to pan.";
        if Control::new(label, tip).icon_only(sign).key(key).show(ui) {
            viewport.zoom(factor, viewport.rect().center());
        }
    }
    let whole = Control::new(
        "Whole board",
        "Show all of the board, and let the camera follow the action again.",
    );
    if whole.icon_only(icon::CORNERS_OUT).key(Key::Home).show(ui) {
        viewport.fit();
    }
    if measuring != was_measuring {
        ruler::set_out(ui, measuring);
    }
}
