//! The Shooting phase: who may fire, and a volley from its dice to its wounds.

mod blast;
mod guns;
mod mines;
mod plan;
mod psychic;
mod template;

use smallvec::SmallVec;

pub use blast::scatters;
pub use plan::{Marker, Shot, Shots};
pub use psychic::{DENY_THE_WITCH, POWER_RANGE};
pub use template::template_outline;

use super::attack::{Attack, Hits, Origin, Wounds};
use super::catalogue::{Rule, RuleSet};
use super::movement::refuse_if;
use super::rolls::halved;
use super::turn::{Task, notify};
use super::{
    Event, Events, Game, Instinct, ModelId, Models, Notice, Phase, Purpose, Refusal, Shooting,
    Unit, UnitId, Volley,
};
use crate::table::shapes;

/// A swooping monster stays up on this or more.
pub(super) const STAYS_ALOFT: u8 = 3;
const CRASH: Attack = Attack::automatic(9, 2);

/// A volley being resolved.
struct Salvo {
    unit: UnitId,
    firers: Models,
    overwatch: bool,
    focus: Option<u8>,
    /// The target's first, then those of any other unit under a marker.
    wounds: SmallVec<[Wounds; 1]>,
    hit: bool,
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

impl Game {
    /// Whether a unit may still fire in this phase, at anything.
    pub fn can_shoot(&self, unit: UnitId) -> Result<(), Refusal> {
        let unit = self.acting(unit, Phase::Shooting)?;
        refuse_if([
            (unit.turn.run_roll().is_some(), Refusal::Ran),
            (unit.turn.shot_at().is_some(), Refusal::Fired),
            (self.must_close_up(unit.id), Refusal::MustCloseUp),
            (
                unit.turn.instinct == Some(Instinct::Feed),
                Refusal::Instinct,
            ),
        ])
    }

    pub(super) fn enemy_of(&self, unit: UnitId, target: UnitId) -> Result<&Unit, Refusal> {
        let target = self.living_unit(target)?;
        refuse_if([(target.side == self[unit].side, Refusal::NotAnEnemy)]).map(|()| target)
    }

    /// The shots that a volley would fire now. With powers to cast, there may be none.
    pub fn plan_volley(&self, volley: &Volley) -> Result<Shots, Refusal> {
        self.can_shoot(volley.unit)?;
        refuse_if([
            (
                self.enemy_of(volley.unit, volley.target)?.locked,
                Refusal::TargetLocked,
            ),
            (
                volley.aim.is_some_and(|aim| !aim.at.is_finite()),
                Refusal::Nowhere,
            ),
        ])?;
        for weapon in [volley.weapon, volley.grenade].into_iter().flatten() {
            let carried = self[volley.unit]
                .models
                .iter()
                .any(|&model| self.weapons(model).any(|own| own == weapon));
            refuse_if([(!carried, Refusal::NoWeapon)])?;
        }
        self.check_powers(volley)?;
        match self.aim_volley(volley, false) {
            Err(_) if !volley.powers.is_empty() => Ok(Shots::new()),
            shots => shots,
        }
    }

    pub(super) fn check_volley(&self, volley: &Volley) -> Result<(), Refusal> {
        self.plan_volley(volley).map(drop)
    }

    pub(super) fn declare_volley(&mut self, volley: Volley) {
        let target = volley.target;
        self.unit_mut(volley.unit).turn.shooting = Shooting::Fired {
            target,
            braced: false,
        };
        for &power in &volley.powers {
            if let Some(model) = self.caster(volley.unit, power) {
                self.agenda.push_back(Task::Cast {
                    model,
                    power,
                    target,
                });
            }
        }
        self.agenda.push_back(Task::Fire(volley));
    }

    /// Fires a declared volley with whoever is left to fire it, at whatever is left to hit.
    pub(super) fn fire(&mut self, volley: &Volley, events: &mut Events) {
        if let Ok(shots) = self.aim_volley(volley, false) {
            self.loose(volley, shots, false, events);
        }
    }

    pub(super) fn loose(
        &mut self,
        volley: &Volley,
        mut shots: Shots,
        overwatch: bool,
        events: &mut Events,
    ) {
        let Volley { unit, target, .. } = *volley;
        let mut firers: Models = shots.iter().map(|shot| shot.model).collect();
        firers.dedup();
        self.face(shots[0].model, shots[0].at, events);
        let braces = shots.iter().any(|shot| self.braces(shot));
        if let Shooting::Fired { braced, .. } = &mut self.unit_mut(unit).turn.shooting {
            *braced |= braces;
        }
        shots.retain(|shot| {
            !self[shot.weapon].has(Rule::Psychic) || self.channel(shot.model, Some(target), events)
        });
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
                group.iter().map(|shot| (shot.model, shot.at)),
            );
            events.tell(|| Event::Fired {
                unit,
                target,
                weapon,
                overwatch,
                lines: lines.collect(),
            });
            self.fire_weapon(&mut salvo, target, group, events);
        }
        if salvo.hit && self[target].swooping {
            self.follow_with(Task::Grounding {
                unit: target,
                by: unit,
            });
        }
        self.land(salvo);
    }

    /// Queues a salvo's wounds, and then the Pinning tests that they may cause.
    fn land(&mut self, salvo: Salvo) {
        for wounds in &salvo.wounds {
            let pins = |rules: RuleSet| rules.has(Rule::Pinning) || rules.has(Rule::Barrage);
            if !salvo.overwatch && wounds.pools.iter().any(|pool| pins(pool.attack.rules)) {
                self.follow_with(Task::Pinning(wounds.target));
            }
        }
        self.follow_with_all(salvo.wounds.into_iter().filter_map(Wounds::into_task));
    }

    /// The shots of one kind of weapon.
    fn fire_weapon(
        &mut self,
        salvo: &mut Salvo,
        target: UnitId,
        shots: &[Shot],
        events: &mut Events,
    ) {
        if shots[0].attack.rules.has(Rule::Barrage) && shots[0].marker.is_some() {
            return self.fire_barrage(salvo, shots, events);
        }
        let kind = |shot: &Shot| {
            (
                shot.attack,
                shot.precise,
                shot.armour,
                self[shot.model].profile,
                self.barred_to(shot),
            )
        };
        let groups: SmallVec<[&[Shot]; 4]> = shots
            .chunk_by(|a, b| a.marker.is_none() && kind(a) == kind(b))
            .collect();
        let is_mixed = groups.len() > 1;
        for group in groups {
            let shot = &group[0];
            let Shot { attack, armour, .. } = *shot;
            let (count, precise) = match shot.marker {
                Some(Marker::Template { floor, direction }) => {
                    self.lay_template(salvo, shot, floor, direction, events);
                    continue;
                }
                Some(Marker::Blast { centre, deduction }) => {
                    self.fire_blasts(salvo, shot, centre, deduction, events);
                    continue;
                }
                Some(Marker::WallOfDeath) => (
                    self.roll_for(Purpose::Hits, salvo.unit, 1, halved, events)
                        .into(),
                    0,
                ),
                None => {
                    if is_mixed {
                        let profile = self[shot.model].profile;
                        notify(events, salvo.unit, Notice::Fires { profile });
                    }
                    let dice = group.iter().map(|shot| u16::from(shot.count)).sum();
                    let hits = self.roll_test(Purpose::Hit, salvo.unit, dice, attack.hit, events);
                    (hits.count, if shot.precise { hits.sixes } else { 0 })
                }
            };
            salvo.hit |= count > 0;
            let barred = if precise > 0 {
                self.barred_to(shot)
            } else {
                Models::new()
            };
            let hits = Hits {
                attack,
                count,
                precise,
                barred: &barred,
                armour,
                blind: !self[shot.weapon].needs_sight(),
                striker: Some(self[shot.model].profile),
            };
            self.roll_to_wound(salvo.wounds_on(target), hits, &mut 0, events);
        }
    }

    /// One hit for each model under a marker, which are listed unit by unit.
    fn hit_under(
        &mut self,
        salvo: &mut Salvo,
        shot: &Shot,
        under: &[ModelId],
        blind: bool,
        events: &mut Events,
    ) {
        for (first, count) in self.by_unit(under) {
            let armour = self.armour_against(first, &shot.attack, self[shot.model].spot.at);
            let hits = Hits {
                attack: shot.attack,
                count,
                precise: 0,
                barred: &[],
                blind,
                armour,
                striker: Some(self[shot.model].profile),
            };
            self.roll_to_wound(salvo.wounds_on(self[first].unit), hits, &mut 0, events);
        }
    }

    /// The first model and the number of each run of one unit's models.
    pub(super) fn by_unit(&self, models: &[ModelId]) -> SmallVec<[(ModelId, u16); 4]> {
        let runs = models.chunk_by(|a, b| self[*a].unit == self[*b].unit);
        runs.map(|run| (run[0], run.len() as u16)).collect()
    }

    pub(super) fn can_turn(&self, unit: UnitId) -> bool {
        !self[unit].immobilised && !self.lasts(self[unit].stunned)
    }

    /// Turns a walker that can move toward a model.
    pub(super) fn face(&mut self, model: ModelId, other: ModelId, events: &mut Events) {
        if self.profile(model).is_walker()
            && self.can_turn(self[model].unit)
            && self.side_of(model) == self.side
        {
            let facing = shapes::heading_of(self[other].spot.at - self[model].spot.at);
            self.turn_to(model, facing, events);
        }
    }

    pub(super) fn turn_to(&mut self, model: ModelId, facing: f32, events: &mut Events) {
        self.model_mut(model).facing = facing;
        events.tell(|| Event::Turned { model, facing });
    }

    pub(super) fn test_grounding(&mut self, unit: UnitId, by: UnitId, events: &mut Events) {
        let Some(&model) = self[unit].models.first() else {
            return;
        };
        if !self.passes(Purpose::Grounding, unit, STAYS_ALOFT, events) {
            self.unit_mut(unit).swooping = false;
            notify(events, unit, Notice::Grounded);
            let crash =
                self.hits_from(Wounds::new(unit, by, Origin::Only(model)), CRASH, 1, events);
            self.follow_with_all(crash);
        }
    }
}
