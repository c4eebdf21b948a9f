//! Units that appear as near to their prey as Infiltrate lets them.

use crate::horde::army::ProfileId;
use crate::horde::formation::{Base, Crowd, sort_by_length};
use crate::horde::rules::arrivals;
use crate::horde::state::Battle;
use crate::horde::terrain::Spot;
use crate::table::Vector;

/// The spacing of the places tried, and how far from one a unit may spread.
const PITCH: f32 = 2.0;
const SPREAD: f32 = 6.0;
/// After this many places with too little room, it comes over an edge.
const MOST_TRIES: usize = 8;

/// The whole unit on the ground, or `None` if no place has room for it.
pub fn place(
    battle: &Battle,
    unit: &[Base],
    profile: ProfileId,
    prey: Vector,
) -> Option<Vec<Base>> {
    let (crowd, terrain): (Crowd, _) = (battle.crowd(), battle.terrain());
    let steps = (terrain.size() / (2.0 * PITCH)).as_ivec2();
    let grid = (-steps.x..=steps.x)
        .flat_map(|x| (-steps.y..=steps.y).map(move |y| Vector::new(x as f32, y as f32) * PITCH));
    let mut places: Vec<Vector> = grid.collect();
    sort_by_length(&mut places, |at| at.distance(prey));
    let is_far = |base: &Base| arrivals::may_infiltrate(battle, base, profile);
    let mut tried: Vec<Vector> = Vec::new();
    for at in places {
        let first: Base = unit[0].moved_to(Spot::ground(at));
        let is_new: bool = tried.iter().all(|other| other.distance(at) > SPREAD);
        if is_new && first.can_stand(terrain) && is_far(&first) && crowd.is_clear(&first) {
            let placed: Vec<Base> = crowd.arrange(unit, at, SPREAD, &[0], is_far);
            if placed.len() == unit.len() {
                return Some(placed);
            }
            tried.push(at);
        }
        if tried.len() == MOST_TRIES {
            break;
        }
    }
    None
}
