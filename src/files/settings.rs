//! The player's preferences. Every field has a default, so a file from any older release opens.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::backups::set_aside_if_damaged;
use super::error::Trouble;
use super::{DogfightSettings, FileError, Home, Limit, Text, write_atomically};
use crate::dogfight::ai::routine::Habit;
use crate::{dogfight, horde};

const FORMAT: u32 = 1;
const MOST_RECENT_FILES: usize = 10;
pub const INTERFACE_SCALES: RangeInclusive<f32> = 0.75..=2.5;
pub const ANIMATION_SPEEDS: RangeInclusive<f32> = 0.25..=8.0;
pub const VOLUMES: RangeInclusive<f32> = 0.0..=1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: u32,
    pub interface_scale: f32,
    pub colour_blind_palette: bool,
    pub reduced_motion: bool,
    pub animation_speed: f32,
    pub full_screen: bool,
    pub volume: f32,
    pub is_muted: bool,
    pub camera_follows_action: bool,
    pub horde_options: horde::Options,
    /// Who commands the Marines in a game that is watched.
    pub stand_in: horde::Seat,
    pub horde_attacker: horde::Swarm,
    /// The stand-in also defends against a person who attacks.
    pub stand_in_defends: bool,
    /// How each dogfight level is played, by its id, where that is not as usual.
    #[serde(rename = "sorties")]
    pub dogfights: BTreeMap<String, DogfightSettings>,
    /// Both games offer the computer's advice.
    pub coach: bool,
    /// The player says which of their ships of equal skill goes first.
    pub orders_equal_ships: bool,
    /// A dogfight asks even what has one sensible answer.
    pub asks_everything: bool,
    /// What to do with optional abilities, by their cards.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub habits: BTreeMap<String, Habit>,
    /// A phase ends without asking about units that have not moved or charged.
    pub stands_fast: bool,
    /// The guides that were finished or skipped, by name.
    pub guides_seen: BTreeSet<String>,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            interface_scale: 1.0,
            colour_blind_palette: false,
            reduced_motion: false,
            animation_speed: 1.0,
            full_screen: false,
            volume: 0.6,
            camera_follows_action: true,
            horde_options: horde::Options::default(),
            stand_in: horde::Seat::Tactician,
            horde_attacker: horde::Swarm::Script,
            stand_in_defends: false,
            dogfights: BTreeMap::new(),
            is_muted: false,
            coach: false,
            orders_equal_ships: false,
            asks_everything: false,
            habits: BTreeMap::new(),
            stands_fast: true,
            guides_seen: BTreeSet::new(),
            recent_files: Vec::new(),
        }
    }
}

impl Settings {
    /// The defaults if there is no file yet. A damaged file is set aside, so after an error it is
    /// safe to carry on with the defaults.
    pub fn load(home: &Home) -> Result<Self, FileError> {
        let path = home.settings();
        match Text::read(&path, Limit::SMALL).and_then(|text| Self::parse(&text)) {
            Err(error) if error.trouble == Trouble::Missing => Ok(Self::default()),
            loaded => loaded.map_err(|error| set_aside_if_damaged(&path, error)),
        }
    }

    pub fn parse(text: &Text) -> Result<Self, FileError> {
        text.require_format(FORMAT)?;
        Ok(text.ron::<Self>()?.within_bounds())
    }

    /// Leaves a newer release's settings as they are, and says so.
    pub fn save(&self, home: &Home) -> Result<(), FileError> {
        if let Err(error) = Self::load(home)
            && error.trouble != Trouble::Content
        {
            return Err(error);
        }
        let path = home.settings();
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().new_line("\n"))
            .map_err(|error| FileError::new(path.display(), error.to_string()))?;
        write_atomically(&path, Limit::SMALL.admit(&path, text + "\n")?)
    }

    /// A horde game's options and players. Nobody has a seat in one that is watched.
    pub fn horde(&self, watch: bool) -> horde::Setup {
        let is_attacking: bool = self.horde_attacker == horde::Swarm::Person;
        horde::Setup {
            options: self.horde_options,
            defender: match watch || (is_attacking && self.stand_in_defends) {
                true => self.stand_in,
                false => horde::Seat::Person,
            },
            attacker: match watch && is_attacking {
                true => horde::Swarm::Script,
                false => self.horde_attacker,
            },
            ..horde::Setup::default()
        }
    }

    pub fn dogfight(&self, level: &dogfight::Level) -> DogfightSettings {
        self.dogfights
            .get(&level.id)
            .cloned()
            .unwrap_or_else(|| DogfightSettings::usual_for(level))
    }

    pub fn dogfight_mut(&mut self, level: &dogfight::Level) -> &mut DogfightSettings {
        self.dogfights
            .entry(level.id.clone())
            .or_insert_with(|| DogfightSettings::usual_for(level))
    }

    /// Puts a file at the head of the recent ones.
    pub fn remember_file(&mut self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        // A name that is not Unicode could not be written to the file.
        if path.to_str().is_some() {
            self.recent_files.retain(|known| *known != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MOST_RECENT_FILES);
        }
    }

    fn within_bounds(mut self) -> Self {
        let usual = Self::default();
        let bound = |value: &mut f32, usual: f32, range: RangeInclusive<f32>| {
            let number = if value.is_nan() { usual } else { *value };
            *value = number.clamp(*range.start(), *range.end());
        };
        bound(
            &mut self.interface_scale,
            usual.interface_scale,
            INTERFACE_SCALES,
        );
        bound(
            &mut self.animation_speed,
            usual.animation_speed,
            ANIMATION_SPEEDS,
        );
        bound(&mut self.volume, usual.volume, VOLUMES);
        self.recent_files.truncate(MOST_RECENT_FILES);
        self.format = FORMAT;
        self
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn home_with(settings: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        fs::write(home.settings(), settings).unwrap();
        (folder, home)
    }

    #[test]
    fn settings_persist() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("new"));
        let mut settings = Settings::load(&home).unwrap();
        assert_eq!(settings, Settings::default());
        settings.reduced_motion = true;
        settings.remember_file(Path::new("côte.ron"));
        settings.save(&home).unwrap();
        assert_eq!(Settings::load(&home).unwrap(), settings);
    }

    #[test]
    fn the_hordes_seats_follow_the_settings_and_a_watched_game_has_no_person() {
        use horde::{Seat, Swarm};
        let seats = |text: &str, watch| {
            let (_folder, home) = home_with(text);
            let setup = Settings::load(&home).unwrap().horde(watch);
            (setup.defender, setup.attacker)
        };
        assert_eq!(seats("()", false), (Seat::Person, Swarm::Script));
        let cunning = "(horde_attacker: Cunning, stand_in: Expert, stand_in_defends: true)";
        assert_eq!(seats(cunning, false), (Seat::Person, Swarm::Cunning));
        assert_eq!(seats(cunning, true), (Seat::Expert, Swarm::Cunning));
        let person = "(horde_attacker: Person, stand_in_defends: true)";
        assert_eq!(seats(person, false), (Seat::Tactician, Swarm::Person));
        assert_eq!(seats(person, true), (Seat::Tactician, Swarm::Script));
    }

    #[test]
    fn wild_numbers_are_brought_within_bounds() {
        let (_folder, home) = home_with("(interface_scale: 900, animation_speed: NaN)");
        let settings = Settings::load(&home).unwrap();
        assert_eq!(
            (settings.interface_scale, settings.animation_speed),
            (2.5, 1.0)
        );
    }

    #[test]
    fn a_damaged_file_is_set_aside() {
        let (folder, home) = home_with("(volume: ");
        assert!(Settings::load(&home).is_err());
        Settings::default().save(&home).unwrap();
        let kept = fs::read_to_string(folder.path().join("settings.ron.damaged-1"));
        assert_eq!(kept.unwrap(), "(volume: ");
    }

    #[test]
    fn a_newer_release_keeps_its_settings() {
        let (_folder, home) = home_with("(format: 2)");
        let error = Settings::default().save(&home).unwrap_err();
        assert!(error.to_string().contains("newer release"), "{error}");
        assert_eq!(fs::read_to_string(home.settings()).unwrap(), "(format: 2)");
    }
}
