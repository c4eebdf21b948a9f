//! Figures worked out by hand: the exact odds give them, and so does sampled play.

use super::army::{Attack, Defence, Test, leadership_chance};
use super::*;
use crate::horde::rules::odds::{melee, shoot};
use crate::horde::rules::shooting::scatters;

#[track_caller]
fn assert_exact(found: f64, expected: f64) {
    assert!(
        (found - expected).abs() < 1e-12,
        "{found} is not {expected}"
    );
}

fn per_shot(firer: &str, gun: &str, target: &str, cover: Option<u8>) -> f64 {
    shoot(
        &BARE.catalogue,
        profile(firer),
        weapon(gun),
        profile(target),
        cover,
    )
    .unwrap()
    .per_attack
}

fn volley_wounds(volley: Volley) -> impl Fn(&mut Game, &mut Events) -> f64 {
    move |game, events| {
        declare(game, volley.clone());
        wounds_lost(game, volley.target, events)
    }
}

#[test]
fn bolters() {
    let targets = [
        ("termagant", 4.0 / 9.0),
        ("warrior", 1.0 / 6.0),
        ("ymgarl", 1.0 / 6.0),
        ("carnifex", 1.0 / 27.0),
        ("hive-guard", 1.0 / 18.0),
    ];
    for (target, chance) in targets {
        assert_exact(per_shot("tactical", "bolter", target, None), chance);
        let (scene, squad, brood) = Scene::facing(
            Defender,
            Phase::Shooting,
            "1 tactical",
            &format!("1 {target}"),
            13.0,
        );
        assert_sampled(&scene, chance, volley_wounds(Volley::new(squad, brood)));
    }
}

#[test]
fn bolters_into_cover() {
    for (cover, x, chance) in [(5, 12.0, 8.0 / 27.0), (4, 5.0, 2.0 / 9.0)] {
        assert_exact(
            per_shot("tactical", "bolter", "termagant", Some(cover)),
            chance,
        );
        let mut scene = Scene::on(&MISSION, Defender, Phase::Shooting);
        let squad = scene.put(Defender, "1 tactical", &[spot(x + 8.0, -12.0, 0)]);
        let brood = scene.put(Attacker, "1 termagant", &[spot(x, 0.0, 0)]);
        assert_sampled(&scene, chance, volley_wounds(Volley::new(squad, brood)));
    }
}

#[test]
fn a_storm_bolter_and_a_fleshborer() {
    let (scene, squad, brood) = Scene::facing(
        Defender,
        Phase::Shooting,
        "1 terminator",
        "2 genestealer",
        13.0,
    );
    let chain = preview::of_volley(&scene.game, &Volley::new(squad, brood)).chain;
    assert_exact(chain.kills, 2.0 / 3.0);
    assert_exact(1.0 - chain.chance_of_none, 5.0 / 9.0);
    assert_sampled(&scene, 2.0 / 3.0, volley_wounds(Volley::new(squad, brood)));
    assert_exact(
        per_shot("termagant", "fleshborer", "tactical", None),
        1.0 / 12.0,
    );
    let (scene, squad, brood) =
        Scene::facing(Attacker, Phase::Shooting, "1 tactical", "1 termagant", 10.0);
    assert_sampled(&scene, 1.0 / 12.0, volley_wounds(Volley::new(brood, squad)));
}

#[test]
fn overwatch_and_the_wall_of_death() {
    // Each fires two bolts, which kill 1/9 of a Hormagaunt or 1/12 of a Genestealer apiece.
    // The flamer averages two hits, and rolls a failed 3+ to wound again.
    for (firer, swarm, mean) in [
        ("1 tactical", "5 hormagaunt", 2.0 / 9.0),
        (
            "1 dreadnought",
            "5 genestealer",
            2.0 * 8.0 / 9.0 + 2.0 / 12.0,
        ),
    ] {
        let (mut scene, squad, brood) = Scene::facing(Attacker, Phase::Assault, firer, swarm, 10.0);
        scene.order(Topic::Overwatch, Standing::Always);
        assert_exact(
            preview::of_charge(&scene.game, brood, squad)
                .unwrap()
                .overwatch,
            mean,
        );
        assert_sampled(&scene, mean, |game, events| {
            game.follow_with(Task::Overwatch {
                unit: squad,
                target: brood,
            });
            wounds_lost(game, brood, events)
        });
    }
}

/// One blow, through the dice that a fight rolls.
fn one_blow(
    attack: Attack,
    unit: UnitId,
    target: UnitId,
) -> impl Fn(&mut Game, &mut Events) -> f64 {
    move |game, events| {
        let hits = rules::rolls::roll_test(game, Purpose::Hit, unit, 1, attack.hit, events).count;
        let wounds = Wounds::new(target, unit, Origin::Only(game[target].models[0]));
        let task = rules::damage::hits_from(game, wounds, attack, hits, events);
        game.follow_with_all(task);
        wounds_lost(game, target, events).min(1.0)
    }
}

#[track_caller]
fn assert_blow(scene: &Scene, unit: UnitId, target: UnitId, charged: bool, chance: f64) {
    let (_, attack, defence) =
        rules::assault::blows_at(&scene.game, unit, scene.first(target), charged)
            .next()
            .unwrap();
    assert_exact(attack.chance(&defence), chance);
    assert_sampled(scene, chance, one_blow(attack, unit, target));
}

#[test]
fn the_swarms_blows() {
    for (attacker, target, chance) in [
        ("hormagaunt", "tactical", 7.0 / 108.0),
        ("genestealer", "tactical", 5.0 / 27.0),
        ("genestealer", "terminator", 1.0 / 9.0),
        ("toxic-genestealer", "tactical", 5.0 / 18.0),
        ("toxic-genestealer", "terminator", 1.0 / 6.0),
        ("carnifex", "terminator", 5.0 / 12.0),
        ("trygon-prime", "terminator", 140.0 / 243.0),
        ("swarmlord", "captain", 5.0 / 12.0),
        ("genestealer", "dreadnought", 2.0 / 27.0),
    ] {
        assert_exact(
            melee(&BARE.catalogue, profile(attacker), profile(target)).per_attack,
            chance,
        );
        let (scene, squad, brood) = Scene::brawl(&format!("1 {target}"), &format!("1 {attacker}"));
        assert_blow(&scene, brood, squad, false, chance);
    }
}

#[test]
fn a_whole_fight_agrees_with_the_odds_of_its_blows() {
    let (scene, squad, _) = Scene::brawl("4 tactical", "2 toxic-genestealer");
    assert_sampled(&scene, 4.0 * 5.0 / 18.0, |game, events| {
        rules::assault::begin_fight(game, 0);
        game.agenda.pop_back();
        wounds_lost(game, squad, events)
    });
}

#[test]
fn a_termagant_near_its_tervigon() {
    let (mut scene, squad, brood) = Scene::brawl("1 tactical", "1 termagant");
    scene.file(Attacker, "1 tervigon", 0.0, 5.0);
    assert_blow(&scene, brood, squad, false, 1.0 / 12.0);
    assert_blow(&scene, brood, squad, true, 1.0 / 8.0);
}

#[test]
fn fists_and_krak_grenades() {
    for (marine, swarm, chance) in [
        ("1 terminator", "1 carnifex", 5.0 / 9.0),
        ("1 terminator", "1 warrior", 5.0 / 12.0),
        ("1 tactical", "1 carnifex", 1.0 / 9.0),
    ] {
        let (scene, squad, brood) = Scene::brawl(marine, swarm);
        assert_blow(&scene, squad, brood, false, chance);
    }
}

#[test]
fn a_rolled_again_six_rends() {
    let (scene, squad, brood) = Scene::brawl("1 tactical", "1 toxic-genestealer");
    let test = rules::assault::blows_at(&scene.game, brood, scene.first(squad), false)
        .next()
        .unwrap()
        .1
        .wound_test(4);
    assert_exact(test.chance_of_face(), 1.0 / 4.0);
    assert_exact(test.chance(), 3.0 / 4.0);
    assert_sampled(&scene, 1.0 / 4.0, |game, events| {
        rules::rolls::roll_test(game, Purpose::Wound, brood, 1, test, events)
            .sixes
            .into()
    });
}

/// The chances that one shot or blow penetrates the walker's front, and that it explodes it.
fn penetration(attack: Attack) -> (f64, f64) {
    let penetrates = attack.hit.chance() * attack.armour_chances(12).1;
    (
        penetrates,
        penetrates * Test::on(6 - attack.damage_bonus()).chance(),
    )
}

fn explodes(volley: Volley) -> impl Fn(&mut Game, &mut Events) -> f64 {
    move |game, events| {
        volley_wounds(volley.clone())(game, events);
        f64::from(!game[volley.target].is_alive())
    }
}

#[test]
fn impalers_against_the_dreadnought() {
    let (scene, walker, brood) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "1 dreadnought",
        "3 hive-guard",
        15.0,
    );
    let (penetrates, bursts) = penetration(
        rules::shooting::plan_volley(&scene.game, &Volley::new(brood, walker)).unwrap()[0].attack,
    );
    assert_exact(
        per_shot("hive-guard", "impaler-cannon", "dreadnought", None),
        1.0 / 3.0,
    );
    assert_exact(penetrates, 2.0 / 9.0);
    assert_exact(bursts, 1.0 / 27.0);
    assert_sampled(&scene, 923.0 / 2187.0, explodes(Volley::new(brood, walker)));
}

#[test]
fn claws_and_the_warp_lance_against_the_dreadnought() {
    let (scene, walker, brood) = Scene::brawl("1 dreadnought", "1 genestealer");
    assert_exact(
        penetration(
            rules::assault::blows_at(&scene.game, brood, scene.first(walker), false)
                .next()
                .unwrap()
                .1,
        )
        .0,
        1.0 / 27.0,
    );
    assert_exact(
        per_shot("zoanthrope", "warp-lance", "dreadnought", None),
        275.0 / 648.0,
    );
    let (scene, walker, brood) = Scene::facing(
        Attacker,
        Phase::Shooting,
        "1 dreadnought",
        "1 zoanthrope",
        15.0,
    );
    let lance = Volley {
        weapon: Some(weapon("warp-lance")),
        ..Volley::new(brood, walker)
    };
    let attack = rules::shooting::plan_volley(&scene.game, &lance).unwrap()[0].attack;
    assert_exact(
        attack.chance(&Defence::of(&scene.game[profile("dreadnought")])),
        5.0 / 9.0,
    );
    assert_sampled(&scene, 55.0 / 324.0, explodes(lance.clone()));
    assert_sampled(&scene, 1.0 / 18.0, |game, events| {
        declare(game, lance.clone());
        wounds_lost(game, brood, events)
    });
}

#[test]
fn ten_snap_shots_ground_a_flyer() {
    let (mut scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "5 terminator", "1 harpy", 10.0);
    scene.unit(brood).swooping = true;
    assert_sampled(&scene, 0.2795, |game, events| {
        volley_wounds(Volley::new(squad, brood))(game, events);
        f64::from(!game[brood].swooping)
    });
}

#[test]
fn a_tervigons_broods() {
    let (scene, _, mother) =
        Scene::facing(Attacker, Phase::Movement, "1 tactical", "1 tervigon", 10.0);
    assert_sampled(&scene, 4.0 / 9.0, |game, events| {
        rules::arrivals::roll_birth(game, mother, events);
        f64::from(game[mother].spent)
    });
    assert_sampled(&scene, 23.625, |game, events| {
        let broods = std::iter::from_fn(|| {
            game.unit_mut(mother).turn.used.birth = false;
            game.apply(&Command::GiveBirth { unit: mother }, events)
                .ok()?;
            match game.agenda.pop_front()? {
                Task::Choose(Choice::Brood { count, .. }) => Some(count),
                _ => None,
            }
        });
        broods.map(f64::from).sum()
    });
}

#[test]
fn mean_moves_and_runs() {
    for (roster, terrain, run) in [
        ("1 warrior", 161.0 / 36.0, 3.5),
        ("1 genestealer", 119.0 / 24.0, 17.0 / 4.0),
        ("1 hormagaunt", 119.0 / 24.0, 42731.0 / 7776.0),
    ] {
        let (scene, _, brood) =
            Scene::facing(Attacker, Phase::Shooting, "1 tactical", roster, 10.0);
        assert_sampled(&scene, terrain, |game, events| {
            rules::movement::roll_terrain(game, brood, events).into()
        });
        assert_sampled(&scene, run, |game, events| {
            rules::movement::roll_run(game, brood, events);
            game[brood].turn.run_roll().unwrap().into()
        });
    }
}

#[test]
fn leadership_tests() {
    let (scene, squad, _) = Scene::brawl("1 tactical", "1 termagant");
    for (value, chance) in (6..).zip([5.0 / 12.0, 7.0 / 12.0, 13.0 / 18.0, 5.0 / 6.0, 11.0 / 12.0])
    {
        assert_exact(leadership_chance(value), chance);
        assert_sampled(&scene, chance, |game, events| {
            rules::rolls::roll_leadership(game, Purpose::Morale, squad, value, events)
                .0
                .into()
        });
    }
}

#[test]
fn sweeping_advances() {
    let losers = [
        ("genestealer", 5.0 / 18.0),
        ("hormagaunt", 5.0 / 12.0),
        ("termagant", 7.0 / 12.0),
        ("venomthrope", 13.0 / 18.0),
        ("hive-guard", 5.0 / 6.0),
    ];
    for (loser, chance) in losers {
        let (mut scene, _, brood) = Scene::brawl("1 tactical", &format!("1 {loser}"));
        scene.unit(brood).falling_back = true;
        scene.game.fight = scene.game.fights.remove(0);
        assert_sampled(&scene, chance, |game, events| {
            rules::assault::pursue(game, events);
            f64::from(!game[brood].is_alive())
        });
    }
}

#[test]
fn a_blast_that_does_not_move() {
    for (skill, chance) in [(3, 7.0 / 18.0), (4, 4.0 / 9.0), (0, 1.0 / 3.0)] {
        assert_exact(
            scatters(skill)
                .filter(|way| way.0 == Vector::ZERO)
                .map(|way| way.1)
                .sum(),
            chance,
        );
    }
    let (scene, squad, brood) =
        Scene::facing(Defender, Phase::Shooting, "1 tactical", "1 termagant", 7.0);
    assert_sampled(&scene, 4.0 / 9.0, |game, _| {
        let mut events = Events::recording();
        volley_wounds(Volley {
            grenade: Some(weapon("frag-grenade")),
            ..Volley::new(squad, brood)
        })(game, &mut events);
        events
            .take()
            .iter()
            .any(|event| matches!(event, Event::Blast { aimed, landed, .. } if *aimed == landed.at))
            .into()
    });
}

/// For 3" to 12": in the open, with Fleet, through cover, and through cover with Fleet.
const CHARGES: [[f64; 4]; 10] = [
    [35., 1295., 200., 46550.],
    [33., 1287., 173., 45728.],
    [30., 1260., 139., 43124.],
    [26., 1204., 103., 38672.],
    [21., 1101., 69., 31887.],
    [15., 939., 42., 24192.],
    [10., 738., 23., 16197.],
    [6., 516., 11., 9524.],
    [3., 306., 4., 4186.],
    [1., 121., 1., 1331.],
];

#[test]
fn charges() {
    for (needs, row) in (3..).zip(CHARGES) {
        for (column, out_of) in [36.0, 1296.0, 216.0, 46656.0].into_iter().enumerate() {
            let roll = ChargeRoll {
                needs,
                through_terrain: column >= 2,
                fleet: column % 2 == 1,
                ..Default::default()
            };
            assert_exact(roll.chance(), row[column] / out_of);
        }
    }
    for (roster, x, chance) in [
        ("1 warrior", 8.0, 21.0 / 36.0),
        ("1 lictor", 8.0, 1101.0 / 1296.0),
        ("1 warrior", 0.0, 69.0 / 216.0),
        ("1 lictor", 0.0, 31887.0 / 46656.0),
    ] {
        let mut scene = Scene::on(&MISSION, Attacker, Phase::Assault);
        let (squad, brood) = (
            scene.file(Defender, "1 tactical", x, 0.0),
            scene.file(Attacker, roster, x, 7.0),
        );
        assert_sampled(&scene, chance, |game, events| {
            rules::assault::roll_charge(game, brood, squad, events);
            game[brood].locked.into()
        });
    }
}

#[test]
fn every_pairing_has_odds_or_a_reason() {
    let catalogue = &BARE.catalogue;
    let ids = || (0..catalogue.profiles().len() as u16).map(ProfileId);
    for (attacker, target) in ids().flat_map(|attacker| {
        ids()
            .skip(usize::from(attacker.0 % 7))
            .step_by(7)
            .map(move |target| (attacker, target))
    }) {
        let shots = (0..catalogue.weapons().len() as u16)
            .filter_map(|gun| shoot(catalogue, attacker, WeaponId(gun), target, Some(4)).ok());
        for odds in shots.chain([melee(catalogue, attacker, target)]) {
            assert!((0.0..=1.0).contains(&odds.per_attack));
            assert!(odds.hit * odds.wound * odds.unsaved <= odds.per_attack + 1e-12);
            assert!(odds.mean + 1e-12 >= odds.per_attack * f64::from(odds.attacks));
        }
    }
    let sword = shoot(
        catalogue,
        profile("captain"),
        weapon("power-sword"),
        profile("termagant"),
        None,
    );
    assert_eq!(
        sword.unwrap_err().to_string(),
        "the Power sword is a melee weapon; try `odds melee`"
    );
}
