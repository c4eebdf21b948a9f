//! The cards that can be added: pilots, or the upgrades for one slot.

use bevy_egui::egui::{self, Align, Layout, Ui};

use super::Builder;
use crate::app::dogfight::{cards, dial};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::{PilotCard, ShipCard, Slot, UpgradeCard};
use crate::dogfight::geometry::{FiringArc, Size};
use crate::dogfight::{Loadout, Squad};

/// What the picker offers.
#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Pilots(ShipCard),
    Upgrades {
        ship: usize,
        slot: Slot,
        /// The index among the ship's upgrades of the card that would give way.
        replacing: Option<usize>,
    },
}

impl Offer {
    pub fn first_pilots(squad: &Squad) -> Self {
        let flown = squad.ships.iter().map(|ship| ship.pilot.ship).rev();
        let mut ships = flown
            .chain(ShipCard::all())
            .filter(|ship| ship.faction == squad.faction);
        Self::Pilots(ships.next().expect("each side has ships"))
    }
}

pub fn show(ui: &mut Ui, builder: &mut Builder) {
    match builder.offer {
        Offer::Pilots(ship) => pilots(ui, builder, ship),
        Offer::Upgrades {
            ship,
            slot,
            replacing,
        } => upgrades(ui, builder, ship, slot, replacing),
    }
}

fn pilots(ui: &mut Ui, builder: &mut Builder, chosen: ShipCard) {
    widgets::section(ui, "Add a ship");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for ship in ShipCard::all().filter(|ship| ship.faction == builder.squad.faction) {
            if Control::new(&ship.name, "Show this ship's pilots.")
                .selected(ship == chosen)
                .show(ui)
            {
                builder.offer = Offer::Pilots(ship);
            }
        }
    });
    ship_sheet(ui, chosen);
    egui::ScrollArea::vertical()
        .id_salt(&chosen.id)
        .auto_shrink(false)
        .show(ui, |ui| {
            for pilot in PilotCard::all().filter(|pilot| pilot.ship == chosen) {
                let refusal = builder.squad.refuses_pilot(pilot, builder.limit);
                let picked = widgets::tile(ui, &pilot.name, false, refusal.is_none(), |ui| {
                    ui.horizontal(|ui| {
                        let (badge, _) =
                            ui.allocate_exact_size(cards::SKILL_BADGE, egui::Sense::hover());
                        cards::skill_badge(
                            ui.painter(),
                            badge.center(),
                            pilot.skill,
                            chosen.faction,
                        );
                        widgets::strong(ui, cards::title(&pilot.name, pilot.unique), theme::TEXT);
                        if pilot.elite {
                            widgets::note(ui, format!("{} Elite", cards::slot_icon(Slot::Elite)));
                        }
                        cost(ui, pilot.points);
                    });
                    if pilot.stats() != chosen.stats {
                        cards::stats(ui, pilot.stats());
                    }
                    small_print(ui, &pilot.text, refusal.as_deref());
                });
                if picked {
                    builder.squad.ships.push(Loadout::new(pilot));
                }
            }
        });
}

fn ship_sheet(ui: &mut Ui, ship: ShipCard) {
    ui.horizontal(|ui| {
        dial::printed(ui, &ship.dial, 21.0);
        ui.add_space(8.0);
        ui.vertical(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            cards::stats(ui, ship.stats);
            ui.horizontal_wrapped(|ui| {
                for action in &ship.actions {
                    widgets::chip(
                        ui,
                        format!("{} {}", cards::action_icon(*action), action.name()),
                        theme::MUTED,
                    );
                }
                let traits = [
                    (ship.size == Size::Large, "Large base"),
                    (ship.arcs.contains(&FiringArc::Rear), "Rear arc"),
                    (ship.arcs.contains(&FiringArc::AllRound), "Turret"),
                ];
                for (_, name) in traits.into_iter().filter(|(has, _)| *has) {
                    widgets::chip(ui, name, theme::ACCENT);
                }
            });
        });
    });
}

fn upgrades(ui: &mut Ui, builder: &mut Builder, ship: usize, slot: Slot, replacing: Option<usize>) {
    let pilot = builder.squad.ships[ship].pilot;
    let mut without = builder.squad.clone();
    let held = replacing.map(|index| without.ships[ship].upgrades[index]);
    replacing
        .into_iter()
        .for_each(|index| without.ships[ship].remove(index));
    widgets::section(ui, &format!("{} for {}", slot.name(), pilot.name));
    let mut done = widgets::escape(ui);
    ui.horizontal(|ui| {
        done |= Control::new("Ships", "Back to the pilots. Escape does the same.")
            .icon(icon::ARROW_LEFT)
            .show(ui);
        let empty = Control::new("Empty the slot", "Take this upgrade off.").icon(icon::X);
        if empty.only_if(held.is_some(), "It is empty.").show(ui) {
            (builder.squad, done) = (without.clone(), true);
        }
    });
    let fits = |card: &UpgradeCard| {
        card.slot == slot && card.only.is_none_or(|only| only.allows(pilot.ship))
    };
    egui::ScrollArea::vertical()
        .id_salt(slot.name())
        .auto_shrink(false)
        .show(ui, |ui| {
            for card in UpgradeCard::all().filter(fits) {
                let refusal = without.refuses_upgrade(ship, card, builder.limit);
                let picked = widgets::tile(
                    ui,
                    &card.name,
                    held == Some(card),
                    refusal.is_none(),
                    |ui| {
                        ui.horizontal(|ui| {
                            widgets::strong(ui, cards::title(&card.name, card.unique), theme::TEXT);
                            cost(ui, card.points);
                        });
                        small_print(ui, &card.text, refusal.as_deref());
                    },
                );
                if picked && held != Some(card) {
                    builder.squad = without.clone();
                    builder.squad.ships[ship].upgrades.push(card);
                }
                done |= picked;
            }
        });
    if done {
        builder.offer = Offer::Pilots(pilot.ship);
    }
}

fn cost(ui: &mut Ui, points: u32) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        widgets::strong(ui, points.to_string(), theme::ACCENT);
    });
}

fn small_print(ui: &mut Ui, text: &str, refusal: Option<&str>) {
    if !text.is_empty() {
        widgets::note(ui, text);
    }
    if let Some(refusal) = refusal {
        ui.label(
            egui::RichText::new(refusal)
                .small()
                .color(Tone::Caution.colour()),
        );
    }
}
