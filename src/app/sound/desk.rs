//! The mixing desk. It thins and softens a crowd of cues, so that they neither clip nor drone.

use std::collections::HashMap;
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::mixer::{Mixer, mixer};
use rodio::source::{LimitSettings, Zero};
use rodio::{ChannelCount, SampleRate, Source};

use super::recipes;
use super::track::RATE;
use crate::app::cue::Cue;
use crate::table::Dice;

const MONO: ChannelCount = ChannelCount::MIN;
const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// No sample is louder than this, in dBFS.
const CEILING: f32 = -2.0;
/// At most about this many copies of a sound overlap, however fast a turn is played.
const MOST_COPIES: f32 = 4.0;
/// Copies of a sound that came closer than this, in seconds, would run together into a buzz.
const LEAST_GAP: f32 = 0.05;
/// Takes of each sound, played in turn.
const TAKES: u64 = 8;
/// The seconds over which the desk forgets what it has played.
const MEMORY: f32 = 1.0;

pub struct Desk {
    voices: Mixer,
    takes: HashMap<(&'static str, u64), SamplesBuffer>,
    sounds: HashMap<&'static str, Played>,
    /// Of all sounds together.
    bustle: Bustle,
    dice: Dice,
}

#[derive(Default)]
struct Played {
    take: u64,
    /// When it may start again.
    free: Duration,
    bustle: Bustle,
}

/// A count of sounds that dies away, and when it was last added to.
#[derive(Default)]
struct Bustle(f32, Duration);

impl Bustle {
    /// Counts one more, and gives the count before it.
    fn add(&mut self, now: Duration) -> f32 {
        let left = self.0 * (-now.saturating_sub(self.1).as_secs_f32() / MEMORY).exp();
        *self = Self(left + 1.0, now);
        left
    }
}

impl Desk {
    /// The desk, and what comes out of it.
    pub fn new() -> (Self, impl Source + Send) {
        let (voices, mixed) = mixer(MONO, SAMPLE_RATE);
        // A mixer ends with its last sound.
        voices.add(Zero::new(MONO, SAMPLE_RATE));
        let desk = Self {
            voices,
            takes: HashMap::new(),
            sounds: HashMap::new(),
            bustle: Bustle::default(),
            dice: Dice::stream(0, "desk", 0),
        };
        // A limiter that took any time to act would let the crack of a shot through.
        let limit = LimitSettings::default()
            .with_threshold(CEILING)
            .with_attack(Duration::ZERO);
        (desk, mixed.limit(limit))
    }

    /// Says whether the cue is heard.
    pub fn play(&mut self, cue: Cue, volume: f32, now: Duration) -> bool {
        let name = recipes::name(cue);
        let played = self.sounds.entry(name).or_default();
        if now < played.free {
            return false;
        }
        let sound = self.takes.entry((name, played.take)).or_insert_with(|| {
            let samples = recipes::synthesise(name, played.take).unwrap_or_default();
            SamplesBuffer::new(MONO, SAMPLE_RATE, samples)
        });
        let length = sound.total_duration().unwrap_or_default().as_secs_f32();
        // A sound that keeps coming is spaced out more and more, and never evenly.
        let gap = (length / MOST_COPIES).max(LEAST_GAP) * (1.0 + played.bustle.add(now) / 6.0);
        played.free = now + Duration::from_secs_f32(gap * self.dice.between(0.7, 1.3));
        played.take = (played.take + 1) % TAKES;
        let room = (1.0 + self.bustle.add(now) / 6.0).sqrt().recip();
        // Loudness is heard on a curve, which squaring nearly follows.
        let gain = volume * volume * room * self.dice.between(0.75, 1.0);
        self.voices.add(sound.clone().amplify(gain));
        true
    }
}
