use super::*;
use crate::{dogfight, horde};

fn horde_trial() -> Trial {
    let setup = horde::Setup {
        defender: horde::Seat::Hold,
        max_rounds: Some(3),
        ..Default::default()
    };
    Trial::horde(horde::Level::last_stand().into(), setup)
}

fn dogfight_trial() -> Trial {
    let level = dogfight::Level::new(dogfight::LevelFile::default()).unwrap();
    Trial::dogfight(level.into(), dogfight::Setup::default())
}

fn run(trial: &Trial, games: u64, with_log: bool, progress: &Progress) -> (Results, Vec<Row>) {
    let batch = Batch {
        games,
        first_seed: 40,
        jobs: Some(2),
    };
    let (mut results, mut rows) = (Results::new(trial, 40), Vec::new());
    let take = |played| {
        rows.push(results.add(played));
        Ok(())
    };
    trial.run(batch, with_log, progress, take).unwrap();
    (results, rows)
}

#[test]
fn keeping_a_log_changes_no_game_and_a_watched_game_is_the_one_that_was_counted() {
    for trial in [horde_trial(), dogfight_trial()] {
        let (_, rows) = run(&trial, 3, false, &Progress::default());
        assert_eq!(rows, run(&trial, 3, true, &Progress::default()).1);
        let story = trial.save(42).unwrap().story();
        assert_eq!(
            (story.rounds, story.kills[0]),
            (rows[2].rounds, rows[2].kills)
        );
    }
}

#[test]
fn every_loss_is_counted_once_by_species_and_once_on_the_map() {
    let (results, rows) = run(&horde_trial(), 3, false, &Progress::default());
    assert!(results.kills.min() > 0);
    for side in 0..2 {
        let counted = rows
            .iter()
            .map(|row| u64::from([row.losses, row.kills][side]));
        let fled = results.other_losses[side].get("Fled").filter(|_| side == 1);
        let losses: u64 = counted.chain(fled.copied()).sum();
        assert_eq!(
            results.species[side]
                .values()
                .map(|toll| toll.deaths)
                .sum::<u64>(),
            losses
        );
        assert_eq!(results.heat[side].counts().iter().sum::<u64>(), losses);
    }
}

#[test]
fn an_enemy_that_fled_is_a_loss_with_its_cause_and_no_kill() {
    let setup = horde::Setup {
        defender: horde::Seat::Hold,
        ..Default::default()
    };
    let trial = Trial::horde(horde::Level::last_stand().into(), setup);
    let (results, rows) = run(&trial, 20, false, &Progress::default());
    let kills: u64 = rows.iter().map(|row| u64::from(row.kills)).sum();
    let deaths: u64 = results.species[1].values().map(|toll| toll.deaths).sum();
    assert_eq!(deaths - kills, results.other_losses[1]["Fled"]);
}

#[test]
fn ships_that_die_on_rocks_are_said_to() {
    let Ok(crate::files::Level::Dogfight(level)) = crate::files::Level::load("asteroid-field")
    else {
        panic!("it is a dogfight")
    };
    let trial = Trial::dogfight(level, dogfight::Setup::default());
    let (results, _) = run(&trial, 40, false, &Progress::default());
    assert!(results.other_losses[1]["Asteroid"] > 0);
}

#[test]
fn refused_orders_are_totalled() {
    let trial = horde_trial();
    let (mut results, mut story) = (Results::new(&trial, 1), trial.save(1).unwrap().story());
    story.refused = 2;
    for seed in 1..=2 {
        let (story, log) = (story.clone(), Vec::new());
        results.add(Played { seed, story, log });
    }
    assert!(results.to_json().contains("\"refused\": 4"));
}

#[test]
fn a_cancelled_run_counts_no_unfinished_game() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        run(&dogfight_trial(), MOST_GAMES, false, &progress)
            .0
            .games(),
        0
    );
}

#[test]
fn a_name_stays_one_cell_of_text_in_the_csv() {
    let name = "=SUM(1,\"2\")".to_owned();
    let file = dogfight::LevelFile {
        name,
        ..Default::default()
    };
    let level = dogfight::Level::new(file).unwrap();
    let results = Results::new(&Trial::dogfight(level.into(), Default::default()), 1);
    let row = Row {
        seed: 1,
        rounds: 9,
        kills: 0,
        losses: 1,
        ending: "wiped_out",
        winner: Some(1),
    };
    assert_eq!(
        results.csv_row(&row),
        b"\"'=SUM(1,\"\"2\"\")\",1,9,0,1,imperial,chart,chart,\n"
    );
}
