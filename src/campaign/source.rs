//! Finding and reading campaigns: the built-in ones, and people's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::CampaignFile;
use super::file::FORMAT;
use crate::files::{FileError, Home, Kind, Level, LevelFile, Limit, Text, levels};
use crate::storage;
use crate::table::{Problem, plain_id};

/// Every file in `campaigns/`.
const BUILT_IN: &[(&str, &str)] = &[
    ("nine-days", include_str!("../../campaigns/nine-days.ron")),
    (
        "sixty-ships",
        include_str!("../../campaigns/sixty-ships.ron"),
    ),
];

/// A campaign that can be played, with the levels that it names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// The stem of its file's name.
    pub id: String,
    pub file: CampaignFile,
    /// By the names that its battles give them.
    pub(super) levels: BTreeMap<String, LevelFile>,
}

impl Campaign {
    /// The campaign that has this built-in name or path, or `None` if that names anything else.
    pub fn find(name_or_path: &Path) -> Option<Result<Arc<Self>, FileError>> {
        if let Some(index) = built_in_index(name_or_path) {
            return Some(Ok(built_in()[index].clone()));
        }
        // A pipe can be read only once, and is left for a level.
        let is_file: bool = storage::kind(name_or_path) == Some(storage::Kind::File);
        if !is_file || levels::built_in_text(name_or_path).is_some() {
            return None;
        }
        let text: Text = Text::read(name_or_path, Limit::LEVEL).ok()?;
        (Kind::of(name_or_path, Some(&text)) == Kind::Campaign).then(|| Self::parse(&text))
    }

    pub fn parse(text: &Text) -> Result<Arc<Self>, FileError> {
        let (campaign, problems) = Self::examine(text)?;
        match problems.iter().any(Problem::is_error) {
            true => Err(text.refuse(&problems)),
            false => Ok(campaign),
        }
    }

    /// With its errors and warnings. Only one without errors may be played.
    pub fn examine(text: &Text) -> Result<(Arc<Self>, Vec<Problem>), FileError> {
        let (campaign, mut problems) = Self::read(text)?;
        if !problems.iter().any(Problem::is_error) {
            problems.extend(campaign.rehearse());
        }
        Ok((campaign, problems))
    }

    /// With the problems that are quick to find.
    fn read(text: &Text) -> Result<(Arc<Self>, Vec<Problem>), FileError> {
        text.check(Kind::Campaign.limit())?;
        text.require_format(FORMAT)?;
        let path: &Path = Path::new(text.name());
        let mut campaign = Self {
            id: path.file_stem().unwrap_or_default().display().to_string(),
            file: text.ron()?,
            levels: BTreeMap::new(),
        };
        let mut problems: Vec<Problem> = campaign.file.excesses();
        if problems.is_empty() {
            problems = campaign.read_levels(path);
            match problems.is_empty() {
                true => problems = campaign.faults(),
                false => problems.extend(campaign.file.problems()),
            }
        }
        Ok((campaign.into(), problems))
    }

    fn read_levels(&mut self, beside: &Path) -> Vec<Problem> {
        let (mut problems, mut bytes): (Vec<Problem>, u64) = (Vec::new(), 0);
        for (index, battle) in self.file.battles.iter().enumerate() {
            if self.levels.contains_key(&battle.level) {
                continue;
            }
            let field = format!("battles[{index}].level");
            match read_level(&battle.level, beside, &field, &mut bytes) {
                Ok(level) => drop(self.levels.insert(battle.level.clone(), level)),
                Err(problem) => problems.push(problem),
            }
        }
        problems
    }

    /// A battle's level, as it is without the campaign.
    pub fn level(&self, battle: usize) -> &LevelFile {
        &self.levels[&self.file.battles[battle].level]
    }
}

/// `bytes` counts the files so far: every save of the campaign holds them all.
fn read_level(
    name: &str,
    beside: &Path,
    field: &str,
    bytes: &mut u64,
) -> Result<LevelFile, Problem> {
    let faulty = |error: FileError| Problem::error(field, error.to_string());
    if let Some(text) = levels::built_in_text(Path::new(name)) {
        return LevelFile::parse(&text).map_err(faulty);
    } else if name.contains(['/', '\\', ':']) {
        let cause: &str =
            "a level's file must lie beside the campaign's, so its name has no folder";
        return Err(Problem::error(field, cause));
    }
    let path: PathBuf = beside.with_file_name(name);
    let facts = storage::facts(&path).filter(|facts| facts.kind == storage::Kind::File);
    let Some(facts) = facts.filter(|_| !storage::is_dash(&path)) else {
        let kind: &str = "built-in level, or file beside the campaign, called";
        let ids = levels::built_in().iter().map(Level::id);
        return Err(Problem::unknown(field, kind, name, ids));
    };
    *bytes += facts.bytes;
    let all: &str = "the campaign's levels together";
    Limit::LEVEL.check_size(all, *bytes).map_err(faulty)?;
    let level = Text::read(&path, Limit::LEVEL).and_then(|text| Level::parse(&text));
    level.map(|level| level.to_file()).map_err(faulty)
}

pub fn built_in() -> &'static [Arc<Campaign>] {
    static CAMPAIGNS: LazyLock<Vec<Arc<Campaign>>> = LazyLock::new(|| {
        let read = |&(id, ron): &(&str, &str)| {
            let read = Text::new(id, ron, Limit::SMALL).and_then(|text| Campaign::read(&text));
            read.expect("the tests read every built-in campaign").0
        };
        BUILT_IN.iter().map(read).collect()
    });
    &CAMPAIGNS
}

fn built_in_index(name: &Path) -> Option<usize> {
    let typed: &str = name.to_str().filter(|it| !it.contains(['.', '/', '\\']))?;
    (BUILT_IN.iter()).position(|(id, _)| plain_id(id) == plain_id(typed))
}

/// The text of a built-in campaign, if this is its name.
pub fn built_in_text(name: &Path) -> Option<Text> {
    let (id, ron) = BUILT_IN[built_in_index(name)?];
    Text::new(id, ron, Limit::SMALL).ok()
}

/// The campaigns in the player's folder, each with what its file holds.
pub fn players_own(home: &Home) -> Vec<(PathBuf, Result<CampaignFile, FileError>)> {
    let paths: Vec<PathBuf> = storage::list(&home.campaigns(), &["ron"]);
    let read = |path: PathBuf| {
        let text: Text = Text::read(&path, Kind::Campaign.limit()).ok()?;
        (Kind::of(&path, Some(&text)) == Kind::Campaign).then(|| (path, text.ron()))
    };
    paths.into_iter().filter_map(read).collect()
}
