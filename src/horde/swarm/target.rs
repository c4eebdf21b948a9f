//! Whom a unit goes for: of the Marines that it can hurt, the closest on the lowest floor.

use smallvec::SmallVec;

use super::role;
use crate::horde::attack::Attack;
use crate::horde::catalogue::{ProfileId, Role, Rule, RuleSet, WeaponId, WeaponKind};
use crate::horde::formation::{Base, Crowd, shortest};
use crate::horde::{Game, Model, ModelId, Phase, Side, Unit, UnitId, most_common};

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
}

/// Whether floor priority keeps a brood from a squad, because it has prey lower down.
pub fn has_prey_below(game: &Game, brood: UnitId, squad: UnitId) -> bool {
    let lowest = game.members(squad).map(|model| model.spot.floor).min();
    lowest.filter(|&floor| floor > 0).is_some_and(|floor| {
        let prey = Hunter::of(game, brood).target(game, &game.crowd());
        prey.is_some_and(|prey| game[prey.model].spot.floor < floor)
    })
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
        let mut profiles: SmallVec<[ProfileId; 32]> = profiles.collect();
        profiles.dedup();
        Self {
            bases,
            profiles: profiles.into_iter().collect(),
            profile,
            role: role(game, profile),
            borrowed: RuleSet::NONE,
        }
    }

    pub fn has(&self, game: &Game, rule: Rule) -> bool {
        self.profiles.iter().all(|&profile| game[profile].has(rule))
    }

    /// The closest model of each squad that has priority, closest first.
    pub fn prey(&self, game: &Game, crowd: &Crowd) -> SmallVec<[Prey; 6]> {
        let squads = game.units(Side::Marines);
        let mut prey: SmallVec<[Prey; 6]> = squads
            .filter_map(|squad| self.in_squad(game, crowd, squad))
            .collect();
        let floor = |prey: &Prey| game[prey.model].spot.floor;
        let lowest = prey.iter().map(floor).min();
        prey.retain(|prey| Some(floor(prey)) == lowest);
        prey.sort_unstable_by_key(|prey| (prey.distance.to_bits(), prey.model));
        prey
    }

    pub fn target(&self, game: &Game, crowd: &Crowd) -> Option<Prey> {
        self.prey(game, crowd).first().copied()
    }

    /// The closest Marine that it could hurt if he were not in a fight that it cannot join.
    pub fn prey_in_waiting(&self, game: &Game) -> Option<Prey> {
        let each = game
            .units(Side::Marines)
            .filter_map(|squad| self.closest(game, squad, |_| true));
        shortest(each, |prey| prey.distance)
    }

    fn in_squad(&self, game: &Game, crowd: &Crowd, squad: &Unit) -> Option<Prey> {
        // A fight begun in this very phase does not send later chargers upstairs.
        let is_fighting =
            squad.locked && (game.phase() != Phase::Assault || squad.turn.locked_earlier);
        let prey = self.closest(game, squad, |_| true)?;
        let has_room = |marine: &Model| crowd.has_room_at(&prey.lead, &game.base(marine));
        match (is_fighting, prey.by_blows) {
            (false, _) => Some(prey),
            (true, false) => None,
            (true, true) if has_room(&game[prey.model]) => Some(prey),
            (true, true) => self.closest(game, squad, has_room),
        }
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
