//! The dark room beyond the table: four strips, so that no pixel is filled twice.

use bevy::prelude::*;

use super::scenery::Scenery;
use super::{Viewport, ground, layer, placed};
use crate::app::theme;
use crate::table::Vector;

/// The strips reach this far under the ground, as a share of it, so that no seam shows.
const OVERLAP: f32 = 0.005;

/// The way from the table's centre to the strip.
#[derive(Component)]
pub(super) struct Strip(Vector);

pub(super) fn spawn(mut commands: Commands) {
    for way in [Vector::X, Vector::Y, -Vector::X, -Vector::Y] {
        let sprite = Sprite::from_color(theme::tint(theme::ROOM), Vec2::ZERO);
        commands.spawn((Strip(way), sprite));
    }
}

pub(super) fn lay(
    scenery: Res<Scenery>,
    viewport: Res<Viewport>,
    mut strips: Query<(&Strip, &mut Sprite, &mut Transform)>,
) {
    let table = scenery.table.as_ref();
    let inner = table.map_or(Vector::ZERO, |(surface, size)| {
        ground::reach(surface, *size) * (1.0 - OVERLAP)
    });
    let (low, high) = viewport.window();
    let outer = low.abs().max(high.abs()).max(inner) * (1.0 + OVERLAP);
    for (&Strip(way), mut sprite, mut transform) in &mut strips {
        let size = match way.x == 0.0 {
            true => Vec2::new(2.0 * inner.x, outer.y - inner.y),
            false => Vec2::new(outer.x - inner.x, 2.0 * outer.y),
        };
        sprite.custom_size = Some(size);
        *transform = placed(way * inner.midpoint(outer), 0.0, layer::ROOM);
    }
}
