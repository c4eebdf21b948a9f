//! A campaign being played. It is a value, and holds all that it needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::aftermath::Meeting;
use super::check::LONGEST_NAME;
use super::file::{Ending, Threat};
use super::{Campaign, CampaignFile, Chapter, Veteran};
use crate::files::{EitherGame, Level};
use crate::lab::Trial;
use crate::mission::is_same_name;
use crate::table::Dice;
use crate::{dogfight, horde};

/// Who plays each side. The seed is not used.
pub type Seats = EitherGame<horde::Setup, dogfight::Setup>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// The next battle is to be chosen.
    Map,
    Battle(usize),
    /// A reward is to be chosen, unless that battle was the last.
    Aftermath,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    /// The window gives the enemy a better player.
    pub is_hard: bool,
    pub(super) stage: Stage,
    /// One for each post.
    pub(super) roster: Vec<Veteran>,
    pub(super) fallen: Vec<Veteran>,
    pub(super) chapters: Vec<Chapter>,
    pub(super) campaign: Arc<Campaign>,
}

impl Run {
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        let posts = campaign.file.roster.iter().enumerate();
        Self {
            seed,
            is_hard: false,
            stage: Stage::Map,
            roster: Vec::from_iter(posts.map(|(at, it)| Veteran::new(it.titled(&it.name), at))),
            fallen: Vec::new(),
            chapters: Vec::new(),
            campaign,
        }
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn file(&self) -> &CampaignFile {
        &self.campaign.file
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn roster(&self) -> &[Veteran] {
        &self.roster
    }

    pub fn fallen(&self) -> &[Veteran] {
        &self.fallen
    }

    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    pub fn wins(&self) -> usize {
        self.chapters.iter().filter(|it| it.is_won).count()
    }

    /// The stops that the last result leads to: battles to choose from, or one ending.
    pub fn ahead(&self) -> Vec<usize> {
        match self.chapters.last() {
            Some(last) => self.file().after(last.battle, last.is_won),
            None => vec![0],
        }
    }

    /// Known as soon as the last battle is over.
    pub fn ending(&self) -> Option<&Ending> {
        let file: &CampaignFile = self.file();
        (file.endings).get(self.ahead().first()?.checked_sub(file.battles.len())?)
    }

    /// The stops so far, with the battle under way or the ending.
    pub fn path(&self) -> Vec<usize> {
        let mut path = Vec::from_iter(self.chapters.iter().map(|it| it.battle));
        match self.stage {
            Stage::Battle(battle) => path.push(battle),
            Stage::Over => path.extend(self.ahead()),
            Stage::Map | Stage::Aftermath => {}
        }
        path
    }

    /// How far it has come, for a list of saves.
    pub fn standing(&self) -> String {
        match (self.stage, self.ending()) {
            (Stage::Over, Some(ending)) => ending.name.clone(),
            (Stage::Aftermath, _) => format!("after battle {}", self.chapters.len()),
            _ => format!("battle {}", self.chapters.len() + 1),
        }
    }

    /// A stream of its own for one purpose at this point of the campaign.
    pub(super) fn dice(&self, purpose: &str) -> Dice {
        Dice::stream(self.seed, purpose, self.chapters.len() as u64)
    }

    /// A battle has the same dice whichever way led to it.
    pub fn seed_of(&self, battle: usize) -> u64 {
        1 + Dice::stream(self.seed, "battle", battle as u64).pick(999_999_999) as u64
    }

    pub fn begin(&mut self, battle: usize) -> Result<(), String> {
        if self.stage != Stage::Map || !self.ahead().contains(&battle) {
            return Err("That battle cannot be fought now.".into());
        }
        self.stage = Stage::Battle(battle);
        Ok(())
    }

    /// A battle as it would open now.
    pub fn game(&self, battle: usize, seats: &Seats) -> Result<Trial, String> {
        let seed: u64 = self.seed_of(battle);
        let level: Level = self.level(battle).map_err(|problem| problem.to_string())?;
        match (level, seats.clone()) {
            (Level::Horde(level), Seats::Horde(setup)) => {
                Ok(Trial::horde(level, horde::Setup { seed, ..setup }))
            }
            (Level::Dogfight(level), Seats::Dogfight(setup)) => {
                Ok(Trial::dogfight(level, dogfight::Setup { seed, ..setup }))
            }
            _ => Err("the players are those of the other game".into()),
        }
    }

    /// Of those who would fight this battle.
    pub fn strength(&self, battle: usize) -> u32 {
        let cast = self.cast(battle).into_iter().flatten();
        let all: i32 = cast.map(|it| self.roster[it].strength()).sum();
        all.max(0) as u32
    }

    /// The enemy's answer to that strength.
    pub fn threat(&self, battle: usize) -> Option<&Threat> {
        let strength: u32 = self.strength(battle);
        let due = (self.file().threats.iter()).filter(|it| it.strength <= strength);
        due.max_by_key(|it| it.strength)
    }

    pub(super) fn meetings(&self) -> impl DoubleEndedIterator<Item = (&Chapter, &Meeting)> {
        (self.chapters.iter()).filter_map(|it| Some((it, it.meeting.as_ref()?)))
    }

    /// What is said as the rival comes to a battle, if it does.
    pub fn rival_words(&self, battle: usize) -> Option<String> {
        let file: &CampaignFile = self.file();
        let rival = (file.rival.as_ref()).filter(|_| file.battles[battle].rival > 0)?;
        let name: &str = &rival.name;
        let words: String = match self.meetings().next_back() {
            None if rival.enters.trim().is_empty() => format!("{name} is here."),
            None => rival.enters.clone(),
            Some((chapter, meeting)) => {
                let (fate, line): (String, &str) = match meeting {
                    Meeting::FellTo(victor) => (format!("fell to {victor}"), &rival.avenges),
                    Meeting::Fell => ("fell".into(), &rival.avenges),
                    Meeting::Stood => ("left unbeaten".into(), &rival.gloats),
                };
                let place: &str = &file.battles[chapter.battle].name;
                format!("You last met at {place}, where {name} {fate}. {line}")
            }
        };
        Some(words.trim().to_owned())
    }

    /// The ending's paragraphs, with what became of the rival.
    pub fn epilogue(&self) -> Vec<&str> {
        let Some(ending) = self.ending() else {
            return Vec::new();
        };
        let last = (self.file().rival.as_ref()).zip(self.meetings().next_back());
        let fate: Option<&str> = last.map(|(rival, (_, meeting))| match meeting {
            Meeting::Stood => rival.unbeaten.as_str(),
            Meeting::Fell | Meeting::FellTo(_) => &rival.beaten,
        });
        let all = [ending.story.as_str()].into_iter().chain(fate);
        all.filter(|it| !it.is_empty()).collect()
    }

    /// A battle tells its pieces by their names, so no two may share one.
    pub(super) fn is_taken(&self, name: &str) -> bool {
        let own = self.roster.iter().chain(&self.fallen).map(|it| &*it.name);
        let levels = self.campaign.levels.values();
        let forces = levels.flat_map(super::casting::places);
        (own.chain(self.campaign.other_names())).any(|it| is_same_name(it, name))
            || forces.into_iter().any(|it| is_same_name(&it.name, name))
    }

    /// Whether the roster may be changed.
    pub fn is_in_camp(&self) -> bool {
        matches!(self.stage, Stage::Map | Stage::Aftermath)
    }

    pub fn rename(&mut self, post: usize, name: &str) -> Result<(), String> {
        let name: &str = name.trim();
        if !self.is_in_camp() {
            return Err("Names are changed between battles.".into());
        } else if let Some(cause) = super::check::name_fault(name, LONGEST_NAME) {
            return Err(format!("That name will not do: {cause}."));
        } else if !is_same_name(&self.roster[post].name, name) && self.is_taken(name) {
            return Err(format!(
                "Someone in this campaign is called {name} already."
            ));
        }
        self.roster[post].name = name.to_owned();
        Ok(())
    }

    pub fn hold_back(&mut self, post: usize, is_held_back: bool) {
        if self.is_in_camp() {
            self.roster[post].is_held_back = is_held_back;
        }
    }

    /// Whether a run that was read from a file is fit to go on with.
    pub fn soundness(&self) -> Result<(), String> {
        if let Some(problem) = self.campaign.faults().into_iter().find(|it| it.is_error()) {
            return Err(problem.to_string());
        }
        let file: &CampaignFile = self.file();
        let posts = self.roster.iter().map(|it| it.post);
        if !posts.eq(0..file.roster.len())
            || !self
                .roster
                .iter()
                .chain(&self.fallen)
                .all(|it| it.fits(file))
        {
            return Err("the roster is not this campaign's".into());
        }
        let mut ahead: Vec<usize> = vec![0];
        for chapter in &self.chapters {
            if chapter.battle >= file.battles.len() || !ahead.contains(&chapter.battle) {
                return Err("its battles follow no road of the map".into());
            }
            ahead = file.after(chapter.battle, chapter.is_won);
        }
        let is_ended: bool = self.ending().is_some();
        let is_sound: bool = match self.stage {
            Stage::Map => !is_ended,
            Stage::Battle(battle) => !is_ended && ahead.contains(&battle),
            Stage::Aftermath => !self.chapters.is_empty(),
            Stage::Over => is_ended,
        };
        (is_sound.then_some(())).ok_or_else(|| "it stands where its battles do not lead".into())
    }
}
