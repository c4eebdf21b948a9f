//! A legal force picked by the dice.

use super::{Fitted, Force, List, Squad, Unit};
use crate::horde::level::limits::{MOST_DEFENDERS, MOST_GROUPS_IN_UNIT, MOST_SQUADS};
use crate::table::Dice;

const TRIES: usize = 200;
const MOST_PICKS: usize = 6;

impl Force {
    /// As many squads of a list as the limit has room for.
    pub fn random(list: &List, limit: u32, dice: &mut Dice) -> Self {
        let mut force: Self = Self {
            limit,
            ..Self::new(format!("Random {}", list.banner.name), list)
        };
        let (mut points, mut models): (u32, usize) = (0, 0);
        for _ in 0..TRIES {
            let squad: Squad = squad(list, &list.units[dice.pick(list.units.len())], dice);
            let fitted: Fitted = list.fit(&squad, None);
            let count: usize = fitted.models.iter().map(|group| usize::from(group.0)).sum();
            if points + fitted.points <= limit && models + count <= MOST_DEFENDERS {
                (points, models) = (points + fitted.points, models + count);
                force.squads.push(squad);
            }
            if force.squads.len() == MOST_SQUADS || points * 50 > limit * 49 {
                break;
            }
        }
        force
    }
}

fn squad(list: &List, unit: &Unit, dice: &mut Dice) -> Squad {
    let (least, most) = unit.size;
    let mut squad: Squad = Squad::of(unit);
    if least < most {
        // Many options need a full unit.
        let any: u16 = least + dice.pick(usize::from(most - least) + 1) as u16;
        squad.size = if dice.d6() > 4 { most } else { any };
    }
    let ids: Vec<String> = unit.option_ids().collect();
    for _ in 0..dice.pick(MOST_PICKS + 1).min(ids.len()) {
        let (mut tried, id): (Squad, &String) = (squad.clone(), &ids[dice.pick(ids.len())]);
        tried.take(id, squad.taken(id) + 1);
        let fitted: Fitted = list.fit(&tried, None);
        if fitted.problems.is_empty() && fitted.models.len() <= MOST_GROUPS_IN_UNIT {
            squad = tried;
        }
    }
    squad
}
