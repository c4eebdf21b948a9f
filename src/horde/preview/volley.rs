//! A volley before it is fired: its lines of fire, and whom it could hurt.

use super::chain::{self, Chain};
use crate::horde::army::{NEVER, Rule};
use crate::horde::formation::shortest;
use crate::horde::ids::{ModelId, Models};
use crate::horde::rules::shooting::{self, Shot, origin_of};
use crate::horde::rules::{cover, damage};
use crate::horde::state::{Battle, Refusal, Volley};
use crate::horde::terrain::sight::Trace;

#[derive(Clone, Debug, PartialEq)]
pub struct VolleyPreview {
    /// One for each of the unit's models, even when the volley is refused.
    pub lines: Vec<FireLine>,
    /// What would be fired, with any markers, or why nothing can be.
    pub shots: Result<Vec<Shot>, Refusal>,
    /// The models that the markers touch before any scatter.
    pub under_markers: Vec<ModelId>,
    /// The models that wounds would go to, in order, each with its cover save.
    pub victims: Vec<(ModelId, Option<u8>)>,
    pub chain: Chain,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FireLine {
    pub from: ModelId,
    /// The model that it aims at, or else the nearest.
    pub to: ModelId,
    pub distance: f32,
    pub fires: bool,
    /// What it sees of that model, and what is in the way.
    pub trace: Trace,
}

/// Both ids must be of units on the board; if not, it is empty but for the refusal.
pub fn of_volley(battle: &Battle, volley: &Volley) -> VolleyPreview {
    let shots = shooting::plan_volley(battle, volley).map(|shots| shots.to_vec());
    let fired = shots.as_deref().unwrap_or_default();
    let is_known = battle
        .unit_in_play(volley.unit)
        .and(battle.living_unit(volley.target))
        .is_ok();
    let firers = if is_known {
        &battle[volley.unit].models[..]
    } else {
        &[]
    };
    let origin = origin_of(fired);
    let victims = if fired.is_empty() {
        Models::new()
    } else {
        victims(battle, volley, fired)
    };
    let ducks = |model: ModelId| battle.lasts(battle[battle[model].unit].gone_to_ground);
    let cover = |model| {
        let save = match fired.iter().all(|shot| shot.attack.rules.has(Rule::Homing)) {
            true => cover::cover_at_hand(battle, model, &origin, ducks(model)),
            false => cover::cover_save(battle, model, &origin, ducks(model), NEVER),
        };
        Some(save).filter(|&save| save < NEVER)
    };
    VolleyPreview {
        lines: firers
            .iter()
            .filter_map(|&model| fire_line(battle, model, volley, fired))
            .collect(),
        under_markers: fired
            .iter()
            .flat_map(|shot| shooting::under_marker(battle, shot))
            .collect(),
        victims: victims.iter().map(|&model| (model, cover(model))).collect(),
        chain: if fired.is_empty() {
            Chain::default()
        } else {
            chain::chain(battle, volley, fired, false)
        },
        shots,
    }
}

fn fire_line(battle: &Battle, from: ModelId, volley: &Volley, shots: &[Shot]) -> Option<FireLine> {
    let aimed = shots
        .iter()
        .find(|shot| shot.model == from)
        .map(|shot| shot.at);
    let seen = || {
        shooting::nearest_in_sight(
            battle,
            battle.vantage(from),
            volley.target,
            f32::INFINITY,
            true,
        )
        .ok()
        .map(|seen| seen.0)
    };
    let nearest = || {
        shortest(battle.members(volley.target), |other| {
            battle.apart(other, &battle[from])
        })
        .map(|other| other.id)
    };
    let to = aimed.or_else(seen).or_else(nearest)?;
    Some(FireLine {
        from,
        to,
        distance: battle.apart(battle.vantage(from), &battle[to]),
        fires: aimed.is_some(),
        trace: cover::trace(battle, from, to),
    })
}

pub fn victims(battle: &Battle, volley: &Volley, shots: &[Shot]) -> Models {
    let origin = origin_of(shots);
    let blind = shots.iter().all(|shot| !battle[shot.weapon].needs_sight());
    let queue = damage::queue(battle, volley.target, volley.unit, &origin)
        .into_iter()
        .rev()
        .map(|entry| entry.0);
    queue
        .filter(|&model| damage::is_exposed(battle, model, &origin, blind, volley.focus))
        .collect()
}
