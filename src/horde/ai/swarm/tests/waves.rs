use std::collections::BTreeMap;

use super::*;
use crate::horde::rules::arrivals::waves::{self, picks};
use crate::horde::state::{Setup, WavePick};
use crate::table::Dice;

const SAMPLES: u64 = 6000;

fn scripted(round: u32, harder_opening: bool, faces: &[u8]) -> Vec<(u8, u8)> {
    let mut dice = Dice::new(0);
    dice.script(faces.iter().copied());
    let picks = picks(
        &Level::last_stand(),
        round,
        harder_opening,
        &mut dice,
        &mut Events::muted(),
    );
    assert_eq!((dice.script_left(), dice.rolled()), (0, faces.len() as u64));
    picks.iter().map(|pick| (pick.worth, pick.row)).collect()
}

fn samples(level: &Level, round: u32, harder_opening: bool) -> impl Iterator<Item = Vec<WavePick>> {
    (0..SAMPLES).map(move |seed| {
        let mut dice = Dice::stream(seed, "wave", round.into());
        picks(
            level,
            round,
            harder_opening,
            &mut dice,
            &mut Events::muted(),
        )
    })
}

fn models(level: &Level, pick: &WavePick) -> usize {
    let cell = &level.waves[usize::from(pick.worth) - 1][usize::from(pick.row) - 1];
    cell.iter().map(|muster| muster.models.len()).sum()
}

#[test]
fn the_first_six_rounds_roll_only_the_row() {
    for round in 1..=6 {
        for (face, row) in [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)] {
            assert_eq!(scripted(round, false, &[face]), [(round as u8, row)]);
        }
    }
}

#[test]
fn round_eleven_takes_two_fours_and_rolls_a_d3_for_the_rest() {
    assert_eq!(
        scripted(11, false, &[4, 1, 6, 3, 3, 5]),
        [(4, 1), (4, 3), (2, 2), (1, 3)]
    );
}

#[test]
fn a_d2_is_halves_and_a_d4_or_d5_rolls_high_faces_again() {
    assert_eq!(scripted(2, true, &[3, 1, 1]), [(1, 1), (1, 1)]);
    assert_eq!(scripted(2, true, &[4, 1]), [(2, 1)]);
    assert_eq!(scripted(4, true, &[5, 6, 4, 1]), [(4, 1)]);
    assert_eq!(scripted(5, true, &[6, 5, 1]), [(5, 1)]);
}

#[test]
fn each_way_to_make_up_a_wave_comes_as_often_as_it_should() {
    // The worths in the order rolled, and one over their chance.
    let rounds = [
        (
            7,
            "1111111:6 2221:6 331:6 4111:18 421:18 43:18 511:12 52:12 61:6",
        ),
        (
            8,
            "11111111:6 2222:6 3311:12 332:12 44:6 5111:18 521:18 53:18 611:12 62:12",
        ),
        (
            9,
            "111111111:6 22221:6 333:6 441:6 51111:24 522:24 531:24 54:24 6111:18 621:18 63:18",
        ),
        (
            10,
            "1111111111:6 22222:6 3331:6 4411:12 442:12 55:6 61111:24 622:24 631:24 64:24",
        ),
        (
            11,
            "11111111111:6 222221:6 33311:12 3332:12 44111:18 4421:18 443:18 551:6 611111:30 6221:30 6311:60 632:60 641:30 65:30",
        ),
        (
            12,
            "111111111111:6 222222:6 3333:6 444:6 5511:12 552:12 66:6",
        ),
        (
            13,
            "1111111111111:6 2222221:6 33331:6 4441:6 55111:18 5521:18 553:18 661:6",
        ),
    ];
    let level = Level::last_stand();
    for (round, chances) in rounds {
        let mut seen: BTreeMap<String, f64> = BTreeMap::new();
        for wave in samples(&level, round, false) {
            *seen
                .entry(wave.iter().map(|pick| pick.worth.to_string()).collect())
                .or_default() += 1.0;
        }
        for (worths, odds) in chances.split(' ').filter_map(|entry| entry.split_once(':')) {
            let (chance, count) = (1.0 / odds.parse::<f64>().unwrap(), SAMPLES as f64);
            let miss = seen.remove(worths).unwrap() / count - chance;
            assert!(
                miss.abs() < 4.0 * (chance * (1.0 - chance) / count).sqrt(),
                "round {round}, {worths}"
            );
        }
        assert!(seen.is_empty(), "round {round}: {seen:?}");
    }
}

#[test]
fn waves_bring_the_expected_number_of_models() {
    let as_written = [
        15.0, 5.33, 11.0, 10.0, 9.0, 13.33, 43.91, 44.41, 52.30, 53.39, 63.63, 58.06, 71.85, 74.28,
        77.81, 81.33, 90.72, 89.02, 100.52, 96.78,
    ];
    let harder = [15.0, 17.67, 25.44, 26.67, 32.67, 32.17];
    let level = Level::last_stand();
    for (harder_opening, means) in [(false, &as_written[..]), (true, &harder)] {
        for (round, expected) in (1..).zip(means) {
            let size = |wave: Vec<WavePick>| {
                wave.iter().map(|pick| models(&level, pick)).sum::<usize>() as f64
            };
            let misses: Vec<f64> = samples(&level, round, harder_opening)
                .map(|wave| size(wave) - expected)
                .collect();
            let spread = misses.iter().map(|miss| miss * miss).sum::<f64>().sqrt();
            assert!(
                misses.iter().sum::<f64>().abs() < 4.0 * spread,
                "round {round}"
            );
        }
    }
}

#[test]
fn the_table_holds_the_missions_models_and_points() {
    let level = Level::last_stand();
    let figures = level.waves.iter().flatten().map(|cell| {
        let profiles = cell.iter().flat_map(|muster| &muster.models);
        let points: u16 = profiles
            .clone()
            .map(|&profile| level.catalogue[profile].points)
            .sum();
        (profiles.count(), points, cell.len())
    });
    let expected = [
        [(20, 100, 1), (20, 120, 1), (5, 70, 1)],
        [(10, 140, 1), (3, 150, 1), (3, 135, 1)],
        [(20, 340, 1), (3, 195, 1), (10, 230, 1)],
        [(6, 245, 1), (1, 160, 1), (23, 285, 2)],
        [(3, 480, 1), (21, 330, 2), (3, 420, 2)],
        [(3, 825, 3), (5, 675, 2), (32, 610, 3)],
    ];
    assert_eq!(figures.collect::<Vec<_>>(), expected.concat());
}

fn reserves(seed: u64, one_side_per_cell: bool, dice_spent: usize) -> Vec<Reserve> {
    let mut setup = Setup {
        seed,
        ..Setup::default()
    };
    setup.options.one_side_per_cell = one_side_per_cell;
    let mut game = Game::empty(LAST_STAND.clone(), setup);
    game.round = 6;
    rules::rolls::handful(&mut game, dice_spent);
    waves::roll(&game, &mut Events::muted())
}

#[test]
fn a_seed_sends_the_same_wave_whatever_else_was_rolled() {
    assert_eq!(reserves(5, false, 0), reserves(5, false, 17));
}

#[test]
fn each_unit_rolls_its_own_edge_unless_cells_arrive_together() {
    let is_parted = |wave: &Vec<Reserve>| wave.iter().any(|unit| unit.edge != wave[0].edge);
    let waves = |together| (0..200).map(move |seed| reserves(seed, together, 0));
    assert!(waves(false).filter(is_parted).count() > 150);
    assert_eq!(waves(true).filter(is_parted).count(), 0);
    for edge in Edge::ALL {
        let count = waves(true).filter(|wave| wave[0].edge == edge).count();
        assert!(
            (26..=74).contains(&count),
            "{count} from the {}",
            edge.name()
        );
    }
}
