//! What an upgrade asks of its ship, and what it changes in the building of a squad.

use serde::Deserialize;

use super::{Ability, BarAction, Faction, Loadout, ShipCard, Slot, Stat};
use crate::dogfight::geometry::Size;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Fitting {
    Adds(Vec<Slot>),
    AddsOneOf(Vec<Slot>),
    /// Every slot of these kinds goes.
    Removes(Vec<Slot>),
    FillsTwo,
    OnePerShip,
    PerSquad(usize),
    /// No card twice in slots of this kind.
    AllDifferent(Slot),
    /// Off each card in that slot, or in any, to no less than 0.
    Discount(Option<Slot>, i32),
    Requires(String),
    /// No card in that slot costs more.
    Ceiling(Slot, i32),
    UniqueOnly(Slot),
    /// The friend with this title starts docked to it.
    Docks(String),
    /// This pilot does, and takes on the skill and ability of the ship's own.
    Carries(String),
    /// Any faction may have it in a squad with a card of this name.
    OrWith(String),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Restriction {
    Factions(Vec<Faction>),
    Ships(Vec<ShipCard>),
    Size(Size),
    SkillFrom(i32),
    AgilityUpTo(i32),
    HullUpTo(i32),
    Shields(i32),
    Action(BarAction),
    Slots(Vec<Slot>),
    /// On the printed bar.
    NoSlot(Slot),
}

impl Restriction {
    /// Values count the ship's upgrades, but not its dual cards.
    pub fn allows(&self, ship: &Loadout) -> bool {
        let (pilot, stats) = (ship.pilot, ship.pilot.stats());
        let mut abilities = ship.upgrades.iter().flat_map(|card| &card.abilities);
        let value = |stat: Stat, printed: u8| {
            let bonuses = abilities.clone().map(|ability| match *ability {
                Ability::Bonus(changed, by) if changed == stat => i32::from(by),
                _ => 0,
            });
            i32::from(printed) + bonuses.sum::<i32>()
        };
        match self {
            Self::Factions(factions) => factions.contains(&pilot.faction),
            Self::Ships(ships) => ships.contains(&pilot.ship),
            Self::Size(size) => pilot.ship.size == *size,
            Self::SkillFrom(least) => value(Stat::Skill, pilot.skill) >= *least,
            Self::AgilityUpTo(most) => value(Stat::Agility, stats.agility) <= *most,
            Self::HullUpTo(most) => value(Stat::Hull, stats.hull) <= *most,
            Self::Shields(shields) => value(Stat::Shields, stats.shields) == *shields,
            Self::Action(action) => {
                pilot.ship.actions.contains(action)
                    || abilities.any(|own| *own == Ability::AddAction(*action))
            }
            Self::Slots(needed) => {
                let slots = ship.slots();
                needed
                    .iter()
                    .all(|slot| slots.iter().any(|(own, _)| own == slot))
            }
            Self::NoSlot(slot) => !pilot.slots().contains(slot),
        }
    }

    /// Whether no other upgrade could change its verdict.
    pub fn is_fixed(&self) -> bool {
        matches!(
            self,
            Self::Factions(_) | Self::Ships(_) | Self::Size(_) | Self::NoSlot(_)
        )
    }

    /// Such as "small ships only".
    pub fn text(&self) -> String {
        fn listed<T>(items: &[T], name: impl Fn(&T) -> &str, by: &str) -> String {
            Vec::from_iter(items.iter().map(name)).join(by)
        }
        match self {
            Self::Factions(factions) => format!(
                "{} ships only",
                listed(factions, |faction| faction.name(), " and ")
            ),
            Self::Ships(ships) if ships.len() > 3 => "TIEs only".into(),
            Self::Ships(ships) => {
                format!("the {} only", listed(ships, |ship| &ship.name, " and the "))
            }
            Self::Size(Size::Small) => "small ships only".into(),
            Self::Size(Size::Large) => "large ships only".into(),
            Self::SkillFrom(least) => format!("pilots of skill {least} or more"),
            Self::AgilityUpTo(most) => format!("ships of agility {most} or less"),
            Self::HullUpTo(most) => format!("ships of hull {most} or less"),
            Self::Shields(shields) => format!("ships whose shield value is {shields}"),
            Self::Action(action) => {
                format!("ships with the {} action", action.name().to_lowercase())
            }
            Self::Slots(slots) => format!(
                "ships with {} slots",
                listed(slots, |slot| slot.name(), " and ")
            ),
            Self::NoSlot(slot) => format!("pilots with no {} slot", slot.name()),
        }
    }
}
