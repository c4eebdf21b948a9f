//! A suggestion on the board: ghosts, arrows and reasons.

use bevy_egui::egui::{Align2, Color32};

use crate::app::board::Overlay;
use crate::app::horde::floors::exploded::Surfaces;
use crate::app::horde::footprint::Footprint;
use crate::app::horde::{dragging, marks};
use crate::app::theme;
use crate::app::widgets::icon;
use crate::horde::preview::{Advice, Suggestion};
use crate::horde::terrain::Spot;
use crate::horde::{Battle, ModelId, UnitId};
use crate::table::Vector;

/// Neither side's colour, nor the selection's.
pub const COLOUR: Color32 = Color32::from_rgb(0x7f, 0xe3, 0xe0);
/// With more units than this, their reasons would bury the board.
const MOST_EXPLAINED: usize = 2;

/// `battle` is the one that it was made for, or a later moment of that phase.
pub fn draw(overlay: &Overlay, battle: &Battle, suggestion: &Suggestion) {
    let told: Vec<&Advice> = suggestion
        .advice
        .iter()
        .filter(|advice| advice.is_active())
        .collect();
    for advice in &told {
        for &ghost in &advice.ghosts {
            draw_ghost(overlay, battle, ghost);
        }
        arrow(
            overlay,
            &Vec::from_iter(advice.way.iter().map(|spot| spot.at)),
            2.5,
        );
        for &target in &advice.fires_at {
            strike(overlay, battle, advice.unit, target, 2.2);
        }
        if let Some(target) = advice.charges {
            strike(overlay, battle, advice.unit, target, 4.5);
        }
    }
    // Last, so that each keeps clear of all the ghosts.
    for advice in &told {
        let sign: &str = match advice {
            Advice {
                charges: Some(_), ..
            } => icon::SWORD,
            _ if !advice.fires_at.is_empty() => icon::CROSSHAIR,
            _ => icon::FOOTPRINTS,
        };
        let mut words: String = format!("{sign}  {}", advice.heading(battle));
        if told.len() <= MOST_EXPLAINED && !advice.grounds().is_empty() {
            words = format!("{words}\n{}", advice.grounds());
        }
        match advice.way.last() {
            Some(end) => overlay.label_at(overlay.at(end.at), Align2::CENTER_BOTTOM, words, COLOUR),
            None => marks::tag(overlay, battle, advice.unit, words, COLOUR),
        }
    }
}

/// The ghosts again, each on its floor of the exploded view.
pub fn draw_in_panes(surfaces: &Surfaces, battle: &Battle, suggestion: &Suggestion) {
    for &ghost in suggestion.advice.iter().flat_map(|advice| &advice.ghosts) {
        for pane in surfaces.of(ghost.1.floor).skip(1) {
            draw_ghost(pane, battle, ghost);
        }
    }
}

fn draw_ghost(overlay: &Overlay, battle: &Battle, (model, spot, facing): (ModelId, Spot, f32)) {
    let footprint: Footprint = dragging::draw_shade(overlay, battle, model, spot.at, facing);
    footprint.outline(overlay, 0.0, (1.8, COLOUR));
    if spot.floor > 0 {
        overlay.painter.text(
            overlay.at(spot.at),
            Align2::CENTER_CENTER,
            spot.floor + 1,
            theme::bold(theme::SMALL),
            theme::TEXT,
        );
    }
}

fn arrow(overlay: &Overlay, way: &[Vector], width: f32) {
    overlay.path(way, (width + 2.5, theme::ROOM.gamma_multiply(0.5)));
    overlay.arrow(way, (width, COLOUR));
}

/// From the middle of a unit to the nearest base of its target, which is ringed.
fn strike(overlay: &Overlay, battle: &Battle, unit: UnitId, target: UnitId, width: f32) {
    let places = battle
        .members(unit)
        .map(|model| battle.vantage(model.id).spot.at);
    let from: Vector = places.sum::<Vector>() / battle[unit].models.len().max(1) as f32;
    for model in battle.members(target) {
        Footprint::of(model).outline(overlay, 1.0, (1.5, COLOUR));
        overlay.keep_clear(Footprint::of(model).on_screen(overlay));
    }
    let nearest = battle.members(target).min_by(|a, b| {
        a.spot
            .at
            .distance(from)
            .total_cmp(&b.spot.at.distance(from))
    });
    if let Some(model) = nearest {
        let to: Vector =
            Footprint::of(model).rim_toward((from - model.spot.at).normalize_or_zero());
        arrow(overlay, &[from, to], width);
        overlay.disc(from, overlay.units(3.5), COLOUR);
    }
}
