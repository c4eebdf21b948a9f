//! The dice of the volley or fight that is being shown, on a small card over the board.

use std::time::Duration;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::rolls;
use super::throws::{Row, Throws};
use crate::app::{theme, widgets};
use crate::horde::{Game, ModelId, Purpose, Roll, Side, Waiting};

const LINE: Vec2 = vec2(278.0, 15.0);
/// The title and the losses count among them.
const MOST_LINES: usize = 7;
const DIE: f32 = 13.0;
/// Where a line's dice begin, unless its name is longer.
const DICE_FROM: f32 = 86.0;
/// How long it stays once the game waits for the player. The log keeps the dice.
const LINGER: f64 = 4.0;

#[derive(Default)]
pub struct Tray {
    /// When the game last moved.
    stirred: f64,
}

impl Tray {
    /// Whether the latest dice, and their marker, are still on the table. If they will go, it asks
    /// for a frame then.
    pub fn lingers(&self, context: &egui::Context, game: &Game) -> bool {
        let left = self.stirred + LINGER - context.input(|input| input.time);
        if left > 0.0 {
            context.request_repaint_after(Duration::from_secs_f64(left));
        }
        left > 0.0 || matches!(game.waiting(), Waiting::Answer(_))
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        board: Rect,
        game: &Game,
        throws: &Throws,
        is_still: bool,
    ) {
        if !is_still {
            self.stirred = context.input(|input| input.time);
        }
        if !throws.rows.is_empty() && self.lingers(context, game) {
            widgets::caption(context, "tray", board, Align2::RIGHT_BOTTOM, |ui| {
                card(ui, game, throws)
            });
        }
    }
}

fn card(ui: &mut Ui, game: &Game, throws: &Throws) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (bold, plain) = (theme::bold(theme::SMALL), theme::plain(theme::SMALL));
    let colour = |side| super::tone(side).colour();
    let losses = Side::BOTH.map(|side| (losses(game, &throws.losses, side), colour(side)));
    let has_losses = !throws.losses.is_empty();
    let room = MOST_LINES - usize::from(throws.title.is_some()) - usize::from(has_losses);
    if let Some((title, _)) = &throws.title {
        line(ui, &bold, (title, theme::TEXT), ("", theme::TEXT));
    }
    for (row, shown) in fit(&throws.rows, room) {
        let sum = if shown.is_empty() {
            sum(game, row)
        } else {
            String::new()
        };
        line(
            ui,
            &plain,
            (&row.who, colour(row.side)),
            (&sum, theme::TEXT),
        );
        for roll in shown {
            let (name, result) = (rolls::short_name(roll), rolls::result(game, roll));
            let between = line(ui, &plain, (&name, theme::MUTED), (&result, theme::TEXT));
            dice(ui, between, roll);
        }
    }
    match &losses {
        [(Some(own), blue), (Some(enemy), violet)] => {
            line(ui, &bold, (own, *blue), (enemy, *violet));
        }
        [(Some(only), colour), _] | [_, (Some(only), colour)] => {
            line(ui, &bold, (only, *colour), ("", *colour));
        }
        _ => {}
    }
}

/// The latest rows that have room, each with the rolls whose dice it shows. The last always shows
/// some, and the earlier ones do while there is room for all of theirs.
fn fit(rows: &[Row], lines: usize) -> Vec<(&Row, &[Roll])> {
    let needed = rows
        .last()
        .map_or(0, |last| last.rolls.len().min(lines - 1));
    let rows = &rows[rows.len().saturating_sub(lines - needed)..];
    let mut spare = lines - rows.len();
    let mut fitted = Vec::new();
    for row in rows.iter().rev() {
        let shown = match row.rolls.len() {
            all if all <= spare || fitted.is_empty() => all.min(spare),
            _ => 0,
        };
        spare -= shown;
        fitted.insert(0, (row, &row.rolls[row.rolls.len() - shown..]));
    }
    fitted
}

/// Words at both ends of a line. Returns the room between them.
fn line(ui: &mut Ui, font: &FontId, left: (&str, Color32), right: (&str, Color32)) -> Rect {
    let (rect, response) = ui.allocate_exact_size(LINE, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, left.0));
    let painter = ui.painter();
    let end = rect.right_center();
    let end = painter.text(end, Align2::RIGHT_CENTER, right.0, font.clone(), right.1);
    let mut job = LayoutJob::simple_singleline(left.0.to_owned(), font.clone(), left.1);
    job.wrap = TextWrapping::truncate_at_width(end.left() - rect.left() - 6.0);
    let words = painter.layout_job(job);
    let start = Align2::LEFT_CENTER.align_size_within_rect(words.size(), rect);
    painter.galley(start.min, words, left.1);
    rect.with_min_x((start.right() + 5.0).max(rect.left() + DICE_FROM))
        .with_max_x(end.left() - 3.0)
}

/// The best first. Where there is no room for every die, each face is shown once, with its count.
fn dice(ui: &Ui, room: Rect, roll: &Roll) {
    let mut faces = rolls::faces(roll);
    faces.sort_unstable_by(|a, b| b.cmp(a));
    let is_counted = faces.len() as f32 * (DIE + 1.0) > room.width();
    let (painter, mut left) = (ui.painter().with_clip_rect(room), room.left());
    for alike in faces.chunk_by(|a, b| is_counted && a == b) {
        let middle = pos2(left + DIE / 2.0, room.center().y);
        widgets::d6(
            &painter,
            Rect::from_center_size(middle, Vec2::splat(DIE)),
            alike[0],
        );
        left += DIE + 1.0;
        if is_counted {
            let (at, font) = (pos2(left, middle.y), theme::plain(theme::SMALL - 2.0));
            let count = painter.text(at, Align2::LEFT_CENTER, alike.len(), font, theme::MUTED);
            left = count.right() + 3.0;
        }
    }
}

/// What a row came to, in place of its dice.
fn sum(game: &Game, row: &Row) -> String {
    let passed = |purposes: &[Purpose], word: &str| {
        let mut rolls = row
            .rolls
            .iter()
            .filter(|roll| purposes.contains(&roll.purpose));
        let first = rolls.next().map(rolls::passed)?;
        let count = first + rolls.map(rolls::passed).sum::<usize>();
        Some(format!("{count} {word}"))
    };
    let saves = [Purpose::Save, Purpose::Cover, Purpose::Invulnerable];
    // A passed save may be rolled again, and then they do not add up.
    let is_plain = row.rolls.iter().all(|roll| roll.again.is_none());
    let counts = [
        passed(&[Purpose::Hit], "hit"),
        passed(&[Purpose::Wound], "wounded"),
        passed(&saves, "saved").filter(|_| is_plain),
    ];
    match (
        Vec::from_iter(counts.into_iter().flatten()),
        row.rolls.last(),
    ) {
        (counts, Some(last)) if counts.is_empty() => {
            format!("{}: {}", last.purpose.name(), rolls::result(game, last))
        }
        (counts, _) => counts.join(", "),
    }
}

fn losses(game: &Game, fallen: &[ModelId], side: Side) -> Option<String> {
    let mut own = fallen.to_vec();
    own.retain(|&model| game.side_of(model) == side);
    let first = game.profile(*own.first()?);
    let name = match own.iter().all(|&model| game.profile(model).id == first.id) {
        true => first.name_for(own.len()),
        false => "models".to_owned(),
    };
    Some(format!("{} {name} down", own.len()))
}
