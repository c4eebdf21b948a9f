//! Selecting pieces, and dragging them or their handles.

use bevy_egui::egui::CursorIcon;

use super::{Grip, Tool, ToolContext, Toolbox};
use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::design::LevelDesign;
use crate::app::editor::{building, grouping, panels, presets};
use crate::app::theme;
use crate::app::widgets::{self, icon};
use crate::files::drafting::Stock;
use crate::table::{Vector, shapes};

/// How far outside a piece its frame and its knob stand, in interface points. The margin leaves
/// the thinnest wall free to be grabbed.
const MARGIN: f32 = 10.0;
const KNOB: f32 = 30.0;

impl Toolbox {
    pub(super) fn arrange(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        stock: Option<&Stock>,
    ) {
        if !stock.is_some_and(|stock| self.arrange_props(cx, design, stock)) {
            self.arrange_pieces(cx, design);
        }
        self.draw_selection(cx, design);
    }

    fn arrange_pieces(&mut self, cx: &ToolContext, design: &mut LevelDesign) {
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
            if let Grip::Piece(index) = grip
                && !self.selection.contains(&index)
            {
                self.add(design, index);
            }
            let grip = match design.is_any_locked(&self.selection) {
                true => Grip::Nothing,
                false => grip,
            };
            self.grab(from, design, grip);
        }
        match self.dragged(cx, design) {
            Some((Grip::Piece(index), from, to)) => self.slide(cx, design, index, to - from),
            Some((Grip::Side(side), from, to)) => self.stretch(cx, design, side, to - from),
            Some((Grip::Knob, from, to)) => self.twist(cx, design, from, to),
            Some((_, from, to)) => self.lasso(cx, design, from, to),
            None => self.hover(cx, design),
        }
    }

    /// Adds a piece with its group.
    fn add(&mut self, design: &LevelDesign, index: usize) {
        for index in grouping::group_of(&design.pieces, index) {
            if !self.selection.contains(&index) {
                self.selection.push(index);
            }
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
                let group = grouping::group_of(&design.pieces, *index);
                self.selection.retain(|other| !group.contains(other));
            }
            Some(&index) if cx.keys.shift => self.add(design, index),
            Some(&index)
                if cx.view.response.double_clicked()
                    && !cx.keys.alt
                    && self.selection == [index] =>
            {
                let has_parts = design.is_horde() && building::can_be_edited(&design.pieces[index]);
                self.choose(if has_parts {
                    Tool::Build
                } else {
                    Tool::Corners
                });
            }
            Some(&index)
                if cx.keys.alt
                    || cx.view.response.double_clicked()
                    || self.selection == [index] =>
            {
                self.select([index])
            }
            Some(&index) => self.select(grouping::group_of(&design.pieces, index)),
            None if cx.keys.shift || cx.grip_at(&self.handles(cx, design), at).is_some() => {}
            None => self.select(None),
        }
    }

    fn grip_for(&self, cx: &ToolContext, design: &LevelDesign, at: Vector) -> Grip {
        cx.grip_at(&self.handles(cx, design), at)
            .unwrap_or_else(|| {
                let mut under = arrange::under(&design.pieces, at, cx.slop() / 2.0);
                under.retain(|&index| !design.pieces[index].locked);
                let held = under.iter().find(|index| self.selection.contains(index));
                held.or(under.first())
                    .map_or(Grip::Nothing, |&index| Grip::Piece(index))
            })
    }

    pub(super) fn handles(&self, cx: &ToolContext, design: &LevelDesign) -> Vec<(Grip, Vector)> {
        let frame = Frame::around(&design.pieces, &self.selection);
        let Some(frame) = frame.filter(|_| !design.is_any_locked(&self.selection)) else {
            return Vec::new();
        };
        let mut handles = vec![(Grip::Knob, frame.point(Vector::Y, cx.overlay.units(KNOB)))];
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
        handles
    }

    fn slide(&self, cx: &ToolContext, design: &mut LevelDesign, grabbed: usize, by: Vector) {
        let (start, half) = (design.pieces[grabbed].centre(), design.board() / 2.0);
        let end = cx
            .snap_point(start + cx.straightened(by))
            .clamp(-half, half);
        for &index in &self.selection {
            arrange::shift(&mut design.pieces[index], end - start);
        }
        cx.cursor(CursorIcon::Grabbing);
    }

    fn stretch(&self, cx: &ToolContext, design: &mut LevelDesign, side: Vector, by: Vector) {
        let limits = design.limits();
        let Some(frame) = Frame::around(&design.pieces, &self.selection) else {
            return;
        };
        let was = 2.0 * frame.half;
        let pulled = (was + side * shapes::turned(by, -frame.turn)).map(|length| cx.snap(length));
        let pulled = pulled.clamp(
            Vector::splat(limits.least),
            Vector::splat(*limits.board.end()),
        );
        let mut size = Vector::select(side.cmpeq(Vector::ZERO), was, pulled);
        if cx.keys.shift {
            size = was * (size / was * side.abs()).max_element();
        }
        if let [index] = self.selection[..] {
            arrange::resize(&mut design.pieces[index], size, side);
            size = design.pieces[index].shape.size();
        } else {
            for &index in &self.selection {
                arrange::stretch(
                    &mut design.pieces[index],
                    frame.point(-side, 0.0),
                    size / was,
                    limits.least,
                );
            }
        }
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
        let turn = cx.snap_turn(frame.turn + swept);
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
            .filter(|(_, piece)| !piece.locked && arrange::meets(piece, &area))
        {
            cx.overlay.outline(&piece.outline(), (1.5, theme::TEXT));
            if cx.view.drag_stopped {
                self.add(design, index);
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
            Some(Grip::Side(_) | Grip::Knob) => return cx.cursor(CursorIcon::Crosshair),
            _ => {}
        }
        let under = cx
            .view
            .pointer
            .map(|at| arrange::under(&design.pieces, at, cx.slop() / 2.0));
        // The panel describes what is selected.
        if let Some(&index) = under
            .iter()
            .flatten()
            .next()
            .filter(|&&index| self.selection != [index])
        {
            cx.view.response.clone().on_hover_ui_at_pointer(|ui| {
                let piece = &design.pieces[index];
                let lock = if piece.locked { icon::LOCK_KEY } else { "" };
                widgets::strong(
                    ui,
                    format!("{}  {lock}", design.label_of(index)),
                    theme::TEXT,
                );
                match design.is_horde() {
                    true => panels::description(ui, piece),
                    false => _ = widgets::note(ui, presets::ASTEROID),
                }
            });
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
        match handles.first() {
            Some(&(_, knob)) => cx.overlay.line(frame.point(Vector::Y, margin), knob, faint),
            None => cx.overlay.label(
                frame.point(Vector::Y, margin),
                format!("{}  Locked", icon::LOCK_KEY),
                theme::ACCENT,
            ),
        }
        cx.draw_handles(&handles);
    }
}
