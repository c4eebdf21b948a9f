//! One campaign between its battles.

use std::sync::Arc;

use bevy_egui::egui::{self, Align, CentralPanel, Key, Layout, Panel, ScrollArea, Ui};

use super::pages::{self, Prospect};
use super::{map, roster};
use crate::app::export::Export;
use crate::app::notices::Notices;
use crate::app::widgets::{self, Control, icon};
use crate::app::{charts, theme};
use crate::campaign::store::Kept;
use crate::campaign::{Mode, Reward, Run, Seats, Stage, chronicle};
use crate::dogfight::{self, BySide, PilotLevel};
use crate::files::saves::Slot;
use crate::files::{Home, Save, Settings};
use crate::horde;

const ROSTER_WIDTH: f32 = 304.0;
const BUTTON: (f32, f32) = (170.0, 32.0);
const NOT_SAVED: &str = "The campaign could not be saved";

/// What the screen needs of the rest of the window.
pub struct Desk<'a> {
    pub home: &'a Home,
    pub settings: &'a Settings,
    pub notices: &'a mut Notices,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Map,
    /// Only where there is no room for it beside the others.
    Roster,
    Chronicle,
}

pub struct Camp {
    pub kept: Kept,
    tab: Tab,
    /// The battles that can be fought next, and the one that is picked.
    prospects: Vec<Prospect>,
    picked: usize,
    reward: Option<Reward>,
    renaming: Option<roster::Renaming>,
    /// The battle under way is to be opened.
    is_marching: bool,
    /// The file is behind the run.
    is_unsaved: bool,
    is_asked_to_leave: bool,
}

impl Camp {
    pub fn new(kept: Kept) -> Self {
        Self {
            tab: Tab::Map,
            prospects: Prospect::all(&kept.run),
            picked: 0,
            reward: None,
            renaming: None,
            is_marching: matches!(kept.run.stage(), Stage::Battle(_)),
            is_unsaved: false,
            is_asked_to_leave: false,
            kept,
        }
    }

    /// Call it after each step.
    pub fn changed(&mut self, home: &Home, notices: &mut Notices) {
        self.prospects = Prospect::all(&self.kept.run);
        self.picked = self.picked.min(self.prospects.len().saturating_sub(1));
        let written = self.kept.write(home);
        self.is_unsaved = written
            .map_err(|error| notices.error(NOT_SAVED, error))
            .is_err();
    }

    pub fn begin(&mut self, battle: usize, watch: bool, desk: &mut Desk) {
        let seats: Seats = seats(&self.kept.run, desk.settings, watch);
        match self.kept.begin(battle, &seats) {
            Ok(()) => {
                self.is_marching = true;
                self.changed(desk.home, desk.notices);
            }
            Err(cause) => desk.notices.error("The battle could not begin", cause),
        }
    }

    pub fn battle_to_open(&mut self) -> Option<(Save, Arc<Slot>)> {
        std::mem::take(&mut self.is_marching).then(|| self.kept.battle())?
    }

    /// Says whether the player has left it.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, export: &mut Export) -> bool {
        if self.is_asked_to_leave {
            let warning: &str = "What has happened since it was last saved is lost.";
            let answer =
                widgets::confirm(ui.ctx(), "This campaign is not saved", warning, "Leave it");
            self.is_asked_to_leave = answer.is_none();
            if answer == Some(true) {
                return true;
            }
        }
        if roster::rename(ui.ctx(), &mut self.renaming, &mut self.kept.run) {
            self.changed(desk.home, desk.notices);
        }
        let name: String = self.kept.run.file().name.clone();
        let title: &str = if widgets::is_narrow(ui) { "" } else { &name };
        let is_left: bool = charts::top_bar(ui, title, |ui| self.tools(ui, desk, export));
        if !widgets::is_narrow(ui) {
            let panel = Panel::left("roster").frame(theme::panel()).resizable(false);
            (panel.exact_size(ROSTER_WIDTH)).show(ui, |ui| self.roster(ui, desk));
        }
        if self.tab == Tab::Map {
            Panel::bottom("next")
                .frame(theme::panel())
                .show(ui, |ui| self.actions(ui, desk));
        }
        let room = egui::Frame::new().fill(theme::ROOM).inner_margin(14);
        CentralPanel::default()
            .frame(room)
            .show(ui, |ui| match self.tab {
                Tab::Roster => self.roster(ui, desk),
                Tab::Chronicle => pages::chronicle(ui, &self.kept.run),
                Tab::Map => self.page(ui),
            });
        self.is_asked_to_leave |= is_left && self.is_unsaved;
        is_left && !self.is_unsaved
    }

    fn tools(&mut self, ui: &mut Ui, desk: &mut Desk, export: &mut Export) {
        let is_narrow: bool = widgets::is_narrow(ui);
        let mut tabs = vec![
            (Tab::Map, "Map", "Where you stand, and what comes next."),
            (
                Tab::Chronicle,
                "Chronicle",
                "The story so far, and everyone's deeds.",
            ),
        ];
        tabs.extend(is_narrow.then_some((
            Tab::Roster,
            "Roster",
            "Those who fight, and the fallen.",
        )));
        if !is_narrow && self.tab == Tab::Roster {
            self.tab = Tab::Map;
        }
        widgets::choice(ui, &mut self.tab, &tabs);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let button = Control::new(
                "Export the chronicle",
                "One HTML file, which needs no other.",
            );
            let button = if is_narrow {
                button.icon_only(icon::EXPORT)
            } else {
                button.icon(icon::EXPORT)
            };
            if button.show(ui) {
                let run: Run = self.kept.run.clone();
                let name: &str = &self.kept.run.file().name;
                export.ask("Chronicle", name, "html", move || {
                    Ok(chronicle::html(&run).into())
                });
            }
            let again =
                Control::new("Not saved", "Try again to save the campaign.").icon(icon::WARNING);
            if self.is_unsaved && again.show(ui) {
                self.changed(desk.home, desk.notices);
            }
            if !is_narrow {
                widgets::note(ui, self.kept.run.score());
            }
        });
    }

    fn roster(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let fighting: Option<&[usize]> = self.prospects.get(self.picked).map(|it| &it.cast[..]);
        match roster::show(ui, &self.kept.run, fighting) {
            Some(roster::Request::Rename(post)) => {
                self.renaming = Some(roster::Renaming::of(&self.kept.run, post));
            }
            Some(roster::Request::HoldBack(post, is_held_back)) => {
                self.kept.run.hold_back(post, is_held_back);
                self.changed(desk.home, desk.notices);
            }
            None => {}
        }
    }

    fn page(&mut self, ui: &mut Ui) {
        let run: &Run = &self.kept.run;
        // Each step starts at the top of its page.
        let page = ScrollArea::vertical().id_salt((run.chapters().len(), run.standing()));
        page.auto_shrink(false).show(ui, |ui| match run.stage() {
            Stage::Aftermath => pages::aftermath(ui, run, &mut self.reward),
            stage => {
                let picked: Option<usize> = self.prospects.get(self.picked).map(|it| it.battle);
                let clicked: Option<usize> = map::show(ui, run, picked);
                let clicked = (self.prospects.iter()).position(|it| Some(it.battle) == clicked);
                self.picked = clicked.unwrap_or(self.picked);
                if stage == Stage::Over {
                    run.ending_entry()
                        .iter()
                        .for_each(|it| pages::entry(ui, it));
                } else {
                    pages::prospects(ui, run, &self.prospects, &mut self.picked);
                }
            }
        });
    }

    fn actions(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let row = Layout::right_to_left(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout([ui.available_width(), BUTTON.1].into(), row, |ui| {
            let mut next = |control: Control| {
                control
                    .primary()
                    .key(Key::Enter)
                    .at_least(BUTTON.0, BUTTON.1)
                    .show(ui)
            };
            match self.kept.run.stage() {
                Stage::Map => {
                    let fight = Control::new("To battle", "Fight the battle that is picked.");
                    let is_fought: bool = next(fight.icon(icon::SWORD));
                    self.send_off(ui, desk, is_fought);
                }
                Stage::Battle(_) => {
                    let resume = Control::new("Go on with the battle", "From where you left it.");
                    self.is_marching |= next(resume.icon(icon::PLAY));
                }
                Stage::Aftermath => {
                    let control: Control = match self.kept.run.ending() {
                        Some(_) => Control::new("To the ending", "That was the last battle."),
                        None => {
                            Control::new("March on", "Take the reward, and choose the next battle.")
                                .only_if(self.reward.is_some(), "Pick a reward first.")
                        }
                    };
                    if next(control.icon(icon::ARROW_RIGHT)) {
                        match self.kept.run.go_on(self.reward.take()) {
                            Ok(()) => self.changed(desk.home, desk.notices),
                            Err(cause) => desk.notices.refuse(cause),
                        }
                    }
                }
                Stage::Over => {
                    let read = Control::new("Read the chronicle", "The whole story.");
                    if next(read.icon(icon::SCROLL)) {
                        self.tab = Tab::Chronicle;
                    }
                }
            }
        });
    }

    /// The rest of the bar before a battle.
    fn send_off(&mut self, ui: &mut Ui, desk: &mut Desk, is_fought: bool) {
        let tip: &str =
            "You watch, and can take over. It counts, and the chronicle marks it as assisted.";
        let watch = Control::new("Let the computer fight", tip).icon(icon::EYE);
        let is_watched: bool = watch.at_least(0.0, BUTTON.1).show(ui);
        let tip: &str = match self.kept.run.file().game {
            Mode::Horde => "The horde plays with cunning, in place of its script.",
            Mode::Dogfight => "A veteran flies the enemy, in place of the chart.",
        };
        ui.add_space(8.0);
        if widgets::toggle(ui, &mut self.kept.run.is_hard, "Harder enemy", tip) {
            self.changed(desk.home, desk.notices);
        }
        if let Some(prospect) = self
            .prospects
            .get(self.picked)
            .filter(|_| is_fought || is_watched)
        {
            self.begin(prospect.battle, is_watched, desk);
        }
    }
}

fn seats(run: &Run, settings: &Settings, watch: bool) -> Seats {
    match run.file().game {
        Mode::Horde => Seats::Horde(horde::Setup {
            defender: if watch {
                settings.stand_in
            } else {
                horde::Seat::Person
            },
            attacker: if run.is_hard {
                horde::Swarm::Cunning
            } else {
                horde::Swarm::Script
            },
            ..horde::Setup::default()
        }),
        Mode::Dogfight => {
            let computer = dogfight::Seat::Computer;
            Seats::Dogfight(dogfight::Setup {
                seats: BySide {
                    south: if watch {
                        computer(PilotLevel::Ace)
                    } else {
                        dogfight::Seat::Person
                    },
                    north: computer(if run.is_hard {
                        PilotLevel::Veteran
                    } else {
                        PilotLevel::Chart
                    }),
                },
                ..dogfight::Setup::default()
            })
        }
    }
}
