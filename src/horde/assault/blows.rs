//! One Initiative step: who strikes whom, and the dice for it.

use smallvec::SmallVec;

use crate::horde::attack::{Attack, Defence, HIGHEST, Hits, Origin, Wounds};
use crate::horde::catalogue::Rule;
use crate::horde::formation::{Base, shortest};
use crate::horde::turn::{Task, notify};
use crate::horde::{Event, Events, Game, ModelId, Models, Notice, Purpose, UnitId};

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

impl Game {
    /// For each of a unit's engaged models, an enemy that it can strike at: one that it touches, or
    /// else one that a squadmate within 2" touches. A duellist can be struck by nobody else.
    pub(super) fn engaged(&self, unit: UnitId) -> SmallVec<[(ModelId, ModelId); 32]> {
        let enemies: SmallVec<[Base; 64]> = self
            .fighters(self[unit].side.enemy())
            .map(|enemy| self.base(enemy))
            .collect();
        let is_open = |enemy: &&Base| {
            self[enemy.unit]
                .models
                .iter()
                .any(|&model| !self.fight.is_duelling(model))
        };
        let touch = |base: Base| {
            let touched = enemies
                .iter()
                .filter(|enemy| enemy.touches(&base))
                .filter(is_open);
            touched
                .min_by_key(|enemy| self.is_walker(enemy.unit))
                .map(|enemy| (base, enemy.id))
        };
        let front: SmallVec<[(Base, ModelId); 32]> = self
            .members(unit)
            .filter_map(|model| touch(self.base(model)))
            .collect();
        let foe = |base: Base| {
            let own = front.iter().find(|mate| mate.0.id == base.id);
            own.or_else(|| front.iter().find(|mate| mate.0.linked(&base)))
                .map(|mate| (base.id, mate.1))
        };
        self.members(unit)
            .filter_map(|model| foe(self.base(model)))
            .collect()
    }

    /// A unit's models that neither touch an enemy of the fight nor back up one who does.
    fn unengaged(&self, unit: UnitId) -> Models {
        let touches = |base: &Base| {
            self.fighters(base.side.enemy())
                .any(|enemy| self.base(enemy).touches(base))
        };
        let (front, rest): (Vec<Base>, Vec<Base>) = self.bases(unit).into_iter().partition(touches);
        let apart = rest
            .iter()
            .filter(|base| !front.iter().any(|mate| mate.linked(base)));
        apart.map(|base| base.id).collect()
    }

    /// The next step at or below `most`. All its blows are rolled before any wound is allocated.
    pub(in crate::horde) fn strike(&mut self, most: u8, events: &mut Events) {
        let is_due =
            |&&(model, initiative): &&(ModelId, u8)| initiative <= most && self[model].is_alive();
        let Some(step) = self
            .fight
            .order
            .iter()
            .filter(is_due)
            .map(|entry| entry.1)
            .max()
        else {
            return;
        };
        let strikers = self
            .fight
            .order
            .iter()
            .filter(is_due)
            .filter(|entry| entry.1 == step);
        let strikers: SmallVec<[ModelId; 64]> = strikers.map(|entry| entry.0).collect();
        let groups: SmallVec<[&[ModelId]; 8]> = strikers
            .chunk_by(|a, b| self[*a].unit == self[*b].unit)
            .collect();
        for models in &groups {
            self.pile_in(self[models[0]].unit, models, events);
        }
        let mut tasks = Vec::new();
        for models in groups {
            let mut blows = self.choose_blows(models, events);
            blows.sort_by_key(|blows| (blows.target, blows.rival, self[blows.model].profile));
            for at_one in blows.chunk_by(|a, b| (a.target, a.rival) == (b.target, b.rival)) {
                tasks.extend(self.roll_blows(at_one, step, events));
            }
        }
        tasks.extend((step > 1).then(|| Task::Strike(step - 1)));
        self.follow_with_all(tasks);
    }

    fn choose_blows(&self, models: &[ModelId], events: &mut Events) -> Vec<Blows> {
        let unit = self[models[0]].unit;
        let (engaged, borrowed) = (self.engaged(unit), self.borrowed_rules(unit));
        let mut all: Vec<Blows> = Vec::new();
        for &model in models {
            let rival = self.rival(model);
            let Some(enemy) = rival.or_else(|| {
                engaged
                    .iter()
                    .find(|pair| pair.0 == model)
                    .map(|pair| pair.1)
            }) else {
                continue;
            };
            let target = self[enemy].unit;
            let is_alike = |last: &&Blows| {
                (self[last.model].profile, last.target, last.rival)
                    == (self[model].profile, target, rival)
            };
            let blows = all.last().filter(is_alike).map_or_else(
                || {
                    let (defence, skill) = self.guard(enemy);
                    let guard = match rival {
                        Some(rival) => (
                            Defence {
                                toughness: defence.own_toughness,
                                ..defence
                            },
                            self.skills(rival).0,
                        ),
                        None => (defence, skill),
                    };
                    let (count, attack) =
                        self.best_blows(model, self.stance(model, borrowed), enemy, guard);
                    let precise = rival.is_none() && self.profile(model).has(Rule::Character);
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
    fn roll_blows(&mut self, blows: &[Blows], initiative: u8, events: &mut Events) -> Option<Task> {
        let Blows {
            model,
            target,
            rival,
            ..
        } = blows[0];
        let (unit, first) = (self[model].unit, *self[target].models.first()?);
        let attacks = |blows: &[Blows]| {
            blows
                .iter()
                .map(|blows| u16::from(blows.count))
                .sum::<u16>()
        };
        events.tell(|| {
            let nearest = |model: ModelId| {
                shortest(self.members(target), |enemy| {
                    enemy.distance_to(&self[model])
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
        let side = self[unit].side as usize;
        let mut spare = if rival.is_some() {
            std::mem::take(&mut self.fight.support[side])
        } else {
            0
        };
        let kind = |blows: &Blows| (blows.attack, blows.precise, self[blows.model].profile);
        let groups: SmallVec<[&[Blows]; 4]> = blows.chunk_by(|a, b| kind(a) == kind(b)).collect();
        let is_mixed = self
            .members(unit)
            .any(|mate| mate.profile != self[model].profile);
        for alike in groups {
            let Blows {
                attack, precise, ..
            } = alike[0];
            let striker = &self[alike[0].model];
            let (profile, kit) = (striker.profile, &self[striker.profile].kit);
            let grenade = kit.clamped.filter(|_| attack.rules.has(Rule::Clamped));
            if is_mixed || grenade.is_some() {
                let weapon = grenade.or(kit.melee);
                notify(events, unit, Notice::Strikes { profile, weapon });
            }
            let hit = self.roll_test_with(
                Purpose::Hit,
                unit,
                attacks(alike),
                attack.hit,
                &mut spare,
                events,
            );
            let armour = self.armour_against(first, &attack, self[model].spot.at);
            let precise = if precise { hit.sixes } else { 0 };
            let barred = if precise > 0 {
                self.unengaged(target)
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
            self.roll_to_wound(&mut wounds, hits, &mut spare, events);
        }
        self.fight.support[side] += spare;
        wounds.into_task()
    }

    /// One hit from each charging monster in contact, at its own Strength and with no special rule.
    pub(super) fn hammer_of_wrath(&mut self, events: &mut Events) {
        let mut tasks = Vec::new();
        for unit in self.fighting(self.side) {
            let Some(target) = self[unit]
                .turn
                .charged()
                .filter(|_| self[unit].rules.has(Rule::HammerOfWrath))
            else {
                continue;
            };
            for model in self[unit].models.clone() {
                let profile = self.profile(model);
                let Some(&enemy) = self[target].models.iter().find(|&&enemy| {
                    profile.has(Rule::HammerOfWrath) && self.in_contact(model, enemy)
                }) else {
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
                let origin = self.rival(model).map_or_else(
                    || Origin::Fighters(Models::from_slice(&[model])),
                    Origin::Only,
                );
                tasks.extend(self.hits_from(Wounds::new(target, unit, origin), attack, 1, events));
            }
        }
        self.follow_with_all(tasks);
    }
}
