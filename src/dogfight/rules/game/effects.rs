//! What each effect of a card does, once any choice in it has been made.

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{Card, ConditionCard, Difficulty, Effect, Stat, UpgradeCard, Window};
use crate::dogfight::geometry::Hand;
use crate::dogfight::rules::{Cause, Happening};
use crate::dogfight::state::{
    Blame, Call, Choice, Deed, Detail, Dropping, Fate, Hazard, Occasion, Question, ShipId,
};

impl Engine<'_> {
    pub(super) fn take_effect(&mut self, by: ShipId, deed: &Deed, choice: Choice) {
        let (ship, owner, card) = (deed.subject, deed.owner, deed.card());
        let Some(effect) = deed.part.effect else {
            return;
        };
        let is_possible = if effect.is_choice() {
            self.battle[ship].is_alive()
        } else {
            self.battle.now().can(deed)
        };
        if !is_possible {
            return;
        }
        let reading = self.battle.now().read(deed);
        match (effect, choice) {
            (Effect::To(who, effects), _) => {
                for other in reading.ships(who, ship).into_iter().rev() {
                    self.run(by, &deed.on(other), effects);
                }
            }
            (Effect::Pick(_, effects) | Effect::PickUpTo(.., effects), Choice::Ship(other)) => {
                let deed = Deed {
                    picked: deed.picked | 1 << other.0,
                    ..*deed
                };
                if matches!(effect, Effect::PickUpTo(..)) {
                    self.ask(by, Question::ability(deed, true));
                }
                self.run(by, &deed.on(other), effects);
            }
            (Effect::Either(ways), Choice::Number(way))
                if let Some((_, effects)) = ways.get(usize::from(way)) =>
            {
                if deed.part.sentence.each_way {
                    self.battle[owner].round.ways_taken.push((card, way));
                }
                self.run(by, deed, effects)
            }
            (Effect::When(_, effects), _) => self.run(by, deed, effects),
            (Effect::Theirs(effects), _) => self.run(ship, deed, effects),
            (Effect::Times(amount, effects), _) => {
                (0..reading.count(amount, ship)).for_each(|_| self.run(by, deed, effects))
            }
            (Effect::Roll(colour, dice, _), _) => {
                self.next(by, Step::Results(*deed));
                self.roll(by, Hazard::Card(card), *colour, *dice, None);
            }

            (Effect::Gain(token), _) => self.gain(ship, *token, Some(owner)),
            (Effect::Lose(token), _) => self.lose(ship, *token),
            (Effect::LoseAll(token), _) => {
                (0..self.battle[ship].tokens(*token)).for_each(|_| self.lose(ship, *token))
            }
            (Effect::Spend(token), _) => self.spend(ship, *token),
            (Effect::Instead, _) => self.prevent(deed),
            (Effect::Lock(_), Choice::Ship(target)) => self.lock(ship, target, true),
            (Effect::SpendLock, _) => self.spend_lock(owner, ship),
            (Effect::DropLock, _) => self.unlock(ship, self.battle[ship].locks[0]),
            (Effect::ShedLock, Choice::Ship(holder)) => self.unlock(holder, ship),
            (Effect::TakeLock, _) => self.hand_locks(owner, ship, 1),
            (Effect::TakeAll, _) => self.hand_everything(owner, ship),

            (Effect::Suffer(hits, crits), _) => self.hurt(ship, *hits, *crits, self.blame(deed)),
            (Effect::RollDamage(dice), _) => {
                self.roll_damage(ship, Hazard::Card(card), *dice, self.blame(deed).by)
            }
            (Effect::Deal | Effect::DealFaceup, _) => {
                self.deal_outright(ship, *effect == Effect::DealFaceup, self.blame(deed))
            }
            (Effect::Alter(hits, crits), _) if let Some(attack) = &mut self.battle.attack => {
                let (old_hits, old_crits) = attack.uncancelled;
                attack.uncancelled = (
                    old_hits.saturating_add_signed(*hits),
                    old_crits.saturating_add_signed(*crits),
                );
            }
            (Effect::Ignore, _) => self.ignore_incoming(ship),
            (Effect::Muffle, _) => self.muffle(ship),
            (Effect::Worsen, _) => self.worsen(ship),
            (Effect::Repair, Choice::Card(Card::Damage(damage))) => self.flip(ship, damage),
            (Effect::Mend, _) => self.mend(ship),
            (Effect::Expose, _) => self.expose(ship, false, self.blame(deed)),
            (Effect::ExposeDealt, _) => {
                let dealt = self
                    .battle
                    .attack
                    .as_ref()
                    .map_or(0, |attack| attack.toll.facedown);
                (0..dealt).for_each(|_| self.expose(ship, true, self.blame(deed)));
            }
            (Effect::Revive, _) => self.revive(ship),
            (Effect::Foretell, Choice::Card(Card::Damage(damage))) => self.foretell(ship, damage),

            (Effect::FreeAction(_), Choice::Act(action)) => self.act(ship, action),
            (Effect::SkipAction, _) => self.battle[ship].round.skips_action = true,
            (Effect::Attack(_) | Effect::LastAttack(_), Choice::Attack { target, arms, arc }) => {
                self.declare(ship, target, (arms, arc), Some(card));
                self.battle[ship].round.attacks_over |= matches!(effect, Effect::LastAttack(_));
            }
            (Effect::EndAttacks, _) => self.battle[ship].round.attacks_over = true,
            (Effect::SkipAttack, _) => self.battle[ship].round.skips_attack = true,

            (Effect::Drop(kind), _) => {
                let is_with_dial = deed.part.sentence.at == Some(Window::DialRevealed);
                self.ask(
                    ship,
                    Question::Drop(
                        *kind,
                        if is_with_dial {
                            Dropping::WithDial
                        } else {
                            Dropping::Usual
                        },
                    ),
                );
            }
            (Effect::DropTimed, Choice::Card(bomb)) => self.drop_card(ship, bomb, Dropping::Usual),
            (Effect::DropAhead, Choice::Card(bomb)) => self.drop_card(ship, bomb, Dropping::Ahead),
            (Effect::LayMines, Choice::Card(bomb)) => {
                self.ask(ship, Question::ability(*deed, true));
                self.drop_card(ship, bomb, Dropping::Anywhere);
            }
            (Effect::Shatter(effects), Choice::Number(rock)) => {
                for other in self.remove_obstacle(rock.into()).into_iter().rev() {
                    self.run(by, &deed.on(other), effects);
                }
            }

            (Effect::Name, Choice::Face(face)) => self.battle.call = Some((card, Call::Face(face))),
            (Effect::GuessEvades, Choice::Number(evades)) => {
                self.battle.call = Some((card, Call::Evades(evades)))
            }
            (Effect::CancelEvade, _) => self.rework(owner, card, Colour::Green, |pool, _| {
                pool.remove(Face::Evade)
            }),
            (Effect::CancelAll, _) => self.rework(owner, card, Colour::Red, |pool, _| {
                *pool = Default::default()
            }),
            (Effect::RollMore, _) => self.roll_more(ship, card),
            (Effect::AddMatching, _) => self.add_matching(ship, card, deed.occasion.detail),
            (Effect::RerollMisses, _) => self.reroll_misses(deed.occasion.actor, card),
            _ => {
                self.change_cards(deed, effect, choice);
                self.change_course(by, deed, effect, choice);
            }
        }
    }

    fn change_cards(&mut self, deed: &Deed, effect: &'static Effect, choice: Choice) {
        let (ship, owner, card) = (deed.subject, deed.owner, deed.card());
        let giver = self.battle[owner].dealer_of(card);
        match (effect, choice, card) {
            (Effect::Discard, _, Card::Upgrade(upgrade)) => self.discard(owner, upgrade),
            (Effect::Discard, _, Card::Condition(condition)) => {
                self.lift_condition(owner, condition)
            }
            (Effect::DiscardOne(_), Choice::Card(Card::Upgrade(upgrade)), _) => {
                self.discard(ship, upgrade)
            }
            (Effect::Restore(_), Choice::Card(Card::Upgrade(upgrade)), _) => {
                self.restore(ship, upgrade)
            }
            (Effect::Flip, _, Card::Damage(damage)) => self.flip(owner, damage),
            (Effect::Flip, _, Card::Upgrade(upgrade)) => self.turn_over(owner, upgrade),
            (Effect::FlipOther(id), ..) if let Ok(other) = UpgradeCard::find(id, "") => {
                self.turn_over(ship, other)
            }
            (Effect::Store, _, Card::Upgrade(upgrade)) => self.restock(owner, upgrade, 1),
            (Effect::Unstore, _, Card::Upgrade(upgrade)) => self.restock(owner, upgrade, -1),
            (Effect::Swap(slot), Choice::Card(Card::Upgrade(new)), _) => {
                let paying = self.battle[ship]
                    .upgrades()
                    .iter()
                    .filter(|old| old.slot == *slot && old.points >= new.points);
                if let Some(&old) = paying.min_by_key(|old| old.points) {
                    self.restock(ship, old, i8::MIN);
                    self.discard(ship, old);
                    self.restore(ship, new);
                }
            }
            (Effect::Assign(id), ..) if let Ok(condition) = ConditionCard::find(id, "") => {
                self.assign(ship, condition, owner)
            }
            (Effect::Mark, ..) => self.battle[owner].marked = Some(ship),
            (Effect::LendAbility, ..) if let Some(giver) = giver => {
                let pilot = self.battle[ship].pilot;
                // A borrowed ability cannot assign a condition.
                if !Card::Pilot(pilot)
                    .effects()
                    .any(|effect| matches!(effect, Effect::Assign(_)))
                {
                    self.battle[giver].borrow_ability(pilot);
                }
            }
            (Effect::LendSkill, ..) if let Some(giver) = giver => {
                let extra = self.battle[giver].bonus(Stat::Skill) as i8;
                self.battle[giver].own_skill =
                    Some(self.battle[ship].skill().saturating_add_signed(-extra));
            }
            (Effect::SetSkill(skill), ..) => self.battle[ship].round.lent_skill = Some(*skill),
            (Effect::ShareSkill | Effect::SwapSkill, ..) => {
                let skills = [owner, ship].map(|id| Some(self.battle[id].skill()));
                self.battle[ship].round.lent_skill = skills[0];
                if *effect == Effect::SwapSkill {
                    self.battle[owner].round.lent_skill = skills[1];
                }
            }
            (Effect::Lasting(..), ..) => self.battle[ship].add_lasting(deed.part),
            _ => {}
        }
    }

    fn change_course(&mut self, by: ShipId, deed: &Deed, effect: &'static Effect, choice: Choice) {
        let (id, card) = (deed.subject, deed.card());
        let ship = &mut self.battle[id];
        match (effect, choice, ship.round.revealed) {
            (Effect::Fly(..), Choice::Fly(maneuver), _) => {
                let ship = &self.battle[id];
                let flight =
                    self.battle
                        .flight_from(ship, ship.base(), maneuver, Difficulty::White);
                self.fly(id, &flight, &Cause::Card(card));
            }
            (Effect::Redial(..) | Effect::Nudge, Choice::Fly(maneuver), None) => {
                self.reset_dial(id, maneuver, card)
            }
            (Effect::Redial(..), Choice::Fly(maneuver), _) => {
                (ship.round.revealed, ship.round.dial_card) = (Some(maneuver), Some(card))
            }
            (
                Effect::FlyAs(_) | Effect::FlyAt(_) | Effect::Throttle,
                Choice::Fly(maneuver),
                Some(revealed),
            ) => {
                ship.round.colour = Some(ship.revealed_colour(revealed));
                (ship.round.revealed, ship.round.dial_card) = (Some(maneuver), Some(card));
            }
            (Effect::Treat(colour), ..) => {
                (ship.round.colour, ship.round.dial_card) = (Some(*colour), Some(card))
            }
            (Effect::Spin(degrees), _, Some(revealed)) => {
                ship.round.spin = degrees * revealed.bearing.hand().map_or(1.0, Hand::sign);
                ship.round.dial_card = Some(card);
            }
            (Effect::TurnAround, ..) => self.spin(id, 180.0),
            (Effect::Postpone, ..) => self.postpone_stress(id),
            (Effect::Peek, ..) => self.peek(id),
            (Effect::Guess(effects), Choice::Fly(guess), _) => {
                self.peek(id);
                if self.battle[id].round.known_dial == Some(guess) {
                    self.run(by, deed, effects);
                }
            }
            (Effect::RotateArc, Choice::Arc(arc), _) => self.turn_arc(id, arc),
            (Effect::Decloak, ..) => self.ask(id, Question::Decloak),
            (Effect::Launch, ..) if let Some(docked) = ship.carries => {
                self.ask(docked, Question::Launch(id))
            }
            _ => {}
        }
    }

    /// Runs what each die of a card's roll leads to.
    pub(super) fn follow_roll(&mut self, by: ShipId, deed: &Deed) {
        let (Some(Effect::Roll(.., results)), Some(pool)) =
            (deed.part.effect, self.battle.roll.take())
        else {
            return;
        };
        for (faces, effects) in results.iter().rev() {
            for _ in pool.faces.iter().filter(|face| faces.contains(face)) {
                self.run(by, deed, effects);
            }
        }
    }

    /// Harm is the doing of whoever dealt the card, of the attacker whose hit a ship takes for a
    /// friend, or of the ship that turns its card on another.
    fn blame(&self, deed: &Deed) -> Blame {
        let is_shared = deed.part.sentence.at == Some(Window::WhenHit)
            && matches!(deed.card(), Card::Upgrade(_) | Card::Pilot(_));
        let attacker = self
            .battle
            .shot()
            .filter(|_| is_shared)
            .map(|shot| shot.attacker);
        let by = self.battle[deed.owner].dealer_of(deed.card()).or(attacker);
        Blame::on(
            Fate::Card(deed.card()),
            by.or((deed.subject != deed.owner).then_some(deed.owner)),
        )
    }

    /// A token on the card is discarded in its place.
    pub(super) fn discard(&mut self, ship: ShipId, card: UpgradeCard) {
        let keeps_count = Card::Upgrade(card)
            .effects()
            .any(|effect| *effect == Effect::Store);
        if self.battle[ship].stock(card) > 0 && !keeps_count {
            self.restock(ship, card, -1);
        } else if self.battle[ship].upgrades().contains(&card) {
            self.battle[ship].discard(card);
            self.battle.share_abilities();
            let card = Card::Upgrade(card);
            self.tell(|_| Happening::Discarded { ship, card });
            self.open(
                Window::Discarded,
                Occasion::of(ship).about(Detail::Card(card)),
            );
        }
    }

    pub(super) fn restore(&mut self, ship: ShipId, card: UpgradeCard) {
        self.battle[ship].restore(card);
        self.tell(|_| Happening::Restored { ship, card });
    }

    fn restock(&mut self, ship: ShipId, card: UpgradeCard, change: i8) {
        let before = self.battle[ship].stock(card);
        let now = before.saturating_add_signed(change);
        if now != before {
            self.battle[ship].set_stock(card, now);
            self.tell(|_| Happening::Stocked { ship, card, now });
        }
    }

    fn turn_over(&mut self, ship: ShipId, card: UpgradeCard) {
        self.battle[ship].flip_over(card);
        self.tell(|battle| Happening::Turned {
            ship,
            card,
            to_back: battle[ship].is_flipped(card),
        });
    }

    fn assign(&mut self, ship: ShipId, card: ConditionCard, by: ShipId) {
        let side = self.battle[by].side;
        let holds = |id: &ShipId| {
            self.battle[*id]
                .conditions()
                .iter()
                .any(|&(held, giver)| held == card && self.battle[giver].side == side)
        };
        if let Some(holder) = self.battle.ids().find(holds).filter(|_| card.unique) {
            // A damage card that lies on the condition moves with it.
            let lies_on_it = Card::Condition(card)
                .effects()
                .any(|effect| *effect == Effect::Foretell);
            if let Some(foretold) = self.battle[holder].foretold.take_if(|_| lies_on_it) {
                self.battle[ship].foretold = Some(foretold);
            }
            self.lift_condition(holder, card);
        }
        self.battle[ship].assign(card, by);
        self.tell(|_| Happening::Assigned { ship, card, by });
        self.reveal_card(ship, Card::Condition(card));
    }

    pub(super) fn lift_condition(&mut self, ship: ShipId, card: ConditionCard) {
        self.battle[ship].remove_condition(card);
        self.tell(|_| Happening::Discarded {
            ship,
            card: Card::Condition(card),
        });
    }

    /// Removes the destroyed once the steps that follow are done. In an attack, its end does that.
    pub(super) fn then_casualties(&mut self) {
        if self.battle.attack.is_none() {
            self.agenda.push(Task::Casualties);
        }
    }
}
