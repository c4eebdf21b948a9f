use super::*;
use crate::horde::level::Level;
use crate::horde::terrain::{Kind, Piece, Shape};
use crate::table::Dice;

fn spot(x: f32, y: f32, floor: u8) -> Spot {
    Spot::new(Vector::new(x, y), floor)
}

#[test]
fn only_a_base_that_fits_the_gap_goes_through_it() {
    let level = Level::open_ruin();
    let distance = |radius| {
        level
            .paths()
            .field(radius, &[Spot::default()])
            .distance(spot(0.0, 16.0, 0))
    };
    assert_eq!(distance(1.49), Some(16.0));
    assert!(distance(1.51).unwrap() > 22.0);
}

#[test]
fn each_floor_costs_three_inches() {
    let level = Level::open_ruin();
    let field = level.paths().field(0.5, &[spot(0.0, 0.0, 2)]);
    for (from, way) in [
        (spot(10.0, 0.0, 0), 16.0),
        (spot(4.0, 0.0, 1), 7.0),
        (spot(4.0, 0.0, 2), 4.0),
    ] {
        assert_eq!(field.distance(from), Some(way));
        assert_eq!(level.terrain.path_length(&field.route(from).unwrap()), way);
    }
}

#[test]
fn the_nearest_goal_is_the_nearest_by_path() {
    let level = Level::open_ruin();
    let (behind_the_wall, in_the_open) = (spot(4.0, 10.5, 0), spot(4.0, 18.0, 0));
    let field = level.paths().field(0.5, &[behind_the_wall, in_the_open]);
    assert_eq!(
        field.route(spot(4.0, 13.5, 0)).unwrap().last(),
        Some(&in_the_open)
    );
}

#[test]
fn a_wall_across_the_board_leaves_no_way() {
    let wall = Piece::new(Kind::Wall, Vector::ZERO, Shape::Rectangle(48.0, 1.0));
    let paths = Paths::new(&Terrain::new(Vector::splat(48.0), vec![wall]));
    assert_eq!(
        paths
            .field(0.5, &[spot(0.0, 5.0, 0)])
            .route(spot(0.0, -5.0, 0)),
        None
    );
}

#[test]
fn routes_among_rocks_are_clear_and_as_long_both_ways() {
    let mut dice = Dice::new(3);
    let mut point = || Vector::new(dice.between(-22.0, 22.0), dice.between(-22.0, 22.0));
    let rocks = (0..30_u8).map(|number| Piece {
        turn: 37.0 * f32::from(number),
        ..Piece::new(Kind::Rock, point(), Shape::Rectangle(5.0, 1.5))
    });
    let paths = Paths::new(&Terrain::new(Vector::splat(48.0), rocks.collect()));
    let open = |spot: &Spot| paths.terrain.can_stand(*spot, 0.8);
    let spots: Vec<Spot> = (0..60)
        .map(|_| Spot::ground(point()))
        .filter(open)
        .collect();
    for ends in spots.windows(2) {
        let route = paths.field(0.8, &ends[1..]).route(ends[0]).unwrap();
        let back = paths.field(0.8, &ends[..1]).distance(ends[1]).unwrap();
        assert!(
            route
                .windows(2)
                .all(|leg| paths.is_open(leg[0].at, leg[1].at, 0, 0.8))
        );
        assert!(
            (paths.terrain().path_length(&route) - back).abs() < 0.05,
            "{route:?} against {back}"
        );
    }
}

#[test]
fn pieces_in_a_stack_need_no_more_turning_points_than_one() {
    let corners = |count| {
        let rock = Piece::new(Kind::Rock, Vector::ZERO, Shape::Oval(8.0, 8.0));
        let terrain = Terrain::new(Vector::splat(48.0), vec![rock; count]);
        Graph::new(&terrain, 0.5).corners.len()
    };
    assert_eq!([corners(1), corners(80)], [12; 2]);
}
