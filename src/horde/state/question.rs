//! The choices that interrupt play, and the standing orders that answer them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::horde::ids::{ModelId, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Overwatch,
    LookOutSir,
    GoToGround,
    Challenge,
    CombatTactics,
    Precision,
    /// Never a [`Question`]: asking waits for a free move.
    FreeMove,
    /// Accepting the enemy's challenge.
    Duel,
    Grenades,
    WoundOrder,
    Casualty,
}

impl Topic {
    pub const ALL: [Self; 11] = [
        Self::Overwatch,
        Self::LookOutSir,
        Self::GoToGround,
        Self::Challenge,
        Self::CombatTactics,
        Self::Precision,
        Self::FreeMove,
        Self::Duel,
        Self::Grenades,
        Self::WoundOrder,
        Self::Casualty,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overwatch => "Overwatch",
            Self::LookOutSir => "Look Out, Sir",
            Self::GoToGround => "Go to ground",
            Self::Challenge => "Challenges",
            Self::CombatTactics => "Combat Tactics",
            Self::Precision => "Precision hits",
            Self::FreeMove => "Consolidate",
            Self::Duel => "Accept challenges",
            Self::Grenades => "Grenades in a fight",
            Self::WoundOrder => "Order of wounds",
            Self::Casualty => "Who falls",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Overwatch => "Snap fire at a charging unit, once a turn.",
            Self::LookOutSir => "A squadmate may take a wound meant for a character.",
            Self::GoToGround => {
                "A better cover save, but no moving and only snap shots next turn. Offered only when it would help."
            }
            Self::Challenge => {
                "Your character duels the enemy's, and nobody else can strike either."
            }
            Self::CombatTactics => {
                "Fail a morale test on purpose: fall back 2D6\" toward the nearest edge, and regroup next turn."
            }
            Self::Precision => {
                "A character's 6 to hit picks its victim. Always picks the most valuable."
            }
            Self::Duel => {
                "A character who refuses neither strikes nor lends his Leadership in that fight."
            }
            Self::Grenades => {
                "One blow with a grenade at a monster or a vehicle. Always uses it where it does more."
            }
            Self::WoundOrder => {
                "Which kind of wound the enemy saves first. Set to Always, it is the best AP."
            }
            Self::Casualty => {
                "Which of your equally near models takes a wound. Always gives up the cheapest in a fight, and leaves it to chance under fire."
            }
            Self::FreeMove => {
                "The free move after winning a fight or regrouping. Always closes ranks."
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Always,
    Never,
    Ask,
    /// For going to ground. The rules ask, and the computer weighs it and answers.
    WhenItPays,
}

impl Standing {
    pub fn suits(self, topic: Topic) -> bool {
        match self {
            Self::WhenItPays => topic == Topic::GoToGround,
            Self::Never => !matches!(topic, Topic::WoundOrder | Topic::Casualty),
            Self::Always | Self::Ask => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Standing>")]
pub struct StandingOrders([Standing; Topic::ALL.len()]);

/// A list from an older save ends sooner.
fn filled<T>(mut all: [T; Topic::ALL.len()], given: Vec<T>) -> [T; Topic::ALL.len()] {
    all.iter_mut()
        .zip(given)
        .for_each(|(slot, value)| *slot = value);
    all
}

impl From<Vec<Standing>> for StandingOrders {
    fn from(given: Vec<Standing>) -> Self {
        Self(filled(Self::default().0, given))
    }
}

fn own_answers<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<[Option<Standing>; Topic::ALL.len()], D::Error> {
    Ok(filled([None; _], Vec::deserialize(from)?))
}

impl Default for StandingOrders {
    fn default() -> Self {
        Self(Topic::ALL.map(|topic| match topic {
            Topic::Overwatch
            | Topic::LookOutSir
            | Topic::Precision
            | Topic::Grenades
            | Topic::WoundOrder
            | Topic::Casualty => Standing::Always,
            Topic::GoToGround => Standing::WhenItPays,
            _ => Standing::Ask,
        }))
    }
}

impl StandingOrders {
    pub fn get(&self, topic: Topic) -> Standing {
        self.0[topic as usize]
    }

    pub fn set(&mut self, topic: Topic, standing: Standing) {
        self.0[topic as usize] = standing;
    }
}

/// One unit's own standing orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitOrders {
    /// Hold and fire: no phase waits for it to move or charge, though it may still be told to.
    pub holds: bool,
    /// Where it differs from the force.
    #[serde(deserialize_with = "own_answers")]
    answers: [Option<Standing>; Topic::ALL.len()],
}

impl UnitOrders {
    pub fn get(&self, topic: Topic) -> Option<Standing> {
        self.answers[topic as usize]
    }

    pub fn with(mut self, topic: Topic, standing: Option<Standing>) -> Self {
        self.answers[topic as usize] = standing;
        self
    }

    pub fn holding(self, holds: bool) -> Self {
        Self { holds, ..self }
    }

    pub fn is_usual(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// The defending unit that chooses.
    pub unit: UnitId,
    /// The enemy that it concerns.
    pub enemy: Option<UnitId>,
    /// The models that [`Answer::Model`] may name, the best first. [`Answer::Yes`] is the first.
    pub models: SmallVec<[ModelId; 4]>,
    /// Wounds to save, when going to ground; the Leadership to test, for Combat Tactics; the pools
    /// to choose from.
    pub number: u16,
    /// The Strength and AP of the wound that a character is about to take.
    pub wound: Option<(u8, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Yes,
    No,
    Model(ModelId),
    /// By its place in [`super::Wounds::pools`].
    Pool(u16),
}

impl Question {
    pub fn new(topic: Topic, unit: UnitId, enemy: Option<UnitId>) -> Self {
        Self {
            topic,
            unit,
            enemy,
            models: SmallVec::new(),
            number: 0,

            wound: None,
        }
    }
}

impl Question {
    pub fn accepts(&self, answer: Answer) -> bool {
        match answer {
            Answer::Yes | Answer::No => true,
            Answer::Model(model) => self.models.contains(&model),
            Answer::Pool(pool) => self.topic == Topic::WoundOrder && pool < self.number,
        }
    }

    /// The model that an answer names.
    pub fn chosen(&self, answer: Answer) -> Option<ModelId> {
        match answer {
            Answer::Yes => self.models.first().copied(),
            Answer::No | Answer::Pool(_) => None,
            Answer::Model(model) => Some(model),
        }
    }
}
