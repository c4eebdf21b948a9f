//! Carrying out actions, and the locks and bombs that they leave.

use super::engine::{Engine, Step, Task};
use crate::dogfight::cards::{Ability, BombKind, Window};
use crate::dogfight::rules::{Happening, Hazard};
use crate::dogfight::state::{Action, Blame, Bomb, Fate, Question, ShipId, Token};
use crate::table::Vector;

impl Engine<'_> {
    pub(super) fn act(&mut self, ship: ShipId, action: Action) {
        let from = self.battle[ship].pose;
        let step = action.reposition(self.battle[ship].base());
        let to = step.map_or(from, |step| step.end.pose);
        self.battle[ship].perform(action.kind());
        self.tell(|_| Happening::Acted {
            ship,
            action,
            from,
            to,
        });
        self.open(ship, Window::AfterAction);
        match action {
            Action::Focus => self.change_tokens(ship, Token::Focus, 1),
            Action::Evade => self.change_tokens(ship, Token::Evade, 1),
            Action::Lock(target) => self.lock(ship, target, true),
            Action::Roll { .. } | Action::Boost(_) => self.place(ship, to),
            Action::Card(card) => {
                for ability in card.abilities() {
                    if let Ability::Action(effect) = *ability {
                        self.next(ship, Step::effect(card, effect));
                    }
                }
            }
        }
        if let Some(step) = step.filter(|_| !self.battle.bombs.is_empty()) {
            self.set_off_mines(ship, &step.outline());
        }
    }

    /// Acquires a lock, in place of the oldest if the ship can hold no more.
    pub(super) fn lock(&mut self, ship: ShipId, target: ShipId, is_first: bool) {
        let room = self.battle[ship].lock_room();
        self.battle[ship].locks.retain(|locked| *locked != target);
        let instead_of = self.battle[ship].lock_at_stake();
        if let Some(oldest) = instead_of {
            self.unlock(ship, oldest);
        }
        self.battle[ship].locks.push(target);
        self.tell(|_| Happening::Locked {
            ship,
            target,
            instead_of,
        });
        self.open(ship, Window::LockGained);
        if is_first && room > 1 {
            self.ask(
                ship,
                Question::Lock {
                    besides: Some(target),
                },
            );
        }
    }

    pub(super) fn unlock(&mut self, ship: ShipId, target: ShipId) {
        if self.battle[ship].locks.contains(&target) {
            self.battle[ship].locks.retain(|locked| *locked != target);
            self.tell(|_| Happening::Unlocked { ship, target });
        }
    }

    pub(super) fn drop_bomb(&mut self, ship: ShipId, kind: BombKind) {
        let bomb = Bomb::behind(&self.battle[ship], kind);
        self.battle[ship].round.bombed = true;
        self.battle.bombs.push(bomb);
        self.tell(|_| Happening::BombDropped { ship, bomb });
        self.ask(ship, Question::Victim(bomb));
    }

    /// Sets off the mines under the ship's base or under the template that it used.
    pub(super) fn set_off_mines(&mut self, ship: ShipId, template: &[Vector]) {
        let base = self.battle[ship].base();
        for mine in self.explode(|bomb| bomb.is_set_off_by(&base, template)) {
            let damage = Step::RollDamage(Hazard::Mine, Bomb::MINE_DICE, mine.owner);
            self.next(ship, damage);
        }
    }

    pub(super) fn detonate_charges(&mut self) {
        for bomb in self.explode(|bomb| bomb.kind == BombKind::Charge) {
            self.agenda.push(Task::Casualties);
            let blame = Blame::on(Fate::Bomb(bomb.kind), bomb.owner);
            let caught = self
                .battle
                .flying()
                .filter(|ship| bomb.is_near(&ship.base()));
            self.agenda
                .extend(caught.map(|ship| Task::Ship(ship.id, Step::damage(blame))));
        }
    }

    fn explode(&mut self, goes_off: impl Fn(&Bomb) -> bool) -> Vec<Bomb> {
        let bombs = Vec::from_iter(self.battle.bombs.extract_if(.., |bomb| goes_off(bomb)));
        for &bomb in &bombs {
            self.tell(|_| Happening::BombExploded(bomb));
        }
        bombs
    }
}
