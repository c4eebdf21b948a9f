//! The squad builder.

mod exchange;
mod filter;
mod library;
mod matchups;
mod picker;
mod roster;
mod screen;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::launch::Launch;
use super::notices::Notices;
use super::preferences::{Folders, Preferences};
use super::screen::{Navigator, Panels, Screen};
use crate::dogfight::squad::STANDARD_POINTS;
use crate::dogfight::{Faction, Level, Side, Squad};
use crate::files::squads::{self, SavedSquad};
use picker::Offer;

#[derive(Resource)]
struct Builder {
    squad: Squad,
    /// The squad as it was opened or last saved.
    kept: Squad,
    limit: u32,
    offer: Offer,
    saved: Vec<SavedSquad>,
    /// The level whose page sent the player here, and the seat that they build for.
    errand: Option<(Arc<Level>, Side)>,
    question: Option<Question>,
    exchange: exchange::Exchange,
    filter: filter::Filter,
    matchups: Option<matchups::Matchups>,
}

/// What leaves the squad behind.
#[derive(Clone)]
enum Departure {
    Open(Squad),
    /// A squad that is kept nowhere yet.
    Adopt(Squad),
    Leave,
    Quit,
}

enum Question {
    Discard(Departure),
    Replace(PathBuf),
    Delete(PathBuf),
}

impl Default for Builder {
    fn default() -> Self {
        let squad = Squad::new("My Rebel squad", Faction::Rebel);
        Self {
            offer: Offer::first_pilots(&squad),
            kept: squad.clone(),
            squad,
            limit: STANDARD_POINTS,
            saved: Vec::new(),
            errand: None,
            question: None,
            exchange: default(),
            filter: default(),
            matchups: None,
        }
    }
}

impl Builder {
    fn open(&mut self, squad: Squad) {
        self.offer = Offer::first_pilots(&squad);
        self.kept = squad.clone();
        self.squad = squad;
    }

    fn has_unsaved_work(&self) -> bool {
        self.squad != self.kept && !self.squad.ships.is_empty()
    }
}

pub(super) fn plugin(app: &mut App) {
    let show = screen::show
        .in_set(Panels::Screen)
        .run_if(in_state(Screen::Squads));
    app.init_resource::<Builder>()
        .add_systems(Update, take_errand)
        .add_systems(
            OnEnter(Screen::Squads),
            |mut builder: ResMut<Builder>, folders: Res<Folders>| {
                builder.saved = squads::list(&folders);
            },
        )
        .add_systems(OnExit(Screen::Squads), |mut builder: ResMut<Builder>| {
            *builder = default()
        })
        .add_systems(EguiPrimaryContextPass, show);
}

fn take_errand(
    mut launches: MessageReader<Launch>,
    mut builder: ResMut<Builder>,
    preferences: Res<Preferences>,
    mut navigator: Navigator,
    screen: Res<State<Screen>>,
    mut notices: ResMut<Notices>,
) {
    for launch in launches.read() {
        if let Launch::ImportSquad(text) = launch {
            builder.exchange.read(Ok(text.clone()), &mut notices);
            if **screen != Screen::Squads {
                navigator.go(Screen::Squads);
            }
        } else if let Launch::Build(level, side) = launch {
            let choices = preferences.dogfight(level);
            builder.open(
                choices
                    .squad(level, *side)
                    .unwrap_or(level.squad(*side))
                    .clone(),
            );
            (builder.limit, builder.errand) = (level.file().points, Some((level.clone(), *side)));
            navigator.go(Screen::Squads);
        }
    }
}
