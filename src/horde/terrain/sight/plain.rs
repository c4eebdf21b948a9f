//! Sight the obvious way: a parry2d ray to every point, against every piece. The quick way is
//! tested and timed against it.

use parry2d::query::{Ray, RayCast};

use super::{Body, Eye, View, is_entered, silhouette};
use crate::horde::terrain::{Feature, Terrain};
use crate::table::{Vector, shapes};

pub fn view(terrain: &Terrain, eye: Eye, body: Body) -> View {
    let mut view = View::default();
    let Some(columns) = silhouette::columns(eye, body) else {
        return view;
    };
    for feature in terrain.features() {
        if !feature.obscures() || is_entered(feature, eye, body) {
            continue;
        }
        let points = columns.iter().flat_map(|column| {
            let lines = column.reach.map(|reach| column.ray * reach);
            lines.into_iter().zip(column.rise)
        });
        for (point, (line, rise)) in points.enumerate() {
            view.add(feature, u32::from(stops(feature, eye, line, rise)) << point);
        }
    }
    view
}

fn stops(feature: &Feature, eye: Eye, line: Vector, rise: f32) -> bool {
    let ray = Ray::new(eye.at, line);
    shapes::edges(&feature.outline)
        .filter_map(|edge| edge.cast_local_ray(&ray, 1.0, true))
        .any(|part| eye.height + rise * part < feature.height)
}
