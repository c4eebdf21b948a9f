//! The expert's plan as the player is shown it.

use super::*;
use crate::horde::preview::{Advice, Suggestion};

#[test]
fn a_suggested_volley_names_its_target_and_goes_once_it_is_fired() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "5 tactical", "8 termagant", 20.0);
    let (then, suggestion) = (scene.game.battle.clone(), Suggestion::new(&scene.game));
    let advice = &suggestion.advice[0];
    assert_eq!((advice.unit, &advice.fires_at[..]), (squad, &[brood][..]));
    assert_eq!(
        advice.heading(&scene.game),
        "5 tactical: fire at 8 termagant"
    );
    let stored = serde_json::to_string(&suggestion).unwrap();
    assert_eq!(
        serde_json::from_str::<Suggestion>(&stored).unwrap(),
        suggestion
    );

    assert_eq!(suggestion.still_open(&then, &scene.game), suggestion);
    for command in suggestion.preface.iter().chain(&advice.commands) {
        scene.game.apply(command, &mut Events::muted()).unwrap();
    }
    assert_eq!(suggestion.still_open(&then, &scene.game).advice, []);
}

#[test]
fn a_suggested_move_ends_on_its_ghosts_with_the_best_dice_and_warns_of_any_roll() {
    let mut game = Game::new(
        MISSION.clone(),
        Setup {
            seed: 3,

            ..Setup::default()
        },
    );
    let mut ghosts = 0;
    while ghosts == 0 {
        assert!(!game.is_over());
        if game.waiting() == Waiting::Orders(Phase::Movement) {
            let (suggestion, mut copy) = (Suggestion::new(&game), game.clone());
            copy.dice.script([6; 200]);
            for command in &suggestion.preface {
                copy.apply(command, &mut Events::muted()).unwrap();
            }
            for command in suggestion.advice.iter().flat_map(|advice| &advice.commands) {
                copy.apply(command, &mut Events::muted()).unwrap();
            }
            for advice in &suggestion.advice {
                assert!(
                    advice
                        .ghosts
                        .iter()
                        .all(|&(model, spot, _)| copy[model].spot == spot)
                );
                assert_eq!(
                    advice.caveat.is_some(),
                    copy[advice.unit].turn.terrain_roll.is_some()
                );

                ghosts += advice.ghosts.len();
            }
        }
        let command = game
            .automatic()
            .unwrap_or_else(|| ai::stand_ins::command(&game, Seat::Hold));
        game.apply(&command, &mut Events::muted()).unwrap();
    }
}

#[test]
fn a_run_that_rolls_short_goes_as_far_as_it_can_toward_its_ghosts() {
    let (mut scene, squad, _) =
        Scene::facing(Defender, Phase::Shooting, "3 tactical", "1 termagant", 20.0);
    let (grabbed, to) = (scene.first(squad), spot(0.0, 5.0, 0));
    let mut hoped = scene.clone();
    hoped.command(Command::Run { unit: squad }, &[6]);
    let strides = rules::movement::plan_move(&hoped.game, grabbed, to, false)
        .unwrap()
        .strides;
    let run = Command::Move(Move {
        unit: squad,
        kind: MoveKind::Run,
        strides,
        bombs: None,
    });

    let start = scene.game[grabbed].spot.at;
    scene.command(Command::Run { unit: squad }, &[2]);
    scene.command(Advice::fitted(&scene.game, run), &[]);
    assert!((1.5..=2.01).contains(&(scene.game[grabbed].spot.at.y - start.y)));
}
