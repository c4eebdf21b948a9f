//! A rival's tastes: points that it adds to the ace's judgement of its own moves. None is worth
//! more than a good shot or two, so they settle the closer calls, and always the same way.

use super::candidates::{Candidate, Move};
use crate::dogfight::geometry::{Base, Bearing, Maneuver};
use crate::dogfight::state::{Aim, Cue, Rival};

const JOUST_STRAIGHT: f32 = 3.0;
const JOUST_ROUND: f32 = 3.5;
const FLANK_WIDE: f32 = 2.0;
const FLANK_ANGLE: f32 = 3.0;
const BLOCK_RUSH: f32 = 1.5;
const BLOCK_CLOSE: f32 = 1.5;
const BLOCK_BUMP: f32 = 5.0;
const SNIPE_CREEP: f32 = 0.8;
const SNIPE_CLOSE: f32 = 12.0;

/// A taste for a place is shared among the enemies, and among no fewer than this. Against one or
/// two, the whole of it would outweigh any shot.
const LEAST_SHARES: usize = 4;

/// Between centres: about the far ends of range 1, of range 2, and of a move beyond range 3.
const CLOSE: f32 = 150.0;
const MIDDLE: f32 = 250.0;
const FAR: f32 = 500.0;
/// The cosine of the angle beyond which a ship is well out of another's arc.
const OFF_THE_NOSE: f32 = 0.6;
/// This far from the middle of the board, a ship is out on a wing.
const WIDE: f32 = 300.0;

/// What a maneuver is worth to a rival wherever the enemy goes.
pub fn of_move(rival: Rival, cue: Cue, candidate: &Candidate) -> f32 {
    let Move::Fly(Maneuver { speed, bearing }) = candidate.taken else {
        return 0.0;
    };
    match (rival, cue) {
        (Rival::Jouster, Cue::Chased | Cue::Passed) if bearing.turns_round() => JOUST_ROUND,
        (Rival::Jouster, Cue::Far | Cue::HeadOn) if bearing == Bearing::Straight => JOUST_STRAIGHT,
        (Rival::Flanker, Cue::Far) => FLANK_WIDE * (candidate.base.at().x.abs() / WIDE).min(1.0),
        (Rival::Blocker, Cue::Far) if !bearing.turns_round() => BLOCK_RUSH * f32::from(speed),
        (Rival::Sniper, Cue::Far | Cue::HeadOn) => -SNIPE_CREEP * f32::from(speed),
        _ => 0.0,
    }
}

/// What it is worth to stand so to one of this many enemies.
pub fn of_place(rival: Rival, own: &Base, enemy: &Base, enemies: usize) -> f32 {
    let distance: f32 = own.at().distance(enemy.at());
    let within = |near: f32, far: f32| ((far - distance) / (far - near)).clamp(0.0, 1.0);
    let off_nose: f32 = (1.0 - enemy.pose.facing(own.at())).min(1.0);
    let nose_on: f32 = own.pose.facing(enemy.at()).max(0.0);
    let whole: f32 = match rival {
        Rival::Jouster => 0.0,
        Rival::Flanker => FLANK_ANGLE * off_nose * nose_on * within(MIDDLE, FAR),
        Rival::Blocker => BLOCK_CLOSE * (1.0 - off_nose) * within(CLOSE, MIDDLE),
        Rival::Sniper => -SNIPE_CLOSE * within(CLOSE, MIDDLE),
    };
    whole / enemies.max(LEAST_SHARES) as f32
}

/// What it is worth that an enemy runs into one of its ships, beyond the action lost.
pub fn of_block(rival: Rival) -> f32 {
    BLOCK_BUMP * f32::from(rival == Rival::Blocker)
}

/// The name of a move that is in the rival's style, given where it expects its target.
pub fn aim(rival: Rival, cue: Cue, pick: &Candidate, target: &Base) -> Option<Aim> {
    let Move::Fly(maneuver) = pick.taken else {
        return None;
    };
    let (own, is_far): (&Base, bool) = (&pick.base, cue == Cue::Far);
    let distance: f32 = own.at().distance(target.at());
    let is_aside: bool = target.pose.facing(own.at()) < OFF_THE_NOSE;
    let faces: bool = own.pose.facing(target.at()) > OFF_THE_NOSE;
    Some(match rival {
        Rival::Jouster if maneuver.bearing.turns_round() => Aim::NextPass,
        Rival::Jouster if maneuver.bearing == Bearing::Straight && faces => Aim::Joust,
        Rival::Flanker if is_far && own.at().x.abs() > WIDE => Aim::GoWide,
        Rival::Flanker if is_aside && faces => Aim::Flank,
        Rival::Blocker if is_far && maneuver.speed >= 3 && faces => Aim::Rush,
        Rival::Blocker if !is_aside && distance < CLOSE => Aim::Crowd,
        Rival::Sniper if is_far && maneuver.speed <= 2 => Aim::Wait,
        Rival::Sniper if faces && distance > MIDDLE => Aim::StandOff,
        _ => return None,
    })
}
