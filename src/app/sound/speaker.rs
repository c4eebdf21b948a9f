//! The audio device, held only while there is something to hear.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::desk::Desk;
use crate::app::cue::Cue;
use crate::clock;

/// After this long in silence the device is let go, so that an idle window costs nothing.
const PATIENCE: Duration = Duration::from_secs(20);

/// Plays cues until the window closes, or the device will not open.
pub fn serve(cues: &Receiver<(Cue, f32)>) {
    while let Ok(first) = cues.recv() {
        let Some(device) = open() else {
            return;
        };
        let (mut desk, output) = Desk::new();
        device.mixer().add(output);
        let later = std::iter::from_fn(|| cues.recv_timeout(PATIENCE).ok());
        for (cue, volume) in std::iter::once(first).chain(later) {
            desk.play(cue, volume, clock::uptime());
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
