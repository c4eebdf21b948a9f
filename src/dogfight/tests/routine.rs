//! What is answered on a person's behalf, and what is left to them.

use super::*;
use crate::dogfight::ai::routine::{self, DefaultAction};

const SOUTH: Spot = (0.0, -300.0, 0.0);
const NORTH: Spot = (0.0, 430.0, 180.0);

fn answer(game: &Game, default: DefaultAction) -> Option<(Choice, Reason)> {
    let Waiting::Choice(prompt) = game.waiting() else {
        panic!("nothing is asked");
    };
    routine::action(game.battle(), &prompt, default)
        .or_else(|| routine::obvious(&game.view(game.battle()[prompt.ship].side), &prompt))
}

fn auto(scene: &Scene) -> Option<Choice> {
    answer(&scene.game, DefaultAction::Auto).map(|(choice, _)| choice)
}

const FOCUS: Option<Choice> = Some(Choice::Act(Action::Focus));

#[test]
fn a_ship_focuses_unasked_only_while_no_enemy_can_reach_it() {
    let mut scene = Scene::new(&[("academypilot", SOUTH), ("rookiepilot", NORTH)]);
    assert_eq!(auto(scene.arrive(0)), FOCUS);
    assert_eq!(answer(&scene.game, DefaultAction::Ask), None);
    // Out of range now, but a straight 4 would bring the X-wing within it.
    for (has_moved, expected) in [(false, None), (true, FOCUS)] {
        let mut scene = Scene::new(&[
            ("academypilot", SOUTH),
            ("rookiepilot", (0.0, 200.0, 180.0)),
        ]);
        scene[1].round.moved = has_moved;
        assert_eq!(auto(scene.arrive(0)), expected);
    }
}

#[test]
fn a_lock_or_a_roll_away_from_the_edge_is_the_players_to_decide() {
    assert_eq!(
        auto(Scene::duel("rookiepilot", "academypilot", MID).arrive(0)),
        None
    );
    let mut scene = Scene::new(&[
        ("academypilot", (0.0, 30.0 - EDGE, 180.0)),
        ("rookiepilot", NORTH),
    ]);
    assert_eq!(auto(scene.arrive(0)), None);
}

#[test]
fn a_default_is_taken_when_it_can_be_and_otherwise_gives_way() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    let lock = Choice::Act(Action::Lock(scene.id(1)));
    let game = &scene.arrive(0).game;
    assert_eq!(
        answer(game, DefaultAction::Lock),
        Some((lock, Reason::ByDefault))
    );
    assert_eq!(
        answer(game, DefaultAction::Evade),
        None,
        "an X-wing cannot evade"
    );
    let mut scene = locked("rookiepilot", "academypilot", MID);
    assert_eq!(
        answer(&scene.arrive(0).game, DefaultAction::Lock).map(|(choice, _)| choice),
        FOCUS
    );
}

#[test]
fn a_quiet_round_goes_to_repairs_and_costs_no_stress() {
    let mut scene = Scene::new(&[("soontirfel pushthelimit", SOUTH), ("rookiepilot", NORTH)]);
    let fire = critical("consolefire");
    scene[0].take_critical(fire);
    let repair = Choice::Act(Action::Card(Card::Damage(fire)));
    assert_eq!(auto(scene.arrive(0)), Some(repair));
    assert_eq!(auto(scene.choose(repair)), Some(Choice::Pass));
}

#[test]
fn an_only_shot_is_fired_but_a_target_or_a_torpedo_is_picked() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    assert!(matches!(auto(scene.turn(0)), Some(Choice::Attack { .. })));
    assert_eq!(
        auto(locked("rookiepilot protontorpedoes", "academypilot", MID).turn(0)),
        None
    );
    let mut scene = Scene::new(&[
        ("rookiepilot", ORIGIN),
        ("academypilot", MID),
        ("academypilot", (60.0, 250.0, 0.0)),
    ]);
    assert_eq!(auto(scene.turn(0)), None);
}

#[test]
fn a_focus_is_spent_unasked_only_if_it_has_no_other_use() {
    for (heading, is_spent) in [(0.0, true), (180.0, false)] {
        let mut scene = Scene::duel("rookiepilot", "academypilot", (0.0, 200.0, heading));
        scene[0].focus = 1;
        scene
            .red(&[Hit, Focus, Blank])
            .turn(0)
            .fire(1, Arms::Primary);
        assert_eq!(auto(&scene), scene.change("focus").filter(|_| is_spent));
        assert_eq!(auto(&scene).is_some(), is_spent);
    }
}

#[test]
fn a_lock_is_never_spent_unasked() {
    for (faces, expected) in [
        ([Hit, Hit, Blank], None),
        ([Hit, Hit, Crit], Some(Choice::Pass)),
    ] {
        let mut scene = locked("rookiepilot", "academypilot", MID);
        assert_eq!(
            auto(scene.red(&faces).turn(0).fire(1, Arms::Primary)),
            expected
        );
    }
}

#[test]
fn biggs_is_asked_to_cover_his_wing_only_when_there_is_shooting() {
    for (enemy, expected) in [(NORTH, Some(Choice::Pass)), ((0.0, -100.0, 180.0), None)] {
        let mut scene = Scene::new(&[
            ("biggsdarklighter", SOUTH),
            ("rookiepilot", (70.0, -300.0, 0.0)),
            ("academypilot", enemy),
        ]);
        assert_eq!(auto(scene.combat()), expected);
    }
}

#[test]
fn every_routine_answer_is_legal_and_none_moves_a_ship_or_gives_up_a_card() {
    use DefaultAction::{Auto, Evade, Focus, Lock};
    let mut answered = 0;
    for (seed, default) in (0..24).zip([Auto, Focus, Evade, Lock].into_iter().cycle()) {
        let mut game = random_game(seed, seats(PilotLevel::Veteran, PilotLevel::Veteran), 8);
        while let Some(command) = game.automatic() {
            let is_asked = matches!(game.waiting(), Waiting::Choice(_));
            let routine = is_asked.then(|| answer(&game, default)).flatten();
            let Some((choice, reason)) = routine else {
                game.apply(&command, &mut Events::muted()).unwrap();
                continue;
            };
            let Waiting::Choice(Prompt { ship, .. }) = game.waiting() else {
                unreachable!()
            };
            let before = game.battle()[ship].clone();
            game.apply(&Command::Decide(choice, reason), &mut Events::muted())
                .unwrap();
            let after = &game.battle()[ship];
            if matches!(
                choice,
                Choice::Act(_) | Choice::Accept | Choice::Attack { .. }
            ) && after.health() >= before.health()
                && after.is_flying()
            {
                assert_eq!(
                    (after.pose, after.upgrades()),
                    (before.pose, before.upgrades()),
                    "{seed} {choice:?}"
                );
            }
            answered += 1;
        }
    }
    assert!(answered > 500, "{answered}");
}

#[test]
fn an_extra_die_is_taken_unasked_unless_it_may_backfire() {
    for (target, expected) in [
        ("academypilot", Some(Choice::Accept)),
        ("academypilot lightweightframe", None),
    ] {
        let mut scene = Scene::duel("fennrau", target, NEAR);
        assert_eq!(auto(scene.attack()), expected);
    }
}

#[test]
fn a_named_face_takes_the_worst_die_unasked_unless_two_kinds_missed() {
    for (roll, expected) in [
        ([Hit, Blank, Blank], Some(Choice::Face(Blank))),
        ([Hit, Focus, Blank], None),
    ] {
        let mut scene = Scene::duel("rookiepilot emperorpalpatine", "academypilot", MID);
        assert_eq!(
            auto(scene.red(&roll).attack().choose(Choice::Face(Crit))),
            expected
        );
    }
}

#[test]
fn a_last_resort_is_no_reason_to_ask_for_a_weapon() {
    let mut scene = Scene::duel("rookiepilot snapshot", "academypilot", NEAR);
    let primary = Choice::attack(scene.id(1), Arms::Primary);
    assert_eq!(scene.turn(0).options().len(), 3);
    assert_eq!(auto(&scene), Some(primary));
    assert!(
        matches!(scene.game.advice(PilotLevel::Chart), Some(Command::Decide(choice, _)) if choice == primary)
    );
}
