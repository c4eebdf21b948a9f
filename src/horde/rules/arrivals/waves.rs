//! What each round sends, and from which edge. Both have dice of their own, keyed by the seed and
//! the round, so that one seed sends the same waves whatever the layout or the play.

use crate::horde::army::{Purpose, Role};
use crate::horde::level::Level;
use crate::horde::state::{Event, Events, Game, Goal, Reroll, Reserve, Roll, WavePick, cell};
use crate::table::{Dice, Edge};

/// Rolls this round's wave and gives each of its units an edge.
pub fn roll(game: &Game, events: &mut Events) -> Vec<Reserve> {
    roll_for(game, game.round, events)
}

/// The next round's wave, if the mission shows it early.
pub fn foretell(game: &Game) -> Vec<Reserve> {
    match game.level.mission() {
        Some(mission) if mission.forewarned => roll_for(game, game.round + 1, &mut Events::muted()),
        _ => Vec::new(),
    }
}

fn roll_for(game: &Game, round: u32, events: &mut Events) -> Vec<Reserve> {
    let (level, setup) = (game.level(), game.setup());
    if level.plain_worth(round) == 0 && level.mission().is_some() {
        return Vec::new();
    }
    let edges: Vec<Edge> = level.edges_in(round);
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
                let side = die(edges.len(), Purpose::Edge, &mut dice, events);
                edges[usize::from(side) - 1]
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

/// Cells of the wave table whose worths add up to the round, as the level scales it.
pub fn picks(
    level: &Level,
    round: u32,
    harder_opening: bool,
    dice: &mut Dice,
    events: &mut Events,
) -> Vec<WavePick> {
    let worths = level.waves.len();
    let plain: usize = level.plain_worth(round) as usize;
    let is_opening = plain <= worths && !harder_opening;
    let (mut left, mut picks) = (level.worth_of(round), Vec::new());
    while left > 0 {
        let worth = if is_opening {
            left.min(plain) as u8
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
