//! The cause of every way of being lost, and the ship that is credited with it.

use super::*;

/// Leaves a ship one hull point.
fn doom(scene: &mut Scene, ship: usize) -> &mut Scene {
    scene[ship].shields = 0;
    scene[ship].facedown += scene[ship].hull() - 1;
    scene
}

#[track_caller]
fn assert_lost(scene: &Scene, ship: usize, label: &str, by: Option<usize>) {
    let [loss] = scene.game.tally().losses[..] else {
        panic!("{:?}", scene.game.tally().losses)
    };
    assert_eq!(
        (loss.ship, &*loss.label(scene.battle()), loss.by),
        (scene.id(ship), label, by.map(|by| scene.id(by)))
    );
}

#[test]
fn an_attack_is_its_attackers_even_by_a_direct_hit() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", MID);
    scene
        .red(&[Hit, Crit, Blank])
        .green(&[Blank; 3])
        .deck(&["directhit"])
        .attack();
    assert_lost(&scene, 1, "Enemy fire", Some(0));
}

#[test]
fn an_asteroid_is_nobodys_whoever_did_the_rest() {
    let mut scene = Scene::duel("rookiepilot", "academypilot", FAR);
    scene.red(&[Hit, Hit, Blank]).green(&[Blank; 4]).attack();
    scene.rock(0.0, 220.0, 10.0).red(&[Hit]).fly(1, 2, Straight);
    assert_lost(&scene, 1, "Asteroid", None);
}

#[test]
fn a_wreck_that_flies_on_is_not_credited_to_whoever_fires_next() {
    let mut scene = Scene::duel("rookiepilot", "felswrath", FAR);
    doom(&mut scene, 1)
        .rock(0.0, 260.0, 10.0)
        .red(&[Hit])
        .fly(1, 2, Straight);
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 3])
        .attack()
        .next_round();
    assert_lost(&scene, 1, "Asteroid", None);
}

#[test]
fn a_bomb_is_its_owners() {
    for (victim, whose) in [("rookiepilot", "Enemy"), ("academypilot", "Friendly")] {
        let mut scene = Scene::duel("bountyhunter proximitymines", victim, (0.0, -113.0, 0.0));
        doom(&mut scene, 1)
            .red(&[Hit; 3])
            .arrive(0)
            .act_card("proximitymines");
        assert_lost(&scene, 1, &format!("{whose} proximity mine"), Some(0));
        let mut scene = Scene::duel("bountyhunter seismiccharges", victim, (0.0, -150.0, 180.0));
        doom(&mut scene, 1)
            .fly(0, 4, Straight)
            .accept()
            .pass()
            .combat();
        assert_lost(&scene, 1, &format!("{whose} seismic charge"), Some(0));
    }
}

#[test]
fn a_damage_card_is_the_ships_that_dealt_it() {
    let wounded = |card| {
        let mut scene = Scene::duel("rookiepilot", "academypilot", FAR);
        scene
            .red(&[Hit, Crit, Blank])
            .green(&[Blank; 4])
            .red(&[Hit])
            .deck(&[card])
            .attack();
        scene
    };
    assert_lost(&wounded("minorexplosion"), 1, "Minor Explosion", Some(0));
    assert_lost(wounded("consolefire").combat(), 1, "Console Fire", Some(0));
    assert_lost(
        wounded("minorhullbreach").fly(1, 3, Koiogran),
        1,
        "Minor Hull Breach",
        Some(0),
    );
    let mut scene = wounded("stunnedpilot");
    scene[0].pose = (0.0, 180.0, 0.0).into();
    assert_lost(scene.fly(1, 2, Straight), 1, "Stunned Pilot", Some(0));
}

#[test]
fn a_ships_own_card_is_named() {
    let mut scene = Scene::duel("wedgeantilles daredevil", "academypilot", CORNER);
    doom(&mut scene, 0)
        .red(&[Hit; 2])
        .arrive(0)
        .act_card("daredevil");
    assert_lost(
        scene.choose(Choice::Fly(Maneuver::new(1, TurnLeft))),
        0,
        "Daredevil",
        None,
    );
    let mut scene = Scene::new(&[
        ("academypilot", ORIGIN),
        ("rookiepilot", MID),
        ("lukeskywalker drawtheirfire", FAR),
    ]);
    doom(&mut scene, 2)
        .red(&[Crit, Blank])
        .green(&[Blank; 2])
        .deck(&["stunnedpilot"]);
    assert_lost(scene.attack().accept(), 2, "Draw Their Fire", Some(0));
}

#[test]
fn a_missiles_blast_is_its_firers() {
    for (bystander, label) in [
        ("academypilot", "Assault Missiles"),
        ("rookiepilot", "Friendly Assault Missiles"),
    ] {
        let mut scene = Scene::new(&[
            ("greensquadronpilot assaultmissiles", ORIGIN),
            ("academypilot", MID),
            (bystander, FAR),
        ]);
        doom(&mut scene, 2)
            .lock(0, 1)
            .red(&[Hit, Blank, Blank, Blank])
            .green(&[Blank; 3]);
        assert_lost(scene.launch("assaultmissiles"), 2, label, Some(0));
    }
}

#[test]
fn a_drift_off_the_board_is_the_ion_gunners_and_any_other_flight_nobodys() {
    let ionised = || {
        let mut scene = Scene::new(&[
            ("bountyhunter ioncannon", (0.0, 200.0, 0.0)),
            ("rookiepilot", (0.0, EDGE - 30.0, 0.0)),
        ]);
        scene.red(&[Hit; 3]).green(&[Blank; 2]).launch("ioncannon");
        scene
    };
    assert_lost(ionised().activate(1), 1, "Drifted off the board", Some(0));
    let mut scene = ionised();
    scene[1].ion = 0;
    assert_lost(scene.fly(1, 1, Straight), 1, "Fled", None);
}

#[test]
fn every_loss_of_a_whole_game_has_a_cause() {
    for seed in 0..60 {
        let mut game = random_game(
            seed,
            seats(PilotLevel::Veteran, PilotLevel::ALL[seed as usize / 2 % 2]),
            100,
        );
        play_on(&mut game, &mut Events::muted());
        assert!(!game.tally().losses.is_empty());
        for loss in &game.tally().losses {
            let by = loss.by.map(|by| game.battle()[by].side);
            let fits = match loss.fate {
                Fate::Attack | Fate::Drifted => by == Some(loss.side.other()),
                Fate::Asteroid | Fate::Debris | Fate::Barrage | Fate::Fled => by.is_none(),
                Fate::Bomb(_) => by.is_some(),
                Fate::Card(_) | Fate::Carrier => true,
                Fate::Unrecorded => false,
            };
            assert!(fits, "{seed} {loss:?}");
        }
    }
}
