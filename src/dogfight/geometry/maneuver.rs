//! Maneuvers: a speed and a bearing.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }
}

/// A bearing without its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Course {
    Turn,
    Bank,
    Straight,
    Koiogran,
    Segnor,
    Tallon,
    Stop,
    Reverse,
}

/// In the order of a dial's columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bearing {
    TurnLeft,
    BankLeft,
    Straight,
    BankRight,
    TurnRight,
    Koiogran,
    SegnorLeft,
    SegnorRight,
    TallonLeft,
    TallonRight,
    Stop,
    ReverseBankLeft,
    ReverseStraight,
    ReverseBankRight,
}

impl Bearing {
    pub const ALL: [Self; 14] = [
        Self::TurnLeft,
        Self::BankLeft,
        Self::Straight,
        Self::BankRight,
        Self::TurnRight,
        Self::Koiogran,
        Self::SegnorLeft,
        Self::SegnorRight,
        Self::TallonLeft,
        Self::TallonRight,
        Self::Stop,
        Self::ReverseBankLeft,
        Self::ReverseStraight,
        Self::ReverseBankRight,
    ];
    pub const TURNS: [Self; 2] = [Self::TurnLeft, Self::TurnRight];
    pub const BOOSTS: [Self; 3] = [Self::BankLeft, Self::Straight, Self::BankRight];

    pub fn course(self) -> Course {
        match self {
            Self::TurnLeft | Self::TurnRight => Course::Turn,
            Self::BankLeft | Self::BankRight => Course::Bank,
            Self::Straight => Course::Straight,
            Self::Koiogran => Course::Koiogran,
            Self::SegnorLeft | Self::SegnorRight => Course::Segnor,
            Self::TallonLeft | Self::TallonRight => Course::Tallon,
            Self::Stop => Course::Stop,
            Self::ReverseBankLeft | Self::ReverseStraight | Self::ReverseBankRight => {
                Course::Reverse
            }
        }
    }

    pub fn hand(self) -> Option<Hand> {
        match self {
            Self::TurnLeft
            | Self::BankLeft
            | Self::SegnorLeft
            | Self::TallonLeft
            | Self::ReverseBankLeft => Some(Hand::Left),
            Self::TurnRight
            | Self::BankRight
            | Self::SegnorRight
            | Self::TallonRight
            | Self::ReverseBankRight => Some(Hand::Right),
            Self::Straight | Self::Koiogran | Self::Stop | Self::ReverseStraight => None,
        }
    }

    /// The bearing of another course to the same side, or to none if that course has no sides.
    pub fn as_course(self, course: Course) -> Option<Self> {
        let fits = |other: &Self| other.hand().is_none() || other.hand() == self.hand();
        Self::ALL
            .into_iter()
            .filter(fits)
            .find(|other| other.course() == course)
    }

    /// Whether the ship ends facing back the way it came.
    pub fn turns_round(self) -> bool {
        matches!(
            self.course(),
            Course::Koiogran | Course::Segnor | Course::Tallon
        )
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TurnLeft => "left turn",
            Self::BankLeft => "left bank",
            Self::Straight => "straight",
            Self::BankRight => "right bank",
            Self::TurnRight => "right turn",
            Self::Koiogran => "Koiogran turn",
            Self::SegnorLeft => "left Segnor's loop",
            Self::SegnorRight => "right Segnor's loop",
            Self::TallonLeft => "left Tallon roll",
            Self::TallonRight => "right Tallon roll",
            Self::Stop => "stop",
            Self::ReverseBankLeft => "reverse left bank",
            Self::ReverseStraight => "reverse",
            Self::ReverseBankRight => "reverse right bank",
        }
    }

    /// The template that it is flown along: a turn, a bank or a straight.
    pub(super) fn curve(self) -> Course {
        match (self.course(), self.hand()) {
            (Course::Turn | Course::Tallon, _) => Course::Turn,
            (_, Some(_)) => Course::Bank,
            (_, None) => Course::Straight,
        }
    }

    /// Degrees clockwise.
    pub(super) fn rotation(self) -> f32 {
        let sign = self.hand().map_or(0.0, Hand::sign);
        match self.course() {
            Course::Turn => 90.0 * sign,
            Course::Bank => 45.0 * sign,
            Course::Straight | Course::Stop => 0.0,
            Course::Koiogran | Course::Tallon => 180.0,
            Course::Segnor => 180.0 + 45.0 * sign,
            Course::Reverse => -45.0 * sign,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Maneuver {
    pub speed: u8,
    pub bearing: Bearing,
}

impl Maneuver {
    /// What an ionised ship flies.
    pub const DRIFT: Self = Self::new(1, Bearing::Straight);

    pub const fn new(speed: u8, bearing: Bearing) -> Self {
        Self { speed, bearing }
    }

    pub fn has_template(self) -> bool {
        match (self.bearing, self.bearing.curve()) {
            (Bearing::Stop, _) => self.speed == 0,
            (_, Course::Straight) => (1..=5).contains(&self.speed),
            _ => (1..=3).contains(&self.speed),
        }
    }
}

impl fmt::Display for Maneuver {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bearing {
            Bearing::Stop => out.write_str("stop"),
            bearing => write!(out, "{} {}", bearing.name(), self.speed),
        }
    }
}
