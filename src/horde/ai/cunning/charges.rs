//! Who charges whom, and in what order.

use super::errands::{Bid, Brood, Claim};
use super::matchup::{Matchup, Prize, Troop};
use crate::horde::ai::stand_ins::fire::points_per_wound as price;
use crate::horde::ai::swarm::target::Hunter;
use crate::horde::ai::swarm::why;
use crate::horde::ai::swarm::{self, Reasons};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::assault::{self, CHARGE_RANGE};
use crate::horde::state::{Battle, Command, Duty, OrderRule};

/// A unit that is sent to shoot charges only if that is worth this share of its guns.
const GUNS_FORGONE: f64 = 0.5;
/// A unit draws overwatch for another whose wounds cost this many times its own.
const DEARER: f64 = 1.5;
/// A squad with fewer wounds has no room round it to spare.
const ROOMY: f64 = 3.0;

/// A charge that a unit could declare.
#[derive(Clone, Copy)]
pub struct Onset {
    pub squad: UnitId,
    pub chance: f64,
    /// In points, with the chance counted.
    pub worth: f64,
    duty: Duty,
    blows: f64,
}

/// The best charge from where a unit stands, if any is worth making.
pub fn best(battle: &Battle, brood: &Brood) -> Option<Onset> {
    let unit: UnitId = brood.unit;
    assault::check_charger(battle, unit).ok()?;
    let near = battle.roster(Side::Defender).iter().filter(|&&squad| {
        battle[unit].turn.shot_at().is_none_or(|shot| shot == squad)
            && brood.hunter.brief.wants(squad)
            && battle.distance(unit, squad) <= CHARGE_RANGE
    });
    let onsets = near.filter_map(|&squad| {
        let prize: Prize = Prize::of(battle, squad);
        let matchup: Matchup = Matchup::of(battle, &brood.troop, &prize);
        let claim: Claim = Claim::on(battle, &battle.march.errands, squad, unit);
        let bid: Bid = Bid::charge(unit, &brood.troop, &prize, &matchup);
        let worth: f64 = bid.worth(&prize, claim);
        let forgone: f64 = match brood.duty() {
            Some(Duty::Shoot) => GUNS_FORGONE * prize.gain(claim.share, matchup.by_guns),
            _ => 0.0,
        };
        let chance: f64 = (worth > forgone)
            .then(|| assault::size_up_charge(battle, unit, squad).ok())??
            .chance();
        Some(Onset {
            squad,
            chance,
            worth: chance * worth,
            duty: bid.duty(&prize, claim),
            blows: matchup.blows.min(prize.wounds),
        })
    });
    onsets
        .filter(|onset| onset.chance > 0.0)
        .max_by(|a, b| a.worth.total_cmp(&b.worth))
}

/// Whether one unit's charge should take the overwatch that would otherwise meet another's.
fn screens(battle: &Battle, cheap: UnitId, dear: UnitId, squad: UnitId) -> bool {
    let toll = |unit: UnitId| {
        let troop: Troop = Troop::of(battle, &Hunter::of(battle, unit));
        price(battle, unit) * troop.under_fire(battle, squad, battle.distance(unit, squad))
    };
    battle.wounds_left(squad) >= ROOMY
        && price(battle, dear) >= DEARER * price(battle, cheap)
        && assault::overwatch_volley(battle, squad, cheap).is_some()
        && toll(dear) > toll(cheap)
}

/// The best charges go first, while there is room, but each squad's overwatch is drawn by a cheap unit if one can.
pub fn order(battle: &Battle) -> Vec<UnitId> {
    let able: Vec<UnitId> =
        swarm::nearest_first(battle, |unit| assault::can_assault(battle, unit).is_ok());
    let each = able
        .iter()
        .filter_map(|&unit| Some((unit, best(battle, &Brood::of(battle, unit))?)));
    let mut onsets: Vec<(UnitId, Onset)> = each.collect();
    onsets.sort_by(|a, b| (b.1.blows * b.1.chance).total_cmp(&(a.1.blows * a.1.chance)));
    let mut units: Vec<UnitId> = Vec::new();
    for (index, &(unit, onset)) in onsets.iter().enumerate() {
        let is_first: bool = onsets[..index]
            .iter()
            .all(|other| other.1.squad != onset.squad);
        let cheap = onsets[index + 1..].iter().filter(|other| {
            is_first && other.1.squad == onset.squad && screens(battle, other.0, unit, onset.squad)
        });
        units.extend(
            cheap
                .map(|other| other.0)
                .min_by(|&a, &b| price(battle, a).total_cmp(&price(battle, b))),
        );
        if !units.contains(&unit) {
            units.push(unit);
        }
    }
    units
}

/// The unit that this one's charge screens: the next in the order, if that is going for the same squad.
fn screened(battle: &Battle, unit: UnitId, squad: UnitId) -> Option<UnitId> {
    let next: UnitId = *battle
        .march
        .units
        .iter()
        .skip_while(|&&other| other != unit)
        .nth(1)?;
    assault::can_assault(battle, next).ok()?;
    let follows: bool = best(battle, &Brood::of(battle, next))?.squad == squad;
    (follows && screens(battle, unit, next, squad)).then_some(next)
}

pub fn declare(battle: &Battle, unit: UnitId, reasons: &mut Reasons) -> Command {
    let Some(onset) = best(battle, &Brood::of(battle, unit)) else {
        return Command::Pass { unit };
    };
    let (target, defender): (UnitId, ModelId) = (onset.squad, battle[onset.squad].models[0]);
    why::order(reasons, unit, OrderRule::Charge, Some(defender), || {
        let squad: String = why::squad(battle, defender);
        let why: String = match (screened(battle, unit, target), onset.duty) {
            (Some(dear), _) => format!(
                "Charging {squad} first, to soak up the overwatch that would meet the {}.",
                battle[dear].name
            ),
            (None, Duty::TieUp) => {
                format!("Charging {squad}, to tie up their guns: they cannot fire from a fight.")
            }
            _ => format!(
                "Charging {squad}, where it is of most use: it should take {:.0}% of their wounds.",
                100.0 * onset.blows / battle.wounds_left(target)
            ),
        };
        let approach = battle.crowd().approach(unit, target);
        (
            why,
            approach.map_or_else(Vec::new, |way| way.stride.path.to_vec()),
        )
    });
    Command::Charge { unit, target }
}
