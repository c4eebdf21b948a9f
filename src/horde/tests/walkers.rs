//! The Dreadnought's armour and its damage table.

use super::*;

/// A Hive Guard hits the walker's front once, and rolls these for its armour and damage.
fn impaled(scene: &mut Scene, dice: &[u8]) {
    let (walker, brood) = (UnitId(0), UnitId(1));
    scene.unit(brood).turn.shooting = Shooting::Ready;
    scene.shoot(brood, walker, &[&[3, 1], dice].concat());
}

fn standoff() -> (Scene, UnitId, UnitId) {
    let (mut scene, walker, brood) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "1 dreadnought",
        "1 hive-guard",
        15.0,
    );
    scene.file(Defender, "1 scout", 20.0, -20.0);
    (scene, walker, brood)
}

#[test]
fn glances_wear_it_down_to_a_wreck_that_is_difficult_ground() {
    let (mut scene, walker, _) = standoff();
    let at = scene.game[scene.first(walker)].spot.at;
    impaled(&mut scene, &[3]);
    assert_eq!(scene.wounds(walker), [3]);
    for _ in 0..3 {
        impaled(&mut scene, &[4]);
    }
    assert_eq!(scene.fates(), [Fate::Wrecked]);
    assert!(scene.game.terrain().is_difficult_at(Spot::ground(at)));
}

#[test]
fn shaken_snap_fires_and_stunned_cannot_move_through_its_next_turn() {
    for (roll, may_move) in [(2, Ok(())), (3, Err(Refusal::Stunned))] {
        let (mut scene, walker, brood) = standoff();
        impaled(&mut scene, &[5, roll]);
        scene.next_turn(&[]);
        assert_eq!(rules::movement::can_move(&scene.game, walker), may_move);
        scene.game.phase = Phase::Shooting;
        scene.shoot(walker, brood, &[5, 5]);
        scene.next_turn(&[]);
        assert_eq!(rules::conditions::badges(&scene.game, walker), []);
    }
}

#[test]
fn a_four_destroys_a_weapon_or_with_none_left_immobilises() {
    let (mut scene, walker, _) = standoff();
    let model = scene.first(walker);
    for left in [2, 1, 0, 0] {
        assert!(!scene.game[walker].immobilised);
        scene.game.model_mut(model).wounds = 3;
        impaled(&mut scene, &[5, 4]);
        assert_eq!(scene.game.weapons(model).count(), left);
    }
    assert!(scene.game[walker].immobilised);
}

#[test]
fn a_second_immobilising_hit_costs_another_hull_point() {
    let (mut scene, ..) = standoff();
    impaled(&mut scene, &[5, 5]);
    impaled(&mut scene, &[5, 5]);
    assert_eq!(scene.fates(), [Fate::Wrecked]);
}

#[test]
fn an_explosion_hits_every_model_within_a_die() {
    let (mut scene, ..) = standoff();
    let squad = scene.put(
        Defender,
        "2 scout",
        &[spot(3.5, -1.2, 0), spot(4.7, -1.2, 0)],
    );
    impaled(&mut scene, &[5, 6, 2, 5, 1]);
    assert_eq!(
        (scene.fates(), scene.size(squad)),
        (vec![Fate::Exploded, Fate::Slain], 1)
    );
}

#[test]
fn ap_one_adds_two_on_the_table() {
    let (mut scene, walker, brood) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "1 dreadnought",
        "1 zoanthrope",
        15.0,
    );
    scene.fire(
        Volley {
            weapon: Some(weapon("warp-lance")),
            ..Volley::new(brood, walker)
        },
        &[3, 3, 1, 3, 3, 3],
    );
    assert!(scene.game[walker].immobilised);
}

#[test]
fn guns_strike_the_side_that_they_face() {
    let (scene, walker, _) = standoff();
    let model = scene.first(walker);
    let shot = army::Attack::automatic(4, 0);
    for (x, y, armour) in [(0.0, 8.0, 12), (8.0, -8.0, 12), (6.0, -8.0, 10)] {
        let struck = rules::damage::armour_against(&scene.game, model, &shot, spot(x, y, 0).at);
        assert_eq!(struck, Some(armour), "{x}, {y}");
    }
}

#[test]
fn a_walker_that_could_move_may_face_any_way_without_moving() {
    let (mut scene, walker, _) = Scene::facing(
        Defender,
        Phase::Movement,
        "1 dreadnought",
        "1 termagant",
        15.0,
    );
    scene.game.stage = Stage::Orders;
    let squad = scene.file(Defender, "1 tactical", 9.0, 0.0);
    let [dreadnought, marine] = [walker, squad].map(|unit| scene.first(unit));
    let face = |model| Command::Face {
        model,
        heading: 450,
    };
    scene
        .game
        .apply(&face(dreadnought), &mut Events::muted())
        .unwrap();
    assert_eq!(scene.game[dreadnought].facing, 90.0);
    assert!(!scene.game[walker].turn.has_moved());
    assert_eq!(scene.game.check(&face(marine)), Err(Refusal::NoFacing));
    scene.unit(walker).immobilised = true;
    assert_eq!(
        scene.game.check(&face(dreadnought)),
        rules::movement::can_move(&scene.game, walker)
    );
    assert!(rules::movement::can_move(&scene.game, walker).is_err());
}

#[test]
fn a_mobile_walker_turns_to_fire_and_an_immobilised_one_keeps_to_its_arc() {
    let (mut scene, walker, ahead) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 dreadnought",
        "1 termagant",
        15.0,
    );
    let aside = scene.file(Attacker, "1 termagant", 9.0, 12.0);
    let mut stuck = scene.clone();
    scene.shoot(walker, aside, &[1, 1]);
    assert!((30.0..40.0).contains(&scene.game[scene.first(walker)].facing));
    stuck.unit(walker).immobilised = true;
    let check = |target| rules::shooting::check_volley(&stuck.game, &Volley::new(walker, target));
    assert_eq!(
        (check(ahead), check(aside)),
        (Ok(()), Err(Refusal::OutOfArc))
    );
    let mut shaken = stuck.clone();
    shaken.unit(walker).shaken = Until(9);
    let volley = Volley::new(walker, aside);
    assert_eq!(
        rules::shooting::check_volley(&shaken.game, &volley),
        Err(Refusal::OutOfArc)
    );
}

#[test]
fn who_can_hurt_it_in_a_fight() {
    let can = [
        "genestealer",
        "ymgarl",
        "lictor",
        "tyrant-guard",
        "carnifex",
        "harpy",
        "tervigon",
        "tyrant",
        "swarmlord",
        "trygon",
    ];
    let once_stuck = [
        "warrior",
        "prime",
        "hive-guard",
        "biovore",
        "venomthrope",
        "zoanthrope",
    ];
    for id in can
        .iter()
        .chain(&once_stuck)
        .chain(&["termagant", "hormagaunt"])
    {
        let (mut scene, walker, brood) = Scene::facing(
            Attacker,
            Phase::Assault,
            "1 dreadnought",
            &format!("1 {id}"),
            5.0,
        );
        assert_eq!(
            rules::assault::can_hurt_in_melee(&scene.game, brood, scene.first(walker)),
            can.contains(id),
            "{id}"
        );
        scene.unit(walker).immobilised = true;
        assert_eq!(
            rules::assault::can_hurt_in_melee(&scene.game, brood, scene.first(walker)),
            can.contains(id) || once_stuck.contains(id),
            "{id}"
        );
    }
}

#[test]
fn rending_adds_a_d3_and_a_penetration_scores_two() {
    let (mut scene, walker, _) = Scene::brawl("1 dreadnought", "1 genestealer");
    scene.fight(&[3, 3, 6, 6, 3, 5, 1, 1, 1]);
    assert_eq!(scene.wounds(walker), [1]);
    assert!(scene.noticed(Notice::FightResult { score: [0, 3] }) && scene.game[walker].locked);
}

#[test]
fn a_trygon_smashes_with_half_its_attacks_and_a_second_try() {
    let (mut scene, walker, brood) = Scene::brawl("1 dreadnought", "1 trygon");
    scene.fight(&[3, 3, 3, 1, 1, 2, 1, 2, 1, 1]);
    assert_eq!(
        (scene.blows()[0], scene.wounds(walker)),
        ((brood, 4, 3), vec![1])
    );
}

#[test]
fn immobilised_it_has_one_attack_fewer_and_does_not_consolidate() {
    let (mut scene, walker, _) = Scene::brawl("1 dreadnought", "1 termagant");
    scene.unit(walker).immobilised = true;
    scene.fight(&[1, 3, 2]);
    assert_eq!(
        (scene.blows()[1], scene.game[walker].locked),
        ((walker, 4, 1), false)
    );
}

#[test]
fn an_immobilised_walker_cannot_flame_behind_itself() {
    let mut scene = Scene::bare(Defender, Phase::Shooting);
    let walker = scene.put(Defender, "1 dreadnought", &[spot(0.0, 0.0, 0)]);
    let brood = scene.put(
        Attacker,
        "2 termagant",
        &[spot(0.0, 4.0, 0), spot(0.0, -4.0, 0)],
    );
    scene.unit(walker).immobilised = true;
    let flames = |y| {
        let shots = rules::shooting::plan_volley(
            &scene.game,
            &Volley {
                aim: Some(spot(0.0, y, 0)),
                ..Volley::new(walker, brood)
            },
        );
        shots.is_ok_and(|shots| shots.iter().any(|shot| shot.marker.is_some()))
    };
    assert!(flames(4.0) && !flames(-4.0));
}

#[test]
fn a_second_penetration_may_explode_what_the_first_wrecked() {
    for (second, is_a_wreck) in [(&[1][..], true), (&[6, 1], false)] {
        let (mut scene, walker, brood) = standoff();
        let model = scene.first(walker);
        scene.game.model_mut(model).wounds = 1;
        scene.shoot(brood, walker, &[&[3, 3, 5, 5, 1], second].concat());
        let at = scene.game[model].spot.at;
        assert_eq!(
            scene.game.terrain().is_difficult_at(Spot::ground(at)),
            is_a_wreck
        );
    }
}

#[test]
fn hits_that_are_too_weak_are_not_rolled_for_and_the_log_says_so() {
    let (mut scene, walker, brood) =
        Scene::facing(Attacker, Phase::Shooting, "1 dreadnought", "1 warrior", 9.0);
    scene.shoot(brood, walker, &[6, 6, 6]);
    assert!(scene.noticed(Notice::Harmless { strength: 4 }));
}
