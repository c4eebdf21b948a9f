//! What is wrong with a campaign.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::casting::{Sort, places};
use super::fielding::Foe;
use super::file::{FORMAT, Perk};
use super::{Award, Campaign, CampaignFile, Mode, Run};
use crate::dogfight::cards::UpgradeCard;
use crate::files::LevelFile;
use crate::horde::army::{Catalogue, Profile};
use crate::mission::is_same_name;
use crate::table::{Problem, plain_id};

/// Two of them make a battle's level's name.
pub const LONGEST_NAME: usize = 36;
const LONGEST_TITLE: usize = 12;
const LONGEST_STORY: usize = 2000;
const MOST_CHOICES: usize = 3;
const MOST_GROWTH: u32 = 200;

pub(super) fn name_fault(name: &str, longest: usize) -> Option<String> {
    if plain_id(name).is_empty() {
        Some("it needs a letter or a digit".into())
    } else if name.chars().count() > longest {
        Some(format!(
            "it is longer than the limit of {longest} characters"
        ))
    } else if name.trim() != name || name.contains(char::is_control) {
        Some("it must be one line, with no space at either end".into())
    } else {
        None
    }
}

#[derive(Default)]
struct Check(Vec<Problem>);

impl Check {
    fn require(&mut self, holds: bool, field: impl Into<String>, cause: impl Into<String>) {
        (self.0).extend((!holds).then(|| Problem::error(field, cause)));
    }

    fn count(&mut self, field: &str, count: usize, limits: RangeInclusive<usize>) {
        let (least, most): (usize, usize) = (*limits.start(), *limits.end());
        let cause = format!("there must be from {least} to {most}, not {count}");
        self.require(limits.contains(&count), field, cause);
    }

    /// Each with its field. No two may be the same.
    fn names(&mut self, names: impl IntoIterator<Item = (String, String)>, longest: usize) {
        let mut earlier: Vec<String> = Vec::new();
        for (field, name) in names {
            let is_taken: bool = earlier.iter().any(|it| is_same_name(it, &name));
            let twice = || is_taken.then(|| format!("another is called \"{name}\" too"));
            let fault: Option<String> = name_fault(&name, longest).or_else(twice);
            self.0
                .extend(fault.map(|cause| Problem::error(field, cause)));
            earlier.push(name);
        }
    }

    fn story(&mut self, field: String, text: &str) {
        let cause = format!("it is longer than the limit of {LONGEST_STORY} characters");
        self.require(text.chars().count() <= LONGEST_STORY, field, cause);
    }
}

/// The name of each entry of a list, with its field.
fn named<'a, T>(
    field: &'a str,
    list: &'a [T],
    name: impl Fn(&T) -> String + 'a,
) -> impl Iterator<Item = (String, String)> {
    (list.iter().enumerate()).map(move |(index, it)| (format!("{field}[{index}].name"), name(it)))
}

impl CampaignFile {
    /// What is past a limit. Nothing else is looked at while there is any.
    pub(super) fn excesses(&self) -> Vec<Problem> {
        let mut check = Check::default();
        let cause = format!("this release reads format {FORMAT}, not {}", self.format);
        check.require(self.format == FORMAT, "format", cause);
        check.count("roster", self.roster.len(), 1..=12);
        check.count("recruits", self.recruits.len(), 0..=200);
        check.count("honours", self.honours.len(), 0..=40);
        check.count("upgrades", self.upgrades.len(), 0..=40);
        check.count("threats", self.threats.len(), 0..=8);
        check.count("battles", self.battles.len(), 1..=30);
        check.count("endings", self.endings.len(), 1..=12);
        if let Some(rival) = &self.rival {
            check.count("rival.forms", rival.forms.len(), 1..=8);
        }
        for (index, battle) in self.battles.iter().enumerate().take(30) {
            for (result, sequel) in [("won", &battle.won), ("lost", &battle.lost)] {
                let field = format!("battles[{index}].{result}.next");
                check.count(&field, sequel.next.len(), 1..=MOST_CHOICES);
            }
        }
        check.0
    }

    /// Those that can be told without its levels.
    pub(super) fn problems(&self) -> Vec<Problem> {
        let mut check = Check::default();
        self.check_words(&mut check);
        self.check_awards(&mut check);
        self.check_threats(&mut check);
        let before: usize = check.0.len();
        self.check_roads(&mut check);
        // A misspelt name would otherwise make all that lies beyond it unreachable too.
        if check.0.len() == before {
            self.check_map(&mut check);
        }
        check.0
    }

    fn check_words(&self, check: &mut Check) {
        check.names([("name".into(), self.name.clone())], LONGEST_NAME);
        let stops = named("battles", &self.battles, |it| it.name.clone());
        let stops = stops.chain(named("endings", &self.endings, |it| it.name.clone()));
        check.names(stops, LONGEST_NAME);
        let awards = named("honours", &self.honours, |it| it.name.clone());
        let awards = awards.chain(named("upgrades", &self.upgrades, |it| it.name.clone()));
        check.names(awards, LONGEST_NAME);
        let rival = self
            .rival
            .iter()
            .map(|it| ("rival.name".into(), it.name.clone()));
        let people = named("roster", &self.roster, |it| it.titled(&it.name)).chain(rival);
        let threats = named("threats", &self.threats, |it| it.name.clone()).zip(&self.threats);
        let people = people.chain(
            threats
                .filter(|(_, it)| !it.what.is_empty())
                .map(|(name, _)| name),
        );
        check.names(people, LONGEST_NAME);
        let recruits = self.recruits.iter().enumerate();
        let recruits = recruits.map(|(index, it)| (format!("recruits[{index}]"), it.clone()));
        check.names(recruits, LONGEST_NAME - LONGEST_TITLE - 1);
        for (index, post) in self.roster.iter().enumerate() {
            let cause = format!("it is longer than the limit of {LONGEST_TITLE} characters");
            let fits: bool = post.title.chars().count() <= LONGEST_TITLE;
            check.require(fits, format!("roster[{index}].title"), cause);
        }
        check.story("blurb".into(), &self.blurb);
        check.story("prologue".into(), &self.prologue);
        for (index, battle) in self.battles.iter().enumerate() {
            check.story(format!("battles[{index}].before"), &battle.before);
            check.story(format!("battles[{index}].won.story"), &battle.won.story);
            check.story(format!("battles[{index}].lost.story"), &battle.lost.story);
        }
        for (index, ending) in self.endings.iter().enumerate() {
            check.story(format!("endings[{index}].story"), &ending.story);
        }
        if let Some(it) = &self.rival {
            for (field, line) in [
                ("enters", &it.enters),
                ("avenges", &it.avenges),
                ("gloats", &it.gloats),
                ("beaten", &it.beaten),
                ("unbeaten", &it.unbeaten),
            ] {
                check.story(format!("rival.{field}"), line);
            }
        }
    }

    fn check_awards(&self, check: &mut Check) {
        for (list, awards) in [("honours", &self.honours), ("upgrades", &self.upgrades)] {
            for (index, award) in awards.iter().enumerate() {
                let cause: Option<String> = award.fault(self.game);
                let field = format!("{list}[{index}].gives");
                check
                    .0
                    .extend(cause.map(|cause| Problem::error(field, cause)));
            }
        }
    }

    fn check_threats(&self, check: &mut Check) {
        for (index, threat) in self.threats.iter().enumerate() {
            let (field, is_unit) = (format!("threats[{index}]"), !threat.what.is_empty());
            check.require(
                is_unit || threat.waves > 0,
                &field,
                "it needs a what, or larger waves",
            );
            check.require(
                !is_unit || threat.round > 0,
                &field,
                "it needs a round, from 1",
            );
            let is_twice = self.threats[..index]
                .iter()
                .any(|it| it.strength == threat.strength);
            check.require(!is_twice, &field, "another has the same strength");
            let (most, cause): (u32, String) = match self.game {
                Mode::Horde => (
                    MOST_GROWTH,
                    format!("they can grow by {MOST_GROWTH}% at most"),
                ),
                Mode::Dogfight => (0, "only a horde comes in waves".into()),
            };
            check.require(threat.waves <= most, format!("{field}.waves"), cause);
        }
    }

    fn check_roads(&self, check: &mut Check) {
        let stops = || (0..self.battles.len() + self.endings.len()).map(|it| self.stop_name(it));
        for (index, battle) in self.battles.iter().enumerate() {
            for (result, sequel) in [("won", &battle.won), ("lost", &battle.lost)] {
                for (place, name) in sequel.next.iter().enumerate() {
                    let field = format!("battles[{index}].{result}.next[{place}]");
                    if self.stop(name).is_none() {
                        (check.0).push(Problem::unknown(&field, "battle or ending", name, stops()));
                    }
                    let is_choice: bool = sequel.next.len() > 1 && self.ending(name).is_some();
                    check.require(!is_choice, &field, "an ending cannot be one of a choice");
                    let is_twice = sequel.next[..place].iter().any(|it| is_same_name(it, name));
                    check.require(!is_twice, field, format!("\"{name}\" is listed twice"));
                }
            }
            let is_known: bool = battle.rival == 0 || self.rival.is_some();
            check.require(
                is_known,
                format!("battles[{index}].rival"),
                "the campaign has no rival",
            );
        }
        if self.rival.is_some() && self.battles.iter().all(|it| it.rival == 0) {
            (check.0).push(Problem::warning("rival", "it comes to no battle"));
        }
    }

    fn check_map(&self, check: &mut Check) {
        let reached: Vec<bool> = self.beyond(0);
        let first: &str = &self.battles[0].name;
        for (stop, is_reached) in reached.into_iter().enumerate() {
            let (field, name): (String, &str) = match stop.checked_sub(self.battles.len()) {
                Some(ending) => (format!("endings[{ending}]"), self.stop_name(stop)),
                None => (format!("battles[{stop}]"), self.stop_name(stop)),
            };
            let cause = format!("no road leads to \"{name}\" from the first battle, \"{first}\"");
            check.require(is_reached || stop == 0, &field, cause);
            let cause = format!("\"{name}\" leads back to itself, so the campaign might never end");
            check.require(!self.beyond(stop)[stop], field, cause);
        }
    }
}

impl Award {
    fn fault(&self, game: Mode) -> Option<String> {
        match (game, &self.gives) {
            (Mode::Dogfight, Perk::Card(id)) => Some(UpgradeCard::find(id, "").err()?.cause),
            (Mode::Dogfight, _) => Some("in a dogfight it must be a Card".into()),
            (Mode::Horde, Perk::Card(_)) => Some("a Card is for a dogfight".into()),
            (Mode::Horde, _) => {
                let catalogue: &Catalogue = Catalogue::built_in();
                let bearer = Profile {
                    abilities: Vec::from_iter(self.ability()),
                    ..catalogue.profiles()[0].clone()
                };
                let problems: Vec<Problem> = catalogue.extended(&[bearer], &[]).err()?;
                let own = problems.into_iter().find(|it| it.field.ends_with("gives"));
                own.map(|problem| problem.cause)
            }
        }
    }
}

impl Campaign {
    /// The problems that are quick to find.
    pub(super) fn faults(&self) -> Vec<Problem> {
        let file: &CampaignFile = &self.file;
        let mut check = Check(file.excesses());
        if !check.0.is_empty() {
            return check.0;
        }
        for (index, battle) in file.battles.iter().enumerate() {
            let level: Option<&LevelFile> = self.levels.get(&battle.level);
            let (field, name) = (format!("battles[{index}].level"), &battle.level);
            let is_horde: bool = matches!(level, Some(LevelFile::Horde(_)));
            let cause = format!("\"{name}\" is not a {} level", file.game.id());
            check.require(is_horde == (file.game == Mode::Horde), &field, cause);
            let Some(mission) = level.and_then(LevelFile::mission) else {
                let cause = format!("\"{name}\" has no mission, so it can be neither won nor lost");
                check.0.push(Problem::error(field, cause));
                continue;
            };
            let cause = format!("its mission ends with round {}", mission.rounds);
            let is_in_time: bool = battle.rival <= mission.rounds;
            check.require(is_in_time, format!("battles[{index}].rival"), cause);
        }
        if check.0.is_empty() {
            self.check_roster(&mut check);
        }
        [check.0, file.problems()].concat()
    }

    fn check_roster(&self, check: &mut Check) {
        let places = Vec::from_iter(self.levels.values().flat_map(places));
        for (index, post) in self.file.roster.iter().enumerate() {
            let (field, name) = (format!("roster[{index}]"), post.titled(&post.name));
            let is_taken: bool = self.unit_names().any(|it| is_same_name(it, &name));
            let cause = format!("a mission has a unit called \"{name}\" too");
            check.require(!is_taken, format!("{field}.name"), cause);
            let sort: Sort = match self.sort(index) {
                Ok(sort) => sort,
                Err(problem) => {
                    check.0.push(problem);
                    continue;
                }
            };
            if !places
                .iter()
                .any(|place| place.misfit(&name, &sort).is_some())
            {
                let cause: &str = "no level's force has a place for it, so it would never fight";
                (check.0).push(Problem::warning(format!("{field}.kind"), cause));
            }
        }
    }

    /// Makes the levels that a run could meet, for a campaign without faults.
    pub(super) fn rehearse(self: &Arc<Self>) -> Vec<Problem> {
        let (run, file): (Run, &CampaignFile) = (Run::new(self.clone(), 0), &self.file);
        let forms = file.rival.iter().flat_map(|rival| {
            let each = rival.forms.iter().enumerate();
            each.map(|(index, form)| (format!("rival.forms[{index}]"), rival.foe(form, 1, "")))
        });
        let threats = file.threats.iter().enumerate();
        let threats =
            threats.filter_map(|(index, it)| Some((format!("threats[{index}].what"), it.foe()?)));
        let foes: Vec<(String, Foe)> = forms.chain(threats).collect();
        let tried = |field: &str, battle: usize, foes: &[Foe]| {
            let problem: Problem = run.level_with(battle, foes, 0).err()?;
            Some(Problem::error(field, problem.cause))
        };
        if let Some(problem) = tried("battles[0]", 0, &[]) {
            return vec![problem];
        }
        let alone = |(field, foe): &(String, Foe)| tried(field, 0, std::slice::from_ref(foe));
        let problems: Vec<Problem> = foes.iter().filter_map(alone).collect();
        if !problems.is_empty() {
            return problems;
        }
        let worst = |battle: usize| {
            let round: u32 = file.battles[battle].rival;
            let rival = file.rival.iter().filter(|_| round > 0);
            let rival = rival.filter_map(|it| Some(it.foe(it.forms.last()?, round, "")));
            let threat = file.threats.iter().max_by_key(|it| it.strength);
            let foes = Vec::from_iter(rival.chain(threat.and_then(|it| it.foe())));
            tried(&format!("battles[{battle}]"), battle, &foes)
        };
        (0..file.battles.len()).filter_map(worst).collect()
    }
}
