//! A vehicle's sides on the board: their armour, the arcs of its guns, and its doors.

use bevy_egui::egui::Color32;

use super::footprint::Footprint;
use crate::app::board::Overlay;
use crate::app::theme::{self, Tone};
use crate::horde::army::{Attack, Mount, Rule};
use crate::horde::rules::{damage, shooting, vehicles};
use crate::horde::{Game, Phase, UnitId};
use crate::table::{Vector, shapes};

/// An arc is drawn this many inches long. The gun's own range would cover the board.
const ARC_LENGTH: f32 = 6.0;
const ARC_STEPS: u8 = 16;
const HALF_DOOR: f32 = 0.5;

/// Each side's armour, between the lines through the corners.
pub fn armour(overlay: &Overlay, game: &Game, unit: UnitId) {
    for model in game.members(unit) {
        let (footprint, ahead): (Footprint, Vector) =
            (Footprint::of(model), shapes::toward(model.facing));
        let beyond =
            |way: Vector, points: f32| footprint.rim_toward(way) + way * overlay.units(points);
        let armour_toward = |way: Vector| {
            damage::armour_against(game, model.id, &Attack::automatic(0, 0), beyond(way, 1.0))
        };
        let Some(front) = armour_toward(ahead) else {
            continue;
        };
        for way in [ahead, ahead.perp(), -ahead, -ahead.perp()] {
            let armour: u8 = armour_toward(way).unwrap_or(front);
            let colour: Color32 = if armour < front {
                Tone::Caution.colour()
            } else {
                theme::TEXT
            };
            let corner: Vector =
                footprint.rim_toward(way) + footprint.rim_toward(way.perp()) - 2.0 * footprint.at;
            overlay.line(
                beyond(corner.normalize(), 0.0),
                beyond(corner.normalize(), 26.0),
                (1.0, theme::TEXT),
            );
            overlay.label(beyond(way, 14.0), armour.to_string(), colour);
        }
    }
}

/// A wedge for each gun that cannot turn all round.
pub fn arcs(overlay: &Overlay, game: &Game, unit: UnitId) {
    let colour: Color32 = theme::ACCENT;
    for model in game.members(unit).filter(|model| model.hull().is_some()) {
        let guns = shooting::loaded_guns(game, model);
        for mount in Mount::ALL {
            let gun: Option<&shooting::Gun> = guns.iter().find(|gun| gun.mount == mount);
            let (post, half) = shooting::gun_post(game, model, mount);
            let Some((gun, half)) = gun.zip(half) else {
                continue;
            };
            let along = |degrees: f32, inches: f32| {
                post.spot.at + shapes::toward(post.facing + degrees) * inches
            };
            let rim = (0..=ARC_STEPS).map(|step| {
                along(
                    half * (2.0 * f32::from(step) / f32::from(ARC_STEPS) - 1.0),
                    ARC_LENGTH,
                )
            });
            let wedge: Vec<Vector> = rim.chain([along(180.0, 0.01)]).collect();
            overlay.fill(&wedge, colour.gamma_multiply(0.13));
            overlay.outline(&wedge, (1.0, colour.gamma_multiply(0.8)));
            overlay.label(along(0.0, 0.8 * ARC_LENGTH), &game[gun.weapon].name, colour);
        }
    }
}

/// Each door, and how near to it a passenger must get.
pub fn doors(overlay: &Overlay, game: &Game, transport: UnitId) {
    let colour: Color32 = Tone::Good.colour();
    for model in game.members(transport) {
        if game[model.profile].has(Rule::OpenTopped) && game[model.profile].hold.seats > 0 {
            Footprint::of(model).outline(overlay, 4.0, (2.0, colour));
            continue;
        }
        for (at, outward) in vehicles::doors(game, model) {
            let across: Vector = outward.perp() * HALF_DOOR;
            overlay.line(at - across, at + across, (4.0, colour));
            if game.phase() == Phase::Movement {
                overlay.dashed_ring(at, vehicles::DOOR_REACH, (1.0, colour.gamma_multiply(0.7)));
            }
        }
    }
}
