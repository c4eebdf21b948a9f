//! How the computer spends a mission's supply.

use super::best;
use super::targeting::{damage_worth, points};
use super::veteran::lead;
use crate::dogfight::rules::{BARRAGE_DICE, Command};
use crate::dogfight::state::{Battle, PilotLevel, Reason, Ship, Side};
use crate::mission::{Boon, Pick, Unit, is_same_name};
use crate::table::Vector;

/// The mean damage of one attack die.
const DIE: f32 = 0.5;
/// In points: what flying into a cloud costs a ship, in its action and its next red maneuver.
const FOULED: f32 = 4.0;
/// The share of a new ship's points that it earns in each round left, and at most.
const EARNED: f32 = 0.12;
const MOST_EARNED: f32 = 0.7;
/// In points: for less than this, a pilot who thinks keeps the supply.
const WORTH_SUPPLY: f32 = 3.0;

/// The offer that is worth most, at its best place. The chart takes the first that does anything.
pub fn spend(level: PilotLevel, battle: &Battle) -> Command {
    let mut offers = (battle.level.mission().into_iter())
        .flat_map(|mission| battle.progress.offers(mission))
        .filter_map(|offer| appraise(battle, offer))
        .filter(|&(pick, ..)| battle.refuses(pick).is_none());
    let chosen: Option<(Pick, Reason, f32)> = match level {
        PilotLevel::Chart => offers.find(|&(.., worth)| worth > 0.0),
        _ => best(offers, |&(.., worth)| worth).filter(|&(.., worth)| worth >= WORTH_SUPPLY),
    };
    let (pick, reason, _) = chosen.unwrap_or((Pick::default(), Reason::SavesSupply, 0.0));
    Command::Buy(pick, reason)
}

fn appraise(battle: &Battle, offer: usize) -> Option<(Pick, Reason, f32)> {
    let mission = battle.level.mission()?;
    let of = |side: Side| battle.flying().filter(move |ship| ship.side == side);
    let best_of = |places: Vec<Vector>, worth: &dyn Fn(Vector) -> f32| {
        let pairs = places
            .iter()
            .flat_map(|a| places.iter().map(|b| a.midpoint(*b)));
        let half: Vector = battle.board() / 2.0;
        best(pairs.map(|at| at.clamp(-half, half)), |&at| worth(at)).map(|at| (at, worth(at)))
    };
    let (reason, (at, worth)): (Reason, (Vector, f32)) = match &mission.offers[offer].boon {
        Boon::Squad(name) => {
            let ships = battle
                .ships
                .iter()
                .filter(|ship| is_same_name(ship.plain_name(), name));
            let share: f32 = EARNED * mission.rounds.saturating_sub(battle.round) as f32;
            (
                Reason::NeedsShips,
                (
                    Vector::ZERO,
                    share.min(MOST_EARNED) * ships.map(points).sum::<f32>(),
                ),
            )
        }
        Boon::Barrage => {
            let harm = |ship: &Ship| {
                (DIE * f32::from(BARRAGE_DICE)).min(ship.health().into()) * damage_worth(ship)
            };
            let places: Vec<Vector> = of(Side::North).map(|ship| ship.pose.at()).collect();
            (
                Reason::CatchesMost,
                best_of(places, &|at| battle.under_barrage(at).map(harm).sum())?,
            )
        }
        Boon::Barricade => {
            let foreseen: Vec<&Unit> = battle.scene()?.foreseen().collect();
            let is_about = |ship: &Ship| {
                let is_next = || {
                    battle
                        .unit_of(ship)
                        .is_some_and(|unit| foreseen.contains(&unit))
                };
                !ship.is_fixed() && (ship.is_flying() || is_next())
            };
            let ahead = |side: Side| {
                let ships = battle
                    .ships
                    .iter()
                    .filter(move |ship| ship.side == side && is_about(ship));
                ships.map(|ship| lead(battle, ship))
            };
            let fouled = |at: Vector| {
                let cloud = battle.cloud(at);
                let [own, enemies] =
                    Side::BOTH.map(|side| ahead(side).filter(|base| cloud.is_under(base)).count());
                FOULED * (enemies as f32 - own as f32)
            };
            (
                Reason::BarsTheWay,
                best_of(ahead(Side::North).map(|base| base.at()).collect(), &fouled)?,
            )
        }
    };
    Some((
        Pick {
            offer: Some(offer),
            at,
        },
        reason,
        worth,
    ))
}
