//! The dogfight on screen.

mod banner;
pub mod cards;
mod coach;
mod decision;
pub mod dial;
mod film;
mod marks;
mod mission;
mod options;
mod reveal;
mod roster;
mod screen;
mod starships;
mod tips;
mod tray;
pub mod words;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use options::options_form;

use super::board::Lens;
use super::launch::{Launch, fresh_seed};
use super::play::{self, Session, Stage, Turn};
use super::preferences::Preferences;
use super::screen::{Panels, Screen};
use crate::dogfight::Game;
use crate::files::{Level, Save};

type DogfightSession = Session<Game>;

pub(super) fn plugin(app: &mut App) {
    play::add_mission::<Game, _>(app, film::play);
    let in_play = resource_exists::<DogfightSession>;
    let show = screen::show
        .in_set(Panels::Screen)
        .run_if(in_state(Screen::Dogfight));
    app.init_resource::<film::Film>()
        .init_resource::<screen::Helm>()
        .add_observer(open_table)
        .add_observer(starships::clear)
        .add_systems(PreUpdate, film::run_clock.run_if(in_play))
        .add_systems(Update, (start, film::fade_templates))
        .add_systems(PostUpdate, starships::paint_bases)
        .add_systems(Turn, starships::settle.after(Stage::Upkeep).run_if(in_play))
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
        if let Launch::Play {
            level: Level::Dogfight(level),
            seed,
            watch,
        } = launch
        {
            let setup =
                preferences
                    .sortie(level)
                    .setup(level, seed.unwrap_or_else(fresh_seed), *watch);
            play::begin(&mut commands, Session::new(Game::new(level.clone(), setup)));
        }
    }
}

fn open_table(
    _: On<Insert, DogfightSession>,
    mut commands: Commands,
    session: Res<DogfightSession>,
    mut lens: ResMut<Lens>,
) {
    lens.reset(session.game().battle().board());
    commands.insert_resource(screen::Helm::default());
}
