//! The screens, the way between them, and the surface that their panels stand on.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Menu,
    Horde,
    Dogfight,
    Squads,
    Editor,
    Lab,
    Records,
}

/// The order of the egui pass. What lies over a screen runs first, so that it gets the keys.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panels {
    Theme,
    Dialogs,
    Over,
    Screen,
    Camera,
}

/// The screens that "back" returns through.
#[derive(Resource, Default)]
struct Trail(Vec<Screen>);

pub(super) fn plugin(app: &mut App) {
    let order = (
        Panels::Theme,
        Panels::Dialogs,
        Panels::Over,
        Panels::Screen,
        Panels::Camera,
    );
    app.init_resource::<Trail>()
        .configure_sets(EguiPrimaryContextPass, order.chain());
}

#[derive(SystemParam)]
pub struct Navigator<'w> {
    now: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    trail: ResMut<'w, Trail>,
}

impl Navigator<'_> {
    /// Opens a screen. Going to the open one enters it afresh.
    pub fn go(&mut self, screen: Screen) {
        self.trail.0.push(*self.now.get());
        if let Some(visited) = self.trail.0.iter().position(|&past| past == screen) {
            self.trail.0.truncate(visited);
        }
        self.next.set(screen);
    }

    pub fn back(&mut self) {
        self.next.set(self.trail.0.pop().unwrap_or_default());
    }

    /// Where `back` leads.
    pub fn behind(&self) -> Screen {
        self.trail.0.last().copied().unwrap_or_default()
    }
}

/// The whole window as a `Ui`. One system per screen lays out all its panels from it.
pub fn root(contexts: &mut EguiContexts) -> Result<egui::Ui> {
    let context = contexts.ctx_mut()?;
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    Ok(egui::Ui::new(context.clone(), "root".into(), whole))
}
