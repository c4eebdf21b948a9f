//! Which pieces a search may move, and which must move together.

use serde::{Deserialize, Serialize};

use crate::horde::LevelFile;
use crate::horde::terrain::{Kind, Piece};
use crate::lab::pieces;
use crate::table::{Vector, shapes};

/// Inches from a fixed model's centre that a piece keeps away, and within which it is kept.
pub(super) const ELBOW_ROOM: f32 = 1.5;
/// Inches within which a walkway joins a piece, or one wall another.
const JOINED: f32 = 0.3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Freedom {
    /// The pieces that move as one, the largest of each first.
    pub(super) clumps: Vec<Vec<usize>>,
    /// For each piece, the hill or the ruin that it stands in and must not leave.
    pub(super) carriers: Vec<Option<usize>>,
    /// For each piece that is locked, or was chosen and cannot move, why it stays.
    pub hindrances: Vec<Option<String>>,
}

impl Freedom {
    /// All but locked pieces, roads, and what runs to the board's edge, such as a river.
    pub fn usual_choice(file: &LevelFile) -> Vec<bool> {
        let half = Vector::from(file.board) / 2.0;
        let is_inland = |piece: &Piece| piece.outline().iter().all(|at| at.abs().cmplt(half).all());
        let is_usual =
            |piece: &Piece| !piece.locked && piece.kind != Kind::Road && is_inland(piece);
        file.terrain.iter().map(is_usual).collect()
    }

    /// Chooses a piece or leaves it out, with the rest of its group.
    pub fn choose(file: &LevelFile, chosen: &mut [bool], index: usize, is_chosen: bool) {
        let group = &file.terrain[index].group;
        for (other, piece) in file.terrain.iter().enumerate() {
            if other == index || !group.is_empty() && piece.group == *group {
                chosen[other] = is_chosen && !piece.locked;
            }
        }
    }

    pub fn new(file: &LevelFile, chosen: &[bool]) -> Self {
        let terrain = &file.terrain;
        let names = pieces::names(terrain, file.board.into());
        let outlines = Vec::from_iter(terrain.iter().map(Piece::outline));
        let area = |index: usize| shapes::signed_area(&outlines[index]).abs();
        let carrier = |index: usize| {
            let carries = |&other: &usize| {
                let kind = terrain[other].kind;
                (kind.is_raised() || kind == Kind::Ruin)
                    && area(other) > area(index)
                    && shapes::contains(&outlines[other], terrain[index].centre())
            };
            (0..terrain.len())
                .filter(carries)
                .min_by_key(|&other| area(other).to_bits())
        };
        let carriers = Vec::from_iter((0..terrain.len()).map(carrier));
        let ties = ties(terrain, &outlines, &carriers);

        let hindrance = |index: usize| {
            let is_manned = || {
                fixed_places(file).any(|at| shapes::distance_to(&outlines[index], at) < ELBOW_ROOM)
            };
            match terrain[index].locked {
                true => Some("it is locked".to_owned()),
                false => (chosen[index] && is_manned())
                    .then(|| "models are deployed by hand at it".into()),
            }
        };
        let mut hindrances = Vec::from_iter((0..terrain.len()).map(hindrance));
        let is_free = |hindrances: &[Option<String>], index: usize| {
            chosen[index] && hindrances[index].is_none()
        };
        let mut staying =
            Vec::from_iter((0..terrain.len()).filter(|&index| !is_free(&hindrances, index)));
        while let Some(stays) = staying.pop() {
            let beneath = carriers[stays].map(|carrier| (carrier, "carries"));
            for (other, tie) in ties[stays].iter().copied().chain(beneath) {
                if is_free(&hindrances, other) {
                    hindrances[other] = Some(format!("it {tie} {}, which stays", names[stays]));
                    staying.push(other);
                }
            }
        }

        let mut is_left =
            Vec::from_iter((0..terrain.len()).map(|index| is_free(&hindrances, index)));
        let mut clumps = Vec::new();
        while let Some(first) = is_left.iter().position(|is_left| *is_left) {
            let (mut clump, mut found) = (Vec::new(), vec![first]);
            while let Some(index) = found.pop() {
                if std::mem::take(&mut is_left[index]) {
                    clump.push(index);
                    let riders = (0..terrain.len()).filter(|&other| carriers[other] == Some(index));
                    found.extend(
                        ties[index]
                            .iter()
                            .map(|tie| tie.0)
                            .chain(riders)
                            .chain(carriers[index]),
                    );
                }
            }
            clump.sort_by_key(|&index| (std::cmp::Reverse(area(index).to_bits()), index));
            clumps.push(clump);
        }
        Self {
            clumps,
            carriers,
            hindrances,
        }
    }

    pub fn may_move(&self, index: usize) -> bool {
        self.clumps.iter().any(|clump| clump.contains(&index))
    }
}

/// For each piece, the others that it cannot move without, and why.
fn ties(
    terrain: &[Piece],
    outlines: &[Vec<Vector>],
    carriers: &[Option<usize>],
) -> Vec<Vec<(usize, &'static str)>> {
    let tie = |one: usize, other: usize| {
        let (a, b) = (&terrain[one], &terrain[other]);
        let spans = |walkway: &Piece, end: &Piece| {
            walkway.kind == Kind::Walkway
                && (end.kind.is_raised() || matches!(end.kind, Kind::Ruin | Kind::Walkway))
        };
        let are_walls = is_barrier(a) && is_barrier(b) && carriers[one] == carriers[other];
        if !a.group.is_empty() && a.group == b.group {
            return Some("is in a group with");
        }
        let can_join = spans(a, b) || spans(b, a) || are_walls;
        (can_join && is_within(&outlines[one], &outlines[other], JOINED)).then_some("is joined to")
    };
    let of = |one: usize| {
        let others = (0..terrain.len()).filter(|&other| other != one);
        others
            .filter_map(|other| Some((other, tie(one, other)?)))
            .collect()
    };
    (0..terrain.len()).map(of).collect()
}

pub(super) fn is_barrier(piece: &Piece) -> bool {
    piece.blocks_movement || piece.kind == Kind::Barricade
}

pub(super) fn fixed_places(file: &LevelFile) -> impl Iterator<Item = Vector> + '_ {
    let places = file.force.iter().flat_map(|squad| &squad.places);
    places.map(|&(x, y, _)| Vector::new(x, y))
}

/// Whether two outlines overlap, or come nearer to each other than `reach`.
pub(super) fn is_within(one: &[Vector], other: &[Vector], reach: f32) -> bool {
    let [(low, high), (other_low, other_high)] =
        [one, other].map(|it| shapes::bounds(it.iter().copied()));
    (low - other_high).max(other_low - high).max_element() < reach
        && shapes::gap(one, other) < reach
}
