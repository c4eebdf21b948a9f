//! A layout as changes to the level's own, and whether a person would set it out.

use super::freedom::{ELBOW_ROOM, Freedom, fixed_places, is_within};
use crate::horde::LevelFile;
use crate::horde::terrain::{Kind, Piece, SILL, Shape};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

/// Inches that a changed piece keeps from the others, and from the board's edge.
const CLEARANCE: f32 = 0.99;
/// The longest that a piece grows, as a share of the board's shorter side.
const LONGEST: f32 = 0.85;

/// What has been done to one clump of pieces. Only a piece on its own changes its form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Of its largest piece.
    pub at: Vector,
    /// Degrees clockwise from how it stood.
    pub turn: f32,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    /// Of its longer side and of its shorter.
    pub stretch: Vector,
    pub height: f32,
    pub floors: u8,
    pub has_gap: bool,
    /// A building's upper walls are knocked down to the sills.
    pub has_parapets: bool,
}

/// A pose for each clump.
pub type Layout = Vec<Pose>;

pub struct Table<'a> {
    pub file: &'a LevelFile,
    freedom: &'a Freedom,
    pub original: Layout,
    /// Pieces turn in steps of this, so that a table that was square stays square.
    turn_step: f32,
}

impl<'a> Table<'a> {
    pub fn new(file: &'a LevelFile, freedom: &'a Freedom) -> Self {
        let pose = |clump: &Vec<usize>| {
            let piece = &file.terrain[clump[0]];
            let form = Form {
                stretch: Vector::ONE,
                height: piece.height,
                floors: piece.floors,
                has_gap: true,
                has_parapets: false,
            };
            Pose {
                at: piece.centre(),
                turn: 0.0,
                form,
            }
        };
        let is_kept = |step: &f32| file.terrain.iter().all(|piece| piece.turn % step == 0.0);
        Self {
            file,
            freedom,
            original: freedom.clumps.iter().map(pose).collect(),
            turn_step: [90.0, 45.0].into_iter().find(is_kept).unwrap_or(15.0),
        }
    }

    /// A clump's largest piece, as the level has it.
    pub fn leader(&self, clump: usize) -> &Piece {
        &self.file.terrain[self.freedom.clumps[clump][0]]
    }

    pub fn is_alone(&self, clump: usize) -> bool {
        self.freedom.clumps[clump].len() == 1
    }

    /// On the half inch and the step of turn, as a person would put it.
    pub fn squared(&self, pose: Pose) -> Pose {
        let turn = (pose.turn / self.turn_step).round() * self.turn_step;
        Pose {
            at: halves(pose.at),
            turn: within_a_half_turn(turn),
            ..pose
        }
    }

    pub fn pieces(&self, layout: &Layout) -> Vec<Piece> {
        let mut pieces = self.file.terrain.clone();
        for (clump, pose) in layout.iter().enumerate() {
            self.set(&mut pieces, clump, *pose);
        }
        pieces
    }

    pub fn set(&self, pieces: &mut [Piece], clump: usize, pose: Pose) {
        let original = self.original[clump];
        for &index in &self.freedom.clumps[clump] {
            let piece = &mut pieces[index];
            piece.clone_from(&self.file.terrain[index]);
            if (pose.at, pose.turn) != (original.at, original.turn) {
                let offset = shapes::turned(piece.centre() - original.at, pose.turn);
                piece.at = (pose.at + offset).map(tidy).into();
                piece.turn = tidy(within_a_half_turn(piece.turn + pose.turn));
            }
            if pose.form != original.form {
                reform(
                    piece,
                    pose.form,
                    Vector::from(self.file.board).min_element() * LONGEST,
                );
            }
        }
    }

    /// Whether a clump is on the board, and clear of the other pieces and of fixed models.
    pub fn fits(&self, pieces: &[Piece], clump: usize) -> bool {
        let members = &self.freedom.clumps[clump];
        let room = Vector::from(self.file.board) / 2.0 - CLEARANCE;
        let is_unchanged = |index: usize| pieces[index] == self.file.terrain[index];
        members.iter().all(|&index| {
            let (outline, is_as_it_was) = (pieces[index].outline(), is_unchanged(index));
            let is_clear_of = |other: usize| {
                let theirs = || pieces[other].outline();
                match self.freedom.carriers[index] == Some(other) {
                    _ if members.contains(&other) || is_as_it_was && is_unchanged(other) => true,
                    true => outline.iter().all(|&at| shapes::contains(&theirs(), at)),
                    false => !is_within(&outline, &theirs(), CLEARANCE),
                }
            };
            let is_in_place = outline.iter().all(|at| at.abs().cmple(room).all())
                && fixed_places(self.file)
                    .all(|at| shapes::distance_to(&outline, at) >= ELBOW_ROOM);
            (is_as_it_was || is_in_place) && (0..pieces.len()).all(is_clear_of)
        })
    }
}

/// Openings and ladders are measured for the size that a piece has.
pub fn can_stretch(piece: &Piece) -> bool {
    !piece.is_built() && piece.openings.is_empty() && piece.ladders.is_empty()
}

fn reform(piece: &mut Piece, form: Form, longest: f32) {
    let size = piece.shape.size();
    if form.stretch != Vector::ONE && can_stretch(piece) {
        let stretch = if size.x >= size.y {
            form.stretch
        } else {
            Vector::new(form.stretch.y, form.stretch.x)
        };
        let wanted = halves(size * stretch)
            .max(Vector::splat(0.5))
            .min(size.max(Vector::splat(longest.floor())));
        let wanted = Vector::select(stretch.cmpeq(Vector::ONE), size, wanted);
        match &mut piece.shape {
            Shape::Rectangle(width, depth) | Shape::Oval(width, depth) => {
                (*width, *depth) = wanted.into()
            }
            Shape::Polygon(corners) => {
                for corner in corners {
                    *corner = (Vector::from(*corner) * wanted / size).map(tidy).into();
                }
            }
        }
    }
    if !form.has_gap {
        piece.gap = 0.0;
    }
    piece.height = form.height;
    if form.floors != piece.floors {
        (piece.floors, piece.height) = (form.floors, Kind::Ruin.usual_height(form.floors));
        piece.walls.retain(|wall| wall.floor < form.floors);
        piece.slabs.retain(|slab| slab.floor < form.floors);
        piece.ladders.retain(|_| form.floors > 1);
    }
    for wall in piece
        .walls
        .iter_mut()
        .filter(|wall| form.has_parapets && wall.floor > 0)
    {
        wall.height = wall.height.min(SILL);
        wall.openings
            .retain(|opening| opening.kind.can_be_walked_through());
    }
}

fn halves(lengths: Vector) -> Vector {
    (lengths * 2.0).round() / 2.0 + 0.0
}

fn within_a_half_turn(degrees: f32) -> f32 {
    180.0 - (180.0 - degrees).rem_euclid(360.0)
}
