//! Every ship and bomb as an entity.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::look;
use crate::app::board::{self, Drawing, Glide, layer};
use crate::app::theme;
use crate::dogfight::cards::SpecialArc;
use crate::dogfight::geometry::{Base, FiringArc, Pose, Size};
use crate::dogfight::state::{Bomb, Whereabouts};
use crate::dogfight::{Battle, Faction, Ship, ShipId};

/// A model is a little wider than its base, in millimetres.
const OVERHANG: f32 = 5.0;

/// A ship as it is shown, which during a step lags behind the rules.
#[derive(Component, Clone, Deref, DerefMut)]
pub struct Starship {
    #[deref]
    pub ship: Ship,
    pub hull: u8,
}

impl From<&Ship> for Starship {
    fn from(ship: &Ship) -> Self {
        Self {
            ship: ship.clone(),
            hull: ship.hull(),
        }
    }
}

/// A part of a base that is painted in its side's colour.
#[derive(Component)]
pub struct SideColoured(Faction);

#[derive(Component)]
pub struct BombToken(pub Bomb);

#[derive(SystemParam)]
pub struct Starships<'w, 's> {
    pub commands: Commands<'w, 's>,
    ships: Query<
        'w,
        's,
        (
            Entity,
            &'static mut Starship,
            &'static mut Transform,
            &'static mut Visibility,
        ),
    >,
    bombs: Query<'w, 's, (Entity, &'static BombToken)>,
}

impl Starships<'_, '_> {
    /// Every ship, in the order of their ids and where its sprite is now.
    pub fn shown(&self) -> Vec<Starship> {
        let now = self.ships.iter().map(|(_, starship, transform, _)| {
            let mut starship = starship.clone();
            starship.pose = Pose::new(board::position(transform), board::heading(transform));
            starship
        });
        let mut all: Vec<Starship> = now.collect();
        all.sort_by_key(|starship| starship.id);
        all
    }

    pub fn get(&self, id: ShipId) -> Option<&Starship> {
        self.ships
            .iter()
            .map(|(_, starship, ..)| starship)
            .find(|starship| starship.id == id)
    }

    pub fn base(&self, id: ShipId) -> Option<Base> {
        self.get(id).map(|starship| starship.base())
    }

    pub fn change(&mut self, id: ShipId, change: impl FnOnce(&mut Starship)) {
        if let Some((_, mut starship, ..)) = self
            .ships
            .iter_mut()
            .find(|(_, starship, ..)| starship.id == id)
        {
            change(&mut starship);
        }
    }

    /// Puts a ship on the board, or takes it off.
    pub fn put(&mut self, id: ShipId, pose: Pose, whereabouts: Whereabouts) {
        for (entity, mut starship, mut transform, mut visibility) in &mut self.ships {
            if starship.id == id {
                (starship.pose, starship.whereabouts) = (pose, whereabouts);
                (*transform, *visibility) = stance(&starship);
                self.commands.entity(entity).remove::<Glide>();
            }
        }
    }

    pub fn send(&mut self, id: ShipId, glide: Glide, end: Pose) {
        if let Some((entity, mut starship, ..)) = self
            .ships
            .iter_mut()
            .find(|(_, starship, ..)| starship.id == id)
        {
            starship.pose = end;
            self.commands.entity(entity).insert(glide);
        }
    }

    pub fn drop_bomb(&mut self, bomb: Bomb) {
        let art = look::bomb_art(bomb.kind);
        let place = board::placed(bomb.at, bomb.heading, layer::MARKS + 1.0);
        self.commands
            .spawn((BombToken(bomb), Drawing::on_base(art, bomb.width()), place));
    }

    pub fn lift_bombs(&mut self, lifted: impl Fn(&Bomb) -> bool) {
        for (entity, _) in self.bombs.iter().filter(|(_, token)| lifted(&token.0)) {
            self.commands.entity(entity).try_despawn();
        }
    }

    fn build(&mut self, ship: &Ship) {
        let (width, kind) = (ship.size().width(), ship.pilot.ship);
        let plate = if ship.size() == Size::Large {
            "dogfight/base-large"
        } else {
            "dogfight/base-small"
        };
        let arcs = kind.arcs.iter().filter_map(|arc| match arc {
            FiringArc::Rear => Some("dogfight/arc-rear"),
            FiringArc::AllRound => Some("dogfight/arc-turret"),
            FiringArc::Wide => Some("dogfight/arc-wide"),
            _ => None,
        });
        let arcs = arcs.chain(match kind.special {
            Some(SpecialArc::Tubes) => Some("dogfight/arc-rear"),
            Some(SpecialArc::Bullseye) => Some("dogfight/arc-bullseye"),
            Some(SpecialArc::Mobile) | None => None,
        });
        let starship = Starship::from(ship);
        self.commands
            .spawn((starship, stance(ship)))
            .with_children(|parts| {
                for (height, part) in [0.0, 0.1].into_iter().zip([plate].into_iter().chain(arcs)) {
                    parts.spawn((
                        Drawing::on_base(part, width),
                        SideColoured(ship.colours()),
                        Transform::from_xyz(0.0, 0.0, height),
                    ));
                }
                parts.spawn((
                    Drawing::on_base(&look::art(kind), width + OVERHANG),
                    Transform::from_xyz(0.0, 0.0, 1.0),
                ));
            });
    }

    pub fn match_game(&mut self, battle: &Battle) {
        for ship in &battle.ships {
            if self.get(ship.id).is_none() {
                self.build(ship);
            }
            self.change(ship.id, |shown| *shown = ship.into());
            self.put(ship.id, ship.pose, ship.whereabouts);
        }
        self.lift_bombs(|bomb| !battle.bombs.contains(bomb));
        for bomb in &battle.bombs {
            if self.bombs.iter().all(|(_, token)| token.0 != *bomb) {
                self.drop_bomb(*bomb);
            }
        }
    }
}

fn stance(ship: &Ship) -> (Transform, Visibility) {
    let visibility = if ship.is_flying() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
    (
        board::placed(ship.pose.at(), ship.pose.heading(), layer::PIECES),
        visibility,
    )
}

/// Follows the palette, which can change in the middle of a game.
pub fn paint_bases(mut parts: Query<(&SideColoured, &mut Sprite)>) {
    for (coloured, mut sprite) in &mut parts {
        let colour = theme::tint(look::side_colour(coloured.0));
        if sprite.color != colour {
            sprite.color = colour;
        }
    }
}
