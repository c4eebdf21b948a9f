//! Asteroid fields made from a seed. Rocks come in opposite pairs, so neither seat is favoured.

use super::level::{AsteroidEntry, LevelFile, MAX_ASTEROIDS};
use crate::dogfight::geometry::{Asteroid, RANGE_BAND, rock_outline};
use crate::table::{Dice, Problem, Vector, shapes};

const TRIES: usize = 3000;
/// The side of the board for which a style counts its pairs, in millimetres.
const USUAL_SIDE: f32 = 914.4;

struct Style {
    pairs: f32,
    radii: (f32, f32),
    /// The least room between two rocks. A small base is 40 mm wide.
    spacing: f32,
    /// How far rocks keep from the east and west edges.
    margin: f32,
    /// The furthest that a rock is from a line through the centre, as a share of the board.
    band: f32,
}

const STYLES: [Style; 3] = [
    // As players would place them.
    Style {
        pairs: 3.0,
        radii: (26.0, 44.0),
        spacing: RANGE_BAND,
        margin: 2.0 * RANGE_BAND,
        band: 1.0,
    },
    // A cloud of small ones.
    Style {
        pairs: 6.0,
        radii: (16.0, 36.0),
        spacing: 90.0,
        margin: RANGE_BAND,
        band: 1.0,
    },
    // A belt.
    Style {
        pairs: 5.0,
        radii: (18.0, 46.0),
        spacing: 65.0,
        margin: 60.0,
        band: 0.15,
    },
];

/// `file` with new asteroids round its locked ones. It fails if what is kept has an error.
pub fn generate(file: &LevelFile, seed: u64) -> Result<LevelFile, Vec<Problem>> {
    let mut file = file.clone();
    file.asteroids.retain(|rock| rock.locked);
    let errors = Vec::from_iter(file.problems().into_iter().filter(Problem::is_error));
    if !errors.is_empty() {
        return Err(errors);
    }
    let dice = &mut Dice::stream(seed, "asteroids", 0);
    let style = &STYLES[dice.pick(STYLES.len())];
    let board = Vector::from(file.board);
    let pairs = (style.pairs * board.element_product() / USUAL_SIDE.powi(2)).round();
    let wanted = (2 * pairs as usize).min(MAX_ASTEROIDS);
    let across = shapes::toward(dice.between(-40.0, 40.0));
    let locked = file
        .asteroids
        .iter()
        .map(|rock| Asteroid::new(rock.corners()));
    let mut taken = Vec::from_iter(locked.map(|rock| (rock.centre(), rock.radius())));
    for _ in 0..TRIES {
        let radius = dice.between(style.radii.0, style.radii.1);
        let margin = Vector::new(
            style.margin.min(board.x / 4.5),
            file.deployment + RANGE_BAND,
        );
        let room = board / 2.0 - margin - radius;
        let at = Vector::new(dice.between(-room.x, room.x), dice.between(-room.y, room.y));
        let is_free = |at: Vector| {
            let mut others = taken.iter().copied().chain([(-at, radius)]);
            others.all(|(other, reach)| at.distance(other) > radius + reach + style.spacing)
        };
        if taken.len() + 2 <= wanted
            && room.min_element() >= 0.0
            && at.dot(across).abs() <= style.band * board.y
            && is_free(at)
            && is_free(-at)
        {
            for at in [at, -at] {
                let outline = rock_outline(at, radius, dice).into_iter();
                let tidy = outline.map(|corner| ((corner * 10.0).round() / 10.0).into());
                file.asteroids.push(AsteroidEntry::new(tidy.collect()));
                taken.push((at, radius));
            }
        }
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_sound_and_even_and_keeps_its_locked_rocks() {
        for seed in 0..30 {
            let mut file = generate(&LevelFile::default(), seed).unwrap();
            let is_north = |rock: &&AsteroidEntry| Asteroid::new(rock.corners()).centre().y > 0.0;
            let (north, all) = (
                file.asteroids.iter().filter(is_north).count(),
                file.asteroids.len(),
            );
            assert!(
                all >= 6 && (2 * north).abs_diff(all) <= 2,
                "seed {seed}: {north} of {all}"
            );
            assert_eq!(file.problems(), []);

            file.asteroids[1].locked = true;
            let again = generate(&file, seed + 100).unwrap();
            assert_eq!(again.asteroids[0], file.asteroids[1]);
            assert!(again.problems().is_empty() && !again.asteroids.contains(&file.asteroids[0]));
        }
    }
}
