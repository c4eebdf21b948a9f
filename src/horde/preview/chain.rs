//! The chain from a volley's shots to its kills.

use std::cmp::Reverse;

use super::origin_of;
use super::trials::{VOLLEY_TRIALS, uncertain};
use crate::horde::attack::{Defence, Origin};
use crate::horde::catalogue::Rule;
use crate::horde::rolls::Test;
use crate::horde::shooting::{Marker, STAYS_ALOFT, Shot, scatters};
use crate::horde::terrain::Spot;
use crate::horde::{Events, Game, ModelId, Volley};

/// Expected numbers on the target.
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
    /// The chance that it brings a swooping target down.
    pub grounding: f64,
    /// The wounds taken are means of trials, not exact.
    pub is_sampled: bool,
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

    pub(super) fn chain(&self, volley: &Volley, shots: &[Shot], overwatch: bool) -> Chain {
        let victims = self.victims(volley, shots);
        let mut chain = self.sum_up(shots, &victims);
        if self[volley.target].swooping {
            let misses = shots
                .iter()
                .map(|shot| (1.0 - shot.attack.hit.chance()).powi(shot.count.into()));
            chain.grounding =
                (1.0 - misses.product::<f64>()) * (1.0 - Test::on(STAYS_ALOFT).chance());
        }
        let may_harm = chain.unsaved > 0.0 || chain.grounding > 0.0;
        if !self.falls_in_order(shots, &victims) {
            self.sample(&mut chain, volley, shots, overwatch);
        }
        if may_harm {
            chain.chance_of_none = uncertain(chain.chance_of_none);
        }
        chain
    }

    /// Whether each wound simply goes to the nearest of `victims` and does nothing more.
    fn falls_in_order(&self, shots: &[Shot], victims: &[ModelId]) -> bool {
        let target = &self[self[shots[0].at].unit];
        let is_shielded = target.models.len() > 1 && target.rules.has(Rule::Character);
        let worth = |&model: &ModelId| (Reverse(self.profile(model).points), self[model].wounds);
        let is_plain = |shot: &Shot| {
            let barred = self.barred_to(shot);
            let picks_the_nearest = victims.is_sorted_by_key(worth)
                && victims.is_sorted_by_key(|model| barred.contains(model));
            let floor = |model: &ModelId| self[*model].spot.floor;
            let is_level = || {
                victims.len() == target.models.len()
                    && victims.iter().all(|model| floor(model) == floor(&shot.at))
            };
            let is_blast = matches!(shot.marker, Some(Marker::Blast { .. }));
            let rules = shot.attack.rules;
            (!shot.precise || picks_the_nearest)
                && (!is_blast || (is_level() && !rules.has(Rule::TwinLinked)))
                && [Rule::Barrage, Rule::Psychic, Rule::Rending]
                    .into_iter()
                    .all(|rule| !rules.has(rule))
                && rules.has(Rule::Homing) == shots[0].attack.rules.has(Rule::Homing)
        };
        !is_shielded && !target.swooping && !self.is_walker(target.id) && shots.iter().all(is_plain)
    }

    /// Fires the volley many times, for what no sum here covers.
    fn sample(&self, chain: &mut Chain, volley: &Volley, shots: &[Shot], overwatch: bool) {
        let (target, mut sums) = (volley.target, [0.0; 3]);
        for mut game in self.trials(VOLLEY_TRIALS) {
            game.loose(volley, shots.into(), overwatch, &mut Events::muted());
            game.play_out();
            let lost = self.wounds_left(target) - game.wounds_left(target);
            sums[0] += lost;
            sums[1] += (self[target].models.len() - game[target].models.len()) as f64;
            sums[2] += f64::from(lost == 0.0);
        }
        [chain.unsaved, chain.kills, chain.chance_of_none] =
            sums.map(|sum| sum / f64::from(VOLLEY_TRIALS));
        chain.is_sampled = true;
    }

    /// The exact figures for wounds that fall in order.
    fn sum_up(&self, shots: &[Shot], victims: &[ModelId]) -> Chain {
        let origin = origin_of(shots);
        let mut toll = Toll(vec![
            0.0;
            1 + victims
                .iter()
                .map(|&model| usize::from(self[model].wounds))
                .sum::<usize>()
        ]);
        toll.0[0] = 1.0;
        let mut shots = shots.to_vec();
        shots.sort_by_key(|shot| {
            (
                shot.attack.ap.wrapping_sub(1),
                Reverse(shot.attack.strength),
                shot.weapon,
            )
        });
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
                || self.steps(shot, victims, &origin, defence),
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
        for &model in victims {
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
