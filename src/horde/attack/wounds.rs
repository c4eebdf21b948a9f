//! From hits to a pool of wounds that wait to be allocated.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Attack, Defence};
use crate::horde::catalogue::{ProfileId, Rule};
use crate::horde::rolls::{NEVER, Passed};
use crate::horde::terrain::Spot;
use crate::horde::turn::{Task, notify};
use crate::horde::{Events, Game, ModelId, Models, Notice, Purpose, UnitId};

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

    pub(super) fn add(&mut self, pool: Pool) {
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

/// Hits of one kind, before their rolls to wound.
#[derive(Clone, Copy)]
pub struct Hits<'a> {
    pub attack: Attack,
    pub count: u16,
    /// How many of them are precise.
    pub precise: u16,
    /// The models that those cannot pick.
    pub barred: &'a [ModelId],
    pub blind: bool,
    /// A vehicle's armour on the side that they strike.
    pub armour: Option<u8>,
    pub striker: Option<ProfileId>,
}

impl Game {
    /// A model out of cover, struck from the front.
    pub(in crate::horde) fn defence(&self, model: ModelId) -> Defence {
        let unit = self[model].unit;
        Defence {
            toughness: self.majority(unit, |other| self.toughness(other)),
            ..self.own_defence(model)
        }
    }

    /// The same, for when the roll to wound is past.
    pub(in crate::horde) fn own_defence(&self, model: ModelId) -> Defence {
        let mut defence = Defence::of(self.profile(model));
        defence.own_toughness = self.toughness(model);
        if self.lasts(self[self[model].unit].catalyst) {
            defence.rules.add(Rule::FeelNoPain);
        }
        defence
    }

    /// Rolls to wound, or against armour, and pools what gets through.
    pub(in crate::horde) fn roll_to_wound(
        &mut self,
        wounds: &mut Wounds,
        hits: Hits,
        spare: &mut u8,
        events: &mut Events,
    ) {
        let Hits { attack, blind, .. } = hits;
        let pool = |count, attack, precise: bool, penetrates| Pool {
            count,
            attack,
            precise,
            barred: if precise {
                hits.barred.to_vec()
            } else {
                Vec::new()
            },
            blind,
            penetrates,
            striker: hits.striker,
        };
        if let Some(armour) = hits.armour {
            let (glances, penetrations) =
                self.roll_penetration(wounds.by, &attack, hits.count, armour, events);
            wounds.add(pool(glances, attack, false, false));
            return wounds.add(pool(penetrations, attack, false, true));
        }
        let toughness = match wounds.origin {
            Origin::Only(model) => self.toughness(model),
            _ => self.majority(wounds.target, |model| self.toughness(model)),
        };
        let test = attack.wound_test(toughness);
        if test.needs >= NEVER && hits.count > 0 {
            let strength = attack.strength;
            notify(events, wounds.by, Notice::Harmless { strength });
        }
        for (count, precise) in [(hits.count - hits.precise, false), (hits.precise, true)] {
            if precise && count > 0 && test.needs < NEVER {
                notify(events, wounds.by, Notice::Precise { count });
            }
            let Passed { count, sixes } =
                self.roll_test_with(Purpose::Wound, wounds.by, count, test, spare, events);
            let rends = if attack.rules.has(Rule::Rending) {
                sixes
            } else {
                0
            };
            if rends > 0 {
                notify(events, wounds.by, Notice::Rent { count: rends });
            }
            wounds.add(pool(count - rends, attack, precise, false));
            wounds.add(pool(rends, attack.rent(), precise, false));
        }
    }

    /// Automatic hits from one place, such as a burst or a backlash: the task that allocates them.
    pub(in crate::horde) fn hits_from(
        &mut self,
        mut wounds: Wounds,
        attack: Attack,
        count: u16,
        events: &mut Events,
    ) -> Option<Task> {
        let first = *self[wounds.target].models.first()?;
        let (from, striker) = match &wounds.origin {
            Origin::Marker(spot) => (spot.at, None),
            Origin::Firers(models) | Origin::Fighters(models) => {
                let model = &self[*models.first()?];
                (model.spot.at, Some(model.profile))
            }
            Origin::Only(model) => (self[*model].spot.at, None),
        };
        let armour = self.armour_against(first, &attack, from);
        let blind = !matches!(wounds.origin, Origin::Firers(_));
        self.roll_to_wound(
            &mut wounds,
            Hits {
                attack,
                count,
                precise: 0,
                barred: &[],
                blind,
                armour,
                striker,
            },
            &mut 0,
            events,
        );
        wounds.into_task()
    }
}
