//! A level of either game as text: reading it, and writing it back.

use std::path::{Path, PathBuf};

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::text::ron_options;
use super::{EitherGame, FileError, Limit, Text, backups, either, write_atomically};
use crate::mission::Mission;
use crate::storage::{self, Kind};
use crate::table::{Problem, nearest_name};
use crate::{dogfight, horde};

const HORDE: &str = "Horde";
const DOGFIGHT: &str = "Dogfight";

/// A level as it is stored and edited, which may have problems.
pub type LevelFile = EitherGame<Box<horde::LevelFile>, Box<dogfight::LevelFile>>;

impl LevelFile {
    pub fn parse(text: &Text) -> Result<Self, FileError> {
        let opening = text.opening();
        if opening.eq_ignore_ascii_case(HORDE) {
            text.require_format(horde::level::FORMAT)?;
            text.ron().map(Self::Horde).map(Self::upgraded)
        } else if opening.eq_ignore_ascii_case(DOGFIGHT) {
            text.require_format(dogfight::level::FORMAT)?;
            text.ron().map(Self::Dogfight).map(Self::upgraded)
        } else {
            let advice = match nearest_name(opening, [HORDE, DOGFIGHT]) {
                Some(name) => format!("did you mean {name}( ?"),
                None if opening.eq_ignore_ascii_case("army") => {
                    "this is an army, which --force and --horde take".to_owned()
                }
                None if opening.eq_ignore_ascii_case("campaign") => {
                    "this is a campaign, whose file play, sim and check take by its path".to_owned()
                }
                None if opening == "{" => "this looks like a squad, a save or a map".to_owned(),
                None => "this does not look like one".to_owned(),
            };
            Err(text.error_at_opening(format!(
                "a level starts with {HORDE}( or {DOGFIGHT}( ; {advice}"
            )))
        }
    }

    /// Format 2 only adds to format 1.
    fn upgraded(mut self) -> Self {
        either!(&mut self, file => if file.format == 1 {
            file.format = 2;
        });
        self
    }

    /// Without the names, groups and locks of its pieces, which change no game.
    pub fn unlabelled(mut self) -> Self {
        match &mut self {
            Self::Horde(file) => file.terrain.iter_mut().for_each(|piece| {
                (piece.name, piece.group, piece.locked) = Default::default();
            }),
            Self::Dogfight(file) => file.asteroids.iter_mut().for_each(|rock| {
                (rock.name, rock.group, rock.locked) = Default::default();
            }),
        }
        self
    }

    pub fn name(&self) -> &str {
        either!(self, file => &file.name)
    }

    pub fn mission(&self) -> Option<&Mission> {
        either!(self, file => file.mission.as_ref())
    }

    pub fn mission_mut(&mut self) -> &mut Option<Mission> {
        either!(self, file => &mut file.mission)
    }

    pub fn name_mut(&mut self) -> &mut String {
        either!(self, file => &mut file.name)
    }

    /// The parts in which two levels differ, other than their names and pictures.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let squads;
        let [this, other] = [self, other].map(|level| level.clone().unlabelled());
        let parts = match (&this, &other) {
            (Self::Horde(a), Self::Horde(b)) => vec![
                ("layout", a.board != b.board || a.terrain != b.terrain),
                ("deployment", a.deployment != b.deployment),
                ("edges", a.edges != b.edges),
                ("objective", a.objective != b.objective),
                ("mission", a.mission != b.mission),
                ("force", a.force != b.force),
                ("waves", (&a.waves, a.waves_for) != (&b.waves, b.waves_for)),
                ("profiles", a.profiles != b.profiles),
                ("weapons", a.weapons != b.weapons),
            ],
            (Self::Dogfight(a), Self::Dogfight(b)) => {
                squads =
                    dogfight::Side::BOTH.map(|side| format!("{} squad", b.factions().name(side)));
                vec![
                    (
                        "layout",
                        (a.board, &a.asteroids, a.scatter) != (b.board, &b.asteroids, b.scatter),
                    ),
                    ("deployment", a.deployment != b.deployment),
                    ("mission", a.mission != b.mission),
                    (&squads[0], a.south != b.south),
                    (&squads[1], a.north != b.north),
                ]
            }
            _ => vec![("game", true)],
        };
        let differing = parts.into_iter().filter(|(_, differs)| *differs);
        differing.map(|(part, _)| part.into()).collect()
    }

    /// Errors and warnings.
    pub fn problems(&self) -> Vec<Problem> {
        either!(self, file => file.problems())
    }

    /// One line for each piece, wall, slab, squad, row and part of a mission, in a fixed order. It is in
    /// the oldest format that can hold it, so that as many releases as possible open it.
    pub fn to_ron(&self) -> String {
        let mut level = self.clone();
        either!(&mut level, file => file.format = file.least_format());
        let text: String = match &level {
            Self::Horde(file) => format!("{HORDE}{}\n", horde_ron(file)),
            Self::Dogfight(file) => format!("{DOGFIGHT}{}\n", ron(file, 2)),
        };
        // A mission's lists lie a bracket deeper than the level's.
        let field = |mission: &Mission, depth: usize| ron(mission, depth).replace('\n', "\n    ");
        match self.mission() {
            Some(mission) => text.replacen(&field(mission, 1), &field(mission, 2), 1),
            None => text,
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
            Err(_) => ("", storage::kind(path) == Some(Kind::File)),
        };
        let kept = has_more.then(|| backups::free_name(path, "original"));
        let note = kept.iter().flat_map(|kept| kept.file_name()).map(|name| {
            format!("// The earlier text of this level, with its comments, is in {name:?}.\n")
        });
        let ron = format!("{heading}{}{}", String::from_iter(note), self.to_ron());
        let bytes = Limit::LEVEL.admit(path, ron)?;
        storage::write(path, &bytes, kept.as_deref())
            .map_err(|error| FileError::writing(path, &error))?;
        Ok(kept)
    }
}

/// With a line for each item, down to `depth` brackets in.
pub(super) fn ron(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    let text = ron_options().to_string_pretty(value, layout);
    text.expect("a level is plain data")
}

/// RON breaks lines at every depth or none, so each building's line is written again.
fn horde_ron(file: &horde::LevelFile) -> String {
    let text = ron(file, 2);
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let pieces = lines
        .iter_mut()
        .skip_while(|line| *line != "    terrain: [");
    for (line, piece) in pieces.skip(1).zip(&file.terrain) {
        let mut bare = piece.clone();
        let slabs = list("slabs", &std::mem::take(&mut bare.slabs));
        let walls = list("walls", &std::mem::take(&mut bare.walls));
        let mut head = ron(&bare, 0);
        head.pop();
        *line = format!("        {head}{slabs}{walls}),");
    }
    lines.join("\n")
}

fn list(field: &str, items: &[impl Serialize]) -> String {
    let lines = items
        .iter()
        .map(|item| format!("            {},\n", ron(item, 0)));
    match items {
        [] => String::new(),
        _ => format!(", {field}: [\n{}        ]", String::from_iter(lines)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Level;
    use crate::files::levels::built_in;

    #[test]
    fn the_parts_that_differ_are_named() {
        let mission = horde::LevelFile::last_stand();
        let mut changed = horde::LevelFile::bare_table();
        changed.force.pop();
        let [mission, changed] = [mission, changed].map(|file| LevelFile::Horde(file.into()));
        assert_eq!(mission.differences(&changed), ["layout", "force"]);
    }

    #[test]
    fn a_building_is_written_a_wall_to_a_line() {
        let written = Level::load("last-stand").unwrap().to_file().to_ron();
        let typed = include_str!("../../levels/last-stand.ron");
        let terrain = typed.find("    terrain: [").unwrap()..typed.find("    force: [").unwrap();
        assert!(written.contains(&typed[terrain]), "{written}");
    }

    #[test]
    fn a_label_needs_format_2_and_changes_no_fingerprint() {
        for old in [
            LevelFile::Horde(horde::LevelFile::open_ruin().into()),
            Level::load("asteroid-field").unwrap().to_file(),
        ] {
            let mut new = old.clone();
            let label = ("Gate".into(), "West".into(), true);
            match &mut new {
                LevelFile::Horde(file) => {
                    let piece = &mut file.terrain[1];
                    (piece.name, piece.group, piece.locked) = label;
                }
                LevelFile::Dogfight(file) => {
                    let rock = &mut file.asteroids[1];
                    (rock.name, rock.group, rock.locked) = label;
                }
            }
            assert!(old.to_ron().contains("format: 1,") && new.to_ron().contains("format: 2,"));
            let [old, new] = [old, new].map(|file| Level::new(file, "").unwrap().fingerprint());
            assert_eq!(old, new);
        }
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
}
