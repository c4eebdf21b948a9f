//! Plays the animations' cues. Every sound is synthesised, and without a device there is silence.

mod desk;
#[cfg(test)]
mod levels;
#[cfg(not(target_family = "wasm"))]
mod mixer;
mod recipes;
#[cfg(not(target_family = "wasm"))]
mod speaker;
mod track;
#[cfg(target_family = "wasm")]
mod web_audio;

use bevy::prelude::*;

use super::cue::Cue;
use super::play::clip::Clip;
use super::preferences::Preferences;
#[cfg(not(target_family = "wasm"))]
use speaker::Speaker;
#[cfg(target_family = "wasm")]
use web_audio::Speaker;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, play);
}

fn play(
    mut speaker: Local<Speaker>,
    preferences: Res<Preferences>,
    clip: Res<Clip>,
    mut cues: MessageReader<Cue>,
    mut last_volume: Local<Option<f32>>,
) {
    let volume = preferences.volume;
    // Moving the slider gives a sample of the new volume.
    let sample = last_volume
        .replace(volume)
        .is_some_and(|last| last != volume);
    for cue in cues.read().copied().chain(sample.then_some(Cue::Dice)) {
        // A clip is not filmed in real time.
        if volume > 0.0 && !preferences.is_muted && !clip.is_filming() {
            speaker.play(cue, volume);
        }
    }
}
