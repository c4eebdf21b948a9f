//! One test for each pilot's ability.

use super::*;

/// Ship 0 at the origin, an enemy, and a friend at range 1.
fn trio(pilot: &str, enemy: &str, friend: &str) -> Scene {
    Scene::new(&[(pilot, ORIGIN), (enemy, MID), (friend, WING)])
}

#[test]
fn biggs_draws_the_fire_for_one_round() {
    let mut scene = trio("biggsdarklighter", "academypilot", "rookiepilot");
    assert_eq!(scene.combat().accept().targets(1), [0]);
    scene[0].pose = (80.0, -120.0, 0.0).into();
    scene[1].pose = (80.0, 230.0, 180.0).into();
    assert_eq!(
        scene.targets(1),
        [2],
        "a shot that cannot reach him is free"
    );
    let mut scene = trio("biggsdarklighter", "academypilot", "rookiepilot");
    scene.combat().accept().pass().pass().pass().combat();
    assert_eq!(
        (scene.check(Choice::Accept), scene.targets(1)),
        (Err(Refusal::NotOffered), vec![0, 2])
    );
}

#[test]
fn garven_passes_on_a_spent_focus() {
    let mut scene = trio("garvendreis", "academypilot", "rookiepilot");
    scene[0].focus = 1;
    scene
        .red(&[Hit, Blank, Blank])
        .green(&[Evade; 3])
        .attack()
        .spend("focus")
        .pick(2);
    assert_eq!((scene[0].focus, scene[2].focus), (0, 1));
}

#[test]
fn luke_turns_one_focus_on_defence() {
    let mut scene = Scene::duel("academypilot", "lukeskywalker", MID);
    assert_eq!(
        scene
            .red(&[Hit; 2])
            .green(&[Focus; 2])
            .attack()
            .spend("lukeskywalker")
            .landed(),
        [(1, 0)]
    );
}

#[test]
fn wedge_lowers_agility_but_not_below_zero() {
    assert_eq!(
        Scene::duel("wedgeantilles", "academypilot", MID).dice(0),
        (3, 2)
    );
    let mut scene = Scene::duel("wedgeantilles", "bountyhunter stealthdevice", FAR);
    for _ in 0..2 {
        scene[1].take_critical(critical("structuraldamage"));
    }
    assert_eq!(
        scene.dice(0),
        (3, 1),
        "2 + 1 - 2 - 1, and then the range die"
    );
    assert_eq!(
        crate::dogfight::words::card_dice(&scene.battle().card_dice(&scene.shots(0)[0])),
        " Wedge Antilles: -1 agility. Stealth Device: +1 agility. \
         Structural Damage: -1 agility. Structural Damage: -1 agility."
    );
}

#[test]
fn dutch_shares_a_lock_even_with_a_stressed_friend() {
    let mut scene = trio("dutchvander", "academypilot", "rookiepilot");
    scene[2].stress = 1;
    scene.arrive(0).act_lock(1).pick(2).pick(1);
    assert_eq!(scene[2].locks[..], [scene.id(1)]);
}

#[test]
fn horton_rerolls_blanks_beyond_range_1() {
    let mut scene = Scene::duel("hortonsalm", "academypilot", MID);
    assert_eq!(
        scene
            .red(&[Blank, Blank, Hit, Hit])
            .green(&[Blank; 3])
            .attack()
            .spend("hortonsalm")
            .landed(),
        [(2, 0)]
    );
    assert_eq!(
        Scene::duel("hortonsalm", "academypilot", NEAR)
            .red(&[Blank; 3])
            .attack()
            .asked(),
        None
    );
}

#[test]
fn arvel_shoots_a_ship_that_he_touches() {
    let mut scene = Scene::duel("arvelcrynyd", "academypilot", NEAR);
    assert_eq!(
        (scene.fly(0, 2, Straight).targets(0), scene.targets(1)),
        (vec![1], vec![])
    );
    assert_eq!(
        scene
            .red(&[Hit, Blank, Blank])
            .green(&[Blank; 3])
            .attack()
            .landed(),
        [(1, 0)]
    );
}

#[test]
fn tycho_acts_under_stress() {
    let mut scene = Scene::duel("tychocelchu", "academypilot", CORNER);
    let ship = &scene.fly(0, 3, Koiogran).act(Action::Focus)[0];
    assert_eq!((ship.stress, ship.focus), (1, 1));
}

#[test]
fn chewbacca_turns_crits_facedown() {
    let mut scene = Scene::duel("academypilot", "chewbacca", MID);
    scene[1].shields = 0;
    scene
        .red(&[Crit; 2])
        .green(&[Blank])
        .deck(&["directhit", "thrustcontrolfire"])
        .attack();
    assert_eq!(
        (scene[1].hull(), scene[1].facedown, scene[1].stress),
        (6, 2, 0)
    );
}

#[test]
fn lando_gives_a_friend_a_bar_action_after_a_green_move() {
    let mut scene = Scene::new(&[
        ("landocalrissian", ORIGIN),
        ("academypilot", CORNER),
        ("rookiepilot r2f2", (120.0, 120.0, 0.0)),
    ]);
    assert_eq!(
        scene.fly(0, 1, Straight).pick(2).options(),
        [Choice::Act(Action::Focus), Choice::Pass]
    );
    assert_eq!(
        (scene.act(Action::Focus)[2].focus, scene.asked()),
        (1, Some(0))
    );
    assert!(
        !scene.pass().arrive(2).can(Action::Focus),
        "no action twice in a round"
    );
}

#[test]
fn han_rerolls_everything_or_nothing() {
    let mut scene = Scene::duel("hansolo", "academypilot", MID);
    scene
        .red(&[Crit, Blank, Blank, Hit, Hit, Blank])
        .green(&[Blank; 3])
        .attack();
    assert_eq!(
        (scene.options().len(), scene.spend("hansolo").landed()),
        (2, vec![(2, 0)])
    );
}

#[test]
fn night_beast_focuses_after_a_green_move_even_if_it_bumps() {
    let mut scene = Scene::duel("nightbeast", "rookiepilot", NEAR);
    scene[0].stress = 1;
    assert_eq!(
        (
            scene.fly(0, 2, Straight).act(Action::Focus)[0].focus,
            scene.asked()
        ),
        (1, None)
    );
}

#[test]
fn winged_gundark_turns_a_hit_to_a_crit_at_range_1() {
    let mut scene = Scene::duel("wingedgundark", "rookiepilot", NEAR);
    assert_eq!(
        scene
            .red(&[Hit, Hit, Blank])
            .green(&[Blank; 2])
            .attack()
            .spend("wingedgundark")
            .landed(),
        [(1, 1)]
    );
    assert_eq!(
        Scene::duel("wingedgundark", "rookiepilot", MID)
            .red(&[Hit; 2])
            .attack()
            .asked(),
        None
    );
}

#[test]
fn backstabber_gains_a_die_outside_printed_arcs() {
    let dice = |enemy, heading| {
        Scene::duel("backstabber", enemy, (0.0, 200.0, heading))
            .dice(0)
            .0
    };
    assert_eq!(
        [
            dice("rookiepilot", 180.0),
            dice("rookiepilot", 90.0),
            dice("hansolo", 0.0)
        ],
        [2, 3, 3]
    );
    let mut scene = Scene::duel("backstabber", "rookiepilot", (0.0, 200.0, 0.0));
    assert_eq!(
        scene.red(&[Hit; 3]).green(&[Blank; 2]).attack().landed(),
        [(3, 0)]
    );
}

#[test]
fn dark_curse_denies_focus_and_rerolls() {
    let mut scene = Scene::duel("hansolo", "darkcurse", MID);
    scene[0].focus = 1;
    assert_eq!(
        scene
            .lock(0, 1)
            .red(&[Focus, Blank, Hit])
            .green(&[Blank; 3])
            .attack()
            .landed(),
        [(1, 0)]
    );
}

#[test]
fn mauler_gains_a_die_at_range_1() {
    assert_eq!(
        Scene::duel("maulermithel", "rookiepilot", MID).dice(0),
        (2, 2)
    );
    let mut scene = Scene::duel("maulermithel", "rookiepilot", NEAR);
    assert_eq!(
        scene.red(&[Hit; 4]).green(&[Blank; 2]).attack().landed(),
        [(4, 0)]
    );
}

#[test]
fn howlrunner_gives_near_friends_a_primary_reroll() {
    let mut scene = trio("academypilot", "rookiepilot", "howlrunner");
    assert_eq!(
        scene
            .red(&[Blank, Blank, Hit])
            .green(&[Blank; 2])
            .attack()
            .spend("howlrunner")
            .landed(),
        [(1, 0)]
    );
    assert_eq!(
        scene
            .red(&[Blank; 2])
            .turn(2)
            .fire(1, Arms::Primary)
            .asked(),
        None
    );
    scene[2].pose = (141.0, 0.0, 0.0).into();
    assert_eq!(scene.red(&[Blank; 2]).attack().asked(), None);
    let mut scene = trio("bountyhunter ioncannon", "rookiepilot", "howlrunner");
    assert_eq!(scene.red(&[Blank; 3]).launch("ioncannon").asked(), None);
}

#[test]
fn maarek_picks_one_card_of_three() {
    let mut scene = Scene::duel("maarekstele", "rookiepilot", MID);
    scene[1].shields = 0;
    scene
        .red(&[Crit, Blank])
        .green(&[Blank; 2])
        .deck(&["stunnedpilot", "directhit", "consolefire"])
        .attack();
    assert_eq!((scene.asked(), scene.options().len()), (Some(0), 3));
    scene.choose(Choice::Card(Card::Damage(critical("directhit"))));
    assert_eq!(
        scene[1].faceup().collect::<Vec<_>>(),
        [critical("directhit")]
    );
}

#[test]
fn vader_takes_two_different_actions() {
    let mut scene = Scene::duel("darthvader", "rookiepilot", CORNER);
    assert!(!scene.arrive(0).act(Action::Focus).can(Action::Focus));
    assert_eq!(
        (scene.act(Action::Evade)[0].evade, scene.asked()),
        (1, None)
    );
}

#[test]
fn fels_wrath_fights_on_until_combat_ends() {
    let mut scene = Scene::duel("wedgeantilles", "felswrath", MID);
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 2])
        .combat()
        .fire(1, Arms::Primary);
    assert_eq!((scene[1].hull(), scene.asked()), (0, Some(1)));
    assert!(!scene.pass()[1].is_alive());
}

#[test]
fn turr_boosts_or_rolls_after_attacking() {
    let mut scene = Scene::duel("turrphennir", "rookiepilot", MID);
    assert!(
        scene.red(&[Blank; 3]).attack().can(Action::Boost(Straight)) && !scene.can(Action::Focus)
    );
    assert_pose(scene.act(roll(Hand::Left, 0.0))[0].pose, (-80.0, 0.0, 0.0));
}

#[test]
fn soontir_gains_focus_with_stress() {
    let mut scene = Scene::duel("soontirfel", "rookiepilot", CORNER);
    assert_eq!(scene.fly(0, 3, Koiogran).accept()[0].focus, 1);
}

#[test]
fn krassis_rerolls_one_secondary_die() {
    let mut scene = Scene::duel("krassistrelix heavylasercannon", "rookiepilot", MID);
    scene
        .red(&[Blank, Blank, Blank, Blank, Crit])
        .green(&[Blank; 2])
        .launch("heavylasercannon");
    assert_eq!(
        scene.spend("krassistrelix").landed(),
        [(0, 1)],
        "a rerolled crit stays one"
    );
    assert_eq!(scene.red(&[Blank; 3]).attack().asked(), None);
}

#[test]
fn kath_stresses_a_defender_who_cancels_a_crit() {
    for (red, stress) in [([Crit, Crit, Blank], 1), ([Hit, Hit, Crit], 0)] {
        let mut scene = Scene::duel("kathscarlet", "rookiepilot", MID);
        assert_eq!(
            scene.red(&red).green(&[Evade; 2]).attack()[1].stress,
            stress
        );
    }
}

#[test]
fn boba_switches_a_bank() {
    let mut scene = Scene::duel("bobafett", "rookiepilot", CORNER);
    scene
        .fly(0, 2, BankLeft)
        .choose(Choice::Fly(Maneuver::new(2, BankRight)));
    assert_pose(scene[0].pose, (66.36, 160.21, 45.0));
    assert!(
        scene
            .pass()
            .next_round()
            .fly(0, 2, TurnLeft)
            .can(Action::Focus)
    );
}

#[test]
fn an_injured_biggs_covers_nobody() {
    let mut scene = trio("biggsdarklighter", "academypilot", "rookiepilot");
    scene.combat().accept()[0].take_critical(critical("injuredpilot"));
    assert_eq!(scene.targets(1), [0, 2]);
}

#[test]
fn dutchs_computer_wingman_keeps_a_good_lock() {
    let mut scene = Scene::new(&[
        ("dutchvander", ORIGIN),
        ("academypilot", MID),
        ("rookiepilot", WING),
        ("academypilot", FAR),
    ]);
    scene.chart(0).lock(2, 1).arrive(0);
    assert_eq!(
        (&scene[0].locks, scene[0].locks.len()),
        (&scene[2].locks, 1)
    );
}

#[test]
fn vader_passes_both_actions_at_once() {
    assert_eq!(
        Scene::duel("darthvader", "rookiepilot", CORNER)
            .arrive(0)
            .pass()
            .asked(),
        None
    );
}
