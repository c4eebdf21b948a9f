//! The steps of an attack.

use super::engine::{Engine, Step, Task};
use crate::dogfight::cards::dice::{
    Change, Colour, Cost, Face, Modifier, Picked, Pool, Stage, cancel, landed,
};
use crate::dogfight::cards::{Card, Rule, Special, Window};
use crate::dogfight::rules::{Declaration, Happening};
use crate::dogfight::state::{Arms, Attack, Blame, Fate, Question, ShipId, Shot, Token};

impl Engine<'_> {
    pub(super) fn declare(
        &mut self,
        ship: ShipId,
        target: ShipId,
        arms: Arms,
        granted_by: Option<Card>,
    ) {
        let Some(shot) = self.measure(ship, target, arms) else {
            return;
        };
        if arms.has(Special::AttacksTwice) {
            self.next(ship, Step::Repeat(shot));
        }
        self.start_attack(Shot { granted_by, ..shot }, arms.cost());
        if let Some(card) = arms.card().filter(|card| card.is_ordnance()) {
            self.discard(ship, card);
        }
        if let Some(cost) = arms.cost() {
            self.tell(|_| Happening::Paid { ship, cost });
            self.pay(ship, cost, target);
        }
    }

    pub(super) fn repeat(&mut self, first: &Shot) {
        let goes_on = self.battle[first.defender].is_flying()
            && !self.battle[first.attacker].round.attacks_over;
        let shot = self.measure(first.attacker, first.defender, first.arms);
        if let Some(shot) = shot.filter(|_| goes_on) {
            self.start_attack(shot, None);
        }
    }

    fn measure(&self, ship: ShipId, target: ShipId, arms: Arms) -> Option<Shot> {
        let (attacker, defender) = (&self.battle[ship], &self.battle[target]);
        self.battle
            .aim(attacker, &attacker.base(), defender, &defender.base(), arms)
    }

    fn start_attack(&mut self, shot: Shot, cost: Option<Cost>) {
        let against_chart = self
            .setup
            .chart_chooses_for(self.battle[shot.defender].side);
        self.tell(|battle| {
            let declaration = Declaration {
                battle: battle.clone(),
                shot,
                cost,
                against_chart,
            };
            Happening::Declared(shot, battle.card_dice(&shot), Some(declaration.into()))
        });
        self.battle.attack = Some(Attack::new(shot));
        let steps = [
            (shot.attacker, Step::RollPool(Colour::Red)),
            (shot.defender, Step::Ask(Question::Dice(Stage::Hinder))),
            (shot.attacker, Step::Ask(Question::Dice(Stage::Attack))),
            (shot.defender, Step::RollPool(Colour::Green)),
            (shot.defender, Step::Ask(Question::Dice(Stage::Defend))),
            (shot.attacker, Step::Compare),
        ];
        for (ship, step) in steps.into_iter().rev() {
            self.next(ship, step);
        }
    }

    fn pay(&mut self, ship: ShipId, cost: Cost, target: ShipId) {
        match cost {
            Cost::Focus => {
                self.change_tokens(ship, Token::Focus, -1);
                self.open(ship, Window::FocusSpent);
            }
            Cost::Lock => {
                self.unlock(ship, target);
                self.open(ship, Window::LockSpent);
            }
            Cost::Evade => self.change_tokens(ship, Token::Evade, -1),
            Cost::Stress(_) => self.change_tokens(ship, Token::Stress, 1),
            Cost::Card(_) => {}
        }
    }

    pub(super) fn roll_pool(&mut self, ship: ShipId, colour: Colour) {
        let side = self.battle[ship].side;
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let shot = attack.shot;
        let (count, pool, first) = match colour {
            Colour::Red => (shot.attack_dice, &mut attack.red, &mut attack.first.0),
            Colour::Green => (shot.defence_dice, &mut attack.green, &mut attack.first.1),
        };
        let rolled = Pool::roll(colour, count, &mut self.secrets.dice);
        pool.clone_from(&rolled);
        first.clone_from(&rolled);
        self.tally.luck[side].count(colour, &rolled.faces);
        let softens = rolled.count(Face::Crit) > 0 && shot.arms.has(Special::NoFirstCrits);
        self.tell(|_| Happening::DiceRolled {
            ship,
            colour,
            pool: rolled,
        });
        if let Some(card) = shot.arms.card().filter(|_| softens) {
            let modifier = Modifier {
                cost: Cost::Card(Card::Upgrade(card)),
                change: Change::SOFTEN,
            };
            self.change_dice(ship, Stage::Attack, modifier, Picked::default());
        }
        while let Some(Card::Damage(card)) = self.battle[ship]
            .card_with(Rule::NoAttackDice)
            .filter(|_| colour == Colour::Red)
        {
            self.flip(ship, card);
        }
    }

    pub(super) fn modify(&mut self, ship: ShipId, stage: Stage, modifier: Modifier, dice: Picked) {
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        attack.used.push((stage, modifier.cost));
        let target = attack.shot.defender;
        self.change_dice(ship, stage, modifier, dice);
        self.ask(ship, Question::Dice(stage));
        self.pay(ship, modifier.cost, target);
    }

    fn change_dice(&mut self, ship: ShipId, stage: Stage, modifier: Modifier, dice: Picked) {
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let pool = if stage == Stage::Defend {
            &mut attack.green
        } else {
            &mut attack.red
        };
        let before = pool.clone();
        pool.change(modifier.change, dice, || {
            stage.colour().roll(&mut self.secrets.dice)
        });
        let now = pool.clone();
        self.tell(|_| Happening::DiceChanged {
            ship,
            stage,
            modifier,
            before,
            now,
        });
    }

    pub(super) fn compare(&mut self) {
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let (shot, rolled_crits) = (attack.shot, attack.red.count(Face::Crit));
        let evades = attack.green.count(Face::Evade);
        let (hits, crits) = cancel(attack.red.count(Face::Hit), rolled_crits, evades);
        let hit = hits + crits > 0;
        attack.uncancelled = landed(hits, crits, shot.arms.has(Special::Ion));
        let (red, green) = attack.first.clone();
        self.tell(|_| Happening::Resolved {
            shot,
            attack_dice: red.faces.to_vec(),
            defence_dice: green.faces.to_vec(),
            hits,
            crits,
        });
        self.next(shot.attacker, Step::EndAttack { hit });
        if hit {
            self.agenda.push(Task::Casualties);
            if shot.arms.has(Special::Splash) {
                self.next(shot.attacker, Step::Splash);
            }
            self.next(shot.attacker, Step::Strike);
            self.open(shot.defender, Window::WhenHit);
            let friends = self.battle.friends_within(1, &self.battle[shot.defender]);
            self.agenda
                .extend(friends.map(|friend| Task::Ship(friend.id, Step::Open(Window::FriendHit))));
        }
        if crits < rolled_crits {
            self.open(shot.attacker, Window::CritCancelled);
        }
    }

    pub(super) fn strike(&mut self) {
        let Some(attack) = &self.battle.attack else {
            return;
        };
        let (shot, (hits, crits), blame) = (attack.shot, attack.uncancelled, None);
        self.next(shot.defender, Step::Suffer { hits, crits, blame });
        if shot.arms.has(Special::Ion) {
            self.battle[shot.defender].ionised_by = Some(shot.attacker);
            self.change_tokens(shot.defender, Token::Ion, 1);
        }
    }

    pub(super) fn splash(&mut self) {
        let Some(Attack { shot, .. }) = self.battle.attack else {
            return;
        };
        let card = shot.arms.card().map(Card::Upgrade);
        let blame = Blame::on(card.map_or(Fate::Attack, Fate::Card), Some(shot.attacker));
        let centre = self.battle[shot.defender].base();
        let caught = self
            .battle
            .flying()
            .filter(|ship| ship.id != shot.defender && centre.is_within(1, &ship.base()));
        self.agenda
            .extend(caught.map(|ship| Task::Ship(ship.id, Step::damage(blame))));
    }

    pub(super) fn end_attack(&mut self, ship: ShipId, hit: bool) {
        self.battle.attack = None;
        // A weapon that attacks twice has missed only once both attacks have.
        let repeats = matches!(self.agenda.last(), Some(Task::Ship(_, Step::Repeat(_))));
        self.open(ship, Window::AfterAttack);
        self.battle[ship].round.has_hit |= hit;
        if !repeats && !self.battle[ship].round.has_hit {
            self.open(ship, Window::AfterMiss);
        }
    }
}
