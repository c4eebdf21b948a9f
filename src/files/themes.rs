//! Tables on demand, for either game.

use super::{LevelFile, drafting};
use crate::horde::generator;
use crate::mission::Mission;
use crate::table::Problem;
use crate::{dogfight, horde};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Horde(generator::Theme),
    Asteroids,
}

impl Theme {
    pub fn all() -> impl Iterator<Item = Self> {
        let horde = generator::Theme::ALL.into_iter().map(Self::Horde);
        horde.chain([Self::Asteroids])
    }

    /// As the command line has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Horde(theme) => {
                ["mission", "city", "wasteland", "jungle", "outpost"][theme as usize]
            }
            Self::Asteroids => "asteroids",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Horde(theme) => theme.title(),
            Self::Asteroids => "Asteroids",
        }
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Horde(theme) => theme.blurb(),
            Self::Asteroids => "A field of rocks that favours neither side.",
        }
    }

    /// An empty table of its game, with the mission's forces, named after the theme and a seed.
    pub fn blank(self, seed: u64) -> LevelFile {
        let (name, blurb) = (format!("{} {seed}", self.title()), self.blurb().to_owned());
        match self {
            Self::Horde(_) => LevelFile::Horde(Box::new(horde::LevelFile {
                name,
                blurb,
                ..horde::LevelFile::bare_table()
            })),
            Self::Asteroids => LevelFile::Dogfight(Box::new(dogfight::LevelFile {
                name,
                blurb,
                ..dogfight::LevelFile::default()
            })),
        }
    }

    /// `level` with everything on its table rolled again, but for what is locked.
    pub fn generate(self, level: &LevelFile, seed: u64) -> Result<LevelFile, Vec<Problem>> {
        // A mission is no reason to refuse, and is put back as it was.
        let mut bare: LevelFile = level.clone();
        let mission: Option<Mission> = bare.mission_mut().take();
        let mut table: LevelFile = match (self, &bare) {
            (Self::Horde(theme), LevelFile::Horde(file)) => {
                LevelFile::Horde(generator::generate(file, theme, seed)?.into())
            }
            (Self::Asteroids, LevelFile::Dogfight(file)) => {
                LevelFile::Dogfight(dogfight::generator::generate(file, seed)?.into())
            }
            _ => {
                let cause = format!("the {} theme is for the other game", self.name());
                return Err(vec![Problem::error("", cause)]);
            }
        };
        *table.mission_mut() = mission;
        drafting::clear_ground(&mut table);
        Ok(table)
    }
}
