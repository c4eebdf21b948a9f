//! Guns, cover and who takes the wounds.

use super::*;

fn range(marines: &str, swarm: &str, gap: f32) -> (Scene, UnitId, UnitId) {
    Scene::facing(Defender, Phase::Shooting, marines, swarm, gap)
}

fn under_fire(marines: &str, swarm: &str, gap: f32) -> (Scene, UnitId, UnitId) {
    Scene::facing(Attacker, Phase::Shooting, marines, swarm, gap)
}

#[test]
fn rapid_fire_doubles_within_half_range_and_rules_out_a_charge() {
    let (mut far, squad, brood) = range("1 tactical", "3 termagant", 12.1);
    far.shoot(squad, brood, &[2]);
    let (mut near, ..) = range("1 tactical", "3 termagant", 12.0);
    near.shoot(squad, brood, &[3, 3, 3, 2]);
    assert_eq!(
        (
            near.size(brood),
            near.needed(Purpose::Hit),
            near.needed(Purpose::Wound)
        ),
        (2, vec![3], vec![3])
    );
    assert_eq!(
        rules::assault::check_charger(&near.game, squad),
        Err(Refusal::Braced)
    );
}

#[test]
fn a_pistol_or_an_assault_weapon_leaves_a_charge_at_its_target_only() {
    for (firer, gun, dice) in [
        ("1 tactical", "bolt-pistol", &[1][..]),
        ("1 terminator", "storm-bolter", &[1, 1]),
    ] {
        let (mut scene, squad, brood) = range(firer, "3 termagant", 6.0);
        let other = scene.file(Attacker, "1 termagant", 5.0, 3.0);
        scene.fire(
            Volley {
                weapon: Some(weapon(gun)),
                ..Volley::new(squad, brood)
            },
            dice,
        );
        scene.game.phase = Phase::Assault;
        assert!(rules::assault::can_charge(&scene.game, squad, brood).is_ok());
        assert_eq!(
            rules::assault::can_charge(&scene.game, squad, other),
            Err(Refusal::ShotAnother)
        );
    }
}

#[test]
fn a_target_must_be_in_range_and_not_in_a_fight() {
    let (mut scene, squad, brood) = range("1 sergeant", "1 termagant", 13.0);
    let shoot = Command::Shoot(Volley::new(squad, brood));
    assert_eq!(
        scene.game.check(&shoot).unwrap_err().to_string(),
        "13.0\" is beyond the reach of 12\""
    );
    scene.unit(brood).locked = true;
    assert_eq!(scene.game.check(&shoot), Err(Refusal::TargetLocked));
}

#[test]
fn the_closest_model_takes_wounds_until_it_dies() {
    let (mut scene, squad, brood) = range("2 terminator", "3 warrior", 10.0);
    scene.shoot(squad, brood, &[[3; 4], [4; 4], [3; 4]].concat());
    assert_eq!(scene.wounds(brood), [2, 3]);
    assert_eq!(scene.first(brood), ModelId(3));
}

#[test]
fn surplus_wounds_are_dropped_and_spare_the_next_unit() {
    let (mut scene, squad, brood) = range("3 terminator", "2 termagant", 10.0);
    let neighbour = scene.file(Attacker, "2 termagant", 3.0, 10.0);
    scene.shoot(squad, brood, &[3, 3, 3, 3, 3, 1, 3, 3, 3, 3, 3]);
    assert_eq!((scene.size(brood), scene.size(neighbour)), (0, 2));
    assert_eq!(scene.game.waiting(), Waiting::Orders(Phase::Shooting));
}

#[test]
fn wounds_never_reach_hidden_models() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let squad = scene.put(
        Defender,
        "3 terminator",
        &[spot(0.0, 5.0, 0), spot(0.0, 3.0, 0), spot(0.0, 1.0, 0)],
    );
    let xs = [-0.55, 0.55, -2.5, 2.5, -3.6, 3.6, -4.7, 4.7, -3.0, 3.0];
    let spots: Vec<Spot> = xs
        .iter()
        .enumerate()
        .map(|(index, &x)| spot(x, if index < 8 { 12.8 } else { 13.9 }, 0))
        .collect();
    let brood = scene.put(Attacker, "10 genestealer", &spots);
    scene.shoot(squad, brood, &[6; 12]);
    assert_eq!(scene.size(brood), 8);
    assert!(scene.noticed(Notice::WoundsLost { count: 4 }));
}

#[test]
fn wounds_carry_past_the_weapons_range() {
    let (mut scene, squad, brood) = range("2 sergeant", "2 termagant", 11.0);
    scene.game.model_mut(ModelId(1)).spot = spot(1.1, -0.5, 0);
    scene.shoot(squad, brood, &[3; 4]);
    assert_eq!(scene.size(brood), 0);
}

#[test]
fn the_majority_toughness_is_wounded_and_the_higher_wins_a_tie() {
    for (roster, needs) in [("2 warrior with 1 prime", 4), ("1 warrior with 1 prime", 5)] {
        let (mut scene, squad, brood) = range("1 tactical", roster, 13.0);
        scene.shoot(squad, brood, &[3, 1]);
        assert_eq!(scene.needed(Purpose::Wound), [needs]);
    }
}

/// The cover save that a Genestealer rolls against a bolter fired from the ruin's ground floor.
fn cover_at(x: f32, y: f32) -> Vec<u8> {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let squad = scene.put(Defender, "1 sergeant", &[spot(0.0, 3.0, 0)]);
    let brood = scene.put(Attacker, "1 genestealer", &[spot(x, y, 0)]);
    let preview = preview::of_volley(&scene.game, &Volley::new(squad, brood));
    let saves: Vec<u8> = preview.victims[0].1.into_iter().collect();
    scene.shoot(squad, brood, &[3, 4, 6][..2 + saves.len()]);
    assert_eq!(scene.needed(Purpose::Cover), saves);
    saves
}

#[test]
fn cover_is_five_in_woods_and_four_in_a_ruin_or_behind_a_wall() {
    assert!(cover_at(8.0, 3.0).is_empty());
    assert_eq!(cover_at(-12.0, 3.0), [5]);
    assert_eq!(cover_at(4.0, 0.0), [4]);
    assert_eq!(cover_at(1.6, 13.0), [4]);
}

#[test]
fn a_third_unit_or_its_gaps_give_cover_unless_fired_over() {
    for (xs, floor, cover) in [
        ([0.0, 1.5], 0, Some(5)),
        ([-1.3, 1.3], 0, Some(5)),
        ([1.3, 2.8], 0, None),
        ([0.0, 1.5], 2, None),
    ] {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
        let squad = scene.put(Defender, "1 tactical", &[spot(0.0, 0.0, floor)]);
        scene.put(Attacker, "2 termagant", &xs.map(|x| spot(x, 4.0, 0)));
        let brood = scene.put(Attacker, "1 genestealer", &[spot(0.0, 10.0, 0)]);
        assert_eq!(
            preview::of_volley(&scene.game, &Volley::new(squad, brood)).victims[0].1,
            cover,
            "{xs:?} from floor {floor}"
        );
    }
}

#[test]
fn stealth_and_a_spore_cloud_give_cover_in_the_open() {
    let (mut scene, squad, brood) = range("1 tactical", "1 lictor", 13.0);
    let mut clouded = scene.clone();
    scene.shoot(squad, brood, &[3, 4, 6]);
    assert_eq!(scene.needed(Purpose::Cover), [6]);
    clouded.file(Attacker, "1 venomthrope", 7.0, 13.0);
    clouded.shoot(squad, brood, &[3, 4, 4]);
    assert_eq!(
        (clouded.needed(Purpose::Cover), clouded.wounds(brood)),
        (vec![4], vec![3])
    );
}

#[test]
fn focus_fire_hurts_only_models_with_no_better_cover() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let squad = scene.put(Defender, "1 terminator", &[spot(-5.0, 0.0, 0)]);
    let brood = scene.put(
        Attacker,
        "2 termagant",
        &[spot(-13.0, 0.0, 0), spot(-15.0, 0.0, 0)],
    );
    scene.fire(
        Volley {
            focus: Some(7),
            ..Volley::new(squad, brood)
        },
        &[3; 4],
    );
    assert_eq!(scene.game[brood].models, [ModelId(1)]);
    assert!(scene.noticed(Notice::FocusedFire { cover: 7 }));
}

#[test]
fn going_to_ground_is_asked_after_wounds_and_lasts_through_the_next_turn() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 scout", &[spot(0.0, 0.0, 0)]);
    let brood = scene.put(Attacker, "1 termagant", &[spot(9.0, 0.0, 0)]);
    scene.order(Topic::GoToGround, Standing::Ask);
    scene.shoot(brood, squad, &[4, 4]);
    assert_eq!(scene.asked(), Some(Topic::GoToGround));
    let question = scene.game.question.as_ref().unwrap().text(&scene.game);
    assert!(question.contains("a 3+ save instead of 4+"), "{question}");
    scene.command(Command::Answer(Answer::Yes), &[3]);
    assert_eq!(
        (scene.needed(Purpose::Cover), scene.size(squad)),
        (vec![3], 1)
    );
    scene.next_turn(&[]);
    assert_eq!(
        rules::movement::can_move(&scene.game, squad),
        Err(Refusal::GoneToGround)
    );
    scene.game.phase = Phase::Shooting;
    scene.shoot(squad, brood, &[5, 5]);
    assert_eq!(scene.needed(Purpose::Hit), [6]);
    scene.next_turn(&[]);
    assert!(!scene.game.lasts(scene.game[squad].gone_to_ground));
}

#[test]
fn going_to_ground_gives_two_in_area_terrain_and_is_not_asked_when_useless() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let scouts = scene.put(Defender, "1 scout", &[spot(12.0, 0.0, 0)]);
    let armoured = scene.put(Defender, "1 tactical", &[spot(12.0, 3.0, 0)]);
    let brood = scene.put(Attacker, "1 termagant", &[spot(20.0, 0.0, 0)]);
    scene.order(Topic::GoToGround, Standing::Always);
    let mut other = scene.clone();
    scene.shoot(brood, scouts, &[4, 4, 3]);
    assert_eq!(scene.needed(Purpose::Cover), [3]);
    other.shoot(brood, armoured, &[4, 4, 3]);
    assert!(!other.noticed(Notice::WentToGround));
}

#[test]
fn look_out_sir_needs_a_four_or_for_an_independent_character_a_two() {
    for (leader, needs) in [
        ("1 sergeant with 1 tactical", 4),
        ("1 captain with 1 tactical", 2),
    ] {
        let (mut scene, squad, brood) = under_fire(leader, "1 termagant", 6.0);
        scene.order(Topic::LookOutSir, Standing::Ask);
        scene.shoot(brood, squad, &[4, 4]);
        let mut refused = scene.clone();
        scene.command(Command::Answer(Answer::Yes), &[needs, 1]);
        assert_eq!(
            (
                scene.needed(Purpose::LookOutSir),
                &scene.game[squad].models[..]
            ),
            (vec![needs], &[ModelId(0)][..])
        );
        refused.command(Command::Answer(Answer::No), &[1]);
        assert!(refused.game[ModelId(1)].is_alive());
    }
}

#[test]
fn double_strength_is_instant_death_and_an_invulnerable_save_ignores_ap() {
    let (mut scene, squad, brood) = under_fire("1 captain", "1 zoanthrope", 10.0);
    scene.file(Defender, "1 scout", 20.0, 0.0);
    scene.fire(
        Volley {
            weapon: Some(weapon("warp-lance")),
            ..Volley::new(brood, squad)
        },
        &[3, 3, 1, 3, 2, 3],
    );
    assert_eq!(
        (scene.needed(Purpose::Invulnerable), scene.fates()),
        (vec![4], vec![Fate::InstantDeath])
    );
}

#[test]
fn a_characters_six_picks_its_victim() {
    let (mut scene, squad, brood) = range("1 sergeant", "2 warrior with 1 prime", 5.0);
    scene.order(Topic::Precision, Standing::Ask);
    scene.shoot(squad, brood, &[6, 4]);
    let prime = scene.game[brood].models[2];
    assert_eq!(
        scene
            .game
            .check(&Command::Answer(Answer::Model(ModelId(0)))),
        Err(Refusal::NoSuchAnswer)
    );
    scene.command(Command::Answer(Answer::Model(prime)), &[1, 1]);
    assert_eq!(scene.wounds(brood), [3, 3, 2]);
}

#[test]
fn a_sniper_wounds_on_four_rends_pins_and_snap_fires_after_moving() {
    let (mut scene, squad, brood) = range("2 sniper-scout", "3 hive-guard", 18.0);
    let mut moved = scene.clone();
    scene.shoot(squad, brood, &[4, 4, 6, 4, 4, 4, 4]);
    assert_eq!(
        (scene.needed(Purpose::Wound), scene.wounds(brood)),
        (vec![4], vec![1, 2, 2])
    );
    assert!(scene.noticed(Notice::Pinned));
    moved.game.model_mut(ModelId(0)).moved = true;
    moved.shoot(squad, brood, &[3, 5]);
    assert_eq!(moved.needed(Purpose::Hit), [4, 6]);
}

#[test]
fn the_sniper_option_rearms_the_scouts() {
    let options = Options {
        sniper_scouts: true,
        ..Options::default()
    };
    let game = Game::new(
        MISSION.clone(),
        Setup {
            options,
            ..Setup::default()
        },
    );
    assert_eq!(
        game.models()
            .filter(|model| game
                .weapons(model.id)
                .any(|gun| gun == weapon("sniper-rifle")))
            .count(),
        5
    );
}

#[test]
fn one_model_throws_a_grenade_instead_of_firing() {
    let (mut scene, squad, brood) = range("2 tactical", "1 hive-guard", 7.5);
    scene.fire(
        Volley {
            grenade: Some(weapon("krak-grenade")),
            ..Volley::new(squad, brood)
        },
        &[1, 1, 3, 4],
    );
    assert_eq!(
        (scene.needed(Purpose::Wound), scene.wounds(brood)),
        (vec![4], vec![1])
    );
}

#[test]
fn an_impaler_needs_no_sight_and_only_touched_terrain_gives_cover() {
    for (y, cover) in [(9.0, vec![]), (11.25, vec![4])] {
        let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
        let squad = scene.put(
            Defender,
            "2 scout",
            &[spot(4.0, y, 0), spot(4.0, y - 1.5, 0)],
        );
        let brood = scene.put(Attacker, "1 hive-guard", &[spot(4.0, 14.0, 0)]);
        assert!(!rules::cover::unit_sees(&scene.game, brood, squad));
        scene.shoot(brood, squad, &[3, 1, 2, 1][..3 + cover.len()]);
        assert_eq!(
            (scene.needed(Purpose::Cover), scene.size(squad)),
            (cover, 1)
        );
    }
}

#[test]
fn twin_linked_rolls_misses_again_but_no_die_twice() {
    let (mut scene, squad, brood) = under_fire("1 tactical", "1 tyrant", 15.0);
    scene.shoot(brood, squad, &[4, 1, 3, 1, 2, 1, 1]);
    assert_eq!(
        scene
            .rolls()
            .map(|roll| roll.dice.len())
            .collect::<Vec<_>>(),
        [3, 2, 1, 1]
    );
}

#[test]
fn a_prime_lends_its_skills_to_its_warriors() {
    let (mut scene, squad, brood) = under_fire("1 tactical", "1 warrior with 1 prime", 15.0);
    scene.shoot(brood, squad, &[2; 3]);
    assert_eq!(
        (
            scene.needed(Purpose::Hit),
            rules::conditions::skills(&scene.game, scene.first(brood))
        ),
        (vec![3], (6, 4))
    );
}

#[test]
fn a_devourer_that_kills_costs_a_point_of_morale() {
    let (mut scene, squad, brood) = under_fire("4 tactical", "1 warrior", 15.0);
    scene.shoot(brood, squad, &[4, 1, 1, 4, 1]);
    scene.end_phase(&[3, 4]);
    assert_eq!(scene.needed(Purpose::Morale), [7]);
}

#[test]
fn a_precise_hit_can_finish_a_wounded_model() {
    let (mut scene, squad, brood) = range("1 sergeant", "3 warrior", 5.0);
    scene.order(Topic::Precision, Standing::Always);
    scene.game.model_mut(ModelId(3)).wounds = 1;
    scene.shoot(squad, brood, &[6, 4, 1]);
    assert!(scene.noticed(Notice::Precise { count: 1 }));
    assert_eq!(scene.wounds(brood), [3, 3]);
}

#[test]
fn a_precise_hit_picks_only_a_model_in_its_own_firers_range_and_sight() {
    let cases = [
        (spot(0.0, 15.0, 0), [3, 2]),
        (spot(0.0, 21.0, 0), [2, 3]),
        (spot(3.0, 14.0, 0), [2, 3]),
    ];
    for (place, wounds) in cases {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
        scene.order(Topic::Precision, Standing::Always);
        // The Tactical Marine, beyond the wall, sees and reaches the Prime wherever it is.
        let squad = scene.put(
            Defender,
            "1 tactical with 1 sergeant",
            &[spot(-9.0, 21.0, 0), spot(0.0, 7.0, 0)],
        );
        let brood = scene.put(
            Attacker,
            "1 warrior with 1 prime",
            &[spot(-1.0, 9.5, 0), place],
        );
        let misses =
            &[1, 1][..rules::shooting::plan_volley(&scene.game, &Volley::new(squad, brood))
                .unwrap()[0]
                .count
                .into()];
        let fails = &[1, 1][..1 + usize::from(wounds[1] == 2)];
        scene.shoot(squad, brood, &[misses, &[6, 6], fails].concat());
        assert_eq!(scene.wounds(brood), wounds, "{place:?}");
    }
}

#[test]
fn a_wall_that_the_target_touches_gives_no_cover_from_an_impaler_on_its_own_side() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 scout", &[spot(4.0, 12.75, 0)]);
    let brood = scene.put(Attacker, "1 hive-guard", &[spot(4.0, 20.0, 0)]);
    scene.order(Topic::GoToGround, Standing::Always);
    scene.shoot(brood, squad, &[3, 1, 2]);
    assert_eq!(scene.size(squad), 0);
}

#[test]
fn a_ruin_that_the_target_touches_from_outside_gives_cover_from_an_impaler_beyond_it() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 scout", &[spot(6.5, 0.0, 0)]);
    let brood = scene.put(Attacker, "1 hive-guard", &[spot(-8.0, 0.0, 0)]);
    scene.shoot(brood, squad, &[3, 1, 2, 4]);
    assert_eq!(scene.needed(Purpose::Cover), [4]);
}

#[test]
fn a_model_fires_its_most_harmful_gun_wherever_that_is_listed() {
    let [weak, strong] = ["bolter", "impaler-cannon"];
    for kit in [[weak, strong], [strong, weak]] {
        let mut file = LevelFile::bare_table();
        file.profiles.push(army::Profile {
            weapons: kit.map(String::from).to_vec(),
            ..BARE.catalogue[profile("tactical")].clone()
        });
        let level = Arc::new(Level::new(file).unwrap());
        let mut scene = Scene::on(&level, Defender, Phase::Shooting);
        let squad = scene.file(Defender, "1 tactical", 0.0, 0.0);
        let brood = scene.file(Attacker, "1 warrior", 0.0, 9.0);
        for (asked, fired) in [(None, strong), (Some(weapon(weak)), weak)] {
            let volley = Volley {
                weapon: asked,
                ..Volley::new(squad, brood)
            };
            let shots = rules::shooting::plan_volley(&scene.game, &volley).unwrap();
            assert_eq!((shots.len(), shots[0].weapon), (1, weapon(fired)));
        }
    }
}

#[test]
fn a_kill_goes_to_the_kind_of_model_that_made_it() {
    for (dice, killer) in [([3, 1, 3, 1], "tactical"), ([1, 1, 3, 3], "sergeant")] {
        let (mut scene, squad, brood) = range("1 tactical with 1 sergeant", "1 termagant", 6.0);
        scene.shoot(squad, brood, &dice);
        assert_eq!(scene.game.tally().deaths[0].striker, Some(profile(killer)));
    }
}
