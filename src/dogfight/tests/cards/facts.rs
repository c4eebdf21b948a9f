//! What a case may set on a ship, and what it may ask about the table.

use super::names::{self, plain};
use super::script::Table;
use super::*;
use crate::dogfight::geometry::FiringArc;

fn listed(items: impl Iterator<Item = impl Into<String>>) -> String {
    Vec::from_iter(items.map(Into::into)).join(",")
}

impl Table {
    pub fn set(&mut self, id: ShipId, what: &str, value: &str) {
        let other = self.ship(value);
        // A condition is given by the first ship of the other side.
        let giver = self
            .scene
            .battle()
            .enemies_of(&self.scene.battle()[id])
            .next();
        let giver = giver.map_or(id, |giver| giver.id);
        let battle = self.scene.game.battle_mut();
        let ship = &mut battle[id];
        let count = || value.parse().unwrap_or(1);
        match what {
            "lock" => ship.locks.push(other.unwrap()),
            "touch" => {
                ship.touching.push(other.unwrap());
                battle[other.unwrap()].touching.push(id);
            }
            "down" => ship.facedown = count(),
            "frail" => (ship.shields, ship.facedown) = (0, ship.full_hull() - 1),
            "up" => ship.take_critical(critical(value)),
            "cond" => ship.assign(ConditionCard::find(value, "").unwrap(), giver),
            "spent" => ship.discard(upgrade(value)),
            "flip" => ship.flip_over(upgrade(value)),
            "arc" => {
                let mut arcs = FiringArc::QUADRANTS.into_iter();
                ship.mobile = arcs.find(|arc| arc.name() == value).unwrap();
            }
            "at" => ship.pose = names::spot(value).into(),
            _ => *ship.tokens_mut(names::token(what).expect(what)) = count(),
        }
    }

    pub fn fact(&self, what: &str) -> String {
        let (battle, heard) = (self.scene.battle(), self.scene.heard().iter());
        let pool = |wanted: Colour| {
            let last = heard.clone().rev().find_map(|what| match what {
                Happening::DiceRolled { colour, pool, .. } if *colour == wanted => Some(pool),
                Happening::DiceChanged { stage, now, .. } if stage.colour() == wanted => Some(now),
                _ => None,
            });
            last.map_or("unrolled".into(), |pool| {
                names::of_faces(pool.faces.iter().copied())
            })
        };
        match what {
            "red" => pool(Colour::Red),
            "green" => pool(Colour::Green),
            "hits" => listed(heard.filter_map(|what| match what {
                Happening::Resolved { hits, crits, .. } => Some(format!("{hits}/{crits}")),
                _ => None,
            })),
            "flown" => listed(heard.filter_map(|what| match what {
                Happening::Flew { flight, .. } => Some(format!(
                    "{}:{}",
                    names::of_maneuver(flight.maneuver),
                    plain(flight.difficulty)
                )),
                _ => None,
            })),
            "rolled" => self.scene.hazard_dice().to_string(),
            "bombs" => battle.bombs.len().to_string(),
            "bomb" => listed(battle.bombs.iter().map(|bomb| names::of_point(bomb.at))),
            "rocks" => battle.asteroids.len().to_string(),
            "asked" => match self.scene.game.waiting() {
                Waiting::Choice(prompt) => self.letter(prompt.ship),
                _ => String::new(),
            },
            "legal" => {
                let mut squad = self.scene.game.setup().squads.south.clone().unwrap();
                squad.faction = squad.ships[0].pilot.faction;
                squad.problems(u32::MAX, "").is_empty().to_string()
            }
            _ => panic!("there is no fact {what}"),
        }
    }

    pub fn fact_of(&self, id: ShipId, what: &str) -> String {
        let (what, detail) = what.split_once(':').unwrap_or((what, ""));
        let battle = self.scene.battle();
        let ship = &battle[id];
        let is_meant = |shot: &Shot| detail.is_empty() || shot.arms.id() == detail;
        match what {
            "hurt" => (ship.full_health() - ship.health()).to_string(),
            "hull" => ship.hull().to_string(),
            "down" => ship.facedown.to_string(),
            "up" => listed(ship.faceup().map(|card| &card.get().id)),
            "cond" => listed(ship.conditions().iter().map(|(card, _)| &card.get().id)),
            "cards" => listed(ship.upgrades().iter().map(|card| &card.get().id)),
            "spent" => listed(ship.discarded().iter().map(|card| &card.get().id)),
            "flipped" => ship.is_flipped(ship.upgrades()[0]).to_string(),
            "skill" => ship.skill().to_string(),
            "lock" => listed(ship.locks.iter().map(|&other| self.letter(other))),
            "is" => plain(ship.whereabouts),
            "arc" => ship.mobile.name().into(),
            "at" => {
                let heading = ship.pose.heading().round() as i32 % 360;
                format!("{},{heading}", names::of_point(ship.pose.at()))
            }
            "seen" => listed(ship.round.known_dial.map(names::of_maneuver).into_iter()),
            "colour" => listed(
                ship.difficulty(names::maneuver(detail))
                    .map(plain)
                    .into_iter(),
            ),
            "dials" => {
                let dial = DialSetting::new(id, names::maneuver(detail));
                let verdict = self.scene.game.check(&Command::SetDials(vec![dial]));
                verdict.is_ok().to_string()
            }
            "deploys" => {
                let verdict = battle.check_deployment(ship, names::spot(detail).into());
                verdict.is_ok().to_string()
            }
            "drops" | "lays" => {
                let spot = Pose::from(names::spot(detail));
                let point = ship
                    .alongside(spot.at())
                    .filter(|_| what == "lays")
                    .unwrap_or(spot);
                let verdict = self
                    .scene
                    .game
                    .check(&Command::Choose(Choice::Place(point)));
                verdict.is_ok().to_string()
            }
            "points" => ship.loadout().points().to_string(),
            "slots" => {
                let slots = ship.loadout().slots().into_iter();
                let alike = slots.filter(|(slot, _)| plain(slot) == detail);
                alike.count().to_string()
            }
            "dice" => {
                let shot = battle.shots(ship).into_iter().find(is_meant);
                let dice = |shot: Shot| format!("{}/{}", shot.attack_dice, shot.defence_dice);
                shot.map(dice).unwrap_or_default()
            }
            "targets" => {
                let shots = battle.shots(ship).into_iter().filter(is_meant);
                let mut targets = Vec::from_iter(shots.map(|shot| self.letter(shot.defender)));
                targets.sort();
                targets.dedup();
                targets.join(",")
            }
            "reach" => {
                let ranges = [(1, 100.0), (2, 200.0), (3, 300.0)];
                let ahead = ranges.map(|(range, y)| (range.to_string(), y));
                let astern = ranges.map(|(range, y)| (format!("-{range}"), -y));
                let bears = |(_, y): &(String, f32)| {
                    let mut moved = battle.clone();
                    moved[self.ids[1]].pose = (0.0, *y, 180.0).into();
                    moved.shots(&moved[id]).iter().any(is_meant)
                };
                let all = ahead.into_iter().chain(astern);
                all.filter(bears).map(|(range, _)| range).collect()
            }
            _ => ship.tokens(names::token(what).expect(what)).to_string(),
        }
    }
}
