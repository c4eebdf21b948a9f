//! The way into the rules reference from any card, log line or screen.

use bevy_egui::egui::{Context, Id, Key, Ui};

use super::widgets::{Control, icon};

#[derive(Clone, Default)]
struct Asked(String);

/// Opens the reference on the entry of this title, or else on a search for it.
pub fn look_up(context: &Context, topic: impl Into<String>) {
    context.data_mut(|data| data.insert_temp(Id::NULL, Asked(topic.into())));
    context.request_repaint();
}

/// What was asked for since the last call. An empty topic asks for the whole reference.
pub fn take(context: &Context) -> Option<String> {
    let asked = context.data_mut(|data| data.remove_temp::<Asked>(Id::NULL));
    asked.map(|Asked(topic)| topic)
}

pub fn button(ui: &mut Ui) {
    let control = Control::new("Rules", "Search the rules of both games.");
    if control
        .icon_only(icon::BOOK_OPEN_TEXT)
        .key(Key::F1)
        .show(ui)
    {
        look_up(ui.ctx(), "");
    }
}
