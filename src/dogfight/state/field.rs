//! Where an obstacle token may be placed.

use crate::dogfight::cards::ObstacleToken;
use crate::dogfight::geometry::{Asteroid, EDGE_MARGIN, Pose, SPACING};
use crate::table::{Dice, Vector, shapes};

/// Places tried for a token before it is left out.
const TRIES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Crowding {
    #[error("an obstacle must lie beyond range 2 of every edge")]
    Edge,
    #[error("an obstacle must lie beyond range 1 of every other")]
    Neighbour,
}

/// What is wrong with a new obstacle, if anything is.
pub fn crowding(board: Vector, placed: &[Asteroid], new: &Asteroid) -> Option<Crowding> {
    let room = board / 2.0 - EDGE_MARGIN;
    let is_near = |other: &Asteroid| shapes::gap(other.outline(), new.outline()) <= SPACING;
    if !new
        .outline()
        .iter()
        .all(|corner| corner.abs().cmplt(room).all())
    {
        Some(Crowding::Edge)
    } else {
        placed.iter().any(is_near).then_some(Crowding::Neighbour)
    }
}

pub fn random_place(
    board: Vector,
    placed: &[Asteroid],
    token: ObstacleToken,
    dice: &mut Dice,
) -> Option<Pose> {
    let room = board / 2.0 - EDGE_MARGIN;
    let mut anywhere = || {
        let at = Vector::new(dice.between(-room.x, room.x), dice.between(-room.y, room.y));
        Pose::new(at, dice.between(0.0, 360.0))
    };
    (0..TRIES)
        .map(|_| anywhere())
        .find(|&pose| crowding(board, placed, &token.placed(pose)).is_none())
}
