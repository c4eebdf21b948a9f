//! The audio device, held only while there is something to hear.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::mixer::Mixer;
use crate::app::cue::Cue;
use crate::clock;
use crate::jobs::Job;

/// After this long in silence the device is let go, so that an idle window costs nothing.
const PATIENCE: Duration = Duration::from_secs(20);

/// The way to the device's thread.
pub struct Speaker(Sender<(Cue, f32)>);

impl Default for Speaker {
    fn default() -> Self {
        let (cues, heard) = mpsc::channel();
        // Opening a device can take a while, and the window must not wait for it.
        Job::long(move || serve(&heard));
        Self(cues)
    }
}

impl Speaker {
    pub fn play(&mut self, cue: Cue, volume: f32) {
        // The thread has ended if there is no device.
        self.0.send((cue, volume)).ok();
    }
}

/// Plays cues until the window closes, or the device will not open.
fn serve(cues: &Receiver<(Cue, f32)>) {
    while let Ok(first) = cues.recv() {
        let Some(device) = open() else {
            return;
        };
        let (mut mixer, output) = Mixer::new();
        device.mixer().add(output);
        let later = std::iter::from_fn(|| cues.recv_timeout(PATIENCE).ok());
        for (cue, volume) in std::iter::once(first).chain(later) {
            mixer.play(cue, volume, clock::uptime());
        }
    }
}

fn open() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?;
    let mut device = builder
        .with_error_callback(|_| ())
        .open_sink_or_fallback()
        .ok()?;
    device.log_on_drop(false);
    Some(device)
}
