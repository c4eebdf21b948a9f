//! The table as recorded events left it, for steps that today's rules would play differently.

use super::Game;
use super::agenda::Task;
use crate::dogfight::cards::Card;
use crate::dogfight::cards::dice::{Colour, Face, MAX_DICE, Pool};
use crate::dogfight::cards::squad::MAX_UPGRADES;
use crate::dogfight::geometry::Pose;
use crate::dogfight::rules::{Cause, Event, Happening, Hindrance};
use crate::dogfight::state::{Attack, Battle, Bomb, Phase, Seat, Ship, ShipId, Whereabouts};
use crate::mission::News;

fn show_dice(battle: &mut Battle, colour: Colour, pool: &Pool) {
    match (&mut battle.attack, colour) {
        (Some(attack), Colour::Red) => attack.red = pool.clone(),
        (Some(attack), Colour::Green) => attack.green = pool.clone(),
        (None, _) => {}
    }
}

impl Game {
    pub(super) fn show_event(&mut self, event: &Event) -> bool {
        if !self.fits(&event.what) {
            return false;
        }
        let battle = &mut self.battle;
        battle.round = event.round;
        match event.what {
            Happening::Deployed { ship, pose } => {
                (battle[ship].pose, battle[ship].whereabouts) = (pose, Whereabouts::Flying);
            }
            Happening::Launched { initiative, .. } => battle.initiative = initiative,
            Happening::PhaseBegan(phase) => {
                battle.phase = phase;
                if phase == Phase::Planning {
                    battle.ships.iter_mut().for_each(Ship::forget_round);
                }
            }
            Happening::Flew {
                ship, ref flight, ..
            } => {
                let ship = &mut battle[ship];
                (ship.pose, ship.round.moved) = (flight.end.pose, true);
                ship.whereabouts = if flight.off_board {
                    Whereabouts::Away
                } else {
                    Whereabouts::Flying
                };
            }
            Happening::Acted { ship, to, .. } => battle[ship].pose = to,
            Happening::Shifted { ship, to, .. } => {
                (battle[ship].pose, battle[ship].whereabouts) = (to, Whereabouts::Flying)
            }
            Happening::ArcTurned { ship, arc } => battle[ship].mobile = arc,
            Happening::Obstacles(ref all) => battle.asteroids = all[..].into(),
            Happening::Restored { ship, card } if battle[ship].upgrades().len() < MAX_UPGRADES => {
                battle[ship].restore(card)
            }
            Happening::Turned { ship, card, .. } => battle[ship].flip_over(card),
            Happening::Stocked { ship, card, now } => battle[ship].set_stock(card, now),
            Happening::Assigned { ship, card, by } => battle[ship].assign(card, by),
            Happening::Discarded {
                ship,
                card: Card::Condition(card),
            } => battle[ship].remove_condition(card),
            Happening::Exposed { ship, card, .. } => {
                battle[ship].facedown = battle[ship].facedown.saturating_sub(1);
                battle[ship].take_critical(card);
            }
            Happening::Tokens {
                ship, token, now, ..
            } => *battle[ship].tokens_mut(token) = now,
            Happening::Locked { ship, target, .. } => {
                battle[ship].locks.retain(|locked| *locked != target);
                battle[ship].locks.push(target);
            }
            Happening::Unlocked { ship, target } => {
                battle[ship].locks.retain(|locked| *locked != target)
            }
            Happening::Declared(shot, ..) => {
                battle[shot.attacker].round.fought = true;
                battle.attack = Some(Attack::new(shot));
            }
            Happening::DiceRolled {
                colour, ref pool, ..
            } => show_dice(battle, colour, pool),
            Happening::DiceChanged { stage, ref now, .. } => show_dice(battle, stage.colour(), now),
            Happening::Resolved { .. } => battle.attack = None,
            Happening::Damaged {
                ship,
                card: Some(card),
                ..
            } => battle[ship].take_critical(card),
            Happening::Damaged { ship, .. } => {
                battle[ship].facedown = battle[ship].facedown.saturating_add(1)
            }
            Happening::Flipped { ship, card, .. } => {
                battle[ship].remove_critical(card);
                battle[ship].facedown = battle[ship].facedown.saturating_add(1);
            }
            Happening::Mended { ship, .. } => {
                battle[ship].facedown = battle[ship].facedown.saturating_sub(1)
            }
            Happening::Discarded {
                ship,
                card: Card::Upgrade(card),
            } => battle[ship].discard(card),
            Happening::BombDropped { bomb, .. } => battle.bombs.push(bomb),
            Happening::BombExploded(bomb) => battle.bombs.retain(|other| *other != bomb),
            Happening::Removed { ship, .. } => battle[ship].whereabouts = Whereabouts::Gone,
            Happening::RolledOff { player, .. } => {
                let computer = self.setup.player().unwrap_or(player).other();
                self.setup.seats[player.other()] = self.setup.seats[computer];
                self.setup.seats[player] = Seat::Person;
            }
            Happening::Seated { side, seat } => self.setup.seats[side] = seat,
            Happening::Mission(news) => {
                battle.progress.note(event.round, news);
                if let News::Extracted { piece, .. } = news {
                    battle[ShipId(piece as u8)].whereabouts = Whereabouts::Extracted;
                }
            }
            Happening::Ended(outcome) => (self.outcome, battle.attack) = (Some(outcome), None),
            _ => {}
        }
        // Nothing is left pending, for nobody can go on from here.
        self.agenda = Vec::from_iter(self.outcome.is_none().then_some(Task::EndRound));
        self.secrets.dials.clear();
        true
    }

    fn fits(&self, what: &Happening) -> bool {
        let all = |ships: &[ShipId]| ships.iter().all(|&ship| self.exists(ship));
        let near = |pose: Pose| self.is_near(pose.at());
        let few = |faces: &[Face]| faces.len() <= usize::from(MAX_DICE);
        let is_bomb = |bomb: Bomb| self.is_near(bomb.at) && self.may_blame(bomb.owner);
        match *what {
            Happening::Deployed { ship, pose } => self.exists(ship) && near(pose),
            Happening::Launched { ref ships, .. } => ships
                .iter()
                .all(|ship| self.exists(ship.id) && near(ship.pose)),
            Happening::Flew {
                ship,
                ref flight,
                ref cause,
                ..
            } => {
                let expected = match cause {
                    Cause::Dial(Some(thought)) => thought.expects.map(|guess| guess.ship),
                    _ => None,
                };
                self.exists(ship)
                    && self.may_blame(expected)
                    && all(&flight.touching)
                    && near(flight.end.pose)
                    && flight.template.is_sound()
                    && flight
                        .asteroids
                        .iter()
                        .all(|&rock| usize::from(rock) < self.battle.asteroids.len())
            }
            Happening::Decided { ship, choice, .. } => {
                self.exists(ship) && self.may_blame(choice.target())
            }
            Happening::Acted {
                ship,
                action,
                from,
                to,
            } => self.exists(ship) && self.may_blame(action.target()) && near(from) && near(to),
            Happening::Shifted { ship, from, to, .. } => {
                self.exists(ship) && near(from) && near(to)
            }
            Happening::Obstacles(ref rocks) => self.are_rocks(rocks),
            Happening::Assigned { ship, by, .. } => all(&[ship, by]),
            Happening::Used { ship, on, .. } => self.exists(ship) && self.may_blame(on),
            Happening::Locked {
                ship,
                target,
                instead_of,
            } => all(&[ship, target]) && self.may_blame(instead_of),
            Happening::Unlocked { ship, target }
            | Happening::NoShot {
                ship,
                cause: Hindrance::Touching(target),
            } => all(&[ship, target]),
            Happening::Rolled {
                ship, ref faces, ..
            } => self.exists(ship) && few(faces),
            Happening::DiceRolled { ship, ref pool, .. } => self.exists(ship) && few(&pool.faces),
            Happening::DiceChanged {
                ship,
                ref before,
                ref now,
                ..
            } => self.exists(ship) && few(&before.faces) && few(&now.faces),
            Happening::Declared(ref shot, ..) => self.is_shot(shot),
            Happening::Resolved {
                ref shot,
                ref attack_dice,
                ref defence_dice,
                ..
            } => self.is_shot(shot) && few(attack_dice) && few(defence_dice),
            Happening::BombDropped { ship, bomb } => self.exists(ship) && is_bomb(bomb),
            Happening::BombExploded(bomb) => is_bomb(bomb),
            Happening::Removed { ship, pose, blame } => {
                self.exists(ship) && near(pose) && self.may_blame(blame.by)
            }
            Happening::Tokens { ship, .. }
            | Happening::NoShot { ship, .. }
            | Happening::Paid { ship, .. }
            | Happening::Damaged { ship, .. }
            | Happening::Flipped { ship, .. }
            | Happening::Mended { ship, .. }
            | Happening::Discarded { ship, .. }
            | Happening::ArcTurned { ship, .. }
            | Happening::DialSeen { ship, .. }
            | Happening::Restored { ship, .. }
            | Happening::Turned { ship, .. }
            | Happening::Stocked { ship, .. }
            | Happening::Exposed { ship, .. }
            | Happening::Lingers { ship } => self.exists(ship),
            Happening::Mission(news) => self.is_news(news),
            Happening::Picking(_)
            | Happening::RolledOff { .. }
            | Happening::PhaseBegan(_)
            | Happening::Seated { .. }
            | Happening::Scored { .. }
            | Happening::Ended(_) => true,
        }
    }
}
