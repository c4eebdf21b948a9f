//! Who can attack whom, and with how many dice.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::situation::{Holding, InForce, Situation};
use crate::dogfight::cards::dice::{Colour, MAX_DICE};
use crate::dogfight::cards::{Ability, Card, Need, Rule, Slot, SpecialArc, Stat, Token, Zone};
use crate::dogfight::geometry::{Base, FiringArc, Line, MAX_RANGE, band};
use crate::dogfight::state::{Arms, Battle, Phase, STAT_CAP, Ship, ShipId, Shot};
use crate::table::shapes;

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
    Token(Token),
    /// A card forbids it.
    Forbidden,
}

impl Ship {
    /// The distance to a target from `from`, if it is in range and in a primary arc.
    pub fn reach(&self, from: &Base, target: &Base) -> Option<f32> {
        if !from.may_be_within(target, MAX_RANGE) {
            return None;
        }
        let distances = self
            .arcs()
            .into_iter()
            .filter_map(|arc| from.distance_in(arc, target));
        distances.reduce(f32::min).filter(|&least| band(least) <= 3)
    }

    /// The arcs that a weapon fires from.
    pub fn arcs_of(&self, arms: Arms) -> SmallVec<[FiringArc; 4]> {
        let (Some(card), Some(weapon)) = (arms.card(), arms.weapon()) else {
            return self.arcs();
        };
        let has_tubes =
            self.pilot.ship.special == Some(SpecialArc::Tubes) && card.slot == Slot::Torpedo;
        if weapon.turret || self.has(Rule::AllRound(card.slot)) {
            SmallVec::from_slice(&[FiringArc::AllRound])
        } else if has_tubes || self.has(Rule::FromEveryArc(card.slot)) {
            self.printed_arcs()
        } else {
            SmallVec::from_slice(&[FiringArc::Front])
        }
    }

    /// The nearest and the furthest range of a weapon.
    pub fn range_of(&self, arms: Arms) -> (u8, u8) {
        match arms.weapon().map(|weapon| weapon.range) {
            Some((near, far)) if self.has(Rule::StretchesRange) => {
                ((near - 1).max(1), (far + 1).min(3))
            }
            range => range.unwrap_or((1, 3)),
        }
    }
}

impl Battle {
    /// Whether an asteroid under it stops a ship firing.
    pub fn is_grounded(&self, ship: &Ship, base: &Base) -> bool {
        self.is_on_asteroid(base) && !ship.has(Rule::FiresFromRocks)
    }

    /// Every weapon that a ship could pay to fire at a target.
    pub fn arms_against(
        &self,
        ship: (&Ship, &Base),
        target: (&Ship, &Base),
    ) -> SmallVec<[Arms; 4]> {
        let (now, id) = (self.supposing(None, ship, target), ship.0.id);
        let mut all = SmallVec::from_iter((!ship.0.has(Rule::NoPrimary)).then_some(Arms::Primary));
        let mut rules = None;
        for &(held, ability) in ship.0.abilities() {
            let (Card::Upgrade(card), Ability::Weapon(weapon)) = (held, ability) else {
                continue;
            };
            let Some(needs) = weapon.needs else {
                all.push(Arms::Secondary(card));
                continue;
            };
            let rules = rules.get_or_insert_with(|| now.in_force(&[id]));
            let has_focus = || match weapon.spends {
                true => now.payer(rules, id, Token::Focus).is_some(),
                false => now.has_focus(rules, id),
            };
            let is_ready = match needs {
                Need::Lock => now.lock_holder(rules, id, target.0.id).is_some(),
                Need::Focus => has_focus(),
            };
            all.extend(is_ready.then_some(Arms::Secondary(card)));
            if needs == Need::Lock
                && rules.has(id, Rule::FocusForLock)
                && (weapon.spends || !is_ready)
                && has_focus()
            {
                all.push(Arms::ByFocus(card));
            }
        }
        all
    }

    /// Every attack that the ship may declare now.
    pub fn shots(&self, ship: &Ship) -> Vec<Shot> {
        self.shots_by(ship, None)
    }

    /// The same, for an extra attack that a card may grant.
    pub fn shots_by(&self, ship: &Ship, granted_by: Option<Card>) -> Vec<Shot> {
        self.past_guards(ship, self.shots_in_reach(ship, granted_by))
    }

    /// The ships that it is allowed to attack and that may be in range.
    pub(super) fn targets_near(&self, ship: &Ship) -> impl Iterator<Item = &Ship> {
        self.flying().filter(|other| {
            (other.side != ship.side || (other.id != ship.id && ship.has(Rule::AttacksFriends)))
                && ship.base().may_be_within(&other.base(), MAX_RANGE)
        })
    }

    /// Before any guard has drawn them.
    pub(super) fn shots_in_reach(&self, ship: &Ship, granted_by: Option<Card>) -> Vec<Shot> {
        let mut shots = Vec::new();
        let base = ship.base();
        if !ship.is_flying() || ship.round.attacks_over || self.is_grounded(ship, &base) {
            return shots;
        }
        for enemy in self.targets_near(ship) {
            let target = enemy.base();
            let sees = |from: &Ship, to: &Ship| {
                self.now().distance_in(from.id, Zone::Arc, to.id).is_some()
            };
            let through_contact = || {
                (ship.has(Rule::AttacksWhileTouching) && sees(ship, enemy))
                    || (enemy.has(Rule::AttackedWhileTouching) && sees(enemy, ship))
            };
            if !ship.touching.contains(&enemy.id) || through_contact() {
                for arms in self.arms_against((ship, &base), (enemy, &target)) {
                    let aimed = self.aim_each_way((ship, &base), (enemy, &target), arms);
                    shots.extend(aimed.map(|shot| Shot { granted_by, ..shot }));
                }
            }
        }
        shots
    }

    /// Drops the shots at a guard's friends that could be made at the guard instead.
    pub(super) fn past_guards(&self, ship: &Ship, mut shots: Vec<Shot>) -> Vec<Shot> {
        for guard in self
            .enemies_of(ship)
            .filter(|enemy| enemy.has(Rule::Guards))
        {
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
                _ if self.is_grounded(ship, &base) => Hindrance::OnAsteroid,
                _ if ship.cloak > 0 => Hindrance::Token(Token::Cloak),
                _ if ship.disabled > 0 => Hindrance::Token(Token::Disabled),
                _ if !self.now().is_armed(ship.id) => Hindrance::Forbidden,
                Some(enemy) => Hindrance::Touching(enemy.id),
                None => Hindrance::OutOfArc,
            },
        )
    }

    /// Whether any of a ship's weapons would bear, with the two standing at `from` and `to`.
    pub fn would_fire(&self, ship: &Ship, from: &Base, enemy: &Ship, to: &Base) -> bool {
        from.may_be_within(to, MAX_RANGE)
            && from.is_on(self.board())
            && to.is_on(self.board())
            && !self.is_grounded(ship, from)
            && (self.arms_against((ship, from), (enemy, to)).into_iter())
                .any(|arms| self.aim(ship, from, enemy, to, arms).is_some())
    }

    /// A weapon's usual attack, and then one from each other arc that would make a difference.
    fn aim_each_way(
        &self,
        attacker: (&Ship, &Base),
        defender: (&Ship, &Base),
        arms: Arms,
    ) -> impl Iterator<Item = Shot> {
        let usual = self.aim_from(attacker, defender, arms, None);
        let others = usual.into_iter().flat_map(move |usual| {
            let arcs = attacker
                .0
                .arcs_of(arms)
                .into_iter()
                .filter(move |&arc| arc != usual.arc);
            // Cards tell the rear arc from the front, and no other.
            let differs = move |other: &Shot| {
                (other.range, other.obstructed) != (usual.range, usual.obstructed)
                    || [other.arc, usual.arc].contains(&FiringArc::Rear)
            };
            arcs.filter_map(move |arc| self.aim_from(attacker, defender, arms, Some(arc)))
                .filter(differs)
        });
        usual.into_iter().chain(others)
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
        self.aim_from((attacker, from), (defender, to), arms, None)
    }

    /// The same, from the arc that has been `picked` in place of the usual one.
    pub fn aim_from(
        &self,
        (attacker, from): (&Ship, &Base),
        (defender, to): (&Ship, &Base),
        arms: Arms,
        picked: Option<FiringArc>,
    ) -> Option<Shot> {
        let (nearest, furthest) = attacker.range_of(arms);
        let arcs = attacker.arcs_of(arms);
        let open = arcs
            .iter()
            .filter(|&&arc| picked.is_none_or(|picked| picked == arc));
        let lines = open.filter_map(|&arc| {
            let (line, obstructed) = from.sight_line(arc, to, &self.asteroids)?;
            (nearest..=furthest)
                .contains(&band(line.length()))
                .then_some((arc, line, obstructed))
        });
        // Of two arcs, the usual one is that which gives the nearer range, and else the front.
        let (arc, line, obstructed) = lines.min_by_key(|(_, line, _)| band(line.length()))?;
        let is_screened = || {
            self.friends_of(defender)
                .any(|friend| friend.has(Rule::Obstructs) && crosses(&line, &friend.base()))
        };
        let mut shot = Shot {
            attacker: attacker.id,
            defender: defender.id,
            arms,
            granted_by: None,
            arc,
            is_other_arc: picked.is_some(),
            line,
            range: band(line.length()),
            is_close: arms == Arms::Primary && attacker.has(Rule::AlwaysClose),
            obstructed: (obstructed || is_screened()) && !attacker.has(Rule::NeverObstructed),
            attack_dice: 0,
            defence_dice: 0,
        };
        let now = self.supposing(Some(&shot), (attacker, from), (defender, to));
        let rules = now.in_force(&[attacker.id, defender.id]);
        let has = |rule| rules.has(attacker.id, rule);
        let is_barred = attacker.cloak > 0
            || (attacker.disabled > 0 && !has(Rule::FiresDisabled))
            || has(Rule::NoAttacks)
            || (has(Rule::OnlyInArc)
                && now
                    .distance_in(attacker.id, Zone::Arc, defender.id)
                    .is_none())
            || rules.has(defender.id, Rule::Untargetable);
        (shot.attack_dice, shot.defence_dice) = now.dice(&shot, &rules);
        (!is_barred).then_some(shot)
    }

    /// The attack and defence dice that a shot has by now.
    pub fn dice_now(&self, shot: &Shot) -> (u8, u8) {
        let now = self.now().with_shot(shot);
        now.dice(shot, &now.in_force(&[shot.attacker, shot.defender]))
    }

    /// Why a shot has other dice than the ships' cards print, range and asteroids apart.
    pub fn card_dice(&self, shot: &Shot) -> Vec<CardDice> {
        let rules = self
            .now()
            .with_shot(shot)
            .in_force(&[shot.attacker, shot.defender]);
        let dice = rules.0.iter().filter_map(|held| {
            let Holding::Bonus(stat, dice @ (..=-1 | 1..)) = held.what else {
                return None;
            };
            let colour = match (stat, held.on == shot.attacker) {
                (Stat::Primary, true) if shot.arms == Arms::Primary => Colour::Red,
                (Stat::AttackDice, true) => Colour::Red,
                (Stat::Agility | Stat::DefenceDice, false) => Colour::Green,
                _ => return None,
            };
            Some(CardDice {
                card: held.card,
                colour,
                dice,
            })
        });
        dice.collect()
    }
}

fn crosses(line: &Line, base: &Base) -> bool {
    shapes::meet(&base.corners(), &[line.from, line.to])
}

impl Situation<'_> {
    fn dice(&self, shot: &Shot, rules: &InForce) -> (u8, u8) {
        let (attacker, defender) = (self.ship(shot.attacker), self.ship(shot.defender));
        let value =
            |ship: &Ship, stat, plain: i32| (plain + rules.bonus(ship.id, stat)).clamp(0, STAT_CAP);
        let by_range = |ship: &Ship, range: u8| {
            let applies = shot.arms == Arms::Primary && shot.counted_range() == range;
            i32::from(applies) << u8::from(rules.has(ship.id, Rule::DoubleRangeBonus))
        };
        let own = match shot.arms.weapon() {
            Some(weapon) => weapon.dice.into(),
            None => value(
                attacker,
                Stat::Primary,
                attacker.pilot.stats().attack.into(),
            ),
        };
        let close = by_range(attacker, 1) * i32::from(!rules.has(attacker.id, Rule::NoRangeBonus));
        let red = value(attacker, Stat::AttackDice, own + close)
            * i32::from(!rules.has(attacker.id, Rule::NoAttackDice));

        let tugged = i32::from(defender.tractor) * i32::from(self.battle.phase == Phase::Combat);
        let mut agility = value(defender, Stat::Agility, defender.bare_agility() - tugged);
        if let Some(flown) = defender
            .round
            .flown
            .filter(|_| rules.has(defender.id, Rule::AgilityFromSpeed))
        {
            agility = agility.max(flown.maneuver.speed.into());
        }
        let green = value(
            defender,
            Stat::DefenceDice,
            agility + by_range(defender, 3) + i32::from(shot.obstructed),
        );
        (red.min(MAX_DICE.into()) as u8, green as u8)
    }
}
