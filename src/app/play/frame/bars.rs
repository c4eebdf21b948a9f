//! The top bar, with the round and the controls for time, and the bottom bar, with the timeline,
//! what is going on, and what to do next.

use bevy::prelude::DetectChanges;
use bevy_egui::egui::{self, Align, Color32, Key, Label, Layout, Margin, Panel, RichText, Ui};

use super::{Banner, Frame, Question};
use crate::app::mission::Desk;
use crate::app::play::{Caption, Mode, Played, timeline, toolbar};
use crate::app::screen::Screen;
use crate::app::theme::{self, Tone};
use crate::app::topic;
use crate::app::widgets::{self, Control, icon};

const TOP_HEIGHT: f32 = 38.0;
const BUTTON_HEIGHT: f32 = 34.0;
/// On a narrow screen the words have a row of their own.
const WORDS_HEIGHT: f32 = 50.0;
const BOTTOM_HEIGHT: f32 = timeline::HEIGHT + BUTTON_HEIGHT + 5.0;

impl<G: Played> Frame<'_, '_, G> {
    /// The top and bottom bars. Says whether the banner's button was pressed.
    pub fn bars(&mut self, ui: &mut Ui, mut banner: Banner) -> bool {
        if self.session.is_added() {
            self.state.mission = Desk::default();
        }
        if self.session.is_filming() {
            self.filming_bars(ui, &banner);
            return false;
        }
        self.state.mission.catch_up(&self.session, &mut banner);
        let is_narrow = widgets::is_narrow(ui);
        let frame = theme::panel().inner_margin(Margin::symmetric(6, 3));
        let top = |id: &'static str| Panel::top(id).frame(frame).exact_size(TOP_HEIGHT);
        let tools = Layout::right_to_left(Align::Center);
        top("top bar")
            .show(ui, |ui| {
                ui.horizontal_centered(|ui| {
                    let menu = Control::new("Menu", "Save, resign or leave. Escape opens it too.");
                    if menu.icon_only(icon::LIST).show(ui) {
                        self.state.question = Some(Question::GameMenu);
                    }
                    let tip = "Open the left panel, or fold it to a rail. It opens by itself when you have orders to give.";
                    let card = Control::new("Card panel", tip).icon_only(icon::IDENTIFICATION_CARD);
                    if card.key(Key::OpenBracket).show(ui) {
                        self.state.card.toggle();
                    }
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
                    if !is_narrow {
                        ui.with_layout(tools, |ui| self.tools(ui));
                    }
                });
            });
        if is_narrow {
            top("tool bar").show(ui, |ui| ui.with_layout(tools, |ui| self.tools(ui)));
        }
        self.state.mission.tracker(ui, &self.session);
        let bar = Panel::bottom("bottom bar")
            .frame(theme::panel().inner_margin(Margin {
                left: 12,
                right: 8,
                top: 1,
                bottom: 3,
            }))
            .exact_size(BOTTOM_HEIGHT + if is_narrow { WORDS_HEIGHT } else { 0.0 });
        let shown = bar.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let played = self.session.history().steps().len();
            let wanted = self.session.timeline().show(ui, played).cloned();
            if let Some(beat) = wanted {
                self.session.look_back(beat.step);
                self.session.set_paused(true);
                let title = format!("Next: {}", beat.caption.title);
                self.session.caption = Some(Caption {
                    title,
                    ..beat.caption
                });
            }
            let is_asking =
                self.session.is_played() && (banner.next.is_some() || self.session.awaits_player());
            let caption = self.session.caption.clone().filter(|_| !is_asking);
            let words = |ui: &mut Ui| match &caption {
                Some(caption) => tell(ui, caption, &banner.hint),
                None => drop(ui.add(Label::new(&banner.hint).wrap())),
            };
            if is_narrow {
                let (_, row) = ui.allocate_space(egui::vec2(ui.available_width(), WORDS_HEIGHT));
                let mut own = ui.new_child(egui::UiBuilder::new().max_rect(row));
                own.set_clip_rect(row);
                words(&mut own);
            }
            let row = ui.with_layout(tools, |ui| {
                let pressed = self.next(ui, banner.next);
                if !is_narrow {
                    ui.with_layout(Layout::left_to_right(Align::Center), words);
                }
                pressed
            });
            row.inner
        });
        match shown
            .inner
            .then(|| self.state.mission.confirm::<G>())
            .flatten()
        {
            Some(pick) => {
                self.order(pick);
                ui.request_repaint();
                false
            }
            None => shown.inner,
        }
    }

    /// The progress of a clip, and the caption that goes into it.
    fn filming_bars(&mut self, ui: &mut Ui, banner: &Banner) {
        let frame = theme::panel().inner_margin(Margin::symmetric(12, 3));
        let (played, mut below) = (self.session.history().steps().len(), ui.max_rect());
        below.min.y += TOP_HEIGHT + 2.0;
        let top = Panel::top("top bar").frame(frame).exact_size(TOP_HEIGHT);
        top.show(ui, |ui| self.clip.progress(ui, played, below));
        let bottom = Panel::bottom("bottom bar").frame(frame);
        bottom.exact_size(BUTTON_HEIGHT + 8.0).show(ui, |ui| {
            if let Some(mut caption) = self.session.caption.clone() {
                if banner.round > 0 {
                    caption.title = format!("Round {}: {}", banner.round, caption.title);
                }
                tell(ui, &caption, &banner.hint);
            }
        });
    }

    fn standing(&self, ui: &mut Ui, banner: &Banner) {
        ui.add_space(6.0);
        let large = |text: String, colour: Color32| {
            RichText::new(text)
                .font(theme::bold(theme::LARGE))
                .color(colour)
        };
        let last: Option<u32> = self.session.game().scene().map(|it| it.mission.rounds);
        let round = match (banner.round, last) {
            (0, _) => "Set-up".to_owned(),
            (round, None) => format!("Round {round}"),
            (round, Some(last)) if widgets::is_narrow(ui) => format!("Round {round}/{last}"),
            (round, Some(last)) => format!("Round {round} of {last}"),
        };
        let is_last: bool = last == Some(banner.round);
        ui.label(large(
            round,
            if is_last {
                Tone::Bad.colour()
            } else {
                theme::TEXT
            },
        ));
        ui.add_space(4.0);
        ui.label(large(banner.side.0.clone(), banner.side.1));
        ui.add_space(6.0);
        let is_narrow = widgets::is_narrow(ui);
        for (index, &phase) in banner.phases.iter().enumerate() {
            if is_narrow && banner.phase != Some(index) {
                continue;
            } else if index > 0 && !is_narrow {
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
        if self.session.is_looking_back() {
            widgets::chip(ui, "Looking back", theme::ACCENT);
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
        let gap = if widgets::is_narrow(ui) { 0.0 } else { 12.0 };
        ui.spacing_mut().item_spacing.x = 4.0;
        if gap == 0.0 {
            ui.spacing_mut().button_padding.x = 6.0;
        }
        self.preferences.button(ui);
        self.preferences.mute_button(ui);
        topic::button(ui);
        ui.add_space(gap);
        toolbar::playback(ui, &mut self.session, &mut self.preferences.animation_speed);
        if self.session.is_played() {
            ui.add_space(gap);
            toolbar::undo(ui, &mut self.session);
        }
    }

    fn next(&mut self, ui: &mut Ui, next: Option<Control>) -> bool {
        let prominent = |control: Control| {
            control
                .primary()
                .key(Key::Enter)
                .at_least(180.0, BUTTON_HEIGHT)
        };
        let playing = self.session.is_played();
        let mut pressed = false;
        if self.session.is_looking_back() {
            // Not on Enter, which a moment later would give an order.
            let live = Control::new(
                "Back to live",
                "The game is as you left it. Escape does the same.",
            );
            if live.primary().at_least(180.0, BUTTON_HEIGHT).show(ui) {
                self.session.go_live();
            }
        } else if !playing {
            self.offer_seats(ui);
        } else if let Some(next) = next {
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
            if busy.at_least(180.0, BUTTON_HEIGHT).show(ui) {
                self.session.set_paused(false);
            }
            let skip = Control::new(
                "Skip ahead",
                "Jump to your next decision. Hold Shift to hurry instead.",
            );
            if skip
                .icon(icon::FAST_FORWARD)
                .at_least(0.0, BUTTON_HEIGHT)
                .show(ui)
            {
                self.session.skip();
            }
        }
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
            if offer.at_least(160.0, BUTTON_HEIGHT).show(ui)
                && let Err(cause) = self.session.take_over(seat)
            {
                self.notices
                    .error("The game cannot be taken over here", cause);
            }
        }
    }
}

/// A beat's title with the score or hint after it, and its reason beneath.
fn tell(ui: &mut Ui, caption: &Caption, hint: &str) {
    let small = |text: &str, colour: Color32| {
        Label::new(RichText::new(text).size(theme::SMALL).color(colour)).truncate()
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(18.0, 0.0);
        ui.spacing_mut().interact_size.y = BUTTON_HEIGHT / 2.0;
        ui.horizontal(|ui| {
            let title = RichText::new(&caption.title).font(theme::bold(theme::BODY));
            ui.add(Label::new(title.color(caption.colour)).truncate());
            if !widgets::is_narrow(ui) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(small(hint, theme::MUTED))
                });
            }
        });
        let why = small(&caption.why, theme::TEXT);
        ui.add(if widgets::is_narrow(ui) {
            why.wrap()
        } else {
            why
        });
    });
}
