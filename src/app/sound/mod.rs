//! Plays the animations' cues. Every sound is synthesised, and without a device there is silence.

mod desk;
#[cfg(test)]
mod levels;
mod recipes;
mod speaker;
mod track;

use std::sync::mpsc::{self, Sender};

use bevy::prelude::*;

use super::cue::Cue;
use super::play::clip::Clip;
use super::preferences::Preferences;
use crate::jobs::Job;

/// The way to the speaker's thread: a cue and its volume.
#[derive(Resource)]
struct Speaker(Sender<(Cue, f32)>);

pub(super) fn plugin(app: &mut App) {
    let (cues, heard) = mpsc::channel();
    // Opening a device can take a while, and the window must not wait for it.
    Job::long(move || speaker::serve(&heard));
    app.insert_resource(Speaker(cues)).add_systems(Last, play);
}

fn play(
    speaker: Res<Speaker>,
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
        if volume > 0.0 && !clip.is_filming() {
            // The thread has ended if there is no device.
            speaker.0.send((cue, volume)).ok();
        }
    }
}
