use super::*;
use crate::files::notebook::{Notebook, Seating};
use crate::files::{Home, Level, LevelFile};
use crate::horde::terrain::{Edge, Kind, Piece, Shape};
use crate::table::Vector;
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
        results.add(Played {
            seed,
            story,
            by_edge: [0; 4],
            log,
        });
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
        is_cut_short: false,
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

const HOLD: Seating = Seating::Horde {
    swarm: horde::Swarm::Script,
    marines: horde::Seat::Hold,
    options: horde::Options {
        harder_opening: false,
        one_side_per_cell: false,
        sniper_scouts: false,
        zoanthropes_shoot: false,
        instinctive_behaviour: false,
    },
    start_round: 1,
};

fn batch(games: u64) -> Batch {
    Batch {
        games,
        first_seed: 5,
        jobs: Some(2),
    }
}

fn findings(level: &Level, seating: Seating, games: u64) -> Findings {
    let mut findings = Findings::new(level, seating, 5);
    let take = |played| {
        findings.add(played);
        Ok(())
    };
    (Trial::seated(level, seating).run(batch(games), false, &Progress::default(), take)).unwrap();
    findings
}

fn horde_level(file: horde::LevelFile) -> Level {
    Level::new(LevelFile::Horde(file.into()), "test").unwrap()
}

#[test]
fn a_run_comes_out_of_the_notebook_as_it_went_in() {
    let folder = tempfile::tempdir().unwrap();
    let notebook = Notebook::new(&Home::at(folder.path()));
    let pilots = [dogfight::PilotLevel::Veteran, dogfight::PilotLevel::Chart];
    for (name, seating) in [
        ("last-stand", HOLD),
        ("asteroid-field", Seating::Dogfight { pilots }),
    ] {
        let level = Level::load(name).unwrap();
        let run = findings(&level, seating, 4);
        notebook
            .keep(&level, run.to_page(crate::clock::now()))
            .unwrap();
        let entry = notebook.read().0.pop().unwrap();
        let again = Findings::of_page(&entry.level, entry.page);
        assert_eq!((again.level(), &again.rows), (&level, &run.rows));
        assert_eq!(again.results.to_json(), run.results.to_json());
        assert_eq!(
            (again.results.heat, again.results.edges),
            (run.results.heat, run.results.edges)
        );
    }
}

#[test]
#[ignore = "writes the sample of a run; run it only before its format is released"]
fn write_the_newest_format_of_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let level = Level::load("last-stand").unwrap();
    let page = findings(&level, HOLD, 4).to_page(jiff::Timestamp::UNIX_EPOCH);
    let path = Notebook::new(&Home::at(folder.path()))
        .keep(&level, page)
        .unwrap();
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/2/lab-run.json");
    std::fs::write(sample, std::fs::read(path).unwrap()).unwrap();
}

#[test]
fn losses_go_to_the_edge_that_their_killers_or_their_mothers_came_over() {
    let cell = |units: &str| vec![vec![units.to_owned().try_into().unwrap()]];
    let level = horde_level(horde::LevelFile {
        edges: vec![Edge::West],
        waves: cell("1 tervigon + 5 genestealer"),
        ..horde::LevelFile::bare_table()
    });
    let results = findings(&level, HOLD, 2).results;
    assert!(results.species[1]["Termagant"].kills > 0);
    let killed = results.species[1].values().map(|toll| toll.kills).sum();
    assert_eq!(results.edges.sums, [0, 0, 0, killed]);
}

#[test]
fn a_piece_is_worth_the_paired_difference_that_it_makes() {
    let bare = horde::LevelFile::bare_table();
    let mut file = bare.clone();
    file.terrain
        .push(Piece::ruin(Vector::ZERO, Shape::Rectangle(12.0, 12.0), 3));
    let with_ruin = horde_level(file.clone());
    // Nothing that is off the board can change a game.
    file.terrain.push(Piece::new(
        Kind::Road,
        Vector::splat(99.0),
        Shape::Oval(2.0, 2.0),
    ));
    let mut found = Vec::new();
    let take = |worth: worth::Worth| found.push(worth.unwrap().difference);
    worth::weigh(
        &horde_level(file),
        HOLD,
        batch(12),
        &Progress::default(),
        take,
    )
    .unwrap();
    let mean = |level: &Level| findings(level, HOLD, 12).results.rounds.mean().value;
    let gain = mean(&with_ruin) - mean(&horde_level(bare));
    assert!(
        gain != 0.0 && (found[0].value - gain).abs() < 1e-9,
        "{found:?}, {gain}"
    );
    assert_eq!((found[1].low, found[1].high), (0.0, 0.0));
}

#[test]
fn a_mission_counts_as_survived_only_the_rounds_that_were_finished() {
    let level = Level::load("the-long-haul").unwrap();
    let found = findings(&level, HOLD, 4);
    assert!(found.rows.iter().any(|row| row.is_cut_short));
    for row in &found.rows {
        let save = Trial::seated(&level, HOLD).save(row.seed).unwrap();
        let crate::files::Save::Horde(history) = save else {
            panic!("it is a horde's mission");
        };
        assert_eq!(row.rounds, crate::table::Rules::round(history.game()));
        let line = String::from_utf8(found.results.csv_row(row)).unwrap();
        let survived = history.game().tally().rounds_survived.to_string();
        assert_eq!(line.split(',').nth(2), Some(&*survived));
    }
    let kept = Findings::of_page(&level, found.to_page(Default::default()));
    assert_eq!(kept.rows, found.rows);
}
