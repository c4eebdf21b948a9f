use super::*;
use crate::horde::level::Level;
use crate::table::Dice;

fn at(x: f32, y: f32) -> Vector {
    Vector::new(x, y)
}

#[test]
fn only_a_base_narrower_than_the_gap_passes_through_it() {
    let terrain = Level::open_ruin().terrain;
    let passes = |x, radius| {
        terrain
            .obstacle_between(at(x, 20.0), at(x, 8.0), radius)
            .is_none()
    };
    assert_eq!(
        [passes(0.0, 1.5), passes(0.0, 1.51), passes(3.0, 0.0)],
        [true, false, false]
    );
}

#[test]
fn floors_exist_only_over_the_ruin() {
    let terrain = Level::open_ruin().terrain;
    let stands = |x, floor| terrain.can_stand(Spot::new(at(x, 0.0), floor), 0.5);
    assert_eq!(
        [
            stands(5.9, 2),
            stands(5.9, 3),
            stands(6.1, 1),
            stands(23.6, 0)
        ],
        [true, false, false, false]
    );
}

#[test]
fn the_ruin_gives_a_better_save_than_area_terrain() {
    let terrain = Level::open_ruin().terrain;
    assert_eq!(
        [0.0, 12.0, 20.0].map(|x| terrain.cover_at(Spot::ground(at(x, 3.0)))),
        [Some(4), Some(5), None]
    );
    assert!(terrain.crosses_difficult(Spot::ground(at(20.0, 0.0)), Spot::ground(at(8.0, 0.0))));
    assert!(!terrain.crosses_difficult(Spot::ground(at(20.0, 5.0)), Spot::ground(at(8.0, 5.0))));
}

#[test]
fn a_wreck_left_in_play_is_difficult_but_not_impassable() {
    let mut terrain = Level::open_ruin().terrain;
    terrain.add_wreck(at(15.0, 15.0), Shape::Oval(2.4, 2.4), 0.0);
    assert!(
        terrain.in_area(Spot::ground(at(15.5, 15.0)))
            && terrain.can_stand(Spot::ground(at(15.0, 15.0)), 1.0)
    );
}

#[test]
fn each_edge_knows_its_points() {
    let board = at(72.0, 36.0);
    let points = Edge::ALL.map(|edge| edge.point(board, 5.0, 1.0));
    assert_eq!(
        points,
        [at(5.0, 17.0), at(35.0, 5.0), at(5.0, -17.0), at(-35.0, 5.0)]
    );
}

#[test]
fn the_broad_phase_misses_nothing() {
    let mut dice = Dice::new(1);
    let mut point = |reach: f32| at(dice.between(-reach, reach), dice.between(-reach, reach));
    let rocks = (0..200).map(|_| Piece::new(Kind::Rock, point(30.0), Shape::Oval(3.0, 1.0)));
    let terrain = Terrain::new(Vector::splat(48.0), rocks.collect());
    for _ in 0..300 {
        let min = point(30.0);
        let max = min + point(6.0).abs();
        let all = terrain.impassable().filter(|rock| rock.box_meets(min, max));
        assert!(terrain.impassable_near(min, max).eq(all));
    }
}

#[test]
fn a_floors_raster_agrees_with_its_outline() {
    let dice = &mut crate::table::Dice::new(3);
    let terrain = Terrain::new(Vector::splat(48.0), random::table(30, 0, 1.0, dice));
    let mut surrounded = 0;
    for deck in terrain.decks() {
        for _ in 0..2000 {
            let point = at(dice.between(-8.0, 8.0), dice.between(-8.0, 8.0));
            assert_eq!(deck.contains(point), deck.is_in_outline(point), "{point}");
            if deck.surrounds(point, point + 1.0) {
                assert!(
                    deck.is_in_outline(point + at(dice.between(0.0, 1.0), dice.between(0.0, 1.0)))
                );
                surrounded += 1;
            }
        }
    }
    assert!(surrounded > 1000);
}
