//! A volley before it is fired: its lines of fire, and whom it could hurt.

use super::chain::Chain;
use crate::horde::attack::Origin;
use crate::horde::catalogue::Rule;
use crate::horde::formation::shortest;
use crate::horde::rolls::NEVER;
use crate::horde::shooting::{Marker, Shot};
use crate::horde::sight::{self, Blocker};
use crate::horde::{Game, ModelId, Models, Refusal, Volley};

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
    /// What hides that model from it.
    pub blocker: Option<Blocker>,
}

impl Game {
    /// Both ids must be of units on the board; if not, it is empty but for the refusal.
    pub fn preview_volley(&self, volley: &Volley) -> VolleyPreview {
        let shots = self.plan_volley(volley).map(|shots| shots.to_vec());
        let fired = shots.as_deref().unwrap_or_default();
        let is_known = self
            .living_unit(volley.unit)
            .and(self.living_unit(volley.target))
            .is_ok();
        let firers = if is_known {
            &self[volley.unit].models[..]
        } else {
            &[]
        };
        let origin = origin_of(fired);
        let victims = if fired.is_empty() {
            Models::new()
        } else {
            self.victims(volley, fired)
        };
        let ducks = |model: ModelId| self.lasts(self[self[model].unit].gone_to_ground);
        let cover = |model| {
            let save = match fired.iter().all(|shot| shot.attack.rules.has(Rule::Homing)) {
                true => self.cover_at_hand(model, &origin, ducks(model)),
                false => self.cover_save(model, &origin, ducks(model), NEVER),
            };
            Some(save).filter(|&save| save < NEVER)
        };
        VolleyPreview {
            lines: firers
                .iter()
                .filter_map(|&model| self.fire_line(model, volley, fired))
                .collect(),
            under_markers: fired
                .iter()
                .flat_map(|shot| self.under_marker(shot))
                .collect(),
            victims: victims.iter().map(|&model| (model, cover(model))).collect(),
            chain: if fired.is_empty() {
                Chain::default()
            } else {
                self.chain(volley, fired, false)
            },
            shots,
        }
    }

    fn fire_line(&self, from: ModelId, volley: &Volley, shots: &[Shot]) -> Option<FireLine> {
        let aimed = shots
            .iter()
            .find(|shot| shot.model == from)
            .map(|shot| shot.at);
        let seen = || {
            self.nearest_in_sight(&self[from], volley.target, f32::INFINITY, true)
                .ok()
                .map(|seen| seen.0)
        };
        let nearest = || {
            shortest(self.members(volley.target), |other| {
                other.distance_to(&self[from])
            })
            .map(|other| other.id)
        };
        let to = aimed.or_else(seen).or_else(nearest)?;
        let blocker = sight::blocker(self.terrain(), self.eye(from), self.body(to));
        Some(FireLine {
            from,
            to,
            distance: self[from].distance_to(&self[to]),
            fires: aimed.is_some(),
            blocker,
        })
    }

    pub(super) fn under_marker(&self, shot: &Shot) -> Models {
        match shot.marker {
            Some(Marker::Template { floor, direction }) => {
                self.under_template(shot.model, floor, direction)
            }
            Some(Marker::Blast { centre, .. }) => {
                self.under_blast(centre, self[shot.weapon].area.blast_radius().unwrap_or(0.0))
            }
            Some(Marker::WallOfDeath) | None => Models::new(),
        }
    }

    pub(super) fn victims(&self, volley: &Volley, shots: &[Shot]) -> Models {
        let origin = origin_of(shots);
        let blind = shots.iter().all(|shot| !self[shot.weapon].needs_sight());
        let queue = self
            .queue(volley.target, volley.unit, &origin)
            .into_iter()
            .rev()
            .map(|entry| entry.0);
        queue
            .filter(|&model| self.is_exposed(model, &origin, blind, volley.focus))
            .collect()
    }
}

pub(in crate::horde) fn origin_of(shots: &[Shot]) -> Origin {
    Origin::Firers(shots.iter().map(|shot| shot.model).collect())
}
