use super::freedom::is_within;
use super::ideas::{self, Wish};
use super::layout::Table;
use super::*;
use crate::horde::LevelFile;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::{Dice, Vector, shapes};

/// Two ruins with a walkway, a hill with a rock on it, a group of two, and a wood that is manned.
fn street() -> LevelFile {
    let piece = |kind, x, y, width, depth| {
        Piece::new(kind, Vector::new(x, y), Shape::Rectangle(width, depth))
    };
    let ruin = |x| Piece::ruin(Vector::new(x, 14.0), Shape::Rectangle(6.0, 6.0), 2);
    let grouped = |x| Piece {
        group: "Craters".into(),
        ..piece(Kind::Crater, x, -16.0, 3.0, 3.0)
    };
    let mut file = LevelFile::bare_table();
    file.terrain = vec![
        ruin(-6.0),
        ruin(6.0),
        piece(Kind::Walkway, 0.0, 14.0, 6.0, 2.0),
        piece(Kind::Hill, -15.0, 0.0, 10.0, 10.0),
        piece(Kind::Rock, -15.0, 1.0, 2.0, 2.0),
        grouped(-4.0),
        grouped(4.0),
        piece(Kind::Woods, 6.0, 0.0, 4.0, 4.0),
        piece(Kind::Wall, 17.0, -8.0, 6.0, 0.5),
    ];
    file.force[0].places = vec![(6.0, 0.0, 0)];
    file
}

fn freedom(file: &LevelFile) -> Freedom {
    Freedom::new(file, &Freedom::usual_choice(file))
}

#[test]
fn what_is_joined_moves_as_one_or_stays_and_says_why() {
    let mut file = street();
    assert_eq!(
        freedom(&file).clumps,
        [vec![0, 1, 2], vec![3, 4], vec![5, 6], vec![8]]
    );
    for index in [0, 4, 5] {
        file.terrain[index].locked = true;
    }
    let locked = Freedom::new(&file, &[true; 9]);
    assert_eq!(locked.clumps, [vec![8]]);
    assert_eq!(
        [1, 3, 6, 7].map(|index| locked.hindrances[index].clone().unwrap()),
        [
            "it is joined to Walkway, which stays",
            "it carries Rock, which stays",
            "it is in a group with Crater (-4, -16), which stays",
            "models are deployed by hand at it",
        ]
    );
}

#[test]
fn no_idea_parts_what_is_joined_or_puts_one_piece_on_another() {
    for is_hill_locked in [false, true] {
        let mut file = street();
        file.terrain[3].locked = is_hill_locked;
        let (freedom, mut dice) = (freedom(&file), Dice::new(3));
        let table = Table::new(&file, &freedom);
        let (mut layout, mut has_changed) = (table.original.clone(), [false; 9]);
        for step in 0..300 {
            let wish = Wish {
                rounds: f64::from(step % 3 - 1),
                may_resize: step >= 100,
            };
            layout = ideas::next(&table, &layout, wish, &mut dice);
            let pieces = table.pieces(&layout);
            let outlines = Vec::from_iter(pieces.iter().map(Piece::outline));
            for (one, other) in (0..9).flat_map(|one| (0..one).map(move |other| (other, one))) {
                let is_joined = [(0, 2), (1, 2), (3, 4)].contains(&(one, other));
                assert_eq!(
                    is_within(&outlines[one], &outlines[other], 0.1),
                    is_joined,
                    "{step}: {one}, {other}"
                );
            }
            assert!(
                outlines[4]
                    .iter()
                    .all(|&at| shapes::contains(&outlines[3], at))
            );
            assert!(
                outlines
                    .iter()
                    .flatten()
                    .all(|at| at.abs().max_element() < 24.0)
            );
            assert!((pieces[5].centre().distance(pieces[6].centre()) - 8.0).abs() < 0.02);
            for (index, (new, old)) in pieces.iter().zip(&file.terrain).enumerate() {
                has_changed[index] |= new != old;
                assert!(wish.may_resize || (&new.shape, new.height) == (&old.shape, old.height));
            }
        }
        assert_eq!(
            has_changed,
            std::array::from_fn(|index| freedom.may_move(index))
        );
    }
}

fn search(rounds: f64, jobs: u16) -> Search {
    let mut file = LevelFile::open_ruin();
    file.terrain[1].locked = true;
    Search {
        freedom: freedom(&file),
        level: Level::new(file).unwrap().into(),
        setup: Setup {
            defender: Seat::Hold,
            max_rounds: Some(1),
            ..Setup::default()
        },
        goal: Goal {
            rounds: Some(rounds),
            edge_ratio: None,
        },
        may_resize: true,
        budget: 300,
        seed: 4,
        jobs: Some(jobs),
    }
}

#[test]
fn a_goal_out_of_reach_is_missed_within_the_budget_alike_on_any_cores() {
    let run = |jobs| {
        let progress = Progress::default();
        let report = search(5.0, jobs).run(&progress, |_| {}).unwrap().unwrap();
        assert!(report.games == progress.played() && (200..=300).contains(&report.games));
        report
    };
    let report = run(1);
    assert_eq!(
        (report.verdict, report.after.rounds.max()),
        (Some(Verdict::Missed), 1)
    );
    assert!(report.after.first_seed >= report.before.first_seed + report.before.rounds.games());
    assert!(report == run(3));
}

#[test]
fn a_level_that_meets_its_goal_is_left_alone_and_a_cancelled_search_has_no_result() {
    let (search, progress) = (search(1.0, 2), Progress::default());
    let report = search.run(&progress, |_| {}).unwrap().unwrap();
    assert_eq!(
        (report.verdict, report.layouts),
        (Some(Verdict::Reached), 1)
    );
    assert!(report.level == search.level && report.changes.is_empty());
    let cancelled = search.run(&progress, |_| progress.cancel());
    assert!(cancelled.unwrap().is_none());
}
