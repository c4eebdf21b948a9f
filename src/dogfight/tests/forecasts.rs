//! The odds on screen, against what the game deals when the same shot is fired again and again.

use super::*;
use crate::dogfight::odds::Forecast;
use crate::dogfight::state::Shot;

const ATTACKS: u32 = 2000;
/// In standard errors. There are some hundreds of comparisons.
const GIVE: f64 = 4.0;
/// At range 2 for any two bases.
const AHEAD: Spot = (0.0, 220.0, 180.0);

/// The weapon to test is the attacker's last.
fn shot(scene: &Scene) -> Shot {
    let mut shots = scene.shots(0).into_iter();
    shots.rfind(|shot| shot.defender == scene.id(1)).unwrap()
}

/// Fires the shot, and gives the damage that reached its target, whether it hit, and whether it killed.
fn fire(scene: &Scene, seed: u64) -> (usize, bool, bool) {
    let (mut game, mut events) = (scene.game.clone(), Events::recording());
    let shot = shot(scene);
    *game.dice_mut() = Dice::new(seed);
    game.stage_attack(shot.attacker, &mut events);
    game.apply(&Command::Choose(shot.choice()), &mut events)
        .unwrap();
    while let Waiting::Choice(prompt) = game.waiting() {
        let again = Choice::attack(shot.defender, Arms::Primary);
        let command = if prompt.options.contains(&again) {
            Command::Choose(again)
        } else {
            game.automatic()
                .or_else(|| game.advice(PilotLevel::Veteran))
                .unwrap()
        };
        game.apply(&command, &mut events).unwrap();
    }
    let (mut landed, mut drawn_off) = (0, 0);
    for event in events.take() {
        match event.what {
            Happening::Resolved {
                shot, hits, crits, ..
            } if shot.arms.fixed_damage().is_some() => landed += (hits + crits).min(1),
            Happening::Resolved { hits, crits, .. } => landed += hits + crits,
            Happening::Used { card, .. } => drawn_off += u8::from(card.id() == "drawtheirfire"),
            _ => {}
        }
    }
    let target = &game.battle()[shot.defender];
    (
        (landed - drawn_off).into(),
        landed > 0,
        !target.is_alive() || target.hull() == 0,
    )
}

#[track_caller]
fn assert_true_odds(scene: &Scene) -> Forecast {
    let forecast = scene.game.forecast(&shot(scene));
    let all: Vec<_> = (0..ATTACKS).map(|seed| fire(scene, seed.into())).collect();
    let compare = |what: &str, chance: f64, holds: &dyn Fn(&(usize, bool, bool)) -> bool| {
        let count = all.iter().filter(|result| holds(result)).count() as f64;
        let expected = chance * f64::from(ATTACKS);
        // The rarest results are too few for a bell curve, but the impossible never happens.
        let spread = (expected * (1.0 - chance)).abs().sqrt();
        let give = GIVE * spread + spread.min(1.0) + 1e-6;
        assert!(
            (count - expected).abs() <= give,
            "{:?} at {:?}: {what} {count} times, not {expected:.1}",
            scene[0].loadout(),
            scene[1].loadout()
        );
    };
    compare("hits", forecast.hit, &|result| result.1);
    compare("kills", forecast.kill, &|result| result.2);
    for damage in 0..10 {
        let chance = forecast.damage.get(damage).copied().unwrap_or(0.0);
        compare(&format!("does {damage}"), chance, &|result| {
            result.0 == damage
        });
    }
    forecast
}

/// The attacker has a lock, and the defender so much hull and no shields, so that cards count.
fn staged(ships: &[(&str, Spot)], hull: u8) -> Scene {
    let mut scene = Scene::new(ships);
    scene.lock(0, 1)[1].shields = 0;
    scene[1].facedown = scene[1].hull() - hull;
    scene
}

fn duel(attacker: &str, defender: &str, hull: u8) -> Scene {
    staged(&[(attacker, ORIGIN), (defender, AHEAD)], hull)
}

#[test]
fn with_each_card_that_changes_the_attack_dice() {
    for (attacker, defender, spot) in [
        ("wedgeantilles", "academypilot", MID),
        ("hortonsalm", "academypilot", MID),
        ("hansolo", "academypilot", AHEAD),
        ("wingedgundark", "rookiepilot", NEAR),
        ("maulermithel", "rookiepilot", NEAR),
        ("backstabber", "rookiepilot", (0.0, 200.0, 0.0)),
        (
            "krassistrelix heavylasercannon mercenarycopilot",
            "rookiepilot",
            FAR,
        ),
    ] {
        let mut scene = staged(&[(attacker, ORIGIN), (defender, spot)], 2);
        scene[0].locks.clear();
        assert_true_odds(&scene);
    }
    assert_true_odds(&staged(
        &[
            ("academypilot", ORIGIN),
            ("rookiepilot", MID),
            ("howlrunner", WING),
        ],
        2,
    ));
    for card in ["marksmanship", "expose"] {
        let mut scene = duel(&format!("lukeskywalker {card}"), "academypilot", 3);
        assert_true_odds(scene.arrive(0).act_card(card));
    }
}

#[test]
fn with_each_weapon() {
    for (attacker, defender) in [
        ("rookiepilot protontorpedoes r5k6", "academypilot"),
        ("prototypepilot concussionmissiles", "academypilot"),
        ("prototypepilot clustermissiles", "academypilot"),
        ("prototypepilot homingmissiles", "academypilot"),
        ("prototypepilot assaultmissiles", "academypilot"),
        ("greensquadronpilot deadeye clustermissiles", "academypilot"),
        ("goldsquadronpilot ioncannonturret", "academypilot"),
        ("bountyhunter ioncannon", "garvendreis"),
    ] {
        let mut scene = duel(attacker, defender, 2);
        (scene[0].focus, scene[1].focus, scene[1].evade) = (1, 1, 1);
        assert_true_odds(&scene);
    }
}

#[test]
fn with_each_card_that_defends() {
    for (attacker, defender) in [
        ("bountyhunter", "lukeskywalker"),
        ("rookiepilot", "darkcurse"),
        ("rookiepilot", "felswrath"),
        (
            "rookiepilot protontorpedoes",
            "blacksquadronpilot determination",
        ),
        ("bountyhunter slavei protontorpedoes", "chewbacca"),
        ("bountyhunter clustermissiles", "rookiepilot stealthdevice"),
    ] {
        let mut scene = duel(attacker, defender, 3);
        scene[0].focus = 1;
        assert_true_odds(&scene);
    }
    let mut scene = duel("bountyhunter", "rookiepilot r2f2", 2);
    assert_true_odds(scene.arrive(1).act_card("r2f2"));
}

#[test]
fn with_each_damage_card_on_either_ship() {
    for (ship, card) in [
        (0, "blindedpilot"),
        (0, "weaponmalfunction"),
        (0, "injuredpilot"),
        (1, "structuraldamage"),
        (1, "injuredpilot"),
        (1, "directhit"),
    ] {
        let mut scene = duel(
            "krassistrelix clustermissiles gunner",
            "lukeskywalker elusiveness",
            3,
        );
        scene[ship].take_critical(critical(card));
        assert_true_odds(&scene);
    }
}

#[test]
fn with_elusiveness_which_the_chart_never_uses() {
    let plain = assert_true_odds(&duel("rookiepilot", "turrphennir", 2));
    let elusive = assert_true_odds(&duel("rookiepilot", "turrphennir elusiveness", 2));
    let focused = assert_true_odds(&duel("rookiepilot", "soontirfel elusiveness", 2));
    assert!(focused.hit < elusive.hit - 0.1 && elusive.hit < plain.hit - 0.05);
    let mut scene = duel("rookiepilot", "turrphennir elusiveness", 2);
    assert_eq!(assert_true_odds(scene.chart(1)), plain);
}

#[test]
fn with_friends_who_draw_the_fire() {
    let [first, second] =
        [-80.0, 80.0].map(|x| ("blacksquadronpilot drawtheirfire", (x, 220.0, 180.0)));
    for attacker in [
        "rookiepilot protontorpedoes",
        "prototypepilot clustermissiles",
    ] {
        let ships = [(attacker, ORIGIN), ("academypilot", AHEAD), first, second];
        let [alone, one, two] =
            [2, 3, 4].map(|count| assert_true_odds(&staged(&ships[..count], 2)));
        assert!(two.kill < one.kill && one.kill < alone.kill - 0.05);
    }
}

#[test]
fn with_maarek_steles_pick() {
    for (weapon, defender, hull) in [
        ("concussionmissiles", "goldsquadronpilot", 4),
        ("concussionmissiles", "lukeskywalker determination", 2),
        ("clustermissiles", "goldsquadronpilot", 5),
    ] {
        let [plain, picked] = ["darthvader", "maarekstele"].map(|pilot| {
            let mut scene = duel(&format!("{pilot} marksmanship {weapon}"), defender, hull);
            assert_true_odds(scene.arrive(0).act_card("marksmanship"))
        });
        assert!(picked.kill > plain.kill + 0.03, "{weapon} {defender}");
    }
}

#[test]
fn with_chewbacca_as_crew() {
    for (attacker, hull) in [
        ("bountyhunter", 1),
        ("bountyhunter slavei protontorpedoes", 2),
        ("bountyhunter clustermissiles", 3),
    ] {
        let [plain, helped] = ["hansolo", "hansolo chewbacca"]
            .map(|defender| assert_true_odds(&duel(attacker, defender, hull)));
        assert!(helped.kill < plain.kill - 0.2, "{attacker}");
    }
}

#[test]
fn with_the_attack_that_follows_a_miss() {
    for (attacker, defender) in [
        ("bountyhunter gunner", "prototypepilot"),
        ("bountyhunter gunner homingmissiles", "prototypepilot"),
        ("kathscarlet gunner", "tychocelchu elusiveness"),
        ("chewbacca lukeskywalker", "academypilot"),
        (
            "hansolo lukeskywalker clustermissiles",
            "soontirfel elusiveness stealthdevice",
        ),
    ] {
        let mut scene = duel(attacker, defender, 2);
        (scene[0].focus, scene[1].focus, scene[1].evade) = (1, 1, 1);
        assert!(assert_true_odds(&scene).follow_up.is_some());
    }
}

#[test]
fn an_extra_attack_has_no_other_after_it() {
    let mut scene = duel("bountyhunter gunner", "rookiepilot", 2);
    scene[0].locks.clear();
    scene.red(&[Blank; 3]).attack();
    let Waiting::Choice(prompt) = scene.game.waiting() else {
        panic!("no attack is offered")
    };
    let forecast = scene
        .game
        .forecast(&scene.battle().offered_shots(&prompt)[0]);
    assert_eq!(forecast.follow_up, None);
    assert!((forecast.hit - 19.0 / 32.0).abs() < 1e-12);
}

#[test]
fn a_wreck_that_will_fire_back_takes_the_second_missile() {
    let [removed, stays] = ["academypilot", "blacksquadronpilot"].map(|defender| {
        let mut scene = duel("greensquadronpilot clustermissiles", defender, 1);
        scene[0].round.lent_skill = Some(4);
        assert_true_odds(&scene)
    });
    assert_eq!([removed.damage.len(), stays.damage.len()], [4, 7]);
}

#[test]
fn each_attack_is_declared_with_its_own_odds_and_paid_for_once() {
    let mut scene = Scene::duel(
        "greensquadronpilot deadeye clustermissiles",
        "academypilot",
        MID,
    );
    scene[0].focus = 2;
    scene.red(&[Hit, Blank, Blank]).green(&[Blank; 3]).turn(0);
    scene.fire(1, Arms::ByFocus(upgrade("clustermissiles")));
    let declared = scene.heard().iter().filter_map(|what| match what {
        Happening::Declared(.., Some(declaration)) => Some(declaration.forecast()),
        _ => None,
    });
    let [first, second] = &declared.collect::<Vec<_>>()[..] else {
        panic!("there are not two attacks")
    };
    // Three dice with a focus token against three without, and then at a ship with less hull.
    for forecast in [first, second] {
        assert!((forecast.mean() - 19935.0 / 16384.0).abs() < 1e-12);
    }
    assert!(second.kill > first.kill + 0.2);
}
