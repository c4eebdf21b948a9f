//! The choices that interrupt play, and the standing orders that answer them.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::catalogue::Rule;
use super::morale::Peril;
use super::rolls::leadership_chance;
use super::{Game, ModelId, Seat, UnitId};
use crate::table::percent;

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
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::Overwatch,
        Self::LookOutSir,
        Self::GoToGround,
        Self::Challenge,
        Self::CombatTactics,
        Self::Precision,
        Self::FreeMove,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandingOrders([Standing; Topic::ALL.len()]);

impl Default for StandingOrders {
    fn default() -> Self {
        Self(Topic::ALL.map(|topic| match topic {
            Topic::Overwatch | Topic::LookOutSir | Topic::Precision => Standing::Always,
            _ => Standing::Ask,
        }))
    }
}

impl StandingOrders {
    pub fn get(&self, topic: Topic) -> Standing {
        self.0[topic as usize]
    }

    pub(super) fn set(&mut self, topic: Topic, standing: Standing) {
        self.0[topic as usize] = standing;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// The Marine unit that chooses.
    pub unit: UnitId,
    /// The enemy that it concerns.
    pub enemy: Option<UnitId>,
    /// The models that [`Answer::Model`] may name, the best first. [`Answer::Yes`] is the first.
    pub models: SmallVec<[ModelId; 4]>,
    /// Wounds to save, when going to ground; the Leadership to test, for Combat Tactics.
    pub number: u16,
    /// The Strength and AP of the wound that a character is about to take.
    pub wound: Option<(u8, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    Yes,
    No,
    Model(ModelId),
}

impl Question {
    pub(super) fn new(topic: Topic, unit: UnitId, enemy: Option<UnitId>) -> Self {
        Self {
            topic,
            unit,
            enemy,
            models: SmallVec::new(),
            number: 0,

            wound: None,
        }
    }

    pub fn text(&self, game: &Game) -> String {
        let (unit, number) = (&game[self.unit].name, self.number);
        let enemy = self.enemy.map_or("the enemy", |enemy| &game[enemy].name);
        let model = self
            .models
            .first()
            .map_or("character", |model| &game.profile(*model).name);
        match self.topic {
            Topic::Overwatch => format!("{unit}: fire overwatch at the charging {enemy}?"),
            Topic::LookOutSir => {
                let wound = match self.wound {
                    Some((strength, 0)) => format!("an S{strength} AP- wound"),
                    Some((strength, ap)) => format!("an S{strength} AP{ap} wound"),
                    None => "a wound".into(),
                };
                format!("The {model} is about to take {wound}. Let the nearest squadmate step in?")
            }
            Topic::GoToGround => {
                let wounds = if number == 1 { "wound" } else { "wounds" };
                let prospects = self.enemy.map(|by| game.ducking_prospects(self.unit, by));
                format!(
                    "{unit}: {number} {wounds} to save, and they may go to ground. {} Do they?",
                    prospects.unwrap_or_default()
                )
            }
            Topic::Challenge => {
                let own = if self.models.len() > 1 {
                    "character"
                } else {
                    model
                };
                let mut enemies = self.enemy.into_iter().flat_map(|enemy| game.members(enemy));
                let champion = enemies.find(|enemy| game[enemy.profile].has(Rule::Character));
                let champion = champion.map_or(enemy, |champion| &game[champion.profile].name);
                let cost = match game.blows_at_stake() {
                    Some(_) => "though the rest would have nothing to strike, ",
                    None => "",
                };
                format!("{unit}: {cost}does your {own} challenge the {champion} to a duel?")
            }
            Topic::CombatTactics => {
                let peril = match game.peril_of_flight(self.unit) {
                    Some(Peril::BoxedIn) => " They are boxed in, and would be destroyed.".into(),
                    Some(Peril::Edge(inches)) => format!(
                        " The edge is {inches:.1}\" away, and they are lost if they reach it."
                    ),
                    None => String::new(),
                };
                format!(
                    "{unit}: a morale test on {number} or less, which passes {} of the time.{peril} Fall back instead?",
                    percent(leadership_chance(number as u8))
                )
            }
            Topic::Precision => format!("{unit}: a precise hit on the {enemy}. Who takes it?"),
            Topic::FreeMove => format!("{unit}: take the free move?"),
        }
    }

    /// Each answer with the words for its button.
    pub fn answers(&self, game: &Game) -> Vec<(Answer, String)> {
        let (yes, no) = match self.topic {
            Topic::Overwatch => ("Fire", "Hold fire"),
            Topic::LookOutSir => ("Look out, sir!", "Take the wound"),
            Topic::GoToGround => ("Go to ground", "Stay up"),
            Topic::Challenge => ("Challenge", "No challenge"),
            Topic::CombatTactics => ("Fall back", "Take the test"),
            Topic::Precision => ("The best", "The closest"),
            Topic::FreeMove => ("Move", "Stay"),
        };
        let mut answers = match self.models.as_slice() {
            [] | [_] => vec![(Answer::Yes, yes.to_owned())],
            models => (models.iter())
                .map(|&model| (Answer::Model(model), label(game, model)))
                .collect(),
        };
        answers.push((Answer::No, no.to_owned()));
        answers
    }

    pub(super) fn accepts(&self, answer: Answer) -> bool {
        !matches!(answer, Answer::Model(model) if !self.models.contains(&model))
    }

    /// The model that an answer names.
    pub(super) fn chosen(&self, answer: Answer) -> Option<ModelId> {
        match answer {
            Answer::Yes => self.models.first().copied(),
            Answer::No => None,
            Answer::Model(model) => Some(model),
        }
    }
}

fn label(game: &Game, model: ModelId) -> String {
    let (profile, left) = (game.profile(model), game[model].wounds);
    if left == profile.wounds {
        profile.name.clone()
    } else {
        format!("{} ({left} of {} wounds)", profile.name, profile.wounds)
    }
}

impl Game {
    /// The Marines' answer, or `None` while it has yet to be given. The task that asked then
    /// runs again, so it must have changed nothing since it began.
    pub(super) fn decide(&mut self, question: &Question) -> Option<Answer> {
        if let Some(answer) = self.answer.take() {
            return Some(answer);
        }
        match self.standing_order(question.topic) {
            Standing::Always => Some(Answer::Yes),
            Standing::Never => Some(Answer::No),
            Standing::Ask => {
                self.question = Some(question.clone());
                None
            }
        }
    }

    /// A person's standing orders do not bind a stand-in, which has the usual ones.
    pub(super) fn standing_order(&self, topic: Topic) -> Standing {
        match self.setup.marines {
            Seat::Person => self.standing.get(topic),
            _ => StandingOrders::default().get(topic),
        }
    }
}
