//! The dialog that picks a clip's beats, pace and size.

use std::ops::Range;

use bevy_egui::egui::{self, Key, Label, Slider, Ui};

use super::darkroom::MOST_MEGABYTES;
use crate::app::play::timeline::Beat;
use crate::app::widgets::{self, Control};

pub const MOST_BEATS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Unhurried,
    AsPlayed,
    Double,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The beat that was on show, and the clip's first and last.
    now: usize,
    ends: (usize, usize),
    pub pace: Pace,
    pub width: u32,
    /// The camera jumps from beat to beat.
    pub cuts: bool,
}

/// The first and last of the beats round `now` that are `alike`.
fn run_of(beats: &[Beat], now: usize, alike: fn(&Beat, &Beat) -> bool) -> (usize, usize) {
    let is_alike = |beat: &&Beat| alike(beat, &beats[now]);
    let before = beats[..now].iter().rev().take_while(is_alike).count();
    (
        now - before,
        now + beats[now + 1..].iter().take_while(is_alike).count(),
    )
}

fn turn(beats: &[Beat], now: usize) -> (usize, usize) {
    run_of(beats, now, |a, b| (a.round, a.turn) == (b.round, b.turn))
}

impl Choice {
    pub fn new(beats: &[Beat], now: usize) -> Self {
        Self {
            now,
            ends: turn(beats, now),
            pace: Pace::AsPlayed,
            width: 960,
            cuts: false,
        }
    }

    /// Of a game that has `all` steps.
    pub fn steps(&self, beats: &[Beat], all: usize) -> Range<usize> {
        let start = |beat: usize| beats.get(beat).map_or(all, |beat| beat.step);
        start(self.ends.0)..start(self.ends.1 + 1)
    }

    fn count(&self) -> usize {
        self.ends.1 + 1 - self.ends.0
    }

    fn refusal(&self) -> Option<String> {
        let count = self.count();
        (count > MOST_BEATS)
            .then(|| format!("That is {count} beats, and a clip holds {MOST_BEATS} at most."))
    }

    /// `Some(true)` to go on, `Some(false)` to give up.
    pub fn show(&mut self, context: &egui::Context, beats: &[Beat]) -> Option<bool> {
        if self.now.max(self.ends.1) >= beats.len() {
            return Some(false);
        }
        let (answer, dismissed) = widgets::dialog(context, "Save a clip", 520.0, |ui| {
            self.quick_choices(ui, beats);
            let (first, last) = &mut self.ends;
            if end_slider(ui, "First beat", first, beats) {
                *last = (*last).max(*first);
            }
            if end_slider(ui, "Last beat", last, beats) {
                *first = (*first).min(*last);
            }
            self.form(ui);
            let refusal = self.refusal();
            let note = format!(
                "{} of {} beats, as an animated GIF of up to {MOST_MEGABYTES} MB. The game is not changed.",
                self.count(),
                beats.len()
            );
            widgets::note(ui, refusal.clone().unwrap_or(note));
            ui.add_space(8.0);
            let buttons = ui.horizontal(|ui| {
                let save = Control::new(
                    "Choose a file",
                    "Then the beats are played again, and filmed.",
                );
                let save = save.primary().key(Key::Enter).refused(refusal).show(ui);
                let cancel = Control::new("Cancel", "Escape does the same.").show(ui);
                (save || cancel).then_some(save)
            });
            buttons.inner
        });
        answer.or(dismissed.then_some(false))
    }

    fn quick_choices(&mut self, ui: &mut Ui, beats: &[Beat]) {
        let round = run_of(beats, self.now, |a, b| a.round == b.round);
        let mut choices = vec![
            (
                (self.now, self.now),
                "This beat",
                "The latest that was shown.",
            ),
            (round, "This round", "All of the round that it is in."),
            (
                (0, beats.len() - 1),
                "Whole game",
                "As far as it has been played.",
            ),
        ];
        if beats.iter().any(|beat| beat.turn != beats[0].turn) {
            choices.insert(
                1,
                (
                    turn(beats, self.now),
                    "This turn",
                    "One side's part of the round.",
                ),
            );
        }
        if widgets::choice(ui, &mut self.ends, &choices) {
            self.pace = match self.count() {
                1 => Pace::Unhurried,
                _ => Pace::AsPlayed,
            };
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Pace");
        let paces = [
            (
                Pace::Unhurried,
                "Unhurried",
                "Every beat gets its full time.",
            ),
            (
                Pace::AsPlayed,
                "As played",
                "A busy turn is hurried, as in play.",
            ),
            (
                Pace::Double,
                "Double speed",
                "Half as long, and a smaller file.",
            ),
        ];
        widgets::choice(ui, &mut self.pace, &paces);
        widgets::section(ui, "Size");
        let widths = [
            (640, "Small", "640 pixels wide. The small print is lost."),
            (960, "Medium", "960 pixels wide."),
            (1280, "Large", "1280 pixels wide, if the window is."),
        ];
        ui.horizontal(|ui| {
            widgets::choice(ui, &mut self.width, &widths);
            ui.add_space(12.0);
            let tip = "Most of a clip's bytes go on the camera's travels.";
            widgets::toggle(
                ui,
                &mut self.cuts,
                "Cut between beats, for a smaller file",
                tip,
            );
        });
    }
}

/// Says whether it was moved.
fn end_slider(ui: &mut Ui, name: &str, beat: &mut usize, beats: &[Beat]) -> bool {
    widgets::section(ui, name);
    ui.spacing_mut().slider_width = ui.available_width() - 64.0;
    let mut number = *beat + 1;
    let is_moved = ui.add(Slider::new(&mut number, 1..=beats.len())).changed();
    *beat = number - 1;
    let Beat { round, caption, .. } = &beats[*beat];
    let title = egui::RichText::new(format!("Round {round}: {}", caption.title));
    ui.add(Label::new(title.color(caption.colour)).truncate());
    is_moved
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::play::Caption;

    /// Three beats to a turn, two turns to a round, and ten steps to a beat.
    fn beats(count: usize) -> Vec<Beat> {
        let beat = |index: usize| Beat {
            step: index * 10,
            round: index as u32 / 6,
            turn: index / 3 % 2,
            caption: Caption {
                title: String::new(),
                why: String::new(),
                colour: egui::Color32::WHITE,
                is_dramatic: false,
            },
        };
        (0..count).map(beat).collect()
    }

    #[test]
    fn it_starts_as_the_turn_on_show_to_the_last_step_of_its_last_beat() {
        let beats = beats(8);
        assert_eq!(Choice::new(&beats, 4).steps(&beats, 77), 30..60);
        assert_eq!(Choice::new(&beats, 6).steps(&beats, 77), 60..77);
    }

    #[test]
    fn too_many_beats_are_refused() {
        let mut choice = Choice::new(&beats(MOST_BEATS + 1), 0);
        choice.ends = (1, MOST_BEATS);
        assert_eq!(choice.refusal(), None);
        choice.ends.0 = 0;
        assert!(choice.refusal().unwrap().contains("1001 beats"));
    }
}
