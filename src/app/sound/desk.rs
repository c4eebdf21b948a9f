//! The mixing desk. It thins and softens a crowd of cues, so that they neither clip nor drone.

use std::collections::HashMap;
use std::time::Duration;

use super::recipes;
use super::track::RATE;
use crate::app::cue::Cue;
use crate::table::Dice;

/// At most about this many copies of a sound overlap, however fast a turn is played.
const MOST_COPIES: f32 = 4.0;
/// Copies of a sound that came closer than this, in seconds, would run together into a buzz.
const LEAST_GAP: f32 = 0.05;
/// Takes of each sound, played in turn.
const TAKES: u64 = 8;
/// The seconds over which the desk forgets what it has played.
const MEMORY: f32 = 1.0;

pub struct Desk {
    takes: HashMap<(&'static str, u64), Vec<f32>>,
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

impl Default for Desk {
    fn default() -> Self {
        Self {
            takes: HashMap::new(),
            sounds: HashMap::new(),
            bustle: Bustle::default(),
            dice: Dice::stream(0, "desk", 0),
        }
    }
}

impl Desk {
    /// The cue's samples and their gain, if it is to be heard.
    pub fn admit(&mut self, cue: Cue, volume: f32, now: Duration) -> Option<(&[f32], f32)> {
        let name = recipes::name(cue);
        let played = self.sounds.entry(name).or_default();
        if now < played.free {
            return None;
        }
        let synthesise = || recipes::synthesise(name, played.take).unwrap_or_default();
        let sound = self
            .takes
            .entry((name, played.take))
            .or_insert_with(synthesise);
        let length = sound.len() as f32 / RATE as f32;
        // A sound that keeps coming is spaced out more and more, and never evenly.
        let gap = (length / MOST_COPIES).max(LEAST_GAP) * (1.0 + played.bustle.add(now) / 6.0);
        played.free = now + Duration::from_secs_f32(gap * self.dice.between(0.7, 1.3));
        played.take = (played.take + 1) % TAKES;
        let room = (1.0 + self.bustle.add(now) / 6.0).sqrt().recip();
        // Loudness is heard on a curve, which squaring nearly follows.
        let gain = volume * volume * room * self.dice.between(0.75, 1.0);
        Some((sound, gain))
    }
}
