//! Every model as an entity. Animations move them; between steps they are made to match the game.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Floors, HordeSession};
use crate::app::board::{self, Callout, Drawing, Effect, Glide, Scenery, layer};
use crate::horde::{Figure, Game, ModelId, Side, UnitId};
use crate::table::Vector;

/// What is left of a model's colour when it stands on another floor than the one in view.
const DIMMED: Color = Color::srgba(0.62, 0.62, 0.68, 0.34);

/// The same for one that has a floor above it, while that floor is drawn.
const IN_SHADE: Color = Color::srgb(0.62, 0.62, 0.7);

/// A model as it is shown, which during a step lags behind the rules.
#[derive(Component)]
pub struct Miniature {
    pub id: ModelId,
    pub unit: UnitId,
    pub side: Side,
    pub floor: u8,
    pub wounds: u8,
    pub radius: f32,
    pub art: String,
    /// Orders the sprites of one floor by species, so that each species is drawn in one batch.
    depth: f32,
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
            art: super::art(profile),
            depth: profile.height.min(9.0) / 10.0 + f32::from(figure.profile.0) * 1e-4,
        };
        let drawing = Drawing::on_base(&miniature.art, 2.0 * miniature.radius);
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
            let walker = game.profile(figure.id).is_walker();
            let Some((mut miniature, mut transform)) = self.get(figure.id) else {
                self.put_down(game, &figure);
                continue;
            };
            (miniature.unit, miniature.floor, miniature.wounds) =
                (figure.unit, figure.spot.floor, figure.wounds);
            // Only a walker's facing is a rule. The rest keep looking where they last did.
            let heading = if walker || jumped {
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

/// Stacks the models by floor, and dims those that are under a floor or not on the one in view.
pub fn stack(
    session: Res<HordeSession>,
    floors: Res<Floors>,
    mut scenery: ResMut<Scenery>,
    mut query: Query<(&Miniature, &mut Transform, &mut Sprite)>,
) {
    if scenery.floor != floors.in_view {
        scenery.floor = floors.in_view;
    }
    for (miniature, mut transform, mut sprite) in &mut query {
        let shown = floors.shows(miniature.floor);
        let tier = if shown {
            4.0 + f32::from(miniature.floor)
        } else {
            f32::from(miniature.floor)
        };
        let depth = layer::PIECES + tier + miniature.depth;
        if transform.translation.z != depth {
            transform.translation.z = depth;
        }
        let top_floor = session
            .game()
            .terrain()
            .top_floor(board::position(&transform));
        let colour = match floors.in_view {
            _ if !shown => DIMMED,
            None if miniature.floor < top_floor => IN_SHADE,
            _ => Color::WHITE,
        };
        if sprite.color != colour {
            sprite.color = colour;
        }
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
