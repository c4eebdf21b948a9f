//! The main menu's buttons: what a newcomer wants comes first, and the tools last.

use bevy_egui::egui::{self, Key, RichText, Ui};

use crate::app::widgets::{self, Control, icon};
use crate::app::{IS_IN_A_BROWSER, board, theme};
use crate::files::saves::shelf::SavedGame;
use crate::files::{Level, levels};

/// What all but the emblem takes.
const HEIGHT: f32 = 590.0;

#[derive(Clone, Copy)]
pub enum Entry {
    Continue,
    /// A built-in level, to start at once.
    Play(&'static Level),
    /// The same, with the seed of the day.
    Daily(&'static Level),
    Missions,
    Campaigns,
    Horde,
    Dogfight,
    Editor,
    Lab,
    Armies,
    Squads,
    Records,
    Rules,
    Settings,
    Quit,
}

type Button = (Entry, Control);

pub fn show(ui: &mut Ui, latest: Option<&SavedGame>) -> Option<Entry> {
    let emblem: f32 = (ui.available_height() - HEIGHT).clamp(40.0, 150.0);
    let mut chosen: Option<Entry> = None;
    let mut row = |ui: &mut Ui, height: f32, buttons: Vec<Button>| {
        let gap: f32 = ui.spacing().item_spacing.x;
        let width: f32 = (ui.available_width() + gap) / buttons.len() as f32 - gap;
        ui.horizontal(|ui| {
            for (entry, control) in buttons {
                if control
                    .at_least(width.floor(), height)
                    .tip_beside()
                    .show(ui)
                {
                    chosen = Some(entry);
                }
            }
        });
    };
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            title(ui, emblem);
            row(ui, 40.0, vec![resume(latest)]);
            widgets::section(ui, "Learn to play, in five minutes");
            row(ui, 36.0, lessons());
            widgets::section(ui, "The founding missions");
            let [founding, dailies]: [Vec<Button>; 2] = founding();
            row(ui, 36.0, founding);
            widgets::section(ui, "With a goal and a story");
            row(ui, 36.0, stories());
            widgets::section(ui, "Your own table, forces and options");
            row(ui, 30.0, custom());
            ui.add_space(10.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            let quiet = |(entry, control): &Button| (*entry, control.clone().quiet());
            for buttons in [&dailies[..]].into_iter().chain(tools().chunks(3)) {
                row(ui, 26.0, Vec::from_iter(buttons.iter().map(quiet)));
            }
            ui.add_space(4.0);
            let version: &str = env!("CARGO_PKG_VERSION");
            ui.vertical_centered(|ui| {
                widgets::note(ui, format!("Version {version}. An unofficial fan tool."))
            });
        });
    chosen
}

fn title(ui: &mut Ui, emblem: f32) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add(board::portrait(ui.ctx(), "menu/emblem", emblem));
        ui.label(RichText::new("Empty Chair").font(theme::bold(theme::TITLE)));
        ui.label(RichText::new("The other side of the table, played for you").color(theme::MUTED));
    });
    ui.add_space(10.0);
}

fn resume(latest: Option<&SavedGame>) -> Button {
    let resumable = latest.and_then(|game| game.summary.as_ref());
    let standing: Option<String> = resumable.map(|summary| match summary.round {
        _ if let Some(standing) = &summary.campaign => format!("{}, {standing}", summary.level),
        0 => format!("{}, set-up", summary.level),
        round => format!("{}, round {round}", summary.level),
    });
    let resume: Control = Control::new("Continue", "Your last game, from where you left it.")
        .detail(standing)
        .icon(icon::PLAY)
        .key(Key::Enter)
        .primary();
    (
        Entry::Continue,
        resume.only_if(latest.is_some(), "No game is under way."),
    )
}

fn lessons() -> Vec<Button> {
    let button = |level: &'static Level| {
        let label: &str = match level {
            Level::Horde(_) => "Horde lesson",
            Level::Dogfight(_) => "Dogfight lesson",
        };
        let control: Control = Control::new(label, format!("{}. {}", level.name(), level.blurb()));
        (Entry::Play(level), control.icon(icon::GRADUATION_CAP))
    };
    let lessons = levels::built_in().iter().filter(|it| it.kind() == "lesson");
    Vec::from_iter(lessons.map(button))
}

/// With a fresh seed, and with the seed of the day.
fn founding() -> [Vec<Button>; 2] {
    let mut rows: [Vec<Button>; 2] = Default::default();
    for (id, key, daily, tip) in [
        (
            "last-stand",
            Key::L,
            "Today's stand",
            "Horde Survival's mission, to the letter: hold a ruin with 22 Marines for as long as you can.",
        ),
        (
            "training-sim",
            Key::T,
            "Today's sim",
            "The dogfight's mission, to the letter: one X-wing against two TIE fighters.",
        ),
    ] {
        let Some(level) = levels::built_in().iter().find(|it| it.id() == id) else {
            continue;
        };
        let name: &str = level.name();
        let today: String =
            format!("{name}, with the seed of the day: the same for everyone on this date.");
        rows[0].push((
            Entry::Play(level),
            Control::new(name, tip).icon(icon::PLAY).key(key),
        ));
        rows[1].push((
            Entry::Daily(level),
            Control::new(daily, today).icon(icon::CALENDAR_STAR),
        ));
    }
    rows
}

fn button(entry: Entry, sign: &'static str, label: &str, tip: &str, key: Option<Key>) -> Button {
    let control: Control = Control::new(label, tip).icon(sign);
    (entry, key.into_iter().fold(control, Control::key))
}

fn stories() -> Vec<Button> {
    vec![
        button(
            Entry::Missions,
            icon::FLAG_BANNER,
            "Missions",
            "Single battles with objectives, for both games.",
            Some(Key::M),
        ),
        button(
            Entry::Campaigns,
            icon::PATH,
            "Campaigns",
            "Take named squads or pilots through a chain of battles.",
            Some(Key::C),
        ),
    ]
}

fn custom() -> Vec<Button> {
    vec![
        button(
            Entry::Horde,
            icon::SKULL,
            "Horde Survival",
            "Hold out against waves of Tyranids, Orks or Necrons. Choose a table and a force.",
            Some(Key::H),
        ),
        button(
            Entry::Dogfight,
            icon::ROCKET,
            "Dogfight",
            "Fly against a pilot whose move you cannot know. Choose a table and the squads.",
            Some(Key::D),
        ),
    ]
}

fn tools() -> Vec<Button> {
    let tools = [
        (
            Entry::Editor,
            icon::PENCIL_RULER,
            "Editor",
            "Build a layout or a mission, and see what it hides.",
            Some(Key::E),
        ),
        (
            Entry::Armies,
            icon::SHIELD,
            "Armies",
            "Build a force for Horde Survival.",
            None,
        ),
        (
            Entry::Squads,
            icon::CARDS,
            "Squads",
            "Build and import dogfight squads.",
            None,
        ),
        (
            Entry::Lab,
            icon::FLASK,
            "Lab",
            "Run a level a thousand times, and compare it with another.",
            None,
        ),
        (
            Entry::Records,
            icon::TROPHY,
            "Records",
            "Your best scores, replays and saved games.",
            None,
        ),
        (
            Entry::Rules,
            icon::BOOK_OPEN_TEXT,
            "Rules",
            "Search the rules of both games.",
            Some(Key::F1),
        ),
        (
            Entry::Settings,
            icon::GEAR,
            "Settings",
            "Interface scale, colours, motion and sound.",
            Some(Key::F2),
        ),
        (
            Entry::Quit,
            icon::SIGN_OUT,
            "Quit",
            "Close Empty Chair.",
            None,
        ),
    ];
    let here = tools
        .into_iter()
        .filter(|it| !(IS_IN_A_BROWSER && matches!(it.0, Entry::Quit)));
    Vec::from_iter(here.map(|(entry, sign, label, tip, key)| button(entry, sign, label, tip, key)))
}
