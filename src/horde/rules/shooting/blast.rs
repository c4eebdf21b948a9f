//! Blasts and barrages: placing the marker, and where it scatters to.

use smallvec::SmallVec;

use super::plan::{Marker, Shot};
use super::{Salvo, mines};
use crate::horde::army::{Attack, ProfileId, Purpose, Rule, Weapon, WeaponId, WeaponKind};
use crate::horde::formation::{Base, Stride, shortest, sort_by_length};
use crate::horde::ids::{ModelId, Models, Side, UnitId};
use crate::horde::rules::damage::{self, Hits};
use crate::horde::rules::rolls::{self, halved, total};
use crate::horde::rules::{conditions, cover};
use crate::horde::state::{
    Battle, Event, Events, Game, Model, Notice, Origin, Refusal, Task, Wounds, notify, refuse_if,
};
use crate::horde::terrain::paths::squared_miss;
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::{Vector, shapes};

/// A barrage that lands with no enemy this near leaves its mines instead.
const MINE_RANGE: f32 = 6.0;

fn radius_of(weapon: &Weapon) -> f32 {
    weapon.area.blast_radius().unwrap_or(0.0)
}

/// The models that a marker touches, unit by unit. One that has left the table touches none.
pub fn under_blast(battle: &Battle, centre: Spot, radius: f32) -> Models {
    let under = battle
        .models()
        .filter(|model| model.is_under(centre, radius) && !battle[model.unit].swooping);
    under
        .filter(|_| battle.terrain().on_board(centre.at, 0.0))
        .map(|model| model.id)
        .collect()
}

/// The model to centre a blast on: the nearest to `aim`, or else the one where it covers the most.
pub fn aim_blast(
    battle: &Battle,
    firer: &Model,
    weapon: &Weapon,
    target: UnitId,
    aim: Option<Spot>,
    bears: impl Fn(&Model) -> bool,
) -> Result<ModelId, Refusal> {
    let radius = radius_of(weapon);
    let in_range = battle
        .members(target)
        .filter(|other| battle.apart(firer, other) <= weapon.range + TOLERANCE);
    let rank = |other: &Model| match aim {
        Some(aim) => battle.apart_from(other, aim, -other.radius),
        None => {
            -(battle
                .members(target)
                .filter(|mate| mate.is_under(other.spot, radius))
                .count() as f32)
        }
    };
    let mut choices: SmallVec<[(&Model, f32); 32]> =
        in_range.map(|other| (other, rank(other))).collect();
    sort_by_length(&mut choices, |choice| choice.1);
    let seen = choices
        .iter()
        .map(|choice| choice.0)
        .filter(|other| bears(other));
    let is_safe = |other: &&Model| {
        !battle
            .models_of(battle[firer.unit].side)
            .any(|friend| friend.is_under(other.spot, radius))
    };
    let tries = if aim.is_some() { 1 } else { usize::MAX };
    seen.take(tries)
        .find(is_safe)
        .map(|other| other.id)
        .ok_or(Refusal::FriendUnderMarker)
}

/// How far a marker moves. Twin-linked, one that moves by more than its radius is rolled again.
fn scatter(
    game: &mut Game,
    unit: UnitId,
    shot: &Shot,
    deduction: u8,
    events: &mut Events,
) -> Vector {
    let roll = |game: &mut Game, events: &mut Events| {
        let Some(arrow) = rolls::roll_arrow(game, Purpose::Scatter, unit, events) else {
            return Vector::ZERO;
        };
        arrow
            * f32::from(rolls::roll_for(
                game,
                Purpose::Scatter,
                unit,
                2,
                |dice| total(dice).saturating_sub(deduction),
                events,
            ))
    };
    let first = roll(game, events);
    if shot.attack.rules.has(Rule::TwinLinked) && first.length() > radius_of(&game[shot.weapon]) {
        notify(events, unit, Notice::ScattersAgain);
        return roll(game, events);
    }
    first
}

fn drop_marker(
    battle: &Battle,
    unit: UnitId,
    aimed: Vector,
    landed: Spot,
    weapon: WeaponId,
    events: &mut Events,
) -> Models {
    let radius = radius_of(&battle[weapon]);
    let under = under_blast(battle, landed, radius);
    events.tell(|| Event::Blast {
        unit,
        aimed,
        landed,
        radius,
        hit: under.to_vec(),
    });
    under
}

pub fn fire_blasts(
    game: &mut Game,
    salvo: &mut Salvo,
    shot: &Shot,
    centre: Spot,
    deduction: u8,
    events: &mut Events,
) {
    for _ in 0..shot.count {
        if shot.attack.rules.has(Rule::GetsHot)
            && rolls::roll_test(
                game,
                Purpose::GetsHot,
                salvo.unit,
                1,
                super::stays_cool(&shot.attack),
                events,
            )
            .count
                == 0
        {
            super::overheat(game, salvo, shot.model, 1, events);
            continue;
        }
        let at = centre.at + scatter(game, salvo.unit, shot, deduction, events);
        let landed = game.terrain().landing(Spot::new(at, centre.floor));
        let under = drop_marker(game, salvo.unit, centre.at, landed, shot.weapon, events);
        super::hit_under(game, salvo, shot, &under, true, events);
    }
}

/// The nearest gun's marker scatters, and the others fall against it.
pub fn fire_barrage(game: &mut Game, salvo: &mut Salvo, shots: &[Shot], events: &mut Events) {
    let Some(
        shot @ &Shot {
            marker: Some(Marker::Blast { centre, deduction }),
            ..
        },
    ) = shortest(shots, |shot| game.apart(&game[shot.model], &game[shot.at]))
    else {
        return;
    };
    let (unit, radius) = (salvo.unit, radius_of(&game[shot.weapon]));
    let markers: usize = shots.iter().map(|shot| usize::from(shot.count)).sum();
    let first = centre.at + scatter(game, unit, shot, deduction, events);
    let landed = roof(game, first);
    // Seen from above, since the marker lands on a roof but its mines lie on the ground.
    let is_wasted = game[unit].side == Side::Attacker
        && !game
            .models_of(game[unit].side.enemy())
            .any(|enemy| enemy.spot.at.distance(first) - enemy.radius <= MINE_RANGE);
    if let Some(mine) = game
        .profile(shot.model)
        .kit
        .spawns
        .filter(|&young| is_wasted && game[young].is_mine())
    {
        events.tell(|| Event::Blast {
            unit,
            aimed: centre.at,
            landed,
            radius: 0.0,
            hit: Vec::new(),
        });
        return mines::sow_mines(game, mine, first, markers, events);
    }
    shell(game, salvo, shot, centre.at, first, events);
    for _ in 1..markers {
        // On a hit it may go anywhere touching the first, so it goes as near the target as it can.
        let at = match rolls::roll_arrow(game, Purpose::Barrage, unit, events) {
            Some(arrow) => first + arrow * 2.0 * radius,
            None => first + (centre.at - first).clamp_length_max(2.0 * radius),
        };
        shell(game, salvo, shot, centre.at, at, events);
    }
}

/// Where a shell bursts: on the highest floor or roof under it.
fn roof(battle: &Battle, at: Vector) -> Spot {
    let floors = battle.terrain().decks_over(at).map(|deck| deck.floor);
    Spot::new(at, floors.max().unwrap_or(0))
}

/// One marker of a barrage, whose wounds come from its own centre.
fn shell(
    game: &mut Game,
    salvo: &mut Salvo,
    shot: &Shot,
    aimed: Vector,
    at: Vector,
    events: &mut Events,
) {
    let landed = roof(game, at);
    let under = drop_marker(game, salvo.unit, aimed, landed, shot.weapon, events);
    for (first, count) in super::by_unit(game, &under) {
        let mut wounds = Wounds {
            may_duck: true,
            ..Wounds::new(game[first].unit, salvo.unit, Origin::Marker(landed))
        };
        let armour = damage::armour_against(game, first, &shot.attack, at);
        damage::roll_to_wound(
            game,
            &mut wounds,
            Hits {
                attack: shot.attack,
                count,
                precise: 0,
                barred: &[],
                blind: true,
                armour,
                striker: Some(game[shot.model].profile),
            },
            &mut 0,
            events,
        );
        salvo.wounds.push(wounds);
    }
}

/// A flyer's bombs, if it has not dropped them.
pub fn bombs(battle: &Battle, model: ModelId) -> Option<WeaponId> {
    battle
        .weapons(model)
        .find(|&weapon| battle[weapon].kind == WeaponKind::Bomb)
}

pub fn carries_bombs(battle: &Battle, profile: ProfileId) -> bool {
    let mut guns = battle[profile].kit.guns.iter();
    guns.any(|&gun| battle[gun].kind == WeaponKind::Bomb)
}

/// The enemies under a flight who may be shot at.
pub fn flown_over<'a>(
    battle: &'a Battle,
    flyer: &Base,
    flight: &Stride,
) -> impl Iterator<Item = &'a Model> {
    let (from, to, radius) = (flight.path[0].at, flight.end().at, flyer.radius);
    battle.models_of(flyer.side.enemy()).filter(move |enemy| {
        let reach = enemy.radius + radius;
        squared_miss(from, to, enemy.spot.at) <= reach * reach && !battle[enemy.unit].locked
    })
}

pub fn check_bombing(
    battle: &Battle,
    has_bombs: bool,
    flyer: &Base,
    flight: &Stride,
    target: UnitId,
) -> Result<(), Refusal> {
    let is_under = flown_over(battle, flyer, flight).any(|enemy| enemy.unit == target);
    refuse_if([
        (!has_bombs, Refusal::NoWeapon),
        (!is_under, Refusal::NotFlownOver),
    ])
}

pub fn drop_bombs(game: &mut Game, model: ModelId, target: Option<UnitId>) {
    game.agenda
        .extend(target.map(|target| Task::Bomb { model, target }));
}

pub fn bomb(game: &mut Game, model: ModelId, target: UnitId, events: &mut Events) {
    let Some(weapon) = bombs(game, model) else {
        return;
    };
    let anywhere = Weapon {
        range: f32::INFINITY,
        ..game[weapon].clone()
    };
    let Ok(at) = aim_blast(game, &game[model], &anywhere, target, None, |other| {
        !anywhere.needs_sight() || cover::sees(game, model, other.id)
    }) else {
        return;
    };
    let (unit, profile) = (game[model].unit, game.profile(model));
    let attack = Attack::shot(profile, profile.kit.rules, &anywhere, 0);
    let marker = Some(Marker::Blast {
        centre: game[at].spot,
        deduction: conditions::skills(game, model).1,
    });
    damage::lose_weapon(game, model, weapon);
    events.tell(|| Event::Fired {
        unit,
        target,
        weapon,
        overwatch: false,
        lines: vec![(model, at)],
    });
    let count = rolls::roll_for(game, Purpose::Blasts, unit, 1, halved, events);
    let mut salvo = Salvo::new(unit, [model].into_iter().collect());
    fire_barrage(
        game,
        &mut salvo,
        &[Shot {
            model,
            weapon,
            at,
            attack,
            count,
            precise: false,
            armour: None,
            marker,
            slots: 0,
            by_spirit: false,
        }],
        events,
    );
    super::land(game, salvo);
}

/// A mine that has been taken off the board goes off where it stood.
pub fn burst(game: &mut Game, mine: ModelId, events: &mut Events) {
    let (unit, spot, profile) = (game[mine].unit, game[mine].spot, game.profile(mine));
    if let Some(&weapon) = profile.kit.guns.first() {
        let attack = Attack::shot(profile, profile.kit.rules, &game[weapon], 0);
        let under = drop_marker(game, unit, spot.at, spot, weapon, events);
        damage::strike_all(game, &under, unit, spot, attack, events);
    }
}

/// The offsets that a marker may scatter by, each with its chance: every distance, in twelve directions.
pub fn scatters(deduction: u8) -> impl Iterator<Item = (Vector, f64)> {
    const DIRECTIONS: u8 = 12;
    let arrows = (2..=12_u8).flat_map(move |roll| {
        let chance = f64::from(6 - roll.abs_diff(7)) / 36.0 * (2.0 / 3.0) / f64::from(DIRECTIONS);
        let distance = f32::from(roll.saturating_sub(deduction));
        (0..DIRECTIONS).map(move |step| {
            (
                shapes::toward(360.0 * f32::from(step) / f32::from(DIRECTIONS)) * distance,
                chance,
            )
        })
    });
    [(Vector::ZERO, 1.0 / 3.0)].into_iter().chain(arrows)
}
