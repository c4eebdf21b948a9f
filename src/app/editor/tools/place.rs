//! Putting down a piece from the palette, or drawing one corner by corner.

use bevy_egui::egui::{CursorIcon, Key, Modifiers};

use super::{Grip, Hands, TURN_STEP, Table};
use crate::app::editor::arrange;
use crate::app::editor::presets::Preset;
use crate::app::editor::work::{Work, polygon};
use crate::app::theme::{self, Tone};
use crate::app::widgets;
use crate::horde::terrain::{Kind, Piece};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// A drag shorter than this many grid steps was meant as a click.
const SHORTEST_DRAG: f32 = 3.0;

impl Hands {
    pub(super) fn place(
        &mut self,
        table: &Table,
        work: &mut Work,
        preset: &Preset,
    ) -> Result<Option<Piece>, String> {
        for (modifiers, key, degrees) in [
            (Modifiers::NONE, Key::R, TURN_STEP),
            (Modifiers::SHIFT, Key::R, -TURN_STEP),
            (Modifiers::NONE, Key::Q, 90.0),
        ] {
            if widgets::pressed(table.ui, modifiers, key) {
                self.ghost_turn = (self.ghost_turn + degrees).rem_euclid(360.0);
            }
        }
        if let Some(from) = table.view.drag_started {
            self.grab(from, work, Grip::Nothing);
        }
        let carried = table.chalk.pointer().filter(|_| self.carrying);
        let Some(to) = table.view.pointer.or(carried) else {
            return Ok(None);
        };
        let from = self.drag.as_ref().map_or(to, |drag| drag.from);
        let ghost = self.ghost(table, work, preset, [from, to]);
        table.chalk.outline(&ghost.outline(), (1.5, theme::ACCENT));
        table.cursor(CursorIcon::Crosshair);
        let dropped = self.carrying && table.ui.input(|input| input.pointer.primary_released());
        if table.view.clicked.is_some()
            || dropped
            || (table.view.drag_stopped && self.is_dragging())
        {
            self.put_down(table, work, ghost)?;
            return Ok(None);
        }
        Ok(Some(ghost))
    }

    /// The piece at the pointer, or stretched between the ends of a drag.
    fn ghost(&self, table: &Table, work: &Work, preset: &Preset, ends: [Vector; 2]) -> Piece {
        let (gauge, half) = (work.gauge(), work.board() / 2.0);
        let [from, to] = ends.map(|end| table.snap_point(end).clamp(-half, half));
        let mut piece = preset.piece.clone();
        if from.distance(to) < SHORTEST_DRAG * gauge.snap {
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
                .max(Vector::splat(gauge.snap.max(gauge.least)))
        };
        arrange::resize(&mut piece, size, Vector::ZERO);
        piece.at = from.midpoint(to).map(tidy).into();
        table.readout(format!(
            "{} by {}",
            (gauge.measure)(size.x),
            (gauge.measure)(size.y)
        ));
        piece
    }

    fn put_down(&mut self, table: &Table, work: &mut Work, piece: Piece) -> Result<(), String> {
        if let Some(refusal) = work.refuses_more(1) {
            return Err(refusal);
        }
        work.pieces.push(piece);
        if !table.keys.shift {
            self.select([work.pieces.len() - 1]);
            self.ghost_turn = 0.0;
        }
        Ok(())
    }

    pub(super) fn draw_polygon(&mut self, table: &Table, work: &mut Work) -> Result<(), String> {
        if widgets::pressed(table.ui, Modifiers::NONE, Key::Backspace) {
            self.take_corner_back();
        }
        let mut finished = widgets::pressed(table.ui, Modifiers::NONE, Key::Enter);
        let half = work.board() / 2.0;
        let corner_at = |at| table.snap_point(at).clamp(-half, half);
        // A hand that slips while it clicks makes a short drag.
        if let Some(at) = table.view.clicked.or(table.view.drag_started) {
            let is_on =
                |corner: &Vector| corner.distance(at) <= table.slop() || *corner == corner_at(at);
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
        self.show_drawn(table, table.view.pointer.map(corner_at));
        if !finished && self.drawn.len() < work.gauge().most_corners {
            return Ok(());
        }
        if self.drawn.len() < 3 {
            return Err("A piece needs three corners.".into());
        }
        if shapes::crosses_itself(&self.drawn) || shapes::signed_area(&self.drawn) == 0.0 {
            self.drawn.truncate(work.gauge().most_corners - 1);
            return Err("The outline crosses itself. Backspace takes a corner back.".into());
        }
        self.put_down(table, work, polygon(self.kind, &self.drawn))?;
        self.drawn.clear();
        Ok(())
    }

    fn show_drawn(&self, table: &Table, next: Option<Vector>) {
        let mut outline = self.drawn.clone();
        outline.extend(next.filter(|next| !self.drawn.contains(next)));
        let crossed = outline.len() > 3 && shapes::crosses_itself(&outline);
        let colour = if crossed {
            Tone::Bad.colour()
        } else {
            theme::ACCENT
        };
        if !crossed {
            table.chalk.fill(&outline, colour.gamma_multiply(0.2));
        }
        table.chalk.path(&outline, (2.0, colour));
        let corners = outline.into_iter().enumerate();
        table.draw_handles(
            &corners
                .map(|(index, at)| (Grip::Corner(index), at))
                .collect::<Vec<_>>(),
        );
        if next.is_some() {
            table.cursor(CursorIcon::Crosshair);
        }
    }
}
