//! Moving, adding and removing the corners of one piece.

use super::{Grip, ToolContext, Toolbox};
use crate::app::editor::design::LevelDesign;
use crate::app::editor::{arrange, building};
use crate::app::theme;
use crate::table::{Vector, shapes};

impl Toolbox {
    pub(super) fn edit_corners(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
    ) -> Result<(), String> {
        let [index] = self.selection[..] else {
            return Ok(());
        };
        let outline = design.pieces[index].outline();
        let grip_at = |at| cx.grip_at(&polygon_handles(&outline, design.limits().most_corners), at);
        let (pressed, clicked) = (
            cx.view.drag_started.and_then(grip_at),
            cx.view.clicked.map(grip_at),
        );
        if let (Some(from), Some(grip)) = (cx.view.drag_started, pressed) {
            self.grab(from, design, grip);
        }
        if let Some((grip, _, to)) = self.dragged(cx, design) {
            let half = design.board() / 2.0;
            let to = cx.snap_point(to).clamp(-half, half);
            let piece = &mut design.pieces[index];
            if let Grip::Corner(corner) = grip {
                let (from, to) = (piece.shape.corners()[corner], arrange::local(piece, to));
                building::move_point(piece, None, from, to);
            }
            arrange::reshape(piece, |corners| match grip {
                Grip::Corner(corner) => corners[corner] = to,
                Grip::Split(corner) => corners.insert(corner + 1, to),
                _ => {}
            });
        }
        let shown = design.pieces[index].outline();
        cx.overlay.outline(&shown, (2.0, theme::ACCENT));
        cx.draw_handles(&polygon_handles(&shown, design.limits().most_corners));
        match (clicked, cx.view.clicked) {
            (Some(Some(Grip::Corner(corner))), _) if cx.view.response.double_clicked() => {
                if outline.len() <= 3 {
                    return Err("A piece needs three corners.".into());
                }
                arrange::reshape(&mut design.pieces[index], |corners| {
                    corners.remove(corner);
                });
            }
            (Some(None), Some(at)) if !shapes::contains(&outline, at) => self.select([index]),
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn polygon_handles(outline: &[Vector], most_corners: usize) -> Vec<(Grip, Vector)> {
    let mut handles = Vec::new();
    for (corner, edge) in shapes::edges(outline).enumerate() {
        handles.push((Grip::Corner(corner), edge.a));
        if outline.len() < most_corners {
            handles.push((Grip::Split(corner), edge.a.midpoint(edge.b)));
        }
    }
    handles
}
