//! A charge before it is declared: its chance after overwatch, and the fight that would follow.

use std::ops::RangeInclusive;

use super::chain;
use super::trials::{self, VOLLEY_TRIALS, uncertain};
use crate::horde::army::Rule;
use crate::horde::formation::Approach;
use crate::horde::ids::UnitId;
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::state::{Battle, Events, Game, Refusal, Task};
use crate::horde::terrain::paths::climb;
use crate::horde::terrain::{Spot, TOLERANCE};

const FIGHT_TRIALS: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct ChargePreview {
    pub roll: ChargeRoll,
    /// Of reaching the target, counting what overwatch may do.
    pub chance: f64,
    /// The closest charger's way into contact.
    pub path: Vec<Spot>,
    /// Why the roll must be more than the straight distance, if it must.
    pub detour: Option<String>,
    /// Unsaved wounds expected from the target's overwatch.
    pub overwatch: f64,
    /// The wounds that the target and the charger should lose in the fight, if the charge arrives.
    pub dealt: f64,
    pub taken: f64,
    /// The Initiative steps at which the charger and its target would strike.
    pub steps: [RangeInclusive<u8>; 2],
    /// Terrain would drop some of the chargers to Initiative 1.
    pub is_slowed: bool,
}

pub fn of_charge(battle: &Battle, unit: UnitId, target: UnitId) -> Result<ChargePreview, Refusal> {
    let roll = assault::can_charge(battle, unit, target)?;
    let approach = battle
        .crowd()
        .approach(unit, target)
        .ok_or(Refusal::NoContact)?;
    let snap_shots = assault::overwatch_volley(battle, target, unit);
    let overwatch = snap_shots.map_or(0.0, |(volley, shots)| {
        chain::chain(battle, &volley, &shots, true).unsaved
    });
    let (mut chances, mut fought, mut lost) = (0.0, 0.0, [0.0; 2]);
    let count = if overwatch > 0.0 {
        VOLLEY_TRIALS
    } else {
        FIGHT_TRIALS
    };
    for (mut game, number) in trials::trials(battle, count).zip(0..) {
        game.follow_with(Task::Overwatch {
            unit: target,
            target: unit,
        });
        trials::play_out(&mut game);
        let left = match assault::may_press_on(&game, unit, target) {
            true if game[unit].models == battle[unit].models => Some(roll),
            true => assault::measure_charge(&game, unit, target),
            false => None,
        };
        let chance = left.map_or(0.0, ChargeRoll::chance);
        chances += chance;
        if let Some(left) = left.filter(|_| number < FIGHT_TRIALS && chance > 0.0) {
            let losses = try_fight(&mut game, unit, target, left);
            fought += chance;
            lost = [0, 1].map(|side| lost[side] + chance * losses[side]);
        }
    }
    let [dealt, taken] = lost.map(|lost| lost / fought.max(f64::MIN_POSITIVE));
    Ok(ChargePreview {
        roll,
        chance: if overwatch > 0.0 {
            uncertain(chances / f64::from(count))
        } else {
            roll.chance()
        },
        path: approach.stride.path.to_vec(),
        detour: detour(battle.distance(unit, target), &approach, roll),
        overwatch,
        dealt,
        taken,
        steps: assault::steps_after_charge(battle, unit, target, roll),
        is_slowed: assault::slows(battle, target, roll)
            && (battle.members(unit))
                .any(|model| !battle[model.profile].has(Rule::AssaultGrenades)),
    })
}

/// Charges with a roll that is long enough, and gives the wounds that the target and the
/// charger lose to the blows.
fn try_fight(game: &mut Game, unit: UnitId, target: UnitId, roll: ChargeRoll) -> [f64; 2] {
    let (events, before) = (
        &mut Events::muted(),
        [target, unit].map(|side| game.wounds_left(side)),
    );
    let mut rolled = 0;
    while rolled < roll.needs {
        rolled = assault::throw_for_charge(game, unit, roll, events);
    }
    assault::close_with(game, unit, target, roll, rolled, events);
    trials::play_out(game);
    if let Some(fight) = game
        .fights
        .iter()
        .position(|fight| fight.units.contains(&unit))
    {
        assault::begin_fight(game, fight);
        game.agenda
            .retain(|task| !matches!(task, Task::FightResult));
        trials::play_out(game);
    }
    [
        before[0] - game.wounds_left(target),
        before[1] - game.wounds_left(unit),
    ]
}

fn detour(straight: f32, approach: &Approach, roll: ChargeRoll) -> Option<String> {
    if f32::from(roll.needs) <= (straight - TOLERANCE).ceil().max(2.0) {
        return None;
    }
    let (path, way) = (&approach.stride.path, approach.length);
    let across = path[0].at.distance(approach.stride.end().at);
    let walked: f32 = path
        .windows(2)
        .map(|leg| leg[0].at.distance(leg[1].at))
        .sum();
    let climbs = way - walked > climb(0, 1) / 2.0;
    let cause = match (climbs, walked - across > 0.1) {
        (true, true) => "each floor costs 3\", and it goes round what is in the way",
        (true, false) => "each floor costs 3\"",
        (false, true) => "it goes round what is in the way",
        (false, false) => "the nearest places in contact are taken or shut off",
    };
    // A hair over a whole inch takes the next one, and must be seen to.
    let places = if way - (f32::from(roll.needs) - 1.0) < 0.1 {
        2
    } else {
        1
    };
    let way = way.max(f32::from(roll.needs) - 0.99);
    Some(format!(
        "They are {straight:.places$}\" apart, but the way is {way:.places$}\": {cause}."
    ))
}
