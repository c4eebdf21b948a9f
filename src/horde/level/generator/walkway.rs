//! A walkway from one building's floor to another's, with a way through the wall at each end.

use super::parts::block;
use super::table::Table;
use crate::horde::terrain::{FLOOR_HEIGHT, Kind, Opening, OpeningKind, Panel, Piece};
use crate::table::Vector;
use crate::table::shapes::{self, tidy};

const WIDTH: f32 = 2.0;
const LONGEST: f32 = 11.0;
/// How far each end lies on its floor.
const SEAT: f32 = 0.25;
const DOORWAY: f32 = 1.7;

/// Joins two buildings that face each other along the theme's axes, and says whether it could.
pub fn join(table: &mut Table, ends: [usize; 2], floor: u8) -> bool {
    let [first, second] = ends.map(|end| &table.pieces[end]);
    let apart = shapes::turned(second.centre() - first.centre(), -table.turn);
    let heading = table.turn + (shapes::heading_of(apart) / 90.0).round() * 90.0;
    let (way, middle) = (
        shapes::toward(heading),
        first.centre().midpoint(second.centre()),
    );
    let decks = [first, second].map(|piece| piece.structure(0, 0.0).decks);
    // How far from a point, toward one of the buildings, the walkway's whole width has its floor.
    let reach = |end: usize, from: Vector| {
        let deck = decks[end]
            .iter()
            .find(|deck| deck.floor == floor && !deck.is_roof)?;
        let toward = if end == 0 { -way } else { way };
        let holds = |at: Vector| {
            let across = [-0.5, 0.0, 0.5].map(|side| at + way.perp() * side * WIDTH);
            across
                .iter()
                .all(|&at| deck.contains(at) && deck.contains(at + toward))
        };
        let mut steps = (0..(LONGEST * 4.0) as u8).map(|step| f32::from(step) / 4.0);
        steps.find(|&step| holds(from + toward * (step - SEAT / 2.0)))
    };
    let spans = (-10..=10_i8).filter_map(|offset| {
        let from = middle + way.perp() * f32::from(offset) / 2.0;
        let [back, on] = [reach(0, from)?, reach(1, from)?];
        Some([from - way * back, from + way * on])
    });
    let mut spans: Vec<[Vector; 2]> = spans.collect();
    table.dice.shuffle(&mut spans);
    let length = |span: &[Vector; 2]| tidy(span[0].distance(span[1]));
    let shortest = spans.into_iter().min_by_key(|span| length(span) as u8);
    let Some(span) = shortest.filter(|span| length(span) <= LONGEST) else {
        return false;
    };
    let walkway = Piece {
        at: span[0].midpoint(span[1]).map(tidy).into(),
        turn: tidy((heading + 90.0).rem_euclid(180.0)),
        height: f32::from(floor) * FLOOR_HEIGHT,
        ..block(Kind::Walkway, length(&span), WIDTH)
    };
    let is_laid = table.put(walkway).is_some();
    for end in ends.into_iter().filter(|_| is_laid) {
        open_walls(&mut table.pieces[end], floor, span);
    }
    is_laid
}

fn open_walls(building: &mut Piece, floor: u8, [from, to]: [Vector; 2]) {
    let panels: Vec<Panel> = building.structure(0, 0.0).panels;
    for (wall, panel) in building.walls.iter_mut().zip(panels) {
        let crossing = panel.crossing(from, to - from);
        let Some((_, along)) = crossing.filter(|(reach, _)| wall.floor == floor && *reach <= 1.0)
        else {
            continue;
        };
        let (start, end) = (
            (along - DOORWAY / 2.0).max(0.0),
            (along + DOORWAY / 2.0).min(panel.length),
        );
        wall.openings
            .retain(|other| other.span().1 < start - 0.1 || other.span().0 > end + 0.1);
        wall.openings.push(Opening {
            kind: match wall.height < FLOOR_HEIGHT {
                true => OpeningKind::Breach,
                false => OpeningKind::Door,
            },
            at: tidy(start.midpoint(end)),
            width: tidy(end - start),
        });
        wall.openings.sort_by(|a, b| a.at.total_cmp(&b.at));
    }
}
