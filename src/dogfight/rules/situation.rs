//! Reading cards against the table: their tests, the ships that they mean, and what is in force.

use smallvec::SmallVec;

use crate::dogfight::cards::dice::{Colour, Face};
use crate::dogfight::cards::{
    Ability, Amount, BarAction, Card, Rolling, Rule, Slot, SpecialArc, Stat, Test, Token, Who, Zone,
};
use crate::dogfight::geometry::{Base, FiringArc, band};
use crate::dogfight::state::{
    ActionKind, Arms, Attack, Battle, Bomb, Deed, Detail, Flown, Hazard, Incoming, Occasion, Phase,
    STAT_CAP, Ship, ShipId, ShipIds, Shot, Whereabouts,
};

/// The table as cards see it. A pilot that looks ahead has an attack's two ships stand elsewhere.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub battle: &'a Battle,
    pub shot: Option<&'a Shot>,
    stand_ins: Option<[(&'a Ship, &'a Base); 2]>,
}

/// A rule or a bonus that holds for a ship now.
#[derive(Clone, Copy)]
pub struct Held {
    pub card: Card,
    /// The ship that has the card.
    pub source: ShipId,
    pub on: ShipId,
    pub what: Holding,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Rule(Rule),
    Bonus(Stat, i8),
}

#[derive(Default)]
pub struct InForce(pub SmallVec<[Held; 6]>);

impl InForce {
    /// The ships whose cards give `ship` a rule.
    pub fn sources(&self, ship: ShipId, rule: Rule) -> impl Iterator<Item = ShipId> + '_ {
        let gives = move |held: &&Held| held.on == ship && held.what == Holding::Rule(rule);
        self.0.iter().filter(gives).map(|held| held.source)
    }

    pub fn has(&self, ship: ShipId, rule: Rule) -> bool {
        self.sources(ship, rule).next().is_some()
    }

    pub fn bonus(&self, ship: ShipId, stat: Stat) -> i32 {
        let amounts = self.0.iter().map(|held| match held.what {
            Holding::Bonus(changed, by) if changed == stat && held.on == ship => i32::from(by),
            _ => 0,
        });
        amounts.sum()
    }
}

impl Battle {
    /// With the attack in progress, if there is one.
    pub fn now(&self) -> Situation<'_> {
        Situation {
            battle: self,
            shot: self.attack.as_ref().map(|attack| &attack.shot),
            stand_ins: None,
        }
    }

    /// With an attack that is only thought of.
    pub fn supposing<'a>(
        &'a self,
        shot: Option<&'a Shot>,
        attacker: (&'a Ship, &'a Base),
        defender: (&'a Ship, &'a Base),
    ) -> Situation<'a> {
        Situation {
            battle: self,
            shot,
            stand_ins: Some([attacker, defender]),
        }
    }
}

impl<'a> Situation<'a> {
    pub fn with_shot(self, shot: &'a Shot) -> Self {
        Self {
            shot: Some(shot),
            ..self
        }
    }

    fn stand_in(&self, id: ShipId) -> Option<(&'a Ship, &'a Base)> {
        self.stand_ins?.into_iter().find(|(ship, _)| ship.id == id)
    }

    pub fn ship(&self, id: ShipId) -> &'a Ship {
        self.stand_in(id).map_or(&self.battle[id], |(ship, _)| ship)
    }

    pub fn base(&self, id: ShipId) -> Base {
        self.stand_in(id)
            .map_or_else(|| self.battle[id].base(), |(_, base)| *base)
    }

    /// The ships that cards can mean: those on the board, and those about to be placed on it.
    pub fn present(&self) -> impl Iterator<Item = &'a Ship> + Clone + use<'a> {
        let now = *self;
        let is_present = |ship: &&Ship| {
            matches!(
                ship.whereabouts,
                Whereabouts::Flying | Whereabouts::Undeployed
            )
        };
        self.battle
            .ships
            .iter()
            .filter(is_present)
            .map(move |ship| now.ship(ship.id))
    }

    pub fn foe_of(&self, ship: ShipId) -> Option<ShipId> {
        let shot = self.shot?;
        [
            (shot.attacker, shot.defender),
            (shot.defender, shot.attacker),
        ]
        .into_iter()
        .find_map(|(own, foe)| (own == ship).then_some(foe))
    }

    pub fn reading(self, card: Card, owner: ShipId, occasion: Occasion) -> Reading<'a> {
        Reading {
            now: self,
            card,
            owner,
            occasion,
        }
    }

    pub fn read(self, deed: &Deed) -> Reading<'a> {
        self.reading(deed.card(), deed.owner, deed.occasion)
    }

    /// Every rule and bonus that holds for these ships: their own cards' first, in their order.
    pub fn in_force(&self, ships: &[ShipId]) -> InForce {
        self.in_force_among(ships, |_| true)
    }

    fn in_force_among(&self, ships: &[ShipId], counts: impl Fn(&Ability) -> bool) -> InForce {
        let mut all = InForce::default();
        let is_plain = |ship: &Ship| ship.passive().is_empty();
        if self.battle.ships.iter().all(is_plain)
            && self
                .stand_ins
                .is_none_or(|[(one, _), (other, _)]| is_plain(one) && is_plain(other))
        {
            return all;
        }
        let others = self
            .battle
            .flying()
            .map(|ship| ship.id)
            .filter(|id| !ships.contains(id));
        for source in ships.iter().copied().chain(others) {
            for &(card, ability) in self.ship(source).passive() {
                let is_involved = ships.contains(&source) || self.foe_of(source).is_some();
                if (is_involved || matches!(ability, Ability::Aura(..))) && counts(ability) {
                    self.reading(card, source, Occasion::of(source))
                        .gather(ability, source, ships, &mut all);
                }
            }
        }
        all
    }

    pub fn has(&self, ship: ShipId, rule: Rule) -> bool {
        self.in_force(&[ship]).has(ship, rule)
    }

    /// With every card and token. It reads no other bonus, since one may be counted from this.
    pub fn agility(&self, id: ShipId) -> u8 {
        let changes =
            |ability: &Ability| matches!(ability.core(), Ability::Bonus(Stat::Agility, _));
        let (ship, rules) = (self.ship(id), self.in_force_among(&[id], changes));
        let tugged = i32::from(ship.tractor) * i32::from(self.battle.phase == Phase::Combat);
        (ship.bare_agility() + rules.bonus(id, Stat::Agility) - tugged).clamp(0, STAT_CAP) as u8
    }

    /// Whether a ship holds a focus token, or may treat a friend's as its own.
    pub fn has_focus(&self, rules: &InForce, ship: ShipId) -> bool {
        let mut holders = [ship]
            .into_iter()
            .chain(rules.sources(ship, Rule::BorrowsFocus));
        holders.any(|holder| self.ship(holder).focus > 0)
    }

    /// The ship whose token this one can spend: itself, or a friend that lends it.
    pub fn payer(&self, rules: &InForce, ship: ShipId, token: Token) -> Option<ShipId> {
        let holds = |id: &ShipId| {
            i32::from(self.ship(*id).tokens(token)) > rules.bonus(*id, Stat::Frozen(token))
        };
        let lenders = rules
            .sources(ship, Rule::BorrowsFocus)
            .filter(|_| token == Token::Focus);
        let payer = [ship].into_iter().chain(lenders).find(holds)?;
        let is_pinned = || {
            let shot = self.shot.filter(|shot| {
                shot.defender == ship && matches!(token, Token::Focus | Token::Evade)
            });
            shot.is_some_and(|shot| {
                self.distance_in(shot.attacker, Zone::Bullseye, ship)
                    .is_some()
            })
        };
        (!rules.has(ship, Rule::NoSpending(token)) && !is_pinned()).then_some(payer)
    }

    /// The ship whose lock on `target` this one can use.
    pub fn lock_holder(&self, rules: &InForce, ship: ShipId, target: ShipId) -> Option<ShipId> {
        let mut holders = [ship]
            .into_iter()
            .chain(rules.sources(ship, Rule::BorrowsLocks));
        holders.find(|&id| self.ship(id).locks.contains(&target))
    }

    /// The distance to the part of `target` that is in a zone of the ship's, if any is.
    pub fn distance_in(&self, ship: ShipId, zone: Zone, target: ShipId) -> Option<f32> {
        let (from, to) = (self.base(ship), self.base(target));
        let arcs = zone_arcs(self.ship(ship), zone)
            .into_iter()
            .filter(|_| ship != target);
        arcs.filter_map(|arc| from.distance_in(arc, &to))
            .reduce(f32::min)
    }

    /// Whether a ship could make an attack, if it had a target.
    pub fn is_armed(&self, id: ShipId) -> bool {
        let ship = self.ship(id);
        !ship.round.attacks_over
            && ship.disabled == 0
            && ship.cloak == 0
            && !ship.has(Rule::NoAttacks)
            && !self.battle.is_grounded(ship, &self.base(id))
    }
}

fn zone_arcs(ship: &Ship, zone: Zone) -> SmallVec<[FiringArc; 4]> {
    let kind = ship.pilot.ship;
    let only = |arc, has: bool| SmallVec::from_iter(has.then_some(arc));
    match zone {
        Zone::Arc => ship.printed_arcs(),
        Zone::Front => only(FiringArc::Front, true),
        Zone::Auxiliary => kind
            .arcs
            .iter()
            .copied()
            .filter(|arc| matches!(arc, FiringArc::Rear | FiringArc::Wide))
            .collect(),
        Zone::Mobile => only(ship.mobile, kind.special == Some(SpecialArc::Mobile)),
        Zone::Bullseye => only(
            FiringArc::Bullseye,
            kind.special == Some(SpecialArc::Bullseye),
        ),
    }
}

/// One card, read for the ship that has it on one occasion.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub now: Situation<'a>,
    card: Card,
    owner: ShipId,
    occasion: Occasion,
}

impl<'a> Reading<'a> {
    fn gather(
        &self,
        ability: &'static Ability,
        holder: ShipId,
        ships: &[ShipId],
        all: &mut InForce,
    ) {
        let what = match ability {
            Ability::If(tests, inner) if self.all(tests, holder) => {
                return self.gather(inner, holder, ships, all);
            }
            Ability::Aura(tests, inner) => {
                let reached = ships.iter().filter(|&&ship| self.all(tests, ship));
                return reached.for_each(|&ship| self.gather(inner, ship, ships, all));
            }
            Ability::Foe(inner) if let Some(foe) = self.now.foe_of(holder) => {
                return self.gather(inner, foe, ships, all);
            }
            Ability::Rule(rule) => Holding::Rule(*rule),
            Ability::Bonus(stat, by) => Holding::Bonus(*stat, *by),
            Ability::Extra(stat, amount) => Holding::Bonus(*stat, self.count(amount, holder) as i8),
            _ => return,
        };
        if ships.contains(&holder) {
            all.0.push(Held {
                card: self.card,
                source: self.owner,
                on: holder,
                what,
            });
        }
    }

    pub fn all(&self, tests: &[Test], subject: ShipId) -> bool {
        self.all_from(tests, subject, self.owner)
    }

    fn all_from(&self, tests: &[Test], subject: ShipId, origin: ShipId) -> bool {
        tests.iter().all(|test| self.passes(test, subject, origin))
    }

    pub fn matching(&self, tests: &[Test]) -> ShipIds {
        self.matching_from(tests, self.owner)
    }

    fn matching_from(&self, tests: &[Test], origin: ShipId) -> ShipIds {
        let ids = self.now.present().map(|ship| ship.id);
        ids.filter(|&ship| self.all_from(tests, ship, origin))
            .collect()
    }

    pub fn ships(&self, who: &Who, subject: ShipId) -> ShipIds {
        ShipIds::from_iter(match who {
            Who::Me => Some(self.owner),
            Who::It => Some(subject),
            Who::Actor => Some(self.occasion.actor),
            Who::Them => self.occasion.them,
            Who::Attacker => self.now.shot.map(|shot| shot.attacker),
            Who::Defender => self.now.shot.map(|shot| shot.defender),
            Who::Foe => self.now.foe_of(subject),
            Who::Giver => self.now.ship(self.owner).dealer_of(self.card),
            Who::All(tests) => return self.matching(tests),
        })
    }

    pub fn count(&self, amount: &Amount, subject: ShipId) -> u8 {
        let (owner, battle) = (self.now.ship(self.owner), self.now.battle);
        match amount {
            Amount::Just(count) => *count,
            Amount::Ships(tests) => self.matching(tests).len() as u8,
            Amount::Speed => owner.round.flown.map_or(0, |flown| flown.maneuver.speed),
            Amount::Agility => self.now.agility(self.owner),
            Amount::Primary => owner.primary(),
            Amount::Obstacles => {
                let base = self.now.base(self.owner);
                battle
                    .asteroids
                    .iter()
                    .filter(|rock| rock.range_to(&base) == 1)
                    .count() as u8
            }
            Amount::Behind(token) => {
                let theirs = self
                    .occasion
                    .them
                    .map_or(0, |them| self.now.ship(them).tokens(*token));
                theirs.saturating_sub(self.now.ship(subject).tokens(*token))
            }
            Amount::HitsOver(kept) => self
                .attack()
                .map_or(0, |attack| attack.uncancelled.0.saturating_sub(*kept)),
            Amount::AtMost(most, amount) => self.count(amount, subject).min(*most),
        }
    }

    fn attack(&self) -> Option<&'a Attack> {
        self.now.battle.attack.as_ref()
    }

    /// The maneuver of the window, or else the one that the ship is about to fly or flew last.
    fn flown(&self, ship: &Ship) -> Option<Flown> {
        match (self.occasion.detail, ship.round.revealed) {
            (Detail::Flight(flown), _) => Some(flown),
            (_, Some(maneuver)) if !ship.round.moved => Some(Flown {
                maneuver,
                colour: ship.revealed_colour(maneuver),
                is_dialled: true,
                bumped: false,
                asteroids: 0,
                debris: 0,
            }),
            _ => ship.round.flown,
        }
    }

    fn bomb(&self) -> Option<Bomb> {
        match self.occasion.detail {
            Detail::Bomb(bomb) => Some(bomb),
            _ => None,
        }
    }

    fn passes(&self, test: &Test, subject: ShipId, origin: ShipId) -> bool {
        let (now, battle, detail) = (&self.now, self.now.battle, self.occasion.detail);
        let (it, from) = (now.ship(subject), now.ship(origin));
        let flew = |holds: &dyn Fn(Flown) -> bool| self.flown(it).is_some_and(holds);
        let within = |distance: Option<f32>, near: &u8, far: &u8| {
            distance.is_some_and(|distance| (*near..=*far).contains(&band(distance)))
        };
        match test {
            Test::Focused => now.has_focus(&now.in_force(&[subject]), subject),
            Test::SkillUpTo(most) => it.skill() <= *most,
            Test::HullUpTo(most) => it.full_hull() <= *most,
            Test::ShieldsUpTo(most) => it.full_shields() <= *most,
            Test::PrimaryUpTo(most) => it.primary() <= *most,
            Test::OnBar(action) => it.has_on_bar(*action),
            Test::Doomed => it.hull() == 0,
            Test::Me => subject == origin,
            Test::Other => subject != origin,
            Test::Friend => it.side == from.side,
            Test::Enemy => it.side != from.side,
            Test::Range(near, far) => {
                let is_stretched = *near == 1
                    && it.side == from.side
                    && self.card.upgrade().is_some()
                    && origin == self.owner
                    && from.has(Rule::LongReach);
                let (far, ours, theirs) = (
                    if is_stretched { 3 } else { *far },
                    now.base(origin),
                    now.base(subject),
                );
                subject == origin && *near == 1
                    || ours.is_within(far, &theirs)
                        && (*near == 1 || !ours.is_within(near - 1, &theirs))
            }
            Test::In(zone) => now.distance_in(origin, *zone, subject).is_some(),
            Test::InAt(zone, near, far) => {
                within(now.distance_in(origin, *zone, subject), near, far)
            }
            Test::Sees => now.distance_in(subject, Zone::Arc, origin).is_some(),
            Test::SeesAt(near, far) => {
                within(now.distance_in(subject, Zone::Arc, origin), near, far)
            }
            Test::Touching => from.touching.contains(&subject),
            Test::Locked => from.locks.contains(&subject),
            Test::LockedBy(least) => {
                now.present()
                    .flat_map(|other| &other.locks)
                    .filter(|&&id| id == subject)
                    .count()
                    >= usize::from(*least)
            }
            Test::Lesser => it.skill() < from.skill(),
            Test::Greater => it.skill() > from.skill(),
            Test::Marked => from.marked == Some(subject),
            Test::NearBomb => {
                let is_near = |bomb: &Bomb| bomb.is_near(&now.base(subject));
                self.bomb()
                    .map_or_else(|| battle.bombs.iter().any(is_near), |bomb| is_near(&bomb))
            }
            Test::Is(who) => self.ships(who, subject).contains(&subject),
            Test::Affected => it.cards_in_effect().contains(&self.card),
            Test::Armed => now.is_armed(subject),
            Test::Did(actions) => {
                matches!(detail, Detail::Action { kind: ActionKind::Bar(done), .. } if actions.contains(&done))
            }
            Test::Used(slots) => {
                matches!(detail, Detail::Action { kind: ActionKind::Card(card), .. } | Detail::Card(card) if card.is_in(slots))
            }
            Test::Veered => matches!(
                detail,
                Detail::Action {
                    kind: ActionKind::Bar(BarAction::BarrelRoll),
                    is_veer: true,
                    ..
                }
            ),
            Test::UnderStress => matches!(
                detail,
                Detail::Action {
                    is_stressed: true,
                    ..
                }
            ),
            Test::Flew(which) => flew(&|flown| which.include(flown.maneuver, flown.colour)),
            Test::Dialled => flew(&|flown| flown.is_dialled),
            Test::Bumped => flew(&|flown| flown.bumped),
            Test::Scraped => flew(&|flown| flown.asteroids > 0 || flown.debris > 0),
            Test::Aground => {
                battle.is_on_obstacle(&now.base(subject)) && !it.has(Rule::IgnoresObstacles)
            }
            Test::Rolling(kind) => matches!(detail, Detail::Roll(rolling, ..) if rolling == *kind),
            Test::Matching => {
                let pool = match detail {
                    Detail::Roll(Rolling::Other, ..) => battle.roll.as_ref(),
                    Detail::Roll(_, colour, _) => self.attack().map(|attack| attack.dice(colour)),
                    _ => None,
                };
                pool.is_some_and(|pool| {
                    !pool.faces.is_empty() && pool.faces.iter().all(|face| *face == pool.faces[0])
                })
            }
            Test::Faceup(kind) => {
                matches!(it.incoming, Some(Incoming::Faceup(card)) if kind.is_none_or(|kind| kind == card.kind))
            }
            Test::Bomb => matches!(
                detail,
                Detail::Blast
                    | Detail::Bomb(_)
                    | Detail::Roll(_, Colour::Red, Some(Hazard::Bomb(_)))
            ),
            Test::FriendlyBomb => {
                let dropper = self.bomb().map_or(self.occasion.them, |bomb| bomb.owner);
                dropper.is_some_and(|ship| battle[ship].side == from.side)
                    && self.passes(&Test::Bomb, subject, origin)
            }
            // It is picking its weapon.
            Test::Attacking if now.shot.is_none() => now
                .stand_ins
                .is_some_and(|[(attacker, _), _]| attacker.id == subject),
            Test::InCombat => battle.phase == Phase::Combat,
            Test::Not(test) => !self.passes(test, subject, origin),
            Test::Or(tests) => tests.iter().any(|test| self.passes(test, subject, origin)),
            Test::Of(who, tests) => self
                .ships(who, subject)
                .iter()
                .any(|&ship| self.all_from(tests, ship, origin)),
            Test::Any(tests) => !self.matching_from(tests, origin).is_empty(),
            Test::From(who, tests) => self
                .ships(who, subject)
                .iter()
                .any(|&origin| self.all_from(tests, subject, origin)),
            _ => it
                .passes(test)
                .unwrap_or_else(|| now.shot.is_some_and(|shot| self.passes_in(shot, test, it))),
        }
    }

    /// The tests that are about an attack.
    fn passes_in(&self, shot: &Shot, test: &Test, it: &Ship) -> bool {
        let (now, weapon) = (&self.now, shot.arms.card());
        let rolled = |holds: &dyn Fn(&Attack) -> bool| self.attack().is_some_and(holds);
        let is_in = |slots: &[Slot]| weapon.is_some_and(|card| slots.contains(&card.slot));
        match test {
            Test::Attacking => shot.attacker == it.id,
            Test::Defending => shot.defender == it.id,
            Test::First => {
                (shot.attacker == it.id && it.round.attacks <= 1)
                    || (shot.defender == it.id && it.round.defences <= 1)
            }
            Test::Primary => shot.arms == Arms::Primary,
            Test::With(slots) => is_in(slots),
            Test::ThisCard => {
                [weapon.map(Card::Upgrade), shot.granted_by].contains(&Some(self.card))
            }
            Test::OtherWeapon => {
                !matches!(self.occasion.detail, Detail::Arms(arms) if arms.card() == weapon)
            }
            Test::CostsUpTo(most) => weapon.is_some_and(|card| card.points <= *most),
            Test::Outweighed => {
                weapon.is_some_and(|card| i32::from(now.agility(it.id)) < card.points)
            }
            Test::AtRange(near, far) => (*near..=*far).contains(&shot.counted_range()),
            Test::Through(zone) => zone_arcs(now.ship(shot.attacker), *zone).contains(&shot.arc),
            Test::Obstructed => shot.obstructed,
            Test::PastBomb => {
                let crossed = |bomb: &&Bomb| bomb.gap_to(&[shot.line.from, shot.line.to]) <= 0.0;
                now.battle
                    .bombs
                    .iter()
                    .filter(crossed)
                    .any(|bomb| now.battle.is_friendly(bomb, now.ship(self.owner)))
            }
            Test::Hit => now.ship(shot.attacker).round.has_hit,
            Test::Uncancelled(Face::Crit, least) => {
                rolled(&|attack| attack.uncancelled.1 >= *least)
            }
            Test::Uncancelled(_, least) => rolled(&|attack| attack.uncancelled.0 >= *least),
            Test::Shows(face) => rolled(&|attack| attack.red.count(*face) > 0),
            Test::PartlyEvaded => rolled(&|attack| {
                (1..attack.red.strikes()).contains(&attack.green.count(Face::Evade))
            }),
            Test::Suffered(least) => rolled(&|attack| attack.toll.damage >= *least),
            Test::DealtCard => rolled(&|attack| attack.toll.facedown > 0 || attack.toll.faceup > 0),
            Test::DealtFaceup => rolled(&|attack| attack.toll.faceup > 0),
            Test::DefenceDice(count) => shot.defence_dice == *count,
            Test::Outgunned => rolled(&|attack| attack.red.faces.len() > attack.green.faces.len()),
            _ => false,
        }
    }
}
