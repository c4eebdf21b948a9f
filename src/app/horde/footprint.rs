//! The ground that a model covers: a round base, or a hull's rectangle.

use bevy_egui::egui::{Rect, Stroke};

use crate::app::board::Overlay;
use crate::horde::Model;
use crate::horde::formation::Hull;
use crate::table::{Vector, shapes};

#[derive(Clone, Copy)]
pub struct Footprint {
    pub at: Vector,
    pub heading: f32,
    /// Half of a hull's width.
    pub radius: f32,
    /// 0 on a round base.
    pub half_length: f32,
}

impl Footprint {
    pub fn of(model: &Model) -> Self {
        Self {
            at: model.spot.at,
            heading: model.facing,
            radius: model.radius,
            half_length: model.half_length,
        }
    }

    pub fn placed(self, at: Vector, heading: f32) -> Self {
        Self {
            at,
            heading,
            ..self
        }
    }

    /// The size of the middle of its drawing: a base's width, or a hull's length.
    pub fn span(self) -> f32 {
        2.0 * self.radius.max(self.half_length)
    }

    /// Its rectangle with this much more all round, if it is a hull.
    fn hull(self, margin: f32) -> Option<Hull> {
        let ahead: Vector = shapes::toward(self.heading) * (self.half_length + margin);
        (self.half_length > 0.0).then(|| Hull::new(self.at, ahead, self.radius + margin))
    }

    /// From its rim to a point; negative inside.
    pub fn gap_to(self, point: Vector) -> f32 {
        self.hull(0.0)
            .map_or(self.at.distance(point) - self.radius, |hull| {
                hull.gap_to(point)
            })
    }

    /// Where a line from its centre, along a unit vector, crosses its rim.
    pub fn rim_toward(self, way: Vector) -> Vector {
        self.hull(0.0)
            .map_or(self.at + way * self.radius, |hull| hull.rim_toward(way))
    }

    /// `margin` is in interface points.
    pub fn outline(self, overlay: &Overlay, margin: f32, stroke: impl Into<Stroke>) {
        match self.hull(overlay.units(margin)) {
            Some(hull) => overlay.outline(&hull.corners(), stroke),
            None => overlay.ring(self.at, self.radius + overlay.units(margin), stroke),
        }
    }

    /// The part of the screen that it covers.
    pub fn on_screen(self, overlay: &Overlay) -> Rect {
        match self.hull(0.0) {
            Some(hull) => Rect::from_points(&hull.corners().map(|corner| overlay.at(corner))),
            None => overlay.around(self.at, self.radius),
        }
    }
}
