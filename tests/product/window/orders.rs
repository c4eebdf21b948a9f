//! A horde round without chores, and a move's consequences before it is made.

use super::driver::{Sight, Window};
use super::horde::{BRISK, PLAY, model, play_until, way_on};

fn is_round(sight: &Sight, round: u32) -> bool {
    sight.control(&format!("Round {round}")).is_some()
}

fn offers(label: &str) -> impl Fn(&Sight) -> bool {
    move |sight| sight.control(label).is_some()
}

#[test]
fn a_round_of_holding_and_firing_takes_four_clicks_at_most() {
    for seed in ["3", "7", "11"] {
        // The defaults but for the animation's speed, which asks nothing.
        let play = ["play", "last-stand", "--seed", seed];
        let Some(mut window) = Window::open(&play, "(animation_speed: 8)") else {
            return;
        };
        window.click("Begin the battle");
        for round in 1..=3 {
            let mut clicks = Vec::new();
            loop {
                let is_over = |sight: &Sight| is_round(sight, round + 1);
                let sight = window.wait("a way on", |sight| {
                    is_over(sight) || way_on(sight).is_some()
                });
                let Some(label) = way_on(&sight).filter(|_| !is_over(&sight)) else {
                    break;
                };
                window.click_at(sight.control(label).unwrap().at);
                clicks.push(label);
            }
            println!("seed {seed}, round {round}: {clicks:?}");
            assert!(
                clicks.len() <= 4 && clicks.contains(&"Everyone fire"),
                "{clicks:?}"
            );
        }
        assert!(!window.look().shows("Assisted"));
    }
}

#[test]
fn a_squad_that_is_held_waits_while_the_others_fire() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, offers("Everyone fire"));
    window.wait_for("no harm");
    window.click("Hold fire: Tactical Squad");
    window.wait_for("It holds its fire");
    window.click("Everyone fire");
    window.wait_for("Tactical Squad: it can still fire");
    let sight = window.wait_for("End shooting");
    assert!(sight.control("Target of Terminators").is_none() && is_round(&sight, 1));

    window.click("Target of Tactical Squad");
    window.click("As proposed");
    window.click("Everyone fire");
    window.wait_for("can charge: point at an enemy");
}

#[test]
fn a_force_that_holds_skips_its_movement_and_undo_goes_back_to_it() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    window.click("Standing orders");
    window.click("Every unit holds");
    window.click("Done");
    window.click("Begin the battle");
    window.wait_for("Movement skipped");
    window.wait("the fire plan", offers("Everyone fire"));
    window.click("Undo");
    window.click("Scouts");
    window.click("End movement");
    window.wait("the fire plan again", offers("Everyone fire"));
}

#[test]
fn a_drag_tells_of_the_swarms_next_turn_before_it_is_made() {
    let Some(mut window) = Window::open(&PLAY, BRISK) else {
        return;
    };
    play_until(&mut window, offers("End movement"));
    window.click("Dreadnought");
    let sight = window.look();
    let start = model(&sight, "Dreadnought");
    window.hold(start, (start.0, start.1 + 5.0 * sight.scale));
    let sight = window.wait_for("In 200 trials");
    assert!(sight.shows("Best shot: Termagants") && sight.shows("Next turn:"));
    window.key("Escape");
    window.let_go();
    assert!(window.look().control("Take back").is_none());
}
