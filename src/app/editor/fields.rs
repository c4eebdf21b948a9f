//! Labelled fields.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, DragValue, Response, TextEdit, Ui};

use super::design::Limits;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::table::shapes::tidy;
use crate::table::{Area, Edge, Vector};

/// Gives a field the name that screen readers say.
pub fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

pub fn label(ui: &mut Ui, text: &str) {
    ui.colored_label(theme::MUTED, text);
}

type Range<T> = RangeInclusive<T>;

/// A number to type or drag, after its label. Says whether it changed.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: Range<T>,
    unit: &str,
) -> bool {
    label(ui, name);
    show(ui, name, value, range, |field| field.suffix(unit))
}

/// For a number that would do harm on the way, as the 1 of a typed 12 would shrink a piece.
pub fn finished_number(
    ui: &mut Ui,
    name: &str,
    value: &mut f32,
    range: Range<f32>,
    unit: &str,
) -> bool {
    label(ui, name);
    show(ui, name, value, range, |field| {
        field.suffix(unit).update_while_editing(false)
    })
}

/// A whole number without a label.
pub fn count<T: Numeric>(ui: &mut Ui, name: &str, value: &mut T, range: Range<T>) -> bool {
    show(ui, name, value, range, |field| field)
}

fn field<T: Numeric>(value: &mut T, range: Range<T>) -> DragValue<'_> {
    let speed = if range.end().to_f64() > 300.0 {
        0.5
    } else {
        0.05
    };
    DragValue::new(value)
        // A figure that is out of range is a problem to show, not one to change unasked.
        .clamp_existing_to_range(false)
        .speed(speed)
        .custom_formatter(|value, _| ((value * 100.0).round() / 100.0 + 0.0).to_string())
}

fn show<T: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: Range<T>,
    adjust: impl FnOnce(DragValue<'_>) -> DragValue<'_>,
) -> bool {
    let before = *value;
    let size = [
        if T::INTEGRAL { 44.0 } else { 70.0 },
        ui.spacing().interact_size.y,
    ];
    let field = adjust(field(value, range.clone()));
    let response = named(widgets::number_field(ui, field, range, size), name);
    // egui takes up the text that Escape abandoned all the same, in the next pass.
    let (escaped, pass) = (response.id.with("escaped"), ui.ctx().cumulative_pass_nr());
    if response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        ui.data_mut(|data| data.insert_temp(escaped, pass + 1));
    } else if ui.data(|data| data.get_temp(escaped)) == Some(pass) {
        *value = before;
    }
    *value != before
}

/// For a row of buttons that fills a side panel.
pub fn tighten(ui: &mut Ui) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.button_padding.x) = (4.0, 4.0);
}

/// The width of each of `count` things that fill the rest of a row.
pub fn share_of_row(ui: &Ui, count: usize) -> f32 {
    let gap = ui.spacing().item_spacing.x;
    ((ui.available_width() + gap) / count as f32 - gap).floor()
}

/// Rows of labels and fields, lined up.
pub fn grid(ui: &mut Ui, id: &str, body: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id)
        .min_col_width(0.0)
        .spacing([7.0, 6.0])
        .show(ui, body);
}

pub fn text(ui: &mut Ui, name: &str, value: &mut String, longest: usize, width: f32) -> bool {
    let field = TextEdit::singleline(value)
        .char_limit(longest)
        .hint_text(name);
    named(
        ui.add(field.desired_width(width).margin(egui::vec2(6.0, 4.0))),
        name,
    )
    .changed()
}

/// Text of several lines.
pub fn prose(
    ui: &mut Ui,
    [name, hint]: [&str; 2],
    value: &mut String,
    longest: usize,
    rows: usize,
) {
    let field = TextEdit::multiline(value)
        .char_limit(longest)
        .hint_text(hint);
    let field = field.desired_rows(rows).desired_width(f32::INFINITY);
    named(ui.add(field.margin(egui::vec2(6.0, 4.0))), name);
}

/// A place on the board, as four cells of a grid.
pub fn point(ui: &mut Ui, at: &mut (f32, f32), origin: Vector, limits: &Limits) {
    let most: f32 = *limits.board.end();
    for (name, length, zero) in [
        ("East", &mut at.0, origin.x),
        ("North", &mut at.1, origin.y),
    ] {
        let mut measured: f32 = *length - zero;
        if number(ui, name, &mut measured, -most..=most, limits.unit) {
            *length = tidy(measured + zero);
        }
    }
}

/// The shape, place and size of a zone.
pub fn area(ui: &mut Ui, area: &mut Area, origin: Vector, limits: &Limits, tip: &str) {
    let (at, half): ((f32, f32), Vector) = (area.centre().into(), area.half());
    let mut is_round: bool = matches!(area, Area::Circle { .. });
    let shapes = [(true, "Circle", tip), (false, "Rectangle", tip)];
    if widgets::choice(ui, &mut is_round, &shapes) {
        let (radius, size): (f32, (f32, f32)) = (half.min_element(), (half * 2.0).into());
        *area = match is_round {
            true => Area::Circle { at, radius },
            false => Area::Rectangle { at, size },
        };
    }
    let length = |ui: &mut Ui, name: &str, value: &mut f32| {
        number(
            ui,
            name,
            value,
            limits.least..=*limits.board.end(),
            limits.unit,
        );
    };
    grid(ui, "zone", |ui| {
        let (Area::Circle { at, .. } | Area::Rectangle { at, .. }) = area;
        point(ui, at, origin, limits);
        ui.end_row();
        match area {
            Area::Circle { radius, .. } => length(ui, "Radius", radius),
            Area::Rectangle { size, .. } => {
                length(ui, "Across", &mut size.0);
                length(ui, "Deep", &mut size.1);
            }
        }
    });
}

/// A tick for whether a list has an edge.
pub fn edge(ui: &mut Ui, edges: &mut Vec<Edge>, edge: Edge, name: &str, tip: &str) {
    let mut is_listed: bool = edges.contains(&edge);
    if widgets::toggle(ui, &mut is_listed, name, tip) {
        edges.retain(|other| *other != edge);
        edges.extend(is_listed.then_some(edge));
        edges.sort();
    }
}

pub const CARD_WIDTH: f32 = 300.0;

/// So many cards, in as many columns of at least this width as fit.
pub fn cards(ui: &mut Ui, count: usize, width: f32, mut card: impl FnMut(&mut Ui, usize)) {
    let across: usize = ((ui.available_width() / width) as usize).max(1);
    ui.columns(across, |columns| {
        for index in 0..count {
            columns[index % across].push_id(index, |ui| {
                let frame = theme::card().fill(theme::PANEL).stroke((1.0, theme::EDGE));
                frame.show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.vertical(|ui| card(ui, index));
                });
            });
        }
    });
}

const LIST_HEIGHT: f32 = 404.0;
/// A list with more options than this can be searched.
const LONG_LIST: usize = 30;

/// A drop-down list. Returns what was picked.
pub fn pick<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let bare = |(option, words): (T, String)| (option, words, String::new());
    pick_explained(ui, name, shown, width, options.into_iter().map(bare))
}

/// A drop-down list whose options have tooltips, where those are not empty.
pub fn pick_explained<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    options: impl IntoIterator<Item = (T, String, String)>,
) -> Option<T> {
    let list = egui::ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(width)
        .height(LIST_HEIGHT)
        .truncate();
    let search: egui::Id = ui.id().with((name, "search"));
    // It is kept only while the list is open.
    let mut typed: String = ui
        .data_mut(|data| data.remove_temp(search))
        .unwrap_or_default();
    let mut picked = None;
    // Left to itself, the box would grow with its words and never wrap to the next row.
    let room = egui::vec2(width, ui.spacing().interact_size.y);
    let opened = ui.allocate_ui(room, |ui| {
        list.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 2.0;
            ui.spacing_mut().interact_size.y = 23.0;
            let mut options: Vec<(T, String, String)> = options.into_iter().collect();
            if options.len() > LONG_LIST {
                ui.set_min_height(LIST_HEIGHT);
                ui.add(egui::TextEdit::singleline(&mut typed).hint_text("Type to search"))
                    .request_focus();
                options.retain(|option| {
                    option
                        .1
                        .to_lowercase()
                        .contains(&typed.trim().to_lowercase())
                });
                ui.data_mut(|data| data.insert_temp(search, typed));
            }
            for (option, words, tip) in options {
                let mut line = ui.selectable_label(words == shown, &words);
                if !tip.is_empty() {
                    line = line.on_hover_text(tip);
                }
                if line.clicked() {
                    picked = Some(option);
                }
            }
        })
    });
    named(opened.inner.response, name);
    picked
}

/// A drop-down list of named values.
pub fn pick_value<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let shown = options
        .iter()
        .find(|(option, _)| option == value)
        .map_or("", |(_, words)| words);
    let longest = options
        .iter()
        .map(|(_, words)| words.len())
        .max()
        .unwrap_or(0);
    let all = options
        .iter()
        .map(|&(option, words)| (option, words.to_owned()));
    pick(ui, name, shown, 56.0 + 6.5 * longest as f32, all)
        .map(|picked| *value = picked)
        .is_some()
}

/// The button that adds one to a list of `count`, which holds `most`.
pub fn add(ui: &mut Ui, name: &str, tip: &str, count: usize, most: usize) -> bool {
    let button = Control::new(name, tip).icon(icon::PLUS);
    button
        .only_if(count < most, &format!("The limit is {most}."))
        .show(ui)
}

/// The button that takes one from a list of `count`, which may not be empty.
pub fn remove(ui: &mut Ui, name: &str, count: usize) -> bool {
    let button = Control::new(name, "Undo brings it back.").icon_only(icon::X);
    button
        .only_if(count > 1, "There must be at least one.")
        .show(ui)
}

pub fn scrolling(ui: &mut Ui, id: &str, body: impl FnOnce(&mut Ui)) {
    let area = egui::ScrollArea::vertical().id_salt(id);
    area.auto_shrink(false).show(ui, body);
}
