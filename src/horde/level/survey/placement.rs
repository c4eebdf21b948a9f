//! Pieces that are off the board, or in one another's way.

use crate::horde::terrain::{Feature, Kind, Piece, TOLERANCE, Terrain};
use crate::table::{Vector, shapes};

/// Two pieces that reach no further than this into each other only touch.
const GRAZE: f32 = 0.6;
/// The spacing of the points tried along an outline, which widens on a long one.
const STEP: f32 = 0.5;
const MOST_STEPS: f32 = 128.0;

/// Its kind, in the singular.
pub fn noun(piece: &Piece) -> String {
    match piece.kind {
        Kind::Woods => "wood".to_owned(),
        kind => kind.name(),
    }
}

pub struct Footprint<'a> {
    piece: &'a Piece,
    parts: Vec<Vec<Vector>>,
    min: Vector,
    max: Vector,
}

impl<'a> Footprint<'a> {
    pub fn of(piece: &'a Piece) -> Self {
        let parts = piece.parts();
        let (min, max) = shapes::bounds(parts.iter().flatten().copied());
        Self {
            piece,
            parts,
            min,
            max,
        }
    }

    fn meets(&self, other: &Self) -> bool {
        let meets = |part: &Vec<Vector>| other.parts.iter().any(|far| shapes::meet(part, far));
        self.parts.iter().any(meets)
    }

    /// Points along its outline, and its middle.
    fn points(&self) -> impl Iterator<Item = Vector> {
        let step = STEP.max((self.max - self.min).max_element() / MOST_STEPS);
        self.parts.iter().flat_map(move |part| {
            let middle = part.iter().sum::<Vector>() / part.len() as f32;
            let along = shapes::edges(part).flat_map(move |edge| {
                let count = (edge.length() / step).ceil();
                (0..count as u16).map(move |point| edge.a.lerp(edge.b, f32::from(point) / count))
            });
            along.chain(shapes::contains(part, middle).then_some(middle))
        })
    }

    fn reaches_into(&self, other: &Self) -> bool {
        let is_deep = |part: &Vec<Vector>, at: Vector| {
            shapes::contains(part, at)
                && shapes::edges(part).all(|edge| shapes::distance_to_segment(edge, at) > GRAZE)
        };
        self.points()
            .any(|at| other.parts.iter().any(|part| is_deep(part, at)))
    }

    /// Whether it belongs on, in or across another.
    fn goes_with(&self, other: &Self) -> bool {
        use Kind::*;
        let is_inside = || {
            let is_in = |at| {
                other
                    .parts
                    .iter()
                    .any(|part| shapes::distance_to(part, at) <= GRAZE)
            };
            self.parts.iter().flatten().copied().all(is_in)
        };
        match (self.piece.kind, other.piece.kind) {
            (Hill | Plateau | Road | Walkway, _) => true,
            (Water, Water) | (Hazard, Hazard) => true,
            (Water | Hazard, _) => other.piece.blocks_movement,
            // An imported map is made of these.
            (Wall | Rock, Wall | Rock) | (Wall | Barricade, Wall | Barricade | Tower) => true,
            (Wall | Rock | Barricade | Rubble, Ruin) => is_inside(),
            (Barricade, Woods | Rubble | Crater | Water | Hazard) => true,
            _ => false,
        }
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let is_grouped = !self.piece.group.is_empty() && self.piece.group == other.piece.group;
        self.min.cmple(other.max).all()
            && other.min.cmple(self.max).all()
            && !is_grouped
            && !self.goes_with(other)
            && !other.goes_with(self)
            && self.meets(other)
            && (self.reaches_into(other) || other.reaches_into(self))
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        (self.piece.kind, self.piece.height) == (other.piece.kind, other.piece.height)
            && self.parts == other.parts
    }
}

/// How a piece lies across one before it, as the rest of a sentence.
pub fn overlap(footprints: &[Footprint], index: usize) -> Option<String> {
    let this = &footprints[index];
    footprints[..index].iter().find_map(|other| {
        let noun = noun(other.piece);
        if this.is_copy_of(other) {
            return Some(format!("lies exactly on another {noun}"));
        }
        let at = other.piece.centre().round() + 0.0;
        this.clashes_with(other).then(|| {
            format!(
                "overlaps the {noun} at ({}, {}); if that is meant, group them",
                at.x, at.y
            )
        })
    })
}

/// How a piece is lost to the game, as the rest of a sentence.
pub fn misplacement(terrain: &Terrain, index: usize) -> Option<String> {
    let (piece, half) = (&terrain.pieces()[index], terrain.size() / 2.0);
    let outline = piece.outline();
    let (min, max) = shapes::bounds(outline.iter().copied());
    if min.max(-max).cmpge(half).any() {
        return Some("is off the board".into());
    }
    if min.midpoint(max).abs().cmpgt(half + TOLERANCE).any() {
        return Some("is mostly off the board".into());
    }
    let hides = |other: &&Feature| {
        let is_over = other.blocks_movement
            || other.is_ruin() && piece.kind == Kind::Ruin
            || other.is_raised() && piece.kind.is_raised();
        other.piece != index
            && is_over
            && other.height >= piece.height
            && !piece.blocks_movement
            && outline.iter().all(|&corner| other.contains(corner))
    };
    let host = terrain.features().iter().find(hides)?;
    Some(format!("is buried in the {} around it", host.kind.name()))
}
