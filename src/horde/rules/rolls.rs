//! Rolling the game's dice, and telling every face.

use smallvec::SmallVec;

use super::conditions;
use crate::horde::army::{NEVER, Purpose, Rule, Test};
use crate::horde::ids::UnitId;
use crate::horde::state::{Event, Events, Game, Goal, Reroll, Roll, SCATTER_HIT};
use crate::table::{Vector, shapes};

/// The few dice of one distance or table roll.
pub type Handful = SmallVec<[u8; 4]>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    pub count: u16,
    /// How many of those were 6s.
    pub sixes: u16,
    /// The dice that ended as 1s.
    pub ones: u16,
}

pub fn tell_roll(
    events: &mut Events,
    purpose: Purpose,
    unit: UnitId,
    dice: &[u8],
    goal: Goal,
    again: Option<Reroll>,
) {
    if !dice.is_empty() {
        events.tell(|| {
            Event::Roll(Roll {
                purpose,
                unit: Some(unit),
                dice: dice.to_vec(),
                goal,
                again,
            })
        });
    }
}

pub fn total(dice: &[u8]) -> u8 {
    dice.iter().sum()
}

pub fn highest(dice: &[u8]) -> u8 {
    dice.iter().copied().max().unwrap_or(0)
}

/// A D3, from a D6.
pub fn halved(dice: &[u8]) -> u8 {
    total(dice).div_ceil(2)
}

pub fn handful(game: &mut Game, count: usize) -> Handful {
    (0..count).map(|_| game.dice.d6()).collect()
}

/// Rolls some dice for a number, which `read` makes of them.
pub fn roll_for(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    count: usize,
    read: impl Fn(&[u8]) -> u8,
    events: &mut Events,
) -> u8 {
    let dice = handful(game, count);
    let number = read(&dice);
    tell_roll(events, purpose, unit, &dice, Goal::Gives(number), None);
    number
}

/// A rule rolls the dice whose bits are set again, and reads the whole handful.
pub fn roll_again(
    game: &mut Game,
    rule: Rule,
    purpose: Purpose,
    unit: UnitId,
    dice: &mut [u8],
    which: u8,
    read: impl Fn(&[u8]) -> u8,
    events: &mut Events,
) -> u8 {
    let mut fresh = Handful::new();
    for (index, die) in dice.iter_mut().enumerate() {
        if which & 1 << index != 0 {
            *die = game.dice.d6();
            fresh.push(*die);
        }
    }
    let number = read(dice);
    let again = Some(Reroll::Rule(rule));
    tell_roll(events, purpose, unit, &fresh, Goal::Gives(number), again);
    number
}

pub fn roll_test(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    count: u16,
    test: Test,
    events: &mut Events,
) -> Passed {
    roll_test_with(game, purpose, unit, count, test, &mut 0, events)
}

/// `spare` re-rolls are spent on failures that have none of their own.
pub fn roll_test_with(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    count: u16,
    test: Test,
    spare: &mut u8,
    events: &mut Events,
) -> Passed {
    if test.needs <= 1 || test.needs >= NEVER {
        return Passed {
            count: if test.needs <= 1 { count } else { 0 },
            ..Passed::default()
        };
    }
    let mut passed = Passed::default();
    let causes = [
        None,
        test.again.rule().map(Reroll::Rule),
        Some(Reroll::Onlookers),
    ];
    let mut left = [count, 0, 0];
    for (batch, again) in causes.into_iter().enumerate() {
        let mut dice = Vec::new();
        for _ in 0..left[batch] {
            let face = game.dice.d6();
            passed.count += u16::from(face >= test.needs);
            passed.sixes += u16::from(face == 6);
            if batch == 0 && test.retries(face) {
                left[1] += 1;
            } else if batch == 0 && face < test.needs && *spare > 0 {
                *spare -= 1;
                left[2] += 1;
            } else {
                passed.ones += u16::from(face == 1);
            }
            if events.is_recording() {
                dice.push(face);
            }
        }
        let goal = Goal::AtLeast(test.needs);
        tell_roll(events, purpose, unit, &dice, goal, again);
    }
    if matches!(purpose, Purpose::Hit | Purpose::Wound) {
        count_luck(game, unit, count, passed.count, test.chance());
    }
    passed
}

pub fn count_luck(game: &mut Game, unit: UnitId, rolls: u16, passed: u16, chance: f64) {
    let side = game[unit].side;
    game.tally.luck[side as usize].record(rolls.into(), passed.into(), chance);
}

pub fn passes(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    needs: u8,
    events: &mut Events,
) -> bool {
    roll_test(game, purpose, unit, 1, Test::on(needs), events).count > 0
}

/// The two dice of a Leadership test. Double 1 passes whatever the value.
pub fn roll_leadership(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    value: u8,
    events: &mut Events,
) -> (bool, u8) {
    let (dice, value) = (handful(game, 2), value.max(2));
    tell_roll(events, purpose, unit, &dice, Goal::TotalAtMost(value), None);
    (total(&dice) <= value, total(&dice))
}

pub fn passes_leadership(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    events: &mut Events,
) -> bool {
    roll_leadership(
        game,
        purpose,
        unit,
        conditions::leadership(game, unit),
        events,
    )
    .0
}

/// A test of a characteristic, which a 6 always fails.
pub fn passes_characteristic(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    value: u8,
    events: &mut Events,
) -> bool {
    let (face, value) = (game.dice.d6(), value.clamp(1, 5));
    tell_roll(events, purpose, unit, &[face], Goal::AtMost(value), None);
    face <= value
}

/// The scatter die: its arrow, or `None` for a hit.
pub fn roll_arrow(
    game: &mut Game,
    purpose: Purpose,
    unit: UnitId,
    events: &mut Events,
) -> Option<Vector> {
    let face = game.dice.d6();
    let degrees = (face < SCATTER_HIT).then(|| game.dice.between(0.0, 360.0));
    let goal = Goal::Arrow(degrees.map(|degrees| degrees.round() as u16));
    tell_roll(events, purpose, unit, &[face], goal, None);
    degrees.map(shapes::toward)
}
