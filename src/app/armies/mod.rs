//! The army builder, and the lists from which other screens choose a force and a horde.

mod library;
mod options;
mod roster;
mod screen;
pub mod sides;
mod stats;
mod units;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::export::Export;
use super::file_dialog::FileDialog;
use super::launch::{Closing, Launch};
use super::memo::Memo;
use super::preferences::Folders;
use super::screen::{Navigator, Panels, Screen};
use crate::files::armies::{self, SavedArmy};
use crate::horde::muster::{Fitted, Force, List, Squad};
use crate::table::Problem;

/// It outlives the screen, so that a force that was played unsaved is still there afterwards.
#[derive(Resource)]
struct Builder {
    force: Force,
    /// The force as it was opened or last saved.
    kept: Force,
    list: List,
    review: Review,
    /// The squad whose options are open.
    chosen: Option<usize>,
    /// Whether that squad has yet to be scrolled to.
    is_new: bool,
    refusals: Memo<Squad, options::Refusals>,
    /// Each with its points.
    saved: Vec<(SavedArmy, u32)>,
    question: Option<Question>,
    /// A force that another screen sent.
    arriving: Option<Force>,
    picker: Option<FileDialog>,
    export: Export,
    pane: screen::Pane,
}

/// What a force comes to.
struct Review {
    of: Force,
    squads: Vec<Fitted>,
    names: Vec<String>,
    points: u32,
    problems: Vec<Problem>,
}

/// What leaves the force behind.
enum Departure {
    Open(Box<Force>),
    Leave,
    Quit,
}

enum Question {
    Discard(Departure),
    Replace(PathBuf),
    Delete(PathBuf),
}

impl Review {
    fn new(force: &Force, list: &List) -> Self {
        let squads: Vec<Fitted> = force.fitted(list);
        Self {
            of: force.clone(),
            points: squads.iter().map(|squad| squad.points).sum(),
            squads,
            names: force.squad_names(list),
            problems: force.problems(),
        }
    }
}

fn empty_force(list: &List) -> Force {
    Force::new(format!("My {}", list.name), list)
}

impl Default for Builder {
    fn default() -> Self {
        let list: List = List::built_in()[0].clone();
        let force: Force = empty_force(&list);
        Self {
            review: Review::new(&force, &list),
            kept: force.clone(),
            force,
            list,
            chosen: None,
            is_new: false,
            refusals: default(),
            saved: Vec::new(),
            question: None,
            arriving: None,
            picker: None,
            export: default(),
            pane: default(),
        }
    }
}

impl Builder {
    fn open(&mut self, force: Force) -> Result<(), Vec<Problem>> {
        self.list = force.list()?;
        (self.chosen, self.refusals, self.pane) = default();
        (self.kept, self.force) = (force.clone(), force);
        Ok(())
    }

    /// Call it after any change, before the squads are shown.
    fn refresh(&mut self) {
        if self.review.of != self.force {
            self.review = Review::new(&self.force, &self.list);
        }
    }

    fn add(&mut self, squad: Squad) {
        (self.chosen, self.is_new) = (Some(self.force.squads.len()), true);
        self.force.squads.push(squad);
        self.pane = default();
    }

    fn read_shelf(&mut self, folders: &Folders) {
        let priced = |saved: SavedArmy| {
            let points: u32 = saved.army.as_ref().map_or(0, Force::points);
            (saved, points)
        };
        self.saved = armies::list(folders).into_iter().map(priced).collect();
    }

    fn has_unsaved_work(&self) -> bool {
        self.force != self.kept && !self.force.squads.is_empty()
    }
}

pub(super) fn plugin(app: &mut App) {
    let show = screen::show
        .in_set(Panels::Screen)
        .run_if(in_state(Screen::Armies));
    app.add_systems(Update, take_errand)
        .add_systems(
            OnEnter(Screen::Armies),
            |mut builder: ResMut<Builder>, folders: Res<Folders>| builder.read_shelf(&folders),
        )
        .add_systems(OnExit(Screen::Armies), |mut closing: ResMut<Closing>| {
            closing.held = false
        })
        .add_systems(EguiPrimaryContextPass, show);
}

fn take_errand(
    mut launches: MessageReader<Launch>,
    mut commands: Commands,
    mut builder: Option<ResMut<Builder>>,
    mut navigator: Navigator,
    screen: Res<State<Screen>>,
) {
    for launch in launches.read() {
        let Launch::BuildArmy(force) = launch else {
            continue;
        };
        let arriving: Option<Force> = force.as_deref().cloned();
        match &mut builder {
            Some(builder) => builder.arriving = arriving,
            None => commands.insert_resource(Builder {
                arriving,
                ..default()
            }),
        }
        if **screen != Screen::Armies {
            navigator.go(Screen::Armies);
        }
    }
}

/// A problem's cause, to stand alone.
fn sentence(cause: &str) -> String {
    let words: String = super::dogfight::words::capitalised(cause);
    if words.ends_with('?') {
        words
    } else {
        words + "."
    }
}
