//! The end screen's layout.

use bevy_egui::egui::{Align, Key, Label, Layout, Modifiers, RichText, ScrollArea, Ui, UiBuilder};
use egui_plot::{HoverPosition, Line, LineStyle, Points};

use super::next::{Next, Proposal};
use super::summary::Summary;
use crate::app::charts::{self, side_colours};
use crate::app::mission::Row;
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::app::{coach, sharing};
use crate::files::Level;

const CHART_HEIGHT: f32 = 164.0;
/// As high as the figures, so that the buttons stay where they are.
const STORY_HEIGHT: f32 = 278.0;
const NARROW_STORY_HEIGHT: f32 = 110.0;
const LIST_HEIGHT: f32 = 72.0;
/// Longer games are drawn as plain lines.
const MOST_DOTS: usize = 25;

#[derive(Clone, Copy)]
pub enum Request {
    Play(Next),
    Review,
    Replay,
    Report,
    Link,
    Board,
    Leave,
    /// Turn from the story to the figures, or back.
    Turn,
}

pub fn show(
    ui: &mut Ui,
    summary: &Summary,
    proposals: &[Proposal; 4],
    shows_figures: bool,
    par: impl FnOnce(&mut Ui),
) -> Option<Request> {
    title(ui, summary);
    par(ui);
    match shows_figures {
        true => figures(ui, summary),
        false => story(ui, summary),
    }
    if let Some(debrief) = &summary.debrief {
        crate::app::dogfight::rivals::debrief(ui, debrief);
    }
    widgets::section(ui, "What next");
    let next: Option<Request> = match summary.is_in_campaign {
        true => crate::app::campaign::way_back(ui).then_some(Request::Leave),
        false => propose(ui, summary, proposals).map(Request::Play),
    };
    ui.horizontal_wrapped(|ui| buttons(ui, shows_figures))
        .inner
        .or(next)
}

fn story(ui: &mut Ui, summary: &Summary) {
    let height: f32 = if summary.debrief.is_some() {
        CHART_HEIGHT
    } else {
        STORY_HEIGHT
    };
    let scrolled = |ui: &mut Ui, title: &str, height: f32, body: &dyn Fn(&mut Ui)| {
        charts::titled(ui, title, |ui| {
            let list = ScrollArea::vertical().id_salt(title).auto_shrink(false);
            list.min_scrolled_height(height)
                .max_height(height)
                .show(ui, body);
        });
    };
    let told = |ui: &mut Ui| {
        summary
            .paragraphs
            .iter()
            .for_each(|it| drop(ui.add(Label::new(it).wrap())))
    };
    let objectives = |ui: &mut Ui| Row::list(ui, &summary.objectives, true);
    if widgets::is_narrow(ui) {
        return scrolled(ui, "The story", NARROW_STORY_HEIGHT, &|ui| {
            told(ui);
            objectives(ui);
        });
    }
    ui.columns_const(|[left, right]| {
        // Columns would spread each line over their width.
        left.with_layout(Layout::top_down(Align::Min), |ui| {
            scrolled(ui, "The story", height, &told)
        });
        right.with_layout(Layout::top_down(Align::Min), |ui| {
            match summary.objectives.is_empty() {
                true => charts::titled(ui, summary.strength_title(), |ui| {
                    strength(ui, summary, height)
                }),
                false => scrolled(ui, "Objectives", height, &objectives),
            }
        });
    });
}

fn figures(ui: &mut Ui, summary: &Summary) {
    if widgets::is_narrow(ui) {
        return totals(ui, summary);
    }
    ui.columns_const(|[left, right]| {
        charts::titled(left, summary.strength_title(), |ui| {
            strength(ui, summary, CHART_HEIGHT)
        });
        totals(right, summary);
        let floor = left.min_rect().bottom() - f32::from(theme::card().inner_margin.bottom);
        charts::titled(right, "Luck against expectation", |ui| {
            luck(ui, summary);
            ui.expand_to_include_y(floor);
        });
    });
    if summary.debrief.is_none() {
        lists(ui, summary);
    }
}

/// One of them stands out: a step onward after a success, and else another try.
fn propose(ui: &mut Ui, summary: &Summary, proposals: &[Proposal; 4]) -> Option<Next> {
    let has_won = match summary.level {
        Level::Horde(_) if summary.level.mission().is_none() => {
            summary.is_new_best && summary.story.rounds > 0
        }
        _ => summary.story.winner == Some(summary.side),
    };
    let is_advised = |proposal: &&Proposal| {
        let is_onward: bool = matches!(proposal.next, Next::Harder | Next::Elsewhere);
        // After a mission, the next one comes before a harder enemy.
        let is_passed_over: bool =
            proposal.next == Next::Harder && summary.level.mission().is_some();
        proposal.is_possible && has_won == is_onward && !is_passed_over
    };
    let advised = proposals
        .iter()
        .find(is_advised)
        .map(|proposal| proposal.next);
    // Not on Enter, which the player may still be pressing to end a phase.
    let mut chosen = widgets::pressed(ui, Modifiers::NONE, Key::N).then_some(Next::NewSeed);
    let abreast = if widgets::is_narrow(ui) {
        2
    } else {
        proposals.len()
    };
    ui.columns(abreast, |columns| {
        for (index, proposal) in proposals.iter().enumerate() {
            let ui = &mut columns[index % abreast];
            let Proposal { icon, title, .. } = proposal;
            let stands_out = advised == Some(proposal.next);
            let colour = if stands_out {
                theme::ACCENT
            } else {
                theme::TEXT
            };
            let is_clicked = widgets::tile(ui, title, stands_out, proposal.is_possible, |ui| {
                widgets::strong(ui, format!("{icon}  {title}"), colour);
                widgets::note(ui, &proposal.detail);
            });
            chosen = chosen.or(is_clicked.then_some(proposal.next));
        }
    });
    chosen
}

fn title(ui: &mut Ui, summary: &Summary) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let banner = |text: String, colour| {
            RichText::new(text)
                .font(theme::bold(theme::BODY))
                .extra_letter_spacing(1.5)
                .color(colour)
        };
        if summary.is_new_best {
            ui.label(banner(
                format!("{}  NEW RECORD", icon::TROPHY),
                theme::ACCENT,
            ));
        } else if summary.is_assisted {
            ui.label(banner("ASSISTED".into(), Tone::Caution.colour()))
                .on_hover_text("This game was rewound or taken over, so it sets no record.");
        }
        let colour = if summary.is_new_best {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        ui.label(
            RichText::new(&summary.headline)
                .font(theme::bold(theme::TITLE))
                .color(colour),
        );
        let epilogue = summary.epilogue();
        if !epilogue.is_empty() {
            ui.label(epilogue);
        }
        widgets::note(ui, &summary.particulars);
    });
}

fn strength(ui: &mut Ui, summary: &Summary, height: f32) {
    let (names, colours) = (summary.level.side_names(), side_colours(&summary.level));
    let describe = |hover: &HoverPosition| match hover {
        HoverPosition::NearDataPoint {
            plot_name,
            position,
            ..
        } => Some(format!(
            "{plot_name} after round {}: {}",
            position.x, position.y
        )),
        HoverPosition::Elsewhere { .. } => None,
    };
    legend(ui, summary);
    charts::plot("strength", height)
        .label_formatter(describe)
        .show(ui, |plot| {
            for (side, style) in [LineStyle::Solid, LineStyle::dashed_loose()]
                .into_iter()
                .enumerate()
            {
                let strength = summary.story.strength.iter();
                let points = Vec::from_iter(
                    strength.map(|(round, both)| [f64::from(*round), f64::from(both[side])]),
                );
                if points.len() <= MOST_DOTS {
                    plot.points(
                        Points::new(names[side], points.clone())
                            .color(colours[side])
                            .radius(3.0),
                    );
                }
                plot.line(
                    Line::new(names[side], points)
                        .color(colours[side])
                        .width(2.0)
                        .style(style)
                        .fill(0.0)
                        .fill_alpha(0.08),
                );
            }
        });
}

/// In the corner of the card, level with its title.
fn legend(ui: &mut Ui, summary: &Summary) {
    let mut corner = ui.new_child(
        UiBuilder::new()
            .max_rect(ui.min_rect())
            .layout(Layout::right_to_left(Align::Center)),
    );
    for (side, stroke) in [(1, "- -"), (0, "—")] {
        let name = RichText::new(format!("{stroke} {}", summary.level.side_names()[side]));
        corner.label(name.small().color(side_colours(&summary.level)[side]));
    }
}

fn totals(ui: &mut Ui, summary: &Summary) {
    let (ours, theirs) = (summary.side, 1 - summary.side);
    ui.columns(2, |columns| {
        for (ui, (title, side, count)) in columns.iter_mut().zip([
            ("Kills", theirs, summary.story.kills[ours]),
            ("Losses", ours, summary.story.losses(ours)),
        ]) {
            let colour = side_colours(&summary.level)[side];
            let detail = format!("of the {}", summary.level.side_names()[side]);
            charts::tile(ui, title, &count.to_string(), colour, &detail);
        }
    });
}

fn luck(ui: &mut Ui, summary: &Summary) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let tip = "The bar is the share of games with these rolls to make whose dice would be worse.";
    for luck in summary.story.luck.iter().filter(|luck| luck.expected > 0.0) {
        let (figures, verdict) = summary.describe_luck(luck);
        let colour = side_colours(&summary.level)[luck.side];
        charts::meter(ui, &figures, &verdict, luck.percentile() as f32, colour).on_hover_text(tip);
    }
}

fn lists(ui: &mut Ui, summary: &Summary) {
    ui.columns(3, |columns| {
        for (ui, (title, side, rows)) in columns.iter_mut().zip(summary.lists()) {
            charts::titled(ui, title, |ui| {
                let list = ScrollArea::vertical().id_salt(title).auto_shrink(false);
                list.min_scrolled_height(LIST_HEIGHT)
                    .max_height(LIST_HEIGHT)
                    .show(ui, |ui| {
                        if rows.is_empty() {
                            ui.weak("None");
                        }
                        let rows = rows.iter().map(|(name, count)| (*name, f64::from(*count)));
                        charts::meters(ui, rows, 0, side_colours(&summary.level)[side]);
                    });
            });
        }
    });
}

fn buttons(ui: &mut Ui, shows_figures: bool) -> Option<Request> {
    let turn: Control = match shows_figures {
        true => Control::new("Story", "What happened, in a few paragraphs.").icon(icon::SCROLL),
        false => Control::new("Figures", "Kills, losses and luck.").icon(icon::CHART_BAR),
    };
    let all = [
        (
            Request::Leave,
            Control::new("Leave", "Go back to where you came from.").icon(icon::ARROW_LEFT),
        ),
        (
            Request::Board,
            Control::new(
                "See the board",
                "Put this away for now. Escape does the same.",
            )
            .icon(icon::EYE),
        ),
        (Request::Turn, turn),
        (Request::Review, coach::review_button()),
        (
            Request::Replay,
            Control::new(
                "Replay",
                "Watch the game again, or take it over at any point.",
            )
            .icon(icon::FILM_STRIP),
        ),
        (
            Request::Report,
            Control::new(
                "Battle report",
                "Export one HTML file, with a picture of each round.",
            )
            .icon(icon::EXPORT),
        ),
        (
            Request::Link,
            sharing::button("A link to this very game, with your score to beat."),
        ),
    ];
    let width: f32 = if widgets::is_narrow(ui) { 0.0 } else { 116.0 };
    let pressed = all.map(|(request, control)| {
        let is_pressed = control.at_least(width, 30.0).show(ui);
        is_pressed.then_some(request)
    });
    pressed.into_iter().flatten().next()
}
