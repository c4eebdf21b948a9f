//! The Shooting phase: who may fire, and a volley from its dice to its wounds.

mod aiming;
mod blast;
mod coverage;
mod guns;
mod mines;
mod plan;
mod psychic;
mod template;

use smallvec::SmallVec;

pub use aiming::*;
pub use blast::*;
pub use coverage::*;
pub use guns::*;
pub use mines::*;
pub use plan::*;
pub use psychic::*;
pub use template::*;

use super::damage::{self, Hits};
use super::rolls::{self, halved};
use super::{conditions, movement};
use crate::horde::army::{Attack, Purpose, Rule, RuleSet, TESLA_HITS, Test, WeaponId};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::biomorphs::HAZARD;
use crate::horde::state::{
    Battle, Event, Events, Game, Instinct, Notice, Origin, Phase, Refusal, Shooting, Task, Unit,
    Volley, Wounds, notify, refuse_if,
};
use crate::table::shapes;

/// A swooping monster stays up on this or more.
pub const STAYS_ALOFT: u8 = 3;
const CRASH: Attack = Attack::automatic(9, 2);

/// A volley being resolved.
pub struct Salvo {
    unit: UnitId,
    firers: Models,
    overwatch: bool,
    focus: Option<u8>,
    /// The target's first, then those of any other unit under a marker.
    wounds: SmallVec<[Wounds; 1]>,
    hit: bool,
    /// What its own guns have done to it.
    burns: Vec<Task>,
}

impl Salvo {
    fn new(unit: UnitId, firers: Models) -> Self {
        Self {
            unit,
            firers,
            overwatch: false,
            focus: None,
            wounds: SmallVec::new(),
            hit: false,
            burns: Vec::new(),
        }
    }

    fn wounds_on(&mut self, target: UnitId) -> &mut Wounds {
        let known = self.wounds.iter().position(|wounds| {
            wounds.target == target && matches!(wounds.origin, Origin::Firers(_))
        });
        let index = known.unwrap_or_else(|| {
            let wounds = Wounds::new(target, self.unit, Origin::Firers(self.firers.clone()));
            self.wounds.push(Wounds {
                may_duck: !self.overwatch,
                focus: self.focus.take(),
                ..wounds
            });
            self.wounds.len() - 1
        });
        &mut self.wounds[index]
    }
}

/// Whether a unit may still fire in this phase, at anything.
pub fn can_shoot(battle: &Battle, unit: UnitId) -> Result<(), Refusal> {
    let unit: &Unit = conditions::acting_anywhere(battle, unit, Phase::Shooting)?;
    let has_spirit: bool = unit.rules.has(Rule::MachineSpirit)
        && !unit.turn.used.machine_spirit
        && unit.turn.used.guns != 0;
    let is_racing = |transport: UnitId| battle[transport].turn.run_roll().is_some();
    refuse_if([
        (unit.turn.run_roll().is_some(), Refusal::Ran),
        (unit.turn.shot_at().is_some() && !has_spirit, Refusal::Fired),
        (unit.aboard.is_some_and(is_racing), Refusal::TooFast),
        (
            movement::must_close_up(battle, unit.id),
            Refusal::MustCloseUp,
        ),
        (
            unit.turn.instinct == Some(Instinct::Feed),
            Refusal::Instinct,
        ),
    ])
}

/// The shots that a volley would fire now. With powers to cast, there may be none.
pub fn plan_volley(battle: &Battle, volley: &Volley) -> Result<Shots, Refusal> {
    can_shoot(battle, volley.unit)?;
    refuse_if([
        (
            battle.enemy_of(volley.unit, volley.target)?.locked,
            Refusal::TargetLocked,
        ),
        (
            volley.aim.is_some_and(|aim| !aim.at.is_finite()),
            Refusal::Nowhere,
        ),
    ])?;
    for weapon in [volley.weapon, volley.grenade].into_iter().flatten() {
        let carried = battle[volley.unit]
            .models
            .iter()
            .any(|&model| battle.weapons(model).any(|own| own == weapon));
        refuse_if([(!carried, Refusal::NoWeapon)])?;
    }
    for (model, weapons) in &volley.picks {
        let is_carried = |weapon: &WeaponId| battle.weapons(*model).any(|own| own == *weapon);
        refuse_if([(
            !battle[volley.unit].models.contains(model) || !weapons.iter().all(is_carried),
            Refusal::NoWeapon,
        )])?;
    }
    psychic::check_powers(battle, volley)?;
    match plan::aim_volley(battle, volley, false) {
        Err(_) if !volley.powers.is_empty() => Ok(Shots::new()),
        shots => shots,
    }
}

pub fn check_volley(battle: &Battle, volley: &Volley) -> Result<(), Refusal> {
    plan_volley(battle, volley).map(drop)
}

pub fn declare_volley(game: &mut Game, volley: Volley) {
    let target = volley.target;
    game.unit_mut(volley.unit).turn.shooting = Shooting::Fired {
        target,
        braced: false,
    };
    for &power in &volley.powers {
        if let Some(model) = psychic::caster(game, volley.unit, power) {
            game.agenda.push_back(Task::Cast {
                model,
                power,
                target,
            });
        }
    }
    game.agenda.push_back(Task::Fire(volley));
}

/// Fires a declared volley with whoever is left to fire it, at whatever is left to hit.
pub fn fire(game: &mut Game, volley: &Volley, events: &mut Events) {
    if let Ok(shots) = plan::aim_volley(game, volley, false) {
        loose(game, volley, shots, false, events);
    }
}

pub fn loose(
    game: &mut Game,
    volley: &Volley,
    mut shots: Shots,
    overwatch: bool,
    events: &mut Events,
) {
    let Volley { unit, target, .. } = *volley;
    let mut firers: Models = shots.iter().map(|shot| shot.model).collect();
    firers.dedup();
    face(game, shots[0].model, shots[0].at, events);
    let braces = shots.iter().any(|shot| guns::braces(game, shot));
    if let Shooting::Fired { braced, .. } = &mut game.unit_mut(unit).turn.shooting {
        *braced |= braces;
    }
    shots.retain(|shot| {
        !game[shot.weapon].has(Rule::Psychic)
            || psychic::channel(game, shot.model, Some(target), events)
    });
    spend(game, &mut shots, events);
    shots.sort_by_key(|shot| (shot.weapon, shot.attack.hit.needs, shot.precise));
    let mut salvo = Salvo {
        overwatch,
        focus: volley.focus,
        ..Salvo::new(unit, firers)
    };
    if let Some(cover) = volley.focus {
        notify(events, unit, Notice::FocusedFire { cover });
    }
    salvo.wounds_on(target);
    for group in shots.chunk_by(|a, b| a.weapon == b.weapon) {
        let (weapon, lines) = (
            group[0].weapon,
            group
                .iter()
                .map(|shot| (game.vantage(shot.model).id, shot.at)),
        );
        events.tell(|| Event::Fired {
            unit,
            target,
            weapon,
            overwatch,
            lines: lines.collect(),
        });
        fire_weapon(game, &mut salvo, target, group, events);
    }
    if salvo.hit && game[target].swooping {
        game.follow_with(Task::Grounding {
            unit: target,
            by: unit,
        });
    }
    land(game, salvo);
}

/// Notes the guns that cannot fire again, and rolls for those with no fixed number of shots.
fn spend(game: &mut Game, shots: &mut [Shot], events: &mut Events) {
    let mut rolled: Option<u8> = None;
    for shot in shots {
        let unit: UnitId = game[shot.model].unit;
        if game[shot.weapon].has(Rule::OneShot) {
            game.model_mut(shot.model).lost_weapons |= shot.slots;
        }
        if game[shot.weapon].has(Rule::RandomShots) {
            shot.count = *rolled.get_or_insert_with(|| {
                rolls::roll_for(game, Purpose::Shots, unit, 1, halved, events)
            });
        }
        if game.profile(shot.model).has(Rule::MachineSpirit) {
            let used = &mut game.unit_mut(unit).turn.used;
            used.guns |= shot.slots;
            used.machine_spirit |= shot.by_spirit;
        }
    }
}

/// A gun that Gets Hot wounds its firer. A vehicle shrugs each off on a 4+.
fn overheat(
    game: &mut Game,
    salvo: &mut Salvo,
    model: ModelId,
    mut count: u16,
    events: &mut Events,
) {
    let unit: UnitId = salvo.unit;
    notify(events, unit, Notice::Overheats { model });
    if game.profile(model).is_vehicle() {
        count -= rolls::roll_test(game, Purpose::GetsHot, unit, count, Test::on(4), events).count;
    }
    salvo.burns.extend(
        Wounds::new(unit, unit, Origin::Only(model))
            .with(count, HAZARD)
            .into_task(),
    );
}

/// Queues a salvo's wounds, and then the Pinning tests that they may cause.
fn land(game: &mut Game, salvo: Salvo) {
    game.follow_with_all(salvo.burns);
    for wounds in &salvo.wounds {
        let pins = |rules: RuleSet| rules.has(Rule::Pinning) || rules.has(Rule::Barrage);
        if !salvo.overwatch && wounds.pools.iter().any(|pool| pins(pool.attack.rules)) {
            game.follow_with(Task::Pinning(wounds.target));
        }
    }
    game.follow_with_all(salvo.wounds.into_iter().filter_map(Wounds::into_task));
}

/// The shots of one kind of weapon.
fn fire_weapon(
    game: &mut Game,
    salvo: &mut Salvo,
    target: UnitId,
    shots: &[Shot],
    events: &mut Events,
) {
    if shots[0].attack.rules.has(Rule::Barrage) && shots[0].marker.is_some() {
        return blast::fire_barrage(game, salvo, shots, events);
    }
    let kind = |shot: &Shot| {
        (
            shot.attack,
            shot.precise,
            shot.armour,
            game[shot.model].profile,
            aiming::barred_to(game, shot),
        )
    };
    let groups: SmallVec<[&[Shot]; 4]> = shots
        .chunk_by(|a, b| {
            a.marker.is_none() && !a.attack.rules.has(Rule::GetsHot) && kind(a) == kind(b)
        })
        .collect();
    let is_mixed = groups.len() > 1;
    for group in groups {
        let shot = &group[0];
        let Shot { attack, armour, .. } = *shot;
        let (count, precise) = match shot.marker {
            Some(Marker::Template { tip, direction }) => {
                template::lay_template(game, salvo, shot, tip, direction, events);
                continue;
            }
            Some(Marker::Blast { centre, deduction }) => {
                blast::fire_blasts(game, salvo, shot, centre, deduction, events);
                continue;
            }
            Some(Marker::WallOfDeath) => (
                rolls::roll_for(game, Purpose::Hits, salvo.unit, 1, halved, events).into(),
                0,
            ),
            None => {
                if is_mixed {
                    let profile = game[shot.model].profile;
                    notify(events, salvo.unit, Notice::Fires { profile });
                }
                let dice = group.iter().map(|shot| u16::from(shot.count)).sum();
                let hits =
                    rolls::roll_test(game, Purpose::Hit, salvo.unit, dice, attack.hit, events);
                if hits.ones > 0 && attack.rules.has(Rule::GetsHot) {
                    overheat(game, salvo, shot.model, hits.ones, events);
                }
                let arcs: u16 = if attack.rules.has(Rule::Tesla) {
                    TESLA_HITS * hits.sixes
                } else {
                    0
                };
                (hits.count + arcs, if shot.precise { hits.sixes } else { 0 })
            }
        };
        salvo.hit |= count > 0;
        let barred = if precise > 0 {
            aiming::barred_to(game, shot)
        } else {
            Models::new()
        };
        let hits = Hits {
            attack,
            count,
            precise,
            barred: &barred,
            armour,
            blind: !game[shot.weapon].needs_sight(),
            striker: Some(game[shot.model].profile),
        };
        damage::roll_to_wound(game, salvo.wounds_on(target), hits, &mut 0, events);
    }
}

/// One hit for each model under a marker, which are listed unit by unit.
fn hit_under(
    game: &mut Game,
    salvo: &mut Salvo,
    shot: &Shot,
    under: &[ModelId],
    blind: bool,
    events: &mut Events,
) {
    for (first, count) in by_unit(game, under) {
        let armour = damage::armour_against(game, first, &shot.attack, game[shot.model].spot.at);
        let hits = Hits {
            attack: shot.attack,
            count,
            precise: 0,
            barred: &[],
            blind,
            armour,
            striker: Some(game[shot.model].profile),
        };
        damage::roll_to_wound(
            game,
            salvo.wounds_on(game[first].unit),
            hits,
            &mut 0,
            events,
        );
    }
}

/// The first model and the number of each run of one unit's models.
pub fn by_unit(battle: &Battle, models: &[ModelId]) -> SmallVec<[(ModelId, u16); 4]> {
    let runs = models.chunk_by(|a, b| battle[*a].unit == battle[*b].unit);
    runs.map(|run| (run[0], run.len() as u16)).collect()
}

/// Turns a walker that can move toward a model.
pub fn face(game: &mut Game, model: ModelId, other: ModelId, events: &mut Events) {
    if game.profile(model).is_walker()
        && conditions::can_turn(game, game[model].unit)
        && game.side_of(model) == game.side
    {
        let facing = shapes::heading_of(game[other].spot.at - game[model].spot.at);
        turn_to(game, model, facing, events);
    }
}

pub fn turn_to(game: &mut Game, model: ModelId, facing: f32, events: &mut Events) {
    game.model_mut(model).facing = facing;
    events.tell(|| Event::Turned { model, facing });
}

pub fn test_grounding(game: &mut Game, unit: UnitId, by: UnitId, events: &mut Events) {
    let Some(&model) = game[unit].models.first() else {
        return;
    };
    if !rolls::passes(game, Purpose::Grounding, unit, STAYS_ALOFT, events) {
        game.unit_mut(unit).swooping = false;
        notify(events, unit, Notice::Grounded);
        let crash = damage::hits_from(
            game,
            Wounds::new(unit, by, Origin::Only(model)),
            CRASH,
            1,
            events,
        );
        game.follow_with_all(crash);
    }
}
