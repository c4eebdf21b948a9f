//! What a battle leaves on the table: its dead, their stains, and the marks of blasts and flame.

use bevy::color::{Alpha, Color};

use super::arms;
use crate::app::art::BASE_SHARE;
use crate::app::board::layer;
use crate::app::horde::art;
use crate::app::horde::footprint::Footprint;
use crate::app::impact::remains::Mark;
use crate::app::impact::{LOOKS, Look};
use crate::horde::army::{Profile, TEMPLATE_LENGTH, WeaponId};
use crate::horde::terrain::Spot;
use crate::horde::{Event, Fate, Game, Model, ModelId, UnitId};
use crate::table::shapes;

const ICHOR: Color = Color::srgb(0.42, 0.16, 0.55);
const BLOOD: Color = Color::srgb(0.6, 0.05, 0.05);
const BODY: Color = Color::srgba(1.0, 1.0, 1.0, 0.85);
const SOOT: Color = Color::srgba(1.0, 1.0, 1.0, 0.7);
/// A walker's explosion reaches much farther than it burns.
const WIDEST_SCORCH: f32 = 5.0;

pub fn blood(profile: &Profile) -> Color {
    if arms::is_creature(profile) {
        ICHOR
    } else {
        BLOOD
    }
}

/// The way that a model lies once it has fallen.
pub fn sprawl(model: ModelId) -> f32 {
    (model.0 % 360 * 137 % 360) as f32
}

/// The look of a blast: that of the gun that was just `fired`, or else of what blew up.
pub fn blast_look(game: &Game, unit: UnitId, fired: Option<(UnitId, WeaponId)>) -> Look {
    let profile = &game[game[unit].profile];
    let gun = fired.filter(|&(by, gun)| by == unit && game[gun].area.blast_radius().is_some());
    let charge = profile.kit.guns.first().filter(|_| profile.is_mine());
    match gun.map(|(_, gun)| gun).or(charge.copied()) {
        Some(gun) => arms::gun(&game[gun], profile),
        None => LOOKS.guns.named("rocket"),
    }
}

pub fn marks(game: &Game, events: &[Event]) -> Vec<Mark> {
    let (mut marks, mut fired) = (Vec::new(), None);
    for event in events {
        match *event {
            Event::Fired { unit, weapon, .. } => fired = Some((unit, weapon)),
            Event::Blast {
                unit,
                landed,
                radius,
                ..
            } if radius > 0.0 => {
                let size = (1.7 * radius).min(WIDEST_SCORCH);
                let look = blast_look(game, unit, fired);
                marks.push(match look.stains {
                    true => mark(game, "effects/spores", landed, size, stain(&look)),
                    false => mark(game, "effects/scorch", landed, size, SOOT),
                });
            }
            Event::Template {
                model,
                tip,
                direction,
                ..
            } => {
                let look = fired.map(|(_, gun)| arms::gun(&game[gun], game.profile(model)));
                let along = |share: f32| {
                    let at = tip.at + direction * TEMPLATE_LENGTH * share;
                    game.terrain().landing(Spot::new(at, tip.floor))
                };
                marks.push(match look.filter(|look| look.stains) {
                    Some(look) => mark(game, "effects/spores", along(0.75), 3.5, stain(&look)),
                    None => Mark {
                        heading: shapes::heading_of(direction),
                        ..mark(game, "effects/burn", along(0.5), TEMPLATE_LENGTH, SOOT)
                    },
                });
            }
            // One that has got up again leaves no body.
            Event::Casualty { model, fate, .. }
                if game.has_model(model) && !game[model].is_alive() =>
            {
                // A later hit of the same volley may blow a wreck up.
                let is_blown_up: bool = fate == Fate::Wrecked
                    && game.profile(model).has_hull()
                    && !game.lies_wrecked(model);
                marks.extend(fallen(
                    game,
                    &game[model],
                    if is_blown_up { Fate::Exploded } else { fate },
                ));
            }
            _ => {}
        }
    }
    // What flew off the table leaves nothing.
    marks.retain(|mark| mark.at.abs().cmple(game.terrain().size() / 2.0).all());
    marks
}

fn stain(look: &Look) -> Color {
    look.tint().with_alpha(0.13)
}

fn fallen(game: &Game, model: &Model, fate: Fate) -> Vec<Mark> {
    let (profile, base) = (&game[model.profile], Footprint::of(model).span());
    let under = |drawing, colour| mark(game, drawing, model.spot, base * 1.5, colour);
    let under = match fate {
        Fate::Fled | Fate::Vanished | Fate::Extracted | Fate::Burst => return Vec::new(),
        // A walker's wreck is terrain. A hull lies on its own, unless it blew up.
        Fate::Wrecked if !profile.has_hull() => return vec![under("effects/scorch", SOOT)],
        Fate::Exploded if profile.has_hull() => return vec![under("effects/scorch", SOOT)],
        _ if profile.is_vehicle() => under("effects/scorch", SOOT),
        _ => under("effects/splat", blood(profile).with_alpha(0.3)),
    };
    let body = Mark {
        drawing: format!("fallen/{}", art(profile)),
        heading: if profile.has_hull() {
            model.facing
        } else {
            sprawl(model.id)
        },
        size: base / BASE_SHARE,
        colour: BODY,
        // Each species lies in one batch.
        layer: layer::lying_on(model.spot.floor) + 0.2 + f32::from(model.profile.0) * 1e-4,
        ..under.clone()
    };
    vec![under, body]
}

fn mark(game: &Game, drawing: &str, spot: Spot, size: f32, colour: Color) -> Mark {
    let mut decks = game.terrain().decks_over(spot.at);
    let deck = decks.find(|deck| deck.floor == spot.floor);
    // It must not hang in the air beyond its floor's edge.
    let edges = deck
        .into_iter()
        .flat_map(|deck| shapes::edges(&deck.outline));
    let room = edges.map(|edge| 2.0 * shapes::distance_to_segment(edge, spot.at) + 1.0);
    Mark {
        at: spot.at,
        heading: spot.at.element_sum() * 997.0,
        size: room.fold(size, f32::min),
        layer: layer::lying_on(spot.floor) + drawing.len() as f32 * 1e-3,
        colour,
        deck: deck.map(|deck| (deck.piece, deck.floor)),
        drawing: drawing.to_owned(),
    }
}
