//! The kinds of terrain, and what each usually does.

use serde::{Deserialize, Serialize};

use super::FLOOR_HEIGHT;

/// What a piece looks like, and the defaults for what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Ruin,
    Wall,
    Tower,
    Rock,
    Wreck,
    Rubble,
    Woods,
    Crater,
    /// Raised ground that rises to its middle in low steps.
    Hill,
    /// Raised ground with a cliff all round.
    Plateau,
    /// A low wall that can be climbed over.
    Barricade,
    /// One upper floor, with open ground beneath.
    Walkway,
    Water,
    Hazard,
    /// Open ground, whatever area terrain, water or hazard it runs through.
    Road,
}

impl Kind {
    pub const ALL: [Self; 15] = [
        Self::Ruin,
        Self::Wall,
        Self::Tower,
        Self::Rock,
        Self::Wreck,
        Self::Rubble,
        Self::Woods,
        Self::Crater,
        Self::Hill,
        Self::Plateau,
        Self::Barricade,
        Self::Walkway,
        Self::Water,
        Self::Hazard,
        Self::Road,
    ];

    pub fn name(self) -> String {
        self.title().to_lowercase()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Ruin => "Ruin",
            Self::Wall => "Wall",
            Self::Tower => "Tower",
            Self::Rock => "Rock",
            Self::Wreck => "Wreck",
            Self::Rubble => "Rubble",
            Self::Woods => "Woods",
            Self::Crater => "Crater",
            Self::Hill => "Hill",
            Self::Plateau => "Plateau",
            Self::Barricade => "Barricade",
            Self::Walkway => "Walkway",
            Self::Water => "Water",
            Self::Hazard => "Hazard",
            Self::Road => "Road",
        }
    }

    /// Whether it blocks movement unless the level says otherwise.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Tower | Self::Rock | Self::Wreck)
    }

    /// Whether models, and other pieces, stand on top of it.
    pub fn is_raised(self) -> bool {
        matches!(self, Self::Hill | Self::Plateau)
    }

    /// Whether it lies flat on the ground.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Water | Self::Hazard | Self::Road)
    }

    /// Whether it gives cover only to what is behind it, though it can be entered.
    pub fn only_screens(self) -> bool {
        self.is_raised() || matches!(self, Self::Barricade | Self::Walkway)
    }

    pub fn usually_blocks_sight(self) -> bool {
        self.is_solid() || self.only_screens()
    }

    pub fn usually_covers(self) -> bool {
        !self.is_flat()
    }

    pub fn is_usually_difficult(self) -> bool {
        !self.is_raised() && !matches!(self, Self::Walkway | Self::Road)
    }

    pub fn is_usually_dangerous(self) -> bool {
        self == Self::Hazard
    }

    pub fn usual_height(self, floors: u8) -> f32 {
        match self {
            Self::Ruin => f32::from(floors) * FLOOR_HEIGHT,
            Self::Wall | Self::Rock => 3.25,
            Self::Tower => 8.0,
            Self::Wreck | Self::Plateau => 2.5,
            Self::Woods | Self::Walkway => FLOOR_HEIGHT,
            Self::Hill => 2.0,
            Self::Barricade => 0.8,
            Self::Rubble | Self::Crater => 0.5,
            Self::Water | Self::Hazard | Self::Road => 0.05,
        }
    }
}
