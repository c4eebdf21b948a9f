//! Blows, biomorphs, challenges and the result of a fight.

use super::*;

/// The blows of a fight in which the swarm has charged and every die is a 2.
fn blows_on_the_charge(
    marines: &str,
    swarm: &str,
    change: fn(&mut Unit),
    dice: usize,
) -> Vec<(u8, u16)> {
    let (mut scene, squad, brood) = Scene::brawl(marines, swarm);
    scene.unit(brood).turn.charge = Charge::Reached {
        target: squad,
        slowed: false,
    };
    change(scene.unit(brood));
    scene.fight(&vec![2; dice]);
    scene
        .blows()
        .into_iter()
        .map(|(_, initiative, attacks)| (initiative, attacks))
        .collect()
}

#[test]
fn the_quick_strike_first_and_the_dead_not_at_all() {
    let (mut scene, squad, brood) = Scene::brawl("2 tactical", "1 genestealer");
    scene.fight(&[3, 2, 6, 3, 3, 3]);
    assert_eq!(scene.blows(), [(brood, 6, 2), (squad, 4, 1)]);
    assert_eq!(
        (scene.needed(Purpose::Hit), scene.needed(Purpose::Morale)),
        (vec![3, 4], vec![7])
    );
}

#[test]
fn equal_initiative_strikes_together_even_in_the_last_marines_fight() {
    let (mut scene, squad, brood) = Scene::brawl("1 tactical", "1 termagant");
    scene.fight(&[4, 5, 3, 3, 1, 1]);
    assert_eq!((scene.size(squad), scene.size(brood)), (0, 0));
    assert_eq!(
        scene
            .game
            .outcome()
            .map(|outcome| (outcome.reason, outcome.kills)),
        Some((Ending::WipedOut, 1))
    );
}

#[test]
fn a_charge_and_a_second_weapon_each_add_an_attack_but_not_to_a_fist() {
    assert_eq!(
        blows_on_the_charge("1 sergeant", "1 genestealer", |_| {}, 6),
        [(6, 3), (4, 3)]
    );
    assert_eq!(
        blows_on_the_charge("1 terminator", "1 genestealer", |_| {}, 5),
        [(6, 3), (1, 2)]
    );
}

#[test]
fn rage_adds_two_attacks_on_the_charge() {
    let feed = |unit: &mut Unit| unit.turn.instinct = Some(Instinct::Feed);
    assert_eq!(
        blows_on_the_charge("1 tactical", "1 hormagaunt", feed, 5),
        [(5, 4), (4, 1)]
    );
}

#[test]
fn only_models_in_contact_or_beside_them_strike_after_piling_in() {
    let (mut scene, _, brood) = Scene::brawl("1 tactical", "3 genestealer");
    scene.game.model_mut(ModelId(2)).spot = spot(0.0, 6.4, 0);
    scene.game.model_mut(ModelId(3)).spot = spot(0.0, 15.0, 0);
    scene.fight(&[1; 5]);
    assert_eq!(scene.blows()[0], (brood, 6, 4));
}

#[test]
fn a_pile_in_is_not_blocked_by_a_removed_model() {
    let (mut scene, _, brood) = Scene::brawl("3 tactical", "3 genestealer");
    let model = scene.first(brood);
    scene.game.slay(model);
    scene.game.model_mut(ModelId(5)).spot.at.y += 0.2;
    scene.fight(&[1; 7]);
    assert!(
        scene
            .game
            .models_of(Defender)
            .any(|marine| scene.game.in_contact(marine.id, ModelId(5)))
    );
}

#[test]
fn talons_roll_ones_again_and_two_sets_every_miss() {
    let (mut scene, ..) = Scene::brawl("1 tactical", "1 hormagaunt");
    scene.fight(&[1, 2, 1, 1]);
    assert_eq!(scene.rerolls(), [(Reroll::Rule(Rule::ScythingTalons), 1)]);
    let (mut scene, ..) = Scene::brawl("1 tactical", "1 carnifex");
    scene.fight(&[1, 1, 2, 3, 3, 1, 1, 1, 1]);
    assert_eq!(scene.rerolls(), [(Reroll::Rule(Rule::TwinTalons), 4)]);
}

#[test]
fn toxin_sacs_roll_failed_wounds_again_and_a_second_six_still_rends() {
    let (mut scene, squad, _) = Scene::brawl("2 terminator", "1 toxic-genestealer");
    scene.fight(&[3, 3, 1, 2, 6, 3, 4, 1, 1, 2, 2]);
    assert_eq!(
        (scene.needed(Purpose::Invulnerable), scene.size(squad)),
        (vec![5], 1)
    );
}

#[test]
fn a_toxic_touch_wounds_on_two_and_a_whip_makes_its_victim_strike_last() {
    let (mut scene, squad, brood) = Scene::brawl("1 captain", "1 venomthrope");
    scene.fight(&[4, 1, 2, 3, 1, 1, 1, 1]);
    assert_eq!(
        (scene.needed(Purpose::Wound), scene.blows()),
        (vec![2], vec![(brood, 3, 2), (squad, 1, 4)])
    );
    assert!(scene.noticed(Notice::OutOfStep {
        count: 1,
        initiative: 1,
        cause: Tempo::Whip
    }));
}

#[test]
fn a_miasma_wounds_those_who_fail_a_toughness_test() {
    let (mut scene, squad, _) = Scene::brawl("3 tactical", "2 venomthrope");
    scene.end_phase(&[4, 5, 2]);
    assert_eq!(scene.game[squad].models, [ModelId(0), ModelId(2)]);
}

#[test]
fn a_bonesword_ignores_armour_and_kills_outright_on_a_failed_test() {
    let (mut scene, ..) = Scene::brawl("1 captain", "1 prime");
    scene.fight(&[4, 2, 2, 2, 3, 3, 6, 5]);
    assert_eq!(
        (scene.needed(Purpose::Invulnerable), scene.fates()),
        (vec![4], vec![Fate::InstantDeath])
    );
}

#[test]
fn bone_sabres_make_a_passed_save_roll_again_and_kill_outright() {
    let (mut scene, ..) = Scene::brawl("1 captain", "1 swarmlord");
    scene.fight(&[3, 1, 1, 1, 2, 4, 3]);
    assert_eq!(scene.fates(), [Fate::InstantDeath]);
}

#[test]
fn blade_parry_saves_against_a_fist_that_needs_fives_to_hit() {
    let (mut scene, _, brood) = Scene::brawl("1 terminator", "1 swarmlord");
    scene.fight(&[1, 1, 1, 1, 5, 4, 2, 4]);
    assert_eq!(
        (
            scene.needed(Purpose::Hit),
            scene.needed(Purpose::Invulnerable),
            scene.wounds(brood)
        ),
        (vec![3, 5], vec![4], vec![5])
    );
}

#[test]
fn a_krak_grenade_is_one_blow_against_a_monster() {
    let (mut scene, _, brood) = Scene::brawl("1 sergeant", "1 carnifex");
    scene.fight(&[&[3, 4, 2][..], &[1; 8]].concat());
    assert!(scene.noticed(Notice::Strikes {
        profile: profile("sergeant"),
        weapon: Some(weapon("krak-grenade"))
    }));
    assert_eq!(
        (scene.needed(Purpose::Wound), scene.wounds(brood)),
        (vec![4], vec![3])
    );
}

#[test]
fn alter_form_lasts_one_assault_phase_and_never_repeats() {
    let (mut scene, _, brood) = Scene::brawl("1 tactical", "1 ymgarl");
    scene.play(&[], |game, _| rules::assault::prepare_assault(game));
    scene.fight(&[1; 4]);
    assert_eq!(scene.blows()[0], (brood, 6, 3));
    scene.play(&[], |game, _| rules::assault::prepare_assault(game));
    scene.fight(&[1, 1, 4, 1]);
    assert_eq!(scene.needed(Purpose::Wound), [5]);
    scene.game.phase = Phase::Shooting;
    assert_eq!(
        rules::conditions::toughness(&scene.game, scene.first(brood)),
        4
    );
}

#[test]
fn duellists_hurt_only_each_other_and_surplus_wounds_are_lost() {
    let (mut scene, squad, brood) = Scene::brawl("1 tactical with 1 sergeant", "1 prime");
    scene.order(Topic::Challenge, Standing::Ask);
    scene.order(Topic::LookOutSir, Standing::Always);
    scene.fight(&[]);
    // The Tactical Marine has nobody to strike, and loses the fight by one.
    scene.command(
        Command::Answer(Answer::Yes),
        &[&[3; 8][..], &[1, 1]].concat(),
    );
    assert_eq!(scene.game[squad].models, [ModelId(0)]);
    assert_eq!(scene.blows(), [(brood, 5, 4)]);
    assert!(scene.noticed(Notice::FightResult { score: [0, 1] }));
}

#[test]
fn five_onlookers_give_their_champion_a_second_chance() {
    let (mut scene, ..) = Scene::brawl("1 sergeant with 5 tactical", "1 prime");
    scene.order(Topic::Challenge, Standing::Always);
    scene.fight(&[2, 2, 2, 2, 1, 1, 1, 1]);
    assert_eq!(scene.rerolls(), [(Reroll::Onlookers, 1)]);
    assert!(scene.game.fights[0].duel.is_some());
}

#[test]
fn a_sweeping_advance_destroys_a_loser_who_rolls_no_higher() {
    let beaten = [1, 1, 3, 3, 1, 4, 2];
    let (mut scene, squad, brood) = Scene::brawl("1 tactical", "2 termagant");
    let mut quick = scene.clone();
    scene.fight(&[&beaten[..], &[3, 3, 1]].concat());
    assert_eq!(
        (scene.needed(Purpose::Morale), scene.fates()),
        (vec![5], vec![Fate::Slain, Fate::SweptAway])
    );
    quick.fight(&[&beaten[..], &[4, 3, 2, 2, 1]].concat());
    assert!(
        quick.game[brood].falling_back
            && !quick.game[squad].locked
            && quick.game.distance(squad, brood) > 3.0
    );
}

#[test]
fn a_sweeping_advance_uses_the_highest_initiative_on_each_side() {
    // The Captain and the Prime both have 5, and those with them 4.
    let cases = [
        ("2 tactical with 1 captain", "3 warrior", [4, 3, 1, 1], true),
        ("3 tactical", "2 warrior with 1 prime", [3, 3, 1, 1], false),
    ];
    for (marines, swarm, dice, is_caught) in cases {
        let (mut scene, _, brood) = Scene::brawl(marines, swarm);
        scene.unit(brood).falling_back = true;
        scene.play(&dice[..if is_caught { 2 } else { 4 }], |game, events| {
            game.fight = game.fights.remove(0);
            rules::assault::pursue(game, events);
        });
        assert_eq!(scene.size(brood) == 0, is_caught);
    }
}

#[test]
fn a_precise_blow_picks_only_an_engaged_model() {
    for (north, wounds) in [(3.0, [3, 2]), (9.0, [2, 3])] {
        let (mut scene, _, brood) = Scene::brawl("1 captain", "1 warrior with 1 prime");
        let prime = scene.game[brood].models[1];
        scene.game.model_mut(prime).spot = spot(0.0, north, 0);
        scene.order(Topic::Precision, Standing::Always);
        let dice = [6, 1, 1, 1, 6, 1];
        scene.play(&dice[..5 + usize::from(wounds[1] == 2)], |game, events| {
            game.fight = game.fights.remove(0);
            game.fight.order = vec![(ModelId(0), 1)];
            rules::assault::strike(game, 1, events);
        });
        assert_eq!(scene.wounds(brood), wounds);
    }
}

#[test]
fn terminators_cannot_pursue_and_the_fearless_need_no_test() {
    let (mut scene, _, brood) = Scene::brawl("1 terminator", "2 termagant");
    let mut led = scene.clone();
    scene.fight(&[1, 1, 3, 1, 2, 6, 6, 2, 2, 1]);
    assert!(scene.game[brood].falling_back);
    led.file(Attacker, "1 warrior", 0.0, 12.0);
    led.fight(&[1, 1, 3, 1, 2]);
    assert!(led.game[brood].locked);
}

#[test]
fn marines_who_are_caught_fight_on() {
    let (mut scene, squad, _) = Scene::brawl("2 tactical", "1 genestealer");
    scene.order(Topic::CombatTactics, Standing::Always);
    scene.fight(&[3, 2, 6, 3, 3, 1]);
    assert!(
        scene.noticed(Notice::Caught)
            && scene.game[squad].locked
            && !scene.game[squad].falling_back
    );
}

#[test]
fn a_winner_consolidates_and_the_game_waits_for_it() {
    let (mut scene, squad, _) = Scene::brawl("1 tactical", "1 termagant");
    scene.order(Topic::FreeMove, Standing::Ask);
    scene.fight(&[1, 3, 3, 1, 4]);
    assert_eq!(
        scene.game.waiting(),
        Waiting::FreeMove {
            unit: squad,
            kind: MoveKind::Consolidate,
            allowance: 4.0
        }
    );
    let (model, from) = (scene.first(squad), scene.game[scene.first(squad)].spot);
    scene.command(
        Command::MoveModel {
            model,
            to: spot(10.0, from.at.y, 0),
        },
        &[],
    );
    scene.command(Command::Done, &[]);
    assert!(
        (3.9..=4.01).contains(&scene.game[model].spot.at.x) && scene.game.free_move().is_none()
    );
}

#[test]
fn a_defender_with_hit_and_run_breaks_off() {
    let (mut scene, squad, brood) = Scene::brawl("1 lictor", "1 termagant");
    scene.fight(&[2, 2, 2, 1, 5, 2, 2, 2, 1]);
    assert!(
        !scene.game[squad].locked
            && !scene.game[brood].locked
            && scene.game.distance(squad, brood) > 4.0
    );
}

#[test]
fn duellists_who_cannot_change_places_count_as_touching() {
    let (mut scene, squad, brood) = Scene::brawl("1 terminator with 1 captain", "1 prime");
    scene.order(Topic::Challenge, Standing::Always);
    scene.fight(&[2; 8]);
    assert_eq!(
        scene.blows(),
        [(brood, 5, 4), (squad, 1, 4)],
        "the whip reaches the Captain"
    );
}

#[test]
fn a_captain_who_outlives_his_squad_fights_on() {
    let (mut scene, squad, brood) = Scene::brawl("1 captain", "1 termagant");
    let host = scene.file(Defender, "1 tactical", 1.5, 0.0);
    let (captain, marine) = (scene.first(squad), scene.first(host));
    rules::roster::transfer(&mut scene.game, captain, host);
    scene.unit(host).locked = true;
    scene.game.fights[0].units[0] = host;
    scene.play(&[], |game, events| {
        rules::roster::remove(game, marine, Fate::Slain, None, events)
    });
    scene.next_turn(&[]);
    scene.fight(&[1; 5]);
    assert_eq!(scene.blows(), [(squad, 5, 4), (brood, 4, 1)]);
}
