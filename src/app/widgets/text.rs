//! Text in the type scale's few styles.

use bevy_egui::egui::{
    AtomLayout, Color32, Frame, Margin, Response, RichText, Sense, TextWrapMode, Ui, WidgetInfo,
    WidgetType,
};

use crate::app::theme;

pub fn heading(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).font(theme::bold(theme::HEADING)))
}

pub fn strong(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    ui.label(
        RichText::new(text)
            .font(theme::bold(theme::BODY))
            .color(colour),
    )
}

/// A small capital title over a group.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    capitals(ui, title);
}

/// The same with no room above it, for the head of a card.
pub fn capitals(ui: &mut Ui, title: &str) {
    ui.label(
        RichText::new(title.to_uppercase())
            .font(theme::bold(theme::SMALL))
            .extra_letter_spacing(0.8)
            .color(theme::MUTED),
    );
}

/// Small, quiet text.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().color(theme::MUTED))
}

/// A word on a tinted lozenge, such as a state or a special rule.
pub fn chip(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    let words = text.into();
    let text = RichText::new(&words).small().color(colour);
    let frame = Frame::new()
        .fill(colour.gamma_multiply(0.16))
        .corner_radius(theme::ROUNDING)
        .inner_margin(Margin::symmetric(6, 2));
    // An atom layout wraps to the next row as a whole, which a framed scope does not.
    let response = ui.add(
        AtomLayout::new(text)
            .frame(frame)
            .wrap_mode(TextWrapMode::Extend)
            .sense(Sense::click()),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    response
}
