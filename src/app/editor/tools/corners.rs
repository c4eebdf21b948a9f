//! Moving, adding and removing the corners of one piece.

use super::{Grip, Hands, Table};
use crate::app::editor::arrange;
use crate::app::editor::work::Work;
use crate::app::theme;
use crate::table::{Vector, shapes};

impl Hands {
    pub(super) fn edit_corners(&mut self, table: &Table, work: &mut Work) -> Result<(), String> {
        let [index] = self.selection[..] else {
            return Ok(());
        };
        let outline = work.pieces[index].outline();
        let grip_at = |at| table.grip_at(&handles(&outline, work.gauge().most_corners), at);
        let (pressed, clicked) = (
            table.view.drag_started.and_then(grip_at),
            table.view.clicked.map(grip_at),
        );
        if let (Some(from), Some(grip)) = (table.view.drag_started, pressed) {
            self.grab(from, work, grip);
        }
        if let Some((grip, _, to)) = self.dragged(table, work) {
            let half = work.board() / 2.0;
            let to = table.snap_point(to).clamp(-half, half);
            arrange::reshape(&mut work.pieces[index], |corners| match grip {
                Grip::Corner(corner) => corners[corner] = to,
                Grip::Split(corner) => corners.insert(corner + 1, to),
                _ => {}
            });
        }
        let shown = work.pieces[index].outline();
        table.chalk.outline(&shown, (2.0, theme::ACCENT));
        table.draw_handles(&handles(&shown, work.gauge().most_corners));
        match (clicked, table.view.clicked) {
            (Some(Some(Grip::Corner(corner))), _) if table.view.response.double_clicked() => {
                if outline.len() <= 3 {
                    return Err("A piece needs three corners.".into());
                }
                arrange::reshape(&mut work.pieces[index], |corners| {
                    corners.remove(corner);
                });
            }
            (Some(None), Some(at)) if !shapes::contains(&outline, at) => self.select([index]),
            _ => {}
        }
        Ok(())
    }
}

fn handles(outline: &[Vector], most_corners: usize) -> Vec<(Grip, Vector)> {
    let mut handles = Vec::new();
    for (corner, edge) in shapes::edges(outline).enumerate() {
        handles.push((Grip::Corner(corner), edge.a));
        if outline.len() < most_corners {
            handles.push((Grip::Split(corner), edge.a.midpoint(edge.b)));
        }
    }
    handles
}
