//! Which unit goes for which squad, and how.

use super::massing;
use super::matchup::{Matchup, Prize, ROUNDS, Troop};
use crate::horde::ai::swarm::entry::{self, Wish};
use crate::horde::ai::swarm::target::{Hunter, Prey};
use crate::horde::army::{Role, Rule};
use crate::horde::formation::Crowd;
use crate::horde::ids::{Side, UnitId};
use crate::horde::level::Muster;
use crate::horde::rules::{arrivals, assault};
use crate::horde::state::{Battle, Charge, Duty, Errand, Model, Reserve, Unit};
use crate::horde::terrain::paths::climb;
use crate::horde::terrain::{Edge, Spot};

/// What is left of a deed's worth if it must wait a turn.
const A_TURN_LATER: f64 = 0.3;
/// The points that silencing a squad is worth, for each wound of its guns.
const SILENCE: f64 = 8.0;
/// What the swarm's own points count for, when it loses them in a fight.
const THRIFT: f64 = 0.1;
/// What a gun is worth against a squad that is in a fight.
const BLOCKED: f64 = 0.3;
/// How much of its guns' harm a charger does on the way in.
const ON_THE_WAY: f64 = 0.4;
/// The turns that a unit should wait for room in a fight.
const QUEUE: f64 = 1.0;
/// No one unit is counted on to kill a squad more times over than this.
const MOST_COUNTED: f64 = 1.5;

fn percent(share: f64) -> u16 {
    (100.0 * share) as u16
}

/// An attacking unit with its errand, if there is anything that it can hurt.
pub struct Brood {
    pub unit: UnitId,
    pub hunter: Hunter,
    pub troop: Troop,
    pub errand: Option<Errand>,
}

/// A unit that would charge whatever it can hurt, whatever its part in the script.
fn unbound(mut hunter: Hunter) -> Hunter {
    if hunter.role == Role::Shooter {
        hunter.role = Role::Rusher;
    }
    hunter
}

impl Brood {
    pub fn of(battle: &Battle, unit: UnitId) -> Self {
        Self::with(battle, &battle.march.errands, unit)
    }

    /// It chooses again if its squad is gone.
    pub fn with(battle: &Battle, errands: &[Errand], unit: UnitId) -> Self {
        let mut hunter: Hunter = unbound(Hunter::of(battle, unit));
        let troop: Troop = Troop::of(battle, &hunter);
        let own = errands.iter().find(|errand| {
            errand.unit == unit
                && battle.roster(Side::Defender).contains(&errand.squad)
                && hunter.brief.wants(errand.squad)
        });
        let errand: Option<Errand> = own.copied().or_else(|| {
            let prizes: Vec<Prize> = Prize::all(battle);
            let bids: Vec<Bid> = bids(battle, &battle.crowd(), &hunter, &troop, &prizes);
            best_beside(battle, errands, &prizes, &bids)
        });
        hunter.mark = errand.map(|errand| errand.squad);
        if errand.is_some_and(|errand| errand.duty == Duty::Shoot) && hunter.role != Role::Flyer {
            hunter.role = Role::Shooter;
        }
        Self {
            unit,
            hunter,
            troop,
            errand,
        }
    }

    pub fn duty(&self) -> Option<Duty> {
        self.errand.map(|errand| errand.duty)
    }
}

/// What others have undertaken against a squad.
#[derive(Clone, Copy, Default)]
pub struct Claim {
    pub share: f64,
    is_tied: bool,
}

impl Claim {
    /// A unit that is dead, or whose charge has just failed, is not counted on.
    pub fn on(battle: &Battle, errands: &[Errand], squad: UnitId, but: UnitId) -> Self {
        let others = errands.iter().filter(|errand| {
            errand.squad == squad
                && errand.unit != but
                && battle
                    .living_unit(errand.unit)
                    .is_ok_and(|unit| unit.turn.charge != Charge::Declared)
        });
        Self {
            share: others.map(|errand| f64::from(errand.percent) / 100.0).sum(),
            is_tied: battle[squad].locked,
        }
    }
}

/// One thing that a unit could do to one squad.
#[derive(Clone, Copy)]
pub struct Bid {
    unit: UnitId,
    /// The squad's place among the prizes.
    prize: usize,
    shoots: bool,
    share: f64,
    /// In points: for the guns that it would silence, and for its own losses.
    silence: f64,
    cost: f64,
    /// What the wait leaves of all that.
    soon: f64,
}

impl Bid {
    pub fn charge(unit: UnitId, troop: &Troop, prize: &Prize, matchup: &Matchup) -> Self {
        Self {
            unit,
            prize: 0,
            shoots: false,
            share: matchup.by_blows,
            silence: SILENCE * prize.guns * matchup.holds,
            cost: THRIFT * troop.points * (matchup.losses / troop.wounds).min(1.0),
            soon: 1.0,
        }
    }

    /// What it is worth for its kills, and for the guns that it ties up.
    fn parts(&self, prize: &Prize, claim: Claim) -> (f64, f64) {
        (
            prize.gain(claim.share, self.share),
            self.silence * f64::from(!claim.is_tied),
        )
    }

    pub fn worth(&self, prize: &Prize, claim: Claim) -> f64 {
        let (kills, silence): (f64, f64) = self.parts(prize, claim);
        // A poor fight is still better than none.
        let alone: f64 = prize.gain(0.0, self.share) + self.silence;
        self.soon * (kills + silence) * alone / (alone + self.cost).max(f64::MIN_POSITIVE)
    }

    pub fn duty(&self, prize: &Prize, claim: Claim) -> Duty {
        let (kills, silence): (f64, f64) = self.parts(prize, claim);
        match self.shoots {
            true => Duty::Shoot,
            // It would leave most of them standing, and their silence is a fifth of its worth.
            false if self.share < 0.5 && 4.0 * silence > kills => Duty::TieUp,
            false => Duty::Kill,
        }
    }

    fn errand(&self, prize: &Prize, claim: Claim) -> Errand {
        Errand {
            unit: self.unit,
            squad: prize.squad,
            duty: self.duty(prize, claim),
            percent: percent(self.share.min(MOST_COUNTED) * self.soon),
        }
    }
}

/// The inches from a unit's front to its prey, round walls and up stairs.
pub fn way(battle: &Battle, troop: &Troop, prey: &Prey) -> Option<f32> {
    if troop.is_airborne {
        return Some(prey.distance);
    }
    let defender: &Model = &battle[prey.model];
    let field = battle
        .level()
        .paths()
        .field(prey.lead.radius, &[defender.spot]);
    Some(field.distance(prey.lead.spot)? - prey.lead.radius - defender.radius)
}

/// A fight and a volley for one squad. `way` is `None` if it cannot be reached, and `delay` is in turns.
fn bids_for(
    battle: &Battle,
    troop: &Troop,
    (index, prize): (usize, &Prize),
    prey: &Prey,
    way: Option<f32>,
    delay: f64,
) -> impl Iterator<Item = Bid> + use<> {
    let matchup: Matchup = Matchup::of(battle, troop, prize);
    let after = |turns: f64| libm::pow(A_TURN_LATER, turns);
    let charge: Bid = Bid {
        prize: index,
        ..Bid::charge(prey.lead.unit, troop, prize, &matchup)
    };
    let fight: Option<Bid> = way.filter(|_| prey.by_blows).map(|way| Bid {
        share: matchup.by_blows + ON_THE_WAY * matchup.by_guns,
        soon: after(troop.turns_to_charge(way).max(delay) + QUEUE * f64::from(prey.must_wait)),
        ..charge
    });
    let volley: Option<Bid> = prey.by_gun.map(|gun| Bid {
        shoots: true,
        share: matchup.by_guns,
        silence: 0.0,
        cost: 0.0,
        soon: after(troop.turns_for(prey.distance - battle[gun].reach()))
            * if battle[prize.squad].locked {
                BLOCKED
            } else {
                1.0
            },
        ..charge
    });
    fight.into_iter().chain(volley)
}

fn bids(
    battle: &Battle,
    crowd: &Crowd,
    hunter: &Hunter,
    troop: &Troop,
    prizes: &[Prize],
) -> Vec<Bid> {
    let unit: UnitId = hunter.bases[0].unit;
    let is_held: bool = battle[unit].is_held_by_arrival();
    let each = prizes.iter().enumerate().filter_map(|(index, prize)| {
        let prey: Prey = hunter
            .in_squad(battle, crowd, &battle[prize.squad])
            .filter(|prey| hunter.brief.wants(prey.unit))?;
        // One that has just come on has made its move.
        let way: Option<f32> =
            way(battle, troop, &prey).map(|way| way + troop.speed * f32::from(is_held));
        Some(bids_for(
            battle,
            troop,
            (index, prize),
            &prey,
            way,
            is_held.into(),
        ))
    });
    each.flatten().collect()
}

/// The best of one unit's bids, beside the errands that others have.
fn best_beside(
    battle: &Battle,
    errands: &[Errand],
    prizes: &[Prize],
    bids: &[Bid],
) -> Option<Errand> {
    let weighed = bids.iter().map(|bid| {
        let prize: &Prize = &prizes[bid.prize];
        let claim: Claim = Claim::on(battle, errands, prize.squad, bid.unit);
        (bid.worth(prize, claim), bid.errand(prize, claim))
    });
    weighed
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

/// The squad that a locked unit is fighting.
fn foe(battle: &Battle, unit: UnitId) -> Option<UnitId> {
    let fight = battle.fights().find(|fight| fight.units.contains(&unit))?;
    fight
        .units
        .iter()
        .copied()
        .find(|&other| battle[other].side == Side::Defender && battle[other].is_alive())
}

/// The turn's errands. The best bid of all is taken first, and lowers the worth of the rest for its squad.
pub fn share_out(battle: &Battle) -> Vec<Errand> {
    let (prizes, crowd): (Vec<Prize>, Crowd) = (Prize::all(battle), battle.crowd());
    let (mut errands, mut open): (Vec<Errand>, Vec<Bid>) = (Vec::new(), Vec::new());
    let is_willing = |unit: &&Unit| !battle.is_mine(unit.id) && !unit.falling_back;
    for unit in battle.units(Side::Attacker).filter(is_willing) {
        if let Some(squad) = foe(battle, unit.id) {
            let share: f64 = ROUNDS * assault::melee_mean(battle, unit.id, squad, false)
                / battle.wounds_left(squad);
            errands.push(Errand {
                unit: unit.id,
                squad,
                duty: Duty::Kill,
                percent: percent(share.min(MOST_COUNTED)),
            });
        } else {
            let hunter: Hunter = unbound(Hunter::of(battle, unit.id));
            open.extend(bids(
                battle,
                &crowd,
                &hunter,
                &Troop::of(battle, &hunter),
                &prizes,
            ));
        }
    }
    let nobody: UnitId = battle.next_ids().0;
    let mut claims: Vec<Claim> = prizes
        .iter()
        .map(|prize| Claim::on(battle, &errands, prize.squad, nobody))
        .collect();
    let weigh =
        |bid: Bid, claims: &[Claim]| (bid.worth(&prizes[bid.prize], claims[bid.prize]), bid);
    let mut open: Vec<(f64, Bid)> = open.into_iter().map(|bid| weigh(bid, &claims)).collect();
    while let Some(&(_, best)) = open.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let claim: &mut Claim = &mut claims[best.prize];
        let errand: Errand = best.errand(&prizes[best.prize], *claim);
        claim.share += f64::from(errand.percent) / 100.0;
        claim.is_tied |= !best.shoots;
        errands.push(errand);
        open.retain(|other| other.1.unit != best.unit);
        for other in open.iter_mut().filter(|other| other.1.prize == best.prize) {
            *other = weigh(other.1, &claims);
        }
    }
    errands
}

/// Whom a unit that is due should come on for, judged beside the last turn's errands.
pub fn wish(battle: &Battle, reserve: Reserve) -> Option<Wish> {
    let Muster { models, .. } = reserve.muster(battle.level())?;
    let edge: Edge = arrivals::entry_edge(battle, reserve).unwrap_or(reserve.edge);
    let (terrain, prizes) = (battle.terrain(), Prize::all(battle));
    let doorstep: Spot = Spot::ground(edge.point(terrain.size(), 0.0, 0.0));
    let bases = entry::newcomers(battle, &models, doorstep);
    let hunter: Hunter = unbound(Hunter::new(battle, bases, models.iter().copied()));
    let troop: Troop = Troop::new(battle, &hunter, models.iter().copied());
    let is_hidden: bool = arrivals::lies_hidden(battle, &models);
    let distance = |spot: Spot| match is_hidden {
        true if hunter.has(battle, Rule::Dormant) => {
            let lairs = terrain.features().iter().filter(|lair| lair.is_ruin());
            lairs
                .map(|lair| lair.distance_to(spot.at))
                .reduce(f32::min)
                .unwrap_or(0.0)
        }
        true => 0.0,
        false => edge.inset_of(terrain.size(), spot.at) + climb(0, spot.floor),
    };
    let each = prizes.iter().enumerate().filter_map(|(index, prize)| {
        let prey: Prey = hunter.closest(battle, &battle[prize.squad], |_| true)?;
        let distance: f32 = distance(battle[prey.model].spot);
        Some(bids_for(
            battle,
            &troop,
            (index, prize),
            &Prey { distance, ..prey },
            Some(distance),
            0.0,
        ))
    });
    let bids: Vec<Bid> = each.flatten().collect();
    let errand: Errand = best_beside(battle, &battle.march.errands, &prizes, &bids)?;
    Some(Wish {
        mark: errand.squad,
        hides: errand.duty != Duty::Shoot
            && battle.level().mission().is_none()
            && massing::is_too_weak(battle, troop.points),
    })
}
