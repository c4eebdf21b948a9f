//! Dropping bombs, and what they do when they go off.

use std::sync::Arc;

use super::agenda::{Step, Task};
use super::engine::Engine;
use crate::dogfight::cards::{BombKind, Card, Effect, Rule, Token, Window};
use crate::dogfight::geometry::{Asteroid, Pose};
use crate::dogfight::rules::Happening;
use crate::dogfight::state::{
    Blame, Bomb, Detail, Dropping, Fate, Hazard, Occasion, Question, ShipId, ShipIds,
};
use crate::table::Vector;

impl Engine<'_> {
    /// Drops a card's bomb by another card's leave.
    pub(super) fn drop_card(&mut self, ship: ShipId, card: Card, how: Dropping) {
        let (Some(kind), Some(upgrade)) = (card.bomb(), card.upgrade()) else {
            return;
        };
        self.ask(ship, Question::Drop(kind, how));
        if how != Dropping::Ahead || card.effects().any(|effect| *effect == Effect::Discard) {
            self.discard(ship, upgrade);
        }
    }

    pub(super) fn drop_bomb(&mut self, ship: ShipId, kind: BombKind, how: Dropping, point: Pose) {
        let bombs = Bomb::laid(kind, point, ship);
        if kind == BombKind::Cargo {
            return bombs
                .for_each(|cargo| self.spill(Asteroid::new(cargo.corners()).of_debris(true)));
        } else if how != Dropping::Anywhere {
            self.battle[ship].round.bombed = true;
            self.then_open(Window::BombDropped, Occasion::of(ship));
        }
        for bomb in bombs {
            self.battle.bombs.push(bomb);
            self.tell(|_| Happening::BombDropped { ship, bomb });
            self.ask(ship, Question::Victim(bomb));
        }
    }

    fn spill(&mut self, cloud: Asteroid) {
        let under = ShipIds::from_iter(
            self.battle
                .flying()
                .filter(|ship| cloud.is_under(&ship.base()) && !ship.has(Rule::IgnoresObstacles))
                .map(|ship| ship.id),
        );
        self.set_obstacles(
            self.battle
                .asteroids
                .iter()
                .cloned()
                .chain([cloud])
                .collect(),
        );
        under
            .into_iter()
            .for_each(|ship| self.meet_obstacle(ship, true));
    }

    pub(super) fn set_obstacles(&mut self, obstacles: Arc<[Asteroid]>) {
        self.battle.asteroids = obstacles;
        self.tell(|battle| Happening::Obstacles(battle.asteroids.to_vec()));
    }

    /// Gives the ships that were at range 1 of it.
    pub(super) fn remove_obstacle(&mut self, index: usize) -> ShipIds {
        let mut rocks = self.battle.asteroids.to_vec();
        let Some(rock) = (index < rocks.len()).then(|| rocks.remove(index)) else {
            return ShipIds::new();
        };
        self.set_obstacles(rocks.into());
        self.battle
            .flying()
            .filter(|ship| rock.range_to(&ship.base()) == 1)
            .map(|ship| ship.id)
            .collect()
    }

    /// Sets off the mines under the ship's base or under the template that it used.
    pub(super) fn set_off_mines(&mut self, id: ShipId, template: &[Vector]) {
        let (battle, ship) = (&*self.battle, &self.battle[id]);
        let met = battle
            .bombs
            .iter()
            .filter(|bomb| bomb.is_set_off_by(&ship.base(), template) && battle.heeds(ship, bomb));
        self.agenda
            .extend(met.rev().map(|&mine| Task::Fuse(mine, Some(id))));
    }

    pub(super) fn detonate_charges(&mut self) {
        let timed = self.battle.bombs.iter().filter(|bomb| bomb.kind.is_timed());
        self.agenda
            .extend(timed.rev().map(|&bomb| Task::Fuse(bomb, None)));
    }

    pub(super) fn light(&mut self, bomb: Bomb, victim: Option<ShipId>) {
        self.agenda.push(Task::Explode(bomb, victim));
        if let Some(owner) = bomb.owner {
            self.open(
                Window::Detonating,
                Occasion::of(owner).about(Detail::Bomb(bomb)),
            );
        }
    }

    pub(super) fn explode(&mut self, bomb: Bomb, victim: Option<ShipId>) {
        let Some(index) = self.battle.bombs.iter().position(|other| *other == bomb) else {
            return;
        };
        self.battle.bombs.remove(index);
        self.tell(|_| Happening::BombExploded(bomb));
        self.then_casualties();
        let about = |ship| Occasion::of(ship).about(Detail::Bomb(bomb));
        bomb.owner
            .into_iter()
            .for_each(|owner| self.then_open(Window::BombSpent, about(owner)));
        let near = self.battle.flying().filter(|ship| {
            victim.map_or_else(|| bomb.is_near(&ship.base()), |victim| ship.id == victim)
        });
        for ship in ShipIds::from_iter(
            near.filter(|ship| self.battle.heeds(ship, &bomb))
                .map(|ship| ship.id),
        ) {
            self.next(ship, Step::Blast(bomb));
            self.then_open(Window::Blasted, about(ship));
        }
    }

    pub(super) fn blast(&mut self, ship: ShipId, bomb: Bomb) {
        let (harm, blame) = (
            bomb.kind.harm(),
            Blame::on(Fate::Bomb(bomb.kind), bomb.owner),
        );
        self.battle[ship].round.skips_action |= harm.costs_action;
        for (token, count) in [(Token::Ion, harm.ion), (Token::Stress, harm.stress)] {
            (0..count).for_each(|_| self.gain(ship, token, bomb.owner));
        }
        self.hurt(ship, harm.damage, 0, blame);
        if harm.deals_faceup {
            self.deal_outright(ship, true, blame);
        } else if harm.dice > 0 {
            self.roll_damage(ship, Hazard::Bomb(bomb.kind), harm.dice, bomb.owner);
        }
    }
}
