//! Gaining, losing and spending tokens and locks.

use super::agenda::Step;
use super::engine::Engine;
use crate::dogfight::cards::{Rule, Token, Window};
use crate::dogfight::geometry::Size;
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{Choice, Occasion, Phase, Question, ShipId};

impl Engine<'_> {
    /// Changes a count, and wakes no card.
    pub(super) fn change_tokens(&mut self, ship: ShipId, token: Token, change: i8) {
        let tokens = self.battle[ship].tokens_mut(token);
        let (before, now) = (*tokens, tokens.saturating_add_signed(change));
        *tokens = now;
        if now != before {
            self.tell(|_| Happening::Tokens {
                ship,
                token,
                before,
                now,
            });
        }
    }

    /// `by` is the ship whose doing it is.
    pub(super) fn gain(&mut self, ship: ShipId, token: Token, by: Option<ShipId>) {
        if self.is_heard(Window::Receiving(token)) {
            self.next(ship, Step::Receive(token, by));
            self.open(Window::Receiving(token), Occasion::of(ship));
        } else {
            self.receive(ship, token, by);
        }
    }

    pub(super) fn receive(&mut self, id: ShipId, token: Token, by: Option<ShipId>) {
        if !self.battle[id].has_room_for(token) {
            return;
        }
        let was_ionised = self.battle[id].is_ionised();
        self.change_tokens(id, token, 1);
        self.open(
            Window::Gained(token),
            Occasion {
                them: by,
                ..Occasion::of(id)
            },
        );
        let is_to_move = matches!(self.battle.phase, Phase::Planning | Phase::Activation)
            && !self.battle[id].round.moved;
        let ship = &mut self.battle[id];
        match token {
            Token::Ion => {
                ship.ionised_by = by.or(ship.ionised_by);
                ship.round.ionised_late |= is_to_move && !was_ionised;
            }
            Token::Tractor
                if ship.size() == Size::Small
                    && !std::mem::replace(&mut ship.round.was_tugged, true) =>
            {
                let (battle, ship) = (&*self.battle, &self.battle[id]);
                let decides = |by: &ShipId| {
                    battle[*by].is_flying()
                        && (battle[*by].side != ship.side || battle[*by].has(Rule::TugsFriends))
                };
                if let Some(decider) = by
                    .filter(decides)
                    .or_else(|| battle.enemies_of(ship).next().map(|enemy| enemy.id))
                {
                    self.ask(decider, Question::Tug(id));
                }
            }
            Token::Focus | Token::Evade | Token::Jam => self.check_jam(id),
            _ => {}
        }
    }

    pub(super) fn lose(&mut self, ship: ShipId, token: Token) {
        if self.battle[ship].tokens(token) > 0 {
            self.change_tokens(ship, token, -1);
            self.open(Window::Lost(token), Occasion::of(ship));
        }
    }

    /// The token may be a friend's.
    pub(super) fn spend(&mut self, ship: ShipId, token: Token) {
        let now = self.battle.now();
        let payer = now
            .payer(&now.in_force(&[ship]), ship, token)
            .unwrap_or(ship);
        self.lose(payer, token);
        self.open(Window::Spent(token), Occasion::of(ship));
    }

    pub(super) fn spend_lock(&mut self, ship: ShipId, target: ShipId) {
        let now = self.battle.now();
        let holder = now
            .lock_holder(&now.in_force(&[ship]), ship, target)
            .unwrap_or(ship);
        self.unlock(holder, target);
        self.open(Window::LockSpent, Occasion::of(ship).with(target));
    }

    fn check_jam(&mut self, ship: ShipId) {
        if self.battle[ship].jam > 0 {
            self.ask(ship, Question::Jammed);
        }
    }

    pub(super) fn give_up_to_jam(&mut self, ship: ShipId, choice: Choice) {
        self.change_tokens(ship, Token::Jam, -1);
        self.check_jam(ship);
        match choice {
            Choice::Token(token) => self.lose(ship, token),
            Choice::Ship(target) => self.unlock(ship, target),
            _ => {}
        }
    }

    /// Acquires a lock. A card may allow a second with the first.
    pub(super) fn lock(&mut self, ship: ShipId, target: ShipId, is_first: bool) {
        let is_double = self.battle[ship].has(Rule::LocksTwice);
        if is_double && is_first {
            for old in self.battle[ship].locks.clone() {
                self.unlock(ship, old);
            }
            self.battle[ship].locks.push(target);
            self.tell(|_| Happening::Locked {
                ship,
                target,
                instead_of: None,
            });
        }
        self.open(Window::Locked, Occasion::of(ship).with(target));
        self.put_lock(ship, target);
        if is_first && !is_double && self.battle[ship].lock_room() > 1 {
            self.ask(
                ship,
                Question::Lock {
                    besides: Some(target),
                },
            );
        }
    }

    /// In place of the oldest, if the ship can hold no more.
    fn put_lock(&mut self, ship: ShipId, target: ShipId) {
        if !self.battle[ship].has(Rule::LocksTwice) {
            self.battle[ship].locks.retain(|locked| *locked != target);
        }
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
        self.check_jam(ship);
    }

    pub(super) fn unlock(&mut self, ship: ShipId, target: ShipId) {
        if let Some(index) = self.battle[ship]
            .locks
            .iter()
            .position(|locked| *locked == target)
        {
            self.battle[ship].locks.remove(index);
            self.tell(|_| Happening::Unlocked { ship, target });
        }
    }

    /// Passes on up to `count` locks, which is not the same as acquiring them.
    pub(super) fn hand_locks(&mut self, from: ShipId, to: ShipId, count: usize) {
        for target in self.battle[from]
            .locks
            .clone()
            .into_iter()
            .filter(|&target| target != to)
            .take(count)
        {
            self.unlock(from, target);
            self.put_lock(to, target);
        }
    }

    pub(super) fn hand_everything(&mut self, from: ShipId, to: ShipId) {
        self.hand_locks(from, to, usize::MAX);
        for holder in Vec::from_iter(self.battle.now().lockers(&self.battle[from])) {
            self.unlock(holder, from);
            self.put_lock(holder, to);
        }
        for token in [Token::Focus, Token::Evade] {
            let count = self.battle[from].tokens(token);
            self.change_tokens(from, token, i8::MIN);
            (0..count).for_each(|_| self.gain(to, token, Some(from)));
        }
    }
}
