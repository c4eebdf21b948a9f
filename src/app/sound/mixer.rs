//! Sums what the desk lets through, and holds it under a ceiling.

use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::source::{LimitSettings, Zero};
use rodio::{ChannelCount, SampleRate, Source, mixer};

use super::desk::Desk;
use super::track::RATE;
use crate::app::cue::Cue;

const MONO: ChannelCount = ChannelCount::MIN;
const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// No sample is louder than this, in dBFS.
const CEILING: f32 = -2.0;

pub struct Mixer {
    desk: Desk,
    voices: mixer::Mixer,
}

impl Mixer {
    /// The mixer, and what comes out of it.
    pub fn new() -> (Self, impl Source + Send) {
        let (voices, mixed) = mixer::mixer(MONO, SAMPLE_RATE);
        // A mixer ends with its last sound.
        voices.add(Zero::new(MONO, SAMPLE_RATE));
        // A limiter that took any time to act would let the crack of a shot through.
        let limit = LimitSettings::default()
            .with_threshold(CEILING)
            .with_attack(Duration::ZERO);
        let desk = Desk::default();
        (Self { desk, voices }, mixed.limit(limit))
    }

    /// Says whether the cue is heard.
    pub fn play(&mut self, cue: Cue, volume: f32, now: Duration) -> bool {
        let Some((samples, gain)) = self.desk.admit(cue, volume, now) else {
            return false;
        };
        let sound = SamplesBuffer::new(MONO, SAMPLE_RATE, samples.to_vec());
        self.voices.add(sound.amplify(gain));
        true
    }
}
