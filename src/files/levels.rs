//! Levels of both games: the built-in ones, and finding the rest.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::error::Trouble;
use super::{EitherGame, FileError, LevelFile, Limit, Text, either};
use crate::horde::level::Objective;
use crate::mission::Mission;
use crate::storage::is_dash;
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
    // Its lesson and missions.
    "horde-lesson",
    "keep-the-light",
    "the-long-haul",
    "deep-roots",
    "the-cold-archive",
    "the-last-lift",
    "widows-ford",
    // The dogfight.
    "training-sim",
    "squadron-match",
    "asteroid-field",
    // Its lesson and missions.
    "dogfight-lesson",
    "slow-boat",
    "dead-air",
    "black-box",
    "last-light",
    "false-colours",
    "toll-gate",
];

/// What the name of a level with unsaved changes ends in.
pub const EDITED: &str = " (edited)";

/// Whether two levels, each given by its name and its id, are versions of one.
pub fn is_same_level(one: [&str; 2], other: [&str; 2]) -> bool {
    let plain = |[name, id]: [&str; 2]| {
        [
            plain_id(name.trim_end_matches(EDITED)),
            plain_id(id.trim_end_matches("-edited")),
        ]
    };
    let ([name, id], [other_name, other_id]) = (plain(one), plain(other));
    name == other_name || id == other_id
}

/// A level that can be played.
pub type Level = EitherGame<Arc<horde::Level>, Arc<dogfight::Level>>;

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
        either!(self, level => &level.id)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Horde(level) => &level.file.name,
            Self::Dogfight(level) => &level.file().name,
        }
    }

    pub fn is_version_of(&self, other: &Self) -> bool {
        self.mode() == other.mode()
            && is_same_level([self.name(), self.id()], [other.name(), other.id()])
    }

    pub fn blurb(&self) -> &str {
        match self {
            Self::Horde(level) => &level.file.blurb,
            Self::Dogfight(level) => &level.file().blurb,
        }
    }

    pub fn mission(&self) -> Option<&Mission> {
        match self {
            Self::Horde(level) => level.file.mission.as_ref(),
            Self::Dogfight(level) => level.file().mission.as_ref(),
        }
    }

    /// What `emptychair levels` calls it.
    pub fn kind(&self) -> &'static str {
        match self.mission() {
            None => "level",
            Some(mission) if mission.is_lesson() => "lesson",
            Some(_) => "mission",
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
            _ if self.mission().is_some() => Scoring::Wins,
            Self::Horde(level) if level.objective == Objective::Survive => Scoring::Rounds,
            Self::Horde(_) => Scoring::Kills,
            Self::Dogfight(_) => Scoring::Wins,
        }
    }

    /// The kills that win it, if any number does.
    pub fn goal(&self) -> Option<u32> {
        match self {
            _ if self.mission().is_some() => None,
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

    /// A level's own horde need not be of any one army.
    pub fn side_names(&self) -> [&'static str; 2] {
        match self {
            Self::Horde(level) if level.file.horde_name.is_empty() => {
                [level.army(horde::Side::Defender).name, "Horde"]
            }
            Self::Horde(level) => horde::Side::BOTH.map(|side| level.army(side).name),
            Self::Dogfight(level) => dogfight::Side::BOTH
                .map(|side| level.factions().word(side, dogfight::Faction::plural)),
        }
    }

    /// The same for the same level wherever it is stored, and different after any edit but to the
    /// name, group or lock of a piece.
    /// It is taken from the level's data and not its text, leaving out the format's number and
    /// whatever is null or empty, so a new optional field does not change it.
    pub fn fingerprint(&self) -> String {
        fn prune(value: &mut Value) {
            let is_blank =
                |value: &Value| value.is_null() || value.as_array().is_some_and(Vec::is_empty);
            match value {
                Value::Object(fields) => {
                    fields.retain(|name, value| name != "format" && !is_blank(value));
                    fields.sort_keys();
                    fields.values_mut().for_each(prune);
                }
                Value::Array(items) => items.iter_mut().for_each(prune),
                _ => {}
            }
        }
        let mut data = either!(self.to_file().unlabelled(), file => serde_json::to_value(file))
            .expect("a level is plain data");
        prune(&mut data);
        super::records::fingerprint(data.to_string().as_bytes())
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
    match Text::read(name_or_path, Limit::LEVEL) {
        Ok(text) => Ok((text, (!is_dash(name_or_path)).then(|| name_or_path.into()))),
        Err(error) if error.trouble == Trouble::Missing => {
            let stem = name_or_path.file_stem().unwrap_or_default();
            let ids = BUILT_IN.iter().map(|(id, _)| *id);
            let advice = match nearest_name(&stem.to_string_lossy(), ids) {
                Some(id) => format!("did you mean \"{id}\"?"),
                None => "`emptychair levels` lists them".to_owned(),
            };
            let cause = format!("there is no such file or built-in level; {advice}");
            Err(FileError::new(name_or_path.display(), cause))
        }
        Err(error) => Err(error),
    }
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
    fn a_built_in_name_may_be_typed_loosely_and_a_wrong_one_gets_the_nearest() {
        assert_eq!(Level::load("Last Stand").unwrap().id(), "last-stand");
        let error = Level::load("last-stnad").unwrap_err().to_string();
        assert!(error.ends_with("did you mean \"last-stand\"?"), "{error}");
    }
}
