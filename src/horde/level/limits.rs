//! The checks that are quick whatever a file holds. Nothing else runs until they pass.

use super::roster::is_listable;
use super::{FORMAT, LevelFile, Muster, Objective, Roster};
use crate::horde::army::{Catalogue, Profile, ProfileId, Rule};
use crate::horde::terrain;
use crate::mission::{Mission, Place, Team};
use crate::table::Problem;

pub const LONGEST_NAME: usize = 80;
pub const LONGEST_BLURB: usize = 400;
pub const MOST_SQUADS: usize = 60;
pub const MOST_DEFENDERS: usize = 400;
pub const MOST_MODELS_IN_UNIT: usize = 50;
pub const MOST_GROUPS_IN_UNIT: usize = 16;
pub const MOST_UNITS_IN_CELL: usize = 8;
/// Worths and rows are both rolled on a D6.
pub const MOST_WORTHS: usize = 6;
pub const MOST_ROWS: usize = 6;
pub const MOST_KILLS: u32 = 100_000;
pub const MOST_POINTS: u32 = 100_000;
/// Whatever the force costs, waves grow or shrink no more than so many times.
pub const MOST_SCALE: u32 = 10;
/// The swarm's models on the board at once, and its units that wait to come on. Waves grow without
/// end, so these are what bound the work of a round.
pub const MOST_ATTACKERS: usize = 1500;
pub const MOST_WAITING: usize = 200;
/// Of a mission: the models in its units, the worth of one wave, and all the supply that it pays.
pub const MOST_CAST: usize = 400;
pub const MOST_WORTH: u32 = 60;
pub const MOST_SUPPLY: usize = 20;

pub(super) fn problems(file: &LevelFile) -> Vec<Problem> {
    let mut check = Check::default();
    check.heading(file);
    check
        .0
        .extend(terrain::limits::problems(file.board.into(), &file.terrain));
    check.0.extend(file.deployment.problem());
    check.count("edges", "edges that waves come from", file.edges.len(), 4);
    if let Objective::Kill(kills) = file.objective {
        check.count("objective", "kills", kills as usize, MOST_KILLS as usize);
    }
    check.force(file);
    if file.mission.is_none() || !file.waves.is_empty() {
        check.waves(file);
    }
    if let Some(mission) = &file.mission {
        check.mission(mission, !file.waves.is_empty());
    }
    if let Some(index) = file
        .profiles
        .iter()
        .position(|profile| !is_listable(&profile.id))
    {
        let cause = "an id cannot hold \"+\" or the word \"with\"";
        check
            .0
            .push(Problem::error(format!("profiles[{index}].id"), cause));
    }
    if let Some(Err(cause)) = file.mat.as_ref().map(|mat| mat.bytes()) {
        check.0.push(Problem::error("mat", cause));
    }
    check.0
}

/// A hull is a unit of its own, and only defends.
pub(super) fn hulls(
    catalogue: &Catalogue,
    force: &[Muster],
    waves: &[Vec<Vec<Muster>>],
) -> Vec<Problem> {
    let hull = |id: ProfileId| Some(&catalogue[id]).filter(|profile: &&Profile| profile.has_hull());
    let mut problems: Vec<Problem> = Vec::new();
    for (index, unit) in force
        .iter()
        .enumerate()
        .filter(|(_, unit)| unit.models.len() > 1)
    {
        if let Some(vehicle) = unit.models.iter().copied().find_map(hull) {
            let cause: String = format!(
                "a {} has a hull, so it must be a squad of its own",
                vehicle.name
            );
            problems.push(Problem::error(format!("force[{index}].models"), cause));
        }
    }
    for (column, cells) in waves.iter().enumerate() {
        for (row, units) in cells.iter().enumerate() {
            let sent = units.iter().flat_map(|unit| &unit.models);
            let mut all = sent.flat_map(|&id| catalogue[id].kit.spawns.into_iter().chain([id]));
            if let Some(vehicle) = all.find_map(hull) {
                let cause: String = format!(
                    "a {} has a hull, so it cannot come in a wave; a walker can",
                    vehicle.name
                );
                problems.push(Problem::error(format!("waves[{column}][{row}]"), cause));
            }
        }
    }
    problems
}

/// A fixed thing is a unit of its own and comes by no edge, and a mission's hulls are as a level's.
pub(super) fn things(
    file: &LevelFile,
    catalogue: &Catalogue,
    force: &[Muster],
    waves: &[Vec<Vec<Muster>>],
    cast: &[Muster],
) -> Vec<Problem> {
    let fault = |unit: &Muster, by_edge: bool, is_hostile: bool| {
        unit.models.iter().find_map(|&id| {
            let profile: &Profile = &catalogue[id];
            let is_fixed: bool = profile.has(Rule::Fixed);
            let cause: &str = if is_fixed && by_edge {
                "is fixed, so it cannot come over an edge"
            } else if profile.has_hull() && is_hostile {
                "has a hull, so it cannot be the enemy's; a walker can"
            } else if (is_fixed || profile.has_hull()) && unit.models.len() > 1 {
                "must be a unit of its own"
            } else {
                return None;
            };
            Some(format!("a {} {cause}", profile.name))
        })
    };
    let is_thing = |unit: &&Muster| unit.models.iter().any(|&id| catalogue[id].has(Rule::Fixed));
    let mut faults: Vec<(String, Option<String>)> = Vec::new();
    for (index, unit) in force.iter().enumerate().filter(|it| is_thing(&it.1)) {
        faults.push((format!("force[{index}].models"), fault(unit, false, false)));
    }
    for (column, cells) in waves.iter().enumerate() {
        let sent = cells.iter().flatten().filter(is_thing);
        faults.extend(sent.map(|unit| (format!("waves[{column}]"), fault(unit, true, true))));
    }
    let units = file.mission.iter().flat_map(|mission| &mission.units);
    for (index, (unit, muster)) in units.zip(cast).enumerate() {
        let by_edge: bool = matches!(unit.place, Place::Edge(_));
        faults.push((
            format!("mission.units[{index}].what"),
            fault(muster, by_edge, unit.side == Team::Enemy),
        ));
    }
    Vec::from_iter(
        faults
            .into_iter()
            .filter_map(|(field, cause)| Some(Problem::error(field, cause?))),
    )
}

#[derive(Default)]
struct Check(Vec<Problem>);

impl Check {
    /// Whether there are from 1 to `most` of something.
    fn count(&mut self, field: &str, things: &str, count: usize, most: usize) -> bool {
        let cause = match count {
            0 => format!("there are no {things}"),
            _ if count > most => format!("{count} {things} are more than the limit of {most}"),
            _ => return true,
        };
        self.0.push(Problem::error(field, cause));
        false
    }

    fn text(&mut self, field: &str, text: &str, longest: usize) {
        if !text.is_empty() {
            self.count(field, "characters", text.chars().count(), longest);
        }
    }

    fn heading(&mut self, file: &LevelFile) {
        if !(1..=FORMAT).contains(&file.format) {
            let cause = format!(
                "this release reads formats 1 to {FORMAT}, not {}",
                file.format
            );
            self.0.push(Problem::error("format", cause));
        }
        if file.name.trim().is_empty() {
            self.0.push(Problem::error("name", "the level has no name"));
        }
        self.text("name", &file.name, LONGEST_NAME);
        self.text("blurb", &file.blurb, LONGEST_BLURB);
        for (field, text) in [
            ("force_name", &file.force_name),
            ("horde_name", &file.horde_name),
            ("force_army.name", &file.force_army.name),
            ("force_army.member", &file.force_army.member),
            ("horde_army.name", &file.horde_army.name),
            ("horde_army.member", &file.horde_army.member),
        ] {
            self.text(field, text, LONGEST_NAME);
        }
        if file.waves_for > 0 {
            self.count(
                "waves_for",
                "points",
                file.waves_for as usize,
                MOST_POINTS as usize,
            );
        }
    }

    fn mission(&mut self, mission: &Mission, has_waves: bool) {
        let excesses: Vec<Problem> = mission.excesses();
        if !excesses.is_empty() {
            return self.0.extend(excesses);
        }
        let mut models: usize = 0;
        for (index, unit) in mission.units.iter().enumerate() {
            self.text(
                &format!("mission.units[{index}].name"),
                &unit.name,
                LONGEST_NAME,
            );
            let field: String = format!("mission.units[{index}].what");
            match Roster::try_from(unit.what.clone()) {
                Ok(roster) => {
                    self.unit(&field, &roster);
                    models += roster.models();
                }
                Err(cause) => self.0.push(Problem::error(field, cause)),
            }
        }
        self.count("mission.units", "models", models.max(1), MOST_CAST);
        let supply: usize = mission
            .objectives
            .iter()
            .map(|it| usize::from(it.supply))
            .sum();
        self.count(
            "mission.objectives",
            "points of supply",
            supply.max(1),
            MOST_SUPPLY,
        );
        for (index, wave) in mission.waves.iter().enumerate() {
            let field: String = format!("mission.waves[{index}].worth");
            let cause: String = match wave.worth {
                Some(0) => continue,
                _ if !has_waves => "the level has no wave table to send it from".into(),
                Some(worth) if worth > MOST_WORTH => {
                    format!("{worth} is more than the limit of {MOST_WORTH}")
                }
                _ => continue,
            };
            self.0.push(Problem::error(field, cause));
        }
    }

    fn force(&mut self, file: &LevelFile) {
        if !self.count(
            "force",
            "squads in the force",
            file.force.len(),
            MOST_SQUADS,
        ) {
            return;
        }
        for (index, squad) in file.force.iter().enumerate() {
            self.text(&format!("force[{index}].name"), &squad.name, LONGEST_NAME);
            self.unit(&format!("force[{index}].models"), &squad.models);
        }
        let defenders = file.force.iter().map(|squad| squad.models.models()).sum();
        self.count("force", "models in the force", defenders, MOST_DEFENDERS);
    }

    fn waves(&mut self, file: &LevelFile) {
        if !self.count(
            "waves",
            "worths in the wave table",
            file.waves.len(),
            MOST_WORTHS,
        ) {
            return;
        }
        for (column, cells) in file.waves.iter().enumerate() {
            let field = format!("waves[{column}]");
            if !self.count(&field, "cells for this worth", cells.len(), MOST_ROWS) {
                continue;
            }
            for (row, cell) in cells.iter().enumerate() {
                let field = format!("{field}[{row}]");
                if self.count(
                    &field,
                    "units in this cell",
                    cell.0.len(),
                    MOST_UNITS_IN_CELL,
                ) {
                    cell.0.iter().for_each(|unit| self.unit(&field, unit));
                }
            }
        }
    }

    fn unit(&mut self, field: &str, roster: &Roster) {
        if !self.count(
            field,
            "profiles in one unit",
            roster.0.len(),
            MOST_GROUPS_IN_UNIT,
        ) {
            return;
        }
        let any_empty = roster.0.iter().any(|group| group.count == 0);
        let models = if any_empty { 0 } else { roster.models() };
        self.count(field, "models in one unit", models, MOST_MODELS_IN_UNIT);
    }
}
