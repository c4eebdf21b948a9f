//! How long each beat is on screen at normal speed. A turn has a budget, which goes to its drama.

use crate::app::horde::beats::{self, Beat, Kind};
use crate::app::horde::rolls::{is_rolled_singly, picks_a_place};
use crate::app::horde::{HordeSession, takes_orders};
use crate::app::play::Played;
use crate::horde::{Event, Game, MoveKind, Notice, Phase, Seat, Side, Waiting, ai};
use crate::table::{Events, Players, Rules};

/// A turn up to this many seconds long is not hurried. A longer one nears `LONGEST_TURN`, and
/// `PATIENCE` says how slowly.
const UNHURRIED_TURN: f32 = 5.0;
const LONGEST_TURN: f32 = 13.5;
const PATIENCE: f32 = 36.0;
/// Beats that together need more than the budget are cut to no less than this share.
const DEEPEST_CUT: f32 = 0.2;
/// A volley that does no harm gets this share of the time.
const HARMLESS: f32 = 0.35;
/// A person's own move, which they have seen already as they dragged it.
const OWN_MOVE: f32 = 0.3;

/// Seconds: as long as something would like, and as short as it can bear.
#[derive(Clone, Copy, Debug, Default)]
struct Length {
    full: f32,
    least: f32,
}

impl Length {
    fn of(game: &Game, beat: &Beat, events: &[&Event]) -> Self {
        let sum: f32 = weights(game, events).sum();
        let is_harm = |event: &&Event| {
            matches!(
                event,
                Event::Wounded { .. }
                    | Event::Casualty { .. }
                    | Event::Notice {
                        notice: Notice::Damaged(_),
                        ..
                    }
            )
        };
        let (full, least) = match beat.kind {
            Kind::Wave => (1.8, 0.8),
            Kind::March => (1.4, 0.45),
            Kind::Duel => (1.4, 0.7),
            Kind::Fall | Kind::LastStand => (1.7, 1.0),
            Kind::Volley if !events.iter().any(is_harm) => (sum * HARMLESS, 0.1),
            Kind::Volley | Kind::Blast | Kind::Charge | Kind::Retreat => (sum, 0.25),
            Kind::Fight => (sum, 0.4),
            Kind::Other => (sum, 0.0),
        };
        Self {
            full,
            least: f32::min(least, full),
        }
    }

    fn add(&mut self, game: &Game, events: &[&Event]) {
        for (beat, events) in beats::all(game, events) {
            let length = Self::of(game, &beat, events);
            self.full += length.full;
            self.least += length.least;
        }
    }
}

/// The clock of one side's turn.
#[derive(Default)]
pub struct Pace {
    turn: Option<(u32, Side)>,
    /// How many orders the player had given when the rest of the turn was last tried out.
    rehearsed_after: Option<u64>,
    left: Length,
    /// What the beats so far would have taken unhurried.
    full_so_far: f32,
    spent: f32,
    /// The round and the seconds of the swarm's latest turn.
    pub swarm_turn: (u32, f32),
}

impl Pace {
    /// How long each of a beat's events holds the screen, and the share of its full time that is.
    pub fn allot(
        &mut self,
        session: &HordeSession,
        beat: &Beat,
        events: &[&Event],
    ) -> (Vec<f32>, f32) {
        let game = session.game();
        let length = Length::of(game, beat, events);
        let seconds = if session.is_live() && takes_orders(game) {
            if beat.kind == Kind::March {
                OWN_MOVE
            } else {
                length.full
            }
        } else if length.full == 0.0 {
            0.0
        } else {
            self.keep_up_with(session);
            let hurried = self.take(length);
            self.spend(hurried);
            if session.is_studied() {
                length.full
            } else {
                hurried
            }
        };
        let share = seconds / length.full.max(f32::EPSILON);
        let mut holds = vec![0.0; events.len()];
        if beat.kind == Kind::March || beat.kind == Kind::Wave || beat.kind.is_dramatic() {
            holds[events.len() - 1] = seconds;
        } else if seconds > 0.0 {
            // In a hurry the dice come all at once, and the time goes to shots and blows.
            let bias = 3.0 - 2.0 * share.min(1.0);
            holds = weights(game, events)
                .map(|weight| weight.powf(bias))
                .collect();
            let sum: f32 = holds.iter().sum();
            holds.iter_mut().for_each(|hold| *hold *= seconds / sum);
        }
        (holds, share)
    }

    pub fn spend(&mut self, seconds: f32) {
        self.spent += seconds;
        if let Some((round, Side::Attacker)) = self.turn {
            self.swarm_turn = (round, self.spent);
        }
    }

    fn keep_up_with(&mut self, session: &HordeSession) {
        let turn = Some((session.game().round(), session.game().side()));
        if self.turn != turn {
            *self = Self {
                turn,
                swarm_turn: self.swarm_turn,
                ..Self::default()
            };
        }
        let orders = Some(session.orders_given());
        if std::mem::replace(&mut self.rehearsed_after, orders) != orders || self.left.full <= 0.01
        {
            self.left = Length::default();
            self.left
                .add(session.game(), &Vec::from_iter(session.coming()));
            // Under other rules a position may be one that these could never reach.
            if session.history().drift().is_none() {
                rehearse(session.game().hasty(), &mut self.left);
            }
        }
    }

    /// A beat's part of what is left of the budget.
    fn take(&mut self, beat: Length) -> f32 {
        let (full, least) = (
            self.left.full.max(beat.full),
            self.left.least.max(beat.least),
        );
        let room = budget(self.full_so_far + full) - self.spent;
        self.left = Length {
            full: full - beat.full,
            least: least - beat.least,
        };
        self.full_so_far += beat.full;
        if room >= full {
            beat.full
        } else if room >= least {
            beat.least + (beat.full - beat.least) * (room - least) / (full - least)
        } else {
            beat.least * (room / least.max(f32::EPSILON)).max(DEEPEST_CUT)
        }
    }
}

fn budget(full: f32) -> f32 {
    let over = (full - UNHURRIED_TURN).max(0.0);
    UNHURRIED_TURN + (LONGEST_TURN - UNHURRIED_TURN) * (1.0 - (-over / PATIENCE).exp())
}

/// Plays the rest of the turn on a copy, to learn how much there will be to show.
fn rehearse(mut game: Game, length: &mut Length) {
    let (turn, mut gathered) = ((game.round(), game.side()), Vec::<Vec<Event>>::new());
    loop {
        let next = game.unexplained().or_else(|| {
            let is_asked = matches!(
                game.waiting(),
                Waiting::Answer(_) | Waiting::FreeMove { .. }
            );
            is_asked.then(|| ai::stand_ins::command(&game, Seat::Hold))
        });
        let next = next.filter(|_| (game.round(), game.side()) == turn);
        let is_gathered = next.as_ref().is_some_and(|next| game.is_gathered(next));
        if !is_gathered {
            gathered.sort_by(|a, b| {
                game.place_in_gathering(a)
                    .total_cmp(&game.place_in_gathering(b))
            });
            length.add(&game, &Vec::from_iter(gathered.iter().flatten()));
            gathered.clear();
        }
        let mut events = Events::recording();
        if next.is_none_or(|next| game.apply_or_forfeit(&next, &mut events).is_err()) {
            return;
        }
        match is_gathered {
            true => gathered.push(events.take()),
            false => length.add(&game, &Vec::from_iter(&events.take())),
        }
    }
}

/// Each event's seconds when there is no hurry.
fn weights<'a>(game: &'a Game, events: &'a [&Event]) -> impl Iterator<Item = f32> + 'a {
    let each = events.iter().enumerate();
    each.map(|(index, event)| weight(game, event, events.get(index + 1).copied()))
}

fn weight(game: &Game, event: &Event, next: Option<&Event>) -> f32 {
    match event {
        Event::Moved {
            kind: MoveKind::PileIn,
            ..
        } => 0.25,
        Event::Moved { .. } => 0.7,
        Event::Roll(roll) if picks_a_place(roll) => 0.0,
        Event::Roll(roll) if is_rolled_singly(roll.purpose) => pause_unless_more(next),
        Event::Roll(_) => 0.3,
        Event::Fired { .. } | Event::Cast { .. } => 0.65,
        Event::Template { .. } | Event::Blast { .. } => 0.75,
        Event::Struck { .. } => 0.5,
        Event::Wounded { .. } | Event::Casualty { .. } => pause_unless_more(next),
        Event::Notice { notice, .. }
            if game.phase() != Phase::Deployment && is_called_out(*notice) =>
        {
            0.45
        }
        Event::Ended(_) => 0.6,
        Event::Embarked { .. } => 0.3,
        _ => 0.0,
    }
}

/// The others only explain the dice beside them.
fn is_called_out(notice: Notice) -> bool {
    !matches!(
        notice,
        Notice::SteppedIn { .. }
            | Notice::WoundsLost { .. }
            | Notice::Precise { .. }
            | Notice::Picked { .. }
            | Notice::Rent { .. }
            | Notice::Strikes { .. }
            | Notice::OutOfStep { .. }
            | Notice::FocusedFire { .. }
            | Notice::ScattersAgain
            | Notice::TakenBack
            | Notice::Fires { .. }
            | Notice::Harmless { .. }
            | Notice::Pierced { .. }
            | Notice::HammerOfWrath { .. }
            | Notice::BailsOut
    )
}

/// A run of saves and casualties is shown at once, and then given time to be read.
fn pause_unless_more(next: Option<&Event>) -> f32 {
    match next {
        Some(Event::Roll(roll)) if is_rolled_singly(roll.purpose) => 0.0,
        Some(Event::Wounded { .. } | Event::Casualty { .. }) => 0.0,
        Some(Event::Notice {
            notice: Notice::SteppedIn { .. },
            ..
        }) => 0.0,
        _ => 0.6,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::play::testing::last_stand;

    /// Every beat of a game, with its length and its events.
    fn beats_of(mut game: Game) -> Vec<(Beat, Length, Vec<Event>)> {
        let mut all = Vec::new();
        while let Some(command) = game.automatic() {
            let mut events = Events::recording();
            game.apply(&command, &mut events).unwrap();
            let events = events.take();
            let events = Vec::from_iter(&events);
            let cut = Vec::from_iter(beats::all(&game, &events));
            assert_eq!(
                cut.iter().map(|beat| beat.1.len()).sum::<usize>(),
                events.len()
            );
            for (beat, own) in cut {
                let length = Length::of(&game, &beat, own);
                all.push((
                    beat,
                    length,
                    own.iter().map(|&event| event.clone()).collect(),
                ));
            }
        }
        all
    }

    #[test]
    fn a_volley_that_does_nothing_takes_a_moment_and_a_great_fall_has_its_own_beat() {
        let game = last_stand(Seat::Hold, 1);
        let is_captain = |event: &Event| matches!(event, Event::Casualty { model, .. } if game.has_model(*model) && game.profile(*model).name == "Captain");
        let (beats, mut volleys) = (beats_of(game.clone()), [Vec::new(), Vec::new()]);
        for (_, length, events) in beats.iter().filter(|beat| beat.0.kind == Kind::Volley) {
            let kills = events
                .iter()
                .any(|event| matches!(event, Event::Casualty { .. } | Event::Wounded { .. }));
            volleys[usize::from(kills)].push(length.full);
        }
        let [harmless, deadly] = volleys.map(|all| all.iter().sum::<f32>() / all.len() as f32);
        assert!(
            harmless < 1.0 && deadly > 2.0 * harmless,
            "{harmless} {deadly}"
        );
        let (beat, length, events) = beats
            .iter()
            .find(|beat| beat.2.iter().any(is_captain))
            .unwrap();
        assert_eq!(
            (beat.kind, events.len(), length.least),
            (Kind::Fall, 1, 1.0)
        );
    }

    #[test]
    fn a_long_turn_takes_its_time_from_the_routine_and_not_from_the_drama() {
        let (fall, volley) = (
            Length {
                full: 1.7,
                least: 1.0,
            },
            Length {
                full: 1.7,
                least: 0.1,
            },
        );
        let left = Length {
            full: 41.0 * 1.7,
            least: 5.0,
        };
        let mut pace = Pace {
            left,
            ..Pace::default()
        };
        let taken = Vec::from_iter([fall].into_iter().chain([volley; 40]).map(|beat| {
            let seconds = pace.take(beat);
            pace.spend(seconds);
            seconds
        }));
        assert!(taken[0] > 1.0 && taken[1] < 0.35 && pace.spent <= LONGEST_TURN);
    }
}
