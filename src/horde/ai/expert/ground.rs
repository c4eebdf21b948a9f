//! The merits of the places that a unit could go to.

use smallvec::{SmallVec, smallvec};

use super::judgement::{Merit, Merits, Scales, by_weight};
use super::threats::{self, FOOT, Squad, Threat};
use crate::horde::ai::stand_ins::{arms, footing};

use crate::horde::formation::COHERENCY;
use crate::horde::formation::{middle, shortest, sort_by_length};
use crate::horde::ids::{Side, UnitId};
use crate::horde::rules::movement::{MOVE, posts};
use crate::horde::state::{Battle, Model};
use crate::horde::terrain::sight::{self, Body, Eye};
use crate::horde::terrain::{FLOOR_HEIGHT, Spot};
use crate::table::Vector;

/// A wave comes on and charges within two turns from this far, and a rout leaves the board.
const BORDER: f32 = 16.0;
/// Sight is the costly part, so it is tried only from the best few places of each floor, and only
/// to the nearest few broods.
const SHORTLIST: usize = 4;
const WATCHED: usize = 2;
/// How far from its goal a model may end.
const SLIP: f32 = 0.3;
/// The points of a brood that count as a whole one to draw away.
const BROOD_POINTS: f32 = 500.0;

/// What one brood would do to this unit, and to the best of the others.
struct Hunt {
    own: Option<Threat>,
    other: Option<(usize, (u8, f32), f32)>,
    bulk: f32,
}

pub struct Survey<'a> {
    battle: &'a Battle,
    squad: Squad,
    pub here: Spot,
    friends: Vec<Squad>,
    hunts: Vec<Hunt>,
    /// The nearest model of each brood that may be fired at, the nearest first.
    targets: Vec<&'a Model>,
    keep: Vector,
    range: f32,
    steadiness: f32,
}

impl<'a> Survey<'a> {
    pub fn new(battle: &'a Battle, unit: UnitId) -> Option<Self> {
        let mut friends: Vec<Squad> = Squad::all(battle);
        let squad: Squad = friends.remove(friends.iter().position(|squad| squad.id == unit)?);
        let hunts = battle.units(Side::Attacker).map(|brood| Hunt {
            own: Threat::new(battle, brood, &squad),
            other: threats::prey(battle, brood, &friends).map(|(place, threat)| {
                let friend: &Squad = &friends[place];
                (
                    place,
                    threat.priority(friend),
                    threats::spared(&threat, friend),
                )
            }),
            bulk: arms::points(battle, brood.id) as f32 / BROOD_POINTS,
        });
        let distance = |model: &&Model| model.spot.at.distance_squared(squad.spot.at);
        let mut targets: Vec<&Model> = arms::targets(battle)
            .filter_map(|brood| shortest(battle.members(brood.id), distance))
            .collect();
        sort_by_length(&mut targets, distance);
        Some(Self {
            battle,
            squad,
            here: middle(&battle.bases(unit))?.spot,
            hunts: hunts.collect(),
            friends,
            targets,
            keep: posts::keep(battle).0,
            range: arms::reach(battle, &battle[battle[unit].profile]),
            steadiness: footing::steadiness(battle, unit) as f32,
        })
    }

    /// Staying put, and then the likeliest places within `allowance`.
    pub fn options(&self, scales: &Scales, allowance: f32) -> Vec<(Spot, Merits)> {
        let spots = footing::spots_within(self.battle, self.squad.id, self.here, allowance);
        let mut spots: Vec<Spot> = spots.filter(|&spot| spot != self.here).collect();
        spots.dedup();
        let all: Vec<(Spot, Merits)> = spots
            .into_iter()
            .map(|spot| (spot, self.merits(spot)))
            .collect();
        let mut options: Vec<(Spot, Merits)> = vec![(self.here, self.merits(self.here))];
        for place in by_weight(scales, &all) {
            let floor: u8 = all[place].0.floor;
            let room: usize = if floor == self.here.floor {
                SHORTLIST + 1
            } else {
                SHORTLIST / 2
            };
            if options
                .iter()
                .filter(|option| option.0.floor == floor)
                .count()
                < room
            {
                options.push(all[place].clone());
            }
        }
        options
            .into_iter()
            .map(|(spot, merits)| (spot, self.with_view(spot, merits)))
            .collect()
    }

    /// All but those that need sight lines.
    pub fn merits(&self, spot: Spot) -> Merits {
        let (battle, terrain) = (self.battle, self.battle.terrain());
        let profile = &battle[battle[self.squad.id].profile];
        let is_covered: bool = terrain.is_difficult_at(spot);
        let moves: bool = spot != self.here;
        let squad: Squad = Squad {
            spot: if moves { spot } else { self.squad.spot },
            is_covered,
            ..self.squad
        };
        let gaps = self
            .friends
            .iter()
            .map(|friend| friend.spot.at.distance(spot.at) - friend.spread - squad.spread);
        let apart: f32 = gaps.fold(2.0 * FOOT, f32::min);
        let inset: f32 = (terrain.size() / 2.0 - spot.at.abs()).min_element();
        let is_dangerous: bool = (footing::is_rash(profile) && is_covered)
            || terrain.underfoot(spot).any(|ground| ground.dangerous);
        let is_blocked: bool = moves
            && (terrain
                .obstacle_between(self.here.at, spot.at, profile.radius())
                .is_some()
                || self.targets.iter().any(|enemy| {
                    enemy.spot.floor == spot.floor
                        && battle.apart_from(enemy, spot, squad.spread) < 1.0
                }));
        let nearest: f32 = self
            .targets
            .iter()
            .map(|enemy| enemy.spot.at.distance(spot.at))
            .fold(f32::INFINITY, f32::min);
        let above = self
            .friends
            .iter()
            .filter(|friend| friend.spot.floor > spot.floor);
        let decoy: Option<f32> = above
            .map(|friend| friend.spot.at.distance(spot.at))
            .reduce(f32::min);
        // A lone leader joins any squad that ends its move near him, or that he ends near.
        let is_alone: bool = arms::is_lone_leader(battle, squad.id);
        let joins = |friend: &Squad| {
            let is_settled =
                || arms::is_lone_leader(battle, friend.id) && battle[friend.id].turn.has_moved();
            let radius: f32 = if is_alone {
                profile.radius()
            } else {
                squad.spread
            };
            (is_alone || (moves && is_settled()))
                && !battle.is_vehicle(friend.id)
                && !battle.is_vehicle(squad.id)
                && battle.members(friend.id).any(|model| {
                    model.spot.floor.abs_diff(spot.floor) <= 1
                        && model.spot.at.distance(spot.at) - model.radius - radius
                            <= COHERENCY + SLIP
                })
        };

        self.dangers(&squad, apart)
            .with(Merit::Rejoins, self.friends.iter().any(joins))
            .with(Merit::Abandons, spot.floor == 0 && decoy.is_none())
            .with(Merit::Decoy, decoy.unwrap_or(0.0) / FOOT)
            .with(Merit::Cover, is_covered)
            .with(Merit::Height, terrain.elevation(spot) / FLOOR_HEIGHT)
            .with(Merit::OnTheGround, spot.floor == 0)
            .with(Merit::Strayed, spot.at.distance(self.keep) / FOOT)
            .with(Merit::Apart, apart.max(0.0) / FOOT)
            .with(Merit::NearEdge, (1.0 - inset / BORDER).max(0.0).powi(2))
            .with(Merit::Stacked, apart < 1.0)
            .with(Merit::Dangerous, is_dangerous)
            .with(Merit::Blocked, is_blocked)
            .with(Merit::CloseRange, nearest <= self.range / 2.0)
            .with(Merit::Moves, moves)
            .with(Merit::MovesFar, spot.at.distance(self.here.at) / MOVE)
            .with(Merit::Stairs, spot.floor.abs_diff(self.here.floor))
            .with(Merit::SpoilsAim, self.steadiness * f32::from(moves))
    }

    /// What the script would do to everyone, if this unit stood so.
    fn dangers(&self, squad: &Squad, apart: f32) -> Merits {
        let mut friends_left: SmallVec<[f32; 16]> = smallvec![1.0; self.friends.len()];
        let [mut uncharged, mut unshot, mut unreached, mut later] = [1.0_f32; 4];
        let mut drawn: f32 = 0.0;
        for Hunt { own, other, bulk } in &self.hunts {
            let hunter: Option<&Threat> = own.as_ref().filter(|own| {
                !own.is_locked && other.is_none_or(|other| own.priority(squad) < other.1)
            });
            if let Some(own) = hunter {
                uncharged *= 1.0 - own.charge(squad, 0.0);
                unshot *= 1.0 - own.fire(squad);
                drawn += bulk;
            } else {
                unreached *= own.map_or(1.0, |own| 1.0 - own.charge(squad, 0.0));
                if let &Some((friend, _, spared)) = other {
                    friends_left[friend] *= spared;
                }
            }
            later *= own.map_or(1.0, |own| 1.0 - own.charge(squad, 1.0) / 2.0);
        }
        let wiped: f32 = threats::wiped(uncharged * unshot);
        let friends_wiped = friends_left.iter().map(|&left| threats::wiped(left));
        let lowest: Option<u8> = self.friends.iter().map(|friend| friend.spot.floor).min();
        let is_covered: f32 = squad.is_covered.into();
        Merits::default()
            .with(Merit::Charged, 1.0 - uncharged)
            .with(Merit::Shot, 1.0 - unshot)
            .with(Merit::Wiped, wiped)
            .with(
                Merit::FriendsHurt,
                friends_left.iter().map(|left| 1.0 - left).sum::<f32>(),
            )
            .with(Merit::FriendsWiped, friends_wiped.clone().sum::<f32>())
            .with(Merit::AllWiped, wiped * friends_wiped.product::<f32>())
            .with(Merit::InReach, 1.0 - unreached)
            .with(Merit::Looming, 1.0 - later)
            .with(Merit::Lure, drawn / (1.0 + drawn) * apart.max(0.0) / FOOT)
            .with(
                Merit::Screening,
                lowest.is_some_and(|lowest| squad.spot.floor < lowest),
            )
            .with(
                Merit::Screened,
                lowest.is_some_and(|lowest| squad.spot.floor > lowest),
            )
            .with(Merit::CoverFromGuns, is_covered * (1.0 - unshot))
    }

    fn with_view(&self, spot: Spot, merits: Merits) -> Merits {
        let (battle, terrain) = (self.battle, self.battle.terrain());
        let profile = &battle[battle[self.squad.id].profile];
        let (eye, body) = (
            Eye::of(terrain, spot, profile.height),
            Body::new(terrain, spot, profile.radius(), profile.height),
        );
        let has_target: bool = self.targets.iter().take(WATCHED).any(|enemy| {
            enemy.spot.at.distance(spot.at) <= self.range
                && sight::sees(terrain, &[], eye, battle.body(enemy.id))
        });
        let shot: f32 = merits.of(Merit::Shot);
        let gunners = self
            .hunts
            .iter()
            .filter_map(|hunt| hunt.own)
            .filter(|_| shot > 0.0);
        let worst: Option<Threat> = shortest(gunners, |threat| {
            -threat.fire(&Squad { spot, ..self.squad })
        });
        let is_hidden: bool =
            worst.is_some_and(|threat| !sight::sees(terrain, &[], battle.eye(threat.lead), body));
        merits
            .with(Merit::FieldOfFire, has_target)
            .with(Merit::OutOfSight, shot * f32::from(is_hidden))
    }
}
