use super::*;
use crate::horde::terrain::Kind;
use crate::table::Dice;

#[test]
fn a_building_of_any_size_is_valid_and_its_ladder_reaches_every_floor() {
    let mut dice = Dice::new(1);
    for blueprint in Blueprint::ALL {
        for most in [0.0, 8.0, 20.0, 300.0].repeat(60) {
            let size = Vector::new(dice.between(0.0, most), dice.between(0.0, most));
            let piece = blueprint.build(Vector::ZERO, size, dice.pick(5) as u8);
            assert_eq!(piece.problems().next(), None, "{blueprint:?} {size}");
            for deck in piece.structure(0, 0.0).decks.iter().filter(|d| !d.is_roof) {
                assert!(
                    deck.contains(piece.ladders[0].into()),
                    "{blueprint:?} {size}"
                );
                let overhang = |at: &Vector| shapes::distance_to(&piece.outline(), *at);
                assert!(
                    deck.outline.iter().all(|at| overhang(at) < 0.02),
                    "{blueprint:?} {size}"
                );
            }
        }
    }
}

#[test]
fn upper_floors_shrink_and_still_hold_a_squad() {
    for blueprint in &Blueprint::ALL[..5] {
        let piece = blueprint.build(Vector::ZERO, blueprint.usual_size(), 3);
        let decks = piece.structure(0, 0.0).decks;
        let [first, second] = [0, 1].map(|floor| shapes::signed_area(&decks[floor].outline));
        assert!(
            first > second && second > 12.0,
            "{blueprint:?}: {first}, {second}"
        );
    }
}

/// A wall along each line, turned about the origin.
fn walls(lines: &[[f32; 4]], turn: f32, overshoot: f32) -> Vec<Piece> {
    let wall = |&[a, b, c, d]: &[f32; 4]| {
        let [from, to] = [(a, b), (c, d)].map(|at| shapes::turned(at.into(), turn));
        let shape = Shape::Rectangle(from.distance(to) + 2.0 * overshoot, 0.4);
        Piece {
            turn: shapes::heading_of(to - from) - 90.0,
            ..Piece::new(Kind::Wall, from.midpoint(to), shape)
        }
    };
    lines.iter().map(wall).collect()
}

#[test]
fn walls_with_a_doorway_and_a_partition_make_a_building_of_their_outline() {
    let house = [
        [0.0, 0.0, 4.0, 0.0],
        [6.5, 0.0, 12.0, 0.0],
        [12.0, 0.0, 12.0, 5.0],
        [12.0, 5.0, 6.0, 5.0],
        [6.0, 5.0, 6.0, 10.0],
        [6.0, 10.0, 0.0, 10.0],
        [0.0, 10.0, 0.0, 0.0],
        [0.0, 5.0, 3.0, 5.0],
    ];
    for (turn, overshoot) in [
        (0.0, 0.0),
        (0.0, 0.2),
        (30.0, 0.2),
        (77.0, 0.0),
        (0.0, -0.1),
    ] {
        let mut pieces = walls(&house, turn, overshoot);
        let window = Opening {
            kind: OpeningKind::Window,
            at: 2.0,
            width: 1.0,
        };
        pieces[2].openings.push(window);
        let building = building_from(&pieces).unwrap();
        let area = shapes::signed_area(&building.outline());
        assert!((area - 90.0).abs() < 2.5, "{turn} {overshoot}: {area}");
        assert_eq!(building.walls.len(), house.len());
        assert_eq!(building.walls[2].openings, [window]);
    }
}

#[test]
fn walls_in_one_line_make_no_building() {
    let line = walls(&[[0.0, 0.0, 4.0, 0.0], [6.0, 0.0, 9.0, 0.0]], 20.0, 0.0);
    assert_eq!(building_from(&line), None);
    assert_eq!(building_from(&[]), None);
}
