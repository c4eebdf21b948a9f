//! Terrain in words.

use crate::horde::state::Battle;
use crate::horde::terrain::sight::{Blocker, Trace};
use crate::horde::terrain::{
    FLOOR_HEIGHT, Feature, HARD_SAVE, Kind, LADDER_REACH, Opening, OpeningKind, Piece, Terrain,
};
use crate::table::shapes::tidy;

/// What stands in a line of sight, as "a wall of the ruin". `battle` is needed to name a model.
pub fn blocker_name(terrain: &Terrain, battle: Option<&Battle>, blocker: Blocker) -> String {
    let name = |piece: usize| match &terrain.pieces()[piece] {
        piece if piece.name.trim().is_empty() => format!("the {}", piece.kind.name()),
        piece => piece.title().to_owned(),
    };
    match blocker {
        Blocker::Piece { piece } => name(piece),
        Blocker::Wall { piece } => format!("a wall of {}", name(piece)),
        Blocker::Floor { piece, floor } => format!("floor {} of {}", floor + 1, name(piece)),
        Blocker::Roof { piece } => format!("the roof of {}", name(piece)),
        Blocker::Model(model) => battle.map_or("a model".into(), |battle| {
            format!("the {}", battle.profile(model).name)
        }),
    }
}

/// "Blocked by the hill" or "4+ cover behind a wall of the ruin"; nothing for a clear line.
pub fn describe_trace(terrain: &Terrain, battle: Option<&Battle>, trace: &Trace) -> Option<String> {
    let name = blocker_name(terrain, battle, trace.stop?.by);
    Some(match trace.view.is_visible() {
        true => format!("{}+ cover behind {name}", trace.view.cover_save()?),
        false => format!("Blocked by {name}"),
    })
}

/// What a piece does to movement, sight and cover, a short sentence or two for each.
pub fn describe_piece(piece: &Piece) -> Vec<String> {
    let blocks = piece.structure(0, 0.0).features;
    let Some(block) = blocks.first() else {
        return Vec::new();
    };
    let ladders = match piece.ladders.len() {
        0 => None,
        _ => Some(format!(
            "A unit that starts within {LADDER_REACH}\" of a ladder is not slowed by this piece."
        )),
    };
    let danger =
        "Dangerous: a die for each model that moves in it. A 1 wounds, or immobilises a walker.";
    let lines = [
        height(piece),
        going(piece),
        piece.dangerous.then(|| danger.into()),
        ladders,
        Some(sight(piece, block)),
        Some(cover(piece, block)),
    ];
    lines.into_iter().flatten().collect()
}

fn height(piece: &Piece) -> Option<String> {
    let height = tidy(piece.height);
    let roof = if piece.roof { ", under a roof" } else { "" };
    Some(match piece.kind {
        _ if piece.blocks_movement => return None,
        Kind::Hill => format!("Rises to {height}\". Each inch up or down costs an inch of a move."),
        Kind::Plateau => format!(
            "A {height}\" cliff all round. Climbing it is difficult, and costs {height}\" either way."
        ),
        Kind::Walkway => format!(
            "A floor {height}\" up{roof}, over open ground. Climbing to it is difficult, and costs {height}\"."
        ),
        Kind::Ruin if piece.floors > 1 => format!(
            "{} floors{roof}. Each climb is difficult, and costs {FLOOR_HEIGHT}\".",
            piece.floors
        ),
        _ => return piece.roof.then(|| "One floor, under a roof.".into()),
    })
}

fn going(piece: &Piece) -> Option<String> {
    let can_pass = |opening: &Opening| opening.kind.can_be_walked_through();
    let words = match piece.kind {
        _ if piece.blocks_movement && (piece.gap > 0.0 || piece.openings.iter().any(can_pass)) => {
            "Impassable, but a base that fits can pass through its gaps and doors."
        }
        _ if piece.blocks_movement => "Impassable.",
        _ if piece.difficult && !piece.walls.is_empty() => {
            "Difficult terrain. Models can pass through its walls."
        }
        _ if piece.difficult => "Difficult terrain: a unit moves the best of two dice.",
        _ if !piece.walls.is_empty() => {
            "Clear floors. Crossing a wall is difficult, except by a door or a breach."
        }
        Kind::Road => {
            "Open ground. It cancels the area terrain, water and hazards that it crosses."
        }
        Kind::Hill | Kind::Plateau | Kind::Walkway => return None,
        _ => "It does not slow a move.",
    };
    Some(words.into())
}

fn sight(piece: &Piece, block: &Feature) -> String {
    let is_window = |opening: &Opening| opening.kind == OpeningKind::Window;
    let height = tidy(piece.height);
    if piece.is_built() {
        let floors = if piece.floors > 2 { "floors" } else { "floor" };
        let parts = [
            (!piece.walls.is_empty()).then_some("walls"),
            (piece.levels().end > 1).then_some(floors),
            piece.roof.then_some("roof"),
        ];
        let mut openings = piece.walls.iter().flat_map(|wall| &wall.openings);
        let but = openings
            .next()
            .map_or("", |_| ", except through an opening");
        return match Vec::from_iter(parts.into_iter().flatten())[..] {
            [first, second, third] => {
                format!("Its {first}, {second} and {third} block sight{but}.")
            }
            [first, second] => format!("Its {first} and {second} block sight{but}."),
            [many @ ("walls" | "floors")] => format!("Its {many} block sight{but}."),
            [one] => format!("Its {one} blocks sight."),
            _ => "It does not block sight.".into(),
        };
    }
    match piece.blocks_sight {
        false => "It does not block sight.".into(),
        true if block.is_raised() => "Blocks sight, as high as it rises.".into(),
        true if piece.openings.iter().any(is_window) => {
            format!("Blocks sight up to {height}\", except through its windows and other openings.")
        }
        true if piece.blocks_movement => format!("Blocks sight up to {height}\"."),
        true => format!("Blocks sight past it up to {height}\", but not into it or out of it."),
    }
}

fn cover(piece: &Piece, block: &Feature) -> String {
    let inside = block.save_inside().filter(|_| block.is_ground());
    let behind = block.cover_save().filter(|_| block.obscures());
    match (inside, behind) {
        _ if piece.is_built() && piece.cover => format!(
            "{HARD_SAVE}+ cover for a model that it hides a quarter of. None just for being in it."
        ),
        (Some(save), Some(_)) => format!("{save}+ cover in it, or when a quarter behind it."),
        (Some(save), None) => format!("{save}+ cover in it, for all but walkers."),
        (None, Some(save)) => format!("{save}+ cover for a model that is a quarter behind it."),
        (None, None) => "No cover.".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::horde::terrain::sight::{self, Body, Eye};
    use crate::horde::terrain::{Shape, Spot};
    use crate::table::Vector;

    #[test]
    fn what_is_said_of_each_kind_is_what_the_rules_do() {
        for kind in Kind::ALL {
            let piece = Piece::new(kind, Vector::ZERO, Shape::Rectangle(6.0, 6.0));
            let words = describe_piece(&piece).join(" ");
            let terrain = Terrain::new(Vector::splat(48.0), vec![piece]);
            let [inside, west, east] = [0.0, -9.0, 4.0].map(|x| Spot::ground(Vector::X * x));
            let is_open = terrain.can_stand(inside, 0.5);
            let eye = Eye::of(&terrain, west, 0.4);
            let view = sight::view(&terrain, &[], eye, Body::new(&terrain, east, 0.5, 0.4));
            let says = |part: String| words.contains(&part);
            assert_eq!(words.contains("Impassable"), !is_open, "{words}");
            assert_eq!(
                words.contains("Difficult terrain"),
                terrain.is_difficult_at(inside),
                "{words}"
            );
            assert_eq!(
                words.contains("Dangerous"),
                terrain.has_dangers(),
                "{words}"
            );
            match terrain.cover_at(inside) {
                Some(save) => assert!(says(format!("{save}+ cover in it")), "{words}"),
                None => assert!(!words.contains("cover in it"), "{words}"),
            }
            match view.cover_save() {
                Some(save) => assert!(
                    says(format!("{save}+")) && words.contains("behind"),
                    "{words}"
                ),
                None => assert!(!words.contains("quarter behind"), "{words}"),
            }
            if kind != Kind::Walkway {
                assert_eq!(
                    words.contains("does not block sight"),
                    view.is_visible(),
                    "{words}"
                );
            }
        }
    }
}
