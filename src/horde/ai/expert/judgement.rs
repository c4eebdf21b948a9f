//! How the expert weighs an option: by its merits, each with a weight that depends on the unit's
//! situation. `training.rs` finds the weights by playing, and `assets/horde/expert.ron` holds them.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::outlook;
use crate::horde::ai::stand_ins::{arms, footing};

use crate::horde::ids::{Side, UnitId};
use crate::horde::state::Battle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Merit {
    // Of a place. The first few are shares of a unit lost in the enemy's next turn.
    Charged,
    Shot,
    Wiped,
    FriendsHurt,
    FriendsWiped,
    AllWiped,
    /// By broods that have other prey for now.
    InReach,
    /// By broods that are a turn farther off.
    Looming,
    Lure,
    Screening,
    Screened,
    Cover,
    CoverFromGuns,
    OutOfSight,
    Height,
    OnTheGround,
    Strayed,
    Apart,
    NearEdge,
    Stacked,
    Dangerous,
    Blocked,
    FieldOfFire,
    CloseRange,
    Moves,
    MovesFar,
    Stairs,
    SpoilsAim,
    ClosesIn,
    Detaches,
    Rejoins,
    Abandons,
    Decoy,
    // Of a volley.
    Fires,
    Threat,
    Points,
    Finishes,
    Silences,
    Breaks,
    Nearness,
    Runs,
    RunGain,
    HoldsForCharge,
    // Of a charge.
    Charges,
    ChargeByTheBook,
    ChargeMargin,
    ChargeChance,
    ChargeSafe,
    ChargeGuns,
    // Of an answer.
    Ducks,
    DucksByTheBook,
    Flees,
    FleesByTheBook,
    Challenges,
    ChallengesByTheBook,
}

/// What an option has of each merit.
#[derive(Clone, Debug, Default)]
pub struct Merits(pub SmallVec<[(Merit, f32); 30]>);

impl Merits {
    pub fn with(mut self, merit: Merit, amount: impl Into<f32>) -> Self {
        self.0.push((merit, amount.into()));
        self
    }

    pub fn of(&self, merit: Merit) -> f32 {
        self.0
            .iter()
            .find(|own| own.0 == merit)
            .map_or(0.0, |own| own.1)
    }
}

pub const MERITS: usize = Merit::ChallengesByTheBook as usize + 1;
pub const TRAITS: usize = 7;

/// Any unit; bait; a lone character; the enemy's share of the points on the board; how much of the
/// force this unit is; how small the next wave is; a walker.
pub type Situation = [f32; TRAITS];

pub fn situation(battle: &Battle, unit: UnitId) -> Situation {
    let profile = &battle[battle[unit].profile];

    [
        1.0,
        footing::is_bait(profile).into(),
        arms::is_lone_leader(battle, unit).into(),
        outlook::pressure(battle),
        1.0 / battle.roster(Side::Defender).len().max(1) as f32,
        2.0 * outlook::lull(battle) - 1.0,
        profile.is_walker().into(),
    ]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weights {
    pub merits: BTreeMap<Merit, Situation>,
    /// Of `outlook::signs`.
    pub signs: Vec<f32>,
}

impl Weights {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            ron::from_str(include_str!("../../../../assets/horde/expert.ron"))
                .expect("the expert's weights parse")
        });
        &SHIPPED
    }

    pub fn scales(&self, situation: Situation) -> Scales {
        let mut scales: Scales = Scales {
            #[cfg(test)]
            situation,
            weights: [0.0; MERITS],
        };
        for (&merit, row) in &self.merits {
            scales[merit] = row
                .iter()
                .zip(situation)
                .map(|(weight, share)| weight * share)
                .sum();
        }
        scales
    }
}

/// The weights for one unit as things stand.
pub struct Scales {
    #[cfg(test)]
    pub situation: Situation,
    weights: [f32; MERITS],
}

impl Scales {
    pub fn weigh(&self, merits: &Merits) -> f32 {
        merits
            .0
            .iter()
            .map(|&(merit, amount)| self[merit] * amount)
            .sum()
    }
}

impl Index<Merit> for Scales {
    type Output = f32;

    fn index(&self, merit: Merit) -> &f32 {
        &self.weights[merit as usize]
    }
}

impl IndexMut<Merit> for Scales {
    fn index_mut(&mut self, merit: Merit) -> &mut f32 {
        &mut self.weights[merit as usize]
    }
}

/// Chooses among options. In training it also tries those that seem worse.
pub trait Judge {
    fn weights(&self) -> &Weights;

    /// The options' places in the list, the one to take first.
    fn rank<T>(&mut self, scales: &Scales, options: &[(T, Merits)]) -> Vec<usize> {
        by_weight(scales, options)
    }

    fn scales(&self, battle: &Battle, unit: UnitId) -> Scales {
        self.weights().scales(situation(battle, unit))
    }
}

impl Judge for &Weights {
    fn weights(&self) -> &Weights {
        self
    }
}

/// The best first, and among equals the earliest.
pub fn by_weight<T>(scales: &Scales, options: &[(T, Merits)]) -> Vec<usize> {
    let scores: Vec<f32> = options
        .iter()
        .map(|option| scales.weigh(&option.1))
        .collect();
    let mut order: Vec<usize> = (0..options.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}
