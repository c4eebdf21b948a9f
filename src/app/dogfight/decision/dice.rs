//! Spending tokens and cards on the dice.

use bevy_egui::egui::{Key, Ui, Vec2, vec2};

use super::{Decision, DecisionContext, label};
use crate::app::board::BoardView;
use crate::app::dogfight::tray::Picking;
use crate::app::dogfight::{cards, tips, words};
use crate::app::play::Tip;
use crate::app::widgets::{Control, icon};
use crate::dogfight::cards::BarAction;
use crate::dogfight::dice::{Change, Cost, Face, Modifier, Picked, Pool, Stage};
use crate::dogfight::words::Label;
use crate::dogfight::{Choice, Command, Game, PilotLevel, Prompt, ShipId};

pub struct Modifying {
    ship: ShipId,
    stage: Stage,
    pool: Pool,
    modifiers: Vec<Modifier>,
    offered: Vec<(Modifier, Picked)>,
    /// The dice to reroll.
    picked: Picked,
    /// What a sensible pilot would use next.
    sensible: Option<Modifier>,
    may_keep: bool,
}

impl Modifying {
    pub fn new(game: &Game, prompt: &Prompt, stage: Stage) -> Option<Self> {
        let change = |choice: &Choice| match *choice {
            Choice::Modify { modifier, dice } => Some((modifier, dice)),
            _ => None,
        };
        let offered: Vec<(Modifier, Picked)> = prompt.options.iter().filter_map(change).collect();
        let advised = match game.advice(PilotLevel::Veteran) {
            Some(Command::Decide(choice, _)) => change(&choice),
            _ => None,
        };
        let pool = game.battle().attack.as_ref()?.pool(stage).clone();
        let mut modifiers: Vec<Modifier> = offered.iter().map(|(modifier, _)| *modifier).collect();
        modifiers.dedup();
        Some(Self {
            ship: prompt.ship,
            stage,
            picked: advised.map_or(Picked::default(), |(_, dice)| dice),
            pool,
            modifiers,
            offered,
            sensible: advised.map(|(modifier, _)| modifier),
            may_keep: prompt.options.contains(&Choice::Pass),
        })
    }

    fn offer(&self, game: &Game, modifier: Option<Modifier>) -> (Control, Choice) {
        let Some(modifier) = modifier else {
            return (
                Control::new("Keep the dice", "Spend nothing more on them.")
                    .only_if(self.may_keep, "A card demands a change."),
                Choice::Pass,
            );
        };
        let dice = match modifier.change {
            Change::RerollAll => self.pool.fresh(),
            Change::RerollBlanks if self.picked.is_empty() => self.pool.fresh_showing(Face::Blank),
            change if change.is_reroll() && self.picked.is_empty() => self.listed(modifier),
            change if change.is_reroll() => self.picked,
            _ => Picked::default(),
        };
        let sign = match modifier.cost {
            Cost::Focus => cards::action_icon(BarAction::Focus),
            Cost::Evade => cards::action_icon(BarAction::Evade),
            Cost::Lock => cards::action_icon(BarAction::TargetLock),
            Cost::Reinforce => cards::action_icon(BarAction::Reinforce),
            Cost::Card(card) | Cost::Stress(card) | Cost::Paid(card, _) => cards::card_icon(card),
        };
        let choice = Choice::Modify { modifier, dice };
        let Label { text, detail } = label(game, choice);
        // The card is narrow, and the dice to reroll are marked, so a button need only count them.
        let control = match (text.split_once(": "), modifier.change) {
            (Some((card, effect)), Change::Remove(face)) => {
                Control::new(format!("{card}: give up a {}", face.name()), effect)
            }
            (Some((card, effect)), change)
                if !change.is_reroll()
                    && let Cost::Paid(paid, _) = modifier.cost =>
            {
                Control::new(format!("Use {card}"), format!("{effect} {}", paid.text()))
            }
            (Some((card, effect)), Change::One(from, to) | Change::All(from, to)) => {
                Control::new(format!("{card}: {} to {}", from.name(), to.name()), effect)
            }
            (Some((card, effect)), change) if !change.is_reroll() => {
                Control::new(format!("Use {card}"), effect)
            }
            (Some((cost, _)), _) => Control::new(
                format!(
                    "{cost}: reroll {}",
                    words::counted(dice.count(), "die", "dice")
                ),
                "Rerolls the marked dice. No die is rerolled twice.",
            ),
            (None, _) => Control::new(text, detail),
        };
        let fits = self.offered.contains(&(modifier, dice))
            || !modifier.change.is_reroll()
            || self.pool.can_reroll(modifier.change, dice);
        (
            control
                .icon(sign)
                .only_if(fits, "Click the dice to mark those that it may reroll."),
            choice,
        )
    }

    /// The dice that a reroll takes while none are marked.
    fn listed(&self, modifier: Modifier) -> Picked {
        let first = self
            .offered
            .iter()
            .find(|(offered, _)| *offered == modifier);
        first.map(|(_, dice)| *dice).unwrap_or_default()
    }

    fn can_pick(&self) -> bool {
        self.modifiers
            .iter()
            .any(|modifier| modifier.change.is_reroll() && modifier.change != Change::RerollAll)
    }
}

impl Decision for Modifying {
    fn ship(&self) -> ShipId {
        self.ship
    }

    fn hint(&self, game: &Game) -> String {
        let name = game.battle()[self.ship].name();
        let dice = match self.stage {
            Stage::Hinder => "the attacker's dice",
            Stage::Spoil => "the defender's dice",
            Stage::Attack => "its attack dice",
            Stage::Defend => "its defence dice",
        };
        let picking = if self.can_pick() {
            " Click dice to pick them for a reroll."
        } else {
            ""
        };
        format!("{name} may change {dice}.{picking}")
    }

    fn next(&self, game: &Game) -> (Control, Vec<Command>) {
        let (control, choice) = self.offer(game, self.sensible);
        (control, vec![Command::Choose(choice)])
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext) {
        let allowed = if self.can_pick() {
            self.pool.fresh()
        } else {
            Picked::default()
        };
        let picking = Picking {
            colour: self.stage.colour(),
            allowed,
            picked: &mut self.picked,
        };
        if let Some(tray) = &cx.animation.tray {
            ui.scope(|ui| tray.show(ui, cx.ships, cx.share(), Some(picking)));
        }
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        ui.horizontal_wrapped(|ui| {
            let best = Control::new(
                "Best changes",
                "Make every change that a veteran would, in the best order.",
            );
            if self.modifiers.len() > 1 && best.icon(icon::CHECKS).key(Key::B).show(ui) {
                cx.routine.best_dice = cx
                    .game
                    .battle()
                    .shot()
                    .map(|shot| (cx.game.battle().round, shot, self.stage));
                cx.orders.extend(cx.game.advice(PilotLevel::Veteran));
            }
            let (modifier, dice) = (Modifier::LOCK, Picked::default());
            let idle = Control::new(
                "Spend the lock on no dice",
                "A card acts when a lock is spent.",
            );
            if self.offered.contains(&(modifier, dice))
                && !self.listed(modifier).is_empty()
                && idle
                    .icon(cards::action_icon(BarAction::TargetLock))
                    .show(ui)
            {
                cx.choose(Choice::Modify { modifier, dice });
            }
            for modifier in self.modifiers.iter().copied().map(Some).chain([None]) {
                let (control, choice) = self.offer(cx.game, modifier);
                let control = if modifier.is_none() {
                    control.quiet()
                } else {
                    control
                };
                if control.show(ui) {
                    cx.choose(choice);
                }
            }
        });
    }

    fn board(&mut self, _: &Ui, _: &BoardView, _: &mut DecisionContext) {}

    fn tips(&self) -> &'static [Tip] {
        &[tips::DICE]
    }
}
