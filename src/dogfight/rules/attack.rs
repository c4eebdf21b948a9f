//! Who can attack whom, with how many dice, and how those dice may be changed.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::dogfight::cards::dice::{Colour, Cost, Modifier, Modifiers, Stage};
use crate::dogfight::cards::{Ability, Card, LockUse, Rule, Special, Stat, Weapon, When};
use crate::dogfight::geometry::{Base, FiringArc, MAX_RANGE, band};
use crate::dogfight::state::{Arms, Attack, Battle, Ship, ShipId, Shot};

/// Dice that a card adds to an attack, or takes from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardDice {
    pub card: Card,
    pub colour: Colour,
    pub dice: i8,
}

/// Why a ship has no shot at an enemy who is in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hindrance {
    OnAsteroid,
    Touching(ShipId),
    OutOfArc,
}

impl Ship {
    /// The primary weapon's distance to a target from `from`, if it is in an arc and in range.
    pub fn reach(&self, from: &Base, target: &Base) -> Option<f32> {
        if !from.may_be_within(target, MAX_RANGE) {
            return None;
        }
        let arcs = self.pilot.ship.arcs.iter();
        let distances = arcs.filter_map(|&arc| from.distance_in(arc, target));
        distances.reduce(f32::min).filter(|&least| band(least) <= 3)
    }

    /// Every weapon that the ship could pay to fire at `target`.
    pub fn arms_against(&self, target: &Ship) -> SmallVec<[Arms; 4]> {
        let mut all = SmallVec::from_slice(&[Arms::Primary]);
        for (card, ability) in self.abilities() {
            let (Card::Upgrade(card), Ability::Weapon(weapon)) = (*card, ability) else {
                continue;
            };
            let can_spend =
                weapon.ordnance == Some(LockUse::KeepsLock) || !target.has(Rule::Unnerving);
            let by_focus = weapon.ordnance.is_some()
                && self.focus > 0
                && self.has(Rule::FocusForLock)
                && can_spend;
            let by_itself = weapon.ordnance.is_none() || self.locks.contains(&target.id);
            for (arms, is_ready) in [
                (Arms::Secondary(card), by_itself),
                (Arms::ByFocus(card), by_focus),
            ] {
                if is_ready && !all.contains(&arms) {
                    all.push(arms);
                }
            }
        }
        all
    }
}

impl Battle {
    /// Every attack that the ship may declare now.
    pub fn shots(&self, ship: &Ship) -> Vec<Shot> {
        let mut shots = Vec::new();
        let base = ship.base();
        if !ship.is_flying() || self.is_on_asteroid(&base) {
            return shots;
        }
        for enemy in self.enemies_of(ship) {
            let target = enemy.base();
            let through_contact =
                || ship.has(Rule::AttacksWhileTouching) && base.has_in(FiringArc::Front, &target);
            if base.may_be_within(&target, MAX_RANGE)
                && (!ship.touching.contains(&enemy.id) || through_contact())
            {
                let all = ship.arms_against(enemy).into_iter();
                shots.extend(all.filter_map(|arms| self.aim(ship, &base, enemy, &target, arms)));
            }
        }
        let guards = |enemy: &&Ship| enemy.round.guarding && !enemy.has(Rule::NoTalents);
        for guard in self.enemies_of(ship).filter(guards) {
            let at_guard = shots.iter().filter(|shot| shot.defender == guard.id);
            let drawn: Vec<_> = at_guard.map(|shot| shot.arms.card()).collect();
            let covered = Vec::from_iter(self.friends_within(1, guard).map(|friend| friend.id));
            shots.retain(|shot| {
                !(covered.contains(&shot.defender) && drawn.contains(&shot.arms.card()))
            });
        }
        shots
    }

    /// `None` if the ship has a shot, or no enemy within range 3.
    pub fn hindrance(&self, ship: &Ship) -> Option<Hindrance> {
        let base = ship.base();
        let near = || {
            let enemies = self.enemies_of(ship);
            enemies.filter(|enemy| base.is_within(3, &enemy.base()))
        };
        if !ship.is_flying() || near().next().is_none() || !self.shots(ship).is_empty() {
            return None;
        }
        let mut in_arc = near().filter(|enemy| ship.reach(&base, &enemy.base()).is_some());
        Some(
            match in_arc.find(|enemy| ship.touching.contains(&enemy.id)) {
                _ if self.is_on_asteroid(&base) => Hindrance::OnAsteroid,
                Some(enemy) => Hindrance::Touching(enemy.id),
                None => Hindrance::OutOfArc,
            },
        )
    }

    /// Whether any of a ship's weapons would bear, with the two standing at `from` and `to`.
    pub fn would_fire(&self, ship: &Ship, from: &Base, enemy: &Ship, to: &Base) -> bool {
        let mut all = ship.arms_against(enemy).into_iter();
        from.may_be_within(to, MAX_RANGE)
            && from.is_on(self.board())
            && to.is_on(self.board())
            && !self.is_on_asteroid(from)
            && all.any(|arms| self.aim(ship, from, enemy, to, arms).is_some())
    }

    /// The attack that a weapon would make between two ships standing at `from` and `to`.
    pub fn aim(
        &self,
        attacker: &Ship,
        from: &Base,
        defender: &Ship,
        to: &Base,
        arms: Arms,
    ) -> Option<Shot> {
        let weapon = arms.weapon();
        let arcs: &[FiringArc] = match weapon {
            None => &attacker.pilot.ship.arcs,
            Some(Weapon { turret: true, .. }) => &[FiringArc::AllRound],
            Some(_) => &[FiringArc::Front],
        };
        let lines = arcs
            .iter()
            .filter_map(|&arc| from.sight_line(arc, to, &self.asteroids));
        let (line, obstructed) = lines.min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
        let range = band(line.length());
        let (nearest, furthest) = weapon.map_or((1, 3), |weapon| weapon.range);
        if !(nearest..=furthest).contains(&range) {
            return None;
        }
        let agility =
            i32::from(defender.pilot.stats().agility) + attacker.bonus(Stat::TargetAgility);
        let far = weapon.is_none() && range == 3;
        let mut shot = Shot {
            attacker: attacker.id,
            defender: defender.id,
            arms,
            granted_by: None,
            line,
            range,
            obstructed,
            attack_dice: 0,
            defence_dice: defender.modified(Stat::Agility, agility)
                + u8::from(far)
                + u8::from(obstructed),
        };
        if !attacker.has(Rule::NoAttackDice) {
            let own = weapon.map_or_else(
                || attacker.primary() + u8::from(range == 1),
                |weapon| weapon.dice,
            );
            let extra = attacker.abilities().iter().filter(|(card, ability)| {
                matches!(ability, Ability::ExtraDie(when) if self.applies(*when, *card, &shot, from, to))
            });
            shot.attack_dice = own + extra.count() as u8;
        }
        Some(shot)
    }

    /// Why a shot has other dice than the ships' cards print, range and asteroids apart.
    pub fn card_dice(&self, shot: &Shot) -> Vec<CardDice> {
        let (attacker, defender) = (&self[shot.attacker], &self[shot.defender]);
        let (from, to) = (attacker.base(), defender.base());
        let attacking = attacker.abilities().iter().filter_map(|&(card, ability)| {
            let (colour, dice) = match *ability {
                Ability::Bonus(Stat::Primary, dice) if shot.arms == Arms::Primary => {
                    (Colour::Red, dice)
                }
                Ability::ExtraDie(when) if self.applies(when, card, shot, &from, &to) => {
                    (Colour::Red, 1)
                }
                Ability::Bonus(Stat::TargetAgility, dice) => (Colour::Green, dice),
                _ => return None,
            };
            Some(CardDice { card, colour, dice })
        });
        let defending = defender.abilities().iter().filter_map(|&(card, ability)| {
            let &Ability::Bonus(Stat::Agility, dice) = ability else {
                return None;
            };
            let colour = Colour::Green;
            Some(CardDice { card, colour, dice })
        });
        attacking.chain(defending).collect()
    }

    fn applies(&self, when: When, card: Card, shot: &Shot, from: &Base, to: &Base) -> bool {
        match when {
            When::Always => true,
            When::Range(nearest, furthest) => (nearest..=furthest).contains(&shot.range),
            When::Primary => shot.arms == Arms::Primary,
            When::Secondary => shot.arms != Arms::Primary,
            When::ThisCard => {
                [shot.arms.card().map(Card::Upgrade), shot.granted_by].contains(&Some(card))
            }
            When::Unseen => {
                let arcs = self[shot.defender].pilot.ship.printed_arcs();
                !arcs.iter().any(|&arc| to.has_in(arc, from))
            }
        }
    }

    /// The changes that two ships' tokens and cards allow in one stage of a shot.
    pub fn modifiers(
        &self,
        attacker: &Ship,
        defender: &Ship,
        shot: &Shot,
        stage: Stage,
    ) -> Modifiers {
        let ship = if stage == Stage::Attack {
            attacker
        } else {
            defender
        };
        let applies =
            |when, card| self.applies(when, card, shot, &attacker.base(), &defender.base());
        let modifier = |card, ability: &Ability| match *ability {
            Ability::Dice(at, when, change) if at == stage && applies(when, card) => {
                Some(Modifier {
                    cost: Cost::Card(card),
                    change,
                })
            }
            Ability::StressfulDice(at, when, change)
                if at == stage && ship.stress == 0 && applies(when, card) =>
            {
                Some(Modifier {
                    cost: Cost::Stress(card),
                    change,
                })
            }
            _ => None,
        };
        // Ordnance is discarded as it is fired, so its own abilities are read from the card.
        let fired = shot.arms.card().filter(|_| stage == Stage::Attack);
        let fired = fired.map(Card::Upgrade);
        let held = ship.abilities().iter().copied();
        let own = fired
            .into_iter()
            .flat_map(|card| card.abilities().iter().map(move |own| (card, own)));
        let all = held.filter(|(card, _)| Some(*card) != fired).chain(own);
        let mut modifiers = Modifiers::from_iter(all.filter_map(|(card, own)| modifier(card, own)));
        for friend in self.friends_of(ship) {
            for (card, ability) in friend.abilities() {
                if let Ability::Aura(shared) = ability {
                    modifiers.extend(
                        modifier(*card, shared)
                            .filter(|_| ship.base().is_within(1, &friend.base())),
                    );
                }
            }
        }
        if stage == Stage::Attack {
            modifiers.extend(ship.locks.contains(&defender.id).then_some(Modifier::LOCK));
            modifiers.extend((ship.focus > 0).then_some(Modifier::ATTACK_FOCUS));
            if defender.has(Rule::Unnerving) {
                modifiers.retain(|modifier| {
                    !modifier.change.is_reroll() && modifier.cost != Cost::Focus
                });
            }
        } else if stage == Stage::Defend {
            modifiers.extend((ship.focus > 0).then_some(Modifier::DEFENCE_FOCUS));
            modifiers.extend(
                (ship.evade > 0 && !shot.arms.has(Special::NoEvadeTokens))
                    .then_some(Modifier::EVADE),
            );
        }
        modifiers
    }

    /// The modifiers that have not been used yet in the attack in progress.
    pub fn modifiers_left(&self, attack: &Attack, stage: Stage) -> Modifiers {
        let shot = &attack.shot;
        let mut modifiers = self.modifiers(&self[shot.attacker], &self[shot.defender], shot, stage);
        for (_, cost) in attack.used.iter().filter(|(used_in, _)| *used_in == stage) {
            if let Some(index) = modifiers.iter().position(|modifier| modifier.cost == *cost) {
                modifiers.remove(index);
            }
        }
        modifiers
    }
}
