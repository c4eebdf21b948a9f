use super::*;
use crate::dogfight::rules::Obstacle;

#[test]
fn a_barrel_roll_goes_sideways_with_some_play() {
    for (pilot, aside, play) in [
        ("rookiepilot experthandling", 80.0, 20.0),
        ("hansolo experthandling", 100.0, 40.0),
    ] {
        let mut scene = Scene::duel(pilot, "academypilot", CORNER);
        scene.arrive(0).act_card("experthandling");
        assert_eq!(
            scene.check(Choice::Act(roll(Hand::Left, play + 0.1))),
            Err(Refusal::SlidesTooFar(play))
        );
        assert!(scene.can(roll(Hand::Right, -play)) && !scene.can(roll(Hand::Right, f32::NAN)));
        assert_pose(scene.act(roll(Hand::Left, 7.5))[0].pose, (-aside, 7.5, 0.0));
    }
}

#[test]
fn a_barrel_roll_may_not_leave_the_board() {
    for (room, verdict) in [
        (99.0, Err(Refusal::Blocked(Obstacle::Edge))),
        (100.0, Ok(())),
    ] {
        let mut scene = Scene::new(&[
            ("academypilot", (room - EDGE, 0.0, 0.0)),
            ("rookiepilot", FAR),
        ]);
        assert_eq!(
            scene.arrive(0).check(Choice::Act(roll(Hand::Left, 0.0))),
            verdict
        );
    }
}

#[test]
fn a_roll_or_boost_may_not_end_on_a_ship_or_cross_an_asteroid() {
    let mut scene = Scene::duel("alphasquadronpilot", "rookiepilot", WING);
    scene.rock(0.0, 40.0, 5.0).arrive(0);
    assert_eq!(
        scene.check(Choice::Act(roll(Hand::Right, 0.0))),
        Err(Obstacle::Ship.into())
    );
    assert!(scene.can(roll(Hand::Left, 0.0)) && !scene.can(Action::Boost(Straight)));
    let mut scene = Scene::duel("alphasquadronpilot", "rookiepilot", CORNER);
    scene.rock(-40.0, 0.0, 5.0).arrive(0);
    assert_eq!(
        scene.check(Choice::Act(roll(Hand::Left, 0.0))),
        Err(Obstacle::Asteroid.into())
    );
    assert!(!scene.can(Action::Boost(TurnLeft)));
    assert_pose(
        scene.act(Action::Boost(BankRight))[0].pose,
        (37.57, 90.71, 45.0),
    );
}

#[test]
fn a_roll_that_fits_only_between_two_ships_is_offered() {
    let mut scene = Scene::new(&[
        ("academypilot", ORIGIN),
        ("rookiepilot", (80.0, 53.0, 0.0)),
        ("rookiepilot", (80.0, -33.0, 0.0)),
    ]);
    let options = scene.arrive(0).options();
    assert!(options.iter().any(|choice| matches!(
        choice,
        Choice::Act(Action::Roll {
            hand: Hand::Right,
            ..
        })
    )));
}

#[test]
fn a_lock_reaches_further_than_a_shot() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", (240.0, 240.0, 0.0));
    scene.arrive(0).act_lock(1);
    assert_eq!(scene[0].locks[..], [scene.id(1)]);
    assert!(scene.shots(0).is_empty());
}

#[test]
fn a_new_lock_replaces_the_old_in_any_direction_up_to_range_3() {
    let mut scene = Scene::new(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", CORNER),
        ("academypilot", (-340.0, 0.0, 0.0)),
    ]);
    scene.arrive(0);
    assert!(!scene.can(Action::Lock(scene.id(1))));
    scene.lock(0, 1).act_lock(2);
    assert_eq!(scene[0].locks[..], [scene.id(2)]);
}

#[test]
fn only_actions_on_the_bar_are_offered() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    assert_eq!(
        scene.arrive(0).options(),
        [Choice::Act(Action::Focus), Choice::Pass]
    );
}

#[test]
fn the_end_phase_clears_focus_and_evade_only() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", CORNER);
    let ship = &mut scene.lock(0, 1)[0];
    (ship.focus, ship.evade, ship.stress, ship.ion) = (2, 1, 1, 1);
    let ship = &scene.combat()[0];
    assert_eq!(
        (
            ship.focus,
            ship.evade,
            ship.stress,
            ship.ion,
            ship.locks.len()
        ),
        (0, 0, 1, 1, 1)
    );
}
