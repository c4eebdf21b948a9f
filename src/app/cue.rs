//! Sounds that the animations call for. They are heard only with the `sound` feature.

use bevy::prelude::Message;

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    Dice,
    Screech,
    Explosion,
    Psychic,
    Saved,
    Wound,
    Fall,
    Shield,
    Hull,
    /// A weapon's own, by its name in `assets/sounds.ron`.
    Weapon(&'static str),
}
