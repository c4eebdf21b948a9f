//! Selecting pieces, and dragging them or their handles.

use bevy_egui::egui::CursorIcon;

use super::{Grip, TURN_STEP, Tool, ToolContext, Toolbox};
use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::design::LevelDesign;
use crate::app::theme;
use crate::table::{Vector, shapes};

/// How far outside a piece its frame and its knob stand, in interface points. The margin leaves
/// the thinnest wall free to be grabbed.
const MARGIN: f32 = 10.0;
const KNOB: f32 = 30.0;

impl Toolbox {
    pub(super) fn arrange(&mut self, cx: &ToolContext, design: &mut LevelDesign) {
        if let Some(at) = cx.view.clicked {
            self.click(cx, design, at);
        }
        if let Some(from) = cx.view.drag_started {
            let grip = self.grip_for(cx, design, from);
            match grip {
                Grip::Piece(index) if self.selection.contains(&index) => {}
                Grip::Piece(_) | Grip::Nothing if !cx.keys.shift => self.selection.clear(),
                _ => {}
            }
            if let Grip::Piece(index) = grip {
                self.add(index);
            }
            self.grab(from, design, grip);
        }
        match self.dragged(cx, design) {
            Some((Grip::Piece(index), from, to)) => self.slide(cx, design, index, to - from),
            Some((Grip::Side(side), from, to)) => self.stretch(cx, design, side, to - from),
            Some((Grip::Knob, from, to)) => self.twist(cx, design, from, to),
            Some((_, from, to)) => self.lasso(cx, design, from, to),
            None => self.hover(cx, design),
        }
        self.draw_selection(cx, design);
    }

    fn add(&mut self, index: usize) {
        if !self.selection.contains(&index) {
            self.selection.push(index);
        }
    }

    fn click(&mut self, cx: &ToolContext, design: &LevelDesign, at: Vector) {
        let under = arrange::under(&design.pieces, at, cx.slop() / 2.0);
        let held = under
            .iter()
            .position(|index| self.selection.contains(index));
        let depth = held
            .filter(|_| cx.keys.alt)
            .map_or(0, |held| (held + 1) % under.len());
        match under.get(depth) {
            Some(index) if cx.keys.shift && self.selection.contains(index) => {
                self.selection.retain(|other| other != index);
            }
            Some(&index) if cx.keys.shift => self.add(index),
            Some(&index)
                if cx.view.response.double_clicked()
                    && !cx.keys.alt
                    && self.selection == [index] =>
            {
                self.choose(Tool::Corners);
            }
            None if cx.keys.shift || cx.grip_at(&self.handles(cx, design), at).is_some() => {}
            found => self.select(found.copied()),
        }
    }

    fn grip_for(&self, cx: &ToolContext, design: &LevelDesign, at: Vector) -> Grip {
        cx.grip_at(&self.handles(cx, design), at)
            .unwrap_or_else(|| {
                let under = arrange::under(&design.pieces, at, cx.slop() / 2.0);
                let held = under.iter().find(|index| self.selection.contains(index));
                held.or(under.first())
                    .map_or(Grip::Nothing, |&index| Grip::Piece(index))
            })
    }

    fn handles(&self, cx: &ToolContext, design: &LevelDesign) -> Vec<(Grip, Vector)> {
        let Some(frame) = Frame::around(&design.pieces, &self.selection) else {
            return Vec::new();
        };
        let mut handles = vec![(Grip::Knob, frame.point(Vector::Y, cx.overlay.units(KNOB)))];
        if self.selection.len() == 1 {
            let is_thin = frame.half.min_element() < cx.slop();
            let sides = (0..9_u8).map(|at| Vector::new(f32::from(at % 3), f32::from(at / 3)) - 1.0);
            let most_axes = if is_thin { 1.0 } else { 2.0 };
            let sides = sides.filter(|side| (1.0..=most_axes).contains(&side.length_squared()));
            handles.extend(sides.map(|side| {
                (
                    Grip::Side(side),
                    frame.point(side, cx.overlay.units(MARGIN)),
                )
            }));
        }
        handles
    }

    fn slide(&self, cx: &ToolContext, design: &mut LevelDesign, grabbed: usize, mut by: Vector) {
        if cx.keys.shift {
            by *= if by.x.abs() > by.y.abs() {
                Vector::X
            } else {
                Vector::Y
            };
        }
        let (start, half) = (design.pieces[grabbed].centre(), design.board() / 2.0);
        let end = cx.snap_point(start + by).clamp(-half, half);
        for &index in &self.selection {
            arrange::shift(&mut design.pieces[index], end - start);
        }
        cx.cursor(CursorIcon::Grabbing);
    }

    fn stretch(&self, cx: &ToolContext, design: &mut LevelDesign, side: Vector, by: Vector) {
        let limits = design.limits();
        let piece = &mut design.pieces[self.selection[0]];
        let size = piece.shape.size();
        let pulled = cx.snap_point(size + side * shapes::turned(by, -piece.turn));
        let pulled = pulled.clamp(
            Vector::splat(limits.least),
            Vector::splat(*limits.board.end()),
        );
        let size = Vector::select(side.cmpeq(Vector::ZERO), size, pulled);
        arrange::resize(piece, size, side);
        cx.readout(format!(
            "{} by {}",
            (limits.measure)(size.x),
            (limits.measure)(size.y)
        ));
    }

    fn twist(&self, cx: &ToolContext, design: &mut LevelDesign, from: Vector, to: Vector) {
        let Some(frame) = Frame::around(&design.pieces, &self.selection) else {
            return;
        };
        let swept = shapes::heading_of(to - frame.centre) - shapes::heading_of(from - frame.centre);
        let step = if cx.step.is_some() { TURN_STEP } else { 1.0 };
        let turn = ((frame.turn + swept) / step).round() * step;
        for &index in &self.selection {
            arrange::turn(&mut design.pieces[index], frame.centre, turn - frame.turn);
        }
        cx.readout(format!("{}°", turn.rem_euclid(360.0).abs()));
    }

    fn lasso(&mut self, cx: &ToolContext, design: &LevelDesign, from: Vector, to: Vector) {
        let area = arrange::rectangle(from, to);
        cx.overlay.fill(&area, theme::ACCENT.gamma_multiply(0.1));
        cx.overlay.outline(&area, (1.0, theme::ACCENT));
        for (index, piece) in design
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| arrange::meets(piece, &area))
        {
            cx.overlay.outline(&piece.outline(), (1.5, theme::TEXT));
            if cx.view.drag_stopped {
                self.add(index);
            }
        }
    }

    fn hover(&self, cx: &ToolContext, design: &LevelDesign) {
        match cx.view.pointer.map(|at| self.grip_for(cx, design, at)) {
            Some(Grip::Piece(index)) => {
                cx.overlay
                    .outline(&design.pieces[index].outline(), (1.5, theme::TEXT));
                cx.cursor(CursorIcon::Grab);
            }
            Some(Grip::Side(_) | Grip::Knob) => cx.cursor(CursorIcon::Crosshair),
            _ => {}
        }
    }

    fn draw_selection(&self, cx: &ToolContext, design: &LevelDesign) {
        let Some(frame) = Frame::around(&design.pieces, &self.selection) else {
            return;
        };
        for part in self
            .selection
            .iter()
            .flat_map(|&index| design.pieces[index].parts())
        {
            cx.overlay.outline(&part, (2.0, theme::ACCENT));
        }
        let (faint, margin) = (
            (1.0, theme::ACCENT.gamma_multiply(0.6)),
            cx.overlay.units(MARGIN),
        );
        let corners =
            arrange::rectangle(Vector::NEG_ONE, Vector::ONE).map(|side| frame.point(side, margin));
        let handles = self.handles(cx, design);
        cx.overlay.outline(&corners, faint);
        cx.overlay
            .line(frame.point(Vector::Y, margin), handles[0].1, faint);
        cx.draw_handles(&handles);
    }
}
