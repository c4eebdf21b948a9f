//! A squad's dials, placements and choices.

use super::{Ghost, Sketch, Sketched};
use crate::app::art::BASE_SHARE;
use crate::app::dogfight::look;
use crate::app::dogfight::words::capitalised;
use crate::dogfight::geometry::Base;
use crate::dogfight::rules::{Flight, why};
use crate::dogfight::state::Action;
use crate::dogfight::words::label;
use crate::dogfight::{Battle, Choice, Command, DialSetting, Game, Question, Ship, Waiting};
use crate::mission::{OnMission, Pick};
use crate::table::Vector;

impl Sketched for Game {
    fn sketch(&self, commands: &[Command]) -> Sketch {
        let (mut sketch, battle): (Sketch, &Battle) = (Sketch::default(), self.battle());
        for command in commands {
            match *command {
                Command::SetDials(ref dials) => {
                    dials.iter().for_each(|dial| sketch.dial(battle, dial));
                }
                Command::Deploy { ship, pose } => {
                    let ship: &Ship = &battle[ship];
                    sketch.ship(ship, &ship.base().placed(pose));
                    let what: String = format!("{}: set up on its ghost", ship.short_name());
                    sketch.lines.push((what, String::new()));
                }
                Command::Place { token, pose } => {
                    sketch.ghosts.push(Ghost {
                        outline: token.placed(pose).outline().to_vec(),
                        drawing: None,
                    });
                    let why: &str = "The side with the smaller bases wants obstacles near the \
                                     middle, and the other wants them out of its way.";
                    sketch.lines.push((token.name().to_string(), why.into()));
                }
                Command::Pick(pick) => sketch.supply(self, pick, String::new()),
                Command::Buy(pick, reason) => {
                    sketch.supply(self, pick, format!("Since {}.", reason.text()));
                }
                Command::Choose(choice) => sketch.choice(self, choice, String::new()),
                Command::Decide(choice, reason) => {
                    sketch.choice(self, choice, format!("Since {}.", reason.text()));
                }
                _ => {}
            }
        }
        if matches!(commands, [Command::Deploy { .. }, ..]) {
            let why: &str =
                "The ace keeps its ships together, and lines up on any enemy that is set up.";
            sketch.lines.push((String::new(), why.into()));
        }
        sketch
    }
}

impl Sketch {
    fn supply(&mut self, game: &Game, pick: Pick, why: String) {
        let offer = (game.level().mission().zip(pick.offer))
            .and_then(|(mission, offer)| mission.offers.get(offer));
        self.lines
            .push((offer.map_or("Keep the supply", |it| &it.name).into(), why));
        self.ghosts
            .extend(offer.filter(|it| it.boon.needs_a_place()).map(|it| Ghost {
                outline: game.footprint(&it.boon, pick.at),
                drawing: None,
            }));
    }

    fn ship(&mut self, ship: &Ship, base: &Base) {
        let (art, size): (String, f32) = (look::art(ship.pilot.ship), base.size.width());
        self.ghosts.push(Ghost {
            outline: base.corners().into(),
            drawing: Some((art, base.pose.heading(), size / BASE_SHARE)),
        });
    }

    fn flight(&mut self, ship: &Ship, flight: &Flight) {
        let way = (0..=24_u8).map(|step| flight.pose_at(f32::from(step) / 24.0).at());
        let way = way.take_while(|&point| flight.end.distance_to(point) > 0.0);
        let mut way: Vec<Vector> = way.collect();
        way.push(
            flight
                .end
                .nearest_to(way.last().copied().unwrap_or(ship.pose.at())),
        );
        self.arrows.push(way);
        self.ship(ship, &flight.end);
    }

    /// As if nobody were in its way, since they may have moved by then.
    fn dial(&mut self, battle: &Battle, dial: &DialSetting) {
        let ship: &Ship = &battle[dial.ship];
        let difficulty = battle.flight(ship, dial.maneuver).difficulty;
        let flight: Flight =
            battle.flight_among(ship.base(), dial.maneuver, difficulty, std::iter::empty());
        self.flight(ship, &flight);
        self.tags
            .push((flight.end.at(), capitalised(dial.maneuver)));
        let why: Option<String> = dial.thought.map(|thought| why::thought(battle, &thought));
        let what: String = format!("{}: {}", ship.short_name(), dial.maneuver);
        self.lines.push((what, why.unwrap_or_default()));
    }

    fn choice(&mut self, game: &Game, choice: Choice, why: String) {
        let (Waiting::Choice(prompt), battle) = (game.waiting(), game.battle()) else {
            return;
        };
        let ship: &Ship = &battle[prompt.ship];
        let mover: &Ship = match prompt.question {
            Question::Tug(other) => &battle[other],
            Question::Ability { deed, .. } => &battle[deed.subject],
            _ => ship,
        };
        match choice {
            Choice::Fly(maneuver) => {
                self.flight(
                    mover,
                    &battle.offered_flight(mover, prompt.question, maneuver),
                );
            }
            Choice::Act(Action::Slam(maneuver)) => {
                self.flight(mover, &battle.flight(mover, maneuver))
            }
            Choice::Place(point) => self.arrows.push(vec![ship.pose.at(), point.at()]),
            _ if let Some(shift) = choice.shift() => {
                let end: Base = shift.from(mover.base()).end;
                self.arrows
                    .push(vec![mover.pose.at(), end.nearest_to(mover.pose.at())]);
                self.ship(mover, &end);
            }
            _ if let Some(other) = choice.target() => {
                let to: Vector = battle[other].base().nearest_to(ship.pose.at());
                self.arrows.push(vec![ship.base().nearest_to(to), to]);
            }
            _ => {}
        }
        let what: String = label(battle, &prompt, choice).text;
        self.lines
            .push((format!("{}: {what}", ship.short_name()), why));
        if ship.is_flying() {
            self.tags.push((ship.pose.at(), what));
        }
    }
}
