//! The colour of each side, and the drawing of each ship.

use bevy_egui::egui::Color32;

use crate::app::theme::Tone;
use crate::dogfight::Side;
use crate::dogfight::cards::ShipCard;

pub fn side_tone(side: Side) -> Tone {
    match side {
        Side::Rebel => Tone::Rebel,
        Side::Imperial => Tone::Imperial,
    }
}

pub fn side_colour(side: Side) -> Color32 {
    side_tone(side).colour()
}

pub fn art(ship: ShipCard) -> String {
    format!("dogfight/{}", ship.id)
}
