//! What the game has to tell the player: passing toasts, and dialogs for what went wrong.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Key};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::screen::{Panels, Screen};
use super::theme::{self, Tone};
use super::widgets::{self, Control, icon};
use crate::clock;

const TOAST_LIFE: Duration = Duration::from_millis(4500);

#[derive(Resource, Default)]
pub struct Notices {
    toast: Option<Toast>,
    dialogs: VecDeque<(String, String)>,
}

struct Toast {
    text: String,
    refusal: bool,
    since: Duration,
}

impl Notices {
    /// Something went well, such as a save.
    pub fn done(&mut self, text: impl ToString) {
        self.toast(text.to_string(), false);
    }

    /// An order was refused, and why.
    pub fn refuse(&mut self, reason: impl ToString) {
        self.toast(reason.to_string(), true);
    }

    /// Something that the player must read, mostly because it went wrong.
    pub fn error(&mut self, title: &str, cause: impl ToString) {
        let dialog = (title.to_owned(), cause.to_string());
        if !self.dialogs.contains(&dialog) {
            self.dialogs.push_back(dialog);
        }
    }

    /// Takes the toast away.
    pub fn hush(&mut self) {
        self.toast = None;
    }

    fn toast(&mut self, text: String, refusal: bool) {
        let since = clock::uptime();
        self.toast = Some(Toast {
            text,
            refusal,
            since,
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(EguiPrimaryContextPass, show.in_set(Panels::Dialogs));
}

fn show(
    mut contexts: EguiContexts,
    mut notices: ResMut<Notices>,
    screen: Res<State<Screen>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(reason) = widgets::take_refusal(context) {
        notices.refuse(reason);
    }
    notices
        .toast
        .take_if(|toast| clock::uptime() - toast.since > TOAST_LIFE);
    if let Some(toast) = &notices.toast {
        show_toast(context, toast, *screen.get());
        context.request_repaint_after(TOAST_LIFE.saturating_sub(clock::uptime() - toast.since));
    }
    if let Some((title, cause)) = notices.dialogs.front() {
        let (read, dismissed) = widgets::dialog(context, title, 520.0, |ui| {
            egui::ScrollArea::vertical()
                .max_height(360.0)
                .show(ui, |ui| {
                    ui.add(egui::Label::new(cause).selectable(true));
                });
            ui.add_space(8.0);
            Control::new("OK", "Close this message.")
                .key(Key::Enter)
                .primary()
                .show(ui)
        });
        if read || dismissed {
            notices.dialogs.pop_front();
        }
    }
    Ok(())
}

fn show_toast(context: &egui::Context, toast: &Toast, screen: Screen) {
    // The horde has much to tell just as its bottom bar says what to do next.
    let (place, offset): (Align2, [f32; 2]) =
        match screen == Screen::Horde && !widgets::is_narrow(context) {
            true => (Align2::CENTER_TOP, [30.0, 2.0]),
            false => (Align2::CENTER_BOTTOM, [0.0, -6.0]),
        };
    let (sign, tone) = if toast.refusal {
        (icon::PROHIBIT, Tone::Bad)
    } else {
        (icon::CHECK_CIRCLE, Tone::Good)
    };
    egui::Area::new("toast".into())
        // Over a bar, where it hides nothing that is being played.
        .anchor(place, offset)
        .order(egui::Order::Tooltip)
        .interactable(false)
        .show(context, |ui| {
            let frame = theme::floating()
                .inner_margin(egui::Margin::symmetric(10, 6))
                .stroke((1.0, tone.colour()));
            frame.show(ui, |ui| {
                ui.set_max_width(520_f32.min(context.viewport_rect().width() - 30.0));
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal_wrapped(|ui| {
                    ui.colored_label(tone.colour(), sign);
                    ui.label(&toast.text);
                });
            });
        });
}
