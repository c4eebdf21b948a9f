//! Putting down a piece from the palette, or drawing one corner by corner.

use bevy_egui::egui::{CursorIcon, Key, Modifiers};

use super::{Grip, TURN_STEP, ToolContext, Toolbox};
use crate::app::editor::arrange;
use crate::app::editor::design::{LevelDesign, polygon};
use crate::app::editor::presets::Preset;
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::horde::terrain::{Kind, Piece};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// A drag shorter than this many grid steps was meant as a click.
const SHORTEST_DRAG: f32 = 3.0;

impl Toolbox {
    pub(super) fn place(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        preset: &Preset,
    ) -> Result<Option<Piece>, String> {
        for (modifiers, key, degrees) in [
            (Modifiers::NONE, Key::R, TURN_STEP),
            (Modifiers::SHIFT, Key::R, -TURN_STEP),
            (Modifiers::NONE, Key::Q, 90.0),
        ] {
            if widgets::pressed(cx.ui, modifiers, key) {
                self.ghost_turn = (self.ghost_turn + degrees).rem_euclid(360.0);
            }
        }
        if let Some(from) = cx.view.drag_started {
            self.grab(from, design, Grip::Nothing);
        }
        let carried = cx.overlay.pointer().filter(|_| self.carrying);
        let Some(to) = cx.view.pointer.or(carried) else {
            return Ok(None);
        };
        let from = self.drag.as_ref().map_or(to, |drag| drag.from);
        let ghost = self.ghost(cx, design, preset, [from, to]);
        cx.overlay.outline(&ghost.outline(), (1.5, theme::ACCENT));
        cx.cursor(CursorIcon::Crosshair);
        let dropped = self.carrying && cx.ui.input(|input| input.pointer.primary_released());
        if cx.view.clicked.is_some() || dropped || (cx.view.drag_stopped && self.is_dragging()) {
            self.put_down(cx, design, ghost)?;
            return Ok(None);
        }
        Ok(Some(ghost))
    }

    /// The piece at the pointer, or stretched between the ends of a drag.
    fn ghost(
        &self,
        cx: &ToolContext,
        design: &LevelDesign,
        preset: &Preset,
        ends: [Vector; 2],
    ) -> Piece {
        let (limits, half) = (design.limits(), design.board() / 2.0);
        let [from, to] = ends.map(|end| cx.snap_point(end).clamp(-half, half));
        let mut piece = preset.piece.clone();
        if from.distance(to) < SHORTEST_DRAG * limits.snap {
            return Piece {
                at: from.into(),
                turn: self.ghost_turn,
                ..piece
            };
        }
        let size = if piece.kind == Kind::Wall {
            piece.turn = tidy((shapes::heading_of(to - from) + 270.0) % 180.0);
            Vector::new(from.distance(to), piece.shape.size().y)
        } else {
            (to - from)
                .abs()
                .max(Vector::splat(limits.snap.max(limits.least)))
        };
        arrange::resize(&mut piece, size, Vector::ZERO);
        piece.at = from.midpoint(to).map(tidy).into();
        cx.readout(format!(
            "{} by {}",
            (limits.measure)(size.x),
            (limits.measure)(size.y)
        ));
        piece
    }

    fn put_down(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        piece: Piece,
    ) -> Result<(), String> {
        if let Some(refusal) = design.refuses_more(1) {
            return Err(refusal);
        }
        design.pieces.push(piece);
        if !cx.keys.shift {
            self.select([design.pieces.len() - 1]);
            self.ghost_turn = 0.0;
        }
        Ok(())
    }

    pub(super) fn draw_polygon(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
    ) -> Result<(), String> {
        if widgets::pressed(cx.ui, Modifiers::NONE, Key::Backspace) {
            self.take_corner_back();
        }
        let mut finished = widgets::pressed(cx.ui, Modifiers::NONE, Key::Enter);
        let half = design.board() / 2.0;
        let corner_at = |at| cx.snap_point(at).clamp(-half, half);
        // A hand that slips while it clicks makes a short drag.
        if let Some(at) = cx.view.clicked.or(cx.view.drag_started) {
            let is_on =
                |corner: &Vector| corner.distance(at) <= cx.slop() || *corner == corner_at(at);
            if [self.drawn.first(), self.drawn.last()]
                .into_iter()
                .flatten()
                .any(is_on)
            {
                finished = true;
            } else {
                self.drawn.push(corner_at(at));
            }
        }
        self.show_drawn(cx, cx.view.pointer.map(corner_at));
        if !finished && self.drawn.len() < design.limits().most_corners {
            return Ok(());
        }
        if self.drawn.len() < 3 {
            return Err("A piece needs three corners.".into());
        }
        if shapes::crosses_itself(&self.drawn) || shapes::signed_area(&self.drawn) == 0.0 {
            self.drawn.truncate(design.limits().most_corners - 1);
            return Err("The outline crosses itself. Backspace takes a corner back.".into());
        }
        self.put_down(cx, design, polygon(self.kind, &self.drawn))?;
        self.drawn.clear();
        Ok(())
    }

    fn show_drawn(&self, cx: &ToolContext, next: Option<Vector>) {
        let mut outline = self.drawn.clone();
        outline.extend(next.filter(|next| !self.drawn.contains(next)));
        let crossed = outline.len() > 3 && shapes::crosses_itself(&outline);
        let colour = if crossed {
            Tone::Bad.colour()
        } else {
            theme::ACCENT
        };
        if !crossed {
            cx.overlay.fill(&outline, colour.gamma_multiply(0.2));
        }
        cx.overlay.path(&outline, (2.0, colour));
        let corners = outline.into_iter().enumerate();
        cx.draw_handles(
            &corners
                .map(|(index, at)| (Grip::Corner(index), at))
                .collect::<Vec<_>>(),
        );
        if next.is_some() {
            cx.cursor(CursorIcon::Crosshair);
        }
    }
}
