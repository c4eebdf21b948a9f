//! The bars and panels round the board, the same in both games.
//!
//! A game's screen calls `bars`, `card_panel`, `log_panel`, `board` and, last, `close`.

mod questions;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Color32, Key, Layout, Panel, RichText, Ui};

use super::saving::Saving;
use super::{Mission, Mode, Session, Tip, guide, toolbar};
use crate::app::board::{self, BoardView, Callout, Viewport};
use crate::app::notices::Notices;
use crate::app::preferences::Preferences;
use crate::app::screen::{Navigator, Screen};
use crate::app::theme::{self, Tone};
use crate::app::topic;
use crate::app::widgets::{self, Control, icon};

const CARD_WIDTH: f32 = 292.0;
const LOG_WIDTH: f32 = 268.0;

/// Where the game stands, and what to do next.
pub struct Banner {
    pub round: u32,
    /// Whose turn it is, and their colour.
    pub side: (String, Color32),
    pub phases: &'static [&'static str],
    /// An index into `phases`.
    pub phase: Option<usize>,
    pub hint: String,
    /// The one prominent button, when it is the player's move.
    pub next: Option<Control>,
}

#[derive(Default)]
pub struct FrameState {
    card_folded: bool,
    log_folded: bool,
    guide: guide::ShownTip,
    question: Option<Question>,
}

#[derive(Clone, Copy)]
enum Question {
    GameMenu,
    Resign,
    Rewind(usize),
}

#[derive(SystemParam)]
pub struct Frame<'w, 's, G: Mission> {
    pub session: ResMut<'w, Session<G>>,
    pub viewport: ResMut<'w, Viewport>,
    pub preferences: ResMut<'w, Preferences>,
    pub notices: ResMut<'w, Notices>,
    navigator: Navigator<'w>,
    saving: Saving<'w>,
    callouts: Query<'w, 's, &'static Callout>,
    state: Local<'s, FrameState>,
}

impl<G: Mission> Frame<'_, '_, G> {
    /// Gives the player's order, or shows why it is refused. Says whether it was accepted.
    pub fn order(&mut self, command: G::Command) -> bool {
        let accepted = self.session.order(command);
        accepted
            .map_err(|refusal| self.notices.refuse(refusal))
            .is_ok()
    }

    /// The top and bottom bars. Says whether the banner's button was pressed.
    pub fn bars(&mut self, ui: &mut Ui, banner: Banner) -> bool {
        Panel::top("top bar")
            .frame(theme::panel())
            .exact_size(46.0)
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    let menu = Control::new("Menu", "Save, resign or leave. Escape opens it too.");
                    if menu.icon_only(icon::LIST).show(ui) {
                        self.state.question = Some(Question::GameMenu);
                    }
                    let card =
                        Control::new("Card panel", "Fold the left panel away, or bring it back.");
                    self.state.card_folded ^= card
                        .icon_only(icon::IDENTIFICATION_CARD)
                        .key(Key::OpenBracket)
                        .show(ui);
                    let back = match self.navigator.behind() {
                        Screen::Editor => Some(
                            Control::new("Editor", "Back to the layout, as you left it.")
                                .icon(icon::PENCIL_RULER),
                        ),
                        Screen::Lab => {
                            Some(Control::new("Lab", "Back to the results.").icon(icon::FLASK))
                        }
                        _ => None,
                    };
                    if back.is_some_and(|back| back.key(Key::F5).show(ui)) {
                        self.navigator.back();
                    }
                    self.standing(ui, &banner);
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.tools(ui));
                });
            });
        let bar = Panel::bottom("bottom bar")
            .frame(theme::panel())
            .exact_size(54.0);
        bar.show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.next(ui, banner)
            })
            .inner
        })
        .inner
    }

    fn standing(&self, ui: &mut Ui, banner: &Banner) {
        ui.add_space(6.0);
        let large = |text: String, colour: Color32| {
            RichText::new(text)
                .font(theme::bold(theme::LARGE))
                .color(colour)
        };
        let round = match banner.round {
            0 => "Set-up".to_owned(),
            round => format!("Round {round}"),
        };
        ui.label(large(round, theme::TEXT));
        ui.add_space(4.0);
        ui.label(large(banner.side.0.clone(), banner.side.1));
        ui.add_space(6.0);
        for (index, &phase) in banner.phases.iter().enumerate() {
            if index > 0 {
                widgets::note(ui, icon::CARET_RIGHT);
            }
            if banner.phase == Some(index) {
                widgets::strong(ui, phase, theme::ACCENT);
            } else {
                ui.weak(phase);
            }
        }
        if matches!(self.session.mode(), Mode::Replay(..)) {
            widgets::chip(ui, "Replay", theme::ACCENT);
        }
        if self.session.is_test_play() {
            widgets::chip(ui, "Test play", Tone::Caution.colour())
                .on_hover_text("A game from the editor is not saved, and sets no record.");
        } else if self.session.history().is_assisted() {
            widgets::chip(ui, "Assisted", Tone::Caution.colour()).on_hover_text(
                "This game was rewound, taken over or played with help, so it sets no record.",
            );
        }
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let log = Control::new("Log panel", "Fold the log away, or bring it back.");
        self.state.log_folded ^= log.icon_only(icon::SCROLL).key(Key::CloseBracket).show(ui);
        self.preferences.button(ui);
        topic::button(ui);
        ui.add_space(12.0);
        toolbar::playback(ui, &mut self.session, &mut self.preferences.animation_speed);
        if self.session.is_played() {
            ui.add_space(12.0);
            toolbar::undo(ui, &mut self.session);
        }
    }

    fn next(&mut self, ui: &mut Ui, banner: Banner) -> bool {
        let prominent = |control: Control| control.primary().key(Key::Enter).at_least(180.0, 36.0);
        let playing = self.session.is_played();
        let mut pressed = false;
        if !playing {
            self.offer_seats(ui);
        } else if let Some(next) = banner.next {
            pressed = prominent(next).show(ui);
        } else if !self.session.awaits_player() && !self.session.is_finished() {
            // Neither on Enter nor in the next button's place, so that a press meant for the one
            // never lands on the other.
            let busy = if self.session.paused {
                Control::new("Paused: play on", "Space does the same.").icon(icon::PLAY)
            } else {
                Control::new("Playing…", "Your next move will be here.")
                    .only_if(false, "The computer is playing.")
            };
            if busy.at_least(180.0, 36.0).show(ui) {
                self.session.set_paused(false);
            }
            let skip = Control::new(
                "Skip ahead",
                "Jump to your next decision. Hold Shift to hurry instead.",
            );
            if skip.icon(icon::FAST_FORWARD).at_least(0.0, 36.0).show(ui) {
                self.session.skip();
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let Mode::Replay(_, timeline) = self.session.mode() else {
                return drop(ui.add(egui::Label::new(banner.hint).wrap()));
            };
            if let Some(step) = timeline.show(ui, self.session.history().steps().len()) {
                self.session.paused = true;
                if let Err(cause) = self.session.go_to(step) {
                    self.notices.error("The replay cannot go there", cause);
                }
            }
        });
        pressed
    }

    /// For a right-to-left layout.
    fn offer_seats(&mut self, ui: &mut Ui) {
        let mut seats = self.session.game().free_seats();
        let offers: Vec<(String, Option<G::Command>)> = match seats.len() {
            0 | 1 => vec![("Take over from here".into(), seats.pop().map(|seat| seat.1))],
            _ => (seats.into_iter().rev())
                .map(|(side, seat)| (format!("Take over {side}"), Some(seat)))
                .collect(),
        };
        for (label, seat) in offers {
            let tip = "Play on yourself from here. The score is marked as assisted.";
            let offer = Control::new(label, tip)
                .only_if(!self.session.game().is_over(), "The game is over.");
            if offer.at_least(160.0, 36.0).show(ui)
                && let Err(cause) = self.session.take_over(seat)
            {
                self.notices
                    .error("The game cannot be taken over here", cause);
            }
        }
    }

    /// The left panel, unless it is folded away. `body` scrolls.
    pub fn card_panel(&mut self, ui: &mut Ui, body: impl FnOnce(&mut Ui, &mut Self)) {
        if !self.state.card_folded {
            Panel::left("card")
                .frame(theme::panel())
                .resizable(false)
                .exact_size(CARD_WIDTH)
                .show(ui, |ui| {
                    egui::ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| body(ui, self));
                });
        }
    }

    /// The log, under the guide's first unread tip. There a tip covers no piece.
    pub fn log_panel(&mut self, ui: &mut Ui, guide: &str, tips: &[Tip]) {
        let is_playing = self.session.is_played() && !self.session.game().is_over();
        let tips = if is_playing { tips } else { &[] };
        let tip = self.state.guide.due(guide, tips, &mut self.preferences);
        if self.state.log_folded {
            if let Some(tip) = tip {
                let board = ui.available_rect_before_wrap();
                widgets::floating(ui.ctx(), "guide", board, Align2::LEFT_BOTTOM, |ui| {
                    ui.set_width(LOG_WIDTH);
                    guide::show(ui, guide, tip, &mut self.preferences);
                });
            }
            return;
        }
        Panel::right("log")
            .frame(theme::panel())
            .resizable(false)
            .exact_size(LOG_WIDTH)
            .show(ui, |ui| {
                if let Some(tip) = tip {
                    theme::card().stroke((1.0, theme::ACCENT)).show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        guide::show(ui, guide, tip, &mut self.preferences);
                    });
                }
                ui.horizontal(|ui| {
                    ui.set_min_height(28.0);
                    widgets::strong(ui, "Log", theme::MUTED).on_hover_text(
                        "Click a line to highlight its pieces, look up its rule, or rewind to it.",
                    );
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        self.picked_line(ui)
                    });
                });
                self.session.log.show(ui);
            });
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
        if rewind.icon(icon::CLOCK_COUNTER_CLOCKWISE).show(ui) {
            let before = step.saturating_sub(1);
            if self.session.is_live() {
                self.state.question = Some(Question::Rewind(before));
            } else {
                self.rewind(before);
            }
        }
    }

    fn rewind(&mut self, steps: usize) {
        match self.session.go_to(steps) {
            Ok(()) => self.session.paused = self.session.game().automatic().is_some(),
            Err(cause) => self.notices.error("The game cannot go back there", cause),
        }
    }

    /// The board, in the space that the panels have left.
    pub fn board(&mut self, ui: &mut Ui, measure: fn(f32) -> String) -> BoardView {
        board::show(ui, &mut self.viewport, measure)
    }

    /// What goes on top: callouts and the game's own dialogs.
    /// An Escape that the screen had no use for opens the game menu.
    pub fn close(&mut self, ui: &Ui, view: &BoardView) {
        Callout::draw_all(self.callouts.iter(), &view.overlay);
        self.session.covered = ui.memory(|memory| memory.top_modal_layer().is_some());
        let Some(question) = self.state.question else {
            if widgets::escape(ui) {
                match self.session.log.picked() {
                    Some(_) => self.session.log.unpick(),
                    None => self.state.question = Some(Question::GameMenu),
                }
            }
            return;
        };
        self.state.question = None;
        let dismissed = match question {
            Question::GameMenu => self.game_menu(ui.ctx()),
            Question::Resign => self.ask_to_resign(ui.ctx()),
            Question::Rewind(steps) => self.ask_to_rewind(ui.ctx(), steps),
        };
        if !dismissed {
            self.state.question = Some(question);
        }
    }
}
