//! The chain from a volley's shots to its kills.

use std::cmp::Reverse;

use super::trials::{self, VOLLEY_TRIALS, uncertain};
use super::volley;
use crate::horde::army::{Defence, Rule, Test};
use crate::horde::ids::ModelId;
use crate::horde::rules::shooting::{self, Marker, STAYS_ALOFT, Shot, origin_of};
use crate::horde::rules::{cover, damage};
use crate::horde::state::{Battle, Events, Origin, Volley};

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

pub fn chain(battle: &Battle, volley: &Volley, shots: &[Shot], overwatch: bool) -> Chain {
    let victims = volley::victims(battle, volley, shots);
    let mut chain = sum_up(battle, shots, &victims);
    if battle[volley.target].swooping {
        let misses = shots
            .iter()
            .map(|shot| (1.0 - shot.attack.hit.chance()).powi(shot.count.into()));
        chain.grounding = (1.0 - misses.product::<f64>()) * (1.0 - Test::on(STAYS_ALOFT).chance());
    }
    let may_harm = chain.unsaved > 0.0 || chain.grounding > 0.0;
    if !falls_in_order(battle, shots, &victims) {
        sample(battle, &mut chain, volley, shots, overwatch);
    }
    if may_harm {
        chain.chance_of_none = uncertain(chain.chance_of_none);
    }
    chain
}

/// Whether each wound simply goes to the nearest of `victims` and does nothing more.
fn falls_in_order(battle: &Battle, shots: &[Shot], victims: &[ModelId]) -> bool {
    let target = &battle[battle[shots[0].at].unit];
    let is_shielded = target.models.len() > 1 && target.rules.has(Rule::Character);
    let worth = |&model: &ModelId| (Reverse(battle.profile(model).points), battle[model].wounds);
    let is_plain = |shot: &Shot| {
        let barred = shooting::barred_to(battle, shot);
        let picks_the_nearest = victims.is_sorted_by_key(worth)
            && victims.is_sorted_by_key(|model| barred.contains(model));
        let floor = |model: &ModelId| battle[*model].spot.floor;
        let is_level = || {
            victims.len() == target.models.len()
                && victims.iter().all(|model| floor(model) == floor(&shot.at))
        };
        let is_blast = matches!(shot.marker, Some(Marker::Blast { .. }));
        let rules = shot.attack.rules;
        (!shot.precise || picks_the_nearest)
            && (!is_blast || (is_level() && !rules.has_any(&[Rule::TwinLinked, Rule::GetsHot])))
            && [
                Rule::Barrage,
                Rule::Psychic,
                Rule::Rending,
                Rule::Tesla,
                Rule::RandomShots,
            ]
            .into_iter()
            .all(|rule| !rules.has(rule))
            && rules.has(Rule::Homing) == shots[0].attack.rules.has(Rule::Homing)
    };
    !is_shielded && !target.swooping && !battle.is_vehicle(target.id) && shots.iter().all(is_plain)
}

/// Fires the volley many times, for what no sum here covers.
fn sample(battle: &Battle, chain: &mut Chain, volley: &Volley, shots: &[Shot], overwatch: bool) {
    let (target, mut sums) = (volley.target, [0.0; 3]);
    for mut game in trials::trials(battle, VOLLEY_TRIALS) {
        shooting::loose(
            &mut game,
            volley,
            shots.into(),
            overwatch,
            &mut Events::muted(),
        );
        trials::play_out(&mut game);
        let lost = battle.wounds_left(target) - game.wounds_left(target);
        sums[0] += lost;
        sums[1] += (battle[target].models.len() - game[target].models.len()) as f64;
        sums[2] += f64::from(lost == 0.0);
    }
    [chain.unsaved, chain.kills, chain.chance_of_none] =
        sums.map(|sum| sum / f64::from(VOLLEY_TRIALS));
    chain.is_sampled = true;
}

/// The exact figures for wounds that fall in order.
fn sum_up(battle: &Battle, shots: &[Shot], victims: &[ModelId]) -> Chain {
    let origin = origin_of(shots);
    let mut toll = Toll(vec![
        0.0;
        1 + victims
            .iter()
            .map(|&model| usize::from(battle[model].wounds))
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
            ..damage::defence(battle, shot.at)
        };
        let alike = known.take().filter(|(other, _)| {
            (other.weapon, other.armour, other.attack.rules)
                == (shot.weapon, shot.armour, shot.attack.rules)
        });
        let steps = alike.map_or_else(
            || steps(battle, shot, victims, &origin, defence),
            |known| known.1,
        );
        let spread = shot.marker.map(|_| shooting::spread_of(battle, shot));
        let hits = spread
            .as_ref()
            .map_or(shot.attack.mean_hits(), |spread| shooting::mean(spread));
        for _ in 0..shot.count {
            match &spread {
                Some(spread) => toll.strike_spread(spread, &steps),
                None => toll.strike(shot.attack.hit.chance(), &steps),
            }
        }
        chain.shots += u32::from(shot.count);
        chain.hits += f64::from(shot.count) * hits;
        chain.wounds += f64::from(shot.count) * hits * shot.attack.wound_chance(&defence);
        known = Some((shot, steps));
    }
    let mut dead_at = 0;
    for &model in victims {
        dead_at += usize::from(battle[model].wounds);
        chain.kills += toll.0[dead_at..].iter().sum::<f64>();
    }
    chain.unsaved = shooting::mean(&toll.0);
    Chain {
        chance_of_none: toll.0[0],
        ..chain
    }
}

fn steps(
    battle: &Battle,
    shot: &Shot,
    victims: &[ModelId],
    origin: &Origin,
    unit: Defence,
) -> Vec<Step> {
    let mut steps = Vec::new();
    for &model in victims {
        let defence = Defence {
            toughness: unit.toughness,
            armour: unit.armour,
            ..cover::defence_against(battle, model, &shot.attack, origin)
        };
        let (harm, dead_at) = (
            shot.attack.harm_chance(&defence),
            steps.len() + usize::from(battle[model].wounds),
        );
        let outright = shot.attack.is_instant_death(&defence);
        steps.extend((steps.len()..dead_at).map(|taken| {
            (
                harm,
                if outright {
                    dead_at
                } else {
                    dead_at.min(taken + usize::from(shot.attack.wounds_taken(&defence)))
                },
            )
        }));
    }
    steps
}
