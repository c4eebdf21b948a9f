//! What playing either game on screen has in common: the session, the turn's schedule, and the
//! frame of bars and panels round the board.

pub mod clip;
mod frame;
mod guide;
#[cfg(any(test, feature = "bench"))]
pub mod headless;
mod leaving;
pub mod log;

mod saving;
mod session;
#[cfg(test)]
pub mod testing;
mod timeline;
mod toolbar;
mod turn;

use std::sync::Arc;

use bevy::prelude::*;

pub use frame::{Banner, Frame};
pub use guide::Tip;
pub use log::Line;

pub use saving::{Saving, go_on_with, resume};
#[cfg(target_family = "wasm")]
pub use session::Think;
pub use session::{Mode, Session};
pub use timeline::Caption;
pub use turn::Turn;

use super::coach::{self, sketch::Sketched};
use super::launch::Launch;
use super::notices::Notices;
use super::screen::{Navigator, Screen};
use crate::files::Save;
use crate::files::saves::Slot;
use crate::mission::Boon;
use crate::table::History;

/// What the window needs to know of a game, beyond its rules.
pub trait Played: Sketched {
    const SCREEN: Screen;

    /// The kinds of step, one for each of the game's systems in the `Turn` schedule.
    type Stage: Copy + Default + PartialEq + Send + Sync;

    /// The history in a save, if it is of this game.
    fn history_in(save: &Save) -> Option<&History<Self>>;

    /// Which of the turn's systems takes this command.
    fn stage(&self, command: &Self::Command) -> Self::Stage;

    /// The log's line for an event. `self` is the game just after the step that told it.
    fn line(&self, event: &Self::Event) -> Option<Line>;

    /// What a step is called on the timeline, if it begins a beat. `self` is the game just after it.
    fn headline(&self, events: &[Self::Event]) -> Option<Caption>;

    /// Whether this command's step is shown together with its neighbours of the same sort.
    fn is_gathered(&self, _: &Self::Command) -> bool {
        false
    }

    /// Where a gathered step comes among the others as they are shown, the least first.
    fn place_in_gathering(&self, _: &[Self::Event]) -> f32 {
        0.0
    }

    /// Which turn of its round this is, where the sides take turns.
    fn turn(&self) -> usize {
        0
    }

    /// Whether working out `automatic` may take longer than a frame.
    fn thinks_long(&self) -> bool {
        false
    }

    /// The seats that a person could take, each with its side's name. Empty if a person has one.
    fn free_seats(&self) -> Vec<(String, Self::Command)>;

    fn resign(&self) -> Self::Command;

    /// What a point of supply buys, for its card.
    fn boon_words(&self, boon: &Boon) -> String;
}

/// A session that starts when its screen opens, with its file if it has one yet.
#[derive(Resource)]
struct Upcoming<G: Played>(Session<G>, Option<Arc<Slot>>);

/// Opens a saved game or its replay, if it is of this game.
fn open_saves<G: Played>(
    mut launches: MessageReader<Launch>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for launch in launches.read() {
        match launch {
            Launch::Resume(save, slot) if let Some(history) = G::history_in(save) => {
                let session = Session::resume(history.clone());
                open(&mut commands, Upcoming(session, Some(slot.clone())));
            }
            Launch::Replay(save) if let Some(history) = G::history_in(save) => {
                if save.is_cut() {
                    let text = "The replay shows the rounds that end with the same losses under \
                                today's rules, and then goes straight to the last position.";
                    notices.error("This game was played under earlier rules", text);
                }
                begin(&mut commands, Session::replay(history.clone()));
            }
            _ => {}
        }
    }
}

/// Opens a session's screen.
pub fn begin<G: Played>(commands: &mut Commands, session: Session<G>) {
    open(commands, Upcoming(session, None));
}

fn open<G: Played>(commands: &mut Commands, upcoming: Upcoming<G>) {
    commands.insert_resource(upcoming);
    commands.run_system_cached(|mut navigator: Navigator| navigator.go(G::SCREEN));
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((turn::plugin, saving::plugin));
}

/// Sets a game up for play. The game adds its own systems to the `Turn` schedule.
pub fn add_game<G: Played>(app: &mut App) {
    turn::add_game::<G>(app);
    saving::add_game::<G>(app);
    leaving::add_game::<G>(app);
    clip::add_game::<G>(app);
    coach::add_game::<G>(app);
    app.add_systems(Update, open_saves::<G>)
        .add_systems(OnEnter(G::SCREEN), start_session::<G>)
        .add_systems(OnExit(G::SCREEN), |mut commands: Commands| {
            commands.remove_resource::<Session<G>>()
        });
}

fn start_session<G: Played>(world: &mut World) {
    if let Some(Upcoming(mut session, slot)) = world.remove_resource::<Upcoming<G>>() {
        let behind = world.run_system_cached(|navigator: Navigator| navigator.behind());
        if matches!(behind, Ok(Screen::Editor)) {
            session.make_test_play();
        }
        session.is_in_campaign = slot.as_ref().is_some_and(|slot| slot.is_campaigns());
        world.resource_mut::<saving::GameFile>().slot = slot;
        world.insert_resource(session);
    }
}
