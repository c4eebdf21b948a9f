//! The strip that says how the mission stands. It lies above the board, so it covers nothing.

use bevy_egui::egui::{self, Align, Key, Layout, Margin, Panel, RichText, Ui, vec2};

use super::objectives::{Row, rows};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::mission::{Arrival, Scene, Status};

const ROW_HEIGHT: f32 = 22.0;
/// Any more scroll.
const MOST_ROWS: f32 = 3.0;

pub enum Request {
    Briefing,
    Tips,
}

pub fn show(ui: &mut Ui, scene: &Scene, coming: &[Arrival], is_played: bool) -> Option<Request> {
    let frame = theme::panel().inner_margin(Margin::symmetric(6, 3));
    let strip: Panel = Panel::top("tracker").frame(frame).resizable(false);
    let shown = strip.show(ui, |ui| {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        let row = ui.horizontal_top(|ui| {
            let request: Option<Request> = buttons(ui, is_played && scene.mission.is_lesson());
            let most: f32 = MOST_ROWS * ROW_HEIGHT;
            let scroll = egui::ScrollArea::vertical().auto_shrink([false, true]);
            scroll
                .min_scrolled_height(most)
                .max_height(most)
                .show(ui, |ui| {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        ui.horizontal_wrapped(|ui| standing(ui, scene, coming))
                    });
                });
            request
        });
        row.inner
    });
    shown.inner
}

fn buttons(ui: &mut Ui, has_tips: bool) -> Option<Request> {
    let is_narrow: bool = widgets::is_narrow(ui);
    let mut button = |control: Control, sign: &'static str| match is_narrow {
        true => control.icon_only(sign).show(ui),
        false => control.icon(sign).show(ui),
    };
    let briefing: Control = Control::new("Briefing", "The orders again, with their exact terms.");
    let tips: Control = Control::new("Tips", "Show the lesson's tips again.");
    let asked: [Option<Request>; 2] = [
        button(briefing.key(Key::I), icon::FLAG_BANNER).then_some(Request::Briefing),
        (has_tips && button(tips, icon::LIGHTBULB)).then_some(Request::Tips),
    ];
    asked.into_iter().flatten().next()
}

fn standing(ui: &mut Ui, scene: &Scene, coming: &[Arrival]) {
    let is_narrow: bool = widgets::is_narrow(ui);
    let size: f32 = if is_narrow { theme::SMALL } else { theme::BODY };
    // Each part wraps as a whole.
    let part = |ui: &mut Ui, text: RichText| {
        let words: String = text.text().to_owned();
        let atom = egui::AtomLayout::new(text).wrap_mode(egui::TextWrapMode::Extend);
        let response = ui.add(atom.sense(egui::Sense::hover()));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
        response
    };
    let mut has_bonus: bool = false;
    for row in rows(scene) {
        let follows_a_bonus: bool = std::mem::replace(&mut has_bonus, row.is_bonus());
        if !row.join.is_empty() && !follows_a_bonus {
            let join = RichText::new(row.join.to_uppercase()).font(theme::bold(11.0));
            part(ui, join.color(theme::MUTED));
        }
        let (_, colour, status) = row.look();
        part(ui, title(&row, size).color(colour)).on_hover_text(format!("{status}. {}", row.terms));
    }
    if !scene.mission.offers.is_empty() {
        let supply: u32 = scene.progress.supply(scene.mission);
        let words: String = format!("{} Supply {supply}", icon::COINS);
        widgets::chip(ui, words, theme::TEXT)
            .on_hover_text("Objectives pay it. Between rounds, each point buys one thing.");
    }
    if !coming.is_empty() {
        let lines: Vec<String> = Vec::from_iter(coming.iter().map(|it| match it.edge {
            Some(edge) => format!("{}, from the {}", it.what, edge.name()),
            None => it.what.clone(),
        }));
        let mut edges: Vec<_> = Vec::from_iter(coming.iter().filter_map(|it| it.edge));
        edges.sort();
        edges.dedup();
        let edges: String = Vec::from_iter(edges.iter().map(|edge| edge.name())).join(", ");
        let whence: &str = if edges.is_empty() {
            "see the board"
        } else {
            &edges
        };
        let words: String = format!("{} Next wave: {whence}", icon::WARNING);
        widgets::chip(ui, words, Tone::Bad.colour()).on_hover_text(lines.join("\n"));
    }
}

fn title(row: &Row, size: f32) -> RichText {
    let text: RichText = RichText::new(row.title());
    match row.status {
        Status::Open if !row.is_bonus() => text.font(theme::bold(size)),
        Status::Dropped => text.size(size).strikethrough(),
        _ => text.size(size),
    }
}
