//! Army files: the ready-made, the player's own, and any that a command names.

use std::path::{Path, PathBuf};

use super::error::Trouble;
use super::{FileError, Home, Limit, Text, backups, level_file, safe_file_name};
use crate::horde::muster::{FORMAT, Force};
use crate::storage;
use crate::table::{Problem, nearest_name, plain_id};

const OPENING: &str = "Army";

/// What an army is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    Defend,
    Attack,
}

impl Duty {
    pub fn built_in(self) -> &'static [Force] {
        match self {
            Self::Defend => Force::ready_made(),
            Self::Attack => Force::hordes(),
        }
    }

    pub fn suits(self, army: &Force) -> bool {
        match self {
            Self::Defend => !army.squads.is_empty(),
            Self::Attack => !army.waves.is_empty(),
        }
    }

    fn lack(self) -> &'static str {
        match self {
            Self::Defend => "this army has no squads, so it can only attack",
            Self::Attack => "this army has no wave table, so it can only defend",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedArmy {
    pub path: PathBuf,
    /// One that breaks its list's rules still opens, so that it can be mended.
    pub army: Result<Force, FileError>,
}

/// What a command calls a built-in army.
pub fn id_of(army: &Force) -> String {
    safe_file_name(&army.name)
}

/// An army that may have problems.
pub fn parse(text: &Text) -> Result<Force, FileError> {
    if !text.opening().eq_ignore_ascii_case(OPENING) {
        let cause: String =
            format!("an army file starts with {OPENING}( ; this does not look like one");
        return Err(text.error_at_opening(cause));
    }
    text.require_format(FORMAT)?;
    text.ron()
}

/// An army whose list can be read, though its squads may break that list's rules.
pub fn open(text: &Text) -> Result<Force, FileError> {
    let army: Force = parse(text)?;
    army.list().map_err(|problems| text.refuse(&problems))?;
    Ok(army)
}

/// A built-in army by its name, or any other by its path, ready to play. A name means the same in
/// every folder, so a file that shares one needs `./` or its extension.
pub fn load(name_or_path: &Path, duty: Duty) -> Result<Force, FileError> {
    let typed: Option<&str> = name_or_path
        .to_str()
        .filter(|typed| !typed.contains(['.', '/', '\\']));
    let is_named =
        |army: &&Force| typed.is_some_and(|typed| plain_id(typed) == plain_id(&army.name));
    if let Some(army) = duty.built_in().iter().find(is_named) {
        return Ok(army.clone());
    }
    let text: Text =
        Text::read(name_or_path, Limit::SMALL).map_err(|error| match error.trouble {
            Trouble::Missing => unknown(name_or_path, duty),
            _ => error,
        })?;
    let army: Force = parse(&text)?;
    let problems: Vec<Problem> = army.problems();
    if !problems.is_empty() {
        return Err(text.refuse(&problems));
    }
    duty.suits(&army)
        .then_some(army)
        .ok_or_else(|| text.error(duty.lack()))
}

fn unknown(name: &Path, duty: Duty) -> FileError {
    let ids: Vec<String> = duty.built_in().iter().map(id_of).collect();
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let advice: String = match nearest_name(&stem, ids.iter().map(String::as_str)) {
        Some(id) => format!("did you mean \"{id}\"?"),
        None => "`emptychair armies` lists them".to_owned(),
    };
    let kind: &str = if duty == Duty::Defend {
        "force"
    } else {
        "horde"
    };
    FileError::new(
        name.display(),
        format!("there is no such file or built-in {kind}; {advice}"),
    )
}

/// The player's own, in the order of their file names.
pub fn list(home: &Home) -> Vec<SavedArmy> {
    let saved = |path: PathBuf| SavedArmy {
        army: Text::read(&path, Limit::SMALL).and_then(|text| open(&text)),
        path,
    };
    storage::list(&home.armies(), &["ron"])
        .into_iter()
        .map(saved)
        .collect()
}

pub fn file_name(army: &Force) -> String {
    format!("{}.ron", id_of(army))
}

/// With a line for each squad.
pub fn to_ron(army: &Force) -> String {
    format!("{OPENING}{}\n", level_file::ron(army, 2))
}

/// Comments at the top of an earlier version stay there. If it has others, it is kept whole.
pub fn write(path: &Path, army: &Force) -> Result<(), FileError> {
    let earlier: Option<Text> = Text::read(path, Limit::SMALL).ok();
    let (heading, has_more): (&str, bool) = earlier.as_ref().map_or(("", false), Text::comments);
    let kept: Option<PathBuf> = has_more.then(|| backups::free_name(path, "original"));
    let bytes: Vec<u8> = Limit::SMALL.admit(path, format!("{heading}{}", to_ron(army)))?;
    storage::write(path, &bytes, kept.as_deref()).map_err(|error| FileError::writing(path, &error))
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    storage::remove(path).map_err(|error| FileError::writing(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{Level, LevelFile, levels};
    use crate::horde::muster;

    #[test]
    fn a_saved_army_is_listed_and_a_damaged_file_is_not_hidden() {
        let folder = tempfile::tempdir().unwrap();
        let home: Home = Home::at(folder.path());
        let army: Force = Force {
            name: "../First \"one\"".into(),
            ..Force::ready_made()[3].clone()
        };
        let path: PathBuf = home.armies().join(file_name(&army));
        assert!(path.ends_with("armies/first-one.ron"));
        write(&path, &army).unwrap();
        std::fs::write(home.armies().join("torn.ron"), "Army(").unwrap();
        let listed = list(&home).into_iter().map(|saved| saved.army.ok());
        assert_eq!(Vec::from_iter(listed), [Some(army), None]);
        delete(&path).unwrap();
        assert_eq!(list(&home).len(), 1);
    }

    #[test]
    fn every_force_fits_every_level_and_is_written_with_it() {
        for level in levels::built_in() {
            let Level::Horde(level) = level else { continue };
            for (force, horde) in Force::ready_made()
                .iter()
                .zip(Force::hordes().iter().cycle())
            {
                let fielded = muster::fielded(
                    level,
                    Some(force),
                    (!level.waves.is_empty()).then_some(horde),
                );
                let fielded =
                    fielded.unwrap_or_else(|why| panic!("{} on {}: {why:?}", force.name, level.id));
                let file: LevelFile = LevelFile::Horde(fielded.file.into());
                let text: Text = Text::new("", file.to_ron(), Limit::LEVEL).unwrap();
                assert_eq!(LevelFile::parse(&text), Ok(file));
            }
        }
    }
}
