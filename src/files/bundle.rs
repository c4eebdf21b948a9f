//! All of a player's files as one zip, to keep or to take to another copy of the game.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::records::Records;
use super::{FileError, Home, Limit, Settings, Text, backups, write_atomically};
use crate::storage;

pub const EXTENSION: &str = "zip";
const SETTINGS: &str = "settings.ron";
const RECORDS: &str = "records.json";
const MOST_FILES: usize = 20_000;
const MOST_MEGABYTES: u64 = 512;
const MOST_UNPACKED_MEGABYTES: u64 = 4096;

/// Each folder's name in the zip, where it is, and what belongs in it.
fn folders(home: &Home) -> [(&'static str, PathBuf, &'static [&'static str]); 9] {
    [
        ("levels", home.levels(), &["ron"]),
        ("campaigns", home.campaigns(), &["ron"]),
        ("chronicles", home.chronicles(), &["json"]),
        ("squads", home.squads(), &["xws", "json"]),
        ("armies", home.armies(), &["ron"]),
        ("replays", home.replays(), &["json"]),
        ("notebook", home.notebook(), &["json", "mat"]),
        ("rivals", home.rivals(), &["json"]),
        ("saves", home.saves(), &["json"]),
    ]
}

pub fn export(home: &Home) -> Result<Vec<u8>, String> {
    let mut files = vec![
        (SETTINGS.to_owned(), home.settings()),
        (RECORDS.to_owned(), home.records()),
    ];
    files.retain(|(_, path)| storage::exists(path));
    for (name, folder, extensions) in folders(home) {
        let mut paths = storage::list(&folder, extensions);
        // They are imported in this order, so the latest game stays the one to continue.
        paths.sort_by_cached_key(|path| storage::facts(path).map(|facts| facts.modified));
        let named = |path: PathBuf| Some((format!("{name}/{}", path.file_name()?.display()), path));
        files.extend(paths.into_iter().filter_map(named));
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, path) in files {
        let failed = |cause: std::io::Error| FileError::reading(&path, &cause).to_string();
        let bytes = storage::read(&path, u64::MAX).map_err(failed)?;
        let begun = zip.start_file(name, SimpleFileOptions::default());
        begun
            .map_err(Into::into)
            .and_then(|()| zip.write_all(&bytes))
            .map_err(failed)?;
    }
    Ok(zip
        .finish()
        .map_err(|cause| cause.to_string())?
        .into_inner())
}

#[derive(Debug, Default)]
pub struct Imported {
    pub added: usize,
    /// Those of them that had the name of a different file, and got another.
    pub renamed: usize,
    pub known: usize,
    pub records: usize,
    pub settings: Option<Settings>,
    /// What was left out, and why.
    pub faults: Vec<FileError>,
}

/// Adds to what is there, and replaces nothing. The caller decides on the settings.
pub fn import(home: &Home, path: &Path) -> Result<Imported, FileError> {
    let refuse = |cause: String| FileError::new(path.display(), cause);
    if storage::facts(path).is_some_and(|facts| facts.bytes > MOST_MEGABYTES << 20) {
        return Err(refuse(format!(
            "the file is larger than the limit of {MOST_MEGABYTES} MB"
        )));
    }
    let bytes = storage::read(path, MOST_MEGABYTES << 20);
    let bytes = bytes.map_err(|cause| FileError::reading(path, &cause))?;
    let mut zip = ZipArchive::new(Cursor::new(bytes))
        .map_err(|cause| refuse(format!("this is not a whole zip file ({cause})")))?;
    let most = u128::from(MOST_UNPACKED_MEGABYTES << 20);
    if zip.len() > MOST_FILES || zip.decompressed_size().is_some_and(|size| size > most) {
        return Err(refuse(format!(
            "it holds more than the limit of {MOST_FILES} files or {MOST_UNPACKED_MEGABYTES} MB"
        )));
    }
    let (mut imported, mut room, mut is_ours) =
        (Imported::default(), MOST_UNPACKED_MEGABYTES << 20, false);
    for index in 0..zip.len() {
        let name = zip.name_for_index(index).unwrap_or_default().to_owned();
        let Some(place) = place(home, &name) else {
            continue;
        };
        is_ours = true;
        // A zip may understate its sizes.
        let mut bytes = Vec::new();
        let file = zip.by_index(index).map_err(std::io::Error::from);
        let read = file.and_then(|file| file.take(Limit::SAVE.bytes() + 1).read_to_end(&mut bytes));
        room = (room.checked_sub(bytes.len() as u64)).ok_or_else(|| {
            refuse(format!(
                "it unpacks to more than {MOST_UNPACKED_MEGABYTES} MB"
            ))
        })?;
        let taken = read
            .map_err(|cause| FileError::reading(Path::new(&name), &cause))
            .and_then(|_| imported.take(home, &name, &place, bytes));
        imported.faults.extend(taken.err());
    }
    match is_ours {
        true => Ok(imported),
        false => Err(refuse("it holds none of Empty Chair's files".into())),
    }
}

/// Where an entry goes. A zip that was unpacked and packed again has one more folder round it all.
fn place(home: &Home, name: &str) -> Option<PathBuf> {
    let mut parts = name.rsplit(['/', '\\']);
    let (file, folder) = (parts.next()?, parts.next());
    if file.starts_with('.') || file.contains(':') {
        return None;
    }
    let has_extension = |extensions: &[&str]| {
        (file.rsplit_once('.')).is_some_and(|(_, extension)| extensions.contains(&extension))
    };
    match folders(home)
        .into_iter()
        .find(|known| Some(known.0) == folder)
    {
        Some((_, folder, extensions)) => has_extension(extensions).then(|| folder.join(file)),
        None if file == SETTINGS => Some(home.settings()),
        None => (file == RECORDS).then(|| home.records()),
    }
}

impl Imported {
    fn take(
        &mut self,
        home: &Home,
        name: &str,
        place: &Path,
        bytes: Vec<u8>,
    ) -> Result<(), FileError> {
        if place == home.settings() {
            self.settings = Some(Settings::parse(&Text::new(name, bytes, Limit::SMALL)?)?);
            return Ok(());
        } else if place == home.records() {
            let book = Records::parse(&Text::new(name, bytes, Limit::SAVE)?)?;
            self.records += book.merge_into(home)?;
            return Ok(());
        }
        Limit::SAVE.check_size(name, bytes.len() as u64)?;
        let (stem, extension) = (
            place.file_stem().unwrap_or_default(),
            place.extension().unwrap_or_default(),
        );
        let other = |number: u32| {
            place.with_file_name(format!(
                "{}-{number}.{}",
                stem.display(),
                extension.display()
            ))
        };
        for path in std::iter::once(place.to_owned()).chain((2..).map(other)) {
            if !storage::exists(&path) {
                write_atomically(&path, &bytes)?;
                self.added += 1;
                self.renamed += usize::from(path != place);
                break;
            } else if storage::read(&path, u64::MAX).is_ok_and(|held| held == bytes) {
                self.known += 1;
                break;
            }
        }
        Ok(())
    }
}

/// Takes on the imported settings, but for those that belong to a screen or a disk. The file that
/// held the present ones is kept beside the new.
pub fn adopt_settings(
    home: &Home,
    present: &mut Settings,
    imported: Settings,
) -> Result<(), FileError> {
    let imported = Settings {
        interface_scale: present.interface_scale,
        full_screen: present.full_screen,
        recent_files: present.recent_files.clone(),
        ..imported
    };
    let path = home.settings();
    if imported != *present && storage::exists(&path) {
        let kept = backups::free_name(&path, "before-import");
        storage::rename(&path, &kept).map_err(|cause| FileError::writing(&kept, &cause))?;
    }
    *present = imported;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(files: &[(&str, &str)]) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            write_atomically(&folder.path().join(name), text).unwrap();
        }
        let home = Home::at(folder.path());
        (folder, home)
    }

    #[test]
    fn an_import_adds_everything_replaces_nothing_and_can_be_repeated() {
        let records = include_str!("../../tests/formats/2/records.json");
        let (_from, from) = home(&[
            ("levels/côte.ron", "theirs"),
            ("saves/a.json", "game"),
            ("saves/a.json.lock", ""),
            (RECORDS, records),
            (SETTINGS, "(coach: true, interface_scale: 1.5)"),
        ]);
        let (folder, to) = home(&[("levels/côte.ron", "mine"), (SETTINGS, "(volume: 0.1)")]);
        let zip = folder.path().join("all.zip");
        std::fs::write(&zip, export(&from).unwrap()).unwrap();

        let first = import(&to, &zip).unwrap();
        assert_eq!((first.added, first.renamed, first.faults), (2, 1, vec![]));
        let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let all = ["levels/côte.ron", "levels/côte-2.ron", "saves/a.json"].map(read);
        assert_eq!(all, ["mine", "theirs", "game"]);
        assert!(first.records > 0);
        assert_eq!(
            Records::load(&to).unwrap().value,
            Records::load(&from).unwrap().value
        );
        let mut settings = Settings::load(&to).unwrap();
        adopt_settings(&to, &mut settings, first.settings.unwrap()).unwrap();
        assert_eq!((settings.coach, settings.interface_scale), (true, 1.0));
        assert_eq!(read("settings.ron.before-import-1"), "(volume: 0.1)");

        let again = import(&to, &zip).unwrap();
        assert_eq!((again.added, again.known, again.records), (0, 2, 0));
    }

    #[test]
    fn no_entry_lands_outside_its_folder() {
        let (_folder, home) = home(&[]);
        assert_eq!(
            place(&home, "../../levels/a.ron"),
            Some(home.levels().join("a.ron"))
        );
        assert_eq!(
            place(&home, "mine\\saves\\a.json"),
            Some(home.saves().join("a.json"))
        );
        for name in [
            "levels/../a.ron",
            "levels/..",
            "/etc/a.ron",
            "levels/c:a.ron",
            "levels/a.sh",
            "levels/._a.ron",
        ] {
            assert_eq!(place(&home, name), None, "{name}");
        }
    }

    #[test]
    fn a_file_that_is_no_bundle_is_refused_by_name() {
        let (folder, home) = home(&[("a.zip", "PK")]);
        let error = import(&home, &folder.path().join("a.zip")).unwrap_err();
        assert!(error.to_string().contains("a.zip: this is not a whole zip"));
    }
}
