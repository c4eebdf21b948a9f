//! Pieces that go together, and lining them up.

use super::arrange;
use crate::horde::terrain::Piece;
use crate::table::{Vector, shapes};

/// A piece with the others of its group.
pub fn group_of(pieces: &[Piece], index: usize) -> Vec<usize> {
    let group = &pieces[index].group;
    let belongs =
        |other: &usize| *other == index || (!group.is_empty() && pieces[*other].group == *group);
    (0..pieces.len()).filter(belongs).collect()
}

/// The group that they are all in, if there is one.
pub fn shared_name<'a>(pieces: &'a [Piece], chosen: &[usize]) -> Option<&'a str> {
    let name = &pieces[*chosen.first()?].group;
    (!name.is_empty() && chosen.iter().all(|&index| pieces[index].group == *name)).then_some(name)
}

/// Such as "Group 2", which no group has.
pub fn free_name(pieces: &[Piece], stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    let is_free = |name: &String| pieces.iter().all(|piece| piece.group != *name);
    names.find(is_free).unwrap_or_default()
}

/// Adds copies, which are unlocked and join no group that is there already.
pub fn add_copies(pieces: &mut Vec<Piece>, mut copies: Vec<Piece>) {
    while let Some(group) = copies.first().map(|piece| piece.group.clone()) {
        let is_taken = !group.is_empty() && pieces.iter().any(|piece| piece.group == group);
        let name = match is_taken {
            true => free_name(&[&pieces[..], &copies].concat(), "Group"),
            false => group.clone(),
        };
        let alike = copies.extract_if(.., |piece| piece.group == group);
        pieces.extend(alike.map(|piece| Piece {
            group: name.clone(),
            locked: false,
            ..piece
        }));
    }
}

/// What lines up as one: each group, and each piece outside any. In a lone group, its pieces.
pub fn blocks(pieces: &[Piece], chosen: &[usize]) -> Vec<Vec<usize>> {
    let mut blocks: Vec<Vec<usize>> = Vec::new();
    for &index in chosen {
        let group = &pieces[index].group;
        let is_alike =
            |block: &&mut Vec<usize>| !group.is_empty() && pieces[block[0]].group == *group;
        match blocks.iter_mut().find(is_alike) {
            Some(block) => block.push(index),
            None => blocks.push(vec![index]),
        }
    }
    match blocks.len() {
        1 => chosen.iter().map(|&index| vec![index]).collect(),
        _ => blocks,
    }
}

/// Where some pieces start and end along an axis.
fn extent(pieces: &[Piece], chosen: &[usize], axis: Vector) -> (f32, f32) {
    let (min, max) = shapes::bounds(chosen.iter().flat_map(|&index| pieces[index].outline()));
    (min.dot(axis), max.dot(axis))
}

fn shift(pieces: &mut [Piece], block: &[usize], by: Vector) {
    block
        .iter()
        .for_each(|&index| arrange::shift(&mut pieces[index], by));
}

/// Lines up their low sides on an axis if `share` is 0, their middles if 0.5, their high sides if 1.
pub fn align(pieces: &mut [Piece], chosen: &[usize], axis: Vector, share: f32) {
    let mark = |(low, high): (f32, f32)| low + (high - low) * share;
    let line = mark(extent(pieces, chosen, axis));
    for block in blocks(pieces, chosen) {
        let by = line - mark(extent(pieces, &block, axis));
        shift(pieces, &block, axis * by);
    }
}

/// Makes the gaps between them equal. The first and the last stay where they are.
pub fn distribute(pieces: &mut [Piece], chosen: &[usize], axis: Vector) {
    let measured = |block: Vec<usize>| (extent(pieces, &block, axis), block);
    let mut blocks = Vec::from_iter(blocks(pieces, chosen).into_iter().map(measured));
    blocks.sort_by(|(a, _), (b, _)| (a.0 + a.1).total_cmp(&(b.0 + b.1)));
    let [((start, _), _), .., ((_, end), _)] = blocks[..] else {
        return;
    };
    let filled: f32 = blocks.iter().map(|((low, high), _)| high - low).sum();
    let (gap, mut next) = ((end - start - filled) / (blocks.len() - 1) as f32, start);
    for ((low, high), block) in blocks {
        shift(pieces, &block, axis * (next - low));
        next += high - low + gap;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::terrain::{Kind, Shape};

    fn row() -> Vec<Piece> {
        let rock = |(x, y, width, group): (f32, f32, f32, &str)| Piece {
            group: group.into(),
            ..Piece::new(Kind::Rock, Vector::new(x, y), Shape::Rectangle(width, 2.0))
        };
        [
            (-10.0, 0.0, 2.0, ""),
            (-6.0, 4.0, 2.0, "Pair"),
            (-4.0, 6.0, 2.0, "Pair"),
            (10.0, 1.0, 6.0, ""),
        ]
        .map(rock)
        .into()
    }

    #[test]
    fn a_group_is_lined_up_and_spaced_as_one() {
        let mut pieces = row();
        align(&mut pieces, &[0, 1, 2, 3], Vector::Y, 1.0);
        distribute(&mut pieces, &[3, 1, 2, 0], Vector::X);
        let places = Vec::from_iter(pieces.iter().map(|piece| piece.at));
        assert_eq!(places, [(-10.0, 6.0), (-2.0, 4.0), (0.0, 6.0), (10.0, 6.0)]);
    }

    #[test]
    fn a_copy_of_a_group_is_a_group_of_its_own() {
        let mut pieces = row();
        add_copies(&mut pieces, row()[1..].to_vec());
        assert_eq!(
            [1, 4, 6].map(|index| group_of(&pieces, index)),
            [vec![1, 2], vec![4, 5], vec![6]]
        );
    }
}
