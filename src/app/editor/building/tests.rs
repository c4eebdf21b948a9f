use super::*;
use crate::app::editor::{arrange, spans};
use crate::horde::LevelFile;
use crate::horde::level::blueprints::{Blueprint, building_from};
use crate::horde::terrain::Opening;
use crate::table::Dice;

fn mission_ruin() -> Piece {
    LevelFile::last_stand().terrain.remove(0)
}

fn window(at: f32) -> Opening {
    Opening {
        kind: OpeningKind::Window,
        at,
        width: 2.0,
    }
}

fn pierced_wall() -> Piece {
    Piece {
        openings: vec![window(2.0), window(5.0)],
        ..Piece::new(
            Kind::Wall,
            Vector::new(3.0, 4.0),
            Shape::Rectangle(12.0, 0.5),
        )
    }
}

/// The middle of every opening on the board, and every ladder and corner of a floor.
fn landmarks(piece: &Piece) -> Vec<Vector> {
    let piece = unfolded(piece);
    let parts = piece.levels().flat_map(|floor| {
        let all = Part::all(&piece, floor).into_iter();
        Vec::from_iter(all.flat_map(|part| part.points(&piece, floor)))
    });
    parts.map(|at| piece.place(at)).collect()
}

#[test]
fn a_mirror_reflects_every_wall_opening_floor_and_ladder() {
    for before in [mission_ruin(), pierced_wall()].map(|piece| Piece {
        turn: 30.0,
        ..piece
    }) {
        for signs in [Vector::new(-1.0, 1.0), Vector::new(1.0, -1.0)] {
            let mut after = before.clone();
            arrange::mirror(&mut after, Vector::ZERO, signs);
            let found = landmarks(&after);
            for at in landmarks(&before) {
                assert!(
                    found.iter().any(|other| other.distance(at * signs) < 0.03),
                    "{at}"
                );
            }
        }
    }
}

#[test]
fn no_run_of_changes_leaves_a_piece_unsound() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed);
        let blueprint = Blueprint::ALL[dice.pick(6)];
        let built = blueprint.build(Vector::ZERO, blueprint.usual_size(), 2);
        let mut piece = [built, mission_ruin(), pierced_wall()][dice.pick(3)].clone();
        for _ in 0..8 {
            match dice.pick(7) {
                0..3 => {
                    let size = Vector::new(dice.between(3.0, 30.0), dice.between(3.0, 30.0));
                    arrange::resize(&mut piece, size, Vector::ONE);
                }
                3 => arrange::mirror(&mut piece, Vector::ZERO, Vector::new(-1.0, 1.0)),
                4 => set_kind(&mut piece, Kind::ALL[dice.pick(Kind::ALL.len())]),
                _ if piece.kind == Kind::Ruin => set_floors(&mut piece, dice.roll(3)),
                _ => {}
            }
            assert_eq!(piece.problems().next(), None, "seed {seed}");
        }
    }
}

#[test]
fn a_ready_shape_is_built_afresh_until_it_is_altered() {
    let shell = |side: f32| Blueprint::Shell.build(Vector::ZERO, Vector::splat(side), 2);
    let (mut whole, mut altered) = (shell(8.0), shell(8.0));
    altered.walls.pop();
    let count =
        |piece: &Piece| -> usize { piece.walls.iter().map(|wall| wall.openings.len()).sum() };
    let before = count(&altered);
    for piece in [&mut whole, &mut altered] {
        arrange::resize(piece, Vector::splat(16.0), Vector::ZERO);
    }
    assert_eq!((whole, count(&altered)), (shell(16.0), before));
    assert_eq!(
        altered.walls[0].from,
        (2.0 * Vector::from(shell(8.0).walls[0].from)).into()
    );
}

#[test]
fn an_opening_stops_at_its_neighbour_or_passes_it() {
    let slid = |to: f32| {
        let mut all = pierced_wall().openings;
        openings::slide(&mut all, 0, 12.0, to);
        all[0].at
    };
    assert_eq!([-5.0, 4.5, 5.5, 40.0].map(slid), [1.0, 3.0, 7.0, 11.0]);
    let mut all = pierced_wall().openings;
    openings::widen(&mut all, 0, 12.0, (-3.0, 9.0));
    assert_eq!(all[0].span(), (0.0, 4.0));
}

#[test]
fn a_gap_becomes_a_breach_beside_a_window_and_a_gap_again_without_it() {
    let plain = LevelFile::last_stand().terrain.remove(1);
    let mut wall = plain.clone();
    edit(&mut wall, |wall| wall.walls[0].openings.push(window(2.0)));
    assert_eq!(
        (wall.gap, wall.openings.len(), wall.problems().next()),
        (0.0, 2, None)
    );
    edit(&mut wall, |wall| Part::Opening(0, 1).remove(wall, 0));
    assert_eq!(wall, plain);
}

#[test]
fn a_change_that_crosses_a_floor_is_taken_back() {
    let before = [mission_ruin()];
    let mut after = before.clone();
    after[0].slabs[0].outline.swap(0, 1);
    assert!(
        review(&before, &mut after)
            .unwrap_err()
            .contains("crosses itself")
    );
    assert_eq!(after, before);
}

#[test]
fn one_wall_finds_its_house_across_a_doorway_and_the_house_takes_floors() {
    let like = Piece::new(Kind::Wall, Vector::ZERO, Shape::Rectangle(1.0, 0.3));
    let mut walls = [
        [(0.0, 0.0), (3.0, 0.0)],
        [(5.0, 0.0), (12.0, 0.0)],
        [(20.0, 0.0), (20.0, 8.0)],
        [(12.0, 0.0), (12.0, 8.0)],
        [(12.0, 8.0), (5.0, 8.0)],
        [(3.0, 8.0), (0.0, 8.0)],
        [(0.0, 8.0), (0.0, 0.0)],
    ]
    .map(|[from, to]| spans::stretched(&like, from.into(), to.into()));
    walls[3].openings.push(Opening {
        kind: OpeningKind::Door,
        ..window(4.0)
    });
    let house = joined_walls(&walls, &[0]);
    assert_eq!(house, [0, 1, 3, 4, 5, 6]);
    let mut ruin =
        building_from(&Vec::from_iter(house.iter().map(|&at| walls[at].clone()))).unwrap();
    set_floors(&mut ruin, 3);
    let openings = ruin
        .walls
        .iter()
        .flat_map(|wall| wall.openings.iter().map(|way| (wall.floor, way.kind)));
    let expected = [
        (0, OpeningKind::Door),
        (1, OpeningKind::Window),
        (2, OpeningKind::Window),
    ];
    assert_eq!(
        (Vec::from_iter(openings), ruin.problems().next()),
        (expected.into(), None)
    );
}
