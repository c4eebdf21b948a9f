//! Putting a force, a horde or both into a level.

use super::stock::{self, InUse};
use super::{Force, List};
use crate::horde::army::Catalogue;
use crate::horde::level::{Cell, Group, Level, LevelFile, MISSION_POINTS, Roster, Squad, survey};
use crate::table::Problem;

/// The level with this force in place of its own, and this horde's waves in place of its own.
/// The waves then scale with the force, and a deployment zone that is too small for it grows.
pub fn field(
    level: &LevelFile,
    force: Option<&Force>,
    horde: Option<&Force>,
) -> Result<LevelFile, Vec<Problem>> {
    let mut file: LevelFile = level.clone();
    if let Some(force) = force {
        defend(&mut file, force)?;
    }
    if let Some(horde) = horde {
        attack(&mut file, horde)?;
    }
    Ok(adjusted(file, level))
}

/// Scales the waves and makes room, for whatever has changed.
fn adjusted(mut file: LevelFile, before: &LevelFile) -> LevelFile {
    if file != *before && file.waves_for == 0 {
        // A mission's waves are a match for its own force.
        let own = before
            .mission
            .as_ref()
            .and_then(|_| Level::assemble(before.clone()).ok());
        file.waves_for = own.map_or(MISSION_POINTS, |level| level.force_points());
    }
    // A level that is still being edited may not be whole enough to measure.
    if file.force != before.force
        && let Ok(level) = Level::assemble(file.clone())
    {
        file.deployment = survey::roomy_zone(level);
    }
    file
}

/// Another level, with the force and the horde that were put into this one.
pub fn carried(from: &Level, to: &Level) -> Result<Level, Vec<Problem>> {
    let (mut file, chosen): (LevelFile, &LevelFile) = (to.file.clone(), &from.file);
    if !chosen.force_name.is_empty() {
        dismiss(&mut file, |file| file.force.clear());
        for squad in &chosen.force {
            let mut squad: Squad = Squad {
                places: Vec::new(),
                ..squad.clone()
            };
            restock(&mut file, &from.catalogue, &mut squad.models);
            file.force.push(squad);
        }
        (file.force_name, file.force_army) = (chosen.force_name.clone(), chosen.force_army.clone());
    }
    if !chosen.horde_name.is_empty() && !file.waves.is_empty() {
        send(&mut file, &from.catalogue, &chosen.waves);
        (file.horde_name, file.horde_army) = (chosen.horde_name.clone(), chosen.horde_army.clone());
    }
    Ok(Level::new(adjusted(file, &to.file))?.with_id(&to.id))
}

/// Takes a side out, with the profiles and weapons that only it used.
fn dismiss(file: &mut LevelFile, clear: fn(&mut LevelFile)) {
    let before: InUse = InUse::of(file);
    clear(file);
    before.sweep(file);
}

/// Gives a unit from `source` the ids that its profiles have in the level.
fn restock(file: &mut LevelFile, source: &Catalogue, unit: &mut Roster) {
    for group in &mut unit.0 {
        if let Some(profile) = source.profile_id(&group.profile) {
            group.profile = stock::add_profile(file, source, &source[profile]);
        }
    }
}

fn send(file: &mut LevelFile, source: &Catalogue, waves: &[Vec<Cell>]) {
    dismiss(file, |file| file.waves.clear());
    let mut waves: Vec<Vec<Cell>> = waves.to_vec();
    for unit in waves.iter_mut().flatten().flat_map(|cell| &mut cell.0) {
        restock(file, source, unit);
    }
    file.waves = waves;
}

/// As [`field`], ready to play.
pub fn fielded(
    level: &Level,
    force: Option<&Force>,
    horde: Option<&Force>,
) -> Result<Level, Vec<Problem>> {
    Ok(Level::new(field(&level.file, force, horde)?)?.with_id(&level.id))
}

fn sound_list(army: &Force, lack: Option<Problem>) -> Result<List, Vec<Problem>> {
    match (army.problems(), lack) {
        (problems, _) if !problems.is_empty() => Err(problems),
        (_, Some(lack)) => Err(vec![lack]),
        (_, None) => army.list(),
    }
}

fn defend(file: &mut LevelFile, force: &Force) -> Result<(), Vec<Problem>> {
    let lack = || Problem::error("squads", "this army has no squads, so it can only attack");
    let list: List = sound_list(force, force.squads.is_empty().then(lack))?;
    dismiss(file, |file| file.force.clear());
    for (name, fitted) in force
        .squad_names(&list)
        .into_iter()
        .zip(force.fitted(&list))
    {
        let groups = fitted.models.iter().map(|(count, profile)| Group {
            count: *count,
            profile: stock::add_profile(file, &list.catalogue, profile),
        });
        let models: Roster = Roster(groups.collect());
        file.force.push(Squad {
            name,
            models,
            places: Vec::new(),
        });
    }
    (file.force_name, file.force_army) = (force.name.trim().to_owned(), list.banner);
    Ok(())
}

fn attack(file: &mut LevelFile, horde: &Force) -> Result<(), Vec<Problem>> {
    let lack = || {
        Problem::error(
            "waves",
            "this army has no wave table, so it can only defend",
        )
    };
    let list: List = sound_list(horde, horde.waves.is_empty().then(lack))?;
    if file.mission.is_some() && file.waves.is_empty() {
        let cause: &str = "this mission has no waves, so another horde has nothing to replace";
        return Err(vec![Problem::error("waves", cause)]);
    }
    let unchanged: LevelFile = file.clone();
    send(file, &list.catalogue, &horde.waves);

    // Asking for the horde that a level has already keeps its records.
    if *file != unchanged {
        (file.horde_name, file.horde_army) = (horde.name.trim().to_owned(), list.banner);
    }
    Ok(())
}
