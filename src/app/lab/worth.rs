//! The page that tints each piece by what it is worth.

use bevy_egui::egui::{self, Color32, Panel, RichText, ScrollArea, Sense, Ui, vec2};

use super::picture::{self, Picture};
use super::plan::Plan;
use super::task::{self, Task, Wake};
use super::{STALE, verdict};
use crate::app::board::Overlay;
use crate::app::charts;
use crate::app::notices::Notices;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control};
use crate::files::Level;
use crate::files::records::counted;
use crate::horde::terrain::Piece;
use crate::lab::study::{Games, Weighing};
use crate::lab::worth::Worth;
use crate::lab::{Estimate, pieces};

const LIST_WIDTH: f32 = 350.0;
/// With more pieces than this, only those that clearly matter carry a figure on the board.
const MOST_LABELS: usize = 14;

#[derive(Default)]
pub struct Page {
    task: Option<Task<Vec<Worth>>>,
    planned: Plan,
    picture: Picture,
    /// The piece that is pointed at, in the list or on the board.
    lit: Option<usize>,
}

impl Page {
    pub fn stop(&self) {
        self.task.iter().for_each(Task::cancel);
    }

    pub fn poll(&mut self, context: &egui::Context, notices: &mut Notices) {
        if let Some(Err(cause)) = self.task.as_mut().and_then(|task| task.poll(context)) {
            notices.error("The weighing stopped early", cause);
        }
    }

    pub fn sidebar(&mut self, ui: &mut Ui, level: &Level, plan: &mut Plan, wake: &Wake) {
        let is_running = self.task.as_ref().is_some_and(Task::is_running);
        ui.add_enabled_ui(!is_running, |ui| plan.form(ui, level));
        let (batch, count) = (plan.batch(), pieces::of(level).len() as u64);
        let games = batch.games * (count + 1);
        let weigh = Control::new(
            "Weigh the pieces",
            "Play the games again without each piece in turn.",
        );
        if task::control(
            ui,
            self.task.as_ref(),
            weigh.only_if(count > 0, "This level has no pieces."),
        ) {
            let study = Weighing(Games(level.clone(), plan.seating(level), batch));
            self.planned = plan.clone();
            self.task = Some(Task::start(
                study,
                games,
                Vec::new(),
                wake,
                Vec::push,
                |_| Ok(()),
            ));
        }
        let side = level.side_names()[0];
        widgets::note(
            ui,
            format!(
                "It plays {} in all: the same seeds with every piece, and then without each.\n\n\
             A plus means that the {side} do better with the piece than without it. A dashed \
             outline means that the difference may be noise; more games narrow it.",
                counted(games, "game")
            ),
        );
    }

    pub fn show(&mut self, ui: &mut Ui, level: &Level, plan: &Plan) {
        let found = self
            .task
            .as_ref()
            .map(|task| task.found().clone())
            .unwrap_or_default();
        if !found.is_empty() && *plan != self.planned {
            let words = "From the last plan. Weigh the pieces again for the new one.";
            widgets::strong(ui, words, Tone::Caution.colour());
            ui.multiply_opacity(STALE);
        }
        let pieces = pieces::of(level);
        let names = pieces::names(&pieces, level.board());
        let figures = found
            .iter()
            .flatten()
            .map(|worth| verdict::in_units(worth, [level; 2]).0);
        let widest = figures
            .map(|it| it.high.max(-it.low))
            .fold(f64::MIN_POSITIVE, f64::max);
        let (lit, mut pointed) = (self.lit, None);
        let panel = Panel::right("worths")
            .frame(super::beside())
            .show_separator_line(false);
        panel
            .resizable(false)
            .exact_size(LIST_WIDTH.min(ui.available_width() / 2.0))
            .show(ui, |ui| {
                let title = format!("What each is worth to the {}", level.side_names()[0]);
                charts::titled(ui, &title, |ui| {
                    pointed = list(ui, level, &names, &found, widest, lit)
                });
            });
        theme::card().show(ui, |ui| {
            let (overlay, response) = self.picture.show(ui, level, ui.available_size());
            pointed = pointed.or(picture::pointed(&overlay, &response, &pieces));
            for (piece, worth) in pieces.iter().zip(&found) {
                tint(&overlay, piece, worth, level, widest);
            }
            for (index, (piece, worth)) in pieces.iter().zip(&found).enumerate() {
                let Ok(worth) = worth else { continue };
                if pieces.len() <= MOST_LABELS
                    || worth.is_more_than_noise()
                    || pointed == Some(index)
                {
                    let Estimate { value, high, .. } = verdict::in_units(worth, [level; 2]).0;
                    let words = format!("{value:+.2} ± {:.2}", high - value);
                    overlay.label(piece.centre(), words, verdict::colour(worth));
                }
            }
            if let Some(index) = pointed {
                overlay.outline(&pieces[index].outline(), (3.0, theme::ACCENT));
            }
        });
        if std::mem::replace(&mut self.lit, pointed) != pointed {
            ui.ctx().request_repaint();
        }
    }
}

fn tint(overlay: &Overlay, piece: &Piece, worth: &Worth, level: &Level, widest: f64) {
    let Some(worth) = worth
        .as_ref()
        .ok()
        .filter(|worth| worth.is_more_than_noise())
    else {
        overlay.fill(&piece.outline(), theme::MUTED.gamma_multiply(0.25));
        return picture::dashed_outline(overlay, piece, (1.5, theme::TEXT));
    };
    let share = (verdict::in_units(worth, [level; 2]).0.value.abs() / widest) as f32;
    let colour = verdict::colour(worth);
    overlay.fill(&piece.outline(), colour.gamma_multiply(0.25 + 0.45 * share));
    overlay.outline(&piece.outline(), (2.5, colour));
}

/// The most helpful first. Gives the piece whose row is pointed at.
fn list(
    ui: &mut Ui,
    level: &Level,
    names: &[String],
    found: &[Worth],
    widest: f64,
    lit: Option<usize>,
) -> Option<usize> {
    if found.is_empty() {
        ui.weak("Once weighing starts, each piece is tinted as its games finish.");
        return None;
    }
    let value = |worth: &Worth| {
        worth
            .as_ref()
            .map_or(f64::MIN, |worth| worth.difference.value)
    };
    let mut ranked = Vec::from_iter(found.iter().enumerate());
    ranked.sort_by(|a, b| value(b.1).total_cmp(&value(a.1)));
    let mut pointed = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, worth) in ranked {
            let row = ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let ink = if lit == Some(index) {
                    theme::ACCENT
                } else {
                    theme::TEXT
                };
                let name = |ui: &mut Ui| ui.label(RichText::new(&names[index]).color(ink));
                match worth {
                    Ok(worth) => {
                        let (words, colour) = verdict::brief(worth, level);
                        let figure =
                            |ui: &mut Ui| ui.label(RichText::new(words).small().color(colour));
                        egui::Sides::new()
                            .shrink_left()
                            .truncate()
                            .height(18.0)
                            .show(ui, name, figure);
                        whisker(ui, verdict::in_units(worth, [level; 2]).0, widest, colour);
                    }
                    Err(cause) => {
                        name(ui);
                        widgets::note(ui, format!("Not weighed. Without it, {cause}."));
                    }
                }
            });
            pointed = pointed.or(row.response.contains_pointer().then_some(index));
        }
    });
    pointed
}

/// A dot with its 95% range, on a scale with nothing in the middle.
fn whisker(ui: &mut Ui, figure: Estimate, widest: f64, colour: Color32) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let x = |value: f64| row.center().x + (value / widest) as f32 * (row.width() / 2.0 - 6.0);
    let (painter, y) = (ui.painter(), row.center().y);
    painter.rect_filled(row, 3, theme::PANEL);
    painter.vline(x(0.0), row.y_range(), (1.0, theme::MUTED));
    painter.hline(x(figure.low)..=x(figure.high), y, (2.0, colour));
    painter.circle_filled(egui::pos2(x(figure.value), y), 4.0, colour);
}
