use super::*;

fn record(id: u32, verdict: Verdict, rounds: u32) -> Record {
    Record {
        id: id.to_string(),
        contest: Contest {
            level: "Yard".to_owned(),
            content: fingerprint(b"yard"),
            options: Vec::new(),
            opponent: None,
        },
        score: Score {
            verdict,
            rounds,
            kills: 0,
        },
        seed: 1,
        date: jiff::Timestamp::UNIX_EPOCH,
        assisted: false,
        rules: crate::table::RULES_VERSION,
    }
}

fn book(records: &[&Record]) -> Records {
    Records {
        format: FORMAT,
        records: records.iter().copied().cloned().collect(),
    }
}

#[test]
fn fingerprints_are_the_published_fnv_1a() {
    assert_eq!(fingerprint(b"foobar"), "85944171f73967e8");
}

#[test]
fn only_an_unassisted_improvement_is_a_new_best() {
    let [five, tie, six, mut nine] =
        [(1, 5), (2, 5), (3, 6), (4, 9)].map(|(id, rounds)| record(id, Verdict::Survived, rounds));
    nine.assisted = true;
    assert!(book(&[&five]).is_new_best(&five));
    assert!(!book(&[&five, &tie]).is_new_best(&tie));
    let all = book(&[&five, &tie, &nine, &six]);
    assert!(all.is_new_best(&six) && !all.is_new_best(&nine));
    assert_eq!(all.ranking(&six.contest), [&six, &five, &tie, &nine]);
}

#[test]
fn a_quicker_win_is_better_and_a_loss_is_never_a_record() {
    let (slow, quick) = (record(1, Verdict::Won, 9), record(2, Verdict::Won, 4));
    let loss = record(3, Verdict::Lost, 2);
    assert!(!book(&[&loss]).is_new_best(&loss));
    let all = book(&[&loss, &slow, &quick]);
    assert!(all.is_new_best(&quick));
    assert_eq!(all.count(&loss.contest, Verdict::Won), 2);
}

#[test]
fn an_edited_level_has_records_of_its_own() {
    let original = record(1, Verdict::Survived, 9);
    let mut edited = record(2, Verdict::Survived, 2);
    edited.contest.content = fingerprint(b"yard, with a wall");
    let all = book(&[&original, &edited]);
    assert!(all.is_new_best(&edited));
    assert_eq!(all.contests(), [&edited.contest, &original.contest]);
}

#[test]
fn writers_at_the_same_time_lose_nothing_and_a_game_is_filed_once() {
    let folder = tempfile::tempdir().unwrap();
    let home = &Home::at(folder.path());
    std::thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || {
                for id in (writer * 10..writer * 10 + 10).chain([99]) {
                    Records::file(home, &record(id, Verdict::Won, 3), b"replay").unwrap();
                }
            });
        }
    });
    let book = Records::load(home).unwrap().value;
    assert_eq!(book.records.len(), 41);
    assert!(
        book.records
            .iter()
            .all(|record| record.replay(home).exists())
    );
}

#[test]
fn deleting_a_record_takes_its_replay_and_leaves_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    let [kept, gone] = [1, 2].map(|id| record(id, Verdict::Won, 3));
    for record in [&kept, &gone] {
        Records::file(&home, record, b"replay").unwrap();
    }
    Records::delete(&home, &gone).unwrap();
    assert_eq!(Records::load(&home).unwrap().value, book(&[&kept]));
    assert!(kept.replay(&home).exists() && !gone.replay(&home).exists());
}

#[test]
fn a_newer_release_keeps_its_records() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    std::fs::write(home.records(), "{\"format\": 3}").unwrap();
    let refused = Records::file(&home, &record(1, Verdict::Won, 3), b"replay");
    assert!(refused.is_err_and(|error| error.to_string().contains("newer release")));
    assert_eq!(
        std::fs::read_to_string(home.records()).unwrap(),
        "{\"format\": 3}"
    );
}

#[test]
fn squads_of_one_name_read_alike_but_are_ranked_apart() {
    let [first, second] = [b"one", b"two"].map(|ships| Contest {
        options: vec![Contest::squad("Red (list 2)", ships)],
        ..record(1, Verdict::Won, 5).contest
    });
    assert_eq!(first.terms(), "Red (list 2)");
    assert_eq!(second.terms(), "Red (list 2)");
    assert_ne!(first.exact_terms(), second.exact_terms());
}
