use proptest::prelude::*;

use super::*;
use crate::table::{Area, Vector};

const PLACES: &str = r#"
    zones: [(name: "Pad", shape: Circle(at: (20, 0), radius: 3)), (name: "Home", shape: Rectangle(at: (0, 0), size: (6, 6)))],
    markers: [(name: "Crate", at: (0, 10)), (name: "Crate", at: (0, -10))],"#;

fn mission(text: &str) -> Mission {
    crate::files::from_ron(&format!("({PLACES} {text})"))
}

/// Pieces 0 and 1 are Scouts, 2 is the Medic, 3 a Beacon, and 4 and 5 are enemy Raiders.
struct Table {
    mission: Mission,
    progress: Progress,
    round: u32,
    pieces: Vec<Piece<'static>>,
}

impl Table {
    fn new(text: &str) -> Self {
        let names = ["Scouts", "Scouts", "Medic", "Beacon", "Raiders", "Raiders"];
        let pieces = names.into_iter().zip(0..).map(|(name, id)| Piece {
            id,
            team: if id < 4 { Team::Player } else { Team::Enemy },
            name,
            at: Vector::new(if id < 4 { 0.0 } else { -20.0 }, 0.0),
            reach: 2.0,
            fate: Fate::Present,
            is_fixed: id == 3,
            is_able: id != 3,
        });
        let mut table = Self {
            mission: mission(text),
            progress: Progress::default(),
            round: 0,
            pieces: pieces.collect(),
        };
        table.judge(Moment::PhaseEnds);
        table.round = 1;
        table.judge(Moment::RoundBegins);
        table
    }

    fn scene(&self) -> Scene<'_> {
        Scene::new(
            &self.mission,
            &self.progress,
            self.round,
            self.pieces.clone(),
        )
    }

    fn judge(&mut self, moment: Moment) -> Vec<News> {
        let all = self.scene().judge(moment);
        all.iter()
            .for_each(|&news| self.progress.note(self.round, news));
        all
    }

    fn put(&mut self, piece: usize, x: f32, y: f32) -> Vec<News> {
        self.pieces[piece].at = Vector::new(x, y);
        self.judge(Moment::PhaseEnds)
    }

    fn kill(&mut self, piece: usize) -> Option<Verdict> {
        self.pieces[piece].fate = Fate::Lost;
        self.judge(Moment::PhaseEnds);
        self.progress.verdict()
    }

    fn end_round(&mut self) -> Option<Verdict> {
        self.judge(Moment::RoundEnds);
        self.judge(Moment::BetweenRounds);
        self.round += 1;
        self.judge(Moment::RoundBegins);
        self.progress.verdict()
    }
}

#[test]
fn a_zone_counts_only_for_rounds_that_end_with_no_enemy_in_it() {
    let mut table = Table::new(r#"objectives: [(name: "A", goal: Hold(zone: "home", rounds: 2))]"#);
    assert_eq!(table.end_round(), None);
    table.put(4, 1.0, 1.0);
    assert_eq!((table.end_round(), table.scene().tally(0)), (None, (1, 2)));
    table.pieces[4].is_able = false;
    assert_eq!(table.end_round(), Some(Verdict::Won));
}

#[test]
fn a_later_step_gets_nothing_from_the_round_that_opened_it() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Survive(rounds: 1)), (join: Then, name: "B", goal: Survive(rounds: 1))]"#,
    );
    assert_eq!(table.scene().status(1), Status::Later);
    assert_eq!(
        [table.end_round(), table.end_round()],
        [None, Some(Verdict::Won)]
    );
}

#[test]
fn and_binds_closer_than_or() {
    let text = r#"objectives: [
        (name: "A", goal: Destroy(who: Enemy)), (name: "B", goal: Protect(who: Named("Beacon"))),
        (join: Or, name: "C", goal: Escort(unit: "Medic", zone: "Pad"))]"#;
    let mut table = Table::new(text);
    assert_eq!([4, 5].map(|it| table.kill(it)), [None, Some(Verdict::Won)]);
    assert_eq!(
        [1, 2].map(|it| table.scene().status(it)),
        [Status::Met, Status::Dropped]
    );

    let mut table = Table::new(text);
    assert_eq!([3, 4, 5].map(|it| table.kill(it)), [None; 3]);
    assert_eq!(table.kill(2), Some(Verdict::Failed(1)));
}

#[test]
fn losing_what_a_later_step_needs_ends_the_mission_at_once() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Survive(rounds: 3)), (join: Then, name: "B", goal: Escort(unit: "Medic", zone: "Pad"))]"#,
    );
    let verdict = table.kill(2).unwrap();
    assert_eq!(
        verdict.words(&table.mission),
        "\"B\" failed: Medic was lost."
    );
}

#[test]
fn a_marker_falls_with_its_carrier_and_another_brings_it_in() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Fetch(marker: "Crate", zone: "Home", count: 1))]"#,
    );
    assert_eq!(table.put(0, 0.0, 7.9), []);
    assert_eq!(table.put(0, 0.0, 8.0), [News::Taken { marker: 0, by: 0 }]);
    table.put(0, 0.0, 6.0);
    table.kill(0);
    assert_eq!(
        table.scene().marker(0),
        MarkerState::Lying(Vector::new(0.0, 6.0))
    );
    table.put(1, 0.0, 4.5);
    assert_eq!(
        table.put(1, 0.0, 3.0).last(),
        Some(&News::Decided(Verdict::Won))
    );
}

#[test]
fn scanning_and_leaving_wait_for_the_end_of_the_round() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Scan(marker: "Crate")), (join: Then, name: "B", goal: Extract(zone: "Pad", count: 2))]"#,
    );
    assert_eq!(
        [
            table.put(0, 0.0, 9.0),
            table.put(1, 0.0, -9.0),
            table.put(2, 20.0, 0.0)
        ],
        [[]; 3]
    );
    table.end_round();
    assert_eq!(
        (table.scene().status(0), table.scene().tally(1)),
        (Status::Met, (0, 2))
    );
    assert_eq!(table.end_round(), None);
    assert_eq!(
        [2, 0, 1].map(|it| table.kill(it)),
        [None, None, Some(Verdict::Failed(1))]
    );
}

#[test]
fn an_event_changes_the_objective_before_the_old_one_decides_the_game() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Protect(who: Named("Beacon"))), (name: "B", goal: Survive(rounds: 9)), (name: "C", goal: Reach(zone: "Pad", count: 1))],
        events: [(when: Failed("A"), do: [Drop("A"), Drop("B"), Add("C"), Order(who: Enemy, orders: Guard("Pad"))])]"#,
    );
    assert_eq!(table.put(0, 20.0, 0.0), []);
    assert_eq!(table.scene().orders(&table.pieces[4]), &Orders::Free);
    assert_eq!(table.kill(3), Some(Verdict::Won));
    assert_eq!(
        table.scene().orders(&table.pieces[4]),
        &Orders::Guard("Pad".into())
    );
}

#[test]
fn a_mission_is_lost_to_time_to_an_event_or_with_the_last_that_can_move() {
    let text = r#"rounds: 2, objectives: [(name: "A", goal: Destroy(who: Enemy))],
        events: [(when: Entered(who: Enemy, zone: "Pad"), do: [Lose("They got away.")])]"#;
    let [mut slow, mut passed, mut beaten] = [text; 3].map(Table::new);
    assert_eq!(
        [slow.end_round(), slow.end_round()],
        [None, Some(Verdict::OutOfTime)]
    );
    assert_eq!(
        passed.put(5, 20.0, 2.0).last(),
        Some(&News::Decided(Verdict::LostBy(0)))
    );
    assert_eq!(
        [0, 1, 2].map(|it| beaten.kill(it)),
        [None, None, Some(Verdict::NobodyLeft)]
    );
}

#[test]
fn supply_buys_a_squad_once() {
    let mut table = Table::new(
        r#"objectives: [(name: "A", goal: Survive(rounds: 9)), (join: Bonus, name: "B", goal: Survive(rounds: 1), supply: 2)],
        units: [(name: "Help", side: Player, what: "1 scout", place: Edge(South))],
        offers: [(name: "Squad", boon: Squad("Help")), (name: "Guns", boon: Barrage)]"#,
    );
    let (pick, board) = (
        Pick {
            offer: Some(0),
            at: Vector::ZERO,
        },
        Vector::splat(48.0),
    );
    assert!(
        table
            .progress
            .refuses(&table.mission, pick, board)
            .is_some()
    );
    table.end_round();
    assert_eq!(table.progress.refuses(&table.mission, pick, board), None);
    assert_eq!(
        table
            .progress
            .newly_called(&table.mission, News::Picked(pick)),
        [0]
    );
    table.progress.note(1, News::Picked(pick));
    table.end_round();
    assert_eq!(table.progress.supply(&table.mission), 1);
    assert_eq!(
        table.progress.refuses(&table.mission, pick, board),
        Some("that is not on offer")
    );
}

fn problems(text: &str) -> Vec<String> {
    let group = |name: &str, team, count, speed| Group {
        name: name.into(),
        team,
        count,
        speed,
        start: Area::Circle {
            at: (0.0, 0.0),
            radius: 1.0,
        },
    };
    let cast = Cast {
        board: Vector::splat(48.0),
        groups: vec![
            group("Scouts", Team::Player, 2, 4.0),
            group("Beacon", Team::Player, 1, 0.0),
            group("Raiders", Team::Enemy, 2, 6.0),
        ],
        has_waves: false,
        reach: 2.0,
    };
    mission(text)
        .problems(&cast)
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn check_names_what_refers_to_nothing_or_cannot_be_met() {
    let goal = |goal: &str| format!(r#"rounds: 3, objectives: [(name: "A", goal: {goal})]"#);
    assert_eq!(problems(&goal(r#"Scan(marker: "crate")"#)), [""; 0]);
    for (text, cause) in [
        (
            goal(r#"Hold(zone: "Pda", rounds: 1)"#),
            "there is no zone \"Pda\"",
        ),
        (
            goal(r#"Destroy(who: Named("Raider"))"#),
            "did you mean \"Raiders\"?",
        ),
        (
            goal("Destroy(who: Enemy, count: 3)"),
            "it needs 3 of the enemy, and there are 2",
        ),
        (
            goal(r#"Destroy(who: Named("Scouts"))"#),
            "cannot attack their own side",
        ),
        (
            goal(r#"Escort(unit: "Beacon", zone: "Pad")"#),
            "Beacon cannot move",
        ),
        (
            goal(r#"Escort(unit: "Scouts", zone: "Pad")"#),
            "it takes at least 4 rounds",
        ),
        (
            goal(r#"Scan(marker: "Crate", count: 3)"#),
            "and there are 2",
        ),
        (goal("Protect(who: Player)"), "nothing wins it"),
        (
            goal(r#"Survive(rounds: 2)), (join: Then, name: "B", goal: Survive(rounds: 2)"#),
            "the steps take at least 4",
        ),
        (
            goal("Survive(rounds: 2)") + r#", events: [(when: Round(4), do: [Say("Late.")])]"#,
            "no round 4",
        ),
        (
            goal(r#"Destroy(who: Named("Raiders"))"#)
                + r#", units: [(name: "Raiders", side: Enemy, what: "", place: Edge(North))], events: [(when: Met("A"), do: [Reinforce("Raiders")])]"#,
            "it can never be met",
        ),
    ] {
        let found = problems(&text);
        assert!(
            found.first().is_some_and(|it| it.contains(cause)),
            "{text}: {found:?}"
        );
    }
}

proptest! {
    #[test]
    fn however_the_pieces_fare_the_mission_ends_in_time_and_nothing_is_settled_twice(
        joins in prop::collection::vec(0..4_usize, 6),
        deeds in prop::collection::vec((0..6_usize, 0..6_usize), 0..40),
    ) {
        let goals = [
            r#"Fetch(marker: "Crate", zone: "Home")"#, r#"Protect(who: Named("Medic"))"#, r#"Extract(zone: "Pad")"#,
            r#"Hold(zone: "Home", rounds: 2)"#, "Destroy(who: Enemy)", r#"Scan(marker: "Crate")"#,
        ];
        let objectives = goals.iter().zip(&joins).enumerate().map(|(index, (goal, &join))| {
            format!(r#"(join: {}, name: "{index}", goal: {goal}),"#, ["And", "Or", "Then", "Bonus"][join])
        });
        let mut table = Table::new(&format!("rounds: 8, objectives: [{}]", String::from_iter(objectives)));
        for (piece, deed) in deeds {
            match [(0.0, 0.0), (20.0, 0.0), (0.0, 10.0), (0.0, -10.0)].get(deed) {
                Some(&(x, y)) => drop(table.put(piece, x, y)),
                None if deed == 4 => drop(table.kill(piece)),
                None => drop(table.end_round()),
            }
        }
        prop_assert!((0..8).filter_map(|_| table.end_round()).next().is_some());
        for objective in 0..goals.len() {
            let settles = |news: &News| [News::Met(objective), News::Failed(objective)].contains(news);
            prop_assert!(table.progress.news().filter(settles).count() <= 1);
        }
    }
}
