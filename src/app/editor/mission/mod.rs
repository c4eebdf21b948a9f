//! The pages on which a level's mission is edited: who fights, and for what.

mod force;
mod profiles;
mod squads;
mod waves;
mod weapons;

use bevy_egui::egui::{self, Ui};

use super::Editor;
use super::panels::{self, fields};
use crate::app::theme;
use crate::app::widgets::{self, Control};
use crate::files::{LevelFile, safe_file_name};
use crate::horde;
use crate::horde::catalogue::{Catalogue, Profile, Rule, RuleSet};
use crate::table::plain_id;

/// Each remembers what is chosen on it.
#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Force,
    Waves { worth: usize, row: usize },
    Profiles(usize),
    Weapons(usize),
}

pub fn contents(ui: &mut Ui, editor: &mut Editor) {
    let pages: &[_] = match editor.document.work.is_horde() {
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
    let frame = theme::panel().inner_margin(egui::Margin::symmetric(20, 12));
    egui::CentralPanel::default().frame(frame).show(ui, |ui| {
        panels::scrolling(ui, "mission", |ui| {
            match (&mut editor.document.work.mission, page) {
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
}

/// A level's own entries, then the built-in ones that they do not replace. It does not wait for
/// them to be sound, as the catalogue would.
fn known<T: Clone>(own: &[T], built_in: &[T], id: fn(&T) -> &String) -> Vec<T> {
    let is_replaced = |entry: &T| own.iter().any(|mine| same_id(id(mine), id(entry)));
    own.iter()
        .chain(built_in.iter().filter(|entry| !is_replaced(entry)))
        .cloned()
        .collect()
}

pub fn known_profiles(file: &horde::LevelFile) -> Vec<Profile> {
    known(
        &file.profiles,
        Catalogue::built_in().profiles(),
        |profile| &profile.id,
    )
}

fn same_id(first: &str, second: &str) -> bool {
    first == second || plain_id(first) == plain_id(second)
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
    others: impl IntoIterator<Item = (T, String)>,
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
        change.or(fields::pick(ui, adding, adding, 170.0, others).map(|thing| (thing, true)))
    })
    .inner
}

fn rules(ui: &mut Ui, rules: &mut RuleSet) {
    widgets::section(ui, "Special rules");
    let held: Vec<_> = rules
        .iter()
        .map(|rule| (rule, rule.name().into(), rule.explanation().into()))
        .collect();
    let mut others: Vec<Rule> = Rule::ALL
        .iter()
        .copied()
        .filter(|rule| !rules.has(*rule))
        .collect();
    others.sort_by_key(|rule| rule.name());
    match bag(
        ui,
        "Add a rule",
        &held,
        others.into_iter().map(|rule| (rule, rule.name().into())),
    ) {
        Some((rule, true)) => rules.add(rule),
        Some((rule, false)) => rules.remove(rule),
        None => {}
    }
}
