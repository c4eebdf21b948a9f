//! A mission's rules in the dogfight.

use super::*;
use crate::mission::{Activity, Boon, News, OnMission, Pick, Verdict};
use crate::table::{Edge, Problem};

pub fn file(text: &str) -> LevelFile {
    crate::files::from_ron(text)
}

/// A level whose only ships are the mission's: Lead, at the middle and facing north, and `units`.
pub fn staged(units: &str, rest: &str) -> LevelFile {
    file(&format!(
        r#"Dogfight(format: 2, name: "Test", rebel: [], imperial: [], mission: (
            units: [(name: "Lead", side: Player, what: "rookiepilot", place: At([(0.0, 0.0)])), {units}],
            {rest}))"#
    ))
}

pub fn opened(file: LevelFile, seats: BySide<Seat>) -> Game {
    new_game(Level::new(file).unwrap().into(), 1, seats)
}

/// People fly both sides.
fn by_hand(units: &str, rest: &str) -> Game {
    let mut game = opened(staged(units, rest), BySide::from_fn(|_| Seat::Person));
    play_on(&mut game, &mut Events::muted());
    game
}

fn order(game: &mut Game, command: Command) -> Vec<Happening> {
    let mut events = Events::recording();
    game.apply(&command, &mut events).unwrap();
    play_on(game, &mut events);
    events.take().into_iter().map(|event| event.what).collect()
}

/// Every ship flies a straight 2, and passes all else.
fn fly_round(game: &mut Game) {
    let round = game.round();
    while game.round() == round {
        let command = match game.waiting() {
            Waiting::Dials(side) => {
                let dial = |ship: &Ship| DialSetting::new(ship.id, Maneuver::new(2, Straight));
                Command::SetDials(game.battle().dialled(side).map(dial).collect())
            }
            Waiting::Choice(prompt) => Command::Choose(*prompt.options.last().unwrap()),
            _ => return,
        };
        order(game, command);
    }
}

const SURVIVE: &str = r#"objectives: [(name: "Last", goal: Survive(rounds: 3))],"#;
const AHEAD: &str = r#"zones: [(name: "Ahead", shape: Circle(at: (0.0, 120.0), radius: 30.0))],"#;
const FAR_TIE: &str = r#"(name: "Bandit", side: Enemy, what: "academypilot", place: At([(400.0, 400.0)]), facing: 180.0),"#;

#[test]
fn an_empty_sky_wins_nothing_and_the_verdict_ends_the_game() {
    let mut game = by_hand("", SURVIVE);
    (0..2).for_each(|_| fly_round(&mut game));
    assert_eq!(
        (game.outcome(), game.activity()),
        (None, Some(Activity::Moving))
    );
    fly_round(&mut game);
    let outcome = game.outcome().unwrap();
    assert_eq!(
        (outcome.winner, outcome.rounds, outcome.reason),
        (Some(Side::South), 3, Ending::Objective)
    );
}

#[test]
fn an_extracted_ship_leaves_alive_and_is_no_loss() {
    let goal = r#"objectives: [(name: "Out", goal: Extract(zone: "Ahead"))],"#;
    let mut game = by_hand(FAR_TIE, &format!("{AHEAD}{goal}"));
    game.battle_mut()[ShipId(1)].locks.push(ShipId(0));
    fly_round(&mut game);
    let battle = game.battle();
    assert_eq!(battle[ShipId(0)].whereabouts, Whereabouts::Extracted);
    assert!(game.tally().losses.is_empty() && battle[ShipId(1)].locks.is_empty());
    assert_eq!(battle.progress.verdict(), Some(Verdict::Won));
}

#[test]
fn reinforcements_are_foreseen_and_come_abreast_as_their_round_begins() {
    let units = r#"(name: "Late", side: Enemy, what: "2 academypilot", place: Edge(East)),"#;
    let rest = r#"forewarned: true, events: [(when: Round(2), do: [Reinforce("Late")])],"#;
    let mut game = by_hand(units, &format!("{SURVIVE}{rest}"));
    let [coming] = &game.coming()[..] else {
        panic!("{:?}", game.coming())
    };
    assert_eq!(
        (coming.what.as_str(), coming.edge),
        ("2 TIE fighters", Some(Edge::East))
    );
    assert_eq!(
        (
            game.battle().flying().count(),
            game.battle().strength(Side::North)
        ),
        (1, 0)
    );
    fly_round(&mut game);
    assert_pose(game.battle()[ShipId(1)].pose, (436.2, 0.0, 270.0));
    assert_pose(game.battle()[ShipId(2)].pose, (436.2, -70.0, 270.0));
    assert_eq!(game.battle()[ShipId(2)].name(), "Late 2");
    assert!(game.coming().is_empty() && game.battle().dialled(Side::North).count() == 2);
}

#[test]
fn a_turret_never_moves_and_fires_astern_and_a_shuttle_never_fires() {
    let units = r#"(name: "Gun", side: Enemy, what: "turret", place: At([(0.0, 300.0)])),
        (name: "Bus", side: Enemy, what: "shuttle", place: At([(100.0, -100.0)])),"#;
    let mut game = by_hand(units, SURVIVE);
    let (gun, bus) = (ShipId(1), ShipId(2));
    assert_eq!(
        Vec::from_iter(game.battle().dialled(Side::North).map(|it| it.id)),
        [bus]
    );
    fly_round(&mut game);
    let battle = game.battle();
    assert_pose(battle[gun].pose, (0.0, 300.0, 0.0));
    assert_eq!(battle.shots(&battle[gun])[0].range, 2);
    assert!(battle.shots(&battle[bus]).is_empty() && battle.tugs(&battle[gun]).is_empty());
}

/// At the choice after round 1, with two points of supply.
fn at_the_choice() -> Game {
    let units = format!(
        r#"{FAR_TIE} (name: "Spare", side: Player, what: "rookiepilot", place: Edge(South)),"#
    );
    let rest = r#"objectives: [(name: "Last", goal: Survive(rounds: 3)),
            (join: Bonus, name: "Go", goal: Reach(zone: "Ahead"), supply: 2)],
        offers: [(name: "A", boon: Squad("Spare")), (name: "B", boon: Barricade), (name: "C", boon: Barrage)],"#;
    let mut game = by_hand(&units, &format!("{AHEAD}{rest}"));
    fly_round(&mut game);
    assert_eq!(game.waiting(), Waiting::Pick);
    game
}

fn buy(offer: usize, x: f32, y: f32) -> Command {
    Command::Pick(Pick {
        offer: Some(offer),
        at: Vector::new(x, y),
    })
}

#[test]
fn a_barrage_rolls_three_dice_against_each_enemy_within_range_1() {
    let mut game = at_the_choice();
    let rolled = |told: &[Happening]| told.iter().any(|it| matches!(it, Happening::Rolled { .. }));
    assert!(!rolled(&order(&mut game, buy(2, 279.0, 280.0))));
    let hit = Colour::Red
        .faces()
        .iter()
        .position(|&face| face == Hit)
        .unwrap() as u8
        + 1;
    game.dice_mut().script([hit; 3]);
    assert!(rolled(&order(&mut game, buy(2, 281.0, 280.0))));
    assert_eq!(game.tally().losses[0].fate, Fate::Barrage);
    assert_eq!(game.waiting(), Waiting::Dials(Side::South));
}

#[test]
fn a_barricade_is_debris_on_the_board_and_a_squad_is_had_once() {
    let mut game = at_the_choice();
    order(&mut game, buy(0, 0.0, 0.0));
    for refused in [
        buy(0, 0.0, 0.0),
        buy(3, 0.0, 0.0),
        buy(1, 500.0, 0.0),
        buy(1, f32::NAN, 0.0),
        Command::Step,
    ] {
        assert!(game.check(&refused).is_err(), "{refused:?}");
    }
    order(&mut game, buy(1, 450.0, 0.0));
    let cloud = &game.battle().asteroids[0];
    assert!(cloud.is_debris && cloud.outline().iter().all(|corner| corner.x <= 457.2));
    assert_eq!(
        cloud.outline(),
        game.footprint(&Boon::Barricade, Vector::new(450.0, 0.0))
    );
    assert_eq!(game.battle().dialled(Side::South).count(), 2);
}

#[test]
fn supply_that_is_kept_is_offered_again_after_the_next_round() {
    let mut game = at_the_choice();
    order(&mut game, Command::Pick(Pick::default()));
    assert_eq!(game.round(), 2);
    fly_round(&mut game);
    assert_eq!(game.waiting(), Waiting::Pick);
}

#[test]
fn a_save_whose_progress_is_impossible_is_refused() {
    let extracted = News::Extracted {
        piece: 9,
        objective: 0,
    };
    for news in [
        News::Met(7),
        extracted,
        News::Offered,
        News::Decided(Verdict::Won),
    ] {
        let mut game = by_hand("", SURVIVE);
        game.battle_mut().progress.note(1, news);
        assert_eq!(
            game.validate(),
            Err("the mission's progress is impossible".into())
        );
    }
    let what = Happening::Mission(extracted);
    assert!(!by_hand("", SURVIVE).show(&Event { round: 1, what }));
}

#[test]
fn a_pilot_has_its_own_name_skill_and_damage() {
    let rival = r#"(name: "Vex", side: Enemy, what: "soontirfel with pushthelimit, skill 1, damage 1", place: Edge(North)),"#;
    let mut file = staged(
        rival,
        r#"objectives: [(name: "Last", goal: Survive(rounds: 1)), (name: "Keep", goal: Protect(who: Named("Ansa Roe")))],"#,
    );
    file.south =
        ron::from_str(r#"[(pilot: "rookiepilot", name: "Ansa Roe", skill: 3, damage: 2)]"#)
            .unwrap();
    let game = opened(file, BySide::default());
    let told = |ship: &Ship| {
        (
            ship.name(),
            ship.skill(),
            ship.hull(),
            ship.upgrades().len(),
        )
    };
    assert_eq!(
        told(&game.battle()[ShipId(0)]),
        ("Ansa Roe".into(), 5, 1, 0)
    );
    assert_eq!(told(&game.battle()[ShipId(2)]), ("Vex".into(), 10, 2, 1));
}

#[test]
fn a_level_says_what_is_wrong_with_its_units() {
    let errors =
        |file: LevelFile| Vec::from_iter(file.problems().iter().map(Problem::to_string)).join("; ");
    for (what, place, cause) in [
        (
            "acadamypilot",
            "Edge(North)",
            "did you mean \"academypilot\"",
        ),
        (
            "academypilot with r2d2",
            "Edge(North)",
            "no free Astromech slot",
        ),
        (
            "academypilot with damage 3",
            "Edge(North)",
            "destroys a ship of hull 3",
        ),
        ("academypilot with skill 200", "Edge(North)", "past 12"),
        ("0 academypilot", "Edge(North)", "1 to 30 ships, not 0"),
        (
            "30 academypilot",
            "Edge(North)",
            "31 ships are more than the limit",
        ),
        ("turret", "At([(30.0, 0.0)])", "overlaps another ship"),
        ("turret", "At([(450.0, 0.0)])", "not wholly on the board"),
        ("turret", "At([(NaN, 0.0)])", "not a number"),
    ] {
        let found = errors(staged(
            &format!(r#"(name: "X", side: Enemy, what: "{what}", place: {place})"#),
            SURVIVE,
        ));
        assert!(
            found.starts_with("mission.units") && found.contains(cause),
            "{what}: {found}"
        );
    }
    assert!(
        errors(staged("", &format!("{SURVIVE} waves: [(round: 1)]"))).starts_with("mission.waves")
    );
    let mut file = staged("", SURVIVE);
    file.north = ron::from_str(r#"[(pilot: "turret")]"#).unwrap();
    assert!(errors(file).contains("only be a unit of a mission"));
}
