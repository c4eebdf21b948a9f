//! Models and units. Both stay in the game after they die, so that an id always names something.

use parry2d::query::details::intersection_test_ball_ball;
use parry2d::shape::Ball;
use serde::{Deserialize, Serialize};

use super::{Arrival, ThisTurn, UnitOrders};
use crate::horde::army::{ProfileId, Rule, RuleSet};
use crate::horde::formation::Hull;
use crate::horde::ids::{ModelId, Side, UnitId};
use crate::horde::terrain::{Spot, TOLERANCE};
use crate::table::is_default;
use crate::table::{Vector, shapes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub id: ModelId,
    /// A character has its unit's id while joined to it.
    pub unit: UnitId,
    /// The unit that it came in, which a character goes back to when it leaves another.
    pub home: UnitId,
    /// In a mission, the squad or unit that it is one of: see `Level::muster`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub muster: Option<u16>,
    pub profile: ProfileId,
    pub spot: Spot,
    /// A heading. It matters only to a vehicle.
    pub facing: f32,
    /// Its base's, copied from its profile.
    pub radius: f32,
    /// Half of its hull's length, likewise; 0 on a round base.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half_length: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scars: Scars,
    /// Wounds or hull points left; 0 once it has left the board.
    pub wounds: u8,
    /// It moved in this turn's Movement phase.
    pub moved: bool,
    /// Psychic tests taken this turn.
    pub casts: u8,
    /// Bits for its destroyed or used-up weapons: its guns in order, then its melee weapon.
    pub lost_weapons: u16,
}

/// What a wound has left a model with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scars {
    /// Points of a vehicle's armour that are gone. Any takes away another model's save.
    pub stripped: u8,
    pub dazed: Until,
}

impl Model {
    pub fn hull(&self) -> Option<Hull> {
        (self.half_length > 0.0).then(|| Hull::new(self.spot.at, self.ahead(), self.radius))
    }

    /// As [`crate::horde::formation::Base::ahead`].
    pub fn ahead(&self) -> Vector {
        match self.half_length {
            0.0 => Vector::ZERO,
            length => shapes::toward(self.facing) * length,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.wounds > 0
    }

    /// Whether a round marker touches its base.
    pub fn is_under(&self, centre: Spot, radius: f32) -> bool {
        if let Some(hull) = self.hull() {
            return centre.floor == 0 && hull.gap_to(centre.at) <= radius;
        }
        let (base, marker) = (Ball::new(self.radius), Ball::new(radius));
        self.spot.floor == centre.floor
            && intersection_test_ball_ball(centre.at - self.spot.at, &base, &marker)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub id: UnitId,
    pub side: Side,
    pub name: String,
    /// The profile of its rank and file.
    pub profile: ProfileId,
    /// Those on the board.
    pub models: Vec<ModelId>,
    /// The rules that any of those models has.
    pub rules: RuleSet,
    pub starting_size: u16,
    /// Its size when this phase began.
    pub phase_size: u16,
    /// The round that it came to the board.
    pub arrived: u32,
    pub locked: bool,
    pub falling_back: bool,
    pub swooping: bool,
    /// It has given birth for the last time.
    pub spent: bool,
    pub immobilised: bool,
    /// The monster that it guarded is dead.
    pub rampaging: bool,
    pub form: Option<Form>,
    pub gone_to_ground: Until,
    pub shaken: Until,
    pub stunned: Until,
    pub paroxysm: Until,
    pub catalyst: Until,
    pub dominion: Until,
    /// The transport that it rides in. It is then in no roster.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aboard: Option<UnitId>,
    /// How far a fast unit went in its own latest turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pace: Pace,
    /// Its smoke, if it has ever launched it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub smoke: Option<Until>,
    /// It went to ground on an order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dug_in: Until,
    pub turn: ThisTurn,
    #[serde(default, skip_serializing_if = "UnitOrders::is_usual")]
    pub orders: UnitOrders,
}

impl Unit {
    pub fn is_alive(&self) -> bool {
        !self.models.is_empty()
    }

    /// It arrived this turn in a way that leaves it no move and no charge.
    pub fn is_held_by_arrival(&self) -> bool {
        match self.turn.arrival {
            Some(Arrival::Entered) => true,
            Some(Arrival::Ambush) => !self.rules.has(Rule::Dormant),
            Some(Arrival::Born) | None => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Still,
    /// Up to 6".
    Combat,
    Cruising,
    /// It moved again in place of firing.
    FlatOut,
}

impl Pace {
    /// Of a move in the Movement phase.
    pub fn of(inches: f32) -> Self {
        if inches > 6.0 + TOLERANCE {
            Self::Cruising
        } else {
            Self::Combat
        }
    }
}

/// An effect that ends when the player turn of this number begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Until(pub u32);

/// The characteristic that Alter Form raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    Strength,
    Attacks,
    Toughness,
}
