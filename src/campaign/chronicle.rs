//! The story of a run so far, for the window and as one HTML file that needs no other.

use html_escape::encode_safe as text;

use super::{Chapter, Map, Run, Stage, Tiding, Veteran};
use crate::files::records::counted;

const MAP_STEP: (f32, f32) = (140.0, 64.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Plain,
    Won,
    Lost,
    Ending,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    /// The campaign's own words.
    Tale(String),
    /// What happened on the table.
    Account(String),
    Tiding(Tiding),
    Deed(String),
}

/// A battle, the ending, or one squad's or pilot's deeds.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub title: String,
    pub note: String,
    pub mood: Mood,
    pub passages: Vec<Passage>,
}

fn tales<'a>(all: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Passage> {
    let told = all.into_iter().filter(|it| !it.trim().is_empty());
    told.map(|it| Passage::Tale(it.to_owned()))
}

impl Run {
    /// Such as "3 of 5 battles won, 1 fallen, seed 7".
    pub fn score(&self) -> String {
        let battles: String = counted(self.chapters().len(), "battle");
        let (wins, fallen): (usize, usize) = (self.wins(), self.fallen().len());
        format!(
            "{wins} of {battles} won, {fallen} fallen, seed {}",
            self.seed
        )
    }

    pub fn entry(&self, chapter: &Chapter) -> Entry {
        let battle = &self.file().battles[chapter.battle];
        let (result, mood): (&str, Mood) = match chapter.is_won {
            true => ("Won", Mood::Won),
            false => ("Lost", Mood::Lost),
        };
        let mut note = format!(
            "{result} in round {}. {}",
            chapter.rounds.max(1),
            chapter.verdict
        );
        note.extend(chapter.is_assisted.then_some(" Assisted."));
        note.extend(
            chapter
                .reward
                .map(|it| format!(" Afterwards: {}.", it.name())),
        );
        let mission = self.campaign().level(chapter.battle).mission();
        let last_words: Option<&str> = mission.map(|it| {
            if chapter.is_won {
                &*it.victory
            } else {
                &it.defeat
            }
        });
        let passages = tales([battle.before.as_str()])
            .chain(chapter.story.iter().cloned().map(Passage::Account))
            .chain(tales(
                last_words
                    .into_iter()
                    .chain([&*battle.sequel(chapter.is_won).story]),
            ))
            .chain(chapter.tidings.iter().cloned().map(Passage::Tiding));
        Entry {
            title: battle.name.clone(),
            note,
            mood,
            passages: passages.collect(),
        }
    }

    pub fn ending_entry(&self) -> Option<Entry> {
        let ending = self.ending().filter(|_| self.stage() == Stage::Over)?;
        Some(Entry {
            title: ending.name.clone(),
            note: self.score(),
            mood: Mood::Ending,
            passages: tales(self.epilogue()).collect(),
        })
    }

    fn deeds(&self, veteran: &Veteran) -> Entry {
        let awards = veteran
            .awards(self.file())
            .map(|it| format!(", {}", it.name));
        Entry {
            title: veteran.name.clone(),
            note: veteran.record() + &String::from_iter(awards),
            mood: Mood::Plain,
            passages: veteran.deeds.iter().cloned().map(Passage::Deed).collect(),
        }
    }

    /// Its parts in order, each under its heading. None is empty.
    pub fn chronicle(&self) -> Vec<(&'static str, Vec<Entry>)> {
        let battles = self.chapters().iter().map(|it| self.entry(it));
        let mut parts: Vec<(&str, Vec<Entry>)> = vec![
            ("The battles", battles.collect()),
            ("The end", Vec::from_iter(self.ending_entry())),
            (
                "The survivors",
                self.living().map(|it| self.deeds(it)).collect(),
            ),
            (
                "The fallen",
                self.fallen().iter().map(|it| self.deeds(it)).collect(),
            ),
        ];
        parts.retain(|(_, entries)| !entries.is_empty());
        parts
    }
}

pub fn html(run: &Run) -> String {
    let part = |(heading, entries): (&str, Vec<Entry>)| {
        format!(
            "<h2>{heading}</h2>\n{}",
            String::from_iter(entries.iter().map(section))
        )
    };
    let name = text(&run.file().name);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{name}: the chronicle</title>\n<style>\n{}</style>\n\
         <header><h1>{name}</h1><p class=\"quiet\">{}</p></header>\n\
         <main>\n{}\n<p class=\"tale\">{}</p>\n{}</main>\n\
         <footer>Played in Empty Chair.</footer>\n</html>\n",
        include_str!("chronicle.css"),
        run.score(),
        map(run),
        text(&run.file().prologue),
        String::from_iter(run.chronicle().into_iter().map(part)),
    )
}

fn section(entry: &Entry) -> String {
    let (mut prose, mut list): (String, String) = Default::default();
    for passage in &entry.passages {
        match passage {
            Passage::Tale(words) => prose += &format!("<p class=\"tale\">{}</p>\n", text(words)),
            Passage::Account(words) => prose += &format!("<p>{}</p>\n", text(words)),
            Passage::Tiding(Tiding(_, words)) | Passage::Deed(words) => {
                list += &format!("<li>{}</li>\n", text(words));
            }
        }
    }
    if !list.is_empty() {
        prose += &format!("<ul>\n{list}</ul>\n");
    }
    format!(
        "<section class=\"{}\">\n<h3>{}</h3>\n<p class=\"quiet\">{}</p>\n{prose}</section>\n",
        ["plain", "won", "lost", "ending"][entry.mood as usize],
        text(&entry.title),
        text(&entry.note),
    )
}

/// Every road, with those that were taken lit.
fn map(run: &Run) -> String {
    let (map, path): (Map, Vec<usize>) = (run.file().map(), run.path());
    let width: f32 = MAP_STEP.0 * map.columns.len() as f32;
    let height: f32 = MAP_STEP.1 * map.rows() as f32;
    let at = |stop: usize| (map.place(stop).0 * width, map.place(stop).1 * height - 8.0);
    let class = |is_taken: bool| if is_taken { " class=\"taken\"" } else { "" };
    let is_taken = |from: usize, to: usize| path.windows(2).any(|pair| pair == [from, to]);
    let mut roads = map.roads.clone();
    roads.sort_by_key(|road| is_taken(road.from, road.to));
    let roads = roads.into_iter().map(|road| {
        let ((x, y), (to_x, to_y)) = (at(road.from), at(road.to));
        let (middle, class) = ((x + to_x) / 2.0, class(is_taken(road.from, road.to)));
        format!("<path{class} d=\"M{x:.0} {y:.0}C{middle:.0} {y:.0} {middle:.0} {to_y:.0} {to_x:.0} {to_y:.0}\"/>\n")
    });
    let stops = map.columns.iter().flatten().map(|&stop| {
        let ((x, y), class) = (at(stop), class(path.contains(&stop)));
        format!(
            "<circle{class} cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"7\"/><text{class} x=\"{x:.0}\" y=\"{:.0}\">{}</text>\n",
            y + 24.0,
            text(run.file().stop_name(stop))
        )
    });
    let drawing: String = roads.chain(stops).collect();
    format!(
        "<svg viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The map\">\n{drawing}</svg>"
    )
}
