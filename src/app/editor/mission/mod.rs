//! The pages on which a level's mission is edited: who fights, and for what.

mod force;
mod known;
mod profiles;
mod squads;
mod waves;
mod weapons;

use bevy_egui::egui::{self, Ui};

pub use known::known_profiles;
use known::{known_weapons, same_id};

use super::{Editor, fields, lineup};
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::files::{LevelFile, safe_file_name};
use crate::horde::army::{Rule, RuleSet};

/// Each remembers what is chosen on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Force,
    Waves { worth: usize, row: usize },
    Profiles(usize),
    Weapons(usize),
}

pub fn contents(ui: &mut Ui, editor: &mut Editor) {
    let pages: &[_] = match editor.document.design.is_horde() {
        true => &[
            (
                Page::Force,
                "Objective and force",
                "How it is scored, and who defends.",
            ),
            (
                Page::Waves { worth: 0, row: 0 },
                "Wave table",
                "What comes each round.",
            ),
            (Page::Profiles(0), "Profiles", "Models of this level's own."),
            (Page::Weapons(0), "Weapons", "Weapons of this level's own."),
        ],
        false => &[(Page::Force, "Squads", "The ships of both sides.")],
    };
    for &(page, name, tip) in pages {
        let is_open = editor.page.map(|open| std::mem::discriminant(&open))
            == Some(std::mem::discriminant(&page));
        if Control::new(name, tip)
            .selected(is_open)
            .at_least(ui.available_width(), 32.0)
            .show(ui)
            && !is_open
        {
            editor.page = Some(page);
        }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let Some(page) = &mut editor.page else { return };
    let force = editor
        .document
        .design
        .horde()
        .map(|file| file.force.clone());
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(20, 12));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        fields::scrolling(ui, "mission", |ui| {
            match (&mut editor.document.design.mission, page) {
                (LevelFile::Dogfight(file), _) => squads::show(ui, file),
                (LevelFile::Horde(file), Page::Force) => force::show(ui, file),
                (LevelFile::Horde(file), Page::Waves { worth, row }) => {
                    waves::show(ui, file, worth, row)
                }
                (LevelFile::Horde(file), Page::Profiles(chosen)) => {
                    profiles::show(ui, file, chosen)
                }
                (LevelFile::Horde(file), Page::Weapons(chosen)) => weapons::show(ui, file, chosen),
            }
        });
    });
    if let (LevelFile::Horde(file), Some(before)) = (&mut editor.document.design.mission, force) {
        lineup::follow_force(&before, file);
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
