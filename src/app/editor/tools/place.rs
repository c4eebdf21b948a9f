//! Putting down a piece from the palette, or drawing one corner by corner.

use bevy_egui::egui::{CursorIcon, Key, Modifiers};

use super::{Grip, TURN_STEP, ToolContext, Toolbox};
use crate::app::editor::design::{LevelDesign, polygon};
use crate::app::editor::presets::Preset;
use crate::app::editor::{arrange, grouping, spans};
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
        cx.cursor(CursorIcon::Crosshair);
        let is_slip = from.distance(to) < SHORTEST_DRAG * design.limits().snap;
        if preset.piece.kind == Kind::Road && !self.carrying && (is_slip || !self.road.0.is_empty())
        {
            return self.lay_road(cx, design, &preset.piece, to);
        }
        let ghost = self.ghost(cx, design, preset, [from, to]);
        cx.overlay.outline(&ghost.outline(), (1.5, theme::ACCENT));
        let dropped = self.carrying && cx.ui.input(|input| input.pointer.primary_released());
        if cx.view.clicked.is_some() || dropped || (cx.view.drag_stopped && self.is_dragging()) {
            self.put_down(cx, design, ghost.clone())?;
            if ghost.kind == Kind::Walkway && spans::open_doors(&mut design.pieces, &ghost) > 0 {
                self.news = Some("Where the walkway meets a wall, a door has been cut.");
            }
            return Ok(None);
        }
        Ok(Some(ghost))
    }

    /// Each click lays a stretch from the last bend. Returns the stretch that the next would lay.
    fn lay_road(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        like: &Piece,
        to: Vector,
    ) -> Result<Option<Piece>, String> {
        let half = design.board() / 2.0;
        let (to, (bends, group)) = (cx.snap_point(to).clamp(-half, half), &mut self.road);
        if bends.is_empty() {
            *group = grouping::free_name(&design.pieces, "Street");
        }
        let like = Piece {
            group: group.clone(),
            ..like.clone()
        };
        // An undo takes back a stretch, and so its bend.
        while !design.pieces.ends_with(&spans::road(&like, bends)) {
            bends.pop();
        }
        let first = design.pieces.len() + 1 - bends.len().max(1);
        let is_on_last = bends.last().is_some_and(|last| last.distance(to) < 1.0);
        let longer = Vec::from_iter(bends.iter().copied().chain((!is_on_last).then_some(to)));
        let mut road = spans::road(&like, &longer);
        let is_put = cx.view.clicked.is_some() || cx.view.drag_stopped;
        cx.draw_handles(&Vec::from_iter(
            (0..).map(Grip::Corner).zip(longer.iter().copied()),
        ));
        if (is_put && is_on_last) || widgets::pressed(cx.ui, Modifiers::NONE, Key::Enter) {
            self.select(first..design.pieces.len());
        } else if is_put {
            design.refuses_more(1).map_or(Ok(()), Err)?;
            design.pieces.splice(first.., road);
            *bends = longer;
        } else if !is_on_last {
            return Ok(road.pop());
        }
        Ok(None)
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
        let (mut ends, mut joins) = ([from, to], "");
        let is_click = from.distance(to) < SHORTEST_DRAG * limits.snap;
        if is_click {
            (piece.at, piece.turn) = (from.into(), self.ghost_turn);
            ends =
                [-0.5, 0.5].map(|side: f32| piece.place(Vector::X * side * piece.shape.size().x));
        }
        if piece.kind == Kind::Walkway {
            let docked;
            (ends, docked) = spans::docked(&design.pieces, piece.levels().start, ends);
            joins = [
                ", joining no floor",
                ", joining one floor",
                ", joining both floors",
            ][docked];
        } else if is_click {
            return piece;
        }
        if spans::is_span(piece.kind) {
            piece = spans::stretched(&piece, ends[0], ends[1]);
        } else {
            piece.turn = (self.ghost_turn / 90.0).floor() * 90.0;
            let size = shapes::turned(to - from, piece.turn).abs().map(tidy);
            arrange::resize(
                &mut piece,
                size.max(Vector::splat(limits.snap.max(limits.least))),
                Vector::ZERO,
            );
            piece.at = from.midpoint(to).map(tidy).into();
        }
        let size = piece.shape.size().to_array().map(limits.measure);
        cx.readout(format!("{} by {}{joins}", size[0], size[1]));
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
