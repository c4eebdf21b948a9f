//! An entry of the log as it is painted: its sentence and, if it is open, its details.

use std::sync::Arc;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    self, Align2, Rect, Sense, TextFormat, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::entry::{Detail, Entry};
use super::line::{Die, Weight};
use crate::app::theme::{self, Tone};
use crate::app::widgets::icon;
use crate::app::{board, widgets};

const D6_PITCH: f32 = 15.0;
const DRAWN_PITCH: f32 = 22.0;
const DICE_GAP: f32 = 2.0;
const PADDING: Vec2 = vec2(8.0, 3.0);
const CARET: f32 = 8.0;
const INDENT: f32 = 8.0;
const ABOVE_A_HEADING: f32 = 10.0;

/// The sentence or one detail, laid out from its top left corner.
pub struct Row<'a> {
    words: Arc<egui::Galley>,
    dice: &'a [Die],
    first_die: Vec2,
    pitch: f32,
    dice_in_a_row: usize,
    indent: f32,
    above: f32,
    pub height: f32,
}

/// None for an entry that only parts two others.
pub fn lay_out<'a>(ui: &Ui, entry: &'a Entry, width: f32, is_open: bool) -> Vec<Row<'a>> {
    let room = width - 2.0 * PADDING.x;
    let mut job = sentence(entry);
    if job.is_empty() {
        return Vec::new();
    }
    job.wrap.max_width = room - CARET;
    let mut first = Row::new(ui.painter().layout_job(job), &[], room, 0.0);
    if entry.whole.weight == Weight::Heading {
        (first.above, first.height) = (ABOVE_A_HEADING, first.height + ABOVE_A_HEADING);
    }
    let detail = |detail: &'a Detail| {
        let is_title = detail.line.weight > Weight::Quiet;
        let colour = if is_title { theme::TEXT } else { theme::MUTED };
        let (font, room) = (theme::plain(theme::SMALL), room - INDENT);
        let words = ui.painter().layout(detail.words(), font, colour, room);
        Row::new(words, &detail.line.dice, room, INDENT)
    };
    let inside = entry.inside().iter().filter(|_| is_open).map(detail);
    std::iter::once(first).chain(inside).collect()
}

fn sentence(entry: &Entry) -> LayoutJob {
    let (bold, plain) = (theme::bold(theme::SMALL), theme::plain(theme::SMALL));
    let side = entry.whole.stripe.map_or(theme::ACCENT, Tone::colour);
    let (deed, results) = match entry.whole.weight {
        Weight::Heading => ((theme::bold(theme::BODY), side), (plain, theme::TEXT)),
        Weight::Grave => ((plain, theme::TEXT), (bold.clone(), theme::TEXT)),
        Weight::Plain => ((plain.clone(), theme::TEXT), (plain, theme::TEXT)),
        Weight::Quiet => ((plain.clone(), theme::MUTED), (plain, theme::MUTED)),
    };
    let (sentence, mut job) = (entry.sentence(), LayoutJob::default());
    for (words, (font, colour)) in [
        (sentence.who, (bold, side)),
        (sentence.deed, deed),
        (sentence.results, results),
    ] {
        if !words.is_empty() {
            job.append(&words, 0.0, TextFormat::simple(font, colour));
        }
    }
    job
}

impl<'a> Row<'a> {
    fn new(words: Arc<egui::Galley>, dice: &'a [Die], room: f32, indent: f32) -> Self {
        let pitch = match dice.first() {
            Some(Die::Drawn(_)) => DRAWN_PITCH,
            _ => D6_PITCH,
        };
        let dice_in_a_row = ((room / pitch) as usize).max(1);
        let beside = room - dice.len() as f32 * pitch;
        let first_die = if beside > words.size().x + 4.0 {
            vec2(beside, 0.0)
        } else {
            vec2(0.0, words.size().y + DICE_GAP)
        };
        let rows = dice.len().div_ceil(dice_in_a_row);
        let dice_height = first_die.y + rows as f32 * pitch - DICE_GAP;
        Self {
            height: words.size().y.max(dice_height) + 2.0 * PADDING.y,
            above: 0.0,
            words,
            dice,
            first_die,
            pitch,
            dice_in_a_row,
            indent,
        }
    }

    /// Says whether it was clicked.
    fn paint(&self, ui: &Ui, rect: Rect, id: egui::Id, is_picked: bool) -> bool {
        let response = ui.interact(rect, id, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, self.words.text()));
        let (painter, corner) = (ui.painter(), rect.min + PADDING + Vec2::X * self.indent);
        if is_picked {
            painter.rect_filled(rect, 4, theme::CHOSEN);
        } else if response.hovered() {
            painter.rect_filled(rect, 4, theme::HOVERED);
        }
        painter.galley(corner, self.words.clone(), theme::TEXT);
        for (place, die) in self.dice.iter().enumerate() {
            let cell = vec2(
                (place % self.dice_in_a_row) as f32,
                (place / self.dice_in_a_row) as f32,
            );
            let corner = corner + self.first_die + cell * self.pitch;
            let square = Rect::from_min_size(corner, Vec2::splat(self.pitch - DICE_GAP));
            match die {
                &Die::D6(face) => widgets::d6(painter, square, face),
                Die::Drawn(name) => {
                    board::portrait(ui.ctx(), name, square.width()).paint_at(ui, square)
                }
            }
        }
        response.clicked()
    }
}

/// `picked` and the result count rows: the sentence is the first.
pub fn paint(
    ui: &Ui,
    mut rect: Rect,
    id: egui::Id,
    entry: &Entry,
    picked: Option<usize>,
) -> Option<usize> {
    let (rows, painter) = (
        lay_out(ui, entry, rect.width(), picked.is_some()),
        ui.painter(),
    );
    rect.min.y += rows.first()?.above;
    if picked.is_some() {
        painter.rect_filled(rect, 4, theme::RAISED);
    }
    let (mut top, mut clicked) = (rect.top(), None);
    for (index, row) in rows.iter().enumerate() {
        let place = rect
            .with_min_y(top)
            .with_max_y(top + row.height - row.above);
        top = place.bottom();
        if row.paint(ui, place, id.with(index), picked == Some(index)) {
            clicked = Some(index);
        }
    }
    if let Some(stripe) = (entry.whole.stripe).filter(|_| entry.whole.weight != Weight::Heading) {
        let length = rect.y_range().shrink(2.0);
        painter.vline(rect.left() + 1.0, length, (2.0, stripe.colour()));
    }
    if !entry.inside().is_empty() {
        let caret = picked.map_or(icon::CARET_RIGHT, |_| icon::CARET_DOWN);
        let (at, font) = (
            rect.right_top() + vec2(-3.0, 4.0),
            theme::plain(theme::SMALL),
        );
        painter.text(at, Align2::RIGHT_TOP, caret, font, theme::MUTED);
    }
    clicked
}
