//! Checks on a game that was read from a file, so that a damaged one cannot cause a panic.

use super::Game;
use super::engine::{Engine, Step, Task};
use crate::dogfight::battle::{Bomb, Ship, Shot};
use crate::dogfight::level::{MAX_ASTEROIDS, MAX_CORNERS};
use crate::dogfight::odds::MAX_DICE;
use crate::dogfight::squad::{MAX_SHIPS, MAX_UPGRADES};
use crate::dogfight::{Phase, Question, ShipId};
use crate::table::{Events, Vector};

/// Far more than a real game has of tasks, bombs or faceup cards on one ship.
const MOST_ITEMS: usize = 200;
/// A ship that has left the board is no further from it than this.
const MARGIN: f32 = 500.0;

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

impl Game {
    pub fn validate(&self) -> Result<(), String> {
        let battle = &self.battle;
        require(
            battle.ships.len() <= 2 * MAX_SHIPS,
            "there are too many ships",
        )?;
        let ships = battle.ships.iter().enumerate();
        require(
            ships.clone().all(|(index, ship)| ship.id.index() == index),
            "the ships are out of order",
        )?;
        require(
            battle.ships.iter().all(|ship| self.is_sound(ship)),
            "a ship is in an impossible state",
        )?;
        let is_rock = |outline: &[Vector]| {
            (3..=MAX_CORNERS).contains(&outline.len())
                && outline.iter().all(|&corner| self.is_near(corner))
        };
        let are_rocks = battle.asteroids.iter().all(|rock| is_rock(rock.outline()));
        require(
            are_rocks && battle.asteroids.len() <= MAX_ASTEROIDS,
            "an asteroid is impossible",
        )?;
        let are_bombs = battle.bombs.iter().all(|bomb| self.is_bomb(bomb));
        require(
            are_bombs && battle.bombs.len() <= MOST_ITEMS,
            "a bomb is impossible",
        )?;
        let is_attack = battle.attack.as_ref().is_none_or(|attack| {
            let most = attack.red.faces.len().max(attack.green.faces.len());
            self.is_shot(&attack.shot) && most <= usize::from(MAX_DICE)
        });
        require(is_attack, "the attack in progress is impossible")?;
        let mut named = self
            .tally
            .losses
            .iter()
            .flat_map(|loss| loss.by.into_iter().chain([loss.ship]));
        require(
            named.all(|ship| self.exists(ship)),
            "the tally names a ship that is not in the game",
        )?;
        self.validate_agenda()
    }

    fn validate_agenda(&self) -> Result<(), String> {
        require(
            self.agenda.is_empty() == self.outcome.is_some(),
            "the game is neither over nor under way",
        )?;
        let is_task = |task: &Task| match task {
            Task::Ship(ship, step) => self.exists(*ship) && self.is_step(step),
            _ => true,
        };
        require(
            self.agenda.len() <= MOST_ITEMS && self.agenda.iter().all(is_task),
            "a pending step is impossible",
        )?;
        // Exactly one task, the last to be reached, leads on to the rest of the game.
        let leads_on = |task: &Task| match task {
            Task::Open | Task::Deploy => Some(self.battle.phase == Phase::Deployment),
            Task::NextTurn => Some(matches!(
                self.battle.phase,
                Phase::Activation | Phase::Combat
            )),
            Task::Begin(_) | Task::EndRound => Some(true),
            _ => None,
        };
        let mut tasks = self.agenda.iter().enumerate();
        require(
            tasks.all(|(index, task)| leads_on(task) == (index == 0).then_some(true)),
            "the order of play is broken",
        )?;
        let mut settled = self.clone();
        let mut events = Events::muted();
        Engine::new(&mut settled, &mut events).settle();
        require(
            settled.agenda == self.agenda,
            "the game stops in the middle of a step",
        )
    }

    fn exists(&self, ship: ShipId) -> bool {
        ship.index() < self.battle.ships.len()
    }

    fn may_blame(&self, by: Option<ShipId>) -> bool {
        by.is_none_or(|ship| self.exists(ship))
    }

    fn is_bomb(&self, bomb: &Bomb) -> bool {
        self.is_near(bomb.at) && bomb.heading.is_finite() && self.may_blame(bomb.owner)
    }

    fn is_near(&self, point: Vector) -> bool {
        point.abs().cmple(self.battle.board() / 2.0 + MARGIN).all()
    }

    fn is_sound(&self, ship: &Ship) -> bool {
        ship.ships_named().all(|other| self.exists(other))
            && ship
                .round
                .started_at
                .iter()
                .chain([&ship.pose])
                .all(|pose| pose.is_finite() && self.is_near(pose.at()))
            && ship.upgrades().len() <= MAX_UPGRADES
            && ship.faceup().count() <= MOST_ITEMS
    }

    fn is_shot(&self, shot: &Shot) -> bool {
        self.exists(shot.attacker)
            && self.exists(shot.defender)
            && shot.attack_dice.max(shot.defence_dice) <= MAX_DICE
    }

    fn is_step(&self, step: &Step) -> bool {
        match step {
            Step::Repeat(shot) => self.is_shot(shot),
            Step::RollDamage(_, dice, by) => *dice <= MAX_DICE && self.may_blame(*by),
            Step::Suffer { blame, .. } => blame.is_none_or(|blame| self.may_blame(blame.by)),
            Step::Ask(Question::Victim(mine)) => self.battle.bombs.contains(mine),
            Step::Ask(Question::Lock { besides }) => besides.is_none_or(|ship| self.exists(ship)),
            _ => true,
        }
    }
}
