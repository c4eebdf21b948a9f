//! Rolling the game's dice, and telling every face.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::catalogue::Rule;
use super::{Event, Events, Game, Goal, Purpose, Reroll, Roll, UnitId};
use crate::table::{Vector, shapes};

/// A number that no die reaches: no save, or no chance.
pub const NEVER: u8 = 7;
/// A scatter die shows a hit on two of its faces.
pub const SCATTER_HIT: u8 = 5;

/// The few dice of one distance or table roll.
pub type Handful = SmallVec<[u8; 4]>;

/// Which dice get their one re-roll, and by which rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Again {
    #[default]
    None,
    Ones(Rule),
    Failures(Rule),
}

impl Again {
    /// The better of two re-rolls, each with the rule that gives it, if any does.
    pub fn best_of(failures: Option<Rule>, ones: Option<Rule>) -> Self {
        let better = failures.map(Self::Failures).or(ones.map(Self::Ones));
        better.unwrap_or_default()
    }

    fn cause(self) -> Option<Reroll> {
        match self {
            Self::None => None,
            Self::Ones(rule) | Self::Failures(rule) => Some(Reroll::Rule(rule)),
        }
    }
}

/// A roll of one die for each attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Test {
    /// 1 passes without a roll.
    pub needs: u8,
    pub again: Again,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    pub count: u16,
    /// How many of those were 6s.
    pub sixes: u16,
}

impl Test {
    pub const CERTAIN: Self = Self::on(1);

    pub const fn on(needs: u8) -> Self {
        Self {
            needs,
            again: Again::None,
        }
    }

    fn retries(self, face: u8) -> bool {
        face < self.needs
            && match self.again {
                Again::None => false,
                Again::Ones(_) => face == 1,
                Again::Failures(_) => true,
            }
    }

    /// The chance of ending on any one passing face, such as a 6.
    pub fn chance_of_face(self) -> f64 {
        let retried = (1..=6).filter(|&face| self.retries(face)).count();
        (6 + retried) as f64 / 36.0
    }

    pub fn chance(self) -> f64 {
        f64::from(NEVER.saturating_sub(self.needs)) * self.chance_of_face()
    }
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

/// The chance that two dice total this or less; a double 1 always passes.
pub fn leadership_chance(value: u8) -> f64 {
    let ways: u8 = (2..=value.clamp(2, 12))
        .map(|roll| 6 - roll.abs_diff(7))
        .sum();
    f64::from(ways) / 36.0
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

impl Game {
    pub(super) fn handful(&mut self, count: usize) -> Handful {
        (0..count).map(|_| self.dice.d6()).collect()
    }

    /// Rolls some dice for a number, which `read` makes of them.
    pub(super) fn roll_for(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        count: usize,
        read: impl Fn(&[u8]) -> u8,
        events: &mut Events,
    ) -> u8 {
        let dice = self.handful(count);
        let number = read(&dice);
        tell_roll(events, purpose, unit, &dice, Goal::Gives(number), None);
        number
    }

    /// Fleet rolls the dice whose bits are set again, and reads the whole handful.
    pub(super) fn roll_fleet(
        &mut self,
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
                *die = self.dice.d6();
                fresh.push(*die);
            }
        }
        let number = read(dice);
        let again = Some(Reroll::Rule(Rule::Fleet));
        tell_roll(events, purpose, unit, &fresh, Goal::Gives(number), again);
        number
    }

    pub(super) fn roll_test(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        count: u16,
        test: Test,
        events: &mut Events,
    ) -> Passed {
        self.roll_test_with(purpose, unit, count, test, &mut 0, events)
    }

    /// `spare` re-rolls are spent on failures that have none of their own.
    pub(super) fn roll_test_with(
        &mut self,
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
                sixes: 0,
            };
        }
        let mut passed = Passed::default();
        let causes = [None, test.again.cause(), Some(Reroll::Onlookers)];
        let mut left = [count, 0, 0];
        for (batch, again) in causes.into_iter().enumerate() {
            let mut dice = Vec::new();
            for _ in 0..left[batch] {
                let face = self.dice.d6();
                passed.count += u16::from(face >= test.needs);
                passed.sixes += u16::from(face == 6);
                if batch == 0 && test.retries(face) {
                    left[1] += 1;
                } else if batch == 0 && face < test.needs && *spare > 0 {
                    *spare -= 1;
                    left[2] += 1;
                }
                if events.is_recording() {
                    dice.push(face);
                }
            }
            let goal = Goal::AtLeast(test.needs);
            tell_roll(events, purpose, unit, &dice, goal, again);
        }
        if matches!(purpose, Purpose::Hit | Purpose::Wound) {
            self.count_luck(unit, count, passed.count, test.chance());
        }
        passed
    }

    pub(super) fn count_luck(&mut self, unit: UnitId, rolls: u16, passed: u16, chance: f64) {
        let side = self[unit].side;
        self.tally.luck[side as usize].record(rolls.into(), passed.into(), chance);
    }

    pub(super) fn passes(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        needs: u8,
        events: &mut Events,
    ) -> bool {
        self.roll_test(purpose, unit, 1, Test::on(needs), events)
            .count
            > 0
    }

    /// The two dice of a Leadership test. Double 1 passes whatever the value.
    pub(super) fn roll_leadership(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        value: u8,
        events: &mut Events,
    ) -> (bool, u8) {
        let (dice, value) = (self.handful(2), value.max(2));
        tell_roll(events, purpose, unit, &dice, Goal::TotalAtMost(value), None);
        (total(&dice) <= value, total(&dice))
    }

    pub(super) fn passes_leadership(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        events: &mut Events,
    ) -> bool {
        self.roll_leadership(purpose, unit, self.leadership(unit), events)
            .0
    }

    /// A test of a characteristic, which a 6 always fails.
    pub(super) fn passes_characteristic(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        value: u8,
        events: &mut Events,
    ) -> bool {
        let (face, value) = (self.dice.d6(), value.clamp(1, 5));
        tell_roll(events, purpose, unit, &[face], Goal::AtMost(value), None);
        face <= value
    }

    /// The scatter die: its arrow, or `None` for a hit.
    pub(super) fn roll_arrow(
        &mut self,
        purpose: Purpose,
        unit: UnitId,
        events: &mut Events,
    ) -> Option<Vector> {
        let face = self.dice.d6();
        let degrees = (face < SCATTER_HIT).then(|| self.dice.between(0.0, 360.0));
        let goal = Goal::Arrow(degrees.map(|degrees| degrees.round() as u16));
        tell_roll(events, purpose, unit, &[face], goal, None);
        degrees.map(shapes::toward)
    }
}
