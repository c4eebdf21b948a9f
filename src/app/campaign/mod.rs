//! Campaigns on screen: the list of them, and the camp that each battle is left from and returned to.

mod camp;
mod map;
mod pages;
mod roster;
mod shelf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::export::Export;
use super::launch::Launch;
use super::notices::Notices;
use super::opening::Open;
use super::play::{Played, Saving, Session};
use super::preferences::{Folders, Preferences};
use super::screen::{self, Navigator, Panels, Screen};
use super::widgets::{Control, icon};
use crate::campaign::Stage;
use crate::campaign::store::Kept;
use crate::{dogfight, horde};
use camp::{Camp, Desk};
use shelf::Shelf;

#[derive(Resource, Default)]
struct Campaigns {
    shelf: Shelf,
    /// It stays open through its battles.
    camp: Option<Camp>,
    export: Export,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Campaigns>()
        .add_systems(
            Update,
            (close.run_if(state_changed::<Screen>), open).chain(),
        )
        .add_systems(Last, (follow::<horde::Game>, follow::<dogfight::Game>))
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Panels::Screen)
                .run_if(in_state(Screen::Campaign)),
        );
}

/// The button of a battle's ending. Says whether it was pressed.
pub fn way_back(ui: &mut Ui) -> bool {
    let tip: &str = "See what the battle cost. It is counted once, as it first ended.";
    let back = Control::new("Back to the campaign", tip).icon(icon::MAP_TRIFOLD);
    back.primary().at_least(ui.available_width(), 40.0).show(ui)
}

/// Lets go of its file, for another screen or window to open.
fn close(mut state: ResMut<Campaigns>, screen: Res<State<Screen>>) {
    if !matches!(
        **screen,
        Screen::Campaign | Screen::Horde | Screen::Dogfight
    ) {
        state.camp = None;
    }
}

fn open(
    mut launches: MessageReader<Launch>,
    mut state: ResMut<Campaigns>,
    folders: Res<Folders>,
    preferences: Res<Preferences>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
) {
    for launch in launches.read() {
        let mut desk = Desk {
            home: &folders,
            settings: &preferences,
            notices: &mut notices,
        };
        state.camp = match launch {
            Launch::Campaigns => None,
            Launch::Campaign { saved, watch } => {
                let mut camp = Camp::new(Kept::new(&folders, (**saved).clone()));
                if *watch {
                    camp.begin(0, true, &mut desk);
                }
                Some(camp)
            }
            Launch::ResumeCampaign(path) => match Kept::resume(&folders, path) {
                Ok((kept, news)) => {
                    news.into_iter()
                        .for_each(|news| notices.error("About this campaign", news));
                    Some(Camp::new(kept))
                }
                Err(error) => {
                    notices.error("The campaign could not be opened", error);
                    continue;
                }
            },
            _ => continue,
        };
        state.shelf = Shelf::default();
        navigator.go(Screen::Campaign);
    }
}

/// Counts a battle as soon as the rules have ended it, and keeps one that is left unfinished.
fn follow<G: Played>(
    session: Option<ResMut<Session<G>>>,
    mut state: ResMut<Campaigns>,
    folders: Res<Folders>,
    navigator: Navigator,
    mut saving: Saving,
    mut notices: ResMut<Notices>,
) {
    let (Some(mut session), Some(camp)) = (session, &mut state.camp) else {
        return;
    };
    let is_due: bool = navigator.is_leaving() || session.whole().game().is_over();
    if is_due
        && session.is_in_campaign()
        && matches!(camp.kept.run.stage(), Stage::Battle(_))
        && camp.kept.follow(session.save())
    {
        // The battle's last write must not come after the campaign's.
        saving.let_go(&mut session);
        camp.changed(&folders, &mut notices);
    }
}

fn show(
    mut contexts: EguiContexts,
    mut state: ResMut<Campaigns>,
    folders: Res<Folders>,
    preferences: Res<Preferences>,
    mut notices: ResMut<Notices>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
    mut opens: MessageWriter<Open>,
) -> Result {
    let mut ui: Ui = screen::root(&mut contexts)?;
    let Campaigns {
        shelf,
        camp,
        export,
    } = &mut *state;
    export.update(ui.ctx(), &mut notices);
    let mut desk = Desk {
        home: &folders,
        settings: &preferences,
        notices: &mut notices,
    };
    let Some(open) = camp else {
        match shelf.show(&mut ui, &mut desk) {
            Some(shelf::Request::Leave) => navigator.back(),
            Some(shelf::Request::Launch(launch)) => drop(launches.write(launch)),
            Some(shelf::Request::Open(path)) => drop(opens.write(Open::File(path))),
            None => {}
        }
        return Ok(());
    };
    if open.show(&mut ui, &mut desk, export) {
        (*camp, *shelf) = (None, Shelf::default());
    } else if let Some((save, slot)) = open.battle_to_open() {
        launches.write(Launch::Resume(save.into(), slot));
    }
    Ok(())
}
