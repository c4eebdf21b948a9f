//! Getting into a transport, and out of it by choice or by force.

use crate::horde::army::{Attack, Body, Hold, Rule};
use crate::horde::formation::{Base, Crowd, Hull, Stride, shortest, sort_by_length};
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::movement::{self, MOVE};
use crate::horde::rules::{conditions, damage, roster};
use crate::horde::state::{
    Battle, Event, Events, Fate, Game, Model, MoveKind, Movement, Notice, Origin, Pace, Phase,
    Refusal, Task, Unit, Wounds, notify, refuse_if,
};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::Vector;

/// How near to a door a model must get.
pub const DOOR_REACH: f32 = 2.0;
/// How far from a wreck its passengers may stand.
const WRECK_REACH: f32 = 3.0;
/// The spacing of the doors of an open top.
const OPEN_PITCH: f32 = 1.5;
/// How far outside its door a squad gathers, at least.
const DOORSTEP: f32 = 1.5;

/// Each door: where it is in the hull, and the way out of it.
pub fn doors(battle: &Battle, vehicle: &Model) -> Vec<(Vector, Vector)> {
    let (Some(hull), profile) = (vehicle.hull(), &battle[vehicle.profile]) else {
        return Vec::new();
    };
    if profile.has(Rule::OpenTopped) {
        let [rim, outside] = [0.0, 1.0].map(|gap| hull.surround(gap, OPEN_PITCH));
        return rim
            .into_iter()
            .zip(outside)
            .map(|(at, out)| (at, out - at))
            .collect();
    }
    let places = profile
        .hold
        .doors
        .iter()
        .map(|door| hull.point(door.place()));
    places
        .map(|at| (at, (at - hull.centre).normalize()))
        .collect()
}

/// The places that a unit takes up.
pub fn seats_needed(battle: &Battle, unit: UnitId) -> usize {
    battle
        .members(unit)
        .map(|model| 1 + usize::from(battle[model.profile].has(Rule::Bulky)))
        .sum()
}

/// Whether a transport could hold a unit now, wherever the two are.
pub fn can_carry(battle: &Battle, transport: UnitId, unit: UnitId) -> Result<(), Refusal> {
    let (vehicle, squad) = (battle.living_unit(transport)?, battle.living_unit(unit)?);
    let hold: &Hold = &battle[vehicle.profile].hold;
    let is_on_foot: bool = battle.all_are(unit, |profile| {
        profile.body == Body::Infantry
            && !profile.is_fast()
            && !profile.is_mine()
            && !profile.has(Rule::Machine)
    });
    let needed: usize = seats_needed(battle, unit);
    refuse_if([
        (vehicle.side != squad.side, Refusal::NotYours),
        (hold.seats == 0, Refusal::NoHold),
        (battle.is_placed(transport), Refusal::Placed),
        (battle.passengers(transport).is_some(), Refusal::Occupied),
        (
            !is_on_foot || (hold.refuses_bulky && squad.rules.has(Rule::Bulky)),
            Refusal::WrongCargo,
        ),
        (
            needed > hold.seats.into(),
            Refusal::TooMany {
                needed,
                seats: hold.seats,
            },
        ),
    ])
}

/// The walk to the doors, for those who are not at one.
pub fn plan_embarking(
    battle: &Battle,
    unit: UnitId,
    transport: UnitId,
) -> Result<Vec<Stride>, Refusal> {
    can_carry(battle, transport, unit)?;
    if battle.phase == Phase::Deployment {
        return conditions::acting(battle, unit, Phase::Deployment).map(|_| Vec::new());
    }
    let squad: &Unit = conditions::acting(battle, unit, Phase::Movement)?;
    conditions::check_mobile(battle, squad)?;
    refuse_if([(squad.turn.used.left.is_some(), Refusal::JustOut)])?;
    let (doors, crowd) = (
        doors(battle, &battle[battle[transport].models[0]]),
        battle.crowd(),
    );
    let is_at_door = |spot: Spot, radius: f32| {
        spot.floor == 0
            && doors
                .iter()
                .any(|door| door.0.distance(spot.at) - radius <= DOOR_REACH + TOLERANCE)
    };
    let allowance: f32 = movement::move_allowance(battle, unit);
    let walk = |model: &Model| {
        // Each goes in before the next comes up, so none is in another's way.
        let mut alone: Crowd = crowd.clone();
        alone.retain(|base| base.unit != unit || base.id == model.id);
        let door: &(Vector, Vector) = shortest(&doors, |door| door.0.distance(model.spot.at))?;
        let step: Spot = Spot::ground(door.0 + door.1 * (model.radius + DOOR_REACH / 4.0));
        let stride: Stride = alone
            .walk(model.id, step, allowance)
            .filter(|_| !squad.turn.has_moved())?;
        is_at_door(stride.end(), model.radius).then_some(stride)
    };
    let far = battle
        .members(unit)
        .filter(|model| !is_at_door(model.spot, model.radius));
    far.map(|model| walk(model).ok_or(Refusal::FarFromDoor))
        .collect()
}

pub fn embark(
    game: &mut Game,
    unit: UnitId,
    transport: UnitId,
    mut strides: Vec<Stride>,
    events: &mut Events,
) {
    if movement::needs_terrain_roll(game, unit, MoveKind::Move, &strides) {
        movement::roll_terrain(game, unit, events);
        match plan_embarking(game, unit, transport) {
            Ok(shorter) => strides = shorter,
            Err(_) => return notify(events, unit, Notice::Stranded),
        }
    }
    let allowance: f32 = movement::move_allowance(game, unit);
    movement::shift(game, unit, MoveKind::Move, allowance, strides, events);
    note_moved(game, unit);
    events.tell(|| Event::Embarked {
        unit,
        transport,
        models: game[unit].models.clone(),
    });
    roster::seat(game, unit, Some(transport));
}

fn note_moved(game: &mut Game, unit: UnitId) {
    if game.phase != Phase::Deployment {
        game.unit_mut(unit).turn.movement = Movement::Moved;
        for model in game[unit].models.clone() {
            game.model_mut(model).moved = true;
        }
    }
}

/// The transport of a unit that may get out now.
pub fn can_disembark(battle: &Battle, unit: UnitId) -> Result<UnitId, Refusal> {
    let squad: &Unit = battle.unit_in_play(unit)?;
    let transport: UnitId = squad.aboard.ok_or(Refusal::NotAboard)?;
    refuse_if([
        (squad.side != battle.side, Refusal::NotYours),
        (
            !matches!(battle.phase, Phase::Deployment | Phase::Movement),
            Refusal::WrongPhase(Phase::Movement),
        ),
        (squad.turn.has_moved(), Refusal::Moved),
        (battle[transport].pace > Pace::Combat, Refusal::TooFast),
    ])?;
    Ok(transport)
}

/// Each model's way from a door to its place.
pub fn plan_disembarking(
    battle: &Battle,
    unit: UnitId,
    toward: Vector,
) -> Result<Vec<Stride>, Refusal> {
    let vehicle: &Model = &battle[battle[can_disembark(battle, unit)?].models[0]];
    refuse_if([(!toward.is_finite(), Refusal::Nowhere)])?;
    let (crowd, bases, terrain) = (battle.crowd(), battle.bases(unit), battle.terrain());
    let mut doors: Vec<(Vector, Vector)> = doors(battle, vehicle);
    sort_by_length(&mut doors, |door| door.0.distance(toward));
    let leave_by = |&(door, outward): &(Vector, Vector), allowance: f32| {
        let way = |base: &Base| [Spot::ground(door + outward * base.radius), base.spot];
        let fits = |base: &Base| {
            let [step, end] = way(base);
            (end.at - door).dot(outward) > 0.0
                && terrain.path_length(&way(base)) + base.radius <= allowance
                && terrain.can_stand(step, base.radius)
                && terrain
                    .obstacle_between(step.at, end.at, base.radius)
                    .is_none()
                && (battle.phase != Phase::Deployment || movement::may_deploy(battle, base))
        };
        let lead: Vector = (toward - door).clamp_length_max(allowance - DOORSTEP);
        let around: Vector = door + lead + outward * (DOORSTEP - lead.dot(outward)).max(0.0);
        let placed: Vec<Base> = crowd.arrange(&bases, around, 2.0 * allowance, &[0], fits);
        let stride = |base: &Base| Stride {
            model: base.id,
            path: way(base).into_iter().collect(),
        };
        (placed.len() == bases.len()).then(|| placed.iter().map(stride).collect())
    };
    // A poor roll for terrain still lets the whole squad out.
    let rolled: u8 = battle[unit]
        .turn
        .terrain_roll
        .unwrap_or(MOVE as u8)
        .max(WRECK_REACH as u8);
    let mut tries =
        (rolled..=MOVE as u8).flat_map(|inches| doors.iter().map(move |door| (door, inches)));
    tries
        .find_map(|(door, inches)| leave_by(door, inches.into()))
        .ok_or(Refusal::NoRoom)
}

pub fn disembark(
    game: &mut Game,
    unit: UnitId,
    toward: Vector,
    mut strides: Vec<Stride>,
    events: &mut Events,
) {
    let is_rough: bool = strides
        .iter()
        .any(|stride| movement::crosses_difficult(game, &stride.path));
    if is_rough && game.phase == Phase::Movement && game[unit].turn.terrain_roll.is_none() {
        movement::roll_terrain(game, unit, events);
        strides = plan_disembarking(game, unit, toward).unwrap_or(strides);
    }
    get_out(game, unit, MoveKind::Disembark, MOVE, strides, events);
}

fn get_out(
    game: &mut Game,
    unit: UnitId,
    kind: MoveKind,
    allowance: f32,
    strides: Vec<Stride>,
    events: &mut Events,
) {
    if let Some(transport) = game[unit]
        .aboard
        .filter(|_| game.phase != Phase::Deployment)
    {
        game.unit_mut(unit).turn.used.left = Some(transport);
        game.unit_mut(transport).turn.used.halt = true;
    }
    for stride in &strides {
        game.model_mut(stride.model).spot = stride.path[0];
    }
    roster::seat(game, unit, None);
    note_moved(game, unit);
    events.tell(|| Event::Returned {
        unit,
        models: game.members(unit).map(|model| game.figure(model)).collect(),
    });
    movement::shift(game, unit, kind, allowance, strides, events);
}

/// Passengers whose transport has been extracted without them stand where it stood.
pub fn set_down(game: &mut Game, unit: UnitId, events: &mut Events) {
    let bases: Vec<Base> = game.bases(unit);
    let placed: Vec<Base> =
        game.crowd()
            .arrange(&bases, bases[0].spot.at, 2.0 * MOVE, &[0], |_| true);
    put_out(game, unit, &placed, events);
}

/// Those for whom there is no place are lost.
fn put_out(game: &mut Game, unit: UnitId, placed: &[Base], events: &mut Events) {
    for model in game[unit].models.clone().into_iter().skip(placed.len()) {
        roster::remove(game, model, Fate::Trapped, None, events);
    }
    if !placed.is_empty() {
        let strides = placed
            .iter()
            .map(|base| Stride::placing(base.id, base.spot));
        get_out(game, unit, MoveKind::Place, 0.0, strides.collect(), events);
    }
}

/// Out of a wreck they stand within 3", and out of an explosion where it stood. Any who cannot are lost.
pub fn bail_out(game: &mut Game, vehicle: ModelId, events: &mut Events) {
    let (by, hull) = (game[vehicle].unit, game[vehicle].hull());
    let Some((unit, hull)) = game.passengers(by).zip::<Hull>(hull) else {
        return;
    };
    let (is_wreck, rules) = (game.lies_wrecked(vehicle), game.profile(vehicle).kit.rules);
    let fits = |base: &Base| {
        let gap: f32 = hull.gap_to(base.spot.at);
        gap + base.radius <= WRECK_REACH && (!is_wreck || gap >= base.radius)
    };
    let within: f32 = game.base(&game[vehicle]).extent() + WRECK_REACH;
    let placed: Vec<Base> =
        game.crowd()
            .arrange(&game.bases(unit), hull.centre, within, &[0], fits);
    notify(events, unit, Notice::BailsOut);
    put_out(game, unit, &placed, events);
    if placed.is_empty() {
        return;
    }
    if !(is_wreck && rules.has(Rule::Ramshackle)) {
        game.unit_mut(unit).turn.shocks.pinning = true;
        game.follow_with(Task::Pinning(unit));
    }
    if !is_wreck {
        let blast: Attack = Attack::automatic(if rules.has(Rule::OpenTopped) { 3 } else { 4 }, 0);
        let wounds: Wounds = Wounds::new(unit, by, Origin::Marker(Spot::ground(hull.centre)));
        let task: Option<Task> =
            damage::hits_from(game, wounds, blast, placed.len() as u16, events);
        game.follow_with_all(task);
    }
}
