//! What is wrong with an army file, and the list that its squads are picked from.

use std::borrow::Cow;

use super::list::Choice;
use super::{FORMAT, Fitted, Force, LONGEST_NAME, List, POINT_LIMITS, Unit, colour_of};
use crate::horde::army::{Army, Catalogue, Mount, Profile};
use crate::horde::level::limits::{
    LONGEST_BLURB, MOST_DEFENDERS, MOST_GROUPS_IN_UNIT, MOST_MODELS_IN_UNIT, MOST_SQUADS,
};
use crate::horde::level::{Banner, Level, LevelFile};
use crate::table::{Problem, plain_id};

const MOST_UNITS: usize = 100;
/// Of a unit's slots, a slot's choices, a squad's options, and any list within a choice.
const MOST_OPTIONS: usize = 30;

#[derive(Default)]
struct Check(Vec<Problem>);

impl Force {
    /// Its army's list with its own units, or why its squads cannot even be read.
    pub fn list(&self) -> Result<List, Vec<Problem>> {
        let mut check: Check = Check::default();
        check.sizes(self);
        let mut check: Check = check.passed()?;
        let mut list: List = self.base_list().map_err(|problem| vec![problem])?;
        if !self.profiles.is_empty() || !self.weapons.is_empty() {
            list.catalogue =
                Cow::Owned(Catalogue::built_in().extended(&self.profiles, &self.weapons)?);
        }
        for (index, unit) in self.units.iter().enumerate() {
            let field: String = format!("units[{index}]");
            if self.units[..index]
                .iter()
                .any(|other| plain_id(&other.id) == plain_id(&unit.id))
            {
                check.refuse(format!("{field}.id"), "an earlier unit has the same id");
            }
            check.unit(&field, unit, &list);
            list.add(unit.clone());
        }
        check.passed().map(|_| list)
    }

    fn base_list(&self) -> Result<List, Problem> {
        if let Some(list) = List::named(&self.army) {
            return Ok(list.clone());
        }
        if self.units.is_empty() && self.waves.is_empty() {
            let known = List::built_in().iter().map(|list| list.id.as_str());
            let mut problem: Problem = Problem::unknown("army", "army list", &self.army, known);
            problem.cause += " (a new army needs units or waves of its own)";
            return Err(problem);
        }
        let name: String = self.army.trim().to_owned();
        let usual = Army::usual()
            .into_iter()
            .find(|army| plain_id(army.name) == plain_id(&name));
        let member: &str = match self.member.trim() {
            "" => usual.map_or("model", |army| army.member),
            member => member,
        };
        Ok(List {
            id: plain_id(&name),
            banner: Banner {
                name: usual.map_or(name.as_str(), |army| army.name).into(),
                member: member.into(),
            },
            name,
            units: Vec::new(),
            shared: Vec::new(),
            catalogue: Cow::Borrowed(Catalogue::built_in()),
        })
    }

    pub fn fitted(&self, list: &List) -> Vec<Fitted> {
        let squads = self.squads.iter();
        squads
            .map(|squad| list.fit(squad, self.colour_of(squad)))
            .collect()
    }

    /// What its squads cost, as far as they can be made.
    pub fn points(&self) -> u32 {
        let fitted: Vec<Fitted> = self
            .list()
            .map(|list| self.fitted(&list))
            .unwrap_or_default();
        fitted.iter().map(|squad| squad.points).sum()
    }

    /// Everything that stops it from being played.
    pub fn problems(&self) -> Vec<Problem> {
        let list: List = match self.list() {
            Ok(list) => list,
            Err(problems) => return problems,
        };
        let mut check: Check = Check::default();
        check.words("name", &self.name);
        check.colour("colour".into(), &self.colour);
        if self.squads.is_empty() && self.waves.is_empty() {
            check.refuse("squads", "the force has no squads");
        }
        check.squads(self, &list);
        if !self.waves.is_empty() {
            let table: LevelFile = LevelFile {
                waves: self.waves.clone(),
                profiles: self.profiles.clone(),
                weapons: self.weapons.clone(),
                ..LevelFile::bare_table()
            };
            let problems = Level::assemble(table).err().into_iter().flatten();
            check
                .0
                .extend(problems.filter(|problem| !problem.field.starts_with("force")));
        }
        check.0
    }
}

impl Check {
    fn passed(self) -> Result<Self, Vec<Problem>> {
        match self.0.is_empty() {
            true => Ok(self),
            false => Err(self.0),
        }
    }

    fn refuse(&mut self, field: impl Into<String>, cause: impl Into<String>) {
        self.0.push(Problem::error(field, cause));
    }

    fn at_most(&mut self, field: &str, things: &str, count: usize, most: usize) {
        if count > most {
            self.refuse(
                field,
                format!("{count} {things} are more than the limit of {most}"),
            );
        }
    }

    fn short(&mut self, field: &str, text: &str) {
        self.at_most(field, "characters", text.chars().count(), LONGEST_NAME);
    }

    fn words(&mut self, field: &str, text: &str) {
        if text.trim().is_empty() {
            self.refuse(field, "it needs a name");
        }
        self.short(field, text);
    }

    fn colour(&mut self, field: String, typed: &str) {
        if !typed.trim().is_empty() && colour_of(typed).is_none() {
            self.refuse(
                field,
                format!("a colour is written like \"#3050c0\", not \"{typed}\""),
            );
        }
    }

    /// Quick whatever the file holds. Nothing else runs until it passes.
    fn sizes(&mut self, force: &Force) {
        if force.format != FORMAT {
            self.refuse(
                "format",
                format!("this release reads format {FORMAT}, not {}", force.format),
            );
        }
        if !POINT_LIMITS.contains(&force.limit) {
            let (least, most) = POINT_LIMITS.into_inner();
            self.refuse(
                "points",
                format!(
                    "the limit must be from {least} to {most}, not {}",
                    force.limit
                ),
            );
        }
        self.words("army", &force.army);
        self.short("member", &force.member);
        self.at_most(
            "blurb",
            "characters",
            force.blurb.chars().count(),
            LONGEST_BLURB,
        );
        self.at_most("squads", "squads", force.squads.len(), MOST_SQUADS);
        self.at_most("units", "units", force.units.len(), MOST_UNITS);
        for (index, squad) in force.squads.iter().enumerate().take(MOST_SQUADS) {
            let field: String = format!("squads[{index}].options");
            self.at_most(&field, "options", squad.options.len(), MOST_OPTIONS * 2);
            squad
                .options
                .iter()
                .take(MOST_OPTIONS * 2)
                .for_each(|pick| {
                    self.at_most(
                        &field,
                        "characters",
                        pick.id.chars().count(),
                        3 * LONGEST_NAME,
                    )
                });
        }
        for (index, unit) in force.units.iter().enumerate().take(MOST_UNITS) {
            let slots = unit
                .options
                .iter()
                .flat_map(|slot| [slot.choices.len(), slot.replaces.len()]);
            let choices = unit.options.iter().flat_map(|slot| &slot.choices);
            let within =
                choices.flat_map(|it| [it.weapons.len(), it.drops.len(), it.abilities.len()]);
            let longest: usize = slots
                .chain(within)
                .fold(unit.options.len().max(unit.shares.len()), usize::max);
            self.at_most(
                &format!("units[{index}].options"),
                "entries in one list",
                longest,
                MOST_OPTIONS,
            );
        }
    }

    fn unit(&mut self, field: &str, unit: &Unit, list: &List) {
        self.words(&format!("{field}.id"), &unit.id);
        self.words(&format!("{field}.name"), &unit.name);
        let (least, most) = unit.size;
        if least == 0 || least > most || usize::from(most) > MOST_MODELS_IN_UNIT {
            let cause: String = format!(
                "write the fewest models and then the most, each from 1 to {MOST_MODELS_IN_UNIT}"
            );
            self.refuse(format!("{field}.size"), cause);
        }
        self.0.extend(
            list.catalogue
                .find_profile(&format!("{field}.model"), &unit.model)
                .err(),
        );
        self.profiles(
            field,
            [("leader", &unit.leader), ("minder", &unit.minder)],
            list,
        );
        for name in unit
            .shares
            .iter()
            .filter(|name| list.shared(name).is_none())
        {
            let known = list.shared.iter().map(|entry| entry.0.as_str());
            self.0.push(Problem::unknown(
                format!("{field}.shares"),
                "set of options",
                name,
                known,
            ));
        }
        let shared = unit
            .shares
            .iter()
            .flat_map(|name| list.shared(name))
            .flatten();
        let shared = shared.flat_map(|slot| slot.choices.iter().map(|choice| slot.id_of(choice)));
        let mut seen: Vec<String> = shared.map(|id| plain_id(&id)).collect();
        for (index, slot) in unit.options.iter().enumerate() {
            let field: String = format!("{field}.options[{index}]");
            self.words(&format!("{field}.name"), &slot.name);
            self.short(&format!("{field}.prefix"), &slot.prefix);
            self.weapons(&format!("{field}.replaces"), &slot.replaces, list);
            self.at_most(
                &format!("{field}.most"),
                "models",
                slot.most.into(),
                MOST_MODELS_IN_UNIT,
            );
            for (index, choice) in slot.choices.iter().enumerate() {
                let (field, id) = (
                    format!("{field}.choices[{index}]"),
                    plain_id(&slot.id_of(choice)),
                );
                if seen.contains(&id) {
                    self.refuse(
                        format!("{field}.id"),
                        "the unit has another option of this id; give one slot a prefix",
                    );
                }
                seen.push(id);
                self.choice(&field, choice, list);
            }
        }
    }

    fn choice(&mut self, field: &str, choice: &Choice, list: &List) {
        self.words(&format!("{field}.id"), &choice.id);
        self.short(&format!("{field}.name"), &choice.name);
        self.weapons(&format!("{field}.weapons"), &choice.weapons, list);
        self.weapons(&format!("{field}.drops"), &choice.drops, list);
        let named = [
            ("looks", &choice.looks),
            ("becomes", &choice.becomes),
            ("adds", &choice.adds),
        ];
        self.profiles(field, named, list);
        for (part, save) in [("save", choice.save), ("invulnerable", choice.invulnerable)] {
            if save == 1 || save > 6 {
                self.refuse(
                    format!("{field}.{part}"),
                    format!("must be from 2 to 6, not {save}"),
                );
            }
        }
        let bare: Choice = Choice {
            id: choice.id.clone(),
            name: choice.name.clone(),
            points: choice.points,
            ..Choice::default()
        };
        if *choice == bare {
            // It changes nothing else, so its id was meant for a weapon's.
            self.weapons(
                &format!("{field}.id"),
                std::slice::from_ref(&choice.id),
                list,
            );
        }
    }

    fn profiles<const N: usize>(&mut self, field: &str, named: [(&str, &String); N], list: &List) {
        for (part, id) in named.into_iter().filter(|(_, id)| !id.is_empty()) {
            self.0.extend(
                list.catalogue
                    .find_profile(&format!("{field}.{part}"), id)
                    .err(),
            );
        }
    }

    fn weapons(&mut self, field: &str, entries: &[String], list: &List) {
        for id in entries.iter().map(|entry| Mount::split(entry).0) {
            if list.catalogue.ways_to_use(id).is_empty() {
                self.0.extend(list.catalogue.find_weapon(field, id).err());
            }
        }
    }

    fn squads(&mut self, force: &Force, list: &List) {
        let (mut points, mut models): (u32, usize) = (0, 0);
        for (index, (squad, fitted)) in force.squads.iter().zip(force.fitted(list)).enumerate() {
            let field: String = format!("squads[{index}]");
            self.short(&format!("{field}.name"), &squad.name);
            self.colour(format!("{field}.colour"), &squad.colour);
            for problem in &fitted.problems {
                self.refuse(format!("{field}.{}", problem.field), &problem.cause);
            }
            let count: usize = fitted.models.iter().map(|group| usize::from(group.0)).sum();
            self.at_most(&field, "models in one unit", count, MOST_MODELS_IN_UNIT);
            self.at_most(
                &field,
                "kinds of model in one unit",
                fitted.models.len(),
                MOST_GROUPS_IN_UNIT,
            );
            if count > 1 && fitted.models.iter().any(|group| group.1.is_vehicle()) {
                self.refuse(&field, "a walker or a vehicle is a unit of its own");
            }
            // The built-in options leave any built-in profile within the limits.
            if !(force.units.is_empty() && force.profiles.is_empty() && force.weapons.is_empty()) {
                self.outcome(&field, &fitted, list);
            }
            (points, models) = (points + fitted.points, models + count);
        }
        self.at_most("squads", "models", models, MOST_DEFENDERS);
        if points > force.limit {
            let (limit, over) = (force.limit, points - force.limit);
            self.refuse(
                "points",
                format!(
                    "the force costs {points} points, which is {over} over the limit of {limit}"
                ),
            );
        }
    }

    /// Holds the models, with their options, to the limits of any profile.
    fn outcome(&mut self, field: &str, fitted: &Fitted, list: &List) {
        let numbered = |(index, group): (usize, &(u16, Profile))| Profile {
            id: format!("fitted model {index}"),
            ..group.1.clone()
        };
        let profiles: Vec<Profile> = fitted
            .models
            .iter()
            .enumerate()
            .take(MOST_GROUPS_IN_UNIT)
            .map(numbered)
            .collect();
        for problem in list
            .catalogue
            .extended(&profiles, &[])
            .err()
            .into_iter()
            .flatten()
        {
            let part: &str = problem.field.split_once('.').map_or("", |path| path.1);
            self.refuse(
                field,
                format!(
                    "with its options, a model's {part} is wrong: {}",
                    problem.cause
                ),
            );
        }
    }
}
