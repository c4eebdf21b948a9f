//! Previews keep their promises.

use super::*;

#[test]
fn a_volleys_chain_matches_play_across_mixed_cover_and_weapons() {
    let mut scene = Scene::on(&MISSION, Marines, Phase::Shooting);
    let squad = scene.put(
        Marines,
        "3 tactical",
        &[-1.5, 0.0, 1.5].map(|y| spot(5.0, y, 0)),
    );
    let brood = scene.put(
        Tyranids,
        "4 genestealer",
        &[9.0, 10.2, 11.4, 12.6].map(|x| spot(x, 0.0, 0)),
    );
    for grenade in [None, Some(weapon("krak-grenade"))] {
        let volley = Volley {
            grenade,
            ..Volley::new(squad, brood)
        };
        let preview = scene.game.preview_volley(&volley);
        assert_eq!(
            preview
                .victims
                .iter()
                .map(|victim| victim.1)
                .collect::<Vec<_>>(),
            [None, None, Some(5), Some(5)]
        );
        let kills = |game: &mut Game, events: &mut Events| {
            game.shoot(volley.clone()).unwrap();
            wounds_lost(game, brood, events)
        };
        assert_sampled(&scene, preview.chain.kills, kills);
        assert_sampled(&scene, preview.chain.chance_of_none, |game, events| {
            (kills(game, events) == 0.0).into()
        });
    }
}

#[test]
fn a_blocked_line_ends_at_its_wall_before_and_after_a_save() {
    let mut scene = Scene::on(&MISSION, Marines, Phase::Shooting);
    let squad = scene.put(Marines, "1 tactical", &[spot(3.5, 5.5, 2)]);
    let warrior = scene.file(Tyranids, "1 warrior", 3.5, 12.26);
    let carnifex = scene.file(Tyranids, "1 carnifex", -3.5, 12.26);
    let loaded: Game = serde_json::from_str(&serde_json::to_string(&scene.game).unwrap()).unwrap();
    for game in [&scene.game, &loaded] {
        let hidden = game.preview_volley(&Volley::new(squad, warrior));
        let blocker = hidden.lines[0].blocker.unwrap();
        assert_eq!(
            (hidden.shots, game.terrain().pieces()[blocker.piece].kind),
            (Err(Refusal::Unseen), terrain::Kind::Wall)
        );
        assert!(game.preview_volley(&Volley::new(squad, carnifex)).lines[0].fires);
    }
}

#[test]
fn ghosts_stand_where_the_move_ends_and_show_who_could_charge_there() {
    let (mut scene, squad, brood) =
        Scene::facing(Marines, Phase::Movement, "3 tactical", "2 warrior", 19.0);
    scene.file(Tyranids, "1 termagant", 5.0, 10.0);
    let (grabbed, to) = (scene.first(squad), spot(0.0, 5.0, 0));
    assert_eq!(scene.game.threats(squad), []);
    let preview = scene.game.preview_move(grabbed, to, false).unwrap();
    scene.command(Command::MoveSquad { grabbed, to }, &[]);
    assert!(
        preview.coherent
            && preview
                .ghosts
                .iter()
                .all(|ghost| ghost.spot == scene.game[ghost.model].spot)
    );
    assert_eq!(
        preview
            .threats
            .iter()
            .map(|threat| (threat.unit, (threat.chance * 36.0).round()))
            .collect::<Vec<_>>(),
        [(brood, 15.0)]
    );
    assert!(preview.sees.len() == 2 && (0.0..0.6).contains(&preview.left));
}

#[test]
fn a_brood_threatens_an_upper_floor_only_when_nobody_stands_below() {
    let mut scene = Scene::on(&MISSION, Marines, Phase::Movement);
    let upstairs = scene.put(Marines, "1 tactical", &[spot(-3.0, 0.0, 1)]);
    scene.put(Tyranids, "1 hormagaunt", &[spot(-9.0, 0.0, 0)]);
    let waits = |game: &Game, squad| game.threats(squad)[0].has_prey_below;
    assert!(!waits(&scene.game, upstairs));
    let below = scene.put(Marines, "1 tactical", &[spot(3.0, 0.0, 0)]);
    assert!(waits(&scene.game, upstairs) && !waits(&scene.game, below));
}

#[test]
fn a_unit_is_unused_until_it_acts_or_has_nothing_to_do() {
    let (mut scene, squad, brood) =
        Scene::facing(Marines, Phase::Shooting, "1 tactical", "1 carnifex", 15.0);
    let idle = scene.file(Marines, "1 sergeant", 5.0, 0.0);
    assert_eq!(
        (scene.game.unused_units(), scene.game.readiness(idle)),
        (vec![squad], Err(Refusal::NoTarget))
    );
    scene.shoot(squad, brood, &[1]);
    assert_eq!(scene.game.unused_units(), []);
}

#[test]
fn a_charges_preview_scores_instant_death_as_all_of_a_models_wounds() {
    let mut scene = Scene::bare(Marines, Phase::Assault);
    let squad = scene.file(Marines, "2 terminator", 0.0, 0.0);
    let brood = scene.file(Tyranids, "3 warrior", 5.0, 0.0);
    let preview = scene.game.preview_charge(squad, brood).unwrap();
    assert!(
        (preview.dealt - 6.0 * 5.0 / 12.0 * 3.0).abs() < 1e-9,
        "{preview:?}"
    );
}

#[test]
fn a_walkers_ghost_faces_the_way_that_it_will() {
    let mut scene = Scene::bare(Marines, Phase::Movement);
    let walker = scene.put(Marines, "1 dreadnought", &[spot(0.0, 0.0, 0)]);
    let (grabbed, to) = (scene.first(walker), spot(-4.0, -4.0, 0));
    let ghost = scene.game.preview_move(grabbed, to, false).unwrap().ghosts[0];
    scene.command(Command::MoveSquad { grabbed, to }, &[]);
    assert_eq!(ghost.facing, scene.game[grabbed].facing);
    assert!((ghost.facing.rem_euclid(360.0) - 225.0).abs() < 0.1);
}

#[test]
fn a_card_shows_the_characteristics_that_count_now() {
    let mut scene = Scene::bare(Marines, Phase::Assault);
    let [squad, walker] = [("1 tactical", 0.0), ("1 dreadnought", 5.0)]
        .map(|(roster, x)| scene.file(Marines, roster, x, 0.0));
    let [brood, _, ymgarls] = [
        ("1 termagant", 0.0),
        ("1 tervigon", 5.0),
        ("1 ymgarl", 20.0),
    ]
    .map(|(roster, x)| scene.file(Tyranids, roster, x, 9.0));
    let now = |scene: &Scene, unit| scene.game.present_profile(scene.first(unit));
    assert_eq!(&now(&scene, squad), scene.game.profile(scene.first(squad)));
    scene.unit(squad).paroxysm = Until(9);
    scene.unit(walker).immobilised = true;
    scene.unit(ymgarls).form = Some(Form::Toughness);
    let skills = now(&scene, squad);
    assert_eq!((skills.weapon_skill, skills.ballistic_skill), (1, 1));
    assert_eq!(now(&scene, walker).attacks, 1);
    assert_eq!(now(&scene, brood).leadership, 10);
    assert_eq!(now(&scene, ymgarls).toughness, 5);
}
