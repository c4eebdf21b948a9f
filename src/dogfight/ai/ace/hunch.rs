//! What a rival's dossier says that an enemy ship will fly.

use crate::dogfight::geometry::Maneuver;
use crate::dogfight::state::{Cue, Dossier, Leaning, Reply, Ship};

/// A leaning no firmer than this is what any pilot shows by chance.
const BY_CHANCE: f32 = 0.4;
/// And one this firm gets all the trust that there is.
const SURE: f32 = 0.8;
const MOST_TRUST: f32 = 0.9;
/// A sighting counts this much toward the other maneuvers of its kind.
const KINSHIP: f32 = 0.03;
/// In points: nobody keeps a habit that costs much more than this in rocks and edges.
const FOLLY: f32 = 6.0;

pub struct Hunch {
    leaning: Leaning,
    /// The share of the guess that the dossier makes. The position makes the rest.
    trust: f32,
    /// One for each of the moves that it was given.
    chances: Vec<f32>,
}

impl Hunch {
    /// Each of `moves` comes with its worth to the ship. `None` if it has no habit on this cue.
    pub fn new(
        dossier: &Dossier,
        cue: Cue,
        ship: &Ship,
        moves: impl Iterator<Item = (Maneuver, f32)> + Clone,
    ) -> Option<Self> {
        let leaning: Leaning = dossier.leaning(cue).filter(Leaning::is_habit)?;
        let safest: f32 = moves
            .clone()
            .map(|(_, merit)| merit)
            .fold(f32::MIN, f32::max);
        let seen = |(dial, merit): (Maneuver, f32)| {
            let reply: Reply = Reply::of(cue, dial, ship.difficulty(dial));
            let kin: f32 = dossier.times(cue, |seen| seen.reply == reply) as f32;
            let same: f32 =
                dossier.times(cue, |seen| (seen.reply, seen.dial) == (reply, dial)) as f32;
            let sense: f32 = libm::expf((merit - safest + FOLLY).min(0.0) / FOLLY);
            (
                (same + KINSHIP * kin) * sense,
                f32::from(reply == leaning.reply) * sense,
            )
        };
        let (weights, senses): (Vec<f32>, Vec<f32>) = moves.map(seen).unzip();
        // The habit says nothing where the dial or the table rules it out.
        let is_open: f32 = senses.into_iter().fold(0.0, f32::max);
        let total: f32 = weights.iter().sum();
        let firmness: f32 = (leaning.firmness() - BY_CHANCE) / (SURE - BY_CHANCE);
        (total > 0.0 && weights.len() > 1).then(|| Self {
            leaning,
            trust: MOST_TRUST * firmness.clamp(0.0, 1.0) * is_open,
            chances: weights.iter().map(|weight| weight / total).collect(),
        })
    }

    /// Shifts the weights of the moves toward the habit, and keeps their sum.
    pub fn sway(&self, weights: &mut [f32]) {
        let total: f32 = weights.iter().sum();
        for (weight, usual) in weights.iter_mut().zip(&self.chances) {
            *weight += self.trust * (usual * total - *weight);
        }
    }

    /// The cue, if this maneuver is the habit.
    pub fn explains(&self, ship: &Ship, dial: Maneuver) -> Option<Cue> {
        let Leaning { cue, reply, .. } = self.leaning;
        (self.trust > 0.0 && Reply::of(cue, dial, ship.difficulty(dial)) == reply).then_some(cue)
    }
}
