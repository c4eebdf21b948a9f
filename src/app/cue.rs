//! Sounds that the animations call for. They are heard only with the `sound` feature.

use bevy::prelude::Message;

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Dice,
    Bolter,
    BioShot,
    Flame,
    Melee,
    Screech,
    Explosion,
    Laser,
    Torpedo,
    Shield,
}
