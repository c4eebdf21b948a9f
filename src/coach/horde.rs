//! Coaching the defenders. A decision is one phase's orders.

use super::{Coached, Decision, imagined_seed};
use crate::files::Playable;
use crate::files::levels::Scoring;
use crate::horde::ai::{expert, suggest};
use crate::horde::{Command, Game, Seat, Setup, Side, Swarm, UnitId, Waiting};
use crate::table::{Events, History, Players, Rules};

/// The games that a review imagines for a force of the mission's size. A larger one gets fewer.
const GAMES: u32 = 1800;
const MISSION_MODELS: u32 = 22;
/// No phase takes more commands than this.
const MOST_COMMANDS: usize = 1000;

impl Coached for Game {
    const STAND_INS: [&'static str; 3] = ["hold", "tactician", "expert"];

    fn sides(_: &History<Self>) -> Vec<usize> {
        vec![Side::Defender as usize]
    }

    fn decides(&self, _: usize) -> Option<&'static str> {
        match self.waiting() {
            Waiting::Orders(phase) => Some(phase.name()),
            _ => None,
        }
    }

    /// The expert's note of its plan is none, or a move would get the credit for the shooting.
    fn as_order(command: &Command) -> Option<Command> {
        use Command::{
            Attach, Bless, CombatSquads, Combine, DeployDefault, Detach, Direct, Face, Lead,
            MoveModel, MoveSquad, Pass, TakeBack, Waaagh,
        };
        let is_order: bool = match command.bare() {
            Pass { .. } => false,
            Attach { .. }
            | Bless { .. }
            | CombatSquads { .. }
            | Combine { .. }
            | DeployDefault
            | Detach { .. }
            | Direct { .. }
            | Face { .. }
            | Lead { .. }
            | MoveModel { .. }
            | MoveSquad { .. }
            | TakeBack
            | Waaagh { .. } => true,
            other => other.unit().is_some(),
        };
        is_order.then(|| command.bare().clone())
    }

    fn has_settled(&self, decision: &Decision<Self>) -> bool {
        self.is_over()
            || (self.turn(), self.phase()) != (decision.game.turn(), decision.game.phase())
    }

    /// The expert plays the phase as the player did: each order follows the real dice of the last.
    fn advise(&self) -> Vec<Command> {
        let (mut game, mut advice): (Game, Vec<Command>) = (self.clone(), Vec::new());
        while advice.len() < MOST_COMMANDS
            && game.waiting() == self.waiting()
            && let Some(command) = suggest(&game)
            && give(&mut game, &command)
        {
            advice.push(command);
        }
        advice
    }

    fn imagine(&self, _: usize, orders: Option<&[Command]>, number: u32) -> f32 {
        let mut game: Game = imagined(self, number, Seat::Tactician);
        if let Some(orders) = orders {
            let refused: Vec<UnitId> = follow(&mut game, orders);
            if game.waiting() == self.waiting() {
                end_phase(&mut game, &refused);
            }
        }
        // Only the setup knows which round is the first.
        while game.round() == 0 && play(&mut game) {}
        let score: f32 = expert::prospect(&game, number);
        match (self.playing().scoring(), self.setup().max_rounds) {
            (Scoring::Rounds, Some(last)) => score.min(last as f32),
            _ => score,
        }
    }

    fn review_budget(&self) -> u32 {
        let models: usize = self.level().force.iter().map(|it| it.models.len()).sum();
        // A mission's games are played to their end.
        let games: u32 = self.level().mission().map_or(GAMES, |_| GAMES / 3);
        games * MISSION_MODELS / MISSION_MODELS.max(models as u32)
    }

    fn stood_in(history: &History<Self>, _: usize, stand_in: usize) -> Self {
        let mut setup: Setup = history.opening().setup().clone();
        setup.defender = [Seat::Hold, Seat::Tactician, Seat::Expert][stand_in];
        if setup.attacker == Swarm::Person {
            setup.attacker = Swarm::Script;
        }
        Self::new(history.game().level().clone(), setup)
    }

    fn rounds_at_once(&self) -> u32 {
        match (self.setup().defender, self.setup().attacker) {
            (Seat::Hold | Seat::Tactician, Swarm::Script) => 10,
            _ => 1,
        }
    }

    fn seat(&self, _: usize) -> Option<Command> {
        (self.setup().defender != Seat::Person).then_some(Command::TakeSeat(Seat::Person))
    }
}

/// The same table with other dice and waves, where this stand-in meets the script.
fn imagined(game: &Game, number: u32, defender: Seat) -> Game {
    let setup: Setup = Setup {
        seed: imagined_seed(number),
        defender,
        attacker: Swarm::Script,
        ..game.setup().clone()
    };
    let mut copy: Game = Game::new(game.level().clone(), setup);
    (*copy).clone_from(game);
    copy
}

/// Lets the computer take a step. Says whether it could.
fn play(game: &mut Game) -> bool {
    let command: Option<Command> = game.unexplained();
    command.is_some_and(|it| game.apply_or_forfeit(&it, &mut Events::muted()).is_ok())
}

/// Gives an order, and lets the computer answer whatever it raises. Says whether it was accepted.
fn give(game: &mut Game, order: &Command) -> bool {
    let is_accepted: bool = game.apply(order, &mut Events::muted()).is_ok();
    while !matches!(game.waiting(), Waiting::Orders(_) | Waiting::Step)
        && let Some(answer) = imagined(game, 0, Seat::Expert).unexplained()
        && game.apply_or_forfeit(&answer, &mut Events::muted()).is_ok()
    {}
    is_accepted
}

/// Gives a phase's orders as nearly as the dice allow. Returns the units that could not obey.
pub fn follow(game: &mut Game, orders: &[Command]) -> Vec<UnitId> {
    let mut refused: Vec<UnitId> = Vec::new();
    for order in orders {
        if !give(game, order) && !toward(order).is_some_and(|drag| give(game, &drag)) {
            refused.extend(order.unit());
        }
    }
    refused
}

/// In place of exact paths, which a lower roll forbids: as far that way as the unit can go.
fn toward(order: &Command) -> Option<Command> {
    let Command::Move(exact) = order.bare() else {
        return None;
    };
    let stride = exact.strides.first()?;
    Some(Command::MoveSquad {
        grabbed: stride.model,
        to: *stride.path.last()?,
    })
}

/// Units that could not obey, as when their target has fallen already, are left to the stand-in.
fn end_phase(game: &mut Game, refused: &[UnitId]) {
    let muted: &mut Events<_> = &mut Events::muted();
    if refused.is_empty() {
        return drop(game.apply_or_forfeit(&Command::Done, muted));
    }
    let everyone: Vec<UnitId> = [game.roster(Side::Defender), game.riders()].concat();
    for unit in everyone.into_iter().filter(|unit| !refused.contains(unit)) {
        game.apply(&Command::Pass { unit }, muted).ok();
    }
}
