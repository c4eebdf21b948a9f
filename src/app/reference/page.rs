//! An article, laid out.

use bevy_egui::egui::{Frame, Grid, Margin, RichText, Ui, Vec2};

use super::article::{Article, Block, runs};
use crate::app::dogfight::dial;
use crate::app::{board, theme, widgets};

const PORTRAIT: f32 = 132.0;
const DIAL_CELL: f32 = 32.0;
const LINE_HEIGHT: f32 = 20.0;

/// Returns the link that was clicked, if any.
pub fn show(ui: &mut Ui, article: &Article) -> Option<String> {
    let mut page = Page::default();
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.spacing_mut().interact_size.y = 0.0;
    // The first block goes beside the picture.
    let (opening, rest) = article.body.split_at(article.body.len().min(1));
    ui.horizontal_top(|ui| {
        if !article.art.is_empty() {
            theme::card().inner_margin(6).show(ui, |ui| {
                ui.add(board::portrait(ui.ctx(), &article.art, PORTRAIT))
            });
            ui.add_space(10.0);
        }
        ui.vertical(|ui| {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                widgets::section(
                    ui,
                    &format!("{}  ·  {}", article.game.name(), article.section),
                );
                widgets::heading(ui, &article.title);
            });
            opening.iter().for_each(|block| page.block(ui, block));
        });
    });
    rest.iter().for_each(|block| page.block(ui, block));
    page.followed
}

#[derive(Default)]
struct Page {
    followed: Option<String>,
}

impl Page {
    fn block(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Text(text) => self.paragraph(ui, text),
            Block::Ruling(text) => {
                theme::card().show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.spacing_mut().item_spacing.y = 4.0;
                    widgets::chip(ui, "Our ruling", theme::ACCENT).on_hover_text(
                        "The printed rules leave this open, so the game plays it this way.",
                    );
                    self.paragraph(ui, text);
                });
            }
            Block::Quote(text) => {
                ui.label(RichText::new(text).size(theme::LARGE));
            }
            Block::Table(rows) => table(ui, rows),
            Block::Figures(values) => figures(ui, values),
            Block::Related(heading, entries) => self.related(ui, heading, entries),
            Block::Dial(chart) => {
                widgets::section(ui, "Dial");
                dial::printed(ui, chart, DIAL_CELL);
            }
        }
    }

    fn paragraph(&mut self, ui: &mut Ui, text: &str) {
        flow(ui, 0.0, |ui| {
            for (run, is_link) in runs(text) {
                if is_link {
                    self.link(ui, &run);
                } else if !run.is_empty() {
                    ui.label(prose(run));
                }
            }
        });
    }

    fn link(&mut self, ui: &mut Ui, name: &str) {
        if ui.link(prose(name)).clicked() {
            self.followed = Some(name.to_owned());
        }
    }

    fn related(&mut self, ui: &mut Ui, heading: &str, entries: &[(String, String)]) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            widgets::section(ui, heading);
            // Bare names share a line.
            for line in
                entries.chunk_by(|(_, first), (_, second)| first.is_empty() && second.is_empty())
            {
                flow(ui, 10.0, |ui| {
                    for (title, about) in line {
                        self.link(ui, title);
                        // An empty label would send the next name back to the line's start.
                        if !about.is_empty() {
                            ui.label(prose(about).color(theme::MUTED));
                        }
                    }
                });
            }
        });
    }
}

fn prose(text: impl Into<String>) -> RichText {
    RichText::new(text).line_height(Some(LINE_HEIGHT))
}

/// Runs of text that wrap as one paragraph, `gap` apart.
fn flow(ui: &mut Ui, gap: f32, runs: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::new(gap, 0.0);
        ui.set_row_height(LINE_HEIGHT);
        runs(ui);
    });
}

fn table(ui: &mut Ui, rows: &[Vec<String>]) {
    let margin = Frame::new().inner_margin(Margin::same(4));
    margin.show(ui, |ui| {
        Grid::new(rows)
            .striped(true)
            .spacing([26.0, 9.0])
            .show(ui, |ui| {
                for (index, row) in rows.iter().enumerate() {
                    for cell in row {
                        if index == 0 {
                            widgets::strong(ui, cell, theme::MUTED);
                        } else {
                            ui.label(cell);
                        }
                    }
                    ui.end_row();
                }
            });
    });
}

fn figures(ui: &mut Ui, values: &[(&str, String)]) {
    theme::card().show(ui, |ui| {
        Grid::new(values)
            .min_col_width(22.0)
            .spacing([14.0, 2.0])
            .show(ui, |ui| {
                for (name, _) in values {
                    widgets::note(ui, *name);
                }
                ui.end_row();
                for (_, value) in values {
                    ui.label(RichText::new(value).font(theme::bold(theme::LARGE)));
                }
            });
    });
}
