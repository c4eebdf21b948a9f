//! Events as lines of the log, each with its part in the sentence of a move, volley, charge or fight.

mod dice;
mod notices;
mod topics;

use super::rolls;
use crate::app::play::log::{Effect, Key, Line, Phrase, Tie, Verb, Weapon, Weight};
use crate::horde::army::{HIGHEST, Power, Rule};
use crate::horde::formation::Stride;
use crate::horde::terrain::Edge;
use crate::horde::{
    Arrival, Event, Fate, Figure, Game, ModelId, MoveKind, OrderRule, Phase, Side, UnitId, narrate,
    words,
};

const WAVE: Key = ("wave", 0);
const FIGHT: Key = ("fight", 0);
/// For what can only come of something else.
const FOLLOWS: Tie = Tie::Follows(("", 0));
/// The key of how far a unit may go, which how far it went replaces.
const DISTANCE: &str = "distance";

// The ranks of verbs: an arrival says more than an order, and an order more than its dice.
const ROLLED: u8 = 0;
const DONE: u8 = 1;
const ORDERED: u8 = 2;
const ARRIVED: u8 = 3;

pub fn line(game: &Game, event: &Event) -> Option<Line> {
    let told = narrate(game, event);
    let (mut pieces, mut side) = (Vec::new(), None);
    if let Some(told) = &told {
        let members = told.units.iter().flat_map(|&unit| &game[unit].models);
        pieces.extend(told.models.iter().chain(members).map(|model| model.0));
        side = told.side;
    }
    let text = told.map(|told| told.text).unwrap_or_default();
    let line = Teller(game).line(event, text)?;
    Some(Line {
        stripe: line.stripe.or(side.map(super::tone)),
        pieces: if line.pieces.is_empty() {
            pieces
        } else {
            line.pieces
        },
        topic: Some(topics::topic(game, event)),
        ..line
    })
}

/// A line that only adds a detail.
fn detail(tie: Tie, text: String) -> Line {
    Line {
        tie,
        text,
        weight: Weight::Quiet,
        ..Line::default()
    }
}

/// A line that only adds to what came of something.
fn result(weight: Weight, phrase: Phrase) -> Line {
    Line {
        tie: FOLLOWS,
        weight,
        results: vec![phrase],
        ..Line::default()
    }
}

/// A unit's move, volley or charge: it makes one in a phase.
fn action(unit: UnitId) -> Tie {
    Tie::Of(("action", unit.0))
}

/// What a unit does or undergoes besides.
fn aside(kind: &'static str, unit: UnitId) -> Tie {
    Tie::Of((kind, unit.0))
}

fn hits(count: usize) -> Phrase {
    Phrase::dice(count, ["no hits", "1 hit", "# hits"])
}

/// It speaks only if nothing did.
fn got_through(count: usize) -> Phrase {
    Phrase::dice(count, ["none got through", "", ""]).keyed("through")
}

/// The game just after the step that told the event.
#[derive(Clone, Copy)]
struct Teller<'a>(&'a Game);

impl Teller<'_> {
    fn name(self, unit: UnitId) -> String {
        match self.0.has_unit(unit) {
            true => self.0[unit].name.clone(),
            false => "A unit".to_owned(),
        }
    }

    fn is_assault(self) -> bool {
        self.0.phase() == Phase::Assault
    }

    fn deed(self, tie: Tie, unit: UnitId, verb: Verb) -> Line {
        Line {
            tie,
            who: self.0.has_unit(unit).then(|| self.name(unit)),
            verb: Some(verb),
            weight: Weight::Quiet,
            ..Line::default()
        }
    }

    /// `text` is the event in a sentence of its own.
    fn line(self, event: &Event, text: String) -> Option<Line> {
        let game = self.0;
        Some(match *event {
            Event::PhaseEnded { .. } | Event::Turned { .. } | Event::Returned { .. } => {
                return None;
            }
            // The top bar says the phase.
            Event::PhaseBegan {
                phase: Phase::Shooting | Phase::Assault,
                ..
            } => Line::default(),
            Event::PhaseBegan { .. } | Event::Ended(_) => Line {
                weight: Weight::Heading,
                ..detail(Tie::Alone, text)
            },
            Event::Remark(_) => detail(Tie::Explains, text),
            Event::Mission(_) => detail(Tie::Alone, text),
            Event::Wave { .. } => Line {
                tie: Tie::Of(WAVE),
                verb: Some(Verb::new(DONE, text, "")),
                stripe: Some(super::tone(Side::Attacker)),
                ..Line::default()
            },
            Event::Arrived {
                unit, ref models, ..
            } => self.arrived(unit, models)?,
            Event::Order {
                unit,
                rule,
                target,
                ref why,
                ref route,
            } => self.order(unit, rule, target, why.clone(), !route.is_empty()),
            Event::Moved {
                unit,
                kind,
                ref strides,
                ..
            } => self.moved(unit, kind, strides, text)?,
            Event::Embarked {
                unit, transport, ..
            } => Line {
                whom: Some(self.name(transport)),
                weight: Weight::Plain,
                ..self.deed(action(unit), unit, Verb::new(ARRIVED, "boarded", ""))
            },
            Event::Roll(ref roll) => self.roll(roll),
            Event::Notice { unit, notice } => self.notice(unit, notice, text),
            Event::Fired {
                unit,
                target,
                weapon,
                overwatch,
                ref lines,
            } => {
                let weapon = Weapon {
                    name: game[weapon].name.clone(),
                    count: Some(lines.len()),
                };
                self.fired([unit, target], weapon, overwatch, lines)
            }
            Event::Cast {
                model,
                power,
                target,
            } => self.cast(model, power, target),
            Event::Template { ref hit, .. } | Event::Blast { ref hit, .. } => Line {
                results: Vec::from_iter((!self.is_assault()).then(|| hits(hit.len()))),
                late: true,
                ..detail(FOLLOWS, text)
            },
            Event::Struck {
                unit,
                target,
                initiative,
                attacks,
                ref lines,
            } => self.struck([unit, target], initiative, attacks, lines),
            Event::Wounded { model, left, .. } => self.wounds(model, "down to", left),
            Event::Healed { model, left, .. } => self.wounds(model, "healed to", left),
            Event::Casualty { model, fate, by } => self.casualty(model, fate, by, text),
        })
    }

    fn arrived(self, unit: UnitId, models: &[Figure]) -> Option<Line> {
        let (game, first) = (self.0, models.first()?);
        let inset = |edge: &Edge| edge.inset_of(game.terrain().size(), first.spot.at);
        let edge = Edge::ALL
            .into_iter()
            .min_by(|a, b| inset(a).total_cmp(&inset(b)))?;
        let verb = match game[unit].turn.arrival {
            Some(Arrival::Born) => {
                let (kind, count) = (&game[first.profile], models.len());
                let how = if kind.is_mine() { "left lying" } else { "born" };
                let [one, many] = [1, 2].map(|count| format!("# {} {how}", kind.name_for(count)));
                return Some(result(Weight::Plain, Phrase::counted(count, one, many)));
            }
            Some(Arrival::Ambush) => Verb::new(ARRIVED, "broke from hiding", "to hunt"),
            _ => {
                let words = format!("came on from the {}", edge.name().to_lowercase());
                Verb::new(ARRIVED, words, "toward")
            }
        };
        let strength = Phrase::counted(models.len(), "", "# models");
        Some(Line {
            results: vec![strength],
            weight: Weight::Plain,
            ..self.deed(action(unit), unit, verb)
        })
    }

    fn order(
        self,
        unit: UnitId,
        rule: OrderRule,
        target: Option<ModelId>,
        why: String,
        has_route: bool,
    ) -> Line {
        let game = self.0;
        let (verb, link) = match rule {
            OrderRule::Advance | OrderRule::Enter | OrderRule::Ambush => ("advanced", "on"),
            OrderRule::SeekCover if game.phase() == Phase::Shooting => ("ran for cover", "from"),
            OrderRule::SeekCover => ("sought cover", "from"),
            OrderRule::Run => ("ran", "at"),
            OrderRule::Charge => ("charged", ""),
            OrderRule::Shoot => ("fired", "at"),
            OrderRule::HoldToShoot => ("held to shoot", "at"),
            OrderRule::Lurk => ("kept in shelter", "from"),
            OrderRule::Swoop => ("swooped", "on"),
            OrderRule::Glide => ("glided", "toward"),
            OrderRule::Wait if has_route => ("stepped aside", "on the way to"),
            OrderRule::Wait => ("waited", "on the way to"),
            OrderRule::Spawn => {
                let verb = Verb::new(ORDERED, "gave birth", "");
                return Line {
                    text: why,
                    ..self.deed(aside("birth", unit), unit, verb)
                };
            }
            OrderRule::Cast => return detail(Tie::Explains, why),
            OrderRule::Consolidate => {
                return detail(FOLLOWS, format!("{}: {why}", self.name(unit)));
            }
        };
        // The move, if there is one, follows in the same step and replaces this.
        let so_far = match rule {
            OrderRule::Advance | OrderRule::Run | OrderRule::SeekCover => "no ground gained",
            _ => "",
        };
        let target = target.filter(|&model| game.has_model(model));
        Line {
            text: why,
            results: vec![Phrase::said(so_far).keyed(DISTANCE)],
            whom: target.map(|model| self.name(game[model].unit)),
            ..self.deed(action(unit), unit, Verb::new(ORDERED, verb, link))
        }
    }

    fn moved(self, unit: UnitId, kind: MoveKind, strides: &[Stride], text: String) -> Option<Line> {
        if kind == MoveKind::Place {
            return None;
        }
        let game = self.0;
        let inches = super::inches(words::distance(game, kind, strides));
        let verb: &str = match kind {
            MoveKind::Run if game.has_hull(unit) => "went flat out",
            _ => words::movement(kind),
        };
        Some(match kind {
            MoveKind::PileIn => detail(Tie::Of(FIGHT), text),
            MoveKind::Charge => Line {
                late: true,
                ..result(
                    Weight::Plain,
                    Phrase::said(format!("into contact, {inches}")),
                )
            },
            MoveKind::Consolidate => detail(FOLLOWS, text),
            MoveKind::FallBack | MoveKind::HitAndRun | MoveKind::Swerve => {
                let phrase = Phrase::said(format!("{verb} {inches}")).keyed(verb);
                result(Weight::Plain, phrase.of(self.name(unit)))
            }
            MoveKind::Regroup => result(Weight::Quiet, Phrase::said(inches).keyed(DISTANCE)),
            _ => {
                let mut results = vec![Phrase::said(&inches).keyed(DISTANCE)];
                // A player may move a squad one model at a time.
                if let ([only], 2..) = (strides, game[unit].models.len()) {
                    let name = &game.profile(only.model).name;
                    let own = Phrase::said(format!("{name} {inches}"));
                    let whole = Phrase::said("").keyed(DISTANCE);
                    results = vec![whole, own.keyed(format!("{:?}", only.model))];
                }
                Line {
                    results,
                    ..self.deed(action(unit), unit, Verb::new(DONE, verb, "toward"))
                }
            }
        })
    }

    fn fired(
        self,
        [unit, target]: [UnitId; 2],
        weapon: Weapon,
        overwatch: bool,
        lines: &[(ModelId, ModelId)],
    ) -> Line {
        let firers = rolls::actors(lines);
        let ends = lines.iter().flat_map(|&(from, to)| [from.0, to.0]);
        if overwatch {
            let phrase = Phrase::said("fired overwatch").of(self.name(unit));
            return Line {
                text: rolls::armed(self.0, &firers, &weapon.name),
                pieces: ends.collect(),
                ..result(Weight::Plain, phrase)
            };
        }
        Line {
            text: rolls::kinds(self.0, &firers),
            whom: Some(self.name(target)),
            weapon: Some(weapon),
            weight: Weight::Plain,
            pieces: ends.collect(),
            ..self.deed(action(unit), unit, Verb::new(DONE, "fired", "at"))
        }
    }

    fn cast(self, model: ModelId, power: Power, target: UnitId) -> Line {
        let (game, unit) = (self.0, self.0[model].unit);
        let line = match game[target].side == game[unit].side {
            true => {
                let verb = Verb::new(DONE, format!("cast {}", power.name()), "on");
                self.deed(Tie::Starts(("power", unit.0)), unit, verb)
            }
            false => Line {
                text: game.profile(model).name.clone(),
                weapon: Some(Weapon {
                    name: power.name().to_owned(),
                    count: None,
                }),
                ..self.deed(action(unit), unit, Verb::new(DONE, "fired", "at"))
            },
        };
        Line {
            whom: (target != unit).then(|| self.name(target)),
            weight: Weight::Plain,
            ..line
        }
    }

    /// A line of a fight between these two, in whose sentence the side whose turn it is comes first.
    fn fight(self, mut pair: [UnitId; 2], text: String) -> Line {
        pair.sort_by_key(|&unit| self.0[unit].side != self.0.side());
        Line {
            text,
            whom: Some(self.name(pair[1])),
            weight: Weight::Plain,
            stripe: Some(super::tone(self.0.side())),
            ..self.deed(
                Tie::Of(FIGHT),
                pair[0],
                Verb {
                    is_mutual: true,
                    ..Verb::new(DONE, "fought", "")
                },
            )
        }
    }

    fn struck(
        self,
        pair: [UnitId; 2],
        initiative: u8,
        attacks: u16,
        lines: &[(ModelId, ModelId)],
    ) -> Line {
        let (game, [unit, target]) = (self.0, pair.map(|unit| self.name(unit)));
        let profile = lines.first().map(|line| game[line.0].profile);
        let is_hammer = (initiative, attacks) == (HIGHEST, 1)
            && profile.is_some_and(|profile| game[profile].has(Rule::HammerOfWrath));
        let name = match is_hammer {
            true => Some(Rule::HammerOfWrath.name()),
            false => profile.and_then(|profile| rolls::melee_weapon(game, profile, None)),
        };
        let attacks = words::count(attacks, "attack");
        Line {
            weapon: name.map(blade),
            pieces: lines
                .iter()
                .flat_map(|&(from, to)| [from.0, to.0])
                .collect(),
            ..self.fight(
                pair,
                format!("Initiative {initiative}: {unit}, {attacks} on {target}"),
            )
        }
    }

    fn wounds(self, model: ModelId, change: &str, left: u8) -> Line {
        let profile = self.0.profile(model);
        let noun = if profile.is_vehicle() {
            "hull point"
        } else {
            "wound"
        };
        let words = format!("{} {change} {}", profile.name, words::count(left, noun));
        result(
            Weight::Plain,
            Phrase::said(words).keyed(format!("{model:?}")),
        )
    }

    fn casualty(self, model: ModelId, fate: Fate, by: Option<UnitId>, text: String) -> Line {
        let (game, profile) = (self.0, self.0.profile(model));
        let end = match fate {
            Fate::Slain => "slain",
            Fate::InstantDeath => "killed outright",
            Fate::Wrecked => "wrecked",
            Fate::Exploded => "blown up",
            Fate::SweptAway => "run down",
            Fate::Fled => "fled the board",
            Fate::Trapped => "cut down with nowhere to run",
            Fate::Burst => "burst",
            Fate::Vanished => "drifted out of play",
            Fate::Crushed => "crushed",
            Fate::Executed => "executed",
            Fate::Extracted => "got out",
        };
        let [one, many] = [1, 2].map(|count| format!("# {} {end}", profile.name_for(count)));
        let its_wounds = Phrase::said("").keyed(format!("{model:?}"));
        let goes_off = profile.is_mine() && by.is_none() && game.phase() == Phase::Movement;
        Line {
            tie: if goes_off {
                action(game[model].unit)
            } else {
                FOLLOWS
            },
            // In a fight it matters who fell before whose blows.
            text: if self.is_assault() {
                text
            } else {
                String::new()
            },
            effect: if profile.is_mine() {
                Effect::Digresses
            } else {
                Effect::Folds
            },
            results: vec![its_wounds, Phrase::counted(1, one, many)],
            weight: Weight::Grave,
            ..Line::default()
        }
    }
}

fn blade(name: &str) -> Weapon {
    Weapon {
        name: name.to_owned(),
        count: None,
    }
}
