//! What each sound is made of, from `assets/sounds.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::track::{Track, Voice};
use crate::app::cue::Cue;

/// Each sound's level and voices.
pub static RECIPES: LazyLock<BTreeMap<&str, (f32, Vec<Voice>)>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/sounds.ron")).expect("the sounds parse")
});

pub fn name(cue: Cue) -> &'static str {
    match cue {
        Cue::Dice => "dice",
        Cue::Screech => "screech",
        Cue::Explosion => "explosion",
        Cue::Psychic => "psychic",
        Cue::Saved => "saved",
        Cue::Wound => "wound",
        Cue::Fall => "fall",
        Cue::Shield => "shield",
        Cue::Hull => "hull",
        Cue::Weapon(name) => name,
    }
}

/// Each take of a sound has its own tuning and noise.
pub fn synthesise(name: &str, take: u64) -> Option<Vec<f32>> {
    let ((level, voices), mut track) = (RECIPES.get(name)?, Track::new(take));
    voices.iter().for_each(|&voice| track.add(voice));
    Some(track.finish(*level))
}
