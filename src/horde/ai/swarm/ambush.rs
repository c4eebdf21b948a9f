//! Units that appear on the board: those that lay dormant in the ruin, and those that stalk unseen.

use super::entry::newcomers;
use super::infiltrator;
use super::target::Hunter;
use super::why::{self, Reasons, order};
use crate::horde::army::Rule;
use crate::horde::formation::{BERTH, Base, shortest};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::level::Muster;
use crate::horde::rules::arrivals;
use crate::horde::state::{Battle, Command, Model, OrderRule};
use crate::horde::terrain::paths::squared_miss;
use crate::horde::terrain::{Feature, MOST_FLOORS, Spot, TOLERANCE};
use crate::table::{Vector, shapes};

/// How far from its prey a stalker looks for room.
const STALKING_REACH: f32 = 16.0;

/// `None` if the unit must come over an edge instead.
pub fn spring(
    battle: &Battle,
    muster: &Muster,
    mark: Option<UnitId>,
    reasons: &mut Reasons,
) -> Option<Command> {
    if !arrivals::lies_hidden(battle, &muster.models) {
        return None;
    }
    let centre = Spot::ground(battle.level().deployment.centre());
    let mut hunter = Hunter::new(
        battle,
        newcomers(battle, &muster.models, centre),
        muster.models.iter().copied(),
    );
    hunter.mark = mark;
    let prey = hunter.target(battle, &battle.crowd());
    let defender = prey.map(|prey| prey.model);
    let is_dormant = hunter.has(battle, Rule::Dormant);
    let infiltrates: bool = !is_dormant
        && muster
            .models
            .iter()
            .any(|&id| battle[id].has(Rule::Infiltrate));
    let placed = if is_dormant {
        wake(
            battle,
            &hunter.bases,
            defender.map_or(centre, |defender| battle[defender].spot),
        )?
    } else if infiltrates {
        let aim: Spot = defender.map_or(centre, |defender| battle[defender].spot);
        infiltrator::place(battle, &hunter.bases, muster.models[0], aim.at)?
    } else {
        Some(stalk(battle, &hunter.bases, &battle[defender?]))
            .filter(|placed| placed.len() == hunter.bases.len())?
    };
    if let Some(first) = placed.first() {
        let is_dormant = muster.models[..placed.len()]
            .iter()
            .any(|&id| battle[id].has(Rule::Dormant));
        order(reasons, first.unit, OrderRule::Ambush, defender, || {
            let why: String = match infiltrates {
                true => format!(
                    "Infiltrating as near to {} as it may: over 12\" from every enemy, and over 18\" from any who see it.",
                    why::aim(battle, defender)
                ),
                false => sentence(battle, is_dormant, mark.is_some(), first.spot.at, defender),
            };
            (why, Vec::new())
        });
    }
    Some(Command::Appear(
        placed.iter().map(|base| base.spot).collect(),
    ))
}

fn sentence(
    battle: &Battle,
    is_dormant: bool,
    is_marked: bool,
    at: Vector,
    defender: Option<ModelId>,
) -> String {
    let prey = why::aim(battle, defender);
    if is_dormant {
        format!(
            "Waking {}, as near to {prey} as there is room.",
            why::cover(battle, at)
        )
    } else if defender.is_some_and(|defender| battle.profile(defender).is_vehicle()) {
        format!("Appearing behind {prey}, where its armour is thinnest.")
    } else if is_marked {
        format!("Appearing beside {prey}, where it can do the most harm.")
    } else {
        format!("Appearing beside {prey}, the nearest to the centre on the lowest floor.")
    }
}

/// The floors of a piece in the order that they are filled: `first`, then the nearest to it.
fn floors_from(first: u8, count: u8) -> Vec<u8> {
    let mut floors: Vec<u8> = (0..count).collect();
    floors.sort_by_key(|floor| floor.abs_diff(first));
    floors
}

/// Places what fits wholly inside the ruin nearest the prey, or `None` if there is nothing to lie in.
fn wake(battle: &Battle, brood: &[Base], prey: Spot) -> Option<Vec<Base>> {
    let terrain = battle.terrain();
    let nearest = |kind: fn(&Feature) -> bool| {
        shortest(
            terrain.features().iter().filter(|feature| kind(feature)),
            |lair| lair.distance_to(prey.at),
        )
    };
    let lair = nearest(Feature::is_ruin).or_else(|| nearest(Feature::is_area))?;
    let is_inside = |base: &Base| {
        let clears = |edge: parry2d::shape::Segment| {
            squared_miss(edge.a, edge.b, base.spot.at) >= base.radius * base.radius
        };
        lair.contains(base.spot.at) && shapes::edges(&lair.outline).all(clears)
    };
    let floors = floors_from(
        if lair.contains(prey.at) {
            prey.floor
        } else {
            0
        },
        lair.floors.max(1),
    );
    let around = prey.at.clamp(lair.min, lair.max);
    let within = (around - lair.min).max(lair.max - around).length();
    Some(
        battle
            .crowd()
            .arrange(brood, around, within, &floors, is_inside),
    )
}

fn stalk(battle: &Battle, brood: &[Base], prey: &Model) -> Vec<Base> {
    let mut behind = Vector::ZERO;
    if battle[prey.profile].is_vehicle() {
        behind = -shapes::toward(prey.facing)
            * (prey.radius.max(prey.half_length) + BERTH + TOLERANCE + brood[0].radius);
    }
    let (crowd, around) = (battle.crowd(), prey.spot.at + behind);
    let on_floor = |&floor: &u8| crowd.arrange(brood, around, STALKING_REACH, &[floor], |_| true);
    let floors = floors_from(prey.spot.floor, MOST_FLOORS);
    floors
        .iter()
        .map(on_floor)
        .find(|placed| placed.len() == brood.len())
        .unwrap_or_default()
}
