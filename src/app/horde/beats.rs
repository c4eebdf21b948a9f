//! Cuts events into beats: a march, a volley, a charge, a fight, a hero's fall.

use crate::horde::army::{Profile, Rule};
use crate::horde::{Event, Fate, Game, ModelId, MoveKind, Notice, Phase, Purpose, Side, UnitId};

/// A march is shown in as few parts as each fill the window with table: about half a board deep.
const MARCH_DEPTH: f32 = 0.49;
const LEAST_MARCH_DEPTH: f32 = 23.5;
/// The defenders make a last stand when one in this many is left.
const LAST_FEW: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    /// Tests, notices and the turn of a phase.
    #[default]
    Other,
    Wave,
    /// Units that only arrive or move, all at once.
    March,
    Volley,
    Blast,
    Charge,
    Fight,
    Retreat,
    Duel,
    Fall,
    LastStand,
}

#[derive(Clone, Debug, Default)]
pub struct Beat {
    pub kind: Kind,
    /// How many events it has.
    pub length: usize,
    /// Who acts, and then on whom.
    pub units: Vec<UnitId>,
    /// A close-up is of these and not of their units.
    pub models: Vec<ModelId>,
}

impl Kind {
    pub fn is_dramatic(self) -> bool {
        matches!(self, Self::Duel | Self::Fall | Self::LastStand)
    }
}

pub fn is_great(profile: &Profile) -> bool {
    profile.is_monster() || profile.is_vehicle() || profile.has(Rule::IndependentCharacter)
}

/// The first beat of these events. `game` is as it is after them.
pub fn first(game: &Game, events: &[&Event]) -> Beat {
    let (mut beat, mut depth) = (Beat::default(), (f32::MAX, f32::MIN));
    let most_depth = (game.terrain().size().y * MARCH_DEPTH).max(LEAST_MARCH_DEPTH);
    // Where the events begin that lead up to the next action.
    let mut lead_up = None;
    for (index, &event) in events.iter().enumerate() {
        if let Some(mut moment) = moment(game, event, &events[index + 1..]) {
            if index == 0 || moment.kind == Kind::Wave {
                moment.length = index + 1;
                return moment;
            }
            return beat;
        }
        if matches!(event, Event::Order { .. } | Event::Arrived { .. }) {
            lead_up = lead_up.or(Some(index));
        }
        if let Some((kind, units)) = action(game, event, beat.kind) {
            depth = with_depth_of(event, depth);
            let goes_on = match beat.kind {
                Kind::Other => true,
                now if now != kind => false,
                Kind::March => depth.1 - depth.0 <= most_depth,
                Kind::Fight => true,
                _ => units.iter().all(|unit| beat.units.contains(unit)),
            };
            if !goes_on {
                beat.length = lead_up.unwrap_or(index);
                return beat;
            }
            if beat.kind != kind {
                beat.units.clear();
            }
            (beat.kind, lead_up) = (kind, None);
            units.into_iter().for_each(|unit| beat.involve(unit));
        } else if beat.kind != Kind::March && lead_up.is_none() {
            concerned(game, event)
                .into_iter()
                .for_each(|unit| beat.involve(unit));
        }
        beat.length = index + 1;
    }
    beat
}

/// Every beat of these events, each with its own.
pub fn all<'a, 'e>(
    game: &'a Game,
    mut events: &'a [&'e Event],
) -> impl Iterator<Item = (Beat, &'a [&'e Event])> {
    std::iter::from_fn(move || {
        let beat = first(game, events);
        let own = events
            .split_off(..beat.length)
            .filter(|own| !own.is_empty())?;
        Some((beat, own))
    })
}

impl Beat {
    fn involve(&mut self, unit: UnitId) {
        if !self.units.contains(&unit) {
            self.units.push(unit);
        }
    }
}

/// The beat of an event that gets one to itself.
fn moment(game: &Game, event: &Event, later: &[&Event]) -> Option<Beat> {
    let defenders = || game.roster(Side::Defender).to_vec();
    let (kind, units, models) = match *event {
        Event::Wave { .. } => (
            Kind::Wave,
            Vec::from_iter(defenders().first().copied()),
            Vec::new(),
        ),
        Event::PhaseBegan {
            side: Side::Attacker,
            phase: Phase::Movement,
            ..
        } if is_last_stand(game) => (Kind::LastStand, defenders(), Vec::new()),
        Event::Notice {
            notice:
                Notice::Duel {
                    challenger,
                    champion,
                },
            ..
        } => (Kind::Duel, Vec::new(), vec![challenger, champion]),
        Event::Casualty { model, fate, .. }
            if !matches!(fate, Fate::Fled | Fate::Vanished | Fate::Extracted) =>
        {
            let unit = game[model].unit;
            let is_of_unit = |event: &&Event| matches!(event, Event::Casualty { model, .. } if game[*model].unit == unit);
            let is_last = game[unit].side == Side::Defender
                && !game[unit].is_alive()
                && !later.iter().any(is_of_unit);
            (is_great(game.profile(model)) || is_last)
                .then(|| (Kind::Fall, Vec::new(), vec![model]))?
        }
        _ => return None,
    };
    Some(Beat {
        kind,
        length: 1,
        units,
        models,
    })
}

fn is_last_stand(game: &Game) -> bool {
    let at_first = game.tally().strength.first();
    let left = game.models_of(Side::Defender).count();
    at_first.is_some_and(|at_first| {
        left > 0 && left * LAST_FEW <= at_first.models[Side::Defender as usize] as usize
    })
}

/// The kind of beat that an event belongs to and who is in it, if the event says.
fn action(game: &Game, event: &Event, during: Kind) -> Option<(Kind, Vec<UnitId>)> {
    Some(match *event {
        Event::Fired { unit, target, .. } => (Kind::Volley, vec![unit, target]),
        Event::Cast { model, target, .. } => (Kind::Volley, vec![game[model].unit, target]),
        Event::Blast { unit, .. } if matches!(during, Kind::Other | Kind::March) => {
            (Kind::Blast, vec![unit])
        }
        Event::Struck { unit, target, .. } => (Kind::Fight, vec![unit, target]),
        Event::Notice {
            unit,
            notice: Notice::DeclaredCharge { target, .. },
        } => (Kind::Charge, vec![unit, target]),
        Event::Roll(ref roll) if roll.purpose == Purpose::Charge => {
            (Kind::Charge, vec![roll.unit?])
        }
        // Shells that miss are put down as mines.
        Event::Moved {
            kind: MoveKind::Place,
            ..
        } if matches!(during, Kind::Volley | Kind::Blast) => (during, Vec::new()),
        Event::Moved { unit, kind, .. } => {
            let kind = match kind {
                MoveKind::Charge => Kind::Charge,
                MoveKind::PileIn => Kind::Fight,
                MoveKind::FallBack | MoveKind::HitAndRun => Kind::Retreat,
                _ => Kind::March,
            };
            (kind, vec![unit])
        }
        _ => return None,
    })
}

/// The unit that a lesser event is about.
pub fn concerned(game: &Game, event: &Event) -> Option<UnitId> {
    match *event {
        Event::Roll(ref roll) => roll.unit,
        Event::Notice { unit, .. }
        | Event::Order { unit, .. }
        | Event::Moved { unit, .. }
        | Event::Embarked { unit, .. }
        | Event::Returned { unit, .. }
        | Event::Arrived { unit, .. } => Some(unit),
        Event::Wounded { model, .. }
        | Event::Healed { model, .. }
        | Event::Casualty { model, .. } => Some(game[model].unit),
        _ => None,
    }
    .filter(|&unit| game.has_unit(unit))
}

/// How far south and north a beat reaches, with this event's moves.
fn with_depth_of(event: &Event, depth: (f32, f32)) -> (f32, f32) {
    let Event::Moved { strides, .. } = event else {
        return depth;
    };
    let spots = strides.iter().flat_map(|stride| &stride.path);
    spots.fold(depth, |(south, north), spot| {
        (south.min(spot.at.y), north.max(spot.at.y))
    })
}
