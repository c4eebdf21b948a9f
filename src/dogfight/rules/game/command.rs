//! Commands, and why one may be refused.

use serde::{Deserialize, Serialize};

use super::{Game, Waiting};
use crate::dogfight::cards::BarAction;
use crate::dogfight::geometry::{Maneuver, Pose};
use crate::dogfight::rules::{Misplacement, Obstacle};
use crate::dogfight::state::{
    Action, ActionKind, Choice, Prompt, Question, Reason, Seat, ShipId, Side, Thought,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// The engine's own next step.
    Step,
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
            (Command::SetDials(dials), Waiting::Dials(side)) => self.check_dials(side, dials),
            (Command::Choose(choice) | Command::Decide(choice, _), Waiting::Choice(prompt)) => {
                self.check_choice(&prompt, choice)
            }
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
            } else if !ship.can_fly(maneuver) {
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
        let offers = |is_alike: &dyn Fn(&Choice) -> bool| prompt.options.iter().any(is_alike);
        let ship = &self.battle[prompt.ship];
        match (*choice, prompt.question, &self.battle.attack) {
            (Choice::Act(action), ..)
                if offers(
                    &|option| matches!(option, Choice::Act(other) if other.kind() == action.kind()),
                ) =>
            {
                let play = ship.size().roll_play();
                if matches!(action, Action::Roll { slide, .. } if !(-play..=play).contains(&slide))
                {
                    return Err(Refusal::SlidesTooFar(play));
                }
                let step = action.reposition(ship.base()).ok_or(Refusal::NotOffered)?;
                match self.battle.obstacle(ship, &step) {
                    Some(obstacle) => Err(obstacle.into()),
                    None if action.kind() == ActionKind::Bar(BarAction::BarrelRoll) => Ok(()),
                    None => Err(Refusal::NotOffered),
                }
            }
            (Choice::Modify { modifier, dice }, Question::Dice(stage), Some(attack))
                if self
                    .battle
                    .modifiers_left(attack, stage)
                    .contains(&modifier) =>
            {
                attack
                    .pool(stage)
                    .can_reroll(modifier.change, dice)
                    .then_some(())
                    .ok_or(Refusal::WrongDice)
            }
            _ => Err(Refusal::NotOffered),
        }
    }
}
