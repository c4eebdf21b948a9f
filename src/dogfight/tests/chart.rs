//! The mission's pilot.

use super::*;
use crate::dogfight::rules::{Ruling, chart};
use crate::dogfight::state::Reason;
use crate::dogfight::state::Whereabouts;

/// The chart flies ship 0.
fn charted(ships: &[(&str, Spot)]) -> Scene {
    let mut scene = Scene::new(ships);
    scene.chart(0);
    scene
}

fn flown(scene: &Scene) -> (u8, Bearing, Option<Ruling>) {
    let (flight, Cause::Chart(roll)) = scene.flown() else {
        panic!("no roll")
    };
    (flight.maneuver.speed, flight.maneuver.bearing, roll.ruling)
}

fn decisions(scene: &Scene) -> Vec<(Choice, Reason)> {
    let all = scene.heard().iter().filter_map(|what| match what {
        Happening::Decided { choice, reason, .. } => Some((*choice, *reason)),
        _ => None,
    });
    all.collect()
}

#[test]
fn missing_speeds_and_blank_cells_are_rerolled() {
    let mut scene = charted(&[("rookiepilot", ORIGIN), ("academypilot", CORNER)]);
    scene.d6(&[5, 6, 1, 1, 6, 4]).activate(0);
    let Cause::Chart(roll) = scene.flown().1 else {
        panic!("no roll")
    };
    assert_eq!(
        (&roll.speed_dice[..], &roll.column_dice[..]),
        (&[5, 6, 1][..], &[1, 6, 4][..])
    );
    assert_eq!(flown(&scene), (1, BankRight, None));
}

#[test]
fn a_row_with_one_maneuver_needs_no_second_die() {
    let mut scene = charted(&[("academypilot", ORIGIN), ("rookiepilot", CORNER)]);
    assert_eq!(flown(scene.d6(&[5, 1]).activate(0)), (5, Straight, None));
    assert_eq!(scene.game.dice_mut().script_left(), 1);
}

#[test]
fn each_ship_has_the_charts_odds() {
    for (pilot, may_turn, green) in [
        ("rookiepilot", 1.0 / 4.0, 3.0 / 10.0),
        ("goldsquadronpilot", 1.0 / 4.0, 8.0 / 45.0),
        ("prototypepilot", 6.0 / 25.0, 16.0 / 25.0),
        ("outerrimsmuggler", 1.0 / 3.0, 1.0 / 5.0),
        ("academypilot", 6.0 / 25.0, 4.0 / 25.0),
        ("tempestsquadronpilot", 1.0 / 5.0, 7.0 / 25.0),
        ("alphasquadronpilot", 6.0 / 25.0, 11.0 / 25.0),
        ("bountyhunter", 3.0 / 10.0, 3.0 / 10.0),
    ] {
        let mut scene = Scene::new(&[(pilot, ORIGIN)]);
        let chance = |ship: &Ship, counts: &dyn Fn(Maneuver) -> bool| -> f32 {
            chart::odds(ship)
                .into_iter()
                .filter(|(cell, _)| counts(*cell))
                .map(|(_, chance)| chance)
                .sum()
        };
        let turning = chance(&scene[0], &|cell| {
            chart::rule(scene.battle(), &scene[0], cell).1 == Some(Ruling::Koiogran)
        });
        scene[0].stress = 1;
        let clearing = chance(&scene[0], &|cell| {
            chart::chart(&scene[0]).get(cell) == Some(Difficulty::Green)
        });
        assert!(
            (turning - may_turn).abs() < 1e-6 && (clearing - green).abs() < 1e-6,
            "{pilot}: {turning} {clearing}"
        );
    }
}

#[test]
fn a_straight_with_nobody_in_arc_turns_round_unless_stressed_or_bumped() {
    for (enemy, stress, bearing) in [
        (CORNER, 0, Koiogran),
        (CORNER, 1, Straight),
        ((0.0, 430.0, 0.0), 0, Straight),
        ((35.0, -245.0, 0.0), 0, Straight),
    ] {
        let mut scene = charted(&[("academypilot", (0.0, -400.0, 0.0)), ("rookiepilot", enemy)]);
        scene[0].stress = stress;
        assert_eq!(flown(scene.d6(&[3, 3]).activate(0)).1, bearing);
        assert_eq!(scene[0].stress, u8::from(bearing == Koiogran));
    }
}

#[test]
fn the_shortest_turn_saves_a_ship_with_room_for_it() {
    for (pilot, room, speed) in [("academypilot", 75.0, 1), ("rookiepilot", 102.5, 2)] {
        for (short, ruling) in [(0.0, Ruling::ShortestTurn), (0.1, Ruling::Leaves)] {
            let mut scene = charted(&[(pilot, (0.0, EDGE - room + short, 0.0))]);
            assert_eq!(
                flown(scene.d6(&[4]).activate(0)),
                (speed, TurnLeft, Some(ruling))
            );
            assert_eq!(scene[0].is_flying(), short == 0.0);
        }
    }
}

#[test]
fn between_two_turns_clearance_decides_and_then_the_enemy() {
    let turn = |x, enemy_x| {
        let mut scene = charted(&[
            ("academypilot", (x, EDGE - 150.0, 0.0)),
            ("rookiepilot", (enemy_x, 0.0, 0.0)),
        ]);
        flown(scene.d6(&[5]).activate(0)).1
    };
    assert_eq!(
        [
            turn(0.0, 200.0),
            turn(0.0, -200.0),
            turn(100.0 - EDGE, -430.0)
        ],
        [TurnRight, TurnLeft, TurnRight]
    );
}

#[test]
fn a_ship_that_leaves_is_out_of_play_and_comes_back_with_its_fastest_straight() {
    for (pilot, enemy, speed, inside, aside) in [
        ("academypilot", "rookiepilot", 5, 220.0, 55.0),
        ("rookiepilot", "academypilot", 4, 180.0, 82.5),
    ] {
        let mut scene = charted(&[
            (pilot, (0.0, EDGE - 30.0, 0.0)),
            (enemy, (100.0, 200.0, 0.0)),
        ]);
        scene.lock(1, 0).d6(&[4]).activate(0)[0].take_critical(critical("consolefire"));
        assert!(
            scene[0].whereabouts == Whereabouts::Away
                && scene.shots(0).is_empty()
                && scene.shots(1).is_empty()
        );
        assert_eq!(
            (
                scene.combat().hazard_dice(),
                scene.game.outcome(),
                scene[1].locks.len()
            ),
            (0, None, 1)
        );
        scene.activate(0);
        assert_eq!(
            (scene.flown().0.maneuver, scene.flown().1),
            (Maneuver::new(speed, Straight), &Cause::Reentry)
        );
        assert_pose(scene.flown().0.end.pose, (aside, EDGE - inside, 180.0));
        assert_eq!(decisions(&scene).len(), 1, "it acts as usual");
    }
}

#[test]
fn a_y_wing_comes_back_with_its_red_4_unless_stressed() {
    let mut scene = Scene::new(&[("goldsquadronpilot", ORIGIN)]);
    assert_eq!(chart::fastest_straight(&scene[0]).speed, 4);
    scene[0].stress = 1;
    assert_eq!(chart::fastest_straight(&scene[0]).speed, 3);
}

#[test]
fn a_ship_whose_way_back_is_blocked_waits() {
    let blockers = [50.0, 160.0].map(|inside| ("bountyhunter", (0.0, EDGE - inside, 0.0)));
    let mut scene = charted(&[
        ("rookiepilot", (0.0, EDGE + 20.0, 180.0)),
        blockers[0],
        blockers[1],
    ]);
    scene[0].whereabouts = Whereabouts::Away;
    assert_eq!(scene.activate(0)[0].whereabouts, Whereabouts::Away);
    assert_pose(scene[0].pose, (0.0, EDGE + 20.0, 180.0));
}

#[test]
fn it_rolls_to_gain_a_shot_or_to_escape_one_and_otherwise_focuses() {
    let decided = |enemy| {
        decisions(charted(&[("academypilot", ORIGIN), ("rookiepilot", enemy)]).arrive(0))[0]
    };
    assert_eq!(
        decided((170.0, 120.0, 0.0)),
        (Choice::Act(roll(Hand::Right, 20.0)), Reason::MoveForShot)
    );
    assert!(matches!(
        decided((100.0, -130.0, 0.0)),
        (
            Choice::Act(Action::Roll {
                hand: Hand::Left,
                ..
            }),
            Reason::MoveToEscape
        )
    ));
    assert_eq!(
        decided(MID),
        (Choice::Act(Action::Focus), Reason::FocusNext)
    );
}

#[test]
fn it_locks_the_ship_that_it_would_attack_and_then_focuses() {
    let mut scene = charted(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", WING),
        ("academypilot", FAR),
    ]);
    scene.arrive(0).next_round()[0].locks.clear();
    assert_eq!(
        decisions(&scene)[0].0,
        Choice::Act(Action::Lock(scene.id(2)))
    );
    assert_eq!(scene.lock(0, 2).arrive(0)[0].focus, 1);
}

#[test]
fn on_its_last_hull_point_it_evades_if_it_can() {
    for (pilot, enemy, evade) in [
        ("tempestsquadronpilot", "rookiepilot", 1),
        ("rookiepilot", "academypilot", 0),
    ] {
        let mut scene = charted(&[(pilot, ORIGIN), (enemy, (170.0, 120.0, 0.0))]);
        scene[0].take_critical(critical("directhit"));
        assert_eq!(
            (scene.arrive(0)[0].evade, scene[0].locks.len() as u8),
            (evade, 1 - evade)
        );
    }
}

#[test]
fn vader_goes_down_the_list_twice_and_nobody_boosts_or_pushes() {
    let mut scene = charted(&[
        ("darthvader pushthelimit engineupgrade", ORIGIN),
        ("rookiepilot", MID),
    ]);
    let ship = &scene.arrive(0)[0];
    assert_eq!(
        (ship.locks.len(), ship.focus, ship.evade, ship.stress),
        (1, 1, 0, 0)
    );
}

#[test]
fn it_repairs_only_when_nothing_else_is_possible() {
    for (card, reason) in [
        ("consolefire", Reason::FocusNext),
        ("damagedsensorarray", Reason::NothingElse),
    ] {
        let mut scene = charted(&[("academypilot", ORIGIN), ("rookiepilot", MID)]);
        scene[0].take_critical(critical(card));
        assert_eq!(decisions(scene.arrive(0))[0].1, reason);
    }
}

#[test]
fn it_attacks_the_closest_then_the_most_damaged_then_the_best_pilot() {
    for (second, y, damage, target, reason) in [
        ("darthvader", 201.5, 1, Some(1), Reason::ClosestEnemy),
        ("academypilot", 200.9, 1, Some(2), Reason::MostDamaged),
        ("darthvader", 200.0, 0, Some(2), Reason::HighestSkill),
        ("academypilot", 200.0, 0, None, Reason::RandomTarget),
    ] {
        let mut scene = charted(&[
            ("rookiepilot", ORIGIN),
            ("academypilot", (-25.0, 200.0, 0.0)),
            (second, (25.0, y, 0.0)),
        ]);
        scene[2].facedown = damage;
        let (choice, given) = decisions(scene.turn(0))[0];
        assert_eq!(given, reason);
        assert!(
            target.is_none_or(|target| choice == Choice::attack(scene.id(target), Arms::Primary))
        );
    }
}

#[test]
fn it_picks_the_target_first_and_then_a_secondary_weapon_if_it_can() {
    for (locked, arms) in [
        (1, Arms::Secondary(upgrade("protontorpedoes"))),
        (2, Arms::Primary),
    ] {
        let mut scene = charted(&[
            ("rookiepilot protontorpedoes", ORIGIN),
            ("academypilot", MID),
            ("academypilot", FAR),
        ]);
        assert_eq!(
            decisions(scene.lock(0, locked).turn(0))[0].0,
            Choice::attack(scene.id(1), arms)
        );
    }
}

#[test]
fn it_rerolls_focus_faces_only_without_a_token() {
    for (focus, dice) in [
        (1, &[Blank, Focus, Hit, Focus][..]),
        (0, &[Blank, Focus, Hit, Hit, Hit]),
    ] {
        let mut scene = charted(&[("rookiepilot", ORIGIN), ("bountyhunter", MID)]);
        scene[0].focus = focus;
        assert_eq!(
            scene
                .lock(0, 1)
                .red(dice)
                .green(&[Blank; 2])
                .turn(0)
                .landed(),
            [(3, 0)]
        );
    }
}

#[test]
fn it_spends_only_the_defence_tokens_that_it_needs_and_evade_first() {
    for (hits, green, left) in [
        (1, [Evade, Focus, Focus], (1, 1)),
        (1, [Blank, Focus, Focus], (1, 0)),
        (2, [Blank, Focus, Focus], (0, 1)),
        (3, [Blank, Focus, Focus], (0, 0)),
        (3, [Blank, Blank, Blank], (1, 0)),
    ] {
        let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
        (scene[1].focus, scene[1].evade) = (1, 1);
        scene
            .chart(1)
            .red(&[Hit; 3][..hits])
            .red(&[Blank; 3][hits..])
            .green(&green)
            .attack();
        assert_eq!((scene[1].focus, scene[1].evade), left);
    }
}

#[test]
fn the_player_may_choose_for_the_enemy() {
    let mut scene = Scene::duel("academypilot", "rookiepilot", MID);
    scene
        .chart(0)
        .game
        .apply(&Command::ChooseForEnemy(true), &mut Events::muted())
        .unwrap();
    assert_eq!(scene.d6(&[1, 1]).activate(0).act(Action::Evade)[0].evade, 1);
}

#[test]
fn a_chart_ship_that_is_turned_off_the_board_by_a_card_comes_back() {
    let mut scene = Scene::new(&[
        ("sabersquadronpilot daredevil", (0.0, EDGE - 30.0, 0.0)),
        ("rookiepilot", CORNER),
    ]);
    scene
        .chart(0)
        .game
        .apply(&Command::ChooseForEnemy(true), &mut Events::muted())
        .unwrap();
    scene
        .arrive(0)
        .act_card("daredevil")
        .choose(Choice::Fly(Maneuver::new(1, TurnLeft)));
    assert_eq!(scene[0].whereabouts, Whereabouts::Away);
}
