use super::*;
use crate::horde::army::Purpose;
use crate::horde::terrain::{Kind, Piece, Shape};

#[test]
fn a_unit_in_the_open_moves_and_runs_straight_at_the_closest_marine() {
    let mut table = Table::new();
    let squad = table.marines("tactical", 1, spot(20.0, -20.0, 0));
    let carnifex = table.brood("carnifex", 1, -20.0, -20.0);
    let before = table.game.distance(carnifex, squad);
    table.game.dice.script([4]);
    table.play_turn();
    assert_eq!(table.rules(carnifex), [OrderRule::Advance, OrderRule::Run]);
    assert!((before - table.game.distance(carnifex, squad) - 10.0).abs() < 0.02);
}

#[test]
fn a_unit_stops_in_cover_gives_up_its_run_and_leaves_when_nothing_else_gains() {
    let mut table = Table::new();
    table.marines("tactical", 1, spot(-12.0, -22.0, 0));
    let lictor = table.brood("lictor", 1, -12.0, 1.0);
    table.game.dice.script([6, 6, 6]);
    table.play_turn();
    let at = table.first(lictor).spot.at;
    assert!(
        table.game.terrain().in_area(Spot::ground(at)) && at.y < -3.0,
        "{at}"
    );
    assert_eq!(
        (table.rules(lictor), table.moves(lictor)),
        (vec![OrderRule::SeekCover; 2], vec![MoveKind::Move])
    );
    let says = |event: &Event| matches!(event, Event::Order { why, .. } if why.starts_with("Staying in the woods: no covered spot is closer"));
    assert!(table.heard.iter().any(says));
    table.play_through(Phase::Movement);
    assert!(!table.game.terrain().in_area(table.first(lictor).spot));
}

#[test]
fn a_move_for_cover_gains_an_inch_or_the_brood_advances_instead() {
    let mut for_cover = 0;
    for (x, y) in (-9..=9).flat_map(|x| [14.0, 15.0, 17.0].map(|y| (x as f32, y))) {
        let mut table = Table::new();
        let squad = table.marines("tactical", 1, spot(-10.0, -20.0, 0));
        let brood = table.brood("genestealer", 5, x, y);
        let (level, radius) = (table.game.level().clone(), table.first(brood).radius);
        let field = level.paths().field(radius, &[table.first(squad).spot]);
        let left = |table: &Table| {
            let models = table.game.members(brood);
            let ways = models.filter_map(|model| field.distance(model.spot));
            ways.fold(f32::INFINITY, f32::min)
        };
        for _ in 0..2 {
            let before = left(&table);
            table.play_through(Phase::Movement);
            for_cover += usize::from(table.rules(brood) == [OrderRule::SeekCover]);
            assert!(before - left(&table) > 0.99, "from {x}, {y}");
        }
    }
    assert!(for_cover > 20, "{for_cover}");
}

#[test]
fn a_unit_charges_from_cover_if_it_can_and_otherwise_makes_a_full_move() {
    // The woods reach from 4" north of the middle line to 4" south of it.
    for (south, rule) in [(15.0, OrderRule::SeekCover), (18.0, OrderRule::Advance)] {
        let mut table = Table::new();
        let squad = table.marines("tactical", 1, spot(-12.0, -south, 0));
        let brood = table.brood("genestealer", 1, -12.0, 0.0);
        table.game.dice.script([6, 6, 6]);
        table.play_through(Phase::Movement);
        let is_covered = table.game.terrain().in_area(table.first(brood).spot);
        assert_eq!(is_covered, rule == OrderRule::SeekCover);
        table.play_on(Phase::Assault);
        assert_eq!(table.rules(brood)[..2], [rule, OrderRule::Charge]);
        assert!(table.has_charged(brood, squad));
    }
}

#[test]
fn a_unit_in_charge_range_leaves_cover_when_only_that_brings_it_closer() {
    let mut table = Table::new();
    let squad = table.marines("tactical", 1, spot(-12.0, -15.0, 0));
    let brood = table.brood("genestealer", 1, -12.0, -3.9);
    table.game.dice.script([6, 6, 6]);
    table.play_through(Phase::Movement);
    assert!(table.game.distance(brood, squad) < 4.5);
}

#[test]
fn a_unit_that_has_just_arrived_runs_only_from_beyond_twelve_inches() {
    for (north, runs) in [(8.0, false), (2.0, true)] {
        let mut table = Table::altered(|file| file.terrain.clear());
        table.marines("tactical", 1, spot(0.0, north, 0));
        let brood = table.send(1, 3, Edge::North);
        table.play_turn();
        assert_eq!(table.game[brood].turn.run_roll().is_some(), runs);
    }
}

#[test]
fn a_unit_within_twelve_inches_does_not_run_at_what_it_cannot_see() {
    let mut table = Table::altered(|file| {
        file.terrain = vec![Piece {
            blocks_sight: true,
            ..Piece::new(Kind::Woods, Vector::ZERO, Shape::Rectangle(40.0, 2.0))
        }];
    });
    let squad = table.marines("tactical", 1, spot(0.0, -2.0, 0));
    let brood = table.brood("hormagaunt", 1, 0.0, 15.0);
    table.play_turn();
    assert!(
        table.game.distance(brood, squad) < 12.0
            && !rules::cover::unit_sees(&table.game, brood, squad)
    );
    assert_eq!(table.moves(brood), [MoveKind::Move]);
}

#[test]
fn a_flyer_walks_with_its_escort_and_flies_once_it_is_alone() {
    for cell in [
        "1 tyrant with 1 tyrant-guard",
        "2 tyrant-guard with 1 tyrant",
        "2 tyrant with 1 tyrant-guard",
    ] {
        let mut table = Table::altered(|file| {
            let wall = Shape::Rectangle(30.0, 1.0);
            file.terrain = vec![Piece::new(Kind::Tower, Vector::new(0.0, 16.0), wall)];
            file.waves = vec![vec![cell.to_owned().try_into().unwrap()]];
        });
        table.marines("terminator", 1, spot(0.0, -20.0, 0));
        let unit = table.send(1, 1, Edge::North);
        for _ in 0..2 {
            table.play_turn();
            let is_long =
                |event: &Event| matches!(event, Event::Moved { allowance, .. } if *allowance > 6.0);
            assert!(
                !table.heard.iter().any(is_long) && !table.game[unit].swooping,
                "{cell}"
            );
        }
        for model in table.game[unit].models.clone() {
            if !table.game.profile(model).flies() {
                table.game.slay(model);
            }
        }
        table.play_through(Phase::Movement);
        assert!(
            matches!(table.moves(unit)[..], [MoveKind::Swoop | MoveKind::Glide]),
            "{cell}"
        );
    }
}

#[test]
fn a_unit_within_twelve_inches_runs_if_the_way_is_longer() {
    let mut table = Table::new();
    let squad = table.marines("tactical", 5, spot(-4.0, 0.0, 2));
    let brood = table.brood("carnifex", 1, -21.0, 6.0);
    table.play_through(Phase::Movement);
    assert!(table.game.distance(brood, squad) < 12.0);
    table.play_on(Phase::Assault);
    assert!(table.game[brood].turn.has_run() && !table.has_charged(brood, squad));
}

#[test]
fn warriors_shoot_the_squad_that_they_then_charge() {
    let mut table = Table::new();
    let squad = table.marines("terminator", 5, spot(-5.0, 18.0, 0));
    table.marines("scout", 5, spot(-5.0, 8.0, 0));
    let warriors = table.brood("warrior", 3, -18.0, 18.0);
    table.play_turn();
    assert_eq!(
        table.rules(warriors)[..3],
        [OrderRule::Advance, OrderRule::Shoot, OrderRule::Charge]
    );
    assert!(
        table.game[warriors].turn.shot_at() == Some(squad) && table.has_charged(warriors, squad)
    );
}

#[test]
fn units_move_nearest_first_and_end_an_inch_apart() {
    let mut table = Table::new();
    table.marines("tactical", 5, spot(0.0, 0.0, 2));
    let broods = [21.0, 15.0].map(|y| table.brood("hormagaunt", 15, 0.0, y));
    table.play_through(Phase::Shooting);
    let first = table.heard.iter().find_map(|event| match *event {
        Event::Moved { unit, .. } => Some(unit),
        _ => None,
    });
    assert_eq!(first, Some(broods[1]));
    table.assert_in_order();
}

#[test]
fn a_broken_unit_closes_up_as_it_moves() {
    let mut table = Table::new();
    table.marines("tactical", 5, spot(-20.0, -20.0, 0));
    let brood = table.put(
        Side::Attacker,
        "genestealer",
        [
            spot(-21.0, 20.0, 0),
            spot(-15.0, 20.0, 0),
            spot(-18.0, 14.0, 0),
        ],
    );
    table.play_through(Phase::Movement);
    assert!(coherent(&table.game.bases(brood)));
}

#[test]
fn a_monster_charging_into_the_ruin_keeps_the_lowest_two_of_three_dice() {
    let mut table = Table::altered(|file| file.terrain.truncate(1));
    let squad = table.marines("captain", 1, spot(-3.0, 5.0, 0));
    let carnifex = table.brood("carnifex", 1, -17.6, 5.0);
    table.play_through(Phase::Shooting);
    assert!((table.game.distance(carnifex, squad) - 7.0).abs() < 0.1);
    let missed_overwatch = 1;
    table.game.dice.script([missed_overwatch, 6, 4, 2]);
    table.play_on(Phase::Assault);
    let fell_short = |event: &Event| {
        matches!(
            event,
            Event::Notice {
                notice: Notice::ChargeFailed {
                    rolled: 6,
                    needs: 7
                },
                ..
            }
        )
    };
    assert!(table.heard.iter().any(fell_short));
    assert_eq!(table.moves(carnifex), [MoveKind::Move]);
}

#[test]
fn a_trygon_goes_round_the_wall_with_less_way_left_each_turn() {
    let mut table = Table::new();
    let squad = table.marines("tactical", 5, spot(0.0, -3.0, 2));
    let trygon = table.brood("trygon", 1, 0.0, 21.0);
    let field = LAST_STAND
        .paths()
        .field(table.first(trygon).radius, &[table.first(squad).spot]);
    for _ in 0..8 {
        let before = field.distance(table.first(trygon).spot);
        table.play_turn();
        if table.has_charged(trygon, squad) {
            return;
        }
        assert!(field.distance(table.first(trygon).spot) < before);
    }
    panic!("it never charged");
}

#[test]
fn only_a_move_that_meets_difficult_ground_is_rolled_for() {
    for (y, is_rolled) in [(0.0, true), (20.0, false)] {
        let mut table = Table::new();
        table.marines("tactical", 1, spot(-2.0, y, 0));
        table.brood("warrior", 1, -17.0, y);
        table.play_through(Phase::Movement);
        let is_terrain =
            |event: &Event| matches!(event, Event::Roll(roll) if roll.purpose == Purpose::Terrain);
        assert_eq!(table.heard.iter().any(is_terrain), is_rolled);
    }
}

#[test]
fn a_winner_consolidates_toward_its_next_target() {
    let mut table = Table::new();
    let next = table.marines("tactical", 5, spot(0.0, 20.0, 0));
    let brood = table.brood("genestealer", 5, -15.0, 20.0);
    let Some(Command::Move(Move { strides, .. })) = table.consolidation(brood, 4.0) else {
        panic!("it stays")
    };
    let moved = table.game.crowd().unit_after(brood, &strides);
    let gap = moved
        .iter()
        .map(|base| base.distance(&table.game.base(table.first(next))))
        .fold(f32::MAX, f32::min);
    assert!(gap < table.game.distance_to_unit(table.first(next), brood) - 3.5);
}

#[test]
fn the_forecast_is_what_the_unit_then_does() {
    for id in ["hormagaunt", "termagant", "harpy", "tervigon"] {
        let mut table = Table::new();
        table.marines("tactical", 5, spot(0.0, 0.0, 1));
        let unit = table.brood(id, if id.ends_with("nt") { 10 } else { 1 }, 19.0, 19.0);
        table.game.unit_mut(unit).spent = true;
        let forecast = forecast(&table.game, unit);
        table.play_through(Phase::Movement);
        assert_eq!(table.orders(unit)[0], (forecast.rule, forecast.target));
        assert!(
            !forecast.ends.is_empty()
                && forecast
                    .ends
                    .iter()
                    .all(|&(model, end)| table.game[model].spot == end)
        );
        assert_eq!(
            forecast.charge_reach.is_some(),
            id != "termagant" && id != "harpy"
        );
    }
}
