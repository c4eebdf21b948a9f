//! What one attacking unit and one squad would do to each other, by the means of the dice.

use smallvec::SmallVec;

use crate::horde::ai::swarm::target::Hunter;
use crate::horde::army::{
    Area, Attack, Defence, NEVER, Profile, ProfileId, Rule, RuleSet, Stance, Weapon, WeaponKind,
};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::rules::{conditions, damage, movement, odds};
use crate::horde::state::{Battle, Model};
use crate::horde::terrain::Spot;

/// The models that a blast or a template usually covers.
const USUALLY_COVERED: f64 = 2.0;
/// Guns are compared by what they do to this.
const YARDSTICK: Defence = Defence {
    toughness: 4,
    own_toughness: 4,
    armour: None,
    save: 5,
    invulnerable: NEVER,
    cover: NEVER,
    rules: RuleSet::NONE,
};
/// The models that find room to strike at a squad: so many, and so many for each of its own.
const FRONTAGE: (f64, f64) = (8.0, 3.0);
/// A charge that will do, the usual run, and what Fleet adds to either.
const FAIR_CHARGE: f32 = 6.0;
const MEAN_RUN: f32 = 3.5;
const FLEET_GAIN: f32 = 1.0;

/// The rounds of a fight that are counted.
pub const ROUNDS: f64 = 2.0;
/// The volleys that are counted.
const VOLLEYS: f64 = 2.0;
/// How much of the defenders' blows are taken to land first.
const STRUCK_FIRST: f64 = 0.7;
/// A squad is worth its points, so many for each wound that its guns do, and so many for being there to kill.
const PER_POINT: f64 = 0.5;
const PER_SHOT: f64 = 30.0;
const PER_SQUAD: f64 = 50.0;
/// Few can hurt a vehicle, so those who can should, or it is left to the last.
const PER_VEHICLE: f64 = 60.0;
/// How fast more wounds on one squad lose their worth.
const OVERKILL: f64 = 1.3;

/// An attacking unit's models, on the board or about to come.
pub struct Troop {
    kinds: SmallVec<[(ProfileId, f64); 2]>,
    profile: ProfileId,
    borrowed: RuleSet,
    pub wounds: f64,
    pub points: f64,
    is_fearless: bool,
    pub is_fleet: bool,
    /// Its move, and whether that goes over everything.
    pub speed: f32,
    pub is_airborne: bool,
}

fn kinds(profiles: impl Iterator<Item = ProfileId>) -> SmallVec<[(ProfileId, f64); 2]> {
    let mut kinds: SmallVec<[(ProfileId, f64); 2]> = SmallVec::new();
    for profile in profiles {
        match kinds.iter_mut().find(|kind| kind.0 == profile) {
            Some(kind) => kind.1 += 1.0,
            None => kinds.push((profile, 1.0)),
        }
    }
    kinds
}

impl Troop {
    pub fn of(battle: &Battle, hunter: &Hunter) -> Self {
        let unit: UnitId = hunter.bases[0].unit;
        Self {
            wounds: battle.wounds_left(unit),
            is_fearless: conditions::is_fearless(battle, unit),
            ..Self::new(
                battle,
                hunter,
                battle.members(unit).map(|model| model.profile),
            )
        }
    }

    pub fn new(battle: &Battle, hunter: &Hunter, models: impl Iterator<Item = ProfileId>) -> Self {
        let kinds: SmallVec<[(ProfileId, f64); 2]> = kinds(models);
        let total = |each: fn(&Profile) -> f64| {
            kinds
                .iter()
                .map(|&(id, count)| count * each(&battle[id]))
                .sum::<f64>()
        };
        let is_airborne: bool = kinds
            .iter()
            .all(|&(id, _)| battle[id].flies() || battle[id].leaps());
        Self {
            profile: hunter.profile,
            borrowed: hunter.borrowed,
            wounds: total(|profile| profile.wounds.into()),
            points: total(|profile| profile.points.max(1).into()),
            is_fearless: hunter.has(battle, Rule::Fearless),
            is_fleet: hunter.has(battle, Rule::Fleet),
            speed: match is_airborne {
                true => movement::FAST_MOVE,
                false => movement::speed(&battle[hunter.profile]),
            },
            is_airborne,
            kinds,
        }
    }

    pub fn run(&self) -> f32 {
        MEAN_RUN + FLEET_GAIN * f32::from(self.is_fleet)
    }

    /// The turns after this one that it needs to cover so many inches beyond its move.
    pub fn turns_for(&self, inches: f32) -> f64 {
        f64::from((inches - self.speed).max(0.0) / (self.speed + self.run()))
    }

    /// The same, to charge a squad that is this far off.
    pub fn turns_to_charge(&self, way: f32) -> f64 {
        self.turns_for(way - FAIR_CHARGE - FLEET_GAIN * f32::from(self.is_fleet))
    }

    /// Its chance to move and then charge so far in one turn.
    pub fn chance_to_reach(&self, battle: &Battle, way: f32, goal: Spot) -> f64 {
        let roll: ChargeRoll = ChargeRoll {
            needs: (way - self.speed).ceil().max(2.0) as u8,
            through_terrain: battle.terrain().is_difficult_at(goal),
            fleet: self.is_fleet,
            ..ChargeRoll::default()
        };
        roll.chance()
    }

    /// The wounds that a squad's guns should take from it at this distance, in the open.
    pub fn under_fire(&self, battle: &Battle, squad: UnitId, distance: f32) -> f64 {
        firepower(battle, squad, &Defence::of(&battle[self.profile]), distance)
    }
}

/// The wounds that one model's best guns should do.
fn volley(battle: &Battle, firer: &Profile, distance: f32, defence: &Defence) -> f64 {
    let harm = |gun: &Weapon| {
        let is_rapid: bool = gun.kind == WeaponKind::RapidFire && distance <= gun.range / 2.0;
        let covered: f64 = if gun.area == Area::Single || defence.armour.is_some() {
            1.0
        } else {
            USUALLY_COVERED
        };
        let attack: Attack = Attack::shot(firer, firer.kit.rules, gun, firer.ballistic_skill);
        f64::from(gun.usual_shots() + u8::from(is_rapid)) * covered * attack.chance(defence)
    };
    let guns = firer
        .kit
        .guns
        .iter()
        .map(|&gun| &battle[gun])
        .filter(|gun| {
            distance <= gun.reach() && !matches!(gun.kind, WeaponKind::Bomb | WeaponKind::Grenade)
        });
    let mut each: SmallVec<[f64; 4]> = guns.map(harm).collect();
    each.sort_by(|a, b| b.total_cmp(a));
    each.iter().take(firer.weapons_per_turn()).sum()
}

fn firepower(battle: &Battle, squad: UnitId, defence: &Defence, distance: f32) -> f64 {
    let kinds = kinds(battle.members(squad).map(|model| model.profile));
    kinds
        .iter()
        .map(|&(id, count)| count * volley(battle, &battle[id], distance, defence))
        .sum()
}

/// A defending squad as a prize.
pub struct Prize {
    pub squad: UnitId,
    /// What wiping it out is worth, in points.
    pub worth: f64,
    /// The wounds that its guns should do at close range.
    pub guns: f64,
    pub wounds: f64,
    /// One of its rank and file.
    victim: ModelId,
}

impl Prize {
    pub fn all(battle: &Battle) -> Vec<Self> {
        battle
            .roster(Side::Defender)
            .iter()
            .map(|&squad| Self::of(battle, squad))
            .collect()
    }

    pub fn of(battle: &Battle, squad: UnitId) -> Self {
        let units = || [squad].into_iter().chain(battle.passengers(squad));
        let models = units().flat_map(|unit| battle.members(unit));
        let points: f64 = models
            .map(|model| f64::from(battle[model.profile].points))
            .sum();
        let guns: f64 = units()
            .map(|unit| firepower(battle, unit, &YARDSTICK, 12.0))
            .sum();
        let usual: Option<&Model> = battle
            .members(squad)
            .find(|model| model.profile == battle[squad].profile);
        Self {
            squad,
            worth: PER_POINT * points
                + PER_SHOT * guns
                + PER_SQUAD
                + PER_VEHICLE * f64::from(battle.is_vehicle(squad)),
            guns,
            wounds: battle.wounds_left(squad),
            victim: usual.map_or(battle[squad].models[0], |model| model.id),
        }
    }

    /// What a further share of it is worth, once `taken` is spoken for. Dice may fail, so a squad
    /// is never quite accounted for.
    pub fn gain(&self, taken: f64, share: f64) -> f64 {
        self.worth * (1.0 - libm::exp(-OVERKILL * share)) / ((1.0 + taken) * (1.0 + taken))
    }
}

#[derive(Clone, Copy)]
pub struct Matchup {
    /// The wounds that a charge should do in its first round, and take.
    pub blows: f64,
    pub losses: f64,
    /// The share of the squad that it should kill in a fight, and with its guns.
    pub by_blows: f64,
    pub by_guns: f64,
    /// Its chance, roughly, of holding the squad through the defenders' Shooting phase.
    pub holds: f64,
}

impl Matchup {
    pub fn of(battle: &Battle, troop: &Troop, prize: &Prize) -> Self {
        let (defence, skill): (Defence, u8) = assault::guard(battle, prize.victim);
        let strikes = |&(id, count): &(ProfileId, f64)| {
            let stance: Stance = Stance {
                weapon_skill: battle[id].weapon_skill,
                borrowed: troop.borrowed,
                charged: true,
                smashes: defence.armour.is_some() && battle[id].has(Rule::Smash),
                ..Stance::default()
            };
            let (attacks, attack): (u8, Attack) =
                stance.blows(battle.catalogue(), &battle[id], skill);
            let room: f64 = FRONTAGE.0 + FRONTAGE.1 * battle[prize.squad].models.len() as f64;
            count.min(room) * f64::from(attacks) * attack.chance(&defence)
        };
        let has_hull: bool = battle.has_hull(prize.squad);
        let defenders = kinds(
            battle
                .members(prize.squad)
                .filter(|_| !has_hull)
                .map(|model| model.profile),
        );
        let losses: f64 = defenders
            .iter()
            .map(|&(id, count)| count * odds::melee(battle.catalogue(), id, troop.profile).mean)
            .sum();
        let lost: f64 = (losses / troop.wounds).min(1.0);
        let blows: f64 = troop.kinds.iter().map(strikes).sum::<f64>() * (1.0 - STRUCK_FIRST * lost);
        let nerve: f64 = match troop.is_fearless {
            true => 1.0,
            false => 1.0 / (1.0 + (losses - blows + 0.5).max(0.0)),
        };
        let holds: f64 = (1.0 - lost) * nerve * f64::from(!has_hull);
        let target: Defence = damage::defence(battle, prize.victim);
        let shots = troop
            .kinds
            .iter()
            .map(|&(id, count)| count * volley(battle, &battle[id], 0.0, &target));
        Self {
            blows,
            losses,
            by_blows: blows * (1.0 + holds * (ROUNDS - 1.0)) / prize.wounds,
            by_guns: shots.sum::<f64>() * VOLLEYS / prize.wounds,
            holds,
        }
    }
}
