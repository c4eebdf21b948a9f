//! A named squad or pilot, and what has become of it.

use serde::{Deserialize, Serialize};

use super::{Award, CampaignFile, Mode};
use crate::files::records::counted;

/// Each rank's name, and the experience that it takes.
pub const RANKS: [(&str, u32); 4] = [("Green", 0), ("Blooded", 3), ("Veteran", 7), ("Hero", 12)];
pub const MOST_WOUNDS: u8 = 2;
/// Of honours, and of upgrades.
pub const MOST_AWARDS: usize = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Veteran {
    pub name: String,
    /// An index into the campaign's roster.
    pub post: usize,
    pub experience: u32,
    pub wounds: u8,
    /// Indices into the campaign's lists.
    pub honours: Vec<usize>,
    pub upgrades: Vec<usize>,
    /// Its next casualty roll is one better.
    pub is_rested: bool,
    /// It fights only where nobody else can.
    pub is_held_back: bool,
    pub battles: u32,
    pub kills: u32,
    /// A sentence for each battle.
    pub deeds: Vec<String>,
}

/// What a casualty roll gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lot {
    Dead,
    Wounded,
    Unhurt,
}

impl Veteran {
    pub fn new(name: String, post: usize) -> Self {
        Self {
            name,
            post,
            ..Self::default()
        }
    }

    /// An index into [`RANKS`].
    pub fn rank(&self) -> u8 {
        let reached = RANKS.iter().filter(|rank| self.experience >= rank.1);
        reached.count() as u8 - 1
    }

    pub fn rank_name(&self) -> &'static str {
        RANKS[usize::from(self.rank())].0
    }

    pub fn awards<'a>(&self, file: &'a CampaignFile) -> impl Iterator<Item = &'a Award> {
        let honours = self.honours.iter().map(|&it| &file.honours[it]);
        honours.chain(self.upgrades.iter().map(|&it| &file.upgrades[it]))
    }

    /// What the enemy answers: its rank and its awards, less its wounds.
    pub fn strength(&self) -> i32 {
        let awards: usize = self.honours.len() + self.upgrades.len();
        i32::from(self.rank()) + awards as i32 - i32::from(self.wounds)
    }

    /// What its rank and its wounds add to its figures, each with that figure's name.
    pub fn bonuses(&self, mode: Mode) -> Vec<(&'static str, i8)> {
        let (rank, wounds): (i8, i8) = (self.rank() as i8, self.wounds as i8);
        match mode {
            Mode::Horde => vec![
                ("Weapon Skill", rank - wounds),
                ("Ballistic Skill", rank / 2 - wounds / 2),
                ("Initiative", rank / 3 - wounds),
                ("Leadership", rank - wounds),
            ],
            Mode::Dogfight => vec![("pilot skill", rank), ("hull", -wounds)],
        }
    }

    /// The same in words, which are empty if there is none.
    pub fn bonus_words(&self, mode: Mode) -> String {
        let all = self.bonuses(mode).into_iter().filter(|(_, by)| *by != 0);
        Vec::from_iter(all.map(|(figure, by)| format!("{by:+} {figure}"))).join(", ")
    }

    /// What this face of a D6 gives.
    pub fn lot(&self, face: u8) -> Lot {
        match (face + u8::from(self.is_rested)).saturating_sub(self.wounds) {
            ..=1 => Lot::Dead,
            2..=4 => Lot::Wounded,
            5.. => Lot::Unhurt,
        }
    }

    pub fn odds_words(&self) -> String {
        let faces = |lot: Lot| (1..=6).filter(|&face| self.lot(face) == lot).count();
        format!(
            "If they fall: dead {} in 6, wounded {} in 6",
            faces(Lot::Dead),
            faces(Lot::Wounded)
        )
    }

    /// Such as "Veteran, 3 battles, 14 kills".
    pub fn record(&self) -> String {
        let (battles, kills) = (counted(self.battles, "battle"), counted(self.kills, "kill"));
        format!("{}, {battles}, {kills}", self.rank_name())
    }

    /// Adds experience, and says whether that brought a new rank.
    pub fn learn(&mut self, experience: u32) -> bool {
        let before: u8 = self.rank();
        self.experience = self.experience.saturating_add(experience);
        self.rank() > before
    }

    pub fn fits(&self, file: &CampaignFile) -> bool {
        let are_of = |held: &[usize], all: &[Award]| {
            held.len() <= MOST_AWARDS && held.iter().all(|&it| it < all.len())
        };
        self.post < file.roster.len()
            && self.wounds <= MOST_WOUNDS
            && are_of(&self.honours, &file.honours)
            && are_of(&self.upgrades, &file.upgrades)
    }
}
