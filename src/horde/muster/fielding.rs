//! Putting a force, a horde or both into a level.

use super::stock::{self, InUse};
use super::{Force, List};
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
    if file != *level && file.waves_for == 0 {
        file.waves_for = MISSION_POINTS;
    }
    // A level that is still being edited may not be whole enough to measure.
    if force.is_some()
        && let Ok(level) = Level::assemble(file.clone())
    {
        file.deployment = survey::roomy_zone(level);
    }
    Ok(file)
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
    let before: InUse = InUse::of(file);
    file.force.clear();
    before.sweep(file);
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
    let (before, unchanged): (InUse, LevelFile) = (InUse::of(file), file.clone());
    file.waves.clear();
    before.sweep(file);
    let mut waves: Vec<Vec<Cell>> = horde.waves.clone();
    let units = waves.iter_mut().flatten().flat_map(|cell| &mut cell.0);
    for group in units.flat_map(|unit| &mut unit.0) {
        if let Some(profile) = list.profile(&group.profile) {
            group.profile = stock::add_profile(file, &list.catalogue, profile);
        }
    }
    file.waves = waves;
    // Asking for the horde that a level has already keeps its records.
    if *file != unchanged {
        (file.horde_name, file.horde_army) = (horde.name.trim().to_owned(), list.banner);
    }
    Ok(())
}
