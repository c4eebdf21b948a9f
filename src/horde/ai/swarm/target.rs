//! Whom a unit goes for: of the defenders that it can hurt, the closest on the lowest floor.

use smallvec::SmallVec;

use super::orders::Brief;
use super::role;
use crate::horde::army::{Attack, ProfileId, Role, Rule, RuleSet, WeaponId, WeaponKind};
use crate::horde::formation::{Base, Crowd, shortest};
use crate::horde::ids::{ModelId, Side, UnitId, most_common};
use crate::horde::rules::assault::{self, CHARGE_RANGE};
use crate::horde::rules::movement::MOVE;
use crate::horde::rules::{conditions, damage};
use crate::horde::state::{Battle, Model, Unit};
use crate::horde::terrain::{Spot, TOLERANCE};

/// An attacking unit, on the board or about to come.
pub struct Hunter {
    pub bases: Vec<Base>,
    /// Each of its species once.
    profiles: SmallVec<[ProfileId; 2]>,
    /// Its rank and file.
    pub profile: ProfileId,
    pub role: Role,
    pub borrowed: RuleSet,
    /// The one squad that it goes for, on any floor. The script marks none.
    pub mark: Option<UnitId>,
    /// What a mission makes of it.
    pub brief: Brief,
}

/// A defender that a unit may go for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prey {
    pub model: ModelId,
    pub unit: UnitId,
    /// The hunter's model that is closest to it, and how close.
    pub lead: Base,
    pub distance: f32,
    /// Whether the hunter can hurt it in a fight, and would charge.
    pub by_blows: bool,
    /// Of the guns that can hurt it, the one that reaches farthest: its rank and file's, if any can.
    pub by_gun: Option<WeaponId>,
    /// It is in a fight that the hunter can neither join nor fire into yet.
    pub must_wait: bool,
}

/// Whether floor priority keeps a brood from a squad, because it has prey lower down.
pub fn has_prey_below(battle: &Battle, brood: UnitId, squad: UnitId) -> bool {
    let lowest = battle.members(squad).map(|model| model.spot.floor).min();
    lowest.filter(|&floor| floor > 0).is_some_and(|floor| {
        let prey = Hunter::of(battle, brood).target(battle, &battle.crowd());
        prey.is_some_and(|prey| battle[prey.model].spot.floor < floor)
    })
}

/// Whether none of those that a squad is fighting can hurt it.
fn is_safely_locked(battle: &Battle, squad: &Unit) -> bool {
    let fights = battle
        .fights()
        .filter(|fight| fight.units.contains(&squad.id));
    !fights.flat_map(|fight| &fight.units).any(|&foe| {
        battle[foe].side != squad.side && assault::can_hurt_in_melee(battle, foe, squad.models[0])
    })
}

impl Prey {
    /// Whether any of these bases has a way of 12" or less to its squad on its floor, round walls
    /// and up any stairs.
    pub fn is_in_charge_range(&self, battle: &Battle, bases: &[Base]) -> bool {
        let defender = &battle[self.model];
        let level = battle
            .members(self.unit)
            .filter(|mate| mate.spot.floor == defender.spot.floor);
        let goals: SmallVec<[Spot; 16]> = level.map(|mate| mate.spot).collect();
        let field = battle.level().paths().field(self.lead.radius, &goals);
        bases.iter().any(|base| {
            let reach = CHARGE_RANGE + TOLERANCE + base.radius + defender.radius;
            goals
                .iter()
                .any(|goal| goal.at.distance(base.spot.at) <= reach)
                && field.distance(base.spot).is_some_and(|way| way <= reach)
        })
    }
}

impl Hunter {
    pub fn of(battle: &Battle, unit: UnitId) -> Self {
        let bases = battle.bases(unit);
        let profiles = battle.members(unit).map(|model| model.profile);
        let mut hunter: Self = Self {
            borrowed: conditions::borrowed_rules(battle, unit),
            ..Self::new(battle, bases, profiles)
        };
        if battle.level().mission().is_some() {
            hunter.brief = Brief::of(battle, &hunter);
        }
        hunter
    }

    /// There must be a profile.
    pub fn new(
        battle: &Battle,
        bases: Vec<Base>,
        profiles: impl Iterator<Item = ProfileId> + Clone,
    ) -> Self {
        let profile = most_common(profiles.clone()).expect("a unit has a model");
        let role = role(battle, profiles.clone());
        let mut profiles: SmallVec<[ProfileId; 32]> = profiles.collect();
        profiles.dedup();
        Self {
            bases,
            profiles: profiles.into_iter().collect(),
            profile,
            role,
            borrowed: RuleSet::NONE,
            mark: None,
            brief: Brief::default(),
        }
    }

    pub fn has(&self, battle: &Battle, rule: Rule) -> bool {
        self.profiles
            .iter()
            .all(|&profile| battle[profile].has(rule))
    }

    /// The closest model of each squad on the lowest floor that is held, whether or not in a fight.
    /// Those that it can attack come first, and then the closest.
    pub fn prey(&self, battle: &Battle, crowd: &Crowd) -> SmallVec<[Prey; 6]> {
        let squads = battle.units(Side::Defender).filter(|squad| {
            self.mark.is_none_or(|mark| mark == squad.id) && self.brief.wants(squad.id)
        });
        let mut prey: SmallVec<[Prey; 6]> = squads
            .filter_map(|squad| self.in_squad(battle, crowd, squad))
            .collect();
        let floor = |prey: &Prey| battle[prey.model].spot.floor;
        let lowest = prey.iter().map(floor).min();
        prey.retain(|prey| Some(floor(prey)) == lowest);
        prey.sort_unstable_by_key(|prey| (prey.must_wait, prey.distance.to_bits(), prey.model));
        prey
    }

    pub fn target(&self, battle: &Battle, crowd: &Crowd) -> Option<Prey> {
        self.prey(battle, crowd).first().copied()
    }

    pub fn in_squad(&self, battle: &Battle, crowd: &Crowd, squad: &Unit) -> Option<Prey> {
        let prey = self.closest(battle, squad, |_| true)?;
        if !squad.locked {
            return Some(prey);
        }
        let is_open = |defender: &Model| {
            defender.spot.floor == battle[prey.model].spot.floor
                && crowd.has_room_at(&prey.lead, &battle.base(defender))
        };
        let open = match prey.by_blows {
            true if is_open(&battle[prey.model]) => Some(prey),
            true => self.closest(battle, squad, is_open),
            false => None,
        };
        // A walker ringed by what cannot hurt it would hold the floor for ever.
        if battle.is_walker(squad.id) && is_safely_locked(battle, squad) {
            let is_beside = prey.distance <= MOVE && crowd.base(prey.lead.id).is_some();
            return open
                .filter(|_| !is_beside || crowd.approach(prey.lead.unit, squad.id).is_some());
        }
        open.or(Some(Prey {
            must_wait: true,
            ..prey
        }))
    }

    /// The closest of a squad's lowest models that pass `open`, if the squad can be hurt.
    pub fn closest(
        &self,
        battle: &Battle,
        squad: &Unit,
        open: impl Fn(&Model) -> bool,
    ) -> Option<Prey> {
        if battle.is_vehicle(squad.id) && self.has(battle, Rule::IgnoresWalkers) {
            return None;
        }
        let pairs = battle
            .members(squad.id)
            .filter(|defender| open(defender))
            .filter_map(|defender| {
                let lead = shortest(&self.bases, |base| {
                    base.spot.at.distance_squared(defender.spot.at)
                })?;
                Some((
                    defender,
                    *lead,
                    battle.apart_from(defender, lead.spot, lead.radius),
                ))
            });
        let (defender, lead, distance) = pairs.min_by_key(|&(defender, _, distance)| {
            (defender.spot.floor, distance.to_bits(), defender.id)
        })?;
        let strikes = |&profile: &ProfileId| {
            assault::species_can_hurt(battle, profile, self.borrowed, defender.id)
        };
        let by_blows = self.role != Role::Shooter && self.profiles.iter().any(strikes);
        let by_gun = self.best_gun(battle, &lead, defender.id);
        (by_blows || by_gun.is_some()).then_some(Prey {
            model: defender.id,
            unit: squad.id,
            lead,
            distance,
            by_blows,
            by_gun,
            must_wait: false,
        })
    }

    fn best_gun(&self, battle: &Battle, from: &Base, defender: ModelId) -> Option<WeaponId> {
        let hurts = |profile: ProfileId, gun: WeaponId| {
            let attack = Attack::shot(
                &battle[profile],
                RuleSet::NONE,
                &battle[gun],
                battle[profile].ballistic_skill,
            );
            let mut defence = damage::defence(battle, defender);
            defence.armour = damage::armour_against(battle, defender, &attack, from.spot.at);
            !matches!(battle[gun].kind, WeaponKind::Bomb | WeaponKind::Grenade)
                && attack.can_hurt(&defence)
        };
        let longest = |profiles: &[ProfileId]| {
            let guns = profiles.iter().flat_map(|&profile| {
                battle[profile]
                    .kit
                    .guns
                    .iter()
                    .copied()
                    .filter(move |&gun| hurts(profile, gun))
            });
            shortest(guns, |&gun| -battle[gun].reach())
        };
        longest(&[self.profile])
            .or_else(|| (self.profiles.len() > 1).then(|| longest(&self.profiles))?)
    }
}
