//! Giving wounds to models and saving them, one at a time.

use smallvec::SmallVec;

use super::wounds::Pool;
use super::{Defence, FEEL_NO_PAIN, Origin, Wounds};
use crate::horde::catalogue::Rule;
use crate::horde::rolls::{NEVER, Test, tell_roll};
use crate::horde::terrain::TOLERANCE;
use crate::horde::turn::{Task, notify};
use crate::horde::{
    Answer, Events, Fate, Game, Goal, ModelId, Models, Notice, Purpose, Question, Reroll, Side,
    Topic, UnitId,
};

const LOOK_OUT_REACH: f32 = 6.0;
const LOOK_OUT: u8 = 4;
const LOOK_OUT_INDEPENDENT: u8 = 2;

/// A task is waiting for a person's answer.
pub(super) struct Asked;

/// The models that wounds may go to, the nearest last, each with its distance.
pub type Queue = SmallVec<[(ModelId, f32); 32]>;

/// Saves of one kind rolled one after another, which are told as one row of dice before what
/// they led to.
struct Row {
    unit: UnitId,
    kind: (Test, Purpose),
    dice: Vec<u8>,
    after: Events,
}

impl Row {
    fn tell(&mut self, events: &mut Events) {
        tell_roll(
            events,
            self.kind.1,
            self.unit,
            &self.dice,
            Goal::AtLeast(self.kind.0.needs),
            None,
        );
        self.dice.clear();
        for event in self.after.take() {
            events.tell(|| event);
        }
    }
}

impl Game {
    pub(in crate::horde) fn allocate(&mut self, mut wounds: Box<Wounds>, events: &mut Events) {
        let mut row = Row {
            unit: wounds.target,
            kind: (Test::on(NEVER), Purpose::Save),
            dice: Vec::new(),
            after: if events.is_recording() {
                Events::recording()
            } else {
                Events::muted()
            },
        };
        let asked = self.allocate_all(&mut wounds, &mut row, events).is_err();
        row.tell(events);
        if asked {
            self.follow_with(Task::Wounds(wounds));
        }
    }

    fn allocate_all(
        &mut self,
        wounds: &mut Wounds,
        row: &mut Row,
        events: &mut Events,
    ) -> Result<(), Asked> {
        let mut queue = self.queue(wounds.target, wounds.by, &wounds.origin);
        self.offer_to_duck(wounds, events)?;
        let mut known: Option<(ModelId, Defence)> = None;
        while let Some(pool) = wounds.pools.last().cloned() {
            let was_picked = wounds.picked.is_some();
            let Some(mut victim) = self.next_victim(wounds, &pool, &mut queue)? else {
                wounds.pools.pop();
                known = None;
                if pool.penetrates {
                    self.strike_wreck(wounds, &pool, row, events);
                }
                if self[wounds.target].is_alive() {
                    notify(
                        &mut row.after,
                        wounds.target,
                        Notice::WoundsLost { count: pool.count },
                    );
                }
                continue;
            };
            let is_out_of_turn = queue.last().is_some_and(|nearest| nearest.0 != victim);
            if !was_picked && wounds.picked.is_some() && is_out_of_turn {
                row.tell(events);
                notify(events, wounds.by, Notice::Picked { model: victim });
            }
            if let Some(squadmate) = self.look_out_sir(wounds, &pool, victim, row, events)? {
                victim = squadmate;
            }
            let defence = match known {
                Some((model, defence)) if model == victim => defence,
                _ => self.defence_against(victim, &pool.attack, &wounds.origin),
            };
            known = Some((victim, defence));
            wounds.picked = None;
            match wounds.pools.last_mut() {
                Some(left) if left.count > 1 => left.count -= 1,
                _ => {
                    wounds.pools.pop();
                    known = None;
                }
            }
            if !self.saves(victim, &pool, &defence, row, events) {
                self.suffer(wounds, victim, &pool, &defence, &mut row.after);
            }
        }
        Ok(())
    }

    /// Hits land together, so one that penetrates still rolls after another has wrecked the walker.
    fn strike_wreck(&mut self, wounds: &Wounds, pool: &Pool, row: &mut Row, events: &mut Events) {
        for _ in 0..pool.count {
            let is_target = |wreck: &ModelId| self[*wreck].unit == wounds.target;
            let Some(walker) = self.wrecks.last().copied().filter(is_target) else {
                return;
            };
            let defence = self.defence_against(walker, &pool.attack, &wounds.origin);
            if !self.saves(walker, pool, &defence, row, events) {
                self.damage_wreck(&pool.attack, wounds.by, &mut row.after);
            }
        }
    }

    pub(in crate::horde) fn queue(&self, target: UnitId, by: UnitId, origin: &Origin) -> Queue {
        let nearest = |victim: ModelId, models: &[ModelId]| {
            let each = models
                .iter()
                .map(|&model| self[model].distance_to(&self[victim]));
            each.fold(f32::INFINITY, f32::min)
        };
        let distance = |victim: ModelId| match origin {
            Origin::Firers(firers) if !self[by].is_alive() => Some(nearest(victim, firers)),
            Origin::Firers(_) => Some(nearest(victim, &self[by].models)),
            Origin::Marker(spot) => Some(self[victim].distance_from(*spot, 0.0)),
            Origin::Fighters(_) if self.fight.is_duelling(victim) => None,
            Origin::Fighters(fighters) => {
                let touches = fighters
                    .iter()
                    .any(|&fighter| self.in_contact(fighter, victim));
                Some(if touches {
                    0.0
                } else {
                    nearest(victim, fighters)
                })
            }
            Origin::Only(model) => (*model == victim).then_some(0.0),
        };
        let each = self[target]
            .models
            .iter()
            .filter_map(|&victim| Some((victim, distance(victim)?)));
        let mut queue: Queue = each.collect();
        // In a fight the owner breaks ties, and gives up the cheapest model.
        let worth = |model: ModelId| {
            (
                self.profile(model).has(Rule::Character),
                self.profile(model).points,
                self[model].wounds,
                model,
            )
        };
        queue.sort_unstable_by(|a, b| {
            b.1.total_cmp(&a.1)
                .then_with(|| worth(b.0).cmp(&worth(a.0)))
        });
        queue
    }

    /// Whether a wound can go to a model: it lives, a firer sees it, and Focus Fire allows it.
    pub(in crate::horde) fn is_exposed(
        &self,
        model: ModelId,
        origin: &Origin,
        blind: bool,
        focus: Option<u8>,
    ) -> bool {
        let Origin::Firers(firers) = origin else {
            return self[model].is_alive();
        };
        self[model].is_alive()
            && (blind || firers.iter().any(|&firer| self.sees(firer, model)))
            && focus.is_none_or(|worst| self.cover_save(model, origin, false, NEVER) >= worst)
    }

    fn next_victim(
        &mut self,
        wounds: &mut Wounds,
        pool: &Pool,
        queue: &mut Queue,
    ) -> Result<Option<ModelId>, Asked> {
        let exposed =
            |game: &Self, model| game.is_exposed(model, &wounds.origin, pool.blind, wounds.focus);
        if pool.precise && wounds.picked.is_none() {
            let choices = queue
                .iter()
                .rev()
                .map(|entry| entry.0)
                .filter(|&model| !pool.barred.contains(&model) && exposed(self, model));
            let choices: Models = choices.collect();
            if let Some(&closest) = choices.first() {
                wounds.picked = Some(
                    self.pick_victim(wounds.by, wounds.target, choices)?
                        .unwrap_or(closest),
                );
            }
        }
        if let Some(victim) = wounds
            .picked
            .or(wounds.victim)
            .filter(|&model| exposed(self, model))
        {
            return Ok(Some(victim));
        }
        queue.retain(|entry| self[entry.0].is_alive());
        let mut open = queue.iter().rev().filter(|entry| exposed(self, entry.0));
        let Some(&(mut victim, distance)) = open.next() else {
            return Ok(None);
        };
        if !matches!(wounds.origin, Origin::Fighters(_)) {
            let near = queue
                .iter()
                .filter(|entry| (entry.1 - distance).abs() <= TOLERANCE);
            let tied: Models = near
                .map(|entry| entry.0)
                .filter(|&model| model == victim || exposed(self, model))
                .collect();
            if tied.len() > 1 {
                victim = tied[self.dice.pick(tied.len())];
            }
        }
        wounds.victim = Some(victim);
        Ok(Some(victim))
    }

    /// The victim of a precise wound, among models in order of nearness.
    fn pick_victim(
        &mut self,
        by: UnitId,
        target: UnitId,
        choices: Models,
    ) -> Result<Option<ModelId>, Asked> {
        let mut question = Question::new(Topic::Precision, by, Some(target));
        for model in choices {
            if !question.models.iter().any(|&other| {
                (self[other].profile, self[other].wounds)
                    == (self[model].profile, self[model].wounds)
            }) {
                question.models.push(model);
            }
        }
        question.models.sort_by_key(|&model| {
            (
                std::cmp::Reverse(self.profile(model).points),
                self[model].wounds,
            )
        });
        if question.models.len() == 1 || self[by].side == Side::Tyranids {
            return Ok(question.chosen(Answer::Yes));
        }
        let answer = self.decide(&question).ok_or(Asked)?;
        Ok(question.chosen(answer))
    }

    /// The squadmate who takes a character's wound instead.
    fn look_out_sir(
        &mut self,
        wounds: &Wounds,
        pool: &Pool,
        character: ModelId,
        row: &mut Row,
        events: &mut Events,
    ) -> Result<Option<ModelId>, Asked> {
        if !self.profile(character).has(Rule::Character) || matches!(wounds.origin, Origin::Only(_))
        {
            return Ok(None);
        }
        let unit = wounds.target;
        let others = self
            .members(unit)
            .filter(|model| model.id != character && !self.fight.is_duelling(model.id));
        let nearest = others
            .map(|model| (model.id, model.distance_to(&self[character])))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let Some((squadmate, _)) = nearest.filter(|(_, gap)| *gap <= LOOK_OUT_REACH + TOLERANCE)
        else {
            return Ok(None);
        };
        if self[unit].side == Side::Marines {
            let mut question = Question::new(Topic::LookOutSir, unit, Some(wounds.by));
            question.models.push(character);
            question.wound = Some((pool.attack.strength, pool.attack.ap));
            if self.decide(&question).ok_or(Asked)? == Answer::No {
                return Ok(None);
            }
        }
        row.tell(events);
        let needs = if self.is_independent(character) {
            LOOK_OUT_INDEPENDENT
        } else {
            LOOK_OUT
        };
        if !self.passes(Purpose::LookOutSir, unit, needs, events) {
            return Ok(None);
        }
        notify(
            events,
            unit,
            Notice::SteppedIn {
                character,
                squadmate,
            },
        );
        Ok(Some(squadmate))
    }

    fn saves(
        &mut self,
        victim: ModelId,
        pool: &Pool,
        defence: &Defence,
        row: &mut Row,
        events: &mut Events,
    ) -> bool {
        let (test, kind) = pool.attack.save(defence);
        if test.needs >= NEVER {
            return false;
        }
        if row.kind != (test, kind) {
            row.tell(events);
            row.kind = (test, kind);
        }
        let face = self.dice.d6();
        if events.is_recording() {
            row.dice.push(face);
        }
        let saved = face >= test.needs;
        self.count_luck(row.unit, 1, saved.into(), test.chance());
        let again = if saved {
            let sabres = Reroll::Rule(Rule::BoneSabres);
            pool.attack.repeats(kind).then_some(sabres)
        } else {
            self.spend_support(victim).then_some(Reroll::Onlookers)
        };
        if again.is_none() {
            return saved;
        }
        row.tell(events);
        let face = self.dice.d6();
        tell_roll(
            events,
            kind,
            row.unit,
            &[face],
            Goal::AtLeast(test.needs),
            again,
        );
        face >= test.needs
    }

    /// An unsaved wound.
    fn suffer(
        &mut self,
        wounds: &Wounds,
        victim: ModelId,
        pool: &Pool,
        defence: &Defence,
        events: &mut Events,
    ) {
        let (unit, attack) = (wounds.target, &pool.attack);
        if attack.allows_feel_no_pain(defence)
            && self.passes(Purpose::FeelNoPain, unit, FEEL_NO_PAIN.needs, events)
        {
            return;
        }
        let deaths = self.tally.deaths.len();
        let scored = if defence.armour.is_some() {
            self.damage_walker(victim, attack, pool.penetrates, wounds.by, events);
            1 + u8::from(pool.penetrates)
        } else {
            let leadership = self.profile(victim).leadership;
            let outright = self[victim].wounds > 1
                && (attack.is_instant_death(defence)
                    || (attack.rules.has(Rule::Bonesword)
                        && !self
                            .roll_leadership(Purpose::Bonesword, unit, leadership, events)
                            .0));
            let (lost, fate) = if outright {
                (u8::MAX, Fate::InstantDeath)
            } else {
                (1, Fate::Slain)
            };
            self.hurt(victim, lost, fate, Some(wounds.by), events)
        };
        if let Some(death) = self.tally.deaths.get_mut(deaths) {
            death.striker = pool.striker;
        }
        if attack.melee {
            self.fight.score_for(self[wounds.by].side, scored);
        }
        if let Some(caster) = wounds.leech {
            self.heal(caster, 1, events);
        }
        let killed = !self[victim].is_alive();
        let turn = &mut self.unit_mut(unit).turn;
        turn.shocks.pinning |= attack.rules.has(Rule::Pinning) || attack.rules.has(Rule::Barrage);
        turn.shocks.harrowing |= killed && attack.rules.has(Rule::Harrowing);
    }
}
