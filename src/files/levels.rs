//! Levels of both games: the built-in ones, and reading and writing the rest.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::text::ron_options;
use super::{AtomicFile, FileError, Limit, Text, is_dash, spare, write_atomically};
use crate::horde::level::Objective;
use crate::table::{Problem, Vector, nearest_name, plain_id};
use crate::{dogfight, horde};

macro_rules! embed {
    ($($id:literal),* $(,)?) => {
        &[$(($id, include_str!(concat!("../../levels/", $id, ".ron")))),*]
    };
}

/// Every file in `levels/`, in the menu's order.
const BUILT_IN: &[(&str, &str)] = embed![
    // Horde Survival.
    "last-stand",
    "even-odds",
    "green-tide",
    "thirds",
    "city",
    "canyon",
    "no-mans-land",
    "thicket",
    "bulkheads",
    // The dogfight.
    "training-sim",
    "squadron-match",
    "asteroid-field",
];

const HORDE: &str = "Horde";
const DOGFIGHT: &str = "Dogfight";

/// A level as it is stored and edited, which may have problems.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelFile {
    Horde(Box<horde::LevelFile>),
    Dogfight(Box<dogfight::LevelFile>),
}

/// A level that can be played.
#[derive(Clone, Debug)]
pub enum Level {
    Horde(Arc<horde::Level>),
    Dogfight(Arc<dogfight::Level>),
}

/// What makes one game of a level better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Rounds,
    Kills,
    Wins,
}

impl Scoring {
    /// What its histograms count.
    pub fn measure(self) -> &'static str {
        match self {
            Self::Rounds => "Rounds survived",
            Self::Kills => "Kills",
            Self::Wins => "Rounds played",
        }
    }
}

/// A level opened for editing.
#[derive(Clone, Debug)]
pub struct Draft {
    pub file: LevelFile,
    /// A built-in level has none.
    pub path: Option<PathBuf>,
}

impl LevelFile {
    pub fn parse(text: &Text) -> Result<Self, FileError> {
        let opening = text.opening();
        let is_named = |name: &str| opening.eq_ignore_ascii_case(name);
        if is_named(HORDE) {
            text.require_format(horde::level::FORMAT)?;
            text.ron().map(Self::Horde)
        } else if is_named(DOGFIGHT) {
            text.require_format(dogfight::level::FORMAT)?;
            text.ron().map(Self::Dogfight)
        } else {
            let advice = match nearest_name(opening, [HORDE, DOGFIGHT]) {
                Some(name) => format!("did you mean {name}( ?"),
                None if opening == "{" => "this looks like a squad, a save or a map".to_owned(),
                None => "this does not look like one".to_owned(),
            };
            Err(text.error_at_opening(format!(
                "a level starts with {HORDE}( or {DOGFIGHT}( ; {advice}"
            )))
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Horde(file) => &file.name,
            Self::Dogfight(file) => &file.name,
        }
    }

    pub fn name_mut(&mut self) -> &mut String {
        match self {
            Self::Horde(file) => &mut file.name,
            Self::Dogfight(file) => &mut file.name,
        }
    }

    /// The parts in which two levels differ, other than their names and pictures.
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let parts = match (self, other) {
            (Self::Horde(a), Self::Horde(b)) => vec![
                ("layout", a.board != b.board || a.terrain != b.terrain),
                ("deployment", a.deployment != b.deployment),
                ("edges", a.edges != b.edges),
                ("objective", a.objective != b.objective),
                ("force", a.force != b.force),
                ("waves", a.waves != b.waves),
                ("profiles", a.profiles != b.profiles),
                ("weapons", a.weapons != b.weapons),
            ],
            (Self::Dogfight(a), Self::Dogfight(b)) => vec![
                ("layout", a.board != b.board || a.asteroids != b.asteroids),
                ("deployment", a.deployment != b.deployment),
                ("Rebel squad", a.rebel != b.rebel),
                ("Imperial squad", a.imperial != b.imperial),
            ],
            _ => vec![("game", true)],
        };
        let differing = parts.into_iter().filter(|(_, differs)| *differs);
        differing.map(|(part, _)| part).collect()
    }

    /// Errors and warnings.
    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Horde(file) => file.problems(),
            Self::Dogfight(file) => file.problems(),
        }
    }

    /// One line for each piece, squad and row, and always in the same order.
    pub fn to_ron(&self) -> String {
        match self {
            Self::Horde(file) => named_ron(HORDE, file),
            Self::Dogfight(file) => named_ron(DOGFIGHT, file),
        }
    }

    /// Refuses to write a file that could not be opened again.
    pub fn write(&self, path: &Path) -> Result<(), FileError> {
        write_atomically(path, Limit::LEVEL.admit(path, self.to_ron())?)
    }

    /// Like `write`, over an earlier version that a person may have typed comments in. Those at
    /// its top stay there. If it has others, it is kept whole, under the name that this returns.
    pub fn rewrite(&self, path: &Path) -> Result<Option<PathBuf>, FileError> {
        let earlier = Text::read(path, Limit::LEVEL);
        let (heading, has_more) = match &earlier {
            Ok(text) => text.comments(),
            Err(_) => ("", path.is_file()),
        };
        let kept = has_more.then(|| spare::free_name(path, "original"));
        let note = kept.iter().flat_map(|kept| kept.file_name()).map(|name| {
            format!("// The earlier text of this level, with its comments, is in {name:?}.\n")
        });
        let ron = format!("{heading}{}{}", String::from_iter(note), self.to_ron());
        let bytes = Limit::LEVEL.admit(path, ron)?;
        let mut file = AtomicFile::create(path)?;
        file.append(&bytes)?;
        file.commit_keeping(kept.as_deref())?;
        Ok(kept)
    }
}

fn named_ron(name: &str, file: &impl Serialize) -> String {
    let layout = PrettyConfig::new().depth_limit(2).new_line("\n");
    let body = ron_options().to_string_pretty(file, layout);
    format!("{name}{}\n", body.expect("a level is plain data"))
}

impl Level {
    /// `id` names the level in battle logs.
    pub fn new(file: LevelFile, id: &str) -> Result<Self, Vec<Problem>> {
        Ok(match file {
            LevelFile::Horde(file) => Self::Horde(horde::Level::new(*file)?.with_id(id).into()),
            LevelFile::Dogfight(file) => {
                Self::Dogfight(dogfight::Level::new(*file)?.with_id(id).into())
            }
        })
    }

    /// Opens a built-in level by its name, or any other by its path.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::parse(&find(name_or_path.as_ref())?.0)
    }

    /// Its id is the stem of the text's name.
    pub fn parse(text: &Text) -> Result<Self, FileError> {
        let stem = Path::new(text.name()).file_stem().unwrap_or_default();
        Self::new(LevelFile::parse(text)?, &stem.to_string_lossy())
            .map_err(|problems| text.refuse(&problems))
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Horde(level) => &level.id,
            Self::Dogfight(level) => &level.id,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Horde(level) => &level.file.name,
            Self::Dogfight(level) => &level.file().name,
        }
    }

    pub fn blurb(&self) -> &str {
        match self {
            Self::Horde(level) => &level.file.blurb,
            Self::Dogfight(level) => &level.file().blurb,
        }
    }

    pub fn board(&self) -> Vector {
        match self {
            Self::Horde(level) => level.file.board.into(),
            Self::Dogfight(level) => level.board(),
        }
    }

    pub fn scoring(&self) -> Scoring {
        match self {
            Self::Horde(level) if level.objective == Objective::Survive => Scoring::Rounds,
            Self::Horde(_) => Scoring::Kills,
            Self::Dogfight(_) => Scoring::Wins,
        }
    }

    /// The kills that win it, if any number does.
    pub fn goal(&self) -> Option<u32> {
        match self {
            Self::Horde(level) => match level.objective {
                Objective::Kill(kills) => Some(kills),
                Objective::Survive => None,
            },
            Self::Dogfight(_) => None,
        }
    }

    /// Which game it is for, in the battle log's word.
    pub fn mode(&self) -> &'static str {
        match self {
            Self::Horde(_) => "horde",
            Self::Dogfight(_) => "dogfight",
        }
    }

    /// As the battle log has them.
    pub fn side_ids(&self) -> [&'static str; 2] {
        match self {
            Self::Horde(_) => ["marines", "tyranids"],
            Self::Dogfight(_) => dogfight::Side::BOTH.map(dogfight::Side::id),
        }
    }

    /// A horde need not be of Tyranids.
    pub fn side_names(&self) -> [&'static str; 2] {
        match self {
            Self::Horde(_) => ["Marines", "Horde"],
            Self::Dogfight(_) => ["Rebels", "Imperials"],
        }
    }

    /// The same for the same level wherever it is stored, and different after any edit.
    pub fn fingerprint(&self) -> String {
        super::records::fingerprint(self.to_file().to_ron().as_bytes())
    }

    pub fn to_file(&self) -> LevelFile {
        match self {
            Self::Horde(level) => LevelFile::Horde(level.file.clone().into()),
            Self::Dogfight(level) => LevelFile::Dogfight(level.file().clone().into()),
        }
    }
}

impl Draft {
    /// Like `Level::load`, but a level with problems opens, so that they can be mended.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, FileError> {
        let (text, path) = find(name_or_path.as_ref())?;
        let file = LevelFile::parse(&text)?;
        Ok(Self { file, path })
    }
}

pub fn built_in() -> &'static [Level] {
    static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
        let load = |(id, ron): &(&str, &str)| Level::parse(&Text::new(*id, *ron, Limit::LEVEL)?);
        let levels: Result<_, _> = BUILT_IN.iter().map(load).collect();
        levels.unwrap_or_else(|error| panic!("a built-in level is broken: {error}"))
    });
    &LEVELS
}

/// The text of a built-in level, if this is its name. A name means the same in every folder, so a
/// file that shares one needs `./` or its extension.
pub fn built_in_text(name: &Path) -> Option<Text> {
    let typed = name
        .to_str()
        .filter(|typed| !typed.contains(['.', '/', '\\']))?;
    let (id, ron) = BUILT_IN
        .iter()
        .find(|(id, _)| plain_id(id) == plain_id(typed))?;
    Text::new(*id, *ron, Limit::LEVEL).ok()
}

fn find(name_or_path: &Path) -> Result<(Text, Option<PathBuf>), FileError> {
    if let Some(text) = built_in_text(name_or_path) {
        return Ok((text, None));
    }
    if is_dash(name_or_path) {
        return Ok((Text::read(name_or_path, Limit::LEVEL)?, None));
    }
    if name_or_path.try_exists().is_ok_and(|exists| !exists) {
        let stem = name_or_path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let advice = match nearest_name(&stem, BUILT_IN.iter().map(|(id, _)| *id)) {
            Some(id) => format!("did you mean \"{id}\"?"),
            None => "`emptychair levels` lists them".to_owned(),
        };
        let cause = format!("there is no such file or built-in level; {advice}");
        return Err(FileError::new(name_or_path.display(), cause));
    }
    let text = Text::read(name_or_path, Limit::LEVEL)?;
    Ok((text, Some(name_or_path.to_owned())))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_level_in_the_folder_is_built_in() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).unwrap();
        let shipped: BTreeSet<_> = folder.map(|entry| entry.unwrap().file_name()).collect();
        let listed = built_in()
            .iter()
            .map(|level| format!("{}.ron", level.id()).into());
        assert_eq!(shipped, listed.collect());
    }

    #[test]
    fn a_written_level_reads_back_the_same_and_writes_the_same_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ma côte.ron");
        for level in built_in() {
            level.to_file().write(&path).unwrap();
            let again = Level::load(&path).unwrap();
            assert_eq!((again.to_file(), again.id()), (level.to_file(), "ma côte"));
            assert_eq!(
                again.to_file().to_ron(),
                std::fs::read_to_string(&path).unwrap()
            );
        }
    }

    #[test]
    fn the_parts_that_differ_are_named() {
        let mission = horde::LevelFile::last_stand();
        let mut changed = horde::LevelFile::bare_table();
        changed.force.pop();
        let [mission, changed] = [mission, changed].map(|file| LevelFile::Horde(file.into()));
        assert_eq!(mission.differences(&changed), ["layout", "force"]);
    }

    #[test]
    fn rewriting_a_level_loses_no_comment() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.ron");
        let read = |path: &Path| std::fs::read_to_string(path).unwrap();
        let level = built_in()[0].to_file();
        let headed = format!("// Mine.\n/* Not yours. */\n{}", level.to_ron());
        std::fs::write(&path, &headed).unwrap();
        assert_eq!(level.rewrite(&path), Ok(None));
        assert_eq!(read(&path), headed);

        let typed = headed.replace("terrain: [", "terrain: [ // Keep the ruin central.");
        std::fs::write(&path, &typed).unwrap();
        let kept = level.rewrite(&path).unwrap().unwrap();
        assert_eq!(read(&kept), typed);
        assert!(read(&path).starts_with("// Mine.") && read(&path).contains("mine.ron.original-1"));
        assert_eq!(level.rewrite(&path), Ok(None));
        assert_eq!(Level::load(&path).unwrap().to_file(), level);
    }

    #[test]
    fn a_built_in_name_may_be_typed_loosely_and_a_wrong_one_gets_the_nearest() {
        assert_eq!(Level::load("Last Stand").unwrap().id(), "last-stand");
        let error = Level::load("last-stnad").unwrap_err().to_string();
        assert!(error.ends_with("did you mean \"last-stand\"?"), "{error}");
    }
}
