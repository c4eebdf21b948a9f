//! One Initiative step: who strikes whom, and the dice for it.

use smallvec::SmallVec;

use super::stance;
use crate::horde::army::{Attack, Defence, HIGHEST, Purpose, Rule, RuleSet};
use crate::horde::formation::{Base, shortest};
use crate::horde::ids::{ModelId, Models, UnitId};
use crate::horde::rules::damage::{self, Hits};
use crate::horde::rules::{conditions, rolls};
use crate::horde::state::{Battle, Event, Events, Game, Notice, Origin, Task, Wounds, notify};

/// One model's blows at one target.
#[derive(Clone, Copy)]
struct Blows {
    model: ModelId,
    target: UnitId,
    /// Its opponent, in a duel.
    rival: Option<ModelId>,
    count: u8,
    attack: Attack,
    precise: bool,
}

/// For each of a unit's engaged models, an enemy that it can strike at: one that it touches, or
/// else one that a squadmate within 2" touches. A duellist can be struck by nobody else.
pub fn engaged(battle: &Battle, unit: UnitId) -> SmallVec<[(ModelId, ModelId); 32]> {
    let enemies: SmallVec<[Base; 64]> = super::fighters(battle, battle[unit].side.enemy())
        .map(|enemy| battle.base(enemy))
        .collect();
    let is_open = |enemy: &&Base| {
        battle[enemy.unit]
            .models
            .iter()
            .any(|&model| !battle.fight.is_duelling(model))
    };
    let touch = |base: Base| {
        let touched = enemies
            .iter()
            .filter(|enemy| enemy.touches(&base))
            .filter(is_open);
        touched
            .min_by_key(|enemy| battle.is_vehicle(enemy.unit))
            .map(|enemy| (base, enemy.id))
    };
    let front: SmallVec<[(Base, ModelId); 32]> = battle
        .members(unit)
        .filter_map(|model| touch(battle.base(model)))
        .collect();
    let foe = |base: Base| {
        let own = front.iter().find(|mate| mate.0.id == base.id);
        own.or_else(|| front.iter().find(|mate| mate.0.linked(&base)))
            .map(|mate| (base.id, mate.1))
    };
    battle
        .members(unit)
        .filter_map(|model| foe(battle.base(model)))
        .collect()
}

/// A unit's models that neither touch an enemy of the fight nor back up one who does.
fn unengaged(battle: &Battle, unit: UnitId) -> Models {
    let touches = |base: &Base| {
        super::fighters(battle, base.side.enemy()).any(|enemy| battle.base(enemy).touches(base))
    };
    let (front, rest): (Vec<Base>, Vec<Base>) = battle.bases(unit).into_iter().partition(touches);
    let apart = rest
        .iter()
        .filter(|base| !front.iter().any(|mate| mate.linked(base)));
    apart.map(|base| base.id).collect()
}

/// The next step at or below `most`. All its blows are rolled before any wound is allocated.
pub fn strike(game: &mut Game, most: u8, events: &mut Events) {
    let is_due =
        |&&(model, initiative): &&(ModelId, u8)| initiative <= most && game[model].is_alive();
    let Some(step) = game
        .fight
        .order
        .iter()
        .filter(is_due)
        .map(|entry| entry.1)
        .max()
    else {
        return;
    };
    let strikers = game
        .fight
        .order
        .iter()
        .filter(is_due)
        .filter(|entry| entry.1 == step);
    let strikers: SmallVec<[ModelId; 64]> = strikers.map(|entry| entry.0).collect();
    let groups: SmallVec<[&[ModelId]; 8]> = strikers
        .chunk_by(|a, b| game[*a].unit == game[*b].unit)
        .collect();
    for models in &groups {
        super::pile_in(game, game[models[0]].unit, models, events);
    }
    let mut tasks = Vec::new();
    for models in groups {
        let mut blows = choose_blows(game, models, events);
        blows.sort_by_key(|blows| (blows.target, blows.rival, game[blows.model].profile));
        for at_one in blows.chunk_by(|a, b| (a.target, a.rival) == (b.target, b.rival)) {
            tasks.extend(roll_blows(game, at_one, step, events));
        }
    }
    tasks.extend((step > 1).then(|| Task::Strike(step - 1)));
    game.follow_with_all(tasks);
}

fn choose_blows(battle: &Battle, models: &[ModelId], events: &mut Events) -> Vec<Blows> {
    let unit = battle[models[0]].unit;
    let (engaged, borrowed) = (
        engaged(battle, unit),
        conditions::borrowed_rules(battle, unit),
    );
    let mut all: Vec<Blows> = Vec::new();
    for &model in models {
        let rival = battle.rival(model);
        let Some(enemy) = rival.or_else(|| {
            engaged
                .iter()
                .find(|pair| pair.0 == model)
                .map(|pair| pair.1)
        }) else {
            continue;
        };
        let target = battle[enemy].unit;
        let is_alike = |last: &&Blows| {
            (battle[last.model].profile, last.target, last.rival)
                == (battle[model].profile, target, rival)
        };
        let blows = all.last().filter(is_alike).map_or_else(
            || {
                let (defence, skill) = stance::guard(battle, enemy);
                let guard = match rival {
                    Some(rival) => (
                        Defence {
                            toughness: defence.own_toughness,
                            ..defence
                        },
                        conditions::skills(battle, rival).0,
                    ),
                    None => (defence, skill),
                };
                let (count, attack) = stance::best_blows(
                    battle,
                    model,
                    stance::stance(battle, model, borrowed),
                    enemy,
                    guard,
                );
                let precise = rival.is_none() && battle.profile(model).has(Rule::Character);
                Blows {
                    model,
                    target,
                    rival,
                    count,
                    attack,
                    precise,
                }
            },
            |last| Blows { model, ..*last },
        );
        if blows.attack.persistent {
            notify(events, unit, Notice::Smashes { model });
        }
        all.push(blows);
    }
    all
}

/// One unit's blows at one target.
fn roll_blows(
    game: &mut Game,
    blows: &[Blows],
    initiative: u8,
    events: &mut Events,
) -> Option<Task> {
    let Blows {
        model,
        target,
        rival,
        ..
    } = blows[0];
    let (unit, first) = (game[model].unit, *game[target].models.first()?);
    let attacks = |blows: &[Blows]| {
        blows
            .iter()
            .map(|blows| u16::from(blows.count))
            .sum::<u16>()
    };
    events.tell(|| {
        let nearest = |model: ModelId| {
            shortest(game.members(target), |enemy| {
                game.apart(enemy, &game[model])
            })
            .map(|enemy| enemy.id)
        };
        let lines = blows.iter().map(|blows| {
            (
                blows.model,
                rival.or_else(|| nearest(blows.model)).unwrap_or(first),
            )
        });
        Event::Struck {
            unit,
            target,
            initiative,
            attacks: attacks(blows),
            lines: lines.collect(),
        }
    });
    let origin = rival.map_or_else(
        || Origin::Fighters(blows.iter().map(|blows| blows.model).collect()),
        Origin::Only,
    );
    let mut wounds = Wounds::new(target, unit, origin);
    let side = game[unit].side as usize;
    let mut spare = if rival.is_some() {
        std::mem::take(&mut game.fight.support[side])
    } else {
        0
    };
    let kind = |blows: &Blows| (blows.attack, blows.precise, game[blows.model].profile);
    let groups: SmallVec<[&[Blows]; 4]> = blows.chunk_by(|a, b| kind(a) == kind(b)).collect();
    let is_mixed = game
        .members(unit)
        .any(|mate| mate.profile != game[model].profile);
    for alike in groups {
        let Blows {
            attack, precise, ..
        } = alike[0];
        let striker = &game[alike[0].model];
        let (profile, kit) = (striker.profile, &game[striker.profile].kit);
        let grenade = kit.clamped.filter(|_| attack.rules.has(Rule::Clamped));
        if is_mixed || grenade.is_some() {
            let weapon = grenade.or(kit.melee);
            notify(events, unit, Notice::Strikes { profile, weapon });
        }
        let hit = rolls::roll_test_with(
            game,
            Purpose::Hit,
            unit,
            attacks(alike),
            attack.hit,
            &mut spare,
            events,
        );
        let armour = damage::armour_against(game, first, &attack, game[model].spot.at);
        let precise = if precise { hit.sixes } else { 0 };
        let barred = if precise > 0 {
            unengaged(game, target)
        } else {
            Models::new()
        };
        let hits = Hits {
            attack,
            count: hit.count,
            precise,
            barred: &barred,
            blind: true,
            armour,
            striker: Some(profile),
        };
        damage::roll_to_wound(game, &mut wounds, hits, &mut spare, events);
    }
    game.fight.support[side] += spare;
    wounds.into_task()
}

/// One hit from each such charger in contact, at its own Strength and with no special rule.
pub fn hammer_of_wrath(game: &mut Game, events: &mut Events) {
    let mut tasks = Vec::new();
    for unit in super::fighting(game, game.side) {
        let has_packs: bool = !game[unit].turn.used.jump;
        let rams =
            |rules: RuleSet| rules.has(Rule::HammerOfWrath) || (has_packs && rules.has(Rule::Jump));
        let Some(target) = game[unit].turn.charged().filter(|_| rams(game[unit].rules)) else {
            continue;
        };
        for model in game[unit].models.clone() {
            let profile = game.profile(model);
            let Some(&enemy) = game[target]
                .models
                .iter()
                .find(|&&enemy| rams(profile.kit.rules) && game.in_contact(model, enemy))
            else {
                continue;
            };
            let attack = Attack {
                melee: true,
                ..Attack::automatic(profile.strength, 0)
            };
            notify(events, unit, Notice::HammerOfWrath { model });
            events.tell(|| Event::Struck {
                unit,
                target,
                initiative: HIGHEST,
                attacks: 1,
                lines: vec![(model, enemy)],
            });
            let origin = game.rival(model).map_or_else(
                || Origin::Fighters(Models::from_slice(&[model])),
                Origin::Only,
            );
            tasks.extend(damage::hits_from(
                game,
                Wounds::new(target, unit, origin),
                attack,
                1,
                events,
            ));
        }
    }
    game.follow_with_all(tasks);
}
