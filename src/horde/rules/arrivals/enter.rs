//! Coming on over an edge.

use crate::horde::army::{ProfileId, RuleSet};
use crate::horde::formation::{Base, Obstruction, Stride};
use crate::horde::rules::movement::{self, GLIDE, MOVE};
use crate::horde::rules::shooting;
use crate::horde::state::{
    Arrival, Battle, Entry, EntryRoll, Event, Events, Game, Reason, Refusal, Reserve, Roll,
    refuse_if,
};
use crate::horde::terrain::TOLERANCE;

/// The first `count` of a unit's models, if that many may enter now.
pub fn entrants(battle: &Battle, reserve: Reserve, count: usize) -> Result<&[ProfileId], Refusal> {
    let models = reserve.models(&battle.level);
    let is_whole = count == models.len();
    let is_due = is_whole == super::entry_edge(battle, reserve).is_some()
        && battle.reserves.roll.is_none_or(|roll| roll.models == count);
    models
        .get(..count)
        .filter(|_| is_due && count > 0)
        .ok_or(Refusal::NoRoom)
}

pub fn roll_to_enter(game: &mut Game, reserve: Reserve, models: usize, events: &mut Events) {
    let each = reserve.models(&game.level).iter().take(models);
    let rules = each.fold(RuleSet::NONE, |all, &id| all | game[id].kit.rules);
    let mut rolls = Events::recording();
    let inches = movement::roll_difficult(game, game.next_ids().0, rules, &mut rolls);
    // It names no unit, for there is none yet.
    for event in rolls.take() {
        if let Event::Roll(roll) = event {
            events.tell(|| Event::Roll(Roll { unit: None, ..roll }));
        }
    }
    game.reserves.roll = Some(EntryRoll { models, inches });
}

pub fn check_entry(battle: &Battle, reserve: Reserve, entry: &Entry) -> Result<(), Refusal> {
    let (strides, allowance, terrain) =
        (&entry.strides, f32::from(entry.allowance), battle.terrain());
    let models = entrants(battle, reserve, strides.len())?;
    let edge = super::entry_edge(battle, reserve).unwrap_or(reserve.edge);
    let starts_on_edge = |stride: &Stride| {
        stride.is_sound()
            && stride
                .path
                .iter()
                .all(|spot| terrain.on_board(spot.at, -TOLERANCE))
            && stride.path[0].floor == 0
            && edge.inset_of(terrain.size(), stride.path[0].at) <= TOLERANCE
    };
    refuse_if([(!strides.iter().all(starts_on_edge), Refusal::NotFromEdge)])?;
    let bases = super::newcomers_at(battle, models, strides.iter().map(Stride::end));
    let swoops = allowance > MOVE;
    let lengths = strides.iter().map(|stride| match swoops {
        true => stride.span(),
        false => terrain.path_length(&stride.path),
    });
    let length = lengths.fold(0.0, f32::max);
    let is_walled = |(stride, base): (&Stride, &Base)| {
        let mut legs = stride.path.windows(2);
        legs.any(|leg| {
            terrain
                .obstacle_between(leg[0].at, leg[1].at, base.radius)
                .is_some()
        })
    };
    let is_bogged = |stride: &Stride| movement::crosses_difficult(battle, &stride.path);
    let can_swoop = allowance <= GLIDE && models.iter().all(|&id| battle[id].flies());
    refuse_if([
        (
            length > allowance + TOLERANCE,
            Obstruction::TooFar { length, allowance }.into(),
        ),
        (swoops && !can_swoop, Refusal::Unable),
        (
            !swoops && strides.iter().zip(&bases).any(is_walled),
            Obstruction::Impassable.into(),
        ),
        (
            !swoops && battle.reserves.roll.is_none() && strides.iter().any(is_bogged),
            Refusal::TerrainUnrolled,
        ),
    ])?;
    if let Some(target) = entry.bombs {
        let has_bombs = swoops && shooting::carries_bombs(battle, models[0]);
        shooting::check_bombing(battle, has_bombs, &bases[0], &strides[0], target)?;
    }
    Ok(battle.crowd().check_placing(&bases)?)
}

pub fn enter(
    game: &mut Game,
    reserve: Reserve,
    entry: &Entry,
    reason: Option<&Reason>,
    events: &mut Events,
) {
    let Some(muster) = reserve.muster(&game.level) else {
        return;
    };
    let (name, allowance, count) = (&muster.name, entry.allowance, entry.strides.len());
    if let Some(EntryRoll { inches, .. }) = game.reserves.roll.take()
        && allowance > inches
    {
        events.tell(|| {
            Event::Remark(format!("{inches}\" is too short to bring the {name} wholly on, so the move is {allowance}\"."))
        });
    }
    let (strides, allowance) = (entry.strides.clone(), f32::from(allowance));
    let unit = super::arrive(
        game,
        name,
        &muster.models,
        strides,
        Arrival::Entered,
        allowance,
        reason,
        events,
    );
    game.unit_mut(unit).swooping = allowance > MOVE;
    shooting::drop_bombs(game, game[unit].models[0], entry.bombs);
    game.reserves.due.pop_front();
    if count < muster.models.len() {
        let ahead = reserve.ahead + count;
        game.reserves.waiting.push(Reserve { ahead, ..reserve });
    }
    super::next_arrival(game, events);
}
