//! The computer's players in missions that they have never seen.

use super::missions::{SURVIVE, file, game_of, idle, named};
use super::*;
use crate::horde::ai::expert;
use crate::horde::preview::Suggestion;

const PLACES: &str = r#"rounds: 10,
    zones: [(name: "Far", shape: Circle(at: (18.0, 18.0), radius: 4.0)), (name: "Home", shape: Circle(at: (0.0, 0.0), radius: 3.0))],
    markers: [(name: "Box", at: (-18.0, 10.0)), (name: "Box", at: (-18.0, -6.0))]"#;

fn reasons(events: &[Event]) -> Vec<&str> {
    let said = events.iter().filter_map(|event| match event {
        Event::Order { why, .. } | Event::Remark(why) => Some(why.as_str()),
        _ => None,
    });
    said.collect()
}

#[test]
fn every_stand_in_meets_every_goal_round_a_wall_and_says_why() {
    let units = r#"units: [(name: "Cart", side: Player, what: "crawler", place: At([(-9.0, -9.0)])),
        (name: "Mast", side: Enemy, what: "beacon", place: At([(20.0, -18.0)]))]"#;
    for goal in [
        r#"Reach(who: Named("Squad"), zone: "Far")"#,
        r#"Extract(zone: "Far", count: 4)"#,
        r#"Hold(zone: "Far", rounds: 2)"#,
        r#"Escort(unit: "Cart", zone: "Far")"#,
        r#"Scan(marker: "Box")"#,
        r#"Fetch(marker: "Box", zone: "Home", count: 1)"#,
        r#"Destroy(who: Named("Mast"))"#,
    ] {
        let mut file = file(&format!(
            r#"{PLACES}, {units}, objectives: [(name: "The job", goal: {goal})]"#
        ));
        file.terrain =
            from_ron("[(kind: Wall, at: (10.0, 10.0), turn: 45.0, shape: Rectangle(6.0, 0.5))]");
        for defender in [Seat::Hold, Seat::Tactician, Seat::Expert] {
            let mut game = game_of(
                file.clone(),
                Setup {
                    defender,
                    ..Setup::default()
                },
            );
            let told = idle(&mut game, |_| false);
            assert_eq!(
                game.outcome().unwrap().reason,
                Ending::Objective,
                "{defender:?}: {goal}"
            );
            assert!(
                reasons(&told)
                    .iter()
                    .any(|why| why.contains("for \"The job\""))
            );
        }
    }
}

#[test]
fn attackers_obey_their_orders_and_when_free_go_for_what_is_protected() {
    let (beacon, far) = (Vector::new(-18.0, 16.0), Vector::splat(18.0));
    for (orders, goal, words) in [
        (
            r#"Hunt(Named("Squad"))"#,
            Vector::ZERO,
            "orders are to hunt Squad",
        ),
        (r#"GoTo("Far")"#, far, "orders are to make for Far"),
        (r#"Guard("Far")"#, far, "orders are to guard Far"),
        ("Free", beacon, "spoil \"Keep\""),
    ] {
        for (attacker, what) in [
            (Swarm::Script, "3 ork-boy"),
            (Swarm::Cunning, "3 hormagaunt"),
            (Swarm::Script, "2 wraith"),
        ] {
            let mission = format!(
                r#"{PLACES}, objectives: [(name: "Keep", goal: Protect(who: Named("Mast"))), (name: "Last", goal: Survive(rounds: 9))],
                units: [(name: "Mast", side: Player, what: "beacon", place: At([(-18.0, 16.0)])),
                (name: "Mob", side: Enemy, what: "{what}", place: At([(0.0, 21.0)]), orders: {orders})]"#
            );
            let mut game = game_of(
                file(&mission),
                Setup {
                    attacker,
                    ..Setup::default()
                },
            );
            let mob = named(&game, "Mob");
            let has_come =
                |game: &Game| game.members(mob).any(|it| it.spot.at.distance(goal) < 8.0);
            let told = idle(&mut game, |game| has_come(game) || game.round == 4);
            assert!(has_come(&game), "{what}: {orders}");
            assert!(
                reasons(&told).iter().any(|why| why.contains(words)),
                "{what}: {orders}"
            );
        }
    }
}

#[test]
fn a_stand_in_spends_its_supply_where_the_enemy_is_thickest() {
    let mission = SURVIVE.replace(
        "))]",
        r#")), (join: Bonus, name: "Pay", goal: Survive(rounds: 1), supply: 1)]"#,
    );
    let offers = r#"offers: [(name: "Wall", boon: Barricade), (name: "Guns", boon: Barrage)]"#;
    let mut scene = Scene {
        game: game_of(file(&format!("{mission}, {offers}")), Setup::default()),
        told: Vec::new(),
    };
    idle(&mut scene.game, |_| false);
    scene.file(Attacker, "1 genestealer", -15.0, 12.0);
    scene.file(Attacker, "6 genestealer", 15.0, 12.0);
    scene.game.setup.defender = Seat::Tactician;
    let command = scene.game.automatic().unwrap();
    assert!(
        matches!(command.bare(), Command::Pick(pick) if pick.offer == Some(1) && pick.at.x == 15.0)
    );
    assert!(command.remark().unwrap().contains("Shelling"));
}

#[test]
fn the_coach_suggests_the_errand_and_values_the_win() {
    let mut game = game_of(
        file(&format!(
            r#"{PLACES}, objectives: [(name: "Get there", goal: Reach(zone: "Far", count: 1))]"#
        )),
        Setup::default(),
    );
    idle(&mut game, |game| {
        game.waiting() == Waiting::Orders(Phase::Movement)
    });
    assert!(
        Suggestion::new(&game).advice[0]
            .grounds()
            .contains("Get there")
    );
    assert_eq!(expert::prospect(&game, 0), 1.0);
    idle(&mut game, |game| game.round == 10);
    assert_eq!(expert::prospect(&game, 0), 0.0);
}
