//! Whom a unit goes for: of the Marines that it can hurt, the closest on the lowest floor.

use smallvec::SmallVec;

use super::role;
use crate::horde::attack::Attack;
use crate::horde::catalogue::{ProfileId, Role, Rule, RuleSet, WeaponId, WeaponKind};
use crate::horde::formation::{Base, Crowd, shortest};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::horde::{CHARGE_RANGE, Game, MOVE, Model, ModelId, Side, Unit, UnitId, most_common};

/// A Tyranid unit, on the board or about to come.
pub struct Hunter {
    pub bases: Vec<Base>,
    /// Each of its species once.
    profiles: SmallVec<[ProfileId; 2]>,
    /// Its rank and file.
    pub profile: ProfileId,
    pub role: Role,
    borrowed: RuleSet,
}

/// A Marine that a unit may go for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prey {
    pub model: ModelId,
    pub unit: UnitId,
    /// The hunter's model that is closest to it, and how close.
    pub lead: Base,
    pub distance: f32,
    /// Whether the hunter can hurt it in a fight, and would charge.
    pub by_blows: bool,
    /// Of the guns that can hurt it, the one that reaches farthest.
    pub by_gun: Option<WeaponId>,
    /// It is in a fight that the hunter can neither join nor fire into yet.
    pub must_wait: bool,
}

/// Whether floor priority keeps a brood from a squad, because it has prey lower down.
pub fn has_prey_below(game: &Game, brood: UnitId, squad: UnitId) -> bool {
    let lowest = game.members(squad).map(|model| model.spot.floor).min();
    lowest.filter(|&floor| floor > 0).is_some_and(|floor| {
        let prey = Hunter::of(game, brood).target(game, &game.crowd());
        prey.is_some_and(|prey| game[prey.model].spot.floor < floor)
    })
}

/// Whether none of those that a squad is fighting can hurt it.
fn is_safely_locked(game: &Game, squad: &Unit) -> bool {
    let fights = game
        .fights()
        .filter(|fight| fight.units.contains(&squad.id));
    !fights
        .flat_map(|fight| &fight.units)
        .any(|&foe| game[foe].side != squad.side && game.can_hurt_in_melee(foe, squad.models[0]))
}

impl Prey {
    /// Whether any of these bases has a way of 12" or less to its squad on its floor, round walls
    /// and up any stairs.
    pub fn is_in_charge_range(&self, game: &Game, bases: &[Base]) -> bool {
        let marine = &game[self.model];
        let level = game
            .members(self.unit)
            .filter(|mate| mate.spot.floor == marine.spot.floor);
        let goals: SmallVec<[Spot; 16]> = level.map(|mate| mate.spot).collect();
        let field = game.level().paths().field(self.lead.radius, &goals);
        bases.iter().any(|base| {
            let reach = CHARGE_RANGE + TOLERANCE + base.radius + marine.radius;
            goals
                .iter()
                .any(|goal| goal.at.distance(base.spot.at) <= reach)
                && field.distance(base.spot).is_some_and(|way| way <= reach)
        })
    }
}

impl Hunter {
    pub fn of(game: &Game, unit: UnitId) -> Self {
        let bases = game.bases(unit);
        let profiles = game.members(unit).map(|model| model.profile);
        Self {
            borrowed: game.borrowed_rules(unit),
            ..Self::new(game, bases, profiles)
        }
    }

    /// There must be a profile.
    pub fn new(
        game: &Game,
        bases: Vec<Base>,
        profiles: impl Iterator<Item = ProfileId> + Clone,
    ) -> Self {
        let profile = most_common(profiles.clone()).expect("a unit has a model");
        let role = role(game, profiles.clone());
        let mut profiles: SmallVec<[ProfileId; 32]> = profiles.collect();
        profiles.dedup();
        Self {
            bases,
            profiles: profiles.into_iter().collect(),
            profile,
            role,
            borrowed: RuleSet::NONE,
        }
    }

    pub fn has(&self, game: &Game, rule: Rule) -> bool {
        self.profiles.iter().all(|&profile| game[profile].has(rule))
    }

    /// The closest model of each squad on the lowest floor that is held, whether or not in a fight.
    /// Those that it can attack come first, and then the closest.
    pub fn prey(&self, game: &Game, crowd: &Crowd) -> SmallVec<[Prey; 6]> {
        let squads = game.units(Side::Marines);
        let mut prey: SmallVec<[Prey; 6]> = squads
            .filter_map(|squad| self.in_squad(game, crowd, squad))
            .collect();
        let floor = |prey: &Prey| game[prey.model].spot.floor;
        let lowest = prey.iter().map(floor).min();
        prey.retain(|prey| Some(floor(prey)) == lowest);
        prey.sort_unstable_by_key(|prey| (prey.must_wait, prey.distance.to_bits(), prey.model));
        prey
    }

    pub fn target(&self, game: &Game, crowd: &Crowd) -> Option<Prey> {
        self.prey(game, crowd).first().copied()
    }

    fn in_squad(&self, game: &Game, crowd: &Crowd, squad: &Unit) -> Option<Prey> {
        let prey = self.closest(game, squad, |_| true)?;
        if !squad.locked {
            return Some(prey);
        }
        let is_open = |marine: &Model| {
            marine.spot.floor == game[prey.model].spot.floor
                && crowd.has_room_at(&prey.lead, &game.base(marine))
        };
        let open = match prey.by_blows {
            true if is_open(&game[prey.model]) => Some(prey),
            true => self.closest(game, squad, is_open),
            false => None,
        };
        // A walker ringed by what cannot hurt it would hold the floor for ever.
        if game.is_walker(squad.id) && is_safely_locked(game, squad) {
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
        game: &Game,
        squad: &Unit,
        open: impl Fn(&Model) -> bool,
    ) -> Option<Prey> {
        if game.is_walker(squad.id) && self.has(game, Rule::IgnoresWalkers) {
            return None;
        }
        let pairs = game
            .members(squad.id)
            .filter(|marine| open(marine))
            .filter_map(|marine| {
                let lead = shortest(&self.bases, |base| {
                    base.spot.at.distance_squared(marine.spot.at)
                })?;
                Some((marine, *lead, marine.distance_from(lead.spot, lead.radius)))
            });
        let (marine, lead, distance) = pairs.min_by_key(|&(marine, _, distance)| {
            (marine.spot.floor, distance.to_bits(), marine.id)
        })?;
        let strikes =
            |&profile: &ProfileId| game.species_can_hurt(profile, self.borrowed, marine.id);
        let by_blows = self.role != Role::Shooter && self.profiles.iter().any(strikes);
        let by_gun = self.best_gun(game, &lead, marine.id);
        (by_blows || by_gun.is_some()).then_some(Prey {
            model: marine.id,
            unit: squad.id,
            lead,
            distance,
            by_blows,
            by_gun,
            must_wait: false,
        })
    }

    fn best_gun(&self, game: &Game, from: &Base, marine: ModelId) -> Option<WeaponId> {
        let hurts = |profile: ProfileId, gun: WeaponId| {
            let attack = Attack::shot(
                &game[profile],
                RuleSet::NONE,
                &game[gun],
                game[profile].ballistic_skill,
            );
            let mut defence = game.defence(marine);
            defence.armour = game.armour_against(marine, &attack, from.spot.at);
            game[gun].kind != WeaponKind::Bomb && attack.can_hurt(&defence)
        };
        let guns = self.profiles.iter().flat_map(|&profile| {
            game[profile]
                .kit
                .guns
                .iter()
                .copied()
                .filter(move |&gun| hurts(profile, gun))
        });
        shortest(guns, |&gun| -game[gun].range)
    }
}
