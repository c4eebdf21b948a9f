//! Commands, and why one may be refused.

use serde::{Deserialize, Serialize};

use super::{Game, Waiting};
use crate::dogfight::cards::ObstacleToken;
use crate::dogfight::cards::dice::Cost;
use crate::dogfight::geometry::{Maneuver, Pose};
use crate::dogfight::rules::{Misplacement, Obstacle};
use crate::dogfight::state::{
    Choice, Crowding, Dropping, Prompt, Question, Reason, Seat, ShipId, Side, Thought, crowding,
};
use crate::mission::Pick;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// The engine's own next step.
    Step,
    Place {
        token: ObstacleToken,
        pose: Pose,
    },
    Deploy {
        ship: ShipId,
        pose: Pose,
    },
    /// All the dials of the side that is planning.
    SetDials(Vec<DialSetting>),
    /// A person's answer to the prompt.
    Choose(Choice),
    /// A computer pilot's answer.
    Decide(Choice, Reason),
    Resign(Side),
    Sit {
        side: Side,
        seat: Seat,
    },
    ChooseForEnemy(bool),
    /// A person's answer to the mission's choice.
    Pick(Pick),
    /// A computer pilot's.
    Buy(Pick, Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DialSetting {
    pub ship: ShipId,
    pub maneuver: Maneuver,
    /// A computer pilot's reasoning, told when the dial is revealed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thought: Option<Thought>,
}

impl DialSetting {
    pub fn new(ship: ShipId, maneuver: Maneuver) -> Self {
        Self {
            ship,
            maneuver,
            thought: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("the game is waiting for {0}")]
    NotNow(&'static str),
    #[error("ships deploy in order of pilot skill, and {0} is next")]
    NotNext(String),
    #[error(transparent)]
    Misplaced(#[from] Misplacement),
    #[error(transparent)]
    Crowded(#[from] Crowding),
    #[error("a mine must lie on the board, beyond range 3 of every enemy")]
    MineTooNear,
    #[error("the bomb must lie against the ship's base")]
    BombApart,
    #[error("a card forbids {ship} to dial a {maneuver}")]
    Forbidden { ship: String, maneuver: Maneuver },
    #[error("{0} needs a dial")]
    NoDial(String),
    #[error("each ship that is planning takes one dial, and no other ship takes any")]
    SpareDial,
    #[error("{ship} has no {maneuver} on its dial")]
    NotOnDial { ship: String, maneuver: Maneuver },
    #[error("{ship} is stressed, so it cannot fly a red {maneuver}")]
    Stressed { ship: String, maneuver: Maneuver },
    #[error(transparent)]
    Blocked(#[from] Obstacle),
    #[error("this barrel roll can end at most {0} mm forward or back")]
    SlidesTooFar(f32),
    #[error("those dice cannot be rerolled that way")]
    WrongDice,
    #[error("that is not one of the options")]
    NotOffered,
    #[error("{0}")]
    Unavailable(&'static str),
}

impl Game {
    pub(super) fn check_command(&self, command: &Command) -> Result<(), Refusal> {
        match (command, self.waiting()) {
            (_, Waiting::Over) => Err(Refusal::Over),
            (Command::Resign(_) | Command::Sit { .. } | Command::ChooseForEnemy(_), _)
            | (Command::Step, Waiting::Step(_)) => Ok(()),
            (Command::Deploy { ship, pose }, Waiting::Deploy(next)) => {
                if !self.battle.next_up().contains(ship) {
                    return Err(Refusal::NotNext(self.battle[next].name()));
                }
                Ok(self.battle.check_deployment(&self.battle[*ship], *pose)?)
            }
            (Command::Place { token, pose }, Waiting::Obstacle(_))
                if self.battle.unplaced.contains(token) =>
            {
                let crowded = crowding(
                    self.battle.board(),
                    &self.battle.asteroids,
                    &token.placed(*pose),
                );
                crowded.map_or(Ok(()), |crowded| Err(crowded.into()))
            }
            (_, Waiting::Obstacle(_)) => Err(Refusal::NotNow("an obstacle to be placed")),
            (Command::SetDials(dials), Waiting::Dials(side)) => self.check_dials(side, dials),
            (Command::Choose(choice) | Command::Decide(choice, _), Waiting::Choice(prompt)) => {
                self.check_choice(&prompt, choice)
            }
            (Command::Pick(pick) | Command::Buy(pick, _), Waiting::Pick) => self
                .battle
                .refuses(*pick)
                .map_or(Ok(()), |cause| Err(Refusal::Unavailable(cause))),
            (_, Waiting::Pick) => Err(Refusal::NotNow("the supply to be spent or kept")),
            (_, Waiting::Step(_)) => Err(Refusal::NotNow("its next step")),
            (_, Waiting::Deploy(_)) => Err(Refusal::NotNow("a ship to be deployed")),
            (_, Waiting::Dials(_)) => Err(Refusal::NotNow("dials to be set")),
            (_, Waiting::Choice(_)) => Err(Refusal::NotNow("a choice")),
        }
    }

    fn check_dials(&self, side: Side, dials: &[DialSetting]) -> Result<(), Refusal> {
        for ship in self.battle.dialled(side) {
            let dial = dials.iter().find(|dial| dial.ship == ship.id);
            let maneuver = dial.ok_or_else(|| Refusal::NoDial(ship.name()))?.maneuver;
            if ship.difficulty(maneuver).is_none() {
                return Err(Refusal::NotOnDial {
                    ship: ship.name(),
                    maneuver,
                });
            } else if ship.dial().get(maneuver).is_none() {
                return Err(Refusal::Forbidden {
                    ship: ship.name(),
                    maneuver,
                });
            } else if !self.battle.may_dial(ship, maneuver) {
                return Err(Refusal::Stressed {
                    ship: ship.name(),
                    maneuver,
                });
            }
        }
        if dials.len() == self.battle.dialled(side).count() {
            Ok(())
        } else {
            Err(Refusal::SpareDial)
        }
    }

    fn check_choice(&self, prompt: &Prompt<'_>, choice: &Choice) -> Result<(), Refusal> {
        if prompt.options.contains(choice) {
            return Ok(());
        }
        let ship = &self.battle[prompt.ship];
        // The same kind of move, by the same template.
        let is_like = |option: &Choice| {
            let kind = |choice: &Choice| {
                choice.shift().map(|shift| {
                    (
                        matches!(choice, Choice::Act(_)),
                        shift.hand.map(|_| shift.template),
                    )
                })
            };
            kind(option) == kind(choice)
        };
        match (*choice, prompt.question, &self.battle.attack) {
            (_, question, _)
                if let Some(shift) = choice.shift()
                    && prompt.options.iter().any(is_like) =>
            {
                let mover = if let Question::Tug(other) = question {
                    &self.battle[other]
                } else {
                    ship
                };
                let play = mover.size().roll_play();
                if !(-play..=play).contains(&shift.slide) {
                    return Err(Refusal::SlidesTooFar(play));
                }
                let step = shift.from(mover.base());
                match if mover.id == ship.id {
                    self.battle.obstacle(mover, &step)
                } else {
                    self.battle.tug_obstacle(mover, &step)
                } {
                    Some(obstacle) => Err(obstacle.into()),
                    None if shift.hand.is_some() => Ok(()),
                    None => Err(Refusal::NotOffered),
                }
            }
            (Choice::Place(point), Question::Drop(kind, Dropping::Anywhere), _) => self
                .battle
                .may_lay(ship, kind, point)
                .then_some(())
                .ok_or(Refusal::MineTooNear),
            (Choice::Place(point), Question::Drop(kind, how), _) if ship.drops_alongside(how) => {
                ship.is_touched_by(kind, point)
                    .then_some(())
                    .ok_or(Refusal::BombApart)
            }
            (Choice::Modify { modifier, dice }, Question::Dice(stage), Some(attack))
                if self
                    .battle
                    .modifiers_left(attack, stage)
                    .contains(&modifier) =>
            {
                let is_idle = modifier.cost == Cost::Lock && dice.is_empty();
                (is_idle || attack.pool(stage).can_reroll(modifier.change, dice))
                    .then_some(())
                    .ok_or(Refusal::WrongDice)
            }
            _ => Err(Refusal::NotOffered),
        }
    }
}
