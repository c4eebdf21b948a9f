//! One test for each upgrade that is not a weapon.

use super::*;
use crate::dogfight::cards::Slot;

fn alone(pilot: &str) -> Scene {
    let enemy = ["academypilot", "rookiepilot"][faction(pilot) as usize];
    Scene::duel(pilot, enemy, CORNER)
}

#[test]
fn r2_astromech_makes_slow_moves_green() {
    let mut scene = alone("rookiepilot r2astromech");
    scene[0].stress = 2;
    assert_eq!(scene.fly(0, 2, TurnLeft).fly(0, 3, BankLeft)[0].stress, 1);
}

#[test]
fn r5_astromech_flips_a_ship_card_in_the_end_phase() {
    let mut scene = alone("goldsquadronpilot r5astromech");
    scene[0].take_critical(critical("directhit"));
    scene[0].take_critical(critical("stunnedpilot"));
    let flip = Choice::Card(Card::Damage(critical("directhit")));
    assert_eq!(scene.combat().options(), [flip, Choice::Pass]);
    assert_eq!(scene.choose(flip)[0].hull(), 3);
}

#[test]
fn r5_k6_may_lock_again_but_not_for_this_attack() {
    for (face, locks) in [(Evade, 1), (Focus, 0)] {
        let mut scene = locked("rookiepilot r5k6 protontorpedoes", "academypilot", MID);
        scene
            .green(&[face])
            .red(&[Blank; 4])
            .launch("protontorpedoes")
            .accept();
        assert_eq!((scene[0].locks.len(), scene.asked()), (locks, None));
    }
}

#[test]
fn r2_f2_adds_agility_for_the_round() {
    let mut scene = Scene::duel("rookiepilot r2f2", "academypilot", MID);
    assert_eq!(scene.arrive(0).act_card("r2f2").dice(1), (2, 3));
    assert_eq!(scene.next_round().dice(1), (2, 2));
}

#[test]
fn r5_d8_mends_a_facedown_card() {
    for (face, hull) in [(Evade, 3), (Focus, 3), (Blank, 2)] {
        let mut scene = alone("rookiepilot r5d8");
        scene[0].facedown = 1;
        assert_eq!(
            scene.green(&[face]).arrive(0).act_card("r5d8")[0].hull(),
            hull
        );
    }
}

#[test]
fn r2_d2_regains_only_lost_shields() {
    let mut scene = alone("rookiepilot r2d2");
    scene[0].shields = 1;
    assert_eq!(scene.fly(0, 1, Straight).accept()[0].shields, 2);
    assert!(scene.fly(0, 1, Straight).can(Action::Focus));
}

#[test]
fn deadeye_fires_ordnance_for_a_focus() {
    let mut scene = Scene::duel(
        "greensquadronpilot deadeye assaultmissiles",
        "academypilot",
        MID,
    );
    scene[0].focus = 1;
    scene
        .red(&[Focus, Hit, Blank, Blank])
        .green(&[Blank; 3])
        .turn(0)
        .fire(1, Arms::ByFocus(upgrade("assaultmissiles")));
    assert_eq!((scene.landed(), scene[0].focus), (vec![(1, 0)], 0));
}

#[test]
fn determination_discards_pilot_cards() {
    let mut scene = Scene::duel("rookiepilot", "blacksquadronpilot determination", MID);
    scene
        .red(&[Crit, Crit, Blank])
        .green(&[Blank; 3])
        .deck(&["injuredpilot", "consolefire"])
        .attack();
    assert_eq!(
        (scene[1].hull(), scene[1].faceup().next()),
        (2, Some(critical("consolefire")))
    );
}

#[test]
fn draw_their_fire_takes_one_crit_for_a_friend() {
    let mut scene = Scene::new(&[
        ("academypilot", ORIGIN),
        ("rookiepilot", MID),
        ("lukeskywalker drawtheirfire", FAR),
    ]);
    scene.red(&[Crit; 2]).green(&[Blank; 2]).attack().accept();
    assert_eq!((scene[1].shields, scene[2].shields), (1, 1));
    assert_eq!(
        scene.red(&[Hit; 2]).green(&[Blank; 2]).attack().asked(),
        None
    );
}

#[test]
fn veteran_instincts_fires_sooner() {
    let mut scene = Scene::duel("lukeskywalker veteraninstincts", "darthvader", MID);
    assert_eq!((scene[0].skill(), scene.combat().asked()), (10, Some(0)));
}

#[test]
fn elusiveness_forces_a_reroll_for_a_stress() {
    let mut scene = Scene::duel("academypilot", "wedgeantilles elusiveness", MID);
    scene
        .red(&[Hit, Hit, Blank])
        .green(&[Blank; 2])
        .attack()
        .spend("elusiveness");
    assert_eq!((scene.landed(), scene[1].stress), (vec![(1, 0)], 1));
    assert_eq!(scene.red(&[Hit; 2]).attack().asked(), None);
}

#[test]
fn expert_handling_rolls_and_sheds_a_lock() {
    for (pilot, stress) in [
        ("wedgeantilles experthandling", 1),
        ("maarekstele experthandling", 0),
    ] {
        let mut scene = alone(pilot);
        scene
            .lock(1, 0)
            .arrive(0)
            .act_card("experthandling")
            .act(roll(Hand::Right, 0.0))
            .pick(1);
        assert_eq!((scene[0].stress, scene[1].locks.len()), (stress, 0));
    }
}

#[test]
fn squad_leader_gives_a_lesser_pilot_an_action() {
    let mut scene = Scene::new(&[
        ("howlrunner squadleader", ORIGIN),
        ("academypilot", (200.0, 0.0, 0.0)),
        ("darthvader", WING),
    ]);
    assert_eq!(scene.arrive(0).act_card("squadleader").asked(), Some(1));
    assert_eq!(scene.act(Action::Evade)[1].evade, 1);
}

#[test]
fn swarm_tactics_lends_skill_down_a_chain_for_the_phase() {
    let mut scene = Scene::new(&[
        ("blacksquadronpilot swarmtactics", WING),
        ("darthvader swarmtactics", ORIGIN),
        ("academypilot", (160.0, 0.0, 0.0)),
        ("rookiepilot", FAR),
    ]);
    assert_eq!(scene.combat().pick(0).pick(2)[2].skill(), 9);
    assert_eq!(scene.next_round()[2].skill(), 1);
}

#[test]
fn daredevil_turns_for_a_stress_and_without_boost_for_damage() {
    for (pilot, dice, shields) in [
        ("wedgeantilles daredevil", 2, 0),
        ("tychocelchu daredevil", 0, 2),
    ] {
        let mut scene = alone(pilot);
        scene
            .red(&[Hit, Crit])
            .arrive(0)
            .act_card("daredevil")
            .choose(Choice::Fly(Maneuver::new(1, TurnLeft)));
        assert_pose(scene[0].pose, (-55.0, 55.0, -90.0));
        assert_eq!(
            (scene[0].stress, scene.hazard_dice(), scene[0].shields),
            (1, dice, shields)
        );
    }
}

#[test]
fn marksmanship_turns_focus_to_a_crit_and_hits_once_primed() {
    let mut scene = Scene::duel("lukeskywalker marksmanship", "bountyhunter", MID);
    assert_eq!(scene.red(&[Focus; 3]).attack().asked(), None);
    scene
        .arrive(0)
        .act_card("marksmanship")
        .red(&[Focus; 3])
        .green(&[Blank; 2])
        .attack()
        .spend("marksmanship");
    assert_eq!(scene.landed()[1], (2, 1));
}

#[test]
fn push_the_limit_adds_one_bar_action_and_then_a_stress() {
    let mut scene = alone("tychocelchu pushthelimit");
    assert!(!scene.arrive(0).act(Action::Focus).can(Action::Focus));
    let ship = &scene.act(Action::Evade)[0];
    assert_eq!((ship.focus, ship.evade, ship.stress), (1, 1, 1));
    assert_eq!(scene.asked(), None);
}

#[test]
fn expose_trades_agility_for_a_primary_die() {
    let mut scene = Scene::duel("lukeskywalker expose", "academypilot", MID);
    assert_eq!(
        (scene.arrive(0).act_card("expose").dice(0), scene.dice(1)),
        ((4, 3), (2, 1))
    );
}

#[test]
fn nien_nunb_makes_straights_green() {
    let colours = [Straight, Koiogran].map(|bearing| {
        alone("hansolo niennunb")
            .fly(0, 4, bearing)
            .flown()
            .0
            .difficulty
    });
    assert_eq!(colours, [Difficulty::Green, Difficulty::Red]);
}

#[test]
fn each_mercenary_copilot_turns_a_hit_to_a_crit_at_range_3() {
    let mut scene = Scene::duel(
        "chewbacca mercenarycopilot mercenarycopilot",
        "bountyhunter",
        (0.0, 340.0, 0.0),
    );
    scene
        .red(&[Hit; 3])
        .green(&[Blank; 3])
        .attack()
        .spend("mercenarycopilot")
        .spend("mercenarycopilot");
    assert_eq!(scene.landed(), [(1, 2)]);
    assert_eq!(
        Scene::duel("chewbacca mercenarycopilot", "academypilot", MID)
            .red(&[Hit; 3])
            .attack()
            .asked(),
        None
    );
}

#[test]
fn weapons_engineer_takes_two_locks_at_once() {
    let mut scene = Scene::new(&[
        ("bountyhunter weaponsengineer", ORIGIN),
        ("rookiepilot", MID),
        ("rookiepilot", FAR),
    ]);
    scene.arrive(0).act_lock(1).pick(2);
    assert_eq!(scene[0].locks[..], [scene.id(1), scene.id(2)]);
}

#[test]
fn chewbacca_as_crew_discards_a_card_and_regains_a_shield() {
    let mut scene = Scene::duel("academypilot", "hansolo chewbacca", MID);
    scene[1].shields = 0;
    scene
        .red(&[Hit, Crit])
        .green(&[Blank])
        .deck(&["directhit"])
        .attack()
        .pass()
        .accept();
    assert_eq!(
        (scene[1].hull(), scene[1].shields, scene[1].upgrades().len()),
        (7, 1, 0)
    );
}

#[test]
fn gunner_gives_one_more_primary_attack_at_any_target_after_a_miss() {
    let mut scene = Scene::new(&[
        ("bountyhunter gunner", ORIGIN),
        ("rookiepilot", MID),
        ("rookiepilot", FAR),
    ]);
    scene
        .red(&[Blank; 3])
        .green(&[Blank; 2])
        .red(&[Blank; 3])
        .attack()
        .fire(2, Arms::Primary);
    assert_eq!((scene.landed().len(), scene.asked()), (2, None));
    scene
        .next_round()
        .red(&[Hit; 3])
        .green(&[Blank; 2])
        .attack();
    assert_eq!(scene.asked(), None);
    scene.next_round().red(&[Blank; 3]).attack();
    assert_eq!(scene.asked(), Some(0));
}

#[test]
fn gunner_and_luke_follow_cluster_missiles_only_if_both_attacks_miss() {
    for (pilot, enemy) in [
        ("bountyhunter gunner clustermissiles", "rookiepilot"),
        ("chewbacca lukeskywalker clustermissiles", "bountyhunter"),
    ] {
        for rolls in [[Blank, Blank], [Blank, Hit], [Hit, Blank], [Hit, Hit]] {
            let mut scene = locked(pilot, enemy, (0.0, 220.0, 180.0));
            for face in rolls {
                scene.red(&[face, Blank, Blank]).green(&[Blank; 2]);
            }
            let hits = rolls.map(|face| (u8::from(face == Hit), 0));
            assert_eq!(scene.launch("clustermissiles").landed(), hits);
            assert_eq!(
                scene.asked().is_some(),
                rolls == [Blank; 2],
                "{pilot} {rolls:?}"
            );
        }
    }
}

#[test]
fn an_ion_drift_is_white_unless_a_card_makes_it_green() {
    for (pilot, colour, stress) in [
        ("rookiepilot", Difficulty::White, 1),
        ("rookiepilot r2astromech", Difficulty::Green, 0),
        ("chewbacca niennunb", Difficulty::Green, 0),
    ] {
        let mut scene = alone(pilot);
        (scene[0].ion, scene[0].stress) = (2, 1);
        scene[0].take_critical(critical("damagedengine"));
        let preview = scene.battle().drift(&scene[0]);
        assert_eq!(scene.activate(0).flown(), (&preview, &Cause::Ion));
        assert_eq!(
            (preview.difficulty, scene[0].stress, scene[0].ion),
            (colour, stress, 0)
        );
        assert_eq!(scene.can(Action::Focus), stress == 0);
    }
}

#[test]
fn no_card_recolours_the_straight_that_replaces_a_red_maneuver() {
    for pilot in ["rookiepilot r2astromech", "chewbacca niennunb"] {
        let mut scene = alone(pilot);
        scene[0].stress = 1;
        assert_eq!(
            scene.fly(0, 4, Koiogran).flown().0.difficulty,
            Difficulty::White
        );
    }
}

#[test]
fn no_card_recolours_daredevils_turn() {
    let turn = Maneuver::new(1, TurnLeft);
    for (pilot, is_damaged, stress) in [
        ("wedgeantilles daredevil r2astromech", false, 0),
        ("wedgeantilles daredevil", true, 0),
        ("tychocelchu daredevil", true, 1),
    ] {
        let mut scene = alone(pilot);
        if is_damaged {
            scene[0].take_critical(critical("damagedengine"));
        }
        // The A-wing's straight 3 is green.
        scene[0].stress = 2 * stress;
        scene.red(&[Blank; 2]).arrive(0).act_card("daredevil");
        let Waiting::Choice(prompt) = scene.game.waiting() else {
            panic!("no turn is offered")
        };
        let preview = scene
            .battle()
            .offered_flight(&scene[0], prompt.question, turn);
        assert_eq!(scene.choose(Choice::Fly(turn)).flown().0, &preview);
        assert_eq!(
            (preview.difficulty, scene[0].stress),
            (Difficulty::White, stress + 1)
        );
    }
}

#[test]
fn luke_as_crew_turns_a_focus_in_the_extra_attack() {
    let mut scene = Scene::duel("chewbacca lukeskywalker", "academypilot", MID);
    scene
        .red(&[Focus; 3])
        .green(&[Blank; 3])
        .red(&[Focus; 3])
        .green(&[Blank; 3])
        .attack()
        .fire(1, Arms::Primary);
    assert_eq!(scene.spend("lukeskywalker").landed(), [(0, 0), (1, 0)]);
}

#[test]
fn stealth_device_lasts_until_an_attack_hits() {
    let mut scene = Scene::duel("academypilot", "rookiepilot stealthdevice", MID);
    assert_eq!(
        scene.red(&[Hit; 2]).green(&[Evade; 3]).attack().dice(0),
        (2, 3)
    );
    assert_eq!(
        scene
            .red(&[Hit; 2])
            .green(&[Evade, Blank, Blank])
            .attack()
            .dice(0),
        (2, 2)
    );
}

#[test]
fn engine_upgrade_adds_boost() {
    assert_pose(
        alone("hansolo engineupgrade")
            .arrive(0)
            .act(Action::Boost(Straight))[0]
            .pose,
        (0.0, 120.0, 0.0),
    );
}

#[test]
fn shield_upgrade_adds_a_shield() {
    let mut scene = Scene::duel("rookiepilot", "academypilot shieldupgrade", MID);
    assert_eq!(
        scene.red(&[Crit, Blank, Blank]).green(&[Blank; 3]).attack()[1].hull(),
        3
    );
}

#[test]
fn slave_i_adds_a_torpedo_slot_and_takes_it_away_again() {
    let mut ship = loadout("bountyhunter protontorpedoes slavei gunner");
    assert!(ship.slots().contains(&(Slot::Torpedo, Some(0))));
    ship.remove(1);
    assert_eq!(ship, loadout("bountyhunter gunner"));
}

#[test]
fn millennium_falcon_adds_evade() {
    assert_eq!(
        alone("hansolo millenniumfalcon")
            .arrive(0)
            .act(Action::Evade)[0]
            .evade,
        1
    );
}

#[test]
fn a_second_weapons_engineer_adds_no_lock() {
    let enemies = [MID, FAR, (200.0, 0.0, 0.0)].map(|spot| ("academypilot", spot));
    let mut scene = Scene::new(&[
        ("chewbacca weaponsengineer weaponsengineer", ORIGIN),
        enemies[0],
        enemies[1],
        enemies[2],
    ]);
    assert_eq!(
        scene.lock(0, 1).arrive(0).act_lock(2).pick(3)[0]
            .locks
            .len(),
        2
    );
}

#[test]
fn expert_handling_always_lets_the_pilot_place_the_roll() {
    let mut scene = Scene::new(&[
        ("wedgeantilles experthandling", (50.0 - EDGE, 0.0, 0.0)),
        ("academypilot", (130.0 - EDGE, 30.0, 0.0)),
    ]);
    assert!(
        scene
            .arrive(0)
            .act_card("experthandling")
            .can(roll(Hand::Right, -12.0))
    );
}
