//! Dragging the deployment zone.

use super::{Grip, ToolContext, Toolbox};
use crate::app::editor::design::LevelDesign;
use crate::files::LevelFile;
use crate::horde::level::Zone;
use crate::horde::terrain::Edge;
use crate::table::Vector;

impl Toolbox {
    pub(super) fn edit_zone(&mut self, cx: &ToolContext, design: &mut LevelDesign) {
        if let (Some(from), Some(zone)) = (
            cx.view.drag_started,
            design.horde().map(|file| file.deployment),
        ) {
            let grip = cx.grip_at(&handles(zone), from);
            if grip.is_some() || zone.holds(from, 0.0) {
                self.grab(from, design, grip.unwrap_or(Grip::Nothing));
            }
        }
        let (dragged, half) = (self.dragged(cx, design), design.board() / 2.0);
        let LevelFile::Horde(file) = &mut design.mission else {
            return;
        };
        let zone = &mut file.deployment;
        match dragged {
            Some((Grip::Side(side), _, to)) => {
                *zone = stretched(*zone, side, cx.snap_point(to).clamp(-half, half));
                let size = zone.half() * 2.0;
                cx.readout(format!("{:.1}\" by {:.1}\"", size.x, size.y));
            }
            Some((_, from, to)) => {
                let centre = cx.snap_point(zone.centre() + to - from).clamp(-half, half);
                let (Zone::Circle { at, .. } | Zone::Rectangle { at, .. }) = zone;
                *at = centre.into();
            }
            None => {}
        }
        cx.draw_handles(&handles(*zone));
    }
}

fn handles(zone: Zone) -> [(Grip, Vector); 4] {
    Edge::ALL
        .map(Edge::inward)
        .map(|side| (Grip::Side(side), zone.centre() + side * zone.half()))
}

/// The zone with one side brought to a point. A circle keeps its centre.
fn stretched(zone: Zone, side: Vector, to: Vector) -> Zone {
    const LEAST: f32 = 1.0;
    let reach = (to - zone.centre()).dot(side);
    match zone {
        Zone::Circle { at, .. } => Zone::Circle {
            at,
            radius: reach.max(LEAST),
        },
        Zone::Rectangle { size, .. } => {
            let half = zone.half().dot(side.abs());
            let growth = (reach - half).max(LEAST - 2.0 * half);
            Zone::Rectangle {
                at: (zone.centre() + side * growth / 2.0).into(),
                size: (Vector::from(size) + side.abs() * growth).into(),
            }
        }
    }
}
