//! The parts that the lab, the end screen and the records show figures with.

use bevy_egui::egui::{self, Align, Color32, Layout, Rect, Response, RichText, Sense, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::dogfight::look::side_tone;
use super::theme::{self, Tone};
use super::widgets;
use crate::dogfight::Side;
use crate::files::Level;

const METER_HEIGHT: f32 = 20.0;
const ABOUT_THIS_MANY_MARKS: f64 = 7.0;

pub fn side_colours(level: &Level) -> [Color32; 2] {
    match level {
        Level::Horde(_) => [Tone::Defender, Tone::Attacker],
        Level::Dogfight(level) => Side::BOTH.map(|side| side_tone(level.factions().colours(side))),
    }
    .map(Tone::colour)
}

/// A chart that fits its data and stays put, with whole numbers on both axes.
pub fn plot<'a>(id: &str, height: f32) -> Plot<'a> {
    Plot::new(id)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(theme::EDGE)
        .grid_fade(0.0)
        .x_grid_spacer(|input| whole_marks(&input, ABOUT_THIS_MANY_MARKS))
        .y_grid_spacer(|input| whole_marks(&input, ABOUT_THIS_MANY_MARKS / 2.0))
        .custom_x_axes(vec![quiet(AxisHints::new_x())])
        .custom_y_axes(vec![quiet(AxisHints::new_y()).min_thickness(36.0)])
        .include_y(0.0)
}

/// Our marks are few, so none needs to fade for want of room.
fn quiet(axis: AxisHints<'_>) -> AxisHints<'_> {
    axis.label_spacing(8.0..=9.0)
        .tick_label_font(theme::plain(theme::SMALL))
        .tick_label_color(theme::MUTED)
}

fn whole_marks(input: &GridInput, about: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let mut steps =
        (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let Some(step_size) = steps.find(|step| (high - low) / step <= about * 1.7) else {
        return Vec::new();
    };
    let indexes = (low / step_size).ceil().max(0.0) as i64..=(high / step_size).floor() as i64;
    indexes
        .map(|index| GridMark {
            value: index as f64 * step_size,
            step_size,
        })
        .collect()
}

/// A card as wide as the space, under a small title.
pub fn titled<R>(ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui) -> R) -> R {
    let card = theme::card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        widgets::capitals(ui, title);
        body(ui)
    });
    card.inner
}

/// One large figure, with a line or two under it.
pub fn tile(ui: &mut Ui, title: &str, figure: &str, colour: Color32, detail: &str) {
    titled(ui, title, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(
            RichText::new(figure)
                .font(theme::bold(theme::HEADING + 4.0))
                .color(colour),
        );
        for line in detail.split('\n') {
            ui.add(egui::Label::new(RichText::new(line).small().color(theme::MUTED)).truncate());
        }
    });
}

/// A name and a figure on a bar that fills `share` of the row.
pub fn meter(ui: &mut Ui, name: &str, figure: &str, share: f32, colour: Color32) -> Response {
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), METER_HEIGHT), Sense::hover());
    let bar = Rect::from_min_size(
        row.min,
        vec2(row.width() * share.clamp(0.0, 1.0), row.height()),
    );
    ui.painter().rect_filled(row, 3, theme::PANEL);
    ui.painter()
        .rect_filled(bar, 3, colour.gamma_multiply(0.38));
    let inside = egui::UiBuilder::new().max_rect(row.shrink2(vec2(6.0, 0.0)));
    let mut inside = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    inside.label(RichText::new(figure).font(theme::bold(theme::SMALL)));
    inside.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(RichText::new(name).small()).truncate());
    });
    response
}

/// Meters on one scale, which the largest value fills.
pub fn meters<'a>(
    ui: &mut Ui,
    rows: impl Iterator<Item = (&'a str, f64)> + Clone,
    decimals: usize,
    colour: Color32,
) {
    let largest = rows
        .clone()
        .map(|(_, value)| value)
        .fold(f64::MIN_POSITIVE, f64::max);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (name, value) in rows {
            meter(
                ui,
                name,
                &format!("{value:.decimals$}"),
                (value / largest) as f32,
                colour,
            );
        }
    });
}

/// A screen's top bar. Says whether the player asked to go back.
pub fn top_bar(ui: &mut Ui, title: &str, rest: impl FnOnce(&mut Ui)) -> bool {
    let bar = egui::Panel::top("top")
        .frame(theme::panel())
        .show(ui, |ui| {
            ui.horizontal(|ui| {
                let back =
                    widgets::Control::new("Back", "Leave this screen. Escape does the same.");
                let back = back.icon(widgets::icon::ARROW_LEFT).show(ui);
                ui.add_space(6.0);
                ui.label(RichText::new(title).font(theme::bold(theme::LARGE)));
                ui.add_space(6.0);
                rest(ui);
                back || widgets::escape(ui)
            })
        });
    bar.inner.inner
}

/// What an empty screen says in place of its content.
pub fn vacancy(ui: &mut Ui, sign: &str, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 110.0).max(0.0));
        ui.label(
            RichText::new(sign)
                .size(theme::TITLE * 1.5)
                .color(theme::EDGE),
        );
        widgets::heading(ui, title);

        ui.weak(advice);
    });
}
