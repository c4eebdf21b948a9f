//! The browser mixes and limits the sounds itself, so a slow frame cannot break one up.

use super::desk::Desk;
use super::track::RATE;
use crate::app::cue::Cue;
use crate::{browser, clock};

#[derive(Default)]
pub struct Speaker(Desk);

impl Speaker {
    pub fn play(&mut self, cue: Cue, volume: f32) {
        if let Some((samples, gain)) = self.0.admit(cue, volume, clock::uptime()) {
            browser::play_sound(samples, RATE, gain);
        }
    }
}
