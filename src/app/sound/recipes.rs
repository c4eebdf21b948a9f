//! What each sound is made of. Pitches are in hertz and times in seconds.

use super::track::{Track, Voice};
use crate::app::cue::Cue;

pub fn synthesise(cue: Cue, take: u64) -> Vec<f32> {
    let (recipe, peak): (fn(&mut Track), f32) = match cue {
        Cue::Dice => (dice, 0.55),
        Cue::Bolter => (bolter, 0.6),
        Cue::BioShot => (bio_shot, 0.4),
        Cue::Flame => (flame, 0.6),
        Cue::Melee => (melee, 0.5),
        Cue::Screech => (screech, 0.25),
        Cue::Explosion => (explosion, 0.9),
        Cue::Laser => (laser, 0.35),
        Cue::Torpedo => (torpedo, 0.5),
        Cue::Shield => (shield, 0.35),
    };
    let mut track = Track::new(take);
    recipe(&mut track);
    track.finish(peak)
}

/// Four dice, each bouncing sooner and more softly until it settles.
fn dice(track: &mut Track) {
    for _ in 0..4 {
        let (mut time, mut hop) = (
            track.dice.between(0.0, 0.08),
            track.dice.between(0.08, 0.14),
        );
        for bounce in 0..6 {
            let (pitch, level) = (track.dice.between(1900.0, 3300.0), 0.7_f32.powi(bounce));
            track.add(
                time,
                Voice::noise(pitch, pitch, 0.022, 0.25).level(level * 0.7),
            );
            track.add(
                time,
                Voice::tone(pitch / 6.0, pitch / 8.0, 0.04).level(level * 0.3),
            );
            time += hop;
            hop *= track.dice.between(0.6, 0.85);
        }
    }
}

/// A burst of three: the crack, the thump, and the echo of each.
fn bolter(track: &mut Track) {
    for start in [0.0, 0.095, 0.2] {
        track.add(start, Voice::noise(3600.0, 1100.0, 0.05, 1.0));
        track.add(start, Voice::tone(230.0, 60.0, 0.13).level(1.3));
        track.add(start, Voice::noise(800.0, 220.0, 0.3, 0.9).level(0.45));
    }
}

fn bio_shot(track: &mut Track) {
    for start in [0.0, 0.11] {
        track.add(start, Voice::tone(170.0, 720.0, 0.09).warbling(70.0, 0.3));
        track.add(
            start,
            Voice::noise(900.0, 3200.0, 0.2, 0.35)
                .rising(0.015)
                .level(0.6),
        );
    }
}

fn flame(track: &mut Track) {
    track.add(
        0.0,
        Voice::noise(160.0, 420.0, 1.1, 1.0).rising(0.14).level(1.4),
    );
    track.add(
        0.0,
        Voice::noise(2400.0, 900.0, 0.9, 1.0)
            .rising(0.2)
            .level(0.45),
    );
    crackle(track, 0.75);
}

/// A swing, the blow, and the ring of struck metal.
fn melee(track: &mut Track) {
    const BLOW: f32 = 0.08;
    track.add(0.0, Voice::noise(500.0, 2800.0, 0.16, 0.5).rising(0.08));
    track.add(BLOW, Voice::tone(170.0, 70.0, 0.12));
    track.add(BLOW, Voice::noise(2600.0, 1500.0, 0.06, 1.0));
    for (pitch, seconds) in [
        (1180.0, 0.34),
        (1873.0, 0.26),
        (2960.0, 0.2),
        (4310.0, 0.12),
    ] {
        track.add(BLOW, Voice::tone(pitch, pitch, seconds).level(0.17));
    }
}

fn screech(track: &mut Track) {
    track.add(
        0.0,
        Voice::buzz(1250.0, 620.0, 0.7)
            .rising(0.09)
            .warbling(47.0, 0.12),
    );
    track.add(
        0.02,
        Voice::buzz(830.0, 450.0, 0.65)
            .rising(0.1)
            .warbling(61.0, 0.16)
            .level(0.7),
    );
    track.add(
        0.0,
        Voice::noise(3600.0, 2000.0, 0.7, 0.4)
            .rising(0.06)
            .level(0.8),
    );
}

fn explosion(track: &mut Track) {
    track.add(0.0, Voice::noise(2600.0, 260.0, 0.4, 1.0));
    track.add(0.0, Voice::tone(125.0, 32.0, 0.7).level(1.6));
    track.add(0.01, Voice::noise(380.0, 55.0, 1.6, 1.0).level(1.5));
    crackle(track, 0.9);
}

fn crackle(track: &mut Track, seconds: f32) {
    for _ in 0..22 {
        let (share, pitch) = (track.dice.fraction(), track.dice.between(900.0, 3800.0));
        let spark = Voice::noise(pitch, pitch, 0.014, 0.8);
        track.add(0.05 + share * seconds, spark.level(0.3 * (1.0 - share)));
    }
}

fn laser(track: &mut Track) {
    for start in [0.0, 0.12] {
        track.add(start, Voice::buzz(2300.0, 190.0, 0.26));
        track.add(start, Voice::tone(1500.0, 130.0, 0.3).level(0.5));
    }
}

fn torpedo(track: &mut Track) {
    track.add(0.0, Voice::tone(190.0, 55.0, 0.2));
    track.add(0.0, Voice::noise(350.0, 2100.0, 0.9, 0.4).rising(0.12));
    track.add(
        0.03,
        Voice::buzz(150.0, 520.0, 0.8)
            .rising(0.1)
            .warbling(24.0, 0.05)
            .level(0.35),
    );
}

fn shield(track: &mut Track) {
    track.add(0.0, Voice::noise(4200.0, 2000.0, 0.14, 0.6).level(0.5));
    for pitch in [330.0, 497.0, 1003.0] {
        track.add(
            0.0,
            Voice::tone(pitch * 1.3, pitch, 0.5)
                .warbling(31.0, 0.04)
                .level(0.4),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_and_audible_and_neither_clips_nor_clicks() {
        use Cue::*;
        for cue in [
            Dice, Bolter, BioShot, Flame, Melee, Screech, Explosion, Laser, Torpedo, Shield,
        ] {
            let samples = synthesise(cue, 0);
            let power =
                samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
            assert!(
                (0.02..0.4).contains(&power.sqrt()),
                "{cue:?}: {}",
                power.sqrt()
            );
            assert!(
                samples.len() < 2 * super::super::track::RATE as usize,
                "{cue:?}"
            );
            assert!(samples.iter().all(|sample| sample.abs() < 1.0), "{cue:?}");
            assert!(
                samples[0].abs() + samples[samples.len() - 1].abs() < 0.001,
                "{cue:?}"
            );
        }
    }
}
