//! The log: every decision and roll, as lines that can be picked.

use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::Mission;
use crate::app::{theme, widgets};
use crate::table::{Events, History};

const DIE: f32 = 13.0;
const DIE_PITCH: f32 = 15.0;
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

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub text: String,
    pub weight: Weight,
    /// Whose line it is, as a stripe beside it.
    pub stripe: Option<Color32>,
    /// D6 faces, each with whether it succeeded.
    pub dice: Vec<(u8, bool)>,
    /// The models or ships to highlight when the line is picked.
    pub pieces: Vec<u32>,
    /// What to look up in the rules reference.
    pub topic: Option<String>,
}

struct Entry {
    /// How many commands had been played when it was written.
    step: usize,
    line: Line,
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
        let told = history.replay(
            usize::MAX,
            &mut Events::recording(),
            |step, game, events| {
                log.extend(step, events.iter().filter_map(|event| game.line(event)));
            },
        );
        if told.is_err() {
            log.entries.clear();
            let text =
                "The rules have changed since this game was saved, so its log starts here.".into();
            log.extend(
                history.commands().len(),
                [Line {
                    text,
                    ..Line::default()
                }],
            );
        }
        log
    }

    pub fn extend(&mut self, step: usize, lines: impl IntoIterator<Item = Line>) {
        let entries = lines.into_iter().map(|line| Entry {
            step,
            line,
            height: None,
        });
        self.entries.extend(entries);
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
        let scroll = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        scroll.show_viewport(ui, |ui, in_view| {
            let (corner, width, mut top) = (ui.max_rect().min, ui.available_width(), 0.0);
            for (index, entry) in self.entries.iter_mut().enumerate() {
                let height = *entry
                    .height
                    .get_or_insert_with(|| height_of(ui, &entry.line, width));
                if top + height >= in_view.top() && top <= in_view.bottom() {
                    let rect = Rect::from_min_size(corner + vec2(0.0, top), vec2(width, height));
                    let picked = self.picked == Some(index);
                    if row(ui, rect, index, &entry.line, picked) {
                        self.picked = (!picked).then_some(index);
                    }
                }
                top += height;
            }
            ui.set_height(top);
        });
    }
}

fn words(ui: &Ui, line: &Line, width: f32) -> std::sync::Arc<egui::Galley> {
    let (font, colour) = match line.weight {
        Weight::Heading => (
            theme::bold(theme::BODY),
            line.stripe.unwrap_or(theme::ACCENT),
        ),
        Weight::Decision => (theme::bold(theme::SMALL), theme::TEXT),
        Weight::Plain => (theme::plain(theme::SMALL), theme::TEXT),
        Weight::Quiet => (theme::plain(theme::SMALL), theme::MUTED),
    };
    ui.painter()
        .layout(line.text.clone(), font, colour, width - 2.0 * PADDING.x)
}

fn space_above(line: &Line) -> f32 {
    if line.weight == Weight::Heading {
        10.0
    } else {
        0.0
    }
}

fn dice_in_a_row(width: f32) -> usize {
    (((width - 2.0 * PADDING.x) / DIE_PITCH) as usize).max(1)
}

fn height_of(ui: &Ui, line: &Line, width: f32) -> f32 {
    let dice = line.dice.len().div_ceil(dice_in_a_row(width)) as f32 * DIE_PITCH;
    space_above(line) + words(ui, line, width).size().y + dice + 2.0 * PADDING.y
}

/// Paints a line, and says whether it was clicked.
fn row(ui: &Ui, mut rect: Rect, index: usize, line: &Line, picked: bool) -> bool {
    rect.min.y += space_above(line);
    let response = ui.interact(rect, ui.id().with(index), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &line.text));
    let painter = ui.painter();
    if picked || response.hovered() {
        painter.rect_filled(rect, 4, if picked { theme::CHOSEN } else { theme::RAISED });
    }
    if let Some(stripe) = line.stripe.filter(|_| line.weight != Weight::Heading) {
        painter.vline(rect.left() + 1.0, rect.y_range().shrink(2.0), (2.0, stripe));
    }
    let words = words(ui, line, rect.width());
    let first_die = rect.min + PADDING + vec2(0.0, words.size().y + 2.0);
    painter.galley(rect.min + PADDING, words, theme::TEXT);
    let in_a_row = dice_in_a_row(rect.width());
    for (place, &(face, counts)) in line.dice.iter().enumerate() {
        let corner =
            first_die + vec2((place % in_a_row) as f32, (place / in_a_row) as f32) * DIE_PITCH;
        widgets::d6(
            painter,
            Rect::from_min_size(corner, Vec2::splat(DIE)),
            face,
            counts,
        );
    }
    response.clicked()
}
