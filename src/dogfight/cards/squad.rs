//! Squads, and the rules for building them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::catalogue::read_asset;
use super::loadout::Fault;
use super::{DeckKind, Faction, Fitting, Loadout, ObstacleToken, PilotCard, UpgradeCard};
use crate::table::{Dice, Problem, plain_id};

pub const STANDARD_POINTS: u32 = 100;
/// The most ships in a squad, whatever its points.
pub const MAX_SHIPS: usize = 16;
/// No ship has this many slots.
pub const MAX_UPGRADES: usize = 16;

/// A list of known cards, which need not be legal: `problems` says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Squad {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(rename = "side")]
    pub faction: Faction,
    pub ships: Vec<Loadout>,
    /// Those that it brings to a table that has none: three, or none for no preference.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<ObstacleToken>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck: Option<DeckKind>,
}

impl Squad {
    pub fn new(name: impl Into<String>, faction: Faction) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            faction,
            ships: Vec::new(),
            obstacles: Vec::new(),
            deck: None,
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

    /// A ready-made squad by its name, however that is spaced and capitalised.
    pub fn named(name: &str) -> Option<&'static Self> {
        let plain = plain_id(name);
        Self::ready_made()
            .iter()
            .find(|squad| plain_id(&squad.name) == plain)
    }

    /// Whether it may be flown: it is legal, or was until errata.
    pub fn can_fly(&self, limit: u32) -> bool {
        !self.problems(limit, "").iter().any(Problem::is_error)
    }

    /// Whether errata have outlawed something in it.
    pub fn is_outlawed(&self) -> bool {
        !self.problems(u32::MAX, "").iter().all(Problem::is_error)
    }

    pub fn points(&self) -> u32 {
        self.ships.iter().map(Loadout::points).sum()
    }

    /// What makes the squad illegal under a points limit. `list` names its ships in the file.
    /// What only errata outlawed is a warning.
    pub fn problems(&self, limit: u32, list: &str) -> Vec<Problem> {
        let count = self.ships.len();
        if !(1..=MAX_SHIPS).contains(&count) {
            let cause = format!("a squad has 1 to {MAX_SHIPS} ships, not {count}");
            return vec![Problem::error(list, cause)];
        }
        let mut problems = Vec::new();
        let (mut uniques, mut held) = (Vec::new(), Vec::new());
        let has = |id: &str| {
            let holds = |ship: &Loadout| {
                ship.pilot.xws() == id || ship.upgrades.iter().any(|card| card.id == id)
            };
            self.ships.iter().any(holds)
        };
        for (index, ship) in self.ships.iter().enumerate() {
            let (mut faults, pilot) = (ship.faults(has), &ship.pilot.name);
            let mut forbid = |cause| faults.push(Fault::new(cause, false));
            if ship.pilot.ship.is_thing() {
                forbid(format!("{pilot} can only be a unit of a mission"));
            } else if ship.pilot.faction != self.faction {
                forbid(format!(
                    "{pilot} does not fly for the {} side",
                    self.faction
                ));
            } else if ship.pilot.carried {
                forbid(format!("{pilot} comes only with the card that carries it"));
            }
            for name in ship.unique_names() {
                if uniques.contains(&name) {
                    forbid(format!("{name} is unique, and is in the squad already"));
                }
                uniques.push(name);
            }
            for (card, fitting) in ship.fittings() {
                let Fitting::PerSquad(most) = *fitting else {
                    continue;
                };
                held.push(card);
                if held.iter().filter(|other| **other == card).count() > most {
                    faults.push(Fault::new(
                        format!("a squad may have only {most} of {}", card.name),
                        card.errata,
                    ));
                }
            }
            let field = format!("{list}[{index}]");
            problems.extend(faults.into_iter().map(|fault| match fault.is_errata {
                true => Problem::warning(&field, format!("since the errata, {}", fault.cause)),
                false => Problem::error(&field, fault.cause),
            }));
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
        let needs_more = card
            .fitting
            .iter()
            .any(|fitting| matches!(fitting, Fitting::Requires(_)));
        let refusal = self.refuses(limit, |squad| squad.ships[index].upgrades.push(card));
        // The card that it needs can be added only after it.
        refusal.filter(|cause| !(needs_more && cause.starts_with(&format!("{} needs", card.name))))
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
        const REDRAWS: usize = 4;
        // A ship with few slots can leave points that nothing fits, so the dearest draw is kept.
        let mut squad = Self::drawn(faction, limit, dice);
        for _ in 0..REDRAWS {
            if squad.points() * 6 > limit * 5 {
                break;
            }
            let other = Self::drawn(faction, limit, dice);
            squad = std::cmp::max_by_key(squad, other, Self::points);
        }
        squad
    }

    fn drawn(faction: Faction, limit: u32, dice: &mut Dice) -> Self {
        let mut squad = Self::new(format!("Random {faction} squad"), faction);
        loop {
            let mut pilots: Vec<_> = PilotCard::all()
                .filter(|pilot| pilot.faction == faction && squad.points() + pilot.points <= limit)
                .collect();
            dice.shuffle(&mut pilots);
            let allowed = |pilot: &PilotCard| squad.refuses_pilot(*pilot, limit).is_none();
            let Some(pilot) = pilots.into_iter().find(allowed) else {
                break;
            };
            squad.ships.push(Loadout::new(pilot));
            for _ in 0..dice.pick(5) {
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
        let ship = &self.ships[index];
        let fits = |card: &UpgradeCard| {
            ship.cost(*card) <= spare as i32
                && slots.contains(&(card.slot, None))
                && ship.suits(*card)
        };
        let mut cards: Vec<_> = UpgradeCard::all().filter(fits).collect();
        dice.shuffle(&mut cards);
        for card in cards {
            let (before, ship) = (self.ships[index].upgrades.len(), &mut self.ships[index]);
            ship.upgrades.push(card);
            ship.upgrades
                .extend(card.fitting.iter().find_map(|fitting| match fitting {
                    Fitting::Requires(id) => UpgradeCard::find(id, "").ok(),
                    _ => None,
                }));
            if self.problems(limit, "").is_empty() {
                return;
            }
            self.ships[index].upgrades.truncate(before);
        }
    }
}
