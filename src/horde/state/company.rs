//! The squads that models came in, whichever units they have joined since.

use super::{Battle, Death, Model};
use crate::horde::army::Rule;
use crate::horde::ids::{Side, UnitId};

impl Battle {
    /// Each of the defenders' squads by name, with how many models it has had.
    pub fn company(&self) -> Vec<(&str, u32)> {
        let mut squads: Vec<(&str, u32)> = Vec::new();
        for model in self
            .models
            .iter()
            .filter(|model| self[model.home].side == Side::Defender)
        {
            let name: &str = &self[model.home].name;
            match squads.iter_mut().find(|(known, _)| *known == name) {
                Some((_, size)) => *size += 1,
                None => squads.push((name, 1)),
            }
        }
        squads
    }

    /// Whoever is credited with a death that this unit caused: a leader who has joined it keeps their own.
    pub fn victor(&self, death: &Death, by: UnitId) -> &str {
        let strikers = self.models.iter().filter(|model| {
            Some(model.profile) == death.striker && self[model.home].side == self[by].side
        });
        let home = strikers
            .filter(|model| {
                model.home == by
                    || model.unit == by
                    || self[model.profile].has(Rule::IndependentCharacter)
            })
            .min_by_key(|model| (model.home != by, model.unit != by))
            .map(|model| model.home);
        &self[home.unwrap_or(by)].name
    }

    pub fn squad_of(&self, death: &Death) -> &str {
        let is_it = |model: &&Model| {
            (model.unit, model.profile, model.spot) == (death.unit, death.profile, death.spot)
        };
        let home = self.models.iter().find(is_it).map(|model| model.home);
        &self[home.unwrap_or(death.unit)].name
    }
}
