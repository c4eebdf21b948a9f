//! A map's walls and props on the board, and a count of what did not get there.

use std::f32::consts::FRAC_1_SQRT_2;

use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::lines::{self, clipped, cropped, cut, run_together, simplified};
use super::map::{Map, Point};
use super::portals::Portals;
use super::{Notes, Options};
use crate::horde::terrain::limits::{MOST_CORNERS_IN_ALL, MOST_PIECES};
use crate::horde::terrain::{Edge, OpeningKind, Piece};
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
/// A map with too many walls is straightened more, each time by twice as much.
const MOST_STRAIGHTENINGS: u8 = 3;
/// No piece may be longer than a side of the largest board.
const LONGEST_WALL: f32 = 200.0;

#[derive(Clone, Copy)]
struct Wall {
    line: Segment,
    /// It fills the wall from end to end.
    opening: Option<OpeningKind>,
}

impl Wall {
    fn is_door(&self) -> bool {
        self.opening == Some(OpeningKind::Door)
    }
}

pub(super) struct Plan {
    board: Vector,
    height: f32,
    walls: Vec<Wall>,
    props: Vec<Piece>,
}

impl Plan {
    pub fn new(
        map: &Map,
        portals: &Portals,
        scale: f32,
        options: Options,
        notes: &mut Notes,
    ) -> Self {
        let place = |line: &Vec<Point>| -> Vec<Vector> {
            let points = line.iter().map(|&point| map.centred(point) * scale);
            points.filter(|point| point.length() < FURTHEST).collect()
        };
        let mut plan = Self {
            board: (map.squares() * scale).map(shapes::tidy),
            height: options.wall_height,
            walls: Vec::new(),
            props: Vec::new(),
        };
        let (outlines, open): (Vec<_>, Vec<_>) = (map.objects_line_of_sight.iter().map(place))
            .partition(|line| {
                line.len() > 3 && line[0].distance(line[line.len() - 1]) <= CLOSED * scale
            });
        let lines = Vec::from_iter(map.line_of_sight.iter().map(place).chain(open));
        let to_come = 2 * (portals.doors.len() + portals.windows.len());
        plan.add_walls(&lines, to_come, notes);
        plan.add_props(&outlines, to_come, notes);
        let scaled = |line: &Segment| Segment::new(line.a * scale, line.b * scale);
        let [doors, windows] = [&portals.doors, &portals.windows]
            .map(|lines| Vec::from_iter(lines.iter().map(scaled)));
        plan.open(&doors, &windows, notes);
        plan
    }

    pub fn board(&self) -> Vector {
        self.board
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let walls = self.walls.iter();
        let walls = walls.map(|wall| lines::wall(wall.line, self.height, wall.opening));
        // A wall between two rooms is often drawn for each of them.
        let mut pieces: Vec<Piece> = Vec::new();
        for piece in walls.chain(self.props.iter().cloned()) {
            if !pieces.contains(&piece) {
                pieces.push(piece);
            }
        }
        pieces
    }

    /// `to_come` is the most pieces that doors and windows will add.
    fn add_walls(&mut self, lines: &[Vec<Vector>], to_come: usize, notes: &mut Notes) {
        let mut tolerance = TOLERANCE;
        let mut outside = self.trace(lines, tolerance);
        for _ in 0..MOST_STRAIGHTENINGS {
            if self.walls.len() + to_come.min(MOST_WALLS / 2) > MOST_WALLS {
                tolerance *= 2.0;
                outside = self.trace(lines, tolerance);
            }
        }
        if tolerance > TOLERANCE {
            notes.0.push(format!(
                "Walls were straightened by up to {tolerance}\", as there are so many."
            ));
        }
        let is_a_point = |line: &&Vec<Vector>| line.iter().all(|point| *point == line[0]);
        notes.dropped(outside, "wall", "outside the map");
        notes.dropped(
            lines.iter().filter(is_a_point).count(),
            "wall",
            "with no length",
        );
        self.keep_longest_walls(notes);
    }

    /// Makes these lines the walls, and gives the number that are off the board.
    fn trace(&mut self, lines: &[Vec<Vector>], tolerance: f32) -> usize {
        self.walls.clear();
        let mut outside = 0;
        for line in lines {
            for ends in simplified(line, tolerance).windows(2) {
                outside += usize::from(!self.add_wall(Segment::new(ends[0], ends[1]), None));
            }
        }
        outside
    }

    /// Says whether any of it is on the board.
    fn add_wall(&mut self, line: Segment, opening: Option<OpeningKind>) -> bool {
        // Rounded down as a level's figures are, so that a wall along the rim stays on the board.
        let rim = (self.board * 50.0).floor() / 100.0;
        let within = |line: Segment| Segment::new(line.a.clamp(-rim, rim), line.b.clamp(-rim, rim));
        let Some(line) = clipped(line, self.board)
            .map(within)
            .filter(|line| line.length() > TOLERANCE / 4.0)
        else {
            return false;
        };
        let middle = line.a.midpoint(line.b);
        let parts = match line.length() > LONGEST_WALL {
            true => vec![Segment::new(line.a, middle), Segment::new(middle, line.b)],
            false => vec![line],
        };
        self.walls
            .extend(parts.into_iter().map(|line| Wall { line, opening }));
        true
    }

    fn keep_longest_walls(&mut self, notes: &mut Notes) {
        let surplus = self.walls.len().saturating_sub(MOST_WALLS);
        if surplus > 0 {
            // A door that is dropped still leaves its gap.
            let worth = |wall: &Wall| {
                if wall.is_door() {
                    0.0
                } else {
                    wall.line.length()
                }
            };
            self.walls
                .sort_by(|first, second| worth(second).total_cmp(&worth(first)));
            self.walls.truncate(MOST_WALLS);
        }
        notes.dropped(
            surplus,
            "short wall",
            &format!("past the limit of {MOST_WALLS}"),
        );
    }

    fn add_props(&mut self, outlines: &[Vec<Vector>], to_come: usize, notes: &mut Notes) {
        let (mut outside, mut unusable, mut surplus) = (0, 0, 0);
        let mut corners_left = MOST_CORNERS_IN_ALL - 4 * (MOST_WALLS + to_come.min(MOST_WALLS));
        for outline in outlines {
            let (min, max) = shapes::bounds(outline.iter().copied());
            let mut corners = simplified(outline, TOLERANCE);
            corners.pop();
            let corners = cropped(corners, self.board);
            let is_off = min.max(-max).cmpge(self.board / 2.0).any();
            if is_off || corners.is_empty() {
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

    /// Most maps leave gaps for their openings already. Any wall that runs through one is cut.
    fn open(&mut self, doors: &[Segment], windows: &[Segment], notes: &mut Notes) {
        for &opening in doors.iter().chain(windows) {
            let middle = opening.a.midpoint(opening.b);
            let runs_through = |wall: Segment| run_together(opening, wall, TOLERANCE);
            self.cut_walls(middle, opening.length(), runs_through);
        }
        for (kind, lines) in [(OpeningKind::Door, doors), (OpeningKind::Window, windows)] {
            for &line in lines {
                self.add_wall(line, Some(kind));
            }
        }
        notes.openings(doors, windows.len());
        self.keep_longest_walls(notes);
    }

    fn cut_walls(&mut self, centre: Vector, width: f32, chosen: impl Fn(Segment) -> bool) {
        let struck: Vec<Wall> = self
            .walls
            .extract_if(.., |wall| chosen(wall.line))
            .collect();
        for wall in struck {
            let left = cut(wall.line, centre, width / 2.0).into_iter();
            self.walls.extend(left.map(|line| Wall { line, ..wall }));
        }
    }

    /// Knocks a way through from the middle of each edge to the centre.
    pub fn breach(&mut self, notes: &mut Notes) {
        let (mut breaches, props) = (0, self.props.len());
        for edge in Edge::ALL {
            let way = Segment::new(edge.point(self.board, 0.0, -1.0), Vector::ZERO);
            while let Some(at) = self
                .walls
                .iter()
                .filter(|wall| !wall.is_door())
                .find_map(|wall| lines::meeting(wall.line, way))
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
