//! What the dice tray holds: the rolls of one volley, charge or fight, sorted by who made them.

use super::rolls::{self, picks_a_place};
use crate::app::widgets::icon;
use crate::horde::army::Rule;
use crate::horde::{Event, Game, Goal, ModelId, Notice, Purpose, Roll, Side, UnitId};

/// Who makes a roll to come on, before they have a name.
const NEWCOMER: &str = "The next unit";
/// What the rule book arms a model with that has nothing better.
const PLAIN: &str = "Close combat weapon";

#[derive(Default)]
pub struct Throws {
    /// Who attacks whom, if anyone does.
    pub title: Option<(String, Side)>,
    pub rows: Vec<Row>,
    pub losses: Vec<ModelId>,
    /// The units whose dice belong here.
    parties: Vec<UnitId>,
    wielder: Option<Wielder>,
    /// It outlasts the overwatch that comes between a charge and its roll.
    charged: Option<UnitId>,
    is_fighting: bool,
    is_hammer: bool,
}

/// The rolls of one kind of model with one weapon, or a unit's own saves and tests.
pub struct Row {
    pub who: String,
    pub side: Side,
    pub rolls: Vec<Roll>,
}

/// Whose the next dice of an attack are.
struct Wielder {
    unit: UnitId,
    models: Vec<ModelId>,
    weapon: String,
    /// Those of `models` that roll now, with their weapon.
    name: String,
}

impl Throws {
    /// Takes note of each event as it is shown. Says whether that emptied the tray.
    pub fn note(&mut self, game: &Game, event: &Event) -> bool {
        let is_new = self.is_new(game, event);
        if is_new {
            *self = Self {
                charged: self.charged,
                is_hammer: self.is_hammer,
                ..Self::default()
            };
        }
        match *event {
            Event::Fired {
                unit,
                target,
                weapon,
                overwatch,
                ref lines,
            } => {
                let manner = if overwatch { ", overwatch" } else { "" };
                self.aim(game, [unit, target], icon::ARROW_RIGHT, manner);
                self.arm(game, rolls::actors(lines), &game[weapon].name);
            }
            Event::Cast {
                model,
                power,
                target,
            } => {
                self.aim(game, [game[model].unit, target], icon::ARROW_RIGHT, "");
                self.arm(game, vec![model], power.name());
            }
            Event::Struck {
                unit,
                target,
                ref lines,
                ..
            } => {
                self.aim(game, [unit, target], icon::SWORD, "");
                let is_hammer = std::mem::take(&mut self.is_hammer);
                let profile = lines.first().map(|line| game[line.0].profile);
                let weapon = match is_hammer {
                    true => Some(Rule::HammerOfWrath.name()),
                    false => profile.and_then(|profile| rolls::melee_weapon(game, profile, None)),
                };
                self.arm(game, rolls::actors(lines), weapon.unwrap_or(PLAIN));
                self.is_fighting = true;
            }
            Event::Template { model, ref hit, .. } => {
                self.narrow(game, |other| other == model, None);
                self.catch(game, hit);
            }
            Event::Blast { unit, ref hit, .. } => {
                if self.wielder.as_ref().is_none_or(|own| own.unit != unit) {
                    self.explode(game, unit, hit);
                }
                self.catch(game, hit);
            }
            Event::Notice { unit, notice } => self.notice(game, unit, notice),
            Event::Roll(ref roll) if !picks_a_place(roll) => self.add(game, roll),
            Event::Casualty { model, .. } => self.losses.push(model),
            _ => {}
        }
        is_new
    }

    fn is_new(&self, game: &Game, event: &Event) -> bool {
        let is_party = |unit: UnitId| self.parties.contains(&unit);
        match *event {
            Event::PhaseBegan { .. } | Event::Order { .. } => true,
            Event::Fired { unit, .. } => self.parties.first() != Some(&unit),
            Event::Cast { model, .. } => self.parties.first() != Some(&game[model].unit),
            Event::Struck { .. } => !self.is_fighting,
            Event::Notice { notice, .. } => matches!(notice, Notice::DeclaredCharge { .. }),
            Event::Roll(Roll {
                purpose,
                unit: Some(unit),
                again: None,
                ..
            }) => match purpose {
                Purpose::Terrain
                | Purpose::Run
                | Purpose::Charge
                | Purpose::Packs
                | Purpose::Repair => true,
                Purpose::Morale
                | Purpose::Regroup
                | Purpose::Instinct
                | Purpose::Psychic
                | Purpose::Dangerous
                | Purpose::Regeneration
                | Purpose::Miasma
                | Purpose::Order
                | Purpose::Reanimation
                | Purpose::Hive
                | Purpose::Scatter => !is_party(unit),
                _ => false,
            },
            _ => false,
        }
    }

    fn notice(&mut self, game: &Game, unit: UnitId, notice: Notice) {
        match notice {
            Notice::DeclaredCharge { target, .. } => {
                self.charged = Some(target);
                self.parties = vec![unit, target];
            }
            Notice::Fires { profile } => {
                self.narrow(game, |model| game[model].profile == profile, None)
            }
            Notice::Strikes { profile, weapon } => {
                let weapon = rolls::melee_weapon(game, profile, weapon).unwrap_or(PLAIN);
                self.narrow(game, |model| game[model].profile == profile, Some(weapon));
            }
            Notice::HammerOfWrath { .. } => self.is_hammer = true,
            Notice::FightResult { .. } => self.is_fighting = false,
            _ => {}
        }
    }

    fn aim(&mut self, game: &Game, [unit, target]: [UnitId; 2], sign: &str, manner: &str) {
        let (from, to) = (&game[unit], &game[target]);
        let title = format!("{} {sign} {}{manner}", from.name, to.name);
        self.title = Some((title, from.side));
        self.parties.splice(..0, [unit, target]);
    }

    fn arm(&mut self, game: &Game, models: Vec<ModelId>, weapon: &str) {
        self.wielder = models.first().copied().map(|first| Wielder {
            unit: game[first].unit,
            name: rolls::armed(game, &models, weapon),
            weapon: weapon.to_owned(),
            models,
        });
    }

    fn narrow(&mut self, game: &Game, rolls_now: impl Fn(ModelId) -> bool, weapon: Option<&str>) {
        if let Some(wielder) = &mut self.wielder {
            let mut models = wielder.models.clone();
            models.retain(|&model| rolls_now(model));
            wielder.name = rolls::armed(game, &models, weapon.unwrap_or(&wielder.weapon));
        }
    }

    /// A mine or a walker goes off, and nobody has fired.
    fn explode(&mut self, game: &Game, unit: UnitId, hit: &[ModelId]) {
        if let (None, Some(&victim)) = (&self.title, hit.first()) {
            self.aim(game, [unit, game[victim].unit], icon::ARROW_RIGHT, "");
        }
        self.wielder = Some(Wielder {
            unit,
            models: Vec::new(),
            weapon: String::new(),
            name: format!("{} · Explosion", game[game[unit].profile].name),
        });
    }

    fn catch(&mut self, game: &Game, hit: &[ModelId]) {
        self.parties
            .extend(hit.iter().map(|&model| game[model].unit));
    }

    fn add(&mut self, game: &Game, roll: &Roll) {
        let unit = roll.unit.filter(|&unit| game.has_unit(unit));
        if let (Purpose::Charge, Some(unit), Some(target)) = (roll.purpose, unit, self.charged) {
            self.aim(game, [unit, target], icon::ARROW_RIGHT, ", charge");
        }
        self.parties.extend(unit);
        let wielder = (self.wielder.as_ref())
            .filter(|wielder| Some(wielder.unit) == unit && rolls::is_of_a_weapon(roll.purpose));
        let who = match (wielder, unit) {
            (Some(wielder), _) => &wielder.name,
            (None, Some(unit)) => &game[unit].name,
            (None, None) => NEWCOMER,
        };
        let side = unit.map_or(Side::Attacker, |unit| game[unit].side);
        let Some(row) = self.rows.last_mut().filter(|row| row.who == who) else {
            return self.rows.push(Row {
                who: who.to_owned(),
                side,
                rolls: vec![roll.clone()],
            });
        };
        let is_like = |other: &&mut Roll| {
            matches!(roll.goal, Goal::AtLeast(_))
                && (other.purpose, other.goal, other.again) == (roll.purpose, roll.goal, roll.again)
        };
        match row.rolls.iter_mut().find(is_like) {
            Some(earlier) => earlier.dice.extend(&roll.dice),
            None => row.rolls.push(roll.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::play::testing;
    use crate::horde::Seat;
    use crate::table::{Events, Players, Rules};

    #[test]
    fn every_roll_to_hit_or_wound_has_its_model_its_weapon_and_its_target() {
        let mut game = testing::last_stand(Seat::Hold, 1);
        let (mut tray, mut seen) = (Throws::default(), Vec::new());
        while let Some(command) = game.automatic().filter(|_| game.round() < 10) {
            let mut events = Events::recording();
            game.apply(&command, &mut events).unwrap();
            for event in events.take() {
                tray.note(&game, &event);
                if let Event::Fired { target, .. } | Event::Struck { target, .. } = event {
                    assert!(tray.title.as_ref().unwrap().0.contains(&game[target].name));
                }
                if let Event::Roll(roll) = event
                    && matches!(roll.purpose, Purpose::Hit | Purpose::Wound)
                {
                    let row = tray.rows.last().unwrap();
                    assert_eq!(row.side, game[roll.unit.unwrap()].side);
                    assert!(row.who.contains(" · "), "{}", row.who);
                    seen.push(row.who.clone());
                }
            }
        }
        for row in ["Tactical Marines · Bolter", "Hormagaunts · Scything talons"] {
            assert!(seen.iter().any(|who| who == row), "{row}: {seen:?}");
        }
    }
}
