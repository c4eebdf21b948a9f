//! The end screen's layout.

use bevy_egui::egui::{Align, Key, Layout, RichText, ScrollArea, Ui, UiBuilder};
use egui_plot::{HoverPosition, Line, LineStyle, Points};

use super::account::Account;
use crate::app::charts::{self, side_colours};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};

const CHART_HEIGHT: f32 = 180.0;
const LIST_HEIGHT: f32 = 135.0;
/// Longer games are drawn as plain lines.
const MOST_DOTS: usize = 25;

#[derive(Clone, Copy)]
pub enum Wish {
    SameSeed,
    NewSeed,
    Replay,
    Report,
    Board,
    Leave,
}

pub fn show(ui: &mut Ui, account: &Account) -> Option<Wish> {
    title(ui, account);
    ui.add_space(6.0);
    ui.columns_const(|[left, right]| {
        charts::titled(left, account.strength_title(), |ui| strength(ui, account));
        totals(right, account);
        let floor = left.min_rect().bottom() - f32::from(theme::card().inner_margin.bottom);
        charts::titled(right, "Luck against expectation", |ui| {
            luck(ui, account);
            ui.expand_to_include_y(floor);
        });
    });
    lists(ui, account);
    ui.add_space(6.0);
    ui.horizontal(buttons).inner
}

fn title(ui: &mut Ui, account: &Account) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let banner = |text: String, colour| {
            RichText::new(text)
                .font(theme::bold(theme::BODY))
                .extra_letter_spacing(1.5)
                .color(colour)
        };
        if account.is_new_best {
            ui.label(banner(
                format!("{}  NEW RECORD", icon::TROPHY),
                theme::ACCENT,
            ));
        } else if account.is_assisted {
            ui.label(banner("ASSISTED".into(), Tone::Caution.colour()))
                .on_hover_text("This game was rewound or taken over, so it sets no record.");
        }
        let colour = if account.is_new_best {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        ui.label(
            RichText::new(&account.headline)
                .font(theme::bold(theme::TITLE))
                .color(colour),
        );
        let epilogue = account.epilogue();
        if !epilogue.is_empty() {
            ui.label(epilogue);
        }
        widgets::note(ui, &account.particulars);
    });
}

fn strength(ui: &mut Ui, account: &Account) {
    let (names, colours) = (account.level.side_names(), side_colours(&account.level));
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
    legend(ui, account);
    charts::plot("strength", CHART_HEIGHT)
        .label_formatter(describe)
        .show(ui, |plot| {
            for (side, style) in [LineStyle::Solid, LineStyle::dashed_loose()]
                .into_iter()
                .enumerate()
            {
                let strength = account.story.strength.iter();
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
fn legend(ui: &mut Ui, account: &Account) {
    let mut corner = ui.new_child(
        UiBuilder::new()
            .max_rect(ui.min_rect())
            .layout(Layout::right_to_left(Align::Center)),
    );
    for (side, stroke) in [(1, "- -"), (0, "—")] {
        let name = RichText::new(format!("{stroke} {}", account.level.side_names()[side]));
        corner.label(name.small().color(side_colours(&account.level)[side]));
    }
}

fn totals(ui: &mut Ui, account: &Account) {
    let (ours, theirs) = (account.side, 1 - account.side);
    ui.columns(2, |columns| {
        for (ui, (title, side, count)) in columns.iter_mut().zip([
            ("Kills", theirs, account.story.kills[ours]),
            ("Losses", ours, account.story.losses(ours)),
        ]) {
            let colour = side_colours(&account.level)[side];
            let detail = format!("of the {}", account.level.side_names()[side]);
            charts::tile(ui, title, &count.to_string(), colour, &detail);
        }
    });
}

fn luck(ui: &mut Ui, account: &Account) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let tip = "The bar is the share of games with these rolls to make whose dice would be worse.";
    for luck in account.story.luck.iter().filter(|luck| luck.expected > 0.0) {
        let (figures, verdict) = account.describe_luck(luck);
        let colour = side_colours(&account.level)[luck.side];
        charts::meter(ui, &figures, &verdict, luck.percentile() as f32, colour).on_hover_text(tip);
    }
}

fn lists(ui: &mut Ui, account: &Account) {
    ui.columns(3, |columns| {
        for (ui, (title, side, rows)) in columns.iter_mut().zip(account.lists()) {
            charts::titled(ui, title, |ui| {
                let list = ScrollArea::vertical().id_salt(title).auto_shrink(false);
                list.min_scrolled_height(LIST_HEIGHT)
                    .max_height(LIST_HEIGHT)
                    .show(ui, |ui| {
                        if rows.is_empty() {
                            ui.weak("None");
                        }
                        let rows = rows.iter().map(|(name, count)| (*name, f64::from(*count)));
                        charts::meters(ui, rows, 0, side_colours(&account.level)[side]);
                    });
            });
        }
    });
}

fn buttons(ui: &mut Ui) -> Option<Wish> {
    let left = [
        (
            Wish::Leave,
            Control::new("Leave", "Go back to where you came from.").icon(icon::ARROW_LEFT),
        ),
        (
            Wish::Board,
            Control::new(
                "See the board",
                "Put this away for now. Escape does the same.",
            )
            .icon(icon::EYE),
        ),
        (
            Wish::Replay,
            Control::new(
                "Replay",
                "Watch the game again, or take it over at any point.",
            )
            .icon(icon::FILM_STRIP),
        ),
        (
            Wish::Report,
            Control::new(
                "Battle report",
                "Export one HTML file, with a picture of each round.",
            )
            .icon(icon::EXPORT),
        ),
    ];
    // Not on Enter, which the player may still be pressing to end a phase.
    let right = [
        (
            Wish::NewSeed,
            Control::new("New game", "The same level, with fresh dice.")
                .key(Key::N)
                .primary(),
        ),
        (
            Wish::SameSeed,
            Control::new("Same seed again", "Start over, with the same seed.")
                .icon(icon::ARROW_COUNTER_CLOCKWISE),
        ),
    ];
    let offer = |ui: &mut Ui, chosen: Option<Wish>, (wish, control): (Wish, Control)| {
        control
            .at_least(116.0, 34.0)
            .show(ui)
            .then_some(wish)
            .or(chosen)
    };
    let chosen = left
        .into_iter()
        .fold(None, |chosen, button| offer(ui, chosen, button));
    let from_the_right = Layout::right_to_left(Align::Center);
    ui.with_layout(from_the_right, |ui| {
        right
            .into_iter()
            .fold(chosen, |chosen, button| offer(ui, chosen, button))
    })
    .inner
}
