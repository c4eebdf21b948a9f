//! The main menu. A game plays itself behind it.

mod backdrop;
mod card;
mod new_game;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Panel, RichText, Ui};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::board::{self, Viewport};
use super::launch::{Closing, Launch};
use super::notices::Notices;
use super::preferences::{Folders, Preferences};
use super::screen::{self, Navigator, Panels, Screen};
use super::widgets::{self, Control, icon};
use super::{IS_IN_A_BROWSER, play, theme, topic};
use crate::coach::daily;
use crate::files::saves::shelf::{self, SavedGame};
use crate::files::squads::{self, SavedSquad};
use crate::files::{Level, levels};
use new_game::NewGame;

const WIDTH: f32 = 330.0;
const MARGIN: i8 = 30;
/// The width of its button, which shares the last row.
const QUIT: f32 = 42.0;

#[derive(Resource, Default)]
struct Menu {
    latest: Option<SavedGame>,
    new_game: Option<NewGame>,
    /// The page to show when the menu is next entered.
    asked_for: Option<NewGame>,
    squads: Vec<SavedSquad>,
}

#[derive(Clone, Copy)]
enum Entry {
    Continue,
    Horde,
    Dogfight,
    /// A built-in level by its id, to start at once.
    Mission(&'static str),
    /// The same, with the seed of the day.
    Daily(&'static str),
    Editor,
    Lab,
    Armies,
    Squads,
    Records,
    Rules,
    Settings,
    Quit,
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
            &menu.squads,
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
    let chosen = panel.exact_size(width).show(&mut ui, |ui| {
        title(ui);
        entries(ui, menu.latest.as_ref())
    });
    viewport.set_rect(ui.available_rect_before_wrap());
    match chosen.inner {
        Some(Entry::Continue) => {
            let path = menu.latest.as_ref().map(|game| game.path.as_path());
            launches.write_batch(path.and_then(|path| play::resume(&folders, path, &mut notices)));
        }
        Some(Entry::Horde) => menu.new_game = Some(NewGame::horde(&preferences)),
        Some(Entry::Dogfight) => menu.new_game = Some(NewGame::dogfight(&preferences)),

        Some(entry @ (Entry::Mission(id) | Entry::Daily(id))) => {
            let seed: Option<u64> =
                matches!(entry, Entry::Daily(_)).then(|| daily::seed_of(daily::today()));
            let level = levels::built_in().iter().find(|level| level.id() == id);
            launches.write_batch(level.map(|level| match level {
                Level::Horde(level) => Launch::Mission(level.clone(), seed),
                Level::Dogfight(_) => Launch::Play {
                    level: level.clone(),
                    seed,
                    watch: false,
                    start_round: 1,
                },
            }));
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

fn title(ui: &mut Ui) {
    ui.vertical_centered(|ui| {
        let emblem = (ui.available_height() - 580.0).clamp(48.0, 150.0);
        ui.add(board::portrait(ui.ctx(), "menu/emblem", emblem));
        ui.label(RichText::new("Empty Chair").font(theme::bold(theme::TITLE)));
        ui.label(RichText::new("The other side of the table, played for you").color(theme::MUTED));
    });
    ui.add_space(18.0);
}

fn entries(ui: &mut Ui, latest: Option<&SavedGame>) -> Option<Entry> {
    let resumable = latest.and_then(|game| game.summary.as_ref());
    let standing = resumable.map(|summary| match summary.round {
        0 => format!("{}, set-up", summary.level),
        round => format!("{}, round {round}", summary.level),
    });
    let resume = Control::new("Continue", "Your last game, from where you left it.")
        .detail(standing)
        .icon(icon::PLAY)
        .key(Key::Enter)
        .primary();
    let large = [
        (
            Entry::Continue,
            resume.only_if(latest.is_some(), "No game is under way."),
        ),
        (
            Entry::Horde,
            Control::new(
                "Horde Survival",
                "Hold out against waves of Tyranids, Orks or Necrons. Choose a table and a force.",
            )
            .icon(icon::SKULL)
            .key(Key::H),
        ),
        (
            Entry::Dogfight,
            Control::new(
                "Dogfight",
                "Fly against a pilot whose move you cannot know. Choose a table and the squads.",
            )
            .icon(icon::ROCKET)
            .key(Key::D),
        ),
        (
            Entry::Editor,
            Control::new(
                "Editor",
                "Build a layout, see what it hides, and run it a thousand times.",
            )
            .icon(icon::PENCIL_RULER)
            .key(Key::E),
        ),
    ];
    let missions = [
        (
            Entry::Mission("last-stand"),
            Control::new(
                "Last Stand",
                "Start Horde Survival's mission now: hold a ruin with 22 Marines for as long as you can.",
            )
            .key(Key::L),
        ),
        (
            Entry::Mission("training-sim"),
            Control::new(
                "Training Sim",
                "Start the dogfight's mission now: one X-wing against two TIE fighters.",
            )
            .key(Key::T),
        ),
    ];
    let dailies: [(Entry, Control); 2] = [
        (
            Entry::Daily("last-stand"),
            Control::new(
                "Today's stand",
                "Last Stand, with the seed of the day: the same for everyone on this date.",
            ),
        ),
        (
            Entry::Daily("training-sim"),
            Control::new(
                "Today's sim",
                "Training Sim, with the seed of the day: the same for everyone on this date.",
            ),
        ),
    ];
    let small = [
        (
            Entry::Armies,
            Control::new("Armies", "Build a force for Horde Survival.").icon(icon::SHIELD),
        ),
        (
            Entry::Squads,
            Control::new("Squads", "Build and import dogfight squads.").icon(icon::CARDS),
        ),
        (
            Entry::Lab,
            Control::new(
                "Lab",
                "Run a level a thousand times, and compare it with another.",
            )
            .icon(icon::FLASK),
        ),
        (
            Entry::Records,
            Control::new("Records", "Your best scores, replays and saved games.")
                .icon(icon::TROPHY),
        ),
        (
            Entry::Rules,
            Control::new("Rules", "Search the rules of both games.")
                .icon(icon::BOOK_OPEN_TEXT)
                .key(Key::F1),
        ),
        (
            Entry::Settings,
            Control::new("Settings", "Interface scale, colours, motion and sound.")
                .icon(icon::GEAR)
                .key(Key::F2),
        ),
        (
            Entry::Quit,
            Control::new("Quit", "Close Empty Chair.").icon_only(icon::SIGN_OUT),
        ),
    ];
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, (entry, control): (Entry, Control), width: f32, height: f32| {
        if control.at_least(width, height).tip_beside().show(ui) {
            chosen = Some(entry);
        }
    };
    large
        .into_iter()
        .for_each(|entry| offer(ui, entry, width, 42.0));
    let half = (width - gap) / 2.0 - 0.5;
    widgets::section(ui, "Straight to a mission");
    for (row, sign) in [(missions, icon::PLAY), (dailies, icon::CALENDAR_STAR)] {
        ui.horizontal(|ui| {
            for (entry, control) in row {
                offer(ui, (entry, control.icon(sign)), half, 32.0);
            }
        });
    }

    ui.add_space(10.0);
    ui.horizontal_wrapped(|ui| {
        small
            .into_iter()
            .filter(|(entry, _)| !(IS_IN_A_BROWSER && matches!(entry, Entry::Quit)))
            .for_each(|entry| {
                let width: f32 = match entry.0 {
                    Entry::Quit => QUIT,
                    Entry::Rules | Entry::Settings if !IS_IN_A_BROWSER => half - (QUIT + gap) / 2.0,
                    _ => half,
                };
                offer(ui, entry, width, 32.0)
            });
    });
    ui.with_layout(egui::Layout::bottom_up(egui::Align::Center), |ui| {
        widgets::note(
            ui,
            format!(
                "Version {}. An unofficial fan tool.",
                env!("CARGO_PKG_VERSION")
            ),
        );
    });
    chosen
}
