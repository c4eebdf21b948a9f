//! A sound, built up from tones and bands of noise.

use std::f32::consts::{PI, TAU};

use crate::table::Dice;

/// Samples in a second.
pub const RATE: u32 = 44_100;
/// The shortest rise, in seconds, that does not click.
const SUDDEN: f32 = 0.001;

#[derive(Clone, Copy)]
enum Timbre {
    Pure,
    Buzz,
    /// Noise about the pitch: from near 0 for a whistle to 1 for a roar.
    Noise(f32),
}

/// One ingredient of a sound. Its pitch glides, in hertz, while it dies away.
#[derive(Clone, Copy)]
pub struct Voice {
    timbre: Timbre,
    glide: (f32, f32),
    seconds: f32,
    rise: f32,
    level: f32,
    /// The rate and the depth of a wobble in pitch.
    warble: (f32, f32),
}

impl Voice {
    pub fn tone(from: f32, to: f32, seconds: f32) -> Self {
        Self {
            timbre: Timbre::Pure,
            glide: (from, to),
            seconds,
            rise: SUDDEN,
            level: 1.0,
            warble: (0.0, 0.0),
        }
    }

    pub fn buzz(from: f32, to: f32, seconds: f32) -> Self {
        Self {
            timbre: Timbre::Buzz,
            ..Self::tone(from, to, seconds)
        }
    }

    pub fn noise(from: f32, to: f32, seconds: f32, breadth: f32) -> Self {
        Self {
            timbre: Timbre::Noise(breadth),
            ..Self::tone(from, to, seconds)
        }
    }

    pub fn rising(self, rise: f32) -> Self {
        Self { rise, ..self }
    }

    pub fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    pub fn warbling(self, rate: f32, depth: f32) -> Self {
        Self {
            warble: (rate, depth),
            ..self
        }
    }

    fn pitch(&self, time: f32) -> f32 {
        let ((from, to), (rate, depth)) = (self.glide, self.warble);
        let glided = from * (to / from).powf((time / self.seconds).sqrt());
        glided * (1.0 + depth * (TAU * rate * time).sin())
    }

    fn loudness(&self, time: f32) -> f32 {
        self.level * (time / self.rise).min(1.0) * (1.0 - time / self.seconds).powi(3)
    }
}

pub struct Track {
    samples: Vec<f32>,
    pub dice: Dice,
    /// Every pitch of one take is a little sharp or flat.
    tuning: f32,
}

impl Track {
    pub fn new(take: u64) -> Self {
        let mut dice = Dice::stream(take, "sound", 0);
        Self {
            samples: Vec::new(),
            tuning: dice.between(0.92, 1.08),
            dice,
        }
    }

    /// Mixes in a voice from `start` seconds.
    pub fn add(&mut self, start: f32, voice: Voice) {
        let [first, count] = [start, voice.seconds].map(|seconds| (seconds * RATE as f32) as usize);
        self.samples
            .resize(self.samples.len().max(first + count), 0.0);
        let (mut phase, mut low, mut band) = (0.0, 0.0, 0.0);
        for (index, sample) in self.samples[first..][..count].iter_mut().enumerate() {
            let time = index as f32 / RATE as f32;
            let step = voice.pitch(time) * self.tuning / RATE as f32;
            phase = (phase + step).fract();
            let wave = match voice.timbre {
                Timbre::Pure => (TAU * phase).sin(),
                Timbre::Buzz => (TAU * phase + 1.8 * (TAU * phase).sin()).sin(),
                Timbre::Noise(breadth) => {
                    // A state-variable band-pass filter, scaled to be as loud at any pitch.
                    let pull = 2.0 * (PI * step).sin();
                    low += pull * band;
                    band += pull * (self.dice.between(-1.0, 1.0) - low - breadth * band);
                    band * (breadth / pull).sqrt()
                }
            };
            *sample += wave * voice.loudness(time);
        }
    }

    /// The samples, rounded off a little and then scaled so that the loudest is `peak`.
    pub fn finish(mut self, peak: f32) -> Vec<f32> {
        self.samples
            .iter_mut()
            .for_each(|sample| *sample = sample.tanh());
        let loudest = self
            .samples
            .iter()
            .fold(f32::EPSILON, |most, sample| most.max(sample.abs()));
        self.samples
            .iter()
            .map(|sample| sample * peak / loudest)
            .collect()
    }
}
