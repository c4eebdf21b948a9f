//! The flame template: a teardrop with its tip on the firer's base.

use super::Salvo;
use super::plan::{Marker, Shot};
use crate::horde::army::{Rule, TEMPLATE_LENGTH, TORRENT, Weapon};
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

/// Where a template starts: on the rim of its firer's base or hull.
fn muzzle(firer: &Model, direction: Vector) -> Vector {
    firer
        .hull()
        .map_or(firer.spot.at + direction * firer.radius, |hull| {
            hull.rim_toward(direction)
        })
}

fn is_under(tip: Spot, direction: Vector, other: &Model) -> bool {
    let touches = |(at, radius): (Vector, f32)| distance(tip.at, direction, at) <= radius;
    other.spot.floor == tip.floor
        && other.hull().map_or_else(
            || touches((other.spot.at, other.radius)),
            |hull| hull.discs().into_iter().any(touches),
        )
}

/// The models that a template would burn, unit by unit.
pub fn under_template(battle: &Battle, firer: ModelId, tip: Spot, direction: Vector) -> Models {
    let own: ModelId = battle.vantage(firer).id;
    let under = battle
        .models()
        .filter(|other| other.id != own && is_under(tip, direction, other));
    under
        .filter(|other| !battle[other.unit].swooping && cover::sees(battle, firer, other.id))
        .map(|other| other.id)
        .collect()
}

/// Toward `aim`, or else where it covers the most of the target. It never touches a friend.
/// `arc` is how far from its firer's facing it may point.
pub fn aim_template(
    battle: &Battle,
    firer: &Model,
    arc: Option<f32>,
    weapon: &Weapon,
    target: UnitId,
    aim: Option<Spot>,
) -> Result<Marker, Refusal> {
    let in_reach = |other: &&Model| {
        other.spot.floor.abs_diff(firer.spot.floor) <= 1
            && firer.spot.at.distance(other.spot.at)
                <= weapon.reach()
                    + firer.radius
                    + firer.half_length
                    + other.radius
                    + other.half_length
    };
    let targets: Vec<&Model> = battle
        .members(target)
        .filter(in_reach)
        .filter(|other| cover::sees_from(battle, firer, other.id))
        .collect();
    let lay = |at: Spot, sine: f32| {
        let straight: Vector = (at.at - firer.spot.at).normalize_or(Vector::Y);
        let direction: Vector = if sine == 0.0 && aim.is_some() {
            straight
        } else {
            (straight + straight.perp() * sine).normalize()
        };
        let start: Vector = muzzle(firer, direction);
        // A torrent's broad end falls on the point.
        let lead: f32 = if weapon.has(Rule::Torrent) {
            (start.distance(at.at) - STEM).clamp(0.0, TORRENT)
        } else {
            0.0
        };
        (
            Spot::new(start + direction * lead, at.floor.min(MOST_FLOORS)),
            direction,
        )
    };
    let mut ways: Vec<(Spot, Vector)> = match aim {
        Some(aim) => vec![lay(aim, 0.0)],
        None => targets
            .iter()
            .flat_map(|other| NUDGES.map(|sine| lay(other.spot, sine)))
            .collect(),
    };
    if let Some(half) = arc.filter(|_| !ways.is_empty()) {
        let (ahead, edge) = (shapes::toward(firer.facing), shapes::toward(half).y);
        ways.retain(|way| way.1.dot(ahead) >= edge);
        refuse_if([(ways.is_empty(), Refusal::OutOfArc)])?;
    }
    let (mut best, mut most) = (Err(Refusal::NothingUnderTemplate), 0);
    for (tip, direction) in ways {
        let covered: usize = targets
            .iter()
            .filter(|other| is_under(tip, direction, other))
            .count();
        if covered <= most {
            continue;
        }
        if !battle
            .models_of(battle[firer.unit].side)
            .any(|friend| friend.id != firer.id && is_under(tip, direction, friend))
        {
            (best, most) = (Ok(Marker::Template { tip, direction }), covered);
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
    tip: Spot,
    direction: Vector,
    events: &mut Events,
) {
    let under: Models = under_template(game, shot.model, tip, direction);
    events.tell(|| Event::Template {
        model: game.vantage(shot.model).id,
        tip,
        direction,
        hit: under.to_vec(),
    });
    for _ in 0..shot.count {
        super::hit_under(game, salvo, shot, &under, false, events);
    }
}
