use super::*;
use crate::horde::ai::swarm::hiding::Watchers;
use crate::horde::state::{Form, Instinct, Volley};

fn line(y: f32, xs: &[f32]) -> Vec<Spot> {
    xs.iter().map(|&x| spot(x, y, 0)).collect()
}

#[test]
fn termagants_halt_one_by_one_once_most_of_the_squad_is_in_range() {
    let mut table = Table::new();
    let squad = table.put(
        Side::Defender,
        "terminator",
        line(20.0, &[0.0, 2.0, 4.0, 6.0, 8.0]),
    );
    let brood = table.put(
        Side::Attacker,
        "termagant",
        line(20.0, &[-9.0, -11.5, -14.0]),
    );
    table.play_through(Phase::Movement);
    assert_eq!(table.first(brood).spot, spot(-9.0, 20.0, 0));
    let third = &table.game[table.game[squad].models[2]];
    assert!(
        table
            .game
            .members(brood)
            .all(|model| (10.0..=12.0).contains(&table.game.apart(model, third)))
    );
    table.play_through(Phase::Shooting);
    assert_eq!(
        table.rules(brood),
        [OrderRule::HoldToShoot, OrderRule::Shoot]
    );
}

#[test]
fn shooters_never_charge_and_run_when_none_can_fire() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(15.0, 20.0, 0));
    let (near, far) = (
        table.brood("termagant", 5, 15.0, 14.0),
        table.brood("termagant", 5, -20.0, 20.0),
    );
    table.play_turn();
    assert_eq!(
        table.rules(near),
        [OrderRule::HoldToShoot, OrderRule::Shoot]
    );
    assert_eq!(table.moves(far), [MoveKind::Move, MoveKind::Run]);
}

#[test]
fn termagants_need_sight_to_halt_and_hive_guard_do_not() {
    for (id, halts) in [("termagant", false), ("hive-guard", true)] {
        let mut table = Table::new();
        table.marines("tactical", 1, spot(4.0, 8.0, 0));
        let unit = table.brood(id, 1, 4.0, 14.0);
        table.play_through(Phase::Movement);
        assert_eq!(table.moves(unit).is_empty(), halts);
    }
}

#[test]
fn biovores_stay_where_they_arrive() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(0.0, 0.0, 2));
    let biovores = table.send(2, 3, Edge::South);
    table.play_turn();
    assert_eq!(table.rules(biovores), [OrderRule::Enter, OrderRule::Shoot]);
    table.play_turn();
    assert_eq!(
        table.rules(biovores),
        [OrderRule::HoldToShoot, OrderRule::Shoot]
    );
}

#[test]
fn termagants_walk_past_the_dreadnought_even_behind_it() {
    let mut table = Table::new();
    let squad = table.marines("tactical", 5, spot(20.0, 20.0, 0));
    let walker = table.marines("dreadnought", 1, spot(-10.0, 19.0, 0));
    let model = table.first(walker).id;
    table.game.model_mut(model).facing = 90.0;
    let brood = table.brood("termagant", 10, -17.0, 19.0);
    for _ in 0..3 {
        table.play_turn();
        assert_eq!(table.target(brood), Some(squad));
    }
    assert!(
        table
            .game
            .members(brood)
            .all(|model| model.spot.at.x > -10.0)
    );
}

#[test]
fn zoanthropes_charge_unless_the_option_keeps_them_back() {
    for keep_back in [false, true] {
        let mut table = Table::new();
        table.game.options.zoanthropes_shoot = keep_back;
        let squad = table.marines("terminator", 5, spot(0.0, 20.0, 0));
        let zoanthropes = table.brood("zoanthrope", 2, -14.0, 20.0);
        table.play_turn();
        assert_eq!(table.has_charged(zoanthropes, squad), !keep_back);
    }
}

/// A turn in which the birth has no double and nothing else is born to get in the way.
fn lurk_for_a_turn(table: &mut Table, mother: UnitId) {
    table.game.dice.script([1, 2, 3]);
    table.play_turn();
    for brood in table
        .game
        .roster(Side::Attacker)
        .to_vec()
        .into_iter()
        .filter(|&unit| unit != mother)
    {
        table.game.wipe_out(brood);
    }
}

#[test]
fn a_tervigon_makes_for_the_woods_and_stays_until_it_is_spent() {
    let mut table = Table::new();
    let squad = table.marines("terminator", 10, spot(0.0, 0.0, 2));
    let mother = table.brood("tervigon", 1, -20.0, 2.0);
    for _ in 0..5 {
        lurk_for_a_turn(&mut table, mother);
        assert!(!table.has_charged(mother, squad));
    }
    assert!(table.game.terrain().in_area(table.first(mother).spot));
    assert!(
        table.rules(mother).contains(&OrderRule::Lurk)
            && table.rules(mother).contains(&OrderRule::Shoot)
    );
    assert_eq!(table.moves(mother), []);
    assert_eq!(table.consolidation(mother, 6.0), None);
    table.game.dice.script([2, 2, 3]);
    table.play_turn();
    assert!(table.game[mother].spent && !table.rules(mother).contains(&OrderRule::Lurk));
}

#[test]
fn a_tervigon_behind_the_wall_never_shows_more_of_itself_and_looks_again_each_turn() {
    let mut table = Table::new();
    let squad = table.marines("terminator", 10, spot(0.0, 0.0, 1));
    let mother = table.brood("tervigon", 1, 4.0, 20.0);
    let hidden =
        |table: &Table| Watchers::all(&table.game).hidden(&table.game.bases(mother)[0], 4.0);
    for _ in 0..3 {
        let before = hidden(&table);
        lurk_for_a_turn(&mut table, mother);
        assert!(hidden(&table) > before - 0.1 && hidden(&table) >= 0.5);
    }
    assert_eq!(table.moves(mother), []);
    table.game.wipe_out(squad);
    table.marines("terminator", 10, spot(-18.0, 19.0, 0));
    lurk_for_a_turn(&mut table, mother);
    assert_ne!(table.moves(mother), []);
}

#[test]
fn a_brood_is_born_toward_the_closest_marine_from_the_turn_after_its_mother_arrives() {
    let mut table = Table::new();
    let squad = table.marines("terminator", 5, spot(5.0, 0.0, 2));
    let mother = table.send(5, 2, Edge::West);
    table.play_turn();
    assert_eq!(table.game.roster(Side::Attacker), [mother]);
    table.game.dice.script([4, 5, 6]);
    table.game.unit_mut(mother).turn = Default::default();
    (table.game.phase, table.heard) = (Phase::Movement, Vec::new());
    (table.game.stage, table.game.reserves.called) = (Stage::Orders, 0);
    for _ in ["the roll", "the brood"] {
        let command = table.game.automatic().unwrap();
        table.game.apply(&command, &mut Events::muted()).unwrap();
    }
    let brood = table.game.roster(Side::Attacker)[1];
    assert_eq!(table.game[brood].models.len(), 15);
    assert!(
        table
            .game
            .members(brood)
            .all(|young| table.game.apart(young, table.first(mother)) <= 6.0)
    );
    assert!(table.game.distance(brood, squad) < table.game.distance(mother, squad) - 6.0);
    table.assert_in_order();
}

#[test]
fn a_brood_with_no_room_is_lost_and_its_double_still_counts() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(0.0, 0.0, 2));
    let mother = table.brood("tervigon", 1, 21.5, 21.5);
    table.brood("hormagaunt", 50, 21.5, 21.5);
    table.game.dice.script([3, 3, 1]);
    table.play_through(Phase::Movement);
    assert!(table.game[mother].spent && table.has_remarked("7 Termagants found no room"));
}

#[test]
fn a_flyer_swoops_on_firing_then_glides_over_the_wall_to_charge() {
    let mut table = Table::new();
    let squad = table.marines("terminator", 10, spot(3.0, 0.0, 1));
    let harpy = table.send(4, 2, Edge::North);
    table.play_turn();
    assert_eq!(table.rules(harpy), [OrderRule::Swoop, OrderRule::Shoot]);
    assert!(table.game[harpy].swooping && table.first(harpy).spot.at.y < 16.0);
    table.play_turn();
    assert_eq!(
        table.rules(harpy)[..3],
        [OrderRule::Glide, OrderRule::Shoot, OrderRule::Charge]
    );
    assert!(table.has_charged(harpy, squad));
}

#[test]
fn beyond_twenty_inches_a_flyer_swoops_at_top_speed_and_bombs_what_it_passes() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(15.0, 0.0, 0));
    let overflown = table.marines("terminator", 5, spot(-3.0, 0.0, 2));
    let harpy = table.brood("harpy", 1, -15.0, 0.0);
    table.play_through(Phase::Movement);
    assert_eq!(table.moves(harpy), [MoveKind::Swoop]);
    assert!(table.first(harpy).spot.at.x > 8.5);
    let is_bomb = |event: &Event| {
        matches!(*event, Event::Fired { target, .. } if target == overflown)
            || matches!(event, Event::Blast { .. })
    };
    assert!(
        table.heard.iter().any(is_bomb)
            && rules::shooting::bombs(&table.game, table.first(harpy).id).is_none()
    );
}

#[test]
fn a_flyer_fires_two_weapons_or_powers_at_one_target() {
    for id in ["harpy", "tyrant"] {
        let mut table = Table::new();
        let squad = table.marines("terminator", 10, spot(10.0, 19.0, 0));
        table.marines("terminator", 5, spot(14.0, 10.0, 0));
        let flyer = table.brood(id, 1, -12.0, 19.0);
        table.play_through(Phase::Shooting);
        let aimed = table.heard.iter().filter_map(|event| match *event {
            Event::Fired { unit, target, .. } if unit == flyer => Some(target),
            Event::Cast { target, .. } => Some(target),
            _ => None,
        });
        assert_eq!(Vec::from_iter(aimed), [squad; 2], "{id}");
    }
}

fn wound(table: &mut Table, unit: UnitId) {
    let model = table.first(unit).id;
    table.game.model_mut(model).wounds -= 1;
}

#[test]
fn psykers_heal_when_wounded_and_otherwise_hinder() {
    use Power::{LeechEssence, Paroxysm, PsychicScream};
    let cases = [
        ("tyrant", false, &[Paroxysm][..]),
        ("tyrant", true, &[LeechEssence]),
        ("swarmlord", false, &[Paroxysm, PsychicScream]),
        ("swarmlord", true, &[Paroxysm, LeechEssence]),
    ];
    for (id, is_wounded, powers) in cases {
        let mut table = Table::new();
        let squad = table.marines("tactical", 5, spot(0.0, 20.0, 0));
        let unit = table.brood(id, 1, -8.0, 20.0);
        if is_wounded {
            wound(&mut table, unit);
        }
        (table.game.side, table.game.phase) = (Side::Attacker, Phase::Shooting);
        let mut volley = Volley::new(unit, squad);
        choices::add_powers(&table.game, &mut volley);
        assert_eq!(&volley.powers[..], powers);
    }
}

#[test]
fn a_levels_own_psyker_casts_whatever_power_it_knows() {
    use Power::*;
    for power in [
        Paroxysm,
        LeechEssence,
        Horror,
        PsychicScream,
        Catalyst,
        Dominion,
    ] {
        for mastery in [0, 1] {
            let mut file = crate::horde::LevelFile::open_ruin();
            let catalogue = file.catalogue().unwrap();
            let mut seer = catalogue[catalogue.profile_id("warrior").unwrap()].clone();
            (seer.id, seer.mastery, seer.powers) = ("seer".into(), mastery, vec![power]);
            file.profiles.push(seer);
            let mut table = Table::on(Arc::new(Level::new(file).unwrap()));
            table.marines("tactical", 5, spot(0.0, 20.0, 0));
            table.brood("seer", 1, -12.0, 20.0);
            table.play_through(Phase::Shooting);
            let cast = table.heard.iter().filter_map(|event| match event {
                Event::Cast { power, .. } => Some(*power),
                _ => None,
            });
            assert_eq!(cast.collect::<Vec<_>>(), vec![power; mastery.into()]);
        }
    }
}

#[test]
fn the_swarmlord_favours_his_own_unit() {
    let mut table = Table::new();
    table.marines("tactical", 5, spot(0.0, 0.0, 2));
    let lord = table.send(6, 2, Edge::East);
    table.play_through(Phase::Shooting);
    assert!(table.game[lord].turn.granted.has(Rule::PreferredEnemy));
}

#[test]
fn catalyst_goes_to_the_front_unless_the_tervigon_is_wounded() {
    for is_wounded in [false, true] {
        let mut table = Table::new();
        table.marines("terminator", 5, spot(20.0, 20.0, 0));
        let (mother, front) = (
            table.brood("tervigon", 1, -20.0, 20.0),
            table.brood("hormagaunt", 5, -14.0, 20.0),
        );
        table.game.unit_mut(mother).spent = true;
        if is_wounded {
            wound(&mut table, mother);
        }
        table.game.dice.script([3; 4]);
        table.play_through(Phase::Movement);
        let blessed = [mother, front].map(|unit| table.game.lasts(table.game[unit].catalyst));
        assert_eq!(blessed, [is_wounded, !is_wounded]);
    }
}

#[test]
fn zoanthropes_lance_hard_targets_and_blast_the_rest() {
    for (id, count, gun) in [
        ("dreadnought", 1, "Warp Lance"),
        ("terminator", 5, "Warp Lance"),
        ("captain", 1, "Warp Lance"),
        ("scout", 5, "Warp Blast"),
    ] {
        let mut table = Table::new();
        let squad = table.marines(id, count, spot(0.0, 0.0, 0));
        let zoanthropes = table.brood("zoanthrope", 2, -15.0, 0.0);
        assert_eq!(
            table.game[choices::gun(&table.game, zoanthropes, squad).unwrap()].name,
            gun
        );
    }
}

#[test]
fn ymgarls_take_attacks_then_toughness_and_strength_first_against_the_dreadnought() {
    use Form::{Attacks, Strength, Toughness};
    for (id, forms) in [
        ("tactical", [Attacks, Toughness, Attacks]),
        ("dreadnought", [Strength, Attacks, Strength]),
    ] {
        let mut table = Table::new();
        table.marines(id, 1, spot(0.0, 0.0, 0));
        let ymgarls = table.brood("ymgarl", 5, -8.0, 0.0);
        for expected in forms {
            assert_eq!(choices::form(&table.game, ymgarls), expected);
            table.game.unit_mut(ymgarls).form = Some(expected);
        }
    }
}

#[test]
fn a_brood_that_lurks_on_instinct_fires_or_bolts_for_the_woods() {
    for (x, rule) in [(-8.0, OrderRule::Shoot), (20.0, OrderRule::Run)] {
        let mut table = Table::new();
        table.game.setup.options.instinctive_behaviour = true;
        table.marines("terminator", 5, spot(x, 12.0, 0));
        let brood = table.brood("termagant", 5, -18.0, 12.0);
        table.game.dice.script([6, 6]);
        table.play_through(Phase::Shooting);
        assert_eq!(
            (table.game[brood].turn.instinct, table.rules(brood)),
            (Some(Instinct::Lurk), vec![rule])
        );
        assert_eq!(table.first(brood).spot.at.y < 12.0, rule == OrderRule::Run);
    }
}

#[test]
fn a_harpy_bombs_what_it_passes_as_it_enters() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(-17.0, 0.0, 0));
    let harpy = table.send(4, 2, Edge::West);
    table.play_through(Phase::Movement);
    assert_eq!(
        rules::shooting::bombs(&table.game, table.first(harpy).id),
        None
    );
}

#[test]
fn a_flyer_that_lurks_on_instinct_no_longer_swoops() {
    let mut table = Table::new();
    table.game.setup.options.instinctive_behaviour = true;
    table.marines("terminator", 5, spot(0.0, 0.0, 2));
    let harpy = table.brood("harpy", 1, -18.0, 12.0);
    table.game.unit_mut(harpy).swooping = true;
    table.game.dice.script([6, 6]);
    table.play_through(Phase::Movement);
    assert_eq!(
        (table.game[harpy].turn.instinct, table.game[harpy].swooping),
        (Some(Instinct::Lurk), false)
    );
}

#[test]
fn zoanthropes_beyond_lance_range_run_instead_of_blasting_armour() {
    let mut table = Table::new();
    let walker = table.marines("dreadnought", 1, spot(9.0, 20.0, 0));
    let model = table.first(walker).id;
    table.game.model_mut(model).facing = -90.0;
    let zoanthropes = table.brood("zoanthrope", 1, -20.0, 20.0);
    table.play_turn();
    assert_eq!(table.moves(zoanthropes), [MoveKind::Move, MoveKind::Run]);
}
