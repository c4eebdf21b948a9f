//! Sight the obvious way: a parry2d ray to every point, against every block. The quick way is
//! tested and timed against it.

use parry2d::query::{Ray, RayCast};

use super::obstacle::{Obstacle, is_entered};
use super::{Body, Eye, Giant, View, silhouette};
use crate::horde::terrain::{Feature, Terrain};
use crate::table::{Vector, shapes};

pub fn view(terrain: &Terrain, giants: &[Giant], eye: Eye, body: Body) -> View {
    let (mut view, columns) = (View::default(), silhouette::columns(eye, body));
    for feature in terrain.features() {
        if !feature.obscures() || is_entered(feature, eye, body) {
            continue;
        }
        let points = columns.iter().flat_map(|column| {
            let lines = column.reach.map(|reach| column.ray * reach);
            lines.into_iter().zip(column.rise)
        });
        for (point, (line, rise)) in points.enumerate() {
            view.add(
                Obstacle::Block(feature),
                u32::from(stops(feature, eye, line, rise)) << point,
            );
        }
    }
    let floors = terrain.decks().iter().filter(|deck| deck.blocks_sight);
    let walls = terrain.panels().iter().map(Obstacle::Wall);
    for obstacle in walls
        .chain(floors.map(Obstacle::Floor))
        .chain(giants.iter().map(Obstacle::Giant))
    {
        view.add(obstacle, super::covered(obstacle, eye, &columns));
    }
    view.is_glimpsed = view.hidden == super::WHOLE && super::sees(terrain, giants, eye, body);
    view
}

fn stops(feature: &Feature, eye: Eye, line: Vector, rise: f32) -> bool {
    let ray = Ray::new(eye.at, line);
    shapes::edges(&feature.outline)
        .filter_map(|edge| edge.cast_local_ray(&ray, 1.0, true))
        .any(|part| (feature.bottom..feature.height).contains(&(eye.height + rise * part).max(0.0)))
}
