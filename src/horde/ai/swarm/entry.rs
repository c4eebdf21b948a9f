//! Bringing a unit on over an edge, at the place that gives it the most cover.

use super::hiding::Watchers;
use super::target::Hunter;
use super::why::{self, Reasons, order};
use super::{ambush, flyer};
use crate::horde::army::{ProfileId, Role, Rule};
use crate::horde::formation::{BERTH, Base, Crowd, Stride, sort_by_length};
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::rules::arrivals::{self};
use crate::horde::rules::movement::{self, GLIDE, MOVE};
use crate::horde::rules::shooting;
use crate::horde::state::{Battle, Command, Entry, Model, OrderRule, Reserve};
use crate::horde::terrain::{Edge, Spot};
use crate::table::Vector;

/// The distance between the places judged along an edge.
const ANCHOR_STEP: f32 = 0.5;
/// How far from a place with no room the next one tried is.
const RETRY_DISTANCE: f32 = 10.0;
/// The average run: plain, with Fleet, and with Bounding Leap too.
const MEAN_RUNS: [f32; 3] = [3.5, 4.25, 5.5];
const LONGEST_RUN: f32 = 6.0;
/// A place's cover is judged to this many steps, so that near ties go to the place nearest the target.
const COVER_STEPS: f32 = 20.0;

/// Bases for the models of the next unit to come, all at one spot.
pub fn newcomers(battle: &Battle, profiles: &[ProfileId], spot: Spot) -> Vec<Base> {
    let bases = battle.newcomers(Side::Attacker, profiles);
    bases.iter().map(|base| base.moved_to(spot)).collect()
}

/// What the cunning swarm wants of an arrival, in place of the script's target and its cover.
#[derive(Clone, Copy)]
pub struct Wish {
    pub mark: UnitId,
    pub hides: bool,
}

/// The next command for a unit that is due: to appear, to come on by its edge, or to wait.
pub fn arrive(
    battle: &Battle,
    reserve: Reserve,
    wish: Option<Wish>,
    reasons: &mut Reasons,
) -> Command {
    let Some(muster) = reserve.muster(battle.level()) else {
        return Command::HoldBack;
    };
    let (edge, roll) = (arrivals::entry_edge(battle, reserve), battle.reserves.roll);
    if roll.is_none()
        && let Some(ambush) = ambush::spring(battle, &muster, wish.map(|wish| wish.mark), reasons)
    {
        return ambush;
    }
    match edge {
        Some(edge) if roll.is_none() && is_known_full(battle, &muster.models, edge) => {
            Command::EdgeFull
        }
        Some(edge) => enter(
            battle,
            &muster.models,
            edge,
            edge != reserve.edge,
            wish,
            reasons,
        )
        .unwrap_or(Command::EdgeFull),
        None => send_ahead(battle, &muster.models, reserve.edge, wish, reasons)
            .unwrap_or(Command::HoldBack),
    }
}

/// A mob does not search an edge that has just had no room for a smaller unit. Mobs come in so many
/// sizes that the searches would be most of a late turn's work.
fn is_known_full(battle: &Battle, models: &[ProfileId], edge: Edge) -> bool {
    let area = |models: &[ProfileId]| {
        models
            .iter()
            .map(|&id| battle[id].radius().powi(2))
            .sum::<f32>()
    };
    let is_smaller = |other: &[ProfileId]| {
        other
            .first()
            .is_some_and(|&id| battle[id].radius() <= battle[models[0]].radius())
            && area(other) <= area(models)
    };
    let mut turned_away = battle.reserves.turned_away.iter();
    battle[models[0]].has(Rule::MobRule)
        && turned_away.any(|other| other.edge == edge && is_smaller(other.models(battle.level())))
}

/// Waiting helps only if other broods are in the way. If none is, part of the unit comes on as a
/// brood of its own.
fn send_ahead(
    battle: &Battle,
    models: &[ProfileId],
    edge: Edge,
    wish: Option<Wish>,
    reasons: &mut Reasons,
) -> Option<Command> {
    let board = battle.terrain().size();
    let is_in_the_way =
        |model: &Model| edge.inset_of(board, model.spot.at) - model.radius < MOVE + BERTH;
    if battle.models_of(Side::Attacker).any(is_in_the_way) {
        return None;
    }
    let halves = std::iter::successors(Some(models.len()), |&count| {
        (count > 1).then(|| count.div_ceil(2))
    });
    let mut counts = halves
        .skip(1)
        .filter(|&count| battle.reserves.roll.is_none_or(|roll| roll.models == count));
    counts.find_map(|count| enter(battle, &models[..count], edge, false, wish, reasons))
}

/// Why a place on the edge was chosen.
#[derive(Clone, Copy)]
enum Draw {
    Cover(Vector),
    Target,
}

impl Draw {
    fn sentence(
        self,
        battle: &Battle,
        edge: Edge,
        is_diverted: bool,
        target: Option<ModelId>,
    ) -> String {
        let (edge, diverted) = (
            edge.name(),
            if is_diverted {
                " (its own edge is full)"
            } else {
                ""
            },
        );
        let reason = match self {
            Self::Cover(at) => format!("toward cover {}", why::cover(battle, at)),
            Self::Target => format!("by the shortest way to {}", why::aim(battle, target)),
        };
        format!("Entering from the {edge}{diverted}, {reason}.")
    }
}

/// The way on, or the roll that it needs first. `None` if there is no room.
fn enter(
    battle: &Battle,
    models: &[ProfileId],
    edge: Edge,
    is_diverted: bool,
    wish: Option<Wish>,
    reasons: &mut Reasons,
) -> Option<Command> {
    let doorstep = Spot::ground(edge.point(battle.terrain().size(), 0.0, 0.0));
    let mut hunter: Hunter = Hunter::new(
        battle,
        newcomers(battle, models, doorstep),
        models.iter().copied(),
    );
    hunter.mark = wish.map(|wish| wish.mark);
    let hunter: &Hunter = &hunter;
    let (crowd, roll, flies) = (
        battle.crowd(),
        battle.reserves.roll,
        hunter.role == Role::Flyer,
    );
    let target = hunter.target(battle, &crowd).map(|prey| prey.model);
    let aim = target.map_or(battle.level().deployment.centre(), |model| {
        battle[model].spot.at
    });
    let (allowance, (strides, draw)) = if flies {
        let strides = flyer::enter(battle, &crowd, &hunter.bases, edge, aim)?;
        (GLIDE as u8, (strides, Draw::Target))
    } else {
        // The whole unit must come on, however low the roll.
        (roll.map_or(MOVE as u8, |roll| roll.inches)..=MOVE as u8).find_map(|inches| {
            let entrance = Entrance {
                battle,
                hunter,
                edge,
                aim,
                wish,
                allowance: inches.into(),
            };
            Some((inches, entrance.walk_on(&crowd)?))
        })?
    };
    let is_bogged = |stride: &Stride| movement::crosses_difficult(battle, &stride.path);
    if !flies && roll.is_none() && strides.iter().any(is_bogged) {
        return Some(Command::RollToEnter(models.len()));
    }
    let (first, rule) = (
        &hunter.bases[0],
        if flies {
            OrderRule::Swoop
        } else {
            OrderRule::Enter
        },
    );
    order(reasons, first.unit, rule, target, || {
        (
            draw.sentence(battle, edge, is_diverted, target),
            strides[0].path.to_vec(),
        )
    });
    let has_bombs = flies && shooting::carries_bombs(battle, models[0]);
    let bombs = has_bombs
        .then(|| flyer::first_under(battle, first, &strides))
        .flatten();
    Some(Command::Enter(Entry {
        strides,
        allowance,
        bombs,
    }))
}

struct Entrance<'a> {
    battle: &'a Battle,
    hunter: &'a Hunter,
    edge: Edge,
    aim: Vector,
    wish: Option<Wish>,
    allowance: f32,
}

impl Entrance<'_> {
    /// The moves on at the best place that has room.
    fn walk_on(&self, crowd: &Crowd) -> Option<(Vec<Stride>, Draw)> {
        let mut anchors = self.anchors();
        let is_clear = crowd.clearance(&self.hunter.bases[0], &anchors, MEAN_RUNS[0]);
        let is_free = |&anchor: &Vector| {
            [anchor, self.reached(anchor, MEAN_RUNS[0])]
                .into_iter()
                .all(|at| is_clear(&self.base_at(at)))
        };
        // Cover that another unit holds is no draw.
        let mut free: Vec<Vector> = anchors.iter().copied().filter(is_free).collect();
        while !anchors.is_empty() {
            let (anchor, draw) = self.best(if free.is_empty() { &anchors } else { &free });

            if let Some(strides) =
                crowd.enter(&self.hunter.bases, self.edge, anchor, self.allowance)
            {
                return Some((strides, draw));
            }
            for left in [&mut anchors, &mut free] {
                left.retain(|other| other.distance(anchor) > RETRY_DISTANCE);
            }
        }
        None
    }

    fn radius(&self) -> f32 {
        self.battle[self.hunter.profile].radius()
    }

    fn base_at(&self, at: Vector) -> Base {
        Base {
            ahead: Vector::ZERO,
            is_grounded: false,
            spot: Spot::ground(at),
            radius: self.radius(),
            ..self.hunter.bases[0]
        }
    }

    /// Where the move straight in from each open point of the edge ends, nearest the target first.
    fn anchors(&self) -> Vec<Vector> {
        let terrain = self.battle.terrain();
        let steps = ((self.edge.length(terrain.size()) / 2.0 - self.radius()) / ANCHOR_STEP) as i16;
        let points = (-steps..=steps).map(|step| {
            self.edge
                .point(terrain.size(), f32::from(step) * ANCHOR_STEP, 0.0)
        });
        let open = points.filter(|&at| terrain.obstacle_at(at, self.radius()).is_none());
        let inward = self.edge.inward() * (self.allowance - self.radius());
        let mut anchors: Vec<Vector> = open.map(|at| self.slide(at, inward)).collect();
        sort_by_length(&mut anchors, |at| at.distance_squared(self.aim));
        if self.wish.is_some() {
            let field = self
                .battle
                .level()
                .paths()
                .field(self.radius(), &[Spot::ground(self.aim)]);
            let way = |&at: &Vector| field.distance(Spot::ground(at)).unwrap_or(f32::INFINITY);
            anchors.sort_by_cached_key(|at| way(at).to_bits());
        }
        anchors
    }

    /// Where a run from an anchor at the target would end.
    fn reached(&self, anchor: Vector, run: f32) -> Vector {
        self.slide(anchor, (self.aim - anchor).clamp_length_max(run))
    }

    /// As far along a straight line as the terrain allows, in quarters.
    fn slide(&self, from: Vector, by: Vector) -> Vector {
        let ends = [1.0, 0.75, 0.5, 0.25].map(|share| from + by * share);
        let is_open = |&to: &Vector| {
            self.battle
                .terrain()
                .obstacle_between(from, to, self.radius())
                .is_none()
        };
        ends.into_iter().find(is_open).unwrap_or(from)
    }

    fn best(&self, anchors: &[Vector]) -> (Vector, Draw) {
        let skills = [Rule::Fleet, Rule::BoundingLeap]
            .map(|rule| usize::from(self.hunter.has(self.battle, rule)));
        let mean_run = MEAN_RUNS[skills[0] + skills[1]];
        let (terrain, watchers) = (self.battle.terrain(), Watchers::all(self.battle));
        let in_area = |at: Vector| f32::from(terrain.in_area(Spot::ground(at)));
        let hidden =
            |at| watchers.hidden(&self.base_at(at), self.battle[self.hunter.profile].height);
        let covered: Option<(Vector, Draw)> = match self.wish {
            Some(wish) => wish
                .hides
                .then(|| self.most(anchors, mean_run, hidden))
                .flatten(),
            None => self
                .most(anchors, mean_run, in_area)
                .or_else(|| self.most(anchors, LONGEST_RUN, in_area))
                .or_else(|| self.most(anchors, mean_run, hidden)),
        };
        covered.unwrap_or((anchors[0], Draw::Target))
    }

    /// The first anchor at which the unit's middle and flanks have the most cover, if any has some.
    fn most(
        &self,
        anchors: &[Vector],
        run: f32,
        cover: impl Fn(Vector) -> f32,
    ) -> Option<(Vector, Draw)> {
        let flank =
            self.edge.along() * self.radius() * ((self.hunter.bases.len() as f32).sqrt() - 1.0);
        let (mut best, mut most) = (None, 0.0);
        for &anchor in anchors {
            let end = self.reached(anchor, run);
            let middle = cover(end);
            let rate = |flanks: f32| (COVER_STEPS * (middle + flanks) / 3.0).round();
            if middle == 0.0 || rate(2.0) <= most {
                continue;
            }
            let score = match flank {
                Vector::ZERO => rate(2.0 * middle),
                _ => rate(cover(end - flank) + cover(end + flank)),
            };
            if score > most {
                (best, most) = (Some((anchor, Draw::Cover(end))), score);
            }
            if most == COVER_STEPS {
                break;
            }
        }
        best
    }
}
