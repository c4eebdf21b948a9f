//! Checks on a game that was read from a file, so that a damaged one cannot cause a panic.

use super::Game;
use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::dice::MAX_DICE;
use crate::dogfight::cards::squad::MAX_UPGRADES;
use crate::dogfight::geometry::Asteroid;
use crate::dogfight::state::level::MAX_CORNERS;
use crate::dogfight::state::{
    Attack, Bomb, Deed, Loss, MOST_SHIPS, Phase, Question, Ship, ShipId, Shot, Whereabouts,
};
use crate::mission::News;
use crate::table::{Events, Vector};

/// Far more than a real game has of tasks, bombs or faceup cards on one ship.
const MOST_ITEMS: usize = 1000;
/// A ship that has left the board is no further from it than this.
const MARGIN: f32 = 500.0;

impl Game {
    pub fn validate(&self) -> Result<(), String> {
        self.fault().map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Each check may rely on those before it.
    fn fault(&self) -> Option<&'static str> {
        let (battle, agenda) = (&self.battle, &self.agenda);
        let are_in_order = || (0..).zip(&battle.ships).all(|(id, ship)| ship.id.0 == id);
        let is_bomb = |bomb: &Bomb| {
            self.is_near(bomb.at) && bomb.heading.is_finite() && self.may_blame(bomb.owner)
        };
        let is_attack = |attack: &Attack| {
            let most = attack.red.faces.len().max(attack.green.faces.len());
            self.is_shot(&attack.shot)
                && most <= usize::from(MAX_DICE)
                && attack.queued.iter().all(|deed| self.is_deed(deed))
        };
        let is_loss = |loss: &Loss| self.exists(loss.ship) && self.may_blame(loss.by);
        let is_task = |task: &Task| match task {
            Task::Ship(ship, step) => self.exists(*ship) && self.is_step(step),
            Task::Window(_, occasion) => occasion.ships_named().all(|ship| self.exists(ship)),
            Task::Fuse(bomb, victim) | Task::Explode(bomb, victim) => {
                is_bomb(bomb) && self.may_blame(*victim)
            }
            _ => true,
        };
        Some(if battle.ships.len() > MOST_SHIPS {
            "there are too many ships"
        } else if !are_in_order() {
            "the ships are out of order"
        } else if !battle.ships.iter().all(|ship| self.is_sound(ship)) {
            "a ship is in an impossible state"
        } else if !self.are_rocks(&battle.asteroids) || battle.unplaced.len() > MOST_ITEMS {
            "an asteroid is impossible"
        } else if battle.bombs.len() > MOST_ITEMS || !battle.bombs.iter().all(is_bomb) {
            "a bomb is impossible"
        } else if !battle.attack.iter().all(is_attack)
            || battle
                .roll
                .iter()
                .any(|pool| pool.faces.len() > MAX_DICE.into())
        {
            "the attack in progress is impossible"
        } else if !self.tally.losses.iter().all(is_loss) {
            "the tally names a ship that is not in the game"
        } else if agenda.is_empty() != self.outcome.is_some() {
            "the game is neither over nor under way"
        } else if agenda.len() > MOST_ITEMS || !agenda.iter().all(is_task) {
            "a pending step is impossible"
        } else if !self.is_on_course() {
            "the mission's progress is impossible"
        } else if !self.leads_on() {
            "the order of play is broken"
        } else if !self.is_settled() {
            "the game stops in the middle of a step"
        } else {
            return None;
        })
    }

    pub(super) fn is_news(&self, news: News) -> bool {
        let is_placed: bool = match news {
            News::Scanned { by, .. }
            | News::Taken { by, .. }
            | News::Delivered { by, .. }
            | News::Extracted { piece: by, .. } => (by as usize) < self.battle.ships.len(),
            News::Fell { at, .. } => self.is_near(at),
            _ => true,
        };
        is_placed && (self.battle.level.mission()).is_some_and(|mission| news.fits(mission))
    }

    /// Whether the mission's news is sound, and the game waits for what that says it does.
    fn is_on_course(&self) -> bool {
        let progress = &self.battle.progress;
        let picks: usize = self
            .agenda
            .iter()
            .filter(|task| **task == Task::Pick)
            .count();
        let waits: bool = picks == usize::from(progress.is_choosing())
            && (picks == 0 || self.agenda.last() == Some(&Task::Pick));
        progress.news().all(|news| self.is_news(news))
            && (self.outcome.is_some() || (waits && progress.verdict().is_none()))
    }

    /// Whether exactly one task, the last to be reached, leads on to the rest of the game.
    fn leads_on(&self) -> bool {
        let phase = self.battle.phase;
        let leads_on = |task: &Task| match task {
            Task::Open | Task::Deploy => Some(phase == Phase::Deployment),
            Task::NextTurn => Some(matches!(phase, Phase::Activation | Phase::Combat)),
            Task::Begin(_) | Task::EndRound => Some(true),
            _ => None,
        };
        let mut tasks = self.agenda.iter().enumerate();
        tasks.all(|(index, task)| leads_on(task) == (index == 0).then_some(true))
    }

    fn is_settled(&self) -> bool {
        let mut settled = self.clone();
        Engine::new(&mut settled, &mut Events::muted()).settle();
        settled.agenda == self.agenda
    }

    pub(super) fn are_rocks(&self, rocks: &[Asteroid]) -> bool {
        let is_rock = |rock: &Asteroid| {
            (3..=MAX_CORNERS).contains(&rock.outline().len())
                && rock.outline().iter().all(|&corner| self.is_near(corner))
        };
        rocks.len() <= u8::MAX.into() && rocks.iter().all(is_rock)
    }

    pub(super) fn exists(&self, ship: ShipId) -> bool {
        ship.index() < self.battle.ships.len()
    }

    pub(super) fn may_blame(&self, by: Option<ShipId>) -> bool {
        by.is_none_or(|ship| self.exists(ship))
    }

    pub(super) fn is_near(&self, point: Vector) -> bool {
        point.abs().cmple(self.battle.board() / 2.0 + MARGIN).all()
    }

    fn is_sound(&self, ship: &Ship) -> bool {
        let mut poses = ship.round.started_at.iter().chain([&ship.pose]);
        ship.ships_named().all(|other| self.exists(other))
            && poses.all(|pose| pose.is_finite() && self.is_near(pose.at()))
            && ship.round.spin.is_finite()
            && ship
                .unit
                .is_none_or(|_| self.battle.unit_of(ship).is_some())
            && (!ship.is_fixed() || (ship.round.moved && ship.whereabouts != Whereabouts::Away))
            && ship.round.slide.is_none_or(|slide| slide.abs() < MARGIN)
            && ship.upgrades().len() <= MAX_UPGRADES
            && ship.faceup().count() <= MOST_ITEMS
    }

    pub(super) fn is_shot(&self, shot: &Shot) -> bool {
        self.exists(shot.attacker)
            && self.exists(shot.defender)
            && shot.attack_dice.max(shot.defence_dice) <= MAX_DICE
    }

    fn is_deed(&self, deed: &Deed) -> bool {
        deed.ships_named().all(|ship| self.exists(ship))
    }

    fn is_step(&self, step: &Step) -> bool {
        match step {
            Step::Repeat(shot) => self.is_shot(shot),
            Step::RollDamage(_, dice, by) | Step::Throw(_, _, dice, by) => {
                *dice <= MAX_DICE && self.may_blame(*by)
            }
            Step::Suffer { blame, .. } => blame.is_none_or(|blame| self.may_blame(blame.by)),
            Step::Receive(_, by) | Step::TakeRoll(_, by) => self.may_blame(*by),
            Step::Blast(bomb) | Step::Ask(Question::Victim(bomb)) => {
                self.is_near(bomb.at) && self.may_blame(bomb.owner)
            }
            Step::Do(deed, choice) => self.is_deed(deed) && self.may_blame(choice.target()),
            Step::Results(deed) | Step::Ask(Question::Ability { deed, .. }) => self.is_deed(deed),
            Step::Ask(Question::Tug(ship) | Question::Launch(ship)) => self.exists(*ship),
            Step::Ask(Question::Lock { besides }) => besides.is_none_or(|ship| self.exists(ship)),
            _ => true,
        }
    }
}
