//! The game that plays itself behind the menu.

use bevy::prelude::*;

use super::Menu;
use crate::app::launch::fresh_seed;
use crate::app::play::Session;
use crate::app::preferences::Preferences;
use crate::app::screen::Screen;
use crate::files::{Level, levels};
use crate::horde::{Game, Seat, Setup};

/// Late enough that the board fills quickly.
const FIRST_ROUND: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_playing.run_if(in_state(Screen::Menu)))
        .add_systems(OnExit(Screen::Menu), |mut commands: Commands| {
            commands.remove_resource::<Session<Game>>()
        });
}

fn keep_playing(
    mut commands: Commands,
    session: Option<ResMut<Session<Game>>>,
    preferences: Res<Preferences>,
    menu: Res<Menu>,
) {
    match session {
        Some(mut session) if !session.is_finished() => {
            session.set_paused(preferences.reduced_motion || menu.new_game.is_some())
        }
        _ => {
            let Some(Level::Horde(level)) = levels::built_in().first() else {
                return;
            };
            let setup = Setup {
                seed: fresh_seed(),
                defender: Seat::Tactician,
                start_round: FIRST_ROUND,
                ..default()
            };
            commands.insert_resource(Session::backdrop(Game::new(level.clone(), setup)));
        }
    }
}
