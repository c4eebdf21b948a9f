//! Squads, and the rules for building them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::catalogue::read_asset;
use super::{Ability, Faction, PilotCard, Slot, UpgradeCard};
use crate::table::{Dice, Problem};

pub const STANDARD_POINTS: u32 = 100;
/// The most ships in a squad, whatever its points.
pub const MAX_SHIPS: usize = 16;
/// No ship has this many slots.
pub const MAX_UPGRADES: usize = 16;

/// A pilot and the upgrades on its ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    pub pilot: PilotCard,
    #[serde(default)]
    pub upgrades: Vec<UpgradeCard>,
}

impl Loadout {
    pub fn new(pilot: PilotCard) -> Self {
        Self {
            pilot,
            upgrades: Vec::new(),
        }
    }

    pub fn points(&self) -> u32 {
        self.pilot.points + self.upgrades.iter().map(|card| card.points).sum::<u32>()
    }

    /// Every slot, with the index in `upgrades` of the card that fills it.
    pub fn slots(&self) -> Vec<(Slot, Option<usize>)> {
        let abilities = self.upgrades.iter().flat_map(|card| &card.abilities);
        let added = abilities.filter_map(|ability| match ability {
            Ability::AddSlot(slot) => Some(*slot),
            _ => None,
        });
        let all = self.pilot.slots().into_iter().chain(added);
        let mut slots: Vec<_> = all.map(|slot| (slot, None)).collect();
        slots.sort();
        for (index, card) in self.upgrades.iter().enumerate() {
            if let Some(free) = slots.iter_mut().find(|slot| **slot == (card.slot, None)) {
                free.1 = Some(index);
            }
        }
        slots
    }

    /// Takes an upgrade off, and with it any card in a slot that it added.
    pub fn remove(&mut self, index: usize) {
        self.upgrades.remove(index);
        let kept = self.slots().into_iter().filter_map(|(_, card)| card);
        self.upgrades = kept.map(|index| self.upgrades[index]).collect();
    }

    fn faults(&self) -> Vec<String> {
        let (slots, pilot) = (self.slots(), &self.pilot.name);
        let fault = |(index, card): (usize, &UpgradeCard)| {
            if let Some(only) = card.only.filter(|only| !only.allows(self.pilot.ship)) {
                return Some(format!("{} is for {}", card.name, only.text()));
            }
            let fits = slots.contains(&(card.slot, Some(index)));
            let (slot, name) = (card.slot.name(), &card.name);
            (!fits).then(|| format!("{pilot} has no free {slot} slot for {name}"))
        };
        self.upgrades.iter().enumerate().filter_map(fault).collect()
    }

    fn unique_names(&self) -> impl Iterator<Item = &str> {
        let upgrades = self.upgrades.iter().filter(|card| card.unique);
        let pilot = self.pilot.unique.then_some(self.pilot.name.as_str());
        pilot
            .into_iter()
            .chain(upgrades.map(|card| card.name.as_str()))
    }
}

/// A list of known cards, which need not be legal: `problems` says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(rename = "side")]
    pub faction: Faction,
    pub ships: Vec<Loadout>,
}

impl Squad {
    pub fn new(name: impl Into<String>, faction: Faction) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            faction,
            ships: Vec::new(),
        }
    }

    pub fn ready_made() -> &'static [Self] {
        static SQUADS: LazyLock<Vec<Squad>> = LazyLock::new(|| {
            read_asset(
                "squads.ron",
                include_str!("../../../assets/dogfight/squads.ron"),
            )
        });
        &SQUADS
    }

    pub fn points(&self) -> u32 {
        self.ships.iter().map(Loadout::points).sum()
    }

    /// What makes the squad illegal under a points limit. `list` names its ships in the file.
    pub fn problems(&self, limit: u32, list: &str) -> Vec<Problem> {
        let count = self.ships.len();
        if !(1..=MAX_SHIPS).contains(&count) {
            let cause = format!("a squad has 1 to {MAX_SHIPS} ships, not {count}");
            return vec![Problem::error(list, cause)];
        }
        let mut problems = Vec::new();
        let mut uniques = Vec::new();
        for (index, ship) in self.ships.iter().enumerate() {
            let mut faults = ship.faults();
            if ship.pilot.ship.faction != self.faction {
                faults.push(format!(
                    "{} does not fly for the {} side",
                    ship.pilot.name, self.faction
                ));
            }
            for name in ship.unique_names() {
                if uniques.contains(&name) {
                    faults.push(format!("{name} is unique, and is in the squad already"));
                }
                uniques.push(name);
            }
            let problem = |cause| Problem::error(format!("{list}[{index}]"), cause);
            problems.extend(faults.into_iter().map(problem));
        }
        if self.points() > limit {
            let cause = format!("{} points is over the limit of {limit}", self.points());
            problems.push(Problem::error(list, cause));
        }
        problems
    }

    /// Why this pilot cannot join the squad, if there is a reason.
    pub fn refuses_pilot(&self, pilot: PilotCard, limit: u32) -> Option<String> {
        self.refuses(limit, |squad| squad.ships.push(Loadout::new(pilot)))
    }

    /// Why this upgrade cannot be added to the ship at `index`, if there is a reason.
    pub fn refuses_upgrade(&self, index: usize, card: UpgradeCard, limit: u32) -> Option<String> {
        self.refuses(limit, |squad| squad.ships[index].upgrades.push(card))
    }

    fn refuses(&self, limit: u32, change: impl FnOnce(&mut Self)) -> Option<String> {
        let (before, mut changed) = (self.problems(limit, ""), self.clone());
        change(&mut changed);
        let mut after = changed.problems(limit, "").into_iter();
        after
            .find(|problem| !before.contains(problem))
            .map(|problem| problem.cause)
    }

    /// A legal squad that spends nearly all of `limit`. It is empty if no pilot is that cheap.
    pub fn random(faction: Faction, limit: u32, dice: &mut Dice) -> Self {
        let mut squad = Self::new(format!("Random {faction} squad"), faction);
        loop {
            let mut pilots: Vec<_> = PilotCard::all()
                .filter(|pilot| pilot.ship.faction == faction)
                .collect();
            dice.shuffle(&mut pilots);
            let allowed = |pilot: &PilotCard| squad.refuses_pilot(*pilot, limit).is_none();
            let Some(pilot) = pilots.into_iter().find(allowed) else {
                break;
            };
            squad.ships.push(Loadout::new(pilot));
            for _ in 0..dice.pick(3) {
                squad.add_random_upgrade(squad.ships.len() - 1, limit, dice);
            }
        }
        for index in (0..squad.ships.len()).cycle().take(4 * squad.ships.len()) {
            squad.add_random_upgrade(index, limit, dice);
        }
        squad
    }

    fn add_random_upgrade(&mut self, index: usize, limit: u32, dice: &mut Dice) {
        let slots = self.ships[index].slots();
        let spare = limit.saturating_sub(self.points());
        let fits = |card: &UpgradeCard| card.points <= spare && slots.contains(&(card.slot, None));
        let mut cards: Vec<_> = UpgradeCard::all().filter(fits).collect();
        dice.shuffle(&mut cards);
        let allowed = |card: &UpgradeCard| self.refuses_upgrade(index, *card, limit).is_none();
        let card = cards.into_iter().find(allowed);
        self.ships[index].upgrades.extend(card);
    }
}
