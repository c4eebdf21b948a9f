//! The table as both games and the editor show it: the camera, the scenery, the pieces'
//! sprites and their motion, and the overlay of marks.

mod camera;
mod director;
mod drawings;
pub(super) mod ground;
mod labels;
pub(super) mod motion;
mod note;
mod overlay;
pub(super) mod props;
mod room;
mod ruler;
mod scenery;
mod side_view;
pub mod trace;
mod view;
pub(super) mod viewport;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

pub use director::Shot;
pub use drawings::{BoardTexture, Drawing, load, portrait, texture, texture_of};
pub use motion::{AnimationTime, Callout, Effect, Glide};
pub use note::Note;
pub use overlay::Overlay;
pub use scenery::Scenery;
pub use view::{BoardView, show, show_bare, tools};
pub use viewport::{CAMERA_SECONDS, Viewport};

use crate::table::Vector;

/// What is drawn over what.
pub mod layer {
    pub const ROOM: f32 = -1.0;
    pub const GROUND: f32 = 0.0;
    pub const TERRAIN: f32 = 10.0;
    /// Scorches, splats and templates.
    pub const MARKS: f32 = 20.0;
    pub const PIECES: f32 = 30.0;
    pub const EFFECTS: f32 = 50.0;

    /// On a floor, and under its walls and all that is above it.
    pub fn lying_on(floor: u8) -> f32 {
        TERRAIN + 2.0 * f32::from(floor) + 0.6
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        viewport::plugin,
        camera::plugin,
        drawings::plugin,
        motion::plugin,
    ));
    let lay = (room::lay, ground::lay, props::lay)
        .after(EguiPostUpdateSet::EndPass)
        .before(bevy::asset::AssetEventSystems)
        .before(TransformSystems::Propagate);
    app.init_resource::<Scenery>()
        .add_systems(Startup, room::spawn)
        .add_systems(PostUpdate, lay);
}

/// Where a sprite stands. The rules and Bevy use different vector types; this is their border.
pub fn placed(at: Vector, heading: f32, layer: f32) -> Transform {
    Transform::from_xyz(at.x, at.y, layer)
        .with_rotation(Quat::from_rotation_z(-heading.to_radians()))
}

/// Where a sprite is now, which during an animation is not yet where the rules have it.
pub fn position(transform: &Transform) -> Vector {
    Vector::new(transform.translation.x, transform.translation.y)
}

pub fn heading(transform: &Transform) -> f32 {
    -transform.rotation.to_euler(EulerRot::ZYX).0.to_degrees()
}
