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
    Armies,
    Editor,
    Lab,
    Records,
    Campaign,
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
struct BackStack {
    screens: Vec<Screen>,
    /// As they were before the latest move.
    before: Vec<Screen>,
}

/// A move to another screen that was called off, and may still be made.
pub struct Departure {
    to: Screen,
    stack: Vec<Screen>,
}

pub(super) fn plugin(app: &mut App) {
    let order = (
        Panels::Theme,
        Panels::Dialogs,
        Panels::Over,
        Panels::Screen,
        Panels::Camera,
    );
    app.init_resource::<BackStack>()
        .configure_sets(EguiPrimaryContextPass, order.chain());
}

#[derive(SystemParam)]
pub struct Navigator<'w> {
    now: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    stack: ResMut<'w, BackStack>,
}

impl Navigator<'_> {
    /// Opens a screen. Going to the open one enters it afresh.
    pub fn go(&mut self, screen: Screen) {
        let mut stack = [&self.stack.screens[..], &[*self.now.get()]].concat();
        if let Some(visited) = stack.iter().position(|&past| past == screen) {
            stack.truncate(visited);
        }
        self.depart(Departure { to: screen, stack });
    }

    pub fn back(&mut self) {
        let mut stack = self.stack.screens.clone();
        let to = stack.pop().unwrap_or_default();
        self.depart(Departure { to, stack });
    }

    pub fn depart(&mut self, Departure { to, stack }: Departure) {
        self.stack.before = std::mem::replace(&mut self.stack.screens, stack);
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
        let before = std::mem::take(&mut self.stack.before);
        let stack = std::mem::replace(&mut self.stack.screens, before);
        Some(Departure { to, stack })
    }

    /// Where `back` leads.
    pub fn behind(&self) -> Screen {
        self.stack.screens.last().copied().unwrap_or_default()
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
