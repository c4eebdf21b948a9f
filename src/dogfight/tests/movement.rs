use super::*;

#[test]
fn red_adds_stress_and_green_removes_one() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    scene.fly(0, 4, Koiogran);
    assert_pose(scene[0].pose, (0.0, 200.0, 180.0));
    assert_eq!((scene[0].stress, scene.asked()), (1, None));
    scene[0].stress = 2;
    assert_eq!(scene.fly(0, 1, Straight).asked(), None);
    assert_eq!(scene.fly(0, 3, Straight)[0].stress, 1);
    assert!(scene.fly(0, 1, BankLeft).can(Action::Focus));
}

#[test]
fn a_stressed_ship_that_reveals_red_flies_a_white_straight_2() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    scene[0].stress = 1;
    scene.fly(0, 4, Koiogran);
    assert_pose(scene[0].pose, (0.0, 120.0, 0.0));
    assert_eq!(
        (scene[0].stress, scene.flown().0.difficulty),
        (1, Difficulty::White)
    );
}

#[test]
fn a_bump_at_the_edge_is_no_safety_if_the_other_ship_moves_first() {
    for (mover, other, room, is_at_risk) in [
        ("rookiepilot", "academypilot", 0.0, true),
        ("academypilot", "rookiepilot", 0.0, false),
        ("rookiepilot", "academypilot", 30.0, false),
    ] {
        let at = |back: f32| (0.0, EDGE - room - back, 0.0);
        let scene = Scene::new(&[(mover, at(120.0)), (other, at(22.0))]);
        let flight = scene.battle().flight(&scene[0], Maneuver::new(2, Straight));
        assert!(flight.bumped && !flight.off_board);
        let blocker = scene.battle().saved_by_a_bump(&scene[0], &flight);
        assert_eq!(blocker, is_at_risk.then(|| scene.id(1)));
    }
}

#[test]
fn a_bump_backs_up_along_the_template() {
    for (mover, speed, bearing, (x, y), end) in [
        ("rookiepilot", 2, Straight, (0.0, 130.0), (0.0, 90.0, 0.0)),
        (
            "rookiepilot",
            2,
            BankRight,
            (60.0, 150.0),
            (35.32, 107.44, 41.50),
        ),
        (
            "rookiepilot",
            2,
            BankLeft,
            (-60.0, 150.0),
            (-35.32, 107.44, -41.50),
        ),
        (
            "rookiepilot",
            2,
            TurnRight,
            (100.0, 82.5),
            (57.61, 79.95, 82.68),
        ),
        (
            "outerrimsmuggler",
            1,
            TurnRight,
            (110.0, 75.0),
            (47.24, 68.49, 80.64),
        ),
    ] {
        let mut scene = Scene::duel(mover, "academypilot", (x, y, 0.0));
        scene.fly(0, speed, bearing);
        assert_pose(scene[0].pose, end);
        assert_eq!(
            (scene.asked(), &scene[1].touching[..]),
            (None, &[scene.id(0)][..])
        );
    }
}

#[test]
fn a_ship_that_cannot_move_at_all_has_still_bumped() {
    let mut scene = Scene::duel("rookiepilot", "bountyhunter", (0.0, 60.0, 180.0));
    for _ in 0..2 {
        scene.fly(0, 1, Straight);
        assert_pose(scene[0].pose, ORIGIN);
        assert!(scene.flown().0.bumped && scene.asked().is_none());
        assert!(scene.shots(0).is_empty() && scene.shots(1).is_empty());
        scene.next_round();
    }
}

#[test]
fn a_bump_backs_up_until_clear_of_everyone() {
    let mut scene = Scene::new(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", (0.0, 130.0, 0.0)),
        ("academypilot", (0.0, 85.0, 0.0)),
    ]);
    scene.fly(0, 2, Straight);
    assert_pose(scene[0].pose, (0.0, 45.0, 0.0));
    assert_eq!(
        (&scene[0].touching[..], scene.targets(0)),
        (&[scene.id(2)][..], vec![1])
    );
}

#[test]
fn a_bumped_koiogran_does_not_turn_but_is_red_and_a_bumped_green_sheds_stress() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", (0.0, 210.0, 0.0));
    scene.fly(0, 4, Koiogran);
    assert_pose(scene[0].pose, (0.0, 170.0, 0.0));
    assert_eq!(scene[0].stress, 1);
    scene[1].pose = (0.0, 270.0, 0.0).into();
    assert_eq!(scene.fly(0, 1, Straight)[0].stress, 0);
    assert!(scene.flown().0.bumped);
}

#[test]
fn touching_takes_a_bump_and_ends_when_either_moves_off() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", (0.0, 120.0, 0.0));
    assert!(scene.fly(0, 1, Straight).can(Action::Focus));
    assert_eq!(scene.targets(0), [1]);
    scene.pass().next_round()[1].pose = (0.0, 180.0, 0.0).into();
    assert_eq!(scene.fly(0, 1, Straight).next_round().targets(0), [0; 0]);
    assert_eq!(scene.fly(1, 2, Straight).targets(0), [1]);
    assert!(scene[1].touching.is_empty());
}

#[test]
fn ships_pass_through_ships() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", NEAR);
    assert!(scene.fly(0, 4, Straight).can(Action::Focus));
    assert_pose(scene[0].pose, (0.0, 200.0, 0.0));
}

#[test]
fn landing_on_an_asteroid_costs_a_die_the_action_and_the_attack() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", FAR);
    scene.rock(26.0, 85.0, 10.0).red(&[Hit]).fly(0, 1, Straight);
    assert_eq!(
        (scene.hazard_dice(), scene[0].shields, scene.asked()),
        (1, 1, None)
    );
    assert_eq!((scene.targets(0), scene.targets(1)), (vec![], vec![0]));
}

#[test]
fn flying_over_an_asteroid_costs_a_die_and_the_action() {
    let mut scene = Scene::duel("academypilot", "rookiepilot", FAR);
    scene
        .rock(0.0, 80.0, 10.0)
        .red(&[Crit])
        .deck(&["stunnedpilot"])
        .fly(0, 4, Straight);
    assert_eq!(
        (
            scene.hazard_dice(),
            scene[0].faceup().count(),
            scene.asked()
        ),
        (1, 1, None)
    );
    assert_eq!(scene.targets(0), [1]);
}

#[test]
fn each_asteroid_is_a_die() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    scene
        .rock(0.0, 60.0, 10.0)
        .rock(15.0, 140.0, 10.0)
        .red(&[Focus, Blank])
        .fly(0, 4, Straight);
    assert_eq!((scene.hazard_dice(), scene[0].health()), (2, 5));
}

#[test]
fn leaving_an_asteroid_is_free() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    assert!(
        scene
            .rock(25.0, 0.0, 10.0)
            .fly(0, 2, Straight)
            .can(Action::Focus)
    );
    assert_eq!(scene.hazard_dice(), 0);
}

#[test]
fn after_a_bump_only_the_travelled_template_counts() {
    let mut scene = Scene::duel("rookiepilot", "bountyhunter", (0.0, 170.0, 0.0));
    assert_eq!(
        scene
            .rock(0.0, 160.0, 10.0)
            .fly(0, 4, Straight)
            .hazard_dice(),
        0
    );
}

#[test]
fn a_ship_that_flees_is_gone_at_once() {
    let mut scene = Scene::new(&[
        ("rookiepilot", (0.0, EDGE - 99.0, 0.0)),
        ("academypilot", FAR),
    ]);
    scene[1].pose = (0.0, 200.0, 0.0).into();
    scene.lock(1, 0).fly(0, 1, Straight);
    assert!(!scene[0].is_alive() && scene[1].locks.is_empty() && scene.game.tally().losses[0].fled);
    assert!(scene.shots(0).is_empty() && scene.shots(1).is_empty());
    assert_eq!(
        scene.combat().game.outcome().unwrap().winner,
        Some(Side::North)
    );
}

#[test]
fn a_template_off_the_board_is_harmless() {
    let mut scene = Scene::new(&[
        ("rookiepilot", (30.0 - EDGE, 0.0, -45.0)),
        ("academypilot", FAR),
    ]);
    scene.fly(0, 3, TurnRight);
    assert!(
        scene
            .flown()
            .0
            .outline()
            .iter()
            .any(|corner| corner.x < -EDGE)
    );
    assert_pose(scene[0].pose, (30.0 - EDGE, 155.56, 45.0));
    assert!(scene[0].is_flying());
}

#[test]
fn an_ionised_ship_drifts_and_then_acts() {
    for (pilot, tokens, length) in [("rookiepilot", 1, 80.0), ("outerrimsmuggler", 2, 120.0)] {
        let mut scene = Scene::duel(pilot, "academypilot", CORNER);
        scene[0].ion = tokens - 1;
        assert_eq!(scene.battle().dialled(Side::South).count(), 1);
        scene[0].ion = tokens;
        assert_eq!(scene.battle().dialled(Side::South).count(), 0);
        assert!(scene.activate(0).can(Action::Focus));
        assert_pose(scene[0].pose, (0.0, length, 0.0));
        assert_eq!(
            (scene[0].ion, scene.flown().0.difficulty),
            (0, Difficulty::White)
        );
    }
}
