//! Challenges that the enemy issues or refuses.

use super::*;

fn fight_until_asked(scene: &mut Scene) {
    scene.fight(&[]);
    assert_eq!(
        scene.game.waiting(),
        Waiting::Attacker(Choice::Duel { from: None })
    );
}

/// Answers, with whatever dice follow.
fn answer(scene: &mut Scene, answer: Answer) {
    let mut events = Events::recording();
    scene
        .game
        .apply(&Command::Answer(answer), &mut events)
        .unwrap();
    scene.told = events.take();
}

#[test]
fn a_character_who_refuses_does_not_strike() {
    let (mut scene, squad, mob) = Scene::brawl("sergeant with tactical", "boss-nob with ork-boy");
    let (shamed, challenger) = (scene.first(squad), scene.first(mob));
    scene.order(Topic::Duel, Standing::Ask);
    fight_until_asked(&mut scene);
    assert_eq!(
        scene.refusal(Command::Answer(Answer::Model(shamed))),
        Refusal::NoSuchAnswer
    );
    answer(&mut scene, Answer::Model(challenger));
    assert_eq!(scene.asked(), Some(Topic::Duel));
    scene.game = reloaded(&scene.game);
    answer(&mut scene, Answer::No);
    assert!(scene.noticed(Notice::Refused { challenger, shamed }));
    assert_eq!(scene.blows()[0], (squad, 4, 1));
}

#[test]
fn a_character_alone_must_accept() {
    let (mut scene, squad, mob) = Scene::brawl("sergeant", "boss-nob with ork-boy");
    let (champion, challenger) = (scene.first(squad), scene.first(mob));
    fight_until_asked(&mut scene);
    answer(&mut scene, Answer::Model(challenger));
    assert!(scene.noticed(Notice::Duel {
        challenger,
        champion
    }));
}

#[test]
fn the_enemy_may_refuse_a_challenge_after_passing_up_its_own() {
    let (mut scene, squad, mob) = Scene::brawl("captain", "boss-nob with ork-boy");
    let (challenger, shamed) = (scene.first(squad), scene.first(mob));
    scene.order(Topic::Challenge, Standing::Always);
    fight_until_asked(&mut scene);
    answer(&mut scene, Answer::No);
    assert_eq!(
        scene.game.waiting(),
        Waiting::Attacker(Choice::Duel {
            from: Some(challenger)
        })
    );
    answer(&mut scene, Answer::No);
    assert!(scene.noticed(Notice::Refused { challenger, shamed }));
}
