//! A case for every card, read from the text files beside this one. `README.md` gives their form.

mod facts;
mod names;
mod script;

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use super::*;
use crate::dogfight::cards::ConditionCard;

struct Case {
    place: String,
    /// `None` for a case of the core rules.
    card: Option<Card>,
    id: String,
    script: String,
}

impl Case {
    fn play(&self, with_card: bool) -> Result<(), String> {
        catch_unwind(|| script::play(self, with_card)).unwrap_or_else(|_| Err("a panic".into()))
    }
}

/// The cases of the files whose names start with `kind`.
fn cases(kind: &str, find: fn(&str) -> Option<Card>) -> Vec<Case> {
    let mut all = Vec::new();
    for entry in fs::read_dir(Path::new(file!()).parent().unwrap()).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if !name.starts_with(kind) || !name.ends_with(".txt") {
            continue;
        }
        for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            if !line.is_empty() && !line.starts_with('#') {
                let (id, script) = line.split_once(": ").expect(line);
                all.push(Case {
                    place: format!("{name}:{number} {id}"),
                    card: find(id),
                    id: id.into(),
                    script: script.into(),
                });
            }
        }
    }
    assert!(!all.is_empty(), "there are no cases of {kind}");
    all
}

fn failures(cases: &[Case]) -> Vec<String> {
    let failure = |case: &Case| Some(format!("{}: {}", case.place, case.play(true).err()?));
    cases.iter().filter_map(failure).collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

/// Every case passes, and every card with text has one that fails without it.
fn try_cards(kind: &str, cards: impl Iterator<Item = Card>, find: fn(&str) -> Option<Card>) {
    let cases = cases(kind, find);
    let mut faults = failures(&cases);
    let unknown = cases.iter().filter(|case| case.card.is_none());
    faults.extend(unknown.map(|case| format!("{}: no such card", case.place)));
    for card in cards.filter(|card| !card.text().is_empty()) {
        let is_reprint = |other: Card| {
            matches!(card, Card::Pilot(_))
                && (other.name(), other.abilities()) == (card.name(), card.abilities())
        };
        let mut own = cases
            .iter()
            .filter(|case| case.card.is_some_and(|it| it == card || is_reprint(it)));
        // A condition that another card assigns cannot be left out.
        let is_assigned =
            |case: &Case| matches!(card, Card::Condition(_)) && !case.script.contains(":cond=$");
        if !own.any(|case| is_assigned(case) || case.play(false).is_err()) {
            faults.push(format!("{card:?} has no case that needs it"));
        }
    }
    assert_none(&faults);
}

#[test]
fn every_pilot_does_what_it_says() {
    try_cards("pilots", PilotCard::all().map(Card::Pilot), |id| {
        PilotCard::find(id, "").ok().map(Card::Pilot)
    });
}

#[test]
fn every_upgrade_does_what_it_says() {
    try_cards("upgrades", UpgradeCard::all().map(Card::Upgrade), |id| {
        UpgradeCard::find(id, "").ok().map(Card::Upgrade)
    });
}

#[test]
fn every_condition_does_what_it_says() {
    let all = ConditionCard::all().map(Card::Condition);
    try_cards("conditions", all, |id| {
        ConditionCard::find(id, "").ok().map(Card::Condition)
    });
}

#[test]
fn every_damage_card_does_what_it_says() {
    try_cards("damage", DamageCard::all().map(Card::Damage), |id| {
        DamageCard::find(id, "").ok().map(Card::Damage)
    });
}

#[test]
fn the_rules_of_the_later_waves_hold() {
    assert_none(&failures(&cases("rules", |_| None)));
}
