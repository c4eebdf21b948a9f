//! Models coming to the board, changing unit, being hurt and leaving it.

use super::{Death, Game, Model, ThisTurn, Unit, Until};
use crate::horde::catalogue::{ProfileId, Rule, RuleSet};
use crate::horde::terrain::Spot;
use crate::horde::turn::Task;
use crate::horde::{
    Event, Events, Fate, Figure, ModelId, Notice, Refusal, Side, UnitId, most_common,
};
use crate::table::shapes;

impl Game {
    /// The ids that the next unit and its first model will get.
    pub(in crate::horde) fn next_ids(&self) -> (UnitId, ModelId) {
        (
            UnitId(self.units.len() as u32),
            ModelId(self.models.len() as u32),
        )
    }

    /// Puts a new unit on the board, unchecked. It must have a model.
    pub(in crate::horde) fn enlist(
        &mut self,
        side: Side,
        name: &str,
        members: &[(ProfileId, Spot)],
    ) -> UnitId {
        let profile =
            most_common(members.iter().map(|member| member.0)).expect("a unit has a model");
        let unit = self.add_unit(side, name.to_owned(), profile);
        for &(profile, spot) in members {
            let id = self.next_ids().1;
            let outward = spot.at - self.level.deployment.centre();
            self.models.push(Model {
                id,
                unit,
                home: unit,
                profile,
                spot,
                facing: shapes::heading_of(if side == Side::Marines {
                    outward
                } else {
                    -outward
                }),
                radius: self[profile].radius(),
                wounds: self[profile].wounds,
                moved: false,
                casts: 0,
                lost_weapons: 0,
            });
            self.unit_mut(unit).models.push(id);
        }
        self.recount(unit, members.len() as i16);
        unit
    }

    /// A unit with no models yet.
    pub(in crate::horde) fn add_unit(
        &mut self,
        side: Side,
        name: String,
        profile: ProfileId,
    ) -> UnitId {
        let id = self.next_ids().0;
        self.units.push(Unit {
            id,
            side,
            name,
            profile,
            models: Vec::new(),
            rules: RuleSet::NONE,
            starting_size: 0,
            phase_size: 0,
            arrived: self.round,
            locked: false,
            falling_back: false,
            swooping: false,
            spent: false,
            immobilised: false,
            rampaging: false,
            form: None,
            gone_to_ground: Until::default(),
            shaken: Until::default(),
            stunned: Until::default(),
            paroxysm: Until::default(),
            catalyst: Until::default(),
            dominion: Until::default(),
            turn: ThisTurn::default(),
        });
        id
    }

    pub(in crate::horde) fn transfer(&mut self, model: ModelId, to: UnitId) {
        let from = std::mem::replace(&mut self.model_mut(model).unit, to);
        self.unit_mut(from).models.retain(|&other| other != model);
        self.unit_mut(to).models.push(model);
        self.recount(from, -1);
        self.recount(to, 1);
    }

    /// Brings a unit's summary up to date after it gained or gave up models, or lost some.
    fn recount(&mut self, id: UnitId, gained: i16) {
        let each = self.members(id).map(|model| self[model.profile].kit.rules);
        let rules = each.fold(RuleSet::NONE, |all, own| all | own);
        let unit = self.unit_mut(id);
        unit.rules = rules;
        unit.starting_size = unit.starting_size.saturating_add_signed(gained);
        unit.phase_size = unit.phase_size.saturating_add_signed(gained);
        let (side, alive) = (unit.side, unit.is_alive());
        unit.locked &= alive;
        let roster = &mut self.rosters[side as usize];
        match (roster.binary_search(&id), alive) {
            (Ok(at), false) => drop(roster.remove(at)),
            (Err(at), true) => roster.insert(at, id),
            _ => {}
        }
    }

    /// Takes wounds from a model, and returns how many it lost.
    pub(in crate::horde) fn hurt(
        &mut self,
        model: ModelId,
        wounds: u8,
        fate: Fate,
        by: Option<UnitId>,
        events: &mut Events,
    ) -> u8 {
        let lost = wounds.min(self[model].wounds);
        let left = self[model].wounds - lost;
        if left > 0 {
            self.model_mut(model).wounds = left;
            events.tell(|| Event::Wounded { model, lost, left });
        } else if self.profile(model).is_mine() {
            self.remove(model, Fate::Burst, by, events);
        } else {
            self.remove(model, fate, by, events);
        }
        lost
    }

    pub(in crate::horde) fn heal(&mut self, model: ModelId, wounds: u8, events: &mut Events) {
        let before = self[model].wounds;
        let left = before
            .saturating_add(wounds)
            .min(self.profile(model).wounds);
        if before > 0 && left > before {
            self.model_mut(model).wounds = left;
            events.tell(|| Event::Healed {
                model,
                gained: left - before,
                left,
            });
        }
    }

    /// Takes a model off the board, and sets off whatever its death does.
    pub(in crate::horde) fn remove(
        &mut self,
        model: ModelId,
        fate: Fate,
        by: Option<UnitId>,
        events: &mut Events,
    ) {
        if !self[model].is_alive() {
            return;
        }
        let unit = self[model].unit;
        self.model_mut(model).wounds = 0;
        self.unit_mut(unit).models.retain(|&other| other != model);
        self.recount(unit, 0);
        events.tell(|| Event::Casualty { model, fate, by });
        self.count_death(model, fate == Fate::Fled, by);
        match fate {
            Fate::Burst => self.follow_with(Task::Burst(model)),
            Fate::Exploded => self.follow_with(Task::Explosion(model)),
            Fate::Wrecked => self.leave_wreck(model),
            _ => {}
        }
        if self.profile(model).has(Rule::BroodProgenitor) {
            self.follow_with(Task::Backlash(model));
        }
        if self.profile(model).is_monster() && self[unit].rules.has(Rule::BlindRampage) {
            self.unit_mut(unit).rampaging = true;
            events.tell(|| Event::Notice {
                unit,
                notice: Notice::Rampage,
            });
        }
    }

    pub(in crate::horde) fn destroy(
        &mut self,
        unit: UnitId,
        fate: Fate,
        by: Option<UnitId>,
        events: &mut Events,
    ) {
        while let Some(&model) = self[unit].models.first() {
            self.remove(model, fate, by, events);
        }
    }

    fn leave_wreck(&mut self, model: ModelId) {
        self.wrecks.push(model);
        self.wrecked.take();
    }

    fn count_death(&mut self, model: ModelId, fled: bool, by: Option<UnitId>) {
        let &Model {
            unit,
            profile,
            spot,
            ..
        } = &self[model];
        if self[profile].is_mine() {
            return;
        }
        let (round, side, points) = (self.round, self[unit].side, self[profile].points);
        self.tally.deaths.push(Death {
            round,
            side,
            profile,
            unit,
            spot,
            by,
            striker: None,
            fled,
        });
        if side == Side::Tyranids && !fled {
            self.tally.kills = self.tally.kills.saturating_add(1);
            self.tally.points_killed = self.tally.points_killed.saturating_add(points.into());
        }
    }

    pub fn figure(&self, model: &Model) -> Figure {
        let unit = &self[model.unit];
        Figure {
            id: model.id,
            unit: unit.id,
            side: unit.side,
            profile: model.profile,
            spot: model.spot,
            facing: model.facing,
            wounds: model.wounds,
            locked: unit.locked,
        }
    }

    /// The unit of an id that came from outside, if it is on the board.
    pub fn living_unit(&self, unit: UnitId) -> Result<&Unit, Refusal> {
        let found = self.units.get(unit.0 as usize);
        found.filter(|unit| unit.is_alive()).ok_or(Refusal::Gone)
    }

    /// The model of an id that came from outside, if it is on the board.
    pub fn living_model(&self, model: ModelId) -> Result<&Model, Refusal> {
        let found = self.models.get(model.0 as usize);
        found.filter(|model| model.is_alive()).ok_or(Refusal::Gone)
    }
}
