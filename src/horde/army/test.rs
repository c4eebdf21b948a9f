//! A roll of one die against a number, and its chance.

use serde::{Deserialize, Serialize};

use super::Rule;

/// A number that no die reaches: no save, or no chance.
pub const NEVER: u8 = 7;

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

    pub fn rule(self) -> Option<Rule> {
        match self {
            Self::None => None,
            Self::Ones(rule) | Self::Failures(rule) => Some(rule),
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

impl Test {
    pub const CERTAIN: Self = Self::on(1);

    pub const fn on(needs: u8) -> Self {
        Self {
            needs,
            again: Again::None,
        }
    }

    pub fn retries(self, face: u8) -> bool {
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

/// The chance that two dice total this or less; a double 1 always passes.
pub fn leadership_chance(value: u8) -> f64 {
    let ways: u8 = (2..=value.clamp(2, 12))
        .map(|roll| 6 - roll.abs_diff(7))
        .sum();
    f64::from(ways) / 36.0
}
