//! The squad against every ready-made one: a fair match, and its best and worst.

use std::sync::Arc;

use bevy_egui::egui::{self, Align, Key, Layout, ProgressBar, ScrollArea, Ui};

use crate::app::dogfight::{cards, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::{Level, Squad};
use crate::jobs::Job;
use crate::lab::matchups::Matchup;

/// Games against each opponent at first, and in each later lot.
const QUICK: u32 = 6;
const MORE: u32 = 24;
/// More at once would keep the window's own jobs waiting.
const AT_ONCE: usize = 2;

pub struct Matchups {
    level: Arc<Level>,
    squad: Squad,
    all: Vec<Matchup>,
    /// The games that each should reach.
    wanted: u32,
    playing: Vec<(usize, Job<Result<f32, String>>)>,
    fault: Option<String>,
}

pub enum Answer {
    Fly(&'static Squad),
    Close,
}

impl Matchups {
    pub fn new(level: Arc<Level>, squad: Squad) -> Self {
        Self {
            all: Matchup::all(&level),
            level,
            squad,
            wanted: QUICK,
            playing: Vec::new(),
            fault: None,
        }
    }

    fn play_on(&mut self) {
        self.playing.retain_mut(|(index, job)| match job.poll() {
            Some(Ok(wins)) => {
                let matchup = &mut self.all[*index];
                (matchup.games, matchup.wins) = (matchup.games + QUICK, matchup.wins + wins);
                false
            }
            Some(Err(fault)) => {
                self.fault = Some(fault);
                false
            }
            None => true,
        });
        while self.playing.len() < AT_ONCE && self.fault.is_none() {
            let is_due = |&index: &usize| {
                self.all[index].games < self.wanted
                    && self.playing.iter().all(|(busy, _)| *busy != index)
            };
            let Some(index) = (0..self.all.len())
                .filter(is_due)
                .min_by_key(|&index| self.all[index].games)
            else {
                break;
            };
            self.playing.push((
                index,
                Job::apart(self.all[index].bout(&self.level, &self.squad, QUICK)),
            ));
        }
    }

    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        self.play_on();
        if !self.playing.is_empty() {
            context.request_repaint_after_secs(0.05);
        }
        let (answer, dismissed) =
            widgets::dialog(context, "Match-ups", 560.0, |ui| self.contents(ui));
        answer.or(dismissed.then_some(Answer::Close))
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        let (played, planned) = (
            self.all.iter().map(|matchup| matchup.games).sum::<u32>(),
            self.wanted * self.all.len() as u32,
        );
        ui.label(format!("Veterans fly {} against each ready-made squad, from the best match-up to the worst. A few games are only a rough guide.", self.squad.name));
        ui.add(
            ProgressBar::new(played as f32 / planned.max(1) as f32)
                .text(format!("{played} of {planned} games")),
        );
        self.fault
            .iter()
            .for_each(|fault| drop(ui.colored_label(Tone::Bad.colour(), fault)));
        let fairest = Matchup::fairest(&self.all).map(|matchup| matchup.opponent);
        let mut ranked = Vec::from_iter(self.all.iter().filter(|matchup| matchup.games > 0));
        ranked.sort_by(|a, b| b.share().total_cmp(&a.share()));
        let mut answer = None;
        ScrollArea::vertical()
            .max_height(380.0)
            .min_scrolled_height(380.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                for matchup in ranked {
                    if widgets::tile(
                        ui,
                        &matchup.opponent.name,
                        Some(matchup.opponent) == fairest,
                        true,
                        |ui| row(ui, matchup),
                    ) {
                        answer = Some(Answer::Fly(matchup.opponent));
                    }
                }
            });
        ui.horizontal(|ui| {
            let label = fairest.map_or("Fly the fairest".into(), |squad| {
                format!("Fly against {}", squad.name)
            });
            let fly = Control::new(
                label,
                "The closest match so far. A click on any other flies against that.",
            )
            .icon(icon::PLAY)
            .key(Key::Enter);
            if fly
                .primary()
                .only_if(fairest.is_some(), "No game has ended yet.")
                .show(ui)
            {
                answer = fairest.map(Answer::Fly);
            }
            if Control::new("Play more", format!("{MORE} more games against each."))
                .icon(icon::FLASK)
                .show(ui)
            {
                self.wanted += MORE;
            }
            if Control::new("Close", "Escape does the same.").show(ui) {
                answer = Some(Answer::Close);
            }
        });
        answer
    }
}

fn row(ui: &mut Ui, matchup: &Matchup) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::strong(
                ui,
                format!("wins {} of {}", matchup.wins, matchup.games),
                theme::ACCENT,
            );
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::strong(
                    ui,
                    &matchup.opponent.name,
                    look::side_colour(matchup.opponent.faction),
                );
                cards::line_up(ui, matchup.opponent, 22.0);
            });
        });
    });
}
