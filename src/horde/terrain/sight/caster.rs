//! Sight held to a slow ray caster that shares no geometry with it: buildings as triangles in three
//! dimensions, and bodies as hundreds of points.

use super::{Body, Eye, sees};
use crate::horde::terrain::{OpeningKind, Piece, Shape, Spot, Terrain, Wall, random};
use crate::table::{Dice, Vector};

type Point = [f64; 3];

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn cross(a: Point, b: Point) -> Point {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Möller and Trumbore's test.
fn pierces([a, b, c]: [Point; 3], from: Point, to: Point) -> bool {
    let (ray, one, two, offset) = (minus(to, from), minus(b, a), minus(c, a), minus(from, a));
    let (p, q) = (cross(ray, two), cross(offset, one));
    let scale = dot(one, p);
    let (u, v, along) = (
        dot(offset, p) / scale,
        dot(ray, q) / scale,
        dot(two, q) / scale,
    );
    u >= 0.0 && v >= 0.0 && u + v <= 1.0 && (0.0..1.0).contains(&along)
}

/// A flat face, as fans of triangles. A ray is inside a fan if it pierces an odd number of them.
struct Face {
    whole: Vec<Point>,
    gaps: Vec<Vec<Point>>,
}

impl Face {
    fn stops(&self, from: Point, to: Point) -> bool {
        let is_inside = |rim: &Vec<Point>| {
            let fan = rim[1..]
                .windows(2)
                .filter(|edge| pierces([rim[0], edge[0], edge[1]], from, to));
            fan.count() % 2 == 1
        };
        is_inside(&self.whole) && !self.gaps.iter().any(is_inside)
    }
}

fn faces(piece: &Piece) -> Vec<Face> {
    let (sin, cos) = f64::from(piece.turn).to_radians().sin_cos();
    let point = |(x, y): (f32, f32), z: f32| {
        let (x, y) = (f64::from(x), f64::from(y));
        [
            f64::from(piece.at.0) + x * cos + y * sin,
            f64::from(piece.at.1) - x * sin + y * cos,
            z.into(),
        ]
    };
    let upright = |wall: &Wall, start: f32, end: f32, low: f32, high: f32| {
        let at = |along: f32| {
            Vector::from(wall.from)
                .lerp(wall.to.into(), along / wall.length())
                .into()
        };
        let corners = [(start, low), (end, low), (end, high), (start, high)];
        corners
            .map(|(along, z)| point(at(along), 3.0 * f32::from(wall.floor) + z))
            .to_vec()
    };
    let walls = piece.walls.iter().map(|wall| Face {
        whole: upright(wall, 0.0, wall.length(), 0.0, wall.height),
        gaps: Vec::from_iter(wall.openings.iter().map(|opening| {
            let (low, high) = match opening.kind {
                OpeningKind::Window => (0.7, 2.2),
                OpeningKind::Door => (-1.0, 2.4),
                OpeningKind::Breach => (-1.0, 20.0),
            };
            upright(
                wall,
                opening.at - opening.width / 2.0,
                opening.at + opening.width / 2.0,
                low,
                high,
            )
        })),
    });
    let flat = |rim: &[(f32, f32)], floor: u8| {
        rim.iter()
            .map(|&at| point(at, 3.0 * f32::from(floor)))
            .collect()
    };
    let floors = piece.slabs.iter().map(|slab| Face {
        whole: flat(&slab.outline, slab.floor),
        gaps: slab
            .holes
            .iter()
            .map(|hole| flat(hole, slab.floor))
            .collect(),
    });
    let footprint = Vec::from_iter(piece.shape.corners().into_iter().map(Into::into));
    let top = piece.slabs.last().map_or(&footprint, |slab| &slab.outline);
    let roof = piece.roof.then(|| Face {
        whole: flat(top, piece.floors),
        gaps: Vec::new(),
    });
    walls.chain(floors).chain(roof).collect()
}

fn caster_sees(faces: &[Face], eye: Eye, body: Body) -> bool {
    let from = [eye.at.x, eye.at.y, eye.height].map(f64::from);
    let (rows, round) = (16, 48);
    let side = (0..=rows).map(|row| (1.0, f64::from(row) / f64::from(rows)));
    let ends = [0.0, 0.33, 0.67]
        .into_iter()
        .flat_map(|ring| [(ring, 0.0), (ring, 1.0)]);
    side.rev().chain(ends).any(|(ring, row)| {
        (0..round).any(|step| {
            let (sin, cos) = (std::f64::consts::TAU * f64::from(step) / f64::from(round)).sin_cos();
            let radius = ring * f64::from(body.radius);
            let z = f64::from(body.bottom) + (row * f64::from(body.height)).max(1e-4);
            let to = [
                f64::from(body.at.x) + radius * cos,
                f64::from(body.at.y) + radius * sin,
                z,
            ];
            !faces.iter().any(|face| face.stops(from, to))
        })
    })
}

/// A Termagant, a Marine, a Warrior, a Carnifex and a Trygon: the radius and height of each.
const FIGURES: [(f32, f32); 5] = [
    (0.49, 1.0),
    (0.49, 1.4),
    (0.79, 2.0),
    (1.18, 3.0),
    (2.07, 6.0),
];

fn anywhere(terrain: &Terrain, reach: f32, dice: &mut Dice) -> Spot {
    let at = Vector::new(dice.between(-reach, reach), dice.between(-reach, reach));
    terrain.landing(Spot::new(at, dice.pick(3) as u8))
}

#[test]
fn sight_agrees_with_a_ray_caster_over_random_buildings() {
    let (mut dice, mut pairs, mut seen, mut missed) = (Dice::new(14), 0, 0, 0);
    for _ in 0..60 {
        let pieces = random::table(3, 0, 8.0, &mut dice);
        let faces = Vec::from_iter(
            pieces
                .iter()
                .filter(|piece| piece.is_built())
                .flat_map(faces),
        );
        let terrain = Terrain::new(Vector::splat(48.0), pieces);
        for _ in 0..100 {
            let (from, to) = (
                anywhere(&terrain, 12.0, &mut dice),
                anywhere(&terrain, 12.0, &mut dice),
            );
            let eye = Eye::of(&terrain, from, FIGURES[dice.pick(5)].1);
            let (radius, height) = FIGURES[dice.pick(5)];
            let body = Body::new(&terrain, to, radius, height);
            let (quick, slow) = (
                sees(&terrain, &[], eye, body),
                caster_sees(&faces, eye, body),
            );
            (pairs, seen, missed) = (
                pairs + 1,
                seen + usize::from(slow),
                missed + usize::from(quick != slow),
            );
        }
    }
    println!("{missed} of {pairs} pairs differ; the caster sees {seen}");
    assert!(
        (pairs / 4..pairs * 3 / 4).contains(&seen),
        "{seen} of {pairs} are seen"
    );
    assert!(missed * 200 <= pairs, "{missed} of {pairs} differ");
}

#[test]
fn nothing_is_seen_through_a_whole_wall_floor_or_roof() {
    let mut dice = Dice::new(15);
    for _ in 0..40 {
        let half = Vector::new(dice.between(1.0, 5.0), dice.between(1.0, 5.0));
        let mut piece = Piece::ruin(
            Vector::ZERO,
            Shape::Rectangle(2.0 * half.x, 2.0 * half.y),
            3,
        );
        // Square ones put rays exactly through corners.
        (piece.turn, piece.roof) = ([0.0, dice.between(0.0, 90.0)][dice.pick(2)], true);
        let corners = piece.shape.corners();
        let sides = (0..3).flat_map(|floor| (0..4).map(move |side| (floor, side)));
        piece.walls = sides
            .map(|(floor, side)| Wall::new(corners[side], corners[(side + 1) % 4], floor))
            .collect();
        let terrain = Terrain::new(Vector::splat(48.0), vec![piece]);
        let room = |spot: Spot| terrain.in_ruin(spot).then_some(spot.floor);
        let mut parted = 0;
        for _ in 0..500 {
            let [from, to] =
                [(); 2].map(|()| anywhere(&terrain, half.max_element() + 1.5, &mut dice));
            let [(_, tall), (radius, height)] = [(); 2].map(|()| FIGURES[dice.pick(5)]);
            if room(from) != room(to) {
                let (eye, body) = (
                    Eye::of(&terrain, from, tall),
                    Body::new(&terrain, to, radius, height),
                );
                assert!(
                    !sees(&terrain, &[], eye, body),
                    "{eye:?} sees {body:?} in {half}"
                );
                parted += 1;
            }
        }
        assert!(parted > 20);
    }
}
