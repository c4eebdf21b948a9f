//! What makes the Guard, Orks and Necrons themselves, and abilities written as data.

use super::*;
use crate::horde::army::Profile;
use crate::horde::rules::{conditions, cover, morale};

fn take_morale(scene: &mut Scene, unit: UnitId, penalty: u8, dice: &[u8]) {
    scene.play(dice, |game, events| {
        morale::test_morale(game, unit, penalty, events)
    });
}

/// An officer, a squad 3" from him, and Orks 10" from that.
fn platoon(officer: &str, squad: &str, enemy: &str) -> (Scene, [UnitId; 3]) {
    let mut scene = Scene::on(
        &table_for(&[("voxman", "guardsman", &["lasgun"], &[Rule::Vox])]),
        Defender,
        Phase::Shooting,
    );
    let units = [
        scene.file(Defender, officer, 4.0, 0.0),
        scene.file(Defender, squad, 0.0, 0.0),
        scene.file(Attacker, enemy, 0.0, 10.0),
    ];
    (scene, units)
}

#[test]
fn an_order_adds_a_lasgun_shot_if_its_test_is_passed() {
    for (dice, shots) in [([3, 4], 3), ([4, 4], 2)] {
        let (mut scene, [officer, unit, orks]) =
            platoon("platoon-commander", "guardsman", "ork-boy");
        scene.command(
            Command::Direct {
                officer,
                unit,
                order: Directive::RankFire,
            },
            &dice,
        );
        assert_eq!(scene.shots(&Volley::new(unit, orks))[0].1, shots);
        assert_eq!(
            scene.refusal(Command::Direct {
                officer,
                unit: officer,
                order: Directive::Move
            }),
            Refusal::NoOrdersLeft
        );
    }
}

#[test]
fn orders_come_first_and_some_only_from_a_senior_officer() {
    let (mut scene, [officer, unit, orks]) = platoon("platoon-commander", "guardsman", "ork-boy");
    assert_eq!(
        scene.refusal(Command::Direct {
            officer,
            unit,
            order: Directive::BringItDown
        }),
        Refusal::TooJunior
    );
    scene.shoot(unit, orks, &[1, 1]);
    assert_eq!(
        scene.refusal(Command::Direct {
            officer,
            unit: officer,
            order: Directive::Move
        }),
        Refusal::OrdersFirst
    );
}

#[test]
fn a_vox_at_both_ends_repeats_an_order() {
    let (mut scene, [officer, unit, fex]) =
        platoon("company-commander with voxman", "voxman", "carnifex");
    scene.command(
        Command::Direct {
            officer,
            unit,
            order: Directive::BringItDown,
        },
        &[6, 6, 1, 1],
    );
    scene.shoot(unit, fex, &[1, 1, 1, 1]);
    assert_eq!(scene.rerolls(), [(Reroll::Rule(Rule::TwinLinked), 2)]);
}

#[test]
fn the_other_orders_do_what_they_say() {
    let ordered = |order| {
        let (mut scene, [officer, unit, orks]) =
            platoon("company-commander", "guardsman", "warbiker");
        scene.unit(unit).falling_back = order == Directive::Rally;
        scene.command(
            Command::Direct {
                officer,
                unit,
                order,
            },
            &[1, 1],
        );
        (scene, unit, orks)
    };
    let (scene, unit, _) = ordered(Directive::Incoming);
    assert_eq!(
        cover::cover_save(
            &scene.game,
            scene.first(unit),
            &Origin::Marker(spot(0.0, 9.0, 0)),
            true,
            7
        ),
        5
    );
    let (mut scene, unit, _) = ordered(Directive::Move);
    scene.command(Command::Run { unit }, &[1, 5, 2]);
    assert_eq!(scene.game[unit].turn.run_roll(), Some(5));
    let (scene, unit, orks) = ordered(Directive::Rally);
    assert_eq!(scene.shots(&Volley::new(unit, orks))[0].2, 4);
    let (scene, unit, orks) = ordered(Directive::MyTarget);
    let shot = rules::shooting::plan_volley(&scene.game, &Volley::new(unit, orks)).unwrap()[0];
    assert_eq!(shot.attack.repeats(Purpose::Cover), Some(Rule::Marking));
}

#[test]
fn a_commissar_ignores_penalties_and_shoots_the_sergeant_for_a_second_test() {
    let (mut scene, squad, _) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "guardsman with guard-sergeant with commissar",
        "ork-boy",
        20.0,
    );
    let sergeant = scene.game[squad].models[1];
    take_morale(&mut scene, squad, 3, &[5, 5, 4, 5]);
    assert_eq!(scene.needed(Purpose::Morale), [9, 9]);
    assert!(!scene.game[sergeant].is_alive() && !scene.game[squad].falling_back);
}

#[test]
fn a_lord_commissar_and_a_standard_steady_those_near_them() {
    let (mut scene, squad, _) =
        Scene::facing(Attacker, Phase::Shooting, "conscript", "ork-boy", 20.0);
    scene.file(Defender, "lord-commissar", 6.5, 0.0);
    scene.file(Defender, "standard-bearer", -12.5, 0.0);
    take_morale(&mut scene, squad, 0, &[6, 6, 5, 5]);
    assert_eq!(scene.needed(Purpose::Morale), [10, 10]);
}

#[test]
fn guardsmen_who_fear_a_monster_fight_at_weapon_skill_1() {
    let (mut scene, squad, _) = Scene::brawl("ogryn", "spyder");
    scene.fight(&[4, 3, 1, 1, 1, 1, 1]);
    assert!(scene.noticed(Notice::Afraid));
    assert_eq!(
        (scene.needed(Purpose::Hit), scene.size(squad)),
        (vec![3, 5], 1)
    );
}

#[test]
fn combined_squads_deploy_as_one() {
    let mut scene = Scene::on(
        &table_for(&[("ranker", "guardsman", &["lasgun"], &[Rule::CombinedSquads])]),
        Defender,
        Phase::Deployment,
    );
    let [unit, other] = [-6.0, 6.0].map(|x| scene.file(Defender, "5 ranker", x, 0.0));
    let marines = scene.file(Defender, "5 tactical", 0.0, 0.0);
    assert_eq!(
        scene.refusal(Command::Combine {
            unit,
            other: marines
        }),
        Refusal::CannotCombine
    );
    scene.command(Command::Combine { unit, other }, &[]);
    assert_eq!((scene.size(unit), scene.size(other)), (10, 0));
    assert!(crate::horde::formation::coherent(&scene.game.bases(unit)));
}

#[test]
fn a_mob_is_fearless_at_eleven_and_then_as_brave_as_it_is_big() {
    let (mut scene, _, mob) =
        Scene::facing(Defender, Phase::Shooting, "tactical", "11 ork-boy", 5.0);
    take_morale(&mut scene, mob, 0, &[]);
    for leadership in [10, 9, 8, 7, 7] {
        scene.game.slay(scene.first(mob));
        take_morale(&mut scene, mob, 0, &[1, 1]);
        assert_eq!(scene.needed(Purpose::Morale), [leadership]);
    }
}

#[test]
fn a_bosspole_costs_a_boy_for_a_second_test() {
    let (mut scene, _, mob) = Scene::facing(
        Defender,
        Phase::Shooting,
        "tactical",
        "2 ork-boy with klaw-nob",
        5.0,
    );
    take_morale(&mut scene, mob, 0, &[6, 6, 1, 1, 1]);
    assert!(scene.size(mob) == 2 && !scene.game[mob].falling_back);
}

#[test]
fn the_waaagh_gives_fleet_once_and_not_in_the_first_round() {
    let (mut scene, _, unit) = Scene::facing(Attacker, Phase::Assault, "tactical", "ork-boy", 5.0);
    assert_eq!(scene.refusal(Command::Waaagh { unit }), Refusal::TooEarly);
    scene.game.round = 2;
    scene.command(Command::Waaagh { unit }, &[]);
    assert!(conditions::is_fleet(&scene.game, unit));
    scene.game.round = 3;
    assert!(!conditions::is_fleet(&scene.game, unit));
    assert_eq!(scene.refusal(Command::Waaagh { unit }), Refusal::UsedUp);
}

#[test]
fn meganobz_neither_run_nor_fire_overwatch() {
    let (scene, squad, unit) = Scene::facing(Attacker, Phase::Shooting, "tactical", "meganob", 5.0);
    assert_eq!(scene.refusal(Command::Run { unit }), Refusal::Unable);
    assert!(rules::assault::overwatch_volley(&scene.game, unit, squad).is_none());
}

#[test]
fn necrons_get_up_on_a_5_and_are_no_kill() {
    let (mut scene, _, unit) = Scene::facing(
        Defender,
        Phase::Shooting,
        "tactical",
        "10 necron-warrior",
        5.0,
    );
    scene.game.slay(scene.first(unit));
    scene.game.slay(scene.first(unit));
    scene.end_phase(&[5, 4]);
    assert_eq!((scene.size(unit), scene.game.tally.kills), (9, 1));
    assert!(crate::horde::formation::coherent(&scene.game.bases(unit)));
    scene.game.phase = Phase::Assault;
    scene.end_phase(&[]);
}

#[test]
fn a_finished_unit_stays_down_but_for_its_lord() {
    let (mut scene, _, unit) = Scene::facing(
        Defender,
        Phase::Shooting,
        "tactical",
        "2 necron-warrior with orb-lord",
        5.0,
    );
    scene.game.wipe_out(unit);
    scene.end_phase(&[4]);
    assert_eq!(scene.game.profile(scene.first(unit)).id, "orb-lord");
    assert_eq!(
        (scene.size(unit), scene.game.roster(Attacker)),
        (1, &[unit][..])
    );
}

#[test]
fn necrons_who_fall_back_leave_their_dead() {
    let (mut scene, _, unit) = Scene::facing(
        Defender,
        Phase::Shooting,
        "tactical",
        "2 necron-warrior",
        5.0,
    );
    scene.game.slay(scene.first(unit));
    scene.end_phase(&[6, 6, 1, 1]);
    assert_eq!(scene.size(unit), 1);
}

#[test]
fn the_game_waits_for_the_last_lord_to_get_up() {
    for (die, ends) in [(5, false), (4, true)] {
        let (mut scene, lord, _) =
            Scene::facing(Attacker, Phase::Shooting, "overlord", "ork-boy", 5.0);
        scene.game.wipe_out(lord);
        scene.end_phase(&[die]);
        assert_eq!(scene.game.outcome.is_some(), ends);
    }
}

#[test]
fn a_spyder_builds_a_scarab_base_and_may_be_hurt_by_it() {
    let (mut scene, _, scarabs) =
        Scene::facing(Defender, Phase::Assault, "tactical", "2 scarabs", 10.0);
    let spyder = scene.file(Attacker, "spyder", 5.0, 10.0);
    scene.end_phase(&[1]);
    assert_eq!((scene.size(scarabs), scene.wounds(spyder)), (3, vec![2]));
}

#[test]
fn an_entropic_wound_takes_the_armour_save_for_good() {
    let (mut scene, squad, _) = Scene::brawl("weapon-team", "scarabs");
    // The second wound has no save to roll.
    scene.fight(&[1, 1, 4, 4, 1, 1, 4, 4, 1]);
    assert_eq!(
        (scene.size(squad), scene.needed(Purpose::Save)),
        (0, vec![5])
    );
}

#[test]
fn a_hood_helps_friends_to_deny_a_power() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "tactical", "zoanthrope", 10.0);
    scene.file(Defender, "librarian", 5.0, 0.0);
    scene.shoot(brood, squad, &[3, 3, 5]);
    assert_eq!(scene.needed(Purpose::Deny), [5]);
}

#[test]
fn a_chaplain_makes_his_unit_fearless_and_hateful_on_the_charge() {
    let (scene, squad, _) = Scene::facing(
        Defender,
        Phase::Assault,
        "guardsman with chaplain",
        "ork-boy",
        5.0,
    );
    assert!(conditions::is_fearless(&scene.game, squad));
    assert_eq!(
        [false, true].map(
            |charging| conditions::borrowed_if(&scene.game, squad, charging).has(Rule::Hatred)
        ),
        [false, true]
    );
}

#[test]
fn a_profile_may_combine_abilities_of_its_own() {
    let abilities = ron::from_str(r#"[(name: "Drums", when: [AtLeast(2), Has(Drilled)], whom: Within(9), gives: [Attacks(1), Strength(2), Invulnerable(6), Rule(Stealth)])]"#).unwrap();
    let drummer = Profile {
        id: "drummer".into(),
        abilities,
        ..BARE.catalogue[profile("guardsman")].clone()
    };
    let level = Arc::new(
        Level::new(LevelFile {
            profiles: vec![drummer],
            ..LevelFile::bare_table()
        })
        .unwrap(),
    );
    for (roster, x, is_lent) in [
        ("2 guardsman", 9.0, true),
        ("2 guardsman", 11.0, false),
        ("guardsman", 9.0, false),
    ] {
        let mut scene = Scene::on(&level, Defender, Phase::Assault);
        let (squad, orks) = (
            scene.file(Defender, roster, 0.0, 0.0),
            scene.file(Attacker, "ork-boy", 0.0, 5.0),
        );
        scene.file(Defender, "drummer", x, 0.0);
        let (attacks, blow, _) =
            rules::assault::blows_at(&scene.game, squad, scene.first(orks), false)
                .next()
                .unwrap();
        let save = rules::damage::own_defence(&scene.game, scene.first(squad)).invulnerable;
        let cover = cover::cover_save(
            &scene.game,
            scene.first(squad),
            &Origin::Marker(spot(0.0, 9.0, 0)),
            false,
            7,
        );
        assert_eq!(
            (attacks, blow.strength, save, cover),
            if is_lent { (2, 5, 6, 6) } else { (1, 3, 7, 7) }
        );
    }
}
