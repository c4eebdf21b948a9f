//! Tank shock and ramming: a straight drive at the enemy.

use crate::horde::army::{Attack, Defence, Purpose, Rule, RuleSet};
use crate::horde::formation::{BERTH, Base, Crowd, Stride, shortest};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::damage::{self, Hits};
use crate::horde::rules::{assault, conditions, morale, movement, rolls, roster};
use crate::horde::state::{
    Answer, Battle, Choice, Events, Fate, Game, MoveKind, Movement, Notice, Origin, Pace, Refusal,
    Shock, Task, Wounds, notify, refuse_if,
};
use crate::horde::terrain::Spot;
use crate::table::{Vector, shapes};

/// The step at which a drive is tried against what stands on the board.
const STEP: f32 = 0.1;
/// How far a model may step aside.
const ASIDE: f32 = 8.0;

/// A straight drive, as it would go from where the hull stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub end: Vector,
    /// The units that it would scatter, in order, each with where the hull is just before it.
    pub victims: Vec<(UnitId, Vector)>,
    /// The enemy vehicle that stops it.
    pub rammed: Option<ModelId>,
}

/// Unless it `shocks`, every model stops it.
fn plot(battle: &Battle, tank: ModelId, to: Vector, shocks: bool) -> Course {
    let start: Base = battle.base(&battle[tank]);
    let (way, length) = (to - start.spot.at).normalize_and_length();
    let turned: Base = start.turned_to(shapes::heading_of(way));
    let yields = |other: &Base| {
        let unit: UnitId = other.unit;
        shocks
            && other.side != start.side
            && !battle[unit].locked
            && !battle.is_vehicle(unit)
            && !battle.is_mine(unit)
            && !battle.is_fixed(unit)
            && !battle[unit].swooping
    };
    let crowd: Crowd = battle.crowd();
    let is_near = |other: &&Base| {
        other.id != tank
            && other.spot.floor == 0
            && start.gap(other) <= length + start.extent() + BERTH
    };
    let (soft, hard): (Vec<&Base>, Vec<&Base>) = crowd
        .bases()
        .iter()
        .filter(is_near)
        .partition(|other| yields(other));
    let mut course: Course = Course {
        end: start.spot.at,
        victims: Vec::new(),
        rammed: None,
    };
    for step in 1..=(length / STEP) as u16 {
        let hull: Base =
            turned.moved_to(Spot::ground(start.spot.at + way * STEP * f32::from(step)));
        // It may pull away from a friend who stands beside it.
        let stops = |other: &&&Base| {
            hull.gap(other)
                < if other.side == start.side {
                    start.gap(other).clamp(0.0, BERTH)
                } else {
                    BERTH
                }
        };
        if let Some(other) = hard.iter().find(stops) {
            course.rammed =
                (other.side != start.side && battle.is_vehicle(other.unit)).then_some(other.id);
            break;
        }
        if !hull.can_stand(battle.terrain()) {
            break;
        }
        for other in soft.iter().filter(|other| hull.gap(other) < BERTH) {
            if course.victims.iter().all(|victim| victim.0 != other.unit) {
                course.victims.push((other.unit, course.end));
            }
        }
        course.end = hull.spot.at;
    }
    course
}

/// Whether a tank may make a shock in this phase, at anything.
pub fn can_shock(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    movement::can_move(battle, unit)?;
    refuse_if([
        (
            !battle.has_hull(unit) || !battle[unit].rules.has(Rule::Tank),
            Refusal::Unable,
        ),
        (battle[unit].turn.has_moved(), Refusal::Moved),
    ])
}

fn aim_of(battle: &Battle, unit: UnitId, toward: Vector) -> (ModelId, Vector) {
    let tank: ModelId = battle[unit].models[0];
    let from: Vector = battle[tank].spot.at;
    (
        tank,
        from + (toward - from).clamp_length_max(movement::move_allowance(battle, unit)),
    )
}

pub fn plan_shock(battle: &Battle, unit: UnitId, toward: Vector) -> Result<Course, Refusal> {
    can_shock(battle, unit)?;
    refuse_if([(!battle.terrain().on_board(toward, 0.0), Refusal::Nowhere)])?;
    let (tank, to) = aim_of(battle, unit, toward);
    let course: Course = plot(battle, tank, to, true);
    refuse_if([
        (course.end == battle[tank].spot.at, Refusal::NoWay),
        (
            course.victims.is_empty() && course.rammed.is_none(),
            Refusal::NobodyInTheWay,
        ),
    ])?;
    Ok(course)
}

pub fn declare_shock(game: &mut Game, unit: UnitId, toward: Vector, events: &mut Events) {
    let (tank, to) = aim_of(game, unit, toward);
    let turn = &mut game.unit_mut(unit).turn;
    (turn.movement, turn.used.halt) = (Movement::Moved, true);
    notify(events, unit, Notice::TankShock);
    let from: Vector = game[tank].spot.at;
    game.follow_with(Task::Shock(Box::new(Shock {
        tank,
        from,
        to,
        met: Vec::new(),
        is_held: false,
        hero: None,
    })));
}

/// One step of a shock: the next unit's test, a model's stand, or the rest of the drive.
pub fn shock(game: &mut Game, mut shock: Box<Shock>, events: &mut Events) {
    let (tank, by) = (shock.tank, game[shock.tank].unit);
    if !game[tank].is_alive() || !conditions::can_turn(game, by) {
        return;
    }
    if let Some(hero) = shock.hero.take() {
        roster::remove(game, hero, Fate::Crushed, Some(by), events);
    }
    let course: Course = plot(game, tank, shock.to, true);
    if std::mem::take(&mut shock.is_held) {
        let last = course
            .victims
            .iter()
            .find(|victim| shock.met.last() == Some(&victim.0));
        if let Some((Answer::Model(hero), &(_, before))) = game.answer.take().zip(last) {
            shock.hero = Some(hero);
            advance(game, &shock, before, events);
            game.follow_with(Task::Shock(shock));
            return stand(game, hero, tank, events);
        }
    }
    let Some(&(unit, _)) = course
        .victims
        .iter()
        .find(|victim| !shock.met.contains(&victim.0))
    else {
        advance(game, &shock, course.end, events);
        if let Some(target) = course.rammed {
            ram(game, tank, target, shock.from.distance(course.end), events);
        }
        return;
    };
    shock.met.push(unit);
    match game[unit].falling_back {
        true => morale::fall_back(game, unit, events),
        false => morale::test_morale(game, unit, 0, events),
    }
    shock.is_held = game[unit].is_alive() && !game[unit].falling_back;
    let choice: Option<Task> = shock
        .is_held
        .then_some(Task::Choose(Choice::Stand { unit, tank }));
    game.agenda
        .extend(choice.into_iter().chain([Task::Shock(shock)]));
}

/// The models of a unit that are in the way of the shock under way.
pub fn may_stand(battle: &Battle, unit: UnitId) -> Models {
    let Some(Task::Shock(shock)) = battle
        .agenda
        .iter()
        .find(|task| matches!(task, Task::Shock(_)))
    else {
        return Models::new();
    };
    let (start, end) = (
        battle.base(&battle[shock.tank]),
        plot(battle, shock.tank, shock.to, true).end,
    );
    let middle: Spot = Spot::ground(start.spot.at.midpoint(end));
    let way: Vector = (shock.to - start.spot.at).normalize_or(Vector::Y);
    let swept: Base = Base {
        ahead: way * (start.ahead.length() + middle.at.distance(end)),
        ..start.moved_to(middle)
    };
    battle
        .bases(unit)
        .iter()
        .filter(|base| swept.crowds(base, BERTH))
        .map(|base| base.id)
        .collect()
}

/// The one sure hit that a model has on a tank's front: its best, of all its weapons.
pub fn last_blow(battle: &Battle, hero: ModelId, tank: ModelId) -> (Attack, Defence) {
    let (profile, front) = (battle.profile(hero), damage::own_defence(battle, tank));
    let stance = assault::stance(battle, hero, RuleSet::NONE);
    let blow: Attack = assault::best_blows(battle, hero, stance, tank, (front, 0)).1;
    let shots = battle
        .weapons(hero)
        .map(|gun| Attack::shot(profile, RuleSet::NONE, &battle[gun], 0).at_close_range());
    let sure = |attack: Attack| Attack {
        hit: Attack::automatic(0, 0).hit,
        melee: false,
        allows_cover: false,
        ..attack
    };
    let best: Option<Attack> = shortest(shots.chain([blow]).map(sure), |attack| {
        -attack.harm_chance(&front) as f32
    });
    (best.unwrap_or(sure(blow)), front)
}

fn stand(game: &mut Game, hero: ModelId, tank: ModelId, events: &mut Events) {
    notify(events, game[hero].unit, Notice::Stands { model: hero });
    let (attack, front) = last_blow(game, hero, tank);
    strike(game, hero, tank, attack, front.armour, events);
}

fn strike(
    game: &mut Game,
    by: ModelId,
    vehicle: ModelId,
    attack: Attack,
    armour: Option<u8>,
    events: &mut Events,
) {
    let mut wounds: Wounds = Wounds::new(game[vehicle].unit, game[by].unit, Origin::Only(vehicle));
    let hits: Hits = Hits {
        attack,
        count: 1,
        precise: 0,
        barred: &[],
        blind: true,
        armour,
        striker: Some(game[by].profile),
    };
    damage::roll_to_wound(game, &mut wounds, hits, &mut 0, events);
    game.follow_with_all(wounds.into_task());
}

/// Each hits the other, with the armour that meets and the speed of the ram.
fn ram(game: &mut Game, tank: ModelId, target: ModelId, inches: f32, events: &mut Events) {
    notify(
        events,
        game[tank].unit,
        Notice::Rams {
            target: game[target].unit,
        },
    );
    let facing = |model: ModelId, other: ModelId| {
        damage::armour_against(game, model, &Attack::automatic(0, 0), game[other].spot.at)
    };
    let (own, theirs) = (damage::own_defence(game, tank).armour, facing(target, tank));
    for (by, mass, victim, armour) in [(target, theirs, tank, own), (tank, own, target, theirs)] {
        let strength: u8 = mass.unwrap_or(0).saturating_sub(10)
            + (inches / 3.0) as u8
            + u8::from(game.profile(by).has(Rule::Tank));
        strike(
            game,
            by,
            victim,
            Attack::automatic(strength, 0),
            armour,
            events,
        );
    }
}

/// Drives on to a point, and those under the hull or too near it step aside.
fn advance(game: &mut Game, shock: &Shock, to: Vector, events: &mut Events) {
    let (tank, by) = (shock.tank, game[shock.tank].unit);
    if to == game[tank].spot.at {
        return;
    }
    let path = [game[tank].spot, Spot::ground(to)].into_iter().collect();
    let allowance: f32 = movement::move_allowance(game, by);
    movement::shift(
        game,
        by,
        MoveKind::Move,
        allowance,
        vec![Stride { model: tank, path }],
        events,
    );
    game.unit_mut(by).pace = Pace::of(shock.from.distance(to));
    let hull: Base = game.base(&game[tank]);
    let under: Models = game
        .models_of(hull.side.enemy())
        .filter(|model| hull.crowds(&game.base(model), BERTH))
        .map(|model| model.id)
        .collect();
    for model in under {
        let (base, crowd) = (game.base(&game[model]), game.crowd());
        let mates: Vec<Base> = crowd
            .unit(base.unit)
            .into_iter()
            .filter(|mate| mate.id != model)
            .collect();
        let aside = |is_linked: bool| {
            let fits = |moved: &Base| {
                !mates.iter().any(|mate| mate.crowds(moved, 0.0))
                    && (!is_linked || mates.iter().any(|mate| mate.linked(moved)))
            };
            crowd
                .arrange(&[base], base.spot.at, ASIDE, &[0], fits)
                .pop()
        };
        match aside(true).or_else(|| aside(false)) {
            Some(moved) => movement::place(game, base.unit, [(model, moved.spot)], events),
            None => roster::remove(game, model, Fate::Crushed, Some(by), events),
        }
    }
}

/// How a Ramshackle vehicle ends, perhaps after a last swerve.
pub fn fall_apart(game: &mut Game, model: ModelId, events: &mut Events) -> Fate {
    let unit: UnitId = game[model].unit;
    match rolls::roll_for(game, Purpose::Ramshackle, unit, 1, rolls::total, events) {
        ..=2 => Fate::Exploded,
        3 | 4 => {
            let from: Spot = game[model].spot;
            let way: Vector = rolls::roll_arrow(game, Purpose::Scatter, unit, events)
                .unwrap_or(shapes::toward(game[model].facing));
            let inches: f32 =
                rolls::roll_for(game, Purpose::Swerve, unit, 3, rolls::total, events).into();
            let end: Vector = plot(game, model, from.at + way * inches, false).end;
            let path = [from, Spot::ground(end)].into_iter().collect();
            movement::shift(
                game,
                unit,
                MoveKind::Swerve,
                inches,
                vec![Stride { model, path }],
                events,
            );
            Fate::Exploded
        }
        _ => Fate::Wrecked,
    }
}
