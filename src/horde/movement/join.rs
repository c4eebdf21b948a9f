//! Independent characters joining and leaving units.

use super::refuse_if;
use crate::horde::catalogue::{Body, Rule};
use crate::horde::formation::{COHERENCY, shortest};
use crate::horde::terrain::Spot;
use crate::horde::turn::notify;
use crate::horde::{Events, Game, ModelId, Models, Movement, Notice, Phase, Refusal, Side, UnitId};

impl Game {
    /// The unit of a Marine character who is free to change it.
    fn free_character(&self, character: ModelId) -> Result<UnitId, Refusal> {
        let unit = &self[self.living_model(character)?.unit];
        refuse_if([
            (unit.side != Side::Marines, Refusal::NotYours),
            (
                !matches!(self.phase, Phase::Deployment | Phase::Movement),
                Refusal::WrongPhase(Phase::Movement),
            ),
            (
                !self.profile(character).has(Rule::IndependentCharacter),
                Refusal::NotIndependent,
            ),
            (unit.locked, Refusal::Locked),
            (unit.falling_back, Refusal::FallingBack),
            (self.lasts(unit.gone_to_ground), Refusal::GoneToGround),
        ])?;
        Ok(unit.id)
    }

    /// Where a character would stand on joining a unit.
    pub(in crate::horde) fn plan_attach(
        &self,
        character: ModelId,
        unit: UnitId,
    ) -> Result<Spot, Refusal> {
        let (own, host) = (self.free_character(character)?, self.living_unit(unit)?);
        refuse_if([
            (host.side != Side::Marines, Refusal::NotYours),
            (
                own == unit || self[host.profile].body != Body::Infantry,
                Refusal::CannotJoin,
            ),
            (
                self[character].home == own && self[own].models.len() > 1,
                Refusal::NotIndependent,
            ),
            (host.locked, Refusal::Locked),
            (host.falling_back, Refusal::FallingBack),
        ])?;
        let base = self.base(&self[character]);
        if self.members(unit).any(|mate| self.base(mate).linked(&base)) {
            return Ok(base.spot);
        }
        if self.phase == Phase::Deployment {
            return self.spot_beside(character, unit).ok_or(Refusal::NoRoom);
        }
        Err(Refusal::OutOfRange {
            distance: self.distance_to_unit(&self[character], unit),
            reach: COHERENCY,
        })
    }

    /// A character carries Paroxysm from unit to unit, by way of its own.
    fn keep_paroxysm(&mut self, character: ModelId) {
        let (unit, home) = (self[character].unit, self[character].home);
        self.unit_mut(home).paroxysm = self[home].paroxysm.max(self[unit].paroxysm);
    }

    /// If either has moved or rolled for terrain, that now holds for both.
    pub(in crate::horde) fn attach(
        &mut self,
        character: ModelId,
        unit: UnitId,
        spot: Spot,
        events: &mut Events,
    ) {
        let own = self[self[character].unit].turn;
        self.keep_paroxysm(character);
        self.transfer(character, unit);
        let turn = &mut self.unit_mut(unit).turn;
        if own.has_moved() {
            turn.movement = turn.movement.max(Movement::Moved);
        }
        turn.terrain_roll = turn.terrain_roll.into_iter().chain(own.terrain_roll).min();
        notify(events, unit, Notice::Joined { character });
        if spot != self[character].spot {
            self.place(unit, [(character, spot)], events);
        }
    }

    pub(in crate::horde) fn can_detach(&self, character: ModelId) -> Result<(), Refusal> {
        let unit = self.free_character(character)?;
        refuse_if([(self[character].home == unit, Refusal::NotJoined)])
    }

    pub(in crate::horde) fn detach(&mut self, character: ModelId, events: &mut Events) {
        let (unit, home) = (self[character].unit, self[character].home);
        if unit != home {
            self.unit_mut(home).turn = self[unit].turn;
            self.keep_paroxysm(character);
            self.transfer(character, home);
            notify(events, unit, Notice::Left { character });
        }
    }

    /// Between turns, a character who has outlived its squad becomes its own unit again, in the
    /// state that it is in.
    pub(in crate::horde) fn part_from_the_fallen(&mut self) {
        let survivors = self
            .units(Side::Marines)
            .filter_map(|unit| match unit.models[..] {
                [model] if self[model].home != unit.id => Some((model, unit.id)),
                _ => None,
            });
        for (character, squad) in Vec::from_iter(survivors) {
            let (home, squad) = (self[character].home, self[squad].clone());
            self.keep_paroxysm(character);
            self.transfer(character, home);
            let own = self.unit_mut(home);
            (own.locked, own.falling_back) = (squad.locked, squad.falling_back);
            own.gone_to_ground = squad.gone_to_ground;
            let fighters = self.fights.iter_mut().flat_map(|fight| &mut fight.units);
            fighters
                .filter(|unit| **unit == squad.id)
                .for_each(|unit| *unit = home);
        }
    }

    /// A lone character who ends the Movement phase within 2" of a squad joins it.
    pub(in crate::horde) fn join_nearby_characters(&mut self, events: &mut Events) {
        if self.side != Side::Marines {
            return;
        }
        let lone = self
            .units(Side::Marines)
            .filter(|unit| unit.models.len() == 1 && unit.rules.has(Rule::IndependentCharacter));
        for character in lone.map(|unit| unit.models[0]).collect::<Models>() {
            let hosts = self
                .roster(Side::Marines)
                .iter()
                .filter_map(|&unit| Some((unit, self.plan_attach(character, unit).ok()?)));
            if let Some((unit, spot)) = shortest(hosts, |host| {
                self.distance_to_unit(&self[character], host.0)
            }) {
                self.attach(character, unit, spot, events);
            }
        }
    }
}
