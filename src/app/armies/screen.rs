//! Lays the builder out, and carries out what its buttons ask for.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Key, Layout, Modifiers, Panel, RichText, Ui};

use super::library::Pick;
use super::{Builder, Departure, Question, library, roster, sentence, units};
use crate::app::file_dialog::FileDialog;
use crate::app::launch::{Closing, Launch, fresh_seed};
use crate::app::notices::Notices;
use crate::app::preferences::Folders;
use crate::app::screen::{self, Navigator};
use crate::app::theme::{self, Tone};
use crate::app::topic;
use crate::app::widgets::{self, Control, icon};
use crate::files::armies::{self, SavedArmy};
use crate::files::records::counted;
use crate::files::{Limit, Text};
use crate::horde::muster::Force;
use crate::table::{Dice, Problem};

/// A window narrower than this shows one pane at a time, and its tools by their icons.
const ROOM_FOR_ALL: f32 = 1000.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pane {
    Shelf,
    #[default]
    Force,
    Units,
}

#[derive(SystemParam)]
pub struct BuilderContext<'w> {
    builder: ResMut<'w, Builder>,
    folders: Res<'w, Folders>,
    notices: ResMut<'w, Notices>,
    closing: ResMut<'w, Closing>,
    navigator: Navigator<'w>,
    launches: MessageWriter<'w, Launch>,
}

pub(super) fn show(mut contexts: EguiContexts, mut cx: BuilderContext) -> Result {
    let mut ui: Ui = screen::root(&mut contexts)?;
    cx.dialogs(ui.ctx());
    cx.builder.refresh();
    let is_wide: bool = ui.available_width() >= ROOM_FOR_ALL;
    let bar = |panel: Panel, size: f32| {
        panel
            .frame(theme::panel())
            .resizable(false)
            .exact_size(size)
    };
    bar(Panel::top("army tools"), 54.0).show(&mut ui, |ui| {
        ui.horizontal_centered(|ui| cx.tools(ui, is_wide))
    });
    bar(Panel::bottom("army verdict"), 54.0).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| cx.verdict(ui))
    });
    if is_wide {
        bar(Panel::left("army shelf"), 250.0).show(&mut ui, |ui| cx.pane(ui, Pane::Shelf));
        bar(Panel::right("army units"), 310.0).show(&mut ui, |ui| cx.pane(ui, Pane::Units));
    }
    let room = egui::Frame::new().fill(theme::ROOM).inner_margin(14);
    egui::CentralPanel::default()
        .frame(room)
        .show(&mut ui, |ui| {
            if !is_wide {
                let panes: [(Pane, &str, &str); 3] = [
                    (
                        Pane::Shelf,
                        "Open",
                        "Start from an army, or a ready-made or saved force.",
                    ),
                    (Pane::Force, "Force", "Its squads and their options."),
                    (Pane::Units, "Add a unit", "What this army may field."),
                ];
                widgets::choice(ui, &mut cx.builder.pane, &panes);
            }
            cx.pane(
                ui,
                if is_wide {
                    Pane::Force
                } else {
                    cx.builder.pane
                },
            );
        });
    if !cx.builder.export.is_asking() && widgets::escape(&ui) {
        cx.depart(Departure::Leave);
    }
    if cx.builder.review.of != cx.builder.force {
        ui.ctx().request_repaint();
    }
    Ok(())
}

impl BuilderContext<'_> {
    fn pane(&mut self, ui: &mut Ui, pane: Pane) {
        match pane {
            Pane::Force => roster::show(ui, &mut self.builder),
            Pane::Units => units::show(ui, &mut self.builder),
            Pane::Shelf => match library::show(ui, &self.builder) {
                Some(Pick::Open(force)) => self.depart(Departure::Open(force)),
                Some(Pick::Delete(path)) => self.builder.question = Some(Question::Delete(path)),
                Some(Pick::Read(path)) => self.import(&path),
                None => {}
            },
        }
    }

    fn tools(&mut self, ui: &mut Ui, is_wide: bool) {
        let tool = |label: &str, tip: &str, sign: &'static str| match is_wide {
            true => Control::new(label, tip).icon(sign),
            false => Control::new(label, tip).icon_only(sign),
        };
        if tool(
            "Back",
            "Leave the builder. Escape does the same.",
            icon::ARROW_LEFT,
        )
        .show(ui)
        {
            self.depart(Departure::Leave);
        }
        if !widgets::is_narrow(ui) {
            ui.add_space(8.0);
            widgets::heading(ui, "Armies");
            if self.builder.has_unsaved_work() {
                widgets::chip(ui, "Not saved", Tone::Caution.colour());
            }
        }
        let force: Force = self.builder.force.clone();
        let is_filled: bool = !(force.squads.is_empty() && force.waves.is_empty());
        let filled = |control: Control| control.only_if(is_filled, "The force has no squads.");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            topic::button(ui);
            let save: Control = tool(
                "Save",
                "Keep it among your armies, under its name.",
                icon::FLOPPY_DISK,
            );
            if filled(save.chord(Modifiers::COMMAND, Key::S)).show(ui) {
                self.save();
            }
            if filled(tool(
                "Copy as text",
                "Put a plain list of it on the clipboard.",
                icon::COPY,
            ))
            .show(ui)
            {
                ui.copy_text(force.to_text(&self.builder.list));
                self.notices.done("The list is on the clipboard.");
            }
            if filled(tool("Export", "Write it to an army file.", icon::EXPORT)).show(ui) {
                let text: String = armies::to_ron(&force);
                self.builder
                    .export
                    .ask("Army", &force.name, "ron", move || Ok(text.into_bytes()));
            }
            if tool("Import", "Open an army file.", icon::DOWNLOAD_SIMPLE).show(ui) {
                self.builder.picker = Some(FileDialog::open("Import an army", "Armies", &["ron"]));
            }
            let random: Control = tool(
                "Random",
                "A legal force of this army, up to the limit.",
                icon::DICE_FIVE,
            );
            if random
                .key(Key::R)
                .only_if(
                    !self.builder.list.units.is_empty(),
                    "This army has no units.",
                )
                .show(ui)
            {
                let drawn: Force = Force::random(
                    &self.builder.list,
                    force.limit,
                    &mut Dice::new(fresh_seed()),
                );
                // It keeps any units and profiles that the file defines.
                let drawn: Force = Force {
                    name: drawn.name,
                    blurb: drawn.blurb,
                    squads: drawn.squads,
                    ..force
                };
                self.depart(Departure::Open(drawn.into()));
            }
        });
    }

    fn verdict(&mut self, ui: &mut Ui) {
        let review: &super::Review = &self.builder.review;
        let named = |problem: &Problem| {
            let is_its = |index: &usize| problem.field.starts_with(&format!("squads[{index}]"));
            match (0..review.names.len()).find(is_its) {
                Some(index) => format!("{}: {}.", review.names[index], problem.cause),
                None => sentence(&problem.cause),
            }
        };
        let (faults, is_empty): (Vec<String>, bool) = (
            review.problems.iter().map(named).collect(),
            review.squads.is_empty(),
        );
        let play: Control = Control::new("Play", "Choose a table and a horde for it.")
            .icon(icon::PLAY)
            .key(Key::Enter);
        let play: Control = play
            .refused(faults.first())
            .only_if(!is_empty, "The force has no squads.");
        if play.primary().at_least(140.0, 36.0).show(ui) {
            self.launches.write(Launch::Field(review.of.clone().into()));
        }
        let (text, colour): (String, egui::Color32) = if is_empty {
            ("Add a unit, then give it options.".into(), theme::TEXT)
        } else if faults.is_empty() {
            let spare: String = counted(review.of.limit - review.points, "point");
            (
                format!("{}  Legal, with {spare} to spare.", icon::CHECK_CIRCLE),
                Tone::Good.colour(),
            )
        } else {
            (
                format!("{}  {}", icon::WARNING, faults.join(" ")),
                Tone::Bad.colour(),
            )
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate());
        });
    }

    fn depart(&mut self, departure: Departure) {
        if self.builder.has_unsaved_work() {
            self.builder.question = Some(Question::Discard(departure));
            return;
        }
        match departure {
            Departure::Open(force) => {
                if let Some(problem) = self
                    .builder
                    .open(*force)
                    .err()
                    .and_then(|all| all.into_iter().next())
                {
                    self.notices.error("The army could not be opened", problem);
                }
            }
            Departure::Leave => self.navigator.back(),
            Departure::Quit => self.closing.asked = true,
        }
    }

    fn import(&mut self, path: &Path) {
        match Text::read(path, Limit::SMALL).and_then(|text| armies::open(&text)) {
            Ok(force) => self.depart(Departure::Open(force.into())),
            Err(error) => self.notices.error("The army could not be opened", error),
        }
    }

    /// Into the file that it came from, unless it was renamed. Asks before writing over another army.
    fn save(&mut self) {
        let (force, kept): (&Force, &Force) = (&self.builder.force, &self.builder.kept);
        let shelf = || self.builder.saved.iter().map(|entry| &entry.0);
        let is_its_own =
            |saved: &&SavedArmy| saved.army.as_ref() == Ok(kept) && kept.name == force.name;
        let own: Option<PathBuf> = shelf().find(is_its_own).map(|saved| saved.path.clone());
        let named: PathBuf = self.folders.armies().join(armies::file_name(force));
        if own.is_none() && shelf().any(|saved| saved.path == named) {
            self.builder.question = Some(Question::Replace(named));
        } else {
            self.write(&own.unwrap_or(named));
        }
    }

    fn write(&mut self, path: &Path) {
        if let Err(error) = armies::write(path, &self.builder.force) {
            return self.notices.error("The army could not be saved", error);
        }
        self.notices
            .done(format!("Saved {}.", self.builder.force.name));
        self.builder.kept = self.builder.force.clone();
        self.builder.read_shelf(&self.folders);
    }

    fn dialogs(&mut self, context: &egui::Context) {
        if let Some(force) = self
            .builder
            .arriving
            .take()
            .filter(|force| *force != self.builder.force)
        {
            self.depart(Departure::Open(force.into()));
        }
        self.builder.export.update(context, &mut self.notices);
        if let Some(path) = FileDialog::browse(context, &mut self.builder.picker) {
            self.import(&path);
        }
        self.closing.held = self.builder.has_unsaved_work();
        if self.closing.held && std::mem::take(&mut self.closing.asked) {
            self.depart(Departure::Quit);
        }
        let Some(question) = self.builder.question.take() else {
            return;
        };
        let [title, consequence, verb]: [&str; 3] = match question {
            Question::Discard(_) => [
                "Discard this force?",
                "It has changes that are not saved.",
                "Discard",
            ],
            Question::Replace(_) => [
                "Replace the saved army?",
                "You have an army of this name already.",
                "Replace",
            ],
            Question::Delete(_) => [
                "Delete the saved army?",
                "Its file is removed for good.",
                "Delete it",
            ],
        };
        match (
            widgets::confirm(context, title, consequence, verb),
            question,
        ) {
            (None, question) => self.builder.question = Some(question),
            (Some(false), _) => {}
            (Some(true), Question::Discard(departure)) => {
                (self.builder.force, self.builder.chosen) = (self.builder.kept.clone(), None);
                self.depart(departure);
            }
            (Some(true), Question::Replace(path)) => self.write(&path),
            (Some(true), Question::Delete(path)) => {
                if let Err(error) = armies::delete(&path) {
                    self.notices.error("The army could not be deleted", error);
                }
                self.builder.read_shelf(&self.folders);
            }
        }
    }
}
