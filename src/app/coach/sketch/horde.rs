//! A phase's orders for the defenders.

use super::{Ghost, Sketch, Sketched};
use crate::app::art::BASE_SHARE;
use crate::coach::follow;
use crate::horde::preview::without_name;
use crate::horde::{Command, Game, Model, Phase, Side, UnitId};
use crate::table::{Vector, shapes};

/// A shorter move is only a shuffle, and gets no arrow.
const SHORTEST_MOVE: f32 = 0.5;

impl Sketched for Game {
    fn sketch(&self, commands: &[Command]) -> Sketch {
        let (mut sketch, mut game): (Sketch, Game) = (Sketch::default(), self.clone());
        for command in commands {
            let what: String = sketch.order(&game, command.bare()).unwrap_or_default();
            let why: String = command.remark().unwrap_or_default().to_owned();
            if sketch
                .lines
                .last()
                .is_none_or(|last| !what.is_empty() || last.1 != why)
            {
                sketch.lines.push((what, why));
            }
            follow(&mut game, std::slice::from_ref(command));
        }
        // Where a charge ends is up to its dice.
        if self.phase() != Phase::Assault {
            for &unit in game.roster(Side::Defender) {
                sketch.unit_moves(self, &game, unit);
            }
        }
        if sketch.lines.iter().all(|(what, _)| what.is_empty()) {
            let idle: &str = match self.phase() {
                Phase::Deployment => "Everyone starts in the usual place",
                Phase::Movement => "Nobody moves",
                Phase::Shooting => "Nobody fires",
                Phase::Assault => "Nobody charges",
            };
            sketch.lines.insert(0, (idle.to_owned(), String::new()));
        }
        sketch
    }
}

impl Sketch {
    /// Draws an attack, and words any order that is more than a move.
    fn order(&mut self, game: &Game, order: &Command) -> Option<String> {
        let name = |unit: UnitId| game.has_unit(unit).then(|| game[unit].name.clone());
        let (unit, verb, other): (UnitId, &str, Option<UnitId>) = match *order {
            Command::Shoot(ref volley) => (volley.unit, "fire at", Some(volley.target)),
            Command::Charge { unit, target } => (unit, "charge", Some(target)),
            Command::Embark { unit, transport } => (unit, "board", Some(transport)),
            Command::Combine { unit, other } => (unit, "combine with", Some(other)),
            Command::Direct { officer, unit, .. } => (officer, "give an order to", Some(unit)),
            Command::CombatSquads { unit } => (unit, "split in two", None),
            Command::Disembark { unit, .. } => (unit, "get out", None),
            Command::TankShock { unit, .. } => (unit, "drive through the enemy", None),
            Command::Run { unit } => (unit, "run", None),
            Command::Smoke { unit } => (unit, "launch smoke", None),
            Command::Repair { unit } => (unit, "make repairs", None),
            Command::Waaagh { unit } => (unit, "call the Waaagh", None),
            Command::Attach { character, unit } => {
                return Some(format!(
                    "{} joins {}",
                    game.profile(character).name,
                    name(unit)?
                ));
            }
            Command::Detach { character } => {
                return Some(format!("{} goes alone", game.profile(character).name));
            }
            _ => return None,
        };
        let Some(other) = other else {
            return Some(format!("{}: {verb}", name(unit)?));
        };
        let text: String = format!("{}: {verb} {}", name(unit)?, name(other)?);
        let place = |unit: UnitId| middle(game.members(unit).map(|it| game.vantage(it.id)));
        if game[other].side == Side::Attacker {
            self.arrows.extend(
                place(unit)
                    .zip(place(other))
                    .map(|(from, to)| vec![from, to]),
            );
        }
        Some(text)
    }

    fn unit_moves(&mut self, before: &Game, after: &Game, unit: UnitId) {
        let was = |model: &Model| before.vantage(model.id);
        let moved = after.members(unit).filter(|model| {
            model.spot != was(model).spot
                || (model.half_length > 0.0 && model.facing != was(model).facing)
        });
        let Some((from, to)) = middle(moved.clone().map(was)).zip(middle(moved.clone())) else {
            return;
        };
        self.ghosts.extend(moved.clone().map(|it| ghost(after, it)));
        let name: &str = &after[unit].name;
        let mut what: String = format!("{name}: shift a little");
        if from.distance(to) >= SHORTEST_MOVE {
            self.arrows.push(vec![from, to]);
            what = format!(
                "{name}: move {:.0}\" {}",
                from.distance(to).max(1.0),
                shapes::compass(to - from)
            );
        }
        if let Some(climber) = moved.clone().find(|it| it.spot.floor != was(it).spot.floor) {
            let floor: String = match climber.spot.floor {
                0 => "the ground".to_owned(),
                floor => format!("floor {}", floor + 1),
            };
            what += &format!(", to {floor}");
            self.tags.push((to, format!("To {floor}")));
        }
        // The expert's reason begins with the unit's name.
        let is_its_reason = |line: &&mut (String, String)| {
            line.0.is_empty() && line.1.starts_with(&format!("{name}:"))
        };
        match self.lines.iter_mut().find(is_its_reason) {
            Some(line) => *line = (what, without_name(&line.1, name)),
            None => self.lines.push((what, String::new())),
        }
    }
}

fn middle<'a>(models: impl Iterator<Item = &'a Model> + Clone) -> Option<Vector> {
    let count: usize = models.clone().count();
    (count > 0).then(|| models.map(|model| model.spot.at).sum::<Vector>() / count as f32)
}

fn ghost(game: &Game, model: &Model) -> Ghost {
    let rim = |step: u8| model.spot.at + shapes::toward(f32::from(step) * 15.0) * model.radius;
    let size: f32 = 2.0 * model.radius.max(model.half_length) / BASE_SHARE;
    let art: String = format!("horde/{}", game[model.profile].art());
    Ghost {
        outline: (model.hull())
            .map_or_else(|| (0..24).map(rim).collect(), |it| it.corners().into()),
        drawing: Some((art, model.facing, size)),
    }
}
