//! The main menu. A game plays itself behind it.

mod backdrop;
mod card;
mod entries;
mod new_game;

use bevy::prelude::*;
use bevy_egui::egui::Panel;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::board::Viewport;
use super::launch::{Closing, Launch};
use super::notices::Notices;
use super::preferences::{Folders, Preferences};
use super::screen::{self, Navigator, Panels, Screen};

use super::{play, theme, topic, widgets};
use crate::coach::daily;
use crate::files::levels;
use crate::files::records::Records;
use crate::files::saves::shelf::{self, SavedGame};
use crate::files::squads::{self, SavedSquad};
use entries::Entry;
use new_game::NewGame;

const WIDTH: f32 = 330.0;
const MARGIN: i8 = 22;

#[derive(Resource, Default)]
struct Menu {
    latest: Option<SavedGame>,
    new_game: Option<NewGame>,
    /// The page to show when the menu is next entered.
    asked_for: Option<NewGame>,
    squads: Vec<SavedSquad>,
    records: Records,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .add_plugins(backdrop::plugin)
        .add_systems(OnEnter(Screen::Menu), enter)
        .add_systems(Update, open_page)
        .add_systems(
            EguiPrimaryContextPass,
            show.in_set(Panels::Screen).run_if(in_state(Screen::Menu)),
        );
}

fn enter(mut menu: ResMut<Menu>, folders: Res<Folders>) {
    menu.latest = shelf::list(&folders).into_iter().next();
    menu.squads = squads::list(&folders);
    menu.records = Records::peek(&folders);
    menu.new_game = menu.asked_for.take();
}

fn open_page(
    mut launches: MessageReader<Launch>,
    mut menu: ResMut<Menu>,
    preferences: Res<Preferences>,
    mut navigator: Navigator,
) {
    for launch in launches.read() {
        if let Launch::Choose(level) = launch {
            menu.asked_for = Some(NewGame::on(level, &preferences));
            navigator.go(Screen::Menu);
        } else if let Launch::Field(force) = launch {
            let page: &mut NewGame = menu
                .asked_for
                .get_or_insert_with(|| NewGame::horde(&preferences));
            page.sides.force = Some((**force).clone());
            navigator.go(Screen::Menu);
        }
    }
}

fn show(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    mut viewport: ResMut<Viewport>,
    mut preferences: ResMut<Preferences>,
    mut notices: ResMut<Notices>,
    folders: Res<Folders>,
    mut closing: ResMut<Closing>,
    mut navigator: Navigator,
    mut launches: MessageWriter<Launch>,
) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    let menu = &mut *menu;
    if let Some(new_game) = &mut menu.new_game {
        let mut open = true;
        let launch: Option<Launch> = new_game.show(
            &mut ui,
            &mut open,
            &mut preferences,
            (&menu.squads, &menu.records),
            &mut notices,
        );
        if let Some(Launch::BuildArmy(_)) = launch {
            // The builder comes back to this page.
            menu.asked_for = Some(new_game.copy());
        }
        launches.write_batch(launch);

        menu.new_game.take_if(|_| !open);
        return Ok(());
    }
    let panel = Panel::left("menu")
        .frame(theme::panel().inner_margin(MARGIN))
        .resizable(false);
    let width = if widgets::is_narrow(&ui) {
        ui.available_width()
    } else {
        WIDTH
    };
    let chosen = panel
        .exact_size(width)
        .show(&mut ui, |ui| entries::show(ui, menu.latest.as_ref()));
    viewport.set_rect(ui.available_rect_before_wrap());
    match chosen.inner {
        Some(Entry::Continue) => {
            let path = menu.latest.as_ref().map(|game| game.path.as_path());
            launches.write_batch(path.and_then(|path| play::resume(&folders, path, &mut notices)));
        }
        Some(Entry::Horde) => menu.new_game = Some(NewGame::horde(&preferences)),
        Some(Entry::Dogfight) => menu.new_game = Some(NewGame::dogfight(&preferences)),

        Some(Entry::Missions) => menu.new_game = Some(NewGame::missions(&preferences)),
        Some(Entry::Campaigns) => drop(launches.write(Launch::Campaigns)),
        Some(Entry::Play(level)) => drop(launches.write(Launch::Mission(level.clone(), None))),
        Some(Entry::Daily(level)) => {
            launches.write(Launch::Mission(
                level.clone(),
                Some(daily::seed_of(daily::today())),
            ));
        }
        Some(Entry::Editor) => drop(launches.write(Launch::Edit(None))),
        Some(Entry::Lab) => drop(launches.write(Launch::Lab(levels::built_in()[0].clone()))),
        Some(Entry::Armies) => drop(launches.write(Launch::BuildArmy(None))),
        Some(Entry::Squads) => navigator.go(Screen::Squads),
        Some(Entry::Records) => navigator.go(Screen::Records),
        Some(Entry::Rules) => topic::look_up(ui.ctx(), ""),
        Some(Entry::Settings) => preferences.open(),
        Some(Entry::Quit) => closing.asked = true,
        None => {}
    }
    Ok(())
}
