//! The panels beside the board. Each folds to a slim rail.

use bevy_egui::egui::{self, Align, Key, Layout, Margin, Panel, Ui, vec2};

use super::{Frame, Question};
use crate::app::play::{Played, Tip, guide};
use crate::app::widgets::{self, Control, icon};
use crate::app::{board, mission, theme, topic};

const CARD_WIDTH: f32 = 292.0;
const CARD_RAIL: f32 = 44.0;
const LOG_WIDTH: f32 = 280.0;
const REVIEW_WIDTH: f32 = 372.0;
const TOOL_RAIL: f32 = 37.0;
const SHEET_SHARE: f32 = 0.48;

/// Whether the left panel is open. It remembers the player's choice for while it is needed, and for
/// while it is not.
#[derive(Default)]
pub(super) struct Fold {
    is_needed: bool,
    is_overruled: [bool; 2],
}

impl Fold {
    pub fn toggle(&mut self) {
        self.is_overruled[usize::from(self.is_needed)] ^= true;
    }

    fn is_open(&self) -> bool {
        self.is_needed ^ self.is_overruled[usize::from(self.is_needed)]
    }
}

/// The panel, or on a narrow screen a sheet under the board.
fn side_panel(ui: &Ui, beside: Panel, sheet: &'static str) -> Panel {
    let panel = match widgets::is_narrow(ui) {
        true => Panel::bottom(sheet).exact_size(SHEET_SHARE * ui.available_height()),
        false => beside,
    };
    panel.frame(theme::panel()).resizable(false)
}

fn rail(panel: Panel, width: f32, ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    let frame = theme::panel().inner_margin(Margin::symmetric(4, 6));
    panel
        .frame(frame)
        .resizable(false)
        .exact_size(width)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().button_padding = vec2(5.0, 4.0);
            let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
            let scroll = egui::ScrollArea::vertical().scroll_bar_visibility(hidden);
            scroll.auto_shrink(false).show(ui, body);
        });
}

impl<G: Played> Frame<'_, '_, G> {
    /// The left panel, which is open while it is `needed` unless the player says otherwise. `body`
    /// fills it, and is told whether it is open or a rail. So is the caller.
    pub fn card_panel(
        &mut self,
        ui: &mut Ui,
        needed: bool,
        body: impl FnOnce(&mut Ui, &mut Self, bool),
    ) -> bool {
        if self.session.is_filming() {
            return false;
        }
        self.state.card.is_needed = needed;
        // There is room for one sheet.
        let has_other: bool = self.state.is_log_open || self.coach.is_open();
        let is_open = self.state.card.is_open() && !(has_other && widgets::is_narrow(ui));
        self.state.has_sheet = is_open && widgets::is_narrow(ui);
        if is_open {
            side_panel(ui, Panel::left("card").exact_size(CARD_WIDTH), "card sheet").show(
                ui,
                |ui| {
                    let scroll = egui::ScrollArea::vertical().auto_shrink(false);
                    scroll.show(ui, |ui| {
                        if let Some((guide, tip)) = self.state.floating_tip.take() {
                            self.tip_card(ui, &guide, tip);
                        }
                        if self.state.has_sheet {
                            self.state.mission.tip_in_sheet(ui, &self.session);
                        }
                        body(ui, self, true)
                    });
                },
            );
        } else if !widgets::is_narrow(ui) {
            rail(Panel::left("card rail"), CARD_RAIL, ui, |ui| {
                body(ui, self, false)
            });
        }
        is_open
    }

    /// The rail of tools, with the game's own after them, and the log if it is open. The guide's
    /// first unread tip goes above the log, or else floats.
    pub fn log_panel(
        &mut self,
        ui: &mut Ui,
        guide: &str,
        tips: &[Tip],
        tools: impl FnOnce(&mut Ui, &G),
    ) {
        if self.session.is_filming() {
            return;
        }
        rail(Panel::right("tool rail"), TOOL_RAIL, ui, |ui| {
            let log = Control::new(
                "Log panel",
                "Everything that has happened, with its dice and its reason.",
            );
            let log = log.icon_only(icon::SCROLL).key(Key::CloseBracket);
            self.state.is_log_open ^= log.selected(self.state.is_log_open).show(ui);
            self.coach.button(ui, &mut self.session);
            ui.add_space(10.0);
            self.clip.button(ui, &self.session);
            self.director_switch(ui);
            board::tools(ui, &mut self.viewport);
            ui.add_space(10.0);
            tools(ui, self.session.game());
        });
        if self.coach.is_open() {
            let beside: Panel = Panel::right("review").exact_size(REVIEW_WIDTH);
            side_panel(ui, beside, "review sheet")
                .show(ui, |ui| self.coach.panel(ui, &mut self.session));
            if widgets::is_narrow(ui) {
                return;
            }
        }
        let is_playing = self.session.is_played() && !self.session.game().is_over();
        let is_taught: bool =
            self.state.mission.is_briefing() || mission::is_lesson(self.session.game());
        let tips = if is_playing && !is_taught { tips } else { &[] };
        let tip = self.state.guide.due(guide, tips, &mut self.preferences);
        if !self.state.is_log_open {
            self.state.floating_tip = tip.map(|tip| (guide.to_owned(), tip));
            return;
        }
        side_panel(ui, Panel::right("log").exact_size(LOG_WIDTH), "log sheet").show(ui, |ui| {
            if let Some(tip) = tip {
                self.tip_card(ui, guide, tip);
            }
            ui.horizontal(|ui| {
                ui.set_min_height(28.0);
                widgets::strong(ui, "Log", theme::MUTED).on_hover_text(
                    "Click a line for its dice and its reason, to see it again, or to rewind to it.",
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.picked_line(ui));
            });
            self.session.log.show(ui);
        });
    }

    fn tip_card(&mut self, ui: &mut Ui, guide: &str, tip: Tip) {
        theme::card().stroke((1.0, theme::ACCENT)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            guide::show(ui, guide, tip, &mut self.preferences);
        });
    }

    fn director_switch(&mut self, ui: &mut Ui) {
        let is_directing = self.preferences.moves_camera() && !self.viewport.is_taken();
        let tip =
            "The camera frames each beat. Move it yourself and it is yours until the next turn.";
        let switch = Control::new("Director", tip)
            .icon_only(icon::VIDEO_CAMERA)
            .only_if(
                !self.preferences.reduced_motion,
                "Reduced motion is on in the settings.",
            );
        if switch.key(Key::V).selected(is_directing).show(ui) {
            self.preferences.camera_follows_action = !is_directing;
            match is_directing {
                true => self.viewport.fit(),
                false => self.viewport.release(),
            }
        }
    }

    fn picked_line(&mut self, ui: &mut Ui) {
        let Some((step, line)) = self.session.log.picked() else {
            return;
        };
        let rule =
            Control::new("Rule", "Look up the rule behind this line.").icon(icon::BOOK_OPEN_TEXT);
        if rule.show(ui) {
            topic::look_up(ui.ctx(), line.topic.clone().unwrap_or_default());
        }
        let rewind = Control::new(
            "Rewind",
            "Go back to just before the action that this line is part of.",
        );
        if self.session.is_live() && rewind.icon_only(icon::CLOCK_COUNTER_CLOCKWISE).show(ui) {
            self.state.question = Some(Question::Rewind(step.saturating_sub(1)));
        }
        let again = Control::new(
            "See it again",
            "Play its beat again. The game is not changed.",
        );
        if let Some(beat) = self.session.timeline().beat_at(step)
            && again.icon_only(icon::REPEAT_ONCE).show(ui)
        {
            self.session.see_again(beat);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panel_opened_to_watch_by_does_not_shut_when_it_is_needed() {
        let mut fold = Fold::default();
        assert!(!fold.is_open());
        fold.toggle();
        for is_needed in [false, true, false] {
            fold.is_needed = is_needed;
            assert!(fold.is_open());
        }
    }
}
