//! Where the tactician would rather stand. Every unit keeps out of a charge's reach. Light troops
//! stay high in the ruin, and the heavy ones lead the swarm away from it: the script must clear the
//! ground first.

use super::arms;
use crate::horde::ai::swarm;
use crate::horde::army::{Profile, Rule, Weapon};
use crate::horde::formation::{middle, shortest, sort_by_length};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::rules::movement::{self, FAST_MOVE, GLIDE, posts};
use crate::horde::state::{Battle, Model, Phase};
use crate::horde::terrain::paths::climb;
use crate::horde::terrain::sight::{self, Body, COVER_FRACTION, Eye};
use crate::horde::terrain::{FLOOR_HEIGHT, Spot};
use crate::table::{Vector, shapes};

const DIRECTIONS: u8 = 8;
const BEST_ARMOUR: u8 = 2;
/// The share of its move that a brood usually makes, with cover in its way.
const USUAL_PACE: f32 = 0.85;
/// A squad's radius, in base radii for each root of its size.
const LOOSENESS: f32 = 1.2;
/// An enemy counts for less the farther it is, and for nothing from this far.
const HORIZON: f32 = 24.0;

// The weights below were found by simulation. Each is in shares of the squad lost.
/// An enemy that is near but cannot charge yet, against one that is sure to.
const LOOMING: f64 = 0.3;
/// An enemy that is in a fight now, against a free one.
const BUSY: f64 = 0.5;
const COVER: f64 = 0.15;
/// For each floor.
const HEIGHT: f64 = 0.1;
/// For each inch from the ruin: to the bait, and against the rest.
const LURE: f64 = 0.08;
const STRAYING: f64 = 0.01;
/// Standing over or under a friend, which hides both from above.
const STACKED: f64 = 0.03;
/// Among walls and hills: for seeing the nearest broods, and for being screened from their guns.
const FIELD_OF_FIRE: f64 = 0.2;
const DEAD_GROUND: f64 = 0.05;
const MOST_WATCHED: usize = 3;
/// A sixth of a squad is wounded there, and most of those are saved.
const DANGEROUS: f64 = 0.1;
/// Having a target in range: of a tank's main gun, or of a melta gun, and again at half its range.
const IN_RANGE: f64 = 0.15;
/// What a move must gain besides, if it spoils a shot: for any heavy weapon, and for a whole unit of them.
const STEADY: (f64, f64) = (0.2, 0.5);
/// What a move must gain.
const INERTIA: f64 = 0.04;

/// An enemy that could charge, as seen from one squad.
struct Menace {
    /// Its model nearest to the squad.
    spot: Spot,
    /// What it covers before its charge is measured, from centre to centre.
    reach: f32,
    fleet: bool,
    flies: bool,
    /// The share of the squad that its charge would kill.
    harm: f64,
}

impl Menace {
    fn danger(&self, spot: Spot, through_terrain: bool) -> f64 {
        let stairs = if self.flies {
            0.0
        } else {
            climb(self.spot.floor, spot.floor)
        };
        let way = self.spot.at.distance(spot.at) + stairs - self.reach;
        let roll = ChargeRoll {
            needs: way.ceil().max(2.0) as u8,
            through_terrain,
            fleet: self.fleet,
            ..ChargeRoll::default()
        };
        self.harm * (roll.chance() + LOOMING * f64::from((1.0 - way / HORIZON).max(0.0)))
    }
}

/// How far a brood comes in a Movement phase.
pub fn stride(battle: &Battle, enemy: UnitId) -> f32 {
    if battle.flies(enemy) {
        GLIDE
    } else if movement::can_leap(battle, enemy) {
        FAST_MOVE
    } else {
        movement::unit_speed(battle, enemy) * USUAL_PACE
    }
}

/// A whole squad's radius.
pub fn spread(battle: &Battle, unit: UnitId) -> f32 {
    battle[battle[unit].profile].radius() * (battle[unit].models.len() as f32).sqrt() * LOOSENESS
}

/// Whether it is tough enough to lead the swarm away from the rest.
pub fn is_bait(profile: &Profile) -> bool {
    (profile.is_walker() && profile.kit.melee.is_some()) || profile.save == BEST_ARMOUR
}

/// Whether difficult terrain is dangerous to it.
pub fn is_rash(profile: &Profile) -> bool {
    profile.has_hull() || profile.has(Rule::Bike)
}

/// The board as one squad sees it.
struct Outlook<'a> {
    battle: &'a Battle,
    radius: f32,
    /// The whole squad's radius.
    spread: f32,
    menaces: Vec<Menace>,
    friends: Vec<Vector>,
    keep: Vector,
    is_bait: bool,
    has_hull: bool,
    /// Whether difficult terrain is dangerous to it.
    is_rash: bool,
    /// The enemies that it wants within `range`.
    prizes: Vec<&'a Model>,
    range: f32,
    has_meltas: bool,
    height: f32,
    /// The nearest model of each of the nearest free broods, and whether it would shoot.
    watched: Vec<(Eye, Body, bool)>,
}

impl<'a> Outlook<'a> {
    fn new(battle: &'a Battle, unit: UnitId, here: Spot) -> Self {
        let profile = &battle[battle[unit].profile];
        let spread = spread(battle, unit);
        let chargers = battle
            .units(Side::Attacker)
            .filter(|enemy| swarm::is_charger(battle, enemy.id));
        let menaces = chargers.filter_map(|enemy| {
            let model = shortest(battle.members(enemy.id), |model| {
                battle.apart_from(model, here, 0.0)
            })?;
            let share =
                assault::melee_mean(battle, enemy.id, unit, true) / battle.wounds_left(unit);
            Some(Menace {
                spot: model.spot,
                reach: stride(battle, enemy.id) + model.radius + spread,
                fleet: enemy.rules.has(Rule::Fleet),
                flies: battle.flies(enemy.id) || movement::can_leap(battle, enemy.id),
                harm: share.min(1.0) * if enemy.locked { BUSY } else { 1.0 },
            })
        });
        let melta: Option<f32> = arms::melta_range(battle, unit);
        let gun: Option<f32> = profile
            .has_hull()
            .then(|| arms::main_gun(battle, unit))
            .flatten()
            .map(Weapon::reach);
        let prizes = arms::targets(battle)
            .filter(|enemy| gun.is_some() || (melta.is_some() && arms::is_big(battle, enemy.id)))
            .filter_map(|enemy| {
                shortest(battle.members(enemy.id), |model| {
                    model.spot.at.distance(here.at)
                })
            });
        let friends = battle
            .models_of(Side::Defender)
            .filter(|model| model.unit != unit);
        Self {
            battle,
            radius: profile.radius(),
            spread,
            menaces: menaces.collect(),
            friends: friends.map(|model| model.spot.at).collect(),
            keep: posts::keep(battle).0,
            height: profile.height,
            watched: watched(battle, here),
            is_bait: is_bait(profile),
            has_hull: profile.has_hull(),
            is_rash: is_rash(profile),
            prizes: prizes.collect(),
            range: gun.or(melta).unwrap_or(0.0),
            has_meltas: gun.is_none() && melta.is_some(),
        }
    }

    /// What its walls and slopes are worth.
    fn view(&self, spot: Spot) -> f64 {
        let terrain = self.battle.terrain();
        let each = self.watched.iter().map(|&(eye, enemy, shoots)| {
            let sees = sight::sees(terrain, &[], Eye::of(terrain, spot, self.height), enemy);
            let body = Body::new(terrain, spot, self.radius, self.height);
            let is_screened =
                shoots && sight::hidden_fraction(terrain, &[], eye, body) >= COVER_FRACTION;
            FIELD_OF_FIRE * f64::from(sees) + DEAD_GROUND * f64::from(is_screened)
        });
        each.sum::<f64>() / self.watched.len().max(1) as f64
    }

    /// What the range to its nearest prize is worth.
    fn aim(&self, spot: Spot) -> f64 {
        let distances = self
            .prizes
            .iter()
            .map(|prize| self.battle.apart_from(prize, spot, self.radius));
        let nearest: f32 = distances.fold(f32::INFINITY, f32::min);
        IN_RANGE
            * (f64::from(nearest <= self.range)
                + f64::from(self.has_meltas && nearest <= self.range / 2.0))
    }

    fn score(&self, spot: Spot) -> f64 {
        let terrain = self.battle.terrain();
        let is_covered = terrain.is_difficult_at(spot);
        let is_dangerous =
            (self.is_rash && is_covered) || terrain.underfoot(spot).any(|ground| ground.dangerous);
        let danger: f64 = self
            .menaces
            .iter()
            .map(|menace| menace.danger(spot, is_covered))
            .sum();
        let is_stacked = self
            .friends
            .iter()
            .any(|friend| friend.distance(spot.at) < self.spread + self.radius);
        let strayed = f64::from(spot.at.distance(self.keep));
        let ground = if self.is_bait {
            LURE * strayed
        } else if self.has_hull {
            -STRAYING * strayed
        } else {
            COVER * f64::from(is_covered)
                + HEIGHT * f64::from(terrain.elevation(spot) / FLOOR_HEIGHT)
                - STRAYING * strayed
        };
        ground + self.view(spot) + self.aim(spot)
            - danger
            - STACKED * f64::from(is_stacked)
            - DANGEROUS * f64::from(is_dangerous)
    }
}

fn watched(battle: &Battle, here: Spot) -> Vec<(Eye, Body, bool)> {
    if !battle.terrain().is_built_up() {
        return Vec::new();
    }
    let distance = |model: &&Model| model.spot.at.distance(here.at);
    let free = battle
        .units(Side::Attacker)
        .filter(|enemy| !enemy.locked && !battle.is_mine(enemy.id));
    let mut fronts: Vec<&Model> = free
        .filter_map(|enemy| shortest(battle.members(enemy.id), distance))
        .collect();
    sort_by_length(&mut fronts, distance);
    let nearest = fronts.into_iter().take(MOST_WATCHED);
    nearest
        .map(|model| {
            (
                battle.eye(model.id),
                battle.body(model.id),
                !battle[model.profile].kit.guns.is_empty(),
            )
        })
        .collect()
}

/// Rates spots for a unit whose place a mission gives: the dangers count for `caution` of their worth.
pub fn appraiser(battle: &Battle, unit: UnitId, here: Spot, caution: f64) -> impl Fn(Spot) -> f64 {
    let mut outlook: Outlook = Outlook {
        keep: here.at,
        is_bait: false,
        ..Outlook::new(battle, unit, here)
    };
    outlook
        .menaces
        .iter_mut()
        .for_each(|menace| menace.harm *= caution);
    move |spot: Spot| outlook.score(spot) - HEIGHT * f64::from(spot.floor)
}

/// What a unit would lose by moving now: its heavy weapons' shots, or all but one of a hull's guns.
pub fn steadiness(battle: &Battle, unit: UnitId) -> f64 {
    let profile = &battle[battle[unit].profile];
    let share: f64 = if battle.phase() != Phase::Movement {
        0.0
    } else if profile.has_hull() {
        let hull: &Model = &battle[battle[unit].models[0]];
        let is_steady: bool = profile.kit.rules.has_any(&[Rule::Fast, Rule::Lumbering]);
        let guns: usize = battle
            .weapons(hull.id)
            .filter(|&gun| !is_steady && arms::has_shot(battle, hull, &battle[gun]))
            .count();
        guns.saturating_sub(1) as f64 / guns.max(1) as f64
    } else {
        arms::share(battle, unit, |model| {
            arms::heavy_gun(battle, model).is_some_and(|gun| arms::has_shot(battle, model, gun))
        })
    };
    if share > 0.0 {
        STEADY.0 + STEADY.1 * share
    } else {
        0.0
    }
}

/// Places all round `here`, on every floor, where the middle of a unit has room.
pub fn spots_within(
    battle: &Battle,
    unit: UnitId,
    here: Spot,
    allowance: f32,
) -> impl Iterator<Item = Spot> {
    let (terrain, profile) = (battle.terrain(), &battle[battle[unit].profile]);
    let (radius, spread): (f32, f32) = (profile.radius(), spread(battle, unit));
    let on_floor = move |floor| {
        let left = allowance - climb(here.floor, floor);
        let ways = (0..DIRECTIONS)
            .map(|step| shapes::toward(360.0 * f32::from(step) / f32::from(DIRECTIONS)));
        let offsets = ways
            .flat_map(move |way| [way * left, way * left / 2.0])
            .chain([Vector::ZERO]);
        offsets
            .filter(move |_| left >= 0.0)
            .map(move |offset| Spot::new(here.at + offset, floor))
    };
    let top = if is_rash(profile) {
        0
    } else if terrain.is_built_up() {
        terrain.highest_floor()
    } else {
        terrain.top_floor(here.at)
    };
    (0..=top).flat_map(on_floor).filter(move |spot| {
        [Vector::ONE, Vector::NEG_ONE].into_iter().all(|corner| {
            let at: Vector = spot.at + corner * (spread - radius) / 2.0;
            terrain.can_stand(Spot::new(at, spot.floor), radius)
        })
    })
}

/// The spots for the middle of a unit within `allowance` that beat staying put, the best first.
pub fn better_spots(battle: &Battle, unit: UnitId, allowance: f32) -> Vec<Spot> {
    let Some(here) = middle(&battle.bases(unit)).map(|base| base.spot) else {
        return Vec::new();
    };
    let outlook = Outlook::new(battle, unit, here);
    let spots = spots_within(battle, unit, here, allowance);

    let to_beat = outlook.score(here) + INERTIA + steadiness(battle, unit);
    let scored = spots.map(|spot| (spot, outlook.score(spot)));
    let mut better: Vec<(Spot, f64)> = scored.filter(|spot| spot.1 > to_beat).collect();
    better.sort_by(|a, b| a.1.total_cmp(&b.1));
    better.iter().rev().map(|spot| spot.0).collect()
}
