//! A volley before it is fired: its lines of fire, and the chain from shots to kills.

use crate::horde::attack::{Defence, Origin};
use crate::horde::formation::shortest;
use crate::horde::rolls::NEVER;
use crate::horde::shooting::{Marker, Shot, scatters};
use crate::horde::sight::{self, Blocker};
use crate::horde::terrain::Spot;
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

/// Expected numbers on the target. Precise hits and Look Out, Sir are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chain {
    /// Dice to hit and markers.
    pub shots: u32,
    pub hits: f64,
    pub wounds: f64,
    pub unsaved: f64,
    pub kills: f64,
    /// The chance of no unsaved wound at all.
    pub chance_of_none: f64,
}

/// The chance of each number of wounds having been taken, the victims' wounds counted in order.
#[derive(Clone)]
struct Toll(Vec<f64>);

/// For one wound of one victim: the chance that a hit takes it, and the toll after that.
type Step = (f64, usize);

impl Toll {
    fn strike(&mut self, hits: f64, steps: &[Step]) {
        for (taken, &(harm, next)) in steps.iter().enumerate().rev() {
            let moved = self.0[taken] * hits * harm;
            self.0[taken] -= moved;
            self.0[next] += moved;
        }
    }

    /// `spread[n]` is the chance of n hits.
    fn strike_spread(&mut self, spread: &[f64], steps: &[Step]) {
        let mut running = self.clone();
        self.0.fill(0.0);
        for chance in spread {
            self.0
                .iter_mut()
                .zip(&running.0)
                .for_each(|(sum, part)| *sum += chance * part);
            running.strike(1.0, steps);
        }
    }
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
            Some(self.cover_save(model, &origin, ducks(model), NEVER)).filter(|&save| save < NEVER)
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
                self.chain(volley, fired)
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

    fn under_marker(&self, shot: &Shot) -> Models {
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

    fn victims(&self, volley: &Volley, shots: &[Shot]) -> Models {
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

    /// For one marker, the chance of each number of hits on the target.
    fn spread_of(&self, shot: &Shot) -> Vec<f64> {
        let target = self[shot.at].unit;
        let mut spread = vec![0.0; self[target].models.len().max(3) + 1];
        match shot.marker {
            Some(Marker::Blast { centre, deduction }) => {
                let radius = self[shot.weapon].area.blast_radius().unwrap_or(0.0);
                for (offset, chance) in scatters(deduction) {
                    let landed = Spot::new(centre.at + offset, centre.floor);
                    spread[self
                        .members(target)
                        .filter(|model| model.is_under(landed, radius))
                        .count()] += chance;
                }
            }
            Some(Marker::WallOfDeath) => spread[1..=3].fill(1.0 / 3.0),
            _ => {
                spread[self
                    .under_marker(shot)
                    .iter()
                    .filter(|&&model| self[model].unit == target)
                    .count()] = 1.0
            }
        }
        spread
    }

    /// How many of its target's models a marker should touch.
    pub(in crate::horde) fn mean_covered(&self, shot: &Shot) -> f64 {
        mean(&self.spread_of(shot))
    }

    pub(super) fn chain(&self, volley: &Volley, shots: &[Shot]) -> Chain {
        let (origin, victims) = (origin_of(shots), self.victims(volley, shots));
        let mut toll = Toll(vec![
            0.0;
            1 + victims
                .iter()
                .map(|&model| usize::from(self[model].wounds))
                .sum::<usize>()
        ]);
        toll.0[0] = 1.0;
        let mut shots = shots.to_vec();
        shots.sort_by_key(|shot| (shot.attack.ap.wrapping_sub(1), shot.weapon));
        let mut chain = Chain::default();
        let mut known: Option<(&Shot, Vec<Step>)> = None;
        for shot in &shots {
            let defence = Defence {
                armour: shot.armour,
                ..self.defence(shot.at)
            };
            let alike = known
                .take()
                .filter(|(other, _)| (other.weapon, other.armour) == (shot.weapon, shot.armour));
            let steps = alike.map_or_else(
                || self.steps(shot, &victims, &origin, defence),
                |known| known.1,
            );
            let spread = shot.marker.map(|_| self.spread_of(shot));
            let hits = spread
                .as_ref()
                .map_or(shot.attack.hit.chance(), |spread| mean(spread));
            for _ in 0..shot.count {
                match &spread {
                    Some(spread) => toll.strike_spread(spread, &steps),
                    None => toll.strike(hits, &steps),
                }
            }
            chain.shots += u32::from(shot.count);
            chain.hits += f64::from(shot.count) * hits;
            chain.wounds += f64::from(shot.count) * hits * shot.attack.wound_chance(&defence);
            known = Some((shot, steps));
        }
        let mut dead_at = 0;
        for &model in &victims {
            dead_at += usize::from(self[model].wounds);
            chain.kills += toll.0[dead_at..].iter().sum::<f64>();
        }
        chain.unsaved = mean(&toll.0);
        Chain {
            chance_of_none: toll.0[0],
            ..chain
        }
    }

    fn steps(&self, shot: &Shot, victims: &[ModelId], origin: &Origin, unit: Defence) -> Vec<Step> {
        let mut steps = Vec::new();
        for &model in victims {
            let defence = Defence {
                toughness: unit.toughness,
                armour: unit.armour,
                ..self.defence_against(model, &shot.attack, origin)
            };
            let (harm, dead_at) = (
                shot.attack.harm_chance(&defence),
                steps.len() + usize::from(self[model].wounds),
            );
            let outright = shot.attack.is_instant_death(&defence);
            steps.extend(
                (steps.len()..dead_at)
                    .map(|taken| (harm, if outright { dead_at } else { taken + 1 })),
            );
        }
        steps
    }
}

/// Of a number whose chances are listed from 0 up.
fn mean(chances: &[f64]) -> f64 {
    chances
        .iter()
        .zip(0..)
        .map(|(chance, number)| chance * f64::from(number))
        .sum()
}

pub(in crate::horde) fn origin_of(shots: &[Shot]) -> Origin {
    Origin::Firers(shots.iter().map(|shot| shot.model).collect())
}
