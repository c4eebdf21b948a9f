//! Bevy's two cameras: one draws the table between the panels, and one draws egui over it.
//!
//! The window is cleared to the panels' colour and no sprite strays under them, so they need no
//! fill. In software, that fill would be a fifth of a frame.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CameraOutputMode, CameraUpdateSystems};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::window::PrimaryWindow;
use bevy_egui::{
    EguiContexts, EguiGlobalSettings, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use super::Viewport;
use crate::app::screen::Panels;
use crate::app::theme;

#[derive(Component)]
struct TableCamera;

pub(super) fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .auto_create_primary_context = false;
    app.insert_resource(ClearColor(theme::tint(theme::PANEL)))
        .add_systems(Startup, spawn)
        .add_systems(EguiPrimaryContextPass, aim.in_set(Panels::Camera))
        // Otherwise the sprites would trail the overlay by a frame.
        .configure_sets(
            PostUpdate,
            EguiPostUpdateSet::EndPass
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems),
        );
}

fn spawn(mut commands: Commands) {
    // Edges are smooth in the textures, and multisampling doubles a software frame.
    let plain = || {
        (
            Camera2d,
            Msaa::Off,
            Tonemapping::None,
            DebandDither::Disabled,
        )
    };
    // Both draw on one picture, which is copied to the window once.
    let table = Camera {
        output_mode: CameraOutputMode::Skip,
        ..default()
    };
    let panels = Camera {
        order: 1,
        output_mode: CameraOutputMode::Write {
            blend_state: Some(BlendState::REPLACE),
            clear_color: ClearColorConfig::None,
        },
        ..default()
    };
    commands.spawn((plain(), table, TableCamera));
    commands.spawn((plain(), panels, RenderLayers::none(), PrimaryEguiContext));
}

fn aim(
    mut contexts: EguiContexts,
    mut viewport: ResMut<Viewport>,
    window: Single<&Window, With<PrimaryWindow>>,
    table: Single<(&mut Camera, &mut Transform), With<TableCamera>>,
    mut panels: Single<&mut Camera, Without<TableCamera>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    super::labels::draw_all(context);
    let (mut camera, mut transform) = table.into_inner();
    let per_point = context.pixels_per_point();
    let pixel = |point: egui::Pos2| {
        let pixel = (Vec2::new(point.x, point.y) * per_point).round();
        pixel.as_uvec2().min(window.physical_size())
    };
    let pixels = URect::from_corners(pixel(viewport.rect().min), pixel(viewport.rect().max));
    camera.is_active = viewport.end_frame(per_point) && !pixels.is_empty();
    panels.clear_color = match camera.is_active {
        true => ClearColorConfig::None,
        false => ClearColorConfig::Default,
    };
    camera.viewport = camera.is_active.then(|| bevy::camera::Viewport {
        physical_position: pixels.min,
        physical_size: pixels.size(),
        ..default()
    });
    let middle = pixels.as_rect().center() / per_point;
    let middle = viewport.to_board(egui::pos2(middle.x, middle.y));
    let units = 1.0 / (viewport.scale() * context.zoom_factor());
    transform.translation = Vec3::new(middle.x, middle.y, 0.0);
    transform.scale = Vec3::new(units, units, 1.0);
    Ok(())
}
