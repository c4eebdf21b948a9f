use std::sync::Arc;

use super::{Casualty, Company, Killer, Luck, Playable, Story};
use crate::files::battle_log::horde as log;
use crate::files::levels::Scoring;
use crate::files::records::{Contest, Score, Verdict};
use crate::files::{Level, Save};
use crate::horde::rules::{soundness, stalemate};
use crate::horde::{
    Command, Death, Ending, Event, Game, LevelFile, Model, Seat, Setup, Side, Swarm,
};
use crate::mission::OnMission;
use crate::table::{History, Rules, Vector};

impl Playable for Game {
    type Level = crate::horde::Level;

    fn own_level(&self) -> &Arc<Self::Level> {
        self.level()
    }

    fn on_level(self, level: Arc<Self::Level>) -> Self {
        self.with_level(level)
    }

    fn playing(&self) -> Level {
        Level::Horde(self.level().clone())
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
        soundness::validate(self)
    }

    fn person(&self) -> Option<usize> {
        Side::BOTH
            .into_iter()
            .position(|side| self.is_persons(side))
    }

    fn changes_seats(command: &Command) -> bool {
        matches!(command.bare(), Command::TakeSeat(_))
    }

    fn rule_changes(&self) -> Vec<String> {
        let Setup {
            options,
            start_round,
            max_rounds,
            attacker,
            defender,
            ..
        } = self.setup();
        let LevelFile {
            force_name,
            horde_name,
            ..
        } = &self.level().file;
        let mut changes: Vec<String> = Vec::new();
        changes.extend((!force_name.is_empty()).then(|| force_name.clone()));
        changes.extend((!horde_name.is_empty()).then(|| format!("Against {horde_name}")));
        match attacker {
            Swarm::Script => {}
            Swarm::Cunning => changes.push(Contest::CUNNING_ATTACKS.into()),
            Swarm::Person => {
                changes.push(Contest::PERSON_ATTACKS.into());
                changes.extend(
                    (*defender != Seat::Person).then(|| format!("{} defends", defender.name())),
                );
            }
        }
        changes.extend(options.changes());
        changes.extend((*start_round != 1).then(|| format!("From round {start_round}")));
        changes.extend(max_rounds.map(|last| format!("Until round {last}")));
        changes
    }

    fn opponent_of(&self, _: usize) -> Option<String> {
        None
    }

    fn pieces(&self) -> Vec<(Vector, f32, u32)> {
        let piece = |model: &Model| (model.spot.at, model.facing, model.wounds.into());
        self.models().map(piece).collect()
    }

    fn story(&self) -> Story {
        let tally = self.tally();
        let luck = tally.luck.iter().enumerate().map(|(side, luck)| Luck {
            side,
            counting: "rolls passed",
            actual: f64::from(luck.passed),
            expected: luck.expected,
            variance: luck.variance,
        });
        let deaths = tally.deaths.iter();
        let is_mission: bool = self.level().file.mission.is_some();
        let killed_marines = deaths.filter(|death| death.side == Side::Defender && !death.fled);
        Story {
            rounds: if is_mission {
                self.round()
            } else {
                tally.rounds_survived
            },
            is_cut_short: is_mission && self.round() > tally.rounds_survived,
            ending: match self.outcome().map(|outcome| outcome.reason) {
                Some(Ending::WipedOut) => "wiped_out",
                Some(Ending::Objective) => "objective",
                Some(Ending::Failed) => "failed",
                Some(Ending::Stalemate) => "stalemate",
                Some(Ending::RoundCap) => "round_cap",
                Some(Ending::Resigned) => "resigned",
                None => "",
            },
            winner: match self
                .outcome()
                .filter(|_| is_mission)
                .map(|outcome| outcome.reason)
            {
                Some(Ending::Objective) => Some(0),
                None | Some(Ending::RoundCap | Ending::Stalemate) => None,
                Some(_) => Some(1),
            },
            stalemate: (self.outcome())
                .filter(|outcome| outcome.reason == Ending::Stalemate)
                .and_then(|_| stalemate::cause(self)),
            kills: [tally.kills, killed_marines.count() as u32],
            refused: tally.refused,
            casualties: tally
                .deaths
                .iter()
                .map(|death| casualty(self, death))
                .collect(),
            strength: tally
                .strength
                .iter()
                .map(|strength| (strength.round, strength.points))
                .collect(),
            luck: luck.collect(),
            company: self
                .company()
                .into_iter()
                .map(|(name, size)| Company {
                    name: name.into(),
                    size,
                })
                .collect(),
            verdict: None,
            met: Vec::new(),
            failed: Vec::new(),
        }
        .of_mission(self.scene())
    }

    fn score(&self, _: usize) -> Score {
        let story: Story = self.story();
        Score {
            verdict: match (self.playing().scoring(), story.winner) {
                (Scoring::Rounds, _) => Verdict::Survived,
                (Scoring::Kills, _) => Verdict::Killed,
                (Scoring::Wins, Some(0)) => Verdict::Won,
                (Scoring::Wins, Some(_)) => Verdict::Lost,
                (Scoring::Wins, None) => Verdict::Drawn,
            },
            rounds: story.rounds,
            kills: story.kills[0],
        }
    }

    fn log_start(&self, out: &mut Vec<u8>) {
        log::start(self, out);
    }

    fn log_event(&self, event: &Event, out: &mut Vec<u8>) {
        log::lines(self, event, out);
    }

    fn saved(history: History<Self>) -> Save {
        Save::Horde(history.into())
    }
}

fn casualty(game: &Game, death: &Death) -> Casualty {
    let enemy = death
        .by
        .map(|unit| &game[unit])
        .filter(|unit| unit.side != death.side && !death.fled);
    let cause = match (enemy, death.by) {
        _ if death.fled => "Fled",
        (Some(_), _) => "The enemy",
        (None, Some(_)) => "Own side",
        (None, None) => "Mishap",
    };
    Casualty {
        cause: cause.to_owned(),
        fled: death.fled,
        round: death.round,
        side: death.side as usize,
        name: game.squad_of(death).to_owned(),
        species: game[death.profile].name.clone(),
        at: death.spot.at,
        by: enemy.map(|unit| Killer {
            name: game.victor(death, unit.id).to_owned(),
            species: game[death.striker.unwrap_or(unit.profile)].name.clone(),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Events;

    #[test]
    fn each_attacker_has_a_contest_of_its_own_and_a_person_sets_no_record() {
        let level = Arc::new(crate::horde::Level::last_stand());
        let records = [Swarm::Script, Swarm::Cunning, Swarm::Person].map(|attacker| {
            let mut game = Game::new(
                level.clone(),
                Setup {
                    attacker,
                    ..Setup::default()
                },
            );
            game.apply(&Command::Resign, &mut Events::muted()).unwrap();
            Save::from(History::new(game))
                .record(jiff::Timestamp::UNIX_EPOCH)
                .unwrap()
        });
        let told = records.map(|record| (record.contest.terms(), record.can_be_best()));
        let expected = [
            ("The usual rules", true),
            ("Cunning attackers", true),
            ("A person attacks", false),
        ];
        assert_eq!(
            told,
            expected.map(|(terms, counts)| (terms.to_owned(), counts))
        );
    }
}
