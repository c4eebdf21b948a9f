//! The dogfight on screen.

mod animation;
mod banner;
pub mod cards;
pub(super) mod coach;
mod console;
mod decision;
pub mod dial;
mod habits;
mod lines;
pub mod look;
mod marks;
mod options;
mod played;
mod reveal;
pub mod rivals;
mod roster;
mod routine;
mod screen;
mod starships;
mod suggestion;
mod tags;
mod tips;
mod tray;
pub(super) mod turn;
pub mod words;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use options::options_form;

use super::board::Viewport;
use super::launch::{Launch, fresh_seed};
use super::play::{self, Session};
use super::preferences::Preferences;
use super::screen::{Panels, Screen};
use crate::dogfight::{Game, Setup};
use crate::files::{DogfightSettings, Level, Save};

type DogfightSession = Session<Game>;

pub(super) fn plugin(app: &mut App) {
    play::add_game::<Game>(app);
    play::clip::set_aside::<screen::ScreenState>(app);
    let in_play = resource_exists::<DogfightSession>;
    let show = screen::show
        .in_set(Panels::Screen)
        .run_if(in_state(Screen::Dogfight));
    app.add_plugins((turn::plugin, rivals::plugin))
        .init_resource::<screen::ScreenState>()
        .init_resource::<routine::Routine>()
        .add_observer(reset_screen)
        .add_observer(animation::clear)
        .add_systems(PreUpdate, animation::run_clock.run_if(in_play))
        .add_systems(Update, (start, animation::fade_templates))
        .add_systems(PostUpdate, starships::paint_bases)
        .add_systems(EguiPrimaryContextPass, show.run_if(in_play));
}

fn start(
    mut launches: MessageReader<Launch>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    for launch in launches.read() {
        // A coach left on in another game must not cost this one its record.
        if let Launch::Resume(save, _) = launch
            && matches!(**save, Save::Dogfight(_))
            && !save.is_assisted()
        {
            preferences.coach = false;
        }
        let (level, choices, seed, watch) = match launch {
            Launch::Play {
                level: Level::Dogfight(level),
                seed,
                watch,
                ..
            } => (level, preferences.dogfight(level), seed, *watch),
            Launch::Mission(Level::Dogfight(level), seed) => {
                (level, DogfightSettings::usual_for(level), seed, false)
            }
            _ => continue,
        };
        let setup: Setup = choices.setup(level, seed.unwrap_or_else(fresh_seed), watch);
        play::begin(&mut commands, Session::new(Game::new(level.clone(), setup)));
    }
}

fn reset_screen(
    _: On<Insert, DogfightSession>,
    mut commands: Commands,
    session: Res<DogfightSession>,
    mut viewport: ResMut<Viewport>,
) {
    viewport.reset(session.game().battle().board());
    commands.insert_resource(screen::ScreenState::default());
    commands.insert_resource(routine::Routine::default());
}
