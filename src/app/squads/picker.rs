//! The cards that can be added: pilots, or the upgrades for one slot.

use bevy_egui::egui::{self, Align, Layout, Sense, Ui, Vec2};

use super::Builder;
use crate::app::dogfight::{cards, dial, look};
use crate::app::theme::{self, Tone};
use crate::app::widgets::{self, Control, icon};
use crate::dogfight::cards::{PilotCard, ShipCard, Slot, SpecialArc, UpgradeCard};
use crate::dogfight::geometry::{FiringArc, Size};
use crate::dogfight::{Loadout, Squad};

/// A search shows no more than this.
const MOST_FOUND: usize = 40;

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
            .filter(|ship| ship.serves(squad.faction));
        Self::Pilots(ships.next().expect("each side has ships"))
    }
}

pub fn show(ui: &mut Ui, builder: &mut Builder) {
    builder
        .filter
        .show(ui, matches!(builder.offer, Offer::Upgrades { .. }));
    match builder.offer {
        Offer::Pilots(_) if builder.filter.is_searching() => found(ui, builder),
        Offer::Pilots(ship) => pilots(ui, builder, ship),
        Offer::Upgrades {
            ship,
            slot,
            replacing,
        } => upgrades(ui, builder, ship, slot, replacing),
    }
}

fn pilots(ui: &mut Ui, builder: &mut Builder, chosen: ShipCard) {
    let faction = builder.squad.faction;
    let flying = |ship: ShipCard| {
        Vec::from_iter(
            ship.pilots()
                .filter(|&pilot| builder.filter.has_pilot(pilot, faction)),
        )
    };
    let (ships, pilots) = (
        Vec::from_iter(ShipCard::all().filter(|&ship| !flying(ship).is_empty())),
        flying(chosen),
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for ship in ships {
            if ship_button(ui, ship, ship == chosen) {
                builder.offer = Offer::Pilots(ship);
            }
        }
    });
    widgets::section(ui, &format!("{} · wave {}", chosen.name, chosen.wave));
    ship_sheet(ui, chosen);
    let list = egui::ScrollArea::vertical()
        .id_salt(&chosen.id)
        .auto_shrink(false);
    list.show(ui, |ui| {
        pilots
            .into_iter()
            .for_each(|pilot| pilot_tile(ui, builder, pilot, false))
    });
}

fn ship_button(ui: &mut Ui, ship: ShipCard, is_chosen: bool) -> bool {
    let response = cards::ship_button(ui, Vec2::splat(35.0), &ship.name, is_chosen);
    cards::paint(ui, &look::art(ship), response.rect.expand(4.0));
    response.on_hover_text(&ship.name).clicked()
}

fn pilot_tile(ui: &mut Ui, builder: &mut Builder, pilot: PilotCard, names_ship: bool) {
    let refusal = builder.squad.refuses_pilot(pilot, builder.limit);
    let picked = widgets::tile(ui, &pilot.name, false, refusal.is_none(), |ui| {
        ui.horizontal(|ui| {
            let (badge, _) = ui.allocate_exact_size(cards::SKILL_BADGE, Sense::hover());
            cards::skill_badge(ui.painter(), badge.center(), pilot.skill, pilot.faction);
            widgets::strong(ui, cards::title(&pilot.name, pilot.unique), theme::TEXT);
            if pilot.elite {
                widgets::note(ui, format!("{} Elite", cards::slot_icon(Slot::Elite)));
            }
            cost(ui, pilot.points as i32);
        });
        if names_ship {
            widgets::note(ui, &pilot.ship.name);
        }
        if names_ship || pilot.stats() != pilot.ship.stats {
            cards::stats(ui, pilot.stats());
        }
        small_print(ui, &pilot.text, refusal.as_deref());
    });
    if picked {
        builder.squad.ships.push(Loadout::new(pilot));
        builder.offer = Offer::Pilots(pilot.ship);
    }
}

/// Pilots and upgrades alike. An upgrade goes to the latest ship that can take it.
fn found(ui: &mut Ui, builder: &mut Builder) {
    let pilots = Vec::from_iter(
        PilotCard::all().filter(|&pilot| builder.filter.has_pilot(pilot, builder.squad.faction)),
    );
    let upgrades =
        Vec::from_iter(UpgradeCard::all().filter(|&card| builder.filter.has_upgrade(card)));
    widgets::section(
        ui,
        &format!("{} pilots, {} upgrades", pilots.len(), upgrades.len()),
    );
    egui::ScrollArea::vertical()
        .id_salt("found")
        .auto_shrink(false)
        .show(ui, |ui| {
            pilots
                .iter()
                .take(MOST_FOUND)
                .for_each(|&pilot| pilot_tile(ui, builder, pilot, true));
            for &card in upgrades.iter().take(MOST_FOUND) {
                let squad = &builder.squad;
                let verdicts = (0..squad.ships.len())
                    .rev()
                    .map(|ship| (ship, squad.refuses_upgrade(ship, card, builder.limit)));
                let (ship, refusal) = verdicts
                    .min_by_key(|(_, refusal)| refusal.is_some())
                    .unwrap_or((0, Some("Add a ship first".into())));
                let taker = squad
                    .ships
                    .get(ship)
                    .filter(|_| refusal.is_none())
                    .map(|ship| format!(", for {}", ship.pilot.short_name()));
                let note = format!("{}{}", card.slot.name(), taker.unwrap_or_default());
                if upgrade_tile(ui, card, card.points, false, &note, refusal.as_deref()) {
                    builder.squad.ships[ship].upgrades.push(card);
                }
            }
            if pilots.len().max(upgrades.len()) > MOST_FOUND {
                widgets::note(
                    ui,
                    format!("These are the first {MOST_FOUND} of each. Search to see the rest."),
                );
            }
        });
}

fn upgrade_tile(
    ui: &mut Ui,
    card: UpgradeCard,
    points: i32,
    is_held: bool,
    note: &str,
    refusal: Option<&str>,
) -> bool {
    widgets::tile(ui, &card.name, is_held, refusal.is_none(), |ui| {
        ui.horizontal(|ui| {
            widgets::strong(ui, cards::title(&card.name, card.unique), theme::TEXT);
            widgets::note(ui, note);
            cost(ui, points);
        });
        small_print(ui, &card.text, refusal);
    })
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
                    (ship.arcs.contains(&FiringArc::Wide), "Side arcs"),
                    (ship.special == Some(SpecialArc::Mobile), "Mobile arc"),
                    (ship.special == Some(SpecialArc::Bullseye), "Bullseye"),
                    (ship.special == Some(SpecialArc::Tubes), "Rear torpedoes"),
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
    let mut cards = Vec::from_iter(
        UpgradeCard::all().filter(|&card| card.slot == slot && builder.filter.has_text(card)),
    );
    // Those that are for other ships come last, and only a search shows them.
    cards.retain(|&card| builder.filter.is_searching() || without.ships[ship].suits(card));
    cards.sort_by_key(|&card| !without.ships[ship].suits(card));
    egui::ScrollArea::vertical()
        .id_salt(slot.name())
        .auto_shrink(false)
        .show(ui, |ui| {
            for card in cards {
                let refusal = without.refuses_upgrade(ship, card, builder.limit);
                let picked = upgrade_tile(
                    ui,
                    card,
                    without.ships[ship].cost(card),
                    held == Some(card),
                    "",
                    refusal.as_deref(),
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
        builder.filter.clear_words();
    }
}

fn cost(ui: &mut Ui, points: i32) {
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
