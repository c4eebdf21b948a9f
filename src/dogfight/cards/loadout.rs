//! One ship of a squad: its slots, its cost, and what is wrong with it.

use serde::{Deserialize, Serialize};

use super::{Fitting, PilotCard, Restriction, Slot, UpgradeCard};

/// A pilot and the upgrades on its ship.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loadout {
    pub pilot: PilotCard,
    #[serde(default)]
    pub upgrades: Vec<UpgradeCard>,
}

/// Something illegal.
pub(super) struct Fault {
    pub cause: String,
    /// It was legal until errata.
    pub is_errata: bool,
}

impl Fault {
    pub fn new(cause: String, is_errata: bool) -> Self {
        Self { cause, is_errata }
    }
}

impl Loadout {
    pub fn new(pilot: PilotCard) -> Self {
        Self {
            pilot,
            upgrades: Vec::new(),
        }
    }

    pub fn fittings(&self) -> impl Iterator<Item = (UpgradeCard, &'static Fitting)> + '_ {
        let each = |&card: &UpgradeCard| {
            card.get()
                .fitting
                .iter()
                .map(move |fitting| (card, fitting))
        };
        self.upgrades.iter().flat_map(each)
    }

    /// What a card costs on this ship.
    pub fn cost(&self, card: UpgradeCard) -> i32 {
        let discounts = self.fittings().map(|(_, fitting)| match *fitting {
            Fitting::Discount(slot, points) if slot.is_none_or(|slot| slot == card.slot) => points,
            _ => 0,
        });
        (card.points - discounts.sum::<i32>()).max(card.points.min(0))
    }

    pub fn points(&self) -> u32 {
        let upgrades = self.upgrades.iter().map(|&card| self.cost(card));
        self.pilot.points.saturating_add_signed(upgrades.sum())
    }

    /// Every slot, with the index in `upgrades` of the card that fills it.
    pub fn slots(&self) -> Vec<(Slot, Option<usize>)> {
        self.filled(self.pilot.slots())
    }

    fn filled(&self, mut kinds: Vec<Slot>) -> Vec<(Slot, Option<usize>)> {
        for (_, fitting) in self.fittings() {
            match fitting {
                Fitting::Adds(added) => kinds.extend(added),
                // All are on offer until one is filled.
                Fitting::AddsOneOf(offered) => {
                    let taken = self
                        .upgrades
                        .iter()
                        .find(|card| offered.contains(&card.slot));
                    kinds.extend(
                        offered
                            .iter()
                            .filter(|slot| taken.is_none_or(|card| card.slot == **slot)),
                    );
                }
                _ => {}
            }
        }
        let is_removed = |slot: &Slot| {
            self.fittings().any(
                |(_, fitting)| matches!(fitting, Fitting::Removes(gone) if gone.contains(slot)),
            )
        };
        kinds.retain(|slot| !is_removed(slot));
        kinds.sort();
        let mut slots = Vec::from_iter(kinds.into_iter().map(|slot| (slot, None)));
        for (index, card) in self.upgrades.iter().enumerate() {
            let wanted = 1 + usize::from(card.fitting.contains(&Fitting::FillsTwo));
            let free = slots.iter_mut().filter(|slot| **slot == (card.slot, None));
            let free = Vec::from_iter(free.take(wanted));
            if free.len() == wanted {
                free.into_iter().for_each(|slot| slot.1 = Some(index));
            }
        }
        slots
    }

    /// The indices of the cards that have no slot.
    pub fn strays(&self) -> Vec<usize> {
        self.strays_of(&self.slots())
    }

    fn strays_of(&self, slots: &[(Slot, Option<usize>)]) -> Vec<usize> {
        let is_stray = |index: &usize| slots.iter().all(|(_, held)| *held != Some(*index));
        (0..self.upgrades.len()).filter(is_stray).collect()
    }

    /// Takes an upgrade off, and with it any card in a slot that it added.
    pub fn remove(&mut self, index: usize) {
        let before = Vec::from_iter(self.strays().into_iter().map(|stray| self.upgrades[stray]));
        self.upgrades.remove(index);
        while let Some(stray) = self
            .strays()
            .into_iter()
            .find(|&stray| !before.contains(&self.upgrades[stray]))
        {
            self.upgrades.remove(stray);
        }
    }

    /// Whether the pilot could ever have this card, whatever else it had.
    pub fn suits(&self, card: UpgradeCard) -> bool {
        let may_lift = card
            .fitting
            .iter()
            .any(|fitting| matches!(fitting, Fitting::OrWith(_)));
        may_lift
            || card
                .only
                .iter()
                .all(|only| !only.is_fixed() || only.allows(self))
    }

    /// What makes it illegal in any squad.
    pub fn flaws(&self) -> impl Iterator<Item = String> + use<> {
        let faults = self.faults(|_| true).into_iter();
        faults
            .filter(|fault| !fault.is_errata)
            .map(|fault| fault.cause)
    }

    /// `has` says whether the squad holds a card with an id.
    pub(super) fn faults(&self, has: impl Fn(&str) -> bool) -> Vec<Fault> {
        let mut faults = Vec::new();
        let former = [self.pilot.slots(), self.pilot.ship.former_slots.clone()].concat();
        let (strays, old_strays) = (self.strays(), self.strays_of(&self.filled(former)));
        for (index, card) in self.upgrades.iter().enumerate() {
            let is_lifted = card
                .fitting
                .iter()
                .any(|fitting| matches!(fitting, Fitting::OrWith(id) if has(id)));
            let is_waived =
                |only: &Restriction| is_lifted && matches!(only, Restriction::Factions(_));
            if let Some(only) = card
                .only
                .iter()
                .find(|only| !only.allows(self) && !is_waived(only))
            {
                faults.push(Fault::new(
                    format!("{} is for {}", card.name, only.text()),
                    card.errata,
                ));
            }
            if strays.contains(&index) {
                let (pilot, slot) = (&self.pilot.name, card.slot.name());
                let cause = format!(
                    "{pilot} has no free {slot} slot for {}{}",
                    card.name,
                    self.remedy(index)
                );
                faults.push(Fault::new(cause, !old_strays.contains(&index)));
            }
        }
        for (card, fitting) in self.fittings() {
            let cause = self.breach(card, fitting);
            let is_news = |cause: &String| faults.iter().all(|fault| fault.cause != *cause);
            faults.extend(
                cause
                    .filter(is_news)
                    .map(|cause| Fault::new(cause, card.errata)),
            );
        }
        faults
    }

    /// Names the cards that would give a stray its slot.
    fn remedy(&self, stray: usize) -> String {
        let enables = |card: &UpgradeCard| {
            let mut with = self.clone();
            with.upgrades.push(*card);
            let strays = with.strays();
            !strays.contains(&stray)
                && !strays.contains(&self.upgrades.len())
                && card.only.iter().all(|only| only.allows(&with))
        };
        let adds = |card: &UpgradeCard| {
            card.fitting.iter().any(|fitting| matches!(fitting, Fitting::Adds(slots) | Fitting::AddsOneOf(slots) if slots.contains(&self.upgrades[stray].slot)))
        };
        let cards = UpgradeCard::all().filter(adds).filter(enables);
        match &Vec::from_iter(cards.map(|card| card.get().name.as_str()))[..] {
            [] => String::new(),
            names => format!("; {} would give it one", names.join(" or ")),
        }
    }

    fn breach(&self, card: UpgradeCard, fitting: &Fitting) -> Option<String> {
        let (name, all) = (&card.name, || self.upgrades.iter());
        let in_slot = |slot: Slot| all().filter(move |other| other.slot == slot);
        let is_doubled = |card: &UpgradeCard| all().filter(|other| *other == card).count() > 1;
        Some(match *fitting {
            Fitting::OnePerShip if is_doubled(&card) => format!("a ship may have only one {name}"),
            Fitting::AllDifferent(slot) => format!(
                "{name} forbids a second {}",
                in_slot(slot).find(|other| is_doubled(other))?.name
            ),
            Fitting::Requires(ref id) if all().all(|other| other.id != *id) => {
                format!("{name} needs a {}", UpgradeCard::find(id, "").ok()?.name)
            }
            Fitting::Ceiling(slot, most) => {
                let dear = in_slot(slot).find(|other| other.points > most)?;
                format!(
                    "{} costs more than the {most} points that {name} allows",
                    dear.name
                )
            }
            Fitting::UniqueOnly(slot) => format!(
                "{name} forbids {}, which is not unique",
                in_slot(slot).find(|other| !other.unique)?.name
            ),
            _ => return None,
        })
    }

    pub(super) fn unique_names(&self) -> impl Iterator<Item = &str> {
        let upgrades = self.upgrades.iter().filter(|card| card.unique);
        let pilot = self.pilot.unique.then_some(self.pilot.name.as_str());
        pilot
            .into_iter()
            .chain(upgrades.map(|card| card.name.as_str()))
    }
}
