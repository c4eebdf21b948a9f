//! What a sensible pilot decides during an attack. The computer plays this way, and the odds
//! assume it.

use crate::dogfight::cards::dice::{Change, Face, Modifier, Picked, Pool, Price};
use crate::dogfight::cards::{Ability, Card, DamageCard, Effect, Rule, Stat, Token, Window};
use crate::dogfight::state::Ship;

/// The index of a modifier, and the dice that it rerolls.
pub type Use = (usize, Picked);

/// A pool and the changes that are left for it.
struct Hand<'a> {
    pool: &'a Pool,
    modifiers: &'a [Modifier],
}

impl Hand<'_> {
    /// The first change that is no reroll, has dice to work on, and is `wanted`.
    fn find(&self, wanted: impl Fn(Change, Price) -> bool) -> Option<Use> {
        let fits = |modifier: &Modifier| {
            !modifier.change.is_reroll()
                && wanted(modifier.change, modifier.cost.price())
                && self.pool.suits(modifier.change)
        };
        Some((self.modifiers.iter().position(fits)?, Picked::default()))
    }

    fn turns_every_focus(&self) -> bool {
        let turns = |modifier: &Modifier| {
            matches!(modifier.change.turns(), Some((u8::MAX, Face::Focus, _)))
                && modifier.cost.price() != Price::Dear
        };
        self.modifiers.iter().any(turns)
    }

    /// The fresh dice of a face that no free change will mend.
    fn beyond_help(&self, face: Face) -> Picked {
        let free = self
            .modifiers
            .iter()
            .filter(|modifier| modifier.cost.price() == Price::Nothing);
        let helps = free.map(|modifier| match modifier.change {
            Change::Worst(_) => usize::from(face == Face::Blank),
            change if let Some((most @ ..=254, from, _)) = change.turns() => {
                usize::from(most) * usize::from(from == face)
            }
            _ => 0,
        });
        self.pool
            .fresh_showing(face)
            .first(usize::from(self.pool.count(face)).saturating_sub(helps.sum()))
    }

    /// A reroll of misses at no more than a price: the narrowest first, so that the others keep their use.
    fn reroll(&self, affords: impl Fn(Price, usize) -> bool) -> Option<Use> {
        let (blanks, has_focus) = (self.beyond_help(Face::Blank), self.turns_every_focus());
        let focuses = if has_focus {
            Picked::default()
        } else {
            self.beyond_help(Face::Focus)
        };
        let misses = blanks.and(focuses);
        // A fresh die misses one time in four with a way to use its focus, and else one time in two.
        let is_below_par =
            misses.count() * if has_focus { 4 } else { 2 } > self.pool.fresh().count();
        let uses = self
            .modifiers
            .iter()
            .enumerate()
            .filter_map(|(index, modifier)| {
                let ((most, face), price) = (modifier.change.rerolls()?, modifier.cost.price());
                // A card that asks for stress may ask it for each die.
                let most = if price == Price::Stress {
                    1
                } else {
                    usize::from(most)
                };
                let dice = match face {
                    _ if modifier.change == Change::RerollAll => {
                        is_below_par.then(|| self.pool.fresh())?
                    }
                    Some(Face::Focus) => focuses.first(most),
                    Some(_) => blanks.first(most),
                    None => blanks
                        .first(most)
                        .and(focuses.first(most.saturating_sub(blanks.count()))),
                };
                let order = (
                    modifier.change == Change::RerollAll,
                    price != Price::Nothing,
                    face.is_none(),
                    most,
                );
                (!dice.is_empty() && affords(price, misses.count()))
                    .then_some((order, (index, dice)))
            });
        uses.min_by_key(|(order, _)| *order).map(|(_, found)| found)
    }

    /// The change of misses that gains most: at no cost if it can, and for something dear only if that is two.
    fn conversion(&self) -> Option<Use> {
        let gains = self
            .modifiers
            .iter()
            .enumerate()
            .filter_map(|(index, modifier)| {
                let ((most, from, to), price) = (modifier.change.turns()?, modifier.cost.price());
                let gain = most.min(self.pool.count(from));
                let is_worth = from.rank() < Face::Hit.rank()
                    && to != Face::Focus
                    && gain > u8::from(price == Price::Dear)
                    && self.pool.suits(modifier.change);
                let is_crit = to == Face::Crit || modifier.change == Change::FocusToCritAndHits;
                is_worth.then_some((
                    (
                        price == Price::Nothing,
                        gain,
                        price == Price::Slight,
                        is_crit,
                    ),
                    index,
                ))
            });
        gains
            .rev()
            .max_by_key(|(order, _)| *order)
            .map(|(_, index)| (index, Picked::default()))
    }

    /// A free change of some of the misses.
    fn mending(&self) -> Option<Use> {
        self.find(|change, price| match change.turns() {
            Some((..=254, from, to)) => {
                price == Price::Nothing
                    && from != Face::Hit
                    && (to != Face::Focus || self.turns_every_focus())
            }
            _ => false,
        })
    }
}

/// What a ship does to the other's dice. It pays for that only if `is_urgent`.
pub fn meddle(pool: &Pool, modifiers: &[Modifier], is_urgent: bool) -> Option<Use> {
    let affords = |price| price == Price::Nothing || is_urgent;
    let good = [Face::Crit, Face::Hit, Face::Evade].map(|face| pool.fresh_showing(face));
    let reroll = |(index, modifier): (usize, &Modifier)| {
        let (most, _) = modifier
            .change
            .rerolls()
            .filter(|_| affords(modifier.cost.price()))?;
        let most = usize::from(most.min(if modifier.cost.price() == Price::Stress {
            2
        } else {
            u8::MAX
        }));
        let dice = good.iter().fold(Picked::default(), |dice, more| {
            dice.and(more.first(most - dice.count()))
        });
        (!dice.is_empty()).then_some((index, dice))
    };
    let is_useful = |change| change != Change::RemoveMisses || pool.count(Face::Focus) > 0;
    modifiers.iter().enumerate().find_map(reroll).or_else(|| {
        Hand { pool, modifiers }.find(|change, price| affords(price) && is_useful(change))
    })
}

/// The defender's: it pays if the roll is likely to get through.
pub fn hinder(pool: &Pool, modifiers: &[Modifier], defence_dice: u8) -> Option<Use> {
    meddle(pool, modifiers, 2 * pool.strikes() > defence_dice)
}

/// The attacker's, against `strikes` of its own.
pub fn spoil(pool: &Pool, modifiers: &[Modifier], strikes: u8) -> Option<Use> {
    meddle(pool, modifiers, pool.count(Face::Evade) <= strikes + 1).filter(|_| strikes > 0)
}

/// The attacker's next change: added results, rerolls, free conversions, and then those that cost.
pub fn attack(pool: &Pool, modifiers: &[Modifier]) -> Option<Use> {
    let hand = Hand { pool, modifiers };
    let (strikes, worst) = (pool.strikes(), pool.worst_face());
    let has_miss = worst.is_some_and(|face| face.rank() < Face::Hit.rank());
    let adds = |change, price| match change {
        Change::Add(Face::Focus) if price != Price::Nothing => {
            hand.turns_every_focus() && pool.count(Face::Blank) <= 1
        }
        Change::Add(_) => true,
        Change::Every(_) => has_miss,
        _ => false,
    };
    (hand.find(adds))
        .or_else(|| hand.reroll(|price, misses| price != Price::Dear || misses >= 2))
        .or_else(|| hand.mending())
        .or_else(|| {
            hand.find(|change, _| matches!(change, Change::Worst(_)) && worst == Some(Face::Blank))
        })
        .or_else(|| hand.conversion())
        .or_else(|| {
            hand.find(|change, price| {
                matches!(change, Change::Worst(_) | Change::One(Face::Hit, _))
                    && price == Price::Nothing
            })
        })
        .or_else(|| {
            hand.find(|change, _| match change {
                Change::Remove(Face::Blank | Face::Focus) => true,
                Change::Remove(_) => strikes >= 3,
                _ => false,
            })
        })
        .or_else(|| {
            hand.find(|change, _| matches!(change, Change::Replace(count, _) if count > strikes))
        })
}

/// The defender's next change against `strikes`. A token is spent only if it saves damage, and
/// the evade token before the focus. Against fixed damage, only cancelling everything saves any.
pub fn defend(pool: &Pool, modifiers: &[Modifier], strikes: u8, is_fixed: bool) -> Option<Use> {
    let (hand, evades) = (Hand { pool, modifiers }, pool.count(Face::Evade));
    let needed = strikes.checked_sub(evades).filter(|&needed| needed > 0)?;
    let free = (hand
        .find(|change, price| matches!(change, Change::Add(_)) && price == Price::Nothing))
    .or_else(|| hand.mending())
    .or_else(|| hand.reroll(|price, _| price == Price::Nothing))
    .or_else(|| {
        hand.find(|change, price| matches!(change, Change::All(..)) && price == Price::Nothing)
    });
    let token = |wanted: Modifier| {
        hand.find(|change, price| (change, price) == (wanted.change, wanted.cost.price()))
    };
    let (evade, focus) = (token(Modifier::EVADE), token(Modifier::DEFENCE_FOCUS));
    let gift =
        hand.find(|change, price| change == Change::Add(Face::Evade) && price == Price::Slight);
    let by_focus = focus.map_or(0, |_| pool.count(Face::Focus));
    if free.is_some()
        || (is_fixed && by_focus + u8::from(evade.is_some()) + u8::from(gift.is_some()) < needed)
    {
        return free;
    }
    (focus.filter(|_| needed > 1 && by_focus >= needed))
        .or(evade)
        .or_else(|| {
            hand.find(|change, _| change == Change::Add(Face::Focus) && hand.turns_every_focus())
        })
        .or(focus)
        .or(gift)
        .or_else(|| hand.conversion())
        .or_else(|| hand.reroll(|_, misses| needed >= 2 && misses >= 2))
        .or_else(|| {
            hand.find(|change, _| matches!(change, Change::Replace(count, _) if count > evades))
        })
}

/// Whether a ship takes a critical hit in a friend's place.
pub fn draws_fire(ship: &Ship, friend: &Ship) -> bool {
    friend.shields == 0 && (ship.shields > 0 || ship.hull() > friend.hull().max(2))
}

/// Whether a ship gives up a card to be rid of the damage card that it is being dealt.
pub fn shrugs_off(ship: &Ship, is_faceup: bool) -> bool {
    is_faceup || ship.hull() <= 2
}

/// Ranks the damage cards for an attacker who may pick one. No two rank alike.
pub fn severity(card: DamageCard, ship: &Ship) -> (bool, bool, u8, &'static str) {
    let adds_damage = extra_damage(card) > 0 || explosion(card).is_some();
    let (sticks, may_finish) = (
        ship.discards(card).is_none(),
        adds_damage && ship.hull() == 2,
    );
    let card = Card::Damage(card);
    (
        sticks,
        may_finish,
        (10.0 * harm(card)).round() as u8,
        card.id(),
    )
}

pub fn extra_damage(card: DamageCard) -> i8 {
    let bonuses = card.abilities.iter().map(|ability| match *ability {
        Ability::Bonus(Stat::Damage, extra) => extra,
        _ => 0,
    });
    bonuses.sum()
}

/// What a card does as it is dealt faceup.
fn at_once(card: DamageCard) -> impl Iterator<Item = &'static Effect> {
    let sentences = card.get().abilities.iter().filter_map(Ability::sentence);
    sentences
        .filter(|sentence| sentence.at == Some(Window::Revealed))
        .flat_map(|sentence| &sentence.then)
}

/// The hits and critical hits that a card does if it rolls a hit as it is dealt.
pub fn explosion(card: DamageCard) -> Option<(u8, u8)> {
    at_once(card).find_map(|effect| match effect {
        Effect::Roll(.., results) if let [Effect::Suffer(hits, crits)] = results.first()?.1[..] => {
            Some((hits, crits))
        }
        _ => None,
    })
}

pub fn stresses(card: DamageCard) -> bool {
    at_once(card).any(|effect| *effect == Effect::Gain(Token::Stress))
}

/// How bad a faceup damage card or a condition is to have, roughly in points of damage.
pub fn harm(card: Card) -> f32 {
    let harms = card.abilities().iter().map(|ability| match ability.core() {
        Ability::Bonus(Stat::Damage, extra) => f32::from(*extra),
        Ability::Rule(Rule::NoAttackDice | Rule::NoAttacks) => 0.8,
        Ability::Bonus(..) | Ability::Rule(Rule::NoBarActions | Rule::OnlyRepairs) => 0.7,
        Ability::Action(_) => 0.0,
        Ability::Must(sentence) => match (sentence.at, &sentence.then[0]) {
            (Some(Window::CombatOpens), _) => 0.8,
            (Some(Window::Revealed), Effect::Roll(..) | Effect::Gain(_)) => 0.4,
            (_, Effect::Flip | Effect::SkipAttack | Effect::Discard) => 0.0,
            _ => 0.3,
        },
        _ => 0.3,
    });
    harms.sum()
}
