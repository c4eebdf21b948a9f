//! Bringing a unit on over an edge, at the place that gives it the most cover.

use super::cover::Watchers;
use super::target::{Hunter, Prey};
use super::waves::Reserve;
use super::why::{self, order};
use super::{ambush, flyer};
use crate::horde::catalogue::{ProfileId, Role, Rule};
use crate::horde::formation::{BERTH, Base, Crowd, Stride, sort_by_length};
use crate::horde::level::Muster;
use crate::horde::terrain::{Edge, Spot};
use crate::horde::{
    Arrival, Event, Events, GLIDE, Game, MOVE, Model, ModelId, OrderRule, Roll, Side, UnitId,
};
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
pub fn newcomers(game: &Game, profiles: &[ProfileId], spot: Spot) -> Vec<Base> {
    let bases = game.newcomers(Side::Tyranids, profiles);
    bases.iter().map(|base| base.moved_to(spot)).collect()
}

/// Brings on a unit that is put down where its bases are. Any models without a base are lost.
pub fn appear(
    game: &mut Game,
    name: &str,
    profiles: &[ProfileId],
    placed: &[Base],
    arrival: Arrival,
    events: &mut Events,
    announce: impl FnOnce(&Game, UnitId, &mut Events),
) {
    why::tell_lost(events, &game[profiles[0]], profiles.len() - placed.len());
    let stride = |base: &Base| Stride {
        model: base.id,
        path: [base.spot].into_iter().collect(),
    };
    if !placed.is_empty() {
        let strides = placed.iter().map(stride).collect();
        game.attempt(events, |game, events| {
            game.arrive(name, profiles, strides, arrival, 0.0, events, announce)
        });
    }
}

/// Brings a unit to the board, and gives back as much of it as must wait.
pub fn arrive(game: &mut Game, reserve: Reserve, events: &mut Events) -> Option<Reserve> {
    let level = game.level().clone();
    let muster = &reserve.muster(&level)?;
    let has_come = ambush::spring(game, muster, events).unwrap_or_else(|| {
        let clockwise = std::iter::successors(Some(reserve.edge), |edge| Some(edge.clockwise()));
        let mut edges = clockwise
            .take(Edge::ALL.len())
            .filter(|edge| level.edges.contains(edge));
        edges.any(|edge| {
            let attempt = Reserve { edge, ..reserve };
            let is_alike =
                |other: &Reserve| other.edge == edge && other.models(&level) == muster.models;
            if game.script.turned_away.iter().any(is_alike) {
                return false;
            }
            let has_entered = enter(game, muster, edge, edge != reserve.edge, events);
            game.script
                .turned_away
                .extend(Some(attempt).filter(|_| !has_entered));
            has_entered
        })
    });
    (!has_come).then(|| Reserve {
        ahead: reserve.ahead + send_ahead(game, muster, reserve.edge, events),
        ..reserve
    })
}

/// Waiting helps only if other broods are in the way. If none is, part of the unit comes on as a
/// brood of its own. Gives the number that did.
fn send_ahead(game: &mut Game, muster: &Muster, edge: Edge, events: &mut Events) -> usize {
    let board = game.terrain().size();
    let is_in_the_way =
        |model: &Model| edge.inset_of(board, model.spot.at) - model.radius < MOVE + BERTH;
    if game.models_of(Side::Tyranids).any(is_in_the_way) {
        return 0;
    }
    let halves = std::iter::successors(Some(muster.models.len()), |&count| {
        (count > 1).then(|| count.div_ceil(2))
    });
    let fits = |&count: &usize| {
        let part = Muster {
            name: muster.name.clone(),
            models: muster.models[..count].to_vec(),
        };
        enter(game, &part, edge, false, events)
    };
    halves.skip(1).find(fits).unwrap_or(0)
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
        game: &Game,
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
            Self::Cover(at) => format!("toward cover {}", why::cover(game, at)),
            Self::Target => format!("by the shortest way to {}", why::aim(game, target)),
        };
        format!("Entering from the {edge}{diverted}, {reason}.")
    }
}

fn enter(
    game: &mut Game,
    muster: &Muster,
    edge: Edge,
    is_diverted: bool,
    events: &mut Events,
) -> bool {
    let doorstep = Spot::ground(edge.point(game.terrain().size(), 0.0, 0.0));
    let hunter = Hunter::new(
        game,
        newcomers(game, &muster.models, doorstep),
        muster.models.iter().copied(),
    );
    let crowd = game.crowd();
    let prey = hunter.target(game, &crowd);
    let aim = prey.map_or(game.level().deployment.centre(), |prey: Prey| {
        game[prey.model].spot.at
    });
    let walk_on = |game: &Game, crowd: &Crowd, allowance| {
        Entrance {
            game,
            hunter: &hunter,
            edge,
            aim,
            allowance,
        }
        .walk_on(crowd)
    };
    let (mut allowance, mut found) = match hunter.role {
        Role::Flyer => (
            GLIDE,
            flyer::enter(game, &crowd, &hunter.bases, edge, aim)
                .map(|strides| (strides, Draw::Target)),
        ),
        _ => (MOVE, walk_on(game, &crowd, MOVE)),
    };
    let is_bogged = |(strides, _): &(Vec<Stride>, Draw)| {
        strides
            .iter()
            .any(|stride| game.crosses_difficult(&stride.path))
    };
    if hunter.role != Role::Flyer && found.as_ref().is_some_and(is_bogged) {
        let (rolled, crowd) = (roll_difficult(game, &hunter, events), game.crowd());
        // The whole unit must come on, however low the roll.
        let mut tries = (rolled..=MOVE as u8).map(f32::from);
        let fits = |inches| Some((inches, Some(walk_on(game, &crowd, inches)?)));
        (allowance, found) = tries.find_map(fits).unwrap_or((MOVE, found));
        if allowance > rolled.into() {
            events.tell(|| {
                Event::Remark(format!(
                    "{rolled}\" is too short to bring the {} wholly on, so the move is {allowance}\".",
                    muster.name
                ))
            });
        }
    }
    let Some((strides, draw)) = found else {
        return false;
    };
    let (route, target) = (strides[0].path.clone(), prey.map(|prey| prey.model));
    let rule = if hunter.role == Role::Flyer {
        OrderRule::Swoop
    } else {
        OrderRule::Enter
    };
    let announce = |game: &Game, unit, events: &mut Events| {
        order(events, unit, rule, target, || {
            (
                draw.sentence(game, edge, is_diverted, target),
                route.to_vec(),
            )
        });
    };
    let Some(unit) = game.attempt(events, |game, events| {
        game.arrive(
            &muster.name,
            &muster.models,
            strides,
            Arrival::Entered,
            allowance,
            events,
            announce,
        )
    }) else {
        return false;
    };
    if hunter.role == Role::Flyer {
        flyer::drop_bombs(game, unit, &route, events);
    }
    true
}

/// The roll for coming on through difficult ground. It names no unit, for there is none yet.
fn roll_difficult(game: &mut Game, hunter: &Hunter, events: &mut Events) -> u8 {
    let mut rolls = Events::recording();
    let allowance = game.roll_difficult(game.next_ids().0, hunter.rules(game), &mut rolls);
    for event in rolls.take() {
        if let Event::Roll(roll) = event {
            events.tell(|| Event::Roll(Roll { unit: None, ..roll }));
        }
    }
    allowance
}

struct Entrance<'a> {
    game: &'a Game,
    hunter: &'a Hunter,
    edge: Edge,
    aim: Vector,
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
        self.game[self.hunter.profile].radius()
    }

    fn base_at(&self, at: Vector) -> Base {
        Base {
            spot: Spot::ground(at),
            radius: self.radius(),
            ..self.hunter.bases[0]
        }
    }

    /// Where the move straight in from each open point of the edge ends, nearest the target first.
    fn anchors(&self) -> Vec<Vector> {
        let terrain = self.game.terrain();
        let steps = ((self.edge.length(terrain.size()) / 2.0 - self.radius()) / ANCHOR_STEP) as i16;
        let points = (-steps..=steps).map(|step| {
            self.edge
                .point(terrain.size(), f32::from(step) * ANCHOR_STEP, 0.0)
        });
        let open = points.filter(|&at| terrain.obstacle_at(at, self.radius()).is_none());
        let inward = self.edge.inward() * (self.allowance - self.radius());
        let mut anchors: Vec<Vector> = open.map(|at| self.slide(at, inward)).collect();
        sort_by_length(&mut anchors, |at| at.distance_squared(self.aim));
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
            self.game
                .terrain()
                .obstacle_between(from, to, self.radius())
                .is_none()
        };
        ends.into_iter().find(is_open).unwrap_or(from)
    }

    fn best(&self, anchors: &[Vector]) -> (Vector, Draw) {
        let skills = [Rule::Fleet, Rule::BoundingLeap]
            .map(|rule| usize::from(self.hunter.has(self.game, rule)));
        let mean_run = MEAN_RUNS[skills[0] + skills[1]];
        let (terrain, watchers) = (self.game.terrain(), Watchers::all(self.game));
        let in_area = |at: Vector| f32::from(terrain.in_area(at));
        let hidden = |at| watchers.hidden(&self.base_at(at), self.game[self.hunter.profile].height);
        self.most(anchors, mean_run, in_area)
            .or_else(|| self.most(anchors, LONGEST_RUN, in_area))
            .or_else(|| self.most(anchors, mean_run, hidden))
            .unwrap_or((anchors[0], Draw::Target))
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
