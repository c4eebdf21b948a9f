//! One test for each damage card.

use super::*;
use crate::dogfight::cards::BarAction;

/// Ship 0, without its shields, is dealt a card faceup by ship 1. `then` are the next red dice.
fn dealt(pilot: &str, card: &str, then: &[Face]) -> Scene {
    let enemy = ["academypilot", "goldsquadronpilot"][faction(pilot) as usize];
    let mut scene = Scene::duel(pilot, enemy, MID);
    scene[0].shields = 0;
    let blanks = vec![Blank; scene.dice(1).1.into()];
    scene
        .red(&[Crit, Blank])
        .green(&blanks)
        .red(then)
        .deck(&[card])
        .turn(1)
        .fire(0, Arms::Primary);
    scene
}

fn is_flipped(scene: &Scene) -> bool {
    scene[0].faceup().count() == 0
}

#[test]
fn the_deck_has_33_cards_and_seven_direct_hits() {
    assert_eq!(DamageCard::all().map(|card| card.copies).sum::<usize>(), 33);
    assert_eq!(critical("directhit").copies, 7);
}

#[test]
fn direct_hit_is_two_damage() {
    assert_eq!(dealt("rookiepilot", "directhit", &[])[0].hull(), 1);
}

#[test]
fn console_fire_burns_each_combat_until_put_out() {
    let mut scene = dealt("goldsquadronpilot", "consolefire", &[]);
    assert_eq!(scene.red(&[Hit]).next_round()[0].hull(), 3);
    assert_eq!(scene.red(&[Crit]).next_round()[0].hull(), 3);
    assert_eq!(
        scene
            .arrive(0)
            .act_card("consolefire")
            .next_round()
            .hazard_dice(),
        2
    );
    assert_eq!(scene[0].hull(), 3);
}

#[test]
fn damaged_engine_makes_turns_red_even_with_an_r2() {
    let mut scene = dealt("rookiepilot r2astromech", "damagedengine", &[]);
    assert_eq!(
        scene[0].difficulty(Maneuver::new(2, BankLeft)),
        Some(Difficulty::Green)
    );
    assert_eq!(scene.fly(0, 2, TurnLeft)[0].stress, 1);
}

#[test]
fn damaged_sensor_array_bars_the_action_bar() {
    let mut scene = dealt("rookiepilot r2f2", "damagedsensorarray", &[Crit, Hit]);
    assert!(
        !scene.arrive(0).can(Action::Focus)
            && scene.can(Action::Card(Card::Upgrade(upgrade("r2f2"))))
    );
    assert!(!is_flipped(
        scene.act_card("damagedsensorarray").next_round()
    ));
    assert!(is_flipped(
        scene.arrive(0).act_card("damagedsensorarray").next_round()
    ));
    assert!(scene.arrive(0).can(Action::Focus));
}

#[test]
fn minor_explosion_rolls_at_once() {
    for (face, hull) in [(Hit, 1), (Crit, 2)] {
        let scene = dealt("rookiepilot", "minorexplosion", &[face]);
        assert_eq!((scene[0].hull(), is_flipped(&scene)), (hull, true));
    }
}

#[test]
fn minor_hull_breach_rolls_after_red_maneuvers() {
    let mut scene = dealt("rookiepilot", "minorhullbreach", &[Hit]);
    assert_eq!(scene.fly(0, 3, TurnLeft).hazard_dice(), 0);
    assert_eq!(scene.fly(0, 4, Koiogran)[0].hull(), 1);
}

#[test]
fn munitions_failure_discards_a_weapon_of_the_owners_choice() {
    let mut scene = dealt(
        "goldsquadronpilot ioncannonturret protontorpedoes r2d2",
        "munitionsfailure",
        &[],
    );
    assert_eq!((scene.asked(), scene.options().len()), (Some(0), 2));
    scene.choose(Choice::Card(Card::Upgrade(upgrade("protontorpedoes"))));
    assert_eq!(
        scene[0].upgrades(),
        ["ioncannonturret", "r2d2"].map(upgrade)
    );
    assert!(is_flipped(&scene) && is_flipped(&dealt("academypilot", "munitionsfailure", &[])));
}

#[test]
fn structural_damage_costs_agility() {
    let mut scene = dealt("rookiepilot", "structuraldamage", &[Crit, Hit]);
    assert_eq!(
        scene
            .arrive(0)
            .act_card("structuraldamage")
            .next_round()
            .dice(1),
        (2, 1)
    );
    assert_eq!(scene.arrive(0).act_card("structuraldamage").dice(1), (2, 2));
}

#[test]
fn thrust_control_fire_stresses() {
    let scene = dealt("rookiepilot", "thrustcontrolfire", &[]);
    assert_eq!((scene[0].stress, is_flipped(&scene)), (1, true));
}

#[test]
fn weapon_malfunction_costs_a_primary_die() {
    let mut scene = dealt(
        "rookiepilot protontorpedoes",
        "weaponmalfunction",
        &[Focus, Crit],
    );
    assert_eq!(
        scene
            .lock(0, 1)
            .shots(0)
            .iter()
            .map(|shot| shot.attack_dice)
            .collect::<Vec<_>>(),
        [2, 4]
    );
    assert_eq!(
        scene
            .arrive(0)
            .act_card("weaponmalfunction")
            .next_round()
            .dice(0),
        (2, 3)
    );
    assert_eq!(
        scene.arrive(0).act_card("weaponmalfunction").dice(0),
        (3, 3)
    );
}

#[test]
fn blinded_pilot_wastes_one_attack() {
    let mut scene = dealt("goldsquadronpilot", "blindedpilot", &[]);
    scene[0].take_critical(critical("blindedpilot"));
    assert_eq!(scene.next_round().dice(0), (0, 3));
    assert_eq!(scene.attack().dice(0), (2, 3));
    assert!(is_flipped(&scene));
}

#[test]
fn damaged_cockpit_zeroes_skill_from_the_next_round() {
    let mut scene = dealt("wedgeantilles veteraninstincts", "damagedcockpit", &[]);
    assert_eq!(scene[0].skill(), 11);
    assert_eq!(scene.next_round()[0].skill(), 0);
}

#[test]
fn injured_pilot_turns_off_the_ability_and_elite_cards() {
    let scene = dealt(
        "wedgeantilles veteraninstincts engineupgrade",
        "injuredpilot",
        &[],
    );
    assert_eq!((scene[0].skill(), scene.dice(0)), (9, (3, 3)));
    assert!(scene[0].has_on_bar(BarAction::Boost));
}

#[test]
fn stunned_pilot_is_hurt_by_bumps_and_by_ending_on_asteroids() {
    let mut scene = dealt("goldsquadronpilot", "stunnedpilot", &[Blank, Blank]);
    assert_eq!(scene.fly(0, 3, Straight)[0].hull(), 4);
    scene[1].pose = (0.0, 260.0, 0.0).into();
    assert_eq!(scene.fly(0, 1, Straight)[0].hull(), 3);
    scene[0].pose = (200.0, 0.0, 0.0).into();
    assert_eq!(
        scene.rock(200.0, 60.0, 10.0).fly(0, 3, Straight)[0].hull(),
        3
    );
    assert_eq!(
        scene.rock(200.0, 240.0, 10.0).fly(0, 1, Straight)[0].hull(),
        2
    );
}
