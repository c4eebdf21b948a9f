//! One Initiative step: who strikes whom, with what, and how often.

use smallvec::SmallVec;

use crate::horde::attack::{Attack, Defence, Fighter, HIGHEST, Hits, Origin, Wounds};
use crate::horde::catalogue::{Catalogue, Profile, ProfileId, Rule, RuleSet};
use crate::horde::formation::{Base, shortest};
use crate::horde::turn::{Task, notify};
use crate::horde::{Event, Events, Form, Game, ModelId, Models, Notice, Purpose, UnitId};

/// What changes a model's blows from those of its profile.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub weapon_skill: u8,
    pub borrowed: RuleSet,
    pub charged: bool,
    /// Its charge gives no extra attack.
    pub smothered: bool,
    pub extra_strength: u8,
    pub extra_attacks: i8,
    pub disarmed: bool,
    pub smashes: bool,
}

impl Stance {
    /// A model's number of attacks, and each of them.
    pub fn blows(self, catalogue: &Catalogue, profile: &Profile, enemy_skill: u8) -> (u8, Attack) {
        let rules = profile.kit.rules | self.borrowed;
        let furious =
            self.charged && (rules.has(Rule::FuriousCharge) || rules.has(Rule::AdrenalGlands));
        let (attacks, strength) = if self.smashes {
            (profile.attacks.div_ceil(2), 2 * profile.strength)
        } else {
            (profile.attacks, profile.strength)
        };
        let fighter = Fighter {
            weapon_skill: self.weapon_skill,
            strength: strength + self.extra_strength + u8::from(furious),
            rules,
            weapon: profile
                .kit
                .melee
                .filter(|_| !self.disarmed)
                .map(|weapon| &catalogue[weapon]),
        };
        let charge =
            u8::from(self.charged && !self.smothered) * (1 + u8::from(rules.has(Rule::Rage)));
        let count = (attacks + charge + u8::from(profile.kit.two_weapons))
            .saturating_add_signed(self.extra_attacks);
        let attack = Attack {
            persistent: self.smashes,
            ..Attack::blow(fighter, enemy_skill)
        };
        (count.max(attacks.min(1)), attack)
    }
}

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
    fn stance(&self, model: ModelId, borrowed: RuleSet) -> Stance {
        let unit = &self[self[model].unit];
        let extra = self.form_bonus(unit.id, Form::Attacks) + u8::from(unit.turn.counter_attacks);
        Stance {
            weapon_skill: self.skills(model).0,
            borrowed,
            charged: unit.turn.charged.is_some(),
            smothered: unit
                .turn
                .charged
                .is_some_and(|target| self[self[target].profile].has(Rule::SporeCloud)),
            extra_strength: self.form_bonus(unit.id, Form::Strength),
            extra_attacks: extra as i8 - i8::from(!self.can_turn(unit.id)),
            disarmed: self
                .profile(model)
                .kit
                .melee
                .is_some_and(|melee| self.weapons(model).all(|weapon| weapon != melee)),
            smashes: false,
        }
    }

    /// A model as blows find it, and the Weapon Skill that they are compared with.
    fn guard(&self, model: ModelId) -> (Defence, u8) {
        let armour = self.armour_against(
            model,
            &Attack {
                melee: true,
                ..Attack::automatic(0, 0)
            },
            self[model].spot.at,
        );
        (
            Defence {
                armour,
                ..self.defence(model)
            },
            self.majority(self[model].unit, |other| self.skills(other).0),
        )
    }

    /// The better of a model's usual blows, a Smash at a vehicle and a grenade on a monster.
    fn best_blows(
        &self,
        model: ModelId,
        stance: Stance,
        enemy: ModelId,
        (defence, skill): (Defence, u8),
    ) -> (u8, Attack) {
        let (profile, enemy) = (self.profile(model), self.profile(enemy));
        let usual = stance.blows(self.catalogue(), profile, skill);
        let other = if enemy.is_walker() && profile.has(Rule::Smash) {
            Stance {
                smashes: true,
                ..stance
            }
            .blows(self.catalogue(), profile, skill)
        } else if let Some(grenade) = profile
            .kit
            .clamped
            .filter(|_| enemy.is_monster() || enemy.is_walker())
        {
            let fighter = Fighter {
                weapon_skill: stance.weapon_skill,
                strength: profile.strength,
                rules: RuleSet::NONE,
                weapon: Some(&self[grenade]),
            };
            (1, Attack::blow(fighter, skill))
        } else {
            return usual;
        };
        let mean = |(count, attack): (u8, Attack)| f64::from(count) * attack.chance(&defence);
        if mean(other) > mean(usual) {
            other
        } else {
            usual
        }
    }

    /// Each model's blows at an enemy, as they would be on the charge or not.
    pub(in crate::horde) fn blows_at(
        &self,
        unit: UnitId,
        enemy: ModelId,
        charged: bool,
    ) -> impl Iterator<Item = (u8, Attack, Defence)> {
        let (borrowed, guard) = (self.borrowed_rules(unit), self.guard(enemy));
        let alike = self[unit]
            .models
            .chunk_by(|a, b| self[*a].profile == self[*b].profile);
        alike.flat_map(move |models| {
            let stance = Stance {
                charged,
                ..self.stance(models[0], borrowed)
            };
            let (count, attack) = self.best_blows(models[0], stance, enemy, guard);
            std::iter::repeat_n((count, attack, guard.0), models.len())
        })
    }

    /// Whether any of a unit's models could harm this enemy, counting Rending, Smash and a charge.
    pub fn can_hurt_in_melee(&self, unit: UnitId, enemy: ModelId) -> bool {
        self.blows_at(unit, enemy, !self[unit].locked)
            .any(|(count, attack, defence)| count > 0 && attack.can_hurt(&defence))
    }

    /// The same for a species on the charge, whether or not it is on the board yet.
    pub(in crate::horde) fn species_can_hurt(
        &self,
        profile: ProfileId,
        borrowed: RuleSet,
        enemy: ModelId,
    ) -> bool {
        let profile = &self[profile];
        let armour = self.armour_against(
            enemy,
            &Attack {
                melee: true,
                ..Attack::automatic(0, 0)
            },
            self[enemy].spot.at,
        );
        let defence = Defence {
            armour,
            ..self.defence(enemy)
        };
        let smashes = armour.is_some() && profile.has(Rule::Smash);
        let stance = Stance {
            borrowed,
            charged: true,
            smashes,
            ..Stance::default()
        };
        let (count, attack) = stance.blows(self.catalogue(), profile, 0);
        count > 0 && attack.can_hurt(&defence)
    }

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
        for alike in blows.chunk_by(|a, b| (a.attack, a.precise) == (b.attack, b.precise)) {
            let Blows {
                attack, precise, ..
            } = alike[0];
            let hit = self.roll_test_with(
                Purpose::Hit,
                unit,
                attacks(alike),
                attack.hit,
                &mut spare,
                events,
            );
            let armour = self.armour_against(first, &attack, self[model].spot.at);
            let hits = Hits {
                attack,
                count: hit.count,
                precise: if precise { hit.sixes } else { 0 },
                blind: true,
                armour,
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
                .charged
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
