use super::*;
use crate::horde::level::{Level, LevelFile, generator};
use crate::horde::terrain::{self, Kind, Piece, Shape, Spot};
use crate::table::{Dice, Vector};

/// Radius and height.
type Figure = (f32, f32);
const WARRIOR: Figure = (1.575 / 2.0, 2.0);
const CARNIFEX: Figure = (2.362 / 2.0, 3.0);
const MARINE: f32 = 1.4;

fn on_top_floor(x: f32, y: f32) -> Eye {
    Eye {
        at: Vector::new(x, y),
        height: 7.25,
    }
}

fn body(x: f32, y: f32, (radius, height): Figure) -> Body {
    Body {
        at: Vector::new(x, y),
        radius,
        bottom: 0.0,
        height,
    }
}

fn only(piece: Piece) -> Terrain {
    Terrain::new(Vector::splat(48.0), vec![piece])
}

/// A wall whose far face is the line y = 0.
fn wall(height: f32) -> Terrain {
    only(Piece {
        height,
        ..Piece::new(
            Kind::Wall,
            Vector::new(0.0, -0.25),
            Shape::Rectangle(12.0, 0.5),
        )
    })
}

#[test]
fn the_wall_heights_that_hide_a_warrior_and_a_carnifex_are_as_calculated() {
    for (distance, hides_warrior, hides_carnifex) in [
        (6.75, 2.99, 4.10),
        (12.25, 2.60, 3.69),
        (17.75, 2.43, 3.50),
        (23.75, 2.33, 3.38),
        (2.75, 3.91, 4.96),
        (13.75, 2.54, 3.62),
    ] {
        for (figure, least) in [(WARRIOR, hides_warrior), (CARNIFEX, hides_carnifex)] {
            let seen = |height| {
                sees(
                    &wall(height),
                    &[],
                    on_top_floor(0.0, -distance),
                    body(0.0, figure.0, figure),
                )
            };
            assert!(
                seen(least - 0.01) && !seen(least + 0.01),
                "{figure:?} from {distance}"
            );
        }
    }
}

#[test]
fn the_whole_top_floor_sees_a_hugging_carnifex_but_no_warrior_also_after_a_save() {
    let before = Level::open_ruin().terrain;
    let after = serde_json::from_str(&serde_json::to_string(&before).unwrap()).unwrap();
    for terrain in [before, after] {
        for x in [0.0, 3.75, 5.5] {
            for y in [-5.5, 0.0, 5.5] {
                let hugging = |figure: Figure| body(3.75, 12.25 + figure.0, figure);
                assert!(
                    !sees(&terrain, &[], on_top_floor(x, y), hugging(WARRIOR)),
                    "({x}, {y})"
                );
                assert!(
                    sees(&terrain, &[], on_top_floor(x, y), hugging(CARNIFEX)),
                    "({x}, {y})"
                );
            }
        }
    }
}

#[test]
fn a_model_in_the_gap_is_in_full_view() {
    let view = view(
        &Level::open_ruin().terrain,
        &[],
        on_top_floor(0.0, 0.0),
        body(0.0, 13.0, WARRIOR),
    );
    assert_eq!((view.hidden_fraction(), view.cover_save()), (0.0, None));
}

#[test]
fn cover_starts_at_a_quarter_of_the_height_or_of_the_width() {
    let level_eye = |x| Eye {
        at: Vector::new(x, -20.0),
        height: 0.5,
    };
    let save = |height, x| {
        view(
            &wall(height),
            &[],
            level_eye(x),
            body(x, WARRIOR.0, WARRIOR),
        )
        .cover_save()
    };
    assert_eq!((save(0.45, 0.0), save(0.55, 0.0)), (None, Some(4)));
    let quarter = 6.0 + WARRIOR.0 / 2.0;
    assert_eq!(
        (save(9.0, quarter + 0.05), save(9.0, quarter - 0.05)),
        (None, Some(4))
    );
}

#[test]
fn a_ruin_hides_nothing_and_screens_what_is_beyond_it() {
    let terrain = Level::open_ruin().terrain;
    let from = |x| {
        view(
            &terrain,
            &[],
            Eye::of(&terrain, Spot::ground(Vector::new(x, 5.0)), MARINE),
            body(9.0, 5.0, WARRIOR),
        )
    };
    assert_eq!(
        (from(-9.0).hidden_fraction(), from(-9.0).cover_save()),
        (0.0, Some(4))
    );
    assert_eq!(from(0.0).cover_save(), None);
}

#[test]
fn dense_woods_can_be_seen_into_and_out_of_but_not_through() {
    let woods = Piece::new(Kind::Woods, Vector::ZERO, Shape::Rectangle(6.0, 6.0));
    let terrain = only(Piece {
        blocks_sight: true,
        ..woods
    });
    let seen = |from, to| {
        sees(
            &terrain,
            &[],
            Eye::of(&terrain, Spot::ground(Vector::new(from, 0.0)), MARINE),
            body(to, 0.0, WARRIOR),
        )
    };
    assert_eq!(
        [seen(-9.0, 1.0), seen(1.0, 9.0), seen(-9.0, 9.0)],
        [true, true, false]
    );
}

#[test]
fn a_blocked_line_ends_on_the_near_face_of_its_blocker() {
    let terrain = Level::open_ruin().terrain;
    let found = trace(
        &terrain,
        &[],
        on_top_floor(3.75, 0.0),
        body(3.75, 13.1, WARRIOR),
    )
    .blocked()
    .unwrap();
    assert_eq!(found.by, Blocker::Piece { piece: 1 });
    assert!(
        found
            .at
            .abs_diff_eq(Vector::new(3.75, 11.75), terrain::TOLERANCE)
    );
    assert_eq!(
        trace(
            &terrain,
            &[],
            on_top_floor(0.0, 0.0),
            body(0.0, 20.0, WARRIOR)
        )
        .blocked(),
        None
    );
}

#[test]
fn quick_sight_agrees_with_plain_rays() {
    let mut dice = Dice::new(7);
    let (mut unseen, mut partly) = (0, 0);
    for seed in 0..4 {
        let terrain = Level::new(generator::surprise(&LevelFile::bare_table(), seed))
            .unwrap()
            .terrain;
        for _ in 0..1500 {
            let mut spot = || {
                Spot::new(
                    Vector::new(dice.between(-24.0, 24.0), dice.between(-24.0, 24.0)),
                    dice.pick(5).saturating_sub(2) as u8,
                )
            };
            let (eye, at) = (Eye::of(&terrain, spot(), MARINE), spot());
            let body = Body::new(&terrain, at, dice.between(0.4, 2.1), dice.between(1.0, 6.0));
            let plain = plain::view(&terrain, &[], eye, body);
            assert_eq!(view(&terrain, &[], eye, body), plain, "{eye:?} {body:?}");
            assert_eq!(sees(&terrain, &[], eye, body), plain.is_visible());
            unseen += usize::from(!plain.is_visible());
            partly += usize::from(plain.is_visible() && plain.hidden_fraction() > 0.0);
        }
    }
    assert!(
        unseen > 100 && partly > 100,
        "{unseen} unseen and {partly} partly hidden"
    );
}
