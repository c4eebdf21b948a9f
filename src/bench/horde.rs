//! The horde's sight, turns and whole games.

use super::{Row, milliseconds, quickest};
use crate::horde::sight::{self, Body, Eye, View};
use crate::horde::terrain::{Spot, Terrain};
use crate::horde::{Level, LevelFile};
use crate::table::{Dice, Vector};

pub fn rows() -> Vec<Row> {
    let level = Level::new(LevelFile::last_stand()).expect("the mission is a valid level");
    vec![sight(&level.terrain)]
}

fn scattered(dice: &mut Dice, reach: f32) -> Vector {
    Vector::new(dice.between(-reach, reach), dice.between(-reach, reach))
}

fn sight(terrain: &Terrain) -> Row {
    let mut dice = Dice::new(1);
    let marine = |number: u8| Eye::of(Spot::new(scattered(&mut dice, 5.5), number % 3), 1.4);
    let eyes: Vec<Eye> = (0..22).map(marine).collect();
    let gaunt = |_| Body::new(Spot::ground(scattered(&mut dice, 23.0)), 0.5, 1.0);
    let bodies: Vec<Body> = (0..300).map(gaunt).collect();
    let time = |view: fn(&Terrain, Eye, Body) -> View| {
        let seen_by = |&eye| {
            bodies
                .iter()
                .filter(move |&&body| view(terrain, eye, body).is_visible())
        };
        quickest(30, || eyes.iter().flat_map(seen_by).count())
    };
    let (quick, plain) = (time(sight::view), time(sight::plain::view));
    let ratio = plain.div_duration_f64(quick);
    let measured = format!(
        "{}: {ratio:.0} times as fast as plain rays",
        milliseconds(quick)
    );
    Row::new(
        "Sight for 22 Marines against 300 models",
        measured,
        "10 times",
    )
}
