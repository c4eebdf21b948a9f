//! The round after this one: a rough count of who could bring guns to bear on whom.
//!
//! This runs for every pair of moves after every pair of moves, so it measures between centres,
//! with soft edges, in lanes that the compiler can vectorise.

use super::hunch::Hunch;
use crate::dogfight::ai::safety::stress_after;
use crate::dogfight::ai::steering::lead_ins;
use crate::dogfight::cards::{Rule, SpecialArc, UpgradeCard};
use crate::dogfight::geometry::{Asteroid, Base, Bearing, FiringArc, Maneuver, Pose, Template};
use crate::dogfight::rules::chart;
use crate::dogfight::state::{Arms, Battle, Cue, Dossier, Ship};

/// A longer dial is sampled evenly.
const LANES: usize = 16;
/// A ship's fire without an action, against its fire with one.
const UNMODIFIED: f32 = 0.45;
/// Pointing at an enemy is worth this share of a shot, since it leads to one later.
const PURSUIT: f32 = 0.35;
const PURSUIT_REACH: f32 = 1500.0;
/// A reply that is worse by this share of an exchange of fire is made half as often.
const CARELESSNESS: f32 = 0.03;

type Lanes = [f32; LANES];

/// The places that a ship can reach with its next maneuver.
pub struct NextMoves {
    x: Lanes,
    y: Lanes,
    ahead_x: Lanes,
    ahead_y: Lanes,
    /// The strength of its fire from there.
    power: Lanes,
    /// How likely it is to go there, before it has thought about it.
    chance: Lanes,
    count: usize,
    /// 1 if it fires astern, and 1 if it fires all round.
    rear: f32,
    turret: f32,
    rolls_moves: bool,
    /// Where it starts from, with what stress, and the maneuver of each lane.
    start: (Pose, u8),
    dials: [Maneuver; LANES],
    /// What a rival expects of it on each cue that it has a habit for.
    hunches: Vec<(Cue, Hunch)>,
}

impl NextMoves {
    pub fn new(battle: &Battle, ship: &Ship, base: Base, stress: u8, rolls_moves: bool) -> Self {
        let arcs = ship.arcs();
        let all_round = |card: &UpgradeCard| {
            ship.arcs_of(Arms::Secondary(*card))[..] == [FiringArc::AllRound]
                && !ship.has(Rule::OnlyInArc)
        };
        let turrets = ship
            .upgrades()
            .iter()
            .filter(|card| card.weapon().is_some() && !card.is_ordnance())
            .filter(|card| all_round(card));
        // A turret that reaches range 3 is as good as a primary one.
        let by_upgrade = turrets
            .map(|card| {
                if ship.range_of(Arms::Secondary(*card)).1 == 3 {
                    1.0
                } else {
                    0.6
                }
            })
            .fold(0.0, f32::max);
        let is_broad =
            arcs.contains(&FiringArc::Wide) || ship.pilot.ship.special == Some(SpecialArc::Mobile);
        let mut next = Self {
            x: [base.at().x; LANES],
            y: [base.at().y; LANES],
            ahead_x: [base.pose.ahead().x; LANES],
            ahead_y: [base.pose.ahead().y; LANES],
            power: [0.0; LANES],
            chance: [0.0; LANES],
            count: 0,
            rear: arcs.contains(&FiringArc::Rear).into(),
            turret: if arcs.contains(&FiringArc::AllRound) {
                1.0
            } else {
                by_upgrade.max(0.45 * f32::from(is_broad))
            },
            rolls_moves,
            start: (base.pose, stress),
            dials: [Maneuver::DRIFT; LANES],
            hunches: Vec::new(),
        };
        let odds = if rolls_moves {
            chart::odds(ship)
        } else {
            Vec::new()
        };
        let dial = ship.dial();
        let start = lead_ins(ship, base, stress)
            .first()
            .copied()
            .unwrap_or(base);
        let count = dial.legal(stress).count();
        let sampled = (0..).zip(dial.legal(stress));
        for (_, (maneuver, colour)) in sampled.filter(|(index, _)| index * LANES % count < LANES) {
            let end = Template::new(start, maneuver).landing();
            let is_in_the_way = |rock: &Asteroid| rock.is_within(0.8 * rock.radius(), &end);
            if !end.is_on(battle.board()) || battle.asteroids.iter().any(is_in_the_way) {
                continue;
            }
            let acts = stress_after(stress, colour) == 0 || ship.has(Rule::ActsUnderStress);
            let rolled = odds
                .iter()
                .find(|(cell, _)| *cell == maneuver)
                .map(|(_, chance)| *chance);
            let lane = next.count;
            next.dials[lane] = maneuver;
            (next.x[lane], next.y[lane]) = end.at().into();
            (next.ahead_x[lane], next.ahead_y[lane]) = end.pose.ahead().into();
            next.power[lane] = if acts { 1.0 } else { UNMODIFIED };
            next.chance[lane] = rolled.unwrap_or(if maneuver.bearing == Bearing::Koiogran {
                0.06
            } else {
                1.0 / LANES as f32
            });
            next.count += 1;
        }
        if next.count == 0 {
            (next.count, next.chance[0]) = (1, 1.0);
            next.power[0] = UNMODIFIED * f32::from(ship.is_fixed());
        }
        let total: f32 = next.chance.iter().sum();
        next.chance = next.chance.map(|chance| chance / total);
        next
    }

    pub fn recall(&mut self, dossier: &Dossier, ship: &Ship) {
        let moves = self.dials[..self.count].iter().map(|&dial| (dial, 0.0));
        let hunch = |cue: Cue| Some((cue, Hunch::new(dossier, cue, ship, moves.clone())?));
        self.hunches = Cue::ALL.into_iter().filter_map(hunch).collect();
    }

    /// How next round favours this ship over `enemy`, if a shot at range 2 is worth `ours` to this
    /// ship and `theirs` to the enemy. An enemy that thinks leans toward its best replies to this
    /// ship's moves taken at random, and this ship makes its best reply to that.
    pub fn against(&self, enemy: &Self, ours: f32, theirs: f32) -> f32 {
        let (mut rows, mut their_means) = ([[0.0; LANES]; LANES], [0.0; LANES]);
        for (own, row) in rows.iter_mut().enumerate().take(self.count) {
            for (lane, value) in row.iter_mut().enumerate() {
                let (x, y) = (enemy.x[lane] - self.x[own], enemy.y[lane] - self.y[own]);
                let distance = (x * x + y * y + 1.0).sqrt();
                let out = self.fire(own, x, y, distance);
                let back = enemy.fire(lane, -x, -y, distance);
                *value = ours * out - theirs * back;
                their_means[lane] += self.chance[own] * *value;
            }
        }
        let mut chances = enemy.chance;
        if !enemy.rolls_moves {
            let their_best = their_means[..enemy.count]
                .iter()
                .copied()
                .fold(f32::MAX, f32::min);
            for (chance, mean) in chances.iter_mut().zip(their_means) {
                let regret = (mean - their_best) / (CARELESSNESS * (ours + theirs) + f32::EPSILON);
                *chance /= 1.0 + regret * regret;
            }
        }
        let cue = || Cue::between(enemy.start.0, enemy.start.1, Some(self.start.0));
        if let Some((_, hunch)) = enemy.hunches.iter().find(|(own, _)| *own == cue()) {
            hunch.sway(&mut chances);
        }
        let mean = |row: &Lanes| {
            row.iter()
                .zip(&chances)
                .map(|(value, chance)| value * chance)
                .sum::<f32>()
        };
        rows[..self.count].iter().map(mean).fold(f32::MIN, f32::max) / chances.iter().sum::<f32>()
    }

    /// The strength of the fire from one lane at a ship that lies (`x`, `y`) away.
    #[inline(always)]
    fn fire(&self, lane: usize, x: f32, y: f32, distance: f32) -> f32 {
        let ahead = x * self.ahead_x[lane] + y * self.ahead_y[lane];
        let aside = (x * self.ahead_y[lane] - y * self.ahead_x[lane]).abs();
        let along = larger(
            ahead,
            -ahead * self.rear - (1.0 - self.rear) * PURSUIT_REACH,
        );
        let in_arc = larger(ramp((0.85 * along - aside + 60.0) / 60.0), self.turret);
        let by_range = (1.6 - 0.0027 * distance)
            * ramp((380.0 - distance) / 60.0)
            * ramp((distance - 35.0) / 30.0);
        let pursuit = PURSUIT * (1.0 + ahead / distance) / 2.0 * (1.0 - distance / PURSUIT_REACH);
        self.power[lane] * (in_arc * by_range + pursuit)
    }
}

/// `f32::max` without its care for NaN, which would stop the loop being vectorised.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn ramp(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}
