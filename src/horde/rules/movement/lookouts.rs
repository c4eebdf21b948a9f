//! Where a squad deploys among walls and hills: at the windows, edges and crests near its post.

use crate::horde::formation::{Base, sort_by_length};
use crate::horde::state::Battle;
use crate::horde::terrain::Spot;
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::table::Vector;

/// The spots tried lie this far apart, and this many to each side of the post.
const PITCH: f32 = 0.5;
const STEPS: i8 = 10;
/// The ways in from an edge, as shares of its length from its middle, and the points watched on
/// each, as shares of the way to the deployment zone.
const LANES: [f32; 4] = [-0.3, -0.1, 0.1, 0.3];
const WATCHED: [f32; 2] = [0.3, 0.6];
/// The enemy that is looked for.
const ENEMY_RADIUS: f32 = 0.5;
const ENEMY_HEIGHT: f32 = 1.4;
/// What cover from a point adds to seeing it, and what each inch from the post takes from seeing all.
const COVER: f32 = 0.3;
const STRAYING: f32 = 0.04;
const ELBOW_ROOM: f32 = 0.08;
/// How much of a base, from its centre, must have floor under it.
const FOOTHOLD: f32 = 0.7;

/// The newcomers in one chain on the spots with the best field of fire, or `None` if they do not fit.
pub fn man(
    battle: &Battle,
    newcomers: &[Base],
    height: f32,
    post: Spot,
    allowed: impl Fn(&Base) -> bool,
) -> Option<Vec<Base>> {
    let (terrain, first) = (battle.terrain(), newcomers.first()?);
    let fits = |base: &Base| is_firm(battle, base) && allowed(base);
    let watched = watched(battle);
    let worth = |spot: Spot| {
        let (eye, body) = (
            Eye::of(terrain, spot, height),
            Body::new(terrain, spot, first.radius, height),
        );
        let seen = watched
            .iter()
            .filter(|enemy| sight::sees(terrain, &[], eye, enemy.1));
        let is_covered = |eye: Eye| {
            terrain
                .cover_at(spot)
                .or(sight::view(terrain, &[], eye, body).cover_save())
                .is_some()
        };
        let each = seen.map(|enemy| 1.0 + COVER * f32::from(is_covered(enemy.0)));
        each.sum::<f32>() / watched.len() as f32 - STRAYING * spot.at.distance(post.at)
    };
    let offsets = (-STEPS..=STEPS)
        .flat_map(|x| (-STEPS..=STEPS).map(move |y| Vector::new(x.into(), y.into())));
    let spots =
        offsets.map(|offset| Spot::new((post.at / PITCH + offset).round() * PITCH, post.floor));
    let mut spots: Vec<(Spot, f32)> = spots
        .filter(|&spot| fits(&first.moved_to(spot)))
        .map(|spot| (spot, worth(spot)))
        .collect();
    sort_by_length(&mut spots, |spot| -spot.1);
    let mut placed: Vec<Base> = Vec::new();
    for next in newcomers {
        let mut bases = spots.iter().map(|spot| next.moved_to(spot.0));
        let base = bases.find(|base| {
            !placed.iter().any(|mate| mate.crowds(base, ELBOW_ROOM))
                && (placed.is_empty() || placed.iter().any(|mate| mate.linked(base)))
                && fits(base)
        });
        placed.push(base?);
    }
    Some(placed)
}

/// Whether a base is on safe ground or well on its floor, and across no wall or barricade.
fn is_firm(battle: &Battle, base: &Base) -> bool {
    let (terrain, Base { spot, radius, .. }) = (battle.terrain(), *base);
    let (min, max) = (spot.at - radius, spot.at + radius);
    let rim = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y]
        .map(|way| spot.at + way * radius * FOOTHOLD);
    let mut walls = terrain
        .panels_near(min, max)
        .filter(|panel| panel.floor == spot.floor);
    let mut screens = terrain
        .obscuring_near(min, max)
        .filter(|block| spot.floor == 0 && block.kind.only_screens() && !block.is_raised());
    rim.into_iter()
        .all(|at| terrain.has_floor(Spot::new(at, spot.floor)))
        && !walls.any(|panel| panel.distance_to(spot.at) < radius)
        && !screens.any(|block| block.is_within(spot.at, radius))
        && !terrain.underfoot(spot).any(|ground| ground.dangerous)
}

/// An enemy at points along each way in.
fn watched(battle: &Battle) -> Vec<(Eye, Body)> {
    let (terrain, level) = (battle.terrain(), battle.level());
    let board = terrain.size();
    let starts = level
        .edges
        .iter()
        .flat_map(|edge| LANES.map(|lane| edge.point(board, lane * edge.length(board), 0.0)));
    let spots = starts.flat_map(|start| {
        WATCHED.map(|share| Spot::ground(start.lerp(level.deployment.centre(), share)))
    });
    spots
        .map(|spot| {
            (
                Eye::of(terrain, spot, ENEMY_HEIGHT),
                Body::new(terrain, spot, ENEMY_RADIUS, ENEMY_HEIGHT),
            )
        })
        .collect()
}
