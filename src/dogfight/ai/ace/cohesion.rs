//! What keeping formation is worth, measured once between every two candidates that a card binds.

use super::candidates::Track;
use crate::dogfight::ai::formation::Bond;
use crate::dogfight::cards::{Ability, Test};

/// A formation that is kept now pays in the rounds to come: about this many of them.
const ROUNDS_AHEAD: f32 = 1.5;

/// One friend of a ship whose card wants it near.
struct Wingmate {
    track: usize,
    /// A row for each of the holder's candidates: how close each of the friend's keeps, and
    /// whether it is in range.
    closeness: Vec<Vec<(f32, bool)>>,
}

struct Wing {
    holder: usize,
    bond: Bond,
    /// In points. It is nothing for the enemy's: the ace wins less if it expects them to keep together.
    worth: f32,
    mates: Vec<Wingmate>,
}

pub struct Cohesion {
    wings: Vec<Wing>,
    /// The wings whose holder changes its friends' dice.
    auras: Vec<usize>,
}

pub fn has_aura(track: &Track) -> bool {
    let mut abilities = track.ship().abilities().iter();
    abilities.any(|(_, ability)| matches!(ability, Ability::Dice(sentence) if sentence.of.contains(&Test::Range(1, 1))))
}

impl Cohesion {
    pub fn new(tracks: &[Track]) -> Self {
        let mut wings = Vec::new();
        for (index, holder) in tracks.iter().enumerate() {
            for bond in Bond::all(holder.ship()) {
                let measure = |(track, friend): (usize, &Track)| {
                    let rows = holder.candidates.iter().map(|own| {
                        let others = friend.candidates.iter().map(|other| &other.base);
                        let pair = |base| {
                            (
                                bond.closeness(&own.base, base),
                                own.base.is_within(bond.range, base),
                            )
                        };
                        others.map(pair).collect()
                    });
                    Wingmate {
                        track,
                        closeness: rows.collect(),
                    }
                };
                let suits =
                    |(_, friend): &(usize, &Track)| bond.suits(holder.ship(), friend.ship());
                wings.push(Wing {
                    holder: index,
                    bond,
                    worth: f32::from(holder.is_ours) * ROUNDS_AHEAD * bond.worth,
                    mates: tracks
                        .iter()
                        .enumerate()
                        .filter(suits)
                        .map(measure)
                        .collect(),
                });
            }
        }
        let is_aura = |wing: &Wing| {
            wing.bond.range == 1 && wing.bond.helps_all && has_aura(&tracks[wing.holder])
        };
        let auras = (0..wings.len())
            .filter(|&wing| is_aura(&wings[wing]))
            .collect();
        Self { wings, auras }
    }

    /// What the picks are worth to our side, in points.
    pub fn score(&self, picks: &[usize]) -> f32 {
        let worths = self.wings.iter().map(|wing| {
            let kept = wing.mates.iter().map(|mate| wing.look_up(mate, picks).0);
            wing.worth
                * if wing.bond.helps_all {
                    kept.sum()
                } else {
                    kept.fold(0.0, f32::max)
                }
        });
        worths.sum()
    }

    /// Calls `aid` with each track that ends within a friend's aura, and that friend.
    pub fn aided(&self, picks: &[usize], mut aid: impl FnMut(usize, usize)) {
        for wing in self.auras.iter().map(|&wing| &self.wings[wing]) {
            for mate in wing.mates.iter().filter(|mate| wing.look_up(mate, picks).1) {
                aid(mate.track, wing.holder);
            }
        }
    }

    /// The holder of a card that has this track in range, or is this track and has a friend there.
    pub fn leader_of(&self, track: usize, picks: &[usize]) -> Option<usize> {
        let holds = |wing: &&Wing| {
            let mut near = wing.mates.iter().filter(|mate| wing.look_up(mate, picks).1);
            near.any(|mate| mate.track == track || wing.holder == track)
        };
        self.wings.iter().find(holds).map(|wing| wing.holder)
    }

    /// Whether a card of our side wants a formation.
    pub fn binds_us(&self) -> bool {
        let mut wings = self.wings.iter();
        wings.any(|wing| wing.worth > 0.0 && !wing.mates.is_empty())
    }
}

impl Wing {
    fn look_up(&self, mate: &Wingmate, picks: &[usize]) -> (f32, bool) {
        mate.closeness[picks[self.holder]][picks[mate.track]]
    }
}
