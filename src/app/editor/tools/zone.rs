//! Dragging the deployment zone.

use super::{Grip, ToolContext, Toolbox};
use crate::app::editor::design::{LevelDesign, Limits};
use crate::files::LevelFile;
use crate::horde::level::Zone;
use crate::horde::terrain::Edge;
use crate::table::Vector;
use crate::table::shapes::tidy;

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
        let limits: &Limits = design.limits();
        let LevelFile::Horde(file) = &mut design.mission else {
            return;
        };
        let zone = &mut file.deployment;
        match dragged {
            Some((Grip::Side(side), _, to)) => stretch(cx, zone, side, to, half, limits),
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

pub(super) fn handles(zone: Zone) -> [(Grip, Vector); 4] {
    Edge::ALL
        .map(Edge::inward)
        .map(|side| (Grip::Side(side), zone.centre() + side * zone.half()))
}

/// Drags one side of any zone, no further than half of a board from the centre.
pub(super) fn stretch(
    cx: &ToolContext,
    zone: &mut Zone,
    side: Vector,
    to: Vector,
    half: Vector,
    limits: &Limits,
) {
    *zone = stretched(
        *zone,
        side,
        cx.snap_point(to).clamp(-half, half),
        2.0 * limits.snap,
    );
    let [across, deep] = (zone.half() * 2.0).to_array().map(limits.measure);
    cx.readout(format!("{across} by {deep}"));
}

/// The zone with one side brought to a point. A circle keeps its centre.
fn stretched(zone: Zone, side: Vector, to: Vector, least: f32) -> Zone {
    let reach = (to - zone.centre()).dot(side);
    match zone {
        Zone::Circle { at, .. } => Zone::Circle {
            at,
            radius: tidy(reach.max(least)),
        },
        Zone::Rectangle { size, .. } => {
            let half = zone.half().dot(side.abs());
            let growth = (reach - half).max(least - 2.0 * half);
            Zone::Rectangle {
                at: (zone.centre() + side * growth / 2.0).map(tidy).into(),
                size: (Vector::from(size) + side.abs() * growth).map(tidy).into(),
            }
        }
    }
}
