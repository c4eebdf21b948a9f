//! Editing one piece part by part: its walls, their openings, its floors and its ladders.

use bevy_egui::egui::{CursorIcon, Key, Modifiers};
use parry2d::query::PointQuery;

use super::corners::polygon_handles;
use super::{Grip, ToolContext, Toolbox, plan};
use crate::app::editor::arrange;
use crate::app::editor::building::{self, Part, openings};
use crate::app::editor::design::LevelDesign;
use crate::app::widgets;
use crate::horde::terrain::limits::MOST_CORNERS;
use crate::horde::terrain::{FLOOR_HEIGHT, Opening, OpeningKind, Piece, Wall};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// The side of a hole that is made with a click.
const HOLE: f32 = 2.0;
/// A drag shorter than this was meant as a click.
const SHORTEST_DRAG: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Pick,
    Wall,
    Opening(OpeningKind),
    Hole,
    Ladder,
}

impl Mode {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Pick => {
                "Click a wall, window, hole, ladder or floor, and drag it or its handles. Delete removes it."
            }
            Self::Wall => {
                "Click from corner to corner, and press Escape to stop. Or drag one wall."
            }
            Self::Opening(_) => {
                "Click a wall to cut it there, or drag along the wall for its width."
            }
            Self::Hole => "Click the floor to cut a hole, or drag one to size.",
            Self::Ladder => "Click to stand a ladder there. It serves every floor.",
        }
    }

    /// Why it has no use on this floor of this piece.
    pub fn refusal(self, piece: &Piece, floor: u8) -> Option<&'static str> {
        let has_walls = building::takes_walls(piece);
        match self {
            Self::Wall | Self::Hole if !has_walls => Some("Only a ruin or a walkway has these."),
            Self::Hole if floor == 0 => Some("Choose an upper floor first."),
            Self::Opening(_) if !has_walls && !building::takes_openings(piece) => {
                Some("It has no wall.")
            }
            Self::Ladder if !building::takes_ladders(piece) => Some("Nobody can stand on it."),
            _ => None,
        }
    }

    /// Whether the pointer takes hold of such a part, rather than making a new one.
    fn picks(self, part: Part) -> bool {
        matches!(
            (self, part),
            (Self::Pick, _)
                | (Self::Opening(_), Part::Opening(..))
                | (Self::Hole, Part::Hole(_))
                | (Self::Ladder, Part::Ladder(_))
        )
    }
}

pub struct Work {
    pub mode: Mode,
    pub part: Option<Part>,
    /// That of the walls to come.
    pub wall_height: f32,
    /// Where the next wall starts, in the piece's own terms.
    chain: Option<Vector>,
}

impl Default for Work {
    fn default() -> Self {
        Self {
            mode: Mode::Pick,
            part: None,
            wall_height: FLOOR_HEIGHT,
            chain: None,
        }
    }
}

impl Work {
    pub fn let_go(&mut self) {
        (self.part, self.chain) = (None, None);
    }

    pub fn choose(&mut self, mode: Mode) {
        self.let_go();
        self.mode = mode;
    }

    pub fn keep_to(&mut self, piece: &Piece, floor: u8) {
        if self.mode.refusal(piece, floor).is_some() {
            self.choose(Mode::Pick);
        }
        let parts = Part::all(&building::unfolded(piece), floor);
        self.part.take_if(|part| !parts.contains(part));
    }

    /// Backs out of the chain of walls, else the mode, else the part. Says whether there was any.
    pub(super) fn back_out(&mut self) -> bool {
        self.chain.take().is_some()
            || std::mem::take(&mut self.mode) != Mode::Pick
            || self.part.take().is_some()
    }
}

/// One floor of an unfolded piece, as this frame or this drag found it. Points are the piece's own.
struct Bench<'a> {
    cx: &'a ToolContext<'a>,
    piece: Piece,
    floor: u8,
}

impl Toolbox {
    pub(super) fn build(
        &mut self,
        cx: &ToolContext,
        design: &mut LevelDesign,
    ) -> Result<(), String> {
        let ([index], Some(floor)) = (&self.selection[..], self.floor) else {
            return Ok(());
        };
        let index = *index;
        let bench = |design: &LevelDesign| Bench {
            cx,
            piece: building::unfolded(&design.pieces[index]),
            floor,
        };
        let local = |design: &LevelDesign, at: Vector| arrange::local(&design.pieces[index], at);
        if let Some(from) = cx.view.drag_started {
            let grip = bench(design).grab(&mut self.work, local(design, from));
            self.grab(from, design, grip);
        }
        let dragged = self
            .dragged(cx, design)
            .map(|(grip, from, to)| (grip, local(design, from), local(design, to)));
        let (pointer, found) = (cx.view.pointer.map(|at| local(design, at)), bench(design));
        let work = &mut self.work;
        let hovered = pointer
            .filter(|_| dragged.is_none())
            .and_then(|at| found.part_at(work.mode, at));
        let outcome = building::edit(&mut design.pieces[index], |piece| {
            match (dragged, work.part, pointer) {
                (Some((Grip::Nothing, from, to)), ..) => {
                    return found.make(work, piece, [from, to], cx.view.drag_stopped);
                }
                (Some((grip, from, to)), Some(part), _) => {
                    found.drag(piece, part, grip, [from, to])
                }
                (None, _, Some(at)) if cx.view.clicked.is_some() => {
                    return found.click(work, piece, at);
                }
                (None, _, Some(at)) if hovered.is_none() => {
                    return found.make(work, piece, [at; 2], false);
                }
                _ => {}
            }
            Ok(())
        });
        if widgets::pressed(cx.ui, Modifiers::NONE, Key::Enter)
            || cx.view.response.secondary_clicked()
        {
            work.chain = None;
        }
        let shown = bench(design);
        work.keep_to(&design.pieces[index], floor);
        plan::draw(cx.overlay, &shown.piece, floor, work.part, hovered);
        cx.draw_handles(&shown.handles(work));
        match (pointer, hovered) {
            (Some(_), Some(part)) if part != Part::Outline => cx.cursor(CursorIcon::Grab),
            (Some(_), None) if work.mode != Mode::Pick => cx.cursor(CursorIcon::Crosshair),
            _ => {}
        }
        outcome
    }
}

impl Bench<'_> {
    fn nearest(&self, at: Vector, slop: f32, wanted: impl Fn(Part) -> bool) -> Option<Part> {
        let parts = Part::all(&self.piece, self.floor)
            .into_iter()
            .filter(|&part| wanted(part));
        let near = parts.map(|part| (part, part.distance_to(&self.piece, self.floor, at)));
        let mut near = near.filter(|&(_, distance)| distance <= slop);
        let first = near.next()?;
        let alike = near
            .filter(|other| std::mem::discriminant(&other.0) == std::mem::discriminant(&first.0));
        Some(
            alike
                .fold(
                    first,
                    |best, other| if other.1 < best.1 { other } else { best },
                )
                .0,
        )
    }

    fn part_at(&self, mode: Mode, at: Vector) -> Option<Part> {
        self.nearest(at, self.cx.slop(), |part| mode.picks(part))
    }

    /// Those of the chosen part, on the board.
    fn handles(&self, work: &Work) -> Vec<(Grip, Vector)> {
        let Some(part) = work.part.filter(|&part| work.mode.picks(part)) else {
            return Vec::new();
        };
        let points = part.points(&self.piece, self.floor).into_iter();
        let points = Vec::from_iter(points.map(|at| self.piece.place(at)));
        match part {
            Part::Ladder(_) => Vec::new(),
            Part::Wall(_) if building::takes_openings(&self.piece) => Vec::new(),
            Part::Wall(_) | Part::Opening(..) => (0..).map(Grip::Corner).zip(points).collect(),
            Part::Outline | Part::Hole(_) => polygon_handles(&points, MOST_CORNERS),
        }
    }

    fn grab(&self, work: &mut Work, at: Vector) -> Grip {
        self.cx
            .grip_at(&self.handles(work), self.piece.place(at))
            .unwrap_or_else(|| {
                work.part = self.part_at(work.mode, at);
                work.part.map_or(Grip::Nothing, |_| Grip::Part)
            })
    }

    /// The corner that is near a point, or else the grid, drawn on to the piece's edge if that is near.
    fn snap(&self, at: Vector) -> Vector {
        let (corners, slop) = (self.piece.shape.corners(), self.cx.slop());
        let (min, max) = shapes::bounds(corners.iter().copied());
        let gridded = (min + (at - min).map(|length| self.cx.snap(length))).clamp(min, max);
        if self.cx.step.is_none() {
            return gridded;
        }
        let ends = self
            .piece
            .walls
            .iter()
            .flat_map(|wall| [wall.from, wall.to].map(Vector::from));
        let near = ends
            .chain(corners.iter().copied())
            .filter(|corner| corner.distance(at) <= slop);
        let edge =
            shapes::edges(&corners).find(|&edge| shapes::distance_to_segment(edge, at) <= slop);
        near.min_by_key(|corner| corner.distance(at).to_bits())
            .or(edge.map(|edge| edge.project_local_point(gridded, true).point))
            .unwrap_or(gridded)
            .map(tidy)
    }

    /// Openings keep to half steps, since the middle of one may be between two.
    fn snap_along(&self, wall: &Wall, at: Vector) -> f32 {
        self.cx.snap(2.0 * building::along(wall, at)) / 2.0
    }

    fn drag(&self, piece: &mut Piece, part: Part, grip: Grip, [from, to]: [Vector; 2]) {
        let mut points = part.points(piece, self.floor);
        match (part, grip) {
            (Part::Opening(wall, index), _) => {
                let wall = &mut piece.walls[wall];
                let (length, old) = (wall.length(), wall.openings[index]);
                let (here, (start, end)) = (self.snap_along(wall, to), old.span());
                let by = self
                    .cx
                    .snap(2.0 * (building::along(wall, to) - building::along(wall, from)))
                    / 2.0;
                let all = &mut wall.openings;
                match grip {
                    Grip::Corner(0) => openings::widen(
                        all,
                        index,
                        length,
                        (here.min(end - openings::NARROWEST - 0.01), end),
                    ),
                    Grip::Corner(_) => openings::widen(
                        all,
                        index,
                        length,
                        (start, here.max(start + openings::NARROWEST + 0.01)),
                    ),
                    _ => openings::slide(all, index, length, old.at + by),
                }
                return self.cx.readout(format!(
                    "{}\" wide, {}\" along",
                    all[index].width, all[index].at
                ));
            }
            (Part::Wall(_), _) if building::takes_openings(piece) => return,
            (Part::Wall(wall), Grip::Corner(end)) if !self.cx.keys.shift => {
                building::move_point(piece, Some(self.floor), points[end], self.snap(to));
                return self
                    .cx
                    .readout(format!("{:.1}\"", piece.walls[wall].length()));
            }
            (_, Grip::Corner(corner)) => points[corner] = self.snap(to),
            (_, Grip::Split(corner)) => points.insert(corner + 1, self.snap(to)),
            (Part::Outline, _) => return,
            _ => {
                let (min, max) = shapes::bounds(piece.shape.corners());
                let (low, high) = shapes::bounds(points.iter().copied());
                let by = (to - from).map(|length| self.cx.snap(length));
                let by = by.clamp(
                    (min - low).min(Vector::ZERO),
                    (max - high).max(Vector::ZERO),
                );
                points.iter_mut().for_each(|point| *point += by);
            }
        }
        part.set_points(piece, self.floor, &points);
    }

    fn click(&self, work: &mut Work, piece: &mut Piece, at: Vector) -> Result<(), String> {
        match (
            self.cx.grip_at(&self.handles(work), piece.place(at)),
            work.part,
        ) {
            (Some(Grip::Corner(corner)), Some(part @ (Part::Outline | Part::Hole(_))))
                if self.cx.view.response.double_clicked() =>
            {
                let mut points = part.points(piece, self.floor);
                if points.len() <= 3 {
                    return Err("An outline needs three corners.".into());
                }
                points.remove(corner);
                part.set_points(piece, self.floor, &points);
            }
            (Some(_), _) => {}
            (None, _) => {
                work.part = self.part_at(work.mode, at);
                match (work.part, work.mode) {
                    (Some(Part::Opening(wall, index)), Mode::Opening(kind)) => {
                        piece.walls[wall].openings[index].kind = kind
                    }
                    (Some(_), _) => {}
                    (None, _) => return self.make(work, piece, [at; 2], true),
                }
            }
        }
        Ok(())
    }

    /// Shows what the mode would make between two points, and makes it if `is_final`.
    fn make(
        &self,
        work: &mut Work,
        piece: &mut Piece,
        [from, to]: [Vector; 2],
        is_final: bool,
    ) -> Result<(), String> {
        let is_drag = from.distance(to) >= SHORTEST_DRAG;
        let mut made = piece.clone();
        let part = match work.mode {
            Mode::Pick => None,
            Mode::Wall => {
                let (start, end) = (
                    if is_drag {
                        Some(self.snap(from))
                    } else {
                        work.chain
                    },
                    self.snap(to),
                );
                let part =
                    start.and_then(|start| self.add_wall(&mut made, start, end, work.wall_height));
                if is_final {
                    // A second click on a corner ends the chain.
                    work.chain = (!is_drag && work.chain != Some(end)).then_some(end);
                }
                self.cx.draw_handles(&[(Grip::Split(0), piece.place(end))]);
                part
            }
            Mode::Opening(kind) => {
                match self.add_opening(&mut made, kind, from, is_drag.then_some(to)) {
                    Err(refusal) if is_final => return Err(refusal.into()),
                    part => part.ok(),
                }
            }
            Mode::Hole if Part::Outline.distance_to(piece, self.floor, from) > self.cx.slop() => {
                None
            }
            Mode::Hole => Some(self.add_hole(&mut made, from, to)),
            Mode::Ladder => {
                made.ladders.push(self.snap(to).into());
                Some(Part::Ladder(piece.ladders.len()))
            }
        };
        let Some(part) = part else { return Ok(()) };
        // A new wall shows on the table while it is dragged out, so the sight overlay follows it.
        if is_final || (is_drag && work.mode == Mode::Wall) {
            (*piece, work.part) = (made, Some(part));
        } else {
            plan::ghost(self.cx.overlay, &made, self.floor, part);
        }
        Ok(())
    }

    fn add_wall(&self, piece: &mut Piece, from: Vector, to: Vector, height: f32) -> Option<Part> {
        let wall = Wall {
            height,
            ..Wall::new(from, to, self.floor)
        };
        self.cx.readout(format!("{:.1}\"", wall.length()));
        (wall.length() >= building::SHORTEST_WALL).then(|| {
            piece.walls.push(wall);
            Part::Wall(piece.walls.len() - 1)
        })
    }

    fn add_opening(
        &self,
        piece: &mut Piece,
        kind: OpeningKind,
        from: Vector,
        to: Option<Vector>,
    ) -> Result<Part, &'static str> {
        let is_wall = |part: Part| matches!(part, Part::Wall(_));
        let Some(Part::Wall(index)) = self.nearest(from, 3.0 * self.cx.slop(), is_wall) else {
            return Err("There is no wall there on this floor.");
        };
        let wall = &mut piece.walls[index];
        let (start, end) = (
            self.snap_along(wall, from),
            to.map(|to| self.snap_along(wall, to)),
        );
        let wanted = Opening {
            kind,
            at: end.map_or(start, |end| start.midpoint(end)),
            width: end.map_or(openings::usual_width(kind), |end| {
                (end - start).abs().max(openings::NARROWEST)
            }),
        };
        let opening = openings::fitted(&wall.openings, wall.length(), wanted);
        wall.openings
            .push(opening.ok_or("The wall has no room for it there.")?);
        Ok(Part::Opening(index, wall.openings.len() - 1))
    }

    fn add_hole(&self, piece: &mut Piece, from: Vector, to: Vector) -> Part {
        let (from, to) = (self.snap(from), self.snap(to));
        let corners = match (to - from).abs().min_element() >= SHORTEST_DRAG {
            true => arrange::rectangle(from.min(to), from.max(to)),
            false => arrange::rectangle(from - HOLE / 2.0, from + HOLE / 2.0),
        };
        let holes = &mut building::slab_mut(piece, self.floor).holes;
        holes.push(corners.map(|at| at.map(tidy).into()).into());
        Part::Hole(holes.len() - 1)
    }
}
