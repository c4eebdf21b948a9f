//! How a ship was lost, and whose doing that was.

use serde::{Deserialize, Serialize};

use super::{Battle, ShipId, Side};
use crate::dogfight::cards::{BombKind, Card};
use crate::table::Vector;

/// What took a ship's last hull point, or took it off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Attack,
    Asteroid,
    Debris,
    /// It was docked to a ship that was lost, or had no room to leave it.
    Carrier,
    Bomb(BombKind),
    /// A damage card's effect, one of the ship's own upgrades, or a missile's blast.
    Card(Card),
    Barrage,
    Fled,
    /// It left the board while ionised.
    Drifted,
    /// The game was resumed from a save that does not say.
    #[default]
    Unrecorded,
}

impl Fate {
    pub fn leaves_the_board(self) -> bool {
        matches!(self, Self::Fled | Self::Drifted)
    }

    /// Its name in the battle log.
    pub fn id(self) -> Option<&'static str> {
        Some(match self {
            Self::Attack => "attack",
            Self::Asteroid => "asteroid",
            Self::Debris => "debris",
            Self::Carrier => "carrier",
            Self::Bomb(kind) => kind.id(),
            Self::Card(card) => card.id(),
            Self::Barrage => "barrage",
            Self::Fled => "fled",
            Self::Drifted => "drifted",
            Self::Unrecorded => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub fate: Fate,
    /// The ship, of either side, that fired, dropped the bomb, or dealt the card or the ion token.
    pub by: Option<ShipId>,
}

impl Blame {
    pub fn on(fate: Fate, by: Option<ShipId>) -> Self {
        Self { fate, by }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub ship: ShipId,
    pub side: Side,
    pub round: u32,
    pub at: Vector,
    /// As in [`Blame`].
    pub by: Option<ShipId>,
    pub fled: bool,
    #[serde(default)]
    pub fate: Fate,
}

impl Loss {
    /// The cause in a few words, the same for every loss of its kind.
    pub fn label(&self, battle: &Battle) -> String {
        let is_friendly = self.by.map(|by| battle[by].side == self.side);
        match (self.fate, is_friendly) {
            (Fate::Attack, _) | (Fate::Unrecorded, Some(false)) => "Enemy fire".into(),
            (Fate::Asteroid, _) => "Asteroid".into(),
            (Fate::Debris, _) => "Debris".into(),
            (Fate::Barrage, _) => "Barrage".into(),
            (Fate::Carrier, _) => "Lost with its carrier".into(),
            (Fate::Bomb(kind), Some(true)) => format!("Friendly {}", kind.name()),
            (Fate::Bomb(kind), Some(false)) => format!("Enemy {}", kind.name()),
            (Fate::Bomb(kind), None) => format!("A {}", kind.name()),
            (Fate::Card(card @ Card::Upgrade(_)), Some(true)) => {
                format!("Friendly {}", card.name())
            }
            (Fate::Card(card), _) => card.name().into(),
            (Fate::Drifted, _) => "Drifted off the board".into(),
            (Fate::Unrecorded, _) if !self.fled => "Destroyed".into(),
            (Fate::Fled | Fate::Unrecorded, _) => "Fled".into(),
        }
    }
}
