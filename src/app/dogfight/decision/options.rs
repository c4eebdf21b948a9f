//! Any question that is a list of options: actions, locks, the order of ships, and every card.

use bevy_egui::egui::{CursorIcon, Key, Ui, Vec2, vec2};

use super::{Decision, DecisionContext, is_move, label, natural_order, preview, reposition};
use crate::app::board::{BoardView, Overlay};
use crate::app::dogfight::{cards, habits, look, marks, tips, words};
use crate::app::play::Tip;
use crate::app::theme;
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::ai::routine::by_habit;
use crate::dogfight::cards::{BarAction, Rule, Scope};
use crate::dogfight::geometry::{Base, Pose};
use crate::dogfight::state::{Action, ActionKind, Bomb, Dropping, Incoming};
use crate::dogfight::words::{Label, question};
use crate::dogfight::{Battle, Choice, Command, Game, PilotLevel, Prompt, Question, Ship, ShipId};

/// How near an answer's spot the pointer picks it, in interface points.
const SNAP: f32 = 24.0;
/// How near a base the pointer lays a bomb against it, in millimetres.
const ALONGSIDE: f32 = 30.0;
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

    fn moves(&self, kind: ActionKind) -> Vec<Choice> {
        let is_such =
            |choice: &Choice| matches!(choice, Choice::Act(action) if action.kind() == kind);
        self.options.iter().copied().filter(is_such).collect()
    }

    /// The moves that the pointer places now.
    fn placeable(&self) -> Vec<Choice> {
        let shifts = self
            .options
            .iter()
            .copied()
            .filter(|choice| matches!(choice, Choice::Shift(_)));
        self.placing
            .map_or_else(|| shifts.collect(), |kind| self.moves(kind))
    }

    fn mover<'a>(&self, battle: &'a Battle) -> &'a Ship {
        preview::mover(battle, &battle[self.ship], self.question)
    }

    /// Setting a habit also answers this question, if it can.
    fn habit(&self, ui: &mut Ui, cx: &mut DecisionContext) {
        let Question::Ability {
            deed,
            optional: true,
            ..
        } = self.question
        else {
            return;
        };
        let prompt = Prompt {
            ship: self.ship,
            question: self.question,
            options: &self.options,
        };
        if let Some(habit) = habits::buttons(ui, &mut cx.routine.habits, deed.card(), "From now on")
            && let Some((choice, _)) = by_habit(
                &cx.game.view(cx.game.battle()[self.ship].side),
                &prompt,
                habit,
            )
        {
            cx.choose(choice);
        }
    }

    /// The answer whose spot on the board is under the pointer.
    fn spotted(&self, view: &BoardView, battle: &Battle) -> Option<Choice> {
        let (ship, overlay, mut nearest) = (self.mover(battle), &view.overlay, None);
        if let Question::Drop(_, Dropping::Anywhere) = self.question {
            return Some(Choice::Place(Pose::new(
                view.pointer?,
                ship.side.other().forward(),
            )));
        }
        if let (Question::Drop(_, how), Some(pointer)) = (self.question, view.pointer)
            && ship.drops_alongside(how)
            && ship.base().distance_to(pointer) < ALONGSIDE
        {
            return ship.alongside(pointer).map(Choice::Place);
        }
        for &choice in self.options.iter().filter(|_| self.placing.is_none()) {
            let Some(spot) = preview::spot(battle, ship, self.question, choice) else {
                continue;
            };
            overlay.disc(spot, overlay.units(3.5), theme::TEXT.gamma_multiply(0.7));
            let distance = view.pointer.map_or(f32::INFINITY, |pointer| {
                overlay.points(pointer.distance(spot))
            });
            if distance < nearest.map_or(SNAP, |(least, _)| least) {
                nearest = Some((distance, choice));
            }
        }
        nearest.map(|(_, choice)| choice)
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
        if let Some(card) = self.question.card() {
            cards::name(
                ui,
                card,
                format!("{} {}", cards::card_icon(card), card.name()),
                theme::ACCENT,
            );
        }
        if !self.asked.detail.is_empty() {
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
        if !self.placeable().is_empty()
            || matches!(self.question, Question::Drop(_, how) if how == Dropping::Anywhere || cx.game.battle()[self.ship].drops_alongside(how))
        {
            widgets::note(ui, "Point at the board and click.");
            ui.end_row();
            listed.retain(|choice| {
                !matches!(choice, Choice::Place(_))
                    && choice.shift().is_none_or(|shift| shift.slide == 0.0)
            });
        }
        listed.dedup_by(|a, b| {
            is_move(a)
                && matches!((*a, *b), (Choice::Act(a), Choice::Act(b)) if a.kind() == b.kind())
        });
        // A damage card to pick, or a ship to put a mine under, must be read about first.
        let is_explained = matches!(
            self.question,
            Question::Critical(_) | Question::OwnCritical(_) | Question::Victim(_)
        );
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
            ship.has_on_bar(*action) && self.moves(ActionKind::Bar(*action)).is_empty()
        };
        let is_action_step = self.question == Question::Action(Scope::Any);
        for action in BarAction::ALL
            .into_iter()
            .filter(is_missing)
            .filter(|_| is_action_step)
        {
            let reason = match action {
                _ if ship.has(Rule::NoBarActions) || ship.has(Rule::OnlyRepairs) => {
                    "Damage bars it."
                }
                _ if ship.has_performed(ActionKind::Bar(action)) => "It has been taken this round.",
                BarAction::TargetLock => "There is no new enemy within range 3.",
                _ if ship.stress > 0 && !ship.has(Rule::ActsUnderStress) => "It is stressed.",
                BarAction::BarrelRoll | BarAction::Boost => "There is no room.",
                BarAction::Coordinate | BarAction::Jam => "There is nobody for it within range 2.",
                BarAction::Reload => "Nothing has been fired.",
                BarAction::Cloak => "It is cloaked.",
                _ => "A card forbids it.",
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
        let mut ways = Vec::from_iter(
            self.moves(kind)
                .into_iter()
                .filter_map(|way| Some((way, way.shift()?))),
        );
        ways.sort_by_key(|(_, shift)| -shift.slide as i32);
        ui.horizontal_wrapped(|ui| {
            for (way, shift) in ways {
                let (clicked, response) =
                    Control::new(words::way(shift), "As the ship's pilot sees it.")
                        .at_least(width, 26.0)
                        .respond(ui);
                self.hovered = self.hovered.or(response.hovered().then_some(way));
                if clicked {
                    cx.choose(way);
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

    fn preview(&self, overlay: &Overlay, game: &Game, choice: Choice) {
        let ship = self.mover(game.battle());
        match choice {
            Choice::Act(action) if is_move(&choice) && self.placing.is_none() => {
                for shift in self
                    .moves(action.kind())
                    .into_iter()
                    .filter_map(Choice::shift)
                {
                    marks::ghost(
                        overlay,
                        ship,
                        &shift.from(ship.base()).end,
                        theme::TEXT.gamma_multiply(0.4),
                    );
                }
            }
            _ if is_move(&choice) => {
                reposition::preview(overlay, game.battle(), ship, self.question, choice)
            }
            _ => preview::draw(overlay, game, ship, self.question, choice),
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
        (_, Some(Command::Decide(choice, _)))
            if !matches!(choice, Choice::Act(_)) || !is_move(&choice) =>
        {
            return choice;
        }
        _ => Choice::Pass,
    };
    let offered = [wanted, Choice::Pass]
        .into_iter()
        .find(|choice| prompt.options.contains(choice));
    offered.unwrap_or(prompt.options[0])
}

fn control(game: &Game, choice: Choice) -> Control {
    let Label { mut text, detail } = label(game, choice);
    if let Some(other) = choice.target().map(|other| &game.battle()[other]) {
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
            self.placing.is_none() && !(is_move(&choice) && matches!(choice, Choice::Act(_))),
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
                self.habit(ui, cx);
            }
        }
    }

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext) {
        let (battle, overlay) = (cx.game.battle(), &view.overlay);
        let ship = &battle[self.ship];
        if self.question != Question::Order && ship.is_flying() {
            marks::brackets(overlay, &ship.base(), theme::ACCENT);
        }
        if let offered @ [_, ..] = &self.placeable()[..] {
            reposition::place(view, cx, self.mover(battle), self.question, offered);
        } else if matches!(self.question, Question::Action(_)) {
            marks::arcs(
                overlay,
                ship,
                &ship.base(),
                look::side_colour(ship.colours()),
            );
        }
        if let (_, Some(Choice::Act(Action::Card(card)))) | (Some(card), _) =
            (self.question.card(), self.hovered)
        {
            let dropped = card.bomb().map(|kind| Bomb::behind(ship, kind));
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
                .find(|choice| choice.target() == Some(other.id))
        });
        if let (Some(choice), Some(other)) = (picked, pointed_at) {
            ui.set_cursor_icon(CursorIcon::PointingHand);
            let verb = if matches!(choice, Choice::Act(Action::Lock(_))) {
                "Click to lock"
            } else {
                "Click to pick"
            };
            marks::caption(overlay, &other.base(), verb, theme::ACCENT);
            view.clicked.into_iter().for_each(|_| cx.choose(choice));
        }
        let spotted = self.spotted(view, battle).filter(|_| picked.is_none());
        if let Some(choice) = spotted.filter(|_| view.clicked.is_some()) {
            cx.choose(choice);
        }
        if let Some(choice) = self.hovered.or(picked).or(spotted) {
            self.preview(overlay, cx.game, choice);
        }
    }

    fn reach(&self, game: &Game) -> Vec<Base> {
        let (battle, ship) = (game.battle(), self.mover(game.battle()));
        let end = |&choice: &Choice| match choice.shift() {
            Some(shift) => Some(shift.from(ship.base()).end),
            None => Some(preview::flight(battle, ship, self.question, choice)?.end),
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
