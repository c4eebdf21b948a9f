use std::io::Cursor;

use super::*;
use crate::horde;

fn sample_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/2/lab-run.json")
}

fn sample() -> (Level, Page) {
    parse(&Text::read(&sample_path(), Limit::SAVE).unwrap(), |_| None).unwrap()
}

fn open() -> (tempfile::TempDir, Notebook) {
    let folder = tempfile::tempdir().unwrap();
    let notebook = Notebook::new(&Home::at(folder.path()));
    (folder, notebook)
}

/// A renamed, added or dropped field fails here: it needs a new format, and a migration.
#[test]
fn the_stored_run_is_written_as_it_was_read() {
    let ((_folder, notebook), (level, page)) = (open(), sample());
    let path = notebook.keep(&level, page).unwrap();
    assert!(std::fs::read(path).unwrap() == std::fs::read(sample_path()).unwrap());
}

#[test]
fn two_windows_lose_no_run_and_bring_back_no_deleted_one() {
    let ((_folder, one), (level, page)) = (open(), sample());
    let other = one.clone();
    let paths = [&one, &other, &one].map(|window| window.keep(&level, page.clone()).unwrap());
    other.rename(&paths[0], " \"Walls\" // moved ").unwrap();
    one.delete(&paths[1]).unwrap();
    assert!(other.rename(&paths[1], "Gone").is_err());
    other.delete(&paths[1]).unwrap();
    let (entries, faults) = one.read();
    let names = Vec::from_iter(entries.iter().map(|entry| entry.page.name.as_str()));
    assert_eq!(
        (names, faults),
        (vec!["\"Walls\" // moved", &page.name], vec![])
    );
}

#[test]
fn a_damaged_or_newer_run_is_reported_and_kept_and_the_others_open() {
    let ((_folder, notebook), (level, page)) = (open(), sample());
    let sound = std::fs::read_to_string(notebook.keep(&level, page).unwrap()).unwrap();
    for (text, cause) in [
        (sound[..sound.len() / 2].to_owned(), "line 1"),
        (
            sound.replacen("\"format\":1", "\"format\":9", 1),
            "newer release",
        ),
        (
            sound.replacen("\"kills\":[", "\"kills\":[1,", 1),
            "differ in length",
        ),
        (
            sound.replacen("\"start_round\":1", "\"start_round\":0", 1),
            "cannot play",
        ),
        (
            sound.replacen("\"run\":", "\"mat\":\"../x\",\"run\":", 1),
            "name of a mat",
        ),
    ] {
        let path = notebook.folder.join("bad.json");
        std::fs::write(&path, &text).unwrap();
        let (entries, faults) = notebook.read();
        assert_eq!((entries.len(), faults.len()), (1, 1), "{cause}");
        assert!(faults[0].to_string().contains(cause), "{}", faults[0]);
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_mat_is_stored_once_and_goes_with_its_last_run() {
    let ((_folder, notebook), (_, page)) = (open(), sample());
    let mut png = Cursor::new(Vec::new());
    (image::RgbaImage::new(8, 8).write_to(&mut png, image::ImageFormat::Png)).unwrap();
    let file = horde::LevelFile {
        mat: Mat::from_picture(png.get_ref(), None).ok(),
        ..horde::LevelFile::bare_table()
    };
    let level = Level::new(LevelFile::Horde(file.into()), "yard").unwrap();
    let paths = [(); 2].map(|()| notebook.keep(&level, page.clone()).unwrap());
    let mats = || storage::list(&notebook.folder, &["mat"]);
    assert_eq!(mats().len(), 1);
    notebook.delete(&paths[0]).unwrap();
    assert_eq!(notebook.read().0[0].level, level);

    std::fs::write(&mats()[0], "{").unwrap();
    let (entries, faults) = notebook.read();
    assert_eq!((entries.len(), faults.len()), (1, 1));
    notebook.delete(&paths[1]).unwrap();
    assert!(mats().is_empty());
}
