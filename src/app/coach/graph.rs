//! The review's graph: a line for the prospects, and under each of its legs what decisions and
//! luck did to them.

use bevy_egui::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rangef, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2,
    remap, vec2,
};

use super::words;
use crate::app::theme::{self, Tone};
use crate::coach::{Turn, Verdict};
use crate::files::levels::Scoring;
use crate::lab::Estimate;

const LINE_HEIGHT: f32 = 84.0;
const BARS_HEIGHT: f32 = 52.0;
const AXIS_HEIGHT: f32 = 20.0;
const AXIS_WIDTH: f32 = 38.0;
/// The room that a round's number needs.
const NUMBER_WIDTH: f32 = 24.0;
/// Of a bar that may be noise.
const FAINT: f32 = 0.3;

pub fn cost_colour() -> Color32 {
    Tone::Bad.colour()
}

pub fn luck_colour() -> Color32 {
    Tone::Defender.colour()
}

struct Graph<'a> {
    verdict: &'a Verdict,
    scoring: Scoring,
    painter: Painter,
    across: Rangef,
}

/// `step` is the one on the board. Gives the step that the player wants there instead.
pub fn show(ui: &mut Ui, verdict: &Verdict, scoring: Scoring, step: usize) -> Option<usize> {
    let size = vec2(
        ui.available_width(),
        LINE_HEIGHT + AXIS_HEIGHT + BARS_HEIGHT + 6.0,
    );
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Prospects"));
    let graph: Graph<'_> = Graph {
        verdict,
        scoring,
        painter: ui.painter().clone(),
        across: Rangef::new(rect.left() + AXIS_WIDTH, rect.right() - 12.0),
    };
    let (top, foot): (f32, f32) = (rect.top() + 6.0, rect.top() + 6.0 + LINE_HEIGHT);
    let stripe = |index: usize, colour: Color32| {
        let leg = graph.x(index)..=graph.x(index + 1).min(rect.right());
        let leg: Rect = Rect::from_x_y_ranges(leg, rect.y_range());
        graph.painter.rect_filled(leg, 3, colour);
    };
    let turns: &[Turn] = &verdict.turns;
    if let Some(now) = (turns.iter().rposition(|turn| turn.step <= step))
        && turns[now].round.is_some()
    {
        stripe(now, theme::HOVERED);
    }
    graph.line(Rangef::new(foot, top));
    graph.rounds(foot + AXIS_HEIGHT / 2.0);
    graph.bars(rect.bottom() - BARS_HEIGHT / 2.0);
    let pointer: Pos2 = response.interact_pointer_pos().or(response.hover_pos())?;
    let turn: &Turn = turns.get(((pointer.x - graph.x(0)) / graph.pitch()) as usize)?;
    let response = response.on_hover_ui_at_pointer(|ui| graph.describe(ui, turn));
    (response.clicked() && turn.round.is_some()).then_some(turn.step)
}

impl Graph<'_> {
    fn pitch(&self) -> f32 {
        self.across.span() / (self.verdict.length.max(2) - 1) as f32
    }

    fn x(&self, index: usize) -> f32 {
        self.across.min + self.pitch() * index as f32
    }

    fn label(&self, at: Pos2, anchor: Align2, text: String) {
        (self.painter).text(at, anchor, text, theme::plain(theme::SMALL), theme::MUTED);
    }

    fn rule(&self, y: f32, text: String) {
        self.painter.hline(self.across, y, (1.0, theme::EDGE));
        self.label(pos2(self.across.min - 7.0, y), Align2::RIGHT_CENTER, text);
    }

    /// `up` runs from the least score to the greatest.
    fn line(&self, up: Rangef) {
        let all = || self.verdict.turns.iter().map(|turn| turn.prospects);
        let (least, most): (f64, f64) = match self.scoring {
            Scoring::Wins => (0.0, 1.0),
            _ => {
                let least: f64 = all().map(|it| it.low).reduce(f64::min).unwrap_or(0.0);
                let most: f64 = all().map(|it| it.high).fold(least + 1.0, f64::max);
                (least.floor().max(0.0), most.ceil())
            }
        };
        let y = |score: f64| {
            let score: f32 = score.clamp(least, most) as f32;
            remap(score, least as f32..=most as f32, up)
        };
        for score in [least, least.midpoint(most), most] {
            self.rule(y(score), words::figure(self.scoring, score));
        }
        let mut band: Mesh = Mesh::default();
        for (index, prospects) in all().enumerate() {
            for edge in [prospects.low, prospects.high] {
                let wash: Color32 = theme::ACCENT.gamma_multiply(0.15);
                band.colored_vertex(pos2(self.x(index), y(edge)), wash);
                if let Some(first) = (band.vertices.len() as u32).checked_sub(3) {
                    band.add_triangle(first, first + 1, first + 2);
                }
            }
        }
        self.painter.add(band);
        let points: Vec<Pos2> = (all().enumerate())
            .map(|(index, prospects)| pos2(self.x(index), y(prospects.value)))
            .collect();
        self.painter.line(points.clone(), (2.0, theme::ACCENT));
        for (turn, point) in self.verdict.turns.iter().zip(points) {
            match self.is_blamed(turn) {
                true => self.painter.circle_filled(point, 4.5, cost_colour()),
                false => self.painter.circle_filled(point, 2.5, theme::ACCENT),
            };
        }
    }

    fn is_blamed(&self, turn: &Turn) -> bool {
        (self.verdict.mistakes.iter()).any(|mistake| Some(mistake.round) == turn.round)
    }

    fn rounds(&self, y: f32) {
        let every: usize = (NUMBER_WIDTH / self.pitch()) as usize + 1;
        for (index, turn) in self.verdict.turns.iter().enumerate().step_by(every) {
            if let Some(round) = turn.round {
                let middle: Pos2 = pos2(self.x(index) + self.pitch() / 2.0, y);
                self.label(middle, Align2::CENTER_CENTER, round.to_string());
            }
        }
    }

    fn bars(&self, zero: f32) {
        let turns: &[Turn] = &self.verdict.turns;
        let sizes = turns.iter().flat_map(|turn| [turn.cost, turn.luck]);
        // A quiet game's noise must not fill the chart.
        let least: f64 = if self.scoring == Scoring::Wins {
            0.1
        } else {
            0.5
        };
        let largest: f64 = (sizes.flatten()).fold(least, |most, it| most.max(it.value.abs()));
        self.rule(zero, "0".into());
        let width: f32 = (self.pitch() * 0.36).min(16.0);
        for (index, turn) in turns.iter().enumerate() {
            let Some((cost, luck)) = turn.cost.zip(turn.luck) else {
                continue;
            };
            let middle: f32 = self.x(index) + self.pitch() / 2.0;
            for (side, gain, colour, is_sure) in [
                (-1.0, -cost.value, cost_colour(), self.is_blamed(turn)),
                (1.0, luck.value, luck_colour(), is_beyond_noise(luck)),
            ] {
                let height: f32 = (gain / largest) as f32 * BARS_HEIGHT / 2.0;
                let tip: Pos2 = pos2(middle + side * width, zero - height);
                let bar: Rect = Rect::from_two_pos(pos2(middle + side * 0.5, zero), tip);
                let fill: Color32 = colour.gamma_multiply(if is_sure { 1.0 } else { FAINT });
                self.painter.rect_filled(bar, 1, fill);
            }
        }
    }

    fn describe(&self, ui: &mut Ui, turn: &Turn) {
        let prospects: String = words::score(self.scoring, turn.prospects.value);
        ui.label(format!("{}: {prospects}", words::turn(turn.round)));
        if let Some((cost, luck)) = turn.cost.zip(turn.luck) {
            let change = |change: Estimate, sign: f64| words::change(self.scoring, change, sign);
            ui.colored_label(cost_colour(), format!("Decisions {}", change(cost, -1.0)));
            ui.colored_label(luck_colour(), format!("Luck {}", change(luck, 1.0)));
            ui.weak("A faint bar may be noise. Click to see this turn.");
        }
    }
}

fn is_beyond_noise(change: Estimate) -> bool {
    change.low > 0.0 || change.high < 0.0
}
