//! Suggest: asking the expert for its plan, listing it, and giving the orders that are accepted.

mod drawing;

use std::collections::VecDeque;
use std::time::Duration;

use bevy_egui::egui::{self, Align, Context, Layout, RichText, Sense, Ui};
use serde::{Deserialize, Serialize};

pub use drawing::{draw, draw_in_panes};

use super::HordeSession;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::files::Portable;
use crate::horde::preview::{Advice, Suggestion};
use crate::horde::{Battle, Command, Game, UnitId, ai};
use crate::jobs::{Job, Work};
use crate::table::Rules;

const GLANCE: Duration = Duration::from_millis(50);
const LIST_HEIGHT: f32 = 400.0;

/// The expert's search. It is shown the battle, and not the dice.
#[derive(Serialize, Deserialize)]
pub struct Consult(Portable<Game>);

impl Work for Consult {
    type Output = Suggestion;

    fn run(self) -> Suggestion {
        Suggestion::new(&self.0.0)
    }
}

/// One phase's suggestion.
#[derive(Default)]
pub struct Counsel {
    /// The battle that was asked about.
    asked: Option<Battle>,
    thinking: Option<Job<Suggestion>>,
    whole: Suggestion,
    /// The part for the units that have not acted since.
    open: Suggestion,
    accepted: Option<Accepted>,
}

struct Accepted {
    commands: VecDeque<Command>,
    /// After those, the expert is asked for each order in turn, as the dice fall.
    is_all: bool,
}

impl Counsel {
    pub fn ask(&mut self, game: &Game) {
        *self = Self {
            asked: Some(Battle::clone(game)),
            thinking: Some(Job::apart(Consult(Portable(game.clone())))),
            ..Self::default()
        };
    }

    /// When the answer comes, says whether it is empty.
    pub fn keep_up(&mut self, context: &Context, session: &HordeSession) -> Option<bool> {
        let answer: Option<Suggestion> = self.thinking.as_mut().and_then(Job::poll);
        let has_come: bool = answer.is_some();
        if let Some(answer) = answer {
            (self.whole, self.thinking) = (answer, None);
        }
        if self.thinking.is_some() {
            context.request_repaint_after(GLANCE);
        }
        self.open = self.whole.still_open(self.asked.as_ref()?, session.game());
        has_come.then_some(self.open.advice.is_empty())
    }

    pub fn shown(&self) -> Option<&Suggestion> {
        Some(&self.open).filter(|open| !open.advice.is_empty() && !self.is_accepting())
    }

    pub fn is_open(&self) -> bool {
        self.thinking.is_some() || self.shown().is_some()
    }

    pub fn is_accepting(&self) -> bool {
        self.accepted.is_some()
    }

    pub fn accept_all(&mut self, game: &Game) {
        self.accept(game, &[], true);
        self.whole = Suggestion::default();
    }

    fn accept(&mut self, game: &Game, orders: &[Command], is_all: bool) {
        // The plan is stored in the battle once.
        let preface = self
            .whole
            .preface
            .iter()
            .filter(|command| ai::expert::thinks_long(game) && game.check(command).is_ok());
        // One unit's shot would rule out the officers' orders to the others, so those go before it.
        let is_directive = |command: &&Command| matches!(command.bare(), Command::Direct { .. });
        let all = self.open.advice.iter().flat_map(|advice| &advice.commands);
        let directives = all
            .filter(is_directive)
            .filter(|command| !is_all && game.check(command).is_ok());
        let own = orders.iter().filter(|command| !is_directive(command));
        let commands: VecDeque<Command> = preface.chain(directives).chain(own).cloned().collect();
        self.accepted = Some(Accepted { commands, is_all });
    }

    pub fn stop(&mut self) {
        self.accepted = None;
    }

    /// The next of the orders that were accepted.
    pub fn next_order(&mut self, game: &Game) -> Option<Command> {
        let accepted: &mut Accepted = self.accepted.as_mut()?;
        let next: Option<Command> = match accepted.commands.pop_front() {
            Some(command) => Some(Advice::fitted(game, command)),
            None if accepted.is_all => {
                ai::suggest(game).filter(|next| *next.bare() != Command::Done)
            }
            None => None,
        };
        self.accepted.take_if(|_| next.is_none());
        next
    }

    /// The list in the panel. Gives a unit whose name was clicked.
    pub fn rows(&mut self, ui: &mut Ui, game: &Game, is_our_move: bool) -> Option<UnitId> {
        if !self.is_open() {
            return None;
        }
        let (mut is_ignored, mut taken, mut picked): (bool, Option<Vec<Command>>, Option<UnitId>) =
            (false, None, None);
        theme::card().stroke((1.0, drawing::COLOUR)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
            ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
            ui.spacing_mut().interact_size.y = 22.0;
            let title: &str = if self.thinking.is_some() {
                "The expert is thinking…"
            } else {
                "The expert's plan"
            };
            let ignore: Control = Control::new("Ignore", "Put it away. Escape does the same.");
            is_ignored = row(ui, ignore, |ui| {
                drop(widgets::strong(ui, title, drawing::COLOUR))
            });
            for idea in self.open.preface.iter().filter_map(Command::remark) {
                widgets::note(ui, idea);
            }
            let list: egui::ScrollArea = egui::ScrollArea::vertical()
                .id_salt("advice")
                .max_height(LIST_HEIGHT);
            list.show(ui, |ui| {
                for advice in &self.open.advice {
                    let name: &str = &game[advice.unit].name;
                    let accept: Control = Control::new(
                        format!("Accept: {name}"),
                        "Give this unit's orders alone, and roll their dice.",
                    );
                    let accept: Control = accept
                        .icon_only(icon::CHECK)
                        .only_if(is_our_move, "Wait a moment.");
                    ui.add_space(4.0);
                    let heading = |ui: &mut Ui| {
                        let words: RichText =
                            RichText::new(advice.heading(game)).font(theme::bold(theme::SMALL));
                        if ui
                            .add(egui::Label::new(words).wrap().sense(Sense::CLICK))
                            .clicked()
                        {
                            picked = Some(advice.unit);
                        }
                    };
                    if row(ui, accept, heading) {
                        taken = Some(advice.commands.clone());
                    }
                    if !advice.grounds().is_empty() {
                        widgets::note(ui, advice.grounds());
                    }
                }
            });
        });
        if is_ignored {
            *self = Self::default();
        } else if let Some(orders) = taken {
            self.accept(game, &orders, false);
            ui.ctx().request_repaint();
        }
        picked
    }
}

/// Words, with a button at their right. Says whether that was pressed.
fn row(ui: &mut Ui, button: Control, words: impl FnOnce(&mut Ui)) -> bool {
    let body = |ui: &mut Ui| {
        let is_pressed: bool = button.show(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), words);
        is_pressed
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), body)
            .inner
    })
    .inner
}
