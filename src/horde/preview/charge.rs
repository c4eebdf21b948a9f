//! A charge before it is declared: its chance after overwatch, and the fight that would follow.

use std::ops::RangeInclusive;

use super::chain;
use super::trials::{self, VOLLEY_TRIALS, uncertain};
use crate::horde::army::Rule;
use crate::horde::formation::{Approach, Stride};
use crate::horde::ids::UnitId;
use crate::horde::rules::assault::{self, ChargeRoll};
use crate::horde::state::{Battle, Events, Game, Refusal, Task};
use crate::horde::terrain::Spot;

const FIGHT_TRIALS: u32 = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct ChargePreview {
    pub roll: ChargeRoll,
    /// Of reaching the target, counting what overwatch may do.
    pub chance: f64,
    /// The closest charger's way into contact.
    pub lead: Stride,
    /// That way's length, part by part, and the roll that it comes to.
    pub sum: String,
    /// The way that makes it roll for terrain, and the piece that it first crosses.
    pub hindrance: Option<(Vec<Spot>, usize)>,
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
        sum: sum(battle.distance(unit, target), &approach, roll),
        hindrance: assault::difficult_way(battle, unit, target, &approach).and_then(|way| {
            let mut pieces = way
                .windows(2)
                .flat_map(|leg| battle.terrain().hindrances(leg[0], leg[1]));
            Some((way.to_vec(), pieces.next()?))
        }),
        lead: approach.stride,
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

/// `apart` is the distance between the two units.
fn sum(apart: f32, approach: &Approach, roll: ChargeRoll) -> String {
    /// Less than this is not worth a word, in inches.
    const SLIGHT: f32 = 0.05;
    let (path, needs) = (&approach.stride.path, roll.needs);
    let legs = path.windows(2).map(|leg| leg[0].at.distance(leg[1].at));
    let (across, walked) = (
        path[0].at.distance(approach.stride.end().at),
        legs.sum::<f32>(),
    );
    // A hair over a whole inch takes the next one, and must be seen to.
    let over = approach.length - f32::from(needs - 1);
    let (places, way) = match needs > 2 && over < 0.1 {
        true => (2, approach.length.max(f32::from(needs) - 0.99)),
        false => (1, approach.length),
    };
    let scale = 10_f32.powi(places as i32);
    let rounded = |inches: f32| (inches * scale).round() / scale;
    let extras = [
        (walked - across, "round what is in the way"),
        (approach.length - walked, "of climb"),
    ];
    let extras = Vec::from_iter(extras.into_iter().filter(|extra| extra.0 >= SLIGHT));
    // The parts as they are written add up to the whole.
    let straight = (rounded(way) - extras.iter().map(|extra| rounded(extra.0)).sum::<f32>()).abs();
    let mut sum = format!("{straight:.places$}\" straight");
    for (inches, cause) in &extras {
        sum += &format!(" + {:.places$}\" {cause}", rounded(*inches));
    }
    if !extras.is_empty() {
        sum += &format!(" = {:.places$}\"", rounded(way));
    }
    let shut_out = match across > apart + 0.5 {
        true => " The nearest places in contact are taken or shut off.",
        false => "",
    };
    format!("{sum}, so it needs {needs}.{shut_out}")
}
