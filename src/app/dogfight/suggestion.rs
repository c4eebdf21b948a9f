//! What the ace would do about the decision that is due, for the player to accept or ignore.

use bevy_egui::egui::{Align2, Key, ScrollArea, Ui};

use super::DogfightSession;
use crate::app::board::Overlay;
use crate::app::coach::sketch::{self, Sketch, Sketched};
use crate::app::widgets::{self, Control, icon};
use crate::coach::Advise;
use crate::dogfight::{Command, Game, Question, Seat, Waiting};
use crate::jobs::Job;

const WIDTH: f32 = 270.0;
/// Of the board's height.
const TALLEST: f32 = 0.4;

#[derive(Default)]
pub enum Suggestion {
    #[default]
    Unasked,
    Thinking(Job<Vec<Command>>),
    Shown(Vec<Command>, Sketch),
}

/// A choice that is made for the enemy gets none, since its ace would know the enemy's dials.
fn is_on_offer(game: &Game) -> bool {
    let is_order: bool =
        matches!(game.waiting(), Waiting::Choice(it) if it.question == Question::Order);
    !is_order && (game.deciding_side()).is_some_and(|side| game.setup().seats[side] == Seat::Person)
}

impl Suggestion {
    /// Gives the orders that the player has accepted.
    pub fn show(
        &mut self,
        ui: &Ui,
        overlay: &Overlay,
        session: &mut DogfightSession,
    ) -> Vec<Command> {
        if !is_on_offer(session.game()) {
            return Vec::new();
        }
        if let Self::Thinking(job) = self
            && let Some(advice) = job.poll()
        {
            let sketch: Sketch = session.game().sketch(&advice);
            *self = Self::Shown(advice, sketch);
        }
        if let Self::Shown(_, sketch) = self {
            sketch.draw(overlay);
        }
        let board = overlay.rect();
        widgets::floating(ui.ctx(), "suggestion", board, Align2::RIGHT_BOTTOM, |ui| {
            self.card(ui, board.height() * TALLEST, session)
        })
    }

    fn card(&mut self, ui: &mut Ui, tallest: f32, session: &mut DogfightSession) -> Vec<Command> {
        let Self::Shown(advice, sketch) = self else {
            let tip: &str = "Show what the ace would do here. It sees no more than you do, and \
                             plays nothing unless you accept. The game then sets no record.";
            let ask: Control = Control::new("Suggest", tip).icon(icon::MAGIC_WAND);
            let is_idle: bool = matches!(self, Self::Unasked);
            if (ask.key(Key::S).only_if(is_idle, "The ace is thinking.")).show(ui) {
                session.mark_assisted();
                *self = Self::Thinking(Job::apart(Advise::new(session.game())));
            }
            if matches!(self, Self::Thinking(_)) {
                ui.request_repaint();
            }
            return Vec::new();
        };
        ui.set_width(WIDTH);
        widgets::strong(ui, "The ace's way", sketch::colour());
        let list: ScrollArea = ScrollArea::vertical().min_scrolled_height(tallest);
        list.max_height(tallest).show(ui, |ui| sketch.explain(ui));
        let accept: Control = Control::new("Accept", "Do just that, now.").icon(icon::CHECK);
        let accept: Control = accept.only_if(!advice.is_empty(), "The ace has no answer to this.");
        let ignore: Control = Control::new("Ignore", "Put it away. Escape does the same.");
        let row = ui.horizontal(|ui| (accept.key(Key::Y).show(ui), ignore.show(ui)));
        let (is_accepted, is_ignored): (bool, bool) = row.inner;
        let orders: Vec<Command> = if is_accepted {
            advice.clone()
        } else {
            Vec::new()
        };
        if is_ignored || widgets::escape(ui) {
            *self = Self::Unasked;
        }
        orders
    }
}
