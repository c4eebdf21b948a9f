//! A game's story in a few paragraphs. Names go without articles, since a user may have written them.

use std::cmp::Reverse;
use std::ops::RangeBounds;

use super::{Casualty, Company, Story};
use crate::files::records::counted;

/// A list names no more than this many.
const MOST_NAMED: usize = 3;

impl Story {
    /// How it began, where it turned, who held and who fell, as the first side saw it.
    pub fn paragraphs(&self) -> Vec<String> {
        let parts: [Vec<String>; 3] = [
            self.opening(),
            self.turning_point(),
            [self.who_held(), self.who_fell()].concat(),
        ];
        let told = parts.into_iter().filter(|sentences| !sentences.is_empty());
        told.map(|sentences| sentences.join(" ")).collect()
    }

    fn lost_by(&self, side: usize) -> impl DoubleEndedIterator<Item = &Casualty> + Clone {
        self.casualties.iter().filter(move |lost| lost.side == side)
    }

    fn of_company<'a>(
        &'a self,
        company: &'a Company,
    ) -> impl DoubleEndedIterator<Item = &'a Casualty> + Clone {
        self.lost_by(0).filter(|lost| lost.name == company.name)
    }

    /// The first loss, between the objectives that were settled before it and the rest.
    fn opening(&self) -> Vec<String> {
        let first: u32 = self.casualties.first().map_or(u32::MAX, |it| it.round);
        [
            self.objectives(..first),
            self.first_blood(),
            self.objectives(first..),
        ]
        .concat()
    }

    fn first_blood(&self) -> Vec<String> {
        let Some(first) = self.casualties.first() else {
            return vec!["Neither side lost anyone.".into()];
        };
        let (round, fate): (u32, String) = (first.round, fate([first].into_iter()));
        let is_own = |company: &Company| first.side == 0 && company.name == first.name;
        vec![match &first.by {
            Some(by) if first.side == 1 => {
                format!(
                    "{} drew first blood in round {round}, against {}.",
                    by.name, first.name
                )
            }
            _ if self.company.iter().any(|it| is_own(it) && it.size > 1) => {
                format!(
                    "The first loss came in round {round}, when one from {} {fate}.",
                    first.name
                )
            }
            _ => format!(
                "The first loss came in round {round}, when {} {fate}.",
                first.name
            ),
        }]
    }

    fn objectives(&self, rounds: impl RangeBounds<u32>) -> Vec<String> {
        let met = self
            .met
            .iter()
            .map(|met| (met.round, &met.name, "was done"));
        let failed = self
            .failed
            .iter()
            .map(|(round, name)| (*round, name, "failed"));
        let mut all = Vec::from_iter(met.chain(failed).filter(|it| rounds.contains(&it.0)));
        all.sort_by_key(|(round, ..)| *round);
        let told = Vec::from_iter(
            all.into_iter()
                .map(|(round, name, result)| format!("\"{name}\" {result} in round {round}")),
        );
        Vec::from_iter((!told.is_empty()).then(|| format!("{}.", listed(&told))))
    }

    /// The round that did the most for the result: by the share of its losses that each side took then.
    fn turning_point(&self) -> Vec<String> {
        let is_won: bool =
            self.winner == Some(0) || (self.winner.is_none() && self.ending == "objective");
        let (loser, other): (usize, usize) = if is_won { (1, 0) } else { (0, 1) };
        let in_round =
            |side: usize, round: u32| self.lost_by(side).filter(move |it| it.round == round);
        let share = |side: usize, round: u32| {
            in_round(side, round).count() as f64 / f64::from(self.losses(side).max(1))
        };
        let swing = |round: u32| share(loser, round) - share(other, round) / 2.0;
        // Of equal rounds, the earliest turned it.
        let rounds = self.lost_by(loser).rev().map(|lost| lost.round);
        let Some(round) = rounds
            .max_by(|&a, &b| swing(a).total_cmp(&swing(b)))
            .filter(|_| self.casualties.len() > 1)
        else {
            return Vec::new();
        };
        let toll = |side: usize| self.toll(side, round);
        let killers = commonest(
            in_round(loser, round).filter_map(|lost| Some(lost.by.as_ref()?.name.as_str())),
        );
        let who: &str = if is_won { "the enemy" } else { "the force" };
        let mut told = vec![format!(
            "The turning point was round {round}, when {who} lost {}.",
            toll(loser)
        )];
        told.extend(killers.first().map(|(name, _)| match killers.len() {
            1 => format!("That was the work of {name}."),
            _ => format!("Much of that was the work of {name}."),
        }));
        told.extend(in_round(other, round).next().map(|_| match is_won {
            true => format!("The price was {}.", toll(other)),
            false => format!("In return the enemy lost {}.", toll(other)),
        }));
        told
    }

    /// What a side lost in a round. Broods of a kind count as one.
    fn toll(&self, side: usize, round: u32) -> String {
        let lost = self.lost_by(side).filter(|it| it.round == round);
        let names = commonest(lost.map(|it| kind_of(it).unwrap_or(&it.name)));
        let mut told = Vec::from_iter(names.iter().take(MOST_NAMED).map(|&(name, count)| {
            let is_kind: bool = self.lost_by(side).any(|it| kind_of(it) == Some(name));
            let is_squad: bool = is_kind
                || self.lost_by(side).filter(|it| it.name == name).count() > 1
                || (side == 0 && self.company.iter().any(|it| it.name == name && it.size > 1));
            match count {
                2.. if is_kind => format!("{count} {name}"),
                _ if is_squad => format!("{count} from {name}"),
                _ => name.to_owned(),
            }
        }));
        told.extend((names.len() > MOST_NAMED).then(|| "more".to_owned()));
        listed(&told)
    }

    fn who_held(&self) -> Vec<String> {
        let standing = Vec::from_iter(self.company.iter().filter_map(|company| {
            let left: u32 = company
                .size
                .saturating_sub(self.of_company(company).count() as u32);
            (left > 0).then(|| match left == company.size {
                true => company.name.clone(),
                false => format!("{} ({left} of {})", company.name, company.size),
            })
        }));
        let killers = commonest(
            self.lost_by(1)
                .filter_map(|lost| Some(lost.by.as_ref()?.name.as_str())),
        );
        let best = killers.first().map(|&(name, kills)| match killers.len() {
            1 => format!("{name} had {}.", counted(kills, "kill")),
            _ => format!(
                "Nobody did more than {name}, with {}.",
                counted(kills, "kill")
            ),
        });
        let last = self
            .lost_by(0)
            .next_back()
            .filter(|_| self.company.len() > 1);
        let held: Option<String> = match standing.is_empty() {
            true => last.map(|last| format!("{} held out longest.", last.name)),
            false => Some(format!("{} came through.", listed(&standing))),
        };
        best.into_iter().chain(held).collect()
    }

    fn who_fell(&self) -> Vec<String> {
        let mut gone = Vec::from_iter(self.company.iter().filter_map(|company| {
            let losses = self.of_company(company);
            let last: &Casualty = losses.clone().next_back()?;
            (losses.clone().count() as u32 >= company.size)
                .then(|| (last.round, &company.name, fate(losses)))
        }));
        gone.sort_by_key(|(round, ..)| *round);
        let told = Vec::from_iter(
            gone.into_iter()
                .map(|(round, name, fate)| format!("{name} {fate} in round {round}")),
        );
        told.chunks(MOST_NAMED)
            .map(|some| format!("{}.", listed(some)))
            .collect()
    }
}

/// "Termagants" for an enemy of "Termagants 2", and nothing unless its unit's name is such a plural.
fn kind_of(lost: &Casualty) -> Option<&str> {
    let kind: &str = lost
        .name
        .trim_end_matches(|it: char| it.is_ascii_digit())
        .trim_end();
    let is_plural: bool = kind.strip_suffix(['s', 'z']) == Some(&lost.species);
    Some(kind).filter(|_| lost.side == 1 && is_plural)
}

/// What became of most of them.
fn fate<'a>(losses: impl Iterator<Item = &'a Casualty>) -> String {
    let fates = Vec::from_iter(losses.map(|lost| match &lost.by {
        _ if lost.fled => "fled the field".to_owned(),
        Some(by) => format!("fell to {}", by.name),
        None => format!("fell ({})", lost.cause.to_lowercase()),
    }));
    let commonest = commonest(fates.iter().map(String::as_str));
    commonest
        .first()
        .map_or("fell", |(fate, _)| fate)
        .to_owned()
}

/// Each name with how often it occurs, the commonest first, and of equals the earliest.
pub fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, u32)> {
    let mut counts: Vec<(&str, u32)> = Vec::new();
    for name in names {
        match counts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => counts.push((name, 1)),
        }
    }
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::playable::Killer;
    use crate::files::playable::story::Met;

    fn story(winner: usize, losses: &[(u32, usize, &str, &str)]) -> Story {
        let casualty = |&(round, side, name, by): &(u32, usize, &str, &str)| Casualty {
            round,
            side,
            name: name.into(),
            species: name.trim_end_matches(['s', ' ', '2']).into(),
            at: Default::default(),
            by: (!by.is_empty()).then(|| Killer {
                name: by.into(),
                species: by.into(),
            }),
            cause: "Mishap".into(),
            fled: false,
        };
        Story {
            rounds: 5,
            is_cut_short: false,
            ending: "objective",
            winner: Some(winner),
            stalemate: None,
            kills: [0; 2],
            refused: 0,
            casualties: losses.iter().map(casualty).collect(),
            strength: Vec::new(),
            luck: Vec::new(),
            company: [("Scouts", 3), ("Oren", 1)]
                .map(|(name, size)| Company {
                    name: name.into(),
                    size,
                })
                .into(),
            verdict: None,
            met: vec![Met {
                round: 4,
                name: "Light the beacon".into(),
                is_bonus: false,
            }],
            failed: Vec::new(),
        }
    }

    #[test]
    fn the_story_turns_on_the_round_that_did_most_for_the_result() {
        let losses = [
            (1, 0, "Scouts", "Lictors"),
            (2, 1, "Gaunts", "Oren"),
            (2, 1, "Gaunts 2", "Oren"),
            (3, 0, "Oren", "Carnifex"),
            (3, 0, "Scouts", ""),
            (3, 1, "Carnifex", "Scouts"),
        ];
        assert_eq!(
            story(0, &losses).paragraphs(),
            [
                "The first loss came in round 1, when one from Scouts fell to Lictors. \"Light the beacon\" was done in round 4.",
                "The turning point was round 2, when the enemy lost 2 Gaunts. That was the work of Oren.",
                "Nobody did more than Oren, with 2 kills. Scouts (1 of 3) came through. Oren fell to Carnifex in round 3.",
            ]
        );
        assert!(story(1, &losses).paragraphs()[1].starts_with(
            "The turning point was round 3, when the force lost Oren and 1 from Scouts."
        ));
    }

    #[test]
    fn the_story_keeps_to_the_order_of_events_and_compares_no_one_with_nobody() {
        let losses = [(5, 1, "Pack", "Oren"), (5, 1, "Pack", "Oren")];
        assert_eq!(
            story(0, &losses).paragraphs(),
            [
                "\"Light the beacon\" was done in round 4. Oren drew first blood in round 5, against Pack.",
                "The turning point was round 5, when the enemy lost 2 from Pack. That was the work of Oren.",
                "Oren had 2 kills. Scouts and Oren came through.",
            ]
        );
    }

    #[test]
    fn a_game_without_a_loss_has_no_turning_point() {
        let told = story(0, &[]).paragraphs();
        assert_eq!(told[1..], ["Scouts and Oren came through."]);
    }
}
