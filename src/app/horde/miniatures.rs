//! Every model as an entity. Animations move them; between steps they are made to match the game.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::animation::Animation;
use super::floors::View;
use super::floors::cutaway::{self, Standing};
use super::footprint::Footprint;
use super::{Floors, HordeSession};
use crate::app::board::{self, Callout, Drawing, Effect, Glide, Scenery, layer};
use crate::app::theme;
use crate::horde::terrain::Spot;
use crate::horde::{Figure, Game, ModelId, Side, UnitId};
use crate::table::Vector;

/// Outlines lie over every floor's models, and hide none of them.
const OUTLINES: f32 = layer::PIECES + 8.0;
/// A base with more than this radius has a finer outline.
const LARGE_BASE: f32 = 0.9;

/// A model as it is shown, which during a step lags behind the rules.
#[derive(Component)]
pub struct Miniature {
    pub id: ModelId,
    pub unit: UnitId,
    pub side: Side,
    pub floor: u8,
    pub wounds: u8,
    pub radius: f32,
    /// Half of a hull's length; 0 on a round base.
    pub half_length: f32,
    pub art: String,
    /// Orders the sprites of one floor: the smaller on top, and each species in one batch.
    depth: f32,
}

impl Miniature {
    pub fn footprint(&self, transform: &Transform) -> Footprint {
        Footprint {
            at: board::position(transform),
            heading: board::heading(transform),
            radius: self.radius,
            half_length: self.half_length,
        }
    }

    /// As [`Footprint::span`].
    pub fn span(&self) -> f32 {
        2.0 * self.radius.max(self.half_length)
    }

    pub fn standing(&self, transform: &Transform) -> Standing {
        Standing {
            id: self.id,
            unit: self.unit,
            spot: Spot::new(board::position(transform), self.floor),
            radius: self.radius,
        }
    }
}

#[derive(Resource, Default)]
pub struct ModelEntities(HashMap<ModelId, Entity>);

#[derive(SystemParam)]
pub struct Miniatures<'w, 's> {
    pub commands: Commands<'w, 's>,
    entities: ResMut<'w, ModelEntities>,
    query: Query<'w, 's, (&'static mut Miniature, &'static mut Transform)>,
}

impl Miniatures<'_, '_> {
    pub fn put_down(&mut self, game: &Game, figure: &Figure) {
        let profile = game.profile(figure.id);
        let miniature = Miniature {
            id: figure.id,
            unit: figure.unit,
            side: figure.side,
            floor: figure.spot.floor,
            wounds: figure.wounds,
            radius: profile.radius(),
            half_length: profile.half_length(),
            art: super::art(profile),
            depth: 0.9 / (1.0 + profile.radius()) + f32::from(figure.profile.0) * 1e-4,
        };
        let drawing = Drawing::on_base(&miniature.art, miniature.span());
        let transform = board::placed(figure.spot.at, figure.facing, layer::PIECES);
        let entity = self.commands.spawn((miniature, drawing, transform)).id();
        if let Some(old) = self.entities.0.insert(figure.id, entity) {
            self.commands.entity(old).despawn();
        }
    }

    pub fn get(&mut self, model: ModelId) -> Option<(Mut<'_, Miniature>, Mut<'_, Transform>)> {
        self.query.get_mut(*self.entities.0.get(&model)?).ok()
    }

    pub fn position(&self, model: ModelId) -> Option<Vector> {
        let (_, transform) = self.query.get(*self.entities.0.get(&model)?).ok()?;
        Some(board::position(transform))
    }

    pub fn positions(&self, unit: UnitId) -> Vec<Vector> {
        let members = self
            .query
            .iter()
            .filter(|(miniature, _)| miniature.unit == unit);
        members
            .map(|(_, transform)| board::position(transform))
            .collect()
    }

    /// Where some models are, each with its radius.
    pub fn discs(&self, wanted: impl Fn(&Miniature) -> bool) -> Vec<(Vector, f32)> {
        let found = self.query.iter().filter(|(miniature, _)| wanted(miniature));
        Vec::from_iter(found.map(|(miniature, at)| (board::position(at), miniature.span() / 2.0)))
    }

    pub fn middle(&self, unit: UnitId) -> Option<Vector> {
        let positions = self.positions(unit);
        (!positions.is_empty()).then(|| positions.iter().sum::<Vector>() / positions.len() as f32)
    }

    pub fn face(&mut self, model: ModelId, heading: f32) {
        if let Some((_, mut transform)) = self.get(model) {
            *transform = board::placed(
                board::position(&transform),
                heading,
                transform.translation.z,
            );
        }
    }

    pub fn send(&mut self, model: ModelId, glide: Glide, floor: u8) {
        if let Some((mut miniature, _)) = self.get(model) {
            miniature.floor = floor;
        }
        if let Some(&entity) = self.entities.0.get(&model) {
            self.commands.entity(entity).insert(glide);
        }
    }

    pub fn take_off(&mut self, model: ModelId) {
        if let Some(entity) = self.entities.0.remove(&model) {
            self.commands.entity(entity).despawn();
        }
    }

    /// After a jump, every model also faces as the game has it.
    pub fn match_game(&mut self, game: &Game, jumped: bool) {
        let mut strays = self.entities.0.clone();
        for figure in game.models().map(|model| game.figure(model)) {
            let entity = strays.remove(&figure.id);
            let is_vehicle: bool = game.profile(figure.id).is_vehicle();
            let Some((mut miniature, mut transform)) = self.get(figure.id) else {
                self.put_down(game, &figure);
                continue;
            };
            (miniature.unit, miniature.floor, miniature.wounds) =
                (figure.unit, figure.spot.floor, figure.wounds);
            // Only a vehicle's facing is a rule. The rest keep looking where they last did.
            let heading = if is_vehicle || jumped {
                figure.facing
            } else {
                board::heading(&transform)
            };
            *transform = board::placed(figure.spot.at, heading, transform.translation.z);
            if let Some(entity) = entity {
                self.commands.entity(entity).remove::<Glide>();
            }
        }
        strays.into_keys().for_each(|model| self.take_off(model));
    }
}

/// Cuts the buildings away, stacks the models by floor, and outlines those that cannot be drawn.
pub fn stack(
    session: Res<HordeSession>,
    animation: Res<Animation>,
    mut floors: ResMut<Floors>,
    mut scenery: ResMut<Scenery>,
    mut query: Query<(&Miniature, &mut Transform, &mut Sprite, &mut Drawing)>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let terrain = session.game().terrain();
    let models = Vec::from_iter(
        query
            .iter()
            .map(|(miniature, at, ..)| miniature.standing(at)),
    );
    let attention = [&floors.attention[..], &animation.focus].concat();
    let (floor, cuts) = match floors.view {
        View::Follow => (
            None,
            cutaway::cuts(terrain, &models, &attention, floors.drop),
        ),
        View::Whole => (None, default()),
        View::Floor(floor) => (Some(floor), default()),
    };
    if (scenery.floor, &scenery.cuts) != (floor, &cuts) {
        (scenery.floor, scenery.cuts) = (floor, cuts);
    }
    let outlined = cutaway::outlined(terrain, &scenery, &models);
    for (miniature, mut transform, mut sprite, mut drawing) in &mut query {
        let (floor, base) = (f32::from(miniature.floor), miniature.span());
        let (depth, colour) = if outlined.contains(&miniature.id) {
            let name = match miniature.radius > LARGE_BASE {
                true => "effects/outline-large",
                false => "effects/outline",
            };
            // Each floor's have a size of their own, so that one never lies just on another.
            drawing.change(name, base * (0.88 + 0.12 * floor));
            (OUTLINES, theme::tint(super::tone(miniature.side).colour()))
        } else {
            drawing.change(&miniature.art, base);
            (layer::PIECES + floor, Color::WHITE)
        };
        if transform.translation.z != depth + miniature.depth {
            transform.translation.z = depth + miniature.depth;
        }
        if sprite.color != colour {
            sprite.color = colour;
        }
    }
    if floors.outlined != outlined {
        floors.outlined = outlined;
        // The marks of this frame were drawn for the old ones.
        redraw.write(RequestRedraw);
    }
}

/// Clears the table when a game goes, or gives way to another.
pub fn clear(
    _: On<Discard, HordeSession>,
    mut commands: Commands,
    mut entities: ResMut<ModelEntities>,
    mut scenery: ResMut<Scenery>,
    pieces: Query<Entity, Or<(With<Miniature>, With<Effect>, With<Callout>)>>,
) {
    pieces
        .iter()
        .for_each(|entity| commands.entity(entity).try_despawn());
    entities.0.clear();
    *scenery = default();
}
