//! The two squads of a dogfight level.

use bevy_egui::egui::Ui;

use super::force::cards;
use super::{bag, same_id};
use crate::app::editor::fields;
use crate::app::launch::fresh_seed;
use crate::app::widgets::{self, Control, icon};
use crate::app::{board, theme};
use crate::dogfight::cards::{PilotCard, UpgradeCard};
use crate::dogfight::level::{POINT_LIMITS, ShipEntry};
use crate::dogfight::squad::MAX_SHIPS;
use crate::dogfight::{Faction, LevelFile, Loadout, Side, Squad};
use crate::table::Dice;

pub fn show(ui: &mut Ui, file: &mut LevelFile) {
    ui.horizontal(|ui| {
        widgets::heading(ui, "Squads");
        ui.add_space(12.0);
        fields::number(ui, "Points a side", &mut file.points, POINT_LIMITS, "");
    });
    for side in Side::BOTH {
        ui.separator();
        let faction = file.factions()[side];
        // A squad that names an unknown card can only be replaced.
        let known = file.squad(side).unwrap_or_else(|_| Squad::new("", faction));
        let mut squad = known.clone();
        ui.push_id(side.id(), |ui| {
            ui.horizontal(|ui| heading(ui, &mut squad, file.points));
            // A mission may field all of a side itself.
            let count = squad.ships.len() + usize::from(file.mission.is_some());
            cards(ui, &mut squad.ships, |ui, ship| {
                card(ui, ship, faction, count)
            });
        });
        if squad.ships != known.ships {
            let entries = match side {
                Side::South => &mut file.south,
                Side::North => &mut file.north,
            };
            let mut old: Vec<ShipEntry> = std::mem::take(entries);
            // A pilot keeps their own name, skill and damage.
            entries.extend(squad.ships.iter().map(ShipEntry::from).map(|new| {
                match old.iter().position(|it| same_id(&it.pilot, &new.pilot)) {
                    Some(index) => ShipEntry {
                        upgrades: new.upgrades,
                        ..old.remove(index)
                    },
                    None => new,
                }
            }));
        }
    }
}

fn pilots(faction: Faction) -> impl Iterator<Item = (PilotCard, String)> {
    let pilots = PilotCard::all().filter(move |pilot| pilot.faction == faction && !pilot.carried);
    pilots.map(|pilot| {
        (
            pilot,
            format!("{}: {} ({})", pilot.ship.name, pilot.name, pilot.points),
        )
    })
}

fn heading(ui: &mut Ui, squad: &mut Squad, limit: u32) {
    let faction = squad.faction;
    widgets::strong(ui, format!("{faction} squad"), theme::TEXT);
    widgets::note(ui, format!("{} of {limit} points", squad.points()));
    if squad.ships.len() < MAX_SHIPS {
        squad.ships.extend(
            fields::pick(ui, "Add a ship", "Add a ship", 130.0, pilots(faction)).map(Loadout::new),
        );
    }
    let mut ready = Vec::from_iter(Squad::ready_made());
    ready.sort_by_key(|ready| (ready.faction != faction, ready.faction as u8));
    let ready = ready
        .into_iter()
        .map(|ready| (ready, format!("{} ({})", ready.name, ready.points())));
    if let Some(ready) = fields::pick(ui, "Ready-made", "Use a ready-made squad", 200.0, ready) {
        squad.ships.clone_from(&ready.ships);
    }
    if Control::new("Random", "A legal squad that spends the points.")
        .icon(icon::SHUFFLE)
        .show(ui)
    {
        *squad = Squad::random(faction, limit, &mut Dice::new(fresh_seed()));
    }
}

/// Says whether to remove the ship.
fn card(ui: &mut Ui, ship: &mut Loadout, faction: Faction, count: usize) -> bool {
    let removed = ui.horizontal(|ui| {
        ui.add(board::portrait(
            ui.ctx(),
            &format!("dogfight/{}", ship.pilot.ship.id),
            34.0,
        ));
        let shown = format!("{}  ·  {}", ship.points(), ship.pilot.name);
        if let Some(pilot) = fields::pick(
            ui,
            "Pilot",
            &shown,
            ui.available_width() - 44.0,
            pilots(faction),
        ) {
            *ship = Loadout::new(pilot);
        }
        fields::remove(ui, "Remove the ship", count)
    });
    upgrades(ui, ship);
    removed.inner
}

pub fn upgrades(ui: &mut Ui, ship: &mut Loadout) {
    let upgrades = ship.upgrades.iter();
    let held: Vec<_> = upgrades
        .map(|&card| (card, card.name.clone(), card.text.clone()))
        .collect();
    let slots = ship.slots();
    let fits = |card: &UpgradeCard| slots.contains(&(card.slot, None)) && ship.suits(*card);
    let others = UpgradeCard::all().filter(fits).map(|card| {
        (
            card,
            format!("{}: {} ({})", card.slot.name(), card.name, card.points),
            card.text.clone(),
        )
    });
    match bag(ui, "Add an upgrade", &held, others) {
        Some((card, true)) => ship.upgrades.push(card),
        Some((card, false)) => {
            if let Some(index) = ship.upgrades.iter().position(|other| *other == card) {
                ship.remove(index);
            }
        }
        None => {}
    }
}
