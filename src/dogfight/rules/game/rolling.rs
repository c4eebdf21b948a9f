//! Rolling dice and changing them, in an attack and outside one.

use super::agenda::Step;
use super::engine::Engine;
use crate::dogfight::cards::dice::{Change, Colour, Cost, Face, Modifier, Picked, Pool, Stage};
use crate::dogfight::cards::{Card, Rolling, Rule, Window};
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{
    Blame, Call, Detail, Fate, Hazard, Naming, Occasion, Question, ShipId,
};
use crate::table::Dice;

fn rolling_of(colour: Colour) -> Rolling {
    if colour == Colour::Red {
        Rolling::Attack
    } else {
        Rolling::Defence
    }
}

fn roll_of(ship: ShipId, colour: Colour) -> Occasion {
    Occasion::of(ship).about(Detail::Roll(rolling_of(colour), colour, None))
}

impl Engine<'_> {
    pub(super) fn roll_pool(&mut self, ship: ShipId, colour: Colour) {
        let Some(shot) = self.battle.shot() else {
            return;
        };
        // Cards may have changed the number since the attack was declared.
        let has_cards = self
            .battle
            .flying()
            .any(|ship| !ship.abilities().is_empty());
        let (red, green) = if has_cards {
            self.battle.dice_now(&shot)
        } else {
            (shot.attack_dice, shot.defence_dice)
        };
        let side = self.battle[ship].side;
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let (count, now, first) = match colour {
            Colour::Red => (&mut attack.shot.attack_dice, red, &mut attack.first.0),
            Colour::Green => (&mut attack.shot.defence_dice, green, &mut attack.first.1),
        };
        *count = now;
        let rolled = Pool::roll(colour, now, &mut self.secrets.dice);
        first.clone_from(&rolled);
        attack.dice_mut(colour).clone_from(&rolled);
        self.tally.luck[side].count(colour, &rolled.faces);
        let (crits, evades) = (rolled.count(Face::Crit), rolled.count(Face::Evade));
        self.tell(|_| Happening::DiceRolled {
            ship,
            colour,
            pool: rolled,
        });
        if let Some(card) = shot
            .arms
            .card()
            .filter(|_| crits > 0 && self.battle.now().has(ship, Rule::NoFirstCrits))
        {
            let modifier = Modifier {
                cost: Cost::Card(Card::Upgrade(card)),
                change: Change::SOFTEN,
            };
            self.change_dice(ship, Stage::Attack, modifier, Picked::default());
        }
        let mut fixing = None;
        match self.battle.call.take() {
            Some(_) if !self.battle.now().may_change(ship, colour) => {}
            Some((card, Call::Face(face))) => {
                fixing = Some(Question::Fix(Naming {
                    card,
                    face,
                    rolling: rolling_of(colour),
                    colour,
                }))
            }
            Some((card, Call::Evades(guess))) if guess == evades => {
                self.rework(ship, card, colour, |pool, _| pool.add(Face::Evade))
            }
            _ => {}
        }
        while let Some(Card::Damage(card)) = self.battle[ship]
            .card_with(Rule::NoAttackDice)
            .filter(|_| colour == Colour::Red)
        {
            self.flip(ship, card);
        }
        self.open(Window::AfterRoll, roll_of(ship, colour));
        fixing
            .into_iter()
            .for_each(|question| self.ask(ship, question));
    }

    /// Turns a die that has just been rolled to the face that a card named.
    pub(super) fn fix_die(&mut self, ship: ShipId, naming: Naming, shown: Face) {
        let Naming {
            card,
            face,
            rolling,
            colour,
        } = naming;
        if rolling != Rolling::Other {
            self.rework(ship, card, colour, |pool, _| pool.fix(shown, face));
        } else if let Some(mut pool) = self.battle.roll.take() {
            pool.fix(shown, face);
            self.lay_roll(ship, Hazard::Card(card), colour, pool);
        }
    }

    pub(super) fn reinforce(&mut self) {
        if let Some(shot) = self
            .battle
            .shot()
            .filter(|shot| self.battle.now().is_reinforced(shot))
        {
            let modifier = Modifier {
                cost: Cost::Reinforce,
                change: Change::Add(Face::Evade),
            };
            self.change_dice(shot.defender, Stage::Defend, modifier, Picked::default());
        }
    }

    pub(super) fn modify(&mut self, ship: ShipId, stage: Stage, modifier: Modifier, dice: Picked) {
        let offers = self
            .battle
            .attack
            .iter()
            .flat_map(|attack| self.battle.offers_left(attack, stage));
        let deed = offers
            .filter(|(offered, _)| *offered == modifier)
            .find_map(|(_, deed)| deed);
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        attack.used.push((stage, modifier.cost));
        attack.has_focused |=
            modifier == Modifier::ATTACK_FOCUS && attack.red.count(Face::Focus) > 0;
        let target = attack.shot.defender;
        self.change_dice(ship, stage, modifier, dice);
        self.ask(ship, Question::Dice(stage));
        if !dice.is_empty() {
            let roller = if stage.colour() == Colour::Red {
                Stage::Attack
            } else {
                Stage::Defend
            };
            let roller = self.battle.shot().map_or(ship, |shot| shot.changer(roller));
            self.then_open(Window::Rerolled, roll_of(roller, stage.colour()));
        }
        let Some(deed) = deed else {
            return self.pay(ship, modifier.cost, target);
        };
        let sentence = deed.part.sentence;
        self.battle[deed.owner].count_use(deed.part);
        self.run(deed.owner, &deed, &sentence.then);
        for _ in 0..if sentence.per_die { dice.count() } else { 1 } {
            self.run(deed.owner, &deed, &sentence.pay);
        }
    }

    fn change_dice(&mut self, ship: ShipId, stage: Stage, modifier: Modifier, dice: Picked) {
        self.change_pool(ship, stage, modifier, |pool, source| {
            pool.change(modifier.change, dice, || stage.colour().roll(source))
        });
    }

    /// A card changes an attack's dice, outside the stages in which they are modified.
    pub(super) fn rework(
        &mut self,
        ship: ShipId,
        card: Card,
        colour: Colour,
        change: impl FnOnce(&mut Pool, &mut Dice),
    ) {
        let stage = if colour == Colour::Red {
            Stage::Attack
        } else {
            Stage::Defend
        };
        self.change_pool(
            ship,
            stage,
            Modifier {
                cost: Cost::Card(card),
                change: Change::Nothing,
            },
            change,
        );
    }

    fn change_pool(
        &mut self,
        ship: ShipId,
        stage: Stage,
        modifier: Modifier,
        change: impl FnOnce(&mut Pool, &mut Dice),
    ) {
        let Some(attack) = &mut self.battle.attack else {
            return;
        };
        let pool = attack.dice_mut(stage.colour());
        let before = pool.clone();
        change(pool, &mut self.secrets.dice);
        let now = pool.clone();
        self.tell(|_| Happening::DiceChanged {
            ship,
            stage,
            modifier,
            before,
            now,
        });
    }

    pub(super) fn roll_more(&mut self, ship: ShipId, card: Card) {
        self.rework(ship, card, Colour::Green, |pool, dice| {
            pool.add(Colour::Green.roll(dice))
        });
        if let Some(attack) = &mut self.battle.attack {
            attack.shot.defence_dice = attack.green.faces.len() as u8;
        }
    }

    pub(super) fn add_matching(&mut self, ship: ShipId, card: Card, roll: Detail) {
        let add = |pool: &mut Pool| {
            pool.faces
                .first()
                .copied()
                .into_iter()
                .for_each(|face| pool.add(face))
        };
        match roll {
            Detail::Roll(Rolling::Other, ..) => self.battle.roll.iter_mut().for_each(add),
            Detail::Roll(_, colour, _) => self.rework(ship, card, colour, |pool, _| add(pool)),
            _ => {}
        }
    }

    pub(super) fn reroll_misses(&mut self, ship: ShipId, card: Card) {
        if let Some(mut pool) = self.battle.roll.take() {
            let misses = pool
                .fresh_showing(Face::Blank)
                .and(pool.fresh_showing(Face::Focus));
            pool.change(Change::RerollAny, misses, || {
                Colour::Red.roll(&mut self.secrets.dice)
            });
            self.lay_roll(ship, Hazard::Card(card), Colour::Red, pool);
        }
    }

    /// Has a ship roll dice outside an attack. They are then in `Battle::roll`.
    pub(super) fn roll(
        &mut self,
        ship: ShipId,
        hazard: Hazard,
        colour: Colour,
        dice: u8,
        by: Option<ShipId>,
    ) {
        self.next(ship, Step::Throw(hazard, colour, dice, by));
        self.open(
            Window::BeforeRoll,
            Occasion {
                actor: ship,
                them: by,
                detail: Detail::Roll(Rolling::Other, colour, Some(hazard)),
            },
        );
    }

    pub(super) fn throw(
        &mut self,
        ship: ShipId,
        hazard: Hazard,
        colour: Colour,
        dice: u8,
        by: Option<ShipId>,
    ) {
        let mut pool = Pool::roll(colour, dice, &mut self.secrets.dice);
        let mut fixing = None;
        if let Some((card, Call::Face(face))) = self.battle.call.take() {
            match pool.faces[..] {
                [only] => pool.fix(only, face),
                _ => {
                    fixing = Some(Question::Fix(Naming {
                        card,
                        face,
                        rolling: Rolling::Other,
                        colour,
                    }))
                }
            }
        }
        self.lay_roll(ship, hazard, colour, pool);
        self.open(
            Window::AfterRoll,
            Occasion {
                actor: ship,
                them: by,
                detail: Detail::Roll(Rolling::Other, colour, Some(hazard)),
            },
        );
        fixing
            .into_iter()
            .for_each(|question| self.ask(ship, question));
    }

    fn lay_roll(&mut self, ship: ShipId, cause: Hazard, colour: Colour, pool: Pool) {
        self.tell(|_| Happening::Rolled {
            ship,
            cause,
            colour,
            faces: pool.faces.to_vec(),
        });
        self.battle.roll = Some(pool);
    }

    pub(super) fn roll_damage(
        &mut self,
        ship: ShipId,
        hazard: Hazard,
        dice: u8,
        by: Option<ShipId>,
    ) {
        self.next(ship, Step::TakeRoll(hazard, by));
        self.roll(ship, hazard, Colour::Red, dice, by);
    }

    pub(super) fn take_roll(&mut self, ship: ShipId, hazard: Hazard, by: Option<ShipId>) {
        let Some(pool) = self.battle.roll.take() else {
            return;
        };
        let (hits, crits) = (pool.count(Face::Hit), pool.count(Face::Crit));
        let by_obstacle = if self.battle[ship].has(Rule::IgnoresObstacleCrits) {
            0
        } else {
            crits
        };
        let (fate, hits, crits) = match hazard {
            Hazard::Asteroid => (Fate::Asteroid, hits, by_obstacle),
            Hazard::Debris => (Fate::Debris, 0, by_obstacle),
            Hazard::Bomb(kind) if kind.harm().is_blunt => (Fate::Bomb(kind), hits + crits, 0),
            Hazard::Bomb(kind) => (Fate::Bomb(kind), hits, crits),
            Hazard::Card(card) => (Fate::Card(card), hits, crits),
            Hazard::Barrage => (Fate::Barrage, hits, crits),
        };
        self.then_casualties();
        self.hurt(ship, hits, crits, Blame::on(fate, by));
    }
}
