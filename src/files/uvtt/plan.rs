//! A map's walls and props on the board, and a count of what did not get there.

use std::f32::consts::FRAC_1_SQRT_2;

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::lines::{self, clipped, cut, simplified};
use super::map::{Map, Point};
use super::{Notes, Options};
use crate::horde::terrain::limits::{MOST_CORNERS_IN_ALL, MOST_PIECES};
use crate::horde::terrain::{Edge, Piece};
use crate::table::{Vector, shapes};

/// How far a simplified line may stray, in inches.
const TOLERANCE: f32 = 0.15;
/// A prop whose ends are this near, in squares, is a closed outline.
const CLOSED: f32 = 0.1;
/// A prop smaller than this, in inches, is no obstacle at the table.
const LEAST_PROP: f32 = 0.3;
/// Points further from the map than this, in inches, are noise.
const FURTHEST: f32 = 1.0e5;
/// The width of a breach, which lets the largest base through.
const BREACH: f32 = 5.0;
const MOST_PROPS: usize = MOST_PIECES / 4;
/// Doors and breaches split walls in two, so room is left for more.
const MOST_WALLS: usize = MOST_PIECES - MOST_PROPS;
const MOST_DOORS: usize = 2000;

pub(super) struct Plan {
    board: Vector,
    height: f32,
    walls: Vec<Segment>,
    props: Vec<Piece>,
}

impl Plan {
    pub fn new(map: &Map, scale: f32, options: Options, notes: &mut Notes) -> Self {
        let size = Vector::from(map.resolution.map_size);
        let centre = Vector::from(map.resolution.map_origin) + size / 2.0;
        let place = |line: &Vec<Point>| -> Vec<Vector> {
            let points = line
                .iter()
                .map(|&point| (Vector::from(point) - centre) * Vector::new(scale, -scale));
            points.filter(|point| point.length() < FURTHEST).collect()
        };
        let mut plan = Self {
            board: (size * scale).map(shapes::tidy),
            height: options.wall_height,
            walls: Vec::new(),
            props: Vec::new(),
        };
        let (outlines, open): (Vec<_>, Vec<_>) = (map.objects_line_of_sight.iter().map(place))
            .partition(|line| {
                line.len() > 3 && line[0].distance(line[line.len() - 1]) <= CLOSED * scale
            });
        plan.add_walls(map.line_of_sight.iter().map(place).chain(open), notes);
        plan.add_props(&outlines, notes);
        plan.open_doors(
            map.portals.iter().map(|portal| place(&portal.bounds)),
            notes,
        );
        plan
    }

    pub fn board(&self) -> Vector {
        self.board
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let walls = self
            .walls
            .iter()
            .map(|&line| lines::wall(line, self.height));
        walls.chain(self.props.iter().cloned()).collect()
    }

    fn add_walls(&mut self, lines: impl Iterator<Item = Vec<Vector>>, notes: &mut Notes) {
        let (mut outside, mut points) = (0, 0);
        for line in lines {
            let line = simplified(&line, TOLERANCE);
            points += usize::from(line.len() < 2);
            for ends in line.windows(2) {
                match clipped(Segment::new(ends[0], ends[1]), self.board) {
                    Some(wall) if wall.length() > TOLERANCE / 4.0 => self.walls.push(wall),
                    _ => outside += 1,
                }
            }
        }
        notes.dropped(outside, "wall", "outside the map");
        notes.dropped(points, "wall", "with no length");
        self.keep_longest_walls(notes);
    }

    fn keep_longest_walls(&mut self, notes: &mut Notes) {
        let surplus = self.walls.len().saturating_sub(MOST_WALLS);
        if surplus > 0 {
            self.walls
                .sort_by(|first, second| second.length().total_cmp(&first.length()));
            self.walls.truncate(MOST_WALLS);
        }
        notes.dropped(
            surplus,
            "short wall",
            &format!("past the limit of {MOST_WALLS}"),
        );
    }

    fn add_props(&mut self, outlines: &[Vec<Vector>], notes: &mut Notes) {
        let (mut outside, mut unusable, mut surplus) = (0, 0, 0);
        let mut corners_left = MOST_CORNERS_IN_ALL - 4 * MOST_WALLS;
        for outline in outlines {
            let (min, max) = shapes::bounds(outline.iter().copied());
            let mut corners = simplified(outline, TOLERANCE);
            corners.pop();
            if min.max(-max).cmpge(self.board / 2.0).any() {
                outside += 1;
            } else if self.props.len() == MOST_PROPS || corners.len() > corners_left {
                surplus += 1;
            } else if (max - min).max_element() >= LEAST_PROP
                && let Some(prop) = lines::solid(&corners, self.height)
            {
                corners_left -= corners.len();
                self.props.push(prop);
            } else {
                unusable += 1;
            }
        }
        notes.dropped(outside, "prop", "outside the map");
        notes.dropped(unusable, "prop", "too small, thin or intricate to play");
        notes.dropped(surplus, "prop", "past the limit on pieces");
    }

    /// Most maps leave gaps for their doors already. Any wall that runs through one is cut.
    fn open_doors(&mut self, doors: impl Iterator<Item = Vec<Vector>>, notes: &mut Notes) {
        let (mut widths, mut dropped) = (Vec::new(), 0);
        for ends in doors {
            match ends[..] {
                [a, b]
                    if widths.len() < MOST_DOORS
                        && a != b
                        && clipped(Segment::new(a, b), self.board).is_some() =>
                {
                    let in_doorway = |wall: Segment| {
                        wall.distance_to_local_point(a.midpoint(b), true) < TOLERANCE
                    };
                    self.cut_walls(a.midpoint(b), a.distance(b), in_doorway);
                    widths.push(a.distance(b));
                }
                _ => dropped += 1,
            }
        }
        notes.doors(&widths);
        notes.dropped(
            dropped,
            "door",
            "outside the map, without two ends or past the limit",
        );
        self.keep_longest_walls(notes);
    }

    fn cut_walls(&mut self, centre: Vector, width: f32, chosen: impl Fn(Segment) -> bool) {
        let struck: Vec<Segment> = self.walls.extract_if(.., |wall| chosen(*wall)).collect();
        self.walls.extend(
            struck
                .into_iter()
                .flat_map(|wall| cut(wall, centre, width / 2.0)),
        );
    }

    /// Knocks a way through from the middle of each edge to the centre.
    pub fn breach(&mut self, notes: &mut Notes) {
        let (mut breaches, props) = (0, self.props.len());
        for edge in Edge::ALL {
            let way = Segment::new(edge.point(self.board, 0.0, -1.0), Vector::ZERO);
            while let Some(at) = self
                .walls
                .iter()
                .find_map(|&wall| lines::meeting(wall, way))
            {
                // A wall that runs in from the breach would split it in two.
                let runs_in = |wall: Segment| {
                    let heading = |line: Segment| (line.b - line.a).normalize_or_zero();
                    wall.distance_to_local_point(at, true) < BREACH / 2.0
                        && heading(wall).dot(heading(way)).abs() > FRAC_1_SQRT_2
                };
                self.cut_walls(at, 2.0 * BREACH, runs_in);
                self.cut_walls(at, BREACH, |_| true);
                breaches += 1;
            }
            self.props.retain(|prop| {
                !shapes::edges(&prop.outline()).any(|side| shapes::segments_meet(&side, &way))
            });
        }
        notes.0.push(format!(
            "No door led in from the board's edges, so {BREACH}\" breaches were opened on the way \
             to the centre: {breaches} in all."
        ));
        notes.dropped(props - self.props.len(), "prop", "that barred the way in");
        self.keep_longest_walls(notes);
    }
}
