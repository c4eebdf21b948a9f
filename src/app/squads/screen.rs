//! Lays the builder out, and carries out what its buttons ask for.

use std::path::Path;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align, Key, Layout, Modifiers, Panel, Ui};

use super::library::Pick;
use super::matchups::{Answer, Matchups};
use super::{Builder, Departure, Question, library, picker, roster};
use crate::app::dogfight::words;
use crate::app::launch::{Closing, Launch, fresh_seed};
use crate::app::notices::Notices;
use crate::app::preferences::{Folders, Preferences};
use crate::app::screen::{self, Navigator};
use crate::app::theme::{self, Tone};
use crate::app::topic;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::{self, Side, Squad};
use crate::files::{Level, levels, squads};
use crate::table::Dice;

/// Where a squad is flown when no level sent for it.
const USUAL_LEVEL: &str = "squadron-match";

#[derive(SystemParam)]
pub struct BuilderContext<'w> {
    builder: ResMut<'w, Builder>,
    folders: Res<'w, Folders>,
    preferences: ResMut<'w, Preferences>,
    notices: ResMut<'w, Notices>,
    closing: ResMut<'w, Closing>,
    navigator: Navigator<'w>,
    launches: MessageWriter<'w, Launch>,
}

pub(super) fn show(mut contexts: EguiContexts, mut cx: BuilderContext) -> Result {
    let mut ui = screen::root(&mut contexts)?;
    cx.dialogs(ui.ctx());
    let bar = |panel: Panel, size: f32| {
        panel
            .frame(theme::panel())
            .resizable(false)
            .exact_size(size)
    };
    bar(Panel::top("squad tools"), 54.0)
        .show(&mut ui, |ui| ui.horizontal_centered(|ui| cx.tools(ui)));
    bar(Panel::bottom("squad verdict"), 54.0).show(&mut ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| cx.verdict(ui))
    });
    match bar(Panel::left("squad shelf"), 250.0)
        .show(&mut ui, |ui| library::show(ui, &cx.builder))
        .inner
    {
        Some(Pick::Depart(departure)) => cx.depart(departure),
        Some(Pick::Delete(path)) => cx.builder.question = Some(Question::Delete(path)),
        Some(Pick::Import(path)) => cx.builder.exchange.read_file(&path, &mut cx.notices),
        None => {}
    }
    bar(Panel::right("squad cards"), 400.0).show(&mut ui, |ui| picker::show(ui, &mut cx.builder));
    let room = egui::Frame::new().fill(theme::ROOM).inner_margin(14);
    egui::CentralPanel::default()
        .frame(room)
        .show(&mut ui, |ui| roster::show(ui, &mut cx.builder));
    if !cx.builder.exchange.is_open() && widgets::escape(&ui) {
        cx.depart(Departure::Leave);
    }
    Ok(())
}

impl BuilderContext<'_> {
    fn tools(&mut self, ui: &mut Ui) {
        if Control::new("Back", "Leave the builder. Escape does the same.")
            .icon(icon::ARROW_LEFT)
            .show(ui)
        {
            self.depart(Departure::Leave);
        }
        ui.add_space(8.0);
        widgets::heading(ui, "Squads");
        if self.builder.has_unsaved_work() {
            widgets::chip(ui, "Not saved", Tone::Caution.colour());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            topic::button(ui);
            let filled = |control: Control, builder: &Builder| {
                control.only_if(!builder.squad.ships.is_empty(), "The squad has no ships.")
            };
            let save = Control::new("Save", "Keep it among your squads, under its name.")
                .icon(icon::FLOPPY_DISK);
            if filled(save.chord(Modifiers::COMMAND, Key::S), &self.builder).show(ui) {
                self.save();
            }
            let export = Control::new("Export", "Copy the squad as XWS, or write it to a file.")
                .icon(icon::EXPORT);
            if filled(export, &self.builder).show(ui) {
                self.builder.exchange.offer_export();
            }
            if Control::new("Import", "Paste an XWS list, or open one.")
                .icon(icon::DOWNLOAD_SIMPLE)
                .show(ui)
            {
                self.builder.exchange.offer_import();
            }
            let random = Control::new("Random", "A legal squad of this faction, up to the limit.")
                .icon(icon::DICE_FIVE)
                .key(Key::R);
            if random.show(ui) {
                let squad = Squad::random(
                    self.builder.squad.faction,
                    self.builder.limit,
                    &mut Dice::new(fresh_seed()),
                );
                self.depart(Departure::Open(squad));
            }
        });
    }

    fn level(&self) -> Option<Arc<dogfight::Level>> {
        let errand = self.builder.errand.clone();
        errand.map(|(level, _)| level).or_else(|| {
            levels::built_in().iter().find_map(|level| match level {
                Level::Dogfight(level) if level.id == USUAL_LEVEL => Some(level.clone()),
                _ => None,
            })
        })
    }

    fn verdict(&mut self, ui: &mut Ui) {
        let (Some(level), squad) = (self.level(), self.builder.squad.clone()) else {
            return;
        };
        let problems = |limit, are_errors: bool| {
            let all = squad
                .problems(limit, "")
                .into_iter()
                .filter(|problem| problem.is_error() == are_errors);
            Vec::from_iter(all.map(|problem| words::capitalised(problem.cause) + "."))
        };
        let label = if self.builder.errand.is_some() {
            "Use this squad"
        } else {
            "Fly this squad"
        };
        let refusal = problems(level.file().points, true).into_iter().next();
        let fly = Control::new(label, format!("Take it to {}.", level.file().name))
            .icon(icon::PLAY)
            .key(Key::Enter);
        if fly
            .primary()
            .refused(refusal.clone())
            .at_least(180.0, 36.0)
            .show(ui)
        {
            self.fly(level.clone(), None);
        }
        let find = Control::new(
            "Find me a match",
            "Play it against every ready-made squad, for a fair opponent and its best and worst match-ups.",
        );
        if find
            .icon(icon::SCALES)
            .refused(refusal)
            .at_least(0.0, 36.0)
            .show(ui)
        {
            self.builder.matchups = Some(Matchups::new(level, squad.clone()));
        }
        let (faults, errata) = (
            problems(self.builder.limit, true),
            problems(self.builder.limit, false),
        );
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if squad.ships.is_empty() {
                ui.label("Add a pilot, then click a slot to give it an upgrade.");
            } else if faults.is_empty() && !errata.is_empty() {
                let text = format!(
                    "{}  It flies, as it was before the errata. {}",
                    icon::INFO,
                    errata.join(" ")
                );
                ui.add(
                    egui::Label::new(egui::RichText::new(text).color(Tone::Caution.colour()))
                        .truncate(),
                );
            } else if faults.is_empty() {
                let spare = words::counted(
                    (self.builder.limit - squad.points()) as usize,
                    "point",
                    "points",
                );
                ui.colored_label(
                    Tone::Good.colour(),
                    format!("{}  Legal, with {spare} to spare.", icon::CHECK_CIRCLE),
                );
            } else {
                let text = egui::RichText::new(format!("{}  {}", icon::WARNING, faults.join(" ")))
                    .color(Tone::Bad.colour());
                ui.add(egui::Label::new(text).truncate());
            }
        });
    }

    /// Seats the squad, and any opponent across from it, and opens the level's page.
    fn fly(&mut self, level: Arc<dogfight::Level>, opponent: Option<&Squad>) {
        let (squad, errand) = (
            &self.builder.squad,
            self.builder.errand.as_ref().map(|(_, side)| *side),
        );
        let side = errand
            .or(level.factions().seat_of(squad.faction, Side::South))
            .unwrap_or(Side::South);
        let choices = self.preferences.dogfight_mut(&level);
        if errand.is_none() || opponent.is_some() {
            choices.side = Some(side);
        }
        for (side, squad) in [(side, squad)]
            .into_iter()
            .chain(opponent.map(|squad| (side.other(), squad)))
        {
            choices.drawn[side] = None;
            choices.squads[side] = Some(squad.clone()).filter(|squad| squad != level.squad(side));
        }
        self.builder.kept = squad.clone();
        self.launches.write(Launch::Choose(Level::Dogfight(level)));
    }

    fn depart(&mut self, departure: Departure) {
        if self.builder.has_unsaved_work() {
            self.builder.question = Some(Question::Discard(departure));
            return;
        }
        match departure {
            Departure::Open(squad) => self.builder.open(squad),
            Departure::Adopt(squad) => {
                self.builder.open(squad);
                self.builder.kept.ships.clear();
            }
            Departure::Leave => match self.builder.errand.clone() {
                Some((level, _)) => {
                    self.launches.write(Launch::Choose(Level::Dogfight(level)));
                }
                None => self.navigator.back(),
            },
            Departure::Quit => self.closing.asked = true,
        }
    }

    /// Asks first if that would write over another squad.
    fn save(&mut self) {
        let path = squads::path_for(&self.folders, &self.builder.squad);
        let is_another = |saved: &squads::SavedSquad| {
            saved.path == path && saved.squad.as_ref() != Some(&self.builder.kept)
        };
        if self.builder.saved.iter().any(is_another) {
            self.builder.question = Some(Question::Replace(path));
        } else {
            self.write(&path);
        }
    }

    fn write(&mut self, path: &Path) {
        if let Err(error) = squads::write(path, &self.builder.squad) {
            return self.notices.error("The squad could not be saved", error);
        }
        self.notices
            .done(format!("Saved {}.", self.builder.squad.name));
        self.builder.saved = squads::list(&self.folders);
        // The file lists a ship's upgrades by slot, so what it gives back may be in another order.
        let written = self
            .builder
            .saved
            .iter()
            .find(|saved| saved.path == path)
            .and_then(|saved| saved.squad.clone());
        let squad = written.unwrap_or(self.builder.squad.clone());
        self.builder.open(squad);
    }

    fn dialogs(&mut self, context: &egui::Context) {
        if let Some(answer) = self
            .builder
            .matchups
            .as_mut()
            .and_then(|matchups| matchups.show(context))
        {
            self.builder.matchups = None;
            if let (Answer::Fly(opponent), Some(level)) = (answer, self.level()) {
                self.fly(level, Some(opponent));
            }
        }
        let builder = &mut *self.builder;
        if let Some(squad) = builder
            .exchange
            .show(context, &builder.squad, &mut self.notices)
        {
            self.depart(Departure::Adopt(squad));
        }
        self.closing.held = self.builder.has_unsaved_work();
        if self.closing.held && std::mem::take(&mut self.closing.asked) {
            self.depart(Departure::Quit);
        }
        let Some(question) = self.builder.question.take() else {
            return;
        };
        let answer = match question {
            Question::Discard(_) => widgets::confirm(
                context,
                "Discard this squad?",
                "It has changes that are not saved.",
                "Discard",
            ),
            Question::Replace(_) => widgets::confirm(
                context,
                "Replace the saved squad?",
                "You have a squad of this name already.",
                "Replace",
            ),
            Question::Delete(_) => widgets::confirm(
                context,
                "Delete the saved squad?",
                "Its file is removed for good.",
                "Delete it",
            ),
        };
        match (answer, question) {
            (None, question) => self.builder.question = Some(question),
            (Some(false), _) => {}
            (Some(true), Question::Discard(departure)) => {
                self.builder.kept = self.builder.squad.clone();
                self.depart(departure);
            }
            (Some(true), Question::Replace(path)) => self.write(&path),
            (Some(true), Question::Delete(path)) => {
                squads::delete(&path).unwrap_or_else(|error| {
                    self.notices.error("The squad could not be deleted", error)
                });
                self.builder.saved = squads::list(&self.folders);
            }
        }
    }
}
