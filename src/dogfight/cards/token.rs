//! The tokens that lie beside a ship, and the kinds of bomb.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Token {
    Focus,
    Evade,
    Stress,
    Ion,
    Shield,
    Cloak,
    Disabled,
    Tractor,
    Jam,
    /// Reinforce, on either side.
    Fore,
    Aft,
}

impl Token {
    /// Those that the End phase takes away.
    pub const FLEETING: [Self; 6] = [
        Self::Focus,
        Self::Evade,
        Self::Disabled,
        Self::Tractor,
        Self::Fore,
        Self::Aft,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Focus => "focus",
            Self::Evade => "evade",
            Self::Stress => "stress",
            Self::Ion => "ion",
            Self::Shield => "shield",
            Self::Cloak => "cloak",
            Self::Disabled => "weapons disabled",
            Self::Tractor => "tractor beam",
            Self::Jam => "jam",
            Self::Fore => "fore reinforce",
            Self::Aft => "aft reinforce",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BombKind {
    Charge,
    Proton,
    Ion,
    Thermal,
    Bomblet,
    Mine,
    /// One of the three tokens of a set.
    Cluster,
    Net,
    /// No bomb, though it is dropped like one: it becomes a debris cloud.
    Cargo,
}

/// What a bomb does to a ship.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    pub damage: u8,
    pub dice: u8,
    /// Critical hits on those dice are plain damage.
    pub is_blunt: bool,
    pub deals_faceup: bool,
    pub ion: u8,
    pub stress: u8,
    pub costs_action: bool,
}

impl BombKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Charge => "seismic charge",
            Self::Proton => "proton bomb",
            Self::Ion => "ion bomb",
            Self::Thermal => "thermal detonator",
            Self::Bomblet => "bomblet",
            Self::Mine => "proximity mine",
            Self::Cluster => "cluster mine",
            Self::Net => "Conner net",
            Self::Cargo => "cargo cloud",
        }
    }

    /// Its name in the battle log.
    pub fn id(self) -> &'static str {
        [
            "charge",
            "proton_bomb",
            "ion_bomb",
            "thermal_detonator",
            "bomblet",
            "mine",
            "cluster_mine",
            "conner_net",
            "cargo",
        ][self as usize]
    }

    /// It goes off when the Activation phase ends, rather than when it is touched.
    pub fn is_timed(self) -> bool {
        !matches!(self, Self::Mine | Self::Cluster | Self::Net | Self::Cargo)
    }

    pub fn harm(self) -> Harm {
        let none = Harm::default();
        match self {
            Self::Charge => Harm { damage: 1, ..none },
            Self::Proton => Harm {
                deals_faceup: true,
                ..none
            },
            Self::Ion => Harm { ion: 2, ..none },
            Self::Thermal => Harm {
                damage: 1,
                stress: 1,
                ..none
            },
            Self::Bomblet => Harm { dice: 2, ..none },
            Self::Mine => Harm { dice: 3, ..none },
            Self::Cluster => Harm {
                dice: 2,
                is_blunt: true,
                ..none
            },
            Self::Net => Harm {
                damage: 1,
                ion: 2,
                costs_action: true,
                ..none
            },
            Self::Cargo => none,
        }
    }
}
