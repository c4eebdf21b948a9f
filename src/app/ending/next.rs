//! What an ending proposes to play next.

use crate::app::play::Played;
use crate::app::widgets::icon;
use crate::dogfight::{self, PilotLevel};
use crate::files::{DogfightSettings, Level, Playable, levels};
use crate::horde::{self, LATEST_START_ROUND};
use crate::mission::Mission;

/// How many rounds later a harder horde starts.
const ROUNDS_SKIPPED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    SameSeed,
    NewSeed,
    Harder,
    Elsewhere,
}

pub struct Proposal {
    pub next: Next,
    pub icon: &'static str,
    pub title: &'static str,
    pub detail: String,
    pub is_possible: bool,
}

/// The games that can follow one. `self` is a game as it opened.
pub trait Sequels: Played {
    const HARDER: &'static str;

    /// The same table, one step harder, with what that step is.
    fn harder(&self, seed: u64) -> Option<(String, Self)>;

    /// The same players and options on another level of this game.
    fn moved_to(&self, level: &Level, seed: u64) -> Option<Self>;

    /// The built-in level of its kind after this one, or else the first. A lesson leads to its
    /// game's founding mission.
    fn elsewhere(&self, seed: u64) -> Option<(String, Self)> {
        let (own, all) = (self.playing(), levels::built_in());
        let is_lesson: bool = own.kind() == "lesson";
        let kind: &str = if is_lesson { "level" } else { own.kind() };
        let after = all
            .iter()
            .position(|level| !is_lesson && level.is_version_of(&own));
        let mut others = (all.iter().cycle().skip(after.map_or(0, |index| index + 1)))
            .take(all.len() - usize::from(after.is_some()))
            .filter(|level| level.kind() == kind);
        others.find_map(|level| Some((level.name().to_owned(), self.moved_to(level, seed)?)))
    }

    fn sequel(&self, next: Next, fresh: u64) -> Option<Self> {
        match next {
            Next::SameSeed => Some(self.restarted(self.seed())),
            Next::NewSeed => Some(self.restarted(fresh)),
            Next::Harder => Some(self.harder(fresh)?.1),
            Next::Elsewhere => Some(self.elsewhere(fresh)?.1),
        }
    }

    /// A test play stays on the level that is being edited.
    fn proposals(&self, is_test_play: bool) -> [Proposal; 4] {
        let proposal = |next, icon, title, detail: Result<String, &str>| Proposal {
            next,
            icon,
            title,
            is_possible: detail.is_ok(),
            detail: detail.unwrap_or_else(str::to_owned),
        };
        let again = format!("Seed {}, and other choices", self.seed());
        let harder = self.harder(0).map(|(step, _)| step);
        let elsewhere = self.elsewhere(0).filter(|_| !is_test_play);
        [
            proposal(
                Next::SameSeed,
                icon::ARROW_COUNTER_CLOCKWISE,
                "Same seed again",
                Ok(again),
            ),
            proposal(
                Next::NewSeed,
                icon::SHUFFLE,
                "New game",
                Ok("This level, with fresh dice (N)".to_owned()),
            ),
            proposal(
                Next::Harder,
                icon::TREND_UP,
                Self::HARDER,
                harder.ok_or("This was the hardest"),
            ),
            proposal(
                Next::Elsewhere,
                icon::MAP_TRIFOLD,
                match self.playing().kind() {
                    "lesson" => "The real thing",
                    "mission" => "Next mission",
                    _ => "Another table",
                },
                elsewhere.map(|(name, _)| name).ok_or("Not in a test play"),
            ),
        ]
    }
}

impl Sequels for horde::Game {
    const HARDER: &'static str = "A harder horde";

    fn harder(&self, seed: u64) -> Option<(String, Self)> {
        let mut setup = self.setup().clone();
        let worths = self.level().waves.len();
        let has_soft_opening =
            !setup.options.harder_opening && worths > 1 && setup.start_round as usize <= worths;
        let step = if self.level().file.mission.is_some() {
            (setup.attacker == horde::Swarm::Script)
                .then(|| setup.attacker = horde::Swarm::Cunning)?;
            "Against cunning attackers".to_owned()
        } else if has_soft_opening {
            setup.options.harder_opening = true;
            "With the harder opening".to_owned()
        } else if setup.start_round < LATEST_START_ROUND {
            setup.start_round = (setup.start_round + ROUNDS_SKIPPED).min(LATEST_START_ROUND);
            format!("Straight into wave {}", setup.start_round)
        } else {
            return None;
        };
        (setup.seed, setup.max_rounds) = (seed, None);
        Some((step, Self::new(self.level().clone(), setup)))
    }

    fn moved_to(&self, level: &Level, seed: u64) -> Option<Self> {
        let Level::Horde(level) = level else {
            return None;
        };
        let setup = horde::Setup {
            seed,
            start_round: 1,
            ..self.setup().clone()
        };
        let horde::LevelFile {
            force_name,
            horde_name,
            ..
        } = &self.level().file;
        let has_own_forces: bool = force_name.is_empty() && horde_name.is_empty();
        if has_own_forces || self.level().file.mission.is_some() {
            return Some(Self::new(level.clone(), setup));
        }
        let level: horde::Level = horde::muster::carried(self.level(), level).ok()?;
        Some(Self::new(level.into(), setup))
    }
}

impl Sequels for dogfight::Game {
    const HARDER: &'static str = "A harder pilot";

    /// Where the computer flies both sides, the weaker is replaced.
    fn harder(&self, seed: u64) -> Option<(String, Self)> {
        let mut setup = self.setup().clone();
        let flown = |side| Some((setup.seats[side].pilot()?, side));
        let pilots = dogfight::Side::BOTH.into_iter().rev().filter_map(flown);
        let (was, side) = pilots.min_by_key(|flown| flown.0)?;
        let better = PilotLevel::LADDER.into_iter().find(|&level| level > was)?;
        (setup.seed, setup.seats[side]) = (seed, dogfight::Seat::Computer(better));
        let step = format!("The {}, in place of the {}", better.id(), was.id());
        Some((step, Self::new(self.level().clone(), setup)))
    }

    fn moved_to(&self, level: &Level, seed: u64) -> Option<Self> {
        let Level::Dogfight(level) = level else {
            return None;
        };
        if self
            .level()
            .file()
            .mission
            .as_ref()
            .is_some_and(Mission::is_lesson)
        {
            let setup =
                DogfightSettings::usual_for(level).setup(level, seed, self.person().is_none());
            return Some(Self::new(level.clone(), setup));
        }
        // A squad or a field of rocks was chosen for the other level.
        let mut setup = self.setup().clone();
        (setup.seed, setup.squads, setup.options.asteroids) = (seed, Default::default(), false);
        Some(Self::new(level.clone(), setup))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::play::testing;

    fn steps<G: Sequels>(mut game: G) -> (Vec<String>, G) {
        let mut steps = Vec::new();
        while let Some((step, harder)) = game.harder(9) {
            steps.push(step);
            game = harder;
        }
        (steps, game)
    }

    #[test]
    fn the_enemy_gets_harder_step_by_step_and_the_player_keeps_their_seat() {
        let level = testing::training_sim(PilotLevel::Chart).level().clone();
        let setup = DogfightSettings::usual_for(&level).setup(&level, 1, false);
        let (told, last) = steps(dogfight::Game::new(level, setup));
        assert_eq!((told.len(), last.person(), last.seed()), (2, Some(0), 9));
        assert_eq!(last.opponent_of(0).unwrap(), "ace");

        let (told, last) = steps(testing::last_stand(horde::Seat::Person, 1));
        assert_eq!(
            told[..2],
            ["With the harder opening", "Straight into wave 4"]
        );
        assert_eq!(last.setup().start_round, LATEST_START_ROUND);
    }

    #[test]
    fn another_table_goes_round_the_levels_of_the_same_game() {
        let mut game = testing::training_sim(PilotLevel::Veteran);
        for id in ["squadron-match", "asteroid-field", "training-sim"] {
            game = game.sequel(Next::Elsewhere, 2).unwrap();
            assert_eq!(game.playing().id(), id);
            assert_eq!(game.opponent_of(0).unwrap(), "veteran");
        }
    }
}
