//! What differs between two layouts or two runs, in plain words.

use super::{Findings, pieces};
use crate::files::Level;
use crate::files::notebook::Seating;
use crate::horde::level::Squad;
use crate::horde::terrain::{Piece, Shape};
use crate::horde::{self, Setup};
use crate::table::Vector;
use crate::table::shapes;
use crate::table::shapes::tidy;

/// Millimetres. An asteroid's corners are rounded whenever it moves.
const ROCK_ROUNDING: f32 = 0.3;

/// A piece that is not as it was: its number in the old layout and in the new, where it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub pieces: [Option<usize>; 2],
    pub words: String,
}

/// Everything that could make the new run come out differently from the old.
pub fn between_runs(old: &Findings, new: &Findings) -> Vec<String> {
    let mut lines = between_levels(old.level(), new.level());
    let [was, is] = [old, new].map(|run| run.results.players.sides);
    for (side, name) in new.level().side_names().into_iter().enumerate() {
        if was[side] != is[side] {
            lines.push(format!("{name} played by {}, not {}", is[side], was[side]));
        }
    }
    let [was, is]: [Setup; 2] = [old.seating, new.seating].map(Seating::horde_setup);
    if was.start_round != is.start_round {
        lines.push(format!(
            "Starts in round {}, not {}",
            is.start_round, was.start_round
        ));
    }
    let options = [was.options.changes(), is.options.changes()];
    for (index, state) in [(0, "off"), (1, "on")] {
        let only_here = options[index]
            .iter()
            .filter(|name| !options[1 - index].contains(name));
        lines.extend(only_here.map(|name| format!("{name} turned {state}")));
    }
    lines.extend((old.rules != new.rules).then(|| "Played under another release's rules".into()));
    lines
}

fn between_levels(old: &Level, new: &Level) -> Vec<String> {
    let mut lines = Vec::from_iter(of_layout(old, new).into_iter().map(|change| change.words));
    if old.board() != new.board() {
        let [across, deep] = new.board().to_array().map(|side| length(new, side));
        lines.push(format!("Board resized to {across} by {deep}"));
    }
    for part in old.to_file().differences(&new.to_file()) {
        match (part.as_str(), old, new) {
            ("layout", ..) => {}
            ("force", Level::Horde(old), Level::Horde(new)) => lines.extend(of_force(old, new)),
            _ => lines.push(format!("The {part} changed")),
        }
    }
    lines
}

fn of_force(old: &horde::Level, new: &horde::Level) -> Vec<String> {
    fn squads(level: &horde::Level) -> Vec<(&str, &Squad)> {
        let names = level.force.iter().map(|unit| unit.name.as_str());
        names.zip(&level.file.force).collect()
    }
    let (old, new) = (squads(old), squads(new));
    let tests: [Likeness<(&str, &Squad)>; 3] =
        [&|a, b| a == b, &|a, b| a.1.models == b.1.models, &|a, b| {
            a.0 == b.0
        }];
    let line =
        |pair: [Option<usize>; 2]| match (pair[0].map(|at| old[at]), pair[1].map(|at| new[at])) {
            (Some((_, was)), Some((name, is))) if was.models != is.models => {
                Some(format!("{name} changed to {}", is.models))
            }
            (Some((_, was)), Some((name, is))) if was.places != is.places => {
                Some(match is.places[..] {
                    [] => format!("{name} back to the default deployment"),
                    _ => format!("{name} deployed by hand"),
                })
            }
            (Some((name, _)), None) => Some(format!("{name} left the force")),
            (None, Some((name, _))) => Some(format!("{name} joined the force")),
            _ => None,
        };
    let lines = Vec::from_iter(
        pair_up(&old, &new, &tests, |_, _| 0.0)
            .into_iter()
            .filter_map(line),
    );
    match lines.is_empty() {
        true => vec!["The force's order or names changed".into()],
        false => lines,
    }
}

/// Names, groups and locks do not change a game, and are left out.
pub fn of_layout(old: &Level, new: &Level) -> Vec<Change> {
    let slack = match new {
        Level::Horde(_) => 0.0,
        Level::Dogfight(_) => ROCK_ROUNDING,
    };
    let [was, is] = [old, new].map(pieces::of);
    let is_alike = |a: &Piece, b: &Piece| a.kind == b.kind && edits(a, b, slack, new).is_empty();
    let is_there = |a: &Piece, b: &Piece| a.centre().distance(b.centre()) <= slack;
    let overlaps = |a: &Piece, b: &Piece| {
        a.centre().distance(b.centre()) < a.shape.size().max(b.shape.size()).max_element()
    };
    let tests: [Likeness<Piece>; 4] = [
        &|a, b| is_there(a, b) && a.turn == b.turn && is_alike(a, b),
        &|a, b| a.name == b.name && is_alike(a, b),
        &is_alike,
        &|a, b| a.kind == b.kind && a.name == b.name && (overlaps(a, b) || was.len() == is.len()),
    ];
    let names = [(&was, old), (&is, new)].map(|(all, level)| pieces::names(all, level.board()));
    let change = |pieces: [Option<usize>; 2]| {
        let words = match pieces {
            [Some(one), Some(other)] => {
                let (a, b) = (&was[one], &is[other]);
                let all = [moves(a, b, slack, new), edits(a, b, slack, new)].concat();
                (!all.is_empty()).then(|| format!("{} {}", names[0][one], all.join(", ")))?
            }
            [Some(one), None] => format!("{} removed", names[0][one]),
            [_, other] => format!("{} added", names[1][other?]),
        };
        Some(Change { pieces, words })
    };
    let pairs = pair_up(&was, &is, &tests, |a, b| a.centre().distance(b.centre()));
    pairs.into_iter().filter_map(change).collect()
}

type Likeness<'a, T> = &'a dyn Fn(&T, &T) -> bool;

/// Matches old items with new by each test in turn, the nearest first. What is left stands alone.
fn pair_up<T>(
    old: &[T],
    new: &[T],
    tests: &[Likeness<T>],
    distance: impl Fn(&T, &T) -> f32,
) -> Vec<[Option<usize>; 2]> {
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for test in tests {
        let single = (0..old.len()).filter(|&one| partners[one].is_none());
        let all = single.flat_map(|one| (0..new.len()).map(move |other| (one, other)));
        let mut pairs =
            Vec::from_iter(all.filter(|&(a, b)| !is_taken[b] && test(&old[a], &new[b])));
        pairs.sort_by_key(|&(a, b)| distance(&old[a], &new[b]).to_bits());
        for (one, other) in pairs {
            if partners[one].is_none() && !is_taken[other] {
                (partners[one], is_taken[other]) = (Some(other), true);
            }
        }
    }
    let added = (0..new.len()).filter(|&other| !is_taken[other]);
    let kept = partners.iter().enumerate();
    (kept.map(|(one, &other)| [Some(one), other]))
        .chain(added.map(|other| [None, Some(other)]))
        .collect()
}

fn moves(old: &Piece, new: &Piece, slack: f32, level: &Level) -> Vec<String> {
    let shift = new.centre() - old.centre();
    let turn = ((new.turn - old.turn + 180.0).rem_euclid(360.0) - 180.0).round();
    let way = if turn > 0.0 {
        "clockwise"
    } else {
        "anticlockwise"
    };
    let moved = (shift.length() > slack).then(|| {
        format!(
            "moved {} {}",
            length(level, shift.length()),
            shapes::compass(shift)
        )
    });
    let turned = (turn != 0.0).then(|| match turn.abs() {
        180.0 => "turned about".to_owned(),
        degrees => format!("turned {degrees}° {way}"),
    });
    moved.into_iter().chain(turned).collect()
}

fn edits(old: &Piece, new: &Piece, slack: f32, level: &Level) -> Vec<String> {
    let is_near =
        |(a, b): (&(f32, f32), &(f32, f32))| Vector::from(*a).distance((*b).into()) <= slack;
    let is_same_shape = match (&old.shape, &new.shape) {
        (Shape::Polygon(a), Shape::Polygon(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(is_near)
        }
        (a, b) => a == b,
    };
    let is_resized = !is_same_shape && old.shape.size() != new.shape.size();
    let mut edits = Vec::new();
    if is_resized {
        let [across, deep] = new.shape.size().to_array().map(|side| length(level, side));
        edits.push(format!("resized to {across} by {deep}"));
    }
    if old.floors != new.floors {
        edits.push(format!(
            "changed from {} floors to {}",
            old.floors, new.floors
        ));
    } else if old.height != new.height {
        let verb = if new.height > old.height {
            "raised"
        } else {
            "lowered"
        };
        edits.push(format!("{verb} to {}\"", tidy(new.height)));
    }
    if old.gap != new.gap {
        edits.push(match new.gap {
            0.0 => "gap closed".to_owned(),
            gap => format!("gap made {gap}\""),
        });
    }
    // Walls and floors follow a new size or number of floors, which says enough.
    let is_explained = is_resized || old.floors != new.floors;
    let rules = |it: &Piece| {
        [
            it.blocks_movement,
            it.blocks_sight,
            it.cover,
            it.difficult,
            it.dangerous,
        ]
    };
    let parts = [
        (!is_same_shape && !is_resized, "outline"),
        (old.walls != new.walls && !is_explained, "walls"),
        (old.slabs != new.slabs && !is_explained, "floors"),
        (old.ladders != new.ladders && !is_explained, "ladders"),
        (old.openings != new.openings && !is_explained, "openings"),
        (old.roof != new.roof, "roof"),
        (rules(old) != rules(new), "rules"),
    ];
    let parts = Vec::from_iter(parts.into_iter().filter(|part| part.0).map(|part| part.1));
    edits.extend((!parts.is_empty()).then(|| format!("edited ({})", parts.join(", "))));
    edits
}

fn length(level: &Level, length: f32) -> String {
    match level {
        Level::Horde(_) if length < 0.1 => format!("{}\"", tidy(length)),
        Level::Horde(_) => format!("{}\"", (length * 10.0).round() / 10.0),
        Level::Dogfight(_) => format!("{length:.0} mm"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::LevelFile;
    use crate::horde::terrain::Kind;
    use crate::table::shapes;

    fn level(file: horde::LevelFile) -> Level {
        Level::new(LevelFile::Horde(file.into()), "test").unwrap()
    }

    #[test]
    fn pieces_are_followed_through_a_change_of_order() {
        let piece = |kind, x, y| Piece::new(kind, Vector::new(x, y), Shape::Rectangle(6.0, 1.0));
        let mut file = horde::LevelFile::bare_table();
        file.terrain = vec![
            piece(Kind::Woods, -15.0, 0.0),
            piece(Kind::Wall, 0.0, 15.0),
            piece(Kind::Wall, 0.0, -15.0),
            piece(Kind::Rock, 15.0, 0.0),
        ];
        let old = level(file.clone());
        file.terrain.reverse();
        (file.terrain[2].at, file.terrain[2].turn) = ((3.0, 18.0), -90.0);
        (file.terrain[0].height, file.terrain[1].locked) = (2.0, true);
        file.terrain[3] = piece(Kind::Crater, 9.0, 9.0);
        file.force.remove(2);
        assert_eq!(
            between_levels(&old, &level(file)),
            [
                "Woods removed",
                "Wall (north) moved 4.2\" north-east, turned 90° anticlockwise",
                "Rock lowered to 2\"",
                "Crater added",
                "Scouts left the force",
            ]
        );
    }

    #[test]
    fn an_asteroid_that_is_moved_and_turned_is_the_same_asteroid() {
        let old = Level::load("asteroid-field").unwrap();
        let LevelFile::Dogfight(mut file) = old.to_file() else {
            panic!("it is a dogfight")
        };
        let middle = pieces::of(&old)[0].centre();
        for corner in &mut file.asteroids[0].outline {
            let offset = shapes::turned(Vector::from(*corner) - middle, 30.0);
            *corner = (middle + offset + Vector::X * 20.0).map(tidy).into();
        }
        let lines = between_levels(
            &old,
            &Level::new(LevelFile::Dogfight(file), "test").unwrap(),
        );
        assert!(
            matches!(&lines[..], [line] if line.ends_with("moved 20 mm east, turned 30° clockwise")),
            "{lines:?}"
        );
    }
}
