//! Previews keep their promises.

use super::*;

#[test]
fn a_volleys_chain_matches_play_across_mixed_cover_and_weapons() {
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let squad = scene.put(
        Defender,
        "3 tactical",
        &[-1.5, 0.0, 1.5].map(|y| spot(5.0, y, 0)),
    );
    let brood = scene.put(
        Attacker,
        "4 genestealer",
        &[9.0, 10.2, 11.4, 12.6].map(|x| spot(x, 0.0, 0)),
    );
    for grenade in [None, Some(weapon("krak-grenade"))] {
        let volley = Volley {
            grenade,
            ..Volley::new(squad, brood)
        };
        let preview = preview::of_volley(&scene.game, &volley);
        assert_eq!(
            preview
                .victims
                .iter()
                .map(|victim| victim.1)
                .collect::<Vec<_>>(),
            [None, None, Some(5), Some(5)]
        );
        let kills = |game: &mut Game, events: &mut Events| {
            declare(game, volley.clone());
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
    let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
    let squad = scene.put(Defender, "1 tactical", &[spot(3.5, 5.5, 2)]);
    let warrior = scene.file(Attacker, "1 warrior", 3.5, 12.26);
    let carnifex = scene.file(Attacker, "1 carnifex", -3.5, 12.26);
    let loaded = reloaded(&scene.game);
    for game in [&scene.game, &loaded] {
        let hidden = preview::of_volley(game, &Volley::new(squad, warrior));
        let blocker = hidden.lines[0].trace.blocked().unwrap();
        assert_eq!(
            (
                hidden.shots,
                blocker_name(game.terrain(), Some(game), blocker.by)
            ),
            (Err(Refusal::Unseen), "the wall".to_owned())
        );
        assert!(preview::of_volley(game, &Volley::new(squad, carnifex)).lines[0].fires);
    }
}

#[test]
fn ghosts_stand_where_the_move_ends_and_show_who_could_charge_there() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Movement, "3 tactical", "2 warrior", 19.0);
    scene.file(Attacker, "1 termagant", 5.0, 10.0);
    let (grabbed, to) = (scene.first(squad), spot(0.0, 5.0, 0));
    assert_eq!(preview::threats(&scene.game, squad), []);
    let preview = preview::of_move(&scene.game, grabbed, to, false).unwrap();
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
    let mut scene = Scene::on(&MISSION, Defender, Phase::Movement);
    let upstairs = scene.put(Defender, "1 tactical", &[spot(-3.0, 0.0, 1)]);
    scene.put(Attacker, "1 hormagaunt", &[spot(-9.0, 0.0, 0)]);
    let waits = |game: &Game, squad| preview::threats(game, squad)[0].has_prey_below;
    assert!(!waits(&scene.game, upstairs));
    let below = scene.put(Defender, "1 tactical", &[spot(3.0, 0.0, 0)]);
    assert!(waits(&scene.game, upstairs) && !waits(&scene.game, below));
}

#[test]
fn a_unit_is_unused_until_it_acts_or_has_nothing_to_do() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 carnifex", 15.0);
    let idle = scene.file(Defender, "1 sergeant", 5.0, 0.0);
    assert_eq!(
        (
            preview::unused_units(&scene.game),
            preview::readiness(&scene.game, idle)
        ),
        (vec![squad], Err(Refusal::NoTarget))
    );
    scene.shoot(squad, brood, &[1]);
    assert_eq!(preview::unused_units(&scene.game), []);
}

#[test]
fn a_volleys_chain_counts_precise_hits_look_out_sir_and_grounding() {
    let cases = [
        // The Prime passes most of his wounds to the Warriors, whose armour is worse.
        ("5 terminator", "1 prime with 3 warrior", false),
        // Precise hits go to the Zoanthrope at the back, whose save is better.
        (
            "6 terminator-sergeant",
            "8 termagant with 1 zoanthrope",
            false,
        ),
        ("5 tactical", "1 harpy", true),
    ];
    for (marines, swarm, swoops) in cases {
        let (mut scene, squad, brood) =
            Scene::facing(Defender, Phase::Shooting, marines, swarm, 3.0);
        scene.order(Topic::Precision, Standing::Always);
        scene.unit(brood).swooping = swoops;
        let volley = Volley::new(squad, brood);
        let chain = preview::of_volley(&scene.game, &volley).chain;
        let fire = |game: &mut Game, events: &mut Events| {
            declare(game, volley.clone());
            wounds_lost(game, brood, events)
        };
        assert_tried(&scene, chain.unsaved, 1000, fire);
        assert_tried(&scene, chain.kills, 1000, |game, events| {
            fire(game, events);
            (scene.size(brood) - game[brood].models.len()) as f64
        });
        assert_sampled(&scene, chain.grounding, |game, events| {
            fire(game, events);
            (swoops && !game[brood].swooping).into()
        });
    }
}

/// A preview's own trials add their error to that of the games played here.
#[track_caller]
fn assert_tried(
    scene: &Scene,
    expected: f64,
    trials: u32,
    measure: impl Fn(&mut Game, &mut Events) -> f64,
) {
    let (mean, margin) = sample(scene, 3000, measure);
    let margin = margin * (1.0 + 3000.0 / f64::from(trials)).sqrt();
    assert!(
        (mean - expected).abs() <= margin,
        "play gives {mean:.3} ± {margin:.3}, not {expected:.3}"
    );
}

#[test]
fn precise_hits_at_a_brood_of_one_kind_leave_the_chain_exact() {
    let (mut scene, squad, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "2 sergeant with 3 tactical",
        "6 warrior",
        6.0,
    );
    scene.order(Topic::Precision, Standing::Always);
    let volley = Volley::new(squad, brood);
    let chain = preview::of_volley(&scene.game, &volley).chain;
    assert!(!chain.is_sampled);
    assert_sampled(&scene, chain.kills, |game, events| {
        declare(game, volley.clone());
        rules::turn::work(game, events);
        (6 - game[brood].models.len()) as f64
    });
}

#[test]
fn a_charges_preview_matches_the_fight_that_follows() {
    let (mut scene, unit, target) = Scene::facing(
        Defender,
        Phase::Assault,
        "1 captain with 4 terminator",
        "1 prime with 4 genestealer",
        1.5,
    );
    for topic in [Topic::Precision, Topic::LookOutSir] {
        scene.order(topic, Standing::Always);
    }
    let preview = preview::of_charge(&scene.game, unit, target).unwrap();
    assert_eq!((preview.chance, &preview.hindrance), (1.0, &None));
    assert_eq!(preview.sum, "1.5\" straight, so it needs 2.");
    for (side, expected) in [(target, preview.dealt), (unit, preview.taken)] {
        assert_tried(&scene, expected, 200, |game, events| {
            game.apply(&Command::Charge { unit, target }, events)
                .unwrap();
            rules::assault::begin_fight(game, 0);
            game.agenda.pop_back();
            wounds_lost(game, side, events)
        });
    }
}

#[test]
fn a_charge_that_overwatch_could_stop_is_not_certain() {
    for gap in [1.5, 5.5] {
        let (scene, unit, target) =
            Scene::facing(Defender, Phase::Assault, "2 scout", "4 warrior", gap);
        let preview = preview::of_charge(&scene.game, unit, target).unwrap();
        assert!(preview.chance < preview.roll.chance());
        assert_tried(&scene, preview.chance, 1000, |game, events| {
            game.apply(&Command::Charge { unit, target }, events)
                .unwrap();
            game[unit].locked.into()
        });
    }
}

#[test]
fn no_volley_is_sure_to_do_harm() {
    let (scene, squad, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "12 terminator",
        "1 termagant",
        1.5,
    );
    let chain = preview::of_volley(&scene.game, &Volley::new(squad, brood)).chain;
    assert_eq!(crate::table::percent(chain.chance_of_none), "<1%");
}

#[test]
fn a_charges_preview_shows_a_hair_over_an_inch_and_who_terrain_slows() {
    for (charger, is_slowed) in [("1 tactical", false), ("1 terminator-sergeant", true)] {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Assault);
        let unit = scene.put(Defender, charger, &[spot(0.0, 0.0, 1)]);
        let across = scene.game[scene.first(unit)].radius + 0.52;
        let target = scene.put(Attacker, "1 genestealer", &[spot(across, 0.0, 0)]);
        let preview = preview::of_charge(&scene.game, unit, target).unwrap();
        assert_eq!((preview.roll.needs, preview.is_slowed), (4, is_slowed));
        assert!(
            preview
                .sum
                .ends_with("3.00\" of climb = 3.03\", so it needs 4."),
            "{}",
            preview.sum
        );
        let (_, piece) = preview.hindrance.unwrap();
        assert_eq!(
            scene.game.terrain().pieces()[piece].kind,
            terrain::Kind::Ruin
        );
    }
}

#[test]
fn a_charges_preview_explains_a_way_that_is_longer_than_the_distance() {
    let cases = [
        (spot(-3.0, 0.0, 1), spot(1.0, 0.0, 0), "of climb"),
        (
            spot(3.5, 11.0, 0),
            spot(3.5, 14.0, 0),
            "round what is in the way",
        ),
    ];
    for (from, to, cause) in cases {
        let mut scene = Scene::on(&MISSION, Defender, Phase::Assault);
        let unit = scene.put(Defender, "1 tactical", &[from]);
        let target = scene.put(Attacker, "1 genestealer", &[to]);
        if from.floor == 0 {
            // A squadmate far off sees past the wall.
            let scout = scene.put(Defender, "1 tactical", &[spot(15.0, 14.0, 0)]);
            let model = scene.first(scout);
            rules::roster::transfer(&mut scene.game, model, unit);
        }
        let preview = preview::of_charge(&scene.game, unit, target).unwrap();
        assert!(preview.sum.contains(cause), "{}", preview.sum);
        // The roll that it names arrives by the way that it shows, and one less falls short.
        let (crowd, roll) = (scene.game.crowd(), preview.roll);
        let charge = |rolled: u8| crowd.charge(unit, target, rolled.into(), roll.through_terrain);
        assert_eq!(charge(roll.needs).unwrap()[0], preview.lead);
        assert_eq!(charge(roll.needs - 1), None);
    }
}

#[test]
fn the_offer_to_go_to_ground_says_which_wounds_it_would_help_against() {
    let mut scene = Scene::on(&MISSION, Attacker, Phase::Shooting);
    let squad = scene.put(Defender, "1 terminator", &[spot(0.0, 0.0, 0)]);
    let brood = scene.put(
        Attacker,
        "2 lictor",
        &[spot(3.0, 0.0, 0), spot(0.0, 3.0, 0)],
    );
    scene.order(Topic::GoToGround, Standing::Ask);
    scene.shoot(brood, squad, &[4, 4, 4, 1, 6, 6, 3]);
    assert_eq!(
        scene.game.question.as_ref().unwrap().text(&scene.game),
        "1 terminator: 3 wounds to save, and they may go to ground. Against 2 at AP2 it gives a 3+ save \
         instead of 4+. Against 1 at AP- the 2+ armour save is as good or better. Do they?"
    );
}

#[test]
fn a_walkers_ghost_faces_the_way_that_it_will() {
    let mut scene = Scene::bare(Defender, Phase::Movement);
    let walker = scene.put(Defender, "1 dreadnought", &[spot(0.0, 0.0, 0)]);
    let (grabbed, to) = (scene.first(walker), spot(-4.0, -4.0, 0));
    let ghost = preview::of_move(&scene.game, grabbed, to, false)
        .unwrap()
        .ghosts[0];
    scene.command(Command::MoveSquad { grabbed, to }, &[]);
    assert_eq!(ghost.facing, scene.game[grabbed].facing);
    assert!((ghost.facing.rem_euclid(360.0) - 225.0).abs() < 0.1);
}

#[test]
fn a_card_shows_the_characteristics_that_count_now() {
    let mut scene = Scene::bare(Defender, Phase::Assault);
    let [squad, walker] = [("1 tactical", 0.0), ("1 dreadnought", 5.0)]
        .map(|(roster, x)| scene.file(Defender, roster, x, 0.0));
    let [brood, _, ymgarls] = [
        ("1 termagant", 0.0),
        ("1 tervigon", 5.0),
        ("1 ymgarl", 20.0),
    ]
    .map(|(roster, x)| scene.file(Attacker, roster, x, 9.0));
    let now =
        |scene: &Scene, unit| rules::conditions::present_profile(&scene.game, scene.first(unit));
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
