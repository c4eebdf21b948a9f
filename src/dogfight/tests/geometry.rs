use parry2d::query::PointQuery;
use parry2d::query::sat::cuboid_cuboid_find_local_separating_normal_oneway as separation;
use parry2d::shape::Segment;

use super::*;
use crate::dogfight::geometry::{FiringArc, TOLERANCE, Template, band, scatter};
use crate::table::shapes;

fn base(size: Size, spot: Spot) -> Base {
    Base {
        pose: spot.into(),
        size,
    }
}

#[test]
fn every_template_ends_where_the_table_says() {
    let straights = (1..=5_u8).map(|speed| {
        let length = 40.0 * f32::from(speed);
        (
            speed,
            Straight,
            Koiogran,
            (0.0, length + 40.0),
            (0.0, length + 80.0),
            0.0,
        )
    });
    let curves = [
        (
            1,
            BankRight,
            BankLeft,
            (37.57, 90.71),
            (51.72, 124.85),
            45.0,
        ),
        (
            2,
            BankRight,
            BankLeft,
            (52.22, 126.07),
            (66.36, 160.21),
            45.0,
        ),
        (
            3,
            BankRight,
            BankLeft,
            (66.86, 161.42),
            (81.01, 195.56),
            45.0,
        ),
        (1, TurnRight, TurnLeft, (55.0, 55.0), (75.0, 75.0), 90.0),
        (2, TurnRight, TurnLeft, (82.5, 82.5), (102.5, 102.5), 90.0),
        (3, TurnRight, TurnLeft, (110.0, 110.0), (130.0, 130.0), 90.0),
    ];
    for (speed, bearing, twin, small, large, heading) in straights.chain(curves) {
        for (size, (x, y)) in [(Size::Small, small), (Size::Large, large)] {
            let template =
                |bearing| Template::new(base(size, ORIGIN), Maneuver::new(speed, bearing));
            assert_pose(template(bearing).landing().pose, (x, y, heading));
            assert_pose(
                template(bearing).base_at(template(bearing).length()).pose,
                (x, y, heading),
            );
            assert_pose(
                template(twin).landing().pose,
                (-x, y, if twin == Koiogran { 180.0 } else { -heading }),
            );
        }
    }
}

#[test]
fn a_ship_slides_smoothly_along_every_template() {
    for size in [Size::Small, Size::Large] {
        for (speed, bearing) in
            (1..=3).flat_map(|speed| Bearing::ALL.map(|bearing| (speed, bearing)))
        {
            let template = Template::new(
                base(size, (30.0, -70.0, 200.0)),
                Maneuver::new(speed, bearing),
            );
            for place in -(size.width() as i16)..template.length() as i16 {
                let [here, next] =
                    [place, place + 1].map(|place| template.base_at(place.into()).corners());
                assert!(
                    here.iter()
                        .zip(next)
                        .all(|(here, next)| here.distance(next) < 3.0),
                    "{size:?} {speed} {bearing:?} {place}"
                );
            }
            assert!(
                template
                    .outline(template.length())
                    .iter()
                    .all(|&corner| template.may_reach(corner, 0.01))
            );
        }
    }
}

#[test]
fn the_front_arc_is_narrower_than_a_right_angle() {
    for (size, crossing, degrees) in [(Size::Small, 17.05, 80.90), (Size::Large, 36.05, 84.05)] {
        let [left, right] = base(size, ORIGIN).arc_edge(FiringArc::Front);
        assert_near(right.x, crossing);
        assert_near(
            shapes::heading_of(right) - shapes::heading_of(left),
            degrees,
        );
    }
}

#[test]
fn an_arc_has_no_length_limit_and_the_rear_one_mirrors_it() {
    let ship = base(Size::Large, ORIGIN);
    assert!(ship.has_in(FiringArc::Front, &base(Size::Small, (0.0, 2000.0, 0.0))));
    for (spot, is_in) in [((190.0, -180.0, 0.0), true), ((210.0, -180.0, 0.0), false)] {
        assert_eq!(
            ship.has_in(FiringArc::Rear, &base(Size::Small, spot)),
            is_in
        );
        assert!(!ship.has_in(FiringArc::Front, &base(Size::Small, spot)));
    }
}

#[test]
fn range_in_arc_is_longer_than_plain_range() {
    let ship = base(Size::Small, ORIGIN);
    for ((x, y), plain, in_arc) in [
        ((0.0, 140.0), 100.0, Some((100.0, 1))),
        ((110.0, 90.0), 86.02, Some((112.44, 2))),
        ((110.0, 80.0), 80.62, None),
        ((240.0, 240.0), 282.84, Some((312.82, 4))),
    ] {
        let target = base(Size::Small, (x, y, 0.0));
        assert_near(ship.gap(&target), plain);
        let measured = ship.distance_in(FiringArc::Front, &target);
        assert_eq!(measured.map(band), in_arc.map(|(_, range)| range));
        assert_near(measured.unwrap_or_default(), in_arc.unwrap_or_default().0);
    }
}

#[test]
fn a_boundary_belongs_to_the_nearer_band() {
    assert_eq!(
        [0.0, 100.0, 100.0005, 100.01, 200.0, 300.0, 300.01].map(band),
        [1, 1, 1, 2, 2, 3, 4]
    );
}

#[test]
fn overlaps_agree_with_parry_and_arcs_with_points_along_the_targets_rim() {
    let dice = &mut Dice::new(3);
    for index in 0..4000 {
        let [ship, target] = [index % 2, index / 2 % 2].map(|large| {
            let (x, y) = (dice.between(-150.0, 150.0), dice.between(-150.0, 150.0));
            // Ships often share a heading, and parallel edges are the hard case.
            let heading = [dice.between(0.0, 360.0), 45.0][dice.pick(2)];
            base([Size::Small, Size::Large][large], (x, y, heading))
        });
        let across = |from: Base, to: Base| {
            let apart = from.pose.frame().inv_mul(&to.pose.frame());
            separation(&from.shape(), &to.shape(), &apart).0
        };
        let depth = -across(ship, target).max(across(target, ship));
        assert!((ship.depth_in(&target).max(0.0) - depth.max(0.0)).abs() < TOLERANCE);
        if depth > 0.0 {
            continue;
        }
        let turret = ship.distance_in(FiringArc::AllRound, &target).unwrap();
        assert!((ship.gap(&target) - turret).abs() < TOLERANCE, "{index}");
        let (corners, [left, right]) = (target.corners(), ship.arc_edge(FiringArc::Front));
        let rim = shapes::edges(&corners)
            .flat_map(|side| (0..200_u8).map(move |at| side.a.lerp(side.b, f32::from(at) / 200.0)));
        let in_arc = rim.filter(|&point| ship.pose.facing(point) >= ship.pose.facing(right));
        let distance = |point| Segment::new(left, right).distance_to_local_point(point, true);
        let nearest = in_arc.map(distance).reduce(f32::min);
        match (nearest, ship.distance_in(FiringArc::Front, &target)) {
            (Some(sampled), Some(measured)) => assert!((sampled - measured).abs() < 0.5, "{index}"),
            (sampled, measured) => assert_eq!(sampled, measured, "{index}"),
        }
    }
}

#[test]
fn six_asteroids_keep_clear_of_each_other_and_the_edges() {
    for seed in 0..50 {
        let rocks = scatter(Vector::splat(2.0 * EDGE), &mut Dice::new(seed));
        assert_eq!(rocks.len(), 6);
        for (index, rock) in rocks.iter().enumerate() {
            assert!(!shapes::crosses_itself(rock.outline()));
            for &corner in rock.outline() {
                assert!(corner.abs().max_element() < EDGE - 200.0);
                assert!(
                    rocks[..index]
                        .iter()
                        .all(|other| shapes::distance_to(other.outline(), corner) > 100.0)
                );
            }
        }
    }
}
