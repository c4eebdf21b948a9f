use std::sync::Arc;

use super::{Casualty, Company, Killer, Luck, Playable, Story};
use crate::dogfight::dice::{Colour, Face};
use crate::dogfight::{Command, Ending, Event, Game, Loss, Seat, Setup, Ship, Side};
use crate::files::battle_log::dogfight as log;
use crate::files::records::{Contest, Score, Verdict};
use crate::files::{Level, Save};
use crate::mission::{OnMission, Scene};
use crate::table::{History, Rules, Vector};

impl Playable for Game {
    type Level = crate::dogfight::Level;

    fn own_level(&self) -> &Arc<Self::Level> {
        self.level()
    }

    fn on_level(self, level: Arc<Self::Level>) -> Self {
        self.with_level(level)
    }

    fn playing(&self) -> Level {
        Level::Dogfight(self.level().clone())
    }

    fn seed(&self) -> u64 {
        self.setup().seed
    }

    fn restarted(&self, seed: u64) -> Self {
        Self::new(
            self.level().clone(),
            Setup {
                seed,
                ..self.setup().clone()
            },
        )
    }

    fn soundness(&self) -> Result<(), String> {
        self.validate()
    }

    fn person(&self) -> Option<usize> {
        Side::BOTH
            .iter()
            .position(|side| self.setup().seats[*side] == Seat::Person)
    }

    fn changes_seats(command: &Command) -> bool {
        matches!(command, Command::Sit { .. })
    }

    fn rule_changes(&self) -> Vec<String> {
        let setup = self.setup();
        let mut changes = setup.options.changes();
        for squad in Side::BOTH.iter().flat_map(|side| &setup.squads[*side]) {
            let ships = serde_json::to_vec(&squad.ships).expect("a squad is plain data");
            changes.push(Contest::squad(&squad.name, &ships));
        }
        let sides = self.battle().factions();
        changes.extend(Side::BOTH.into_iter().filter_map(|side| {
            Some(format!(
                "{} {} squad",
                setup.drawn[side]?.name(),
                sides.name(side)
            ))
        }));
        changes.extend(setup.max_rounds.map(|last| format!("until round {last}")));
        changes
    }

    fn opponent_of(&self, side: usize) -> Option<String> {
        let seat = self.setup().seats[Side::BOTH[side].other()];
        Some(seat.pilot().map_or("human", |pilot| pilot.id()).to_owned())
    }

    fn pieces(&self) -> Vec<(Vector, f32, u32)> {
        let piece = |ship: &Ship| {
            let left = u32::from(ship.hull()) + u32::from(ship.shields);
            (ship.pose.at(), ship.pose.heading(), left)
        };
        self.battle().flying().map(piece).collect()
    }

    fn story(&self) -> Story {
        let (tally, outcome) = (self.tally(), self.outcome());
        let strength = (0..).zip(&tally.strength);
        let scene: Option<Scene> = self.scene();
        let has_come = |ship: &Ship| {
            scene
                .as_ref()
                .is_none_or(|scene| scene.piece(ship.id.0.into()).is_some())
        };
        Story {
            rounds: outcome.map_or(self.round(), |outcome| outcome.rounds),
            is_cut_short: false,
            ending: match outcome.map(|outcome| outcome.reason) {
                Some(Ending::WipedOut) => "wiped_out",
                Some(Ending::RoundCap) => "round_cap",
                Some(Ending::Stalemate) => "stalemate",
                Some(Ending::Resigned) => "resigned",
                Some(Ending::Points) => "points",
                Some(Ending::Objective) => "objective",
                None => "",
            },
            winner: outcome
                .and_then(|outcome| outcome.winner)
                .map(|side| side as usize),
            stalemate: outcome
                .filter(|outcome| outcome.reason == Ending::Stalemate)
                .map(|_| "Neither side is doing the other any lasting harm"),
            kills: Side::BOTH.map(|side| {
                let enemies = tally.losses.iter().filter(|loss| loss.side != side);
                enemies.count() as u32
            }),
            // A pilot's command goes through `apply` like a person's, so a refusal stops the game.
            refused: 0,
            casualties: tally
                .losses
                .iter()
                .map(|loss| casualty(self, loss))
                .collect(),
            strength: strength
                .map(|(round, left)| (round, [left.south, left.north]))
                .collect(),
            luck: Side::BOTH
                .into_iter()
                .flat_map(|side| luck(self, side))
                .collect(),
            company: (self.battle().ships.iter())
                .filter(|ship| ship.side == Side::South && has_come(ship))
                .map(|ship| Company {
                    name: ship.name(),
                    size: 1,
                })
                .collect(),
            verdict: None,
            met: Vec::new(),
            failed: Vec::new(),
        }
        .of_mission(scene)
    }

    fn score(&self, side: usize) -> Score {
        let story = self.story();
        Score {
            verdict: match story.winner {
                None => Verdict::Drawn,
                Some(winner) if winner == side => Verdict::Won,
                Some(_) => Verdict::Lost,
            },
            rounds: story.rounds,
            kills: story.kills[side],
        }
    }

    /// The first line waits for the deployment, so an event gives it.
    fn log_start(&self, _: &mut Vec<u8>) {}

    fn log_event(&self, event: &Event, out: &mut Vec<u8>) {
        log::lines(self.battle(), event, out);
    }

    fn saved(history: History<Self>) -> Save {
        Save::Dogfight(history.into())
    }
}

fn casualty(game: &Game, loss: &Loss) -> Casualty {
    let battle = game.battle();
    let enemy = loss
        .by
        .map(|ship| &battle[ship])
        .filter(|ship| ship.side != loss.side);
    Casualty {
        round: loss.round,
        side: loss.side as usize,
        name: battle[loss.ship].name(),
        species: battle[loss.ship].pilot.ship.name.to_string(),
        at: loss.at,
        cause: loss.label(battle),
        fled: loss.fled,
        by: enemy.map(|ship| Killer {
            name: ship.name(),
            species: ship.pilot.ship.name.to_string(),
        }),
    }
}

fn luck(game: &Game, side: Side) -> [Luck; 2] {
    let rolled = game.tally().luck[side];
    let strike = Colour::Red.chance(Face::Hit) + Colour::Red.chance(Face::Crit);
    let luck = |counting, actual: u32, expected: f64, chance: f64| Luck {
        side: side as usize,
        counting,
        actual: f64::from(actual),
        expected,
        variance: expected * (1.0 - chance),
    };
    [
        luck(
            "hits as first rolled",
            rolled.strikes,
            rolled.expected_strikes(),
            strike,
        ),
        luck(
            "evades as first rolled",
            rolled.evades,
            rolled.expected_evades(),
            Colour::Green.chance(Face::Evade),
        ),
    ]
}
