//! The flame template: a teardrop with its tip on the firer's base.

use super::Salvo;
use super::plan::{self, HALF_ARC, Marker, Shot};
use crate::horde::army::TEMPLATE_LENGTH;
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::cover;
use crate::horde::state::{Battle, Event, Events, Game, Model, Refusal, refuse_if};
use crate::horde::terrain::{MOST_FLOORS, Spot};
use crate::table::{Vector, shapes};

/// The radius of its round end.
const BULB: f32 = 1.375;
/// From its tip to the centre of that end.
const STEM: f32 = TEMPLATE_LENGTH - BULB;
/// It is tried straight at each target, and turned by these sines either way.
const NUDGES: [f32; 3] = [0.0, -0.16, 0.16];

/// The template's outline on the board.
pub fn template_outline(tip: Vector, direction: Vector) -> Vec<Vector> {
    const CORNERS: u8 = 16;
    let (heading, sweep) = (
        shapes::heading_of(direction),
        90.0 + libm::asinf(BULB / STEM).to_degrees(),
    );
    let corner = |index| {
        let turn = sweep * (2.0 * f32::from(index) / f32::from(CORNERS) - 1.0);
        tip + direction * STEM + shapes::toward(heading + turn) * BULB
    };
    [tip].into_iter().chain((0..=CORNERS).map(corner)).collect()
}

/// From a point to the template; negative inside it.
fn distance(tip: Vector, direction: Vector, point: Vector) -> f32 {
    let offset = Vector::new(
        direction.perp_dot(point - tip).abs(),
        direction.dot(point - tip),
    );
    let sine = BULB / STEM;
    let side = Vector::new(sine, (1.0 - sine * sine).sqrt());
    match offset.dot(side) {
        ..0.0 => offset.length(),
        along if along > side.y * STEM => offset.distance(Vector::Y * STEM) - BULB,
        _ => offset.perp_dot(side),
    }
}

fn tip(firer: &Model, direction: Vector) -> Vector {
    firer.spot.at + direction * firer.radius
}

fn is_under(firer: &Model, floor: u8, direction: Vector, other: &Model) -> bool {
    other.spot.floor == floor
        && other.id != firer.id
        && distance(tip(firer, direction), direction, other.spot.at) <= other.radius
}

/// The models that a template would burn, unit by unit.
pub fn under_template(battle: &Battle, firer: ModelId, floor: u8, direction: Vector) -> Models {
    let under = battle
        .models()
        .filter(|other| is_under(&battle[firer], floor, direction, other));
    under
        .filter(|other| !battle[other.unit].swooping && cover::sees(battle, firer, other.id))
        .map(|other| other.id)
        .collect()
}

/// Toward `aim`, or else where it covers the most of the target. It never touches a friend.
pub fn aim_template(
    battle: &Battle,
    firer: &Model,
    target: UnitId,
    aim: Option<Spot>,
) -> Result<Marker, Refusal> {
    let in_reach = |other: &&Model| {
        other.spot.floor.abs_diff(firer.spot.floor) <= 1
            && firer.spot.at.distance(other.spot.at)
                <= TEMPLATE_LENGTH + firer.radius + other.radius
    };
    let targets: Vec<&Model> = battle
        .members(target)
        .filter(in_reach)
        .filter(|other| cover::sees(battle, firer.id, other.id))
        .collect();
    let toward = |spot: Spot| {
        (
            spot.floor.min(MOST_FLOORS),
            (spot.at - firer.spot.at).normalize_or(Vector::Y),
        )
    };
    let nudged = |(floor, direction): (u8, Vector)| {
        NUDGES.map(|sine| (floor, (direction + direction.perp() * sine).normalize()))
    };
    let mut ways: Vec<(u8, Vector)> = match aim {
        Some(aim) => vec![toward(aim)],
        None => targets
            .iter()
            .flat_map(|other| nudged(toward(other.spot)))
            .collect(),
    };
    if plan::has_fixed_arc(battle, firer) && !ways.is_empty() {
        let (ahead, edge) = (shapes::toward(firer.facing), shapes::toward(HALF_ARC).y);
        ways.retain(|way| way.1.dot(ahead) >= edge);
        refuse_if([(ways.is_empty(), Refusal::OutOfArc)])?;
    }
    let (mut best, mut most) = (Err(Refusal::NothingUnderTemplate), 0);
    for (floor, direction) in ways {
        let covered = targets
            .iter()
            .filter(|other| is_under(firer, floor, direction, other))
            .count();
        if covered <= most {
            continue;
        }
        if !battle
            .models_of(battle[firer.unit].side)
            .any(|friend| is_under(firer, floor, direction, friend))
        {
            (best, most) = (Ok(Marker::Template { floor, direction }), covered);
        } else if most == 0 {
            best = Err(Refusal::FriendUnderMarker);
        }
    }
    best
}

pub fn lay_template(
    game: &mut Game,
    salvo: &mut Salvo,
    shot: &Shot,
    floor: u8,
    direction: Vector,
    events: &mut Events,
) {
    let (model, under) = (
        shot.model,
        under_template(game, shot.model, floor, direction),
    );
    events.tell(|| Event::Template {
        model,
        tip: Spot::new(tip(&game[model], direction), floor),
        direction,
        hit: under.to_vec(),
    });
    for _ in 0..shot.count {
        super::hit_under(game, salvo, shot, &under, false, events);
    }
}
