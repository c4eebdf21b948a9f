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
struct Trail {
    screens: Vec<Screen>,
    /// As they were before the latest move.
    before: Vec<Screen>,
}

/// A move to another screen that was called off, and may still be made.
pub struct Departure {
    to: Screen,
    trail: Vec<Screen>,
}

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
        let mut trail = [&self.trail.screens[..], &[*self.now.get()]].concat();
        if let Some(visited) = trail.iter().position(|&past| past == screen) {
            trail.truncate(visited);
        }
        self.depart(Departure { to: screen, trail });
    }

    pub fn back(&mut self) {
        let mut trail = self.trail.screens.clone();
        let to = trail.pop().unwrap_or_default();
        self.depart(Departure { to, trail });
    }

    pub fn depart(&mut self, Departure { to, trail }: Departure) {
        self.trail.before = std::mem::replace(&mut self.trail.screens, trail);
        self.next.set(to);
    }

    pub fn is_leaving(&self) -> bool {
        !matches!(*self.next, NextState::Unchanged)
    }

    /// Calls off the move that was asked for in this frame, if there is one.
    pub fn stay(&mut self) -> Option<Departure> {
        let NextState::Pending(to) = std::mem::take(&mut *self.next) else {
            return None;
        };
        let before = std::mem::take(&mut self.trail.before);
        let trail = std::mem::replace(&mut self.trail.screens, before);
        Some(Departure { to, trail })
    }

    /// Where `back` leads.
    pub fn behind(&self) -> Screen {
        self.trail.screens.last().copied().unwrap_or_default()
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
