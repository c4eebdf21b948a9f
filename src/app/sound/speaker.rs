//! The audio device, held only while there is something to hear.

use std::collections::HashMap;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use rodio::buffer::SamplesBuffer;
use rodio::mixer::{Mixer, mixer};
use rodio::source::{LimitSettings, Zero};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::recipes::synthesise;
use super::track::RATE;
use crate::app::cue::Cue;
use crate::clock;

const MONO: ChannelCount = ChannelCount::MIN;
const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// After this long in silence the device is let go, so that an idle window costs nothing.
const PATIENCE: Duration = Duration::from_secs(20);
/// At most this many copies of a sound overlap, however fast a turn is played.
const MOST_COPIES: u32 = 5;
/// Takes of each sound, played in turn so that a volley does not drone.
const TAKES: u64 = 4;

/// Plays cues until the window closes, or the device will not open.
pub fn serve(cues: &Receiver<(Cue, f32)>) {
    let mut library = Library::default();
    while let Ok(first) = cues.recv() {
        let Some((_device, voices)) = open() else {
            return;
        };
        let later = std::iter::from_fn(|| cues.recv_timeout(PATIENCE).ok());
        for (cue, volume) in std::iter::once(first).chain(later) {
            if let Some(sound) = library.next(cue, clock::uptime()) {
                // Loudness is heard on a curve, which squaring nearly follows.
                voices.add(sound.amplify(volume * volume));
            }
        }
    }
}

fn open() -> Option<(MixerDeviceSink, Mixer)> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let mut device = builder
        .with_error_callback(|_| ())
        .open_sink_or_fallback()
        .ok()?;
    device.log_on_drop(false);
    let (voices, mixed) = mixer(MONO, SAMPLE_RATE);
    // A mixer ends with its last sound.
    voices.add(Zero::new(MONO, SAMPLE_RATE));
    device.mixer().add(mixed.limit(LimitSettings::default()));
    Some((device, voices))
}

#[derive(Default)]
struct Library {
    takes: HashMap<(Cue, u64), SamplesBuffer>,
    /// Each cue's next take, and when it may start.
    turns: HashMap<Cue, (u64, Duration)>,
}

impl Library {
    fn next(&mut self, cue: Cue, now: Duration) -> Option<SamplesBuffer> {
        let (take, free) = self.turns.entry(cue).or_insert((0, now));
        if now < *free {
            return None;
        }
        let record = || SamplesBuffer::new(MONO, SAMPLE_RATE, synthesise(cue, *take));
        let sound = self
            .takes
            .entry((cue, *take))
            .or_insert_with(record)
            .clone();
        *take = (*take + 1) % TAKES;
        *free = now + sound.total_duration().unwrap_or_default() / MOST_COPIES;
        Some(sound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_one_cue_sounds_once_and_the_next_is_another_take() {
        let (mut library, now) = (Library::default(), Duration::ZERO);
        let first = library.next(Cue::Bolter, now).unwrap();
        assert!(library.next(Cue::Bolter, now).is_none());
        assert!(library.next(Cue::Dice, now).is_some());
        let second = library
            .next(Cue::Bolter, now + Duration::from_secs(1))
            .unwrap();
        assert!(first.ne(second));
    }
}
