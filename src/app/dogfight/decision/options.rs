//! Any question that is a list of options: actions, locks, the order of ships, and every card.

use bevy_egui::egui::{CursorIcon, Key, Ui, Vec2, vec2};

use super::{Decision, DecisionContext, is_move, label, natural_order, reposition};
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::{cards, look, marks, tips, words};
use crate::app::play::Tip;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::{Ability, BarAction, BombKind, Card, Effect, Rule, Scope};
use crate::dogfight::geometry::Base;
use crate::dogfight::state::{Action, ActionKind, Bomb, Incoming};
use crate::dogfight::words::{Label, question};
use crate::dogfight::{
    Battle, Choice, Command, Game, Phase, PilotLevel, Prompt, Question, Ship, ShipId,
};

const KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

pub struct Choosing {
    ship: ShipId,
    question: Question,
    asked: Label,
    options: Vec<Choice>,
    /// What the prominent button answers.
    usual: Choice,
    hovered: Option<Choice>,
    /// The barrel roll or boost that is being placed on the board.
    placing: Option<ActionKind>,
}

impl Choosing {
    pub fn new(game: &Game, prompt: &Prompt) -> Self {
        Self {
            asked: question(game.battle(), prompt),
            ship: prompt.ship,
            question: prompt.question,
            options: prompt.options.to_vec(),
            usual: usual(game, prompt),
            hovered: None,
            placing: None,
        }
    }

    fn moves(&self, kind: ActionKind) -> impl Iterator<Item = Action> {
        self.options.iter().filter_map(move |choice| match *choice {
            Choice::Act(action) if action.kind() == kind => Some(action),
            _ => None,
        })
    }

    fn heading(&self, ui: &mut Ui, battle: &Battle) {
        let ship = &battle[self.ship];
        let title = match self.question {
            Question::Order => self.asked.text.clone(),
            _ => self
                .asked
                .text
                .replacen(&ship.name(), &ship.short_name(), 1),
        };
        widgets::strong(ui, title, look::side_colour(ship.colours()));
        if let Question::Ability { card, .. } = self.question {
            cards::name(
                ui,
                card,
                format!("{} {}", cards::card_icon(card), card.name()),
                theme::ACCENT,
            );
            widgets::note(ui, &self.asked.detail);
        }
        if let Question::Victim(_) = self.question {
            widgets::note(ui, &self.asked.detail);
        }
        if let Some(Incoming::Faceup(card)) = ship.incoming {
            widgets::note(
                ui,
                format!("It is being dealt {}: {}", card.name, card.text),
            );
        }
    }

    /// One button for each option, except that the ways to roll or to boost share one.
    fn buttons(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let mut listed = self.options.clone();
        listed.dedup_by(|a, b| {
            is_move(a)
                && matches!((*a, *b), (Choice::Act(a), Choice::Act(b)) if a.kind() == b.kind())
        });
        // A damage card to pick, or a ship to put a mine under, must be read about first.
        let is_explained = matches!(self.question, Question::Critical(_) | Question::Victim(_));
        for (place, choice) in listed.iter().copied().enumerate() {
            let control = control(cx.game, choice).at_least(0.0, 26.0);
            let control = KEYS
                .get(place)
                .map_or(control.clone(), |key| control.key(*key));
            let (clicked, response) = if choice == Choice::Pass {
                control.quiet()
            } else {
                control
            }
            .respond(ui);
            self.hovered = self.hovered.or(response.hovered().then_some(choice));
            if is_explained {
                widgets::note(ui, label(cx.game, choice).detail);
                ui.end_row();
            }
            match choice {
                Choice::Act(action) if clicked && is_move(&choice) => {
                    self.placing = Some(action.kind())
                }
                _ if clicked => cx.choose(choice),
                _ => {}
            }
        }
    }

    /// The actions on the ship's bar that it cannot take now, each with the reason.
    fn barred(&self, ui: &mut Ui, ship: &Ship) {
        let is_missing = |action: &BarAction| {
            ship.has_on_bar(*action) && self.moves(ActionKind::Bar(*action)).next().is_none()
        };
        let is_action_step = self.question == Question::Action(Scope::Any);
        for action in BarAction::ALL
            .into_iter()
            .filter(is_missing)
            .filter(|_| is_action_step)
        {
            let reason = match action {
                _ if ship.has(Rule::NoBarActions) => "Damage bars it.",
                _ if ship.has_performed(ActionKind::Bar(action)) => "It has been taken this round.",
                BarAction::TargetLock => "There is no new enemy within range 3.",
                _ => "There is no room.",
            };
            let barred = Control::new(action.name(), "It cannot be taken now.");
            barred
                .icon_only(cards::action_icon(action))
                .only_if(false, reason)
                .show(ui);
        }
    }

    fn ways(&mut self, ui: &mut Ui, cx: &mut DecisionContext, kind: ActionKind) {
        widgets::note(ui, "Point at the board and click, or pick one of these.");
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0 - 0.5;
        let mut ways: Vec<Action> = self.moves(kind).collect();
        ways.sort_by_key(|way| {
            if let Action::Roll { slide, .. } = way {
                -*slide as i32
            } else {
                0
            }
        });
        ui.horizontal_wrapped(|ui| {
            for way in ways {
                let (clicked, response) =
                    Control::new(words::way(way), "As the ship's pilot sees it.")
                        .at_least(width, 26.0)
                        .respond(ui);
                self.hovered = self
                    .hovered
                    .or(response.hovered().then_some(Choice::Act(way)));
                if clicked {
                    cx.choose(Choice::Act(way));
                }
            }
        });
        let back = Control::new("Back", "Pick another action. Escape does the same.")
            .icon(icon::ARROW_LEFT)
            .quiet();
        if back.show(ui) || widgets::escape(ui) {
            self.placing = None;
        }
    }

    fn preview(&self, overlay: &Overlay, game: &Game, ship: &Ship, choice: Choice) {
        let battle = game.battle();
        match choice {
            Choice::Act(action) if is_move(&choice) && self.placing.is_some() => {
                reposition::preview(overlay, battle, ship, action)
            }
            Choice::Act(action) if is_move(&choice) => {
                let ends = self
                    .moves(action.kind())
                    .filter_map(|way| way.reposition(ship.base()));
                ends.for_each(|step| {
                    marks::ghost(overlay, ship, &step.end, theme::TEXT.gamma_multiply(0.4))
                });
            }
            Choice::Fly(maneuver) => {
                let flight = battle.offered_flight(ship, self.question, maneuver);
                marks::flight(overlay, ship, &flight, 1.0)
            }
            Choice::Ship(next)
                if self.question == Question::Order && battle.phase == Phase::Activation =>
            {
                let flight = game
                    .own_dial(next)
                    .map(|dial| battle.flight(&battle[next], dial.maneuver));
                flight
                    .into_iter()
                    .for_each(|flight| marks::flight(overlay, &battle[next], &flight, 1.0));
            }
            _ => {}
        }
        if let Some(other) = ship_of(choice) {
            marks::brackets(overlay, &battle[other].base(), theme::TEXT);
        }
    }
}

/// Focus or else evade for an action, and what a veteran would do with a card, short of moving the
/// ship or giving up a lock.
fn usual(game: &Game, prompt: &Prompt) -> Choice {
    let wanted = match (prompt.question, game.advice(PilotLevel::Veteran)) {
        (Question::Order, _) => natural_order(game, prompt),
        (Question::Action(_), _)
            if game.battle()[prompt.ship].has_performed(Action::Focus.kind()) =>
        {
            Choice::Act(Action::Evade)
        }
        (Question::Action(_), _) => Choice::Act(Action::Focus),
        (Question::Lock { .. }, _) if game.battle()[prompt.ship].lock_at_stake().is_some() => {
            Choice::Pass
        }
        (_, Some(Command::Decide(choice, _))) if !is_move(&choice) => return choice,
        _ => Choice::Pass,
    };
    let offered = [wanted, Choice::Pass]
        .into_iter()
        .find(|choice| prompt.options.contains(choice));
    offered.unwrap_or(prompt.options[0])
}

/// The bomb that an effect of this card drops.
fn bomb_of(card: Card) -> Option<BombKind> {
    card.abilities().iter().find_map(|ability| match ability {
        Ability::Action(Effect::Drop(kind)) | Ability::May(_, Effect::Drop(kind)) => Some(*kind),
        _ => None,
    })
}

fn control(game: &Game, choice: Choice) -> Control {
    let Label { mut text, detail } = label(game, choice);
    if let Some(other) = ship_of(choice).map(|other| &game.battle()[other]) {
        text = text.replacen(&other.name(), &other.short_name(), 1);
    }
    let plain = Control::new(
        text,
        if detail.is_empty() {
            "Give this answer.".into()
        } else {
            detail.clone()
        },
    );
    match choice {
        Choice::Act(action) => match action.kind() {
            ActionKind::Bar(kind) if is_move(&choice) => {
                Control::new(kind.name(), detail + " You place it on the board.")
                    .icon(cards::action_icon(kind))
            }
            ActionKind::Bar(kind) => plain.icon(cards::action_icon(kind)),
            ActionKind::Card(card) => plain.icon(cards::card_icon(card)),
        },
        Choice::Card(card) => plain.icon(cards::card_icon(card)),
        Choice::Accept => plain.icon(icon::CHECK),
        _ => plain,
    }
}

fn ship_of(choice: Choice) -> Option<ShipId> {
    match choice {
        Choice::Ship(ship) | Choice::Act(Action::Lock(ship)) => Some(ship),
        _ => None,
    }
}

impl Decision for Choosing {
    fn ship(&self) -> ShipId {
        self.ship
    }

    fn hint(&self, game: &Game) -> String {
        match self.placing {
            Some(_) => format!(
                "Click where {} should end up.",
                game.battle()[self.ship].name()
            ),
            None if self.asked.text.ends_with('?') => self.asked.text.clone(),
            None => format!("{}.", self.asked.text),
        }
    }

    fn next(&self, game: &Game) -> (Control, Vec<Command>) {
        let choice = self.usual;
        let control = control(game, choice).only_if(
            self.placing.is_none() && !is_move(&choice),
            "Place the ship on the board.",
        );
        (control, vec![Command::Choose(choice)])
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        self.hovered = None;
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        self.heading(ui, cx.game.battle());
        match self.placing {
            Some(kind) => self.ways(ui, cx, kind),
            None => {
                ui.horizontal_wrapped(|ui| {
                    self.buttons(ui, cx);
                    self.barred(ui, &cx.game.battle()[self.ship]);
                });
            }
        }
    }

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let ship = &battle[self.ship];
        if self.question != Question::Order {
            marks::brackets(overlay, &ship.base(), theme::ACCENT);
        }
        if let Some(kind) = self.placing {
            reposition::place(view, cx, ship, kind, self.moves(kind));
        } else if matches!(self.question, Question::Action(_)) {
            marks::arcs(
                overlay,
                ship,
                &ship.base(),
                look::side_colour(ship.colours()),
            );
        }
        if let (Question::Ability { card, .. }, _) | (_, Some(Choice::Act(Action::Card(card)))) =
            (self.question, self.hovered)
        {
            let dropped = bomb_of(card).map(|kind| Bomb::behind(ship, kind));
            dropped.iter().for_each(|bomb| marks::bomb(overlay, bomb));
        }
        if let Question::Victim(mine) = self.question {
            for victim in battle.ships_on(mine) {
                marks::brackets(overlay, &victim.base(), theme::Tone::Bad.colour());
            }
        }
        let pointed_at = view
            .pointer
            .and_then(|point| marks::ship_at(overlay, battle.flying(), point))
            .filter(|_| self.placing.is_none());
        let picked = pointed_at.and_then(|other| {
            self.options
                .iter()
                .copied()
                .find(|choice| ship_of(*choice) == Some(other.id))
        });
        if let (Some(choice), Some(other)) = (picked, pointed_at) {
            ui.set_cursor_icon(CursorIcon::PointingHand);
            let verb = if matches!(choice, Choice::Act(_)) {
                "Click to lock"
            } else {
                "Click to pick"
            };
            marks::caption(overlay, &other.base(), verb, theme::ACCENT);
            view.clicked.into_iter().for_each(|_| cx.choose(choice));
        }
        self.hovered
            .or(picked)
            .into_iter()
            .for_each(|choice| self.preview(overlay, cx.game, ship, choice));
    }

    fn reach(&self, game: &Game) -> Vec<Base> {
        let (battle, ship) = (game.battle(), &game.battle()[self.ship]);
        let end = |choice: &Choice| match *choice {
            Choice::Act(action) => Some(action.reposition(ship.base())?.end),
            Choice::Fly(maneuver) => Some(battle.offered_flight(ship, self.question, maneuver).end),
            _ => None,
        };
        self.options.iter().filter_map(end).collect()
    }

    fn tips(&self) -> &'static [Tip] {
        if matches!(self.question, Question::Action(_)) {
            &[tips::ACTION]
        } else {
            &[]
        }
    }
}
