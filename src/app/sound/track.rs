//! A sound, built up from tones and bands of noise.

use std::f32::consts::{PI, TAU};

use serde::Deserialize;

use crate::table::Dice;

/// Samples in a second.
pub const RATE: u32 = 44_100;
/// The shortest rise, in seconds, that does not click.
const SUDDEN: f32 = 0.001;
/// Above this share of the rate, the noise filter would run away.
const HIGHEST: f32 = 0.16;

#[derive(Clone, Copy, Deserialize)]
enum Wave {
    Tone,
    Buzz,
    /// Noise about the pitch: from near 0 for a whistle to 1 for a roar.
    Noise(f32),
}

/// One ingredient of a sound. Its pitch glides, in hertz, while it dies away.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Voice {
    wave: Wave,
    pitch: (f32, f32),
    /// When it starts, how long it takes to swell, and how long it is in all.
    at: f32,
    rise: f32,
    lasts: f32,
    level: f32,
    /// The rate and the depth of a wobble in pitch.
    warble: (f32, f32),
    /// It sounds this many times, `every` so many seconds, each time `fade` as loud as the last.
    times: u8,
    every: f32,
    fade: f32,
    /// The share by which those times and their pitches stray.
    loose: f32,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            wave: Wave::Tone,
            pitch: (440.0, 440.0),
            at: 0.0,
            rise: SUDDEN,
            lasts: 0.1,
            level: 1.0,
            warble: (0.0, 0.0),
            times: 1,
            every: 0.0,
            fade: 1.0,
            loose: 0.0,
        }
    }
}

impl Voice {
    fn pitch(&self, time: f32) -> f32 {
        let ((from, to), (rate, depth)) = (self.pitch, self.warble);
        let glided = from * (to / from).powf((time / self.lasts).sqrt());
        glided * (1.0 + depth * (TAU * rate * time).sin())
    }

    fn loudness(&self, time: f32) -> f32 {
        self.level * (time / self.rise).min(1.0) * (1.0 - time / self.lasts).powi(3)
    }
}

pub struct Track {
    samples: Vec<f32>,
    dice: Dice,
    /// Every pitch of one take is a little sharp or flat.
    tuning: f32,
}

impl Track {
    pub fn new(take: u64) -> Self {
        let mut dice = Dice::stream(take, "sound", 0);
        Self {
            samples: Vec::new(),
            tuning: dice.between(0.9, 1.1),
            dice,
        }
    }

    pub fn add(&mut self, mut voice: Voice) {
        for _ in 0..voice.times {
            let [early, sharp] = [(); 2].map(|()| 1.0 + voice.loose * self.dice.between(-1.0, 1.0));
            self.sound(voice, self.tuning * sharp);
            voice.at += voice.every * early;
            voice.level *= voice.fade;
        }
    }

    fn sound(&mut self, voice: Voice, tuning: f32) {
        let [first, count] =
            [voice.at, voice.lasts].map(|seconds| (seconds * RATE as f32) as usize);
        self.samples
            .resize(self.samples.len().max(first + count), 0.0);
        let (mut phase, mut low, mut band) = (0.0, 0.0, 0.0);
        for (index, sample) in self.samples[first..][..count].iter_mut().enumerate() {
            let time = index as f32 / RATE as f32;
            let step = (voice.pitch(time) * tuning / RATE as f32).min(HIGHEST);
            phase = (phase + step).fract();
            let wave = match voice.wave {
                Wave::Tone => (TAU * phase).sin(),
                Wave::Buzz => (TAU * phase + 1.8 * (TAU * phase).sin()).sin(),
                Wave::Noise(breadth) => {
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

    /// The samples, rounded off a little and scaled so that their loudest tenth of a second has
    /// this RMS level, in dBFS.
    pub fn finish(self, level: f32) -> Vec<f32> {
        let rounded = Vec::from_iter(self.samples.iter().map(|sample| sample.tanh()));
        let gain = 10_f32.powf(level / 20.0) / loudest(&rounded, 0.1).max(f32::EPSILON);
        rounded.iter().map(|sample| sample * gain).collect()
    }
}

/// The greatest RMS of any stretch of this length.
pub fn loudest(samples: &[f32], seconds: f32) -> f32 {
    let width = (seconds * RATE as f32) as usize;
    let (mut energy, mut most) = (0.0_f64, 0.0_f64);
    for (index, sample) in samples.iter().enumerate() {
        let leaving = index.checked_sub(width).map_or(0.0, |index| samples[index]);
        energy += f64::from(sample * sample) - f64::from(leaving * leaving);
        most = most.max(energy);
    }
    (most / width as f64).sqrt() as f32
}
