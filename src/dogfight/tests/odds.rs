use super::*;
use crate::dogfight::odds::{Odds, Tokens};

/// The chance of each number of successes among `dice` that each succeed with `chance`.
fn binomial(dice: u8, chance: f64) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| {
        let at = |index: Option<usize>| {
            index
                .and_then(|index| before.get(index))
                .copied()
                .unwrap_or(0.0)
        };
        (0..=before.len())
            .map(|count| at(Some(count)) * (1.0 - chance) + at(count.checked_sub(1)) * chance)
            .collect()
    })
}

#[track_caller]
fn assert_close(measured: &[f64], expected: &[f64], within: f64) {
    let are_close = measured.len() == expected.len()
        && measured
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() <= within);
    assert!(are_close, "{measured:?} is not {expected:?}");
}

#[test]
fn the_enumeration_matches_a_formula_for_every_mix_of_tokens() {
    for (attack, defence, bits) in
        (0..=5).flat_map(|a| (0..=5).flat_map(move |d| (0..16).map(move |bits| (a, d, bits))))
    {
        let [focus, lock, defender_focus, defender_evade] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let strike = [0.5, 0.75, 0.9375][usize::from(focus) + usize::from(lock)];
        let mut expected = vec![0.0; usize::from(attack) + 1];
        for (strikes, first) in binomial(attack, strike).into_iter().enumerate() {
            for (evades, second) in binomial(defence, if defender_focus { 0.625 } else { 0.375 })
                .into_iter()
                .enumerate()
            {
                expected[strikes.saturating_sub(evades + usize::from(defender_evade))] +=
                    first * second;
            }
        }
        let odds = Odds::of_dice(
            attack,
            defence,
            Tokens {
                focus,
                lock,
                defender_focus,
                defender_evade,
            },
        );
        assert_close(&odds.damage(), &expected, 1e-12);
    }
}

#[test]
fn the_missions_own_shots_have_their_known_means() {
    for (attacker, defender, spot, mean, crits) in [
        ("academypilot", "rookiepilot", NEAR, 459.0 / 512.0, 0.2766),
        ("academypilot", "rookiepilot", MID, 65.0 / 128.0, 0.1489),
        ("academypilot", "rookiepilot", FAR, 725.0 / 2048.0, 0.1091),
        ("rookiepilot", "academypilot", NEAR, 4331.0 / 4096.0, 0.3581),
        ("rookiepilot", "academypilot", MID, 345.0 / 512.0, 0.2230),
        ("rookiepilot", "academypilot", FAR, 8175.0 / 16384.0, 0.1747),
    ] {
        let scene = Scene::duel(attacker, defender, spot);
        let odds = scene.game.forecast(&scene.shots(0)[0]);
        assert_close(&[odds.mean(), odds.crits], &[mean, crits], 5e-5);
    }
}

#[test]
fn a_torpedo_and_a_locked_primary_have_their_known_kill_chances() {
    // The weapon's place among the shots, the attacker's focus, and then the defender's tokens.
    for (weapon, focus, tokens, figures) in [
        (1, 0, (0, 0), [1.6126, 0.9134, 0.3078]),
        (1, 0, (1, 0), [0.9756, 0.6442, 0.1379]),
        (1, 0, (0, 1), [0.8047, 0.5649, 0.0970]),
        (1, 1, (0, 0), [1.9078, 1.0064, 0.4030]),
        (1, 1, (1, 0), [1.2273, 0.7818, 0.1953]),
        (0, 0, (0, 0), [1.2167, 0.4189, 0.1453]),
        (0, 0, (0, 1), [0.4944, 0.2279, 0.0170]),
    ] {
        let mut scene = Scene::duel("rookiepilot protontorpedoes", "academypilot", MID);
        scene.lock(0, 1)[0].focus = focus;
        (scene[1].focus, scene[1].evade) = tokens;
        let odds = scene.game.forecast(&scene.shots(0)[weapon]);
        assert_close(&[odds.mean(), odds.crits, odds.kill], &figures, 5e-5);
    }
}
