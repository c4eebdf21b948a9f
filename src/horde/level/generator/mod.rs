//! Tables made from a theme and a seed. Drafts are laid until one is fair and has no warning.

mod city;
mod fairness;
mod mission;
mod outpost;
mod parts;
mod table;
#[cfg(test)]
mod tests;
mod walkway;
mod wilds;

pub use parts::blob;

use self::table::Table;
use super::{Level, LevelFile, survey};
use crate::horde::terrain::{Piece, Terrain};
use crate::table::{Dice, Problem};

/// On a 48" board. A larger one, whose drafts take longer, gets fewer.
const MOST_DRAFTS: f32 = 100.0;
/// Where locked pieces or a cramped board spoil every draft, this many of the best are surveyed.
const RUNNERS_UP: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Mission,
    City,
    Wasteland,
    Jungle,
    Outpost,
}

impl Theme {
    pub const ALL: [Self; 5] = [
        Self::Mission,
        Self::City,
        Self::Wasteland,
        Self::Jungle,
        Self::Outpost,
    ];

    pub fn title(self) -> &'static str {
        ["Mission", "City", "Wasteland", "Jungle", "Outpost"][self as usize]
    }

    pub fn blurb(self) -> &'static str {
        match self {
            Self::Mission => "A ruin, two walls and two patches of cover, on Last Stand's terms.",
            Self::City => "Ruined blocks, streets choked with wrecks, and walkways overhead.",
            Self::Wasteland => "One ruin among hills, mesas, craters and poisoned pools.",
            Self::Jungle => "A clearing by a river, in trees too dense to see through.",
            Self::Outpost => "A bunker and its watchtowers, behind a ring of barricades.",
        }
    }

    fn lay(self, table: &mut Table) {
        match self {
            Self::Mission => mission::lay(table),
            Self::City => city::lay(table),
            Self::Wasteland => wilds::wasteland(table),
            Self::Jungle => wilds::jungle(table),
            Self::Outpost => outpost::lay(table),
        }
    }
}

/// `file` with new terrain round its locked pieces, and no fixed deployment. Only the mission's
/// theme changes the board, the zone and the edges. It fails if what is kept breaks a limit.
pub fn generate(file: &LevelFile, theme: Theme, seed: u64) -> Result<LevelFile, Vec<Problem>> {
    let mut kept = file.clone();
    kept.terrain.retain(|piece| piece.locked);
    kept.force.iter_mut().for_each(|squad| squad.places.clear());
    let mut mat = kept.mat.take();
    if theme == Theme::Mission {
        let mission = LevelFile::last_stand();
        mat.take_if(|_| kept.board != mission.board);
        (kept.board, kept.deployment, kept.edges) =
            (mission.board, mission.deployment, mission.edges);
    }
    let terrain = best_draft(&Level::assemble(kept.clone())?, theme, seed);
    Ok(LevelFile {
        terrain,
        mat,
        ..kept
    })
}

fn best_draft(kept: &Level, theme: Theme, seed: u64) -> Vec<Piece> {
    let unavoidable = survey::problems(kept).len();
    let faults = |pieces: &Vec<Piece>| {
        let file = LevelFile {
            terrain: pieces.clone(),
            ..kept.file.clone()
        };
        Level::assemble(file).map_or(usize::MAX, |level| {
            survey::problems(&level).len().saturating_sub(unavoidable)
        })
    };
    let blank = |draft: u64| Table::new(kept, Dice::stream(seed, theme.title(), draft));
    let mut drafts: Vec<(f32, Vec<Piece>)> = Vec::new();
    for draft in 0..(MOST_DRAFTS / blank(0).scale().max(1.0)) as u64 {
        let mut table = blank(draft);
        theme.lay(&mut table);
        let terrain = Terrain::new(table.board, table.pieces.clone());
        let flaws = table.missed as f32 + fairness::shortfall(&terrain, kept);
        if flaws == 0.0 && faults(&table.pieces) == 0 {
            return table.pieces;
        }
        // One that was surveyed and failed goes behind those that were only a little unfair.
        drafts.push((if flaws == 0.0 { 1.0 } else { flaws }, table.pieces));
    }
    drafts.sort_by(|first, second| first.0.total_cmp(&second.0));
    let runners_up = drafts.into_iter().take(RUNNERS_UP).map(|draft| draft.1);
    let judged = runners_up.map(|pieces| (faults(&pieces), pieces));
    let best = judged
        .filter(|draft| draft.0 < usize::MAX)
        .min_by_key(|draft| draft.0);
    best.map_or_else(|| kept.file.terrain.clone(), |draft| draft.1)
}

/// A table on the mission's terms.
#[cfg(test)]
pub fn surprise(file: &LevelFile, seed: u64) -> LevelFile {
    generate(file, Theme::Mission, seed).unwrap()
}
