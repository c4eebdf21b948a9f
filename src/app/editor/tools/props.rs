//! Selecting a mission's zones, markers and units, and dragging them or their handles.

use bevy_egui::egui::{Color32, CursorIcon};

use super::{Grip, ToolContext, Toolbox, zone};
use crate::app::editor::arrange;
use crate::app::editor::design::LevelDesign;
use crate::app::editor::props::Prop;
use crate::app::mission::marks::BADGE;
use crate::app::theme;
use crate::files::drafting::{Drafter, Stock};
use crate::mission::{Mission, Noun, Place, Unit};
use crate::table::shapes::{self, tidy};
use crate::table::{Area, Edge, Vector};

/// How far ahead of a unit its knob stands, in interface points.
const KNOB: f32 = 34.0;

impl Toolbox {
    /// Says whether the pointer is busy with one, so that the terrain must leave it alone.
    pub(super) fn arrange_props(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        stock: &Stock,
    ) -> bool {
        if let Some(at) = cx.view.clicked.or(cx.view.drag_started) {
            let found: Option<(Prop, Grip)> = self.prop_at(cx, design, stock, at);
            self.held = found.map(|(prop, _)| prop);
            if let Some((_, grip)) = found {
                self.selection.clear();
                if cx.view.drag_started.is_some() {
                    self.grab(at, design, grip);
                }
            }
        }
        if let Some(prop) = self.held
            && let Some(drag) = self.dragged(cx, design)
        {
            self.drag_prop(cx, design, stock, prop, drag);
        }
        let Some(mission) = design.mission.mission() else {
            return false;
        };
        let pointer: Option<Vector> = cx.view.pointer.filter(|_| !self.is_dragging());
        let hovered = pointer.and_then(|at| self.prop_at(cx, design, stock, at));
        if let Some((prop, grip)) = hovered {
            outline(cx, mission, stock, prop, theme::TEXT);
            cx.cursor(match grip {
                Grip::Prop(_) => CursorIcon::Grab,
                _ => CursorIcon::Crosshair,
            });
        }
        if let Some(prop) = self.held {
            outline(cx, mission, stock, prop, Color32::WHITE);
            cx.draw_handles(&handles(cx, mission, stock, prop));
        }
        hovered.is_some()
            || (self.held.is_some() && (self.is_dragging() || cx.view.clicked.is_some()))
    }

    /// Terrain inside a zone comes before the zone, unless that is selected.
    fn prop_at(
        &self,
        cx: &ToolContext,
        design: &LevelDesign,
        stock: &Stock,
        at: Vector,
    ) -> Option<(Prop, Grip)> {
        let mission: &Mission = design.mission.mission()?;
        if cx.grip_at(&self.handles(cx, design), at).is_some() {
            return None;
        }
        let handle = |prop: Prop| Some((prop, cx.grip_at(&handles(cx, mission, stock, prop), at)?));
        let whole = |noun: Noun, index: usize| (Prop(noun, index), Grip::Prop(0));
        let marker = || {
            let is_near = |there: Vector| there.distance(at) <= cx.overlay.units(BADGE);
            let found = (mission.markers.iter()).rposition(|it| is_near(it.at.into()));
            found.map(|index| whole(Noun::Marker, index))
        };
        let model = |(index, unit): (usize, &Unit)| {
            let under = stock.stands(unit).into_iter().position(|(there, figure)| {
                shapes::distance_to(&figure.outline(there, stock.heading(unit)), at)
                    <= cx.slop() / 2.0
            });
            under.map(|model| (Prop(Noun::Unit, index), Grip::Prop(model)))
        };
        let is_bare: bool = arrange::under(&design.pieces, at, cx.slop() / 2.0).is_empty();
        let is_under = |&index: &usize| {
            let area: Area = mission.zones[index].shape;
            let is_on_rim: bool = shapes::edges(&area.outline())
                .any(|side| shapes::distance_to_segment(side, at) <= cx.slop());
            let is_open: bool = is_bare || self.held == Some(Prop(Noun::Zone, index));
            is_on_rim || (is_open && area.contains(at))
        };
        let zone = || {
            let size = |&index: &usize| mission.zones[index].shape.half().length().to_bits();
            let smallest = (0..mission.zones.len()).filter(is_under).min_by_key(size);
            smallest.map(|index| whole(Noun::Zone, index))
        };
        (self.held.and_then(handle))
            .or_else(marker)
            .or_else(|| mission.units.iter().enumerate().rev().find_map(model))
            .or_else(zone)
    }

    fn drag_prop(
        &self,
        cx: &ToolContext,
        design: &mut LevelDesign,
        stock: &Stock,
        Prop(noun, index): Prop,
        (grip, from, to): (Grip, Vector, Vector),
    ) {
        let (limits, half) = (design.limits(), design.board() / 2.0);
        let Some(mission) = design.mission.mission_mut() else {
            return;
        };
        let slid = |start: Vector| {
            let end: Vector = start + cx.straightened(to - from);
            cx.snap_point(end).clamp(-half, half)
        };
        match (noun, grip) {
            (Noun::Zone, Grip::Side(side)) => {
                zone::stretch(cx, &mut mission.zones[index].shape, side, to, half, limits);
            }
            (Noun::Unit, Grip::Knob) => {
                let unit: &mut Unit = &mut mission.units[index];
                let pivot: Vector = stock.anchor(unit);
                unit.facing = cx
                    .snap_turn(shapes::heading_of(to - pivot))
                    .rem_euclid(360.0)
                    + 0.0;
                cx.readout(format!("{}°", unit.facing));
            }
            (Noun::Unit, _) if matches!(mission.units[index].place, Place::Edge(_)) => {
                let inset = |edge: &Edge| edge.inset_of(2.0 * half, to);
                let nearest = (Edge::ALL.into_iter()).min_by(|a, b| inset(a).total_cmp(&inset(b)));
                mission.units[index].place = Place::Edge(nearest.unwrap_or(Edge::North));
            }
            (Noun::Unit, Grip::Prop(model)) if self.one_model != cx.keys.alt => {
                let unit: &mut Unit = &mut mission.units[index];
                let mut points = Vec::from_iter(stock.stands(unit).into_iter().map(|it| it.0));
                points[model] = slid(points[model]);
                unit.place = Place::At(points.iter().map(|at| at.map(tidy).into()).collect());
            }
            _ => {
                let mut draft = Drafter::new(mission, stock);
                let start: Vector = draft.centre(noun, index);
                draft.shift(noun, index, slid(start) - start);
            }
        }
        cx.cursor(CursorIcon::Grabbing);
    }
}

fn handles(cx: &ToolContext, mission: &Mission, stock: &Stock, prop: Prop) -> Vec<(Grip, Vector)> {
    match prop {
        Prop(Noun::Zone, index) => zone::handles(mission.zones[index].shape).into(),
        Prop(Noun::Unit, index) if matches!(mission.units[index].place, Place::At(_)) => {
            let unit: &Unit = &mission.units[index];
            let (first, way): (Vector, Vector) = (stock.anchor(unit), shapes::toward(unit.facing));
            let fronts = (stock.stands(unit).into_iter())
                .map(|(at, it)| (at - first).dot(way) + it.size.y / 2.0);
            let ahead: f32 = fronts.fold(0.0, f32::max) + cx.overlay.units(KNOB);
            vec![(Grip::Knob, first + way * ahead)]
        }
        _ => Vec::new(),
    }
}

fn outline(cx: &ToolContext, mission: &Mission, stock: &Stock, prop: Prop, colour: Color32) {
    let stroke: (f32, Color32) = (2.0, colour);
    match prop {
        Prop(Noun::Zone, index) => {
            (cx.overlay).outline(&mission.zones[index].shape.outline(), stroke);
        }
        Prop(Noun::Marker, index) => {
            let radius: f32 = cx.overlay.units(BADGE + 2.0);
            (cx.overlay).ring(mission.markers[index].at.into(), radius, stroke);
        }
        Prop(Noun::Unit, index) => {
            let unit: &Unit = &mission.units[index];
            for (at, figure) in stock.stands(unit) {
                (cx.overlay).outline(&figure.outline(at, stock.heading(unit)), stroke);
            }
        }
        Prop(Noun::Objective, _) => {}
    }
}
