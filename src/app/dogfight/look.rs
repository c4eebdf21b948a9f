//! The colour of each side, and the drawing of each ship.

use bevy_egui::egui::Color32;

use crate::app::theme::Tone;
use crate::dogfight::Faction;
use crate::dogfight::cards::ShipCard;

pub fn side_tone(colours: Faction) -> Tone {
    match colours {
        Faction::Rebel => Tone::Rebel,
        Faction::Imperial => Tone::Imperial,
    }
}

pub fn side_colour(colours: Faction) -> Color32 {
    side_tone(colours).colour()
}

pub fn art(ship: ShipCard) -> String {
    format!("dogfight/{}", ship.id)
}
