use super::*;

#[test]
fn a_brood_that_shoots_its_prey_out_of_reach_says_why_it_does_not_charge() {
    let mut table = Table::new();
    let file = [spot(-20.0, 0.0, 0), spot(-20.0, -2.9, 0)];
    table.put(Side::Defender, "scout", file);
    let warrior = table.put(Side::Attacker, "warrior", [spot(-20.0, 18.5, 0)]);
    table.play_through(Phase::Movement);
    table.game.dice.script([6, 1, 1, 6, 1, 1, 1]);
    table.play_on(Phase::Assault);
    assert_eq!(table.rules(warrior).last(), Some(&OrderRule::Shoot));
    assert!(table.has_remarked("no charge"));
}

#[test]
fn only_the_right_species_can_hurt_the_dreadnought_in_a_fight() {
    let able = "genestealer ymgarl lictor tyrant-guard carnifex harpy tervigon tyrant swarmlord trygon trygon-prime";
    let unable = "termagant hormagaunt warrior prime hive-guard biovore venomthrope zoanthrope";
    let mut table = Table::new();
    let walker = table.marines("dreadnought", 1, spot(0.0, 0.0, 0));
    let can_hurt = |table: &Table, id| {
        rules::assault::species_can_hurt(
            &table.game,
            table.profile(id),
            Default::default(),
            table.first(walker).id,
        )
    };
    assert!(able.split(' ').all(|id| can_hurt(&table, id)));
    assert!(!unable.split(' ').any(|id| can_hurt(&table, id)));
    table.game.unit_mut(walker).immobilised = true;
    assert!(can_hurt(&table, "warrior") && !can_hurt(&table, "hormagaunt"));
}

#[test]
fn the_lowest_floor_comes_first_and_then_the_closest_model() {
    let mut table = Table::new();
    let top = table.marines("terminator", 1, spot(-5.0, 0.0, 2));
    let middle = table.marines("scout", 1, spot(-4.0, 0.0, 1));
    let far = table.marines("tactical", 1, spot(10.0, 5.0, 0));
    let near = table.marines("captain", 1, spot(9.0, 0.0, 0));
    let brood = table.brood("hormagaunt", 5, -20.0, 0.0);
    for squad in [near, far, middle, top] {
        assert_eq!(
            forecast(&table.game, brood).target,
            Some(table.first(squad).id)
        );
        table.game.wipe_out(squad);
    }
}

#[test]
fn the_dreadnought_draws_only_what_can_hurt_it() {
    let mut table = Table::new();
    let upstairs = table.marines("tactical", 5, spot(-3.0, 0.0, 1));
    let walker = table.marines("dreadnought", 1, spot(10.0, 6.0, 0));
    let stealers = table.brood("genestealer", 5, -20.0, 8.0);
    let gaunts = table.brood("hormagaunt", 5, 20.0, 8.0);
    table.play_through(Phase::Movement);
    assert_eq!(
        [stealers, gaunts].map(|unit| table.target(unit)),
        [Some(walker), Some(upstairs)]
    );
}

#[test]
fn a_unit_does_not_charge_upstairs_while_the_ground_is_held() {
    let mut table = Table::new();
    table.marines("tactical", 5, spot(-4.0, 0.0, 1));
    table.marines("scout", 1, spot(20.0, 0.0, 0));
    let brood = table.brood("genestealer", 5, -10.0, 0.0);
    table.play_turn();
    assert!(
        table.moves(brood).contains(&MoveKind::Run)
            && !table.rules(brood).contains(&OrderRule::Charge)
    );
}

#[test]
fn a_squad_on_two_floors_is_a_target_through_its_lowest_models() {
    let mut table = Table::new();
    let squad = table.put(
        Side::Defender,
        "tactical",
        [spot(-3.0, 0.0, 1), spot(-1.0, 0.0, 0)],
    );
    let brood = table.brood("hormagaunt", 5, -20.0, 0.0);
    assert_eq!(
        forecast(&table.game, brood).target,
        Some(table.game[squad].models[1])
    );
}

#[test]
fn a_squad_in_a_fight_still_holds_its_floor() {
    let mut table = Table::new();
    let fighting = table.marines("terminator", 1, spot(-2.0, 0.0, 0));
    let upstairs = table.marines("tactical", 5, spot(0.0, 0.0, 1));
    table.surround(fighting, "termagant");
    let broods = [
        table.brood("hive-guard", 3, 18.0, 8.0),
        table.brood("genestealer", 5, 9.0, -7.0),
        table.brood("harpy", 1, -16.0, -12.0),
    ];
    let lictors = table.send(3, 2, Edge::North);
    table.play_turn();
    for brood in broods.into_iter().chain([lictors]) {
        assert_eq!(table.target(brood), Some(fighting));
        assert!(table.game[brood].turn.shot_at().is_none() && !table.has_charged(brood, upstairs));
    }
    assert_eq!(table.moves(broods[1]), [MoveKind::Move]);
}

#[test]
fn a_squad_that_can_be_attacked_comes_before_a_closer_one_that_cannot() {
    let mut table = Table::new();
    let fighting = table.marines("terminator", 1, spot(-10.0, 8.0, 0));
    let free = table.marines("scout", 1, spot(10.0, 8.0, 0));
    table.surround(fighting, "termagant");
    let brood = table.brood("genestealer", 5, -20.0, 8.0);
    assert_eq!(
        forecast(&table.game, brood).target,
        Some(table.first(free).id)
    );
}

#[test]
fn a_walker_is_skipped_only_when_ringed_by_what_cannot_hurt_it() {
    for (ring, has_gap, is_skipped) in [
        ("hormagaunt", false, true),
        ("hormagaunt", true, false),
        ("genestealer", false, false),
    ] {
        let mut table = Table::new();
        let walker = table.marines("dreadnought", 1, spot(-12.0, 16.0, 0));
        let upstairs = table.marines("tactical", 5, spot(0.0, 0.0, 1));
        let ring = table.surround(walker, ring);
        for model in table.game[ring]
            .models
            .clone()
            .split_off(if has_gap { 1 } else { 10 })
        {
            table.game.slay(model);
        }
        let brood = table.brood("carnifex", 1, -18.0, 16.0);
        let target = forecast(&table.game, brood).target.unwrap();
        assert_eq!(
            table.game[target].unit,
            if is_skipped { upstairs } else { walker }
        );
    }
}

#[test]
fn zoanthropes_close_to_range_and_fire_at_a_dreadnought_instead_of_running() {
    let mut table = Table::new();
    let walker = table.marines("dreadnought", 1, spot(0.0, 8.0, 0));
    let zoanthropes = table.brood("zoanthrope", 2, -21.5, 8.0);
    table.play_turn();
    assert_eq!(
        (table.target(zoanthropes), table.rules(zoanthropes).pop()),
        (Some(walker), Some(OrderRule::Shoot))
    );
    let lance = table
        .game
        .catalogue()
        .find_weapon("", "warp-lance")
        .unwrap();
    assert!(
        table
            .heard
            .iter()
            .any(|event| matches!(*event, Event::Fired { weapon, .. } if weapon == lance))
    );
}

#[test]
fn units_with_no_target_keep_six_inches_from_the_dreadnought() {
    let mut table = Table::new();
    let walker = table.marines("dreadnought", 1, spot(-2.0, 0.0, 0));
    let broods = [
        table.brood("hormagaunt", 20, -19.0, 0.0),
        table.brood("termagant", 20, 19.0, 0.0),
    ];
    for _ in 0..4 {
        table.play_turn();
    }
    for brood in broods {
        assert!((6.0..8.0).contains(&table.game.distance(brood, walker)));
        assert_eq!(table.target(brood), None);
    }
}
