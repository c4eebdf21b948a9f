//! The Orks and the Necrons, and every horde against hulls.

use super::*;
use crate::horde::level::Cell;

/// A bare table with five Marines in the south.
fn field() -> (Table, UnitId) {
    let mut table: Table = Table::altered(|file| file.terrain.clear());
    let squad: UnitId = table.marines("tactical", 5, spot(0.0, -18.0, 0));
    (table, squad)
}

fn join(table: &mut Table, unit: UnitId, id: &str) {
    let beside: Spot = Spot::ground(table.first(unit).spot.at);
    let (profile, bases) = (table.profile(id), table.game.bases(unit));
    let newcomer = table.game.newcomers(Side::Attacker, &[profile]);
    let is_vacant =
        |base: &crate::horde::formation::Base| bases.iter().all(|mate| mate.gap(base) > 0.1);
    let mut crowd = table.game.crowd();
    crowd.retain(|base| base.unit != unit);
    let place: Spot = crowd.arrange(&newcomer, beside.at, 8.0, &[0], is_vacant)[0].spot;
    rules::roster::recruit(&mut table.game, unit, profile, place);
}

#[test]
fn bikes_beasts_and_jump_troops_cover_twelve_inches() {
    for id in ["warbiker", "scarabs", "wraith", "stormboy"] {
        let (mut table, squad) = field();
        let unit: UnitId = table.brood(id, 5, 0.0, 15.0);
        let before: f32 = table.game.distance(unit, squad);
        table.play_through(Phase::Movement);
        assert!(before - table.game.distance(unit, squad) > 10.0, "{id}");
        assert_eq!(table.rules(unit), [OrderRule::Advance], "{id}");
        table.assert_in_order();
    }
}

#[test]
fn jump_troops_keep_their_packs_for_a_near_charge() {
    for (y, kind) in [(-8.0, MoveKind::Move), (0.0, MoveKind::Jump)] {
        let (mut table, squad) = field();
        let unit: UnitId = table.brood("wraith", 3, 0.0, y);
        table.play_turn();
        assert_eq!(table.moves(unit)[0], kind);
        assert!(table.has_charged(unit, squad));
    }
}

#[test]
fn a_bike_boosts_only_when_it_has_no_shot() {
    for (y, rule) in [(11.0, OrderRule::Shoot), (21.0, OrderRule::Run)] {
        let (mut table, _) = field();
        let unit: UnitId = table.brood("warbiker", 3, 0.0, y);
        table.play_through(Phase::Shooting);
        assert_eq!(table.rules(unit), [OrderRule::Advance, rule]);
    }
}

#[test]
fn heavy_guns_stand_and_rapid_fire_guns_come_on_firing() {
    for (id, first) in [
        ("loota", OrderRule::HoldToShoot),
        ("necron-warrior", OrderRule::Advance),
    ] {
        let (mut table, _) = field();
        let unit: UnitId = table.brood(id, 5, 0.0, 3.0);
        table.play_through(Phase::Shooting);
        assert_eq!(table.rules(unit), [first, OrderRule::Shoot], "{id}");
    }
}

#[test]
fn a_mob_halts_for_its_own_guns_and_not_for_its_longest() {
    let (mut table, _) = field();
    let unit: UnitId = table.brood("shoota-boy", 6, 0.0, 10.0);
    join(&mut table, unit, "big-shoota-boy");
    table.play_through(Phase::Movement);
    assert_eq!(table.rules(unit), [OrderRule::Advance]);
}

#[test]
fn those_whose_guns_would_forbid_a_charge_hold_their_fire() {
    let (mut table, squad) = field();
    let unit: UnitId = table.brood("ork-boy", 3, 0.0, -8.0);
    join(&mut table, unit, "loota");
    table.play_turn();
    assert!(table.rules(unit).contains(&OrderRule::Shoot) && table.has_charged(unit, squad));
}

#[test]
fn infiltrators_appear_as_near_as_the_rule_allows() {
    let cell: Cell = Cell::try_from("8 kommando".to_owned()).unwrap();
    let mut table: Table = Table::altered(|file| {
        file.terrain.clear();
        file.waves[0][0] = cell;
    });
    let squad: UnitId = table.marines("tactical", 5, spot(0.0, -18.0, 0));
    let unit: UnitId = table.send(1, 1, Edge::North);
    table.play_through(Phase::Movement);
    assert_eq!(table.rules(unit), [OrderRule::Ambush]);
    assert!((18.0..20.0).contains(&table.game.distance(unit, squad)));
}

#[test]
fn the_waaagh_is_kept_for_a_long_charge_by_many() {
    for (count, y, calls) in [(30, 2.0, true), (30, -8.0, false), (3, -1.0, false)] {
        let (mut table, _) = field();
        table.game.round = 2;
        table.brood("nob", count, 0.0, y);
        table.play_turn();
        assert_eq!(
            table.has_remarked("calling the Waaagh"),
            calls,
            "{count} at {y}"
        );
    }
}

#[test]
fn a_spyder_makes_for_its_scarabs() {
    let (mut table, _) = field();
    let spyder: UnitId = table.brood("spyder", 1, -10.0, 10.0);
    let scarabs: UnitId = table.brood("scarabs", 3, 4.0, 21.0);
    table.play_through(Phase::Movement);
    assert!(table.first(spyder).spot.at.x > -6.0 && table.game.distance(spyder, scarabs) < 12.0);
}

#[test]
fn a_hull_is_prey_to_those_who_can_hurt_it() {
    for (hull, id, is_prey) in [
        ("rhino", "genestealer", true),
        ("rhino", "ork-boy", true),
        ("land-raider", "ork-boy", false),
        ("land-raider", "scarabs", true),
        ("rhino", "termagant", false),
    ] {
        let (mut table, squad) = field();
        let tank: UnitId = table.put(Side::Defender, hull, [spot(0.0, 0.0, 0)]);
        let unit: UnitId = table.brood(id, 5, 0.0, 11.0);
        table.play_turn();
        assert_eq!(
            table.target(unit),
            Some(if is_prey { tank } else { squad }),
            "{id} and {hull}"
        );
        assert_eq!(table.has_charged(unit, tank), is_prey, "{id} and {hull}");
    }
}
