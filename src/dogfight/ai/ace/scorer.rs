//! Every candidate measured against every other, and the score of a whole round from those tables.

use super::candidates::{Candidate, JAM, Track};
use super::cohesion::{Cohesion, has_aura};
use super::style;
use crate::dogfight::ai::targeting::{KILL_SHARE, damage_weight, damage_worth, points, zeal};
use crate::dogfight::cards::dice::{Modifier, Price};

use crate::dogfight::cards::{Ability, Zone};
use crate::dogfight::geometry::{Base, MAX_RANGE};
use crate::dogfight::odds::Volley;
use crate::dogfight::rules::View;
use crate::dogfight::state::{Arms, Battle, MOST_SHIPS, Prompt, Rival, Ship, Shot, Whereabouts};

/// Most battles have no more ships, and are scored in smaller tables.
const FEW_TRACKS: usize = 16;
/// The chance that a token is still there after a roll in which it could be spent.
const TOKEN_KEPT: f32 = 0.8;

/// Next round counts for this much of this one.
const FORESIGHT: f32 = 1.1;
/// After this many rounds the ace minds its own losses less and less, so that games end.
const PATIENCE: f32 = 10.0;
/// Past this, a losing ace would run rather than fight.
const MOST_CAUTION: f32 = 1.6;
/// In points: a bump ends somewhere that was not measured.
const BUMP: f32 = 0.5;
/// The mean damage of ordnance is discounted by this much, since it could be fired later.
const ORDNANCE: f32 = 0.9;
/// A second attack has fewer tokens to spend, so the two do this many times the first one's damage.
const TWO_ATTACKS: f32 = 1.8;
/// The share of a ship's loss that is counted as it is worn down, rather than as it is destroyed.
const WEAR: f32 = 0.7;
/// Entries for each point of damage in a table of losses.
const LOSS_STEPS: f32 = 4.0;
const LOSS_ENTRIES: usize = 64;

/// How one ship's candidate stands to another ship's.
#[derive(Clone, Copy, Default)]
struct Pairing {
    /// Mean damage to the other ship, by whether the attacker, then the defender, has its tokens.
    damage: [[f32; 2]; 2],
    /// The share that a friend's aura adds to that.
    aura: f32,
    /// How many times its worth that damage counts for.
    zeal: f32,
    /// The other ship stands where this one would land or end.
    is_blocked: bool,
    /// What next round, and a rival's taste for the place, are worth to our side. Only
    /// our ships' pairings with enemies hold it.
    next_round: f32,
}

/// What a mean amount of damage costs a ship.
struct Losses {
    /// In points.
    worth: [f32; LOSS_ENTRIES],
    destroyed: [f32; LOSS_ENTRIES],
}

impl Losses {
    fn of(ship: &Ship) -> Self {
        let (health, whole) = (f32::from(ship.health()), worth_left(ship));
        let damage = |entry: usize| entry as f32 / LOSS_STEPS;
        // A logistic curve stands in for the spread of the dice about their mean.
        let destroyed: [f32; LOSS_ENTRIES] = std::array::from_fn(|entry| {
            let spread = (0.8 * damage(entry) + 0.01).sqrt();
            let chance = 1.0 / (1.0 + libm::expf(1.7 * (health - 0.6 - damage(entry)) / spread));
            chance.min(damage(entry) / health.max(1.0))
        });
        let worth = std::array::from_fn(|entry| {
            let worn = (damage(entry) / health.max(1.0)).min(1.0);
            whole * (WEAR * worn + (1.0 - WEAR) * destroyed[entry])
        });
        Self { worth, destroyed }
    }
}

/// The points that a ship is still worth.
fn worth_left(ship: &Ship) -> f32 {
    let health = f32::from(ship.health()) / f32::from(ship.full_health());
    let share = (1.0 - KILL_SHARE) * health + KILL_SHARE * f32::from(health > 0.0);
    points(ship) * share
}

fn look_up(table: &[f32; LOSS_ENTRIES], damage: f32) -> f32 {
    let place = damage * LOSS_STEPS;
    let entry = (place as usize).min(LOSS_ENTRIES - 2);
    table[entry] + (table[entry + 1] - table[entry]) * (place - entry as f32).min(1.0)
}

/// What happens in one imagined round.
pub trait Watcher {
    fn shot(&mut self, _attacker: usize, _defender: usize, _damage: f32) {}
    fn block(&mut self, _blocker: usize, _bumped: usize) {}
}

impl Watcher for () {}

pub struct Scorer {
    pub tracks: Vec<Track>,
    pub cohesion: Cohesion,
    pub rival: Option<Rival>,
    /// The number, among all candidates, of each track's first.
    starts: Vec<usize>,
    total: usize,
    /// A row for each candidate.
    pairings: Vec<Pairing>,
    losses: Vec<Losses>,
    /// The tracks in firing order, each with its skill.
    firing: Vec<(usize, u8)>,
    /// Each track's enemies.
    enemies: Vec<Vec<usize>>,
    /// What a point lost counts for against a point won. A fight is decided by the share of each
    /// side that is left, so the weaker side's points are the dearer.
    caution: f32,
}

impl Scorer {
    pub fn new(view: &View<'_>, rival: Option<Rival>, prompt: Option<&Prompt<'_>>) -> Self {
        let tracks: Vec<Track> = Track::all(view, rival, prompt);
        let mut total = 0;
        let starts = tracks.iter().map(|track| {
            total += track.candidates.len();
            total - track.candidates.len()
        });
        let starts = starts.collect();
        let mut firing: Vec<_> = tracks
            .iter()
            .map(|track| track.ship().skill())
            .enumerate()
            .collect();
        firing.sort_by_key(|(index, _)| view.battle.firing_rank(tracks[*index].ship()));
        let opposed = |track: &Track| {
            (0..tracks.len())
                .filter(|&other| tracks[other].is_ours != track.is_ours)
                .collect()
        };
        let left = |is_ours| {
            let side = tracks.iter().filter(|track| track.is_ours == is_ours);
            side.map(|track| worth_left(track.ship()))
                .sum::<f32>()
                .max(1.0)
        };
        let patience = (PATIENCE / view.battle.round.max(1) as f32).min(1.0);
        let mut scorer = Self {
            caution: patience * (left(false) / left(true)).clamp(1.0 / MOST_CAUTION, MOST_CAUTION),
            rival,
            starts,
            total,
            pairings: vec![Pairing::default(); total * total],
            losses: tracks
                .iter()
                .map(|track| Losses::of(track.ship()))
                .collect(),
            firing,
            cohesion: Cohesion::new(&tracks),
            enemies: tracks.iter().map(opposed).collect(),
            tracks,
        };
        for from in 0..scorer.tracks.len() {
            let [alone, aided] = scorer.staged(view.battle, from);
            let tables = (alone.as_ref().unwrap_or(view.battle), aided.as_ref());
            for to in (0..scorer.tracks.len()).filter(|&to| to != from) {
                scorer.measure(view, tables, from, to);
            }
        }
        scorer
    }

    pub fn candidates(&self) -> usize {
        self.total
    }

    /// The table with a track out of its friends' auras, and with it inside them. Which it will be
    /// depends on the picks, and not on where they stand now.
    fn staged(&self, battle: &Battle, track: usize) -> [Option<Battle>; 2] {
        let ship = self.tracks[track].ship();
        let aids = |other: &&Track| {
            other.ship().side == ship.side && other.ship().id != ship.id && has_aura(other)
        };
        let holders = self.tracks.iter().filter(aids);
        [Whereabouts::Away, Whereabouts::Flying].map(|whereabouts| {
            holders.clone().next()?;
            let mut staged = battle.clone();
            for holder in holders.clone() {
                let holder = &mut staged[holder.ship().id];
                (holder.whereabouts, holder.pose) = (whereabouts, ship.pose);
            }
            Some(staged)
        })
    }

    fn measure(
        &mut self,
        view: &View<'_>,
        (battle, aided): (&Battle, Option<&Battle>),
        from: usize,
        to: usize,
    ) {
        let (ours, theirs) = (&self.tracks[from], &self.tracks[to]);
        let are_enemies = ours.is_ours != theirs.is_ours;
        // A ship fires at one enemy a round, however many it could.
        let share = |track: usize| 1.0 / (self.enemies[track].len() as f32).sqrt();
        let out = FORESIGHT * share(from) * shot_worth(ours.ship(), theirs.ship());
        let back = FORESIGHT * share(to) * shot_worth(theirs.ship(), ours.ship()) * self.caution;
        let zeal: f32 = if ours.is_ours {
            zeal(ours.ship(), theirs.ship())
        } else {
            1.0
        };
        let mut cache = DamageCache {
            battle,
            aided,
            against_chart: view.against_chart && !theirs.is_ours,
            minds_arcs: [ours, theirs].iter().any(|track| {
                let is_conditional = |(_, ability): &(_, &Ability)| matches!(ability, Ability::Dice(sentence) if !sentence.when.is_empty());
                track.ship().abilities().iter().any(is_conditional) || track.variants.iter().any(|ship| ship.fore > 0 || ship.aft > 0)
            }),
            attacker: ours,
            defender: theirs,
            known: Vec::new(),
        };
        for (row, own) in ours.candidates.iter().enumerate() {
            for (column, other) in theirs.candidates.iter().enumerate() {
                let pairing = &mut self.pairings
                    [(self.starts[from] + row) * self.total + self.starts[to] + column];
                let overlaps = own.base.overlaps(&other.base);
                pairing.is_blocked = overlaps || own.landing.overlaps(&other.base);
                if are_enemies && !overlaps {
                    (pairing.damage, pairing.aura) = cache.damage(own, other);
                    pairing.zeal = zeal;
                }
                if are_enemies && ours.is_ours {
                    let enemies: usize = self.enemies[from].len();
                    let taste = |rival| style::of_place(rival, &own.base, &other.base, enemies);
                    pairing.next_round =
                        own.next.against(&other.next, out, back) + self.rival.map_or(0.0, taste);
                }
            }
        }
    }

    /// What the round is worth to our side, in points, if each track takes its pick.
    pub fn score(&self, picks: &[usize], watcher: &mut impl Watcher) -> f32 {
        match self.tracks.len() <= FEW_TRACKS {
            true => self.score_within::<FEW_TRACKS>(picks, watcher),
            false => self.score_within::<MOST_SHIPS>(picks, watcher),
        }
    }

    fn score_within<const MOST_TRACKS: usize>(
        &self,
        picks: &[usize],
        watcher: &mut impl Watcher,
    ) -> f32 {
        let count = self.tracks.len();
        let mut places = [0; MOST_TRACKS];
        for (place, (start, pick)) in places.iter_mut().zip(self.starts.iter().zip(picks)) {
            *place = start + pick;
        }
        let pairing =
            |from: usize, to: usize| &self.pairings[places[from] * self.total + places[to]];
        let sign = |track: usize| {
            if self.tracks[track].is_ours {
                1.0
            } else {
                -1.0
            }
        };
        let (mut score, mut tokens) = (self.cohesion.score(picks), [0.0; MOST_TRACKS]);
        let mut aided_by = [None; MOST_TRACKS];
        self.cohesion
            .aided(picks, |track, holder| aided_by[track] = Some(holder as u8));
        for (index, track) in self.tracks.iter().enumerate() {
            let candidate = &track.candidates[picks[index]];
            let blocker = (0..index)
                .find(|&earlier| candidate.is_ahead && pairing(index, earlier).is_blocked);
            tokens[index] = f32::from(candidate.has_tokens && blocker.is_none());
            score += sign(index)
                * (candidate.merit - (BUMP + candidate.bump_risk) * f32::from(blocker.is_some()));
            if let Some(blocker) = blocker {
                let jams = self.tracks[blocker].is_ours == track.is_ours;
                score -= sign(index) * JAM * f32::from(jams);
                if !jams && !track.is_ours {
                    score += self.rival.map_or(0.0, style::of_block);
                }
                watcher.block(blocker, index);
            }
            if track.is_ours {
                score += self.enemies[index]
                    .iter()
                    .map(|&enemy| pairing(index, enemy).next_round)
                    .sum::<f32>();
            }
        }
        // Ships of equal skill fire as if at once, so a ship's fire is judged by the damage that it
        // had when its skill came up.
        let (mut hurt, mut hurt_before, mut skill_now) =
            ([0.0; MOST_TRACKS], [0.0; MOST_TRACKS], None);
        for &(index, skill) in &self.firing {
            if skill_now.replace(skill) != Some(skill) {
                hurt_before[..count].copy_from_slice(&hurt[..count]);
            }
            let (mut target, mut dealt, mut gain) = (None, 0.0, 0.0);
            // An aura ends with the ship that holds it.
            let aid = aided_by[index].map(usize::from).map_or(0.0, |holder| {
                1.0 - look_up(&self.losses[holder].destroyed, hurt_before[holder])
            });
            for &enemy in &self.enemies[index] {
                let [bare, helped] = pairing(index, enemy).damage;
                if helped[0] == 0.0 {
                    continue;
                }
                let against =
                    |damage: [f32; 2]| damage[0] + (damage[1] - damage[0]) * tokens[enemy];
                let damage = against(bare) + (against(helped) - against(bare)) * tokens[index];
                let damage = damage
                    * (1.0 + aid * pairing(index, enemy).aura)
                    * (1.0 - look_up(&self.losses[index].destroyed, hurt_before[index]));
                let worth = &self.losses[enemy].worth;
                let more = pairing(index, enemy).zeal
                    * (look_up(worth, hurt[enemy] + damage) - look_up(worth, hurt[enemy]));
                if more > gain {
                    (target, dealt, gain) = (Some(enemy), damage, more);
                }
            }
            if let Some(enemy) = target {
                let track = &self.tracks[index];
                hurt[enemy] += dealt;
                tokens[enemy] *= TOKEN_KEPT;
                if track.variants[track.candidates[picks[index]].variant].evade == 0 {
                    tokens[index] *= TOKEN_KEPT;
                }
                score += if track.is_ours {
                    gain
                } else {
                    -self.caution * gain
                };
                watcher.shot(index, enemy, dealt);
            }
        }
        score
    }
}

/// The points that a focused primary attack at range 2 is worth.
fn shot_worth(attacker: &Ship, defender: &Ship) -> f32 {
    let volley = Volley {
        attack_dice: attacker.primary(),
        defence_dice: defender.agility(),
        attacking: [Modifier::ATTACK_FOCUS].into_iter().collect(),
        ..Volley::default()
    };
    0.8 * volley.mean() * damage_worth(defender)
}

/// Everything about a shot that its odds depend on: the two variants, the weapon, the range, the
/// dice, and whether each ship has the other in an arc.
type ShotKey = (usize, usize, Arms, u8, u8, u8, [bool; 2]);

/// A pairing's `damage` and `aura`.
type Damage = ([[f32; 2]; 2], f32);

/// Works out the damage between two tracks' candidates.
struct DamageCache<'a> {
    battle: &'a Battle,
    /// The same with the attacker inside its friends' auras, if they have any.
    aided: Option<&'a Battle>,
    against_chart: bool,
    /// Either ship has a way to change dice that may depend on arcs.
    minds_arcs: bool,
    attacker: &'a Track,
    defender: &'a Track,
    known: Vec<(ShotKey, Damage)>,
}

impl DamageCache<'_> {
    /// The mean damage of the attacker's best weapon.
    fn damage(&mut self, own: &Candidate, other: &Candidate) -> Damage {
        let (attacker, defender) = (
            &self.attacker.variants[own.variant],
            &self.defender.variants[other.variant],
        );
        let mut most = Damage::default();
        if !own.can_fire || !own.base.may_be_within(&other.base, MAX_RANGE) {
            return most;
        }
        let (from, to) = ((attacker, &own.base), (defender, &other.base));
        for arms in self.battle.arms_against(from, to) {
            let shot = self
                .battle
                .aim(attacker, &own.base, defender, &other.base, arms);
            // Bases that meet have bumped, and cannot attack each other.
            let Some(shot) = shot.filter(|_| {
                !own.base.may_be_within(&other.base, 0.0) || own.base.depth_in(&other.base) < -0.1
            }) else {
                continue;
            };
            let now = self.battle.supposing(Some(&shot), from, to);
            let sees = |(ship, other): (&Ship, &Ship)| {
                self.minds_arcs && now.distance_in(ship.id, Zone::Arc, other.id).is_some()
            };
            let key = (
                own.variant,
                other.variant,
                arms,
                shot.range,
                shot.attack_dice,
                shot.defence_dice,
                [(attacker, defender), (defender, attacker)].map(sees),
            );
            let damage = self
                .known
                .iter()
                .find(|(known, _)| *known == key)
                .map(|(_, damage)| *damage);
            let damage = damage.unwrap_or_else(|| {
                let volley = |battle: &Battle, base: &Base| {
                    battle.volley((attacker, base), to, &shot, self.against_chart)
                };
                // The friends who aid it have been put where it stands now.
                let here = |battle| volley(battle, &attacker.base()).mean();
                let gain = |aided| here(aided) / here(self.battle).max(f32::EPSILON) - 1.0;
                let damage = (
                    means(&volley(self.battle, &own.base), &shot),
                    self.aided.map_or(0.0, gain).max(0.0),
                );
                self.known.push((key, damage));
                damage
            });
            if damage.0[1][1] > most.0[1][1] {
                most = damage;
            }
        }
        most
    }
}

fn means(volley: &Volley, shot: &Shot) -> [[f32; 2]; 2] {
    let ordnance = shot.arms.card().filter(|card| card.is_ordnance());
    let attacks = if shot.arms.attacks_twice() {
        TWO_ATTACKS
    } else {
        1.0
    };
    let weight = attacks * damage_weight(shot) * ordnance.map_or(1.0, |_| ORDNANCE);
    [false, true].map(|attacker_has| {
        [false, true].map(|defender_has| {
            let mut volley = volley.clone();
            volley
                .attacking
                .retain(|modifier| attacker_has || modifier.cost.price() != Price::Focus);
            volley
                .defending
                .retain(|modifier| defender_has || !modifier.cost.price().is_token());
            weight * volley.mean()
        })
    })
}
