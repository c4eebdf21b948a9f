//! Plays one case.

use std::collections::VecDeque;

use super::*;
use crate::dogfight::geometry::Asteroid;

/// More than any one command rolls.
const SPARE_DICE: usize = 60;
/// More prompts than any case declines.
const PATIENCE: usize = 200;

pub struct Table {
    pub scene: Scene,
    /// The ships that the case lists, and then any that their cards bring.
    pub ids: Vec<ShipId>,
    dice: VecDeque<u8>,
}

/// Without its card, a pilot gives way to one with no ability, and any other card is left out.
pub fn play(case: &Case, with_card: bool) -> Result<(), String> {
    let (ships, steps) = case.script.split_once(" | ").ok_or("no steps")?;
    let ships = match case.card {
        _ if with_card => ships.replace('$', &case.id),
        Some(Card::Pilot(pilot)) => {
            let plain = pilot.ship.pilots().find(|other| other.text.is_empty());
            ships.replace('$', plain.map_or("X", |other| &other.get().id))
        }
        _ => ships.replace("+$", ""),
    };
    if !steps.split(' ').any(is_check) {
        return Err("it checks nothing".into());
    }
    let mut table = Table::new(&ships);
    for step in steps.split(' ') {
        let gives_card = [":up=$", ":cond=$", "deck:$"].map(|words| step.contains(words));
        if with_card || !gives_card.contains(&true) {
            let step = step.replace('$', case.card.map_or("", Card::id));
            table.step(&step).map_err(|why| format!("`{step}` {why}"))?;
        }
    }
    match table.dice.len() {
        0 => Ok(()),
        left => Err(format!("{left} dice are left over")),
    }
}

fn is_check(step: &str) -> bool {
    let is_fact = |(what, _): (&str, &str)| what.contains('.') || !what.contains(':');
    step.starts_with(['+', '-', '!']) || step.split_once('=').is_some_and(is_fact)
}

impl Table {
    fn new(ships: &str) -> Self {
        let ships = Vec::from_iter(ships.split(' ').enumerate().map(|(index, ship)| {
            let (ship, side, usual) = match ship.strip_prefix('-') {
                Some(ship) => (ship, Side::North, "mid"),
                None => (ship, Side::South, if index == 0 { "0" } else { "wing" }),
            };
            let (cards, spot) = ship.split_once('@').unwrap_or((ship, usual));
            let cards = Vec::from_iter(cards.split('+').map(names::pilot));
            (cards.join(" "), names::spot(spot), side)
        }));
        let listed = ships
            .iter()
            .map(|(cards, spot, side)| (&**cards, *spot, *side));
        let scene = Scene::sided(&Vec::from_iter(listed));
        let mut ids = Vec::from_iter((0..ships.len()).map(|index| scene.id(index)));
        let brought = Vec::from_iter(scene.battle().ids().filter(|id| !ids.contains(id)));
        ids.extend(brought);
        Self {
            scene,
            ids,
            dice: VecDeque::new(),
        }
    }

    pub fn ship(&self, letter: &str) -> Option<ShipId> {
        let mut ids = self.ids.iter().copied();
        ids.find(|&id| self.letter(id) == letter)
    }

    /// The dice that the case has not scripted come up blank.
    fn stage(&mut self, act: impl FnOnce(&mut Game, &mut Events<Event>)) {
        let scripted = self.dice.len();
        let blanks = std::iter::repeat_n(names::side('b').unwrap(), SPARE_DICE);
        let all = self.dice.iter().copied().chain(blanks);
        self.scene.game.dice_mut().script(all);
        let dice = self.scene.stage(act).game.dice_mut();
        let used = scripted + SPARE_DICE - dice.script_left();
        self.dice.drain(..used.min(scripted));
        while dice.script_left() > 0 {
            dice.roll(8);
        }
    }

    fn apply(&mut self, command: &Command) {
        self.stage(|game, events| game.apply(command, events).unwrap());
    }

    fn offered(&self, wanted: &str) -> Option<Choice> {
        let fits = |choice: &Choice| (self.label(*choice) + ":").starts_with(&format!("{wanted}:"));
        self.scene.options().into_iter().find(fits)
    }

    /// Passes, or takes the first answer where it may not. False once the staged part is over.
    fn decline(&mut self) -> bool {
        let command = match self.scene.game.waiting() {
            Waiting::Step(Some(_)) => Command::Step,
            Waiting::Choice(prompt) => {
                Command::Choose(self.offered("pass").unwrap_or(prompt.options[0]))
            }
            _ => return false,
        };
        self.apply(&command);
        true
    }

    /// Declines everything until a choice is offered.
    fn seek(&mut self, wanted: &str) -> Result<Choice, String> {
        let mut seen = Vec::new();
        for _ in 0..PATIENCE {
            if let Some(choice) = self.offered(wanted) {
                return Ok(choice);
            }
            seen.extend(
                self.scene
                    .options()
                    .iter()
                    .map(|choice| self.label(*choice)),
            );
            if !self.decline() {
                break;
            }
        }
        seen.dedup();
        Err(format!("is not among {}", seen.join(" ")))
    }

    fn finish(&mut self) {
        assert!((0..PATIENCE).any(|_| !self.decline()), "it never ends");
    }

    /// The scripted dice are kept for what begins.
    fn begin(&mut self, act: impl FnOnce(&mut Game, &mut Events<Event>)) {
        let dice = std::mem::take(&mut self.dice);
        self.finish();
        self.dice = dice;
        self.stage(act);
    }

    fn choose(&mut self, wanted: &str) -> Result<(), String> {
        let choice = self.seek(wanted)?;
        self.apply(&Command::Choose(choice));
        Ok(())
    }

    /// The maneuvers in the order of the ships. Those left over make a stop.
    fn dials(&self, list: &str) -> Vec<DialSetting> {
        let named = list.split(',').filter(|name| !name.is_empty());
        let all = self.ids.iter().zip(named.chain(std::iter::repeat("x0")));
        all.map(|(&ship, name)| DialSetting::new(ship, names::maneuver(name)))
            .collect()
    }

    fn step(&mut self, step: &str) -> Result<(), String> {
        let (head, tail) = step.split_at(1);
        let (mark, rest) = tail.split_at(tail.len().min(1));
        let (what, value) = rest.split_once('=').unwrap_or((rest, ""));
        let expect = |found: String, wanted: &str| match found == wanted {
            true => Ok(()),
            false => Err(format!("finds {found}")),
        };
        match (head, self.ship(head), mark) {
            ("~", ..) => self.dice.extend(tail.chars().filter_map(names::side)),
            (";", ..) => self.finish(),
            ("+", ..) => drop(self.seek(tail)?),
            ("-", ..) if self.scene.options().is_empty() => return Err("finds no prompt".into()),
            ("-", ..) if self.offered(tail).is_some() => return Err("is offered".into()),
            ("!", ..) if self.seek(tail).is_ok() => return Err("is offered".into()),
            ("-" | "!", ..) => {}
            (_, Some(ship), ".") => return expect(self.fact_of(ship, what), value),
            (_, Some(ship), ":") => self.set(ship, what, value),
            (_, Some(ship), ">") => {
                let arms = if rest.contains(':') { "" } else { ":primary" };
                self.begin(|game, events| game.stage_attack(ship, events));
                return self.choose(&format!("fire:{rest}{arms}"));
            }
            (_, Some(ship), "^") => {
                // With no maneuver named, it makes a stop, to reach its action step.
                let maneuver = names::maneuver(if rest.is_empty() { "x0" } else { rest });
                let dial = Some(DialSetting::new(ship, maneuver));
                self.begin(|game, events| game.stage_activation(ship, dial, events));
            }
            _ if let Some((what, value)) = step.split_once('=') => {
                return expect(self.fact(what), value);
            }
            _ => return self.command(step),
        }
        Ok(())
    }

    fn command(&mut self, step: &str) -> Result<(), String> {
        let (word, detail) = step.split_once(':').unwrap_or((step, ""));
        let point = |text: &str| Pose::from(names::spot(text)).at();
        match word {
            "combat" => self.begin(Game::stage_combat),
            "activation" | "planning" => {
                let (phase, dials) = match word {
                    "activation" => (Phase::Activation, self.dials(detail)),
                    _ => (Phase::Planning, Vec::new()),
                };
                self.begin(|game, events| game.stage_phase(phase, dials, events));
            }
            "dials" => {
                while let Waiting::Dials(side) = self.scene.game.waiting() {
                    let mut dials = self.dials(detail);
                    dials.retain(|dial| self.scene.battle()[dial.ship].side == side);
                    self.apply(&Command::SetDials(dials));
                }
            }
            "at" => {
                let window = ron::from_str(detail).expect(step);
                self.begin(|game, events| game.stage_window(window, events));
            }
            "place" => {
                let ship = self.ship(detail).expect(step);
                self.begin(|game, events| game.stage_placing(ship, events));
            }
            "deck" => drop(self.scene.deck(&Vec::from_iter(detail.split(',')))),
            "rock" | "debris" => {
                let Vector { x, y } = point(detail);
                let mut rocks = self.scene.rock(x, y, 20.0).battle().asteroids.to_vec();
                let last = rocks
                    .pop()
                    .map(|rock| Asteroid::of_debris(rock, word == "debris"));
                self.scene.game.battle_mut().asteroids = rocks.into_iter().chain(last).collect();
            }
            "lay" => {
                let (kind, at) = detail.split_once(':').expect(step);

                self.scene.game.battle_mut().bombs.push(Bomb {
                    kind: ron::from_str(kind).expect(step),
                    at: point(at),
                    heading: 0.0,
                    owner: Some(self.ids[0]),
                });
            }
            _ => return self.choose(step),
        }
        Ok(())
    }
}
