//! Horde Survival on screen.

mod advice;
mod aiming;
mod animation;
mod banner;
mod beats;
mod boons;
mod captions;
mod card;
mod danger;
mod dragging;
mod errands;
mod everyone;
mod facings;
mod fire_lines;
mod floors;
mod footprint;
mod guns;
mod headlines;
mod legend;
mod lines;
mod locks;
mod marks;
mod miniatures;
mod officers;
pub mod options;
mod orders;
mod pondered;
mod powers;
mod prospects;
mod questions;
mod rolls;
mod roster;
mod screen;
mod selection;
mod skipping;
mod standing;
mod throws;
mod tips;
mod tokens;
mod transport;
mod tray;
pub(super) mod turn;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

#[cfg(target_family = "wasm")]
pub use advice::Consult;
pub use animation::Director;
pub use card::{characteristics, hold};

use super::board::Viewport;
use super::launch::{Launch, fresh_seed};
use super::mission::telling;
use super::play::log::Tie;
use super::play::{self, Caption, Line, Played, Session};
use super::preferences::Preferences;
use super::screen::{Panels, Screen};
use super::theme::Tone;
use crate::files::{Level, Playable, Save};
use crate::horde::army::Profile;
use crate::horde::{
    Command, Event, Game, Level as HordeLevel, Phase, Seat, Setup, Side, Swarm, Waiting,
};
use crate::mission::{Boon, News};
use crate::table::History;
use floors::Floors;

#[cfg(feature = "bench")]
pub use turn::time_the_swarm;

type HordeSession = Session<Game>;

pub(super) fn plugin(app: &mut App) {
    play::add_game::<Game>(app);
    play::clip::set_aside::<selection::Selection>(app);
    let in_play = resource_exists::<HordeSession>;
    app.add_plugins(turn::plugin)
        .init_resource::<Floors>()
        .init_resource::<selection::Selection>()
        .add_observer(reset_screen)
        .add_observer(miniatures::clear)
        .add_systems(Update, start)
        .add_systems(
            EguiPrimaryContextPass,
            (
                screen::show
                    .in_set(Panels::Screen)
                    .run_if(in_state(Screen::Horde))
                    .run_if(in_play),
                miniatures::stack.in_set(Panels::Camera).run_if(in_play),
            ),
        );
}

fn start(
    mut launches: MessageReader<Launch>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    for launch in launches.read() {
        let (level, setup): (&Arc<HordeLevel>, Setup) = match launch {
            Launch::Play {
                level: Level::Horde(level),
                seed,
                watch,
                start_round,
            } => (
                level,
                Setup {
                    seed: seed.unwrap_or_else(fresh_seed),
                    start_round: *start_round,
                    ..preferences.horde(*watch)
                },
            ),
            Launch::Mission(Level::Horde(level), seed) => (
                level,
                Setup {
                    seed: seed.unwrap_or_else(fresh_seed),

                    ..default()
                },
            ),
            _ => continue,
        };
        play::begin(&mut commands, Session::new(Game::new(level.clone(), setup)));
    }
}

fn reset_screen(
    _: On<Insert, HordeSession>,
    mut commands: Commands,
    session: Res<HordeSession>,
    mut viewport: ResMut<Viewport>,
) {
    viewport.reset(session.game().terrain().size());
    commands.insert_resource(selection::Selection::default());
    commands.insert_resource(Floors::default());
}

impl Played for Game {
    const SCREEN: Screen = Screen::Horde;

    type Stage = turn::Stage;

    fn history_in(save: &Save) -> Option<&History<Self>> {
        match save {
            Save::Horde(history) => Some(history),
            Save::Dogfight(_) => None,
        }
    }

    fn stage(&self, command: &Command) -> turn::Stage {
        turn::Stage::of_command(self, command)
    }

    fn line(&self, event: &Event) -> Option<Line> {
        match *event {
            // Their removals are counted in this entry.
            Event::Mission(News::Extracted { .. }) => Some(Line {
                tie: Tie::Of(("extraction", 0)),
                stripe: Some(Tone::Good),
                topic: Some(telling::TOPIC.into()),
                ..default()
            }),
            Event::Mission(news) => telling::line(self, news),
            Event::Ended(_) if telling::is_decided(self) => None,
            _ => lines::line(self, event),
        }
    }

    fn headline(&self, events: &[Event]) -> Option<Caption> {
        telling::headline(self, events, headlines::of_step(self, events))
    }

    /// The computer's units that only arrive or move.
    fn is_gathered(&self, command: &Command) -> bool {
        use Command::{
            Appear, EdgeFull, Enter, GiveBirth, HoldBack, Marshal, Move, MoveSquad, Pass,
            RollTerrain, RollToEnter, Run,
        };
        let is_the_computers = match self.waiting() {
            _ if self.waits_for_person() => false,
            Waiting::Attacker(_) => self.phase() != Phase::Assault,
            waiting => waiting == Waiting::Orders(Phase::Movement),
        };
        is_the_computers
            && matches!(
                command.bare(),
                Move(_)
                    | MoveSquad { .. }
                    | RollTerrain { .. }
                    | Run { .. }
                    | Pass { .. }
                    | Marshal(_)
                    | GiveBirth { .. }
                    | Appear(_)
                    | RollToEnter(_)
                    | Enter(_)
                    | EdgeFull
                    | HoldBack
            )
    }

    /// From north to south, so that one shot holds as many as it can.
    fn place_in_gathering(&self, events: &[Event]) -> f32 {
        let unit = events
            .iter()
            .rev()
            .find_map(|event| beats::concerned(self, event));
        let members = unit.into_iter().flat_map(|unit| self.members(unit));
        -members
            .map(|model| model.spot.at.y)
            .fold(f32::MIN, f32::max)
    }

    fn thinks_long(&self) -> bool {
        self.needs_thought()
    }

    fn free_seats(&self) -> Vec<(String, Command)> {
        let seat = ("the defenders".into(), Command::TakeSeat(Seat::Person));
        Vec::from_iter(self.person().is_none().then_some(seat))
    }

    fn boon_words(&self, boon: &Boon) -> String {
        boons::words(self, boon)
    }

    fn turn(&self) -> usize {
        self.side() as usize
    }

    fn resign(&self) -> Command {
        match self.is_persons(Side::Attacker) {
            true => Command::Resign
                .because(format!("{} resigns.", banner::player(self, own_side(self)))),
            false => Command::Resign,
        }
    }
}

/// Whether it is a person's turn, so that the camera and the pace are theirs.
fn takes_orders(game: &Game) -> bool {
    game.waits_for_person() && matches!(game.wanted(), Waiting::Orders(_))
}

/// The side that the controls serve. Between two people they pass to and fro.
fn own_side(game: &Game) -> Side {
    match Side::BOTH.map(|side| game.is_persons(side)) {
        [true, true] => game.commander(),
        [false, true] => Side::Attacker,
        [_, false] => Side::Defender,
    }
}

/// Whether what the player's enemy will do can be worked out.
fn is_scripted(game: &Game) -> bool {
    game.setup().attacker == Swarm::Script
}

fn tone(side: Side) -> Tone {
    match side {
        Side::Defender => Tone::Defender,
        Side::Attacker => Tone::Attacker,
    }
}

fn art(profile: &Profile) -> String {
    format!("horde/{}", profile.art())
}

fn inches(length: f32) -> String {
    format!("{length:.1}\"")
}
