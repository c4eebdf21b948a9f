//! A quick guess at the script's next turn: whom each brood goes for, and what that costs.

use smallvec::SmallVec;

use crate::horde::ai::stand_ins::{arms, footing, tactician};
use crate::horde::ai::swarm;
use crate::horde::army::Rule;
use crate::horde::formation::{middle, shortest};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::rules::movement;
use crate::horde::state::{Battle, Unit};
use crate::horde::terrain::Spot;
use crate::horde::terrain::paths::climb;

/// Distances are weighed in units of this.
pub const FOOT: f32 = 12.0;
/// What a brood usually gains in a turn by running.
const RUN: f32 = 4.0;

/// A defending unit as one disc.
#[derive(Clone, Copy)]
pub struct Squad {
    pub id: UnitId,
    /// Its middle, on its lowest floor.
    pub spot: Spot,
    pub spread: f32,
    pub is_covered: bool,
    pub is_locked: bool,
}

impl Squad {
    pub fn all(battle: &Battle) -> Vec<Self> {
        let squad = |unit: &Unit| {
            let centre: Spot = middle(&battle.bases(unit.id))?.spot;
            let floor: u8 = battle
                .members(unit.id)
                .map(|model| model.spot.floor)
                .min()?;
            Some(Self {
                id: unit.id,
                spot: Spot::new(centre.at, floor),
                spread: footing::spread(battle, unit.id),
                is_covered: battle.terrain().is_difficult_at(centre),
                is_locked: unit.locked,
            })
        };
        battle.units(Side::Defender).filter_map(squad).collect()
    }
}

/// One brood against one squad.
#[derive(Clone, Copy)]
pub struct Threat {
    /// Its model that is nearest.
    pub lead: ModelId,
    pub from: Spot,
    radius: f32,
    stride: f32,
    range: f32,
    fleet: bool,
    flies: bool,
    pub is_locked: bool,
    /// The shares of the squad that its charge and its guns would take.
    pub blows: f32,
    pub shots: f32,
}

impl Threat {
    /// `None` if it cannot hurt the squad.
    pub fn new(battle: &Battle, brood: &Unit, squad: &Squad) -> Option<Self> {
        let profile = &battle[brood.profile];
        let spares: bool = battle.is_vehicle(squad.id) && brood.rules.has(Rule::IgnoresWalkers);
        if brood.falling_back || battle.is_mine(brood.id) || spares {
            return None;
        }
        let share = |wounds: f64| losses((wounds / battle.wounds_left(squad.id)) as f32);
        let strikes: bool = brood.locked || swarm::is_charger(battle, brood.id);
        let blows: f32 = if strikes {
            share(assault::melee_mean(
                battle,
                brood.id,
                squad.id,
                !brood.locked,
            ))
        } else {
            0.0
        };
        let shots: f32 = share(tactician::gunfire(battle, brood.id, squad.id));
        let lead = shortest(battle.members(brood.id), |model| {
            model.spot.at.distance_squared(squad.spot.at)
        })?;
        (blows + shots > 0.0).then(|| Self {
            lead: lead.id,
            from: lead.spot,
            radius: lead.radius,
            stride: footing::stride(battle, brood.id),
            range: arms::reach(battle, profile),
            fleet: brood.rules.has(Rule::Fleet),
            flies: battle.flies(brood.id) || movement::can_leap(battle, brood.id),
            is_locked: brood.locked,
            blows,
            shots,
        })
    }

    pub fn gap(&self, squad: &Squad) -> f32 {
        self.from.at.distance(squad.spot.at) - self.radius - squad.spread
    }

    /// The script goes for the squad where this is least.
    pub fn priority(&self, squad: &Squad) -> (u8, f32) {
        (squad.spot.floor, self.gap(squad))
    }

    /// The share of the squad that it should kill in a fight after so many turns of running first.
    pub fn charge(&self, squad: &Squad, turns: f32) -> f32 {
        let stairs: f32 = if self.flies {
            0.0
        } else {
            climb(self.from.floor, squad.spot.floor)
        };
        let way: f32 = self.gap(squad) + stairs - self.stride - turns * (self.stride + RUN);
        let roll: ChargeRoll = ChargeRoll {
            needs: way.ceil().max(2.0) as u8,
            through_terrain: squad.is_covered,
            fleet: self.fleet,
            ..ChargeRoll::default()
        };
        self.blows * roll.chance() as f32
    }

    pub fn fire(&self, squad: &Squad) -> f32 {
        let reaches: bool = !squad.is_locked && self.gap(squad) <= self.range + self.stride;
        self.shots * f32::from(reaches)
    }
}

/// The share of a squad that is lost to so many times its wounds, on average.
fn losses(load: f32) -> f32 {
    load / (1.0 + load * load).sqrt()
}

/// The squad that a brood will go for, by its place in `squads`. One in a fight has its prey.
pub fn prey(battle: &Battle, brood: &Unit, squads: &[Squad]) -> Option<(usize, Threat)> {
    let middle: Spot = battle[*brood.models.get(brood.models.len() / 2)?].spot;
    let mut order: SmallVec<[usize; 16]> = (0..squads.len())
        .filter(|&place| squads[place].is_locked || !brood.locked)
        .collect();
    order.sort_by_key(|&place| {
        let spot: Spot = squads[place].spot;
        (
            if brood.locked { 0 } else { spot.floor },
            spot.at.distance_squared(middle.at).to_bits(),
        )
    });
    order
        .into_iter()
        .find_map(|place| Some((place, Threat::new(battle, brood, &squads[place])?)))
}

/// The share of a squad that is left after one more threat has had its turn.
pub fn spared(threat: &Threat, squad: &Squad) -> f32 {
    match threat.is_locked {
        true => 1.0 - threat.blows,
        false => (1.0 - threat.charge(squad, 0.0)) * (1.0 - threat.fire(squad)),
    }
}

/// The rough chance that none of a squad is left, when this share should be.
pub fn wiped(left: f32) -> f32 {
    (1.0 - left).powi(3)
}
