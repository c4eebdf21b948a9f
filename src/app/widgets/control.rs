//! The button: it always has a tooltip, shows its key, and says why when it is disabled.

use bevy_egui::egui::{
    self, Atom, AtomExt, Atoms, Button, Key, KeyboardShortcut, Modifiers, RectAlign, Response,
    RichText, Stroke, Tooltip, Ui, Vec2, WidgetInfo, WidgetType,
};

use crate::app::theme::{self, Tone};

const POPUP: &str = "a popup was open";

#[must_use]
#[derive(Clone, Default)]
pub struct Control {
    label: String,
    tip: String,
    detail: Option<String>,
    icon: Option<&'static str>,
    icon_only: bool,
    key: Option<KeyboardShortcut>,
    refusal: Option<String>,
    selected: bool,
    primary: bool,
    quiet: bool,
    tip_beside: bool,
    size: Vec2,
}

impl Control {
    pub fn new(label: impl Into<String>, tip: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            tip: tip.into(),
            ..Self::default()
        }
    }

    pub fn icon(mut self, icon: &'static str) -> Self {
        self.icon = Some(icon);
        self
    }

    /// Shows the icon alone; the label moves to the tooltip.
    pub fn icon_only(mut self, icon: &'static str) -> Self {
        self.icon_only = true;
        self.icon(icon)
    }

    /// A few small words after the label.
    pub fn detail(mut self, detail: Option<String>) -> Self {
        self.detail = detail;
        self
    }

    pub fn key(self, key: Key) -> Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.key = Some(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// Disables the control when there is a reason to.
    pub fn refused(mut self, reason: Option<impl ToString>) -> Self {
        self.refusal = self.refusal.or(reason.map(|reason| reason.to_string()));
        self
    }

    /// Disables the control, for this reason, unless `allowed`.
    pub fn only_if(self, allowed: bool, reason: &str) -> Self {
        self.refused((!allowed).then_some(reason))
    }

    pub fn selected(mut self, selected: bool) -> Self {
        self.selected = selected;
        self
    }

    /// The one prominent button of a screen or dialog.
    pub fn primary(mut self) -> Self {
        self.primary = true;
        self
    }

    /// A lesser choice among others.
    pub fn quiet(mut self) -> Self {
        self.quiet = true;
        self
    }

    /// For a column of controls, where a tooltip below would cover the next.
    pub fn tip_beside(mut self) -> Self {
        self.tip_beside = true;
        self
    }

    pub fn at_least(mut self, width: f32, height: f32) -> Self {
        self.size = Vec2::new(width, height);
        self
    }

    /// Says whether it was clicked or its key was pressed.
    pub fn show(self, ui: &mut Ui) -> bool {
        self.respond(ui).0
    }

    /// As `show`, with the response for those who also preview on hover.
    pub fn respond(self, ui: &mut Ui) -> (bool, Response) {
        let enabled = self.refusal.is_none() && ui.is_enabled();
        let response = ui.add_enabled(enabled, self.button(enabled));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, &self.label));
        let mut tip = match response.enabled() {
            true => Tooltip::for_enabled(&response),
            false => Tooltip::for_disabled(&response),
        };
        if self.tip_beside {
            let row = response.rect.with_max_x(ui.max_rect().right());
            tip.popup = tip.popup.anchor(row).align(RectAlign::RIGHT);
        }
        tip.show(|ui| self.tooltip(ui));
        let keyed = enabled
            && self
                .key
                .is_some_and(|key| pressed(ui, key.modifiers, key.logical_key));
        (keyed || response.clicked(), response)
    }

    fn button(&self, enabled: bool) -> Button<'static> {
        let text = match self.icon {
            Some(icon) if self.icon_only => RichText::new(icon).size(theme::LARGE),
            Some(icon) => RichText::new(format!("{icon}  {}", self.label)),
            None => RichText::new(&self.label),
        };
        let centred = |text: RichText| {
            let mut atoms = Atoms::new((Atom::grow(), text));
            if let Some(detail) = &self.detail {
                let ink = if self.primary {
                    theme::ROOM
                } else {
                    theme::MUTED
                };
                let small = RichText::new(format!("   {detail}")).size(theme::SMALL);
                atoms.push_right(small.color(ink).atom_shrink(true));
            }
            atoms.push_right(Atom::grow());
            let button = Button::new(atoms).gap(0.0);
            match self.detail {
                Some(_) => button.truncate(),
                None => button,
            }
        };
        let button = if self.primary && enabled {
            centred(text.font(theme::bold(theme::BODY)).color(theme::ROOM))
                .fill(theme::ACCENT)
                .stroke(Stroke::NONE)
        } else if self.quiet && !self.selected {
            centred(text).fill(egui::Color32::TRANSPARENT)
        } else {
            centred(text).selected(self.selected)
        };
        button.min_size(self.size)
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            super::strong(ui, &self.label, theme::TEXT);
            if let Some(key) = &self.key {
                super::chip(ui, ui.ctx().format_shortcut(key), theme::ACCENT);
            }
        });
        ui.label(&self.tip);
        if let Some(reason) = &self.refusal {
            ui.colored_label(Tone::Caution.colour(), reason);
        }
    }
}

/// Takes a key press, unless the player is typing or a dialog lies over `ui`.
pub fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let reachable = ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    reachable && !ui.ctx().text_edit_focused() && ui.input_mut(|input| take(input, modifiers, key))
}

/// Takes Escape. Ask innermost first: a gesture, then a selection, then the screen.
pub fn escape(ui: &Ui) -> bool {
    let had_popup = ui.data(|data| data.get_temp(POPUP.into())) == Some(true);
    !had_popup && pressed(ui, Modifiers::NONE, Key::Escape)
}

/// Call it first in a frame. An open list takes Escape for itself, and is gone before a screen asks.
pub fn note_popups(context: &egui::Context) {
    let is_open = egui::Popup::is_any_open(context);
    context.data_mut(|data| data.insert_temp(POPUP.into(), is_open));
}

/// egui's own matching ignores an extra Shift, which would make redo an undo.
fn take(input: &mut egui::InputState, wanted: Modifiers, wanted_key: Key) -> bool {
    let needs_shift = matches!(wanted_key, Key::Plus | Key::Questionmark);
    let found = input.events.iter().position(|event| {
        matches!(event, egui::Event::Key { key, modifiers, pressed: true, .. }
            if *key == wanted_key && (needs_shift || modifiers.matches_exact(wanted)))
    });
    found.map(|index| input.events.remove(index)).is_some()
}
