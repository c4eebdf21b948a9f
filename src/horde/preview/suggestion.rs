//! The expert's plan for a phase, as each unit's part in it. The plan is played on a copy of the
//! game with dice of its own, where every roll to move gives its most.

use serde::{Deserialize, Serialize};

use crate::horde::ai;
use crate::horde::ids::{ModelId, UnitId};
use crate::horde::rules::{assault, movement, shooting};
use crate::horde::state::{
    Battle, Command, Event, Events, Game, MoveKind, Shooting, ThisTurn, Volley, Waiting,
};
use crate::horde::terrain::Spot;
use crate::table::{Dice, Players, Rules, percent};

/// More commands than any phase takes.
const MOST_STEPS: usize = 1000;
const BEST_ROLL: u8 = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    /// The commands that order no unit, such as the one that stores the plan in the battle.
    pub preface: Vec<Command>,
    /// In the order that the units act.
    pub advice: Vec<Advice>,
}

/// One unit's part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub unit: UnitId,
    pub commands: Vec<Command>,
    /// What it does, as "move 4.5" to floor 2". Empty if it does nothing.
    pub deeds: Vec<String>,
    /// The expert's own words.
    pub reasons: Vec<String>,
    /// The roll that may cut it short.
    pub caveat: Option<String>,
    /// Each model that moves or turns, with where it ends and the way that it faces there.
    pub ghosts: Vec<(ModelId, Spot, f32)>,
    /// The way of the model that goes farthest.
    pub way: Vec<Spot>,
    pub fires_at: Vec<UnitId>,
    pub charges: Option<UnitId>,
}

impl Suggestion {
    /// It searches, so it is too slow for a frame. It is empty unless the defenders' orders are due.
    pub fn new(battle: &Battle) -> Self {
        let mut game: Game = Game::imagined(battle.clone(), Dice::stream(0, "suggestion", 0));
        let mut suggestion: Self = Self::default();
        let is_due: bool = matches!(battle.waiting(), Waiting::Orders(_));
        for _ in (0..MOST_STEPS).filter(|_| is_due) {
            let is_order: bool = matches!(game.waiting(), Waiting::Orders(_));
            let next: Option<Command> = match game.waiting() {
                Waiting::Orders(_) | Waiting::Answer(_) => ai::suggest(&game),
                Waiting::Attacker(_) => game.unexplained(),
                Waiting::Pick | Waiting::FreeMove { .. } | Waiting::Step | Waiting::Over(_) => None,
            };
            let Some(command) =
                next.filter(|next| *next.bare() != Command::Done && game.check(next).is_ok())
            else {
                break;
            };
            let is_played: bool = match is_order {
                true => suggestion.play(battle, &mut game, command),
                false => game.apply(&command, &mut Events::muted()).is_ok(),
            };
            if !is_played {
                break;
            }
        }
        suggestion
    }

    /// Notes an order, and gives it in the copy. Says whether that was accepted.
    fn play(&mut self, real: &Battle, game: &mut Game, command: Command) -> bool {
        let Some(acting) = actor(game, &command) else {
            self.preface.push(command.clone());
            return game.apply(&command, &mut Events::muted()).is_ok();
        };
        let advice: &mut Advice = self.advice_for(known_as(real, game, acting));
        advice.note(real, game, command.bare());
        let reason: Option<String> = command
            .remark()
            .map(|remark| without_name(remark, &game[acting].name));
        let reason: Option<String> = reason.filter(|reason| !advice.reasons.contains(reason));
        advice.reasons.extend(reason);
        if is_slowed(game, command.bare()) {
            game.unit_mut(acting).turn.terrain_roll = Some(BEST_ROLL);
            advice.caveat = Some(TERRAIN.into());
        }
        let mut events: Events = Events::recording();
        if game.apply(&command, &mut events).is_err() {
            return false;
        }
        match *command.bare() {
            Command::RollTerrain { unit } => {
                game.unit_mut(unit).turn.terrain_roll = Some(BEST_ROLL)
            }
            Command::Run { unit } if movement::boost(game, unit).is_none() => {
                game.unit_mut(unit).turn.shooting = Shooting::Running(BEST_ROLL)
            }
            _ => {}
        }
        // Where a charge ends is for the dice to say.
        if advice.charges.is_none() {
            for event in events.take() {
                advice.follow(real, game, acting, event);
            }
        }
        advice.commands.push(command);
        true
    }

    fn advice_for(&mut self, unit: UnitId) -> &mut Advice {
        let index: usize = self
            .advice
            .iter()
            .position(|advice| advice.unit == unit)
            .unwrap_or(self.advice.len());
        if index == self.advice.len() {
            self.advice.push(Advice {
                unit,
                commands: Vec::new(),
                deeds: Vec::new(),
                reasons: Vec::new(),
                caveat: None,
                ghosts: Vec::new(),
                way: Vec::new(),
                fires_at: Vec::new(),
                charges: None,
            });
        }
        &mut self.advice[index]
    }

    /// What is left of it, now that `then`, for which it was made, has become `now`.
    pub fn still_open(&self, then: &Battle, now: &Battle) -> Self {
        let is_open = |advice: &&Advice| {
            let unit: UnitId = advice.unit;
            let poses = |battle: &Battle| {
                Vec::from_iter(battle.members(unit).map(|model| (model.spot, model.facing)))
            };
            let progress = |battle: &Battle| {
                let turn: &ThisTurn = &battle[unit].turn;
                (
                    turn.terrain_roll,
                    turn.movement,
                    turn.shooting,
                    turn.charge,
                    turn.passed,
                )
            };
            let mut targets = advice.fires_at.iter().chain(&advice.charges);
            now.unit_in_play(unit).is_ok()
                && progress(now) == progress(then)
                && poses(now) == poses(then)
                && targets.all(|&target| now.living_unit(target).is_ok())
        };
        Self {
            preface: self.preface.clone(),
            advice: self.advice.iter().filter(is_open).cloned().collect(),
        }
    }
}

const TERRAIN: &str = "A roll for difficult terrain may cut this short.";

impl Advice {
    /// Whether it does anything at all.
    pub fn is_active(&self) -> bool {
        !self.deeds.is_empty()
    }

    /// The unit's name, and what it is to do.
    pub fn heading(&self, battle: &Battle) -> String {
        let deed: String = match self.is_active() {
            true => self.deeds.join(", then "),
            false => "do nothing".into(),
        };
        format!("{}: {deed}", battle[self.unit].name)
    }

    /// Its reasons and its caveat, as sentences.
    pub fn grounds(&self) -> String {
        Vec::from_iter(self.reasons.iter().chain(&self.caveat).cloned()).join(" ")
    }

    /// One of its commands, as near as the real dice and casualties now allow.
    pub fn fitted(game: &Game, command: Command) -> Command {
        let instead: Option<Command> = match command.bare() {
            _ if game.check(&command).is_ok() => None,
            Command::Move(order) => order.strides.first().map(|stride| Command::MoveSquad {
                grabbed: stride.model,
                to: stride.end(),
            }),
            Command::Shoot(volley) => Some(Command::Shoot(Volley {
                aim: None,
                ..volley.clone()
            })),
            _ => None,
        };
        match (instead, command.remark()) {
            (Some(instead), Some(why)) => instead.because(why.to_owned()),
            (instead, _) => instead.unwrap_or(command),
        }
    }

    /// What a command is about to do, other than move models.
    fn note(&mut self, real: &Battle, game: &Battle, command: &Command) {
        let name = |unit: UnitId| &game[unit].name;
        let mut warn = |caveat: String| self.caveat = Some(caveat);
        let deed: String = match *command {
            Command::Shoot(ref volley) => {
                self.fires_at
                    .extend(real.has_unit(volley.target).then_some(volley.target));
                let arm = volley
                    .grenade
                    .or(volley.weapon)
                    .filter(|_| shooting::arsenal(game, volley.unit).len() > 1);
                let with: String = arm.map_or_else(String::new, |arm| {
                    format!(" ({})", game[arm].name.to_lowercase())
                });
                format!("fire at {}{with}", name(volley.target))
            }
            Command::Charge { unit, target } => {
                if let Ok(roll) = assault::can_charge(game, unit, target) {
                    warn(format!(
                        "It needs {}: {} before overwatch.",
                        roll.needs,
                        percent(roll.chance())
                    ));
                }
                self.charges = real.has_unit(target).then_some(target);
                format!("charge {}", name(target))
            }
            Command::Run { unit } if movement::boost(game, unit).is_none() => {
                return warn("The roll to run may cut this short.".into());
            }
            Command::RollTerrain { .. } => return warn(TERRAIN.into()),
            Command::FirePacks { .. } => {
                return warn("The roll for its packs may cut this short.".into());
            }
            Command::Face { .. } => "turn".into(),
            Command::Embark { transport, .. } => format!("get into {}", name(transport)),
            Command::TankShock { .. } => "make a tank shock".into(),
            Command::Smoke { .. } => "launch smoke".into(),
            Command::Repair { .. } => "try a repair".into(),
            Command::Waaagh { .. } => "call the Waaagh".into(),
            Command::Direct { order, .. } => format!("take the order {}", order.name()),
            Command::CombatSquads { .. } => "split in two".into(),
            Command::Combine { other, .. } => format!("combine with {}", name(other)),
            Command::Attach { unit, .. } => format!("join {}", name(unit)),
            Command::Detach { character } => {
                format!("part from the {}", game.profile(character).name)
            }
            _ => return,
        };
        self.deeds.push(deed);
    }

    /// Where an event of its order leaves its models.
    fn follow(&mut self, real: &Battle, game: &Battle, acting: UnitId, event: Event) {
        let moved: Vec<ModelId> = match event {
            Event::Turned { model, .. }
                if game[model].unit == acting && self.fires_at.is_empty() =>
            {
                vec![model]
            }
            Event::Moved {
                unit,
                kind,
                strides,
                ..
            } if unit == acting => {
                let length = |path: &[Spot]| game.terrain().path_length(path);
                let lead = strides.iter().filter(|stride| real.has_model(stride.model));
                let Some(lead) = lead.max_by(|a, b| length(&a.path).total_cmp(&length(&b.path)))
                else {
                    return;
                };
                let (from, to): (Spot, Spot) = (real.vantage(lead.model).spot, lead.end());
                self.way = match kind {
                    MoveKind::Place => vec![from, to],
                    _ => lead.path.to_vec(),
                };
                let floor: String = match to.floor {
                    floor if floor == from.floor => String::new(),
                    0 => " to the ground".into(),
                    floor => format!(" to floor {}", floor + 1),
                };
                let inches: f32 = length(&lead.path);
                // A part that the plan splits off is named, and a move that is given again is told once.
                let verb: String = match acting == self.unit {
                    true => "move".into(),
                    false => format!("send {}", game[acting].name),
                };
                self.deeds.retain(|deed| !deed.starts_with(&verb));
                self.deeds.push(match kind {
                    MoveKind::Place if floor.is_empty() => format!("{verb} to a better post"),
                    MoveKind::Place => format!("{verb}{floor}"),
                    MoveKind::Run => format!("run {inches:.1}\"{floor}"),
                    MoveKind::Jump => format!("jump {inches:.1}\"{floor}"),
                    MoveKind::Disembark => "get out".into(),
                    _ => format!("{verb} {inches:.1}\"{floor}"),
                });

                strides.iter().map(|stride| stride.model).collect()
            }
            _ => return,
        };
        self.ghosts.retain(|ghost| !moved.contains(&ghost.0));
        let known = moved.into_iter().filter(|&model| real.has_model(model));
        self.ghosts
            .extend(known.map(|model| (model, game[model].spot, game[model].facing)));
    }
}

/// A line of the log as a sentence to stand under the unit's name.
pub fn without_name(remark: &str, name: &str) -> String {
    let rest: Option<&str> = remark
        .strip_prefix(name)
        .and_then(|rest| rest.strip_prefix(": "));
    let mut letters = rest.unwrap_or(remark).chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// The unit that a command orders, if it orders one.
fn actor(battle: &Battle, command: &Command) -> Option<UnitId> {
    match *command.bare() {
        Command::MoveSquad { grabbed: model, .. }
        | Command::MoveModel { model, .. }
        | Command::Face { model, .. }
        | Command::Attach {
            character: model, ..
        }
        | Command::Detach { character: model } => Some(battle[model].unit),
        Command::CombatSquads { unit }
        | Command::Combine { unit, .. }
        | Command::Direct { unit, .. }
        | Command::Bless { unit, .. }
        | Command::Lead { unit, .. }
        | Command::Waaagh { unit } => Some(unit),
        Command::TakeBack => battle.unit_being_moved(),
        _ => command.unit(),
    }
}

/// A unit that the plan itself has split off goes by the one that its models are in now.
fn known_as(real: &Battle, game: &Battle, unit: UnitId) -> UnitId {
    let first: Option<&ModelId> = game[unit]
        .models
        .iter()
        .find(|&&model| real.has_model(model));
    match first {
        Some(&model) if real.unit_in_play(unit).is_err() => real[model].unit,
        _ => unit,
    }
}

/// Whether a drag would roll for difficult terrain on its way.
fn is_slowed(battle: &Battle, command: &Command) -> bool {
    let plan = match *command {
        Command::MoveSquad { grabbed, to } => movement::plan_move(battle, grabbed, to, false),
        Command::MoveModel { model, to } => movement::plan_move(battle, model, to, true),
        _ => return false,
    };
    plan.is_ok_and(|plan| plan.needs_roll && plan.kind == MoveKind::Move)
}
