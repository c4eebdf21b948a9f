//! Recent answers, kept because one volley is planned, checked and then fired.

use std::cell::RefCell;

use super::{Body, Eye};
use crate::horde::terrain::{Spot, Terrain};

const SLOT_BITS: u32 = 11;

/// The terrain's number, and the bits of all that places the eye and the body.
type Question = [u32; 9];

thread_local! {
    static ANSWERS: RefCell<Vec<Option<(Question, bool)>>> = RefCell::new(vec![None; 1 << SLOT_BITS]);
}

/// Whether terrain lets an eye see a model of this radius and height.
pub fn sees_model(terrain: &Terrain, eye: Eye, spot: Spot, radius: f32, height: f32) -> bool {
    let look = || super::sees(terrain, &[], eye, Body::new(terrain, spot, radius, height));
    if terrain.panels().is_empty() {
        return look();
    }
    let figures = [
        eye.at.x,
        eye.at.y,
        eye.height,
        spot.at.x,
        spot.at.y,
        spot.floor.into(),
        radius,
        height,
    ];
    let mut question: Question = [terrain.number; 9];
    question[1..].copy_from_slice(&figures.map(f32::to_bits));
    let hash = question.iter().fold(0_u32, |hash, &part| {
        (hash.rotate_left(5) ^ part).wrapping_mul(0x9E37_79B9)
    });
    ANSWERS.with_borrow_mut(|answers| {
        match &mut answers[(hash >> (u32::BITS - SLOT_BITS)) as usize] {
            Some((asked, answer)) if *asked == question => *answer,
            slot => slot.insert((question, look())).1,
        }
    })
}
