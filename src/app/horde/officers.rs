//! Officers' orders: those proposed with the fire plan, and the buttons for one squad's.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, Align, Layout, RichText, Ui, vec2};

use crate::app::memo::Memo;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::horde::army::Rule;
use crate::horde::preview::{self, Direction};
use crate::horde::{Command, Directive, Game, Refusal, UnitId, Volley};

#[derive(Default)]
pub struct Officers {
    /// The squads that the player wants no order for.
    pub left_out: BTreeSet<UnitId>,
    /// Given before the first shot or run, since that would rule them out.
    pub proposed: Vec<Direction>,
    known: Memo<(u64, Vec<Volley>, BTreeSet<UnitId>), Vec<Direction>>,
}

impl Officers {
    pub fn keep_up(&mut self, game: &Game, revision: u64, volleys: &[Volley]) {
        let key = (revision, volleys.to_vec(), self.left_out.clone());
        self.proposed = self
            .known
            .get(key, || preview::directions(game, volleys, &self.left_out))
            .clone();
    }

    /// Takes the orders that must come before a command. A squad that runs is told to hurry instead.
    pub fn take_before(&mut self, game: &Game, command: &Command) -> Vec<Direction> {
        let runner: Option<UnitId> = match *command {
            Command::Run { unit } => Some(unit),
            Command::Shoot(_) => None,
            _ => return Vec::new(),
        };
        let mut due: Vec<Direction> = std::mem::take(&mut self.proposed);
        for direction in &mut due {
            if Some(direction.unit) == runner && direction.order != Directive::Rally {
                direction.order = Directive::Move;
            }
        }
        due.retain(|direction| direction.is_legal(game));
        due
    }

    /// The proposals, each of which can be struck out.
    pub fn rows(&mut self, ui: &mut Ui, game: &Game) {
        if preview::officers_on_call(game).is_empty() {
            return;
        }
        widgets::section(ui, "Orders");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 1.0);
            ui.spacing_mut().button_padding = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = 20.0;
            for direction in &self.proposed {
                if row(ui, game, direction) {
                    self.left_out.insert(direction.unit);
                    ui.ctx().request_repaint();
                }
            }
            widgets::note(
                ui,
                match self.proposed.is_empty() {
                    true => "None is proposed. Select a squad to give it one.",
                    false => "Given before the first shot.",
                },
            );
        });
    }
}

/// Says whether it was struck out.
fn row(ui: &mut Ui, game: &Game, direction: &Direction) -> bool {
    let (name, order): (&str, Directive) = (&game[direction.unit].name, direction.order);
    let body = |ui: &mut Ui| {
        let strike: Control = Control::new(
            format!("No order: {name}"),
            "The officer turns to the next best squad, if there is one.",
        );
        let is_struck: bool = strike.icon_only(icon::X).show(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let words: RichText =
                RichText::new(format!("{name}: {}", order.name())).font(theme::bold(theme::SMALL));
            ui.add(egui::Label::new(words).truncate())
                .on_hover_text(format!(
                    "From {}. {}",
                    game[direction.officer].name,
                    order.explanation()
                ));
        });
        is_struck
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), body)
            .inner
    })
    .inner
}

/// The orders that this squad can be given now.
pub fn buttons(ui: &mut Ui, game: &Game, unit: UnitId) -> Option<Command> {
    let is_due: bool = game[unit].rules.has(Rule::Drilled)
        && !game[unit].turn.used.ordered
        && !preview::officers_on_call(game).is_empty();
    if !is_due {
        return None;
    }
    let found: [Result<Direction, Refusal>; 6] =
        Directive::ALL.map(|order| Direction::find(game, unit, order));
    if let (Err(refusal), false) = (&found[0], found.iter().any(Result::is_ok)) {
        widgets::note(ui, format!("It can have no order. {refusal}."));
        return None;
    }
    let mut given: Option<Command> = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        ui.spacing_mut().interact_size.y = 22.0;
        for direction in found.into_iter().flatten() {
            let tip: String = format!(
                "{} From {}, now. The squad must pass a Leadership test.",
                direction.order.explanation(),
                game[direction.officer].name
            );
            if Control::new(direction.order.name(), tip)
                .icon(icon::MEGAPHONE)
                .show(ui)
            {
                given = Some(direction.command());
            }
        }
    });
    given
}
