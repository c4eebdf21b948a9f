//! Selecting pieces, and dragging them or their handles.

use bevy_egui::egui::CursorIcon;

use super::{Grip, Hands, TURN_STEP, Table, Tool};
use crate::app::editor::arrange::{self, Frame};
use crate::app::editor::work::Work;
use crate::app::theme;
use crate::table::{Vector, shapes};

/// How far outside a piece its frame and its knob stand, in interface points. The margin leaves
/// the thinnest wall free to be grabbed.
const MARGIN: f32 = 10.0;
const KNOB: f32 = 30.0;

impl Hands {
    pub(super) fn arrange(&mut self, table: &Table, work: &mut Work) {
        if let Some(at) = table.view.clicked {
            self.click(table, work, at);
        }
        if let Some(from) = table.view.drag_started {
            let grip = self.grip_for(table, work, from);
            match grip {
                Grip::Piece(index) if self.selection.contains(&index) => {}
                Grip::Piece(_) | Grip::Nothing if !table.keys.shift => self.selection.clear(),
                _ => {}
            }
            if let Grip::Piece(index) = grip {
                self.add(index);
            }
            self.grab(from, work, grip);
        }
        match self.dragged(table, work) {
            Some((Grip::Piece(index), from, to)) => self.slide(table, work, index, to - from),
            Some((Grip::Side(side), from, to)) => self.stretch(table, work, side, to - from),
            Some((Grip::Knob, from, to)) => self.twist(table, work, from, to),
            Some((_, from, to)) => self.lasso(table, work, from, to),
            None => self.hover(table, work),
        }
        self.draw_selection(table, work);
    }

    fn add(&mut self, index: usize) {
        if !self.selection.contains(&index) {
            self.selection.push(index);
        }
    }

    fn click(&mut self, table: &Table, work: &Work, at: Vector) {
        let under = arrange::under(&work.pieces, at, table.slop() / 2.0);
        let held = under
            .iter()
            .position(|index| self.selection.contains(index));
        let depth = held
            .filter(|_| table.keys.alt)
            .map_or(0, |held| (held + 1) % under.len());
        match under.get(depth) {
            Some(index) if table.keys.shift && self.selection.contains(index) => {
                self.selection.retain(|other| other != index);
            }
            Some(&index) if table.keys.shift => self.add(index),
            Some(&index)
                if table.view.response.double_clicked()
                    && !table.keys.alt
                    && self.selection == [index] =>
            {
                self.take_up(Tool::Corners);
            }
            None if table.keys.shift || table.grip_at(&self.handles(table, work), at).is_some() => {
            }
            found => self.select(found.copied()),
        }
    }

    fn grip_for(&self, table: &Table, work: &Work, at: Vector) -> Grip {
        table
            .grip_at(&self.handles(table, work), at)
            .unwrap_or_else(|| {
                let under = arrange::under(&work.pieces, at, table.slop() / 2.0);
                let held = under.iter().find(|index| self.selection.contains(index));
                held.or(under.first())
                    .map_or(Grip::Nothing, |&index| Grip::Piece(index))
            })
    }

    fn handles(&self, table: &Table, work: &Work) -> Vec<(Grip, Vector)> {
        let Some(frame) = Frame::around(&work.pieces, &self.selection) else {
            return Vec::new();
        };
        let mut handles = vec![(Grip::Knob, frame.point(Vector::Y, table.chalk.units(KNOB)))];
        if self.selection.len() == 1 {
            let is_thin = frame.half.min_element() < table.slop();
            let sides = (0..9_u8).map(|at| Vector::new(f32::from(at % 3), f32::from(at / 3)) - 1.0);
            let most_axes = if is_thin { 1.0 } else { 2.0 };
            let sides = sides.filter(|side| (1.0..=most_axes).contains(&side.length_squared()));
            handles.extend(sides.map(|side| {
                (
                    Grip::Side(side),
                    frame.point(side, table.chalk.units(MARGIN)),
                )
            }));
        }
        handles
    }

    fn slide(&self, table: &Table, work: &mut Work, grabbed: usize, mut by: Vector) {
        if table.keys.shift {
            by *= if by.x.abs() > by.y.abs() {
                Vector::X
            } else {
                Vector::Y
            };
        }
        let (start, half) = (work.pieces[grabbed].centre(), work.board() / 2.0);
        let end = table.snap_point(start + by).clamp(-half, half);
        for &index in &self.selection {
            arrange::shift(&mut work.pieces[index], end - start);
        }
        table.cursor(CursorIcon::Grabbing);
    }

    fn stretch(&self, table: &Table, work: &mut Work, side: Vector, by: Vector) {
        let gauge = work.gauge();
        let piece = &mut work.pieces[self.selection[0]];
        let size = piece.shape.size();
        let pulled = table.snap_point(size + side * shapes::turned(by, -piece.turn));
        let pulled = pulled.clamp(
            Vector::splat(gauge.least),
            Vector::splat(*gauge.board.end()),
        );
        let size = Vector::select(side.cmpeq(Vector::ZERO), size, pulled);
        arrange::resize(piece, size, side);
        table.readout(format!(
            "{} by {}",
            (gauge.measure)(size.x),
            (gauge.measure)(size.y)
        ));
    }

    fn twist(&self, table: &Table, work: &mut Work, from: Vector, to: Vector) {
        let Some(frame) = Frame::around(&work.pieces, &self.selection) else {
            return;
        };
        let swept = shapes::heading_of(to - frame.centre) - shapes::heading_of(from - frame.centre);
        let step = if table.step.is_some() { TURN_STEP } else { 1.0 };
        let turn = ((frame.turn + swept) / step).round() * step;
        for &index in &self.selection {
            arrange::turn(&mut work.pieces[index], frame.centre, turn - frame.turn);
        }
        table.readout(format!("{}°", turn.rem_euclid(360.0).abs()));
    }

    fn lasso(&mut self, table: &Table, work: &Work, from: Vector, to: Vector) {
        let area = arrange::rectangle(from, to);
        table.chalk.fill(&area, theme::ACCENT.gamma_multiply(0.1));
        table.chalk.outline(&area, (1.0, theme::ACCENT));
        for (index, piece) in work
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| arrange::meets(piece, &area))
        {
            table.chalk.outline(&piece.outline(), (1.5, theme::TEXT));
            if table.view.drag_stopped {
                self.add(index);
            }
        }
    }

    fn hover(&self, table: &Table, work: &Work) {
        match table.view.pointer.map(|at| self.grip_for(table, work, at)) {
            Some(Grip::Piece(index)) => {
                table
                    .chalk
                    .outline(&work.pieces[index].outline(), (1.5, theme::TEXT));
                table.cursor(CursorIcon::Grab);
            }
            Some(Grip::Side(_) | Grip::Knob) => table.cursor(CursorIcon::Crosshair),
            _ => {}
        }
    }

    fn draw_selection(&self, table: &Table, work: &Work) {
        let Some(frame) = Frame::around(&work.pieces, &self.selection) else {
            return;
        };
        for part in self
            .selection
            .iter()
            .flat_map(|&index| work.pieces[index].parts())
        {
            table.chalk.outline(&part, (2.0, theme::ACCENT));
        }
        let (faint, margin) = (
            (1.0, theme::ACCENT.gamma_multiply(0.6)),
            table.chalk.units(MARGIN),
        );
        let corners =
            arrange::rectangle(Vector::NEG_ONE, Vector::ONE).map(|side| frame.point(side, margin));
        let handles = self.handles(table, work);
        table.chalk.outline(&corners, faint);
        table
            .chalk
            .line(frame.point(Vector::Y, margin), handles[0].1, faint);
        table.draw_handles(&handles);
    }
}
