//! What a sensible pilot decides during an attack. The computer plays this way, and the odds
//! assume it.

use crate::dogfight::cards::dice::{Change, Face, Modifier, Picked, Pool};
use crate::dogfight::cards::{Ability, Card, DamageCard, Effect, Rule, Stat, Window};
use crate::dogfight::state::Ship;

/// The index of a modifier, and the dice that it rerolls.
pub type Use = (usize, Picked);

/// The die that the defender has rerolled: the best one, if the roll is likely to get through.
pub fn hinder(pool: &Pool, modifiers: &[Modifier], defence_dice: u8) -> Option<Use> {
    let modifier = modifiers
        .first()
        .filter(|_| 2 * pool.strikes() > defence_dice)?;
    let worst = [Face::Crit, Face::Hit].map(|face| pool.fresh_showing(face).first(1));
    Some((
        0,
        worst
            .into_iter()
            .find(|&die| pool.can_reroll(modifier.change, die))?,
    ))
}

/// The attacker's next change: rerolls first, then free conversions, then the focus token.
pub fn attack(pool: &Pool, modifiers: &[Modifier]) -> Option<Use> {
    let find = |wanted: &dyn Fn(Change) -> bool| {
        modifiers
            .iter()
            .position(|modifier| wanted(modifier.change))
    };
    let turns_every_focus = find(&|change| {
        matches!(
            change,
            Change::All(Face::Focus, _) | Change::FocusToCritAndHits
        )
    });
    let beyond_help = |face: Face| {
        let helps = modifiers
            .iter()
            .filter(|modifier| matches!(modifier.change, Change::One(from, _) if from == face));
        pool.fresh_showing(face)
            .first(usize::from(pool.count(face)).saturating_sub(helps.count()))
    };
    let blanks = beyond_help(Face::Blank);
    let misses = if turns_every_focus.is_some() {
        blanks
    } else {
        blanks.and(beyond_help(Face::Focus))
    };
    // A fresh die misses one time in four with a way to use its focus, and else one time in two.
    let is_below_par =
        misses.count() * if turns_every_focus.is_some() { 4 } else { 2 } > pool.fresh().count();
    let rerolls = [
        (Change::RerollBlanks, blanks),
        (
            Change::RerollOne,
            if blanks.is_empty() { misses } else { blanks }.first(1),
        ),
        (Change::RerollAny, misses),
        (
            Change::RerollAll,
            if is_below_par {
                pool.fresh()
            } else {
                Picked::default()
            },
        ),
    ];
    let mut rerolls = rerolls.into_iter().filter(|(_, dice)| !dice.is_empty());
    rerolls.find_map(|(wanted, dice)| Some((find(&|change| change == wanted)?, dice))).or_else(|| {
        let shows = |face| pool.count(face) > 0;
        let index = find(&|change| matches!(change, Change::One(from, _) if from != Face::Hit && shows(from)))
            .or_else(|| find(&|change| change == Change::FocusToCritAndHits && shows(Face::Focus)))
            .or_else(|| find(&|change| matches!(change, Change::All(from, _) if shows(from))))
            .or_else(|| find(&|change| matches!(change, Change::One(from, _) if shows(from))))?;
        Some((index, Picked::default()))
    })
}

/// The defender's next change against `strikes`. A token is spent only if it saves damage, and
/// the evade token before the focus. Against an ion weapon, only cancelling everything saves any.
pub fn defend(pool: &Pool, modifiers: &[Modifier], strikes: u8, is_ion: bool) -> Option<Use> {
    let needed = strikes
        .checked_sub(pool.count(Face::Evade))
        .filter(|&needed| needed > 0)?;
    let is_free = |modifier: &Modifier| matches!(modifier.change, Change::One(from, _) if pool.count(from) > 0);
    let find = |wanted| modifiers.iter().position(|modifier| *modifier == wanted);
    let (evade, focus) = (find(Modifier::EVADE), find(Modifier::DEFENCE_FOCUS));
    let by_focus = focus.map_or(0, |_| pool.count(Face::Focus));
    let token = if is_ion && by_focus + u8::from(evade.is_some()) < needed {
        None
    } else if needed > 1 && by_focus >= needed {
        focus
    } else {
        evade.or(focus.filter(|_| by_focus > 0))
    };
    Some((
        modifiers.iter().position(is_free).or(token)?,
        Picked::default(),
    ))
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
    let adds_damage = card.abilities.iter().any(|ability| {
        matches!(
            ability,
            Ability::Bonus(Stat::Damage, _) | Ability::On(Window::Revealed, Effect::RollForDamage)
        )
    });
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

/// How bad a faceup damage card is to have, roughly in points of damage.
pub fn harm(card: Card) -> f32 {
    let harms = card.abilities().iter().map(|ability| match ability {
        Ability::Bonus(Stat::Damage, extra) => f32::from(*extra),
        Ability::Rule(Rule::NoAttackDice) | Ability::On(Window::CombatOpens, _) => 0.8,
        Ability::Bonus(..) | Ability::Rule(Rule::NoBarActions) => 0.7,
        Ability::On(Window::Revealed, Effect::RollForDamage | Effect::GainStress) => 0.4,
        Ability::Action(_) | Ability::On(_, Effect::Flip) => 0.0,
        _ => 0.3,
    });
    harms.sum()
}
