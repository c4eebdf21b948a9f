use super::*;
use crate::horde::ids::Side;
use crate::horde::level::Level;
use crate::horde::terrain::Edge;
use crate::table::shapes::toward;
use crate::table::{Dice, Vector};

const SMALL: f32 = 0.492;
const LARGE: f32 = 1.181;
const HUGE: f32 = 2.067;
const BROOD: UnitId = UnitId(1);
const SQUAD: UnitId = UnitId(0);

fn spot(x: f32, y: f32, floor: u8) -> Spot {
    Spot::new(Vector::new(x, y), floor)
}

fn base(crowd: &Crowd, unit: UnitId, spot: Spot, radius: f32) -> Base {
    let side = if unit == SQUAD {
        Side::Defender
    } else {
        Side::Attacker
    };
    Base {
        ahead: Vector::ZERO,
        is_grounded: false,
        id: ModelId(crowd.bases.len() as u32),
        unit,
        side,
        spot,
        radius,
    }
}

fn put(crowd: &mut Crowd, unit: UnitId, spot: Spot, radius: f32) -> ModelId {
    let base = base(crowd, unit, spot, radius);
    crowd.add([base]);
    base.id
}

fn newcomers(crowd: &Crowd, unit: UnitId, count: u32, radius: f32) -> Vec<Base> {
    let first = base(crowd, unit, Spot::default(), radius);
    (0..count)
        .map(|n| Base {
            id: ModelId(first.id.0 + n),
            ..first
        })
        .collect()
}

fn muster(crowd: &mut Crowd, unit: UnitId, count: u32, radius: f32, around: Spot) {
    let newcomers = newcomers(crowd, unit, count, radius);
    let placed = crowd.arrange(&newcomers, around.at, 12.0, &[around.floor], |_| true);
    assert_eq!(
        (crowd.check_placing(&placed), coherent(&placed)),
        (Ok(()), true)
    );
    crowd.add(placed);
}

#[track_caller]
fn make(crowd: &mut Crowd, unit: UnitId, strides: &[Stride], allowance: f32, manner: Manner) {
    assert_eq!(crowd.check(unit, strides, allowance, manner), Ok(()));
    let after = crowd.unit_after(unit, strides);
    crowd.retain(|base| base.unit != unit);
    crowd.add(after);
}

#[track_caller]
fn advance(crowd: &mut Crowd, unit: UnitId, goal: Spot, allowance: f32) {
    let strides = crowd.flow(unit, goal, Flow::walk(allowance));
    make(crowd, unit, &strides, allowance, Manner::Walk);
    assert!(coherent(&crowd.unit(unit)));
}

#[test]
fn coherency_is_one_chain_with_gaps_of_two_inches() {
    let level = Level::open_ruin();
    let line = |gaps: &[f32]| {
        let (mut crowd, mut x) = (Crowd::new(level.paths(), Vec::new()), 0.0);
        for gap in [0.0].iter().chain(gaps) {
            x += gap + 2.0 * SMALL;
            put(&mut crowd, SQUAD, spot(x, 0.0, 0), SMALL);
        }
        coherent(crowd.bases())
    };
    assert!(line(&[2.0, 2.0]));
    assert!(!line(&[2.0, 2.05]));
    assert!(!line(&[1.0, 5.0, 1.0]));
}

#[test]
fn a_brood_pours_through_the_gap_as_a_mass() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    muster(&mut crowd, BROOD, 20, SMALL, spot(0.0, 19.0, 0));
    for _ in 0..4 {
        advance(&mut crowd, BROOD, spot(0.0, -8.0, 0), 6.0);
    }
    let span = |axis: Vector| {
        let along = crowd.bases.iter().map(|base| base.spot.at.dot(axis));
        (
            along.clone().fold(f32::MAX, f32::min),
            along.fold(f32::MIN, f32::max),
        )
    };
    let ((west, east), (front, rear)) = (span(Vector::X), span(Vector::Y));
    assert!(front < -2.0 && rear - front < 12.0, "{front} to {rear}");
    assert!(east - west > 3.5, "only {} wide", east - west);
}

#[test]
fn a_base_too_wide_for_the_gap_goes_round_the_wall() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    put(&mut crowd, BROOD, spot(0.0, 15.0, 0), HUGE);
    let field = level.paths().field(HUGE, &[Spot::default()]);
    for _ in 0..4 {
        let before = field.distance(crowd.bases[0].spot).unwrap();
        advance(&mut crowd, BROOD, Spot::default(), 6.0);
        assert!(field.distance(crowd.bases[0].spot).unwrap() < before - 5.9);
    }
}

#[test]
fn a_brood_goes_round_the_wall_when_the_gap_is_plugged() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    put(&mut crowd, SQUAD, spot(0.0, 12.0, 0), LARGE);
    muster(&mut crowd, BROOD, 20, SMALL, spot(0.0, 18.0, 0));
    for _ in 0..6 {
        advance(&mut crowd, BROOD, Spot::default(), 6.0);
    }
    assert!(crowd.unit(BROOD).iter().all(|base| base.spot.at.y < 11.0));
}

#[test]
fn a_monster_goes_round_a_brood_and_waits_when_ringed() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    muster(&mut crowd, UnitId(2), 20, SMALL, spot(-14.0, 0.0, 0));
    put(&mut crowd, BROOD, spot(-21.0, 0.0, 0), LARGE);
    for _ in 0..5 {
        advance(&mut crowd, BROOD, Spot::default(), 6.0);
    }
    assert!(crowd.unit(BROOD)[0].spot.at.length() < 0.1);
    for step in 0..12_u8 {
        let at = crate::table::shapes::toward(30.0 * f32::from(step)) * 2.7;
        put(&mut crowd, UnitId(3), Spot::ground(at), SMALL);
    }
    assert_eq!(crowd.flow(BROOD, spot(20.0, 0.0, 0), Flow::walk(6.0)), []);
}

#[test]
fn a_dragged_squad_keeps_its_shape_and_climbs() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    muster(&mut crowd, SQUAD, 10, SMALL, spot(0.0, 0.0, 0));
    let strides = crowd.drag(SQUAD, ModelId(0), spot(2.0, 0.0, 1), 6.0);
    assert_eq!(strides.len(), 10);
    for stride in &strides {
        assert!(
            (level.terrain.path_length(&stride.path) - 5.0).abs() < 0.01 && stride.end().floor == 1,
            "{stride:?}"
        );
    }
    make(&mut crowd, SQUAD, &strides, 6.0, Manner::Walk);
}

#[test]
fn a_dragged_squad_takes_the_places_that_its_own_models_leave() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    for place in 0..10 {
        let (file, rank) = ((place % 5) as f32, (place / 5) as f32);
        put(
            &mut crowd,
            SQUAD,
            spot(-15.0 + 1.5 * file, -18.0 + 1.5 * rank, 0),
            SMALL,
        );
    }
    for grabbed in crowd.unit(SQUAD) {
        // The last is farther than the squad may go.
        for (asked, way) in [
            (1.5, 1.5),
            (-1.5, -1.5),
            (3.0, 3.0),
            (9.0, 6.0),
            (-7.0, -6.0),
        ] {
            let to = Spot::ground(grabbed.spot.at + Vector::X * asked);
            let strides = crowd.drag(SQUAD, grabbed.id, to, 6.0);
            assert_eq!(strides.len(), 10, "{grabbed:?} by {asked}");
            for stride in strides {
                let moved = stride.end().at - stride.path[0].at;
                assert!(
                    moved.distance(Vector::X * way) < 0.05,
                    "{stride:?} by {asked}"
                );
            }
        }
    }
}

#[test]
fn a_charge_wraps_round_its_target() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    put(&mut crowd, SQUAD, spot(-15.0, -10.0, 0), LARGE);
    muster(&mut crowd, BROOD, 20, SMALL, spot(-15.0, -18.0, 0));
    let needed = crowd.approach(BROOD, SQUAD).unwrap().length;
    assert_eq!(crowd.charge(BROOD, SQUAD, needed - 0.1, true), None);
    let strides = crowd.charge(BROOD, SQUAD, 12.0, true).unwrap();
    make(&mut crowd, BROOD, &strides, 12.0, Manner::Assault);
    let (brood, walker) = (crowd.unit(BROOD), crowd.unit(SQUAD)[0]);
    assert!(brood.iter().filter(|base| base.touches(&walker)).count() >= 7);
    assert!(coherent(&brood));
}

#[test]
fn a_full_floor_is_fought_from_below() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    for place in 0..100_u8 {
        let [x, y] = [place % 10, place / 10].map(|n| f32::from(n) * 1.2 - 5.4);
        put(&mut crowd, SQUAD, spot(x, y, 1), SMALL);
    }
    put(&mut crowd, BROOD, spot(0.6, 0.6, 0), SMALL);
    assert_eq!(crowd.approach(BROOD, SQUAD).unwrap().length, 3.0);
    assert_eq!(crowd.charge(BROOD, SQUAD, 2.0, true), None);
    let strides = crowd.charge(BROOD, SQUAD, 3.0, true).unwrap();
    let charger = crowd.unit_after(BROOD, &strides)[0];
    assert!(
        crowd
            .unit(SQUAD)
            .iter()
            .any(|marine| charger.touches(marine))
    );
}

#[test]
fn a_short_pile_in_does_not_collide_with_the_spot_it_leaves() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    put(&mut crowd, SQUAD, spot(0.0, 0.0, 0), SMALL);
    let brood = [3.0, 2.0 * SMALL, -2.0 * SMALL - 0.2]
        .map(|x| put(&mut crowd, BROOD, spot(x, 0.0, 0), SMALL));
    crowd.retain(|base| base.id != brood[0]);
    let strides = crowd.pile_in(&brood[1..], &[SQUAD], 3.0);
    assert_eq!((strides.len(), strides[0].model), (1, brood[2]));
    assert!((strides[0].span() - 0.2).abs() < 0.01);
    make(&mut crowd, BROOD, &strides, 3.0, Manner::Assault);
}

/// A straight, legal way into contact and beside a squadmate, found by trying every direction.
fn plain_way_in(crowd: &Crowd, start: &Base, allowance: f32) -> Option<Stride> {
    let mut before = crowd.clone();
    before.retain(|base| base.id != start.id);
    let mates = before.unit(start.unit);
    before.add([*start]);
    let rims = crowd.unit(SQUAD).into_iter().flat_map(|foe| {
        let reach = foe.radius + start.radius + 0.005;
        (0..360).map(move |degrees| foe.spot.at + toward(degrees as f32) * reach)
    });
    rims.map(|at| start.moved_to(Spot::ground(at)))
        // A hair's breadth to spare, as no player would find a tighter place.
        .filter(|moved| {
            let mut others = before.bases().iter().filter(|other| other.id != start.id);
            others
                .clone()
                .filter(|other| other.crowds(moved, 0.1))
                .count()
                == 1
                && others.all(|other| !other.crowds(moved, 0.0))
                && coherent(&[&mates[..], &[*moved]].concat())
        })
        .map(|moved| Stride {
            model: start.id,
            path: [start.spot, moved.spot].into_iter().collect(),
        })
        .find(|way| {
            let way = std::slice::from_ref(way);
            (before.check(start.unit, way, allowance - 0.1, Manner::Assault)).is_ok()
        })
}

#[test]
fn nobody_stays_out_of_contact_who_has_a_plain_way_in() {
    let level = Level::open_ruin();
    let mut left_out = 0;
    for seed in 0..20 {
        let (mut dice, mut crowd) = (Dice::new(seed), Crowd::new(level.paths(), Vec::new()));
        muster(&mut crowd, SQUAD, 5, SMALL, spot(-14.0, -18.0, 0));
        let (count, radius) = [(20, SMALL), (10, SMALL), (4, LARGE)][dice.pick(3)];
        let around = spot(dice.between(-8.0, -5.0), dice.between(-20.0, -17.0), 0);
        muster(&mut crowd, BROOD, count, radius, around);
        for allowance in [dice.between(5.0, 8.0), 3.0, 3.0] {
            let starts = crowd.unit(BROOD);
            let models: Vec<ModelId> = starts.iter().map(|base| base.id).collect();
            let strides = match allowance {
                3.0 => crowd.pile_in(&models, &[SQUAD], allowance),
                _ => (crowd.charge(BROOD, SQUAD, allowance, true)).unwrap_or_default(),
            };
            make(&mut crowd, BROOD, &strides, allowance, Manner::Assault);
            for start in &starts {
                let end = crowd.base(start.id).unwrap();
                if !crowd.unit(SQUAD).iter().any(|foe| foe.touches(end)) {
                    assert_eq!(plain_way_in(&crowd, start, allowance), None, "seed {seed}");
                    left_out += 1;
                }
            }
        }
    }
    assert!(left_out > 100, "{left_out}");
}

#[test]
fn a_model_that_cannot_reach_the_enemy_backs_up_a_squadmate_who_has() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    // The nearest enemy lies one way, and the squadmate in contact the other.
    put(&mut crowd, SQUAD, spot(-14.0, -16.0, 0), SMALL);
    put(&mut crowd, SQUAD, spot(-3.0, -16.0, 0), SMALL);
    let front = put(&mut crowd, BROOD, spot(-3.0 - 2.0 * SMALL, -16.0, 0), SMALL);
    let late = put(&mut crowd, BROOD, spot(-9.5, -16.0, 0), SMALL);
    let strides = crowd.pile_in(&[late], &[SQUAD], 3.0);
    make(&mut crowd, BROOD, &strides, 3.0, Manner::Assault);
    assert!(crowd.base(late).unwrap().linked(crowd.base(front).unwrap()));
}

#[test]
fn illegal_moves_are_refused_with_their_reason() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    let model = put(&mut crowd, SQUAD, spot(4.0, 10.0, 0), SMALL);
    let enemy = put(&mut crowd, BROOD, spot(6.5, 10.0, 0), SMALL);
    let refusal = |to: Spot| {
        let path = [spot(4.0, 10.0, 0), to].into_iter().collect();
        crowd
            .check(SQUAD, &[Stride { model, path }], 6.0, Manner::Walk)
            .unwrap_err()
    };
    assert_eq!(
        refusal(spot(4.0, 3.0, 0)),
        Obstruction::TooFar {
            length: 7.0,
            allowance: 6.0
        }
    );
    assert_eq!(refusal(spot(4.0, 14.0, 0)), Obstruction::Impassable);
    assert_eq!(refusal(spot(4.0, 9.0, 1)), Obstruction::NoFloor);
    assert_eq!(
        refusal(spot(9.0, 10.0, 0)),
        Obstruction::Blocked { by: enemy }
    );
    assert_eq!(
        refusal(spot(6.0, 10.0, 0)),
        Obstruction::Overlaps { with: enemy }
    );
    assert!(matches!(
        refusal(spot(5.0, 10.0, 0)),
        Obstruction::TooNear { .. }
    ));
    assert_eq!(refusal(spot(f32::NAN, 0.0, 0)), Obstruction::NotItsMove);
}

#[test]
fn every_move_found_in_a_crowd_passes_the_check() {
    let level = Level::open_ruin();
    for seed in 0..12 {
        let (mut dice, mut crowd) = (Dice::new(seed), Crowd::new(level.paths(), Vec::new()));
        muster(
            &mut crowd,
            SQUAD,
            10,
            SMALL,
            spot(3.0, 2.0, dice.pick(3) as u8),
        );
        let units = (1..9).map(UnitId);
        for unit in units.clone() {
            let (count, radius) = [(20, SMALL), (10, SMALL), (3, LARGE), (1, HUGE)][dice.pick(4)];
            let edge = Edge::ALL[unit.0 as usize % 4];
            let around = edge.point(
                level.terrain.size(),
                dice.between(-15.0, 15.0),
                6.0 - radius,
            );
            let brood = newcomers(&crowd, unit, count, radius);
            let strides = crowd.enter(&brood, edge, around, 6.0).unwrap();
            let placed = brood
                .iter()
                .zip(&strides)
                .map(|(base, stride)| base.moved_to(stride.end()));
            let placed: Vec<Base> = placed.collect();
            assert_eq!(crowd.check_placing(&placed), Ok(()));
            crowd.add(placed);
        }
        let goal = crowd.unit(SQUAD)[0].spot;
        for unit in units.clone().cycle().take(32) {
            advance(&mut crowd, unit, goal, dice.between(1.0, 6.0));
        }
        for unit in units {
            let strides = crowd.charge(unit, SQUAD, 11.0, true).unwrap_or_default();
            make(&mut crowd, unit, &strides, 11.0, Manner::Assault);
            let models: Vec<ModelId> = crowd.unit(unit).iter().map(|base| base.id).collect();
            let strides = crowd.pile_in(&models, &[SQUAD], 3.0);
            make(&mut crowd, unit, &strides, 3.0, Manner::Assault);
        }
        let strides = crowd.flee(SQUAD, 9.0);
        make(&mut crowd, SQUAD, &strides, 9.0, Manner::Flee);
    }
}

#[test]
fn a_brood_files_out_of_a_pocket() {
    let level = Level::open_ruin();
    let mut crowd = Crowd::new(level.paths(), Vec::new());
    for (x, y) in [(18.193, 16.784), (14.552, 16.529), (16.292, 17.344)] {
        put(&mut crowd, UnitId(2), spot(x, y, 0), 0.787);
    }
    for (x, y) in [(14.403, 20.056), (17.072, 20.251), (11.821, 17.804)] {
        put(&mut crowd, BROOD, spot(x, y, 0), LARGE);
    }
    put(&mut crowd, UnitId(3), spot(21.451, 21.137, 0), HUGE);

    advance(&mut crowd, BROOD, spot(11.0, 12.0, 0), 6.0);
    assert!(
        crowd.unit(BROOD).iter().all(|base| base.spot.at.x < 13.5),
        "{:?}",
        crowd.unit(BROOD)
    );
}
