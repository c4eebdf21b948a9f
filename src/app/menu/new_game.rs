//! The page for choosing a level and its options.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align, Key, Layout, Panel, Ui};

use super::card::Card;
use crate::app::armies::sides::Sides;
use crate::app::file_dialog::FileDialog;
use crate::app::launch::{Launch, fresh_seed};
use crate::app::memo::Memo;
use crate::app::notices::Notices;
use crate::app::sharing::{self, Shared};
use crate::app::widgets::{self, Control, icon};
use crate::app::{dogfight, horde, theme};
use crate::coach::daily;
use crate::files::armies::Duty;
use crate::files::link::{Invitation, Terms};
use crate::files::records::Records;
use crate::files::squads::SavedSquad;
use crate::files::{Draft, FileError, Home, Level, Settings, levels};
use crate::storage;

const NARROWEST_CARD: f32 = 370.0;

pub struct NewGame {
    title: &'static str,
    cards: Vec<Card>,
    /// Recent files that cannot be played.
    faulty: Vec<(PathBuf, FileError)>,
    chosen: usize,
    seed: String,
    /// Stands in while none is typed, so that the page can show what it gives.
    fresh: u64,
    picker: Option<FileDialog>,
    pub sides: Sides,
    /// The chosen level with those sides, by its place among so many cards.
    fielded: Memo<(usize, usize, Sides), Result<Level, String>>,
}

impl NewGame {
    pub fn horde(settings: &Settings) -> Self {
        Self::new("Horde Survival", settings, |level| {
            matches!(level, Level::Horde(_)) && level.mission().is_none()
        })
    }

    pub fn dogfight(settings: &Settings) -> Self {
        Self::new("Dogfight", settings, |level| {
            matches!(level, Level::Dogfight(_)) && level.mission().is_none()
        })
    }

    /// Those of both games, each game's after its lesson, and then the player's own.
    pub fn missions(settings: &Settings) -> Self {
        let mut page: Self = Self::new("Missions", settings, |level| level.mission().is_some());
        page.cards.sort_by_key(Card::is_a_file);
        page.chosen = (page
            .cards
            .iter()
            .position(|it| it.level.kind() == "mission"))
        .unwrap_or(0);
        page
    }

    /// The page of this level's game, with the level chosen.
    pub fn on(level: &Level, settings: &Settings) -> Self {
        let mut page = match level {
            _ if level.mission().is_some() => Self::missions(settings),
            Level::Horde(_) => Self::horde(settings),
            Level::Dogfight(_) => Self::dogfight(settings),
        };
        page.choose(Card::new(level.clone()));
        page
    }

    /// Lists the mission, then the player's recent levels, then the other built-in ones.
    fn new(title: &'static str, settings: &Settings, wanted: fn(&Level) -> bool) -> Self {
        let built_in = levels::built_in().iter().cloned();
        let mut cards: Vec<Card> = built_in.filter(wanted).map(Card::new).collect();
        let mut faulty = Vec::new();
        for path in settings
            .recent_files
            .iter()
            .rev()
            .filter(|path| storage::exists(path))
        {
            match Card::load(path) {
                Ok(card) if wanted(&card.level) => cards.insert(cards.len().min(1), card),
                Ok(_) => {}
                Err(error) => faulty.push((path.clone(), error)),
            }
        }
        Self {
            title,
            cards,
            faulty,
            chosen: 0,
            seed: String::new(),
            fresh: fresh_seed(),
            picker: None,
            sides: Sides::default(),
            fielded: Memo::default(),
        }
    }

    /// The same page, to come back to.
    pub fn copy(&self) -> Self {
        Self {
            cards: self.cards.clone(),
            faulty: self.faulty.clone(),
            seed: self.seed.clone(),
            sides: self.sides.clone(),
            picker: None,
            fielded: Memo::default(),
            ..*self
        }
    }

    /// `None` if what is typed is no seed.
    fn seed(&self) -> Option<u64> {
        match self.seed.trim() {
            "" => Some(self.fresh),
            typed => typed.parse().ok(),
        }
    }

    fn choose(&mut self, card: Card) {
        let listed = self.cards.iter().position(|listed| listed.is_like(&card));
        self.chosen = listed.unwrap_or(0);
        if listed.is_none() {
            self.cards.insert(0, card);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &mut bool,
        settings: &mut Settings,
        (squads, records): (&[SavedSquad], &Records),
        notices: &mut Notices,
    ) -> Option<Launch> {
        self.pick_file(ui.ctx(), settings, notices);
        Panel::top("new game")
            .frame(theme::panel())
            .exact_size(54.0)
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    *open = !Control::new("Back", "To the main menu. Escape does the same.")
                        .icon(icon::ARROW_LEFT)
                        .show(ui);
                    ui.add_space(8.0);
                    widgets::heading(ui, self.title);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let open = Control::new(
                            "Open a level file",
                            "Play a level that you made or were given.",
                        );
                        let open = match widgets::is_narrow(ui) {
                            true => open.icon_only(icon::FOLDER_OPEN),
                            false => open.icon(icon::FOLDER_OPEN),
                        };
                        if open.show(ui) {
                            let picker = FileDialog::open("Open a level", "Levels", &["ron"]);
                            self.picker =
                                Some(picker.with_shortcut("My levels", Home::find().levels()));
                        }
                    });
                });
            });
        let side = match widgets::is_narrow(ui) {
            true => Panel::bottom("options sheet").exact_size(0.58 * ui.available_height()),
            false => Panel::right("options").exact_size(380.0),
        };
        let launch = (side.frame(theme::panel().inner_margin(18)).resizable(false))
            .show(ui, |ui| self.options(ui, settings, squads))
            .inner;
        let room = egui::Frame::new().fill(theme::ROOM).inner_margin(18);
        let list = egui::CentralPanel::default().frame(room).show(ui, |ui| {
            egui::ScrollArea::vertical()
                .id_salt("levels")
                .show(ui, |ui| {
                    let mending = self.faults(ui, notices);
                    self.cards(ui, records);
                    mending
                })
        });
        *open &= !widgets::escape(ui);
        launch.or(list.inner.inner)
    }

    fn faults(&self, ui: &mut Ui, notices: &mut Notices) -> Option<Launch> {
        let mut launch = None;
        for (path, error) in &self.faulty {
            ui.horizontal(|ui| {
                let mend = Control::new("Mend", error.to_string()).icon(icon::PENCIL_RULER);
                if mend.show(ui) {
                    match Draft::load(path) {
                        Ok(draft) => launch = Some(Launch::Edit(Some(draft))),
                        Err(error) => notices.error("The level could not be opened", error),
                    }
                }
                let name = path.file_name().unwrap_or_default().display();
                let words = format!(
                    "{} {name} has a problem, and cannot be played.",
                    icon::WARNING
                );
                ui.colored_label(theme::Tone::Caution.colour(), words);
            });
        }
        launch
    }

    fn pick_file(
        &mut self,
        context: &egui::Context,
        settings: &mut Settings,
        notices: &mut Notices,
    ) {
        let Some(path) = FileDialog::browse(context, &mut self.picker) else {
            return;
        };
        match Card::load(&path) {
            Ok(card) => {
                settings.remember_file(&path);
                self.choose(card);
            }
            Err(error) => notices.error("The level could not be opened", error),
        }
    }

    fn cards(&mut self, ui: &mut Ui, records: &Records) {
        const GAP: f32 = 12.0;
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        let columns = ((ui.available_width() / NARROWEST_CARD) as usize).max(1);
        let width = (ui.available_width() + GAP) / columns as f32 - GAP - 0.5;
        let seed = self.seed().unwrap_or(self.fresh);
        let shelf = |card: &Card| match (&card.level, card.is_a_file()) {
            _ if self.title != "Missions" => "",
            (_, true) => "Your own",
            (Level::Horde(_), _) => "Horde Survival",
            (Level::Dogfight(_), _) => "Dogfight",
        };
        let numbered: Vec<(usize, &Card)> = Vec::from_iter(self.cards.iter().enumerate());
        for cards in numbered.chunk_by(|a, b| shelf(a.1) == shelf(b.1)) {
            if !shelf(cards[0].1).is_empty() {
                widgets::capitals(ui, shelf(cards[0].1));
            }
            ui.horizontal_wrapped(|ui| {
                for &(index, card) in cards {
                    if card.show(ui, width, index == self.chosen, seed, records) {
                        self.chosen = index;
                    }
                }
            });
        }
    }

    fn options(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        squads: &[SavedSquad],
    ) -> Option<Launch> {
        let own: Level = self.cards[self.chosen].level.clone();
        // A mission names its own forces.
        let sides: Sides = if own.mission().is_some() {
            Sides::default()
        } else {
            self.sides.clone()
        };
        let key = (self.chosen, self.cards.len(), sides.clone());
        let fielded: Result<Level, String> = self.fielded.get(key, || sides.on(&own)).clone();
        let (level, misfit): (Level, Option<&str>) = match &fielded {
            Ok(level) => (level.clone(), None),
            Err(cause) => (own.clone(), Some(cause)),
        };
        let buttons = Panel::bottom("start")
            .frame(egui::Frame::NONE)
            .show_separator_line(false);
        let mut launch = buttons
            .show(ui, |ui| self.buttons(ui, &level, misfit, settings))
            .inner;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                widgets::heading(ui, level.name());
                if let Some(mission) = own.mission() {
                    ui.label(&mission.briefing);
                } else if let Level::Horde(own) = &own {
                    launch = self.armies(ui, &own.file, misfit).or(launch.take());
                }
                match &level {
                    Level::Horde(level) => horde::options::form(ui, level, settings),
                    Level::Dogfight(level) => {
                        let seed = self.seed().unwrap_or(self.fresh);
                        launch = dogfight::options_form(ui, level, settings, squads, seed)
                            .or(launch.take());
                    }
                }
            });
        launch
    }

    fn armies(
        &mut self,
        ui: &mut Ui,
        own: &crate::horde::LevelFile,
        misfit: Option<&str>,
    ) -> Option<Launch> {
        const BUTTON: f32 = 84.0;
        let (mut has_changed, mut builds): (bool, bool) = (false, false);
        ui.horizontal(|ui| {
            has_changed |= self.sides.row(ui, Duty::Defend, own, BUTTON);
            builds = Control::new("Build", "Change this force, or build another.").show(ui);
        });
        ui.horizontal(|ui| has_changed |= self.sides.row(ui, Duty::Attack, own, BUTTON));
        if has_changed {
            ui.ctx().request_repaint();
        }
        if let Some(cause) = misfit {
            ui.colored_label(theme::Tone::Bad.colour(), cause);
        } else if self.sides != Sides::default() {
            widgets::note(
                ui,
                "The waves scale with the force's points. Each pairing has its own records.",
            );
        }
        builds.then(|| Launch::BuildArmy(self.sides.force.clone().map(Box::new)))
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        misfit: Option<&str>,
        settings: &Settings,
    ) -> Option<Launch> {
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.label("Seed");
            let again = Control::new(
                "Another seed",
                "Draw new dice, and with them any scattered asteroids and random squad.",
            );
            if again.icon_only(icon::SHUFFLE).show(ui) {
                (self.seed, self.fresh) = (String::new(), fresh_seed());
            }
            let today: u64 = daily::seed_of(daily::today());
            let of_the_day: Control =
                Control::new("Seed of the day", "The same for everyone on this date.")
                    .icon_only(icon::CALENDAR_STAR);
            if of_the_day.selected(self.seed() == Some(today)).show(ui) {
                self.seed = today.to_string();
            }
            let link =
                sharing::button("A link that starts this level, with this seed and these options.");
            if link.icon_only(icon::LINK).show(ui) {
                let terms = match level {
                    Level::Horde(_) => Terms::of_horde(&settings.horde(false)),
                    Level::Dogfight(level) => Terms::Dogfight(settings.dogfight(level).into()),
                };
                let invitation = Invitation {
                    seed: self.seed(),
                    terms: Some(terms),
                    ..Invitation::to(level.clone())
                };
                sharing::copy(ui, Shared::Level(invitation));
            }
            let field = egui::TextEdit::singleline(&mut self.seed)
                .hint_text(format!("{}, or type one", self.fresh))
                .margin(5);
            ui.add(field.desired_width(f32::INFINITY)).on_hover_text(
                "The same seed gives the same dice, waves, scattered asteroids and random squads.",
            );
        });
        let seed = self.seed();
        let unreadable = seed
            .is_none()
            .then_some("A seed is a whole number, or empty.")
            .or(misfit);
        let play = |watch: bool| Launch::Play {
            level: level.clone(),
            seed,
            watch,
            start_round: 1,
        };
        let (width, mut launch) = (ui.available_width(), None);
        ui.horizontal(|ui| {
            let third = (width - 2.0 * ui.spacing().item_spacing.x) / 3.0;
            let watch = Control::new("Watch", "The computer plays both sides.")
                .icon(icon::EYE)
                .refused(unreadable);
            let edit = Control::new(
                "Edit",
                "Open this level in the editor. A built-in one opens as a copy.",
            )
            .icon(icon::PENCIL_RULER);
            let lab = Control::new(
                "Lab",
                "Run this level, without the optional rules, a thousand times.",
            )
            .icon(icon::FLASK);
            if watch.at_least(third, 30.0).show(ui) {
                launch = Some(play(true));
            }
            if edit.at_least(third, 30.0).show(ui) {
                let card: &Card = &self.cards[self.chosen];
                let copy = || Draft {
                    file: level.to_file(),
                    path: None,
                };
                launch = Some(Launch::Edit(Some(if *level == card.level {
                    card.draft()
                } else {
                    copy()
                })));
            }
            if lab.refused(misfit).at_least(third, 30.0).show(ui) {
                launch = Some(Launch::Lab(level.clone()));
            }
        });
        let start = Control::new("Start", "Play this level.")
            .icon(icon::PLAY)
            .key(Key::Enter)
            .primary();
        start
            .refused(unreadable)
            .at_least(width, 42.0)
            .show(ui)
            .then(|| play(false))
            .or(launch)
    }
}
