//! A finished game in words and figures, for the end screen and the battle report alike.

use crate::app::mission::{self, Row};
use crate::coach::daily;
use crate::dogfight::words::Debrief;
use crate::files::records::{Record, Records, Verdict, counted};
use crate::files::{Level, Luck, Save, Story, commonest, either};
use crate::mission::{OnMission, Scene};

/// Dice outside this middle part of all games are worth a remark.
const ORDINARY_LUCK: std::ops::RangeInclusive<f64> = 0.15..=0.85;

#[derive(Clone)]
pub struct Summary {
    pub level: Level,
    pub story: Story,
    /// The side whose story this is: the player's, or else the first.
    pub side: usize,
    pub headline: String,
    /// The level, the seed and the options.
    pub particulars: String,
    /// Where it stands in the record book.
    pub standing: String,
    pub is_new_best: bool,
    pub is_assisted: bool,
    /// It leads back to its campaign, and to no other game.
    pub is_in_campaign: bool,
    pub debrief: Option<Debrief>,
    /// The mission's own last words, and then what happened.
    pub paragraphs: Vec<String>,
    pub objectives: Vec<Row>,
}

impl Summary {
    /// `filed` is the game's record and the book that holds it, if it was filed.
    pub fn new(save: &Save, filed: Option<(&Record, &Records)>) -> Self {
        let (level, story) = (save.level(), save.story());
        let has_mission: bool = level.mission().is_some();
        // A watcher sides with a mission's own force, and otherwise with the winner.
        let side: usize = (save.person().or(story.winner.filter(|_| !has_mission))).unwrap_or(0);
        let headline = match (save.person(), story.winner) {
            (_, Some(0)) if level.kind() == "lesson" => "Lesson learned".to_owned(),
            (_, Some(0)) if has_mission => "Mission won".to_owned(),
            (_, Some(_)) if has_mission => "Mission lost".to_owned(),
            (None, Some(winner)) => format!(
                "The {} win in {}",
                level.side_names()[winner],
                counted(story.rounds, "round")
            ),
            _ if !save.contest(side).has_records() => format!(
                "The {}: {}",
                level.side_names()[0],
                save.score(side).to_string().to_lowercase()
            ),
            _ => save.score(side).to_string(),
        };
        let terms = save.contest(side).terms();
        let scene: Option<Scene> = either!(save, history => history.game().scene());
        let last_words: Option<&String> = scene.as_ref().and_then(|scene| {
            let is_win: bool = scene.progress.verdict()?.is_win();
            Some(if is_win {
                &scene.mission.victory
            } else {
                &scene.mission.defeat
            })
        });
        let paragraphs = last_words.cloned().into_iter().chain(story.paragraphs());
        Self {
            paragraphs: paragraphs.filter(|it| !it.is_empty()).collect(),
            objectives: scene
                .iter()
                .flat_map(mission::rows)
                .map(Row::closed)
                .collect(),
            is_in_campaign: false,
            particulars: format!(
                "{}  ·  {}  ·  {terms}",
                level.name(),
                daily::describe(save.summary().seed)
            ),
            standing: filed
                .map(|(record, book)| standing(record, book))
                .unwrap_or_default(),
            is_new_best: filed.is_some_and(|(record, book)| book.is_new_best(record)),
            is_assisted: save.is_assisted(),
            debrief: match save {
                Save::Dogfight(history) => Debrief::of(history),
                Save::Horde(_) => None,
            },
            level,
            story,
            side,
            headline,
        }
    }

    /// How the game ended, and where that leaves the record.
    pub fn epilogue(&self) -> String {
        let ending = match self.story.ending {
            _ if let Some(verdict) = &self.story.verdict => verdict.as_str(),
            "wiped_out" if let Level::Horde(level) = &self.level => &format!(
                "The last {} has fallen.",
                level.army(crate::horde::Side::Defender).member
            ),
            "wiped_out" if self.story.casualties.last().is_some_and(|last| last.fled) => {
                "The last ship flew off the board."
            }
            "objective" => "The objective is met.",
            "round_cap" => "The last round has been played.",
            "stalemate" => &format!(
                "{}, so it is a stalemate.",
                self.story.stalemate.unwrap_or("Nothing can change")
            ),
            "resigned" => "The game was resigned.",
            _ => "",
        };
        format!("{ending} {}", self.standing).trim().to_owned()
    }

    /// What the strength chart counts.
    pub fn strength_title(&self) -> &'static str {
        match self.level {
            Level::Horde(_) => "Points on the board, by round",
            Level::Dogfight(_) => "Hull and shields, by round",
        }
    }

    /// Titled lists, each with the side that it is about and its largest count first.
    pub fn lists(&self) -> [(&'static str, usize, Vec<(&str, u32)>); 3] {
        let (ours, theirs) = (self.side, 1 - self.side);
        let fallen = |side| {
            self.story
                .casualties
                .iter()
                .filter(move |lost| lost.side == side)
        };
        // A model that fled is no kill, but a ship that did counts as destroyed.
        let is_horde = matches!(self.level, Level::Horde(_));
        let killed = || fallen(theirs).filter(|lost| !(is_horde && lost.fled));
        let by_unit = killed().map(|lost| lost.by.as_ref().map_or(&lost.cause, |by| &by.name));
        let by_species =
            fallen(ours).map(|lost| lost.by.as_ref().map_or(&lost.cause, |by| &by.species));
        [
            (
                "Kills by unit",
                ours,
                commonest(by_unit.map(String::as_str)),
            ),
            (
                "Enemies destroyed",
                theirs,
                commonest(killed().map(|lost| lost.species.as_str())),
            ),
            (
                "Losses, by what caused them",
                theirs,
                commonest(by_species.map(String::as_str)),
            ),
        ]
    }

    /// Whose dice, what they gave, and how that compares.
    pub fn describe_luck(&self, luck: &Luck) -> (String, String) {
        let side = self.level.side_names()[luck.side];
        let figures = format!(
            "{side}, {}: {:.0} ({:.0} expected)",
            luck.counting, luck.actual, luck.expected
        );
        let verdict = match luck.percentile() {
            share if ORDINARY_LUCK.contains(&share) => "ordinary".to_owned(),
            share if share > 0.5 => format!("luckier than {:.0}%", (share * 100.0).min(99.0)),
            share => format!("unluckier than {:.0}%", (100.0 - share * 100.0).min(99.0)),
        };
        (figures, verdict)
    }
}

fn standing(record: &Record, book: &Records) -> String {
    let quote = |best: &Record| {
        let rules = if best.has_earlier_rules() {
            ", under earlier rules"
        } else {
            ""
        };
        format!("{}{rules}", best.score.to_string().to_lowercase())
    };
    let mut standing = match (book.is_new_best(record), book.best_but(record)) {
        (true, None) => "This sets your first record here.".to_owned(),
        (true, Some(best)) => format!("Your best until now: {}.", quote(best)),
        (false, Some(best)) => format!("Your record stands: {}.", quote(best)),
        (false, None) => String::new(),
    };
    if let Some(pilot) = &record.contest.opponent {
        let [won, lost] =
            [Verdict::Won, Verdict::Lost].map(|verdict| book.count(&record.contest, verdict));
        standing += &format!(" Against {pilot} pilots you have won {won} and lost {lost}.");
    }
    if !record.contest.has_records() {
        standing += " A game in which a person attacks sets no record.";
    } else if record.assisted {
        standing += " An assisted game is not counted.";
    }
    standing.trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::{Seat, Setup};
    use crate::lab::Trial;

    #[test]
    fn a_watched_mission_is_summed_up_for_its_own_force_even_when_it_loses() {
        let Ok(Level::Horde(level)) = Level::load("the-last-lift") else {
            panic!("it is a horde mission");
        };
        let setup = Setup {
            defender: Seat::Hold,
            ..Default::default()
        };
        let trial = Trial::horde(level, setup);
        let mut summaries = (1..20).map(|seed| Summary::new(&trial.save(seed).unwrap(), None));
        let lost = summaries.find(|it| it.story.winner == Some(1)).unwrap();
        assert_eq!((lost.side, lost.headline.as_str()), (0, "Mission lost"));
    }
}
