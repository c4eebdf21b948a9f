//! The actions on a ship's bar, and the slots that hold its upgrades.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarAction {
    Focus,
    TargetLock,
    BarrelRoll,
    Boost,
    Evade,
    Cloak,
    Slam,
    Reinforce,
    Coordinate,
    Reload,
    RotateArc,
    Jam,
}

impl BarAction {
    pub const ALL: [Self; 12] = [
        Self::Focus,
        Self::TargetLock,
        Self::BarrelRoll,
        Self::Boost,
        Self::Evade,
        Self::Cloak,
        Self::Slam,
        Self::Reinforce,
        Self::Coordinate,
        Self::Reload,
        Self::RotateArc,
        Self::Jam,
    ];

    pub fn id(self) -> &'static str {
        [
            "focus",
            "target_lock",
            "barrel_roll",
            "boost",
            "evade",
            "cloak",
            "slam",
            "reinforce",
            "coordinate",
            "reload",
            "rotate_arc",
            "jam",
        ][self as usize]
    }

    pub fn name(self) -> &'static str {
        [
            "Focus",
            "Target lock",
            "Barrel roll",
            "Boost",
            "Evade",
            "Cloak",
            "SLAM",
            "Reinforce",
            "Coordinate",
            "Reload",
            "Rotate arc",
            "Jam",
        ][self as usize]
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::BarrelRoll | Self::Boost)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Slot {
    Title,
    Elite,
    System,
    Turret,
    Cannon,
    Torpedo,
    Missile,
    Bomb,
    Astromech,
    Salvaged,
    Crew,
    Tech,
    Illicit,
    Modification,
}

impl Slot {
    pub const ALL: [Self; 14] = [
        Self::Title,
        Self::Elite,
        Self::System,
        Self::Turret,
        Self::Cannon,
        Self::Torpedo,
        Self::Missile,
        Self::Bomb,
        Self::Astromech,
        Self::Salvaged,
        Self::Crew,
        Self::Tech,
        Self::Illicit,
        Self::Modification,
    ];

    /// Its key in XWS.
    pub fn id(self) -> &'static str {
        [
            "title", "ept", "system", "turret", "cannon", "torpedo", "missile", "bomb", "amd",
            "samd", "crew", "tech", "illicit", "mod",
        ][self as usize]
    }

    pub fn name(self) -> &'static str {
        [
            "Title",
            "Elite",
            "System",
            "Turret",
            "Cannon",
            "Torpedo",
            "Missile",
            "Bomb",
            "Astromech",
            "Salvaged astromech",
            "Crew",
            "Tech",
            "Illicit",
            "Modification",
        ][self as usize]
    }
}
