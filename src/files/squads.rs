//! The player's own squads: one XWS file each.

use std::path::{Path, PathBuf};

use super::{FileError, Home, Limit, Text, safe_file_name, write_atomically, xws};
use crate::dogfight::Squad;
use crate::storage;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedSquad {
    pub path: PathBuf,
    /// `None` if the file cannot be read, or holds unknown cards.
    pub squad: Option<Squad>,
}

/// In the order of their file names.
pub fn list(home: &Home) -> Vec<SavedSquad> {
    let paths = storage::list(&home.squads(), &["xws", "json"]);
    let saved = |path: PathBuf| {
        let import = Text::read(&path, Limit::SMALL).and_then(|text| xws::read(&text));
        let whole = import.ok().filter(|import| import.unknown.is_empty());
        SavedSquad {
            squad: whole.map(|import| import.squad),
            path,
        }
    };
    paths.into_iter().map(saved).collect()
}

/// The file that a squad of this name is kept in.
pub fn path_for(home: &Home, squad: &Squad) -> PathBuf {
    home.squads().join(file_name(squad))
}

pub fn file_name(squad: &Squad) -> String {
    format!("{}.xws", safe_file_name(&squad.name))
}

pub fn write(path: &Path, squad: &Squad) -> Result<(), FileError> {
    write_atomically(path, Limit::SMALL.admit(path, xws::write(squad))?)
}

pub fn delete(path: &Path) -> Result<(), FileError> {
    storage::remove(path).map_err(|error| FileError::writing(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_squad_is_listed_and_a_damaged_file_is_not_hidden() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let squad = Squad {
            name: "../Red: one".into(),
            ..Squad::ready_made()[0].clone()
        };
        let path = path_for(&home, &squad);
        assert_eq!(path, home.squads().join("red-one.xws"));
        write(&path, &squad).unwrap();
        std::fs::write(home.squads().join("torn.xws"), "{").unwrap();
        let listed: Vec<_> = list(&home).into_iter().map(|saved| saved.squad).collect();
        assert_eq!(listed, [Some(squad), None]);
        delete(&path).unwrap();
        assert_eq!(list(&home).len(), 1);
    }
}
