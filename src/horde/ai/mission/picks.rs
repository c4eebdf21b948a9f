//! The stand-ins' answer to a mission's choice between waves.

use crate::horde::formation::{middle, shortest};
use crate::horde::ids::Side;
use crate::horde::rules::mission;
use crate::horde::state::{Battle, Command, Model, Seat};
use crate::mission::{Boon, Mission, Pick, is_same_name};
use crate::table::Vector;

/// The share of the points under a barrage that it kills, for a model of one wound.
const SHELLED: f32 = 0.5;
/// The share of a squad's points that a barricade saves, if cover is better than its armour.
const SHELTERED: f32 = 0.3;
/// How far before a squad's middle its barricade goes.
const STANDOFF: f32 = 3.0;

/// What an offer is worth in points, where it goes, and why.
struct Bid {
    worth: f32,
    at: Vector,
    why: String,
}

/// `hold` takes the first offer that is of any use, and the others the one worth most.
pub fn pick(battle: &Battle, seat: Seat) -> Command {
    let mut bids = battle.level().mission().into_iter().flat_map(|mission| {
        battle.progress.offers(mission).filter_map(|offer| {
            let bid: Bid = match &mission.offers[offer].boon {
                Boon::Squad(name) => squad(battle, mission, name),
                Boon::Barricade => barricade(battle)?,
                Boon::Barrage => barrage(battle)?,
            };
            Some((offer, bid))
        })
    });
    let chosen: Option<(usize, Bid)> = match seat {
        Seat::Hold => bids.next(),
        _ => shortest(bids, |(_, bid)| -bid.worth),
    };
    match chosen {
        Some((offer, Bid { at, why, .. })) => Command::Pick(Pick {
            offer: Some(offer),
            at,
        })
        .because(why),
        None => Command::Pick(Pick::default()).because("Nothing on offer is of use yet.".into()),
    }
}

/// It is worth less, the fewer rounds are left for it to fight in.
fn squad(battle: &Battle, mission: &Mission, name: &str) -> Bid {
    let units = battle
        .level()
        .cast
        .iter()
        .filter(|unit| is_same_name(&unit.name, name));
    let points: f32 = units
        .flat_map(|unit| &unit.models)
        .map(|&id| f32::from(battle[id].points))
        .sum();
    let left: u32 = mission.rounds.saturating_sub(battle.round);
    Bid {
        worth: 1.0 + points * left.min(5) as f32 / 5.0,
        at: Vector::ZERO,
        why: format!("Sending for {name}, with up to {left} rounds left to fight in."),
    }
}

fn barrage(battle: &Battle) -> Option<Bid> {
    let worth =
        |model: &Model| SHELLED * f32::from(battle[model.profile].points) / f32::from(model.wounds);
    let aims = battle
        .units(Side::Attacker)
        .flat_map(|unit| battle.members(unit.id).step_by(3));
    let bids = aims.map(|aim| {
        let under = mission::under_barrage(battle, aim.spot.at);
        (
            under
                .iter()
                .map(|&model| worth(&battle[model]))
                .sum::<f32>(),
            under.len(),
            aim,
        )
    });
    let (worth, count, aim) = shortest(bids.filter(|bid| bid.1 > 0), |bid| -bid.0)?;
    Some(Bid {
        worth,
        at: aim.spot.at,
        why: format!(
            "Shelling the {}, where the barrage covers {count} of the enemy.",
            battle[aim.unit].name
        ),
    })
}

/// Before the squad that gains most by it, toward the nearest enemy or the edge of the next wave.
fn barricade(battle: &Battle) -> Option<Bid> {
    let board: Vector = battle.terrain().size();
    let squads = battle
        .units(Side::Defender)
        .filter(|unit| !unit.locked && !battle.is_vehicle(unit.id));
    let bids = squads.filter_map(|unit| {
        let centre: Vector = middle(&battle.bases(unit.id))?.spot.at;
        let edges = battle
            .reserves
            .foretold
            .iter()
            .map(|next| next.edge.point(board, 0.0, 0.0));
        let enemies = battle.models_of(Side::Attacker).map(|model| model.spot.at);
        let threat: Vector = shortest(enemies.chain(edges), |at| at.distance(centre))?;
        let exposed = battle.members(unit.id).filter(|model| {
            battle.terrain().cover_at(model.spot).is_none()
                && battle
                    .barricades
                    .iter()
                    .all(|other| other.0.distance(model.spot.at) > 2.0 * STANDOFF)
        });
        let saved = exposed.map(|model| {
            let profile = &battle[model.profile];
            f32::from(profile.points)
                * if (2..=3).contains(&profile.save) {
                    SHELTERED / 3.0
                } else {
                    SHELTERED
                }
        });
        Some(Bid {
            worth: saved.sum(),
            at: centre
                .move_towards(threat, STANDOFF)
                .clamp(-board / 2.0, board / 2.0),
            why: format!(
                "Building a barricade between {} and the nearest threat.",
                unit.name
            ),
        })
    });
    shortest(bids, |bid| -bid.worth)
}
