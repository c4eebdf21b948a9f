//! Special and heavy weapons, and the choices that come with mixed ones.

use super::*;

/// One model of a built-in kind with these weapons, in its own Shooting phase, and a target.
fn armed(like: &str, weapons: &[&str], target: &str, gap: f32) -> (Scene, UnitId, UnitId) {
    let mut scene = Scene::on(
        &table_for(&[("gunner", like, weapons, &[])]),
        Defender,
        Phase::Shooting,
    );
    let gunner = scene.file(Defender, "gunner", 0.0, 0.0);
    let target = scene.file(Attacker, target, 0.0, gap);
    (scene, gunner, target)
}

#[test]
fn a_plasma_gun_burns_its_firer_on_each_1() {
    let (mut scene, gunner, orks) = armed("tactical", &["plasma-gun"], "2 ork-boy", 6.0);
    scene.shoot(gunner, orks, &[1, 3, 2, 2]);
    assert_eq!((scene.size(gunner), scene.size(orks)), (0, 1));
    assert_eq!(scene.needed(Purpose::Save), [3]);
}

#[test]
fn a_plasma_cannon_that_overheats_fires_no_blast() {
    let (mut scene, gunner, orks) = armed("tactical", &["plasma-cannon"], "2 ork-boy", 10.0);
    scene.shoot(gunner, orks, &[1, 3]);
    assert_eq!((scene.size(gunner), scene.size(orks)), (1, 2));
}

#[test]
fn a_meltagun_adds_two_dice_only_within_half_range() {
    let (mut near, gunner, dread) = armed("tactical", &["meltagun"], "deff-dread", 5.9);
    // It has its back turned, so the armour is 10.
    near.shoot(gunner, dread, &[3, 1, 1]);
    assert_eq!(near.wounds(dread), [2]);
    let (mut far, gunner, dread) = armed("tactical", &["meltagun"], "deff-dread", 6.1);
    far.shoot(gunner, dread, &[3, 1]);
    assert_eq!(far.wounds(dread), [3]);
}

#[test]
fn a_launcher_fires_one_of_its_missiles_and_the_player_may_say_which() {
    let (scene, gunner, dread) = armed("tactical", &["missile-launcher"], "deff-dread", 20.0);
    let mut volley = Volley::new(gunner, dread);
    assert_eq!(scene.shots(&volley), [(weapon("krak-missile"), 1, 3)]);
    volley.picks = vec![(scene.first(gunner), vec![weapon("frag-missile")])];
    assert_eq!(scene.shots(&volley), [(weapon("frag-missile"), 1, 1)]);
    volley.picks[0].1.clear();
    assert_eq!(scene.refusal(Command::Shoot(volley)), Refusal::NoWeapon);
}

#[test]
fn a_cyclone_fires_beside_a_storm_bolter() {
    let (scene, gunner, dread) = armed(
        "terminator",
        &["storm-bolter", "cyclone"],
        "deff-dread",
        20.0,
    );
    assert_eq!(
        scene.shots(&Volley::new(gunner, dread)),
        [
            (weapon("cyclone-krak"), 2, 3),
            (weapon("storm-bolter"), 2, 3)
        ]
    );
}

#[test]
fn a_combi_weapon_is_kept_for_a_prize_and_fires_once() {
    let (scene, gunner, orks) = armed("tactical", &["bolter", "combi-melta"], "ork-boy", 10.0);
    assert_eq!(
        scene.shots(&Volley::new(gunner, orks))[0].0,
        weapon("bolter")
    );
    let (mut scene, gunner, dread) =
        armed("tactical", &["bolter", "combi-melta"], "deff-dread", 10.0);
    scene.shoot(gunner, dread, &[1]);
    assert!(
        scene
            .game
            .weapons(scene.first(gunner))
            .eq([weapon("bolter")])
    );
}

#[test]
fn a_signum_lends_its_skill_to_a_heavy_weapon() {
    let mut scene = Scene::on(
        &table_for(&[("gunner", "devastator", &["lascannon"], &[])]),
        Defender,
        Phase::Shooting,
    );
    let squad = scene.file(Defender, "gunner with devastator-sergeant", 0.0, 0.0);
    let dread = scene.file(Attacker, "deff-dread", 0.0, 15.0);
    assert_eq!(
        scene.shots(&Volley::new(squad, dread)),
        [(weapon("lascannon"), 1, 2)]
    );
}

#[test]
fn one_roll_gives_every_deffgun_its_shots() {
    let (mut scene, squad, lootas) =
        Scene::facing(Attacker, Phase::Shooting, "tactical", "2 loota", 20.0);
    scene.shoot(lootas, squad, &[5, 1, 1, 1, 1, 1, 1]);
    assert_eq!(scene.needed(Purpose::Hit), [5]);
}

#[test]
fn a_tesla_6_is_three_hits() {
    let (mut scene, squad, immortal) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "tactical",
        "tesla-immortal",
        20.0,
    );
    scene.shoot(immortal, squad, &[6, 1, 1, 1]);
    assert_eq!(scene.needed(Purpose::Wound), [3]);
}

#[test]
fn a_template_takes_two_wounds_from_a_swarm() {
    let (mut scene, gunner, scarabs) = armed("tactical", &["flamer"], "scarabs", 3.0);
    scene.shoot(gunner, scarabs, &[3]);
    assert_eq!(scene.wounds(scarabs), [1]);
}

#[test]
fn a_torrent_starts_up_to_12_inches_away() {
    let (scene, gunner, orks) = armed("terminator", &["inferno-cannon"], "ork-boy", 19.0);
    assert_eq!(scene.shots(&Volley::new(gunner, orks)).len(), 1);
    let (scene, gunner, orks) = armed("terminator", &["inferno-cannon"], "ork-boy", 21.0);
    assert!(matches!(
        scene.refusal(Command::Shoot(Volley::new(gunner, orks))),
        Refusal::OutOfRange { .. }
    ));
}

#[test]
fn a_barrage_needs_sight_inside_its_least_range() {
    let wall = table_with("(kind: Wall, at: (0, -10), shape: Rectangle(40, 0.5), height: 6)");
    for (y, result) in [(-4.0, Err(Refusal::Unseen)), (10.0, Ok(()))] {
        let mut scene = Scene::on(&wall, Defender, Phase::Shooting);
        let tank = scene.put(Defender, "whirlwind", &[spot(0.0, -15.0, 0)]);
        let orks = scene.file(Attacker, "ork-boy", 0.0, y);
        assert_eq!(
            scene.game.check(&Command::Shoot(Volley::new(tank, orks))),
            result
        );
    }
}

#[test]
fn a_second_weapon_adds_an_attack_by_its_kind() {
    let cases: [(&[&str], &[Rule], u8); 6] = [
        (&["power-axe", "bolt-pistol"], &[], 1),
        (&["power-fist", "bolt-pistol"], &[], 0),
        (&["power-fist", "lightning-claw"], &[], 1),
        (&["lightning-claw", "bolt-pistol"], &[], 0),
        (&["relic-blade", "bolt-pistol"], &[], 0),
        (&["power-sword", "bolt-pistol"], &[Rule::StormShield], 0),
    ];
    for (weapons, rules, extra) in cases {
        let level = table_for(&[("hero", "captain", weapons, rules)]);
        assert_eq!(
            level.catalogue[profiles_on(&level, "hero")[0]]
                .kit
                .extra_attacks,
            extra,
            "{weapons:?}"
        );
    }
}

#[test]
fn a_klaw_doubles_strength_before_a_furious_charge_adds_one() {
    let stance = crate::horde::army::Stance {
        charged: true,
        ..Default::default()
    };
    let (attacks, blow) = stance.blows(&BARE.catalogue, &BARE.catalogue[profile("klaw-nob")], 4);
    assert_eq!((attacks, blow.strength, blow.ap), (4, 9, 2));
}

#[test]
fn a_force_weapon_kills_outright_after_a_psychic_test() {
    let (mut scene, _, nob) = Scene::brawl("librarian", "nob");
    scene.fight(&[3, 1, 1, 4, 3, 3, 1]);
    assert_eq!(
        (scene.size(nob), scene.fates()),
        (0, vec![Fate::InstantDeath])
    );
}

#[test]
fn a_concussive_wound_makes_its_victim_strike_last() {
    let (mut scene, _, nob) = Scene::brawl("chaplain", "nob");
    scene.fight(&[3, 1, 1, 2, 1, 1, 1, 1, 1, 1]);
    scene.next_turn(&[]);
    scene.game.phase = Phase::Assault;
    scene.fight(&[1; 7]);
    assert!(scene.blows().contains(&(nob, 1, 4)));
}

#[test]
fn a_melta_bomb_is_one_last_blow_with_two_dice() {
    let mut scene = Scene::on(
        &table_for(&[("bomber", "tactical", &["krak-grenade", "melta-bomb"], &[])]),
        Attacker,
        Phase::Assault,
    );
    let (squad, kan) = (
        scene.file(Defender, "bomber", 0.0, 0.0),
        scene.file(Attacker, "killa-kan", 0.0, 0.0),
    );
    scene.charge(kan, squad, &[1, 1]);
    scene.fight(&[1, 1, 1, 3, 1, 2]);
    assert_eq!(
        (scene.blows(), scene.wounds(kan)),
        (vec![(kan, 2, 3), (squad, 1, 1)], vec![1])
    );
}

#[test]
fn the_player_may_keep_grenades_out_of_a_fight() {
    let (mut scene, squad, _) = Scene::brawl("sergeant", "carnifex");
    scene.order(Topic::Grenades, Standing::Ask);
    scene.fight(&[]);
    assert_eq!(scene.asked(), Some(Topic::Grenades));
    let mut game = scene.game.clone();
    let mut events = Events::recording();
    game.apply(&Command::Answer(Answer::No), &mut events)
        .unwrap();
    scene.told = events.take();
    assert_eq!(scene.blows()[0], (squad, 4, 3));
}

#[test]
fn the_player_may_order_the_pools_of_wounds() {
    let level = table_for(&[("gunner", "tactical", &["meltagun"], &[])]);
    // The bolter's wound goes first and hurts the first Nob, whom the meltagun then kills.
    for (answer, left) in [(Answer::Yes, [1]), (Answer::Pool(0), [2])] {
        let mut scene = Scene::on(&level, Defender, Phase::Shooting);
        scene.order(Topic::WoundOrder, Standing::Ask);
        let (squad, nobz) = (
            scene.file(Defender, "gunner with tactical", 0.0, 0.0),
            scene.file(Attacker, "2 nob", 0.0, 11.5),
        );
        scene.shoot(squad, nobz, &[3, 4, 3, 2]);
        assert_eq!(
            scene
                .game
                .question
                .as_ref()
                .unwrap()
                .answers(&scene.game)
                .len(),
            2
        );
        scene.command(Command::Answer(answer), &[]);
        assert_eq!(scene.wounds(nobz), left);
    }
}

#[test]
fn the_player_may_say_which_of_two_equally_near_models_falls() {
    let (mut scene, squad, _) = Scene::brawl("conscript with guardsman", "2 necron-warrior");
    scene.order(Topic::Casualty, Standing::Ask);
    scene.fight(&[1, 1, 3, 1, 3]);
    let guardsman = scene.game[squad].models[1];
    assert_eq!(scene.game.question.as_ref().unwrap().models.len(), 2);
    scene.game.dice.script([1, 1, 1]);
    scene
        .game
        .apply(
            &Command::Answer(Answer::Model(guardsman)),
            &mut Events::muted(),
        )
        .unwrap();
    assert!(!scene.game[guardsman].is_alive());
}

#[test]
fn equal_wounds_from_different_models_are_no_choice() {
    let (mut scene, squad, orks) = Scene::facing(
        Defender,
        Phase::Shooting,
        "tactical with devastator",
        "3 ork-boy",
        15.0,
    );
    scene.order(Topic::WoundOrder, Standing::Ask);
    scene.shoot(squad, orks, &[3, 4, 3, 4]);
    assert_eq!((scene.asked(), scene.size(orks)), (None, 1));
}
