use super::*;
use crate::horde::army::Purpose;
use crate::horde::level::LevelFile;
use crate::horde::terrain::{Kind, Piece, Shape};

fn held_from_the_top_floor() -> (Table, UnitId) {
    let mut table = Table::new();
    let squad = table.marines("tactical", 10, spot(0.0, 0.0, 2));
    (table, squad)
}

#[test]
fn entering_is_the_move_and_is_followed_by_a_run() {
    for edge in Edge::ALL {
        let (mut table, _) = held_from_the_top_floor();
        let brood = table.send(1, 2, edge);
        table.play_through(Phase::Movement);
        let depth =
            |model: &Model| edge.inset_of(Vector::splat(48.0), model.spot.at) + model.radius;
        assert!(table.game.members(brood).all(|model| depth(model) <= 6.0));
        table.assert_in_order();
        table.play_on(Phase::Assault);
        assert_eq!(table.moves(brood), [MoveKind::Enter, MoveKind::Run]);
    }
}

#[test]
fn an_arrival_may_shoot_but_not_charge() {
    let mut table = Table::new();
    table.marines("terminator", 5, spot(-12.0, 0.0, 0));
    let warriors = table.send(4, 1, Edge::West);
    table.play_turn();
    assert_eq!(table.rules(warriors), [OrderRule::Enter, OrderRule::Shoot]);
}

#[test]
fn a_unit_enters_in_line_with_its_sides_area_terrain() {
    let mut file = LevelFile::open_ruin();
    file.terrain[3] = Piece::new(
        Kind::Woods,
        Vector::new(-15.0, 9.0),
        Shape::Rectangle(3.0, 6.0),
    );
    let mut table = Table::on(Arc::new(Level::new(file).unwrap()));
    table.marines("tactical", 10, spot(0.0, 0.0, 2));
    let brood = table.send(1, 3, Edge::West);
    table.play_through(Phase::Movement);
    assert!(table.game.members(brood).all(|model| model.spot.at.y > 6.0));
}

#[test]
fn a_low_terrain_roll_does_not_send_a_unit_to_another_edge() {
    let mut file = LevelFile::open_ruin();
    let strip = Shape::Rectangle(6.0, 40.0);
    file.terrain[3] = Piece::new(Kind::Woods, Vector::new(-21.0, 0.0), strip);
    let level = Arc::new(Level::new(file).unwrap());
    for (worth, row, deepest) in [(1, 1, 2.0), (5, 1, 3.0), (6, 1, 5.0)] {
        let mut table = Table::on(level.clone());
        table.marines("tactical", 10, spot(0.0, 0.0, 2));
        let brood = table.send(worth, row, Edge::West);
        table.game.dice.script([1; 3]);
        table.play_through(Phase::Movement);
        for model in table.game.members(brood) {
            assert!(model.spot.at.x + model.radius <= deepest - 23.99);
        }
    }
}

#[test]
fn a_unit_enters_behind_the_wall_and_not_before_its_gap() {
    let (mut table, _) = held_from_the_top_floor();
    let brood = table.send(1, 3, Edge::North);
    table.play_through(Phase::Movement);
    let middle = table
        .game
        .members(brood)
        .map(|model| model.spot.at.x)
        .sum::<f32>()
        / 5.0;
    assert!((2.0..6.5).contains(&middle.abs()), "{middle}");
}

#[test]
fn entering_through_difficult_ground_is_rolled_for() {
    let mut file = LevelFile::open_ruin();
    file.terrain[3] = Piece::new(
        Kind::Woods,
        Vector::new(-21.0, 0.0),
        Shape::Rectangle(6.0, 48.0),
    );
    let mut table = Table::on(Arc::new(Level::new(file).unwrap()));
    table.marines("tactical", 10, spot(0.0, 0.0, 2));
    let brood = table.send(1, 3, Edge::West);
    table.game.dice.script([3, 1, 2]);
    table.play_through(Phase::Movement);
    assert!(
        table
            .heard
            .iter()
            .any(|event| matches!(event, Event::Roll(roll) if roll.purpose == Purpose::Terrain))
    );
    assert!(
        table
            .game
            .members(brood)
            .all(|model| model.spot.at.x < -21.0)
    );
}

#[test]
fn thirteen_broods_on_one_edge_spill_over_or_wait_and_never_stack() {
    for edges in [Edge::ALL.to_vec(), vec![Edge::South]] {
        let is_only_edge = edges.len() == 1;
        let mut table = Table::on(Arc::new(
            Level::new(LevelFile {
                edges,
                ..LevelFile::open_ruin()
            })
            .unwrap(),
        ));
        table.marines("tactical", 10, spot(0.0, 0.0, 2));
        for _ in 0..13 {
            table.send(1, 2, Edge::South);
        }
        table.play_through(Phase::Movement);
        table.assert_in_order();
        let waiting = table.game.reserves.waiting.len();
        assert_eq!(
            table.game.models_of(Side::Attacker).count() + 20 * waiting,
            260
        );
        assert_eq!(
            (waiting > 0, table.has_remarked("wait a turn")),
            (is_only_edge, is_only_edge)
        );
    }
}

#[test]
fn units_that_waited_come_before_the_new_wave() {
    let (mut table, _) = held_from_the_top_floor();
    table.send(5, 1, Edge::East);
    table.game.reserves.waiting = table.due.clone();
    table.game.round = 1;
    rules::arrivals::call_wave(&mut table.game, &mut Events::muted());
    let due = &table.game.reserves.due;
    assert_eq!((due.len(), due[0]), (2, table.due[0]));
}

#[test]
fn ymgarls_wake_on_their_targets_floor_and_charge_at_once() {
    let (mut table, squad) = held_from_the_top_floor();
    let ymgarls = table.send(3, 3, Edge::North);
    table.play_through(Phase::Movement);
    table.assert_in_order();
    assert_eq!(table.rules(ymgarls)[0], OrderRule::Ambush);
    assert_eq!(
        table
            .game
            .members(ymgarls)
            .filter(|model| model.spot.floor == 2)
            .count(),
        10
    );
    table.play_on(Phase::Assault);
    assert!(table.has_charged(ymgarls, squad));
}

#[test]
fn ymgarls_with_no_room_in_the_ruin_are_lost_and_the_turn_goes_on() {
    let mut table = Table::new();
    for floor in 0..3 {
        table.pack_floor(floor);
    }
    table.send(3, 3, Edge::North);
    table.play_turn();
    assert!(table.has_remarked("10 Ymgarls found no room"));
    assert!(table.game.roster(Side::Attacker).is_empty() && table.game.reserves.waiting.is_empty());
}

#[test]
fn lictors_appear_behind_the_dreadnought_and_fire_but_do_not_charge() {
    let (mut table, _) = held_from_the_top_floor();
    let walker = table.marines("dreadnought", 1, spot(-9.0, -7.0, 0));
    let lictors = table.send(3, 2, Edge::North);
    table.play_through(Phase::Movement);
    let (ahead, at) = (
        crate::table::shapes::toward(table.first(walker).facing),
        table.first(walker).spot.at,
    );
    assert!(
        table
            .game
            .members(lictors)
            .all(|model| (model.spot.at - at).dot(ahead) < 0.0)
    );
    assert!((BERTH..1.4).contains(&table.game.distance(lictors, walker)));
    table.play_on(Phase::Assault);
    assert_eq!(table.rules(lictors), [OrderRule::Ambush, OrderRule::Shoot]);
}

#[test]
fn lictors_pick_the_squad_nearest_the_centre_on_the_lowest_floor() {
    let (mut table, _) = held_from_the_top_floor();
    table.marines("scout", 3, spot(4.5, 4.5, 1));
    let nearer = table.marines("terminator", 2, spot(-2.0, -1.0, 1));
    let lictors = table.send(3, 2, Edge::North);
    table.play_through(Phase::Movement);
    assert_eq!(
        (table.target(lictors), table.first(lictors).spot.floor),
        (Some(nearer), 1)
    );
}

#[test]
fn genestealers_and_trygons_come_over_an_edge() {
    let (mut table, _) = held_from_the_top_floor();
    let units = [table.send(2, 1, Edge::East), table.send(6, 1, Edge::West)];
    table.play_through(Phase::Movement);
    assert_eq!(units.map(|unit| table.moves(unit)), [[MoveKind::Enter]; 2]);
}

#[test]
fn a_brood_too_large_for_the_only_way_in_comes_in_parts() {
    use crate::horde::terrain::{Kind, Piece, Shape};
    let cliff = |x| {
        Piece::new(
            Kind::Rock,
            Vector::new(x, 20.0),
            Shape::Rectangle(22.5, 8.0),
        )
    };
    let file = LevelFile {
        edges: vec![Edge::North],
        terrain: vec![cliff(-12.75), cliff(12.75)],
        ..LevelFile::open_ruin()
    };
    let mut table = Table::on(Arc::new(Level::new(file).unwrap()));
    table.marines("tactical", 5, spot(0.0, -20.0, 0));
    table.send(1, 2, Edge::North);
    table.play_through(Phase::Movement);
    table.assert_in_order();
    let come = table.game.models_of(Side::Attacker).count();
    let [rest] = table.game.reserves.waiting[..] else {
        panic!("one part waits");
    };
    assert!(come > 0 && table.has_remarked("the rest of the Hormagaunts"));
    assert_eq!(
        come + rest.muster(table.game.level()).unwrap().models.len(),
        20
    );
}

#[test]
fn broods_of_one_species_are_numbered() {
    let (mut table, _) = held_from_the_top_floor();
    let broods = [Edge::East, Edge::West, Edge::North].map(|edge| table.send(1, 3, edge));
    table.play_through(Phase::Movement);
    assert_eq!(
        broods.map(|brood| table.game[brood].name.clone()),
        ["Genestealers", "Genestealers 2", "Genestealers 3"]
    );
}
