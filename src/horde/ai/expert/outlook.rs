//! What a position is worth at the start of the defenders' turn, without playing on.

use super::judgement::Weights;
use super::threats::{self, FOOT, Squad, Threat};
use crate::horde::ai::stand_ins::arms;
use crate::horde::ids::Side;
use crate::horde::level::Objective;
use crate::horde::state::Battle;

const FACTS: usize = 25;
pub const SIGNS: usize = 3 * FACTS;
/// The points of the founding mission's force.
const USUAL_FORCE: f32 = 665.0;

fn points(battle: &Battle, side: Side) -> f32 {
    let riders = battle
        .riders()
        .iter()
        .filter(|&&unit| battle[unit].side == side);
    let units = battle.roster(side).iter().chain(riders);
    units.map(|&unit| arms::points(battle, unit) as f32).sum()
}

/// The attackers' share of the points on the board.
pub fn pressure(battle: &Battle) -> f32 {
    let enemy: f32 = points(battle, Side::Attacker);
    enemy / (enemy + points(battle, Side::Defender)).max(1.0)
}

/// From 1 for no wave at all, through a half for one of worth 4, down to 0.
pub fn lull(battle: &Battle) -> f32 {
    4.0 / (4.0 + battle.level().worth_of(battle.round + 1) as f32)
}

/// Facts about a position: as they are, as they count when the enemy is few, and as they count
/// when the waves are small.
pub fn signs(battle: &Battle) -> [f32; SIGNS] {
    let squads: Vec<Squad> = Squad::all(battle);
    let mut left: Vec<f32> = vec![1.0; squads.len()];
    // What would be left of each squad if every brood came for it, within one, two and three turns.
    let mut later: Vec<[f32; 3]> = vec![[1.0; 3]; squads.len()];
    for brood in battle.units(Side::Attacker) {
        if let Some((place, threat)) = threats::prey(battle, brood, &squads) {
            left[place] *= threats::spared(&threat, &squads[place]);
        }
        for (squad, later) in squads.iter().zip(&mut later) {
            if let Some(threat) = Threat::new(battle, brood, squad) {
                for (turns, share) in later.iter_mut().enumerate() {
                    *share *= (1.0 - threat.charge(squad, turns as f32) / 2.0)
                        * (1.0 - threat.fire(squad) / 2.0);
                }
            }
        }
    }

    let count = |share: &dyn Fn(usize, &Squad) -> f32| {
        let each = squads
            .iter()
            .enumerate()
            .map(|(place, squad)| share(place, squad));
        libm::log1pf(each.sum())
    };
    let lowest: Option<u8> = squads.iter().map(|squad| squad.spot.floor).min();
    let is_free = |squad: &Squad| !squad.is_locked && !battle[squad.id].falling_back;
    let all_wiped: f32 = left.iter().map(|&left| threats::wiped(left)).product();
    let calm: f32 = 1.0 - pressure(battle);
    let lull: f32 = lull(battle);
    let most = |share: &dyn Fn(usize) -> f32| (0..squads.len()).map(share).fold(0.0, f32::max);
    let is_screened = |place: usize| f32::from(Some(squads[place].spot.floor) > lowest);
    let top: Option<&Squad> = squads.iter().max_by_key(|squad| squad.spot.floor);
    let decoy = |place: usize| {
        top.map_or(0.0, |top| top.spot.at.distance(squads[place].spot.at)) / FOOT
            * (1.0 - is_screened(place))
    };
    let inset =
        |squad: &Squad| (battle.terrain().size() / 2.0 - squad.spot.at.abs()).min_element() / FOOT;
    let facts: [f32; FACTS] = [
        1.0,
        count(&|_, _| 1.0),
        count(&|_, squad| is_free(squad).into()),
        count(&|_, squad| battle[squad.id].falling_back.into()),
        count(&|place, _| left[place]),
        count(&|place, _| 1.0 - threats::wiped(left[place])),
        count(&|place, _| later[place][0]),
        count(&|place, _| later[place][1]),
        count(&|place, _| later[place][2]),
        most(&|place| later[place][0]),
        most(&|place| later[place][1]),
        most(&|place| is_screened(place) * later[place][0]),
        count(&|place, _| decoy(place)),
        count(&|place, _| decoy(place) * left[place]),
        count(&|_, squad| inset(squad)),
        most(&|place| left[place]),
        count(&|_, squad| (Some(squad.spot.floor) > lowest && is_free(squad)).into()),
        count(&|_, squad| f32::from(squad.spot.floor)),
        count(&|_, squad| battle.wounds_left(squad.id) as f32 / 5.0),
        count(&|_, squad| battle.is_vehicle(squad.id).into()),
        count(&|place, squad| left[place] * arms::points(battle, squad.id) as f32 / USUAL_FORCE),
        libm::log1pf(points(battle, Side::Defender) / USUAL_FORCE),
        libm::log1pf(points(battle, Side::Attacker) / USUAL_FORCE),
        all_wiped,
        calm * lull,
    ];
    std::array::from_fn(|sign| facts[sign % FACTS] * [1.0, calm, lull][sign / FACTS])
}

/// The rounds that the defenders should still survive, this one included.
pub fn rounds_left(battle: &Battle, weights: &Weights) -> f32 {
    let terms = signs(battle).into_iter().zip(&weights.signs);
    terms
        .map(|(sign, weight)| sign * weight)
        .sum::<f32>()
        .max(1.0)
}

/// The score that the game should end with: rounds survived, or kills where the level counts those.
pub fn final_score(battle: &Battle, weights: &Weights) -> f32 {
    let (rounds, kills): (f32, f32) = (
        battle.tally.rounds_survived as f32,
        battle.tally.kills as f32,
    );
    let to_come: f32 = if battle.outcome.is_some() {
        0.0
    } else {
        rounds_left(battle, weights)
    };
    match battle.level().objective {
        Objective::Survive => rounds + to_come,
        Objective::Kill(quota) => (kills + to_come * quota as f32 / QUOTA_ROUNDS).min(quota as f32),
    }
}

/// A round to come is taken to bring this share of a quota of kills.
const QUOTA_ROUNDS: f32 = 15.0;
