//! The colour of each side, and the drawing of each ship.

use bevy_egui::egui::Color32;

use crate::app::theme::Tone;
use crate::dogfight::Faction;
use crate::dogfight::cards::{BombKind, ShipCard};

pub fn side_tone(colours: Faction) -> Tone {
    match colours {
        Faction::Rebel => Tone::Rebel,
        Faction::Imperial => Tone::Imperial,
        Faction::Scum => Tone::Scum,
    }
}

pub fn side_colour(colours: Faction) -> Color32 {
    side_tone(colours).colour()
}

pub fn art(ship: ShipCard) -> String {
    format!("dogfight/{}", ship.id)
}

pub fn bomb_art(kind: BombKind) -> &'static str {
    match kind {
        BombKind::Charge => "dogfight/seismic-charge",
        BombKind::Proton => "dogfight/proton-bomb",
        BombKind::Ion => "dogfight/ion-bomb",
        BombKind::Thermal => "dogfight/thermal-detonator",
        BombKind::Bomblet => "dogfight/bomblet",
        BombKind::Mine => "dogfight/proximity-mine",
        BombKind::Cluster => "dogfight/cluster-mine",
        BombKind::Net => "dogfight/conner-net",
        BombKind::Cargo => "effects/debris",
    }
}
