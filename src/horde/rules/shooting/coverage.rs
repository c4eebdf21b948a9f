//! The models that a marker touches, now and on average.

use super::blast::{self, scatters};
use super::plan::{Marker, Shot};
use super::template;
use crate::horde::ids::Models;
use crate::horde::state::Battle;
use crate::horde::terrain::Spot;

/// For one marker, the chance of each number of hits on the target.
pub fn spread_of(battle: &Battle, shot: &Shot) -> Vec<f64> {
    let target = battle[shot.at].unit;
    let mut spread = vec![0.0; battle[target].models.len().max(3) + 1];
    match shot.marker {
        Some(Marker::Blast { centre, deduction }) => {
            let radius = battle[shot.weapon].area.blast_radius().unwrap_or(0.0);
            for (offset, chance) in scatters(deduction) {
                let landed = Spot::new(centre.at + offset, centre.floor);
                spread[battle
                    .members(target)
                    .filter(|model| model.is_under(landed, radius))
                    .count()] += chance;
            }
        }
        Some(Marker::WallOfDeath) => spread[1..=3].fill(1.0 / 3.0),
        _ => {
            spread[under_marker(battle, shot)
                .iter()
                .filter(|&&model| battle[model].unit == target)
                .count()] = 1.0
        }
    }
    spread
}

/// How many of its target's models a marker should touch.
pub fn mean_covered(battle: &Battle, shot: &Shot) -> f64 {
    mean(&spread_of(battle, shot))
}

pub fn under_marker(battle: &Battle, shot: &Shot) -> Models {
    match shot.marker {
        Some(Marker::Template { tip, direction }) => {
            template::under_template(battle, shot.model, tip, direction)
        }
        Some(Marker::Blast { centre, .. }) => blast::under_blast(
            battle,
            centre,
            battle[shot.weapon].area.blast_radius().unwrap_or(0.0),
        ),
        Some(Marker::WallOfDeath) | None => Models::new(),
    }
}

/// `chances[n]` is the chance of n.
pub fn mean(chances: &[f64]) -> f64 {
    chances
        .iter()
        .zip(0..)
        .map(|(chance, number)| chance * f64::from(number))
        .sum()
}
