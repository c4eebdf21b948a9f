//! A run's results as tiles and charts, with another run's in grey beside them.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Color32, Stroke, Ui};
use egui_plot::{Bar, BarChart, FilledArea, HoverPosition, Line, LineStyle, PlotUi, Points};

use crate::app::charts::{self, side_colours};
use crate::app::theme;
use crate::files::levels::Scoring;
use crate::lab::{Estimate, Group, Histogram, Results};
use crate::table::percent_to;

const MOST_BARS: u32 = 30;
const MOST_CURVE_POINTS: u32 = 200;

struct Tile {
    title: String,
    figure: String,
    detail: String,
}

pub fn tiles(ui: &mut Ui, results: &Results, other: Option<&Results>) {
    let [first, second] = side_colours(&results.level);
    let others = other.map(figures);
    ui.columns(3, |columns| {
        for (index, tile) in figures(results).into_iter().enumerate() {
            let against = others.as_ref().map(|others| match &others[index] {
                other if other.title == tile.title => format!("\nagainst {}", other.figure),
                other => format!("\nagainst {}: {}", other.title.to_lowercase(), other.figure),
            });
            let detail = tile.detail + &against.unwrap_or_default();
            let colour = [first, second, theme::TEXT][index];
            charts::tile(
                &mut columns[index],
                &tile.title,
                &tile.figure,
                colour,
                &detail,
            );
        }
    });
}

fn figures(results: &Results) -> [Tile; 3] {
    let tile = |title: &str, figure: String, detail: String| Tile {
        title: title.to_owned(),
        figure,
        detail,
    };
    let mean = |title: &str, histogram: &Histogram| {
        let Estimate { value, low, high } = histogram.mean();
        tile(
            title,
            format!("{value:.1}"),
            format!("mean; 95%: {low:.1} to {high:.1}"),
        )
    };
    let scores = results.scores();
    if results.level.scoring() == Scoring::Wins {
        let shares = results.verdict_shares();
        let wins = |side: usize| {
            let [_, low, high] = percentages(shares[side]);
            let title = format!("{} win", results.level.side_names()[side]);
            tile(
                &title,
                percent_to(shares[side].value, 1),
                format!("95%: {low:.1} to {high:.1}"),
            )
        };
        let draws = format!("median; {} drawn", percent_to(shares[2].value, 1));
        return [
            wins(0),
            wins(1),
            tile("Rounds played", scores.median().to_string(), draws),
        ];
    }
    let (length, last) = match results.level.goal() {
        // With a goal to reach, a shorter game may be the better one.
        Some(goal) => {
            let won = results.goals_reached();
            let detail = format!("{won} of {}; best {} kills", results.games(), scores.max());
            let share = percent_to(results.per_game(won), 1);
            (
                "Rounds played",
                tile(&format!("Reach {goal} kills"), share, detail),
            )
        }
        None => {
            let detail = format!("worst {}, best {}", scores.min(), scores.max());
            (
                "Rounds survived",
                tile("Median score", scores.median().to_string(), detail),
            )
        }
    };
    [
        mean(length, &results.rounds),
        mean("Kills", &results.kills),
        last,
    ]
}

/// The other run's games by the measure that this one is scored in.
fn alike<'a>(results: &Results, other: &'a Results) -> &'a Histogram {
    match results.level.scoring() {
        Scoring::Kills => &other.kills,
        Scoring::Rounds | Scoring::Wins => &other.rounds,
    }
}

fn percentages(share: Estimate) -> [f64; 3] {
    [share.value, share.low, share.high].map(|share| share * 100.0)
}

/// The share of games that reached each score, with the other run's dashed behind it.
pub fn curve(ui: &mut Ui, results: &Results, other: Option<&Results>, height: f32) {
    let other = other.map(|other| alike(results, other));
    let (title, unit) = match results.level.scoring() {
        Scoring::Rounds => ("Games that survive each round", "round"),
        Scoring::Kills => ("Games that reach each number of kills", "kills"),
        Scoring::Wins => ("Games that last to each round", "round"),
    };
    let describe = |hover: &HoverPosition| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
            hover;
        let score = position.x.round().max(0.0) as u32;
        let share = |scores: &Histogram| scores.at_least(score).as_percent();
        let other = other.map(|other| format!("\nagainst {}", share(other)));
        Some(format!(
            "{unit} {score}: {}{}",
            share(results.scores()),
            other.unwrap_or_default()
        ))
    };
    let key = other.map_or("", |_| " (dashed: other run)");
    charts::titled(ui, &format!("{title}{key}"), |ui| {
        charts::plot("curve", height)
            .include_y(100.0)
            .y_axis_formatter(|mark, _| format!("{}%", mark.value))
            .label_formatter(describe)
            .show(ui, |plot| {
                if let Some(other) = other {
                    band(plot, other, theme::MUTED, LineStyle::dashed_loose());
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

/// The share of games at each score, each bar with its interval. The other run's are hollow.
pub fn histogram(ui: &mut Ui, results: &Results, other: Option<&Results>, height: f32) {
    let (scores, other) = (results.scores(), other.map(|other| alike(results, other)));
    let all = || other.into_iter().chain([scores]);
    let span =
        all().map(Histogram::min).min().unwrap_or(0)..=all().map(Histogram::max).max().unwrap_or(0);
    let key = other.map_or("", |_| " (hollow: other run)");
    charts::titled(
        ui,
        &format!("{}{key}", results.level.scoring().measure()),
        |ui| {
            let plot = charts::plot("histogram", height)
                .y_axis_formatter(|mark, _| format!("{}%", mark.value));
            plot.show(ui, |plot| {
                let colour = Some(side_colours(&results.level)[0]);
                match other {
                    Some(other) => {
                        bars(plot, other, &span, (-0.21, 0.38), None);
                        bars(plot, scores, &span, (0.21, 0.38), colour);
                    }
                    None => bars(plot, scores, &span, (0.0, 0.82), colour),
                }
            });
        },
    );
}

/// The offset and the width of each bar are shares of its group's.
fn bars(
    plot: &mut PlotUi,
    scores: &Histogram,
    span: &RangeInclusive<u32>,
    (offset, width): (f64, f64),
    fill: Option<Color32>,
) {
    let groups = scores.grouped_over(span, MOST_BARS);
    let size = |group: &Group| f64::from(group.values.end() - group.values.start() + 1);
    let middle = |group: &Group| {
        f64::from(group.values.start() + group.values.end()) / 2.0 + offset * size(group)
    };
    let share = |group: &Group| Estimate::share(group.games, scores.games());
    let filled = || groups.iter().filter(|group| group.games > 0);
    let bar = |group: &Group| {
        Bar::new(middle(group), share(group).value * 100.0)
            .width(size(group) * width)
            .name(format!("{}: {}", group.label(), share(group).as_percent()))
            .fill(fill.map_or(theme::PANEL, |colour| colour.gamma_multiply(0.6)))
            .stroke(fill.map_or(Stroke::new(1.0, theme::MUTED), |_| Stroke::NONE))
    };
    let bars = BarChart::new("", filled().map(bar).collect()).color(fill.unwrap_or(theme::MUTED));
    plot.bar_chart(bars.element_formatter(Box::new(|bar, _| bar.name.clone())));
    for group in filled() {
        let [_, low, high] = percentages(share(group));
        let whisker = vec![[middle(group), low], [middle(group), high]];
        plot.line(
            Line::new("", whisker)
                .color(theme::MUTED)
                .width(1.0)
                .allow_hover(false),
        );
    }
}
