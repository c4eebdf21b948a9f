//! Marks drawn over the board in its own units: ranges, routes, ghosts and labels.
//! Stroke widths and text stay in interface points, so they read the same at any zoom.

use bevy_egui::egui::{self, Align2, Color32, LayerId, Painter, Pos2, Shape, Stroke, accesskit};
use parry2d::shape::TriMesh;

use super::Viewport;
use super::labels::Label;
use crate::app::widgets::Clearance;
use crate::table::{Vector, shapes};

#[derive(Clone)]
pub struct Overlay {
    pub painter: Painter,
    viewport: Viewport,
}

impl Overlay {
    pub fn new(painter: Painter, viewport: Viewport) -> Self {
        Self { painter, viewport }
    }

    pub fn on_layer(&self, layer: LayerId) -> Self {
        Self::new(
            self.painter.clone().with_layer_id(layer),
            self.viewport.clone(),
        )
    }

    /// The board's part of the screen.
    pub fn rect(&self) -> egui::Rect {
        self.viewport.rect()
    }

    /// The part of the screen that a base covers.
    pub fn around(&self, centre: Vector, radius: f32) -> egui::Rect {
        egui::Rect::from_center_size(
            self.at(centre),
            egui::Vec2::splat(self.points(2.0 * radius)),
        )
    }

    pub fn at(&self, point: Vector) -> Pos2 {
        self.viewport.to_screen(point)
    }

    /// The point under the pointer, even while it drags something from a panel.
    pub fn pointer(&self) -> Option<Vector> {
        self.point_at(self.painter.ctx().pointer_latest_pos()?)
    }

    /// The point of the board at a place on the screen, if it shows one there.
    pub fn point_at(&self, place: Pos2) -> Option<Vector> {
        let is_over = self.viewport.rect().contains(place);
        is_over.then(|| self.viewport.to_board(place))
    }

    /// How far on the board this many interface points reach.
    pub fn units(&self, points: f32) -> f32 {
        points / self.viewport.scale()
    }

    pub fn points(&self, units: f32) -> f32 {
        units * self.viewport.scale()
    }

    fn all(&self, points: &[Vector]) -> Vec<Pos2> {
        points.iter().map(|&point| self.at(point)).collect()
    }

    pub fn line(&self, from: Vector, to: Vector, stroke: impl Into<Stroke>) {
        self.painter
            .line_segment([self.at(from), self.at(to)], stroke);
    }

    pub fn path(&self, points: &[Vector], stroke: impl Into<Stroke>) {
        self.painter.line(self.all(points), stroke.into());
    }

    pub fn dashed(&self, points: &[Vector], stroke: impl Into<Stroke>) {
        self.painter
            .extend(Shape::dashed_line(&self.all(points), stroke, 6.0, 5.0));
    }

    /// A path with a head at its end.
    pub fn arrow(&self, points: &[Vector], stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        let mut points = self.all(points);
        points.dedup_by(|a, b| a.distance(*b) < 1.0);
        let [.., before, tip] = points[..] else {
            return;
        };
        let back = (before - tip).normalized() * (5.0 + 2.5 * stroke.width);
        let wing = back.rot90() * 0.5;
        let last = points.len() - 1;
        points[last] = tip + back * 0.8;
        self.painter.line(points, stroke);
        let head = vec![tip, tip + back + wing, tip + back - wing];
        self.painter
            .add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
    }

    pub fn ring(&self, centre: Vector, radius: f32, stroke: impl Into<Stroke>) {
        self.painter
            .circle_stroke(self.at(centre), self.points(radius), stroke);
    }

    pub fn dashed_ring(&self, centre: Vector, radius: f32, stroke: impl Into<Stroke>) {
        let round: Vec<Vector> = (0..=72_u8)
            .map(|step| centre + shapes::toward(f32::from(step) * 5.0) * radius)
            .collect();
        self.dashed(&round, stroke);
    }

    pub fn disc(&self, centre: Vector, radius: f32, fill: Color32) {
        self.painter
            .circle_filled(self.at(centre), self.points(radius), fill);
    }

    pub fn outline(&self, corners: &[Vector], stroke: impl Into<Stroke>) {
        self.painter
            .add(Shape::closed_line(self.all(corners), stroke.into()));
    }

    /// Fills any simple polygon.
    pub fn fill(&self, corners: &[Vector], fill: Color32) {
        let mut corners = corners.to_vec();
        if shapes::signed_area(&corners) < 0.0 {
            corners.reverse();
        }
        let Some(triangles) = (corners.len() > 2)
            .then(|| TriMesh::from_polygon(corners))
            .flatten()
        else {
            return;
        };
        let mut mesh = egui::Mesh::default();
        for &corner in triangles.vertices() {
            mesh.colored_vertex(self.at(corner), fill);
        }
        mesh.indices.extend(triangles.indices().as_flattened());
        self.painter.add(mesh);
    }

    /// A drawing whose side is `size` on the board.
    pub fn drawing(&self, name: &str, at: Vector, heading: f32, size: f32, tint: Color32) {
        const LARGEST: u32 = 512;
        let (context, side) = (self.painter.ctx(), self.points(size));
        let pixels = ((side * context.pixels_per_point()) as u32)
            .next_power_of_two()
            .min(LARGEST);
        let picture = super::texture(context, (name, pixels), || {
            super::drawings::rasterise(name, pixels)
        });
        let mut mesh = egui::Mesh::with_texture(picture.id());
        let whole = egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        mesh.add_rect_with_uv(
            egui::Rect::from_center_size(self.at(at), egui::Vec2::splat(side)),
            whole,
            tint,
        );
        mesh.rotate(
            egui::emath::Rot2::from_angle(heading.to_radians()),
            self.at(at),
        );
        self.painter.add(mesh);
    }

    /// Words on a dark lozenge, centred on a point.
    pub fn label(&self, at: Vector, text: impl Into<String>, colour: Color32) {
        self.label_at(self.at(at), Align2::CENTER_CENTER, text, colour);
    }

    /// As `label`, placed on the screen. It moves aside for what must be kept clear.
    pub fn label_at(&self, at: Pos2, anchor: Align2, text: impl Into<String>, colour: Color32) {
        let room = self.viewport.rect();
        if room.expand(40.0).contains(at) {
            let (painter, text) = (self.painter.clone(), text.into());
            Label {
                painter,
                room,
                at,
                anchor,
                text,
                colour,
            }
            .queue();
        }
    }

    /// Marks a piece of the beat that is on show. Nothing will cover it.
    pub fn feature(&self, piece: egui::Rect) {
        Clearance::with(self.painter.ctx(), |clearance| {
            clearance.featured.push(piece)
        });
    }

    /// No card or label that comes later in this frame will cover this.
    pub fn keep_clear(&self, rect: egui::Rect) {
        Clearance::with(self.painter.ctx(), |clearance| {
            clearance.kept_clear.push(rect)
        });
    }

    /// Cards and labels keep off this too, where they can.
    pub fn spare(&self, rect: egui::Rect) {
        Clearance::with(self.painter.ctx(), |clearance| clearance.spared.push(rect));
    }

    /// Books the nearest free place, for a mark that the caller paints and knows as `name`.
    pub fn free_place(&self, name: egui::Id, wanted: egui::Rect) -> egui::Rect {
        Clearance::with(self.painter.ctx(), |clearance| {
            clearance.place_label(name, wanted, self.rect())
        })
    }

    /// Names the piece at a point, for scripts that look for it.
    pub fn name(&self, at: Vector, label: impl FnOnce() -> String) {
        self.name_at(self.at(at), label);
    }

    /// As `name`, placed on the screen.
    pub fn name_at(&self, at: Pos2, label: impl FnOnce() -> String) {
        let id = egui::Id::new((at.x.to_bits(), at.y.to_bits()));
        let (x, y) = (f64::from(at.x), f64::from(at.y));
        self.painter.ctx().accesskit_node_builder(id, |node| {
            node.set_role(accesskit::Role::Image);
            node.set_label(label());
            node.set_bounds(accesskit::Rect::new(x, y, x, y));
        });
    }
}
