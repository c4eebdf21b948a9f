//! The log: one entry for each thing that happened, which opens into its reason and its dice.
//!
//! An entry is made only of the lines that it has been given, so it grows as its events are shown
//! and gives nothing away.

mod entry;
mod line;
mod rows;
#[cfg(test)]
mod tests;

use bevy_egui::egui::{self, Rect, Ui, vec2};

pub use line::{Die, Effect, Key, Line, Phrase, Tie, Verb, Weapon, Weight};

use super::Played;
use crate::app::widgets;
use crate::table::{Events, History};
use entry::Entry;

#[derive(Default)]
pub struct Log {
    /// Each with the number of commands played when it was written. The entries are made from these.
    lines: Vec<(usize, Line)>,
    entries: Vec<Entry>,
    /// The open entry, and which of its rows is picked: 0 for its sentence.
    picked: Option<(usize, usize)>,
    /// The picked entry has just opened, and may reach out of view.
    is_unfolding: bool,
    /// The width and the scale that the entries' heights are for.
    laid_out_for: (f32, f32),
}

impl Log {
    /// The log of a game so far, told again from its commands.
    pub fn of<G: Played>(history: &History<G>) -> Self {
        let mut log = Self::default();
        history.replay(
            usize::MAX,
            &mut Events::recording(),
            |step, game, events| {
                log.extend(step, events.iter().filter_map(|event| game.line(event)));
            },
        );
        log
    }

    pub fn extend(&mut self, step: usize, lines: impl IntoIterator<Item = Line>) {
        for line in lines {
            let is_part = !matches!(line.tie, Tie::Alone | Tie::Explains);
            let reason = (self.lines.last())
                .filter(|(told, last)| is_part && *told == step && last.tie == Tie::Explains);
            if reason.is_some() {
                self.entries.pop();
                self.picked.take_if(|picked| picked.0 == self.entries.len());
            }
            if !(self.entries.last()).is_some_and(|last| last.takes(step, line.tie)) {
                self.entries.push(Entry::new(step, line.tie));
            }
            if let Some(entry) = self.entries.last_mut() {
                if let Some((_, reason)) = reason {
                    entry.add(step, reason.clone());
                }
                entry.add(step, line.clone());
            }
            self.lines.push((step, line));
        }
    }

    pub fn truncate(&mut self, steps: usize) {
        for (step, line) in std::mem::take(self).lines {
            self.extend(step, (step <= steps).then_some(line));
        }
    }

    /// The picked entry or detail, with the number of commands played when the entry began.
    pub fn picked(&self) -> Option<(usize, &Line)> {
        let (entry, row) = self.picked?;
        let entry = &self.entries[entry];
        let detail = row.checked_sub(1).and_then(|row| entry.inside().get(row));
        let line = detail.map_or(&entry.whole, |detail| &detail.line);
        Some((entry.first_step, line))
    }

    #[cfg(test)]
    pub fn texts(&self) -> Vec<String> {
        let all = self.entries.iter().map(|entry| entry.sentence().whole());
        all.filter(|text| !text.is_empty()).collect()
    }

    pub fn unpick(&mut self) {
        if let Some((entry, _)) = self.picked.take() {
            self.entries[entry].height = None;
        }
    }

    /// A click opens an entry, a click on a detail picks that, and one on the open sentence shuts it.
    fn click(&mut self, entry: usize, row: usize) {
        let was_open = self.picked.is_some_and(|picked| picked.0 == entry);
        self.unpick();
        if !(was_open && row == 0) {
            (self.picked, self.is_unfolding) = (Some((entry, row)), !was_open);
            self.entries[entry].height = None;
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if self.entries.is_empty() {
            widgets::note(
                ui,
                "What happens is written here. Click a line for its dice.",
            );
        }
        // An open entry is being read, and must not scroll away.
        let scroll = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(self.picked.is_none());
        let shown = scroll.show_viewport(ui, |ui, in_view| self.entries_in(ui, in_view));
        if let Some((entry, row)) = shown.inner {
            self.click(entry, row);
            ui.ctx().request_repaint();
        }
    }

    /// Returns the entry and the row that were clicked.
    fn entries_in(&mut self, ui: &mut Ui, in_view: Rect) -> Option<(usize, usize)> {
        let (corner, width) = (ui.max_rect().min, ui.available_width());
        let measures = (width, ui.pixels_per_point());
        let is_stale = std::mem::replace(&mut self.laid_out_for, measures) != measures;
        let (mut top, mut clicked) = (0.0, None);
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let picked = (self.picked).and_then(|(open, row)| (open == index).then_some(row));
            let height = entry.height.filter(|_| !is_stale).unwrap_or_else(|| {
                let rows = rows::lay_out(ui, entry, width, picked.is_some());
                rows.iter().map(|row| row.height).sum()
            });
            entry.height = Some(height);
            let rect = Rect::from_min_size(corner + vec2(0.0, top), vec2(width, height));
            if top + height >= in_view.top() && top <= in_view.bottom() {
                let row = rows::paint(ui, rect, ui.id().with(index), entry, picked);
                clicked = clicked.or(row.map(|row| (index, row)));
            }
            if picked.is_some() && std::mem::take(&mut self.is_unfolding) {
                let most = rect.top() + height.min(in_view.height() - 8.0);
                ui.scroll_to_rect(rect.with_max_y(most), None);
            }
            top += height;
        }
        ui.set_height(top);
        clicked
    }
}
