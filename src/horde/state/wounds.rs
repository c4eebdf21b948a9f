//! Wounds that wait to be given to models.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Task;
use crate::horde::army::{Attack, ProfileId};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::terrain::Spot;

/// Wounds on one unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wounds {
    pub target: UnitId,
    pub by: UnitId,
    pub origin: Origin,
    /// The next to resolve is last.
    pub pools: SmallVec<[Pool; 2]>,
    /// Only models with this cover save or worse can be hurt.
    pub focus: Option<u8>,
    /// The target has yet to choose whether to go to ground.
    pub may_duck: bool,
    /// It heals a wound for each one caused.
    pub leech: Option<ModelId>,
    /// The model that keeps taking them until it dies.
    pub victim: Option<ModelId>,
    /// The model chosen for the next precise wound.
    pub picked: Option<ModelId>,
    /// The pool that comes next has been chosen.
    #[serde(default)]
    pub is_ordered: bool,
}

/// Where wounds come from, which decides who takes them and what cover they have.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Origin {
    Firers(Models),
    /// The centre of a barrage or a burst.
    Marker(Spot),
    Fighters(Models),
    /// They can only go to this model.
    Only(ModelId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub count: u16,
    pub attack: Attack,
    /// The attacker picks the victim.
    pub precise: bool,
    /// The models that it cannot pick: out of its range or sight, or not engaged.
    #[serde(default)]
    pub barred: Vec<ModelId>,
    /// It may go to a model that no firer sees.
    pub blind: bool,
    /// Against a vehicle, it rolls on the damage table.
    pub penetrates: bool,
    /// The kind of model that caused them, if it was one kind.
    #[serde(default)]
    pub striker: Option<ProfileId>,
}

impl Wounds {
    pub fn new(target: UnitId, by: UnitId, origin: Origin) -> Self {
        Self {
            target,
            by,
            origin,
            pools: SmallVec::new(),
            focus: None,
            may_duck: false,
            leech: None,
            victim: None,
            picked: None,
            is_ordered: false,
        }
    }

    /// Wounds that need no roll.
    pub fn with(mut self, count: u16, attack: Attack) -> Self {
        self.add(Pool {
            count,
            attack,
            precise: false,
            barred: Vec::new(),
            blind: true,
            penetrates: false,
            striker: None,
        });
        self
    }

    pub fn add(&mut self, pool: Pool) {
        let alike = |other: &&mut Pool| {
            Pool {
                count: pool.count,
                ..(**other).clone()
            } == pool
        };
        match self.pools.iter_mut().find(alike) {
            Some(other) => other.count += pool.count,
            None if pool.count > 0 => self.pools.push(pool),
            None => {}
        }
    }

    pub fn count(&self) -> u16 {
        self.pools
            .iter()
            .fold(0, |all, pool| all.saturating_add(pool.count))
    }

    /// Its task, with the best AP first; `None` if there is nothing to allocate.
    pub fn into_task(mut self) -> Option<Task> {
        self.pools.sort_by_key(|pool| {
            (
                std::cmp::Reverse(pool.attack.ap.wrapping_sub(1)),
                pool.attack.strength,
                pool.precise,
            )
        });
        (!self.pools.is_empty()).then(|| Task::Wounds(Box::new(self)))
    }
}
