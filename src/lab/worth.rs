//! What each piece is worth to the first side: the same seeds, played with it and without it.

use super::{Batch, Comparison, Findings, LabError, Progress, Trial, pieces};
use crate::files::notebook::Seating;
use crate::files::{Level, LevelFile};

/// The score with a piece less the score without it, or why the level cannot do without it.
pub type Worth = Result<Comparison, String>;

/// Plays the batch once for the level and once more for each piece, and gives `take` the worth of
/// each in order. A piece whose games are cancelled is left out.
pub fn weigh(
    level: &Level,
    seating: Seating,
    batch: Batch,
    progress: &Progress,
    mut take: impl FnMut(Worth),
) -> Result<(), LabError> {
    let play = |level: &Level| {
        let mut findings = Findings::new(level, seating, batch.first_seed);
        Trial::seated(level, seating).run(batch, false, progress, |played| {
            findings.add(played);
            Ok(())
        })?;
        Ok::<_, LabError>(findings.rows)
    };
    let whole = play(level)?;
    for index in 0..pieces::of(level).len() {
        let mut file = level.to_file();
        match &mut file {
            LevelFile::Horde(file) => drop(file.terrain.remove(index)),
            LevelFile::Dogfight(file) => drop(file.asteroids.remove(index)),
        }
        let worth = match Level::new(file, level.id()) {
            Ok(without) => Comparison::new((&without, &play(&without)?), (level, &whole)).map(Ok),
            Err(mut problems) => Some(Err(problems.swap_remove(0).cause)),
        };
        match worth {
            Some(worth) if !progress.is_cancelled() => take(worth),
            _ => break,
        }
    }
    Ok(())
}
