//! The pages on which a level's mission is edited: who fights, and for what.

mod force;
mod forms;
mod known;
mod profiles;
mod squads;
mod waves;
mod weapons;

use bevy_egui::egui::{self, Ui};

pub use forms::Form;
pub use known::known_profiles;
use known::{known_weapons, same_id};

use super::design::LevelDesign;
use super::{Editor, fields, lineup};
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::files::drafting::{self, Stock};
use crate::files::{LevelFile, safe_file_name};
use crate::horde::army::{Rule, RuleSet};

/// Each remembers what is chosen on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Objectives,
    Story,
    Places,
    Units,
    Events,
    BetweenRounds,
    Tips,
    Force,
    Waves { worth: usize, row: usize },
    Profiles(usize),
    Weapons(usize),
}

/// A page, its name and its tooltip.
type Entry = (Page, &'static str, &'static str);

const OF_MISSION: [Entry; 7] = [
    (Page::Objectives, "Objectives", "What wins, and by when."),
    (Page::Story, "Story", "The briefing and the endings."),
    (Page::Places, "Places", "Zones and markers."),
    (Page::Units, "Units", "Allies, enemies and fixed things."),
    (Page::Events, "Events", "What happens, and when."),
    (
        Page::BetweenRounds,
        "Between rounds",
        "Waves, warnings of them, and what supply buys.",
    ),
    (Page::Tips, "Lesson", "Tips that teach the game."),
];
const OF_HORDE: [Entry; 4] = [
    (Page::Force, "Force", "Who defends."),
    (
        Page::Waves { worth: 0, row: 0 },
        "Wave table",
        "What comes each round.",
    ),
    (Page::Profiles(0), "Profiles", "Models of this level's own."),
    (Page::Weapons(0), "Weapons", "Weapons of this level's own."),
];
const OF_DOGFIGHT: [Entry; 1] = [(Page::Force, "Squads", "The ships of both sides.")];

pub fn contents(ui: &mut Ui, editor: &mut Editor) {
    let design: &LevelDesign = &editor.document.design;
    let own: &[Entry] = if design.is_horde() {
        &OF_HORDE
    } else {
        &OF_DOGFIGHT
    };
    let has_mission: bool = design.mission.mission().is_some();
    let of_mission: &[Entry] = if has_mission {
        &OF_MISSION
    } else {
        &OF_MISSION[..1]
    };
    let kind = |page: Option<Page>| page.as_ref().map(std::mem::discriminant);
    ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
    let width: f32 = fields::share_of_row(ui, 2);
    for (title, pages) in [("The mission", of_mission), ("Who fights", own)] {
        widgets::section(ui, title);
        for row in pages.chunks(2) {
            ui.horizontal(|ui| {
                fields::tighten(ui);
                for &(page, name, tip) in row {
                    let is_open: bool = kind(editor.page) == kind(Some(page));
                    let button = Control::new(name, tip).selected(is_open);
                    if button.at_least(width, 30.0).show(ui) && !is_open {
                        editor.page = Some(page);
                    }
                }
            });
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let before: LevelFile = editor.document.design.file();
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(20, 12));
    let id = format!("{:?}", editor.page.as_ref().map(std::mem::discriminant));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        fields::scrolling(ui, &id, |ui| page(ui, editor, &before));
    });
    let after: &mut LevelFile = &mut editor.document.design.mission;
    drafting::follow_names(&before, after);
    if let (LevelFile::Horde(before), LevelFile::Horde(after)) = (&before, after) {
        lineup::follow_force(&before.force, after);
    }
}

fn page(ui: &mut Ui, editor: &mut Editor, whole: &LevelFile) {
    match (&mut editor.document.design.mission, &mut editor.page) {
        (LevelFile::Dogfight(file), Some(Page::Force)) => squads::show(ui, file),
        (LevelFile::Horde(file), Some(Page::Force)) => force::show(ui, file),
        (LevelFile::Horde(file), Some(Page::Waves { worth, row })) => {
            waves::show(ui, file, worth, row)
        }
        (LevelFile::Horde(file), Some(Page::Profiles(chosen))) => profiles::show(ui, file, chosen),
        (LevelFile::Horde(file), Some(Page::Weapons(chosen))) => weapons::show(ui, file, chosen),
        _ => mission_page(ui, editor, &Stock::of(whole)),
    }
}

fn mission_page(ui: &mut Ui, editor: &mut Editor, stock: &Stock) {
    let design: &mut LevelDesign = &mut editor.document.design;
    let problems = editor.findings.answer().map_or(&[][..], |it| &it.problems);
    let Some(mut form) = Form::new(design, stock, problems) else {
        editor.page = Some(Page::Objectives);
        return without_mission(ui, &mut design.mission, stock);
    };
    form.sought = editor.sought.take();
    let mut is_removed: bool = false;
    match editor.page {
        Some(Page::Story) => form.story(ui),
        Some(Page::Places) => form.places(ui),
        Some(Page::Units) => form.units(ui),
        Some(Page::Events) => form.events(ui),
        Some(Page::BetweenRounds) => form.between_rounds(ui),
        Some(Page::Tips) => form.tips(ui),
        _ => is_removed = form.objectives(ui),
    }
    if let Some(prop) = form.shown {
        editor.show_on_board(prop);
    } else if is_removed {
        *design.mission.mission_mut() = None;
    }
}

fn without_mission(ui: &mut Ui, file: &mut LevelFile, stock: &Stock) {
    if let Some(idea) = forms::starters(ui) {
        *file.mission_mut() = Some(idea.start(stock));
    }
    ui.add_space(10.0);
    widgets::heading(ui, "Or play without one");
    match file {
        LevelFile::Horde(file) => _ = ui.horizontal(|ui| force::objective(ui, &mut file.objective)),
        LevelFile::Dogfight(_) => _ = widgets::note(ui, "The last side with a ship left wins."),
    }
}

/// An id made from a name, which none of `taken` has.
fn free_id<'a>(name: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let stem = safe_file_name(name);
    let mut ids =
        std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    let is_free = |id: &String| id != "with" && !taken.clone().any(|other| same_id(id, other));
    ids.find(is_free).unwrap_or_default()
}

/// A row of a level's own entries to choose among.
fn chooser<'a>(ui: &mut Ui, names: impl Iterator<Item = &'a String>, chosen: &mut usize) {
    for (index, name) in names.enumerate() {
        if Control::new(name, "Edit it.")
            .selected(index == *chosen)
            .show(ui)
        {
            *chosen = index;
        }
    }
}

/// Things that are each a button that takes it off, then a list to add from. Returns the change.
fn bag<T: Copy>(
    ui: &mut Ui,
    adding: &str,
    held: &[(T, String, String)],
    others: impl IntoIterator<Item = (T, String, String)>,
) -> Option<(T, bool)> {
    ui.horizontal_wrapped(|ui| {
        let mut change = None;
        for (thing, name, tip) in held {
            if Control::new(name, format!("{tip}\nClick to take it off."))
                .icon(widgets::icon::X)
                .show(ui)
            {
                change = Some((*thing, false));
            }
        }
        let added = fields::pick_explained(ui, adding, adding, 170.0, others);
        change.or(added.map(|thing| (thing, true)))
    })
    .inner
}

fn rules(ui: &mut Ui, rules: &mut RuleSet, offered: &[Rule]) {
    widgets::section(ui, "Special rules");
    let entry = |rule: Rule| (rule, rule.name().into(), rule.explanation().into());
    let held: Vec<_> = rules.iter().map(entry).collect();
    let mut others: Vec<Rule> = offered
        .iter()
        .copied()
        .filter(|rule| !rules.has(*rule))
        .collect();
    others.sort_by_key(|rule| rule.name());
    match bag(ui, "Add a rule", &held, others.into_iter().map(entry)) {
        Some((rule, true)) => rules.add(rule),
        Some((rule, false)) => rules.remove(rule),
        None => {}
    }
}
