//! What the game asks of the player, and the ways to answer it in the panel and on the board.

mod attack;
mod deployment;
mod dice;
mod obstacles;
mod options;
mod planning;
mod preview;
mod reposition;
mod ship_tab;

use bevy_egui::egui::Ui;

use super::animation::Animation;
use super::routine::Routine;
use super::starships::Starship;
use crate::app::board::BoardView;
use crate::app::play::Tip;
use crate::app::widgets::Control;
use crate::dogfight::geometry::{Base, Pose};
use crate::dogfight::state::Choice;
use crate::dogfight::words::{self, Label};
use crate::dogfight::{Command, DialSetting, Game, Phase, Prompt, Question, ShipId, Waiting};

/// What a decision works with during one frame.
pub struct DecisionContext<'a> {
    pub game: &'a Game,
    pub animation: &'a Animation,
    pub ships: &'a [Starship],
    pub routine: &'a mut Routine,
    pub coached: bool,
    pub reduced_motion: bool,
    /// What the player has decided.
    pub orders: Vec<Command>,
    /// Why something that they tried cannot be done.
    pub refusal: Option<String>,
}

impl DecisionContext<'_> {
    /// How far the dice of the latest event have tumbled.
    pub fn share(&self) -> f32 {
        if self.reduced_motion {
            1.0
        } else {
            self.animation.share()
        }
    }

    fn choose(&mut self, choice: Choice) {
        self.orders.push(Command::Choose(choice));
    }
}

pub trait Decision: Send + Sync {
    /// The ship that it is about.
    fn ship(&self) -> ShipId;

    /// The line that says what to do.
    fn hint(&self, game: &Game) -> String;

    /// The prominent button, and what it orders.
    fn next(&self, game: &Game) -> (Control, Vec<Command>);

    /// What to warn of before that button's orders are given.
    fn warning(&self, _: &Game) -> Option<String> {
        None
    }

    fn console(&mut self, ui: &mut Ui, cx: &mut DecisionContext);

    fn board(&mut self, ui: &Ui, view: &BoardView, cx: &mut DecisionContext);

    fn tips(&self) -> &'static [Tip];

    /// Ships that stand on the board although the game does not have them there yet.
    fn drafts(&self) -> &[(ShipId, Pose)] {
        &[]
    }

    /// The dials that have been set so far.
    fn dials(&self) -> Option<Vec<DialSetting>> {
        None
    }

    /// Places on the board that its answers may take a ship to, which its card should not hide.
    fn reach(&self, _: &Game) -> Vec<Base> {
        Vec::new()
    }

    /// Whether it uses the drag under way, which otherwise pans the board.
    fn is_dragging(&self) -> bool {
        false
    }
}

/// `earlier` are the dials that the player has just taken back, if any.
pub fn due(game: &Game, earlier: &[DialSetting]) -> Option<Box<dyn Decision>> {
    Some(match game.waiting() {
        Waiting::Step(_) | Waiting::Pick | Waiting::Over => return None,
        Waiting::Obstacle(side) => Box::new(obstacles::Laying::new(game, side)?),
        Waiting::Deploy(ship) => Box::new(deployment::Deployment::new(game, ship)),
        Waiting::Dials(side) => Box::new(planning::Planning::new(game, side, earlier)?),
        Waiting::Choice(prompt) => match prompt.question {
            Question::Dice(stage) => Box::new(dice::Modifying::new(game, &prompt, stage)?),
            _ if matches!(prompt.options[0], Choice::Attack { .. }) => {
                Box::new(attack::Aiming::new(game, &prompt)?)
            }
            _ => Box::new(options::Choosing::new(game, &prompt)),
        },
    })
}

/// Which of the player's ships of equal skill had best go next: in Activation, one that will not
/// run into a friend who has yet to move.
pub fn natural_order(game: &Game, prompt: &Prompt) -> Choice {
    let battle = game.battle();
    let has_a_clear_way = |choice: &&Choice| {
        let Choice::Ship(ship) = **choice else {
            return false;
        };
        let flight = game
            .own_dial(ship)
            .map(|dial| battle.flight(&battle[ship], dial.maneuver));
        flight.is_none_or(|flight| {
            flight
                .touching
                .iter()
                .all(|other| !prompt.options.contains(&Choice::Ship(*other)))
        })
    };
    let clear = prompt
        .options
        .iter()
        .filter(|_| battle.phase == Phase::Activation)
        .find(has_a_clear_way);
    *clear.unwrap_or(&prompt.options[0])
}

/// The wording of an answer to the prompt that the game waits on.
fn label(game: &Game, choice: Choice) -> Label {
    match game.waiting() {
        Waiting::Choice(prompt) => words::label(game.battle(), &prompt, choice),
        _ => Label::default(),
    }
}

fn is_move(choice: &Choice) -> bool {
    choice.shift().is_some()
}
