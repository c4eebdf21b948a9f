//! Narrowing the cards on offer by their words, faction, wave and slot.

use bevy_egui::egui::{ComboBox, TextEdit, Ui, WidgetInfo, WidgetType};

use crate::dogfight::Faction;
use crate::dogfight::cards::{LAST_WAVE, PilotCard, Restriction, Slot, UpgradeCard};
use crate::table::plain_id;

#[derive(Default)]
pub struct Filter {
    words: String,
    /// In place of the squad's own.
    faction: Option<Faction>,
    last_wave: Option<u8>,
    slot: Option<Slot>,
}

impl Filter {
    /// Whether cards of every kind are being looked through.
    pub fn is_searching(&self) -> bool {
        !self.words.trim().is_empty() || self.slot.is_some() || self.faction.is_some()
    }

    pub fn clear_words(&mut self) {
        self.words.clear();
    }

    pub fn has_wave(&self, wave: u8) -> bool {
        self.last_wave.is_none_or(|last| wave <= last)
    }

    fn is_in(&self, texts: &[&str]) -> bool {
        let all = plain_id(&texts.concat());
        self.words
            .split_whitespace()
            .all(|word| all.contains(&plain_id(word)))
    }

    pub fn has_pilot(&self, pilot: PilotCard, own: Faction) -> bool {
        let is_kind =
            self.slot.is_none() && pilot.faction == self.faction.unwrap_or(own) && !pilot.carried;
        is_kind
            && self.has_wave(pilot.wave)
            && self.is_in(&[&pilot.name, &pilot.ship.name, &pilot.text])
    }

    /// By its words and its wave alone.
    pub fn has_text(&self, card: UpgradeCard) -> bool {
        self.has_wave(card.wave) && self.is_in(&[&card.name, &card.text])
    }

    pub fn has_upgrade(&self, card: UpgradeCard) -> bool {
        let is_barred = |only: &Restriction| matches!((only, self.faction), (Restriction::Factions(all), Some(wanted)) if !all.contains(&wanted));
        self.slot.is_none_or(|slot| slot == card.slot)
            && !card.only.iter().any(is_barred)
            && self.has_text(card)
    }

    /// With `is_for_a_slot`, the ship has settled the faction and the slot.
    pub fn show(&mut self, ui: &mut Ui, is_for_a_slot: bool) {
        let field = TextEdit::singleline(&mut self.words)
            .hint_text("Search names and text")
            .margin(5);
        let field = ui.add(field.desired_width(f32::INFINITY));
        field.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search the cards"));
        ui.horizontal(|ui| {
            list(
                ui,
                "Every wave",
                &mut self.last_wave,
                (1..LAST_WAVE).map(|wave| (wave, format!("Up to wave {wave}"))),
            );
            if !is_for_a_slot {
                list(
                    ui,
                    "Your faction",
                    &mut self.faction,
                    Faction::ALL.map(|faction| (faction, faction.plural().to_owned())),
                );
                list(
                    ui,
                    "Any card",
                    &mut self.slot,
                    Slot::ALL.map(|slot| (slot, slot.name().to_owned())),
                );
            }
        });
    }
}

fn list<T: Copy + PartialEq>(
    ui: &mut Ui,
    any: &str,
    value: &mut Option<T>,
    all: impl IntoIterator<Item = (T, String)>,
) {
    let entries = Vec::from_iter(
        [(None, any.to_owned())]
            .into_iter()
            .chain(all.into_iter().map(|(entry, name)| (Some(entry), name))),
    );
    let chosen = entries
        .iter()
        .find(|(entry, _)| entry == value)
        .map_or(any, |(_, name)| name);
    let list = ComboBox::from_id_salt(any)
        .selected_text(chosen)
        .width(112.0)
        .height(420.0)
        .truncate()
        .show_ui(ui, |ui| {
            for (entry, name) in &entries {
                ui.selectable_value(value, *entry, name);
            }
        });
    list.response
        .widget_info(|| WidgetInfo::labeled(WidgetType::ComboBox, true, any));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_reads_names_and_text_within_its_filters() {
        let found = |filter: &Filter| {
            Vec::from_iter(
                UpgradeCard::all()
                    .filter(|&card| filter.has_upgrade(card))
                    .map(|card| card.get().id.as_str()),
            )
        };
        let mut filter = Filter {
            words: "R2 D2".into(),
            ..Filter::default()
        };
        assert!(found(&filter).contains(&"r2d2") && found(&filter).contains(&"r2d2-swx22"));
        (filter.words, filter.slot, filter.last_wave) =
            ("lost SHIELD".into(), Some(Slot::Astromech), Some(1));
        assert_eq!(found(&filter), ["r2d2"]);
        let filter = Filter {
            words: "fett".into(),
            ..Filter::default()
        };
        assert_eq!(
            Vec::from_iter(
                PilotCard::all()
                    .filter(|&pilot| filter.has_pilot(pilot, Faction::Scum))
                    .map(|pilot| &pilot.get().id)
            ),
            ["bobafett.scum"]
        );
    }
}
