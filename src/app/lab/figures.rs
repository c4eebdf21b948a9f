//! A run's results as tiles and charts.

use bevy_egui::egui::{Color32, Stroke, Ui};
use egui_plot::{Bar, BarChart, FilledArea, HoverPosition, Line, LineStyle, PlotUi, Points};

use crate::app::charts::{self, side_colours};
use crate::app::theme;
use crate::app::widgets;
use crate::files::levels::Scoring;
use crate::lab::{Estimate, Group, Histogram, Results};
use crate::table::percent_to;

const MOST_BARS: u32 = 30;
const MOST_CURVE_POINTS: u32 = 200;

pub fn tiles(ui: &mut Ui, results: &Results) {
    let [first, second] = side_colours(&results.level);
    let mean = |ui: &mut Ui, title: &str, histogram: &Histogram, colour| {
        let Estimate { value, low, high } = histogram.mean();
        charts::tile(
            ui,
            title,
            &format!("{value:.1}"),
            colour,
            &format!("mean; 95% range {low:.1} to {high:.1}"),
        );
    };
    ui.columns_const(|[left, middle, right]| {
        if results.level.scoring() == Scoring::Wins {
            let shares = results.verdict_shares();
            for (side, (ui, colour)) in [(left, first), (middle, second)].into_iter().enumerate() {
                let [_, low, high] = percentages(shares[side]);
                let title = format!("{} win", results.level.side_names()[side]);
                charts::tile(
                    ui,
                    &title,
                    &percent_to(shares[side].value, 1),
                    colour,
                    &format!("95% range {low:.1} to {high:.1}"),
                );
            }
            let detail = format!("median; {} are draws", percent_to(shares[2].value, 1));
            charts::tile(
                right,
                "Rounds played",
                &results.rounds.median().to_string(),
                theme::TEXT,
                &detail,
            );
        } else {
            // With a goal to reach, a shorter game may be the better one.
            let length = results
                .level
                .goal()
                .map_or("Rounds survived", |_| "Rounds played");
            mean(left, length, &results.rounds, first);
            mean(middle, "Kills", &results.kills, second);
            let scores = results.scores();
            if let Some(goal) = results.level.goal() {
                let won = results.goals_reached();
                let share = percent_to(results.per_game(won), 1);
                let detail = format!("{won} of {}; best {} kills", results.games(), scores.max());
                charts::tile(
                    right,
                    &format!("Reach {goal} kills"),
                    &share,
                    theme::TEXT,
                    &detail,
                );
            } else {
                let detail = format!("worst {}, best {}", scores.min(), scores.max());
                let median = scores.median().to_string();
                charts::tile(right, "Median score", &median, theme::TEXT, &detail);
            }
        }
    });
}

fn percentages(share: Estimate) -> [f64; 3] {
    [share.value, share.low, share.high].map(|share| share * 100.0)
}

/// The share of games that reached each score, with the pinned run's dashed behind it.
pub fn curve(ui: &mut Ui, results: &Results, pinned: Option<&Results>, height: f32) {
    let (title, unit) = match results.level.scoring() {
        Scoring::Rounds => ("Games that survive each round", "round"),
        Scoring::Kills => ("Games that reach each number of kills", "kills"),
        Scoring::Wins => ("Games that last to each round", "round"),
    };
    let describe = |hover: &HoverPosition| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
            hover;
        let score = position.x.round().max(0.0) as u32;
        let share = |results: &Results| results.scores().at_least(score).as_percent();
        let pinned = pinned.map(|pinned| format!("\npinned: {}", share(pinned)));
        Some(format!(
            "{unit} {score}: {}{}",
            share(results),
            pinned.unwrap_or_default()
        ))
    };
    let key = pinned.map_or("", |_| " (dashed: pinned)");
    charts::titled(ui, &format!("{title}{key}"), |ui| {
        charts::plot("curve", height)
            .include_y(100.0)
            .y_axis_formatter(|mark, _| format!("{}%", mark.value))
            .label_formatter(describe)
            .show(ui, |plot| {
                if let Some(pinned) = pinned {
                    band(
                        plot,
                        pinned.scores(),
                        theme::MUTED,
                        LineStyle::dashed_loose(),
                    );
                }
                band(
                    plot,
                    results.scores(),
                    side_colours(&results.level)[0],
                    LineStyle::Solid,
                );
            });
    });
}

fn band(plot: &mut PlotUi, scores: &Histogram, colour: Color32, style: LineStyle) {
    let step = (scores.max() / MOST_CURVE_POINTS + 1) as usize;
    let places: Vec<u32> = (0..=scores.max() + step as u32).step_by(step).collect();
    let along: Vec<f64> = places.iter().copied().map(f64::from).collect();
    let [value, low, high] = [0, 1, 2].map(|part| {
        Vec::from_iter(
            places
                .iter()
                .map(|score| percentages(scores.at_least(*score))[part]),
        )
    });
    plot.add(
        FilledArea::new("", &along, &low, &high)
            .fill_color(colour.gamma_multiply(0.22))
            .stroke(Stroke::NONE)
            .allow_hover(false),
    );
    let points: Vec<[f64; 2]> = along.into_iter().zip(value).map(<[f64; 2]>::from).collect();
    if points.len() <= MOST_BARS as usize && style == LineStyle::Solid {
        plot.points(Points::new("", points.clone()).color(colour).radius(3.0));
    }
    plot.line(Line::new("", points).color(colour).width(2.0).style(style));
}

/// The share of games at each score, each bar with its interval.
pub fn histogram(ui: &mut Ui, results: &Results, height: f32) {
    let colour = side_colours(&results.level)[0];
    let groups = results.scores().grouped(MOST_BARS);
    let middle = |group: &Group| f64::from(group.values.start() + group.values.end()) / 2.0;
    let share = |group: &Group| Estimate::share(group.games, results.games());
    let bar = |group: &Group| {
        Bar::new(middle(group), share(group).value * 100.0)
            .width(group.values.clone().count() as f64 * 0.82)
            .name(format!("{}: {}", group.label(), share(group).as_percent()))
            .fill(colour.gamma_multiply(0.6))
            .stroke(Stroke::NONE)
    };
    charts::titled(ui, results.level.scoring().measure(), |ui| {
        let plot = charts::plot("histogram", height)
            .y_axis_formatter(|mark, _| format!("{}%", mark.value));
        plot.show(ui, |plot| {
            let bars = BarChart::new("", groups.iter().map(bar).collect()).color(colour);
            plot.bar_chart(bars.element_formatter(Box::new(|bar, _| bar.name.clone())));
            for group in groups.iter().filter(|group| group.games > 0) {
                let [_, low, high] = percentages(share(group));
                let whisker = vec![[middle(group), low], [middle(group), high]];
                plot.line(
                    Line::new("", whisker)
                        .color(theme::MUTED)
                        .width(1.0)
                        .allow_hover(false),
                );
            }
        });
    });
}

/// What each species of one side does, or suffers, in an average game.
pub struct Species {
    side: usize,
    deaths: bool,
}

impl Default for Species {
    fn default() -> Self {
        Self {
            side: 1,
            deaths: false,
        }
    }
}

impl Species {
    pub fn show(&mut self, ui: &mut Ui, results: &Results) {
        let [first, second] = results.level.side_names();
        ui.horizontal(|ui| {
            widgets::choice(
                ui,
                &mut self.side,
                &[
                    (1, second, "Show this side's species."),
                    (0, first, "Show this side's species."),
                ],
            );
            ui.add_space(4.0);
            let measures = [
                (false, "Kills", "Enemies that each kills in a game."),
                (true, "Deaths", "How many of each die in a game."),
            ];
            widgets::choice(ui, &mut self.deaths, &measures);
        });
        let mut rows: Vec<(&str, f64)> = (results.deadliest(self.side).into_iter())
            .map(|(name, toll)| {
                (
                    name,
                    results.per_game(if self.deaths { toll.deaths } else { toll.kills }),
                )
            })
            .collect();
        let (victims, of) = match self.deaths {
            true => (self.side, "of them all: "),
            false => (1 - self.side, ""),
        };
        let others = Vec::from_iter(
            results.other_losses[victims]
                .iter()
                .map(|(cause, &lost)| (format!("({of}{cause})"), results.per_game(lost))),
        );
        rows.sort_by(|a, b| b.1.total_cmp(&a.1));
        rows.extend(others.iter().map(|(cause, lost)| (cause.as_str(), *lost)));
        bevy_egui::egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                charts::meters(
                    ui,
                    rows.iter().copied(),
                    2,
                    side_colours(&results.level)[self.side],
                );
            });
    }
}
