//! The later armies' odds, against fractions worked out from the rules.

use super::*;
use crate::horde::odds;

#[test]
fn shots_have_the_chances_of_the_rules() {
    let cases = [
        ("tactical", "meltagun", "carnifex", None, 5, 9),
        ("tactical", "plasma-gun", "ork-boy", None, 5, 9),
        ("tactical", "plasma-cannon", "tactical", None, 25, 36),
        ("tactical", "lascannon", "leman-russ", None, 2, 9),
        ("tactical", "flamer", "guardsman", Some(4), 2, 3),
        ("tactical", "bolter", "ork-boy", Some(4), 1, 6),
        ("tactical", "bolter", "warbiker", None, 1, 9),
        ("tactical", "krak-missile", "warbiker", None, 5, 18),
        ("tactical", "bolter", "painboy", None, 2, 9),
        ("tactical", "bolter", "field-mek", None, 2, 9),
        ("tactical", "bolter", "wraith", None, 1, 9),
        ("terminator", "assault-cannon", "land-raider", None, 2, 27),
        ("sternguard", "hellfire", "carnifex", None, 5, 27),
        ("sternguard", "dragonfire", "ork-boy", Some(4), 1, 3),
        ("librarian", "smite", "ork-boy", None, 55, 216),
        ("librarian", "smite", "librarian", None, 11, 54),
        ("land-raider", "twin-lascannon", "deff-dread", None, 16, 27),
        ("guardsman", "lasgun", "ork-boy", None, 5, 36),
        ("guardsman", "lasgun", "necron-warrior", None, 1, 12),
        ("storm-trooper", "hot-shot-lasgun", "tactical", None, 2, 9),
        ("ratling", "sniper-rifle", "ork-boy", None, 1, 3),
        ("leman-russ", "battle-cannon", "land-raider", None, 11, 36),
        ("demolisher", "demolisher-cannon", "land-raider", None, 3, 4),
        ("ork-boy", "slugga", "guardsman", None, 4, 27),
        ("ork-boy", "rokkit", "tactical", None, 5, 18),
        ("ork-boy", "rokkit", "rhino", None, 2, 9),
        ("loota", "deffgun", "chimera", None, 1, 9),
        ("necron-warrior", "gauss-flayer", "land-raider", None, 1, 9),
        ("necron-warrior", "gauss-flayer", "guardsman", None, 4, 9),
        ("immortal", "gauss-blaster", "tactical", None, 4, 27),
        ("immortal", "tesla-carbine", "guardsman", None, 940, 2187),
        (
            "heavy-destroyer",
            "heavy-gauss-cannon",
            "terminator",
            None,
            245,
            486,
        ),
    ];
    for (firer, gun, target, cover, above, below) in cases {
        let odds = odds::shoot(
            &BARE.catalogue,
            profile(firer),
            weapon(gun),
            profile(target),
            cover,
        )
        .unwrap();
        assert!(
            (odds.per_attack - f64::from(above) / f64::from(below)).abs() < 1e-12,
            "{firer} {gun} {target}: {odds:?}"
        );
    }
}

#[test]
fn blows_have_the_chances_of_the_rules() {
    let cases = [
        ("klaw-nob", "tactical", 3, 5, 12),
        ("klaw-nob", "leman-russ", 3, 5, 6),
        ("ork-boy", "guardsman", 3, 2, 9),
        ("burna-boy", "tactical", 2, 1, 6),
        ("deff-dread", "dreadnought", 4, 5, 12),
        ("assault-terminator", "ork-boy", 3, 3, 8),
        ("chaplain", "immortal", 3, 5, 27),
        ("ogryn", "ork-boy", 3, 5, 18),
        ("lychguard", "land-raider", 2, 7, 12),
        ("lychguard", "terminator", 2, 5, 18),
        ("wraith", "tactical", 3, 7, 36),
    ];
    for (fighter, target, attacks, above, below) in cases {
        let odds = odds::melee(&BARE.catalogue, profile(fighter), profile(target));
        assert!(
            (odds.per_attack - f64::from(above) / f64::from(below)).abs() < 1e-12,
            "{fighter} {target}: {odds:?}"
        );
        assert_eq!(odds.attacks, attacks, "{fighter}");
    }
}

#[test]
fn odds_count_an_ability_whose_condition_holds_for_a_lone_model_at_rest() {
    let attacks = |when: &str| {
        let mut profile = BARE.catalogue[profile("tactical")].clone();
        profile.kit.abilities =
            vec![ron::from_str(&format!("(when: [{when}], gives: [Attacks(2)])")).unwrap()];
        rules::abilities::Lent::alone(&profile, true).attacks
    };
    assert_eq!(
        ["Still", "InAFight", "AtMost(3)", "Charging", "AtLeast(2)"].map(attacks),
        [2, 2, 2, 0, 0]
    );
}
