//! Psychic powers.

use super::army::Power;
use super::*;

const CAST: [u8; 3] = [3, 4, 5];

fn swarmlord(marines: &str) -> (Scene, UnitId, UnitId) {
    Scene::facing(Attacker, Phase::Shooting, marines, "1 swarmlord", 6.0)
}

fn casting(powers: &[Power]) -> Volley {
    Volley {
        powers: powers.into(),
        ..Volley::new(UnitId(1), UnitId(0))
    }
}

#[test]
fn paroxysm_lasts_until_the_casters_next_turn() {
    let (mut scene, squad, _) = swarmlord("1 tactical");
    let marine = scene.first(squad);
    scene.fire(casting(&[Power::Paroxysm]), &CAST);
    scene.next_turn(&[]);
    assert_eq!(rules::conditions::skills(&scene.game, marine), (1, 1));
    scene.next_turn(&[]);
    assert_eq!(rules::conditions::skills(&scene.game, marine), (4, 4));
}

#[test]
fn a_six_denies_and_doubles_bring_perils() {
    for (dice, works, wounds) in [
        (&[3, 4, 6][..], false, 5),
        (&[1, 1, 5], true, 4),
        (&[6, 6], false, 4),
        (&[6, 5], false, 5),
    ] {
        let (mut scene, squad, brood) = swarmlord("1 tactical");
        scene.fire(casting(&[Power::Paroxysm]), dice);
        assert_eq!(
            (
                scene.game.lasts(scene.game[squad].paroxysm),
                scene.wounds(brood)
            ),
            (works, vec![wounds]),
            "{dice:?}"
        );
    }
}

#[test]
fn powers_are_limited_by_mastery_range_and_armour() {
    let (scene, ..) = swarmlord("1 tactical");
    assert_eq!(
        rules::shooting::check_volley(&scene.game, &casting(&[Power::Paroxysm, Power::Horror])),
        Ok(())
    );
    assert_eq!(
        rules::shooting::check_volley(
            &scene.game,
            &casting(&[Power::Paroxysm, Power::Horror, Power::LeechEssence])
        ),
        Err(Refusal::Unable)
    );
    assert_eq!(
        rules::shooting::check_volley(
            &swarmlord("1 dreadnought").0.game,
            &casting(&[Power::Paroxysm])
        ),
        Err(Refusal::CannotHurt)
    );
    let (far, ..) = Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 swarmlord", 12.5);
    assert!(matches!(
        rules::shooting::check_volley(&far.game, &casting(&[Power::Horror])),
        Err(Refusal::OutOfRange { .. })
    ));
}

#[test]
fn leech_essence_heals_up_to_the_starting_wounds() {
    let (mut scene, squad, brood) = swarmlord("3 tactical");
    let model = scene.first(brood);
    scene.game.model_mut(model).wounds = 4;
    scene.fire(
        casting(&[Power::LeechEssence]),
        &[&CAST[..], &[5, 5, 5, 4]].concat(),
    );
    assert_eq!((scene.size(squad), scene.wounds(brood)), (1, vec![5]));
}

#[test]
fn the_horror_takes_a_morale_test() {
    let (mut scene, squad, _) = swarmlord("1 tactical");
    scene.fire(
        casting(&[Power::Horror]),
        &[&CAST[..], &[4, 5, 2, 2]].concat(),
    );
    assert!(scene.game[squad].falling_back);
}

#[test]
fn a_scream_wounds_by_the_margin_with_no_armour_save() {
    let (mut scene, squad, _) = swarmlord("4 tactical");
    let far = scene.file(Defender, "1 scout", 8.0, 0.0);
    scene.fire(casting(&[Power::PsychicScream]), &[3, 4, 3, 3, 5, 5, 6]);
    assert_eq!((scene.size(squad), scene.size(far)), (1, 1));
}

#[test]
fn catalyst_gives_feel_no_pain_except_against_instant_death() {
    let (mut scene, squad, mother) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 tervigon", 15.0);
    let brood = scene.file(Attacker, "3 termagant", 0.0, 7.0);
    scene.command(
        Command::Bless {
            unit: mother,
            power: Power::Catalyst,
            target: brood,
        },
        &[3, 4],
    );
    assert_eq!(
        rules::shooting::can_bless(&scene.game, mother, Power::Dominion, mother),
        Err(Refusal::Unable)
    );
    scene.next_turn(&[]);
    scene.game.phase = Phase::Shooting;
    let mut bombed = scene.clone();
    scene.shoot(squad, brood, &[3, 3, 3, 3, 5, 4]);
    bombed.fire(
        Volley {
            grenade: Some(weapon("krak-grenade")),
            ..Volley::new(squad, brood)
        },
        &[3, 2],
    );
    assert_eq!((scene.size(brood), bombed.size(brood)), (2, 2));
}

#[test]
fn dominion_stretches_synapse_to_eighteen_inches() {
    let (mut scene, _, mother) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 tervigon", 15.0);
    let brood = scene.file(Attacker, "1 hormagaunt", 20.0, 16.5);
    assert!(!rules::conditions::in_synapse(&scene.game, brood));
    scene.command(
        Command::Bless {
            unit: mother,
            power: Power::Dominion,
            target: mother,
        },
        &[3, 4],
    );
    assert!(rules::conditions::in_synapse(&scene.game, brood));
}

#[test]
fn each_zoanthrope_tests_for_its_own_shot_and_none_fires_overwatch() {
    let (mut scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "2 tactical", "2 zoanthrope", 8.0);
    assert!(rules::assault::overwatch_volley(&scene.game, brood, squad).is_none());
    scene.shoot(brood, squad, &[&[5, 6][..], &CAST, &[5, 3, 1]].concat());
    assert_eq!(scene.size(squad), 1);
}

#[test]
fn leech_essence_reaches_only_what_its_caster_sees() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(
        Defender,
        "2 tactical",
        &[spot(4.0, 11.2, 0), spot(10.0, 13.0, 0)],
    );
    scene.put(Attacker, "1 swarmlord", &[spot(4.0, 17.0, 0)]);

    scene.fire(
        casting(&[Power::LeechEssence]),
        &[&CAST[..], &[3, 5, 5]].concat(),
    );
    assert_eq!(scene.game[squad].models, [ModelId(0)]);
}
