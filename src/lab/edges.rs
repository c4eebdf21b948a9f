//! How deadly each edge is: the defenders killed by the broods that came over it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::horde::rules::arrivals;
use crate::horde::terrain::Edge;
use crate::horde::{Choice, Command, Game, Side, Waiting};

/// Follows a game to learn each unit's edge. A brood that is born has its mother's, and an
/// ambusher or a spore mine has none.
#[derive(Default)]
pub(super) struct Origins {
    /// By unit.
    edges: Vec<Option<Edge>>,
    /// That of the units which the last command brought on.
    latest: Option<Edge>,
}

impl Origins {
    /// Call it before each command is carried out.
    pub fn note(&mut self, game: &Game, command: &Command) {
        self.edges.resize(game.next_ids().0.0 as usize, self.latest);
        self.latest = match (command.bare(), game.waiting()) {
            (Command::Enter(_), Waiting::Attacker(Choice::Arrival(reserve))) => {
                arrivals::entry_edge(game, reserve).or(Some(reserve.edge))
            }
            (Command::Appear(_), Waiting::Attacker(Choice::Brood { mother, .. })) => {
                self.edges[mother.0 as usize]
            }
            _ => None,
        };
    }

    pub fn losses(&self, game: &Game) -> [u32; 4] {
        let deaths = game.tally().deaths.iter();
        let killed = deaths.filter(|death| death.side == Side::Defender && !death.fled);
        let mut losses = [0; 4];
        for edge in killed.filter_map(|death| *self.edges.get(death.by?.0 as usize)?) {
            losses[edge as usize] += 1;
        }
        losses
    }
}

/// Sums over many games, by `edge as usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EdgeLosses {
    pub(super) games: u64,
    pub(super) sums: [u64; 4],
    pub(super) products: [[u64; 4]; 4],
}

/// The deadliest edge against the mildest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Imbalance {
    pub deadliest: Edge,
    pub mildest: Edge,
    pub ratio: Estimate,
}

impl fmt::Display for Imbalance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [deadliest, mildest] = [self.deadliest, self.mildest].map(Edge::name);
        write!(
            out,
            "the {deadliest} edge is {} times as deadly as the {mildest}",
            self.ratio
        )
    }
}

impl EdgeLosses {
    pub fn add(&mut self, losses: [u32; 4]) {
        let losses = losses.map(u64::from);
        self.games += 1;
        for (edge, lost) in losses.into_iter().enumerate() {
            self.sums[edge] += lost;
            for (product, other) in self.products[edge].iter_mut().zip(losses) {
                *product += lost * other;
            }
        }
    }

    pub fn per_game(&self, edge: Edge) -> f64 {
        self.sums[edge as usize] as f64 / self.games.max(1) as f64
    }

    /// `None` with fewer than two edges to compare. The interval is the delta method's, on the
    /// ratio's logarithm. An edge that has killed nobody counts half a loss.
    pub fn imbalance(&self, edges: &[Edge]) -> Option<Imbalance> {
        let mut ranked = edges.to_vec();
        ranked.sort_by_key(|edge| self.sums[*edge as usize]);
        let [mildest, .., deadliest] = ranked[..] else {
            return None;
        };
        let [high, low] = [deadliest, mildest].map(|edge| edge as usize);
        let sum = |edge: usize| (self.sums[edge] as f64).max(0.5);
        let share = |one: usize, other: usize| {
            let least = if one == other { 0.25 } else { 0.0 };
            (self.products[one][other] as f64).max(least) / (sum(one) * sum(other))
        };
        let variance = (share(high, high) + share(low, low) - 2.0 * share(high, low)).max(0.0);
        let (value, spread) = (
            sum(high) / sum(low),
            libm::exp(Estimate::Z * variance.sqrt()),
        );
        let ratio = Estimate {
            value,
            low: value / spread,
            high: value * spread,
        };
        Some(Imbalance {
            deadliest,
            mildest,
            ratio,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_levels_edges_are_compared_and_only_scatter_widens_the_interval() {
        let (mut steady, mut scattered) = (EdgeLosses::default(), EdgeLosses::default());
        for game in 0..100 {
            steady.add([6, 0, 2, 3]);
            scattered.add([[12, 0, 0, 3], [0, 0, 4, 3]][game % 2]);
        }
        let edges = [Edge::North, Edge::South, Edge::West];
        let found = steady.imbalance(&edges).unwrap();
        assert_eq!((found.deadliest, found.mildest), (Edge::North, Edge::South));
        assert!(found.ratio.value == 3.0 && found.ratio.high < 3.001);
        // Each sum has a relative variance of 1/100, and they are wholly opposed.
        let high = scattered.imbalance(&edges).unwrap().ratio.high;
        assert!(
            (high - 3.0 * (1.96_f64 * 0.2).exp()).abs() < 0.001,
            "{high}"
        );
        assert_eq!(steady.imbalance(&edges[..1]), None);
    }
}
