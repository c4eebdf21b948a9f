//! What each round sends, and from which edge. Both have dice of their own, keyed by the seed and
//! the round, so that one seed sends the same waves whatever the layout or the play.

use serde::{Deserialize, Serialize};

use crate::horde::catalogue::{ProfileId, Role};
use crate::horde::level::Muster;
use crate::horde::terrain::Edge;
use crate::horde::{Event, Events, Game, Goal, Level, Purpose, Reroll, Roll, WavePick};
use crate::table::Dice;

/// A unit that has been rolled and has not come to the board yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserve {
    pub pick: WavePick,
    /// Which of its cell's units it is.
    pub place: usize,
    pub edge: Edge,
    /// How many of its models have gone on ahead, through a way too narrow for them all.
    pub ahead: usize,
}

impl Reserve {
    /// The models that have yet to come. There are none only in a damaged save.
    pub fn models(self, level: &Level) -> &[ProfileId] {
        let whole = cell(level, self.pick).and_then(|cell| cell.get(self.place));
        whole
            .and_then(|whole| whole.models.get(self.ahead..))
            .unwrap_or_default()
    }

    /// The same with their unit's name, if there are any.
    pub fn muster(self, level: &Level) -> Option<Muster> {
        let (whole, left) = (cell(level, self.pick)?.get(self.place)?, self.models(level));
        (!left.is_empty()).then(|| Muster {
            name: whole.name.clone(),
            models: left.to_vec(),
        })
    }
}

fn cell(level: &Level, pick: WavePick) -> Option<&Vec<Muster>> {
    let rows = level.waves.get(usize::from(pick.worth).checked_sub(1)?)?;
    rows.get(usize::from(pick.row).checked_sub(1)?)
}

/// Rolls this round's wave and gives each of its units an edge.
pub fn roll(game: &Game, events: &mut Events) -> Vec<Reserve> {
    let (level, setup, round) = (game.level(), game.setup(), game.round);
    let stream = |purpose| Dice::stream(setup.seed, purpose, round.into());
    let picks = picks(
        level,
        round,
        setup.options.harder_opening,
        &mut stream("wave"),
        events,
    );
    events.tell(|| Event::Wave {
        round,
        picks: picks.clone(),
    });
    let mut dice = stream("edge");
    let mut reserves: Vec<Reserve> = Vec::new();
    for pick in picks {
        for (place, muster) in cell(level, pick).into_iter().flatten().enumerate() {
            // An ambusher uses its edge only if it finds no hiding place, so that die is not shown.
            let is_ambusher = game[muster.models[0]].role == Role::Infiltrator;
            let mut unheard = Events::muted();
            let events = if is_ambusher {
                &mut unheard
            } else {
                &mut *events
            };
            let shared = reserves
                .last()
                .filter(|_| place > 0 && setup.options.one_side_per_cell);
            let edge = shared.map(|reserve| reserve.edge).unwrap_or_else(|| {
                let side = die(level.edges.len(), Purpose::Edge, &mut dice, events);
                level.edges[usize::from(side) - 1]
            });
            reserves.push(Reserve {
                pick,
                place,
                edge,
                ahead: 0,
            });
        }
    }
    reserves
}

/// Cells of the wave table whose worths add up to the round.
pub fn picks(
    level: &Level,
    round: u32,
    harder_opening: bool,
    dice: &mut Dice,
    events: &mut Events,
) -> Vec<WavePick> {
    let worths = level.waves.len();
    let is_opening = round as usize <= worths && !harder_opening;
    let (mut left, mut picks) = (round as usize, Vec::new());
    while left > 0 {
        let worth = if is_opening {
            left as u8
        } else {
            die(left.min(worths), Purpose::Worth, dice, events)
        };
        let rows = level.waves[usize::from(worth) - 1].len();
        for _ in 0..left / usize::from(worth) {
            picks.push(WavePick {
                worth,
                row: die(rows, Purpose::Row, dice, events),
            });
        }
        left %= usize::from(worth);
    }
    picks
}

/// A die of one to six sides, made of a D6: in equal bands if it can be, or else by rolling again.
fn die(sides: usize, purpose: Purpose, dice: &mut Dice, events: &mut Events) -> u8 {
    let sides = sides as u8;
    if sides == 1 {
        return 1;
    }
    let mut again = None;
    loop {
        let face = dice.d6();
        let number = face.div_ceil(6 / sides);
        let goal = if number <= sides {
            Goal::Gives(number)
        } else {
            Goal::AtMost(sides)
        };
        events.tell(|| {
            Event::Roll(Roll {
                purpose,
                unit: None,
                dice: vec![face],
                goal,
                again,
            })
        });
        if number <= sides {
            return number;
        }
        again = Some(Reroll::NoSuchPlace);
    }
}
