//! Monsters, flyers, and the auras that they spread.

use super::*;

#[test]
fn a_charging_carnifex_hammers_first_and_rams_at_initiative_three() {
    let (mut scene, squad, brood) = Scene::brawl("1 terminator", "1 carnifex");
    scene.unit(brood).turn.charge = Charge::Reached {
        target: squad,
        slowed: false,
    };
    scene.fight(&[&[2, 2, 4][..], &[1; 8], &[2, 5, 1, 1]].concat());
    assert_eq!(
        scene.blows(),
        [(brood, 10, 1), (brood, 3, 5), (squad, 1, 2)]
    );
    assert_eq!(
        (
            scene.needed(Purpose::Save),
            scene.needed(Purpose::Invulnerable)
        ),
        (vec![2], vec![5]),
        "only the blows are AP2"
    );
}

#[test]
fn a_screech_halves_initiative() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Assault, "1 captain", "1 harpy", 3.0);
    scene.charge(brood, squad, &[3, 3]);
    scene.fight(&[2; 8]);
    assert_eq!(scene.blows().last(), Some(&(squad, 3, 4)));
}

#[test]
fn a_swooping_monster_is_hard_to_hit_and_any_hit_may_ground_it() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 terminator", "1 harpy", 8.0);
    scene.unit(brood).swooping = true;
    assert_eq!(
        rules::assault::size_up_charge(&scene.game, squad, brood),
        Err(Refusal::TargetSwooping)
    );
    let (mut missed, mut aloft) = (scene.clone(), scene.clone());
    missed.shoot(squad, brood, &[5, 5]);
    aloft.shoot(squad, brood, &[6, 5, 1, 3]);
    assert!(missed.game[brood].swooping && aloft.game[brood].swooping);
    scene.shoot(squad, brood, &[6, 5, 1, 2, 2]);
    assert_eq!(scene.wounds(brood), [3]);
    assert!(rules::assault::size_up_charge(&scene.game, squad, brood).is_ok());
}

#[test]
fn a_monster_fires_two_weapons() {
    let (scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 harpy", 10.0);
    let shots = rules::shooting::plan_volley(&scene.game, &Volley::new(brood, squad)).unwrap();
    assert_eq!(
        shots.iter().map(|shot| shot.weapon).collect::<Vec<_>>(),
        [weapon("stranglethorn-cannon"), weapon("stinger-salvo")]
    );
}

#[test]
fn regeneration_rolls_for_each_lost_wound() {
    let (mut scene, _, brood) = Scene::facing(
        Defender,
        Phase::Assault,
        "1 tactical",
        "1 trygon-prime",
        10.0,
    );
    let model = scene.first(brood);
    scene.game.model_mut(model).wounds = 3;
    scene.next_turn(&[6, 5, 6]);
    assert_eq!(scene.wounds(brood), [5]);
    scene.next_turn(&[]);
}

#[test]
fn an_old_adversary_lets_friends_within_six_inches_roll_ones_again() {
    for (x, dice) in [(7.0, &[1, 4, 1, 2][..]), (8.0, &[1])] {
        let (mut scene, squad, brood) =
            Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 termagant", 10.0);
        scene.file(Attacker, "1 tyrant", x, 9.3);
        scene.shoot(brood, squad, dice);
        assert_eq!(
            scene.rerolls(),
            vec![(Reroll::Rule(Rule::PreferredEnemy), 1); dice.len() / 2]
        );
    }
}

#[test]
fn a_swarm_leader_gives_one_gift_a_turn_within_eighteen_inches() {
    let (mut scene, _, leader) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 swarmlord", 10.0);
    let [near, far] = [19.0, 21.0].map(|x| scene.file(Attacker, "1 hormagaunt", x, 10.7));
    let mut lead = |target| {
        let (unit, gift) = (leader, Rule::FuriousCharge);
        scene
            .game
            .apply(&Command::Lead { unit, gift, target }, &mut Events::muted())
    };
    assert!(matches!(lead(far), Err(Refusal::OutOfRange { .. })));
    assert_eq!((lead(near), lead(leader)), (Ok(()), Err(Refusal::Unable)));
    assert!(rules::conditions::borrowed_rules(&scene.game, near).has(Rule::FuriousCharge));
    scene.next_turn(&[]);
    assert!(rules::conditions::borrowed_rules(&scene.game, near).is_empty());
}

#[test]
fn a_shieldwall_takes_wounds_on_a_two_and_rampages_when_its_master_dies() {
    let (mut scene, squad, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 terminator",
        "1 swarmlord with 2 tyrant-guard",
        10.0,
    );
    let model = scene.first(brood);
    scene.game.model_mut(model).wounds = 1;
    scene.shoot(squad, brood, &[3, 3, 6, 6, 2, 1, 1, 1]);
    assert_eq!(
        (scene.needed(Purpose::LookOutSir), scene.wounds(brood)),
        (vec![2, 2], vec![1, 2])
    );
    let rules = rules::conditions::borrowed_rules(&scene.game, brood);
    assert!(rules.has(Rule::Rage) && rules.has(Rule::FuriousCharge));
}

#[test]
fn a_double_makes_a_brood_the_last() {
    for (dice, spent) in [([1, 2, 3], false), ([2, 5, 2], true)] {
        let (mut scene, _, mother) =
            Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 tervigon", 10.0);
        scene.command(Command::GiveBirth { unit: mother }, &dice);
        let count = dice.iter().sum();
        assert_eq!(
            scene.game.waiting(),
            Waiting::Attacker(Choice::Brood { mother, count })
        );
        assert_eq!(
            (
                scene.game[mother].spent,
                rules::arrivals::can_give_birth(&scene.game, mother)
            ),
            (spent, Err(Refusal::Unable))
        );
    }
}

#[test]
fn a_progenitors_young_counter_attack_on_its_leadership_with_its_sacs() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Assault, "1 terminator", "1 termagant", 3.0);
    scene.file(Attacker, "1 tervigon", 0.0, 8.0);
    scene.charge(squad, brood, &[1, 3, 3, 5, 5]);
    assert_eq!(scene.needed(Purpose::CounterAttack), [10]);
    scene.fight(&[4, 1, 3, 1, 1, 1]);
    assert_eq!(
        (scene.blows()[0], scene.needed(Purpose::Wound)),
        ((brood, 4, 2), vec![4])
    );
}

#[test]
fn a_progenitors_death_strikes_its_young_within_six_inches() {
    let (mut scene, _, mother) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 tervigon", 10.0);
    let [near, far] = [8.0, -9.0].map(|x| scene.file(Attacker, "3 termagant", x, 11.5));
    scene.play(&[1, 1, 1, 4, 4, 3, 5, 6], |game, events| {
        rules::roster::destroy(game, mother, Fate::Slain, None, events)
    });
    assert_eq!((scene.size(near), scene.size(far)), (2, 3));
}
