//! The log: every decision and roll, as lines that can be picked.

use std::sync::Arc;

use bevy_egui::egui::{self, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::Mission;
use crate::app::theme::{self, Tone};
use crate::app::{board, widgets};
use crate::table::{Events, History};

const D6_PITCH: f32 = 15.0;
const DRAWN_PITCH: f32 = 22.0;
const DICE_GAP: f32 = 2.0;
const PADDING: Vec2 = vec2(8.0, 3.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    /// A round, turn or wave begins.
    Heading,
    /// What someone decided, and why.
    Decision,
    #[default]
    Plain,
    /// A roll or a small consequence.
    Quiet,
}

#[derive(Clone, Debug)]
pub enum Die {
    D6(widgets::Face),
    /// The name of its drawing.
    Drawn(String),
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub weight: Weight,
    /// Whose line it is, as a stripe beside it.
    pub stripe: Option<Tone>,
    pub dice: Vec<Die>,
    /// It enters the log when its event has played, and not as that begins.
    pub late: bool,
    /// It may be folded into an earlier line of the same words. Such lines are kept in the order
    /// of this number, so that dice come before what they led to.
    pub folds: Option<u8>,
    /// The models or ships to highlight when the line is picked.
    pub pieces: Vec<u32>,
    /// What to look up in the rules reference.
    pub topic: Option<String>,
}

struct Entry {
    /// How many commands had been played when it was written.
    step: usize,
    line: Line,
    /// How many lines of the same words were folded into it.
    times: usize,
    /// Kept so that only the lines in view are laid out.
    height: Option<f32>,
}

#[derive(Default)]
pub struct Log {
    entries: Vec<Entry>,
    picked: Option<usize>,
    pixels_per_point: f32,
}

impl Log {
    /// The log of a game so far, told again from its commands.
    pub fn of<G: Mission>(history: &History<G>) -> Self {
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
            match self.twin(step, &line) {
                Some(entry) => {
                    entry.line.dice.extend(line.dice);
                    entry.line.pieces.extend(line.pieces);
                    (entry.times, entry.height) = (entry.times + 1, None);
                }
                None => {
                    let is_later = |entry: &&Entry| {
                        entry.step == step && line.folds.is_some() && entry.line.folds > line.folds
                    };
                    let later = self.entries.iter().rev().take_while(is_later).count();
                    let entry = Entry {
                        step,
                        line,
                        times: 1,
                        height: None,
                    };
                    self.entries.insert(self.entries.len() - later, entry);
                }
            }
        }
    }

    /// An earlier line of the same words in the same volley, such as one of twenty saves.
    fn twin(&mut self, step: usize, line: &Line) -> Option<&mut Entry> {
        let latest = self.entries.iter_mut().rev();
        let volley = latest
            .take_while(|entry| entry.step == step && line.folds.and(entry.line.folds).is_some());
        // Wounds and deaths tell a story, so only the last of them takes another.
        let reach = if line.dice.is_empty() { 1 } else { usize::MAX };
        let alike = volley.filter(|entry| entry.line.folds == line.folds);
        alike.take(reach).find(|entry| entry.line.text == line.text)
    }

    pub fn truncate(&mut self, steps: usize) {
        self.entries.retain(|entry| entry.step <= steps);
        self.picked = None;
    }

    /// The picked line, with the number of commands played when it was written.
    pub fn picked(&self) -> Option<(usize, &Line)> {
        let entry = &self.entries[self.picked?];
        Some((entry.step, &entry.line))
    }

    #[cfg(test)]
    pub fn texts(&self) -> Vec<String> {
        Vec::from_iter(self.entries.iter().map(|entry| entry.line.text.clone()))
    }

    pub fn unpick(&mut self) {
        self.picked = None;
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if std::mem::replace(&mut self.pixels_per_point, ui.pixels_per_point())
            != ui.pixels_per_point()
        {
            self.entries
                .iter_mut()
                .for_each(|entry| entry.height = None);
        }
        if self.entries.is_empty() {
            widgets::note(ui, "Every decision and every roll is written here.");
        }
        let scroll = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        scroll.show_viewport(ui, |ui, in_view| {
            let (corner, width, mut top) = (ui.max_rect().min, ui.available_width(), 0.0);
            for (index, entry) in self.entries.iter_mut().enumerate() {
                let height = entry
                    .height
                    .unwrap_or_else(|| entry.layout(ui, width).height);
                entry.height = Some(height);
                if top + height >= in_view.top() && top <= in_view.bottom() {
                    let rect = Rect::from_min_size(corner + vec2(0.0, top), vec2(width, height));
                    let picked = self.picked == Some(index);
                    if row(ui, rect, index, entry, picked) {
                        self.picked = (!picked).then_some(index);
                    }
                }
                top += height;
            }
            ui.set_height(top);
        });
    }
}

/// Where a line's words and dice go, from its top left corner.
struct Layout {
    words: Arc<egui::Galley>,
    first_die: Vec2,
    pitch: f32,
    dice_in_a_row: usize,
    height: f32,
}

impl Entry {
    fn words(&self) -> String {
        match self.times {
            times if times > 1 && self.line.dice.is_empty() => {
                format!("{} (×{times})", self.line.text)
            }
            _ => self.line.text.clone(),
        }
    }

    fn layout(&self, ui: &Ui, width: f32) -> Layout {
        let (line, room) = (&self.line, width - 2.0 * PADDING.x);
        let (font, colour) = match line.weight {
            Weight::Heading => (
                theme::bold(theme::BODY),
                line.stripe.map_or(theme::ACCENT, Tone::colour),
            ),
            Weight::Decision => (theme::bold(theme::SMALL), theme::TEXT),
            Weight::Plain => (theme::plain(theme::SMALL), theme::TEXT),
            Weight::Quiet => (theme::plain(theme::SMALL), theme::MUTED),
        };
        let words = ui.painter().layout(self.words(), font, colour, room);
        let pitch = match line.dice.first() {
            Some(Die::Drawn(_)) => DRAWN_PITCH,
            _ => D6_PITCH,
        };
        let dice_in_a_row = ((room / pitch) as usize).max(1);
        let beside = room - line.dice.len() as f32 * pitch;
        let first_die = if beside > words.size().x + 4.0 {
            vec2(beside, 0.0)
        } else {
            vec2(0.0, words.size().y + DICE_GAP)
        };
        let rows = line.dice.len().div_ceil(dice_in_a_row);
        let dice_height = first_die.y + rows as f32 * pitch - DICE_GAP;
        let height = space_above(line) + words.size().y.max(dice_height) + 2.0 * PADDING.y;
        Layout {
            words,
            first_die,
            pitch,
            dice_in_a_row,
            height,
        }
    }
}

fn space_above(line: &Line) -> f32 {
    if line.weight == Weight::Heading {
        10.0
    } else {
        0.0
    }
}

/// Paints a line, and says whether it was clicked.
fn row(ui: &Ui, mut rect: Rect, index: usize, entry: &Entry, picked: bool) -> bool {
    let (line, layout) = (&entry.line, entry.layout(ui, rect.width()));
    rect.min.y += space_above(line);
    let response = ui.interact(rect, ui.id().with(index), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, entry.words()));
    let painter = ui.painter();
    if picked || response.hovered() {
        painter.rect_filled(rect, 4, if picked { theme::CHOSEN } else { theme::RAISED });
    }
    if let Some(stripe) = line.stripe.filter(|_| line.weight != Weight::Heading) {
        painter.vline(rect.left() + 1.0, rect.y_range(), (2.0, stripe.colour()));
    }
    painter.galley(rect.min + PADDING, layout.words, theme::TEXT);
    for (place, die) in line.dice.iter().enumerate() {
        let cell = vec2(
            (place % layout.dice_in_a_row) as f32,
            (place / layout.dice_in_a_row) as f32,
        );
        let corner = rect.min + PADDING + layout.first_die + cell * layout.pitch;
        let square = Rect::from_min_size(corner, Vec2::splat(layout.pitch - DICE_GAP));
        match die {
            &Die::D6(face) => widgets::d6(painter, square, face),
            Die::Drawn(name) => {
                board::portrait(ui.ctx(), name, square.width()).paint_at(ui, square)
            }
        }
    }
    response.clicked()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_a_volley_fold_with_dice_before_deaths() {
        let told = [
            ("fires", None),
            ("slain", Some(2)),
            ("save", Some(1)),
            ("slain", Some(2)),
            ("look out", Some(0)),
            ("hurt", Some(2)),
            ("slain", Some(2)),
            ("fires", None),
            ("save", Some(1)),
        ];
        let mut log = Log::default();
        log.extend(
            1,
            told.map(|(text, folds)| Line {
                text: text.into(),
                folds,
                ..Line::default()
            }),
        );
        assert_eq!(
            Vec::from_iter(log.entries.iter().map(Entry::words)),
            [
                "fires",
                "look out",
                "save",
                "slain (×2)",
                "hurt",
                "slain",
                "fires",
                "save"
            ]
        );
    }
}
