//! Flying monsters: they swoop straight in, and glide down to charge.

use super::target::{Hunter, Prey};
use super::why::{self, Reasons, order};
use crate::horde::formation::{Base, Crowd, Stride, shortest};
use crate::horde::ids::UnitId;
use crate::horde::rules::movement::{GLIDE, SWOOP};
use crate::horde::rules::shooting;
use crate::horde::state::{Battle, Command, Move, MoveKind, OrderRule};
use crate::horde::terrain::{Edge, Spot};
use crate::table::{Vector, shapes};

/// A flyer that starts its turn this near its prey glides.
const GLIDE_FROM: f32 = 20.0;

pub struct Flight {
    pub kind: MoveKind,
    pub prey: Option<Prey>,
    /// It makes for the zone that a mission gives it.
    has_post: bool,
    pub strides: Vec<Stride>,
}

impl Flight {
    pub fn rule(&self) -> OrderRule {
        if self.kind == MoveKind::Swoop {
            OrderRule::Swoop
        } else {
            OrderRule::Glide
        }
    }

    pub fn route(&self) -> Vec<Spot> {
        self.strides
            .first()
            .map_or_else(Vec::new, |stride| stride.path.to_vec())
    }

    pub fn sentence(&self, battle: &Battle) -> String {
        match self.prey.map(|prey| (why::squad(battle, prey.model), prey)) {
            None if self.has_post => "Gliding to its zone.".to_owned(),
            None => "Circling the centre: there is nothing that it can go for.".to_owned(),
            Some((name, _)) if self.kind == MoveKind::Swoop => {
                format!("Swooping straight at {name} at top speed.")
            }
            Some((name, prey)) if prey.must_wait => {
                format!("Gliding toward {name}: there is no room to join that fight yet.")
            }
            Some((name, prey)) if prey.distance <= GLIDE_FROM => {
                format!("Gliding in to charge {name}, now within {GLIDE_FROM}\".")
            }
            Some((name, _)) => format!("Gliding toward {name}: there is no room to swoop."),
        }
    }
}

pub fn plan(battle: &Battle, crowd: &Crowd, hunter: &Hunter) -> Flight {
    let post = hunter.brief.post;
    let prey = hunter.target(battle, crowd).filter(|_| post.is_none());
    let goal = prey.map_or(
        Spot::ground(post.unwrap_or(battle.level().deployment).centre()),
        |prey| battle[prey.model].spot,
    );
    let is_far = prey.is_some_and(|prey| prey.distance > GLIDE_FROM);
    let (kind, strides) = match is_far
        .then(|| swoop(battle, crowd, &hunter.bases, goal.at))
        .flatten()
    {
        Some(strides) => (MoveKind::Swoop, strides),
        None => (
            MoveKind::Glide,
            glide(crowd, &hunter.bases, goal).unwrap_or_default(),
        ),
    };
    Flight {
        kind,
        prey,
        strides,
        has_post: post.is_some(),
    }
}

pub fn fly(battle: &Battle, hunter: &Hunter, unit: UnitId, reasons: &mut Reasons) -> Command {
    let flight = plan(battle, &battle.crowd(), hunter);
    let (flyer, target) = (&hunter.bases[0], flight.prey.map(|prey| prey.model));
    order(reasons, unit, flight.rule(), target, || {
        (flight.sentence(battle), flight.route())
    });
    let bombs =
        shooting::bombs(battle, flyer.id).and_then(|_| first_under(battle, flyer, &flight.strides));
    Command::Move(Move {
        unit,
        kind: flight.kind,
        strides: flight.strides,
        bombs,
    })
}

/// The unit that a flight would bomb.
pub fn first_under(battle: &Battle, flyer: &Base, strides: &[Stride]) -> Option<UnitId> {
    let flight = strides.first()?;
    let under = shooting::flown_over(battle, flyer, flight);
    shortest(under, |enemy| enemy.spot.at.distance(flight.path[0].at)).map(|enemy| enemy.unit)
}

/// Lands every model near a point, each by a straight flight that `allowed` passes.
fn land(
    crowd: &Crowd,
    flyers: &[Base],
    around: Vector,
    floors: &[u8],
    allowed: impl Fn(&Base, Vector) -> bool,
) -> Option<Vec<Stride>> {
    let start = |base: &Base| {
        flyers
            .iter()
            .find(|flyer| flyer.id == base.id)
            .unwrap_or(&flyers[0])
    };
    let landed = crowd.arrange(flyers, around, GLIDE, floors, |base| {
        allowed(start(base), base.spot.at - start(base).spot.at)
    });
    let stride = |base: &Base| Stride {
        model: base.id,
        path: [start(base).spot, base.spot].into_iter().collect(),
    };
    (landed.len() == flyers.len()).then(|| landed.iter().map(stride).collect())
}

fn swoop(battle: &Battle, crowd: &Crowd, flyers: &[Base], goal: Vector) -> Option<Vec<Stride>> {
    let from = flyers[0].spot.at;
    let half = battle.terrain().size() / 2.0;
    let around = (from + (goal - from).normalize_or_zero() * SWOOP).clamp(-half, half);
    // It may turn by a right angle at most.
    let is_legal = |flyer: &Base, by: Vector| {
        (GLIDE..=SWOOP).contains(&by.length())
            && by.dot(shapes::toward(battle[flyer.id].facing)) >= 0.0
    };
    land(crowd, flyers, around, &[0], is_legal)
}

fn glide(crowd: &Crowd, flyers: &[Base], goal: Spot) -> Option<Vec<Stride>> {
    let from = flyers[0].spot.at;
    let short_of_goal = (from.distance(goal.at) - flyers[0].radius).clamp(0.0, GLIDE);
    let around = from + (goal.at - from).normalize_or_zero() * short_of_goal;
    let floors: Vec<u8> = (0..=goal.floor).rev().collect();
    land(crowd, flyers, around, &floors, |_, by| by.length() <= GLIDE)
}

/// The swoop on from the point of an edge that is nearest the target.
pub fn enter(
    battle: &Battle,
    crowd: &Crowd,
    flyers: &[Base],
    edge: Edge,
    aim: Vector,
) -> Option<Vec<Stride>> {
    let doorstep = Spot::ground(edge.point(battle.terrain().size(), aim.dot(edge.along()), 0.0));
    let flyers: Vec<Base> = flyers
        .iter()
        .map(|flyer| flyer.moved_to(doorstep))
        .collect();

    land(
        crowd,
        &flyers,
        doorstep.at + edge.inward() * GLIDE,
        &[0],
        |_, by| by.length() <= GLIDE,
    )
}
