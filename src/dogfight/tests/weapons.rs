//! One test for each secondary weapon.

use super::*;

#[test]
fn every_weapon_has_its_dice_and_ranges_and_no_range_bonus() {
    for (weapon, dice) in [
        ("protontorpedoes", [0, 4, 4]),
        ("concussionmissiles", [0, 4, 4]),
        ("clustermissiles", [3, 3, 0]),
        ("homingmissiles", [0, 4, 4]),
        ("assaultmissiles", [0, 4, 4]),
        ("ioncannonturret", [3, 3, 0]),
        ("ioncannon", [3, 3, 3]),
        ("heavylasercannon", [0, 4, 4]),
    ] {
        for (spot, dice) in [NEAR, MID, FAR].into_iter().zip(dice) {
            let shots = locked(&format!("rookiepilot {weapon}"), "academypilot", spot).shots(0);
            let rolled = shots
                .get(1)
                .map(|shot| (shot.attack_dice, shot.defence_dice));
            assert_eq!(
                rolled,
                (dice > 0).then_some((dice, 3)),
                "{weapon} at {spot:?}"
            );
        }
    }
}

#[test]
fn proton_torpedoes_cost_the_lock_and_turn_a_focus_to_a_crit() {
    assert_eq!(
        Scene::duel("rookiepilot protontorpedoes", "academypilot", MID)
            .shots(0)
            .len(),
        1
    );
    let mut scene = locked(
        "goldsquadronpilot protontorpedoes protontorpedoes",
        "bountyhunter",
        MID,
    );
    scene
        .red(&[Focus, Focus, Hit, Blank])
        .green(&[Blank; 2])
        .launch("protontorpedoes");
    assert_eq!(scene.change("lock"), None);
    assert_eq!(scene.spend("protontorpedoes").landed(), [(1, 1)]);
    assert_eq!((scene[0].upgrades().len(), scene[0].locks.len()), (1, 0));
    assert_eq!(
        scene.red(&[Focus; 2]).attack().asked(),
        None,
        "the second does nothing for the primary weapon"
    );
}

#[test]
fn concussion_missiles_turn_a_blank_to_a_hit() {
    let mut scene = locked("prototypepilot concussionmissiles", "academypilot", MID);
    scene
        .red(&[Blank; 4])
        .green(&[Blank; 3])
        .launch("concussionmissiles");
    assert_eq!(scene.spend("concussionmissiles").landed(), [(1, 0)]);
}

#[test]
fn cluster_missiles_attack_twice_unless_the_target_is_gone() {
    let mut scene = locked("prototypepilot clustermissiles", "bountyhunter", MID);
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 2])
        .red(&[Hit; 3])
        .green(&[Evade; 2]);
    assert_eq!(scene.launch("clustermissiles").landed(), [(3, 0), (1, 0)]);
    let mut scene = locked("greensquadronpilot clustermissiles", "academypilot", MID);
    assert_eq!(
        scene
            .red(&[Hit; 3])
            .green(&[Blank; 3])
            .launch("clustermissiles")
            .landed(),
        [(3, 0)]
    );
}

#[test]
fn homing_missiles_keep_the_lock_and_deny_evade_tokens() {
    let mut scene = locked("prototypepilot homingmissiles", "academypilot", MID);
    scene[1].evade = 1;
    scene
        .red(&[Blank, Focus, Focus, Hit, Hit])
        .green(&[Blank; 3])
        .launch("homingmissiles")
        .spend("lock");
    assert_eq!(
        (scene.landed(), scene[0].upgrades().len()),
        (vec![(2, 0)], 0)
    );
}

#[test]
fn assault_missiles_splash_friend_and_foe_on_a_hit() {
    for (face, health) in [(Hit, [2, 2, 4, 3]), (Blank, [3, 3, 5, 3])] {
        let mut scene = Scene::new(&[
            ("prototypepilot assaultmissiles", ORIGIN),
            ("academypilot", MID),
            ("academypilot", (140.0, 200.0, 0.0)),
            ("rookiepilot", (-100.0, 200.0, 0.0)),
            ("academypilot", (0.0, 341.0, 0.0)),
        ]);
        scene
            .lock(0, 1)
            .red(&[face, Blank, Blank, Blank])
            .green(&[Blank; 3])
            .launch("assaultmissiles");
        assert_eq!([1, 2, 3, 4].map(|ship| scene[ship].health()), health);
    }
}

#[test]
fn a_turret_upgrade_counts_as_a_shot_astern_within_its_range() {
    for (cards, y, fires) in [
        ("goldsquadronpilot", -200.0, false),
        ("goldsquadronpilot ioncannonturret", -200.0, true),
        ("goldsquadronpilot ioncannonturret", -300.0, false),
    ] {
        let scene = Scene::duel(cards, "academypilot", (0.0, y, 0.0));
        let (ship, enemy) = (&scene[0], &scene[1]);
        let battle = scene.game.battle();
        assert_eq!(
            battle.would_fire(ship, &ship.base(), enemy, &enemy.base()),
            fires
        );
    }
}

#[test]
fn a_ship_that_ends_off_the_board_neither_has_a_shot_nor_gives_one() {
    let scene = Scene::duel("chewbacca", "academypilot", (0.0, -200.0, 0.0));
    let (ship, enemy, battle) = (&scene[0], &scene[1], scene.game.battle());
    let edge = battle.board().y / 2.0;
    let place = |ship: &Ship, y| ship.base().placed(Pose::new(Vector::new(0.0, y), 0.0));
    for (y, fires) in [(edge - 41.0, true), (edge - 39.0, false)] {
        let (own, other) = (place(ship, y), place(enemy, edge - 200.0));
        assert_eq!(battle.would_fire(ship, &own, enemy, &other), fires);
        assert_eq!(battle.would_fire(enemy, &other, ship, &own), fires);
    }
}

#[test]
fn the_ion_turret_fires_astern_for_one_damage_and_a_token() {
    let mut scene = Scene::duel(
        "goldsquadronpilot ioncannonturret",
        "academypilot",
        (0.0, -200.0, 0.0),
    );
    scene
        .red(&[Crit; 3])
        .green(&[Blank; 3])
        .launch("ioncannonturret");
    assert_eq!(
        (scene[1].facedown, scene[1].hull(), scene[1].ion),
        (1, 2, 1)
    );
}

#[test]
fn the_ion_cannon_needs_a_hit() {
    let mut scene = Scene::duel("bountyhunter ioncannon", "rookiepilot", FAR);
    assert_eq!(
        scene
            .red(&[Hit, Hit, Blank])
            .green(&[Evade; 2])
            .launch("ioncannon")[1]
            .ion,
        0
    );
    scene.red(&[Hit; 3]).green(&[Blank; 2]).launch("ioncannon");
    assert_eq!((scene[1].shields, scene[1].ion), (1, 1));
}

#[test]
fn the_heavy_laser_cannon_rolls_no_crits() {
    let mut scene = Scene::duel("bountyhunter heavylasercannon", "rookiepilot", FAR);
    assert_eq!(
        scene
            .red(&[Crit, Crit, Hit, Blank])
            .green(&[Blank; 2])
            .launch("heavylasercannon")
            .landed(),
        [(3, 0)]
    );
}
