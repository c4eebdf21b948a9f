//! What a finished battle does to the roster and the story.

use serde::{Deserialize, Serialize};

use super::veteran::{Lot, MOST_AWARDS, MOST_WOUNDS};
use super::{Award, Campaign, Reward, Run, Stage, Veteran};
use crate::files::records::counted;
use crate::files::{Casualty, Story};
use crate::table::Dice;

/// One battle of the chronicle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chapter {
    pub battle: usize,
    pub is_won: bool,
    /// The computer played for the player, or they went back past a roll.
    pub is_assisted: bool,
    pub rounds: u32,
    /// Why it was won or lost.
    pub verdict: String,
    /// What happened, in a few paragraphs.
    pub story: Vec<String>,
    pub meeting: Option<Meeting>,
    pub tidings: Vec<Tiding>,
    pub reward: Option<Reward>,
}

/// What became of the rival.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Meeting {
    Stood,
    Fell,
    FellTo(String),
}

/// A change to the roster, as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tiding(pub Turn, pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Death,
    Wound,
    Recovery,
    Rank,
    Honour,
    Upgrade,
    Recruit,
}

/// One veteran's part in a battle.
struct Part<'a> {
    size: u32,
    /// Those who fled come back.
    lost: Vec<&'a Casualty>,
    kills: u32,
}

impl<'a> Part<'a> {
    fn of(name: &str, story: &'a Story) -> Option<Self> {
        let company = story.company.iter().find(|it| it.name == name)?;
        let dead =
            |side: usize| (story.casualties.iter()).filter(move |it| it.side == side && !it.fled);
        let kills = dead(1).filter(|it| it.by.as_ref().is_some_and(|by| by.name == name));
        Some(Self {
            size: company.size,
            lost: dead(0).filter(|it| it.name == name).collect(),
            kills: kills.count() as u32,
        })
    }

    fn has_fallen(&self) -> bool {
        self.lost.len() as u32 >= self.size
    }

    fn words(&self) -> String {
        let kills: String = match self.kills {
            0 => "no kills".into(),
            kills => counted(kills, "kill"),
        };
        match self.lost.last() {
            None => format!("{kills}, and came through"),
            Some(last) if self.has_fallen() => {
                let to: String = (last.by.iter().map(|by| format!(" to {}", by.name))).collect();
                format!("{kills}, and fell{to} in round {}", last.round)
            }
            Some(_) => format!("{kills}, and lost {} of {}", self.lost.len(), self.size),
        }
    }
}

impl Run {
    /// Counts the battle under way. At any other stage it does nothing, so none counts twice.
    pub fn conclude(&mut self, story: &Story, is_assisted: bool) {
        self.conclude_with(story, is_assisted, self.dice("aftermath"));
    }

    pub(super) fn conclude_with(&mut self, story: &Story, is_assisted: bool, mut dice: Dice) {
        let Stage::Battle(battle) = self.stage else {
            return;
        };
        let meeting: Option<Meeting> = self.meeting(battle, story);
        let mut paragraphs = Vec::from_iter(meeting.as_ref().and(self.rival_words(battle)));
        paragraphs.extend(story.paragraphs());
        let mut chapter = Chapter {
            battle,
            is_won: story.winner == Some(0),
            is_assisted,
            rounds: story.rounds,
            verdict: (story.verdict.clone()).unwrap_or_else(|| "The force withdrew.".into()),
            story: paragraphs,
            meeting,
            tidings: Vec::new(),
            reward: None,
        };
        let parts = Vec::from_iter(self.roster.iter().map(|it| Part::of(&it.name, story)));
        let most_kills: u32 = parts.iter().flatten().map(|it| it.kills).max().unwrap_or(0);
        let bonuses = story.met.iter().filter(|it| it.is_bonus).count() as u32;
        let has_stayed: bool = story.ending != "resigned";
        let experience: u32 = u32::from(has_stayed) + u32::from(chapter.is_won) + bonuses.min(1);
        let mut dead: Vec<usize> = Vec::new();
        for (veteran, part) in self.roster.iter_mut().zip(&parts) {
            let mut career = Career {
                campaign: &self.campaign,
                veteran,
                chapter: &mut chapter,
                dice: &mut dice,
            };
            match part {
                None => career.sit_out(),
                Some(part) if career.fight(part) == Lot::Dead => dead.push(career.veteran.post),
                Some(part) => career.earn(experience, part.kills == most_kills.max(1)),
            }
        }
        self.chapters.push(chapter);
        self.stage = Stage::Aftermath;
        dead.into_iter().for_each(|post| self.replace(post));
    }

    /// `None` too if the battle was over before the rival came.
    fn meeting(&self, battle: usize, story: &Story) -> Option<Meeting> {
        let rival = self.file().rival.as_ref()?;
        if !(1..=story.rounds).contains(&self.file().battles[battle].rival) {
            return None;
        }
        let is_felled: bool = story.met.iter().any(|it| it.name == rival.objective());
        let last = story.casualties.iter().rfind(|it| it.name == rival.name);
        Some(match last.and_then(|it| it.by.as_ref()) {
            _ if !is_felled => Meeting::Stood,
            Some(victor) => Meeting::FellTo(victor.name.clone()),
            None => Meeting::Fell,
        })
    }

    /// Buries the holder of a post. After the last battle, the recruit is told of nowhere.
    fn replace(&mut self, post: usize) {
        let file = self.file();
        let title = |name: &str| file.roster[post].titled(name);
        let is_used =
            |name: &&String| (file.roster.iter()).any(|post| self.is_taken(&post.titled(name)));
        let listed = file.recruits.iter().filter(|name| !is_used(name));
        let numbered = (2..).map(|number: u32| format!("{} {number}", file.roster[post].name));
        let mut names = (listed.cloned().chain(numbered)).map(|name| title(&name));
        let name: String = names.find(|name| !self.is_taken(name)).unwrap_or_default();
        let dead: Veteran = std::mem::replace(&mut self.roster[post], Veteran::new(name, post));
        if self.ending().is_none() {
            let words = format!(
                "{} takes the place of {}.",
                self.roster[post].name, dead.name
            );
            self.tell(Turn::Recruit, words);
        }
        self.fallen.push(dead);
    }

    pub(super) fn tell(&mut self, turn: Turn, words: String) {
        if let Some(chapter) = self.chapters.last_mut() {
            chapter.tidings.push(Tiding(turn, words));
        }
    }

    /// The roster, less any recruit who came too late to fight.
    pub fn living(&self) -> impl Iterator<Item = &Veteran> {
        let has_served =
            |it: &&Veteran| it.battles > 0 || !self.fallen.iter().any(|dead| dead.post == it.post);
        (self.roster.iter()).filter(move |it| self.ending().is_none() || has_served(it))
    }
}

/// One veteran, as a battle is counted.
struct Career<'a> {
    campaign: &'a Campaign,
    veteran: &'a mut Veteran,
    chapter: &'a mut Chapter,
    dice: &'a mut Dice,
}

impl Career<'_> {
    fn tell(&mut self, turn: Turn, words: String) {
        let told = format!("{} {words}.", self.veteran.name);
        self.chapter.tidings.push(Tiding(turn, told));
    }

    /// Adds a sentence to this battle's deed.
    fn note(&mut self, words: &str) {
        if let Some(deed) = self.veteran.deeds.last_mut() {
            *deed += &format!(" {words}.");
        }
    }

    fn sit_out(&mut self) {
        if self.veteran.wounds > 0 {
            self.veteran.wounds -= 1;
            self.tell(
                Turn::Recovery,
                "sat this one out, and a wound has healed".into(),
            );
        }
    }

    /// A squad that loses half rolls too, though only what has fallen can die.
    fn fight(&mut self, part: &Part) -> Lot {
        let place: &str = &self.campaign.file.battles[self.chapter.battle].name;
        let veteran: &mut Veteran = self.veteran;
        veteran.battles = veteran.battles.saturating_add(1);
        veteran.kills = veteran.kills.saturating_add(part.kills);
        veteran.deeds.push(format!("{place}: {}.", part.words()));
        if self.is_victor() {
            let rival = self.campaign.file.rival.iter();
            self.note(&String::from_iter(
                rival.map(|it| format!("Brought down {}", it.name)),
            ));
        }
        if (part.lost.len() as u32) * 2 < part.size {
            return Lot::Unhurt;
        }
        let face: u8 = self.dice.d6();
        let lot: Lot = match self.veteran.lot(face) {
            Lot::Dead if !part.has_fallen() => Lot::Wounded,
            lot => lot,
        };
        self.veteran.is_rested = false;
        let harm: &str = if part.has_fallen() {
            "fell"
        } else {
            "was mauled"
        };
        let (turn, result): (Turn, &str) = match lot {
            Lot::Dead => (Turn::Death, "is dead"),
            Lot::Wounded => (Turn::Wound, "is wounded"),
            Lot::Unhurt => (Turn::Recovery, "is back unhurt"),
        };
        self.tell(turn, format!("{harm}, and {result} (rolled {face})"));
        match lot {
            Lot::Dead => self.note("Did not come back"),
            Lot::Wounded => {
                self.veteran.wounds = (self.veteran.wounds + 1).min(MOST_WOUNDS);
                self.note("Wounded");
            }
            Lot::Unhurt => {}
        }
        lot
    }

    fn is_victor(&self) -> bool {
        matches!(&self.chapter.meeting, Some(Meeting::FellTo(name)) if *name == self.veteran.name)
    }

    fn earn(&mut self, experience: u32, has_most_kills: bool) {
        if self.veteran.learn(experience) {
            self.tell(Turn::Rank, format!("rises to {}", self.veteran.rank_name()));
        }
        let cause: &str = match (self.is_victor(), has_most_kills) {
            (true, _) => "bringing down the rival",
            (_, true) => "the most kills",
            _ => return,
        };
        let (all, held): (&[Award], &[usize]) =
            (&self.campaign.file.honours, &self.veteran.honours);
        if let Some(honour) = self.campaign.draw(all, held, self.veteran.post, self.dice) {
            self.veteran.honours.push(honour);
            let name: &str = &all[honour].name;
            self.tell(
                Turn::Honour,
                format!("earns the honour {name}, for {cause}"),
            );
            self.note(&format!("Earned {name}"));
        }
    }
}

impl Campaign {
    /// One of these awards that would be new to the holder of a post, and of use, if there is room.
    pub(super) fn draw(
        &self,
        all: &[Award],
        held: &[usize],
        post: usize,
        dice: &mut Dice,
    ) -> Option<usize> {
        let is_open = |it: &usize| !held.contains(it) && self.suits(&all[*it], post);
        let open = Vec::from_iter((0..all.len()).filter(is_open));
        let drawn: Option<&usize> = open.get(dice.pick(open.len()));
        drawn.copied().filter(|_| held.len() < MOST_AWARDS)
    }
}
