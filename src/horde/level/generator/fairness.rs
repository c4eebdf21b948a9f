//! Whether the defenders have a field of fire, and about as good a one toward every edge.

use crate::horde::level::Level;
use crate::horde::level::survey::Grid;
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::horde::terrain::{Edge, Spot, Terrain};
use crate::table::{Vector, shapes};

/// The best-hidden approach is at least this share as open as the barest.
const EVEN: f32 = 0.7;
/// And the approaches are at least this open on average.
const LEAST_OPEN: f32 = 0.12;
/// Of those who look and those who are looked for: a Marine's and a Genestealer's.
const HEIGHT: f32 = 1.4;
const RADIUS: f32 = 0.5;
/// On the ground, and again upstairs.
const EYES: usize = 8;
/// The ground that matters is within this of the zone.
const DEPTH: f32 = 18.0;

/// 0 for a fair table, and up to 1.
pub fn shortfall(terrain: &Terrain, level: &Level) -> f32 {
    let open = openness(terrain, level);
    let least = open.iter().copied().fold(1.0, f32::min);
    let most = open.iter().copied().fold(f32::EPSILON, f32::max);
    let mean = open.iter().sum::<f32>() / open.len().max(1) as f32;
    (EVEN - least / most).max(0.0) + (LEAST_OPEN - mean).max(0.0)
}

/// For each edge that sends waves over some ground: the share of the defenders' places that see
/// an attacker there, with one in cover counting for half.
fn openness(terrain: &Terrain, level: &Level) -> Vec<f32> {
    let (zone, eyes) = (level.deployment, eyes(terrain, level));
    let reach = zone.half() + DEPTH;
    let grid = Grid::over(reach * 2.0, reach.max_element() / 10.0).about(zone.centre());
    let exposure = |at: Vector| {
        let body = Body::new(terrain, Spot::ground(at), RADIUS, HEIGHT);
        let is_in_cover = terrain.cover_at(Spot::ground(at)).is_some();
        let seen = eyes
            .iter()
            .map(|&eye| match sight::view(terrain, &[], eye, body) {
                view if !view.is_visible() => 0.0,
                view if is_in_cover || view.cover_save().is_some() => 0.5,
                _ => 1.0,
            });
        seen.sum::<f32>() / eyes.len() as f32
    };
    let approach = |edge: &Edge| {
        let is_on_the_way = |at: &Vector| {
            let offset = at - zone.centre();
            -offset.dot(edge.inward()) > offset.dot(edge.along()).abs()
                && !zone.holds(*at, 0.0)
                && terrain.can_stand(Spot::ground(*at), RADIUS)
        };
        let ground: Vec<f32> = grid.points().filter(is_on_the_way).map(exposure).collect();
        (!ground.is_empty()).then(|| ground.iter().sum::<f32>() / ground.len() as f32)
    };
    level.edges.iter().filter_map(approach).collect()
}

/// A ring on the ground, and in each direction the furthest place upstairs.
fn eyes(terrain: &Terrain, level: &Level) -> Vec<Eye> {
    let zone = level.deployment;
    let spots = (0..EYES).flat_map(|eye| {
        let way = shapes::toward(360.0 * (eye as f32 + 0.5) / EYES as f32) * zone.half();
        let at = move |share: f32| zone.centre() + way * share;
        let inward = (0..15_u8).rev().map(|step| at(f32::from(step) / 24.0));
        let upstairs = inward
            .map(|at| Spot::new(at, terrain.top_floor(at)))
            .find(|spot| spot.floor > 0);
        [Spot::ground(at(0.6))].into_iter().chain(upstairs)
    });
    spots.map(|spot| Eye::of(terrain, spot, HEIGHT)).collect()
}
